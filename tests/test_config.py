import re
import shutil
import time
from dataclasses import replace
from pathlib import Path

import pytest

from translator.config import dump as writing
from translator.config.load import load_configuration, load_preset
from translator.errors import ConfigError
from translator.planner.installation import search_command
from translator.solving.api import solve
from translator.solving.export import to_pddl

from .boards import CORNER, FEWEST_MOVES, FEWEST_PUSHES, JAMMED, PAIR
from .brute_force import wins
from .helpers import CLEAN, ROOT, assert_refused, config, edited_step_domain, preset, python, write

SHIPPED = load_configuration().presets


@pytest.mark.parametrize("name", SHIPPED)
@pytest.mark.slow
def test_every_shipped_preset_runs_and_keeps_its_promise(name):
    chosen = SHIPPED[name]
    if any(stage.planner.missing_package for stage in chosen.stages()):
        pytest.skip("its engine is not installed")
    result = solve(CORNER, name, max_moves=200)
    assert wins(CORNER, result.solution)
    if chosen.promise == "moves":
        assert (result.moves, result.optimal) == (FEWEST_MOVES[CORNER], True)
    if chosen.promise == "pushes":
        assert (result.pushes, result.fewest_pushes) == (FEWEST_PUSHES[CORNER], True)
    # These two end without saying that their search was complete.
    lost = "gave-up" if name in ("symk", "pyperplan") else "unsolvable"
    assert solve(JAMMED, replace(chosen, max_moves=None)).status == lost


@pytest.mark.parametrize("name", SHIPPED)
def test_a_preset_survives_being_written_out(name, tmp_path):
    writing.write_file(tmp_path / "copy.yaml", SHIPPED[name], "A copy")
    assert load_preset("copy.yaml") == SHIPPED[name]


def test_presets_lists_them_all_with_their_promises(cli):
    listing = cli("presets").out
    assert all(re.search(f"^{name} ", listing, re.MULTILINE) for name in SHIPPED)
    assert re.search("optimal +fewest moves", listing)
    assert "search: astar(lmcut())" in cli("presets", "lmcut").out


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (
            "    time_limt: 3",
            "line 4: presets.mine.time_limt: unknown key; did you mean 'time_limit'",
        ),
        ("    time_limit: soon", "line 4: presets.mine.time_limit: must be a number of seconds"),
        ("    time_limit: .nan", "must be a number of seconds"),
        ("    max_moves: true", "must be a whole number"),
        ("    extends: optimall", "line 4: presets.mine.extends: unknown preset 'optimall'; did"),
        ("    domain: psuh", "did you mean 'push'"),
        ("    domain: missing.pddl", "missing.pddl: No such file"),
        ("    pruning: [dead-cell]", "did you mean 'dead-cells'"),
        ("    stages:\n      - serch: x", "line 5: presets.mine.stages[1].serch: unknown key"),
        ("    stages: []", "must be a list of at least one"),
        ("    time_limit: 3", "needs a search"),
        ("    stages: [{engine: pyperplan, search_seconds: 1}]", "is for a stage with a search"),
        ("    search: a\n    search: b", "line 5: bad YAML: the key 'search' is given twice"),
        ("\tsearch: a", "line 4: bad YAML"),
        ("    engine: symk\n    domain: pull", "derived predicates"),
        ("    extends: other\n  other:\n    extends: mine", "in a loop"),
        ("    stages: [{preset: frist}]", "stages[1].preset: unknown preset 'frist'; did you"),
        ("    stages: [{preset: mine}]", "unknown preset 'mine'"),
        ("    stages: [{preset: b}]\n  b:\n    stages: [{preset: mine}]", "in a loop"),
        ("    stages: [{preset: ff, search: x}]", "stages[1].search: unknown key"),
        ("    stages: [{race: [{preset: first}]}]", "cannot run in a race"),
        ("    domain: pack\n    guidance: {packd: 1}", "line 5: presets.mine.guidance.packd: unk"),
        ("    extends: ff\ndefault: min", "line 5: default: unknown preset 'min'; did you mean"),
        ("    search: !!python/object/apply:os.getcwd []", "bad YAML"),
    ],
)
def test_a_mistake_is_named_with_its_place(body, message):
    with pytest.raises(ConfigError, match=re.escape(message)) as caught:
        load_preset(write("mine.yaml", f"version: 1\npresets:\n  mine:\n{body}\n"))
    assert "mine.yaml" in str(caught.value)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "must be a mapping"),
        ("presets: {}", "version: is missing"),
        ("version: 2", "version 1"),
        ("version: '1'", "without quotes"),
    ],
)
def test_a_file_needs_a_known_version(text, message):
    with pytest.raises(ConfigError, match=message):
        load_preset(write("mine.yaml", text))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows(tmp_path, encoding):
    text = "# Árpád\r\nversion: 1\r\npresets:\r\n  mine:\r\n    extends: lmcut\r\n"
    (tmp_path / "mine.yaml").write_bytes(text.encode(encoding))
    assert next(load_preset("mine.yaml").stages()).search == "astar(lmcut())"


def test_extending_changes_only_what_is_given():
    mine = preset(extends="course", time_limit=5)
    assert (mine.time_limit, mine.max_moves, mine.rounds) == (5, 49, SHIPPED["course"].rounds)
    (only,) = preset(extends="auto", search="astar(blind())").stages()
    assert only.search == "astar(blind())"


def test_one_of_several_presets_must_be_chosen():
    write("two.yaml", "version: 1\npresets: {a: {extends: ff}, b: {extends: blind}}")
    assert load_preset("two.yaml:b").promise == "moves"
    with pytest.raises(ConfigError, match="add 'default: NAME'"):
        load_preset("two.yaml")


def test_an_edited_domain_is_found_beside_its_configuration(tmp_path):
    edited_step_domain("sokoban-step", "my-own")
    file = config(file="sub/mine.yaml", domain="../edited.pddl", search="astar(blind())")
    assert solve(PAIR, file, keep=".").moves == 10
    assert "(:domain my-own)" in (tmp_path / "level/mine/problem.pddl").read_text()


def test_a_broken_domain_gets_the_planners_reason():
    broken = edited_step_domain("(clear ?to))\n    :effect", "(claer ?to))\n    :effect")
    with pytest.raises(ConfigError, match="claer"):
        solve(PAIR, preset(domain=broken, search="astar(blind())"))
    assert solve(PAIR).solved


def test_the_users_own_build_is_the_one_that_runs(tmp_path, cli):
    folder = tmp_path / "my build" / "builds/release/bin"
    folder.mkdir(parents=True)
    program = shutil.copy(search_command(None)[0], folder)
    file = config({"fast_downward": "my build"}, extends="blind")
    assert solve(PAIR, file, keep=".").solved
    assert program in (tmp_path / "level/mine/repeat.sh").read_text()
    missing = config({"fast_downward": "nowhere"}, extends="blind")
    levels = ROOT / "tests/level_files/clean.xsb"
    assert_refused(cli("solve", levels, "--config", missing), "no search program to run there")


def test_shortening_keeps_the_users_build_and_the_switch_for_pruning(cli):
    program = Path(shutil.copy(search_command(None)[0], Path.cwd()))
    file = config({"fast_downward": program.name}, extends="ff")
    words = "--level", 1, "--config", file, "--shorten", "--no-pruning", "--keep", "."
    assert cli("solve", CLEAN, *words).status == 0
    scripts = list(Path("level-1").glob("*/repeat.sh"))
    assert len(scripts) > 2
    assert all(str(program) in script.read_text() for script in scripts)
    assert Path("level-1/fewer-moves/problem.pddl").read_text() == to_pddl(CORNER, pruning=False)[1]


@pytest.mark.slow
def test_seconds_are_what_the_user_waited():
    words = "solve", CLEAN, "--level", 2, "--engine", "fast-downward", "--json"
    started = time.monotonic()
    (record,) = python("-m", "translator", *words).records
    assert record["seconds"] > 0.6 * (time.monotonic() - started)


@pytest.mark.parametrize(
    "text",
    [
        "a: " + "[" * 90_000 + "]" * 90_000,
        "- " * 90_000,
        "a0: &a0 {k: 1}\n"
        + "".join(f"a{n + 1}: &a{n + 1} {{<<: [*a{n}, *a{n}, *a{n}]}}\n" for n in range(40)),
    ],
    ids=["brackets", "dashes", "aliases"],
)
def test_yaml_past_a_limit_is_refused_soon(text):
    file, started = write("mine.yaml", text), time.monotonic()
    with pytest.raises(ConfigError, match="past the limit"):
        load_preset(file)
    assert time.monotonic() - started < 3


def test_a_stage_may_name_a_preset_whose_stages_then_divide_its_time():
    inner = {"domain": "lean", "stages": [{"search": "a", "share": 3}, {"search": "b"}]}
    stages = [{"preset": "inner", "share": 2, "max_seconds": 8}, {"race": [{"preset": "lmcut"}]}]
    mine = load_preset({"default": "mine", "presets": {"mine": {"stages": stages}, "inner": inner}})
    assert [(each.share, each.max_seconds) for each in mine.rounds] == [
        (1.5, 6),
        (0.5, 2),
        (1, None),
    ]
    assert [(each.domain.name, each.search) for each in mine.stages()] == [
        ("lean", "a"),
        ("lean", "b"),
        ("step", "astar(lmcut())"),
    ]


@pytest.mark.parametrize("name", ["course", "first", "auto"])
def test_another_engine_takes_over_only_the_stages_that_it_can_read(name):
    for stage in preset(extends=name, engine="fast-downward").stages():
        assert (stage.engine == "fast-path") == stage.domain.info.has_derived_predicates


def test_no_command_needs_a_preset_to_keep_its_name(cli, monkeypatch):
    text = (ROOT / "planner_config.yaml").read_text()
    before = r"(^  |preset: |extends: |^default: )"
    renamed = re.sub(rf"(?m){before}({'|'.join(SHIPPED)})(?=[:\s])", r"\1my-\2", text)
    monkeypatch.setattr("translator.config.load.BUILTIN_FILE", write("all.yaml", renamed))
    assert all(name.startswith("my-") for name in load_configuration().presets)
    one = CLEAN, "--level", 2
    for words in (
        ("solve", *one, "--shorten"),
        ("shorten", *one, "--solution", solve(PAIR).solution, "--time-limit", 1),
        ("export", *one, "--out", "pddl"),
        ("generate", "--size", 6, "--boxes", 1, "--moves", "1-30", "--count", 1),
        ("evaluate", "--count", 1),
    ):
        assert cli(*words).status == 0, words
