import click


@click.command()
@click.argument("revision", metavar="[REV]", default="HEAD")
@click.option("--dir", "folder", default="output", show_default=True, type=click.Path(), help="The editions.")
@click.option(
    "--format", "form", default="text", show_default=True, type=click.Choice(["text", "markdown", "html"])
)
@click.option(
    "--limit",
    default=1_000_000,
    show_default=True,
    type=click.IntRange(min=2000),
    help="The most bytes of Markdown. It says what it leaves out.",
)
def command(revision: str, folder: str, form: str, limit: int) -> None:
    """Say what has changed in the editions.

    It names words, blocks, notes and findings, each with its printed page.
    REV is a commit, branch or tag; without it, the last commit.

    \b
    Examples:
      sgb-html diff
      sgb-html diff main --format html > changes.html
    """
    from pathlib import Path

    from sgb.review import summary
    from sgb.review.diff import diff_folder

    diff = diff_folder(Path(folder), revision)
    if form == "text":
        click.echo(summary.as_text(diff), nl=False)
    else:
        report = summary.as_html(diff) if form == "html" else summary.as_markdown(diff, limit)
        # As bytes, since a file's encoding must not depend on the terminal's.
        click.echo(report.encode(), nl=False)
