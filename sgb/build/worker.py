"""A worker process: pickled calls come in on standard input, and their answers go out on standard output.

Its arguments are the modules to import while it waits for the first call.
"""

import faulthandler
import gc
import importlib
import os
import pickle
import signal
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from sgb.errors import InputError


def serve(modules: list[str]) -> None:
    # Ctrl-C reaches the whole process group; only the parent should speak.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # MuPDF prints its complaints to standard output, where they would spoil an answer.
    answers = os.dup(1)
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 1)
    # A chapter is a great many small objects that live until its end, so collecting in between finds nothing.
    gc.disable()
    for module in modules:
        importlib.import_module(module)
    gc.freeze()
    with os.fdopen(answers, "wb") as channel:
        while True:
            subject, timeout, function, arguments = pickle.load(sys.stdin.buffer)
            # This ends the process even inside MuPDF's C code, and even when the parent is gone.
            faulthandler.dump_traceback_later(timeout, exit=True, file=nowhere)
            answer = attempt(subject, function, arguments)
            faulthandler.cancel_dump_traceback_later()
            pickle.dump(answer, channel)
            channel.flush()
            # Only what this call made. The analysis of a book stays for its next chapter.
            gc.collect(0)


def attempt(subject: str, function: Callable[..., object], arguments: tuple[Any, ...]) -> object:
    """What the function returns, or else an InputError that says why it failed."""
    try:
        return function(*arguments)
    except InputError as error:
        return error
    except OSError as error:
        return InputError(error.filename or subject, error.strerror or str(error))
    except MemoryError:
        return InputError(subject, "there is not enough memory to convert it")
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        place = f"{Path(frame.filename).name}:{frame.lineno}"
        return InputError(subject, f"sgb failed on this file; please report it ({error!r} at {place})")


if __name__ == "__main__":
    # The parent is gone.
    with suppress(EOFError, BrokenPipeError):
        serve(sys.argv[1:])
