"""The good bot. It pursues its agenda and uses what it has learned, but it can neither talk nor listen."""

from collections.abc import Callable
from random import Random

from tablebox_game.bots import random_bot
from tablebox_game.calypso.bot_scoring import role_chances, suspicions
from tablebox_game.calypso.effects import PRIVATE, CalypsoEffect, Who, read_effects
from tablebox_game.calypso.rules.agendas import AgendaGoal, read_goals
from tablebox_game.calypso.terms import EVACUEES, SABOTEURS, Seats
from tablebox_game.calypso.views import CalypsoPublic, CalypsoSecret
from tablebox_game.contract import Ask, Choice, SeatId, Sight

# Worths are in rough chances of winning.
_SWAY = {"crazy": -0.06, "demoted": -0.1, "trusted": 0.15}  # what a Condition is to its holder's side
_ACE_DEMOTED = 0.2  # the crew loses its one sure Captain
_LEARNING = 0.05
_NEARLY = 0.3  # the chance of gaining one more Condition before the end
_DONE = 0.5  # with real cards, the chance that a card has nothing more to enter


def good_bot(sight: Sight[CalypsoPublic, CalypsoSecret], ask: Ask, generator: Random) -> Choice:
    if ask.kind == "deadlock":
        return ("random",)
    if ask.kind == "whom":  # it begins no such entry, and cannot know how another's was to end
        return ("cancel",)
    if len(ask.options) == ask.pick or ask.kind in ("first", "agenda"):
        return random_bot(sight, ask, generator)
    if ask.kind == "resolve" and generator.random() < _DONE:
        return ("done",)
    planner = _CalypsoPlanner(sight.seat, sight.public, sight.secret)
    options = list(ask.options)
    generator.shuffle(options)
    if ask.kind == "resolve":
        # It cannot read a real card, so it makes do with the better of two things that one might allow.
        options = [option for option in options if option.startswith(("give", "lift", "peek"))][:2]
    return tuple(sorted(options, key=planner.worth(ask.kind), reverse=True)[: ask.pick])


class _CalypsoPlanner:
    """Scores the options of one ask, from one seat's view."""

    def __init__(self, seat: SeatId, public: CalypsoPublic, secret: CalypsoSecret) -> None:
        self.seat = seat
        self.public = public
        self.side = 1 if secret.role in SABOTEURS else -1
        self.suspicion = suspicions(seat, public, secret)
        self.roles = role_chances(seat, public, secret, self.suspicion)
        self.goals = {role: read_goals(text) for role, text in public.goals.items()}
        self.average = public.saboteurs / len(public.players)

    def worth(self, kind: str) -> Callable[[str], float]:
        """How much it likes each option of an ask."""
        match kind:
            case "option":
                return self._option
            case "target":
                return lambda seat: self._target(self.public.choosing, seat)
            case "resolve":
                return self._by_hand
            case "next":
                return lambda seat: -self._friend(seat)  # friends go last, when nobody can answer them
            case "evacuees":
                return lambda seat: self.side * self._wants(seat, "aboard") + self._friend(seat) / 100
        return self._captain if self.side > 0 else self._safe_captain

    def _friend(self, seat: SeatId) -> float:
        """Above nought for someone more likely than most to be on its side."""
        return self.side * (self.suspicion[seat] - self.average)

    def _wants(self, seat: SeatId, test: str) -> float:
        """The chance that a player has an agenda which calls for this."""
        alike = (test, {"aboard": "stowaways", "captain": "mutiny"}[test])
        return sum(
            chance if goal.wanted else -chance
            for role, chance in self.roles[seat].items()
            for goal in self.goals[role]
            if goal.test in alike
        )

    def _captain(self, seat: SeatId) -> float:
        """A Saboteur's Captain wants the job, or will give a seat to someone who wants that."""
        fit = (other for other in self.public.players if "injured" not in self.public.conditions[other])
        passengers = sum(self._wants(other, "aboard") for other in fit if other != seat)
        return self._wants(seat, "captain") + self.suspicion[seat] * (passengers + 0.01)

    def _safe_captain(self, seat: SeatId) -> float:
        """Scattered votes lose to a Conspiracy, so the crew rallies to a name that all can arrive at."""
        public, held = self.public, self.public.conditions[seat]
        unknown = public.saboteurs / (len(public.players) - 1 - bool(public.ace))
        if self.suspicion[seat] > unknown * 1.3:
            return -self.suspicion[seat]
        # Any order would do, so long as it is shared and favours no chair.
        start = public.vote + sum(map(len, public.conditions.values()))
        place = (public.players.index(seat) + start) % len(public.players)
        return 4 * (seat == public.ace) + 2 * ("trusted" in held) + place / len(public.players)

    def _by_hand(self, option: str) -> float:
        purpose, _, seat = option.rpartition(":")
        return _LEARNING if purpose == "peek" else self._target(purpose, seat)

    def _target(self, choosing: str, seat: SeatId) -> float:
        purpose, _, condition = choosing.partition(":")
        held = self.public.conditions[seat]
        match purpose:
            case "give":
                return self._change(seat, held if condition in held else (*held, condition))
            case "lift":
                return self._change(seat, tuple(each for each in held if each != condition))
            case "clear":
                return self._change(seat, ())
            case "trade":
                return self._change(seat, self.public.conditions[self.seat]) + self._change(self.seat, held)
            case "tell" | "deal" | "receive":
                return self._friend(seat) * _LEARNING
            case "discard":
                return -self._friend(seat) * _LEARNING
        return self.suspicion[seat] * (1 - self.suspicion[seat])  # ask about whoever is most in doubt

    def _option(self, number: str) -> float:
        assert self.public.card is not None
        them: Seats = ()
        total = 0.0
        for effect in read_effects(self.public.card.options[number]):
            for blank, who in enumerate(effect.blanks):
                worth, seats = self._blank(effect, blank, self._seats(who, them))
                total += worth
                them = seats if who.most else them
        return total

    def _blank(self, effect: CalypsoEffect, blank: int, seats: Seats) -> tuple[float, Seats]:
        """What a blank is worth, and whom it would choose for it."""
        who, purpose = effect.blanks[blank], effect.purpose(blank)
        if effect.condition:
            seats = tuple(
                seat
                for seat in seats
                if (effect.condition in self.public.conditions[seat]) == (purpose == "lift")
            )
        worths = {seat: self._target(f"{purpose}:{effect.condition}", seat) for seat in seats}
        taken = tuple(sorted(seats, key=worths.__getitem__, reverse=True))[: who.most or None]
        if purpose == "swap" or (effect.verb in PRIVATE and purpose != "tell"):
            return 0, taken
        if who.kind == "random" and seats:
            return who.most * sum(worths.values()) / len(seats), taken
        return sum(worths[seat] for seat in taken), taken

    def _seats(self, who: Who, them: Seats) -> Seats:
        players = self.public.players
        chair = players.index(self.seat)
        others = players[chair + 1 :] + players[:chair]
        return {
            "self": (self.seat,),
            "left": others[:1],
            "right": others[-1:],
            "neighbours": (others[0], others[-1]),
            "them": them,
            "holders": tuple(seat for seat in players if who.condition in self.public.conditions[seat]),
            "anyone": players,
            "everyone": players,
        }.get(who.kind, others)

    def _change(self, seat: SeatId, held: tuple[str, ...]) -> float:
        return self._standing(seat, held) - self._standing(seat, self.public.conditions[seat])

    def _standing(self, seat: SeatId, held: tuple[str, ...]) -> float:
        """What it is worth to this bot that a player holds these Conditions."""
        threat = sum(
            chance * self._prospect(goal, held)
            for role, chance in self.roles[seat].items()
            for goal in self.goals[role]
        )
        if seat == self.public.ace and "demoted" in held:
            threat += _ACE_DEMOTED
        return self.side * threat + self._friend(seat) * sum(_SWAY.get(each, 0) for each in held)

    def _prospect(self, goal: AgendaGoal, held: tuple[str, ...]) -> float:
        """The chance that a player with these Conditions meets a goal, as far as they bear on it."""
        count = len(self.public.players)
        chance = {
            "aboard": ("injured" not in held) * EVACUEES / count,
            "captain": ("demoted" not in held) * (3 if "trusted" in held else 1) / count,
            "holds": 1 if goal.word in held else _NEARLY,
            "collects": _NEARLY ** max(0, goal.least - len(held)),
        }.get(goal.test, 0)
        return chance if goal.wanted else 1 - chance
