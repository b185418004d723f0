"""What keeps the code easy to find one's way in."""

import ast
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

from tablebox_game.games import GAMES

ROOT = Path(__file__).parents[2]
SOURCES = [file for top in ("game", "web", "device") for file in (ROOT / top).rglob("*.py")]

REAL_BOX = """
import sys
from tablebox_device.cli import main
for command in ("run", "doctor"):
    try:
        main([command, "--data", sys.argv[1], *(["--host", "127.0.0.1", "--port", "0"] * (command == "run"))])
    except SystemExit:  # this machine has no pins
        pass
print("IMPORTED", *sys.modules)
"""


def parsed(file):
    return ast.parse(file.read_text("utf-8"))


def test_no_class_name_means_two_things():
    names = Counter(
        node.name for file in SOURCES for node in ast.walk(parsed(file)) if isinstance(node, ast.ClassDef)
    )
    assert names["Table"] == 1
    assert [name for name, count in names.items() if count > 1] == []


def test_every_package_says_what_it_is():
    packages = [file for file in SOURCES if file.name == "__init__.py"]
    assert packages
    assert [file for file in packages if not ast.get_docstring(parsed(file))] == []


def test_both_games_have_the_same_files_but_for_their_own_parts_of_the_rules():
    calypso, fleet = (
        {str(file.relative_to(folder)) for file in folder.rglob("*") if file.suffix in (".py", ".toml")}
        for folder in (ROOT / "game/tablebox_game/calypso", ROOT / "game/tablebox_game/fleet")
    )
    assert [file for file in calypso ^ fleet if not file.startswith("rules/")] == []
    assert calypso & fleet >= {
        f"rules/{name}.py" for name in ("setup", "answers", "move", "apply_effects", "endings")
    }


def test_a_real_box_imports_no_mock(tmp_path):
    done = subprocess.run([sys.executable, "-c", REAL_BOX, tmp_path], capture_output=True, text=True)
    imported = done.stdout.partition("IMPORTED")[2].split()
    assert {"tablebox_device.screens.loop", "tablebox_device.system.doctor.parts"} <= set(imported)
    assert [name for name in imported if name.startswith("tablebox_device.mock")] == []


def test_a_game_imports_only_itself_and_what_games_are_written_against():
    engine = ROOT / "game/tablebox_game"
    allowed = {file.stem for file in engine.glob("*.py")} - {"games"}
    for game in GAMES:
        modules = " ".join(file.read_text("utf-8") for file in (engine / game).rglob("*.py"))
        imported = set(re.findall(r"(?:from|import) tablebox_game(?:\.| import )(\w+)", modules))
        assert {"contract"} <= imported <= allowed | {game}
