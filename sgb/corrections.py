"""An editor's correction, as it stands in a manifest. `sgb.pdf.amend` applies it."""

import json
from typing import Literal, Self

from pydantic import Field, model_validator

from sgb.roles import Role
from sgb.schema import Record

Action = Literal["role", "keep", "drop", "split", "join", "replace", "accept"]

_NEEDS = {"role": ("role",), "replace": ("by",), "accept": ("finding", "reason")}


class Correction(Record):
    page: str
    text: str = Field(pattern=r"\S")
    action: Action
    role: Role | None = None
    by: str | None = None
    finding: str | None = None
    reason: str | None = None
    # Which of several equal places on the page is meant, counted from 1.
    occurrence: int | None = Field(default=None, ge=1)

    @model_validator(mode="after")
    def _complete(self) -> Self:
        needed = _NEEDS.get(self.action, ())
        for key in ("role", "by", "finding", "reason"):
            given = getattr(self, key) is not None
            if key in needed and not given:
                raise ValueError(f"the action '{self.action}' needs '{key}'")
            if given and key not in needed and key != "reason":
                raise ValueError(f"'{key}' does not go with the action '{self.action}'")
        return self


def as_yaml(**fields: str | int) -> str:
    """A correction on one line, ready to paste under a chapter's `corrections:`."""
    # Every JSON string is a YAML string.
    pairs = (f"{key}: {json.dumps(value, ensure_ascii=False)}" for key, value in fields.items())
    return "- {" + ", ".join(pairs) + "}"
