import csv
import io
import unicodedata

import pytest

from support.fake_game import Dish, Guest, fake_pack
from tablebox_game.errors import Refusal
from tablebox_game.packs.files import read, write

pytestmark = pytest.mark.usefixtures("fake_game")

ROWS = [
    ["kind", "name", "text", "effect", "copies", "secret", "colour", "start", "game"],
    ["pack", "Lunch", "", "", "", "", "", "", "picnic"],
    ["dish", "Crème brûlée", 'Crisp, "burnt"; good\ncold', "ants +2; wasps -1", "2", "yes", "", "", ""],
    ["guest", "Zoë", "", "", "", "", "sky_blue", "-3", ""],
]
DISH = Dish(
    name="Crème brûlée", text='Crisp, "burnt"; good\ncold', effect="ants +2; wasps -1", copies=2, secret=True
)
PACK = fake_pack(DISH, Guest(name="Zoë", colour="sky_blue", start=-3))


def sheet(rows=ROWS, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n"} | dialect).writerows(rows)
    return text.getvalue()


def problems(text):
    return [(one.line, one.card, one.field, one.suggestion) for one in read(text.encode(), "csv").problems]


SAVED = {
    "clean": sheet(),
    "semicolons": sheet(delimiter=";"),
    "tabs": sheet(delimiter="\t"),
    "a sep line": "sep=|\r\n" + sheet(delimiter="|"),
    "CRLF": sheet().replace("\n", "\r\n"),
    "CR": sheet().replace("\n", "\r"),
    "no last line end": sheet().rstrip(),
    "all quoted": sheet(quoting=csv.QUOTE_ALL),
    "a title": "My cards; kind of, final\n\n" + sheet(delimiter=";"),
    "empty rows": sheet([ROWS[0], [], ROWS[1], [""] * 12, ["  "], *ROWS[2:], []]),
    "the header again": sheet([*ROWS[:3], ROWS[0], ROWS[3]]),
    "capitals": sheet([[cell.upper() for cell in ROWS[0]], *ROWS[1:]])
    .replace("dish", "Dish")
    .replace("yes", "TRUE")
    .replace("sky_blue", "Sky Blue")
    .replace("picnic", "Picnic"),
    "the game's title": sheet().replace("picnic", "A Fine Picnic"),
    "stray spaces": sheet([[f" {cell}\xa0 " for cell in row] for row in ROWS]),
    "spaces round quotes": sheet().replace(',"Crisp', ', "Crisp').replace('cold",', 'cold" ,'),
    "a typographic minus": sheet().replace("-3", "−3"),
    "numbers with a point": sheet().replace(",2,", ",2.0,"),
    "decomposed accents": unicodedata.normalize("NFD", sheet()),
    "columns in another order": sheet([row[::-1] for row in ROWS]),
    "a separator after each row": sheet([ROWS[0], *([*row, ""] for row in ROWS[1:])]),
    "an empty extra column": sheet([[*ROWS[0], "Artist"], *ROWS[1:]]),
    "the pack's row last": sheet([ROWS[0], *ROWS[2:], ROWS[1]]),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_sheet_as_people_save_it_reads_like_a_clean_one(form):
    assert read(SAVED[form].encode(), "csv").pack == PACK


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "windows-1252"])
def test_a_sheet_keeps_its_accents_in_any_usual_encoding(encoding):
    assert read(sheet().encode(encoding), "csv").pack == PACK


def test_an_effect_may_be_typed_in_a_word_processor():
    assert not problems(sheet().replace("ants +2; wasps -1", "It’s  Raining; WASPS –1"))


def test_an_unknown_column_is_kept_as_a_note():
    rows = [[*ROWS[0], "Artist", "Notes"], ROWS[1], [*ROWS[2], "Ida", "redraw"], ROWS[3]]
    checked = read(sheet(rows).encode(), "csv")
    assert checked.pack.entries[0].note == "Artist: Ida\nredraw"
    assert checked.notes == ("Artist",)


def test_a_misspelt_column_is_one_problem_at_the_header():
    assert problems("Title\n" + sheet([*ROWS, ROWS[2]]).replace("effect", "efect")) == [(2, "", "", "effect")]


def test_rows_are_numbered_as_the_spreadsheet_shows_them():
    text = "sep=,\nTitle\n\n" + sheet().replace("sky_blue", "rde")
    assert problems(text) == [(6, "Zoë", "colour", "red")]


def test_a_value_in_another_kinds_column_is_not_dropped_in_silence():
    assert problems(sheet().replace("Zoë,,", "Zoë,,ants +1")) == [(4, "Zoë", "effect", "")]


def test_an_unquoted_comma_is_named_as_the_cause():
    (problem,) = read(sheet().replace("Zoë", "Zoë, the elder").encode(), "csv").problems
    assert problem.line == 4
    assert "10 cells and the header has 9" in problem.message


@pytest.mark.parametrize(("name", "row"), [("Lunch", 2), ("Zoë", 4)])
def test_an_unclosed_quote_is_one_problem_and_hides_no_other(name, row):
    found = read((sheet().replace(name, f'"{name}') + "dish,Flan,,,many\n").encode(), "csv").problems
    assert [(one.line, one.field) for one in found] == [(row, ""), (5, "copies")]
    assert "never closes it" in found[0].message


@pytest.mark.parametrize("text", ['"Hot" and cold', '"Never closed', 'A 9" pie'])
def test_a_tsv_file_may_leave_its_quotes_bare(text):
    data = f"kind\tname\ttext\tgame\ndish\tPie\t{text}\t\npack\tLunch\t\tpicnic\n".encode()
    assert read(data, "tsv").pack == fake_pack(Dish(name="Pie", text=text))


def test_words_after_a_closing_quote_are_no_unclosed_quote():
    text = 'kind,name,game,text,note\npack,Lunch,picnic\ndish,Pie,,"Hot, sweet" pie\n'
    assert read(text.encode(), "csv").pack.entries[0].text == "Hot, sweet pie"


@pytest.mark.parametrize("number", ["1.000", "1,000", "2.5", "n/a", "#REF!", "1e400"])
def test_a_doubtful_number_is_never_guessed(number):
    assert problems(sheet().replace("-3", f'"{number}"')) == [(4, "Zoë", "start", "")]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ((sheet() + 'dish,"Pie\n' * 50).encode(), "Row 25 and many above it open a quote"),
        (sheet().replace("kind", "knid").encode(), 'should "knid" be "kind"'),
        (sheet(ROWS[1:]).encode(), "No row has the headings"),
        (sheet(ROWS[:2]).replace("Lunch", "お弁当、").encode("shift-jis"), "save it as CSV UTF-8"),
        (b"PK\x03\x04\x14\x00\x06\x00", "save it as CSV"),
        (b"\xef\xbb\xbf \n", "empty"),
    ],
)
def test_a_sheet_that_cannot_be_read_says_why(data, cause):
    with pytest.raises(Refusal, match=cause):
        read(data, "csv")


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1 to all", "@SUM(A1)", "\t=1", "'=1", "''-", "＝1"])
def test_exported_text_is_never_a_formula_and_comes_back_the_same(text):
    pack = fake_pack(Dish(name=text, text=text, note=text), name=text)
    data = write(pack, "csv")
    cells = [cell for row in csv.reader(io.StringIO(data.decode("utf-8-sig"))) for cell in row]
    assert cells.count(f"'{text}") == 4
    assert read(data, "csv").pack == pack


@pytest.mark.parametrize(
    ("name", "encoding", "read_as"),
    [("Пирог", "cp1251", "Ïèðîã"), ("Pączek", "cp1250", "P¹czek"), ("Crêpe", "cp1252", "Crêpe")],
)
def test_a_file_that_is_not_unicode_says_how_it_was_read(name, encoding, read_as):
    text = f"kind,name,game,secret\npack,Lunch,picnic\ndish,Hot {name}\ndish,{name * 2},,yes\n"
    (remark,) = read(text.encode(encoding), "csv").remarks
    assert f'Windows-1252 (Western European), which gives "{read_as}"' in remark  # and not the covered card
    assert "save it as CSV UTF-8" in remark
    assert not read(text.encode(), "csv").remarks


@pytest.mark.parametrize("word", ["ЗтЯЩО", "↶┇▜╋", "éбé", "ÀÉÎ ±2 ½"])
def test_unusual_text_is_never_taken_for_another_encoding(word):
    assert read(sheet().replace("Zoë", word).encode(), "csv").pack.entries[1].name == word


@pytest.mark.parametrize(("text", "hint"), [("Hot\\nCold", "Alt+Enter"), ("#REF!", "error")])
def test_odd_text_is_kept_as_it_is_with_a_hint(text, hint):
    checked = read(sheet([*ROWS[:2], ["dish", "Pie", text]]).encode(), "csv")
    assert checked.pack.entries[0].text == text
    (remark,) = checked.remarks
    assert hint in remark
    assert "row 3" in remark
