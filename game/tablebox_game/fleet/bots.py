"""Bots for Space Fleet. They read what cards do and never their names, so they can play any pack."""

from collections.abc import Callable, Mapping
from functools import cached_property
from random import Random

from tablebox_game.bots import random_bot
from tablebox_game.contract import Ask, Bot, Choice, Sight
from tablebox_game.fleet.bot_scoring import GAME, Scorer, phrases, shortfall, worth
from tablebox_game.fleet.terms import ADVANCED, DECKS, SPACES
from tablebox_game.fleet.views import CardView, DeckView, FleetPublic, FleetSecret, NeedView

# The weights were tuned by bot play on the built-in pack.
FIRST_CARDS = 1.0  # the worth of an unseen card at the start
GROWTH = 0.05  # and what each round of gains adds to that
GROWING_ROUNDS = 16
HORIZON = 12  # rounds ahead that a better deck is counted for
PLAYS_A_ROUND = 0.2  # how often any one card comes round
UNCOVERING = 0.2  # a gain also uncovers the next level
THINNING = 0.5
EXHAUSTION_COST = 2.3
FRESH_HAND = 1.35  # in unseen cards
KEEPING = 0.4  # how much of a hand's worth a redraw throws away
DIGGING = 0.35  # how much of an event's stake a redraw may save
LUCK = 0.7  # the chance of finding a needed card that nobody holds yet


class _FleetPlanner:
    """Scores the options of one ask, from one seat's sight."""

    def __init__(self, sight: Sight[FleetPublic, FleetSecret]) -> None:
        self.public = sight.public
        self.hands = sight.secret.hands
        self.cards = {card.id: card for hand in self.hands.values() for card in hand}
        self.board = Scorer(self.public)
        self.future = PLAYS_A_ROUND * min(HORIZON, self.public.events_left)
        self.usual = FIRST_CARDS + GROWTH * min(self.public.round, GROWING_ROUNDS)
        event = self.public.event
        self.needs = event.needs if event and self.public.phase == "player" else ()

    def action(self, option: str) -> float:
        space, _, what = option.partition(":")
        if space == "play":
            return self._plays[what]
        if space == "effort":
            track, by = what.split(":")
            if int(by) < 0 and not any(need.most for need in self.needs):
                return -GAME
            tracks = self.board.shifted(self.public.tracks, track, int(by))
            cost = EXHAUSTION_COST * min(1.0, self.future)
            return self.board.gain(tracks) - cost + self._for_event(space, tracks)
        if space == "gain":
            value = (worth(self._showing(what)) - self.usual + UNCOVERING) * self.future
        elif space == "remove":
            value = (self.usual - worth(self.cards[what])) * self.future * THINNING
        elif space == "redraw":
            value = self._redraw()
        else:
            return 0.0
        return value + self._for_event(space, self.public.tracks)

    def choice(self, option: str) -> float:
        """For a card that is waiting on an answer."""
        task, tracks = self.public.resolving, self.public.tracks
        assert task
        match task.verb:
            case "choose":
                value, tracks = self.board.outcome(phrases(task.options[int(option) - 1]))
                return value + self._for_event("", tracks)
            case "move_any":
                tracks = self.board.shifted(tracks, option, task.amount)
                return self.board.gain(tracks) + self._for_event("", tracks)
            case "gain_any":
                return worth(self._showing(option))
            case "discard" | "remove" if option in self.cards:
                return -worth(self.cards[option])
        return float(option == "done")  # a bot cannot read a manual card

    @cached_property
    def _plays(self) -> dict[str, float]:
        return {card.id: self._play(card) for card in self.hands[self.public.acting or ""]}

    def _play(self, card: CardView) -> float:
        outcomes = (
            self.board.outcome(phrases(card.effect) + phrases(option), card.colour)
            for option in card.options or ("",)
        )
        return max(value + self._for_event("play", tracks, card.colour) for value, tracks in outcomes)

    def _redraw(self) -> float:
        value = FRESH_HAND * self.usual - KEEPING * sum(max(0.0, play) for play in self._plays.values())
        acting = next(deck for deck in self.public.decks if deck.id == self.public.acting)
        if acting.tokens > 1 and 0 < self._hope < 1:
            value += DIGGING * self._stake
        return value

    def _showing(self, colour: str) -> CardView:
        return next(pile.showing for pile in self.public.supply if pile.colour == colour and pile.showing)

    # The event's requirement

    def _for_event(self, space: str, tracks: Mapping[str, int], colour: str = "") -> float:
        """The share of the event's stake that a move earns, or throws away."""
        closer = 0
        for need in self.needs:
            after = need.have + self._progress(need, space, tracks, colour)
            closer += shortfall(need, need.have) - shortfall(need, after)
        return self._stake * self._hope * closer / max(1, self._missing) if closer else 0.0

    def _progress(self, need: NeedView, space: str, tracks: Mapping[str, int], colour: str) -> int:
        match need.measure:
            case "track" | "rise":
                return tracks[need.what] - self.public.tracks[need.what]
            case "used":
                return space == need.what
            case "played":
                return colour == need.what
            case "colours":
                return bool(colour) and all(card.colour != colour for card in self.public.played)
        return space == "play"

    @cached_property
    def _missing(self) -> int:
        return sum(shortfall(need, need.have) for need in self.needs)

    @cached_property
    def _stake(self) -> float:
        event = self.public.event
        assert event
        return self.board.outcome(phrases(event.success))[0] - self.board.outcome(phrases(event.failure))[0]

    @cached_property
    def _hope(self) -> float:
        """Roughly how likely the requirement is to be met. Seeing the partner's hand sharpens it."""
        tokens = {deck.id: deck.tokens for deck in self.public.decks}
        hope = 1.0
        for need in self.needs:
            missing = shortfall(need, need.have)
            by_steps = need.measure in ("track", "rise")
            if missing > sum(tokens.values()) * (2 if by_steps else 1) or (
                missing and need.most and not by_steps
            ):
                return 0.0
            if need.measure == "played":
                held = sum(min(deck.tokens, self._held(deck, need.what)) for deck in self.public.decks)
                hope *= LUCK ** max(0, missing - held)
        return hope

    def _held(self, deck: DeckView, colour: str) -> float:
        if deck.id in self.hands:
            return sum(card.colour == colour for card in self.hands[deck.id])
        return deck.hand / len(ADVANCED)


def _bot(*spaces: str) -> Bot:
    """A bot that takes the best-looking option, and of the action spaces only these."""

    def bot(sight: Sight[FleetPublic, FleetSecret], ask: Ask, _generator: Random) -> Choice:
        if sight.public.cards == "table":
            return (_without_cards(ask),)
        if ask.kind == "starter":
            # The decks take turns, since whoever starts tends to get the round's one gain.
            return (DECKS[sight.public.round % 2],)
        planner, options = _FleetPlanner(sight), list(ask.options)
        score: Callable[[str], float] = planner.choice
        if ask.kind == "action":
            score = planner.action
            options = [option for option in options if option.partition(":")[0] in (*spaces, "pass")]
        # Rounded, since Pythons differ in the last digits of a sum, and a tie must fall the same way in all.
        return tuple(sorted(options, key=lambda option: -round(score(option), 6))[: ask.pick])

    return bot


def _without_cards(ask: Ask) -> str:
    """A bot holds no real cards, so Effort is all that it can do."""
    return next((option for option in ("effort:war:+1", "pass") if option in ask.options), ask.options[0])


BOTS: Mapping[str, Bot] = {
    "good": _bot(*SPACES),
    "random": random_bot,
    "effort": _bot("effort"),
    "plain": _bot("play", "effort", "redraw"),
}
