import pytest

from support.fleet_driver import FleetDriver, after_playing, event, holding, skill


def test_round_one_has_no_event_and_its_cleanup_looks_for_none():
    driver = FleetDriver()
    assert (driver.view.round, driver.view.phase, driver.view.event) == (1, "player", None)
    assert driver.sit_out().view.event.name == "Calm i"


def test_the_team_chooses_who_starts_every_round():
    driver = FleetDriver()
    for starter in "ba":
        assert (driver.ask.kind, driver.ask.seats, driver.ask.options) == (
            "starter",
            ("s1", "s2"),
            ("a", "b"),
        )
        assert driver.do(starter).view.acting == starter
        driver.do("pass", "pass")


def test_players_alternate_for_three_actions_each():
    driver, asked = FleetDriver().do("b"), []
    while driver.view.round == 1:
        asked += driver.ask.seats
        driver.do(driver.offers("play")[0])
    assert asked == ["s2", "s1"] * 3


def test_a_pass_costs_no_token_and_is_not_final():
    driver = FleetDriver().do("a", "pass", "redraw")
    assert (driver.view.acting, driver.view.decks[0].tokens) == ("a", 3)


def test_passes_in_succession_end_the_phase():
    assert FleetDriver().do("a", "pass", "redraw", "pass", "pass").view.round == 2


def test_a_player_carries_on_alone_when_the_partner_has_no_tokens():
    driver = FleetDriver().do("a")
    for _ in range(3):
        driver.do("pass")
        driver.do(driver.offers("play")[0])
    assert driver.do("redraw").view.acting == "a"
    assert driver.do("pass").view.round == 2


def test_a_starter_with_no_tokens_gives_way_to_the_partner():
    driver = (
        FleetDriver(event("Nap", "; ".join(["one deck: lose an action"] * 3))).meet("Nap").do("a", "a", "a")
    )
    assert driver.do("a").view.acting == "b"


def test_a_round_in_which_nobody_has_a_token_still_ends():
    driver = FleetDriver(event("Nap", "; ".join(["lose an action"] * 4))).meet("Nap")
    assert driver.do("a").view.round == 3


def test_cleanup_returns_tokens_frees_spaces_and_carries_no_action_over():
    driver = FleetDriver().do("a", "gain:red", "redraw", "pass", "pass")
    assert [(deck.tokens, deck.passed) for deck in driver.view.decks] == [(3, False)] * 2
    assert {space.used for space in driver.view.spaces} == {0}
    assert {"gain:red", "redraw"} <= set(driver.do("b").ask.options)


def test_no_track_drifts_between_rounds():
    assert FleetDriver().sit_out(3).view.tracks == {"mood": 5, "war": 0, "asteroid": 5}


@pytest.mark.parametrize(("refill", "sizes", "kept"), [("none", 3, 3), ("top_up", 4, 3), ("fresh", 4, 0)])
def test_hands_between_rounds(refill, sizes, kept):
    driver = holding("", refill=refill).arrange("a", draw=[f"idle-{n}" for n in range(13, 17)])
    driver.do("play:trick-1", "pass", "pass")
    assert len(driver.hand("a")) == sizes
    assert len({"idle-1", "idle-2", "idle-3"} & set(driver.hand("a"))) == kept


def test_there_is_no_hand_limit_and_topping_up_takes_nothing_away():
    assert len(after_playing("draw 3", refill="top_up").do("pass", "pass").hand("a")) == 6


def test_an_events_effects_resolve_before_any_action_and_its_requirement_waits_for_cleanup():
    driver = FleetDriver(event("Storm", "mood -1", needs="1 red played", failure="mood -2")).meet("Storm")
    assert (driver.view.tracks["mood"], driver.ask.kind) == (4, "starter")
    assert driver.sit_out().view.tracks["mood"] == 2


def test_a_requirement_counts_the_whole_teams_plays_in_this_round_only():
    driver = FleetDriver(event("Calm i", needs="2 white played", success="war +3", failure="war -3"))
    driver.arrange("a", hand=["idle-1", "idle-2"]).arrange("b", hand=["idle-3"])
    driver.do("a", "play:idle-1", "pass", "pass")
    driver.do("a", "play:idle-2")
    assert (driver.view.event.met, driver.view.event.needs[0].progress) == (False, "1 of 2")
    driver.do("play:idle-3")
    assert (driver.view.event.met, driver.view.tracks["war"]) == (True, 0)
    assert driver.do("pass", "pass").view.tracks["war"] == 3


@pytest.mark.parametrize(
    ("needs", "met"),
    [
        ("1 white played", True),
        ("2 white played", False),
        ("no red played", True),
        ("no white played", False),
        ("1 card played", True),
        ("2 cards played", False),
        ("2 colours played", False),
        ("war at least -1", True),
        ("war at least 0", False),
        ("mood at most 5", True),
        ("mood at most 4", False),
        ("war up 1", True),
        ("war up 2", False),
        ("effort used", True),
        ("no effort used", False),
        ("no gain used and war up 1", True),
        ("war up 1; gain used", False),
    ],
)
def test_requirements_after_one_white_card_and_one_effort(needs, met):
    driver = FleetDriver(
        event("Task", "war -2", needs=needs, success="asteroid +1", failure="asteroid -1")
    ).meet("Task")
    driver.arrange("a", hand=["idle-1"]).do("a", "play:idle-1", "effort:war:+1", "pass", "pass")
    assert driver.view.tracks["asteroid"] == (6 if met else 4)


def test_the_table_judges_a_manual_requirement():
    driver = FleetDriver(event("Sing", needs="Manual", success="mood +1")).meet("Sing").sit_out()
    assert (driver.view.phase, driver.ask.kind, driver.ask.options) == (
        "cleanup",
        "option",
        ("met", "missed"),
    )
    assert driver.do("met").view.tracks["mood"] == 6


def test_either_seat_may_make_an_events_choice():
    fork = event("Fork", option1="Left", effect1="mood -1", option2="Right", effect2="war -1")
    driver = FleetDriver(fork).meet("Fork")
    assert (driver.view.phase, driver.ask.kind, driver.ask.seats) == ("event", "option", ("s1", "s2"))
    assert driver.do("2").view.tracks == {"mood": 5, "war": -1, "asteroid": 5}


def test_a_game_still_on_after_the_deciding_event_is_lost():
    driver = FleetDriver().sit_out(5)
    assert (driver.view.event.deciding, driver.view.events_left, driver.result) == (True, 0, None)
    assert driver.sit_out().result == ("nobody", "Finale")


def test_the_deciding_event_can_win():
    finale = event("Finale", phase="iv", deciding=True, needs="war at least 0", success="win")
    assert FleetDriver(finale).sit_out(6).result == ("crew", "Finale")


def test_solo_alternates_two_decks_on_one_seat_with_one_effort_and_a_redraw_each():
    driver = FleetDriver(seats=("s1",)).do("a", "effort:war:+1")
    assert (driver.view.acting, driver.ask.seats, driver.offers("effort")) == ("b", ("s1",), [])
    driver.do("redraw", "redraw", "gain:red")
    assert driver.offers("gain") == driver.offers("redraw") == []
    assert [(deck.label, deck.tokens) for deck in driver.view.decks] == [("Deck A", 1), ("Deck B", 1)]


def test_a_card_that_draws_and_grants_an_action_cannot_cycle_for_ever():
    driver = FleetDriver(skill("Again", "draw 1; extra action", copies=2))
    driver.arrange("a", hand=["again-1"], draw=["again-2"]).do("a")
    plays = 0
    while driver.view.round == 1:
        mine = driver.view.acting == "a"
        plays += mine
        driver.do(driver.offers("play")[0] if mine else "pass")
    assert plays == 8
