"""What a job's process makes, and the sentences that go with each file."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, BinaryIO

import msgspec

from tablebox_game import packs
from tablebox_game.cards import Pack
from tablebox_game.errors import Refusal
from tablebox_game.games import game_named
from tablebox_web.jobs.orders import Advance, Brief, Failure, Made, PdfOrder, ReportOrder

if TYPE_CHECKING:
    from tablebox_game.packs.pdf.sheets import Printed

MOST_NAMED = 10

Tell = Callable[[Advance], None]


def carry_out(line: bytes, output: BinaryIO) -> None:
    def tell(news: Advance | Made | Failure, file: bytes = b"") -> None:
        output.write(msgspec.json.encode(news) + b"\n" + file)
        output.flush()

    brief = msgspec.json.decode(line, type=Brief)
    try:
        pack, order = packs.decode(brief.pack), brief.order
        file, notes = _pdf(pack, order, tell) if isinstance(order, PdfOrder) else _report(pack, order, tell)
        tell(Made(notes, len(file)), file)
    except Refusal as refusal:
        tell(Failure(refusal.message))
    except MemoryError:
        tell(Failure("This needs more memory than the box can spare."))


def _pdf(pack: Pack, order: PdfOrder, tell: Tell) -> tuple[bytes, tuple[str, ...]]:
    from tablebox_game.packs.pdf.sheets import print_pack

    printed = print_pack(
        pack, order.paper, uncover=order.uncover, advance=lambda *done: tell(Advance("drawing", *done))
    )
    covered = {entry.name for entry in pack.entries if entry.covered}
    return printed.pdf, tuple(_printing_notes(printed, covered))


def _printing_notes(printed: "Printed", covered: set[str]) -> Iterator[str]:
    """Every phone can read these, so they name no covered card."""
    yield f"It has {printed.cards:,} cards and the rules, on {printed.pages:,} pages."
    yield "Print it at 100%, on both sides, flipping on the long edge."
    if covered and not printed.covered_from:
        yield "The covered cards are left out."
    if printed.covered_from:
        yield f"Pages {printed.covered_from} to {printed.pages - 1} hold the surprises. Cut them face down."
    if printed.cramped:
        yield f"Small print was needed on {len(printed.cramped):,} of the cards."
    if names := [f'"{name}"' for name in printed.cramped if name not in covered]:
        yield f"Shorter text would help on {', '.join(names[:MOST_NAMED])}."
    if printed.missing:
        yield f'The font lacks "{printed.missing[:100]}", so boxes stand in for those characters.'


def _report(pack: Pack, order: ReportOrder, tell: Tell) -> tuple[bytes, tuple[str, ...]]:
    from tablebox_game.simulate import Plan, simulate
    from tablebox_game.simulate.report.covering import with_cards_covered
    from tablebox_game.simulate.report.summary import summarise

    assert order.players is not None
    options = game_named(pack.game).veteran if order.veteran else {}
    plan = Plan(pack=pack, players=order.players, games=order.games, options=options, trace=True)
    played = 0

    def advance(games: int) -> None:
        nonlocal played
        played += games
        tell(Advance("playing", played, plan.games))

    advance(0)
    results = simulate(plan, advance=advance)
    if not order.uncover:
        results = with_cards_covered(results, pack)
    tell(Advance("drawing"))

    from tablebox_game.simulate.report.page import draw_report

    return draw_report(plan, results).encode(), tuple(summarise(plan, results).findings)
