from contextlib import closing

import pytest

from support.browser import chromium, serving
from support.guests import WIFI, Guests


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def guests(browser, tmp_path):
    """Any script error or Content-Security-Policy violation, on any page, fails the test."""
    with serving(tmp_path, WIFI) as daemon, closing(Guests(browser, daemon)) as seated:
        yield seated
        assert seated.complaints == []


@pytest.fixture
def voting(guests):
    """The first guest's page, at a vote in which nobody has a Condition."""
    guests.fill(6)
    guests.start(cards="table")
    guests.play_plainly_to_the_vote()
    return guests.caught_up(guests.phone_of("s1"))
