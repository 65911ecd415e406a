import click


@click.command()
@click.argument("folder", metavar="[DIR]", default="output", type=click.Path())
@click.option("--json", "as_json", is_flag=True, help="Print every finding as JSON.")
@click.option("--warnings", is_flag=True, help="List the warnings too, with their hints.")
@click.option(
    "--accessibility",
    is_flag=True,
    help="List instead what a person must still supply, such as descriptions.",
)
def command(folder: str, as_json: bool, warnings: bool, accessibility: bool) -> None:
    """Check each edition against its QA report.

    Any change to an edition or its pictures, a dead link or an error in a report makes it exit with 1.
    It needs no PDF. DIR is output/ unless you name another.

    \b
    Example:
      sgb-html check output/volume-01 --warnings
    """
    from pathlib import Path

    from sgb.qa import verdict
    from sgb.qa.check import check_folder

    if accessibility:
        from sgb.ebook.needs import list_needs

        volumes = list_needs(Path(folder), Path("volumes"))
        results = {f"{volume}/{name}": files[name] for volume, files in volumes.items() for name in files}
        text = verdict.as_list(volumes)
    else:
        checked = check_folder(Path(folder))
        results = {page.relative_to(folder).as_posix(): findings for page, findings in checked.items()}
        text = verdict.as_table(results, warnings)
    click.echo(verdict.as_json(results) if as_json else text)
    if verdict.failed(results):
        raise SystemExit(1)
