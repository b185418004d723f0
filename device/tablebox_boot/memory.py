"""What the start-up code keeps from one start to the next. Older and newer versions read the same file."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from tablebox_boot import files
from tablebox_boot.settings import CardSettings


@dataclass
class CardMemory:
    file: Path
    settings: CardSettings = field(default_factory=CardSettings)  # the last that were sound
    applied: bool = False  # whether the installer has run to its end with them
    tries: int = 0  # at the update that is on the card
    last_update: str = ""  # how it went, for the report

    @classmethod
    def load(cls, file: Path) -> "CardMemory":
        """With none, or a damaged one, the installer runs again, which does no harm."""
        try:
            kept = json.loads(file.read_bytes())
            known = {key: kept["settings"].get(key, usual) for key, usual in asdict(CardSettings()).items()}
            return cls(file, CardSettings(**known), kept["applied"], kept["tries"], kept["last_update"])
        except (FileNotFoundError, ValueError, KeyError):
            return cls(file)

    def save(self) -> None:
        files.write(self.file, json.dumps({key: kept for key, kept in asdict(self).items() if key != "file"}))
