"""`sgb-html profile`."""

import click


@click.command(short_help="Learn a series' type system, and write it out to edit.")
@click.argument("pdfs", metavar="PDF...", nargs=-1, required=True, type=click.Path(exists=True))
@click.option("--out", metavar="FILE", required=True, type=click.Path(dir_okay=False), help="Where to write.")
@click.option("--force", is_flag=True, help="Overwrite FILE, and with it any changes made by hand.")
def command(pdfs: tuple[str, ...], out: str, force: bool) -> None:
    """Infer a profile from PDFs of one series, or from folders of them.

    It lists each role with its type, its share of the text and a sample line. Use it with
    'convert --profile', or name it as 'profile' in a volume's manifest.

    \b
    Example:
      sgb-html profile chapters/ --out series.yaml
    """
    from pathlib import Path

    from sgb import files
    from sgb.errors import InputError
    from sgb.pdf.styles.profile import as_yaml
    from sgb.scaffold.profiles import infer_profile, pdfs_named

    target = Path(out)
    found = pdfs_named(pdfs)
    profile = infer_profile(sorted(found), target.stem)
    content = as_yaml(profile).encode()
    if target.exists() and target.stat().st_size and target.read_bytes() != content and not force:
        raise InputError(target, "exists, and may hold changes made by hand; add --force to overwrite it")
    files.write({target: content})
    click.echo(f"{target}: {len(profile.styles)} styles from {len(found)} PDF(s)")
