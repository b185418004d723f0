"""Changes to a label that leave it translatable."""

from tablebox_game.texts import tr_as
from tablebox_game.words import Text, shown


def capitals(text: str) -> str:
    return Text(lambda language: shown(text, language).upper())


def as_question(*choices: str) -> str:
    # Translators: asks whether to go ahead with a row of a menu, such as "End the game"
    return tr_as("are you sure", "{choices:list}?", choices=choices)
