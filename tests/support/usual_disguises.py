"""The disguises of a game that lists none of its own, worked out from how it deals."""

from msgspec.structs import asdict, replace

from support.disguises import Disguise, chances, marked_disclosed, other_chance, shuffled
from support.variety import deal, own
from tablebox_game.words import Words

OTHER_DEALS = 8


def secrets(game, seats, state):
    return {seat: game.secret(state, seat, Words(game.catalogue)) for seat in seats}


def with_entry_of(state, other, seat, seats):
    """The state with one seat's entry from another, once for each field that has an entry to a seat."""
    for field, held in asdict(state).items():
        theirs, place = getattr(other, field), seats.index(seat)
        if isinstance(held, dict) and isinstance(theirs, dict) and seat in held and seat in theirs:
            yield replace(state, **{field: {**held, seat: theirs[seat]}})
        elif isinstance(held, tuple | list) and len(held) == len(theirs or ()) == len(seats):
            yield replace(state, **{field: held[:place] + theirs[place : place + 1] + held[place + 1 :]})


def other_deal(setup):
    """Takes as secret whatever is dealt to one seat and shows in that seat's secret alone."""

    def change(game, state, viewer, generator):
        _, seats, dealt = deal(setup, generator.random())
        for seat in shuffled([seat for seat in seats if seat != viewer], generator):
            before = secrets(game, seats, state)
            for changed in with_entry_of(state, dealt.state, seat, seats):
                after = secrets(game, seats, changed)
                if [each for each in seats if before[each] != after[each]] == [seat]:
                    state = changed
        return game, state

    return change


def usual_disguises(setup):
    deals = [deal(setup, seed) for seed in range(OTHER_DEALS)]
    first, *others = (secrets(game, seats, step.state) for game, seats, step in deals)
    if setup.players > 1 and any(other != first for other in others):
        yield "dealt secrets", Disguise(other_deal(setup), marked_disclosed(), until_disclosed=True)
    if chances(deals[0][2].state):
        yield "chance", Disguise(other_chance, marked_disclosed())


def disguises_for(setup):
    found = own(setup.game, "DISGUISES", None) or dict(usual_disguises(setup))
    return {name: disguise for name, disguise in found.items() if disguise.applies(setup)}
