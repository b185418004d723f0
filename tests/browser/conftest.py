from contextlib import closing

import pytest

from support.browser import chromium, serving
from support.party import WIFI, Party


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def party(browser, tmp_path):
    """Any script error or Content-Security-Policy violation, on any page, fails the test."""
    with serving(tmp_path, WIFI) as daemon, closing(Party(browser, daemon)) as guests:
        yield guests
        assert guests.complaints == []


@pytest.fixture
def voting(party):
    """The first guest's page, at a vote in which nobody has a Condition."""
    party.fill(6)
    party.start(cards="table")
    party.play_plainly_to_the_vote()
    return party.caught_up(party.phone_of("s1"))
