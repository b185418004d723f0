"""A pack as a phone may see it. What is covered is left out, unless it was asked for."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from tablebox_game.cards import Face, Pack
from tablebox_game.games import game_named, games_with_cards
from tablebox_game.packs.checking import Checked
from tablebox_game.packs.editing import CARD_LINE
from tablebox_game.packs.fields import Field, Value, fields_of, kind_of, kinds_of, values_of
from tablebox_game.packs.records import Problem

COVERED = "There is a problem with a covered card. Uncover the cards to read it."


class ListedCard(Struct, frozen=True, kw_only=True):
    index: int
    kind: str
    face: Face | None  # an entry such as a track has none
    values: dict[str, Value]


class Contents(Struct, frozen=True, kw_only=True):
    name: str
    game: str
    about: str
    cards: tuple[ListedCard, ...]
    covered: int  # how many of its cards are surprises, whether or not they are in `cards`


class CardForm(Struct, frozen=True):
    title: str
    kinds: dict[str, tuple[Field, ...]]


def forms() -> dict[str, CardForm]:
    return {
        name: CardForm(
            game.title, {kind: tuple(fields_of(of).values()) for kind, of in kinds_of(game).items()}
        )
        for name, game in games_with_cards().items()
    }


def contents(pack: Pack, uncover: bool) -> Contents:
    game = game_named(pack.game)(pack)
    cards = tuple(
        ListedCard(index=index, kind=kind_of(entry), face=game.face(entry), values=values_of(entry))
        for index, entry in enumerate(pack.entries)
        if uncover or not entry.covered
    )
    covered = sum(entry.covered for entry in pack.entries)
    return Contents(name=pack.name, game=pack.game, about=pack.about, cards=cards, covered=covered)


def file_problems(problems: Iterable[Problem], uncover: bool) -> list[Problem]:
    return [
        Problem(message=COVERED, line=problem.line, covered=True)
        if problem.covered and not uncover
        else problem
        for problem in problems
    ]


def form_problems(problems: Iterable[Problem], uncover: bool) -> list[Problem]:
    """What was typed into the form is no secret from its typist, though a suggestion might be."""
    return file_problems(
        (
            replace(problem, covered=False, suggestion="")
            if problem.line == CARD_LINE and problem.covered and not uncover
            else problem
            for problem in problems
        ),
        uncover,
    )


def edited_face(checked: Checked) -> Face | None:
    if not (pack := checked.pack):
        return None
    return game_named(pack.game)(pack).face(pack.entries[checked.lines.index(CARD_LINE)])
