"""What damage was found, in sentences. They are kept in a file, so that a restart does not hide them."""

from contextlib import suppress
from pathlib import Path

_MOST = 5


class Findings:
    def __init__(self, folder: Path) -> None:
        self._file = folder / "damage.txt"
        self.sentences: tuple[str, ...] = ()
        with suppress(OSError):
            self.sentences = tuple(self._file.read_text("utf-8", "replace").splitlines()[-_MOST:])

    def add(self, sentence: str) -> None:
        line = " ".join(sentence.split())
        self.sentences = (*(one for one in self.sentences if one != line), line)[-_MOST:]
        with suppress(OSError):  # it is shown all the same
            self._file.touch(0o600)
            self._file.write_text("\n".join(self.sentences), "utf-8")

    def clear(self) -> None:
        if self.sentences:
            self.sentences = ()
            with suppress(OSError):
                self._file.unlink()
