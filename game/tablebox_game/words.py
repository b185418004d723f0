"""Where a kind and its values become a sentence. To translate is to swap the catalogues."""

from collections.abc import Mapping, Sequence
from functools import cache
from string import Formatter
from typing import Any

Catalogue = Mapping[str, str]

_COMMON: Catalogue = {
    "and": "{first} and {last}",
    "nobody": "nobody",
    "the_box": "The box",
    "follow_prompts": "Your phone, or the box, asks you whenever there is something to decide.",
}


class Words:
    """Fills a catalogue's templates. A field may say how its value reads:

    `{x:seat}` a seat's name, `{x:seats}` a list of them, `{x:term}` another entry of the catalogue,
    `{x:terms}` a list of those, `{x:list}` a list of plain texts, `{n:card|cards}` a counted noun.
    Values are never read as templates, so a player's text stays text.
    """

    def __init__(self, catalogue: Catalogue, names: Mapping[str, str] | None = None) -> None:
        self._catalogue = catalogue
        self._names = names or {}

    def __contains__(self, kind: str) -> bool:
        return kind in self._catalogue

    def say(self, kind: str, /, **values: Any) -> str:
        template = self._catalogue[kind] if kind in self._catalogue else _COMMON[kind]
        if "{" not in template:
            return template
        sentence = ""
        for text, field, form in _parts(template):
            if sentence.endswith(("?", "!")):  # a name that ends so needs no full stop after it
                text = text.removeprefix(".")
            sentence += text + self._fill(values[field], form) if field else text
        return sentence

    def name(self, seat: str | None) -> str:
        return self.say("the_box") if seat is None else self._names.get(seat, seat)

    def listed(self, texts: Sequence[str]) -> str:
        if len(texts) < 2:
            return texts[0] if texts else self.say("nobody")
        return self.say("and", first=", ".join(texts[:-1]), last=texts[-1])

    def _fill(self, value: Any, form: str) -> str:
        match form:
            case "seat":
                return self.name(value)
            case "seats":
                return self.listed([self.name(seat) for seat in value])
            case "term":
                return self.say(value)
            case "terms":
                return self.listed([self.say(term) for term in value])
            case "list":
                return self.listed(value)
        if "|" in form:
            one, many = form.split("|")
            return f"{value} {one if value == 1 else many}"
        return format(value, form)


@cache
def _parts(template: str) -> tuple[tuple[str, str | None, str], ...]:
    return tuple((text, field, form or "") for text, field, form, _ in Formatter().parse(template))
