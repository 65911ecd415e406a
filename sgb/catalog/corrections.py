"""An editor's corrections, as they stand in a manifest. The PDF reader applies them."""

from typing import Literal, Self

from pydantic import Field, model_validator

from sgb.catalog.schema import Record
from sgb.catalog.yaml_text import flow
from sgb.roles import Role

Action = Literal[
    "role", "keep", "drop", "split", "join", "replace", "italic", "upright", "marker", "describe",
    "decorative", "accept",
]  # fmt: skip

_NEEDS = {
    "role": ("role",),
    "replace": ("by",),
    "marker": ("note",),
    "describe": ("by",),
    "accept": ("finding", "reason"),
}


class Correction(Record):
    page: str
    # The words that are meant. For a picture, the name of its file.
    text: str = Field(pattern=r"\S")
    # The words on either side of them. Where these have changed, the correction needs a new look.
    before: str | None = None
    after: str | None = None
    action: Action
    role: Role | None = None
    # Of a heading: 2 is the highest below the title.
    level: int | None = Field(default=None, ge=2, le=6)
    by: str | None = None
    # The number or sign of the note to which a marker leads.
    note: str | None = None
    finding: str | None = None
    reason: str | None = None
    # Which of several equal places on the page is meant, counted from 1.
    occurrence: int | None = Field(default=None, ge=1)

    @property
    def is_tied(self) -> bool:
        return self.before is not None or self.after is not None

    @model_validator(mode="after")
    def _complete(self) -> Self:
        needed = _NEEDS.get(self.action, ())
        for key in ("role", "by", "note", "finding", "reason"):
            given = getattr(self, key) is not None
            if key in needed and not given:
                raise ValueError(f"the action '{self.action}' needs '{key}'")
            if given and key not in needed and key != "reason":
                raise ValueError(f"'{key}' does not go with the action '{self.action}'")
        _check_level(self.role, self.level)
        return self


class StyleRule(Record):
    """One role for every block of a style, in a chapter or in the whole book."""

    # As the review page names it, such as "Minion-Italic 10".
    style: str = Field(pattern=r"\S")
    # Only blocks that the reader gave this role are meant.
    was: Role | None = None
    role: Role
    level: int | None = Field(default=None, ge=2, le=6)
    reason: str | None = None

    @model_validator(mode="after")
    def _complete(self) -> Self:
        _check_level(self.role, self.level)
        return self


def _check_level(role: Role | None, level: int | None) -> None:
    if level is not None and role is not Role.HEADING:
        raise ValueError("'level' goes only with the role 'heading'")


def as_yaml(**fields: str | int) -> str:
    """A correction on one line, ready to paste under a chapter's `corrections:`."""
    return f"- {flow(fields)}"
