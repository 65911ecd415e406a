"""A series' type system: which font and size has which role. It is data, in a YAML file."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator

from sgb.catalog import schema
from sgb.pdf.extract.records import Page
from sgb.roles import Role

# Every so many lines tell which fonts a file has.
STEP = 5

# As shares of a size. Justification scales a line's type by the first. A style reaches as far as the second.
EXACT, TOLERANCE = 0.02, 0.05


def _sizes(value: object) -> object:
    if not isinstance(value, str):
        return value
    found = re.fullmatch(r"\s*(\d+(?:[.,]\d+)?)\s*(?:([-–+])\s*(\d+(?:[.,]\d+)?)?)?\s*(?:pt)?\s*", value)
    if not found:
        raise ValueError(f"'{value}' is not a size such as 10.4, 7-7.5 or 18+")
    low, high = found[1], found[3] or ("inf" if found[2] else found[1])
    return sorted(float(size.replace(",", ".")) for size in (low, high))


class Style(schema.Record):
    role: Role
    # A font's name as the PDF gives it; `*` stands for any letters.
    font: str
    size: Annotated[tuple[float, float], BeforeValidator(_sizes)]
    # Only lines that are all in capitals.
    capitals: bool = False
    # For the reader only.
    share: str | None = None
    sample: str | None = None

    def distance(self, size: float) -> float:
        """How far a size lies outside this style's, as a share of it."""
        low, high = self.size
        return max(low / size - 1, size / high - 1, 0)


class Profile(schema.Record):
    format: Annotated[int, AfterValidator(schema.known_format)] = 1
    name: str = "unnamed"
    # Pictures and tables, with their captions and labels.
    illustrations: Literal["keep", "drop"] = "keep"
    # Lines in a font that no style names.
    other_fonts: Literal["keep", "drop"] = "keep"
    # Whether the styles alone tell title and authors, or their place before the text does.
    front_matter: Literal["by-type", "by-place"] = "by-place"
    # Whether bold words in the text are marked as such.
    bold: bool = True
    # If markers have a font of their own, other raised numbers are no markers.
    marker_font: str | None = None
    # The first style that matches a line gives it its role.
    styles: tuple[Style, ...]
    # These come first in a chapter without body text.
    appendix: tuple[Style, ...] = ()

    def has_font(self, font: str) -> bool:
        return any(is_font(font, style.font) for style in (*self.styles, *self.appendix))

    def fits(self, pages: Sequence[Page]) -> bool:
        """Whether most of the text is in this profile's fonts."""
        weights: Counter[str] = Counter()
        for page in pages:
            for line in page.lines[::STEP]:
                weights[line.font] += len(line.text)
        return 2 * sum(weight for font, weight in weights.items() if self.has_font(font)) > weights.total()


@cache
def is_font(font: str, pattern: str) -> bool:
    """Whether a font has this name, however its case, spaces and hyphens are spelt."""
    name, wanted = (re.sub(r"^[A-Z]{6}\+|[\s_,-]", "", text).casefold() for text in (font, pattern))
    return name == wanted or fnmatchcase(name, wanted)


def style_of(styles: Sequence[Style], font: str, size: float, capitals: bool, scale: float) -> Style | None:
    """The first style that matches, or else the nearest in size. The pages may be at another `scale`."""
    distances = [
        (min(style.distance(size / scale), style.distance(size) + EXACT * (scale != 1)), style)
        for style in styles
        if is_font(font, style.font) and (capitals or not style.capitals)
    ]
    exact = (style for distance, style in distances if distance < EXACT)
    distance, nearest = min(distances, key=lambda found: found[0], default=(1, None))
    return next(exact, nearest if distance < TOLERANCE else None)


def load(path: Path) -> Profile:
    return schema.load(path, Profile)


@cache
def built_in() -> Profile:
    return load(Path(__file__).with_name("stadt-geschichte-basel.yaml"))


def as_yaml(profile: Profile) -> str:
    """The profile for people to read and edit."""
    lines = [
        "# The first style that matches a line gives it its role. Change a role, or add or remove a style.",
        "# A size may be a range (7-7.5) or open (18+). In a font's name, * stands for any letters.",
        f"# Roles: {', '.join(Role)}.",
        *(
            f"{key}: {_value(value)}"
            for key, value in profile
            if key not in ("styles", "appendix") and value is not None
        ),
    ]
    for key, styles in (("styles", profile.styles), ("appendix", profile.appendix)):
        lines += [f"{key}:"] if styles else []
        for style in styles:
            size = "-".join(f"{size:g}" for size in dict.fromkeys(style.size)).replace("-inf", "+")
            lines += [f"  - role: {style.role}", f"    font: {_value(style.font)}", f"    size: {size}"]
            extras = {"capitals": style.capitals, "share": style.share, "sample": style.sample}
            lines += [f"    {name}: {_value(value)}" for name, value in extras.items() if value]
    return "\n".join(lines) + "\n"


def _value(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
