"""The pack domain, its analysis, and what is built on it."""

import math
import re
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from translator.deadlocks.pruning import ALL_RULES, prune
from translator.errors import ConfigError
from translator.formats.levels.files import read_levels
from translator.formulations import BUILTIN_DOMAINS
from translator.game.level import cell_name
from translator.game.pushes import pushes_of
from translator.game.rules import replay, require_win
from translator.pack.box_reachability import BoxReachability, union_of_sides
from translator.pack.local_deadlocks import deadlock_patterns
from translator.pack.macro_moves import macro_moves_of, plan_of
from translator.pack.waypoint import stopping_search, waypoint_before
from translator.planner.backends.fast_path import FAST_PATH, FastPath
from translator.planner.installation import package_folder
from translator.planner.limits import Limits
from translator.solving.api import solve
from translator.solving.attempt import planning_task
from translator.solving.export import to_pddl
from translator.solving.result import Status

from .boards import (
    EASY_LAYOUTS,
    FROZEN_ON_TARGETS,
    GOAL_ROOM,
    JAMMED,
    PAIR,
    PARKING,
    STUCK,
    WALLED_IN_OFF_TARGET,
    WALLED_IN_ON_TARGET,
    board,
    easy_room,
    open_room,
)
from .brute_force import fewest, successors, wins
from .helpers import ROOT, assert_refused, config, preset, python, shared, write
from .strategies import GUIDANCE, WEIGHTS, levels

PACK = BUILTIN_DOMAINS["pack"]
SEARCH = PACK.hints.default_search
# The box goes right, and must then be pushed down from above.
LOOP = board("#######|#    ##|# ## ##|#@ $ ##|#### ##|####.##|#######")


@pytest.mark.parametrize("backwards", [False, True])
@pytest.mark.parametrize("pruning", [False, True])
@given(level=levels(), guidance=GUIDANCE)
@example(level=STUCK, guidance={})
@example(level=JAMMED, guidance={})
@example(level=WALLED_IN_ON_TARGET, guidance={})
@example(level=WALLED_IN_OFF_TARGET, guidance={})
@example(level=FROZEN_ON_TARGETS, guidance={})
@example(level=board("########|#@$ .#*#|# $#.###|########"), guidance={})
def test_it_solves_what_can_be_solved_and_proves_nothing(backwards, pruning, level, guidance):
    guidance = guidance | {"backwards": backwards}
    result = solve(level, preset(domain="pack", search=SEARCH, pruning=pruning, guidance=guidance))
    if fewest(level) is None:
        assert result.status is Status.GAVE_UP
    else:
        assert wins(level, result.solution)
        assert level.is_won or not (result.optimal or result.fewest_pushes)


def hurried(most_false_goals, seconds="infinity"):
    """A probe that may park no box. On a small board, the real one runs right to the start."""
    search = stopping_search(most_false_goals, seconds)
    return search if most_false_goals >= 0 else search.replace("max_time", "bound=1, max_time")


UNORDERED = {"packed": 0, "misplaced": 1, "order": "none", "postponing": False}


def test_a_stage_with_a_waypoint_wins_within_the_limit_or_claims_nothing(monkeypatch):
    met = []

    def noting(level, last_moves):
        met.append(level)
        return waypoint_before(level, last_moves)

    monkeypatch.setattr("translator.pack.waypoint_stage.stopping_search", hurried)
    monkeypatch.setattr("translator.pack.waypoint_stage.waypoint_before", noting)

    @given(levels(), GUIDANCE, st.just(UNORDERED) | GUIDANCE, st.sampled_from([None, 5, 200]))
    @example(PARKING, {}, UNORDERED, 200)
    @example(PARKING, {}, UNORDERED, 5)
    def check(level, guidance, waypoint, max_moves):
        stage = preset(domain="pack", search=SEARCH, guidance=guidance, waypoint=waypoint)
        result = solve(level, stage, max_moves=max_moves)
        if result.solved:
            assert wins(level, result.solution)
            assert result.moves <= (max_moves or result.moves)
        else:
            assert result.status is Status.GAVE_UP

    check()
    assert len(met) >= 2


@given(level=levels(), share=st.floats(0, 1))
def test_the_forward_search_ends_where_the_backward_moves_can_follow(level, share):
    backward = solve(level, preset(domain="pack", search=SEARCH, guidance={"backwards": True}))
    if backward.solution:
        moves = macro_moves_of(backward.origin.plan)
        last_moves = moves[int(share * len(moves)) :]
        rest, finish = waypoint_before(level, last_moves)
        there = level.with_position(finish, rest.targets)
        played = replay(there, PACK.decoder(there).action_ids(plan_of(last_moves)))
        assert require_win(there, played).end.boxes == level.targets


def test_the_waypoint_is_the_best_state_of_the_probe(monkeypatch):
    monkeypatch.setattr("translator.pack.waypoint_stage.stopping_search", hurried)
    result = solve(PARKING, preset(domain="pack", search=SEARCH, waypoint=UNORDERED), keep=".")
    probe, again = (Path(f"level/mine-{n}/planner.log").read_text() for n in ("probe", "waypoint"))
    best = re.findall(r"for goalcount: (\d+)", probe)
    assert re.findall(r"for goalcount: (\d+)", again)[: len(best)] == best
    assert "(stop" in Path("level/mine-waypoint/plan").read_text()
    assert (wins(PARKING, result.solution), result.cost) == (True, None)


@pytest.mark.parametrize("file", ["v1/pack-domain.pddl", "pack-with-anchors.pddl"])
@pytest.mark.parametrize("level", [PARKING, LOOP], ids=["parking", "detour"])
def test_an_edited_copy_of_an_earlier_domain_still_gets_its_problems(file, level):
    guidance = {"patterns": True, "splitting": False}
    stage = preset(domain=str(ROOT / "tests/stored" / file), search=SEARCH, guidance=guidance)
    assert wins(level, solve(level, stage).solution)


def test_a_waypoint_needs_a_copy_that_can_stop():
    stored = ROOT / "tests/stored"
    stage = preset(domain=str(stored / "pack-with-anchors.pddl"), search=SEARCH, waypoint={})
    assert wins(PARKING, solve(PARKING, stage).solution)
    with pytest.raises(ConfigError, match="no action stop"):
        preset(domain=str(stored / "v1/pack-domain.pddl"), search=SEARCH, waypoint={})


@given(levels())
def test_a_box_is_carried_just_where_the_rules_let_it_go(level):
    box = min(level.boxes)
    others, seen = level.boxes - {box}, {(level.player, level.boxes)}
    for state in (frontier := list(seen)):
        for _, after in successors(level, *state):
            if others < after[1] and after not in seen:
                seen.add(after)
                frontier.append(after)
    reachability = BoxReachability(prune(level, frozenset()))
    grid = reachability.grid
    player = grid.bits(player for player, boxes in seen if boxes == level.boxes)
    sides = reachability.reachable(grid.bit(box), player, grid.bits(level.floor - others))
    assert {box, *grid.cells(union_of_sides(sides))} == {min(boxes - others) for _, boxes in seen}


def plan_in_one_macro_move(level, **guidance):
    """A plan that parks no box, if there is one."""
    guidance = {"order": "none"} | guidance
    return solve(level, preset(domain="pack", search="astar(blind(), bound=1)", guidance=guidance))


def test_in_one_macro_move_the_player_may_walk_round_an_island():
    names = [action.split()[0] for action in plan_in_one_macro_move(LOOP).plan]
    assert names == ["(lift", "(haul", "(deliver"]
    assert not plan_in_one_macro_move(LOOP, detours=False).solved


def test_the_player_cannot_walk_round_an_island_that_a_box_ties_to_the_wall():
    tied = replace(LOOP, boxes=LOOP.boxes | {(1, 1)}, targets=LOOP.targets | {(1, 1)})
    assert solve(tied, preset(domain="pack", search=SEARCH)).status is Status.GAVE_UP


def cells_without_pushing_back(level, box):
    """Where one box can go if it never turns straight back, by brute force."""
    others = level.boxes - {box}
    seen = {(level.player, level.boxes, None)}
    for player, boxes, came_from in (frontier := list(seen)):
        for _, (next_player, after) in successors(level, player, boxes):
            is_push = after != boxes
            state = next_player, after, next_player if is_push else came_from
            if others < after and not (is_push and came_from in after) and state not in seen:
                seen.add(state)
                frontier.append(state)
    return {min(boxes - others) for _, boxes, _ in seen} - {box}


ISLANDS = board(
    "##########|#        #|# ## # # #|#  #   # #|# @$ # . #|#  #  ## #|#        #|##########"
)


@given(others=st.sets(st.sampled_from(sorted(ISLANDS.floor)), max_size=3), data=st.data())
def test_one_macro_move_makes_every_turn_that_the_rules_allow(others, data):
    others -= {ISLANDS.player, *ISLANDS.boxes, *ISLANDS.targets}
    level = replace(ISLANDS, boxes=ISLANDS.boxes | others, targets=ISLANDS.targets | others)
    if cells := cells_without_pushing_back(level, *ISLANDS.boxes):
        level = replace(
            level, targets=frozenset({data.draw(st.sampled_from(sorted(cells))), *others})
        )
        assert wins(level, plan_in_one_macro_move(level).solution)


@pytest.mark.parametrize(
    ("column", "splitting", "is_allowed"), [(5, True, True), (5, False, False), (3, False, True)]
)
def test_the_parking_rule_keeps_a_box_out_of_a_distant_tunnel(column, splitting, is_allowed):
    level = board("###########|#    ######|#@$      .#|#    ######|###########")
    problem = PACK.with_guidance({"splitting": splitting}).problem(level).partition("(:goal")[0]
    problem += f"(:goal (box-at r2c{column})) (:metric minimize (total-cost)))"
    task = replace(planning_task(PACK, problem), takes_patches=False)
    planned = FastPath(FAST_PATH, "astar(blind(), bound=2)").plan(task, Limits(math.inf))
    assert bool(planned.plan) == is_allowed


def states_of_solutions(level):
    """Each move between two states that lie on a solution."""
    moves, seen = [], {(level.player, level.boxes)}
    for state in (frontier := list(seen)):
        for _, after in successors(level, *state):
            moves.append((state, after))
            if after not in seen:
                seen.add(after)
                frontier.append(after)
    sources = defaultdict(list)
    for before, after in moves:
        sources[after].append(before)
    alive = {state for state in seen if state[1] == level.targets}
    for state in (frontier := list(alive)):
        frontier += (new := set(sources[state]) - alive)
        alive |= new
    return [(before, after) for before, after in moves if after in alive]


CROWDED = board("#######|#  .  #|# $$. #|#.$ $ #|# .# @#|#    ##|######")


@pytest.mark.parametrize("backwards", [False, True])
@given(level=levels())
@example(level=CROWDED)
def test_no_push_of_any_solution_closes_a_local_pattern(backwards, level):
    patterns = defaultdict(list)
    for shift, others in deadlock_patterns(prune(level, ALL_RULES), backwards):
        patterns[shift.box, shift.to].append(set(others))
    for (_, before), (_, after) in states_of_solutions(level):
        if before != after:
            ends = (*(before - after), *(after - before))
            assert not any(others <= before for others in patterns[ends[:: -1 if backwards else 1]])
    if level is CROWDED:
        assert {len(others) for each in patterns.values() for others in each} == {2, 3}


def test_local_patterns_spare_the_planner_states():
    def states(patterns):
        stage = preset(
            domain="pack", search="astar(blind())", guidance={"patterns": patterns, "order": "none"}
        )
        return solve(CROWDED, stage).statistics["generated"]

    assert states(True) < states(False)


@pytest.mark.parametrize("layout", EASY_LAYOUTS)
def test_with_direct_routes_each_box_goes_to_its_own_target(layout):
    room = easy_room(12, layout)
    result = solve(room, preset(domain="pack", search=SEARCH, guidance={"direct": True}))
    assert wins(room, result.solution)
    assert result.pushes <= 3 * 12


def test_a_direct_route_is_not_always_to_the_nearest_target():
    level = board("###########|#         #|#@$ .$   .#|#         #|###########")
    result = solve(level, preset(domain="pack", search=SEARCH, guidance={"direct": True}))
    assert (wins(level, result.solution), result.pushes) == (True, 6)


@pytest.mark.parametrize("layout", ["up", "scattered"])
@pytest.mark.slow
def test_a_large_easy_room_is_solved(layout):
    room = easy_room(84, layout)
    assert wins(room, solve(room, "first").solution)


@given(levels())
def test_any_solution_is_a_plan_that_maps_back_to_a_win(level):
    plan = []
    for push, _ in pushes_of(list(replay(level, solve(level, "optimal").actions))):
        plan += f"(lift {cell_name(push.box)})", f"(park {cell_name(push.to)})"
    if plan:
        moves = list(replay(level, PACK.decoder(level).action_ids(plan)))
        assert moves[-1].after.boxes == level.targets


@pytest.mark.parametrize("backwards", [False, True])
@pytest.mark.slow
def test_the_planners_own_driver_solves_an_export_and_the_plan_comes_back(cli, backwards):
    level = write("level.xsb", str(PARKING))
    mine = config(domain="pack", search=SEARCH, guidance={"backwards": backwards})
    assert cli("export", level, "--config", mine, "--out", ".").status == 0
    driver = package_folder("up_fast_downward") / "downward" / "fast-downward.py"
    search = SEARCH.replace(" ", "")
    assert python(driver, "domain.pddl", "problem.pddl", "--search", search).status == 0
    assert Path("sas_plan").read_text().startswith("(rewind" if backwards else "(lift")
    assert cli("validate", level, "--plan", "sas_plan").out.startswith("Valid")
    assert cli("replay", level, "--plan", "sas_plan", "--out", "replay.html").status == 0
    assert "given, in the pack domain" in Path("replay.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("plan", "reason"),
    [
        ("(lift r1c1)\n(park r1c2)", "there is no box at r1c1"),
        ("(lift r1c3)\n(park r1c1)", "cannot be pushed from r1c3 to r1c1"),
        ("(lift r1c3)\n(park r0c0)", "cannot be pushed"),
        ("(lift r1c3)\n(lift r1c3)", "only deliver or park or haul or postpone can be next"),
        ("(lift r1c3)", "ends with a box lifted"),
    ],
)
def test_a_wrong_plan_gets_its_reason(cli, plan, reason):
    level = write("level.xsb", "#######\n#@ $ .#\n#######")
    finished = cli("validate", level, "--plan", write("plan", plan))
    assert finished.status == 1
    assert reason in finished.out


def test_guidance_is_checked(cli):
    level = write("level.xsb", str(PAIR))
    for settings, message in (
        ({"domain": "pack", "guidance": {"pakced": 1}}, "did you mean 'packed'"),
        ({"domain": "pack", "guidance": {"packed": 1.5}}, "must be a whole number"),
        ({"domain": "push", "guidance": {"packed": 1}}, "guidance is for the pack domain"),
    ):
        assert_refused(cli("solve", level, "--config", config(search=SEARCH, **settings)), message)


@pytest.mark.parametrize("boxes", [1, 3])
@pytest.mark.slow
def test_the_largest_open_room_is_solved(boxes):
    room = open_room(128, boxes)
    assert wins(room, solve(room, "first", time_limit=120).solution)
    assert to_pddl(room, "pack").problem.count("(place ") <= 250


def test_a_classic_level_is_solved():
    level = read_levels(shared("levels/xsokoban.xsb"))[4].level()
    assert wins(level, solve(level, "first").solution)


@pytest.mark.parametrize(
    ("cell", "is_blocking"), [((3, 6), True), ((3, 11), False)], ids=["door", "open"]
)
def test_a_box_counts_as_blocking_only_where_others_must_pass(cell, is_blocking):
    def first_estimate(weight):
        guidance = dict.fromkeys(WEIGHTS, 0) | {"blocking": weight}
        level = replace(GOAL_ROOM, boxes=GOAL_ROOM.boxes - {(3, 8)} | {cell})
        run = solve(
            level,
            {
                "domain": "pack",
                "search": "eager_greedy([goalcount()], bound=0)",
                "guidance": guidance,
            },
        ).origin
        return int(re.search(r"Initial heuristic value for goalcount: (\d+)", run.log)[1])

    assert first_estimate(3) - first_estimate(0) == (3 if is_blocking else 0)


@pytest.mark.parametrize("name", ["auto", "first"])
def test_naming_the_domain_alone_solves_a_goal_room(name):
    assert wins(GOAL_ROOM, solve(GOAL_ROOM, name, domain="pack").solution)
