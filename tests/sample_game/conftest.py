import pytest


@pytest.fixture(autouse=True)
def registered(sample_game):
    return sample_game
