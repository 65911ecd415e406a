"""What is timed, and against what. Commands run in a new repository, with the input in `volumes/`."""

from typing import NamedTuple

from tests.benchmark.inputs import SHARED

YARDSTICKS = {
    "bare": f"python '{SHARED}/tools/bare_pass.py' volumes",
    "python": "python -c pass",
    "one rule": "cd one-rule && snakemake --cores all",
    # What the bare pass is to a PDF: each chapter parsed, and nothing done with it.
    "bare epub": "python -c \"import zipfile, lxml.html; book = zipfile.ZipFile('volumes/book.epub'); "
    "[lxml.html.fromstring(book.read(n)) for n in book.namelist() if n.endswith('html')]\"",
    "pandoc": "pandoc volumes/book.epub --to gfm --wrap none --extract-media pandoc --output pandoc.md",
}


class Row(NamedTuple):
    name: str
    # A function of `inputs`.
    input: str
    command: str
    yardstick: str = "bare"
    target: float | None = None
    # Untimed: the first runs once, the second before each timing.
    prepare: str = ""
    reset: str = "rm -rf out .cache/analyses"
    # With a stand-in press on loopback that holds the input.
    press: bool = False
    # Editions with a finding of the severity `error` are written all the same, and the status is 1.
    statuses: tuple[int, ...] = (0,)


CONVERT = "sgb-html convert volumes --out out"
EXTRACT = "epub-extract extract volumes/book.epub --out out"
FROM_NOTHING = "rm -rf output .cache .snakemake"
COMMIT = "git init -q && git add output && git -c user.name=- -c user.email=- commit -qm editions"
ONE_RULE = "mkdir one-rule && echo 'rule a:\n output: touch(\"a\")' > one-rule/Snakefile"
NO_OP = f"snakemake && {ONE_RULE} && {YARDSTICKS['one rule']}"
CORRECT = "python -m tests.benchmark.correct"
CHANGE_ALL = "sed -i 's/ der / des /' output/*/sgb-*.html"
START_ALL = "sgb-html init && for pdf in ../volumes/*.pdf; do sgb-html init $pdf; done"
SYNC = "rm -r volumes/*/ && sgb-html sync 10.5555/band"


def call(module, code):
    return f'python -c "from pathlib import Path; from {module} import *; {code}"'


ROWS = [
    Row("help", "one", "sgb-html --help", "python", 4),
    Row("help-epub", "one", "epub-extract --help", "python", 4),
    Row("convert", "facsimile", CONVERT, target=0.9),
    Row(
        "convert-call", "facsimile", call("sgb.convert", "assert convert('volumes', 'out')[0].ok"), target=0.9
    ),
    Row("convert-md", "facsimile", f"{CONVERT} --format md"),
    Row("convert-one", "one", CONVERT),
    Row("convert-book", "real_book", CONVERT, target=1.5),
    Row("convert-790", "catalogue", CONVERT, target=0.9),
    Row("convert-3000-pages", "long", CONVERT, statuses=(0, 1)),
    Row("convert-cmyk", "cmyk", CONVERT),
    Row("convert-cmyk-kept", "cmyk_kept", CONVERT),
    Row("convert-others", "others", CONVERT, statuses=(0, 1)),
    Row("profile", "volume", "sgb-html profile volumes/*/*.pdf --out out"),
    Row("init", "one", "mkdir out && cd out && sgb-html init", "python"),
    Row("init-book", "book", "mkdir out && cd out && sgb-html init ../volumes/book.pdf"),
    Row("build", "facsimile", "snakemake", target=2.5, reset=FROM_NOTHING),
    Row("build-books", "real_books", f"mkdir out && cd out && {START_ALL} && snakemake", target=2.5),
    Row("build-no-op", "facsimile", "snakemake", "one rule", 1.5, NO_OP),
    Row("build-correction", "facsimile", "snakemake", "one rule", 2.5, NO_OP, CORRECT),
    Row("build-790", "catalogue", "snakemake", target=2.5, reset=FROM_NOTHING),
    Row("build-790-no-op", "catalogue", "snakemake", "one rule", None, NO_OP),
    Row("check", "facsimile", "sgb-html check", target=0.5, prepare="snakemake"),
    Row("check-call", "facsimile", call("sgb.qa.check", "check_folder(Path('output'))"), prepare="snakemake"),
    Row("check-one", "one", "sgb-html check", prepare="snakemake"),
    Row("check-790", "catalogue", "sgb-html check", target=0.5, prepare="snakemake"),
    Row("make-epub", "facsimile", "sgb-html epub --out out", target=0.5, prepare="snakemake"),
    Row("diff", "facsimile", "sgb-html diff", target=1.5, prepare=f"snakemake && {COMMIT} && {CHANGE_ALL}"),
    Row("diff-one", "one", "sgb-html diff", prepare=f"snakemake && {COMMIT} && {CHANGE_ALL}"),
    Row("review-pack", "volume", "sgb-html review-pack --out out", target=4, prepare="snakemake"),
    Row(
        "review-pack-unbuilt", "volume", "sgb-html review-pack --out out", target=4, reset="rm -rf out .cache"
    ),
    Row("review-pack-rule", "volume", "snakemake review-pack", reset="rm -rf review"),
    Row("search-index", "facsimile", "sgb-html serve --index-only", prepare="snakemake"),
    Row("search-index-one", "one", "sgb-html serve --index-only", prepare="snakemake"),
    Row("sync-unchanged", "volume", "sgb-html sync", prepare=SYNC, press=True),
    Row(
        "upload-unchanged",
        "volume",
        "sgb-html upload --replace",
        prepare=f"{SYNC} && snakemake && sgb-html upload",
        press=True,
    ),
    Row("upload-pdf-unchanged", "volume", "sgb-html upload-pdf", prepare=SYNC, press=True, statuses=(0, 1)),
    Row("check-genres", "volume", "sgb-html check-genres", prepare=SYNC, press=True),
    Row("epub", "epub", EXTRACT, "bare epub"),
    Row("epub-pandoc", "epub", EXTRACT, "pandoc", 1 / 10),
    Row("epub-call", "epub", call("sgb.book", "extract('volumes/book.epub', 'out')"), "bare epub"),
    Row("epub-inspect", "epub", "epub-extract inspect volumes/book.epub", "bare epub"),
    Row("epub-small", "small_epub", EXTRACT, "bare epub"),
    Row("epub-ten-times", "large_epub", EXTRACT, "bare epub"),
]
