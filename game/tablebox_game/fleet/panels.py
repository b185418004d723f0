"""The parts of the public view that stay the same from one move to the next, so that each is built once."""

from functools import lru_cache

from tablebox_game.fleet.effects import Need
from tablebox_game.fleet.sentences import Reader, sentence
from tablebox_game.fleet.terms import BOTTOM, DECKS, LOSSES, WAR_WIN
from tablebox_game.fleet.views import GoalView, NeedView, SpaceView, TrackView

NEAR = 2  # steps from a losing end at which screens warn


class Panels:
    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self._say = reader.say
        self.track = lru_cache(maxsize=512)(self._track)
        self.space = lru_cache(maxsize=64)(self._space)
        self.rulebook_goals = lru_cache(maxsize=4)(self._rulebook_goals)
        self.need = lru_cache(maxsize=256)(self._need)

    def _track(self, track: str, value: int, top: int, change: int, disabled: tuple[str, ...]) -> TrackView:
        loses, steps = LOSSES[track] not in disabled, value - BOTTOM[track]
        win_is_off = track == "war" and WAR_WIN in disabled
        return TrackView(
            id=track,
            label=self._say(f"label.{track}"),
            short=self._say(track),
            value=value,
            bottom=BOTTOM[track],
            top=top,
            loses=loses,
            wins=track == "war" and not win_is_off,
            off=(() if loses else ("bottom",)) + (("top",) if win_is_off else ()),
            change=change,
            warning=self._say("warning.near", steps=steps) if loses and 0 < steps <= NEAR else "",
        )

    def _space(self, space: str, used: int, limit: int | None, closed: bool) -> SpaceView:
        for_the_team = limit * len(DECKS) if limit and space == "redraw" else limit
        return SpaceView(id=space, label=self._say(space), used=used, limit=for_the_team, closed=closed)

    def _rulebook_goals(self, war_top: int, disabled: tuple[str, ...]) -> tuple[GoalView, ...]:
        goals = {WAR_WIN: GoalView(wins=True, text=self._say("goal.rises", track="war", value=war_top))}
        for track, loss in LOSSES.items():
            goals[loss] = GoalView(wins=False, text=self._say("goal.falls", track=track, value=BOTTOM[track]))
        return tuple(goal for ending, goal in goals.items() if ending not in disabled)

    def _need(self, need: Need, have: int) -> NeedView:
        progress = "now" if need.measure == "track" else "so_far" if need.most else "count"
        return NeedView(
            text=sentence(self.reader.need(need)).rstrip("."),
            have=have,
            want=need.want,
            met=need.holds(have),
            progress=self._say(f"progress.{progress}", have=have, want=need.want),
            measure=need.measure,
            what=need.what,
            most=need.most,
        )
