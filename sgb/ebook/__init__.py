"""Makes one EPUB of a volume from its manifest and its committed editions. It needs no PDF."""

from collections.abc import Callable, Sequence
from pathlib import Path
from urllib.parse import unquote

from sgb import catalog, files
from sgb.catalog import Volume
from sgb.ebook.volume import read_book
from sgb.errors import InputError
from sgb.writers.epub import Picture, media_type, write_epub

# Where the EPUBs go by default. Git ignores it.
FOLDER = Path("epub")


def make_epub(volume: Volume, output: Path, warn: Callable[[str], None] = lambda text: None) -> bytes:
    """The EPUB of a volume whose editions are in `output / volume.name`. The same input gives the same bytes.

    Raises an InputError if an edition is missing or not as the build wrote it. An error in an edition's QA
    report does not stop it, and is told to `warn`.
    """
    book, folder = read_book(volume, output, warn), output / volume.name
    cover = _picture(volume.folder, volume.manifest.cover) if volume.manifest.cover else None
    return write_epub(book, lambda src: _picture(folder, unquote(src)), cover)


def save_epub(volume: Volume, output: Path, folder: Path, warn: Callable[[str], None]) -> Path:
    """Writes `<volume>.epub` into `folder`, and returns its path."""
    path = folder / f"{volume.name}.epub"
    files.write({path: make_epub(volume, output, warn)})
    return path


def choose(names: Sequence[str], root: Path) -> list[Volume]:
    """The volumes with these names or paths. Without a name, all below `root` that have chapters."""
    volumes = catalog.load(root)
    for name in names:
        if not any(Path(name) in (Path(volume.name), volume.folder) for volume in volumes):
            raise InputError(name, f"no such volume in {root}/")
    if names:
        return [volume for volume in volumes if {Path(volume.name), volume.folder} & set(map(Path, names))]
    if not (chosen := [volume for volume in volumes if volume.sources]):
        raise InputError(root, "no volume has a chapter yet")
    return chosen


def _picture(folder: Path, name: str) -> Picture:
    path = catalog.on_disk(folder, name)
    # A link in a pull request must not bring a private file into a published book.
    if not path.resolve().is_relative_to(folder.resolve()):
        raise InputError(path, f"this picture lies outside {folder}")
    if not path.is_file():
        raise InputError(path, "no such picture")
    if not (kind := media_type(content := path.read_bytes())):
        raise InputError(path, "not a JPEG or PNG picture")
    return Picture(content, kind)
