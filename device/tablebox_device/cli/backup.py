"""`tablebox backup` and `tablebox restore`."""

from contextlib import closing
from pathlib import Path

import click

from tablebox_device.cli.options import locate, place_options
from tablebox_device.system.data_folder import claim
from tablebox_game.storage.backups import Backups


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@place_options
def backup(file: Path, data: Path | None, config: Path | None) -> None:
    """Copy the seats, games, campaigns and packs into one FILE. The box may be running."""
    Backups(locate(data, config).data).backup(file)
    click.echo(f"Backed up to {file}. It holds the secrets of any game in progress.")


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@place_options
def restore(file: Path, data: Path | None, config: Path | None) -> None:
    """Put a backup FILE in place of what is stored, which is kept. The box must be stopped."""
    folder = locate(data, config).data
    with claim(folder):
        backups = Backups(folder)
        repository, _ = backups.open()
        with closing(repository.database):
            kept = backups.restore(file, repository)
        backups.decline()
    click.echo(f"Restored {file}. What was stored before is in {kept}.")
