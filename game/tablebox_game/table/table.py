"""All that a phone or the box can do. Each call is saved, waits for ok, or raises a `Refusal`."""

import hashlib
import random
import time
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from pathlib import Path
from typing import Any, Concatenate, Literal, ParamSpec, TypeVar

from tablebox_game.cards import Pack
from tablebox_game.chance import Chance
from tablebox_game.contract import Ask, Choice, Event, SeatId
from tablebox_game.errors import Clash, Illegal
from tablebox_game.games import game_named, read_options
from tablebox_game.shown import Option, Secret
from tablebox_game.storage.library import PackLibrary
from tablebox_game.table import moves, seats
from tablebox_game.table.archive import Archive
from tablebox_game.table.callers import BOX, Caller, Phone
from tablebox_game.table.present import ANY_OPTION, Views
from tablebox_game.table.scheduler import Scheduler
from tablebox_game.table.state import ActiveGame, TableState, new_id
from tablebox_game.table.store import Reply, TableStore

__all__ = ["Reply", "Table"]

P = ParamSpec("P")
T = TypeVar("T")

MAX_TIMER = 3600


def _locked(method: Callable[Concatenate["Table", P], T]) -> Callable[Concatenate["Table", P], T]:
    @wraps(method)
    def under_lock(table: "Table", /, *args: P.args, **kwargs: P.kwargs) -> T:
        with table._store.lock:
            return method(table, *args, **kwargs)

    return under_lock


class Table:
    """The one way in to the seats and the game, for phones and the box's buttons. Any thread may call it.

        table = Table(folder)
        ann = table.join(Phone(), "Ann")
        table.start(ann, "fleet", {})
        prompt = table.scene.private(ann).prompts[0]
        table.answer(ann, prompt.id, (prompt.options[0].id,))

    `scene` has each viewer's view, `shelf` the packs, and `archive` the games on offer and those gone by.
    Pauses, timers and bots stand still unless someone calls `tick`.

    What a phone may only ask for, `BOX` does at once, so a screen on the box must ask first.
    """

    def __init__(
        self,
        folder: Path,
        *,
        seed: int | None = None,
        clock: Callable[[], float] = time.monotonic,
        bot_seconds: float = 1.5,
    ) -> None:
        self._store = TableStore(folder, clock)
        self._seed = seed
        self._generator = random.Random(seed)
        self._scheduler = Scheduler(self._store, self._generator, bot_seconds)
        self.shelf = PackLibrary(self._store.repository.database)
        self.archive = Archive(self._store, self.shelf)

    # Watching

    @property
    def scene(self) -> Views:
        """The present views: `.public`, `.box`, `.stand_in(seat)`, and a phone's own view."""
        return self._store.views

    def watch(self, watcher: Callable[[], None]) -> None:
        """Calls `watcher` after each change, with the lock held: it must be quick and change nothing."""
        self._store.watch(watcher)

    def tick(self) -> None:
        """Runs pauses, timers, bots and the last good copy. Call it several times a second."""
        self._scheduler.tick()

    @_locked
    def check(self) -> None:
        """Returns only if a move could be made now: the lock is free, and the store answers."""
        self._store.repository.database.read("SELECT 1")

    @_locked
    def report(self, source: str, trouble: str) -> None:
        """Shows everyone a part's trouble, until that part reports an empty one."""
        self._store.report(source, trouble)

    @_locked
    def close(self) -> None:
        self._scheduler.keep_good_copy()
        self._store.repository.database.close()

    # Seats

    @_locked
    def join(self, phone: Phone, name: str) -> Phone:
        """Returns the phone with the token that holds its seat. A token is never of a client's choosing."""
        if not self._state.seat_of(phone):
            phone = Phone.new()
            self._store.commit(seats.add(self._state, name, "phone", phone))
        return phone

    @_locked
    def add_seat(self, by: Caller, kind: Literal["box", "bot"], name: str | None = None) -> SeatId:
        self._state.who(by)
        self._store.commit(seats.add(self._state, name, kind))
        return self._state.party.seats[-1].id

    @_locked
    def remove_seat(self, by: Caller, seat: SeatId | None = None) -> Reply:
        """With no seat named, the caller's own."""
        who = self._state.who(by)
        leaving = self._state.seat(seat or who or "")
        if leaving.id == who or leaving.kind == "bot":
            return self._store.commit(seats.remove(self._state, leaving.id))
        return self._with_consent(
            by, "remove", lambda state: seats.remove(state, leaving.id), seat=leaving.id
        )

    @_locked
    def rename(self, by: Caller, seat: SeatId, name: str) -> Reply:
        return self._store.commit(seats.rename(self._state, seat, name, self._state.who(by)))

    @_locked
    def order_seats(self, by: Caller, order: Sequence[SeatId]) -> Reply:
        self._state.who(by)
        return self._store.commit(seats.order(self._state, order))

    @_locked
    def reclaim(self, phone: Phone, seat: SeatId) -> Phone:
        """Returns the phone with the token that will hold the seat once the box says ok."""
        if own := self._state.seat_of(phone):
            raise Clash("has_seat", f"This phone already holds {own.name}'s seat.")
        self._state.seat(seat)
        # A double tap must not swap the token that is waiting for one that is not.
        waiting = self._store.subject == phone
        claimant = phone if waiting else Phone.new()
        self._store.ask(
            Event("reclaim", {"seat": seat}),
            lambda: self._store.commit(seats.reclaim(self._state, seat, claimant)),
            claimant,
        )
        return claimant

    @_locked
    def hand_over(self, by: Caller, seat: SeatId, to: Literal["box", "bot"]) -> Reply:
        return self._with_consent(
            by, f"hand_to_{to}", lambda state: seats.hand_over(state, seat, to), seat=seat
        )

    @_locked
    def look(self, seat: SeatId) -> Secret:
        """The secret of a player with no phone, for a slip or a display. Everyone is told first."""
        active = self._state.game_on()
        if self._state.seat(seat).kind != "box" or seat not in active.match.names:
            raise Illegal("not_at_the_box", "The box shows a secret only to a player who has no phone.")
        self._store.commit(self._state.announcing("looked", seat=seat))
        secret: Secret = active.game.secret(active.state, seat, active.words)
        return secret

    # Games

    @_locked
    def start(self, by: Caller, game: str, options: Mapping[str, Any]) -> Reply:
        self._state.who(by)
        self._state.between_games("start another")
        return self._store.commit(self._deal(self._state, game, options))

    @_locked
    def rematch(self, by: Caller) -> Reply:
        self._state.who(by)
        if not (active := self._state.active):
            raise Clash("no_game", "There is no game to play again.")
        return self.start(by, active.match.game, moves.same_options(self._state, active))

    @_locked
    def redeal(
        self, by: Caller, without: Sequence[SeatId] = (), changes: Mapping[str, Any] | None = None
    ) -> Reply:
        def again(state: TableState) -> TableState:
            active = state.game_on()
            options = {**moves.same_options(state, active, without), **(changes or {})}
            return self._deal(state, active.match.game, options).announcing("redealt")

        return self._with_consent(by, "redeal_without" if without else "redeal", again, without=without)

    @_locked
    def end(self, by: Caller) -> Reply:
        return self._with_consent(by, "end", moves.abandon)

    @_locked
    def answer(self, by: Caller, prompt: str, choice: Choice) -> Reply:
        """Answers one of the caller's prompts or actions."""
        who = self._state.who(by)
        mine = self.scene.private(by) if isinstance(by, Phone) else self.scene.box
        shown = next((one for one in (*mine.prompts, *mine.actions) if one.id == prompt), None)
        if shown is None:
            return self._repeat(who, prompt, choice)
        what = _describe(self._state, shown.options, shown.pick, choice)
        if not shown.confirm:
            return self._store.commit(self._answered(self._state, prompt, choice))
        what = f"{shown.text} ({what})" if len(shown.options) > 1 else shown.text
        return self._with_consent(
            by, "action", lambda state: self._answered(state, prompt, choice), what=what
        )

    @_locked
    def act_for(self, by: Caller, seat: SeatId, prompt: str, choice: Choice) -> Reply:
        """Answers one of `scene.stand_in(seat)`."""
        self._state.who(by)
        shown = next((one for one in self.scene.stand_in(seat) if one.id == prompt), None)
        if shown is None:
            raise _closed()
        what = _describe(self._state, shown.options, shown.pick, choice)

        def act(state: TableState) -> TableState:
            return self._answered(state.announcing("acted_for", seat=seat), prompt, choice)

        return self._with_consent(by, "act_for", act, seat=seat, what=what)

    @_locked
    def move_track(self, by: Caller, track: str, steps: int, request: str | None = None) -> Reply:
        """The same `request` from the same caller moves it once."""
        who = self._state.who(by)
        move_id = new_id()
        if request is not None:
            move_id = hashlib.sha256(f"{self._state.party.games}/{who}/{request}".encode()).hexdigest()[:24]
            if receipt := self._store.repository.receipt(move_id):
                if receipt.move.choice != (track, str(steps)):
                    raise Clash("request_reused", "That request was already used for a different move.")
                return Reply.DONE
        return self._store.commit(moves.move_track(self._state, move_id, track, steps))

    @_locked
    def undo(self, by: Caller, move: str | None = None) -> Reply:
        who, repository = self._state.who(by), self._store.repository
        if move is not None and move != self.scene.public.move:
            receipt = repository.receipt(move)
            if receipt and receipt.undone:
                return Reply.DONE
            raise Clash("not_last_move", "That is no longer the last move.")

        def take_back(state: TableState) -> TableState:
            active, previous = moves.last_move(state)
            earlier = ActiveGame.restored(repository.earlier(active.saved, previous))
            return moves.undo(state, earlier, repository.log(active.match.id, active.move.id), who)

        last = moves.last_move(self._state)[0].move
        if not last.disclosed:
            return self._store.commit(take_back(self._state))
        return self._with_consent(by, "undo", take_back, move=moves.label(self._state, last))

    @_locked
    def set_timer(self, by: Caller, seconds: int, *, running: bool = True) -> Reply:
        """Zero clears it. To pause or go on, set it to the seconds that are left."""
        self._state.who(by)
        if not 0 <= seconds <= MAX_TIMER:
            raise Illegal("bad_timer", f"The timer takes 0 to {MAX_TIMER} seconds.")
        return self._store.commit_timer(self._state.with_party(timer=seconds), running=running)

    # The evening, and longer

    @_locked
    def new_campaign(self, by: Caller) -> Reply:
        return self._with_consent(by, "new_campaign", moves.new_campaign)

    @_locked
    def new_table(self, by: Caller) -> Reply:
        return self._with_consent(by, "new_table", moves.new_table)

    @_locked
    def ask_to_add_pack(self, by: Phone, pack: Pack) -> Reply:
        """`pack` has no flaws. A host may add one before taking a seat."""
        self.shelf.check_name(pack)
        seat = self._state.seat_of(by)

        def add() -> None:
            self.shelf.add(pack)
            self._store.commit(self._state.announcing("pack_added", name=pack.name))

        asker = seat.id if seat else self._state.words.say("a_guest")
        return self._store.ask(Event("add_pack", {"by": asker, "name": pack.name}), add, pack)

    @_locked
    def recover(self, by: Caller) -> Reply:
        """Puts the last good copy back. Its seats are in it, so a phone needs none to ask."""
        if isinstance(by, Phone) and self.scene.public.recovery:
            return self._store.ask(Event("recover"), lambda: self.recover(BOX))
        self._store.save.recover()
        self._store.reload()
        return self._store.commit(self._state.announcing("recovered"))

    @_locked
    def decline_recovery(self) -> None:
        self._store.save.decline()
        self._store.reload()

    @_locked
    def settle(self, request: str, *, granted: bool) -> None:
        """The box's ok or back, for the request that it had drawn."""
        self._store.settle(request, granted=granted)

    @property
    def _state(self) -> TableState:
        return self._store.state

    def _with_consent(
        self, by: Caller, kind: str, change: Callable[[TableState], TableState], /, **values: Any
    ) -> Reply:
        who = self._state.who(by)
        changed = change(self._state)  # so that what would be refused is refused now, and not after ok
        if who is None:
            return self._store.commit(changed)
        return self._store.ask(
            Event(kind, {"by": who, **values}), lambda: self._store.commit(change(self._state))
        )

    def _deal(self, state: TableState, name: str, options: Mapping[str, Any]) -> TableState:
        game = game_named(name)
        pack = self.shelf.get(read_options(game, options).pack or name)
        if pack.game != name:
            raise Illegal("wrong_pack", f'"{pack.name}" is not a pack for {game.title}.')
        chance = Chance.fresh() if self._seed is None else Chance.seeded(self._seed, state.party.games)
        return moves.deal(state, game(pack), options, chance)

    def _answered(self, state: TableState, prompt: str, choice: Choice) -> TableState:
        if not (ask := state.game_on().open.get(prompt)):
            raise _closed()
        if choice == (ANY_OPTION,) and ANY_OPTION not in ask.options:
            choice = tuple(self._generator.sample(ask.options, ask.pick))
        return moves.answer(state, prompt, choice)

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
        "prompt_closed", "That question is no longer open to you: it was answered, or the game moved on."
    )


def _describe(state: TableState, options: Sequence[Option], pick: int, choice: Choice) -> str:
    """The choice in words, once it has been checked against the options that its maker was shown."""
    labels = {option.id: option.label for option in options}
    Ask("shown", (), tuple(labels), pick).check(choice)
    return state.words.listed([labels[option] for option in choice])
