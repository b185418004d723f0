from itertools import combinations
from random import Random

import pytest
import zxingcpp
from PIL import Image

from support import gallery
from support.box import ADDRESS, STARTER, bench
from tablebox_device.config import BUTTONS
from tablebox_device.screens.fonts import BOLD, HUGE, SMALL
from tablebox_device.screens.frames import Frame
from tablebox_device.screens.names import Names
from tablebox_device.screens.pictures import Listing, Page, Poster, Row
from tablebox_game.table import BOX


def check_frame(frame, names, beats=(0,)):
    for beat in beats:
        canvas = frame._replace(beat=beat).draw(names)
        for words, (left, top, right, bottom) in canvas.written:
            assert left >= 0 <= top, words
            assert right <= 127, words
            assert bottom <= 64, words
            assert any(all(map(font.has, words)) for font in (SMALL, BOLD, HUGE)), words
        for (one, a), (other, b) in combinations(canvas.written, 2):
            shared = min(a[2], b[2]) - max(a[0], b[0]), min(a[3], b[3]) - max(a[1], b[1])
            assert shared[0] <= 0 or shared[1] <= 1, f"{one!r} runs into {other!r}"


def check_screen(box, beats=(0,)):
    box.box.turn()
    frames = box.box.glass.frames().values()
    assert any(frame.picture and frame.picture.hint for frame in frames), box.text()
    for frame in frames:
        check_frame(frame, box.box.glass.names, beats)


@pytest.mark.parametrize("sheet", gallery.SHEETS)
def test_no_screen_in_the_gallery_is_clipped_and_each_has_a_hint(sheet, tmp_path):
    for _, box in gallery.tour(sheet, tmp_path):
        check_screen(box, range(4))


@pytest.mark.parametrize("settings", ["", STARTER, "[[display]]\nbus = 1\n[[display]]\nbus = 2"])
@pytest.mark.parametrize(("game", "cards"), [(g, c) for g in ("calypso", "fleet") for c in ("pack", "table")])
def test_random_presses_never_break_or_clip_a_screen(tmp_path, settings, game, cards):
    generator = Random(f"{settings}{game}{cards}")
    with bench(tmp_path, settings) as box:
        for name in gallery.NAMES[2 : 8 if game == "calypso" else 4]:
            box.table.add_seat(BOX, "box", name)
        box.table.start(BOX, game, {"cards": cards})
        buttons = [button for button in (*BUTTONS, *["ok"] * 4) if button in box.config.all_buttons]
        for _ in range(120):
            box.press(generator.choice(buttons), hold=generator.random() < 0.15)
            check_screen(box)


@pytest.mark.parametrize(
    "picture",
    [
        lambda text: Page("TITLE", (text,), hint=(("ok", "Go"),)),
        lambda text: Page("TITLE", (Row(text, "value"),)),
        lambda text: Poster("TITLE", text),
        lambda text: Listing(text, (Row("one"),), 0),
        lambda text: Listing("TITLE", (Row("one"), Row(text, ticked=True)), 1),
        lambda text: Listing("TITLE", (Row("one"), Row("two")), 0, text),
    ],
)
def test_a_text_of_any_length_is_shown_whole_a_page_at_a_time(picture):
    words = [f"word{n}" for n in range(60)]
    frame = Frame(picture(" ".join(words)))
    pages = [frame._replace(beat=beat).draw(Names({})).written for beat in range(30)]
    assert set(words) <= {word for page in pages for line, _ in page for word in line.split()}
    check_frame(frame, Names({}), range(30))


def test_awkward_names_are_legible_and_no_two_look_alike():
    typed = [*gallery.NAMES, "李雷雷", "Seat #2", "Ann", "שרה"]
    names = Names({f"s{n}": name for n, name in enumerate(typed, 1)})
    shown = {name: names.legible(name).replace("\xa0", " ") for name in typed}
    assert [shown[name] for name in ("Zoë", "Иван", "<b>x", "Ann")] == ["Zoë", "Иван", "<b>x", "Ann"]
    assert [shown[name] for name in ("李雷", "🚀", "Ann 🚀")] == ["Seat #2", "Seat #3", "Ann #11"]
    assert shown["Nguyễn"] == "Nguyen #10"
    assert len({SMALL.mask(name).tobytes() for name in shown.values()}) == len(typed)


def scanned(frame):
    """As a camera would meet it: the glass in a dark bezel."""
    seen = Image.new("L", (160, 96))
    seen.paste(frame, (16, 16))
    found = zxingcpp.read_barcodes(seen.resize((640, 384), Image.Resampling.NEAREST), try_invert=False)
    return [code.text for code in found]


def test_a_fresh_box_shows_the_pages_code_and_address(box):
    assert scanned(box.frames()[0]) == [ADDRESS]
    assert "10.42.0.1" in box.text(1)
    assert "mobile data" in box.text()


def test_the_wifi_code_comes_first_with_its_text(tmp_path):
    with bench(tmp_path, '[wifi]\nssid = "Game;night"\npassword = "tulip-4821"') as box:
        assert [scanned(frame) for frame in box.frames()[:2]] == [
            [r"WIFI:T:WPA;S:Game\;night;P:tulip-4821;;"],
            [ADDRESS],
        ]
        assert "Game;night Password: tulip-4821" in box.text(1)


def test_wifi_details_too_long_for_a_code_are_shown_as_text(tmp_path):
    with bench(tmp_path, f'[wifi]\nssid = "Upstairs"\npassword = "{"long " * 12}"') as box:
        assert scanned(box.frames()[0]) == []
        assert "Upstairs Password: long" in box.text(1)


def test_the_join_code_is_one_press_away_in_a_game(board):
    board.hold("ok")
    assert scanned(board.frames()[0]) == [ADDRESS]
