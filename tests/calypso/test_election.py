import pytest

from support.voyage import SIX, Voyage


def at_the_vote(seed=0, **conditions):
    return Voyage(seed=seed).marked(**conditions).to_vote()


def waiting(voyage):
    return [(ask.kind, *ask.seats) for ask in voyage.asks]


def actions(voyage):
    return {ask.kind: ask for ask in voyage.game.actions(voyage.state)}


def test_everyone_has_one_personal_ballot_and_may_vote_for_themselves():
    assert [(ask.seats, ask.options, ask.personal) for ask in at_the_vote().asks] == [
        ((seat,), SIX, True) for seat in SIX
    ]


def test_most_votes_wins_without_a_majority():
    voyage = at_the_vote().vote(Ann="Ann", Bob="Dev", Cat="Cat", Dev="Dev", Eve="Eve", Fay="Fay")
    assert voyage.public.captain == "Dev"
    assert list(voyage.public.tally.items())[:2] == [("Dev", 2), ("Ann", 1)]


def test_ballots_are_shown_together_at_the_close():
    voyage = at_the_vote().vote(Fay="Ann", Eve="Ann", Dev="Ann", Cat="Bob", Bob="Bob")
    assert (voyage.public.ballots, voyage.public.tally, voyage.public.voted) == ({}, {}, SIX[1:])
    assert (voyage.step.events, voyage.step.disclosed) == ((), False)
    voyage.vote(Ann="Ann")
    assert list(voyage.public.ballots.items()) == list(
        zip(SIX, ["Ann", "Bob", "Bob", "Ann", "Ann", "Ann"], strict=True)
    )
    assert voyage.step.disclosed


def test_the_vote_does_not_wait_for_crazy_players_who_can_still_be_captain():
    voyage = at_the_vote(crazy=SIX[:4])
    assert voyage.vote(Eve="Ann", Fay="Ann").public.captain == "Ann"


def test_demoted_and_injured_players_vote_but_nobody_votes_for_the_demoted():
    voyage = at_the_vote(demoted=["Ann"], injured=["Bob"])
    assert (voyage.public.voters, voyage.ask.options) == (SIX, SIX[1:])
    assert voyage.closed == {"Ann": "Demoted players cannot be Captain"}


def test_a_lone_candidate_is_elected_without_a_vote():
    voyage = at_the_vote(demoted=SIX[1:])
    assert (voyage.public.captain, voyage.public.phase) == ("Ann", "evacuate")


def test_if_everyone_is_demoted_anyone_may_stand():
    assert at_the_vote(demoted=SIX).ask.options == SIX


def test_if_everyone_is_crazy_all_candidates_tie_and_the_trusted_decide():
    voyage = at_the_vote(crazy=SIX, trusted=["Cat"], demoted=["Fay"])
    assert (waiting(voyage), voyage.ask.options) == ([("tiebreak", "Cat")], SIX[:5])


def test_if_everyone_is_crazy_and_nobody_is_trusted_everyone_votes():
    assert waiting(at_the_vote(crazy=SIX)) == [("vote", seat) for seat in SIX]


@pytest.mark.parametrize(("trusted", "kind"), [([], "vote"), (["Ann"], "tiebreak")])
def test_a_crew_that_is_all_demoted_and_all_crazy_still_elects(trusted, kind):
    ask = at_the_vote(crazy=SIX, demoted=SIX, trusted=trusted).ask
    assert (ask.kind, ask.options) == (kind, SIX)


def test_a_trusted_player_chooses_among_the_tied():
    voyage = at_the_vote(trusted=["Eve"]).split_vote()
    assert (waiting(voyage), voyage.ask.options) == ([("tiebreak", "Eve")], ("Ann", "Bob"))
    assert voyage.answer("tiebreak", "Bob").public.captain == "Bob"


@pytest.mark.parametrize("conditions", [{"crazy": ["Ann", "Cat"]}, {"demoted": ["Cat"]}])
@pytest.mark.parametrize("trusted", ["Ann", "Cat"])
def test_a_trusted_player_breaks_the_tie_though_tied_crazy_or_demoted(trusted, conditions):
    voyage = at_the_vote(trusted=[trusted], **conditions).split_vote()
    assert voyage.answer("tiebreak", "Ann", by=trusted).public.captain == "Ann"


def test_several_trusted_players_elect_only_when_all_have_agreed():
    voyage = at_the_vote(trusted=["Cat", "Dev"]).split_vote()
    other = voyage.ask
    voyage.answer("tiebreak", "Bob", by="Dev")
    assert (voyage.public.captain, voyage.asks) == (None, (other,))
    assert voyage.answer("tiebreak", "Bob", by="Cat").public.captain == "Bob"


def test_if_the_trusted_disagree_the_crew_votes_again_and_they_are_asked_afresh():
    voyage = (
        at_the_vote(trusted=["Cat", "Dev"]).split_vote().answer("tiebreak", "Ann").answer("tiebreak", "Bob")
    )
    assert (voyage.ask.kind, voyage.public.vote) == ("vote", 2)
    assert waiting(voyage.split_vote()) == [("tiebreak", "Cat"), ("tiebreak", "Dev")]


def test_a_revote_is_no_run_off_and_keeps_no_old_ballot():
    voyage = at_the_vote()
    first = voyage.asks
    voyage.split_vote()
    assert [(ask.options, ask.serial) for ask in voyage.asks] == [(SIX, 2)] * 6
    assert not set(first) & set(voyage.asks)
    assert (voyage.public.tied, voyage.public.voted) == (("Ann", "Bob"), ())
    assert voyage.vote(Ann="Fay").public.ballots == {}
    assert voyage.answer("close_vote").public.tally == {"Fay": 1}


def test_from_the_third_tie_on_the_team_may_vote_again_or_draw_lots():
    voyage = at_the_vote().split_vote().split_vote()
    assert voyage.ask.kind == "vote"
    ask = voyage.split_vote().ask
    assert (ask.kind, ask.seats, ask.options) == ("deadlock", SIX, ("revote", "random"))
    assert voyage.answer("deadlock", "revote").split_vote().ask.kind == "deadlock"


def test_lots_are_drawn_among_the_tied():
    voyages = [at_the_vote(seed).split_vote().split_vote().split_vote("Cat", "Eve") for seed in range(8)]
    assert {voyage.answer("deadlock", "random").public.captain for voyage in voyages} == {"Cat", "Eve"}
    assert all(voyage.step.disclosed for voyage in voyages)


def test_trusted_players_who_never_agree_over_a_crazy_crew_reach_a_deadlock():
    voyage = at_the_vote(crazy=SIX, trusted=["Ann", "Bob"])
    for _ in range(3):
        voyage.answer("tiebreak", "Ann").answer("tiebreak", "Bob")
    assert voyage.ask.kind == "deadlock"


def test_the_table_can_close_a_vote_with_ballots_missing():
    voyage = at_the_vote()
    assert "close_vote" not in actions(voyage)
    assert actions(voyage.vote(Ann="Cat"))["close_vote"].confirm
    assert (voyage.answer("close_vote").public.captain, voyage.step.disclosed) == ("Cat", True)


def test_an_entered_captain_drops_the_open_ballots_unseen():
    one, other = (at_the_vote(demoted=["Fay"]).vote(Ann=candidate) for candidate in ("Bob", "Cat"))
    entering = actions(one)["enter_captain"]
    assert (entering.options, entering.confirm) == (SIX[:5], True)
    assert one.answer("enter_captain", "Dev").step == other.answer("enter_captain", "Dev").step
    assert (one.public.captain, one.step.disclosed, actions(one)) == ("Dev", False, {})


def test_a_captain_entered_during_a_tiebreak_is_one_of_the_tied():
    assert actions(at_the_vote(trusted=["Eve"]).split_vote())["enter_captain"].options == ("Ann", "Bob")


def test_a_second_vote_is_asked_in_other_words():
    voyage = at_the_vote().vote(**{seat: seat for seat in SIX})
    assert voyage.question.text == "Vote again for Acting Captain"
