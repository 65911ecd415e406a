import os
import time
from pathlib import Path

import pytest

from sgb.build.pool import Workers
from sgb.errors import InputError

PDF = Path("chapter.pdf")


def refuse():
    raise InputError("profile.yaml", "unknown key")


def chatter():
    os.write(1, b"MuPDF error: syntax error\n")
    return "answer"


def spin():
    # One call into C that never gives the interpreter a turn, like a loop in MuPDF.
    return sum(range(10**15))


@pytest.fixture
def workers():
    with Workers() as started:
        yield started


def test_a_process_serves_one_call_after_another(workers):
    assert workers.run(PDF, os.getpid) == workers.run(PDF, os.getpid) != os.getpid()


def test_what_a_library_prints_does_not_spoil_the_answer(workers):
    assert workers.run(PDF, chatter) == "answer"


@pytest.mark.parametrize(
    ("call", "line"),
    [
        ((refuse,), "profile.yaml: unknown key"),
        ((open, "absent.pdf"), "absent.pdf: No such file or directory"),
        ((divmod, 1, 0), "chapter.pdf: sgb failed on this file; please report it (ZeroDivisionError("),
        ((bytearray, 2**60), "chapter.pdf: there is not enough memory"),
        ((os._exit, 139), "chapter.pdf: the process that read it crashed"),
    ],
)
def test_a_failure_is_one_line_and_costs_only_that_call(workers, call, line):
    with pytest.raises(InputError) as caught:
        workers.run(PDF, *call)
    assert str(caught.value).startswith(line)
    assert workers.run(PDF, max, 1, 2) == 2


def test_a_hang_is_ended():
    with Workers(timeout=1) as workers:
        with pytest.raises(InputError, match=r"chapter\.pdf: given up after 1 s"):
            workers.run(PDF, spin)
        assert workers.run(PDF, time.sleep, 0) is None


def test_no_process_outlives_the_pool():
    with Workers() as workers:
        process = workers.run(PDF, os.getpid)
    with pytest.raises(ProcessLookupError):
        os.kill(process, 0)
