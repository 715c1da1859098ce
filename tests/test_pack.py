"""The pack domain, its analysis, and what is built on it."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from translator.deadlocks.pruning import ALL_RULES, prune
from translator.errors import ConfigError
from translator.formats.levels.files import read_levels
from translator.formulations import BUILTIN_DOMAINS
from translator.game.level import cell_name, connected, neighbours
from translator.game.pushes import pushes_of
from translator.game.rules import replay, require_win
from translator.pack.box_reachability import BoxReachability, union_of_sides
from translator.pack.detours import Obstacles
from translator.pack.features import PackOptions
from translator.pack.floor_graph import FloorGraph
from translator.pack.macro_moves import macro_moves_of, plan_of
from translator.pack.packing_order import packing_order
from translator.pack.waypoint import stopping_search, waypoint_before
from translator.planner.installation import package_folder
from translator.solving.api import solve
from translator.solving.export import to_pddl
from translator.solving.result import Status

from .boards import (
    FROZEN_ON_TARGETS,
    GOAL_ROOM,
    JAMMED,
    PAIR,
    PARKING,
    STUCK,
    WALLED_IN_OFF_TARGET,
    WALLED_IN_ON_TARGET,
    board,
    open_room,
)
from .brute_force import fewest, successors, wins
from .helpers import ROOT, assert_refused, config, preset, python, shared, write
from .strategies import GUIDANCE, WEIGHTS, levels

PACK = BUILTIN_DOMAINS["pack"]
SEARCH = PACK.hints.default_search


def order_of(level, **guidance):
    pruned = prune(level, ALL_RULES)
    return packing_order(BoxReachability(pruned), PackOptions(**guidance))


@pytest.mark.parametrize("backwards", [False, True])
@pytest.mark.parametrize("pruning", [False, True])
@given(level=levels(), guidance=GUIDANCE)
@example(level=STUCK, guidance={})
@example(level=JAMMED, guidance={})
@example(level=WALLED_IN_ON_TARGET, guidance={})
@example(level=WALLED_IN_OFF_TARGET, guidance={})
@example(level=FROZEN_ON_TARGETS, guidance={})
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


def test_an_edited_copy_of_the_released_domain_still_gets_its_problems():
    copy = ROOT / "tests/stored/v1/pack-domain.pddl"
    assert wins(PARKING, solve(PARKING, domain=copy).solution)
    with pytest.raises(ConfigError, match="no action stop"):
        preset(domain=str(copy), search=SEARCH, waypoint={})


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


ISLANDS = board(
    "##########|#        #|# ## # # #|#  #   # #|# @$ # . #|#  #  ## #|#        #|##########"
)


@given(st.sets(st.sampled_from(sorted(ISLANDS.floor)), max_size=14))
@example(set())
def test_a_detour_that_seems_open_can_be_walked(boxes):
    plan = FloorGraph(prune(ISLANDS, frozenset()))
    obstacles, boxes = Obstacles(plan), boxes & plan.places
    touching = obstacles.touching()
    solid = boxes | {cell for cell, _ in touching if cell not in plan.floor}
    tied = [
        connected(held, solid, lambda cell: (near for c, near in touching if c == cell))
        for held in obstacles.anchors
    ]
    opened = 0
    for box, sides, (anchor, inner, outer) in obstacles.detours():
        start, end = (neighbours(box)[side] for side in sides)
        is_open = tied[anchor].isdisjoint(inner) and solid.intersection(outer) <= tied[anchor]
        if is_open and boxes.isdisjoint([box, start, end]):
            assert end in connected([start], plan.floor - boxes - {box})
            opened += 1
    if not boxes:
        assert opened, "on the empty board, the player can walk round some island"


@pytest.mark.parametrize(("detours", "lifts"), [(True, 1), (False, 2)])
def test_in_one_macro_move_the_player_may_walk_round_an_island(detours, lifts):
    # The box goes right, and must then be pushed down from above.
    loop = board("#######|#    ##|# ## ##|#@ $ ##|#### ##|####.##|#######")
    mine = preset(domain="pack", search="astar(blind())", guidance={"detours": detours})
    assert solve(loop, mine, keep=".").solved
    assert Path("level/mine/plan").read_text().count("(lift") == lifts


@given(levels())
def test_any_solution_is_a_plan_that_maps_back_to_a_win(level):
    plan = []
    for push, _ in pushes_of(list(replay(level, solve(level, "optimal").actions))):
        plan += f"(lift {cell_name(push.box)})", f"(park {cell_name(push.to)})"
    if plan:
        moves = list(replay(level, PACK.decoder(level).action_ids(plan)))
        assert moves[-1].after.boxes == level.targets


def test_a_corridor_is_packed_from_its_far_end():
    corridor = board("##########|#      ###|#@$$$ ...#|#      ###|##########")
    assert [[step.cell for step in layer] for layer in order_of(corridor)] == [
        *([(2, 8)], [(2, 7)], [(2, 6)])
    ]
    assert [len(layer) for layer in order_of(corridor, order="none")] == [3]


def test_a_box_is_parked_where_the_order_needs_it():
    steps = [step for layer in order_of(PARKING) for step in layer]
    assert [step.later_cells for step in steps] == [[(1, 3)], [], [], []]
    assert steps[-1].cell == (1, 3)
    assert not any(step.later_cells for layer in order_of(PARKING, parking=False) for step in layer)
    result = solve(PARKING, preset(domain="pack", search=SEARCH), keep=".")
    assert wins(PARKING, result.solution)
    assert (
        f"(deliver r{steps[0].cell[0]}c{steps[0].cell[1]} " in Path("level/mine/plan").read_text()
    )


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
        ("(lift r1c3)\n(lift r1c3)", "only deliver or park or postpone can be next"),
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
