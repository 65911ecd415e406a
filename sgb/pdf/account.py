"""Says what became of each printed line, and checks that the kept ones are in the edition, letter for
letter.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from sgb.pdf.amend.apply import named_role
from sgb.pdf.assemble.document import Composition
from sgb.pdf.extract.records import ANCHOR, Box, Line, Page
from sgb.pdf.structure.records import Passage
from sgb.pdf.wording import HYPHENS
from sgb.roles import Role


class PrintedLine(NamedTuple):
    id: int
    box: Box
    text: str
    # For a line that is dropped, this is the reason.
    role: str
    kept: bool
    # The id of the block that holds it.
    block: str = ""
    # Its type, as a rule for all its like names it.
    style: str = ""
    margin: float = 0
    evidence: tuple[str, ...] = ()
    # Why the page does not show it.
    hidden: str = ""


class PrintedPage(NamedTuple):
    # In the PDF, counted from 1.
    number: int
    label: str
    width: float
    height: float
    lines: tuple[PrintedLine, ...]
    # How it was cut from the PDF's page.
    turn: int = 0
    origin: tuple[float, float] = (0, 0)


def fates(passages: Sequence[Passage], kept: set[Passage]) -> Iterator[tuple[int, str, bool, str]]:
    """For each line in the order of its page: the page's index, its role, whether it is kept, and its
    text.
    """
    found = []
    for passage in passages:
        role, is_kept = named_role(passage), passage in kept
        for line in passage.lines:
            # Alone on its line, an anchor stays in its paragraph but adds nothing to it.
            bare = line.spans[0].style & ANCHOR and all(
                span.style & ANCHOR or span.text.isspace() for span in line.spans
            )
            found.append(
                (
                    line.page,
                    not is_kept,
                    line.y,
                    line.x0,
                    Role.ANCHOR if bare else role,
                    is_kept and not bare,
                    line.text.strip(),
                )
            )
    return ((page, role, is_kept, text) for page, _, _, _, role, is_kept, text in sorted(found))


def printed_pages(
    pages: Mapping[int, Page],
    labels: Mapping[int, str],
    passages: Sequence[Passage],
    kept: set[Passage],
    made: Composition,
) -> tuple[PrintedPage, ...]:
    blocks = {line.id: leaf.block for leaf in made.leaves for line in leaf.lines} | made.apart
    lines: dict[int, list[PrintedLine]] = defaultdict(list)
    for passage in passages:
        verdict = passage.verdict
        for line in passage.lines:
            lines[line.page].append(
                PrintedLine(
                    line.id, line.box, line.text.strip(), named_role(passage), passage in kept,
                    blocks.get(line.id, ""), passage.style, verdict.margin, verdict.evidence,
                )
            )  # fmt: skip
    for index, page in pages.items():
        lines[index] += (
            PrintedLine(line.id, line.box, line.text.strip(), "hidden", False, hidden=why)
            for why, line in page.hidden
        )
    return tuple(
        PrintedPage(
            page.number, labels[index], page.width, page.height, tuple(lines[index]), page.turn, page.origin
        )
        for index, page in sorted(pages.items())
    )


def _ink(text: str) -> str:
    """The edition may differ from the print in spaces and hyphens, and in nothing else."""
    for sign in f" {HYPHENS}\xad":
        text = text.replace(sign, "")
    return "".join(text.split())


def lost_lines(kept: Iterable[Passage], made: Composition, texts: Iterable[str]) -> list[Line]:
    """The kept lines that are not in exactly one block, or whose letters are not among the edition's
    `texts`.
    """
    uses = Counter([line.id for leaf in made.leaves for line in leaf.lines])
    uses.update(made.apart.keys())
    lost = [line for passage in kept for line in passage.lines if uses[line.id] != 1]
    written = Counter(map(_ink, texts))
    for leaf in made.leaves:
        ink = _ink(
            "".join([span.text for line in leaf.lines for span in line.spans if not span.style & ANCHOR])
        )
        written[ink] -= 1
        if ink and written[ink] < 0:
            lost.append(leaf.lines[0])
    return lost
