"""A phone's request to change the packs on the box."""

from functools import cache

from tablebox_game.storage.library import PackLibrary
from tablebox_game.table.callers import Phone
from tablebox_game.table.pack_changes import PackChange
from tablebox_game.table.requests import Proposal
from tablebox_game.table.state import TableState
from tablebox_game.table.store import TableStore


def proposal(store: TableStore, library: PackLibrary, by: Phone, change: PackChange) -> Proposal:
    """It needs no seat, and lapses when a pack that it would store gets another revision."""
    library.check_next(change.revisions)
    seat, removes = store.state.seat_of(by), change.verb == "remove"
    sentences = cache(change.sentences)  # each view asks for them, and comparing large packs takes a while

    def grant() -> None:
        library.store(change.revisions)
        announcement = "pack_removed" if removes else "pack_added"
        store.commit(store.state.announcing(announcement, name=change.new.pack.name))

    def sentence(state: TableState) -> str:
        return state.words.run_on(
            sentences(state.words.name(seat.id) if seat else state.words.say("a_guest"))
        )

    return Proposal(
        kind="remove_pack" if removes else "add_pack",
        sentence=sentence,
        grant=grant,
        seats=(seat.id,) if seat else (),
        subject=change,
        reads=lambda _: [library.revision(one.pack.name) for one in change.revisions],
    )
