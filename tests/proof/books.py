"""A repository to proofread in: the specimen, and an essay of two pages that has no manifest."""

import io
import shutil
import textwrap

import pymupdf
from PIL import Image

from tests.build.running import ROOT, SPECIMEN

HIDDEN = "Withdrawn by its author"
MARKUP = "<img src=x onerror=alert(1)>"
PARAGRAPHS = [
    "The mill stood where the stream leaves the wood, and its wheel turned for three hundred years. Every "
    "farm of the valley brought its grain there, since the abbey allowed no other mill, and the miller kept "
    "one measure in sixteen.",
    "In dry summers the pond ran low, and the carts waited for days in the lane. The accounts of those years "
    f"are full of complaints, which a clerk has marked with {MARKUP} for reasons of his own.",
    "A second wheel was added when the road was built. It drove a saw, and the boards went down the river "
    "to the shipyards. For a while the saw earned more than the stones, and the miller bought two meadows "
    "and a seat in the church.",
    "The railway ended all this within ten years. Flour came cheaper from the coast, the last miller sold "
    "his stones to a gardener, and the pond has been a meadow ever since, wet in spring and full of rushes.",
]


def make_repository(folder):
    shutil.copytree(SPECIMEN, folder / "volumes/specimen", ignore=shutil.ignore_patterns("text", "*.py"))
    shutil.copytree(ROOT / "profiles", folder / "profiles")
    for name in ("Snakefile", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    (folder / "volumes/Essays ä").mkdir()
    write_essay(folder / "volumes/Essays ä/The mill.pdf")
    return folder


def write_essay(path):
    picture = io.BytesIO()
    Image.radial_gradient("L").save(picture, "PNG")
    with pymupdf.open() as document:
        for number, heading in enumerate(("Grain and water", "Boards and rails")):
            page, y = document.new_page(width=420, height=600), 110
            if number:
                page.insert_image((60, 380, 360, 500), stream=picture.getvalue(), keep_proportion=False)
                page.insert_text((60, 515), "Figure 1. The pond in winter.", fontname="helv", fontsize=8)
            else:
                page.insert_text((60, 70), "The Mill in the Wood", fontname="tibo", fontsize=20)
                page.insert_text((60, 450), HIDDEN, fontname="tiro", fontsize=10, color=(1, 1, 1))
            page.insert_text((60, y), heading, fontname="tibo", fontsize=13)
            y += 10
            for paragraph in PARAGRAPHS[2 * number : 2 * number + 2]:
                for row, line in enumerate(textwrap.wrap(paragraph, 68)):
                    y += 13
                    page.insert_text((60 if row else 72, y), line, fontname="tiro", fontsize=10)
            page.insert_text((205, 570), str(number + 1), fontname="tiro", fontsize=9)
        document.save(path)
