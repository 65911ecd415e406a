"""Gives each page a label of its own: its printed number, or the number that it would have."""

import re
from bisect import bisect
from collections.abc import Sequence
from itertools import count

from sgb.pdf.layout.numbers import roman, roman_value
from sgb.pdf.tolerances import MOST


def labels_of(folios: Sequence[str], given: Sequence[str]) -> list[str]:
    """`given` is what the PDF itself calls each page. It counts where it agrees with the folios."""
    printed = [index for index, folio in enumerate(folios) if folio]
    agrees = sum(folios[index] == given[index].lower() for index in printed) >= MOST * len(printed)
    labels = [
        folio
        or (
            given[index]
            if agrees and (not printed or _value(given[index]))
            else _counted(index, printed, folios)
        )
        for index, folio in enumerate(folios)
    ]
    # Pages with a folio choose first: an unnumbered plate must not take the number of the page after it.
    taken = set()
    for index in sorted(range(len(labels)), key=lambda index: not folios[index]):
        label = re.sub(r"[^\w.-]", "", labels[index]) or str(index + 1)
        choices = (f"{label}-{turn}" if turn > 1 else label for turn in count(1))
        labels[index] = next(choice for choice in choices if choice not in taken)
        taken.add(labels[index])
    return labels


def _value(label: str) -> int:
    return int(label) if label.isdecimal() else roman_value(label)


def _counted(index: int, printed: Sequence[int], folios: Sequence[str]) -> str:
    """On from the last folio, but back from the next where the arabic numbers start."""
    place = bisect(printed, index)
    before, after = printed[place - 1] if place else None, printed[place] if place < len(printed) else None
    starts = after is not None and (before is None or folios[before].isdecimal() != folios[after].isdecimal())
    if after is not None and starts and (number := _value(folios[after]) - (after - index)) > 0:
        return str(number) if folios[after].isdecimal() else roman(number)
    if before is None:
        return roman(index + 1)
    number = _value(folios[before]) + index - before
    return str(number) if folios[before].isdecimal() else roman(number)
