"""The PDFs are read back by Poppler, which shares no code with what wrote them."""

import io
import re
import subprocess
from html import unescape

import pytest
from PIL import Image, ImageChops

from support.fake_game import Dish, fake_pack
from tablebox_game.packs import builtin
from tablebox_game.packs.pdf.sheets import print_pack

pytestmark = pytest.mark.usefixtures("fake_game")

CARD = (180, 252)  # 2.5 by 3.5 inches, in points
PAPERS = {"a4": (595.28, 841.89), "letter": (612, 792)}


def poppler(*command, pdf):
    return subprocess.run(command, input=pdf, capture_output=True, check=True).stdout


def pages(pdf):
    """Each page's words, with their left, top, right and bottom."""
    found = poppler("pdftotext", "-bbox", "-", "-", pdf=pdf).decode().split("<page ")[1:]
    pattern = r'<word xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)</word>'
    return [
        [(unescape(word), *map(float, box)) for *box, word in re.findall(pattern, page)] for page in found
    ]


def slot(x, y, paper):
    """The column and row of a point, in cards from the grid's top left corner."""
    return tuple(
        (at - size / 2) / card + 1.5 for at, size, card in zip((x, y), PAPERS[paper], CARD, strict=True)
    )


@pytest.mark.parametrize("paper", PAPERS)
def test_each_back_lands_behind_its_own_card_when_the_sheet_turns_on_its_long_edge(paper):
    dishes = [Dish(name=f"Front{number}", note=f"Back{number}") for number in range(8)]
    fronts, backs, _ = pages(print_pack(fake_pack(*dishes), paper).pdf)
    for number in range(8):
        ((_, left, top, right, _),) = (word for word in fronts if word[0] == f"Front{number}")
        column, row = slot((left + right) / 2, top, paper)
        assert (column, int(row)) == (pytest.approx(number % 3 + 0.5, abs=0.01), number // 3)
        ((_, left, top, right, bottom),) = (word for word in backs if word[0] == f"Back{number}")
        behind = slot(PAPERS[paper][0] - (left + right) / 2, (top + bottom) / 2, paper)
        assert behind == pytest.approx((column, number // 3 + 0.5), abs=0.01)


@pytest.mark.parametrize(
    "text", ["Wordy words. " * 230, "W" * 1500, "a\n" * 150], ids=["long", "unbroken", "many lines"]
)
def test_any_text_stays_on_its_card_and_none_is_lost(text):
    printed = print_pack(fake_pack(Dish(name="Q" * 80, text=text, effect="ants +1")))
    words = pages(printed.pdf)[0]
    for _, left, top, right, bottom in words:
        assert all(0.05 < place < 0.95 for place in (*slot(left, top, "a4"), *slot(right, bottom, "a4")))
    assert "".join(text.split()) + "ants+1" in "".join(word for word, *_ in words)
    assert printed.cramped == ("Q" * 80,)


def test_accents_print_markup_stays_text_and_a_missing_letter_is_reported():
    printed = print_pack(fake_pack(Dish(name="Zoë", text="Łódź **Ωμέγα** <b>Щи</b> {nb} (x\\) 雷")))
    words = [word for word, *_ in pages(printed.pdf)[0]]
    assert words == ["Zoë", "Dish", "Łódź", "**Ωμέγα**", "<b>Щи</b>", "{nb}", "(x\\)", "□", "Lunch"]
    assert printed.missing == "雷"


def test_every_copy_is_printed_and_surprises_have_sheets_of_their_own():
    printed = print_pack(fake_pack(Dish(name="Trifle", secret=True), Dish(name="Pie", copies=4)))
    counts = [[word for word, *_ in page if word in ("Pie", "Trifle")] for page in pages(printed.pdf)]
    assert counts == [["Pie"] * 4, [], ["Trifle"], [], []]
    assert printed.covered_from == 3


@pytest.mark.parametrize(
    ("game", "needed"),
    [
        (
            "calypso",
            {"Loyal", "Alien", "Mutant", "Pirate", "Robot", "Crazy", "Demoted", "Injured", "Trusted"},
        ),
        ("fleet", {"Exhaustion"}),
    ],
)
def test_a_built_in_pack_prints_whole_and_legible_in_black_and_white(game, needed):
    printed = print_pack(builtin(game), "letter")
    *cards, rules = pages(printed.pdf)
    assert needed <= {word for page in cards for word, *_ in page}
    assert (printed.cramped, printed.missing) == ((), "")
    assert len(rules) > 150
    assert all(bottom - top > 7 and bottom < 792 - 30 for _, _, top, _, bottom in rules)
    picture = Image.open(io.BytesIO(poppler("pdftoppm", "-r", "30", "-l", "1", "-", pdf=printed.pdf)))
    assert not ImageChops.difference(picture, picture.convert("L").convert("RGB")).getbbox()
