"""Puts phones' requests to the box, and carries out what its ok allows."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from tablebox_game.errors import Clash, Refusal
from tablebox_game.language import Language
from tablebox_game.table.callers import Caller, Phone
from tablebox_game.table.present import Views
from tablebox_game.table.requests import REQUEST_SECONDS, Proposal, Requests, Waiting
from tablebox_game.table.state import TableState
from tablebox_game.table.store import Reply, TableStore
from tablebox_game.table.views import RequestEnding
from tablebox_game.texts import tr
from tablebox_game.words import Text


class Consent:
    """One request waits at a time, so that nobody can swap it under a finger. Call it with the lock held."""

    def __init__(self, store: TableStore) -> None:
        self._store = store

    @property
    def waiting(self) -> Waiting | None:
        self.expire()
        return self._store.requests.waiting

    def commit_or_ask(
        self,
        by: Caller,
        kind: str,
        change: Callable[[TableState], TableState],
        named: Sequence[str] = (),
        values: Callable[[TableState], Mapping[str, Any]] = lambda state: {},
        *,
        entry: str = "",
        reads: Callable[[TableState], object] = lambda state: None,
        outlasts_moves: bool = False,
    ) -> Reply:
        """Makes `change` for the box, and asks to for a phone.

        Its sentence is the catalogue's "ask_KIND", or "ask_ENTRY", with `values`. `named` holds the seats
        that it speaks of. `reads` and `outlasts_moves` are as in `Proposal`.
        """
        who = self._store.state.who(by)
        changed = change(self._store.state)  # so that what would be refused is refused now, and not after ok
        if who is None or not isinstance(by, Phone):
            return self._store.commit(changed)
        proposal = Proposal(
            kind=kind,
            sentence=lambda state: state.words.say(f"ask_{entry or kind}", by=who, **values(state)),
            grant=lambda: self._store.commit(change(self._store.state)),
            seats=(who, *named),
            reads=reads,
            outlasts_moves=outlasts_moves,
        )
        return self.ask(proposal, by)

    def ask(self, proposal: Proposal, *askers: Phone) -> Reply:
        """`askers` are one phone, under each token by which it is known."""
        store, waiting = self._store, self.waiting
        store.cooldowns.check(askers)
        if waiting is None:
            until = store.clock() + REQUEST_SECONDS
            waiting = Waiting(proposal=proposal, basis=proposal.basis(store.state), until=until, askers=())
        elif self._gist(waiting.proposal) != self._gist(proposal):
            asked = Text(partial(_request_in, store.views))
            raise Clash("box_busy", tr("Press ok or back on the box first. {request}", request=asked))
        if new := tuple(phone for phone in askers if phone not in waiting.askers):
            store.show_requests(
                Requests(replace(waiting, askers=waiting.askers + new), store.requests.settled)
            )
        return Reply.WAITING

    def contest(self, rival: Phone, seat: str) -> Clash:
        """Cancels the waiting claim on a seat that `rival` claims too, and gives the rival's refusal."""
        store = self._store
        store.cooldowns.check((rival,))
        store.cooldowns.note((rival,), "contested", "reclaim")
        why = store.state.words.text("contested", seat=seat)
        self._end("contested", why)
        store.commit(store.state.announcing("contested", seat=seat))
        return Clash("contested", why)

    def settle(self, request_id: str, *, granted: bool) -> None:
        store, waiting = self._store, self.waiting
        if waiting is None or waiting.id != request_id:
            raise Clash("no_request", tr("That request is no longer waiting."))
        if not granted:
            self._end("refused")
        elif waiting.has_lapsed(store.state):  # a command has changed a pack, say
            self._end("lapsed")
            raise Clash("no_request", store.state.words.text("request.lapsed"))
        else:
            self._carry_out(waiting)

    def expire(self) -> None:
        if (waiting := self._store.requests.waiting) and self._store.clock() >= waiting.until:
            self._end("expired")

    def _carry_out(self, waiting: Waiting) -> None:
        """The commit itself ends the request, so that no view shows one without the other."""
        self._store.requests = replace(self._store.requests, waiting=replace(waiting, allowed=True))
        try:
            waiting.proposal.grant()
        except Exception as error:
            self._end("failed", error.message if isinstance(error, Refusal) else "")
            raise
        if self._store.requests.waiting:
            self._end("granted")

    def _end(self, ending: RequestEnding, text: str = "") -> None:
        store = self._store
        store.show_requests(store.requests.ended(ending, text or store.state.words.text(f"request.{ending}")))

    def _gist(self, proposal: Proposal) -> object:
        return proposal.kind, proposal.seats, proposal.subject, proposal.sentence(self._store.state)


def _request_in(views: Views, language: Language) -> str:
    request = views.in_language(language).public.request
    return request.text if request else ""
