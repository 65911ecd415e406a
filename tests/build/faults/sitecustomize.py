"""Python runs this at start-up in each process that `tests.build.running.run` starts, and in its workers."""

import os
import resource
import signal
import sys
import time

FAULT = os.environ.get("FAULT", "")
IN_WORKER = "sgb.build.worker" in sys.orig_argv


def watch(event, arguments):
    if event == "open" and str(arguments[0]).lower().endswith(".pdf"):
        if FAULT == "no-reading":
            os._exit(99)
        if IN_WORKER and str(arguments[0]).endswith("muster-01.pdf"):
            if FAULT == "crash":
                os.kill(os.getpid(), signal.SIGKILL)
            if FAULT == "hang":
                time.sleep(600)
    # The report has taken its place by then, and the edition has not.
    if event == "os.rename" and FAULT == "kill" and str(arguments[1]).endswith("muster-01.html"):
        os.killpg(0, signal.SIGKILL)


if FAULT == "full-disk":
    resource.setrlimit(resource.RLIMIT_FSIZE, (8000, 8000))
if FAULT:
    sys.addaudithook(watch)
