"""What things are worth to a bot. The unit is one ordinary step on a track."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import accumulate

from msgspec import Struct

from tablebox_game.fleet.effects import EFFECTS, FleetEffect, Need
from tablebox_game.fleet.terms import TRACKS
from tablebox_game.fleet.views import CardView, FleetPublic, NeedView, TrackView

GAME = 100.0

# What each step away from a losing end adds to safety: the first few matter most.
_SAFETY = (0.0, *accumulate((5.0, 4.0, 3.0, 2.2, 1.6, 1.2, 0.9, 0.7, 0.5, 0.4)))
_HOME_STRAIGHT = 7  # steps from a win within which each counts for more than the last
_WAR_STEP = 0.6
_GOAL_STEP = 0.12
_WAR_CARD = 1.8  # War has further to go than the other tracks, so a card that moves it is worth more

_FOR_EACH = {"draw": 0.3, "discard": -0.3, "actions": 0.9, "move_any": 1.15, "move": 1.0}
_ONCE = {
    "discard_hand": -0.8,
    "remove": 0.4,
    "gain_any": 1.0,
    "gain_colour": 0.9,
    "gain_card": -1.0,  # nearly always a disadvantage
    "widen": 0.3,
    "close": -0.5,
    "open": 1.0,
}

phrases = lru_cache(maxsize=4096)(EFFECTS.parse_all)


def _rough(effect: FleetEffect) -> float:
    """An effect's worth on an average day."""
    if effect.then:
        times = {"if": 0.4, "each_deck": 2, "repeat": effect.by or 5}.get(effect.verb, 1)
        return times * _rough(effect.then)
    if effect.verb == "move" and effect.what == "war":
        return _WAR_CARD * effect.by
    if effect.verb in ("end", "goal"):
        return (5.0 if effect.verb == "end" else 1.0) * (1 if effect.what == "win" else -1)
    return _ONCE.get(effect.verb, _FOR_EACH.get(effect.verb, 0.0) * effect.by)


@lru_cache(maxsize=4096)
def _worth(effect: str, options: tuple[str, ...]) -> float:
    best_option = max((sum(map(_rough, phrases(option))) for option in options), default=0.0)
    return sum(map(_rough, phrases(effect))) + best_option


def worth(card: CardView) -> float:
    """What a card is worth to own, whatever the board shows now."""
    return _worth(card.effect, card.options)


def shortfall(need: NeedView, have: int) -> int:
    return max(0, have - need.want if need.most else need.want - have)


class Scorer:
    """Values the board as the public view shows it, and as effects would leave it."""

    def __init__(self, public: FleetPublic) -> None:
        self.public = public
        self._board: dict[str, TrackView] = {track.id: track for track in public.board}
        self._terms = _terms(public)
        self._now = self._standing(public.tracks)

    def shifted(self, tracks: Mapping[str, int], track: str, by: int) -> Mapping[str, int]:
        span = self._board[track]
        return {**tracks, track: max(span.bottom, min(span.top, tracks[track] + by))}

    def gain(self, tracks: Mapping[str, int]) -> float:
        return self._standing(tracks) - self._now

    def outcome(self, effects: Iterable[FleetEffect], colour: str = "") -> tuple[float, Mapping[str, int]]:
        """What the effects are worth now, and where they leave the tracks. `colour` is their card's."""
        tracks, extra = self.public.tracks, 0.0
        for effect in effects:
            if effect.verb == "if" and effect.then:
                if not all(self._holds(need, tracks, colour) for need in effect.needs):
                    continue
                effect = effect.then
            if effect.verb == "move":
                tracks = self.shifted(tracks, effect.what, effect.by)
            elif effect.verb == "move_any":
                tracks = max((self.shifted(tracks, track, effect.by) for track in tracks), key=self._standing)
            elif effect.verb == "end":
                return (GAME if effect.what == "win" else -GAME), tracks
            else:
                extra += _rough(effect)
        return self.gain(tracks) + extra, tracks

    def _holds(self, need: Need, tracks: Mapping[str, int], colour: str) -> bool:
        colours = [card.colour for card in self.public.played] + [colour] * bool(colour)
        have = {
            "track": tracks.get(need.what, 0),
            "played": colours.count(need.what),
            "cards": len(colours),
            "colours": len(set(colours)),
        }
        return need.holds(have.get(need.measure, 0))

    def _standing(self, tracks: Mapping[str, int]) -> float:
        return _standing(self._terms, *tracks.values())


class _Terms(Struct, frozen=True, cache_hash=True):
    """How the game can end: each track's losing and winning space, and the goals that cards have added."""

    floors: tuple[int | None, ...]
    war_top: int | None
    goals: tuple[tuple[bool, tuple[NeedView, ...]], ...]


def _terms(public: FleetPublic) -> _Terms:
    return _Terms(
        floors=tuple([track.bottom if track.loses else None for track in public.board]),
        war_top=next((track.top for track in public.board if track.wins), None),
        goals=tuple([(goal.wins, goal.needs) for goal in public.goals if goal.needs]),
    )


@lru_cache(maxsize=8192)
def _standing(terms: _Terms, *values: int) -> float:
    tracks: dict[str, int] = dict(zip(TRACKS, values, strict=True))
    total, to_win = 0.0, _HOME_STRAIGHT
    for value, floor in zip(values, terms.floors, strict=True):
        if floor is not None:
            if value <= floor:
                return -GAME
            total += _SAFETY[min(value - floor, len(_SAFETY) - 1)]
    if terms.war_top is not None:
        total += tracks["war"] * _WAR_STEP
        to_win = min(to_win, terms.war_top - tracks["war"])
    for wins, needs in terms.goals:
        away = sum(
            shortfall(need, tracks[need.what] if need.measure == "track" else need.have) for need in needs
        )
        if wins:
            total -= _GOAL_STEP * away
            to_win = min(to_win, away)
        elif not away:
            return -GAME
    return total + (0.1 * (_HOME_STRAIGHT - to_win) ** 2 if to_win else GAME)
