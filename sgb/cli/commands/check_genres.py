import click

from sgb.cli.commands import _press


@click.command("check-genres")
@_press.press_option
def command(press: str | None) -> None:
    """Report the press's files whose genre is missing or wrong.

    OMP's screens call a genre a component. One public file without it takes its book's page down. This
    command reads every published book and changes nothing.

    \b
    Example:
      sgb-html check-genres
    """
    from sgb.omp import genres, settings
    from sgb.omp.client import Client

    books = Client(settings.load(press)).books()
    problems = [(book, problem) for book in books for problem in genres.problems(book, books)]
    for book, (file, text) in problems:
        _press.say(
            "missing" if file.genre_id is None else "wrong",
            f"{book.path}: {file.label} (file {file.id}) {text}",
        )
    click.echo(f"Books: {len(books)}. Files whose genre is missing or wrong: {len(problems)}.")
    if problems:
        raise click.exceptions.Exit(1)
