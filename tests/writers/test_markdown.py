"""What the PDF reader yields. The rest of the writer is tested through EPUBs, in `tests/epub`."""

from sgb.model import (
    Aside,
    Document,
    Figure,
    Heading,
    Image,
    ItemList,
    Link,
    Marker,
    Note,
    PageMark,
    Paragraph,
    Styled,
)
from sgb.writers.markdown import write_markdown


def paragraphs(*texts, kind="body"):
    return tuple(Paragraph((text,), kind) for text in texts)


def body(*blocks, **fields):
    return write_markdown(Document("T", blocks, **fields)).removeprefix("# T\n\n").removesuffix("\n")


def test_the_head_of_a_chapter():
    written = body(
        *paragraphs("Lead.", kind="lead"),
        authors=("A", "B"),
        front=paragraphs("Subtitle"),
        abstract=paragraphs("In short."),
    )
    assert written == "A, B\n\nSubtitle\n\n> In short.\n\nLead."


def test_notes_keep_their_labels_and_an_uncited_one_stays_visible():
    notes = (Note("a", "7", paragraphs("Cited.")), Note("b", "8", paragraphs("Uncited.")))
    written = body(
        Paragraph(("Text", Marker("7", "a"), ": more")), notes=notes, notes_heading=("Anmerkungen",)
    )
    assert written == "Text[^7]\\: more\n\n## Anmerkungen\n\n[^7]: Cited.\n\n**8**\n\nUncited."


def test_a_page_mark_does_not_part_a_word():
    assert body(Paragraph(("Stadt", PageMark("12"), "mauer"))) == 'Stadt<a id="page-12"></a>mauer'


def test_entries_are_paragraphs_and_a_register_is_a_list():
    items = (paragraphs("1. A", kind="entry"), paragraphs("B", kind="entry"))
    assert body(ItemList(items, "entries"), ItemList(items, "index")) == "1\\. A\n\nB\n\n- 1\\. A\n- B"


def test_an_aside_is_quoted_with_its_title():
    assert body(Aside((Heading(3, ("Box",)), *paragraphs("Text.")))) == "> ### Box\n>\n> Text."


def test_a_caption_with_its_own_label_gets_no_second():
    caption = (Styled("strong", ("Abb. 3",)), " Das Münster")
    assert body(Figure((Image("a b.png"),), caption)) == "![](a%20b.png)\n\n<em>**Abb. 3** Das Münster</em>"


def test_a_link_to_a_heading_uses_its_slug():
    written = body(Paragraph((Link("#s", ("see",)),)), Heading(2, ("Die Stadt",), "s"))
    assert written == "[see](#die-stadt)\n\n## Die Stadt"
