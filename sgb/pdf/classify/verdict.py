"""Gathers the evidence, and gives each block its role, once."""

from collections.abc import Sequence
from functools import cache

from sgb.pdf.classify import (
    captions,
    entries,
    front,
    headings,
    labels,
    note_starts,
    notes,
    places,
    profiled,
    quotes,
    sidebars,
)
from sgb.pdf.classify.cases import Case, ListKind, Sign, Survey
from sgb.pdf.classify.order import order_of
from sgb.pdf.extract.records import Bookmark, Printed, Record
from sgb.pdf.layout.records import Block, Region, Sheet
from sgb.pdf.styles.body import BodyStyle
from sgb.pdf.styles.types import TypeSystem
from sgb.roles import Role


class Verdict(Record, frozen=True):
    role: Role
    # By how much its evidence outweighs that of the next best role.
    margin: float = 0
    runner_up: Role | None = None
    evidence: tuple[str, ...] = ()


class Casting(Record, frozen=True):
    """A block with its role, and with what was found out on the way."""

    block: Block
    verdict: Verdict
    # The picture, table or box that it belongs to.
    region: Region | None
    bookmark: Bookmark | None
    # The role of its type in the profile.
    typed: Role | None
    listed: ListKind
    # The places of its lines that open a note.
    starts: tuple[int, ...]
    at_foot: bool
    centred: bool
    in_margin: bool

    @property
    def role(self) -> Role:
        return self.verdict.role


class Cast(Record, frozen=True):
    # In reading order.
    items: tuple[Casting | Region, ...]
    # The pages whose order is a guess, and those with two languages side by side.
    unsure: tuple[int, ...]
    parallel: tuple[int, ...]


def classify(printed: Printed, sheets: Sequence[Sheet], body: BodyStyle, types: TypeSystem | None) -> Cast:
    survey = Survey(printed, sheets, body, types)
    for weigh in (
        places.weigh,
        profiled.weigh,
        labels.weigh,
        captions.weigh,
        sidebars.weigh,
        notes.weigh,
        headings.weigh,
    ):
        weigh(survey)
    # These signs need the reading order, which needs to know what is likely to be text.
    order = order_of(survey)
    headings.weigh_in_order(survey, order.text)
    sidebars.weigh_in_order(survey, order.text)
    front.weigh_in_order(survey, order.text)
    entries.weigh_in_order(survey, order.text)
    notes.weigh_in_order(survey, order.text)
    note_starts.weigh_in_order(survey, order.text)
    quotes.weigh_in_order(survey, order.text)
    ordered = list(order.floats.get(None, ()))
    for case in order.text:
        ordered += [case, *order.floats.get(case, ())]
    items = [item if isinstance(item, Region) else _casting(item) for item in ordered]
    return Cast(tuple(items), tuple(order.unsure), tuple(order.parallel))


@cache
def decide(signs: tuple[Sign, ...]) -> Verdict:
    """The role with the most evidence. Of equals, the one that was named first."""
    totals: dict[Role, float] = {}
    for role, weight, _ in signs:
        totals[role] = totals.get(role, 0) + weight
    role, *others = sorted(totals, key=lambda role: -totals[role])
    runner_up = others[0] if others and totals[others[0]] > 0 else None
    evidence = (
        sign.phrase
        if sign.role is role and sign.weight > 0
        else f"{'for' if sign.weight > 0 else 'against'} {sign.role}: {sign.phrase}"
        for sign in signs
        if sign.role in (role, runner_up)
    )
    return Verdict(
        role, round(totals[role] - (totals[runner_up] if runner_up else 0), 1), runner_up, tuple(evidence)
    )


def _casting(case: Case) -> Casting:
    signs = tuple(case.signs)
    centred, in_margin = headings.CENTRED in signs, sidebars.IN_MARGIN in signs
    return Casting(
        case.block,
        decide(signs),
        case.region,
        case.bookmark,
        case.typed,
        case.listed,
        case.starts,
        case.at_foot,
        centred,
        in_margin,
    )
