"""Keeps a PDF's analysis in this process and on the disk, so that a book is read once for all chapters."""

import gc
import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import msgspec
from filelock import FileLock

from sgb import files
from sgb.pdf.analysis import Analysis, analyse
from sgb.pdf.extract.file import VERSION
from sgb.pdf.extract.pages import extract
from sgb.pdf.styles.profile import Profile, built_in

# A file's name has so many digits of the PDF's checksum, and of that of the code and the profile.
_PDF_DIGITS, _SETTINGS_DIGITS = 32, 16

_last: dict[str, Analysis] = {}


def folder_for(volume: Path) -> Path | None:
    """Where the analyses of a volume's PDFs are kept. Outside a repository they are not."""
    root = volume.absolute().parent.parent
    return root / ".cache" / "analyses" if (root / "Snakefile").is_file() else None


def analysis_of(
    pdf: Path,
    sha256: str,
    profile: Profile | None,
    infer: bool = False,
    folder: Path | None = None,
    jobs: int = 1,
) -> Analysis:
    """Without a profile, the built-in one is taken if it fits, unless told to `infer`.

    `sha256` is the PDF's checksum, and `folder` keeps the result.
    """
    settings = f"{_code()} {profile and profile.model_dump_json()} {infer}"
    name = f"{sha256[:_PDF_DIGITS]}-{hashlib.sha256(settings.encode()).hexdigest()[:_SETTINGS_DIGITS]}"
    if name not in _last:
        _last.clear()
        with _without_collecting():
            _last[name] = (
                _stored(folder / name, pdf, profile, infer, jobs)
                if folder
                else _fresh(pdf, profile, infer, jobs)
            )
    return _last[name]


@contextmanager
def _without_collecting() -> Iterator[None]:
    """A book is many small objects that live until its end, so collecting in between finds nothing."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _fresh(pdf: Path, profile: Profile | None, infer: bool, jobs: int) -> Analysis:
    printed = extract(pdf, jobs)
    if profile is None and not infer and built_in().fits(printed.pages):
        profile = built_in()
    return analyse(printed, profile)


def _stored(path: Path, pdf: Path, profile: Profile | None, infer: bool, jobs: int) -> Analysis:
    path.parent.mkdir(parents=True, exist_ok=True)
    # Another process may be reading the same book for another chapter.
    with FileLock(path.with_suffix(".lock")):
        try:
            return msgspec.msgpack.decode(path.read_bytes(), type=Analysis)
        except (FileNotFoundError, msgspec.DecodeError):
            analysis = _fresh(pdf, profile, infer, jobs)
        for outdated in path.parent.glob(path.name.partition("-")[0] + "-" + "?" * _SETTINGS_DIGITS):
            outdated.unlink(missing_ok=True)
        files.write({path: msgspec.msgpack.encode(analysis)})
    return analysis


@cache
def _code() -> str:
    """Changes with the reader and with MuPDF."""
    own = Path(__file__).parent
    sources = sorted([*own.rglob("*.py"), *own.rglob("*.yaml"), own.parent / "roles.py"])
    return hashlib.sha256(b"".join([VERSION.encode(), *(path.read_bytes() for path in sources)])).hexdigest()
