"""Files as people really have them: margins, ornaments, other symbols, and archives."""

import json
import zipfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from translator.errors import FileError, LevelError
from translator.formats.levels.files import parse_level, read_levels
from translator.game.canonical import canonical_form
from translator.solving.api import solve

from .boards import CORNER, CORRIDOR, PAIR, open_room
from .helpers import LEVEL_FILES, write
from .strategies import levels

AWKWARD = LEVEL_FILES / "awkward"
NEEDING_SYMBOLS = [
    ("gym-codes.json", "gym-sokoban", 2),
    ("jumanji-codes.json", "jumanji", 7),
    ("amp-dialect.txt", "#, ,.,B,X,&,%", 2),
    ("spaced-xsb.txt", "#,_,.,$,*,@,+", 2),
]
FRAMES = [
    lambda n, row: f"{n} {row}",
    lambda n, row: f"{n + 1:2} {row}",
    lambda n, row: f"{n + 1:<3}{row}",
    lambda n, row: f"{n + 97}:{row}",
    lambda n, row: f"{20 - n:2}|{row}|",
    lambda n, row: f"{n + 1}. {row}",
    lambda n, row: f"{n + 1:6}\t{row}",
    lambda n, row: f"{n + 1:02}{row}",
    lambda n, row: f"{n % 10} {row} {n % 10}",
    lambda n, row: f"{row}  {n + 1}",
    lambda n, row: f"{chr(97 + n)} {row}",
    lambda n, row: f"Row {n:2}: {row}",
    lambda n, row: f"; {f'r{n}':>4} {row}",
    lambda n, row: f"> > {row}",
    lambda n, row: f"// {row}",
    lambda n, row: f"+{row}",
    lambda n, row: f"│{row}│",
    lambda n, row: f'    "{row}",',
]


def titled(text):
    return [(entry.title, entry.level()) for entry in read_levels(write("set.sok", text))]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("numbered-rows.txt", [("", "U")]),
        ("ruler.txt", [("", "RR")]),
        ("quoted.txt", [("", "RR")]),
        ("rows-pretty.json", [("", "RR")]),
        ("star-wall.xsb", [("", "RR")]),
        ("star-row-top.xsb", [("", "R")]),
        ("empty-row.sok", [("X", "R")]),
        ("ornament.sok", [("One", "RR"), ("Two", "L")]),
        ("mixed-titles.sok", [("First", "R"), ("Second", "RR"), ("Third", "RRR")]),
        ("latin1.slc", [("Größe", "R")]),
        ("pack.zip", [("tiny", "dRR")]),
    ],
)
def test_awkward_files(name, expected):
    entries = read_levels(AWKWARD / name)
    assert [(e.title, solve(e.level(), "blind").solution) for e in entries] == expected


@pytest.mark.parametrize("frame", FRAMES, ids=[frame(0, "row") for frame in FRAMES])
@given(level=st.one_of(st.sampled_from([CORNER, open_room(12, 2)]), levels()))
def test_a_margin_changes_nothing(frame, level):
    text = "\n".join(frame(n, row) for n, row in enumerate(level.rows()))
    assert parse_level(f"Level #1\n{text}\n") == level


def test_numbers_that_do_not_count_may_be_run_lengths():
    assert parse_level("7#\n1#@-$-.#\n7#") == CORRIDOR
    both = "10 #####\n10 #@$.#\n11 #   #\n11 #####"
    with pytest.raises(LevelError, match=r"with run lengths as .* or with row numbers as #####\|"):
        parse_level(both)


def test_a_level_that_is_commented_out_stays_out():
    commented = "".join(f"; {row}\n" for row in CORNER.rows())
    assert parse_level(f"{commented}\n{PAIR}") == PAIR


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(CORRIDOR.rows()),
        json.dumps(str(CORRIDOR)),
        json.dumps({"name": "x", "rows": CORRIDOR.rows(), "solved": None}),
        json.dumps([list(row) for row in CORRIDOR.rows()], indent=1),
        f"level = {tuple(CORRIDOR.rows())!r}",
        "def load():\n    return [\n" + "".join(f"        {r!r},\n" for r in CORRIDOR.rows()) + "]",
    ],
    ids=[
        "json rows",
        "json string",
        "json object",
        "json cells",
        "python tuple",
        "python function",
    ],
)
def test_rows_as_a_program_prints_them(text):
    assert parse_level(text) == CORRIDOR


@pytest.mark.parametrize(
    "text",
    [
        "#  # ###\n####  #\n#  # ###\n\n#######\n#@ $ .#\n#######",
        "*******\n#######\n#@ $ .#\n#######\n*******",
        "#######\n#@ $ .#\n#######\n---\n* * *\n-\n###",
    ],
    ids=["letters", "stars", "rules"],
)
def test_ornaments_are_no_levels(text):
    assert canonical_form(parse_level(text)) == canonical_form(CORRIDOR)


def test_rows_of_boxes_within_a_board():
    level = parse_level(" *****\n**   **\n*******\n#@ $ .#\n#######")
    assert solve(level, "blind").solution == "rRR"


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("Collection: C\n\nA\n{0}\nAuthor: X\na note\n\nB\n\n{1}\nmore", ["A", "B"]),
        ("A\n\n{0}\nAuthor: X\na note\n\n{1}", ["A", ""]),
        ("Title: Set\n\n{0}\nTitle: A\n\n{1}\nTitle: B", ["A", "B"]),
        ("{0}\nTitle: A\n\nB\n\n{1}", ["A", "B"]),
        ("Title: A\n{0}\n\n{1}\nTitle: B", ["A", "B"]),
        ("A\n{0}\n\nMy best\nuuddllrr*LL\nDate: today\n\nDull\n\n{1}", ["A", "Dull"]),
        ("A\n{0}\nSolution\nrr\nB\n{1}", ["A", "B"]),
        (":: A header ::\n:: # @ $ ::\n\nA\n\n{0}\n\n[]U[rr]dlll\n\n{1}", ["A", ""]),
        ("{0}\nTitle: A\nComment: see\n{1}\nComment-End:\n\n{1}\nTitle: B", ["A", "B"]),
    ],
    ids=[
        "bare before",
        "note is no title",
        "key after",
        "key then bare",
        "key before then after",
        "saved game between",
        "no blank lines",
        "header and reverse moves",
        "board in a comment",
    ],
)
def test_titles_by_the_sok_format(text, titles):
    assert titled(text.format(CORNER, PAIR)) == list(zip(titles, [CORNER, PAIR], strict=True))


@pytest.mark.parametrize(("name", "symbols", "moves"), NEEDING_SYMBOLS)
def test_other_symbols_are_read_when_named_and_never_guessed(cli, name, symbols, moves):
    finished = cli("solve", AWKWARD / name, "--symbols", symbols, "--json")
    assert finished.records[0]["moves"] == moves
    finished = cli("solve", AWKWARD / name)
    assert (finished.status, "--symbols" in finished.out + finished.err) == (1, True)


@pytest.mark.parametrize(
    ("symbols", "between"),
    [
        ("W,F,T,C,D,M,N", ""),
        ("X, ,o,b,B,p,P", ""),
        (".,#,$,@,+,*,_", ""),
        ("#,_,.,$,*,@,+", " "),
        ("0,1,2,4,3,5,6", ""),
        ("0,1,2,4,3,5,6", ", "),
        ("-1,0,10,20,30,1,11", " "),
        ("🧱,⬜,🎯,📦,✅,🙂,😎", ""),
    ],
)
@given(level=levels())
def test_any_alphabet(symbols, between, level):
    spelled = dict(zip("# .$*@+", symbols.split(","), strict=True))
    text = "\n".join(between.join(map(spelled.get, row)) for row in level.rows())
    (entry,) = read_levels(write("level.txt", f"My title\n{text}\n"), symbols=symbols)
    assert (entry.title, entry.level()) == ("My title", level)


def test_a_number_that_is_no_symbol_is_not_a_run_length():
    with pytest.raises(LevelError, match="line 2: '7' in column 4"):
        parse_level("000000\n054720\n000000", symbols="gym-sokoban")


def test_codes_in_an_array_file():
    np.save("room.npy", np.array(json.loads((AWKWARD / "gym-codes.json").read_text()), float))
    assert solve(read_levels("room.npy", symbols="gym-sokoban")[0].level()).solution == "RR"


def test_nested_folders_and_zip_files():
    write("set/z.xsb", str(PAIR))
    write("set/.git/hidden.xsb", str(PAIR))
    write("set/easy/1.xsb", str(CORNER))
    with zipfile.ZipFile("set/easy/2.zip", "w") as archive:
        for name in ("b/10.XSB", "b/9.xsb", "__MACOSX/b/._9.xsb", "b/picture.png"):
            archive.writestr(name, str(CORRIDOR))
    assert [(entry.title, entry.level()) for entry in read_levels("set")] == [
        *(("z", PAIR), ("1", CORNER), ("9", CORRIDOR), ("10", CORRIDOR))
    ]


def test_a_zip_file_that_is_too_large_or_damaged():
    with zipfile.ZipFile("large.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.txt", b" " * 51_000_000)
    with pytest.raises(FileError, match="unpacks past the limit"):
        read_levels("large.zip")
    Path("cut.zip").write_bytes((AWKWARD / "pack.zip").read_bytes()[:40])
    with pytest.raises(FileError, match="not a readable zip"):
        read_levels("cut.zip")
