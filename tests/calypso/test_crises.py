import pytest

from support.voyage import SIX, Voyage
from tablebox_game.calypso.cards import Crisis
from tablebox_game.calypso.views import ROLE_LINES

OTHERS = SIX[1:]


def dilemma(first, second, always=""):
    return Crisis(
        name="Dilemma", effect=always, option1="This", effect1=first, option2="That", effect2=second
    )


def turns(voyage):
    return [event.values["seat"] for event in voyage.events if event.kind == "turned_over"]


class TestTurns:
    @pytest.mark.parametrize("players", [6, 12])
    def test_each_player_turns_over_one_card_and_then_the_crew_votes(self, players):
        voyage = Voyage(players).to_vote()
        assert turns(voyage) == list(voyage.crew)
        assert (voyage.public.phase, voyage.public.acting, voyage.public.unplayed) == ("vote", None, ())

    def test_a_card_is_shown_to_everyone_when_it_is_turned_over(self):
        voyage = Voyage(card="give injured to chosen").conspire().answer("first", "Ann")
        assert (voyage.public.card, voyage.step.disclosed) == (None, False)
        voyage.answer("turn_over")
        assert voyage.public.card.rules == ("Make another player Injured.",)
        assert (voyage.public.unplayed, voyage.step.disclosed) == (SIX, True)

    def test_the_next_player_must_still_have_a_crisis(self):
        voyage = Voyage().turn_over().answer("next", "Dev").answer("turn_over")
        assert (voyage.ask.seats, voyage.ask.options) == (("Dev",), ("Bob", "Cat", "Eve", "Fay"))
        assert voyage.closed["Ann"] == "Has no Crisis left to play"

    def test_nobody_is_asked_who_goes_next_with_one_player_left_or_none(self):
        voyage = Voyage().turn_over()
        for seat in SIX[1:5]:
            voyage.answer("next", seat).answer("turn_over")
        assert (voyage.ask.kind, voyage.ask.seats) == ("turn_over", ("Fay",))
        assert voyage.answer("turn_over").ask.kind == "vote"

    def test_a_player_who_holds_the_only_card_left_plays_it(self):
        voyage = Voyage(card="deal crisis to self; discard crisis of others").to_vote()
        assert turns(voyage) == ["Ann", "Ann"]

    def test_a_moved_crisis_is_played_by_its_new_holder(self):
        voyage = Voyage(card="move crisis from left to right").to_vote()
        assert sorted(turns(voyage)) == ["Ann", "Cat", "Dev", "Eve", "Fay", "Fay"]

    def test_cards_add_at_most_one_crisis_for_each_player(self):
        voyage = Voyage(card="deal crisis to everyone; deal crisis to everyone").to_vote()
        assert len(turns(voyage)) == 12


class TestTargets:
    @pytest.mark.parametrize(
        ("who", "reached"),
        [
            ("self", ["Ann"]),
            ("left", ["Bob"]),
            ("right", ["Fay"]),
            ("neighbours", ["Bob", "Fay"]),
            ("others", list(OTHERS)),
            ("everyone", list(SIX)),
            ("everyone crazy", ["Cat", "Dev"]),
        ],
    )
    def test_a_card_reaches_whom_it_names_and_conditions_never_run_out(self, who, reached):
        voyage = Voyage(card=f"give injured to {who}").marked(crazy=["Cat", "Dev"]).turn_over()
        assert voyage.holders("injured") == reached

    def test_a_player_may_choose_themselves_only_if_the_card_allows_it(self):
        assert Voyage(card="give crazy to chosen").turn_over().ask.options == OTHERS
        assert Voyage(card="give crazy to anyone").turn_over().ask.options == SIX

    def test_nobody_can_be_chosen_for_a_condition_that_they_hold(self):
        voyage = Voyage(card="give crazy to chosen").marked(crazy=["Bob"], injured=["Cat"]).turn_over()
        assert voyage.closed == {"Ann": "You cannot choose yourself", "Bob": "Already Crazy"}
        assert voyage.answer("target", "Cat").public.conditions["Cat"] == ("crazy", "injured")
        assert not voyage.step.disclosed

    def test_a_duplicate_condition_that_comes_with_no_choice_does_nothing(self):
        voyage = Voyage(card="give crazy to self").marked(crazy=["Ann"]).turn_over()
        assert (voyage.public.conditions["Ann"], voyage.ask.kind) == (("crazy",), "next")

    @pytest.mark.parametrize(
        "effect", ["give crazy to chosen", "lift injured from anyone", "move crazy from chosen to chosen"]
    )
    def test_a_card_with_no_legal_target_does_nothing_and_the_turn_goes_on(self, effect):
        voyage = Voyage(card=effect).marked(crazy=OTHERS).turn_over()
        assert (voyage.holders("crazy"), voyage.ask.kind) == (list(OTHERS), "next")
        assert "applies to nobody" in voyage.said[-1]

    def test_with_too_few_targets_a_card_takes_as_many_as_it_can(self):
        voyage = Voyage(card="give crazy to 3 chosen").marked(crazy=SIX[:4]).turn_over()
        assert (voyage.ask.options, voyage.ask.pick) == (("Eve", "Fay"), 2)

    def test_a_random_target_is_any_other_player_who_qualifies(self):
        voyages = [
            Voyage(card="lift crazy from random", seed=seed).marked(crazy=SIX[:4]) for seed in range(20)
        ]
        cured = {tuple(set(SIX[:4]) - set(voyage.turn_over().holders("crazy"))) for voyage in voyages}
        assert cured == {("Bob",), ("Cat",), ("Dev",)}

    def test_them_is_whoever_was_picked_last(self):
        voyage = Voyage(card="give crazy to 2 chosen; give injured to self; give trusted to them").turn_over()
        assert voyage.answer("target", "Eve", "Bob").holders("trusted") == ["Bob", "Eve"]

    def test_the_space_ace_has_no_immunity(self):
        voyage = Voyage(roles=("ace", "alien", "pirate"), card="give demoted to chosen").conspire()
        voyage.answer("turn_over").answer("next", "Ann").answer("turn_over").answer("target", "Dev")
        assert voyage.holders("demoted") == ["Dev"]


class TestConditions:
    def test_a_lifted_condition_can_be_gained_again(self):
        voyage = Voyage(card="lift crazy from chosen; give crazy to chosen").marked(crazy=["Bob"]).turn_over()
        assert voyage.answer("target", "Bob").holders("crazy") == []
        assert voyage.answer("target", "Bob").holders("crazy") == ["Bob"]

    def test_lifting_everything_leaves_no_condition(self):
        voyage = Voyage(card="lift everything from chosen").marked(crazy=["Bob"], trusted=["Bob"]).turn_over()
        assert voyage.ask.options == ("Bob",)
        assert voyage.answer("target").public.conditions["Bob"] == ()

    def test_a_condition_moves_from_one_who_has_it_to_one_who_does_not(self):
        voyage = Voyage(card="move crazy from anyone to chosen").marked(crazy=["Ann", "Bob"]).turn_over()
        assert voyage.ask.options == ("Ann", "Bob")
        assert voyage.answer("target", "Ann").ask.options == SIX[2:]
        assert voyage.answer("target", "Eve").holders("crazy") == ["Bob", "Eve"]

    def test_two_players_can_swap_all_their_conditions(self):
        voyage = Voyage(card="swap conditions of self and left").marked(crazy=["Ann"], trusted=["Bob"])
        voyage.turn_over()
        assert (voyage.holders("crazy"), voyage.holders("trusted")) == (["Bob"], ["Ann"])


class TestOptions:
    def test_one_option_is_taken_and_the_card_cannot_be_declined(self):
        voyage = Voyage(card=dilemma("give crazy to self", "give injured to left")).turn_over()
        assert [(option.label, option.detail) for option in voyage.question.options] == [
            ("This", "You become Crazy."),
            ("That", "Make the player on your left Injured."),
        ]
        voyage.answer("option", "2")
        assert (voyage.holders("crazy"), voyage.holders("injured"), voyage.ask.kind) == ([], ["Bob"], "next")

    def test_the_cards_own_effect_comes_before_its_options(self):
        card = dilemma("give crazy to them", "nothing", always="give injured to chosen")
        voyage = Voyage(card=card).turn_over().answer("target", "Cat").answer("option", "1")
        assert voyage.public.conditions["Cat"] == ("crazy", "injured")

    @pytest.mark.parametrize("hopeless", ["lift crazy from chosen", "lift crazy from chosen; check them"])
    def test_an_option_with_no_target_is_not_offered(self, hopeless):
        card = dilemma(hopeless, "give crazy to self", always="give injured to random")
        voyage = Voyage(card=card).turn_over()
        assert (voyage.ask.options, list(voyage.closed)) == (("2",), ["This"])

    def test_a_card_with_no_workable_option_does_nothing(self):
        voyage = Voyage(card=dilemma("lift crazy from chosen", "lift injured from self")).turn_over()
        assert voyage.ask.kind == "next"


class TestPrivateResults:
    @pytest.mark.parametrize(
        ("effect", "chosen", "note", "text"),
        [
            ("check chosen", ["Eve"], ("loyalty", "saboteur"), "Eve is a Saboteur."),
            ("check chosen", ["Bob"], ("loyalty", "loyal"), "Bob is Loyal crew."),
            ("look at chosen", ["Fay"], ("card", "pirate"), "Fay is the Pirate."),
            (
                "scan 2 chosen",
                ["Bob", "Eve"],
                ("either", "yes"),
                "At least one Saboteur is among Bob and Eve.",
            ),
            (
                "scan 2 chosen",
                ["Bob", "Cat"],
                ("either", "no"),
                "Not a single Saboteur is among Bob and Cat.",
            ),
            ("compare 2 chosen", ["Eve", "Fay"], ("same", "yes"), "Eve and Fay are on the same side."),
            ("compare 2 chosen", ["Bob", "Fay"], ("same", "no"), "Bob and Fay are on opposite sides."),
        ],
    )
    def test_a_result_is_true_and_goes_to_one_player(self, effect, chosen, note, text):
        voyage = Voyage(card=effect).turn_over().answer("target", *chosen)
        assert voyage.notes("Ann") == [(note[0], tuple(chosen), note[1])]
        assert voyage.secret("Ann").lines[ROLE_LINES:] == (f"Turn 1: {text}",)
        assert not any(map(voyage.notes, OTHERS))
        assert voyage.step.disclosed

    def test_a_card_can_show_the_spare_saboteur(self):
        assert Voyage(card="look at spare").turn_over().notes("Ann") == [("spare", (), "mutant")]

    def test_a_result_can_be_shown_to_someone_else_but_not_to_its_subject(self):
        voyage = Voyage(card="check chosen for chosen").turn_over().answer("target", "Eve")
        assert (voyage.ask.options, voyage.step.disclosed) == (("Bob", "Cat", "Dev", "Fay"), False)
        voyage.answer("target", "Bob")
        assert (voyage.notes("Ann"), voyage.notes("Bob")) == ([], [("loyalty", ("Eve",), "saboteur")])
        assert "Bob" not in Voyage(card="check chosen for left").turn_over().ask.options

    def test_a_loyalty_check_calls_the_spy_loyal_and_a_look_shows_the_spy(self):
        voyage = Voyage(roles=("alien", "pirate", "spy"), card="check right; look at right").turn_over()
        assert [finding for *_, finding in voyage.notes("Ann")] == ["loyal", "spy"]

    @pytest.mark.parametrize(
        "effect", ["check right", "scan neighbours", "compare neighbours", "look at spare"]
    )
    def test_the_table_sees_the_same_whatever_the_result(self, effect):
        one = Voyage(card=effect).turn_over()
        other = Voyage(roles=("alien", "mutant", "loyal"), card=effect).turn_over()
        assert one.notes("Ann") != other.notes("Ann")
        assert (one.public, one.events, one.question) == (other.public, other.events, other.question)


class TestSwaps:
    def test_the_card_held_at_the_reveal_decides_side_and_medals(self):
        voyage = Voyage(card="swap allegiances of self and right").finish("Ann", "Bob", "Cat")
        assert voyage.public.result.achieved == ("Ann",)
        assert [seat for seat, won in voyage.public.result.medals.items() if won] == ["Ann", "Eve"]

    def test_whom_you_saw_stays_as_it_was_at_the_conspiracy(self):
        voyage = Voyage(card="swap allegiances of self and right").turn_over()
        assert [voyage.secret(seat).saw for seat in ("Ann", "Eve", "Fay")] == [(), ("Fay",), ("Eve",)]
        assert voyage.notes("Fay") == [("swap", ("Fay",), "loyal")]

    def test_everyone_sees_where_the_space_aces_card_goes(self):
        voyage = Voyage(roles=("ace", "alien", "pirate"), cards="table").conspire()
        assert voyage.answer("resolve", "swap:Bob:Dev").public.ace == "Bob"


class TestByHand:
    def test_with_real_cards_the_acting_player_enters_effects_until_done(self):
        voyage = Voyage(cards="table").turn_over()
        for option in ("give:crazy:Ann", "give:injured:Bob", "lift:crazy:Ann", "peek:Eve", "peek:spare"):
            voyage.answer("resolve", option, by="Ann")
            assert voyage.step.disclosed == option.startswith("peek")
        assert (voyage.holders("crazy"), voyage.holders("injured")) == ([], ["Bob"])
        assert voyage.notes("Ann") == [("card", ("Eve",), "alien"), ("spare", (), "mutant")]
        assert voyage.answer("resolve", "done").ask.options == OTHERS

    def test_give_and_lift_are_offered_wherever_they_would_change_something(self):
        options = Voyage(cards="table").marked(crazy=["Ann"]).turn_over().ask.options
        assert [option for option in options if ":crazy:" in option] == [
            *(f"give:crazy:{seat}" for seat in OTHERS),
            "lift:crazy:Ann",
        ]

    def test_looking_twice_in_a_turn_leaves_one_note(self):
        voyage = Voyage(cards="table").turn_over().answer("resolve", "peek:Eve").answer("resolve", "peek:Eve")
        assert len(voyage.notes("Ann")) == 1

    def test_a_manual_phrase_gives_the_same_controls_and_the_card_then_carries_on(self):
        voyage = Voyage(card="manual; give trusted to self").turn_over().answer("resolve", "give:crazy:Bob")
        assert (voyage.public.card.name, voyage.holders("trusted")) == ("Trial", [])
        voyage.answer("resolve", "done")
        assert (voyage.holders("crazy"), voyage.holders("trusted")) == (["Bob"], ["Ann"])


def test_a_choice_between_neighbours_says_who_they_are():
    sides = {"option1": "Push", "effect1": "give injured to left", "option2": "Duck", "effect2": "nothing"}
    voyage = Voyage(card=Crisis(name="Door", **sides)).turn_over()
    assert "Bob is on your left, and Fay on your right" in voyage.question.help
