"""The `tablebox` command with the sample game registered, for tests that need a process of its own."""

from cargo import Cargo

from tablebox_device.cli import main
from tablebox_game.games import GAMES

if __name__ == "__main__":
    GAMES.setdefault(Cargo.name, Cargo)
    main()
