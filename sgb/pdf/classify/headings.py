"""What is a heading: by its type, the space around it, its wording, and what the file's bookmarks and tags
say.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from sgb.pdf.classify.cases import Case, Sign, Survey, shade_of
from sgb.pdf.extract.lines import family
from sgb.pdf.extract.records import BOLD, ITALIC, SMALL_CAPS, Bookmark, letters
from sgb.pdf.layout.contents import PAGE_NUMBER
from sgb.pdf.layout.numbers import BULLET, ITEM, numbering_of
from sgb.pdf.tolerances import LARGER, LONGEST_NAME, MOST, MUCH_LARGER, SHORT_LINE, SMALLER, SMALLEST_GAP
from sgb.pdf.wording import CAPTION, IMPRINT, INTRODUCTION, LEADER, TITLE_LABEL, kind_of
from sgb.roles import PROSE, Role

# In ems: how far a name that is flush right is set in at least.
SIGNATURE_INSET = 3
# A bookmark shares so many letters with the start of its heading, which has at most so many blocks.
SHARED_START, MOST_BLOCKS = 12, 4
# As a share of a style's blocks: if the file itself calls so many headings, the others are too.
VOUCHED = 0.33

# In lines and in letters.
MOST_LINES, LONGEST = 5, 260
# In letters: a heading is seldom longer than the first. A shorter one than the second may match by chance.
LONG, SHORTEST_MATCH = 130, 4
# So many blocks of one style show what it is used for.
FEWEST_ALIKE = 3


def _for(weight: float, phrase: str) -> Sign:
    return Sign(Role.HEADING, weight, phrase)


LARGE = _for(2.2, "is larger than the text")
VERY_LARGE = _for(3.4, "is much larger than the text")
HEAVY = _for(2.6, "is bold")
SLANTED = _for(1.3, "is in italics")
CAPITALS = _for(1.7, "is in capitals")
OTHER_FONT = _for(1.3, "is in another font")
COLOURED = _for(1.6, "is in another colour")
CENTRED = _for(0.9, "is centred")
NUMBERED = _for(1, "is numbered")
DECIMAL = _for(2, "has a number such as 2.1")
SPACED = _for(0.8, "has space above it")
LEANS_DOWN = _for(0.7, "is nearer to the text below than to that above")
ALONE = _for(0.7, "stands alone between two paragraphs, with no full stop")
BELOW_HEADING = _for(1.5, "stands between a heading and its text")
WRAPPED = _for(6, "is the rest of the heading above it")
NUMBERED_ALONE = _for(0.8, "has a number, and no item stands next to it")
NAMED = _for(2.5, "is the usual name of a section")
BOOKMARKED = _for(9, "is bookmarked")
LISTED = _for(3.5, "stands in the table of contents")
TAGGED = _for(3.5, "is tagged as a heading")
IN_SERIES = _for(1.6, "counts on from a heading, or to one")
LIKE_OTHERS = _for(1.5, "is set like other blocks that head text")
RUNS_IN = _for(-0.9, "runs into its paragraph")
SMALL = _for(-1.2, "is smaller than the text")
SENTENCE = _for(-2.2, "ends like a sentence or a clause")
LEADS_UP = _for(-1.2, "ends in a colon")
LENGTHY = _for(-1.2, "is long")
LOWER_CASE = _for(-3, "starts in lower case")
QUOTED = _for(-2, "reads like a quotation, a source, an address or an item")
FLUSH_RIGHT = _for(-3.5, "stands at the right margin")
IN_SENTENCE = _for(-14, "is part of a sentence")
NO_WORDS = _for(-14, "has no words, or too many")
HEADS_NOTHING = _for(-2.5, "has no text below it")
IN_CONTENTS = _for(-12, "is an entry of a list")

_OF_TYPE = frozenset({LARGE, VERY_LARGE, HEAVY, SLANTED, CAPITALS, OTHER_FONT, COLOURED})
_OF_FILE = frozenset({BOOKMARKED, LISTED, TAGGED})
_AGAINST = frozenset({SENTENCE, LOWER_CASE, IN_SENTENCE, QUOTED, FLUSH_RIGHT, HEADS_NOTHING})
# A heading has a letter or a year. A bare number is a page in a table of contents.
_WORDS = re.compile(r"[^\W\d_]|\d{4}")
_ENDS = re.compile(r"(?<![A-Z.])(?<!\b(?:etc|seq|Ltd|Inc))(?<!\bal)(?<!\bff)[.,;][’”'\")]?$")
_NO_HEADING = re.compile(r"[—–:;,/]|[(\[](?!\w{1,4}\))|[‘“«„\"].{40,}[’”»“\"]$")


def weigh(survey: Survey) -> None:
    if survey.by_type:
        for case in (case for cases in survey.text for case in cases if case.favourite is Role.HEADING):
            if len(case.lines) > MOST_LINES or not _WORDS.search(case.text):
                case.add(NO_WORDS)
            elif _is_in_sentence(case):
                _back_into_text(case)
        return
    listed = _listed_titles(survey)
    for sheet, cases in zip(survey.sheets, survey.text, strict=True):
        tags = [tag.box for tag in sheet.page.tags if tag.name[0] == "H"]
        for case in cases:
            if len(case.lines) > MOST_LINES or len(case.text) > LONGEST:
                if case.typed:
                    case.add(NO_WORDS)
                continue
            for sign in (*_by_type(case, survey), *_by_place(case, survey), *_by_wording(case)):
                case.add(sign)
            if case.block.place == "text" and len(key := _key(case.text)) >= SHORTEST_MATCH and key in listed:
                case.add(LISTED)
            if any(box.holds(case.box, case.size / 2) for box in tags):
                case.add(TAGGED)
    for bookmark in survey.printed.bookmarks:
        _find_bookmarked(bookmark, survey)


def _back_into_text(case: Case) -> None:
    case.add(IN_SENTENCE)
    for other in (case.above, case.below):
        if other and case.follows(other) and (other.favourite in PROSE or other.favourite is Role.NOTE):
            case.add(Sign(other.favourite, other.totals[other.favourite], "is part of the text around it"))
            break


def _by_type(case: Case, survey: Survey) -> Iterator[Sign]:
    body = survey.body
    font, _, style, colour, capitals = case.style
    # Methods and appendices may be in smaller type, with their headings.
    below = case.below
    size = min(body.size, below.size) if below and below.lines[2:] and not below.at_foot else body.size
    size = min(size, case.size) if case.block.run_in else size
    if case.size > LARGER * (size if case.style.face & BOLD else body.size):
        yield VERY_LARGE if case.size > MUCH_LARGER * body.size else LARGE
    if style & BOLD & ~body.style:
        yield HEAVY
    if style & ITALIC & ~body.style:
        yield SLANTED
    if (capitals and _is_worded(case.letters)) or style & SMALL_CAPS:
        yield CAPITALS
    elif case.size < SMALLER * (size if case.style.face else body.size):
        yield SMALL
    if font != family(body.font) and not (style and survey.is_body_variant(case)):
        yield OTHER_FONT
    if colour != shade_of(body.colour) and not any(span.target for span in case.first.spans):
        yield COLOURED


def _is_worded(text: str) -> bool:
    """A reference such as "BGB 12, S. 28" has no small letters either."""
    count = sum(map(str.isalpha, text))
    return count >= SHORTEST_MATCH and count > MOST * len(text)


def is_centred(case: Case, survey: Survey) -> bool:
    left, right = survey.column_of(case) or (case.first.left, case.first.right)
    margins = [(line.x0 - left, right - line.x1) for line in case.lines]
    return all(abs(a - b) < case.size for a, b in margins) and max(margins)[0] > SHORT_LINE * case.size


def _by_place(case: Case, survey: Survey) -> Iterator[Sign]:
    above, below = survey.step_above(case), survey.step_below(case)
    if case.block.place != "text" and (case.above or kind_of(case.text) == "chapter"):
        yield IN_CONTENTS
    if case.block.run_in:
        yield RUNS_IN
        return
    if above is None or above > SMALLEST_GAP:
        yield SPACED
        if below is not None and (above is None or above > SMALLEST_GAP * below):
            yield LEANS_DOWN
    if _stands_alone(case) and (above is None or above > SMALLEST_GAP):
        yield ALONE
        if _is_numbered_alone(case):
            yield NUMBERED_ALONE
    if is_centred(case, survey):
        yield CENTRED
    elif _is_signature(case, survey):
        yield FLUSH_RIGHT
    if _is_in_sentence(case):
        yield IN_SENTENCE


def _is_signature(case: Case, survey: Survey) -> bool:
    left, right = survey.column_of(case) or (case.box.x0, case.box.x1)
    flush = case.box.x0 - left > SIGNATURE_INSET * case.size and right - case.box.x1 < case.size
    return flush and case.above is not None and case.size < LARGER * survey.body.size


def _stands_alone(case: Case) -> bool:
    above, below = case.above, case.below
    closed = above is None or above.last.ends_sentence or above.favourite is Role.HEADING
    opens = below is not None and below.is_prose and below.text[:1].isupper() and not numbering_of(below.text)
    return closed and opens and len(case.lines) <= 2 and case.text[-1:] not in ".,;:"


def _is_numbered_alone(case: Case) -> bool:
    listed = case.above is not None and numbering_of(case.above.text) and not case.above.is_prose
    return case.ends_short and numbering_of(case.text) is not None and not listed


def _is_in_sentence(case: Case) -> bool:
    """Bold or italic words may fill a line of text."""
    above, below = case.above, case.below
    if below and below.follows(case) and not case.block.run_in:
        runs_on = below.first.text[0].islower() and not numbering_of(below.text)
        if below.style != case.style and (runs_on or case.last.text[-1] == "\xad") and not case.ends_short:
            return True
    if (
        above
        and case.follows(above)
        and above.lines[0].style != case.first.style
        and not above.last.ends_sentence
    ):
        return above.is_prose and not above.ends_short and not above.first.style & BOLD
    return False


def _by_wording(case: Case) -> Iterator[Sign]:
    text = case.text
    numbering = numbering_of(text)
    if not _WORDS.search(text):
        yield NO_WORDS
        return
    if numbering:
        yield DECIMAL if "." in numbering.scheme else NUMBERED
    words = text[numbering.length :] if numbering else text
    if words[0].islower() and words.split()[0].islower() and not case.first.style & SMALL_CAPS:
        yield LOWER_CASE
    if not case.block.run_in and _ENDS.search(text):
        yield SENTENCE
    elif text[-1] == ":":
        yield LEADS_UP
    if len(text) > LONG:
        yield LENGTHY
    items = sum(bool(ITEM.match(line.text)) for line in case.lines) > 1
    if (
        items
        or CAPTION.match(text)
        or _NO_HEADING.match(text)
        or IMPRINT.search(text)
        or BULLET.match(text)
        or LEADER.search(text)
    ):
        yield QUOTED
    elif (
        len(text) < LONGEST_NAME
        and not case.block.run_in
        and (kind_of(text) != "chapter" or INTRODUCTION.match(text))
    ):
        yield NAMED


def _key(text: str) -> str:
    """A heading's letters without its number."""
    numbering = numbering_of(text)
    label = TITLE_LABEL.match(text)
    return letters(text[numbering.length if numbering else label.end() if label else 0 :]) or letters(text)


def _listed_titles(survey: Survey) -> set[str]:
    """The entries of the contents pages, which may run over several lines."""
    titles, parts = set[str](), list[str]()
    for case in (case for cases in survey.text for case in cases if case.block.place == "contents"):
        for line in case.lines:
            text = line.words.strip()
            number = PAGE_NUMBER.search(text)
            parts.append(text[: number.start()] if number else text)
            if number:
                titles.update(_key(" ".join(parts[start:])) for start in range(len(parts)))
            parts = [] if number else parts[-MOST_LINES:]
    return titles


def _find_bookmarked(bookmark: Bookmark, survey: Survey) -> None:
    """A bookmark may name one block, or several in a row: a number, a title and a subtitle."""
    wanted, key = letters(bookmark.title), _key(bookmark.title)
    best: tuple[tuple[float, ...], list[Case]] = (0,), []
    for cases in survey.text[bookmark.page : bookmark.page + 2]:
        free = [
            case
            for case in cases
            if len(case.lines) <= MOST_LINES + 2 and case.bookmark is None and case.letters
        ]
        for start, case in enumerate(free):
            if (
                case.letters[:SHARED_START] not in wanted
                and _key(case.text)[:SHARED_START] not in wanted
                and not TITLE_LABEL.fullmatch(case.text)
            ):
                continue
            for end in range(start + 1, min(start + MOST_BLOCKS, len(free)) + 1):
                run = free[start:end]
                fit = _fit(" ".join(part.text for part in run), wanted, key)
                # Of equal words, those that look more like a heading.
                rank = fit, max(part.totals.get(Role.HEADING, 0) for part in run), len(run)
                best = (rank, run) if fit and rank > best[0] else best
        if best[1]:
            break
    for case in best[1]:
        case.bookmark = bookmark
        case.add(BOOKMARKED)


def _fit(text: str, wanted: str, key: str) -> float:
    """1 for the same words, less for a bookmark that is shortened or has more, and 0 for other words."""
    own = _key(text)
    if letters(text) == wanted or own == key:
        return 1
    shorter, longer = sorted((own, key), key=len)
    share = len(shorter) / max(len(longer), 1)
    starts = longer.startswith(shorter) and len(shorter) > SHARED_START and (longer is key or share > MOST)
    return MOST * share if starts else 0


def weigh_in_order(survey: Survey, ordered: Sequence[Case]) -> None:
    """A heading has text below it, and its like elsewhere in the file."""
    if survey.by_type:
        return
    text = [case for case in ordered if not case.at_foot]
    alike: dict[object, list[Case]] = defaultdict(list)
    for position, case in enumerate(text):
        if Role.HEADING not in case.totals or NO_WORDS in case.signs or IN_CONTENTS in case.signs:
            continue
        after = text[position + 1 : position + 1 + MOST_BLOCKS]
        if not any(other.is_prose or other.last.ends_sentence or other.lines[2:] for other in after):
            case.add(HEADS_NOTHING)
        if not _OF_TYPE.isdisjoint(case.signs) or CENTRED in case.signs:
            if (
                case.above
                and case.above.favourite is Role.HEADING
                and _stands_alone(case)
                and SPACED not in case.signs
            ):
                case.add(BELOW_HEADING)
            alike[case.style, case.block.run_in, CENTRED in case.signs].append(case)
    _count(text)
    for cases in alike.values():
        apart = [case for case in cases if (SPACED in case.signs and not case.lines[2:]) or case.block.run_in]
        sound = sum(_AGAINST.isdisjoint(case.signs) for case in apart)
        vouched = sum(not _OF_FILE.isdisjoint(case.signs) for case in cases)
        # Italics at the start of a paragraph are mostly a title or a term.
        term = cases[0].block.run_in and HEAVY not in cases[0].signs
        if (sound >= max(FEWEST_ALIKE, len(apart) / 2) and not term) or vouched >= max(
            2, VOUCHED * len(cases)
        ):
            for case in cases:
                stacked = case.above is not None and case.above.favourite is Role.HEADING
                if SPACED in case.signs or case.block.run_in or stacked or case.ends_short:
                    case.add(LIKE_OTHERS)
    for before, case in pairwise(text):
        if before.favourite is Role.HEADING is not case.favourite and _wraps(before, case):
            case.add(WRAPPED)
        elif before.favourite is Role.HEADING and case.page > before.page and before.runs_into(case):
            before.add(IN_SENTENCE)


def _wraps(heading: Case, case: Case) -> bool:
    alike = (
        case.follows(heading)
        and case.style[:-1] == heading.style[:-1]
        and not _OF_TYPE.isdisjoint(case.signs)
    )
    return (
        alike
        and not (case.lines[1:] or numbering_of(case.text))
        and not (heading.ends_short or heading.block.run_in or heading.last.ends_sentence)
    )


def _count(text: Sequence[Case]) -> None:
    """Numbered headings count on over the text between them. The items of a list follow each other."""
    last: dict[object, tuple[int, Case, int]] = {}
    for position, case in enumerate(text):
        apart = SPACED in case.signs and _AGAINST.isdisjoint(case.signs)
        if apart and (numbering := numbering_of(case.text)):
            key = numbering.scheme, case.style
            if key in last and last[key][2] + 1 == numbering.value:
                between = text[last[key][0] + 1 : position]
                if sum(len(other.lines) for other in between) >= FEWEST_ALIKE:
                    for member in (last[key][1], case):
                        if IN_SERIES not in member.signs:
                            member.add(IN_SERIES)
            last[key] = position, case, numbering.value
