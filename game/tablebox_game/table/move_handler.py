"""Answers, track moves and undo, with all that makes a repeated or late one harmless."""

import hashlib
from collections.abc import Mapping
from random import Random
from typing import Any

from tablebox_game.contract import Ask, Choice, SeatId
from tablebox_game.errors import Clash
from tablebox_game.table import moves
from tablebox_game.table.callers import Caller, Phone
from tablebox_game.table.consent import Consent
from tablebox_game.table.present import ANY_OPTION
from tablebox_game.table.state import ActiveGame, TableState, new_id
from tablebox_game.table.store import Reply, TableStore
from tablebox_game.table.views import Prompt
from tablebox_game.texts import tr


class MoveHandler:
    """Checks who may make a move, and then saves it or puts it to the box. Call it with the lock held."""

    def __init__(self, store: TableStore, consent: Consent, generator: Random) -> None:
        self._store = store
        self._consent = consent
        self._generator = generator

    def answer(self, by: Caller, prompt: str, choice: Choice) -> Reply:
        who = self._state.who(by)
        shown = self._shown(by, prompt)
        if shown is None:
            return self._repeat(who, prompt, choice)
        _check(shown, choice)
        if not shown.confirm:
            return self._store.commit(self._answered(self._state, prompt, choice, who))

        def values(state: TableState) -> Mapping[str, Any]:
            text, chosen = _in_words(state, prompt, choice)
            return {"what": f"{text} ({chosen})" if len(shown.options) > 1 else text}

        return self._consent.commit_or_ask(
            by, "action", lambda state: self._answered(state, prompt, choice, who), choice, values
        )

    def act_for(self, by: Caller, seat: SeatId, prompt: str, choice: Choice) -> Reply:
        self._state.who(by)
        shown = next((one for one in self._store.views.stand_in(seat) if one.id == prompt), None)
        if shown is None:
            raise _closed()
        _check(shown, choice)

        def act(state: TableState) -> TableState:
            return self._answered(state.announcing("acted_for", seat=seat), prompt, choice)

        def values(state: TableState) -> Mapping[str, Any]:
            return {"seat": seat, "what": _in_words(state, prompt, choice)[1]}

        return self._consent.commit_or_ask(by, "act_for", act, (seat, *choice), values)

    def move_track(self, by: Caller, track: str, steps: int, request: str | None = None) -> Reply:
        who = self._state.who(by)
        move_id = new_id()
        if request is not None:
            move_id = hashlib.sha256(f"{self._state.party.games}/{who}/{request}".encode()).hexdigest()[:24]
            if receipt := self._store.repository.receipt(move_id):
                if receipt.move.choice != (track, str(steps)):
                    raise Clash("request_reused", tr("That request was already used for a different move."))
                return Reply.DONE
        return self._store.commit(moves.move_track(self._state, move_id, track, steps, who))

    def undo(self, by: Caller, move: str | None = None) -> Reply:
        who, repository = self._state.who(by), self._store.repository
        if move is not None and move != self._store.views.public.move:
            receipt = repository.receipt(move)
            if receipt and receipt.undone:
                return Reply.DONE
            raise Clash("not_last_move", tr("That is no longer the last move."))

        def take_back(state: TableState) -> TableState:
            active, previous = moves.last_move(state)
            earlier = ActiveGame.restored(repository.earlier(active.saved, previous))
            return moves.undo(state, earlier, repository.log(active.match.id, active.move.id), who)

        last = moves.last_move(self._state)[0].move
        if last.disclosed:
            return self._consent.commit_or_ask(
                by,
                "undo",
                take_back,
                (),
                lambda state: {"move": moves.label(state, moves.last_move(state)[0].move)},
            )
        return self._store.commit(take_back(self._state))

    @property
    def _state(self) -> TableState:
        return self._store.state

    def _shown(self, to: Caller, prompt: str) -> Prompt | None:
        views = self._store.views
        if isinstance(to, Phone):
            return views.prompt_for(to, prompt)
        return next((one for one in (*views.box.prompts, *views.box.actions) if one.id == prompt), None)

    def _answered(
        self, state: TableState, prompt: str, choice: Choice, by: SeatId | None = None
    ) -> TableState:
        if not (ask := state.game_on().open.get(prompt)):
            raise _closed()
        if choice == (ANY_OPTION,) and ANY_OPTION not in ask.options:
            choice = tuple(self._generator.sample(ask.options, ask.pick))
        return moves.answer(state, prompt, choice, by)

    def _repeat(self, who: SeatId | None, prompt: str, choice: Choice) -> Reply:
        """Only a seat that was asked can match the standing answer: others could guess at a ballot."""
        receipt = self._store.repository.receipt(prompt)
        if (
            receipt
            and not receipt.undone
            and who in receipt.move.seats
            and sorted(choice) == sorted(receipt.move.choice)
        ):
            return Reply.DONE
        raise _closed()


def _closed() -> Clash:
    return Clash(
        "prompt_closed", tr("That question is no longer open to you: it was answered, or the game moved on.")
    )


def _check(shown: Prompt, choice: Choice) -> None:
    """Against the options that the choice's maker was shown, which may be fewer than the ask's."""
    Ask("shown", (), tuple(option.id for option in shown.options), shown.pick).check(choice)


def _in_words(state: TableState, prompt: str, choice: Choice) -> tuple[str, str]:
    """The question, and the choice."""
    active = state.game_on()
    question = active.game.question(active.state, active.open[prompt], active.words)
    labels = {ANY_OPTION: state.words.say("any_option"), **{one.id: one.label for one in question.options}}
    return question.text, state.words.listed([labels[option] for option in choice])
