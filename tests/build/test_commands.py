import click
import pytest

from sgb.cli.sgb_html import main
from tests.build.running import ROOT, run

NAMES = main.list_commands(click.Context(main))


@pytest.mark.parametrize("name", NAMES)
def test_each_command_has_an_example_and_is_in_the_manual(name):
    manual = "".join(page.read_text(encoding="utf-8") for page in ROOT.glob("docs/*.md"))
    assert f"sgb-html {name}" in main.get_command(click.Context(main), name).help
    assert f"sgb-html {name}" in manual


def test_help_imports_no_library_but_click(tmp_path):
    code = "from sgb.cli.sgb_html import main; import sys\n"
    code += "main(['--help'], standalone_mode=False); print(*sys.modules)"
    imported = set(run("python", "-c", code, cwd=tmp_path).splitlines()[-1].split())
    assert "sgb.cli.commands.convert" in imported
    assert not imported & {"pymupdf", "lxml", "pydantic", "yaml", "requests", "jinja2", "snakemake"}
