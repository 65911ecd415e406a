"""The `epub-extract` command. The library is imported when a command runs, which keeps `--help` quick."""

from __future__ import annotations

import gc
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click

from sgb.cli.epub_rows import format_rows, printable
from sgb.errors import InputError

if TYPE_CHECKING:
    from sgb.book import Book

_LEVELS = ("debug", "info", "warning", "error")
_LOST = 3


def _remember_level(ctx: click.Context, _: click.Parameter, level: str | None) -> None:
    if level:
        ctx.meta["log_level"] = "warning" if level == "warn" else level


_log_level = click.option(
    "--log-level",
    type=click.Choice([*_LEVELS, "warn"], case_sensitive=False),
    callback=_remember_level,
    expose_value=False,
    metavar="LEVEL",
    help="The least that is reported on standard error: debug, info (the default), warning or error.",
)


def _log(level: str, message: str) -> None:
    least = click.get_current_context().meta.get("log_level", "info")
    if _LEVELS.index(level) >= _LEVELS.index(least):
        click.echo(printable(message if level in ("debug", "info") else f"{level}: {message}"), err=True)


def _book_options(command: Callable[..., None]) -> Callable[..., None]:
    forms = click.Choice(["table", "json", "yaml", "csv"], case_sensitive=False)
    for option in (
        _log_level,
        click.option(
            "--output", type=forms, default="table", show_default=True, help="The form of the rows."
        ),
        click.option(
            "--all", "everything", is_flag=True, help="Also covers, title pages, contents and indexes."
        ),
        click.option("--hidden", is_flag=True, help="Also text that the book hides, such as answers."),
        click.option("--epub", metavar="BOOK", help="The book, if it is not given as an argument."),
        click.argument("book", required=False),
    ):
        command = option(command)
    return command


def _one_book(book: str | None, epub: str | None) -> str:
    if bool(book) == bool(epub):
        raise click.UsageError("Name one book, either as an argument or with --epub.")
    return book or epub or ""


@contextmanager
def _one_line_errors(path: str, out: str = "") -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise click.ClickException(printable(str(error))) from None
    except OSError as error:
        raise click.ClickException(f"{out or path}: {error.strerror or error}") from None
    except MemoryError:
        raise click.ClickException(f"{path}: there is not enough memory to read it") from None


def _log_findings(book: Book, verbose: bool) -> None:
    for finding in book.findings:
        level = finding.severity if finding.severity != "info" or verbose else "debug"
        _log(level, f"{finding.page}: {finding.text}")
    if book.left_out:
        _log("info" if verbose else "debug", f"left out without --all: {', '.join(book.left_out)}")


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="sgb")
@_log_level
def main() -> None:
    """Turn an EPUB into Markdown: one file a chapter, with its figures, notes, code and links."""
    # The process is short and makes no cycles, so collecting them, now or on the way out, only costs time.
    gc.disable()
    click.get_current_context().call_on_close(gc.enable)
    click.get_current_context().call_on_close(gc.freeze)


@main.command()
@_book_options
def inspect(book: str | None, epub: str | None, everything: bool, hidden: bool, output: str) -> None:
    """List a book's chapters, and write nothing.

    Example: epub-extract inspect book.epub --output json
    """
    from sgb.book import convert

    path = _one_book(book, epub)
    with _one_line_errors(path):
        result = convert(path, everything=everything, hidden=hidden)
    _log_findings(result, verbose=False)
    title, creator = result.metadata.title, result.metadata.creator
    rows: list[dict[str, Any]] = [
        {"kind": "content", "order_kind": c.kind, "num": c.number, "source": source, "title": c.title}
        for c in result.chapters
        for source in c.sources
    ]
    summary = f"[inspect] {len({row['source'] for row in rows})} content docs, {len(result.chapters)} titles"
    # Beside rows that a program will parse, the summary goes to standard error.
    click.echo(summary, err=output != "table")
    head = {"kind": "metadata", "order_kind": "", "num": "", "source": ""}
    rows.insert(0, head | {"title": f"{title} ({creator})" if creator else title})
    click.echo(format_rows(rows, output), nl=False)


@main.command()
@_book_options
@click.option("--out", metavar="DIR", help="The folder to write.  [default: the book's name, in this folder]")
@click.option(
    "--verbose", "-v", is_flag=True, help="Also report each chapter, dead links and pages left out."
)
def extract(
    book: str | None,
    epub: str | None,
    everything: bool,
    hidden: bool,
    output: str,
    out: str | None,
    verbose: bool,
) -> None:
    """Write a book's chapters and figures, and check that nothing was lost.

    The exit status is 1 if the book cannot be read or written, and 3 if the output lacks something.

    Example: epub-extract extract book.epub --out book
    """
    import sgb.book

    path = _one_book(book, epub)
    stem, suffix = os.path.splitext(os.path.basename(path))  # noqa: PTH119, PTH122 - pathlib slows `--help`
    out = out or (stem if suffix else f"{stem}-markdown")
    with _one_line_errors(path, out):
        result = sgb.book.extract(path, out, everything=everything, hidden=hidden)
    _log_findings(result, verbose)
    rows: list[dict[str, Any]] = []
    for chapter in result.chapters:
        _log("info" if verbose else "debug", f"{chapter.file}: from {', '.join(chapter.sources)}")
        size = len(chapter.markdown.encode())
        rows.append(
            {"file": chapter.file, "title": chapter.title, "figures": len(chapter.pictures), "bytes": size}
        )
    click.echo(format_rows(rows, output), nl=False)
    counts = ", ".join(f"{kind} {count.kept}/{count.source}" for kind, count in result.audit.counts.items())
    _log("info", f"[extract] kept: {counts}")
    if lost := result.audit.lost:
        examples = f" (such as {', '.join(result.audit.missing_words[:8])})" if "words" in lost else ""
        _log("error", f"{path}: lost {', '.join(f'{kind}: {n}' for kind, n in lost.items())}{examples}")
    if not result.complete:
        raise SystemExit(_LOST)


@main.command("help")
@click.argument("command", required=False)
@_log_level
@click.pass_context
def show_help(ctx: click.Context, command: str | None) -> None:
    """Show this message, or the help of one command."""
    root = ctx.find_root()
    if command:
        name, found, _ = main.resolve_command(root, [command])
        root = click.Context(found or main, parent=root, info_name=name)
    click.echo(root.get_help())
