import pytest

from support.box_driver import mock_box
from tablebox_game.table import BOX


@pytest.fixture
def box(tmp_path):
    with mock_box(tmp_path) as made:
        yield made


@pytest.fixture
def board(box):
    """A game of Space Fleet with real cards, and one phone at the table."""
    (box.phone,) = box.join("Ann")
    box.table.start(BOX, "fleet", {"cards": "table"})
    box.settle()
    return box
