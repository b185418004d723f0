"""Dealing, moving, taking back and putting away."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from tablebox_game.chance import Chance
from tablebox_game.contract import AnyGame, Choice, SeatId, Step
from tablebox_game.errors import Clash, Illegal
from tablebox_game.games import read_options
from tablebox_game.table.records import Campaign, Ending, Line, Match, Move, Party
from tablebox_game.table.room import Play, Room, new_id


def deal(room: Room, game: AnyGame, given: Mapping[str, Any], chance: Chance) -> Room:
    mode = f"{game.name}/{read_options(type(game), given).cards}"
    options = read_options(type(game), {**room.party.remembered.get(mode, {}), **given})
    players = _players(room, options.seats)
    step = game.deal(tuple(players), options, chance)

    remembered = {**room.party.remembered, mode: msgspec.to_builtins(game.remembered(options))}
    room = put_away(room).with_party(games=room.party.games + 1, has_game=True, remembered=remembered)
    match = Match(
        id=room.party.games,
        campaign=room.campaign.id,
        game=game.name,
        title=game.title,
        pack=game.pack.name,
        options=msgspec.to_builtins(options),
        names=players,
    )
    room = _opening(room, "game_started", title=game.title)
    return _after(room, Play(game=game, match=match, state=step.state, move=Move(id=new_id())), step)


def same_options(room: Room, play: Play, without: Sequence[SeatId] = ()) -> dict[str, Any]:
    """The options for another game like this one. Latecomers are dealt in only if they all fit."""
    for seat_id in without:
        room.seat(seat_id)
    match = play.match
    here = [seat.id for seat in room.party.seats if seat.id not in without]
    if match.options["seats"] is not None or len(here) > play.game.players[-1]:
        return {**match.options, "seats": [seat for seat in here if seat in match.names]}
    return {**match.options, "seats": here if without else None}


def answer(room: Room, prompt: str, choice: Choice) -> Room:
    play = room.game_on()
    ask = play.open[prompt]
    ask.check(choice)
    move = Move(id=prompt, previous=play.move.id, seats=ask.seats, choice=choice)
    return _after(room, replace(play, move=move), play.game.answer(play.state, ask, choice))


def move_track(room: Room, move_id: str, track: str, by: int) -> Room:
    play = room.game_on()
    move = Move(id=move_id, previous=play.move.id, choice=(track, str(by)))
    return _after(room, replace(play, move=move), play.game.move_track(play.state, track, by))


def resume(room: Room) -> Room:
    """Time passing is nobody's move, so it is folded into the last one and undone with it."""
    play = room.game_on()
    return _after(room, play, play.game.resume(play.state))


def last_move(room: Room) -> tuple[Play, str]:
    """The game, and the id of the move that undo would return to."""
    if not (room.play and room.play.move.previous):
        raise Clash("nothing_to_undo", "There is no move to take back.")
    seated = {seat.id for seat in room.party.seats}
    for seat_id, name in room.play.match.names.items():
        if seat_id not in seated:
            raise Clash("player_left", f"{name} has left the table, so this game cannot be opened again.")
    return room.play, room.play.move.previous


def label(room: Room, move: Move) -> str:
    return move.lines[0].text if move.lines else room.words.say("unnamed_move")


def undo(room: Room, earlier: Play, log: tuple[Line, ...], by: SeatId | None) -> Room:
    """`earlier` and `log` are the game and its newest lines without the last move."""
    play, _ = last_move(room)
    notice = room.announcing("undone", by=by, move=label(room, play.move)).log[-1:]
    reopened = replace(earlier, match=replace(play.match, ending=None))
    return replace(room, play=reopened.asking(), log=log).logging(notice)


def put_away(room: Room) -> Room:
    """Takes the game off the table, and only now adds its medals for good."""
    return replace(room.with_party(has_game=False, timer=0), campaign=room.tallied, play=None)


def abandon(room: Room) -> Room:
    room.game_on()
    return _opening(put_away(room), "game_abandoned")


def new_campaign(room: Room) -> Room:
    room.between_games("start a new campaign")
    campaign = Campaign(id=room.campaign.id + 1, party=room.party.id)
    return _opening(
        replace(put_away(room).with_party(campaign=campaign.id), campaign=campaign), "new_campaign"
    )


def new_table(room: Room) -> Room:
    old = room.party
    party = Party(id=old.id + 1, campaign=old.campaign + 1, games=old.games, remembered=old.remembered)
    return _opening(
        Room(party=party, campaign=Campaign(id=party.campaign, party=party.id), log=room.log), "new_table"
    )


def _opening(room: Room, kind: str, **values: Any) -> Room:
    """Starts the log afresh with an announcement."""
    return replace(room, log=room.announcing(kind, **values).log[-1:])


def _players(room: Room, chosen: Sequence[SeatId] | None) -> dict[SeatId, str]:
    if chosen is not None and len({room.seat(seat_id) for seat_id in chosen}) != len(chosen):
        raise Illegal("bad_options", "A seat is listed twice among the players.")
    return {seat.id: seat.name for seat in room.party.seats if chosen is None or seat.id in chosen}


def _after(room: Room, play: Play, step: Step[Any]) -> Room:
    """The room once `step` has been added to the move that `play` holds."""
    words, match = play.words, play.match
    lines = room.lines(step.events, words)
    move = replace(play.move, lines=play.move.lines + lines, disclosed=play.move.disclosed or step.disclosed)
    if outcome := play.game.outcome(step.state):
        verdict = words.say(outcome.verdict.kind, **outcome.verdict.values)
        match = replace(match, ending=Ending(outcome.winner, verdict, outcome.medals))
    moved = replace(room, play=replace(play, match=match, state=step.state, move=move).asking()).logging(
        lines
    )
    return resume(moved) if play.game.pause(step.state) == 0 else moved
