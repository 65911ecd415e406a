"""What the commands that talk to the press have in common: options, and the way they report."""

import time
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from sgb.omp.items import Item
    from sgb.omp.settings import Settings

# Seconds between two lines on how an upload is getting on.
PROGRESS_EVERY = 5.0

press_option = click.option("--press", metavar="URL", help="The press's address, in place of OMP_URL.")


def _dois(ctx: click.Context, param: click.Parameter, given: tuple[str, ...]) -> tuple[str, ...]:
    from sgb.catalog import parse_doi

    try:
        return tuple(map(parse_doi, given))
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


def upload_options(command: Callable[..., None]) -> Callable[..., Any]:
    options = [
        click.option("--dry-run", is_flag=True, help="Show the plan and write nothing."),
        click.option("--replace", is_flag=True, help="Replace the files that differ, in place."),
        click.option(
            "--force", is_flag=True, help="Like --replace, also where someone else replaced or withdrew one."
        ),
        click.option(
            "--doi", "dois", metavar="DOI", multiple=True, callback=_dois, help="Only this chapter or volume."
        ),
        press_option,
    ]
    for option in reversed(options):
        command = option(command)
    return command


def say(word: str, text: str, err: bool = False) -> None:
    """One line of a report. Texts from the press can neither break it nor steer the terminal."""
    plain = "".join(sign if sign.isprintable() else " " for sign in text)
    click.echo(f"{word:<10}{plain}", err=err)


class _Progress:
    """Tells how far an upload is, once it takes long. Whole lines suit a log as well as a terminal."""

    def __init__(self) -> None:
        self._name, self._since = "", 0.0

    def __call__(self, name: str, sent: int, size: int) -> None:
        now = time.monotonic()
        if name != self._name:
            self._name, self._since = name, now
        elif now - self._since >= PROGRESS_EVERY:
            say("sending", f"{name}: {100 * sent // size}% of {size / 1e6:.1f} MB", err=True)
            self._since = now
        if sent == size:
            self._name = ""


def publish(
    settings: "Settings",
    items: "list[Item]",
    warnings: Iterable[str],
    dry_run: bool,
    replace: bool,
    force: bool,
) -> None:
    """Show the plan, carry it out, and exit with 1 if anything was refused or failed."""
    from collections import Counter

    from sgb.omp import plan
    from sgb.omp.publish import SEARCH_NOTE, Publisher

    publisher = Publisher(settings, items, _Progress())
    steps = publisher.plan(replace, force)
    for step in steps:
        say(step.action, f"{step.item.label}: {step.reason}")
    for warning in (*warnings, *plan.warnings(steps)):
        say("warning", warning)
    for note in publisher.notes():
        say("note", note)
    counts = Counter(step.action for step in steps)
    summary = ", ".join(f"{count} {action}" for action, count in counts.items())
    click.echo(f"Plan: {summary}." if steps else "No manifest lists a chapter yet; run 'sgb-html sync'.")

    failed = 0
    if dry_run or not any(step.writes for step in steps):
        click.echo("Nothing was written" + (" (dry run)." if dry_run else "."))
    else:
        for result in publisher.carry_out(steps):
            say("public" if result.ok else "failed", f"{result.label}: {result.text}")
            failed += not result.ok
        if publisher.has_written:
            say("note", SEARCH_NOTE)
        click.echo(f"Result: {failed} failed." if failed else "Result: all that was written is public.")
    if failed or counts["refused"]:
        raise click.exceptions.Exit(1)
