"""The corrections that change what lines are, and where a paragraph starts."""

from collections.abc import Callable, Sequence
from itertools import groupby

from msgspec.structs import replace

from sgb.catalog.corrections import Correction
from sgb.pdf.amend.bench import Bench, Row, Work, squeezed
from sgb.pdf.amend.locate import CorrectionError, Hit
from sgb.pdf.classify.verdict import Verdict
from sgb.pdf.extract.records import IDS_A_LINE, part_id
from sgb.pdf.layout.numbers import BULLET, ITEM, label_of
from sgb.pdf.layout.spacing import in_column, leaves_room
from sgb.pdf.structure.records import Passage
from sgb.pdf.tolerances import WIDEST_LEADING
from sgb.roles import FURNITURE, HEADER, HEADING_LEVELS, ILLUSTRATION, PROSE, Role

# In the weights of evidence: the lead of a role that an editor has given.
FINAL = 100

_IN_SIDEBAR = frozenset(
    {Role.SIDEBAR, Role.SIDEBAR_TITLE, Role.BYLINE, Role.QUOTE, Role.ENTRY, *HEADING_LEVELS}
)
# Lines with these roles stand apart from the running text.
_OWN_TEXT = FURNITURE | ILLUSTRATION | HEADER | {Role.NOTE, Role.SIDEBAR_TITLE, Role.ABSTRACT}
_OUT_OF_FLOW = _OWN_TEXT | {Role.SIDEBAR}
# Lines that get one of these roles together make one block, even if they were several.
_ONE_BLOCK = frozenset({Role.TITLE, Role.SIDEBAR_TITLE, *HEADING_LEVELS})


def recast(bench: Bench, rows: Sequence[Row], role: Role, level: int | None = None) -> None:
    """Gives whole lines another role. The rest of their paragraph stays as it is."""
    made: Work | None = None
    for work, group in groupby(rows, lambda row: row.work):
        leaves = role in FURNITURE or (role in _OUT_OF_FLOW and work.passage.role not in _OWN_TEXT)
        own = _set_apart(bench, work, list(group), closes_up=leaves)
        if made and role in _ONE_BLOCK:
            _merge(bench, made, own)
        else:
            made, parted_text = own, own is work and not work.passage.group
            give_role(bench, own, role, level)
            if role not in FURNITURE:
                _rejoin(bench, own)
            elif parted_text:
                _close_round(bench, own)


def keep(bench: Bench, rows: Sequence[Row], is_kept: Callable[[Passage], bool]) -> None:
    for row in rows:
        if row.work.passage.role is Role.DROPPED:
            _put_back(bench, row)
    for work in dict.fromkeys(row.work for row in rows):
        if not is_kept(passage := work.passage):
            is_note = passage.role is Role.DUPLICATE and passage.label
            recast(bench, [row for row in rows if row.work is work], Role.NOTE if is_note else Role.BODY)


def _put_back(bench: Bench, row: Row) -> None:
    """Undoes an editor's drop: the line goes back to the side of the nearest one of its passage."""
    printed = row.home.printed
    place = printed.index(row)
    others = [*reversed(printed[:place]), *printed[place + 1 :]]
    near = next((other for other in others if other.work.passage.role is not Role.DROPPED), None)
    own = _set_apart(bench, row.work, [row], closes_up=True)
    if near:
        rows = near.work.rows
        position = rows.index(near) + (printed.index(near) < place)
        near.work.take([*rows[:position], row, *rows[position:]])
        bench.works.remove(own)
    else:
        own.passage = row.home.found


def give_role(bench: Bench, work: Work, role: Role, level: int | None) -> None:
    was, first = work.passage, work.rows[0].line
    in_sidebar = was.group > 0 and was.role in _IN_SIDEBAR
    fields: dict[str, object] = {"group": 0, "label": "", "label_length": 0}
    if role is Role.NOTE:
        fields = _as_note(bench, work)
    elif (in_sidebar and role in _IN_SIDEBAR) or (role in ILLUSTRATION and was.role in ILLUSTRATION):
        fields["group"] = was.group
    elif role in (Role.SIDEBAR, Role.SIDEBAR_TITLE, Role.CAPTION):
        fields["group"] = _group_beside(bench, work, role) or first.id
    shape = was.shape if role in (was.role, Role.ENTRY) else "prose"
    work.change(
        role=Role.HEADING if role in HEADING_LEVELS else role,
        level=level or HEADING_LEVELS.get(role, 0),
        verdict=Verdict(role, FINAL, None, ("an editor's correction",)),
        shape="entry" if role is Role.ENTRY and shape == "prose" else shape,
        listed=was.listed if role is Role.ENTRY else "",
        unknown=False,
        corrected=True,
        **fields,
    )


def _as_note(bench: Bench, work: Work) -> dict[str, object]:
    """A line that starts with a number opens a note. Any other goes on with the note before."""
    if work.passage.role is Role.NOTE or (work.passage.role is Role.DUPLICATE and work.passage.label):
        return {}
    first = work.rows[0].line
    notes = [other for other in bench.works if other.passage.role is Role.NOTE]
    earlier = [
        other for other in notes if (other.passage.page, other.passage.lines[0].y) < (first.page, first.y)
    ]
    if label := label_of(first):
        at_foot = all(other.passage.at_foot for other in earlier[-1:])
        return {"group": first.id, "label": label.text, "label_length": label.length, "at_foot": at_foot}
    if earlier:
        bench.works.remove(work)
        bench.works.insert(bench.works.index(earlier[-1]) + 1, work)
    return {"group": earlier[-1].passage.group if earlier else first.id}


def _group_beside(bench: Bench, work: Work, role: Role) -> int:
    """The sidebar or picture next to a passage, which it joins."""
    place = bench.works.index(work)
    near = [
        bench.works[n].passage
        for n in (place + 1, place - 1)[: 1 + (role is not Role.SIDEBAR_TITLE)]
        if 0 <= n < len(bench.works)
    ]
    alike = ILLUSTRATION if role is Role.CAPTION else {Role.SIDEBAR, Role.SIDEBAR_TITLE}
    return next((other.group for other in near if other.role in alike and other.group), 0)


def _set_apart(bench: Bench, work: Work, rows: list[Row], closes_up: bool) -> Work:
    """Makes some rows a passage of their own. If they leave the text, the rest `closes_up`."""
    start, end = work.rows.index(rows[0]), work.rows.index(rows[-1]) + 1
    if end - start == len(work.rows):
        return work
    if closes_up:
        own = _part(work, work.rows[start:end])
        del work.rows[start:end]
        bench.works.insert(bench.works.index(work) + bool(start), own)
        return own
    if end < len(work.rows):
        cut(bench, work, end).change(corrected=False)
    return cut(bench, work, start) if start else work


def _part(work: Work, rows: list[Row]) -> Work:
    """Some rows of a passage as a new one, without its number or sign."""
    part = Work(work.passage).take(rows)
    lines, shape = tuple(row.line for row in rows), work.passage.shape
    part.change(lines=lines, page=lines[0].page, shape="prose" if shape == "item" else shape)
    part.change(label="", label_length=0, guessed=False, corrected=True)
    return part


def cut(bench: Bench, work: Work, position: int) -> Work:
    tail = _part(work, work.rows[position:])
    del work.rows[position:]
    bench.works.insert(bench.works.index(work) + 1, tail)
    return tail


def _merge(bench: Bench, work: Work, later: Work) -> None:
    work.take(work.rows + later.rows)
    bench.works.remove(later)


def _neighbour(bench: Bench, work: Work, step: int) -> Work | None:
    """The passage before or after it in its own text, past what floats or is dropped."""
    own, place = work.passage, bench.works.index(work)

    def is_same_text(other: Passage) -> bool:
        if (
            own.role is Role.NOTE
            or other.role is Role.NOTE
            or own.role in HEADER
            or own.role is Role.ABSTRACT
        ):
            return other.role is own.role
        return (
            other.group == own.group
            and other.role not in FURNITURE | HEADER | {Role.ABSTRACT}
            and bool(other.lines)
            and (own.group > 0 or other.role not in ILLUSTRATION)
        )

    others = bench.works[place + 1 :] if step > 0 else reversed(bench.works[:place])
    return next((other for other in others if is_same_text(other.passage)), None)


def _close_round(bench: Bench, dropped: Work) -> None:
    """A sentence that a stray paragraph has cut in two goes on, once that is dropped."""
    before, after = (_neighbour(bench, dropped, step) for step in (-1, 1))
    if before and after and _goes_on(before, after) and after.rows[0].text.lstrip()[:1].islower():
        _merge(bench, before, after)


def _rejoin(bench: Bench, work: Work) -> None:
    """Lines that are back in the text go into their sentence."""
    role = work.passage.role
    if role not in PROSE and (role is not Role.NOTE or work.passage.label):
        return
    before = _neighbour(bench, work, -1)
    # What was dropped is listed after the paragraph beside it, wherever it is printed.
    if before and in_column(work.rows[-1].line, before.rows[0].line):
        bench.works.remove(work)
        bench.works.insert(bench.works.index(before), work)
        before = _neighbour(bench, work, -1)
    if before and before.passage.role is role and _fills_gap(before, work):
        bench.works.remove(work)
        return
    if before and _goes_on(before, work):
        _merge(bench, before, work)
        work = before
    if (after := _neighbour(bench, work, 1)) and _goes_on(work, after):
        _merge(bench, work, after)


def _fills_gap(before: Work, work: Work) -> bool:
    """Puts lines back that stand between two lines of a paragraph."""
    first, last = work.rows[0].line, work.rows[-1].line
    for position, (above, below) in enumerate(zip(before.rows, before.rows[1:], strict=False), 1):
        reach = WIDEST_LEADING * first.size
        between = in_column(above.line, first) and in_column(last, below.line)
        if between and first.y - above.line.y < reach and below.line.y - last.y < reach:
            before.take([*before.rows[:position], *work.rows, *before.rows[position:]])
            return True
    return False


def _goes_on(before: Work, after: Work) -> bool:
    above, line, later = before.rows[-1].line, after.rows[0].line, after.passage
    is_text = later.role in PROSE | {Role.NOTE} and later.shape == "prose" and not later.label
    is_open = not above.ends_sentence and not leaves_room(above, line)
    return is_text and is_open and before.passage.role is later.role


def _opens_row(hit: Hit) -> bool:
    """A list's sign or a note's number may stand before the quotation."""
    head, row = hit.edges[0], hit.first
    passage, is_first = row.work.passage, row is row.work.rows[0]
    # Within a paragraph, a number at a line's start belongs to the sentence.
    sign = BULLET.match(head + "x") or ((is_first or passage.shape == "item") and ITEM.match(head + "x"))
    numbered = is_first and len(head.rstrip()) <= passage.label_length
    return not squeezed(head) or numbered or bool(sign and sign.end() == len(head))


def split(bench: Bench, hit: Hit) -> None:
    row = hit.first
    work = row.work
    if not _opens_row(hit):
        start = hit.view.raw_span(hit.start, hit.end)[0]
        row = _cut_row(bench, row, row.pieces.index(hit.view.cut_out(start, start + 1)[0]))
    tail = cut(bench, work, position) if (position := work.rows.index(row)) else work
    tail.change(corrected=True, guessed=False)
    if position and work.passage.shape == "item" and (BULLET.match(row.text) or ITEM.match(row.text)):
        tail.change(shape="item")
    if work.passage.role is Role.NOTE and (label := label_of(row.line)) and not tail.passage.label:
        was = work.passage.group
        for later in bench.works[bench.works.index(tail) :]:
            if later.passage.group == was:
                later.change(group=row.line.id)
        tail.change(label=label.text, label_length=label.length)


def _cut_row(bench: Bench, row: Row, position: int) -> Row:
    rows = bench.rows_on(row.line.page)
    taken = {other.line.id for other in rows}
    number = min({part_id(row.line.id, part) for part in range(IDS_A_LINE)} - taken)
    rest = Row(row.line, row.work)
    rest.home, rest.pieces, row.pieces = row.home, row.pieces[position:], row.pieces[:position]
    for piece in rest.pieces:
        piece.row = rest
    head, tail = (part.printed_text or part.text for part in (row, rest))
    x = row.line.x0 + (row.line.x1 - row.line.x0) * len(head) / len(head + tail)
    # An item's depth is read from its inset.
    left = x - row.work.rows[0].line.inset
    rest.line = replace(rest.as_line(), id=number, text=tail, x0=x, left=left, pieces=())
    row.line = replace(row.line, text=head, x1=x)
    for order in (rows, row.work.rows, row.home.printed):
        order.insert(order.index(row) + 1, rest)
    return rest


def join(bench: Bench, hit: Hit, correction: Correction) -> None:
    row = hit.first
    work = row.work
    if not _opens_row(hit):
        raise CorrectionError(
            correction, "matches the middle of a line; quote the start of the second paragraph"
        )
    if row is not work.rows[0]:
        work.change(hidden=tuple(number for number in work.passage.hidden if number != row.line.id))
        return
    if not (before := _neighbour(bench, work, -1)):
        raise CorrectionError(correction, "matches the first paragraph, which has none before it")
    for later in bench.works if work.passage.role is Role.NOTE else ():
        if later is not work and later.passage.group == work.passage.group:
            later.change(group=before.passage.group)
    _merge(bench, before, work)
