"""The deal and the Conspiracy, and which act each later answer belongs to."""

from collections.abc import Callable, Mapping

from tablebox_game.calypso import crisis, election, finale
from tablebox_game.calypso.cards import Script
from tablebox_game.calypso.state import EVACUEES, PLAYERS, CalypsoOptions, Move, Seats, State, suspects
from tablebox_game.chance import Chance
from tablebox_game.contract import Ask, Choice, SeatId, Step
from tablebox_game.errors import Clash

OPEN_EYED = ("alien", "mutant", "pirate", "spy")


def deal(script: Script, seats: Seats, options: CalypsoOptions, chance: Chance) -> Step[State]:
    count = len(seats)
    _check_count(count)
    pile = [""] * count
    if options.cards == "pack":
        generator, chance = chance.generator()
        copies = [card.copies for card in script.crises.values()]
        pile = generator.sample(list(script.crises), min(2 * count, sum(copies)), counts=copies)
    (spare, *saboteurs), chance = chance.shuffle(suspects(count))
    heroics = tuple(role for role, wanted in (("ace", options.ace), ("spy", options.spy)) if wanted)
    loyal = ["loyal"] * (count - len(saboteurs) - len(heroics))
    allegiances, chance = chance.shuffle([*saboteurs, *heroics, *loyal])
    roles = dict(zip(seats, allegiances, strict=True))
    move = Move(
        State(
            players=seats,
            cards=options.cards,
            heroics=heroics,
            chance=chance,
            roles=roles,
            spare=spare,
            open_eyed=tuple(seat for seat in seats if roles[seat] in OPEN_EYED),
            crises={seat: (card,) for seat, card in zip(seats, pile, strict=False)},
            deck=tuple(pile[count:]),
            look_seconds=float(options.look_seconds),
            conditions=dict.fromkeys(seats, ()),
        )
    )
    move.disclosed = True
    move.say("dealt", players=count, saboteurs=len(saboteurs))
    for heroic in heroics:
        move.say("heroic_aboard", role=f"the.{heroic}")
    return move.step()


def _check_count(count: int) -> None:
    if count in PLAYERS:
        return
    least, most = PLAYERS[0], PLAYERS[-1]
    cure = f"{least - count} more must join" if count < least else f"{count - most} must sit this game out"
    raise Clash(
        "player_count", f"Crisis on the Calypso takes {least} to {most} players, not {count}: {cure}."
    )


def asks(state: State, script: Script) -> tuple[Ask, ...]:
    match state.awaiting:
        case "ready":
            waiting = (seat for seat in state.players if seat not in state.ready)
            return tuple(Ask("ready", (seat,), ("ready",), personal=True) for seat in waiting)
        case "first":
            return (Ask("first", state.players, state.players),)
        case "vote" | "tiebreak" | "deadlock":
            return election.asks(state)
        case "evacuees":
            assert state.captain is not None
            return (Ask("evacuees", (state.captain,), election.passengers(state, state.captain), EVACUEES),)
        case "reveal":
            return (Ask("reveal", state.players, ("reveal",)),)
        case "agenda":
            return tuple(Ask("agenda", (seat,), ("yes", "no")) for seat in finale.unclaimed(state, script))
        case "nothing":
            return ()
    return (crisis.ask(state, script),)


def answer(state: State, script: Script, ask: Ask, choice: Choice) -> Step[State]:
    move, seat, option = Move(state), ask.seats[0], choice[0]
    answers: Mapping[str, Callable[[], None]] = {
        "ready": lambda: _ready(move, seat),
        "first": lambda: crisis.begin_turn(move, option),
        "turn_over": lambda: crisis.turn_over(move, script),
        "option": lambda: crisis.take_option(move, script, option),
        "target": lambda: crisis.take_targets(move, script, choice),
        "resolve": lambda: crisis.resolve_by_hand(move, script, option),
        "next": lambda: crisis.begin_turn(move, option),
        "vote": lambda: election.cast(move, seat, option),
        "close_vote": lambda: election.close(move),
        "tiebreak": lambda: election.break_tie(move, seat, option),
        "deadlock": lambda: election.end_deadlock(move, option),
        "enter_captain": lambda: election.enter_captain(move, option),
        "evacuees": lambda: finale.launch(move, choice),
        "reveal": lambda: finale.reveal(move, script),
        "agenda": lambda: finale.claim(move, script, seat, option == "yes"),
    }
    answers[ask.kind]()
    return move.step()


def resume(state: State) -> Step[State]:
    move = Move(state)
    if state.look_seconds:
        move.change(look_seconds=0.0)
        _end_conspiracy_if_due(move)
    return move.step()


def _ready(move: Move, seat: SeatId) -> None:
    move.change(ready=move.state.in_order((*move.state.ready, seat)))
    _end_conspiracy_if_due(move)


def _end_conspiracy_if_due(move: Move) -> None:
    state = move.state
    if state.look_seconds or len(state.ready) < len(state.players):
        return
    move.say("conspiracy_over")
    if "ace" not in state.heroics:
        move.change(awaiting="first")
        return
    ace = next(seat for seat in state.players if state.roles[seat] == "ace")
    move.change(ace=ace)
    move.disclosed = True
    move.say("ace_shown", seat=ace)
    crisis.begin_turn(move, ace)
