"""The countdown, the reveal, and the shared screen's voice."""

import pytest
from playwright.sync_api import expect

from support.party import heading, tap
from support.tour import HOLD_THE_BEAT

LISTEN = "window.said = []; speechSynthesis.speak = (utterance) => said.push(utterance.text);"


@pytest.fixture
def at_the_vote(party):
    party.fill(6)
    party.start(cards="table")
    party.play_plainly_to_the_vote()


def lively(party, path="/"):
    context = party.hand_cookie(party.context(reduced_motion="no-preference"), "s1")
    context.add_init_script(LISTEN)
    return party.caught_up(party.open(path, context))


def elect(party, captain):
    for seat in party.view["waiting"]:
        party.answer(seat, captain)


@pytest.mark.usefixtures("at_the_vote")
def test_a_countdown_hides_the_ballots_for_three_beats(party):
    page = lively(party)
    page.evaluate(HOLD_THE_BEAT)
    elect(party, "s1")
    for number in "321":
        expect(page.locator(".countdown b")).to_have_text(number)
        expect(page.locator(".tally")).to_have_count(0)
        page.evaluate("nextBeat()")
    expect(page.locator(".tally")).to_contain_text("6 votes")
    expect(heading(page)).to_have_text("Choose two Evacuees")


def test_allegiances_turn_one_at_a_time_and_can_be_skipped(party):
    party.fill(6)
    party.start()
    party.play_to("reveal")
    page = lively(party)
    page.evaluate(HOLD_THE_BEAT)
    party.answer("s2")
    for turned in range(3):
        expect(page.get_by_text("Unknown")).to_have_count(6 - turned)
        assert party.view["game"]["result"]["headline"] not in page.content()
        page.evaluate("nextBeat()")
    tap(page, "Skip")
    expect(heading(page)).to_have_text(party.view["game"]["result"]["headline"])


def test_reduced_motion_has_no_countdown_and_no_animation(party, voting):
    voting.evaluate(HOLD_THE_BEAT)
    elect(party, "s2")
    expect(voting.locator(".tally")).to_be_visible()
    party.play_to("reveal")
    expect(voting.get_by_text("Shuttle away")).to_be_visible()
    expect(voting.locator(".craft")).to_have_css("animation-name", "none")
    assert voting.evaluate("document.getAnimations().length") == 0


@pytest.mark.usefixtures("at_the_vote")
def test_the_shared_screen_speaks_only_when_asked_and_spoils_no_countdown(party):
    tv = lively(party, "/tv")
    party.clients["s1"].do("/api/seats/s1/name", name="Zo")
    expect(tv.locator(".crew bdi").first).to_have_text("Zo")
    assert tv.evaluate("said") == []
    tap(tv, "Read aloud")
    tv.evaluate(HOLD_THE_BEAT)
    elect(party, "s2")
    expect(tv.locator(".countdown")).to_be_visible()
    assert tv.evaluate("said") == ["Reading aloud."]
    tv.evaluate("() => { nextBeat(); nextBeat(); nextBeat(); }")
    assert "Marcus is Acting Captain." in tv.evaluate("said")
