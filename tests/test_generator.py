import random
from collections import Counter
from pathlib import Path
from statistics import median

import pytest
from hypothesis import given
from hypothesis import strategies as st

from translator.experiments.level_sets import COURSE_TABLE, course_entries
from translator.formats.levels.files import read_levels
from translator.game.canonical import canonical_form_up_to_symmetry
from translator.game.generator import generate

from .brute_force import fewest
from .helpers import assert_refused, write


@given(
    seed=st.integers(), rows=st.integers(5, 7), columns=st.integers(5, 7), boxes=st.integers(1, 2)
)
def test_a_level_can_be_won_and_hides_no_target(seed, rows, columns, boxes):
    level = generate(random.Random(seed), (rows, columns), boxes)
    assert (level.shape, len(level.boxes)) == ((rows, columns), boxes)
    assert level.targets.isdisjoint({level.player, *level.boxes})
    assert fewest(level) >= boxes


def test_the_default_set_follows_the_courses_table():
    kinds = Counter((entry.size, len(entry.level().boxes)) for entry in course_entries(3))
    assert kinds == {(column.size, column.boxes): column.levels for column in COURSE_TABLE}


@pytest.mark.parametrize(
    ("size", "boxes", "the_courses"), [(5, 1, 1), (5, 2, 4), (6, 2, 6), (6, 3, 13), (7, 3, 14)]
)
@pytest.mark.slow
def test_levels_are_about_as_hard_as_the_courses(size, boxes, the_courses):
    ours = median(fewest(generate(random.Random(n), (size, size), boxes)) for n in range(61))
    assert abs(ours - the_courses) <= 3


def test_generate_is_seeded_and_keeps_to_a_range_of_moves(cli):
    words = "generate", "--size", "6x7", "--boxes", 2, "--moves", "9-12", "--count", 4
    text = cli(*words).out
    assert text == cli(*words).out != cli(*words, "--seed", 1).out
    moves = [fewest(entry.level()) for entry in read_levels(write("made.xsb", text))]
    assert sorted(moves) == [9, 10, 11, 12]


def forms_in(file):
    return [canonical_form_up_to_symmetry(entry.level()) for entry in read_levels(file)]


def test_no_level_of_one_size_comes_twice(cli):
    cli("generate", "--size", 5, "--boxes", 1, "--count", 20, "--test-share", 0.2, "--out", "a.xsb")
    train, test = forms_in("a-train.xsb"), forms_in("a-test.xsb")
    assert (len(train), len(test), len({*train, *test})) == (16, 4, 20)
    assert_refused(cli("generate", "--size", 5, "--boxes", 1, "--count", 99), "different levels")


def test_a_split_of_a_file_shares_no_level_and_keeps_its_solutions(cli):
    cli("generate", "--count", 200, "--out", "set.xsb")
    cli("solve", "set.xsb", "--level", 1, "--save", "set.xsb")
    assert cli("split", "set.xsb", "--test-share", 0.25).status == 0
    whole, train, test = (set(forms_in(f)) for f in ("set.xsb", "set-train.sok", "set-test.sok"))
    assert (train | test, train & test, len(test)) == (whole, set(), round(len(whole) / 4))
    assert len(whole) < 200
    assert sum(file.read_text().count("Solution") for file in Path().glob("*.sok")) == 1
    assert_refused(cli("split", "set.xsb", "--test-share", 0.5), "exists already")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--size 5 --boxes 5", "no room"),
        ("--size 500 --boxes 1", "sides from 5 to 128"),
        ("--size 5 --boxes 4", "found no level"),
        ("--size 7 --boxes 3 --moves 1-2", "at least 3 moves"),
        ("--size 5 --boxes 1 --moves 90-99", "widen the range"),
        ("--boxes 2", "both --size and --boxes"),
    ],
)
@pytest.mark.slow
def test_an_impossible_request_spares_the_file(cli, options, cause):
    file = write("levels.xsb", "mine")
    assert_refused(cli("generate", *options.split(), "--out", file), cause)
    assert file.read_text() == "mine"
