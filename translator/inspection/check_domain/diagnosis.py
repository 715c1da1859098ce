"""Traces a counterexample back to the action that causes it, and puts the cause into words.

A wrong effect shows only later, when it makes some move legal or illegal. So the same moves are
made from ever earlier positions, each with a newly written problem, until the fault shows again.
If it shows at once, a precondition or the goal is wrong. If not, the first move has a wrong effect.
"""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import permutations
from typing import Any

from ...deadlocks.dead_squares import dead_squares
from ...formats.solutions import lurd
from ...game.level import Cell, cell_name, neighbours
from ...game.rules import Action, State, replay, start, step, why_blocked
from ...support.text import count_of
from ...user_pddl.bisimulation import Bisimulation, Counterexample, Node
from ...user_pddl.domain import UserDomain
from ...user_pddl.interpreter import Atoms, Operator
from ...user_pddl.model import Model
from ...user_pddl.problem_info import Atom, atom_text
from ...user_pddl.simulation import Simulation
from ..replay.trace import page_step
from .difference import Difference

_MOST_BOXES_RENAMED = 5


def diagnose(
    domain: UserDomain, found_in: Simulation, counterexample: Counterexample
) -> Difference:
    """Return the difference that lies behind a counterexample."""
    path = counterexample.node.path()
    for first in reversed(range(len(path))):
        simulation = domain.simulation(found_in.level.with_position(*path[first].position))
        root = Node(start(simulation.level), simulation.task.init)
        if again := Bisimulation(simulation).follow(root, [n.move for n in path[first + 1 :]]):
            return _Diagnosis(domain, simulation, again).cause()
    return _Diagnosis(domain, found_in, counterexample).symptom()


class _Diagnosis:
    def __init__(self, domain: UserDomain, simulation: Simulation, found: Counterexample) -> None:
        self._domain, self._simulation, self._found = domain, simulation, found
        self._level, self._task, self._path = simulation.level, simulation.task, found.node.path()

    def cause(self) -> Difference:
        """Return the first action's wrong effect if that explains the symptom, else the symptom."""
        symptom = self.symptom()
        if len(self._path) == 1 or not (operator := (second := self._path[1]).operator):
            return symptom
        right = self._state_by_the_rules(second.position, second.state)
        if self._still_differs(right):
            return symptom
        after, action = self._level.with_position(*second.position), atom_text(operator.name)
        first = replace(symptom, before=self._level, action=action, after=after)
        then = " ".join(atom_text(node.operator.name) for node in self._path[2:] if node.operator)
        so = f"\nand so{f', after {then},' if then else ''} it {symptom.domain_says}"
        did, later = _changes(self._task.init, second.state), f"\nand then {symptom.rules_say}"
        for rival in self._task.applicable(self._task.init):
            if second.move and rival.applied(self._task.init) == right:
                is_push = after.boxes != self._level.boxes
                return replace(
                    first,
                    kind="allowed",
                    cause="a box is in the way" if is_push else "this move pushes no box",
                    domain_says=f"allows it, and {did}{so}",
                    rules_say=f"that move is what {atom_text(rival.name)} does{later}",
                )
        wrong = sorted(right ^ second.state)
        wrong = [atom for atom in wrong if self._still_differs(right ^ {atom})] or wrong
        cause = ", and ".join(self._wrong_effect(atom, right) for atom in wrong)
        must = ", and ".join(f"{atom_text(a)} must be {str(a in right).lower()}" for a in wrong)
        rules_say = f"afterwards {must}{later}"
        return replace(first, kind="effect", cause=cause, domain_says=did + so, rules_say=rules_say)

    def symptom(self) -> Difference:
        """Return what the domain gets wrong in the counterexample's last state."""
        node, operator, missing_move = self._found
        if operator:
            found = self._wrong_operator(node, operator)
        else:
            found = self._missing_move(node, missing_move) if missing_move else self._goal(node)
        return replace(found, replay=self._replay(found))

    def _wrong_operator(self, node: Node, operator: Operator) -> Difference:
        position, action = node.position, atom_text(operator.name)
        before, here = self._level.with_position(*position), cell_name(position.player)
        state, grid = operator.applied(node.state), sorted(self._level.floor | self._level.walls)
        left = self._simulation.player_cells(grid, operator.deletes)
        cells = self._simulation.player_cells(grid, state)
        cells = cells or self._simulation.player_after(position.player, operator, state)

        def allowed(cause: str, reason: str) -> Difference:
            return Difference("allowed", before, action, f"allows {action}", reason, cause=cause)

        if left and position.player not in left:
            elsewhere = f"the player is at {here}, and not at {cell_name(left[0])}"
            return allowed("the player is somewhere else", elsewhere)
        if len(cells) != 1:
            cause = f"the player is put on {'several cells' if cells else 'no cell'}"
            cause = "the player's old cell is never deleted" if position.player in cells else cause
            where = " and ".join(map(cell_name, cells)) or "no cell"
            did = f"{_changes(node.state, state)}\nand so has the player on {where}"
            return Difference(
                "effect", before, action, did, "the player is on one cell", cause=cause
            )
        if cells[0] not in neighbours(position.player):
            jump = f"a move goes up, down, left or right, and not {here} to {cell_name(cells[0])}"
            return allowed("the player jumps", jump)
        move = Action.between(position.player, cells[0])
        return allowed(self._obstacle(node, move, operator), why_blocked(position, move))

    def _obstacle(self, node: Node, move: Action, operator: Operator) -> str:
        """Say what an operator overlooks, if it makes a move that is blocked."""
        ahead, boxes = move.ahead_of(node.position.player), node.position.boxes
        if ahead not in boxes:
            return "a wall is in the way"
        named = self._simulation.cells_named
        if ahead not in named(operator.deletes & node.state):  # it walks, and leaves the box there
            return "a box is in the way"
        beyond = move.ahead_of(ahead)
        others = set(named(operator.adds)) - {node.position.player, ahead}
        if not others or not all(_is_in_line(ahead, beyond, cell) for cell in others):
            return "the box does not go straight ahead"
        return f"a {'box' if beyond in boxes else 'wall'} is in the way"

    def _missing_move(self, node: Node, move: Action) -> Difference:
        position, after = node.position, step(self._level.floor, node.position, move)
        what = f"{'pushing' if after.boxes != position.boxes else 'walking'} {move.name.lower()}"
        what += f" from {cell_name(position.player)}"
        says, cause = f"has no action for {what}", f"no action applies for {what}"
        already_wrong = node.state ^ self._state_by_the_rules(position, node.state)
        for operator, failing in self._task.nearly_applicable(node.state):
            made = operator.applied(node.state)
            is_the_move = self._simulation.player_cells([after.player], operator.adds)
            if is_the_move and made ^ self._state_by_the_rules(after, made) <= already_wrong:
                cause = f"{operator.name[0]} needs {failing}"
                says += f": {atom_text(operator.name)} needs {failing}, which is false"
                break
        boards = self._level.with_position(*position), self._level.with_position(*after)
        return Difference("forbidden", boards[0], "", says, f"{what} is legal", boards[1], cause)

    def _goal(self, node: Node) -> Difference:
        before, task = self._level.with_position(*node.position), self._task
        if before.is_won:
            false = Model(task, node.state).false_conjunct(task.problem.goal, {})
            says = f"does not hold its goal, since {false} is false"
            return Difference("goal", before, "", says, "every box is on a target")
        left = count_of(len(before.boxes - before.targets), "box")
        return Difference(
            "goal", before, "", "holds its goal", f"it is not won, with {left} off target"
        )

    def _state_by_the_rules(self, position: State, like: Atoms) -> Atoms:
        """Return the state of a newly written problem, with its boxes named most like `like`."""
        task = self._domain.simulation(self._level.with_position(*position)).task
        numbered = defaultdict(list)
        for name in task.types:
            numbered[re.sub(r"\d+$", "#", name), task.types[name]].append(name)
        count, states = len(position.boxes), [task.init]
        for (stem, _), names in numbered.items():
            if len(names) == count <= _MOST_BOXES_RENAMED and not re.search(
                r"\d|^(row|column|n)#", stem
            ):
                for order in permutations(names):
                    new = dict(zip(names, order, strict=True))
                    states.append(frozenset(tuple(new.get(w, w) for w in a) for a in task.init))
        return min(states, key=lambda state: len(state ^ like))

    def _still_differs(self, state: Atoms) -> bool:
        """Return whether the later moves show a fault, if the first action led to this state."""
        second, moves = Node(self._path[1].position, state), [n.move for n in self._path[2:]]
        return bool(Bisimulation(self._simulation).follow(second, moves))

    def _wrong_effect(self, atom: Atom, right: Atoms) -> str:
        if atom in self._task.init:
            return f"{atom_text(atom)} is {'wrongly' if atom in right else 'never'} deleted"
        return f"{atom_text(atom)} is {'never' if atom in right else 'wrongly'} added"

    def _replay(self, symptom: Difference) -> dict[str, Any]:
        steps, made = [], 0
        for before, node in zip(self._path, self._path[1:], strict=False):
            steps.append(self._step(before.state, node.operator, made, made + bool(node.move)))
            made += bool(node.move)
        remark = f"Here the domain {symptom.domain_says}. By the rules, {symptom.rules_say}."
        last = self._step(self._found.node.state, self._found.operator, made, made)
        moves = list(replay(self._level, (node.move for node in self._path if node.move)))
        return {
            "rows": self._level.rows(),
            "dead": sorted(dead_squares(self._level)),
            "moves": lurd.write(moves),
            "steps": [*steps, last | {"remark": remark}],
            "summary": "The counterexample",
            "note": "The board follows the rules of the game, and the facts follow the domain.",
        }

    def _step(
        self, state: Atoms, operator: Operator | None, first: int, last: int
    ) -> dict[str, Any]:
        if not operator:
            nothing: dict[str, Any] = {"needs": [], "adds": [], "deletes": [], "cells": []}
            return {
                "action": "The domain and the rules differ",
                "from": first,
                "to": last,
            } | nothing
        cells = self._simulation.cells_named(operator.applied(state) ^ state)
        return page_step(state, operator, range(first, last), cells)


def _changes(before: Atoms, after: Atoms) -> str:
    changes = (("adds", after - before), ("deletes", before - after))
    return "; ".join(f"{verb} {' '.join(sorted(map(atom_text, a)))}" for verb, a in changes if a)


def _is_in_line(first: Cell, second: Cell, cell: Cell) -> bool:
    """Return whether a cell is on the ray that goes from the first cell through its neighbour."""
    distance = abs(cell[0] - first[0]) + abs(cell[1] - first[1])
    return cell == tuple(a + (b - a) * distance for a, b in zip(first, second, strict=True))
