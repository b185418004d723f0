"""The parts of a view that seldom change. Each is built through `Words.once`, which keeps it."""

from tablebox_game.calypso import sentences
from tablebox_game.calypso.components import CalypsoComponents
from tablebox_game.calypso.state import PrivateResult, Report
from tablebox_game.calypso.terms import CONDITIONS, ROLES, SABOTEURS, Role, Seats
from tablebox_game.calypso.views import CalypsoSecret, CardInPlay, Note, ReportedNote
from tablebox_game.shown import Cards
from tablebox_game.words import Words


def secret(
    parts: CalypsoComponents,
    cards: Cards,
    role: Role,
    saw: Seats,
    results: tuple[PrivateResult, ...],
    words: Words,
) -> CalypsoSecret:
    notes = tuple(_note(result, words) for result in results)
    fixed = (
        words.say(f"side.{role}"),
        sentences.agenda(parts, cards, role, words) if role in SABOTEURS else words.say("aim.crew"),
        words.say("saw", seats=saw) if saw else words.say("saw.nobody"),
        words.say("never_show"),
    )
    return CalypsoSecret(
        title=words.say(f"title.{role}"),
        lines=(*fixed, *(note.text for note in notes)),
        fixed_lines=len(fixed),
        role=role,
        saw=saw,
        notes=notes,
        marks=_marks(results),
    )


def _marks(notes: tuple[PrivateResult, ...]) -> tuple[int, ...]:
    """Notes in older saves have no mark, so their place serves."""
    marks = [note.mark or place for place, note in enumerate(notes, 1)]
    swaps = [mark for mark, note in zip(marks, notes, strict=True) if note.kind == "swap"]
    return (swaps[-1] if swaps else 0, *marks)


def terms(words: Words) -> dict[str, str]:
    return {term: words.say(term) for term in (*ROLES, *CONDITIONS)}


def printed(parts: CalypsoComponents, name: str, words: Words) -> CardInPlay:
    card = parts.crises[name]
    options = {number: branch.effect for number, branch in card.options.items()}
    rules = sentences.card_rules(card, words)
    return CardInPlay(words.card(name, name), words.card(card.text, name), rules, "", options, ())


def caption(role: Role, words: Words) -> str:
    return words.say("reveal.caption", role=f"the.{role}")


def reported(report: Report, words: Words) -> ReportedNote:
    return ReportedNote(report.seat, report.dealt_to, _note(report.result, words, "note.reported"))


def _note(note: PrivateResult, words: Words, form: str = "note") -> Note:
    return Note(
        kind=note.kind,
        about=note.about,
        finding=note.finding,
        turn=note.turn,
        text=words.say(form, turn=note.turn, fact=sentences.fact(note, note.finding, words)),
        dealt_to=note.dealt_to,
        handed=_note(note.handed, words) if note.handed else None,
    )
