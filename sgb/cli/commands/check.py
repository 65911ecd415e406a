import click


@click.command()
@click.argument("folder", metavar="[DIR]", default="output", type=click.Path())
@click.option("--json", "as_json", is_flag=True, help="Print every finding as JSON.")
@click.option("--warnings", is_flag=True, help="List the warnings too, with their hints.")
def command(folder: str, as_json: bool, warnings: bool) -> None:
    """Check each edition against its QA report.

    Lost or altered text, a lost note, a dead link or an error in a report makes it exit with 1.
    It needs no PDF. DIR is output/ unless you name another.

    \b
    Example:
      sgb-html check output/volume-01 --warnings
    """
    from pathlib import Path

    from sgb.qa import verdict
    from sgb.qa.check import check_folder

    results = {
        page.relative_to(folder).as_posix(): findings for page, findings in check_folder(Path(folder)).items()
    }
    click.echo(verdict.as_json(results) if as_json else verdict.as_table(results, warnings))
    if verdict.failed(results):
        raise SystemExit(1)
