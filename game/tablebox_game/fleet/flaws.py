"""Every reason why a pack cannot be played to an end."""

from collections.abc import Iterator, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter

from msgspec import Struct

from tablebox_game.cards import Flaw, Pack
from tablebox_game.fleet.cards import Card, Envelope, EventCard, SkillCard, Track
from tablebox_game.fleet.components import is_manual, is_piled
from tablebox_game.fleet.effects import EFFECTS, NEEDS, FleetEffect, key_of, need_phrases, within
from tablebox_game.fleet.options import track_problem
from tablebox_game.fleet.rules.size_flaws import size_flaws
from tablebox_game.fleet.terms import ADVANCED, EVENT_PHASES, EXHAUSTION, TRACKS, WAR_WIN
from tablebox_game.phrases import PhraseError, nearest, split, tidy

# Each suggestion reads every name in the pack, so only so many are made.
MOST_SUGGESTIONS = 30


class Use(Struct, frozen=True):
    """An effect, and where it is printed."""

    effect: FleetEffect
    card: Card
    field: str


def flaws(pack: Pack) -> Iterator[Flaw]:
    cards: dict[str, Card] = {}
    printed: dict[tuple[Card, str], list[FleetEffect]] = {}
    for card in pack.of(Card):
        key = key_of(card.name)
        if not key:
            yield Flaw("A card's name needs more than spaces and punctuation.", card, "name")
        elif cards.setdefault(key, card) is not card:
            yield Flaw("Another card has this name. Rename one, or use copies.", card, "name")
        yield from _phrases(card, printed)
        yield from _choices(card)
    uses = [Use(effect, *place) for place, effects in printed.items() for effect in within(effects)]
    for skill in pack.of(SkillCard):
        yield from _skill(skill)
    for event in pack.of(EventCard):
        yield from _event(event)
    yield from _starting_cards(pack, cards)
    yield from _event_deck(pack.of(EventCard))
    yield from _board(pack.of(Track))
    yield from _names(cards, uses)
    yield from _envelopes(pack.of(Envelope), cards, uses)
    yield from _loops(cards, uses)
    yield from _way_to_win(uses)
    yield from size_flaws(cards, printed)


def _phrases(card: Card, printed: dict[tuple[Card, str], list[FleetEffect]]) -> Iterator[Flaw]:
    """Adds the card's sound phrases to `printed`, and yields the rest."""
    fields = ["effect", "effect1", "effect2", "effect3"]
    if isinstance(card, EventCard):
        fields += ["success", "failure"] if is_manual(card.needs) else ["needs", "success", "failure"]
    for field in fields:
        try:
            phrases = (need_phrases if field == "needs" else split)(getattr(card, field))
        except PhraseError as error:
            yield Flaw(str(error), card, field)
            continue
        for phrase in phrases:
            try:
                if field == "needs":
                    NEEDS.parse(phrase)
                else:
                    effect = EFFECTS.parse(phrase)
                    printed.setdefault((card, field), []).append(effect)
            except PhraseError as error:
                yield Flaw(str(error), card, field, error.suggestion)


def _choices(card: Card) -> Iterator[Flaw]:
    for number, (label, phrases) in enumerate(card.choices, 1):
        if phrases.strip() and not label:
            yield Flaw(f"effect{number} needs a label in option{number}.", card, f"option{number}")
    if sum(bool(label) for label, _ in card.choices) == 1:
        yield Flaw("One option is no choice. Add a second, or move it to effect.", card, "option2")


def _skill(skill: SkillCard) -> Iterator[Flaw]:
    if skill.level and skill.colour not in ADVANCED:
        yield Flaw("Only blue, red, white and green skills have a level.", skill, "level", "0")


def _event(event: EventCard) -> Iterator[Flaw]:
    if (event.success.strip() or event.failure.strip()) and not event.needs.replace(";", "").strip():
        yield Flaw("Success and failure depend on a requirement, and needs is empty.", event, "needs")
    if event.deciding and event.phase != "iv":
        yield Flaw("The deciding event comes last, so it belongs to phase iv.", event, "phase", "iv")
    elif event.sealed and event.phase != "aside":
        yield Flaw("A sealed event cannot start in the event deck.", event, "phase", "aside")
    if event.copies > 1 and (event.deciding or event.phase == "aside"):
        yield Flaw("This event can happen only once, so it has one copy.", event, "copies", "1")


def _starting_cards(pack: Pack, cards: Mapping[str, Card]) -> Iterator[Flaw]:
    starting = [skill for skill in pack.of(SkillCard) if not skill.level and not is_piled(skill)]
    if sum(skill.copies or 1 for skill in starting) < 2:
        yield Flaw("The two starting decks need a card each. Add crew, or skills with no level.")
    exhaustion = cards.get(EXHAUSTION)
    if not isinstance(exhaustion, SkillCard) or exhaustion.colour != "black" or exhaustion.sealed:
        yield Flaw("Effort needs a black skill named Exhaustion, which is not sealed.", exhaustion)


def _event_deck(events: Sequence[EventCard]) -> Iterator[Flaw]:
    for phase in EVENT_PHASES:
        if not any(event.phase == phase for event in events):
            yield Flaw(f"Phase {phase} has no event. Each of the four phases needs at least one.")
    deciding = [event for event in events if event.deciding]
    if not deciding:
        yield Flaw("There is no deciding event to end the game. Mark one event of phase iv as deciding.")
    for event in deciding[1:]:
        yield Flaw(f"{deciding[0].name} is already the deciding event.", event, "deciding")


def _board(tracks: Sequence[Track]) -> Iterator[Flaw]:
    seen = set()
    for track in tracks:
        name = tidy(track.name)
        if name not in TRACKS:
            yield Flaw("The tracks are Mood, War and Asteroid.", track, "name", nearest(name, TRACKS).title())
        elif name in seen:
            yield Flaw("This track is listed twice.", track, "name")
        elif problem := track_problem(name, track.start, track.top):
            yield Flaw(problem, track, "start")
        seen.add(name)


def _names(cards: Mapping[str, Card], uses: Sequence[Use]) -> Iterator[Flaw]:
    nameable = {
        "gain_card": {key for key, card in cards.items() if isinstance(card, SkillCard) and is_piled(card)},
        "queue": {
            key for key, card in cards.items() if isinstance(card, EventCard) and card.phase == "aside"
        },
    }
    unknown = 0
    for use in uses:
        verb, key = use.effect.verb, use.effect.what
        if verb not in nameable:
            continue
        if key not in cards:
            unknown += 1
            near = nearest(key, nameable[verb]) if unknown <= MOST_SUGGESTIONS else ""
            message = f'No card is named "{key.replace("-", " ")}".'
            yield Flaw(message, use.card, use.field, cards[near].name if near else "")
        elif key not in nameable[verb]:
            only = "a black or sealed skill can be gained by name"
            if verb == "queue":
                only = 'an event whose phase is "aside" can be queued, or it could come round for ever'
            yield Flaw(f"{cards[key].name} cannot be named here: only {only}.", use.card, use.field)
        elif cards[key].covered and not use.card.covered:
            yield Flaw(
                "This names a sealed card, which only an envelope's own cards may do.", use.card, use.field
            )


def _envelopes(
    envelopes: Sequence[Envelope], cards: Mapping[str, Card], uses: Sequence[Use]
) -> Iterator[Flaw]:
    for use in uses:
        if use.effect.verb == "open" and len(envelopes) < max(1, use.effect.by):
            message = f"There is no such envelope to open: the pack has {len(envelopes)}."
            yield Flaw(message, use.card, use.field)
    reached = _reachable(envelopes, cards, uses)
    for key, card in cards.items():
        if key in reached:
            continue
        if isinstance(card, Envelope):
            yield Flaw('This envelope is never opened. Put "open the envelope" on an event.', card)
        elif isinstance(card, EventCard):
            yield Flaw(f'This event never comes up. Put "queue {card.name}" on another card.', card)
        else:
            yield Flaw(f'This skill is never handed out. Put "gain {card.name}" on an envelope.', card)


def _reachable(envelopes: Sequence[Envelope], cards: Mapping[str, Card], uses: Sequence[Use]) -> set[str]:
    """The cards that some game could bring into play."""
    effects: dict[str, list[FleetEffect]] = {}
    for use in uses:
        effects.setdefault(key_of(use.card.name), []).append(use.effect)
    in_order = [key_of(envelope.name) for envelope in envelopes]
    due = [key for key, card in cards.items() if _is_out_from_the_start(card)]
    reached: set[str] = set()
    unopened = iter(in_order)
    while due:
        if (key := due.pop()) in reached:
            continue
        reached.add(key)
        for effect in effects.get(key, ()):
            if effect.verb in ("gain_card", "queue"):
                due.append(effect.what)
            elif effect.verb == "open" and effect.by:
                due += in_order[effect.by - 1 : effect.by]
            elif _opens_again_and_again(cards.get(key), effect):
                due += unopened
            elif effect.verb == "open":
                due.append(next((other for other in unopened if other not in reached), key))
    return reached


def _opens_again_and_again(card: Card | None, effect: FleetEffect) -> bool:
    recurs = isinstance(card, SkillCard) or (isinstance(card, EventCard) and card.copies > 1)
    if recurs or effect.verb in ("repeat", "each_deck"):
        return any(inner.verb in ("open", "manual") and not inner.by for inner in within([effect]))
    return effect.verb == "manual"


def _is_out_from_the_start(card: Card) -> bool:
    if isinstance(card, EventCard):
        return card.phase != "aside"
    return not card.covered


def _loops(cards: Mapping[str, Card], uses: Sequence[Use]) -> Iterator[Flaw]:
    order: TopologicalSorter[str] = TopologicalSorter()
    for use in uses:
        if use.effect.verb == "queue" and use.effect.what in cards:
            order.add(use.effect.what, key_of(use.card.name))
    try:
        order.prepare()
    except CycleError as error:
        ring = [cards[key] for key in error.args[1]]
        path = " queues ".join(card.name for card in ring[:6])
        yield Flaw(f"This is an endless loop: {path}. Take out one of the queue phrases.", ring[0])


def _way_to_win(uses: Sequence[Use]) -> Iterator[Flaw]:
    wins = {("end", "win"), ("goal", "win"), ("enable", WAR_WIN)}
    if any((use.effect.verb, use.effect.what) in wins for use in uses):
        return
    for use in uses:
        if (use.effect.verb, use.effect.what) == ("disable", WAR_WIN):
            message = 'This takes away the only way to win. Add another, such as "win when mood at least 10".'
            yield Flaw(message, use.card, use.field)
