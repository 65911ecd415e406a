"""Reports a diff: for the terminal, as Markdown for GitHub, or as a page."""

from collections.abc import Iterator

import click

from sgb.qa.verdict import printable
from sgb.review.changes import Change
from sgb.review.diff import Diff
from sgb.templating import render

# The page shows a changed text whole. The other two keep this many characters of its start and end.
_ENDS = 150


def _headline(diff: Diff) -> str:
    count = len(diff.chapters)
    if count:
        return f"{count} edition{' has' if count == 1 else 's have'} changed since {diff.revision}."
    return f"{'No text has' if diff.remarks else 'Nothing has'} changed since {diff.revision}."


def _shortened(change: Change) -> Change:
    def short(text: str) -> str:
        return text if len(text) < 3 * _ENDS else f"{text[:_ENDS]} […] {text[-_ENDS:]}"

    return Change(*map(short, change))


def as_text(diff: Diff) -> str:
    return "\n".join(_lines(diff)) + "\n"


def _lines(diff: Diff) -> Iterator[str]:
    yield from map(printable, (_headline(diff), *diff.remarks))
    for chapter in diff.chapters:
        yield "\n" + click.style(printable(f"{chapter.name}: {chapter.title}"), bold=True)
        for change in chapter.changes:
            _, what, place, before, old, new, after = map(printable, _shortened(change))
            yield f"  {place}: {what}" if place else f"  {what}"
            # The brackets say it where there is no colour.
            old, new = old and click.style(f"[-{old}-]", "red"), new and click.style(f"{{+{new}+}}", "green")
            if quoted := " ".join(filter(None, (before, old, new, after))):
                yield f"    {quoted}"


def as_html(diff: Diff, home: str = "") -> str:
    """`home` is the address of a list of all chapters."""
    return render("diff.html", diff=diff, headline=_headline(diff), home=home)


def as_markdown(diff: Diff, limit: int) -> str:
    """In at most `limit` bytes. Each edition gets an equal share, so that a long list hides no other."""

    def written(editions: int, changes: int) -> str:
        shown = [(c, map(_shortened, c.changes[:changes])) for c in diff.chapters[:editions]]
        return render("diff.md", diff=diff, headline=_headline(diff), shown=shown, most=changes)

    # No change takes fewer than 20 bytes.
    editions = len(diff.chapters)
    changes = min(max((len(chapter.changes) for chapter in diff.chapters), default=0), limit // 20)
    while (size := len((text := written(editions, changes)).encode())) > limit and editions:
        share = min(0.9, limit / size)
        editions, changes = (editions, int(changes * share)) if changes else (int(editions * share), 0)
    return text
