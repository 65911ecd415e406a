"""Writes an EPUB with every kind of section and block: python -m tests.ebook.sampler FILE"""

import sys
import tempfile
from pathlib import Path

from sgb import model as m
from tests.ebook.shelf import MANIFEST, WHOLE_BOOK, Epub, text
from tests.ebook.test_editions import VARIANTS
from tests.sample_edition import note, p

if __name__ == "__main__":
    odd = p(m.Link("https://bücher.example/a|b%zz?q=[1]#x#y", ("dort",)))
    variants = text("Varianten", *VARIANTS, odd, notes=(note(1, "x"), note(2, "y")))
    with tempfile.TemporaryDirectory() as root:
        epub = Epub(Path(root), WHOLE_BOOK | {"variants": ("appendix", variants)}, **MANIFEST)
    Path(sys.argv[1]).write_bytes(epub.content)
