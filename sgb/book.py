"""The Python calls of `epub-extract`. The work is done in `sgb.epub`.

>>> from sgb.book import extract
>>> book = extract("book.epub", "out")  # doctest: +SKIP
>>> [chapter.file for chapter in book.chapters], book.complete  # doctest: +SKIP
"""

from sgb.epub.to_markdown import Book, Chapter, convert, extract

__all__ = ["Book", "Chapter", "convert", "extract"]
