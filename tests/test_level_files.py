import json
import time
import tracemalloc
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from translator.errors import FileError, LevelError, SokobanError
from translator.formats.levels import xsb
from translator.formats.levels.files import parse_level, read_levels
from translator.formats.solutions import lurd

from .boards import CORNER, CORRIDOR, PAIR, open_room
from .helpers import CLEAN, LEVEL_FILES, python, write
from .strategies import levels

TEXT = CLEAN.read_text()
OBSERVATION = json.loads((LEVEL_FILES / "observation.json").read_text())


def read(path):
    return [entry.level() for entry in read_levels(path)]


@pytest.mark.parametrize("file", sorted(LEVEL_FILES.glob("[a-z]*.*")), ids=lambda file: file.name)
def test_every_form_gives_the_same_levels(file):
    assert read(file) == ([PAIR] if file.name.startswith("observation") else [CORNER, PAIR])


@pytest.mark.parametrize(
    ("name", "titles"),
    [
        ("collection.slc", ["Room 1", "Room 2"]),
        ("plain-titles.txt", ["Level 1 'Corner'", "Level #2"]),
        ("with-solutions.sok", ["Corner", "Pair"]),
        ("pasted-from-markdown.md", ["First", "Second"]),
        ("titles-after-latin1.sok", ["Sarok", "P\N{REPLACEMENT CHARACTER}r"]),
    ],
)
def test_titles_go_with_their_boards(name, titles):
    assert [entry.title for entry in read_levels(LEVEL_FILES / name)] == titles


@pytest.mark.parametrize(
    "data",
    [
        TEXT.replace("\n", "\r").encode(),
        TEXT.replace("\n", "\r\r\n").encode(),
        TEXT.encode("utf-16"),
        TEXT.replace(" ", "\N{NO-BREAK SPACE}").encode(),
        TEXT.replace("\n", " \t\n").encode(),
        "".join(f"\t{line}\n" for line in TEXT.splitlines()).encode(),
        TEXT.replace("; 1", "-----").replace("; 2", "*****\n12").encode(),
        TEXT.replace("; 2", "####################").encode(),
        TEXT.replace("; 2", "Comment:\n#####\n#@$.#\n#####\nComment-End:").encode(),
        TEXT.rstrip().encode(),
    ],
    ids=[
        "cr",
        "cr cr lf",
        "utf-16",
        "no-break spaces",
        "trailing space",
        "tabs",
        "rules",
        "wall as title",
        "comment",
        "no last line end",
    ],
)
def test_the_way_that_a_file_was_saved_changes_nothing(data):
    Path("LEVELS.XSB").write_bytes(data)
    assert read("LEVELS.XSB") == [CORNER, PAIR]


@pytest.mark.parametrize(
    "text",
    [
        "7#|#@-$-.#|7#",
        "7#|#p_b_.#|7#|",
        "7#\n#@-$-.#\n7#",
        "3(2#)#|#@-$-.#|2(3#)#",
        "<Level><L>#######</L><L>#@ $ .#</L><L>#######</L></Level>",
        "[[1 1 1 1 1 1 1]\n [1 4 0 2 0 3 1]\n [1 1 1 1 1 1 1]]",
        "array([[1., 1., 1., 1., 1., 1., 1.],\n[1., 4., 0., 2., 0., 3., 1.],\n[1,1,1,1,1,1,1]])",
    ],
)
def test_other_spellings_of_a_board(text):
    assert parse_level(text) == CORRIDOR


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("no-player.xsb", "line 1: there is no player"),
        ("open-wall.xsb", "line 2: the wall is open"),
        ("stray-character.xsb", "line 3: 'x' in column 3"),
        ("too-few-boxes.xsb", "line 1: there must be as many boxes as targets"),
        ("two-players.xsb", "line 2: there are 2 players"),
    ],
)
def test_a_broken_level_keeps_its_place_and_says_why(name, reason):
    broken = (LEVEL_FILES / "refused" / name).read_text()
    with pytest.raises(LevelError, match=f"{name}, level 1, {reason}"):
        read(LEVEL_FILES / "refused" / name)
    first, second, third = read_levels(write("set.xsb", f"{CORNER}\n\n{broken}\n{PAIR}"))
    assert (first.level(), third.level(), third.number) == (CORNER, PAIR, 3)
    with pytest.raises(LevelError, match=r"set\.xsb, level 2, line"):
        second.level()


def test_a_mistyped_row_does_not_split_its_level():
    entries = read_levels(write("set.xsb", TEXT.replace("# #*  #", "oops")))
    assert len(entries) == 2
    with pytest.raises(LevelError, match="line 6"):
        entries[0].level()


def test_a_folder_is_read_in_a_file_managers_order():
    write("set/level10.xsb", str(PAIR))
    write("set/Level2.XSB", str(CORNER))
    write("set/level3.sok", "nothing here")
    write("set/notes.txt", "nothing here")
    first, empty, last = read_levels("set")
    assert (first.level(), last.level(), last.title) == (CORNER, PAIR, "level10")
    with pytest.raises(LevelError, match=r"level3\.sok, level 2, no level found"):
        empty.level()


def test_a_stack_of_observations_is_a_collection():
    np.save("stack.npy", np.array([OBSERVATION] * 3, dtype=np.float32))
    assert read("stack.npy") == [PAIR] * 3


@pytest.mark.parametrize("cell", [None, float("nan"), float("-inf"), "N/A", "1"])
@pytest.mark.parametrize("column", [0, 1])
def test_a_cell_that_is_no_number_is_named(cell, column):
    grid = [[1] * 5, [1, 4, 2, 3, 1], [1] * 5]
    grid[0][column] = cell
    with pytest.raises(LevelError, match=f"unknown cell value .* at row 0, column {column}"):
        read(write("observation.json", json.dumps(grid)))


def test_standard_input():
    finished = python("-m", "translator", "solve", "-", "--json", stdin=TEXT)
    assert [record["moves"] for record in finished.records] == [21, 10]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ((LEVEL_FILES / "refused" / "no-level.txt").read_text(), "no level found"),
        ("", "no level found"),
        ("PK\0\0\0\3\4\0\1", "not a text file|no level found"),
        ("<Level>\n<L>###</Level>", "line 2: bad XML"),
        ('<!DOCTYPE a [<!ENTITY b "bb">]><Level>&b;</Level>', "entities are not expanded"),
        ("#" * 10_000_001, "larger than the limit"),
        ("999999999(999999999(#))@$.#", "expand past the limit"),
        ("\n".join(["#" * 2000, "#@$." + " " * 1995 + "#", *["#" * 2000] * 2000]), "128x128"),
        (json.dumps([[4, 2, 3] + [0] * 297] + [[0] * 300] * 299), "128x128"),
        ("#####\n#@$.#\n" + "#   #\n" * 150_000 + "#####", "128x128"),
    ],
    ids=[
        "prose",
        "empty",
        "broken zip",
        "bad xml",
        "xml entity",
        "huge file",
        "huge run length",
        "huge board",
        "huge observation",
        "tall board",
    ],
)
def test_unreadable_input_is_refused_soon(text, reason):
    file, started = write("bad.txt", text), time.monotonic()
    with pytest.raises((FileError, LevelError), match=reason):
        read(file)
    assert time.monotonic() - started < 3


def test_the_largest_board_is_read():
    assert open_room(128).shape == (128, 128)


@given(level=levels(), title=st.text())
def test_what_is_saved_reads_back(level, title):
    file = write("saved.sok", (xsb.write(level, title) + "Solution\nrrUL\n\n") * 2)
    assert read(file) == [level, level]


@given(text=st.text("#@$.*+ -_|()2pB\n\r;<[]"))
def test_no_text_raises_anything_but_our_own_errors(text):
    try:
        level = parse_level(text)
    except SokobanError as error:
        message = str(error)
    else:
        message = str(level)
    assert message


def test_a_damaged_array_is_one_files_message():
    array = (LEVEL_FILES / "observation.npy").read_bytes()
    write("set/b.xsb", str(CORRIDOR))
    for at, byte in product(range(6, 90), b"\0('"):
        Path("set/a.npy").write_bytes(array[:at] + bytes([byte]) + array[at + 1 :])
        *damaged, good = read_levels("set")
        assert good.level() == CORRIDOR
        for entry in damaged:
            try:
                entry.level()
            except LevelError as error:
                assert "a.npy" in str(error)  # noqa: PT017 - some damage leaves it readable


def test_a_ruler_of_the_symbol_for_boxes_is_no_level():
    rooms = (f"{'*' * 12}\nRoom: {n}\n\nXXXXXX\nX@* .X\nXXXXXX\n\n" for n in (1, 2))
    entries = read_levels(write("a.txt", "".join(rooms)), symbols="X, ,.,*,&,@,+")
    assert [(e.title, len(e.level().boxes)) for e in entries] == [("Room: 1", 1), ("Room: 2", 1)]


def test_a_title_in_json_is_a_text():
    text = json.dumps({"title": {"2": "First room"}, "name": "A", "board": str(CORRIDOR)})
    assert [entry.title for entry in read_levels(write("a.json", text))] == ["A"]


@pytest.mark.parametrize(
    ("text", "cause", "advises_symbols"),
    [
        ('<?xml version="1.0"?>\n<map><row>1</row></map>', "not an SLC collection", False),
        ("<map>\n<row/>\n<row/>\n<row/>\n</map>", "not an SLC collection", False),
        ('{"width": 5, "walls": "none of them"}', "unknown format", False),
        ("Dear reader,\nhere is no level.\nYours", "unknown format", False),
        ("\n \n", "empty", False),
        ("WWWWW\nWPBTW\nWWWWW", "a board is rows", True),
        ("\n" * 4_900_000, "limit of 1,250,000 lines", False),
        (f"{CORRIDOR}\n" + "\nSolution\n499990(rl)\n" * 100, "line 15: run-length codes", False),
    ],
    ids=range(8),
)
def test_a_refusal_advises_symbols_only_where_they_can_help(text, cause, advises_symbols):
    with pytest.raises(FileError, match=cause) as refusal:
        read_levels(write("a.txt", text))
    assert ("--symbols" in str(refusal.value)) == advises_symbols


def test_a_replay_by_the_rules_does_not_keep_its_states():
    level = parse_level(
        f"{'#' * 99}\n#{' ' * 97}#\n# @$.{' ' * 93}#\n#{' ' * 97}#\n#{'*' * 97}#\n{'#' * 99}"
    )
    tracemalloc.start()
    played = lurd.play(level, "2000(RurrdLulld)R")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (played.boxes_left, peak < 50 * len(played)) == (0, True)
