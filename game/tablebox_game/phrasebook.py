"""What a game tells the card form about its phrases, so that they can be built by tapping."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from tablebox_game.cards import Entry
from tablebox_game.phrases import Grammar
from tablebox_game.texts import translatable

ANY_NAME = translatable("Some Card")  # in an example, where the pack has no card that fits


class Phrases(NamedTuple):
    """One kind of phrase, as it is offered in a field or in a blank."""

    noun: str  # such as "effect"
    grammar: Grammar[Any]
    more: tuple[str, ...] = ()  # forms that are read here, though the grammar lacks them


class Phrasebook:
    """The forms and words come from the grammars, so a new phrase needs nothing here.

    A blank that has no words and is not in `nested` takes the name of a card.
    """

    fields: ClassVar[Mapping[str, Phrases]] = {}  # by the name of an entry's field
    nested: ClassVar[Mapping[str, Phrases]] = {}  # by the name of a blank that holds a phrase
    labels: ClassVar[Mapping[str, str]] = {}  # for a blank whose own name would mean little on a phone
    typical: ClassVar[tuple[str, ...]] = ()  # the words that make the best examples
    fillers: ClassVar[tuple[Entry, ...]] = ()  # what an unfinished pack needs before its cards can be worded
    nameable: ClassVar[tuple[type[Entry], ...]] = ()  # the kinds of card that phrases name

    def __init__(self, entries: Sequence[Entry]) -> None:
        """`entries` are those that the reader may see. They need not make a playable pack."""
        self.entries = entries

    @staticmethod
    def key(name: str) -> str:
        """A card's name as a parsed phrase holds it."""
        return name

    @classmethod
    def meaning(cls, field: str, phrase: str) -> object:
        """The phrase, parsed. Raises `PhraseError` if it is none."""
        return cls.fields[field].grammar.parse(phrase)

    def names(self, form: str) -> list[str]:
        """The cards that this form can name, each as it must be typed."""
        return []

    def wording(self, kind: str, name: str, field: str, phrase: str) -> str:
        """What a card of this kind and name would say for the phrase. Raises `PhraseError` if it is none."""
        self.meaning(field, phrase)
        return ""
