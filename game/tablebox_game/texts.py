"""Marks a sentence that has no catalogue, such as a refusal or a label, so that it is translated when shown.

    tr("The timer takes 0 to {most} seconds.", most=3600)

The template must be a literal, since `make languages` finds it in the source. Its fields are as in `Words`.
"""

from collections.abc import Iterable
from typing import Any, TypeVar, cast

from msgspec import Struct
from msgspec.structs import asdict

from tablebox_game.language import Language, Plural
from tablebox_game.words import Text, Words, shown

T = TypeVar("T")


def tr(template: str, /, **values: Any) -> str:
    """A value may itself come from `tr`."""
    return tr_as("", template, **values)


def tr_as(context: str, template: str, /, **values: Any) -> str:
    """`context` tells it from the same English in another sense or place, which may need other words."""
    return Text(lambda language: Words({}, None, language).fill(context, template, values))


def tr_plural(one: str, many: str, /, count: int, **values: Any) -> str:
    """For any sentence whose wording may turn on `count` in some language, even if it does not in English."""
    return tr_as("", Plural("count", one, many), count=count, **values)


def translatable(text: str) -> str:
    """Marks a text that must stay a plain string, such as a `Meta` description. `tr` can then take it."""
    return text


def joined(separator: str, texts: Iterable[str]) -> str:
    """`str.join` that keeps its parts translatable. For whole sentences or like items, never for clauses."""
    parts = tuple(texts)
    return Text(lambda language: separator.join(shown(part, language) for part in parts))


def capital(text: str) -> str:
    """With a capital first letter, and still translatable."""
    return Text(lambda language: (said := shown(text, language))[:1].upper() + said[1:])


def figure(number: float, form: str = ",") -> str:
    """A number by itself, with the reader's decimal and thousands marks."""
    return Text(lambda language: format(number, form).translate(language.marks))


def translated(value: T, language: Language) -> T:
    """A copy of a struct, tuple, list or dict, with every `Text` in it shown."""
    copy: object = value
    if isinstance(value, Text):
        copy = value.say(language)
    elif isinstance(value, Struct):
        copy = type(value)(**translated(asdict(value), language))
    elif isinstance(value, dict):
        copy = {key: translated(member, language) for key, member in value.items()}
    elif isinstance(value, list | tuple):
        members = [translated(member, language) for member in value]
        copy = getattr(value, "_make", type(value))(members)  # a named tuple has `_make`
    return cast(T, copy)
