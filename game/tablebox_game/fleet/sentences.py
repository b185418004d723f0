"""A card's rules in sentences, made from its effects so that the two cannot disagree."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property, lru_cache

from tablebox_game.cards import Face
from tablebox_game.fleet.cards import Card, EventCard, SkillCard
from tablebox_game.fleet.components import FleetComponents, key_in
from tablebox_game.fleet.effects import FleetEffect, Need, key_of
from tablebox_game.fleet.rules.apply_effects import is_for_a_deck
from tablebox_game.fleet.views import CardView, Mention
from tablebox_game.words import Words

PRINTED_PILE = 12  # how many of an unlimited black card a printed game gets


def sentence(clause: str) -> str:
    return f"{clause[:1].upper()}{clause[1:]}."


class CardWording:
    """One pack's cards in words. What names no player is worded once and kept."""

    def __init__(self, parts: FleetComponents, words: Words) -> None:
        self._parts = parts
        self.say = lru_cache(maxsize=4096)(words.say)
        self.rules = cache(self._rules)
        self._copies: dict[str, CardView] = {}

    @cached_property
    def mentions(self) -> dict[str, Mention]:
        return {key: Mention(skill.name, skill.colour) for key, skill in self._parts.skills.items()}

    def card(self, copy: str) -> CardView:
        if copy not in self._copies:
            skill = self._parts.skill(copy)
            self._copies[copy] = CardView(
                id=copy,
                name=skill.name,
                colour=skill.colour,
                label=self.label(skill),
                level=skill.level,
                text=skill.text,
                rules=self.rules(key_in(copy)),
                by_hand=self._parts.card_effects[key_in(copy)].by_hand,
                effect=skill.effect,
                options=tuple(phrases for label, phrases in skill.choices if label),
            )
        return self._copies[copy]

    def face(self, card: Card) -> Face:
        key, say = key_of(card.name), self.say
        back, copies = say("label.envelope"), 1
        if isinstance(card, SkillCard):
            back, copies = say("back.skill"), self._parts.stock[key] or PRINTED_PILE
        elif isinstance(card, EventCard):
            shuffled = card.phase != "aside" and not card.deciding
            back, copies = (
                say("back.event", phase=card.phase) if shuffled else self.label(card),
                card.copies or 1,
            )
        return Face(
            title=card.name,
            text=card.text,
            rules=self.rules(key),
            label=self.label(card),
            back=back,
            copies=copies,
        )

    def label(self, card: Card) -> str:
        say = self.say
        match card:
            case SkillCard(level=0):
                return say(card.colour)
            case SkillCard():
                return say("label.advanced", colour=card.colour, level=card.level)
            case EventCard(deciding=True):
                return say("label.deciding")
            case EventCard():
                return say("label.aside") if card.phase == "aside" else say("label.event", phase=card.phase)
        return say("label.envelope")

    def need(self, need: Need) -> str:
        kind = f"need.{need.measure}.most" if need.most else f"need.{need.measure}"
        return self.say(kind, what=need.what, colour=f"colour.{need.what}", want=need.want)

    def needs(self, needs: Sequence[Need]) -> tuple[str, ...]:
        return tuple(map(self.need, needs))

    def outcome(self, event: str, *, met: bool) -> str:
        """What an event does once its requirement is judged."""
        does = self._parts.card_effects[event]
        if effects := does.success if met else does.failure:
            then = self.effects(effects, played=False)
        elif met and does.failure:
            then = self.say("round_end.spared", then=self.effects(does.failure, played=False))
        else:
            then = self.say("do.nothing")
        return self.say("round_end.outcome", name=does.name, then=then)

    def effects(self, effects: Sequence[FleetEffect], *, played: bool) -> str:
        """`played` is whether one deck is the card's "you"."""
        return "; ".join(self.effect(effect, played=played) for effect in effects) or self.say("do.nothing")

    def effect(self, effect: FleetEffect, *, played: bool) -> str:
        verb, say = effect.verb, self.say
        if not played and is_for_a_deck(effect):
            return say("do.each_deck", then=self.effect(effect, played=True))
        if verb == "actions" and effect.by < 0:
            verb = "actions.fewer"
        elif verb in ("open", "repeat") and effect.by:
            verb += ".numbered"
        named = self._parts.cards.get(effect.what)
        return say(
            f"do.{verb}",
            what=effect.what,
            by=effect.by,
            colour=f"colour.{effect.what}",
            name=named.name if named else "",
            needs=self.needs(effect.needs),
            then=effect.then and self.effect(effect.then, played=played or verb in ("each_deck", "one_deck")),
        )

    def _rules(self, key: str) -> tuple[str, ...]:
        return tuple(map(sentence, self._clauses(key)))

    def _clauses(self, key: str) -> Iterator[str]:
        card, does, say = self._parts.cards[key], self._parts.card_effects[key], self.say
        played = isinstance(card, SkillCard)
        yield from (self.effect(effect, played=played) for effect in does.effects)
        if does.options:
            yield say("rule.choose")
        for label, effects in does.options:
            yield say("rule.option", label=label, then=self.effects(effects, played=played))
        if does.judged:
            yield say("rule.judged")
        elif does.needs:
            yield say("rule.needs", needs=self.needs(does.needs))
        elif not does.effects and not does.options:
            yield say("do.nothing")
        for kind, effects in (("rule.success", does.success), ("rule.failure", does.failure)):
            if effects:
                yield say(kind, then=self.effects(effects, played=False))
        if key == self._parts.deciding:
            yield say("rule.deciding")
        if isinstance(card, SkillCard) and card.permanent:
            yield say("rule.permanent")
