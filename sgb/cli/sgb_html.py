"""The `sgb-html` command. Each module in `commands/` is one of its subcommands."""

import importlib
import os
from typing import Any

import click

from sgb.cli import commands
from sgb.errors import InputError


class _Commands(click.Group):
    """Commands import their libraries when they run, which keeps `--help` quick."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        names = os.listdir(commands.__path__[0])  # noqa: PTH208 - pathlib is slow to import
        return sorted(
            name[:-3].replace("_", "-") for name in names if name.endswith(".py") and name[0] != "_"
        )

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        module = importlib.import_module(f"{commands.__name__}.{cmd_name.replace('-', '_')}")
        command: click.Command = module.command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise click.ClickException(str(error)) from None
        except OSError as error:
            if error.filename is None:
                raise
            raise click.ClickException(f"{error.filename}: {error.strerror}") from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="sgb")
def main() -> None:
    """Turn typeset book PDFs into HTML editions, check them, and publish them."""
