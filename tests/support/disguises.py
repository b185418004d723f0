"""For each kind of secret: how to change it behind a viewer's back, and which moves rightly show it.

A viewer is a seat, or None for the box, the TV and any stranger. A new game adds its own here.
"""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from tablebox_game.calypso.cards import Crisis
from tablebox_game.calypso.terms import SABOTEURS
from tablebox_game.chance import Chance
from tablebox_game.words import Words


class Disguise(NamedTuple):
    change: Callable  # (game, state, viewer, generator) -> (game, state)
    shown_by: Callable  # (play before, play after, viewer) -> bool


def shuffled(items, generator):
    return tuple(generator.sample(list(items), len(items)))


OTHER_FINDING = {"loyal": "saboteur", "saboteur": "loyal", "yes": "no", "no": "yes", "alien": "pirate"}


def other_allegiances(game, state, viewer, generator):
    if game.public(state, Words(game.catalogue)).revealed:
        return game, state
    hidden = [seat for seat in state.players if seat not in (viewer, state.ace)]
    cards = list(shuffled([state.spare, *(state.roles[seat] for seat in hidden)], generator))
    cards.remove(spare := next(card for card in cards if card in SABOTEURS))
    roles = {**state.roles, **dict(zip(hidden, cards, strict=True))}
    open_eyed = tuple(seat for seat in hidden if roles[seat] in ("alien", "mutant", "pirate", "spy"))

    def otherwise(note):
        to_a_card = note.kind in ("card", "spare", "swap") and note.finding == "loyal"
        return replace(note, finding="alien" if to_a_card else OTHER_FINDING.get(note.finding, "alien"))

    return game, replace(
        state,
        roles=roles,
        spare=spare,
        open_eyed=state.open_eyed if viewer in state.open_eyed else open_eyed,
        notes={
            seat: own if seat == viewer else tuple(map(otherwise, own)) for seat, own in state.notes.items()
        },
    )


def allegiance_shown(before, after, viewer):
    was, now = before.state, after.state
    told = was.notes.get(viewer) != now.notes.get(viewer)
    return told or was.ace != now.ace or bool(after.game.public(now, after.words).revealed)


def other_crises(game, state, viewer, generator):
    if state.cards == "table":
        return game, state
    names = iter(shuffled([card.name for card in game.pack.of(Crisis)], generator))
    crises = {seat: tuple(next(names) for _ in held) for seat, held in state.crises.items()}
    return game, replace(state, crises=crises, deck=tuple(next(names) for _ in state.deck))


def other_ballots(game, state, viewer, generator):
    cast = {
        seat: own if seat == viewer else generator.choice(state.players)
        for seat, own in state.ballots.items()
    }
    return game, replace(state, ballots=dict(shuffled(cast.items(), generator)))


def other_chance(game, state, viewer, generator):
    return game, replace(state, chance=Chance.seeded(generator.random()))


def other_piles(game, state, viewer, generator):
    decks = {name: replace(deck, draw=shuffled(deck.draw, generator)) for name, deck in state.decks.items()}
    events = shuffled(state.event_deck[:-1], generator) + state.event_deck[-1:]
    return game, replace(state, decks=decks, event_deck=events)


def other_envelope(game, state, viewer, generator):
    if state.opened or not state.sealed:
        return game, state
    pack = game.pack
    entries = tuple(
        replace(entry, text="Something else.") if entry.covered else entry for entry in pack.entries
    )
    return type(game)(replace(pack, entries=entries)), state


def other_hands(game, state, viewer, generator):
    def redrawn(deck):
        if deck.seat == viewer:
            return deck
        cards = shuffled(deck.hand + deck.draw, generator)
        return replace(deck, hand=cards[: len(deck.hand)], draw=cards[len(deck.hand) :])

    if not state.realistic:
        return game, state
    return game, replace(state, decks={name: redrawn(deck) for name, deck in state.decks.items()})


def marked_disclosed(also=lambda before, after: True):
    """A move that shows such a secret must say so, or it could be undone without the table's consent."""
    return lambda before, after, viewer: after.move.disclosed and also(before.state, after.state)


DISGUISES = {
    "calypso": {
        "allegiances": Disguise(other_allegiances, allegiance_shown),
        "crises": Disguise(other_crises, marked_disclosed(lambda was, now: was.awaiting == "turn_over")),
        "ballots": Disguise(other_ballots, marked_disclosed(lambda was, now: not now.ballots)),
        "chance": Disguise(other_chance, marked_disclosed(lambda was, now: was.chance != now.chance)),
    },
    "fleet": {
        "piles": Disguise(other_piles, marked_disclosed()),
        "envelope": Disguise(other_envelope, marked_disclosed(lambda was, now: bool(now.opened))),
        "hands": Disguise(other_hands, marked_disclosed()),
        "chance": Disguise(other_chance, marked_disclosed(lambda was, now: was.chance != now.chance)),
    },
}
