"""Holds each edition's HTML against its QA report. It needs no PDF, and examines what would be published."""

from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from pathlib import Path

from sgb.errors import InputError
from sgb.findings import Finding
from sgb.qa import checksums, first_release
from sgb.qa.links import Links
from sgb.qa.reading import Element, note_label, parse, passages_of
from sgb.qa.stored import SUFFIX, Block, Report, read_report, report_of

_REBUILD = "Build the edition again. To change its text for good, put a correction into the manifest."


def check_edition(html: Path) -> list[Finding]:
    """What is wrong with an edition, then the findings of its report. One of severity "error" fails it."""
    return _check_edition(html, Links())


def check_folder(folder: Path) -> dict[Path, list[Finding]]:
    """The findings of each edition and each index in and below a folder."""
    links = Links()
    return {
        page: _check_edition(page, links)
        if _is_edition(page)
        else list(links.check(page, parse(page.read_bytes())))
        for page in _pages_in(folder)
    }


def editions_in(folder: Path) -> list[Path]:
    """The editions in and below a folder, also those of which only the report is left."""
    return list(filter(_is_edition, _pages_in(folder)))


def _pages_in(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise InputError(folder, "no such folder; build the editions first, or name their folder")
    reported = {
        path.with_name(path.name.removesuffix(SUFFIX) + ".html") for path in folder.rglob(f"*{SUFFIX}")
    }
    pages = sorted(page for page in reported.union(folder.rglob("*.html")) if page.name[0] != ".")
    if not pages:
        raise InputError(folder, "holds no editions")
    return pages


def _is_edition(page: Path) -> bool:
    return page.name != "index.html" or report_of(page).exists()


def _check_edition(html: Path, links: Links) -> list[Finding]:
    try:
        content = html.read_bytes()
        report = read_report(report_of(html).read_bytes(), report_of(html).name)
        content.decode()
    except OSError as error:
        if not html.exists() and (markdown := html.with_suffix(".md")).exists():
            hint = "Only HTML can be checked. Convert the PDF without '--format md'."
            return [Finding("missing-file", "error", "", f"there is only {markdown.name}", hint)]
        code = "missing-file" if isinstance(error, FileNotFoundError) else "unreadable-file"
        return [_error(code, "", f"{Path(error.filename or html).name}: {error.strerror}")]
    except UnicodeDecodeError:
        return [_error("unreadable-file", "", f"{html.name}: not UTF-8 text")]
    except InputError as error:
        return [_error("unreadable-file", "", str(error))]
    return _faults(html, content, report, links) + report.findings


def damage(html: Path, content: bytes, report: Report) -> list[Finding]:
    """The errors that show an edition not to be as it was built. Checksums, if there are any, suffice."""
    faults = (
        _faults(html, content, report, Links())
        if report.checksums is None
        else _files(html, report.checksums)
    )
    return [finding for finding in faults if finding.severity == "error"]


def _faults(html: Path, content: bytes, report: Report, links: Links) -> list[Finding]:
    root = parse(content)
    # The checksums find any change at all. The other checks say where it is.
    faults = [*_frame(root, report), *_text(root, report), *_notes(root), *links.check(html, root)]
    if not content.rstrip().endswith(b"</html>"):
        faults.insert(0, _error("unreadable-file", "", f"{html.name}: does not end as a page does"))
    if report.checksums is not None:
        return faults + _files(html, report.checksums)
    for deviation in first_release.deviations(content, root, report):
        faults.append(_error("altered-file", "", f"{html.name}: {deviation}"))
    hint = "A change to its italics, links or pictures would go unseen. Build the edition again."
    return [
        *faults,
        Finding("no-checksums", "warning", "", "an earlier release of sgb built this edition", hint),
    ]


def _files(html: Path, expected: Mapping[str, str]) -> list[Finding]:
    stray = "The build did not write this file. Delete it."
    return [
        Finding(code, "error", "", name, stray if code == "added-file" else _REBUILD)
        for code, name in checksums.differences(html, expected)
    ]


def _error(code: str, page: str, text: str) -> Finding:
    return Finding(code, "error", page, text, _REBUILD)


def _frame(root: Element, report: Report) -> Iterator[Finding]:
    """What stands around the leaves: title, authors and page marks, and no script or hidden text."""
    for query, printed in (("h1", report.title), ("p[@class='authors']", ", ".join(report.authors))):
        if root.xpath(f"string(body/header/{query})") != printed:
            yield _error("altered-header", "", printed or "no authors are reported")
    marked = set(root.xpath("//span[@role='doc-pagebreak'][@id]/@data-page"))
    for page in report.text_pages:
        if page not in marked:
            yield _error("lost-page-mark", page, f"page {page} has no mark")
    if root.xpath("boolean(//script or //@*[starts-with(name(), 'on')])"):
        yield _error("script", "", "the edition holds a script")
    for element in root.xpath("body/descendant-or-self::*[@hidden or @style or self::style]"):
        yield _error("restyled", "", f"<{element.tag}> is hidden or has a style of its own")


def _text(root: Element, report: Report) -> Iterator[Finding]:
    leaves = [passage.leaf for passage in passages_of(root)]
    found = [Block(leaf.kind, leaf.page, leaf.checksum, leaf.text[:40]) for leaf in leaves]
    if found == report.blocks:
        return
    matcher = SequenceMatcher(None, [block.crc for block in report.blocks], [block.crc for block in found])
    for verb, start, end, first, last in matcher.get_opcodes():
        expected, actual = report.blocks[start:end], found[first:last]
        for was, now in zip(expected, actual, strict=False):
            if verb != "equal":
                yield _error(f"altered-{_noun(was)}", was.page, was.start)
            elif was.kind != now.kind:
                yield _error("altered-role", was.page, f"{was.kind} is now {now.kind}: {was.start}")
            elif was.page != now.page:
                yield _error("altered-page", was.page, f"now on page {now.page or '?'}: {was.start}")
        for lost in expected[len(actual) :]:
            yield _error(f"lost-{_noun(lost)}", lost.page, lost.start)
        for added in actual[len(expected) :]:
            yield _error(f"added-{_noun(added)}", added.page, added.start)


def _noun(block: Block) -> str:
    return "note" if block.kind == "note" else "text"


def _notes(root: Element) -> Iterator[Finding]:
    """Each marker leads to the note of its number. The leaves cannot tell, since they hold only its text."""
    labels = {item.get("id"): note_label(item) for item in root.iterfind(".//*[@role='doc-endnotes']/ol/li")}
    for marker in root.iterfind(".//a[@role='doc-noteref']"):
        label = labels.get(marker.get("href", "")[1:])
        if label != marker.text:
            page = marker.xpath("string(preceding::span[@data-page][1]/@data-page)")
            target = "no note" if label is None else f"note {label}"
            yield _error("wrong-note", page, f"marker {marker.text} leads to {target}")
