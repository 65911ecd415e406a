"""The document model. Readers make it, writers take it, and they meet nowhere else."""

from sgb.model.blocks import (
    Alert,
    Aside,
    Block,
    Blocks,
    Cell,
    Definition,
    Figure,
    Heading,
    ItemList,
    Listing,
    ListKind,
    Note,
    Paragraph,
    ParagraphKind,
    Quote,
    Rule,
    Table,
)
from sgb.model.book import Book, Contributor, Document, Metadata, Origin, Section, SectionKind
from sgb.model.inlines import (
    Anchor,
    Code,
    Foreign,
    Image,
    Inline,
    Inlines,
    LineBreak,
    Link,
    Marker,
    Math,
    PageMark,
    Place,
    Ruby,
    Style,
    Styled,
    plain,
)

__all__ = [
    "Alert", "Anchor", "Aside", "Block", "Blocks", "Book", "Cell", "Code", "Contributor", "Definition",
    "Document", "Figure", "Foreign", "Heading", "Image", "Inline", "Inlines", "ItemList", "LineBreak", "Link",
    "ListKind", "Listing", "Marker", "Math", "Metadata", "Note", "Origin", "PageMark", "Paragraph",
    "ParagraphKind", "Place", "Quote", "Ruby", "Rule", "Section", "SectionKind", "Style", "Styled", "Table",
    "plain",
]  # fmt: skip
