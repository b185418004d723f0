import pytest

from support.patrol import Patrol, after_playing, event, holding, skill


def test_round_one_has_no_event_and_its_cleanup_looks_for_none():
    patrol = Patrol()
    assert (patrol.view.round, patrol.view.phase, patrol.view.event) == (1, "player", None)
    assert patrol.sit_out().view.event.name == "Calm i"


def test_the_team_chooses_who_starts_every_round():
    patrol = Patrol()
    for starter in "ba":
        assert (patrol.ask.kind, patrol.ask.seats, patrol.ask.options) == (
            "starter",
            ("s1", "s2"),
            ("a", "b"),
        )
        assert patrol.do(starter).view.acting == starter
        patrol.do("pass", "pass")


def test_players_alternate_for_three_actions_each():
    patrol, asked = Patrol().do("b"), []
    while patrol.view.round == 1:
        asked += patrol.ask.seats
        patrol.do(patrol.offers("play")[0])
    assert asked == ["s2", "s1"] * 3


def test_a_pass_costs_no_token_and_is_not_final():
    patrol = Patrol().do("a", "pass", "redraw")
    assert (patrol.view.acting, patrol.view.decks[0].tokens) == ("a", 3)


def test_passes_in_succession_end_the_phase():
    assert Patrol().do("a", "pass", "redraw", "pass", "pass").view.round == 2


def test_a_player_carries_on_alone_when_the_partner_has_no_tokens():
    patrol = Patrol().do("a")
    for _ in range(3):
        patrol.do("pass")
        patrol.do(patrol.offers("play")[0])
    assert patrol.do("redraw").view.acting == "a"
    assert patrol.do("pass").view.round == 2


def test_a_starter_with_no_tokens_gives_way_to_the_partner():
    patrol = Patrol(event("Nap", "; ".join(["one deck: lose an action"] * 3))).meet("Nap").do("a", "a", "a")
    assert patrol.do("a").view.acting == "b"


def test_a_round_in_which_nobody_has_a_token_still_ends():
    patrol = Patrol(event("Nap", "; ".join(["lose an action"] * 4))).meet("Nap")
    assert patrol.do("a").view.round == 3


def test_cleanup_returns_tokens_frees_spaces_and_carries_no_action_over():
    patrol = Patrol().do("a", "gain:red", "redraw", "pass", "pass")
    assert [(deck.tokens, deck.passed) for deck in patrol.view.decks] == [(3, False)] * 2
    assert {space.used for space in patrol.view.spaces} == {0}
    assert {"gain:red", "redraw"} <= set(patrol.do("b").ask.options)


def test_no_track_drifts_between_rounds():
    assert Patrol().sit_out(3).view.tracks == {"mood": 5, "war": 0, "asteroid": 5}


@pytest.mark.parametrize(("refill", "sizes", "kept"), [("none", 3, 3), ("top_up", 4, 3), ("fresh", 4, 0)])
def test_hands_between_rounds(refill, sizes, kept):
    patrol = holding("", refill=refill).arrange("a", draw=[f"idle-{n}" for n in range(13, 17)])
    patrol.do("play:trick-1", "pass", "pass")
    assert len(patrol.hand("a")) == sizes
    assert len({"idle-1", "idle-2", "idle-3"} & set(patrol.hand("a"))) == kept


def test_there_is_no_hand_limit_and_topping_up_takes_nothing_away():
    assert len(after_playing("draw 3", refill="top_up").do("pass", "pass").hand("a")) == 6


def test_an_events_effects_resolve_before_any_action_and_its_requirement_waits_for_cleanup():
    patrol = Patrol(event("Storm", "mood -1", needs="1 red played", failure="mood -2")).meet("Storm")
    assert (patrol.view.tracks["mood"], patrol.ask.kind) == (4, "starter")
    assert patrol.sit_out().view.tracks["mood"] == 2


def test_a_requirement_counts_the_whole_teams_plays_in_this_round_only():
    patrol = Patrol(event("Calm i", needs="2 white played", success="war +3", failure="war -3"))
    patrol.arrange("a", hand=["idle-1", "idle-2"]).arrange("b", hand=["idle-3"])
    patrol.do("a", "play:idle-1", "pass", "pass")
    patrol.do("a", "play:idle-2")
    assert (patrol.view.event.met, patrol.view.event.needs[0].progress) == (False, "1 of 2")
    patrol.do("play:idle-3")
    assert (patrol.view.event.met, patrol.view.tracks["war"]) == (True, 0)
    assert patrol.do("pass", "pass").view.tracks["war"] == 3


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
    patrol = Patrol(event("Task", "war -2", needs=needs, success="asteroid +1", failure="asteroid -1")).meet(
        "Task"
    )
    patrol.arrange("a", hand=["idle-1"]).do("a", "play:idle-1", "effort:war:+1", "pass", "pass")
    assert patrol.view.tracks["asteroid"] == (6 if met else 4)


def test_the_table_judges_a_manual_requirement():
    patrol = Patrol(event("Sing", needs="Manual", success="mood +1")).meet("Sing").sit_out()
    assert (patrol.view.phase, patrol.ask.kind, patrol.ask.options) == (
        "cleanup",
        "option",
        ("met", "missed"),
    )
    assert patrol.do("met").view.tracks["mood"] == 6


def test_either_seat_may_make_an_events_choice():
    fork = event("Fork", option1="Left", effect1="mood -1", option2="Right", effect2="war -1")
    patrol = Patrol(fork).meet("Fork")
    assert (patrol.view.phase, patrol.ask.kind, patrol.ask.seats) == ("event", "option", ("s1", "s2"))
    assert patrol.do("2").view.tracks == {"mood": 5, "war": -1, "asteroid": 5}


def test_a_game_still_on_after_the_deciding_event_is_lost():
    patrol = Patrol().sit_out(5)
    assert (patrol.view.event.deciding, patrol.view.events_left, patrol.result) == (True, 0, None)
    assert patrol.sit_out().result == ("nobody", "Finale")


def test_the_deciding_event_can_win():
    finale = event("Finale", phase="iv", deciding=True, needs="war at least 0", success="win")
    assert Patrol(finale).sit_out(6).result == ("crew", "Finale")


def test_solo_alternates_two_decks_on_one_seat_with_one_effort_and_a_redraw_each():
    patrol = Patrol(seats=("s1",)).do("a", "effort:war:+1")
    assert (patrol.view.acting, patrol.ask.seats, patrol.offers("effort")) == ("b", ("s1",), [])
    patrol.do("redraw", "redraw", "gain:red")
    assert patrol.offers("gain") == patrol.offers("redraw") == []
    assert [(deck.label, deck.tokens) for deck in patrol.view.decks] == [("Deck A", 1), ("Deck B", 1)]


def test_a_card_that_draws_and_grants_an_action_cannot_cycle_for_ever():
    patrol = Patrol(skill("Again", "draw 1; extra action", copies=2))
    patrol.arrange("a", hand=["again-1"], draw=["again-2"]).do("a")
    plays = 0
    while patrol.view.round == 1:
        mine = patrol.view.acting == "a"
        plays += mine
        patrol.do(patrol.offers("play")[0] if mine else "pass")
    assert plays == 8
