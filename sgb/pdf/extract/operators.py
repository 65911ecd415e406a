"""A quick look at a page's operators, which spares most pages the slower checks."""

import re

import pymupdf

_CLIP = re.compile(rb"W\*?\s+n")
_STATE = re.compile(rb"[qQBW](?<!\S.)(?:(?<=[qQ])|(?<=B)T|(?<=W)\*?\s+n)(?!\w)")
# A clip is known by its path's last operands: so many bytes hold those of a rectangle, with its operator.
_PATH_END, _RECTANGLE = 80, 5
# The end of a matrix that shears and does not turn.
_SLANT = re.compile(rb" -?0(?:\.0*)? -?[0.]*[1-9][\d.]* -?[\d.]+ -?[\d.]+ -?[\d.]+\s+(?:Tm|cm)")
# Letters that are filled and also outlined.
_OUTLINED = re.compile(rb"[26]\s+Tr\b")


class Operators:
    def __init__(self, page: pymupdf.Page) -> None:
        self._own: bytes = page.read_contents()
        forms = [form[0] for form in page.get_xobjects()] if b"Do" in self._own else []
        self._placed = b" ".join([page.parent.xref_stream(form) or b"" for form in forms])

    @property
    def places_text(self) -> bool:
        """Whether a form holds text. It has fonts of its own, and is clipped to its frame."""
        return b"BT" in self._placed

    @property
    def may_clip(self) -> bool:
        return self.places_text or _clips(self._own)

    @property
    def may_slant(self) -> bool:
        return any(map(_SLANT.search, (self._own, self._placed)))

    @property
    def may_outline(self) -> bool:
        """MuPDF gives only the fill of such letters, though the outline may be all that shows."""
        return any(map(_OUTLINED.search, (self._own, self._placed)))


def _clips(operators: bytes) -> bool:
    """Whether some text is clipped otherwise than the rest. Many programs clip all of a page to its edges."""
    stack: list[tuple[bytes, ...]] = [()]
    states = set()
    for found in _STATE.finditer(operators) if _CLIP.search(operators) else ():
        match found[0]:
            case b"q":
                stack.append(stack[-1])
            case b"Q":
                stack = stack[:-1] or stack
            case b"BT":
                states.add(stack[-1])
            case _:
                path = operators[max(found.start() - _PATH_END, 0) : found.start()]
                stack[-1] += tuple(path.split()[-_RECTANGLE:])
    return len(states) > 1
