"""The error that users see: one line, with the file and the cause."""

from os import PathLike


class InputError(Exception):
    """Something is wrong with what the user gave us. Commands print it without a traceback."""

    def __init__(self, source: str | PathLike[str], cause: str) -> None:
        # Both go to the base class, so that the error survives the way back from a worker process.
        super().__init__(source, cause)
        self.source = source
        self.cause = cause

    def __str__(self) -> str:
        return f"{self.source}: {self.cause}"


class ConflictError(InputError):
    """A file is no longer as it was when a change to it was made ready."""
