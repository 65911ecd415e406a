"""The kinds of finding that the reader makes, each with its severity and its hint."""

from sgb.findings import Severity

CODES: dict[str, tuple[Severity, str]] = {
    "text-lost": (
        "error",
        "The edition lacks this line as printed. That is a fault in sgb. Please report it, with the PDF.",
    ),
    "scanned-page": (
        "error",
        "This page is a picture, so the edition lacks its words. Ask for a better PDF, or accept this.",
    ),
    "page-is-picture": (
        "warning",
        "This page is a picture with rows of text, such as a cover. Accept this if its words are not needed.",
    ),
    "correction-untied": (
        "warning",
        "In a new PDF, this correction could hit other words. If these are the right ones, "
        "give it 'before' and 'after' in place of 'occurrence', or quote the whole line.",
    ),
    "hidden-text": (
        "info",
        "The file holds text that the page does not show. It is left out. The review page shows it.",
    ),
    "role-unclear": (
        "warning",
        "The evidence for another role is nearly as strong. Give it that role if it has it.",
    ),
    "picture-missing": ("warning", "No picture or table was found for this caption. Compare with the page."),
    "table-unclear": (
        "warning",
        "This table's cells could not be told apart, so it is a picture with its words. Describe it.",
    ),
    "profile-inferred": (
        "info",
        "The roles were learnt from the pages. 'sgb-html profile' writes them out to edit.",
    ),
    "unknown-style": (
        "warning",
        "The profile has no role for this type, so it is kept as text. Give it a role if it has one.",
    ),
    "foreign-font": (
        "warning",
        "Dropped as text within a reproduced picture. Keep it if it is the book's own.",
    ),
    "cover-dropped": ("info", "Dropped as a cover sheet. Keep its lines if they belong to the text."),
    "off-page": (
        "warning",
        "Dropped, since it lies beyond the page's edge. Keep it if it is text that overran.",
    ),
    "stamp-dropped": ("info", "Dropped as a printer's stamp. Keep it if it is text."),
    "label-dropped": ("info", "Dropped as a label of a map, chart or table. Keep it if it is text."),
    "prose-dropped": (
        "warning",
        "This reads like text, but was dropped as part of a map, chart or table. Keep it if it is text.",
    ),
    "pull-quote-differs": (
        "warning",
        "Dropped as a pull quote, but the text nearby does not say this. Keep it if it is more than that.",
    ),
    "join-guessed": (
        "info",
        "The page does not show how these words join at the line's end. Replace them if this is wrong.",
    ),
    "break-guessed": (
        "info",
        "Only a short line above suggests a new paragraph. Join the two if they are one.",
    ),
    "break-hidden": (
        "info",
        "Space parts the paragraphs here, and a column's top would hide it. Split if a new one starts.",
    ),
    "broken-sentence": (
        "warning",
        "A paragraph starts in mid-sentence. Join it to the one before, unless text is out of order.",
    ),
    "page-gap": (
        "warning",
        "The page numbers jump. See whether a page is missing, or the PDF holds spreads.",
    ),
    "layout-unclear": (
        "warning",
        "The frames of text can be read in more than one order here. Compare with the page.",
    ),
    "parallel-columns": (
        "warning",
        "Two languages run side by side. The edition gives all left columns first, then all right ones.",
    ),
    "unreadable-glyph": ("warning", "The PDF does not say which character this is. Replace it."),
    "marker-without-note": (
        "warning",
        "No note has this number, so it stays a plain superscript. See whether the note was dropped.",
    ),
    "note-missing": (
        "error",
        "This is a marker, but no note has its number. See whether the note was dropped.",
    ),
    "note-without-marker": ("warning", "The note is kept, but no marker leads to it."),
    "marker-in-dropped-text": (
        "info",
        "The note is kept, but its marker stands in a caption or other text that is dropped.",
    ),
    "note-duplicate": (
        "info",
        "Dropped: it repeats a number and another note's words, and nothing cites it.",
    ),
    "note-gap": ("warning", "The notes skip this number. See whether it has run into the note before."),
}
