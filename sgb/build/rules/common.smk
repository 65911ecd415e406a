import sys
import threading
from pathlib import Path

from sgb.catalog import schema
from sgb.build.plan import FETCHED, INDEX_RECEIPT, RECEIPT, VOLUME_RECEIPT
from sgb.build.workflow import Build, Settings, one_line
from sgb.errors import InputError


def plan_build():
    try:
        build = Build(schema.validate(config, Settings, "--config"), logger.warning)
        if workflow.is_main_process:
            build.prepare()
        return build
    except (InputError, OSError) as error:
        sys.exit(f"Error: {one_line(error)}")


def logged(log, step, *arguments):
    """Run one step of the build. What it has to say goes to the job's log, and bad input is one line."""
    try:
        Path(log[0]).write_text(step(*arguments) or "", encoding="utf-8")
    except (InputError, OSError) as error:
        build.failures.append(one_line(error))
        Path(log[0]).write_text(f"{one_line(error)}\n", encoding="utf-8")
        raise WorkflowError(one_line(error)) from None


def finish():
    build.report()
    # The scheduler's rate limiter leaves timers behind, which would hold up the exit for a second.
    for thread in threading.enumerate():
        if isinstance(thread, threading.Timer):
            thread.cancel()


build = plan_build()
EDITIONS = [*build.receipts(), INDEX_RECEIPT]
