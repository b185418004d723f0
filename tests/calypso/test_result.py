"""A result says all that a past game needs."""

from support.calypso_driver import CalypsoDriver


def test_the_details_give_every_role_the_medals_the_ballots_and_who_knew_what():
    driver = CalypsoDriver(roles=("spy", "alien", "pirate"), card="check right").to_vote()
    driver.vote(Ann="Bob", Bob="Bob", Cat="Bob", Dev="Bob", Eve="Fay", Fay="Fay")
    result = driver.answer("evacuees", "Ann", "Cat").answer("reveal").public.result
    assert result.details == (
        "Eve was the Alien.",
        "Fay was the Pirate.",
        "Dev was the Spy.",
        "Ann, Bob and Cat were Loyal.",
        "Ann, Bob, Cat and Dev each earned 2 Space Medals.",
        "The Saboteur card left out was the Mutant.",
        "Ann, Bob, Cat and Dev voted for Bob.",
        "Eve and Fay voted for Fay.",
        "Bob was Acting Captain.",
        "The shuttle launched with Ann and Cat aboard.",
        "Dev, Eve and Fay saw each other in the Conspiracy.",
        "In turn 1, Ann was told: Fay is a Saboteur.",
    )
    assert result.ballots == driver.public.ballots != {}


def test_a_game_with_no_ballots_launch_or_winner_claims_none():
    result = CalypsoDriver().marked(injured=["Bob", "Cat", "Dev", "Eve"]).finish("Ann").public.result
    assert "Ann was Acting Captain, with no ballots counted." in result.details
    assert not [line for line in result.details if "earned" in line or "launched" in line or "voted" in line]
