"""Every screen of the phone page and the shared screen, as (name, page). The access tests inspect
each one, and the manual's pictures are taken from them."""

from playwright.sync_api import expect

from support.party import GO, NAMES, heading, hold, tap, type_name

TV = {"width": 1280, "height": 720}


def _sheet(page, name, *taps):
    tap(page, *taps)
    yield name, page
    for _ in taps:
        page.get_by_role("button", name="Back", exact=True).click()


def arriving(party, names=NAMES, **phone):
    page = party.open(**phone)
    expect(heading(page)).to_have_text("Welcome aboard")
    yield "join", page
    type_name(page, names[0])
    party.adopt(page)
    party.fill(7, names)
    expect(page.locator(".roster li")).to_have_count(7)
    expect(page.locator(".poster")).to_have_count(2)
    yield "lobby", page
    yield from _sheet(page, "setup-calypso", "Crisis on the Calypso")
    yield from _sheet(page, "guide", "Crisis on the Calypso", "Learn it")
    tap(page, "Space Fleet")
    page.get_by_label("Real cards").check()
    page.get_by_text("Board", exact=True).click()
    yield "setup-fleet", page
    tap(page, "Back")
    yield from _sheet(page, "players", "Players")
    yield from _sheet(page, "player", "Players", "You")
    yield from _sheet(page, "invite", "Invite")
    page.client.do("/api/timer", seconds=90, running=False)
    yield from _sheet(page, "timer", "Timer")
    tv = party.open("/tv", viewport=TV)
    expect(tv.locator(".code img")).not_to_have_count(0)
    yield "tv-lobby", tv

    other = party.open(**phone)
    type_name(other, names[1])
    expect(other.locator(".refusal")).to_be_visible()
    yield "name-taken", other
    tap(other, "move my seat")
    expect(other.locator(".request")).to_be_visible()
    other.get_by_text("I already had a seat").click()
    yield "request", other


def calypso(party, names=NAMES, players=7, **phone):
    party.fill(players, names)
    party.start(ace=False, spy=True)
    page, tv = party.phone_of("s1", **phone), party.open("/tv", viewport=TV)

    def seen(name, where=page):
        return name, party.caught_up(where)

    yield seen("conspiracy")
    hold(page)
    yield "secret", page
    page.mouse.up()
    party.answer("s1")
    yield seen("eyes-down")
    party.play_to("crisis")
    yield seen("first")
    party.answer("s1", "s2")
    while (prompt := party.prompt("s2"))["kind"] != "next":
        party.answer("s2")
    yield seen("waiting")
    party.answer("s2", "s1")
    yield seen("turn-over")
    while prompt := party.prompt("s1"):
        if prompt["kind"] != "turn_over":
            party.caught_up(page).locator(".option").first.click()
            yield f"crisis-{prompt['kind']}", page
        party.answer("s1")
    party.play_until(lambda view: view["game"]["turn"] >= players - 1 and view["game"]["choosing"])
    yield seen("tv-crisis", tv)
    yield from _sheet(party.caught_up(page), "menu", "Menu")
    yield from _sheet(page, "history", "Menu", "History")
    yield from _sheet(page, "stand-in", "Menu", "Players", "To move", "Answer for")
    yield from _election(party, page, tv, seen)


def _election(party, page, tv, seen):
    party.play_to("vote")
    voters = party.view["waiting"]
    voter = page if "s1" in voters else party.phone_of(voters[0], viewport=page.viewport_size)
    party.caught_up(voter).locator(".option").nth(1).click()
    yield "vote", voter
    candidates = [option["id"] for option in party.prompt(voter.seat)["options"]]
    party.answer(voter.seat, candidates[0])
    yield from _sheet(party.caught_up(voter), "close-vote", "Close the vote")
    for place, seat in enumerate(party.view["waiting"]):
        party.answer(seat, candidates[place if place < 3 else 0])
    party.play_to("evacuate")
    yield seen("ballots")
    yield seen("tv-ballots", tv)
    party.play_to("reveal")
    yield seen("shuttle")
    party.play_to("over")
    yield seen("result")
    yield seen("tv-result", tv)
    yield from _sheet(page, "standings", "Standings")


def drama(party, names=NAMES, **phone):
    """The page's clock is stopped, so that each moment lasts."""
    party.fill(6, names)
    party.start(cards="table")
    party.play_to("crisis")
    party.answer("s1", "s1")
    page = party.phone_of("s1", **phone, reduced_motion="no-preference")
    tap(party.caught_up(page), "Give Injured", "Make")
    yield "resolve", page
    page.evaluate(HOLD_THE_BEAT)
    party.play_plainly_to_the_vote()
    for seat in party.view["waiting"]:
        party.answer(seat, "s2")
    expect(page.locator(".countdown")).to_be_visible()
    yield "countdown", page
    tap(page, "Skip")
    party.play_until(lambda view: view["game"]["revealed"])
    expect(heading(page)).to_have_text("Who was who?")
    page.evaluate("() => { nextBeat(); nextBeat(); nextBeat(); }")
    yield "reveal", page


# The drama's timers then wait for `nextBeat()`. They are told from the page's others by their lengths.
HOLD_THE_BEAT = """() => {
  const later = setTimeout;
  window.setTimeout = (then, ms) =>
    [700, 1100].includes(ms) ? void (window.nextBeat = then) : later(then, ms);
}"""


def fleet(party, names=NAMES, **phone):
    party.fill(2, names)
    party.start("fleet")
    page, tv = party.phone_of("s1", **phone), party.open("/tv", viewport=TV)
    yield "fleet-starter", party.caught_up(page)
    party.play_until(lambda view: view["game"]["event"] and view["game"]["event"]["needs"])
    party.play_until(lambda _: "play:" in str(party.prompt("s1")))
    party.caught_up(page).locator(".option").first.click()
    expect(page.locator(GO)).to_be_enabled()
    yield "fleet-action", page
    yield "tv-fleet", party.caught_up(tv)
    tap(page, "Gain Skill" if "gain:" in str(party.prompt("s1")) else "Remove Skill")
    yield "fleet-gain", page
    yield from _sheet(page, "fleet-board", "Supply and piles")
    party.play_until(lambda view: view["waiting"] == ["s2"])
    yield "fleet-waiting", party.caught_up(page)
    party.play_to("over")
    yield "fleet-result", party.caught_up(page)
    party.start("fleet", cards="table")
    page.client.do("/api/track", track="asteroid", by=-3)
    yield "fleet-real-cards", party.caught_up(page)
    party.answer("s1", "a")
    yield "fleet-real-action", party.caught_up(page)


TOURS = (arriving, calypso, drama, fleet)
