import pytest

from tablebox_game.table import BOX


@pytest.fixture
def played(evening_of):
    """Six guests and two finished games, of which the second is still on the table."""
    evening = evening_of(6)
    for _ in range(2):
        evening.start()
        evening.finish()
    return evening


@pytest.fixture
def next_night():
    def clear_and_seat(evening, *names):
        evening.table.new_night(BOX)
        evening.phones.clear()
        return [evening.join(name) for name in names]

    return clear_and_seat
