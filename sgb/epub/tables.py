"""The rule for tables."""

from sgb.epub.flow import BOUNDARY, Flow, Walk, is_filler
from sgb.epub.markup import Element, collapse, holds, number
from sgb.model import Cell, Inlines, Paragraph, Table

# As in browsers.
_WIDEST_SPAN = 1000


def read_table(walk: Walk, element: Element, flow: Flow) -> None:
    table = _Table(walk)
    table.read(element, "tbody")
    rows = tuple(tuple(row) for group in table.groups.values() for row in group)
    flow += [BOUNDARY, *table.stray]
    if any(not is_filler(block) for row in rows for cell in row for block in cell.blocks):
        flow.append(Table(rows, table.caption))
    else:
        flow += [Paragraph(table.caption), *(block for row in rows for cell in row for block in cell.blocks)]


class _Table:
    def __init__(self, walk: Walk) -> None:
        self.walk = walk
        self.caption: Inlines = ()
        # The foot may come before the body in the source.
        self.groups: dict[object, list[list[Cell]]] = {"thead": [], "tbody": [], "tfoot": []}
        # What stands outside any cell. Browsers show it above the table.
        self.stray: Flow = []

    def read(self, parent: Element, group: object) -> None:
        rows = self.groups[group]
        self.stray.append(collapse(parent.text or ""))
        for child in parent:
            if child.tag in ("td", "th"):
                if not rows:
                    rows.append([])
                rows[-1].append(self._cell(child, header=child.tag == "th" or group == "thead"))
            elif child.tag == "tr":
                rows.append([])
                self.read(child, group)
            elif child.tag in self.groups:
                self.read(child, child.tag)
            elif child.tag == "caption":
                self.caption += self.walk.line(child, self.stray)
            elif holds(child, "td", "th") and not holds(child, "table", "pre"):
                self.read(child, group)
            else:
                self.walk.rules.get(child.tag, Walk.content)(self.walk, child, self.stray)
            if child.tail and not child.tail.isspace():
                self.stray.append(collapse(child.tail))

    def _cell(self, cell: Element, header: bool) -> Cell:
        columns, rows = (
            min(max(number(cell.get(name), 1), 1), _WIDEST_SPAN) for name in ("colspan", "rowspan")
        )
        return Cell(self.walk.blocks(cell), header, columns, rows)
