"""Cargo Count: each player hides some crates, and the nearest guess at the total wins."""

from msgspec import Struct
from msgspec.structs import replace

from tablebox_game.chance import Chance
from tablebox_game.contract import Ask, Choice, Event, Game, Options, Outcome, SeatId, Step
from tablebox_game.shown import Public, Secret
from tablebox_game.words import Words

MOST = 3  # crates to a player
CATALOGUE = {
    "status": "{seat:seat} is guessing the total.",
    "secret.title": "Your cargo",
    "secret.line": "Crates in your hold: {crates}.",
    "ask.guess": "How many crates are aboard?",
    "help.guess": "Everyone has 0 to 3. No two players may guess alike.",
    "guessed": "{seat:seat} guessed {guess}.",
    "won": "{seat:seat} wins: the total was {total}.",
}


class CargoState(Struct, frozen=True):
    crates: dict[SeatId, int]  # secret, in the order of the chairs
    guesses: dict[SeatId, int] = {}


class Cargo(Game[Options, CargoState, Public, Secret]):
    name = "cargo"
    title = "Cargo Count"
    blurb = "You know your own crates. Guess the total."
    players = range(2, 6)
    state_type = CargoState
    catalogue = CATALOGUE

    def deal(self, seats: tuple[SeatId, ...], options: Options, chance: Chance) -> Step[CargoState]:
        generator, _ = chance.generator()
        return Step(CargoState({seat: generator.randint(0, MOST) for seat in seats}), disclosed=True)

    def asks(self, state: CargoState) -> tuple[Ask, ...]:
        waiting = [seat for seat in state.crates if seat not in state.guesses]
        free = tuple(str(n) for n in range(MOST * len(state.crates) + 1) if n not in state.guesses.values())
        return (Ask("guess", (waiting[0],), free),) if waiting else ()

    def answer(self, state: CargoState, ask: Ask, choice: Choice) -> Step[CargoState]:
        seat, guess = ask.seats[0], int(choice[0])
        state = replace(state, guesses={**state.guesses, seat: guess})
        events = (Event("guessed", {"seat": seat, "guess": guess}),)
        return Step(state, events, disclosed=not self.asks(state))  # the last guess shows the total

    def outcome(self, state: CargoState) -> Outcome | None:
        if self.asks(state):
            return None
        total = sum(state.crates.values())
        winner = min(state.guesses, key=lambda seat: abs(state.guesses[seat] - total))  # the earlier, if tied
        verdict = Event("won", {"seat": winner, "total": total})
        return Outcome(winner=winner, reason="nearest", verdict=verdict, medals={winner: 1})

    def public(self, state: CargoState, words: Words) -> Public:
        status = words.say("status", seat=asks[0].seats[0]) if (asks := self.asks(state)) else self.title
        return Public(name=self.name, players=tuple(state.crates), status=status)

    def secret(self, state: CargoState, seat: SeatId, words: Words) -> Secret:
        line = words.say("secret.line", crates=state.crates[seat])
        return Secret(title=words.say("secret.title"), lines=(line,))
