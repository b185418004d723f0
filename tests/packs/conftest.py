import pytest

from support.picnic import Picnic
from tablebox_game.games import GAMES


@pytest.fixture(scope="module")
def picnic():
    """Makes a third game known, which the pack code has never heard of."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(GAMES, "picnic", Picnic)
        yield
