import base64
import io
import os
import queue
import threading

import pytest
import zxingcpp
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageOps

from support.table import Evening
from tablebox_device import config
from tablebox_device.drivers import escpos
from tablebox_device.drivers.printer import Printer
from tablebox_device.mock.serial import MockPrinter
from tablebox_device.printing import receipts
from tablebox_device.printing.receipts import PaperFormat

NAMES = {"s1": "Zoë", "s2": "李雷", "s3": "🚀", "s4": "Łukasz", "s5": "Sam"}
NARROW = PaperFormat(32)


def printer_at(port, **options):
    return Printer(
        config.PrinterSettings(port=str(port), baud=19200, columns=32), **{"paced": False, **options}
    )


def words(far_end):
    return " ".join(line.text.rstrip("~").strip() for line in far_end.paper())


def scanned(far_end):
    urls = [line.picture for line in far_end.paper() if line.picture]
    pictures = [Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))) for url in urls]
    assert all(picture.width <= 384 for picture in pictures)
    return [zxingcpp.read_barcode(ImageOps.expand(each.convert("L"), 32, 255)).text for each in pictures]


def test_a_line_is_sent_as_the_standard_spells_it():
    assert escpos.START.data == bytes.fromhex("1b40 1c2e 1b7400")
    sent = escpos.line("Zoë", escpos.BOLD | escpos.TALL, centred=True).data
    assert sent == bytes.fromhex("1b2118 1b6101 1b7400 5a6f89 0a")


def test_the_join_ticket_scans_as_the_wifi_and_then_the_page(printer, far_end, finish):
    assert (
        finish(printer, receipts.join_ticket, "http://10.42.0.1/", "Table;box", "k7mwp3xq").state == "ready"
    )
    assert scanned(far_end) == [r"WIFI:T:WPA;S:Table\;box;P:k7mwp3xq;;", "http://10.42.0.1/"]
    assert "Network: Table;box Password: k7mwp3xq" in words(far_end)


def test_the_longest_wifi_code_still_fits_the_paper(printer, far_end, finish):
    finish(printer, receipts.join_ticket, "http://10.42.0.1/", ";" * 32, ";" * 63)
    assert scanned(far_end)[0].count(r"\;") == 95


def test_with_no_wifi_set_the_ticket_has_only_the_page(printer, far_end, finish):
    finish(printer, receipts.join_ticket, "http://192.168.1.20/")
    assert scanned(far_end) == ["http://192.168.1.20/"]


def test_a_slip_has_the_name_then_a_gap_then_the_secret(printer, far_end, finish):
    finish(printer, receipts.slip, "Zoë", "Pirate", ["You saw Sam."])
    lines = [line.text for line in far_end.paper()]
    fold = next(index for index, text in enumerate(lines) if "- fold -" in text)
    assert lines[0] == "Zoë"
    assert lines[fold - 5 : fold] == [""] * 5
    assert [text.rstrip("~ ") for text in lines[fold + 1 : fold + 3]] == ["PIRATE", "You saw Sam."]


@given(title=st.text(), lines=st.lists(st.text(max_size=200), max_size=30), columns=st.integers(24, 80))
def test_every_secret_takes_the_same_lines_bytes_and_time(title, lines, columns):
    def outside(paper):
        return [(len(piece.data), piece.seconds) for piece in paper]

    shortest = receipts.slip(PaperFormat(columns), "Zoë", "Loyal", [])
    assert outside(receipts.slip(PaperFormat(columns), "Zoë", title, lines)) == outside(shortest)


def test_a_secret_too_long_for_the_slip_says_where_the_rest_is(printer, far_end, finish):
    finish(printer, receipts.slip, "Zoë", "Spy", ["A note."] * 40)
    assert "More: look on the box." in words(far_end)


def test_names_that_the_printer_cannot_spell_get_their_seat_numbers(printer, far_end, finish):
    names = [receipts.paper_name(NARROW, seat, name) for seat, name in NAMES.items()]
    finish(printer, receipts.result, "Crew", [", ".join(names)])
    assert "Zoë, Seat 2, Seat 3, Łukasz" in words(far_end)


@given(st.text(st.characters() | st.sampled_from("\x1b\x1d\x10\x00\x7f\n\r\x85")))
def test_no_text_carries_a_control_byte(text):
    letters = escpos.line(text).data[9:-1]
    assert all(byte >= 0x20 and byte != 0x7F for byte in letters)


@pytest.mark.parametrize(("letter", "sent"), [("ñ", "00 a4"), ("Á", "02 b5"), ("ł", "12 88"), ("Ż", "12 bd")])
def test_a_line_picks_the_code_page_that_has_its_letters(letter, sent):
    assert escpos.line(letter).data.endswith(bytes.fromhex(f"1b74 {sent} 0a"))


def test_spanish_german_and_polish_come_out_whole(printer, far_end, finish):
    lines = ["¿¡«áéíóúüñÁÉÍÓÚÜÑ»", "äöüßÄÖÜ", "ąćęłńóśźżĄĆĘŁŃÓŚŹŻ"]
    finish(printer, receipts.result, "", [*lines, "„ẞ“ – …", "Iñigo ma żółć"])
    assert words(far_end).strip() == " ".join([*lines, '"SS" - ...', "Inigo ma żółć"])


@pytest.mark.parametrize(
    ("pages", "printed"), [((437,), "¿Lukasz (seat 1): Größe, zólc?"), ((), "Lukasz (seat 1): Grosse, zolc?")]
)
def test_a_printer_that_lacks_a_page_gets_plain_letters(printer, far_end, finish, pages, printed):
    form = PaperFormat(32, code_pages=pages)
    paper = receipts.result(form, "", [f"¿{receipts.paper_name(form, 's1', 'Łukasz')}: Größe, żółć?"])
    finish(printer, lambda _: paper)
    assert words(far_end).strip() == printed
    assert all(b"\x1bt\x00" in piece.data for piece in paper)


def test_a_name_that_spells_a_command_is_printed_as_letters(printer, far_end, finish):
    finish(printer, receipts.slip, receipts.paper_name(NARROW, "s1", "Al\x1b@\x1dV0"), "Loyal", [])
    assert far_end.paper()[0].text == "Al@ V0 (seat 1)"


def test_a_slip_that_met_no_paper_is_reported_and_never_comes_out_later(printer, far_end, finish):
    far_end.has_paper = False
    report = finish(printer, receipts.slip, "Zoë", "Pirate", [])
    assert (report.state, report.printed) == ("no_paper", False)
    far_end.has_paper = True
    finish(printer, receipts.result, "Crew win", [])
    assert words(far_end).strip() == "Crew win"


def test_paper_that_runs_out_during_a_slip_is_reported(finish):
    def run_out():
        far_end.has_paper = far_end.has_paper and not far_end.paper()

    with MockPrinter(run_out) as far_end, printer_at(far_end.port, answer_seconds=30) as printer:
        assert finish(printer, receipts.result, "", []).state == "no_paper"


def test_a_printer_with_no_return_line_is_printed_to_and_reported_as_silent(finish):
    fed = threading.Event()
    with MockPrinter(lambda: "Crew win" in words(far_end) and fed.set()) as far_end:
        far_end.answers = False
        with printer_at(far_end.port, answer_seconds=0.01) as printer:
            report = finish(printer, receipts.result, "Crew win", [])
        assert (report.state, report.printed) == ("no_answer", True)
        assert fed.wait(60)


@pytest.mark.parametrize(("answer", "state"), [(b"\x00", "ready"), (b"\x04", "no_paper")])
def test_a_panel_printer_is_asked_in_its_own_way(answer, state):
    far, near = os.openpty()
    reports = queue.SimpleQueue()
    with printer_at(os.ttyname(near), answer_seconds=1) as printer:
        printer.check(reports.put)
        heard = b""
        while not heard.endswith(b"\x1bv\x00"):
            heard += os.read(far, 16)
        os.write(far, answer)
        assert reports.get(timeout=60).state == state
    os.close(far)
    os.close(near)


def test_a_missing_printer_is_named_and_works_once_it_is_plugged_in(tmp_path, far_end, finish):
    with printer_at(tmp_path / "printer", answer_seconds=30) as printer:
        report = finish(printer, receipts.result, "Crew win", [])
        assert report.message == f"No printer: {tmp_path}/printer is not there."
        assert not report.printed
        (tmp_path / "printer").symlink_to(far_end.port)
        assert finish(printer, receipts.result, "Crew win", []).state == "ready"


def test_a_printer_pulled_out_in_mid_job_is_reported():
    far, near = os.openpty()
    reports = queue.SimpleQueue()
    with printer_at(os.ttyname(near), answer_seconds=30) as printer:
        printer.queue(receipts.result(NARROW, "Crew win", []), reports.put)
        os.read(far, 1)
        os.close(far)
        assert reports.get(timeout=60).state == "missing"
    os.close(near)


def test_a_stalled_printer_holds_up_no_caller_and_its_queue_is_bounded(printer, far_end):
    release, reports = threading.Event(), queue.SimpleQueue()
    printer.check(lambda _: release.wait())
    for _ in range(40):
        printer.queue(receipts.slip(NARROW, "Zoë", "Loyal", []), reports.put)
    assert reports.get_nowait().state == "busy"
    release.set()


def test_a_caller_that_fails_does_not_stop_the_printer(printer, finish):
    printer.check(lambda _: 1 / 0)
    assert finish(printer, lambda form: ()).state == "ready"


@pytest.mark.parametrize("cards", ["pack", "table"])
def test_every_role_at_a_full_table_of_long_names_fits_its_slip(tmp_path, cards):
    evening = Evening(tmp_path)
    names = {evening.join(name): name for name in (letter * 20 for letter in "ABCDEFGHIJKL")}
    evening.start(cards=cards, ace=True, spy=True)
    secrets = {seat: evening.private(seat).secret for seat in names}
    evening.close()
    for seat, secret in secrets.items():
        paper = receipts.slip(NARROW, names[seat], secret.title, secret.lines)
        printed = b"".join(piece.data[9:] for piece in paper).decode("cp437").replace("~", "")
        assert "".join(escpos.printable("".join(secret.lines)).split()) in "".join(printed.split())
