"""The `tablebox` command. Each subcommand is a module here, imported only when it is called."""

import gc
from importlib import import_module
from typing import Any

import click

from tablebox_game.errors import Refusal

_MODULES = {
    "run": "run",
    "demo": "run",
    "simulate": "simulate",
    "pack": "pack",
    "doctor": "doctor",
    "backup": "backup",
    "restore": "backup",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        # Modules last as long as the process, so searching them for garbage only costs time, now and in play.
        gc.disable()
        try:
            command: click.Command = getattr(import_module(f"{__name__}.{_MODULES[cmd_name]}"), cmd_name)
        finally:
            gc.freeze()
            gc.enable()
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            raise click.ClickException(refusal.message) from None
        except BrokenPipeError:
            raise  # click ends quietly when a reader such as `head` stops
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{place}{error.strerror or error}.") from None


@click.group(cls=_Commands)
@click.version_option(package_name="tablebox")
def main() -> None:
    """Tablebox plays Crisis on the Calypso and Space Fleet at a game table."""
