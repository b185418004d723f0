"""Coverage-guided fuzzing of the phrases and both readers: `make fuzz`.

Any input must give a pack, problems or a refusal, and any pack must come back whole from either format.
"""

import logging
import sys
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["tablebox_game"]):
    from support.authors import grammars
    from tablebox_game.errors import Refusal
    from tablebox_game.games import games_with_cards
    from tablebox_game.packs.browsing import contents
    from tablebox_game.packs.files import read, starter, write
    from tablebox_game.phrases import PhraseError

GRAMMARS = [grammar for game in games_with_cards() for grammar in grammars(game)]


def try_phrases(data):
    for grammar in GRAMMARS:
        with suppress(PhraseError):
            grammar.parse_all(data.decode(errors="replace"))


def try_file(data, form):
    try:
        checked = read(data, form)
    except Refusal:
        return
    assert bool(checked.pack) != bool(checked.problems)
    if checked.pack:
        contents(checked.pack, uncover=True)
        for other in ("csv", "toml"):
            assert read(write(checked.pack, other), other).pack == checked.pack


def try_input(data):
    if data[:1] == b"c":
        try_file(data[1:], "csv")
    elif data[:1] == b"t":
        try_file(data[1:], "toml")
    else:
        try_phrases(data[1:])


def seeds():
    for game in games_with_cards():
        sheet = starter(game, "Mine", "csv")
        yield from (
            b"c" + sheet,
            b"c" + sheet.decode().encode("utf-16"),
            b"t" + starter(game, "Mine", "toml"),
        )
        yield f'csep=;\nkind;name;game;note\npack;\'=a;{game};"b\nc"\n'.encode()
        for entry in read(sheet, "csv").pack.entries:
            yield b"p" + getattr(entry, "effect", "").encode()
    for grammar in GRAMMARS:
        for form in grammar.forms:
            yield (
                b"p"
                + form.format_map(
                    {name: (*slot.words, "1")[0] for name, slot in grammar.slots.items()}
                ).encode()
            )


if __name__ == "__main__":
    logging.disable(logging.WARNING)  # one for each input that is not text
    corpus = Path(sys.argv[1])
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds()):
        (corpus / f"seed-{number}").write_bytes(seed)
    atheris.Setup(sys.argv, try_input)
    atheris.Fuzz()
