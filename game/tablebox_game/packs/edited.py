"""A pack with several changes made to it, which may leave it unfinished."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from msgspec import Struct, field
from msgspec.structs import replace

from tablebox_game.cards import Entry, Pack
from tablebox_game.errors import Illegal
from tablebox_game.packs.checking import check
from tablebox_game.packs.editing import keeping_translations, no_such_card, read_card, record_of, sheet_of
from tablebox_game.packs.fields import Value, kind_of, translations_of
from tablebox_game.packs.records import MAX_CARDS, Problem, too_many_cards
from tablebox_game.packs.renaming import following
from tablebox_game.packs.translations import key_for
from tablebox_game.phrases import tidy
from tablebox_game.texts import tr, tr_plural

MAX_CHANGES = 200
_FIRST_LINE = 10  # a card's line is this plus its index, which tells whose a problem is


class CardChange(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Puts a card at `index`, or deletes it. An index that the pack lacks, or none, adds a card."""

    index: int | None = None
    kind: str = ""
    values: Mapping[str, Value] = field(default_factory=dict)
    delete: bool = False


class EditedPack:
    """`source` after the changes, in order. A card keeps its index whatever happens to the others.

    Only the last change may have `faults`: fields that no pack can hold, such as a number that is none.
    """

    def __init__(self, source: Pack, changes: Sequence[CardChange] = ()) -> None:
        if len(changes) > MAX_CHANGES:
            raise Illegal(
                "too_many_changes",
                tr_plural(
                    "At most {count} change can wait. Save those first.",
                    "At most {count} changes can wait. Save those first.",
                    MAX_CHANGES,
                ),
            )
        self.source = source
        self.cards = dict(enumerate(source.entries))
        self.faults: list[Problem] = []
        self.changes: list[CardChange] = []  # each with its index
        self._unused = len(source.entries)
        for change in changes:
            self.refuse_faults()
            self._make(change)
        if len(self.cards) > MAX_CARDS:
            raise too_many_cards()

    def refuse_faults(self) -> None:
        if self.faults:
            raise Illegal("faulty_card", tr("The card has problems. Check it to see them."))

    @cached_property
    def pack(self) -> Pack:
        """Its entries come kind by kind, as they would from a file."""
        kinds = list(dict.fromkeys(map(type, self.cards.values())))
        entries = sorted(self.cards.values(), key=lambda entry: kinds.index(type(entry)))
        return replace(self.source, entries=tuple(entries))

    @cached_property
    def problems(self) -> list[tuple[int | None, Problem]]:
        """Why it cannot be played, each with the index of its card if it has one."""
        records = (record_of(entry, _FIRST_LINE + index) for index, entry in self.cards.items())
        found = check(sheet_of(self.source, self.source.name, records)).problems
        return [(one.line - _FIRST_LINE if one.line >= _FIRST_LINE else None, one) for one in found]

    @property
    def renamed_cards(self) -> tuple[tuple[str, str], ...]:
        kept = ((old, self.cards[at]) for at, old in enumerate(self.source.entries) if at in self.cards)
        return tuple((old.name, new.name) for old, new in kept if old.name != new.name)

    def changes_for(self, other: Pack) -> list[CardChange]:
        """The same changes, for another pack or revision. Its cards are matched by kind and name.

        A card that it lacks is added, and a change that it already has is left out. A card keeps its
        translations from both.
        """
        places = {_identity(entry): index for index, entry in enumerate(other.entries)}
        held, moved = set(other.entries), []
        for change in self.changes:
            assert change.index is not None
            index = change.index
            is_old = index < len(self.source.entries)
            place = places.get(_identity(self.source.entries[index])) if is_old else None
            outcome = self.cards.get(index)
            if outcome in held or (outcome is None and place is None):
                continue
            if outcome:
                theirs = {} if place is None else translations_of(other.entries[place])
                lacking = (
                    one for one in outcome.translations if key_for(one.field, one.language) not in theirs
                )
                values = keeping_translations(replace(outcome, translations=tuple(lacking)), change.values)
                change = replace(change, values=values)
            moved.append(replace(change, index=len(other.entries) + index if place is None else place))
        return moved

    def _make(self, change: CardChange) -> None:
        index = self._unused if change.index is None else change.index
        if index < 0 or (change.delete and index not in self.cards):
            raise no_such_card(self.source, index)
        self._unused = max(self._unused, index + 1)
        self.changes.append(replace(change, index=index))
        if change.delete:
            del self.cards[index]
            return
        old = self.cards.get(index)
        values = keeping_translations(old, change.values) if old else change.values
        card, self.faults = read_card(self.source.game, change.kind, values)
        if card is None:
            return
        if old and not self.faults:
            others = following(self.source.game, list(self.cards.values()), old, card)
            self.cards = dict(zip(self.cards, others, strict=True))
            card = following(self.source.game, [card], old, card)[0]
        self.cards[index] = card


def _identity(entry: Entry) -> tuple[str, str]:
    return kind_of(entry), tidy(entry.name)
