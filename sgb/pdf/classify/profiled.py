"""What the profile says of a block's type."""

from sgb.pdf.classify.cases import TEXT, Sign, Survey
from sgb.roles import HEADING_LEVELS, Role

# The types of running text and headings outweigh a place in the margin or in a picture. The others do not.
STRONG, PLAIN = 14, 11

_SURE = frozenset({*HEADING_LEVELS, Role.TITLE, Role.BODY, Role.LEAD, Role.SIDEBAR})
_PHRASE = "the profile gives its type this role"
# Such a type may serve for quotations, entries and captions as well, but it is no heading.
PLAIN_TEXT = Sign(Role.HEADING, -STRONG, "the profile gives its type to the text")
TURNED = Sign(Role.LABEL, 20, "is turned")
TOO_LARGE = Sign(Role.RUNNING_HEAD, -13, "is larger than the text")
# The text's type serves for quotations too. Other signs decide between the two.
MAY_BE_QUOTE = Sign(Role.QUOTE, STRONG - TEXT.weight, "is in the text's type")


def _sign(role: Role, by_type: bool) -> Sign:
    weight = STRONG if role in _SURE and by_type else PLAIN
    # Levels are settled later, so all headings have one role here.
    return Sign(
        Role.HEADING if role in HEADING_LEVELS else role, weight - TEXT.weight * (role is Role.BODY), _PHRASE
    )


def weigh(survey: Survey) -> None:
    if not (types := survey.types):
        return
    by_type = survey.by_type
    signs = {role: _sign(role, by_type) for role in Role}
    for case in (case for cases in survey.cases for case in cases):
        role = case.typed = types.role_of(case.lines[len(case.lines) // 2])
        if by_type and case.first.turn:
            case.add(TURNED)
        if role is Role.ANCHOR and case.text:
            role = Role.CAPTION
        if role is Role.BODY and by_type:
            case.add(signs[role])
            case.add(MAY_BE_QUOTE)
        elif role is Role.BODY:
            # Headings in the very type of the text are told by their number and their place.
            if case.first.font != survey.body.font or not survey.is_body(case):
                case.add(PLAIN_TEXT)
        elif role:
            case.add(signs[role])
        if by_type and Role.RUNNING_HEAD in case.totals and case.size > types.body_size:
            case.add(TOO_LARGE)
