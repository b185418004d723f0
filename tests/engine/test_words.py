import pytest

from tablebox_game.words import Words

WORDS = Words(
    {"gave": "{a:seat} gave {what:term} to {b:seats}", "drew": "{n:card|cards}", "injured": "Injured"},
    {"s1": "{what}", "s2": "Bob", "s3": "Cy"},
)


@pytest.mark.parametrize(
    ("seats", "listed"), [((), "nobody"), (("s2",), "Bob"), (("s2", "s3", "s2"), "Bob, Cy and Bob")]
)
def test_names_are_listed_as_typed_and_never_read_as_templates(seats, listed):
    assert WORDS.say("gave", a="s1", what="injured", b=seats) == f"{{what}} gave Injured to {listed}"


def test_what_is_built_once_is_kept_for_its_values_but_not_for_ever():
    words = Words({"drew": "{n:card|cards}"})

    def drew(n, words):
        return [words.say("drew", n=n)]

    first = words.once(drew, 1)
    assert (first, words.once(drew, 2)) == (["1 card"], ["2 cards"])
    assert words.once(drew, 1) is first
    assert [words.once(drew, n) for n in range(2, 1000)][-1] == ["999 cards"]
    assert words.once(drew, 1) is not first


def test_a_counted_noun_agrees_with_its_number():
    assert [WORDS.say("drew", n=n) for n in (0, 1, 2)] == ["0 cards", "1 card", "2 cards"]


@pytest.mark.parametrize(("card", "said"), [("Who?", "It is Who? Next."), ("Tea", "It is Tea. Next.")])
def test_a_name_that_ends_a_sentence_by_itself_gets_no_full_stop(card, said):
    assert Words({"is": "It is {card}. Next."}).say("is", card=card) == said
