"""What a printed line can be. Profiles, corrections and QA reports all use these names."""

from enum import StrEnum


class Role(StrEnum):
    TITLE = "title"
    AUTHOR = "author"
    FRONT = "front"
    ABSTRACT = "abstract"
    LEAD = "lead"
    HEADING = "heading"
    SUBHEADING = "subheading"
    MINOR_HEADING = "minor-heading"
    BYLINE = "byline"
    BODY = "body"
    QUOTE = "quote"
    ENTRY = "entry"
    PARAGRAPH_NUMBER = "paragraph-number"
    SIDEBAR_TITLE = "sidebar-title"
    SIDEBAR = "sidebar"
    NOTES_HEADING = "notes-heading"
    NOTE = "note"
    # The profile says whether these four are kept.
    CAPTION = "caption"
    TABLE = "table"
    LABEL = "label"
    FORMULA = "formula"
    # These are never kept.
    ANCHOR = "figure-anchor"
    PULL_QUOTE = "pull-quote"
    RUNNING_HEAD = "running-head"
    PAGE_NUMBER = "page-number"
    LINE_NUMBER = "line-number"
    WATERMARK = "watermark"
    STAMP = "stamp"
    COVER = "cover-sheet"
    OFF_PAGE = "off-page"
    FOREIGN = "foreign-font"
    DUPLICATE = "duplicate"
    DROPPED = "dropped-by-editor"


HEADING_LEVELS = {Role.HEADING: 2, Role.SUBHEADING: 3, Role.MINOR_HEADING: 4}
ILLUSTRATION = frozenset({Role.CAPTION, Role.TABLE, Role.LABEL, Role.FORMULA})
FURNITURE = frozenset(
    {
        Role.ANCHOR,
        Role.PULL_QUOTE,
        Role.RUNNING_HEAD,
        Role.PAGE_NUMBER,
        Role.LINE_NUMBER,
        Role.WATERMARK,
        Role.STAMP,
        Role.COVER,
        Role.OFF_PAGE,
        Role.FOREIGN,
        Role.DUPLICATE,
        Role.DROPPED,
    }
)
# A report is public, so it does not quote these: a stamp may name a reader, and no page shows the other.
PRIVATE = frozenset({Role.STAMP, Role.OFF_PAGE})
DISPLAY = frozenset({*HEADING_LEVELS, Role.TITLE, Role.AUTHOR, Role.SIDEBAR_TITLE})
PROSE = frozenset({Role.BODY, Role.LEAD, Role.SIDEBAR, Role.ENTRY, Role.QUOTE})
HEADER = frozenset({Role.TITLE, Role.AUTHOR, Role.FRONT})
