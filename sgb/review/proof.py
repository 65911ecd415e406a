"""An edition with its printed pages in, the page on which an editor compares the two out."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import quote

import yaml
from markupsafe import Markup

from sgb.catalog import MANIFEST, Source
from sgb.corrections import Correction, as_yaml
from sgb.edition import Edition
from sgb.findings import Finding
from sgb.pdf.amend import CorrectionError, address, locate
from sgb.pdf.page import ANCHOR, Line, Page
from sgb.qa.reading import parse
from sgb.review.pages import by_page, mark_footnotes
from sgb.roles import FURNITURE, Role
from sgb.templating import render
from sgb.writers.html_text import page_id


class Placed(NamedTuple):
    finding: Finding
    # The id of its line, or else of its page. Empty for the chapter as a whole.
    target: str
    # What to paste into the manifest if the edition is right here.
    acceptance: str


class _Line(NamedTuple):
    id: str
    line: Line
    # Left, top, width and height, as CSS.
    place: str
    # The start of a correction, which the page's script completes.
    address: str


class _Sheet(NamedTuple):
    id: str
    page: Page
    picture: str
    lines: list[_Line]
    # Those dropped from within lines that are kept.
    anchors: list[str]
    edition: Markup


def place_findings(edition: Edition) -> list[Placed]:
    return [
        Placed(finding, _target(finding, edition.pages), _acceptance(finding, edition))
        for finding in edition.findings
    ]


def _target(finding: Finding, pages: Sequence[Page]) -> str:
    if finding.correction:
        with suppress(CorrectionError):
            line = locate(pages, Correction(**yaml.safe_load(finding.correction)[0])).lines[0]
            return _line_id(pages[line.page], pages[line.page].lines.index(line))
    return finding.page and page_id(finding.page)


def _acceptance(finding: Finding, edition: Edition) -> str:
    if finding.severity == "info":
        return ""
    fields: dict[str, str | int] = {"page": finding.page or edition.pages[0].label, "text": finding.text}
    alike = [
        other
        for other in edition.findings
        if (other.code, other.page, other.text) == (finding.code, finding.page, finding.text)
    ]
    if alike[1:]:
        # Those already accepted stand last, but have taken the first numbers.
        alike.sort(key=lambda other: other.severity != "info")
        fields["occurrence"] = next(n for n, other in enumerate(alike, 1) if other is finding)
    return as_yaml(**fields, action="accept", finding=finding.code, reason="Compared with the printed page.")


def _line_id(page: Page, index: int) -> str:
    return f"line-{page.number}-{index}"


def write_proof(source: Source, edition: Edition, findings: Sequence[Placed], pictures: Sequence[str]) -> str:
    root = parse(edition.files[f"{source.chapter.stem}.html"])
    if not edition.document.notes_heading:
        for heading in root.findall(".//h2[@id='notes']"):
            # It is the writer's own word, and stands on no page.
            heading.clear()
    noted = {page.label for page in edition.pages if any(line.role is Role.NOTE for line in page.lines)}
    mark_footnotes(root, noted)
    pieces = by_page(root, edition.pages[0].label)
    sheets = [
        _Sheet(
            page_id(page.label),
            page,
            quote(picture),
            [_line(page, index) for index in range(len(page.lines))],
            [span.text for line in page.lines if line.kept for span in line.spans if span.style & ANCHOR],
            Markup(pieces.get(page.label, "")),
        )
        for page, picture in zip(edition.pages, pictures, strict=True)
    ]
    return render(
        "proof.html",
        document=edition.document,
        chapter=source.chapter,
        manifest=(source.folder / MANIFEST).as_posix(),
        findings=findings,
        flagged={target for finding, target, _ in findings if finding.severity != "info"},
        sheets=sheets,
        roles=[role for role in Role if role not in FURNITURE],
        shown_roles=sorted({(not line.kept, line.role) for page in edition.pages for line in page.lines}),
    )


def _line(page: Page, index: int) -> _Line:
    line = page.lines[index]
    box = line.box
    shares = {
        "left": box.x0 / page.width,
        "top": box.top / page.height,
        "width": box.width / page.width,
        "height": box.height / page.height,
    }
    place = ";".join(f"{side}:{share:.2%}" for side, share in shares.items())
    return _Line(_line_id(page, index), line, place, as_yaml(**address(page, line)).removesuffix("}"))
