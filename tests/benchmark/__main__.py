"""Times each feature as a whole process, in turns with its yardstick, and prints the ratios."""

import os
import statistics
import subprocess
import sys
import time
from contextlib import ExitStack
from fnmatch import fnmatch
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import click

from sgb.build.pool import Workers, cores
from sgb.scaffold.start import start_repository
from tests.benchmark import inputs
from tests.benchmark.rows import ROWS, YARDSTICKS

ROOT = Path(__file__).parents[2]


class Timing(NamedTuple):
    wall: float
    cpu: float
    # Of the largest single process.
    megabytes: float


def timed(command, folder, environment, statuses=(0,)):
    with (folder / "said.txt").open("w+") as said:
        began = time.perf_counter()
        process = subprocess.Popen(command, shell=True, cwd=folder, env=environment, stdout=said, stderr=said)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - began
        process.returncode = os.waitstatus_to_exitcode(status)
        said.seek(0)
        text = said.read()
    if process.returncode not in statuses or "Error: " in text:
        raise click.ClickException(f"'{command}' failed:\n{text[-2000:]}")
    return Timing(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def open_press(folder, stack):
    """The tests' stand-in, stocked with the chapters in `folder`, and the settings that lead to it."""
    from tests.omp.standin.front import Front
    from tests.omp.standin.site import PATH, Site
    from tests.omp.standin.store import TOKEN, Store

    store = Store("3.4")
    book = store.add_book("band", "10.5555/band")
    for pdf, entry in inputs.chapters():
        if any(folder.glob(f"*/{pdf.name}")):
            store.add_chapter(book, entry["title"], entry["doi"], [], pdf.read_bytes(), pages=entry["pages"])
    front = stack.enter_context(Front(Site(store)))
    return front, {"OMP_URL": front.origin + PATH, "OMP_TOKEN": TOKEN}


def measure(row, repeat):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        start_repository(folder, ROOT.as_uri())
        # In another process: a child's peak memory is counted from that of its parent.
        with Workers() as workers:
            workers.run(inputs.SHARED, getattr(inputs, row.input), folder / "volumes")
        environment = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
        # An installed package has its bytecode.
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        front, settings = open_press(folder / "volumes", stack) if row.press else (None, {})
        environment |= settings
        timed(row.prepare, folder, environment)
        pairs = []
        for _ in range(repeat):
            timed(row.reset, folder, {**environment, "PYTHONPATH": str(ROOT)})
            if front:
                front.reset()
            yardstick = timed(YARDSTICKS[row.yardstick], folder, environment)
            pairs.append((timed(row.command, folder, environment, row.statuses), yardstick))
        note = f"{len(front.log)} requests, {len(front.writes)} writes" if front else ""
    work, yardstick = (
        Timing(*map(statistics.median, zip(*side, strict=True))) for side in zip(*pairs, strict=True)
    )
    ratio = statistics.median(ours.wall / theirs.wall for ours, theirs in pairs)
    target = f"{row.target} {'met' if ratio <= row.target else 'MISSED'}" if row.target else note
    return (
        f"| {row.name:20} | {work.wall:6.2f} | {work.cpu:6.2f} | {work.megabytes:4.0f} "
        f"| {row.yardstick:9} | {yardstick.wall:6.2f} | {ratio:5.2f} | {target} |"
    )


@click.command(help=__doc__, epilog=f"\b\nRows:\n{click.wrap_text(' '.join(row.name for row in ROWS))}")
@click.argument("patterns", metavar="[ROW]...", nargs=-1)
@click.option("--repeat", type=click.IntRange(1), default=3, show_default=True, help="The median counts.")
def main(patterns, repeat):
    if not inputs.FACSIMILE.is_dir():
        raise click.ClickException(f"{inputs.FACSIMILE}: no such folder; the benchmark reads its books there")
    rows = [row for row in ROWS if any(fnmatch(row.name, pattern) for pattern in patterns or ["*"])]
    if not rows:
        raise click.UsageError("No row has that name.")
    click.echo(f"{cores()} cores, Python {sys.version.split()[0]}, median of {repeat}\n")
    click.echo(f"| {'Row':20} | Wall s |  CPU s |   MB | Yardstick | Wall s | Ratio | Target |")
    click.echo("|---|--:|--:|--:|---|--:|--:|---|")
    for row in rows:
        click.echo(measure(row, repeat))


main()
