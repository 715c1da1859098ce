import os
import threading
import time
from concurrent.futures import CancelledError, ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest

from translator import shorten
from translator.cli.format_result import briefly
from translator.config.load import load_configuration, load_preset
from translator.config.model import Stage
from translator.config.overrides import with_single_stage
from translator.formats.levels.files import read_levels
from translator.planner import log
from translator.solving.api import solve
from translator.solving.batch import share_cores
from translator.solving.portfolio import RunOptions, available_cores, run_preset
from translator.solving.preflight import warm_up
from translator.solving.progress import PlanFound, StageBegan
from translator.solving.result import Result, Status
from translator.solving.shortening_rounds import Patience
from translator.user_pddl.task_solving import GREEDY_SEARCH, in_domain

from .boards import CORNER, CORRIDOR, ENDLESS, HARD, JAMMED, PAIR, board, open_room
from .brute_force import wins
from .helpers import CLEAN, config, eventually, preset, searches, write

# Small, so that translating it and QUICK take no time even on a slow machine.
ROOM = open_room(7, boxes=2)
NEVER = {"name": "never", "search": "astar(hm(4))"}
QUICK = {"name": "quick", "search": "lazy_greedy([add()])"}


def test_a_stage_gets_its_share_and_the_next_takes_over():
    both = preset(stages=[NEVER, QUICK | {"share": 19}], time_limit=10)
    result = solve(ROOM, both)
    assert (result.status, result.stage) == (Status.SOLVED, "quick")
    assert result.seconds >= 0.5


def test_a_proof_ends_the_portfolio():
    stages = [{"name": name, "search": "astar(blind())"} for name in ("one", "two")]
    result = solve(JAMMED, preset(stages=stages))
    assert (result.status, result.stage) == (Status.UNSOLVABLE, "one")


def test_a_race_stops_its_losers():
    race = preset(stages=[{"race": [NEVER, QUICK]}], time_limit=600)
    result = run_preset(ROOM, race, RunOptions(cores=2))
    assert result.stage == "quick"
    eventually(lambda: not searches(os.getpid()), 2)


@pytest.mark.slow
def test_a_race_on_one_core_takes_turns_within_the_budget():
    race = preset(stages=[{"race": [NEVER, NEVER, NEVER]}], time_limit=4.5)
    warm_up(race)
    seen, most = set(), 0
    with ThreadPoolExecutor() as threads:
        future = threads.submit(run_preset, ROOM, race, RunOptions(cores=1))
        while not future.done():
            running = searches(os.getpid(), busy_for=0.02)
            seen, most = seen | set(running), max(most, len(running))
            time.sleep(0.01)
    assert (future.result().status, len(seen), most) == (Status.TIMEOUT, 3, 1)
    assert future.result().seconds < 5


@pytest.mark.parametrize("jobs", [1, 2, 3, 1000])
def test_jobs_never_ask_for_more_cores_than_there_are(jobs):
    at_once, each = share_cores(jobs)
    assert 1 <= at_once * each <= available_cores()


def test_shortening_reports_each_better_plan_and_proves_the_last():
    reorder = {"search": "astar(blind())", "known_pushes_only": True}
    stages = {"stages": [{"search": "eager_greedy([ff()])"}]}
    heard = []
    result = solve(
        CORNER,
        preset(**stages, shorten=[reorder, {"search": "astar(blind())"}]),
        on_plan=heard.append,
    )
    lengths = [plan.moves for plan in heard]
    assert len(lengths) > 1
    assert lengths == sorted(set(lengths), reverse=True)
    assert all(wins(CORNER, plan.solution) for plan in heard)
    assert (result.moves, result.optimal) == (21, True)
    assert not solve(CORNER, preset(**stages, shorten=[reorder, reorder])).optimal


def test_a_plan_survives_shortening_that_runs_out_of_time():
    result = solve(ROOM, preset(stages=[QUICK], shorten=[NEVER | {"max_seconds": 0.3}]))
    assert (result.status, result.stage, result.optimal) == (Status.SOLVED, "quick", False)


def test_shortening_ends_when_the_patience_is_over():
    # Without patience, this would run for ten minutes.
    endless = preset(stages=[QUICK], shorten=[NEVER, NEVER], time_limit=600, patience=0.3)
    result = solve(ROOM, endless)
    assert (result.status, result.stage) == (Status.SOLVED, "quick")
    assert 0 < result.first_plan_seconds <= result.seconds - 0.3
    assert result.as_dict()["first_plan_seconds"] == round(result.first_plan_seconds, 4)
    assert "the first plan came after" in briefly(read_levels(CLEAN)[0], result)


@pytest.mark.parametrize(("moves", "is_over"), [(990, False), (991, True)])
def test_only_a_gain_of_a_hundredth_renews_the_patience(monkeypatch, moves, is_over):
    clock = SimpleNamespace(monotonic=iter([0, *([2] if not is_over else []), 4]).__next__)
    monkeypatch.setattr("translator.solving.shortening_rounds.time", clock)
    patience = Patience(3, "moves", Result(Status.SOLVED, "u" * 1000))
    patience.note(Result(Status.SOLVED, "u" * moves))
    assert patience.is_set() == is_over


def test_only_auto_runs_out_of_patience():
    names = [name for name, each in load_configuration().presets.items() if each.patience]
    assert names == ["auto"]


@pytest.mark.parametrize("cores", [1, 2])
@pytest.mark.parametrize("level", [HARD, open_room(128)], ids=["searching", "writing"])
def test_cancelling_stops_all_work(cores, level):
    race = preset(stages=[{"race": [NEVER, NEVER]}], time_limit=600)
    warm_up(race, cores=2)
    cancel, threads_before = threading.Event(), threading.active_count()
    timer = threading.Timer(0.2, cancel.set)
    started = time.monotonic()
    timer.start()
    with pytest.raises(CancelledError):
        run_preset(level, race, RunOptions(cores, cancel=cancel))
    assert time.monotonic() - started < 1.5
    timer.join()
    assert threading.active_count() <= threads_before
    assert not searches(os.getpid())


def test_events_come_in_the_callers_thread():
    heard = []
    race = preset(stages=[NEVER | {"max_seconds": 0.01}, {"race": [NEVER, QUICK]}])
    controls = RunOptions(2, listen=lambda event: heard.append((threading.get_ident(), event)))
    result = run_preset(ROOM, race, controls)
    threads, events = zip(*heard, strict=True)
    assert set(threads) == {threading.get_ident()}
    began = [event.stage for event in events if isinstance(event, StageBegan)]
    assert sorted(began) == ["never", "never", "quick"]
    assert isinstance(events[-1], PlanFound)
    assert events[-1].result.solution == result.solution


@pytest.mark.parametrize(("level", "stage"), [(PAIR, "few"), (CORNER, "many")])
def test_a_stage_is_only_for_the_numbers_of_boxes_that_it_names(level, stage):
    blind = {"search": "astar(blind())"}
    stages = [blind | {"name": "few", "max_boxes": 2}, blind | {"name": "many", "min_boxes": 3}]
    for order in (stages, [{"race": stages[::-1]}]):
        assert solve(level, {"stages": order}).stage == stage


@pytest.mark.parametrize("known_pushes_only", [False, True], ids=["any pushes", "known pushes"])
def test_replanning_a_window_at_a_time_shortens_and_proves_nothing(known_pushes_only):
    stage = {"search": "astar(blind())", "window": 5, "known_pushes_only": known_pushes_only}
    level = board("##########|#@$     .#|#        #|# $     .#|##########")
    to_and_fro = "Rldd" + "RRluuRRldd" * 2 + "RRluuR"
    result = shorten(level, to_and_fro, config={"search": "astar(blind())", "shorten": [stage]})
    assert wins(level, result.solution)
    assert result.moves < len(to_and_fro)
    assert not result.optimal


@pytest.mark.parametrize("cores", [1, 2])
@pytest.mark.slow
def test_a_race_restarts_its_stages_with_more_time_and_other_seeds(cores):
    search = "let(h, goalcount(), eager(alt([single(h), type_based([h, g()])])))"
    stages = [{"name": name, "search": search, "share": None, "max_seconds": 0.2} for name in "ab"]
    mine = preset(stages=[{"restart": True, "race": stages}], time_limit=2.5)
    run_preset(ENDLESS, mine, RunOptions(cores, Path("kept")))
    assert "random_seed=1" in Path("kept/a.2/repeat.py").read_text()
    assert mine.rounds[0].stages[0].restarted().restarted().max_seconds == 0.8
    assert not Path("kept/a.6").exists()


def test_a_search_that_used_up_its_own_seconds_is_restarted_with_twice_as_many():
    short = {"name": "short", "search": "astar(blind())", "share": None, "search_seconds": 0.01}
    mine = preset(stages=[{"restart": True, "race": [short]}], time_limit=600)
    cancel, began = threading.Event(), []

    def listen(event):
        if isinstance(event, StageBegan):
            began.append(event)
        if len(began) == 3:
            cancel.set()

    with pytest.raises(CancelledError):
        run_preset(HARD, mine, RunOptions(1, Path("kept"), listen, cancel))
    assert "max_time=0.01)" in Path("kept/short/repeat.py").read_text()
    assert "max_time=0.02)" in Path("kept/short.2/repeat.py").read_text()


def test_a_races_short_turns_do_not_apply_to_one_search_or_to_a_users_task():
    first = load_preset("first")
    assert any(stage.search_seconds for stage in first.stages())
    for derived in (with_single_stage(first, None, None, "pack"), in_domain(first, Stage.domain)):
        assert not any("max_time" in stage.planner.search for stage in derived.stages())


def test_first_proves_a_limit_on_moves_before_its_race():
    result = solve(CORRIDOR, "first", max_moves=2)
    assert (result.status, result.stage) == (Status.NO_PLAN_WITHIN_BOUND, "steps")


def test_the_statistics_add_up_the_work_of_every_stage():
    bounded = {"name": "bounded", "search": "eager_greedy([blind()], bound=6)"}
    alone = [solve(PAIR, {"stages": [each]}).statistics for each in (bounded, QUICK)]
    both = solve(PAIR, {"stages": [bounded, QUICK]}).statistics
    for name in ("expansions", "evaluated", "evaluations", "generated"):
        assert both[name] == alone[0][name] + alone[1][name] > alone[1][name]
    assert "interrupted_searches" not in both


def test_an_interrupted_search_counts_as_far_as_it_reported():
    stages = [{"search": "astar(blind())", "max_seconds": 1}, {"search": GREEDY_SEARCH}]
    result = solve(HARD, {"stages": stages})
    winners = log.statistics(result.origin.log)
    assert result.statistics["interrupted_searches"] == 1
    assert result.statistics["expansions"] > winners["expansions"]


def test_cores_limits_a_race(cli):
    race = config(stages=[{"race": [NEVER | {"max_seconds": 0.5}, QUICK]}])
    (record,) = cli(
        "solve", write("hard.xsb", str(ROOM)), "--config", race, "--cores", 1, "--json"
    ).records
    assert (record["stage"], record["seconds"] >= 0.5) == ("quick", True)
