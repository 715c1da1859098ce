"""A .sok file as the store of solutions: --save, --resume, validate, replay and shorten."""

import difflib
import json
import re
import signal
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from translator.errors import SokobanError
from translator.formats import store_sections
from translator.formats.levels.files import read_levels
from translator.formats.store import Store
from translator.formats.store_sections import key_of
from translator.solving.api import shorten, solve
from translator.solving.batch import solve_collection
from translator.support.disk import whole_file

from .boards import (
    CORNER,
    CORRIDOR,
    FEWEST_PUSHES,
    GOAL_ROOM,
    HARD,
    PAIR,
    PAIR_SOLUTION,
    STUCK,
    board,
)
from .brute_force import fewest, wins
from .helpers import CLEAN, LEVEL_FILES, ON_LINUX, assert_refused, on_a_full_disk, preset, write
from .strategies import levels

BROKEN = "#####\n# $.#\n#####"
KEYED = r"(?i)(?:title|collection): *(.*)"
LONG = "rlrl" + PAIR_SOLUTION
COLLECTION = (
    f"Collection: Árpád's\n\nÉlső\n\n{CORNER}\nAuthor: Béla\nComment:\nlurd\nComment-End:\n\n"
    f"Broken\n\n{BROKEN}\n\nLast\n{PAIR}\nAuthor: Éva"
).replace("ő", "ö")
TEXTS = [
    file
    for file in sorted([*LEVEL_FILES.glob("*.*"), *LEVEL_FILES.glob("awkward/*")])
    if file.suffix in (".xsb", ".sok", ".txt", ".md")
    and not file.name.startswith(("observation", "amp", "spaced"))
]


def only_adds(before, after):
    changes = difflib.SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    return {kind for kind, *_ in changes} <= {"equal", "insert"}


def contents(file):
    return [(entry.title, entry.level()) for entry in read_levels(file)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_saving_onto_the_input_keeps_every_byte(cli, encoding, end):
    before = COLLECTION.replace("\n", end).encode(encoding)
    Path("set.sok").write_bytes(before)
    assert cli("solve", "set.sok", "--config", "optimal", "--save", "set.sok").status == 1
    after = Path("set.sok").read_bytes()
    assert only_adds(before, after)
    assert after.decode(encoding).count("\n") == after.decode(encoding).count(end)
    assert "2 of 2 stored solutions valid" in cli("validate", "set.sok").out
    cli("solve", "set.sok", "--config", "ff", "--save", "set.sok")
    assert Path("set.sok").read_bytes() == after


@pytest.mark.parametrize("file", TEXTS, ids=lambda file: file.name)
@pytest.mark.slow
def test_levels_and_titles_survive_in_any_style(cli, file):
    before = contents(file)
    Path("own.sok").write_bytes(file.read_bytes())
    for target in ("own.sok", "new.sok"):
        assert cli("solve", file, "--config", "blind", "--save", target).status == 0
        titles = [
            (title or str(n) * (target == "new.sok")) for n, (title, _) in enumerate(before, 1)
        ]
        assert contents(target) == [
            (t, level) for t, (_, level) in zip(titles, before, strict=True)
        ]
        assert "Without" not in cli("validate", target).out
    cli("solve", write("more.xsb", f"More\n{GOAL_ROOM}"), "--domain", "pack", "--save", "own.sok")
    assert contents("own.sok") == [*before, ("More", GOAL_ROOM)]


def test_a_new_file_gets_the_notes_and_the_broken_levels(cli):
    Path("set.sok").write_bytes(COLLECTION.encode("cp1252"))
    for _ in range(2):
        cli("solve", "set.sok", "--config", "blind", "--save", "new.sok")
    saved = Path("new.sok").read_bytes().decode("cp1252")
    assert only_adds(COLLECTION, saved)
    assert (saved.count("Broken"), saved.count("Solution")) == (1, 2)


def test_levels_are_matched_by_their_boards(cli):
    cli("solve", CLEAN, "--level", 2, "--save", "store.sok")
    cli("solve", CLEAN, "--level", 1, "--save", "store.sok")
    cli("solve", LEVEL_FILES / "observation.npy", "--save", "store.sok")
    assert [level for _, level in contents("store.sok")] == [PAIR, CORNER]


@pytest.mark.parametrize(
    ("stored", "stays"),
    [(LONG, False), (f"{LONG}\nSolver: Béla", True), (PAIR_SOLUTION.lower(), True), ("rrrr", True)],
)
def test_a_solution_is_replaced_only_by_a_shorter_one(cli, stored, stays):
    file = write("set.sok", f"{PAIR}\n\nSolution\n{stored}\n")
    cli("solve", file, "--config", "optimal", "--save", file)
    assert (stored in file.read_text("utf-8")) == stays
    assert len(Store(file).best(PAIR)) == 10


def test_two_runs_keep_each_others_solutions():
    first, second = Store(Path("store.sok")), Store(Path("store.sok"))
    corner, pair = read_levels(CLEAN)
    first.put(corner, CORNER, solve(CORNER).solution)
    second.put(pair, PAIR, PAIR_SOLUTION)
    assert all(Store(Path("store.sok")).best(level) for level in (CORNER, PAIR))


@pytest.mark.parametrize("name", ["collection.slc", "observation.json", "awkward/pack.zip"])
def test_another_format_is_not_saved_into(cli, name):
    Path("saved").write_bytes((LEVEL_FILES / name).read_bytes())
    assert_refused(cli("solve", "saved", "--save", "saved"), "not a text collection")
    assert Path("saved").read_bytes() == (LEVEL_FILES / name).read_bytes()


@ON_LINUX
@pytest.mark.slow
def test_a_full_disk_leaves_the_store_as_it_was():
    file = write("set.sok", CLEAN.read_text())
    finished = on_a_full_disk(file.stat().st_size, "solve", file, "--save", file, "--brief")
    assert_refused(finished, "cannot write")
    assert ("solved" in finished.out, file.read_text()) == (True, CLEAN.read_text())


def test_resuming_takes_only_the_rest(cli):
    file = write("set.sok", f"{HARD}\n\n{PAIR}\n\nSolution\n{LONG}\n\n{CORRIDOR}")
    words = "solve", file, "--save", file, "--resume", "--json", "--level", "2,3"
    assert [(r["stage"], r["solution"]) for r in cli(*words).records] == [
        *(("stored", LONG), ("fewest-moves", "rRR"))
    ]
    assert [record["stage"] for record in cli(*words).records] == ["stored", "stored"]
    assert cli(*words, "--max-moves", 10).records[0]["moves"] == 10


@pytest.mark.parametrize(
    ("notes", "status", "text"),
    [
        ("Solution\nrDld\nRuRurD", 0, "wins in 10 moves"),
        ("Solution: rDld2(Ru)rD", 0, "wins in 10 moves"),
        ("Best so far\nrDld*RuRurD", 0, "wins in 10 moves"),
        ("rDldRuRurD\n\nSnapshot\nrD", 0, "a saved game"),
        ("Solution\nrDldRuRurD\n\nSolution\nrDD", 1, "step 3 is illegal"),
        ("Solution (2 moves)\nrD", 1, "Not a win"),
        ("Solution\n[rrrd]UldLdLurU", 0, "wins in 10 moves and 4 pushes"),
        ("Solution\n[]rrrdUldLdL", 1, "in reverse"),
        ("Solution\n[r][2(r)]*[d]UldLdLurU", 0, "wins in 10 moves"),
        ("Idea from Tuesday\nrDlurrdd", 0, "a saved game"),
        ("Solution\nrDldRuRurD\nOwn solution: yes\nSolution comment: quick", 0, "1 of 1"),
        ("Solution\nrDldRuRurD\n\nSolution\nup down", 1, "1 of 2"),
        ("Solution\nrDldRuRurD\n\nSolution: rDxd", 1, "1 of 2"),
        ("Solution\nrDldRuRurD\nSolution by Ann", 0, "1 of 1"),
        ("Solution/Moves\nnone yet", 1, "0 of 1"),
        ("Solution (10/4)\n", 1, "0 of 1"),
        ("Solution\n4 2 3 2 4 1 4 1 4 2", 0, "wins in 10 moves"),
        ("Comment:\nrDDDDDDDDD\nComment-End:", 2, "no solution is stored"),
    ],
)
def test_validating_what_is_stored(cli, notes, status, text):
    finished = cli("validate", write("set.sok", f"{STUCK}\n\n{PAIR}\n\n{notes}\n"))
    assert (finished.status, text in finished.out + finished.err) == (status, True), finished


def test_replay_plays_the_stored_solution(cli):
    file = write("set.sok", f"{PAIR}\n\nSolution\n{LONG}\n")
    assert "with 14 moves" in cli("replay", file, "--out", "a.gif").out
    assert "with 10 moves" in cli("replay", file, "--config", "blind", "--out", "a.gif").out


def test_shortening_stored_solutions(cli):
    file = write("set.sok", f"{CORNER}\n\n{PAIR}\n\nSolution\n{LONG}\n")
    finished = cli("shorten", file, "--save", file, "--json")
    without, improved = finished.records
    assert (finished.status, without["solution"]) == (1, None)
    assert (improved["moves_before"], improved["moves"], improved["optimal"]) == (14, 10, True)
    assert improved.keys() >= cli("solve", file, "--level", 2, "--json").records[0].keys()
    assert LONG not in file.read_text()


def test_shortening_a_given_solution(cli):
    wasteful = solve(CORNER, "ff").solution
    finished = cli("shorten", CLEAN, "--solution", wasteful, "--for", "pushes")
    assert f"-> {FEWEST_PUSHES[CORNER]} pushes" in finished.out
    assert "does not win" in cli("shorten", CLEAN, "--level", 2, "--solution", "rD").out
    with pytest.raises(SokobanError, match="off target"):
        shorten(PAIR, "rD")


@pytest.mark.parametrize("measure", ["moves", "pushes"])
@given(level=levels(), seconds=st.sampled_from([0.001, 20]))
def test_shortening_is_never_worse_and_ends_at_the_fewest(measure, level, seconds):
    first = solve(level, "ff")
    if first.solved:
        result = shorten(level, first.solution, measure=measure, time_limit=seconds)
        assert wins(level, result.solution)
        best = fewest(level, measure) if seconds > 1 else getattr(first, measure)
        assert getattr(result, measure) <= best


def test_credits_come_along_from_xml_and_from_each_file_of_a_folder(cli):
    rows = "".join(f"<L>{row}</L>" for row in CORRIDOR.rows())
    write(
        "set/a.slc",
        f'<LevelCollection Copyright="Ann"><Level Id="A">{rows}</Level></LevelCollection>',
    )
    write("set/b.sok", f"Author: Bob\nTitle: His set\n\n{PAIR}\nTitle: B")
    cli("solve", "set", "--save", "all.sok")
    assert contents("all.sok") == [("A", CORRIDOR), ("B", PAIR)]
    assert re.findall(r"Author: (\w+)", Path("all.sok").read_text()) == ["Ann", "Bob"]


def test_loops_are_cut_before_any_planner_runs(cli):
    level = write("level.xsb", "7#|#5-#|#@$2-.#|#5-#|7#")
    plan = write("loops.txt", "RurrdLulld" * 9999 + "RRR")
    finished = cli("shorten", level, "--plan", plan, "--time-limit", "0.001", "--json")
    assert json.loads(finished.out)["solution"] == "RRR"


WORDS = st.sampled_from(
    [
        *(
            "Solution by the club, 1998",
            "Solution (Ann):",
            "Saved game: my first win",
            "Ann's route",
        ),
        *("Solver: Ann", "; found at last", "Snapshot", "Solution 14/4", ":: not for programs"),
    ]
)


@given(
    notes=st.lists(WORDS | st.sampled_from(["", "", "Solution", LONG, LONG, "rD"]), max_size=8),
    end=st.sampled_from(["\n", "\r\n"]),
)
@settings(max_examples=300)
def test_every_line_that_is_not_ours_survives_a_save(notes, end):
    file = Path("set.sok")
    file.write_bytes("\n".join(["A", str(PAIR), *notes]).replace("\n", end).encode())
    Store(file).put(read_levels(file)[0], PAIR, PAIR_SOLUTION)
    before, after = ([line for line in x if line] for x in (notes, read_levels(file)[0].notes))
    words = [[line for line in x if line not in ("Solution", LONG)] for x in (before, after)]
    assert [line for line in words[1] if line != PAIR_SOLUTION] == words[0]
    assert after[after.index(PAIR_SOLUTION) - 1] == "Solution"
    for title, moves in pairwise(before):  # moves stay under their own words
        if moves == LONG and title in words[0] and title != "rD":
            assert (title, moves) in pairwise(after)


def test_a_bare_solution_is_replaced_beside_a_credited_one():
    file = write("set.sok", f"{PAIR}\n\nSolution by Ann\nrl{LONG}\n")
    for solution in (LONG, PAIR_SOLUTION):
        Store(file).put(read_levels(file)[0], PAIR, solution)
    assert file.read_text().split()[-6:] == [
        *("Solution", "by", "Ann", f"rl{LONG}", "Solution", PAIR_SOLUTION)
    ]


def test_ctrl_c_waits_for_a_save(monkeypatch):
    def interrupted(path):
        signal.raise_signal(signal.SIGINT)
        return whole_file(path)

    monkeypatch.setattr("translator.formats.store.whole_file", interrupted)
    with pytest.raises(KeyboardInterrupt):
        Store(Path("set.sok")).put(read_levels(CLEAN)[1], PAIR, PAIR_SOLUTION)
    assert Store(Path("set.sok")).best(PAIR) == PAIR_SOLUTION


def test_each_copy_of_a_board_gets_the_solution(cli):
    file = write("set.sok", f"A\n{PAIR}\n\nB\n{PAIR}\n")
    cli("solve", file, "--save", file)
    assert cli("validate", file).out.endswith("2 of 2 stored solutions valid\n")


def test_a_commented_board_is_still_read_after_another_is_added(cli):
    file = write("set.sok", "".join(f"; {row}\n" for row in CORRIDOR.rows()))
    cli("solve", file, "--save", file)
    cli("solve", CLEAN, "--save", file)
    assert [level for _, level in contents(file)] == [CORRIDOR, CORNER, PAIR]
    assert cli("validate", file).out.endswith("3 of 3 stored solutions valid\n")


@pytest.mark.parametrize("title", ["Solution Hunter", "Snapshot in Time", "Solution: Impossible"])
def test_a_title_may_begin_like_a_solutions(cli, title):
    file = write("set.sok", f"{title}\n{PAIR}\n\n{title} 2\n{CORRIDOR}\n")
    cli("solve", file, "--save", file)
    assert contents(file) == [(title, PAIR), (f"{title} 2", CORRIDOR)]


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 3), st.booleans()), max_size=10))
def test_two_runs_write_what_one_would(saves):
    boards = [PAIR, CORRIDOR, PAIR.with_position((1, 2), PAIR.boxes), STUCK]
    solutions = [
        (LONG, PAIR_SOLUTION),
        ("rlrRR", "rRR"),
        (LONG[1:], PAIR_SOLUTION[1:]),
        (None, None),
    ]
    entries = read_levels(write("in.xsb", "\n\n".join(f"L{n}\n{b}" for n, b in enumerate(boards))))
    for name in ("one.sok", "two.sok"):
        write(name, f"First\n{CORRIDOR}\n\nSecond\n{CORNER}\n")
    alone, both = Store(Path("one.sok")), [Store(Path("two.sok")) for _ in range(2)]
    for who, at, is_short in saves:
        for store in (alone, both[who]):
            store.put(entries[at], boards[at], solutions[at][is_short])
    assert Path("one.sok").read_text() == Path("two.sok").read_text()


def test_after_another_runs_save_only_the_change_is_read(monkeypatch):
    file = write("set.sok", f"{CORRIDOR}\n\n" * 20 + f"{PAIR}\n\n" + f"{CORNER}\n\n" * 20)
    entry, first, second, read = read_levels(file)[20], Store(file), Store(file), []
    first.put(entry, PAIR, LONG)
    monkeypatch.setattr(store_sections, "key_of", lambda each: read.append(each) or key_of(each))
    second.put(entry, PAIR, PAIR_SOLUTION)
    assert (len(read), LONG in file.read_text(), Store(file).best(PAIR)) == (
        1,
        False,
        PAIR_SOLUTION,
    )


def test_shortening_several_at_once_in_brief(cli):
    file = write("set.sok", f"{PAIR}\n\nSolution\n{LONG}\n\n{CORRIDOR}\n\nSolution\nrlrRR\n")
    lines = cli("shorten", file, "--jobs", 2, "--brief").out.splitlines()
    assert [re.search(r"-> (\d+) moves", line)[1] for line in lines] == ["10", "3", "13"]


def test_each_better_plan_is_saved_before_the_level_is_finished():
    def in_the_file(_, result):
        saved.append((result.solution, Store(Path("set.sok")).best(CORNER)))

    saved, store, entries = [], Store(Path("set.sok")), read_levels(CLEAN)[:1]
    chosen = preset(search="lazy_greedy([goalcount()])", shorten=[{"search": "astar(blind())"}])
    solve_collection(entries, chosen, lambda _: None, store=store, on_plan=in_the_file)
    assert len(saved) == 2
    assert all(found == stored for found, stored in saved)
    assert Path("set.sok").read_text().count("Solution") == 1


def test_a_runs_own_earlier_plan_goes_even_if_it_has_fewer_pushes():
    level = board("7#|#@    #|# $   #|#     #|#   . #|7#")
    few_pushes, few_moves = "rlrlrlrlrDDldRR", "dRRRurrdLulDD"
    (entry,) = read_levels(write("level.xsb", str(level)))
    for name, stores in (("one.sok", 1), ("two.sok", 2)):
        store = Store(Path(name))
        store.put(entry, level, few_pushes)
        (Store(Path(name)) if stores == 2 else store).put(entry, level, few_moves)
        assert Path(name).read_text().count("Solution") == stores


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("Title: Mine\nAuthor: Me\n\n\nFirst\n\n{0}\n\nSecond\n\n{1}", ["First", "Second"]),
        ("Set 1: warm-up\n{0}\n\nSettlers: the end\n{1}", ["Set 1: warm-up", "Settlers: the end"]),
        ("Title: A\n{0}\n\nTitle: B\n{1}", ["A", "B"]),
        ("; 7\n{0}\nCollection: X\n\nTwo\nlines\n{1}", ["7", "Two lines"]),
        ("Date Created: 2020-01-01\n\nA\n{0}\n\nB\n{1}\nOld title: C", ["A", "B"]),
        (
            '<SokobanLevels><Title>Mine</Title><Level Id="A"><L>{2}</L></Level></SokobanLevels>',
            ["A"],
        ),
    ],
)
def test_what_is_saved_has_the_right_titles_by_jsokos_rules_too(text, titles):
    source = write("in.txt", text.format(PAIR, CORNER, "</L><L>".join(PAIR.rows())))
    more = write("more.sok", f"Collection: More\n\nLast\n{CORRIDOR}")
    for entry in (*read_levels(source), *read_levels(more)):
        Store(Path("new.sok")).put(entry, entry.level(), None)
    assert [title for title, _ in contents("new.sok")] == [*titles, "Last"]
    gaps = re.split(
        r"(?m)(?:^ *#.*\n)+", re.sub(r"(?m)^::.*::$", "::", Path("new.sok").read_text())
    )
    in_jsoko = [
        [*re.findall(r"(?:\A|\n)\n(.+)\s*\Z", f"\n{above}"), *re.findall(KEYED, below)][-1]
        for above, below in pairwise(gaps)
    ]
    assert in_jsoko == [*titles, "Last"]
