"""The packing order, and the planner's part in finding it."""

from dataclasses import replace
from itertools import permutations
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from translator.deadlocks.pruning import ALL_RULES, prune
from translator.errors import PlannerMissingError
from translator.pack.analysis import analysis_of
from translator.pack.features import PackOptions
from translator.pack.goal_room import Move, Room, RoomEmptier
from translator.pack.matching import Matching
from translator.pack.packing_order import packing_order
from translator.planner import installation
from translator.solving.api import solve
from translator.solving.export import to_pddl

from .boards import PARKING, board
from .brute_force import wins
from .helpers import preset
from .strategies import levels

SEARCH = "let(h, goalcount(), lazy(pareto([h, g()])))"


def order_of(level, **guidance):
    return packing_order(prune(level, ALL_RULES), PackOptions(**guidance))


def steps_of(level, **guidance):
    return [step for layer in order_of(level, **guidance) for step in layer]


def test_a_corridor_is_packed_from_its_far_end():
    corridor = board("##########|#      ###|#@$$$ ...#|#      ###|##########")
    assert [step.cell for step in steps_of(corridor)] == [(2, 8), (2, 7), (2, 6)]
    assert [len(layer) for layer in order_of(corridor)] == [1, 1, 1]
    assert [len(layer) for layer in order_of(corridor, order="none")] == [3]


def test_a_box_is_parked_where_the_order_needs_it():
    steps = steps_of(PARKING)
    assert [step.later_cells for step in steps] == [[(1, 3)], [], [], []]
    assert [step.parked for step in steps] == [[], [steps[0].cell], [steps[0].cell], []]
    assert not any(step.later_cells for step in steps_of(PARKING, parking=False))
    result = solve(PARKING, preset(domain="pack", search=SEARCH), keep=".")
    assert (wins(PARKING, result.solution), result.cost) == (True, 0)
    assert result.origin.problem == to_pddl(PARKING, "pack").problem
    row, column = steps[0].cell
    assert f"(deliver r{row}c{column} " in Path("level/mine/plan").read_text()


@pytest.mark.parametrize("backwards", [False, True])
@given(level=levels(), order=st.sampled_from(["sequence", "layers"]))
@example(level=PARKING, order="layers")
def test_every_order_ends_with_a_box_on_each_goal(backwards, level, order):
    pruned = prune(level, ALL_RULES)
    steps = steps_of(level, backwards=backwards, order=order)
    last = [step.cell for step in steps if not step.later_cells]
    assert sorted(last) == sorted(pruned.boxes if backwards else pruned.targets)
    assert not (steps and steps[-1].parked)


def test_the_needless_parks_of_a_plan_are_left_out():
    reachability = analysis_of(prune(PARKING, ALL_RULES), False).reachability
    emptier, bit = RoomEmptier(reachability, PackOptions()), reachability.grid.bit
    room, parked = emptier.without_parking(), bit(steps_of(PARKING)[0].cell)
    assert room.boxes_left == 3
    roundabout = [Move(bit((1, 3)), bit((1, 4))), Move(bit((1, 4)), bit((1, 3)))]
    emptied = emptier.following(room, [*roundabout, Move(bit((1, 3)), parked)])
    assert emptied.boxes_left == 0
    assert [move for move in emptied.history if move[1]] == [(bit((1, 3)), parked)]


def test_a_stray_start_beside_the_room_is_used_after_the_others():
    level = replace(PARKING, boxes=frozenset({(1, 2), (2, 8), (2, 9)}))
    reachability = analysis_of(prune(level, ALL_RULES), False).reachability
    grid, full = reachability.grid, Room(reachability.goals, 0, reachability.starts)

    def sinks(room, **guidance):
        return set(grid.cells(RoomEmptier(reachability, PackOptions(**guidance)).sinks(room)))

    assert sinks(full) == {(2, 8), (2, 9)}
    assert sinks(full._replace(starts=grid.bit((1, 2)))) == {(1, 2)}
    assert sinks(full, parking=False) == level.boxes


def test_no_box_takes_the_only_start_that_another_can_reach():
    # Only the box in the lowest row can reach the target there, but it can reach neither other.
    level = board("###########|#         #|#@ $  .   #|#         #|#  $ $ . .#|###########")
    for ranking in ("access", "passages"):
        assert [len(layer) for layer in order_of(level, ranking=ranking, parking=False)] == [1] * 3


def test_without_a_planner_the_problem_is_written_with_no_parks(monkeypatch):
    def missing(_):
        raise PlannerMissingError("no search program")

    monkeypatch.setattr(installation, "search_command", missing)
    unseen = replace(PARKING, player=(1, 11))  # the order of PARKING itself is cached
    assert "(moves-on" not in to_pddl(unseen, "pack").problem


def test_the_order_is_found_with_the_users_own_build(monkeypatch):
    builds, usual = [], installation.search_command

    def noting(own_build):
        builds.append(own_build)
        return usual(None)

    monkeypatch.setattr(installation, "search_command", noting)
    mine = replace(preset(domain="pack", search=SEARCH), fast_downward=Path("mine"))
    assert "(moves-on" in solve(replace(PARKING, player=(1, 10)), mine).origin.problem
    assert set(builds) == {Path("mine")}


@given(st.lists(st.integers(0, 31), max_size=5))
def test_a_matching_is_found_just_when_one_exists(reachable):
    matching = Matching(31, lambda box: reachable[box])
    exists = any(
        all(1 << cell & cells for cell, cells in zip(chosen, reachable, strict=True))
        for chosen in permutations(range(5), len(reachable))
    )
    assert all(map(matching.add, range(len(reachable)))) == exists
    assert all(cell & reachable[box] for cell, box in matching.owner.items())
