import pytest

from support.fake_game import FakeGame
from tablebox_game.games import GAMES


@pytest.fixture(scope="module")
def fake_game():
    """Makes a third game known, which the pack code has never heard of."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(GAMES, "picnic", FakeGame)
        yield
