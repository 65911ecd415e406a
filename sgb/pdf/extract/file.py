"""Opens a PDF, and refuses one that is damaged, locked or past the limits."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pymupdf
from pymupdf import mupdf

from sgb.errors import InputError

VERSION: str = pymupdf.__version__
# In bytes.
SIZE_LIMIT = 2_000_000_000
PAGE_LIMIT = 10_000
# In bytes: how far from a file's start its header may stand, and from its end the end mark.
_HEAD, _TAIL = 1024, 2048

_CUT_OFF = "cut off before its end; copy or download it again"
_COMMENTS = [mupdf.PDF_ANNOT_TEXT, mupdf.PDF_ANNOT_CARET, mupdf.PDF_ANNOT_FILE_ATTACHMENT]
_FAILURES = (RuntimeError, ValueError, mupdf.FzErrorBase)


def check_file(path: Path) -> bool:
    """Refuses what is no PDF. Returns whether the file lacks its end mark."""
    size = path.stat().st_size if path.is_file() else None
    if not size:
        raise InputError(path, "no such file" if size is None else "the file is empty")
    if size > SIZE_LIMIT:
        raise InputError(path, f"larger than {SIZE_LIMIT // 1_000_000_000} GB")
    with path.open("rb") as file:
        head = file.read(_HEAD)
        file.seek(max(size - _TAIL, 0))
        tail = file.read()
    if b"%PDF-" not in head:
        raise InputError(path, "not a PDF")
    return b"%%EOF" not in tail


@contextmanager
def opened(path: Path) -> Iterator[pymupdf.Document]:
    cut_off = check_file(path)
    pymupdf.TOOLS.mupdf_display_errors(False)
    # We go by baselines, so the letters' true heights need not be worked out.
    pymupdf.TOOLS.unset_quad_corrections(True)
    try:
        with pymupdf.open(path, filetype="pdf") as document:
            if document.needs_pass:
                raise InputError(path, "locked with a password")
            if document.is_repaired and cut_off:
                raise InputError(path, _CUT_OFF)
            if not 0 < document.page_count <= PAGE_LIMIT:
                raise InputError(path, f"has {document.page_count} pages; it must have 1 to {PAGE_LIMIT}")
            yield document
    except _FAILURES as error:
        if not _from_mupdf(error):
            raise
        raise InputError(path, _CUT_OFF if cut_off else f"damaged ({error})") from None


def page_of(document: pymupdf.Document, index: int) -> pymupdf.Page:
    """With the annotations that paint on it. The icon of a proofreader's comment is no part of the page."""
    page: pymupdf.Page = document.load_page(index)
    for comment in list(page.annots(_COMMENTS)) if page.first_annot else ():
        comment.set_flags(mupdf.PDF_ANNOT_IS_HIDDEN)
    return page


def _from_mupdf(error: BaseException) -> bool:
    """A fault of our own must not be blamed on the file."""
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    return bool(trace and trace.tb_frame.f_globals["__name__"].startswith("pymupdf"))
