"""Makes the committed files in `output/` the snapshots of syrupy. It needs the extra `test`."""

from pathlib import Path

from syrupy.data import SnapshotCollection, SnapshotCollections
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode
from syrupy.location import PyTestLocation
from syrupy.types import SnapshotIndex

from sgb import files


class CommittedFile(SingleFileSnapshotExtension):
    """The snapshot's `name` is the file's whole path."""

    @classmethod
    def get_location(cls, *, test_location: PyTestLocation, index: SnapshotIndex) -> str:
        return str(index)

    def discover_snapshots(self, *_: object, **__: object) -> SnapshotCollections:
        # Whatever syrupy finds and no test has used, `--snapshot-update` deletes: indexes, skipped editions.
        return SnapshotCollections()

    @classmethod
    def write_snapshot_collection(cls, *, snapshot_collection: SnapshotCollection, **_: object) -> None:
        # Syrupy's own writer leaves a file that only its owner can read.
        data = next(iter(snapshot_collection)).data or b""
        files.write({Path(snapshot_collection.location): data.encode() if isinstance(data, str) else data})


class CommittedText(CommittedFile):
    """As text, a failure shows the block that changed."""

    _write_mode = WriteMode.TEXT
