"""Puts a counterexample into words and into a replay. It says what happens, and never why."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from ...deadlocks.dead_squares import dead_squares
from ...errors import LevelError
from ...formats.solutions import lurd
from ...game.drawing import side_by_side, with_rulers
from ...game.level import Cell, cell_name, neighbours
from ...game.rules import Action, State, replay, why_blocked
from ...support.text import count_of
from ...user_pddl.bisimulation import Counterexample, Node
from ...user_pddl.board.board import NOWHERE, ON_SEVERAL_CELLS, BoardSimulation
from ...user_pddl.interpreter import Atoms, Operator
from ...user_pddl.model import Model
from ...user_pddl.problem_info import atom_text
from ...user_pddl.simulation import Simulation
from ..replay.own_rules import page_data
from ..replay.trace import page_step

_ALLOWED, _FORBIDDEN = "A move is wrongly allowed.", "A move is wrongly forbidden."
_COST = "The cheapest way to make some moves has the wrong cost."
_MOST_ACTIONS_LISTED = 12


class _Words(NamedTuple):
    headline: str
    domain_says: str
    rules_say: str


class Difference:
    """One way in which a domain departs from the rules, on one board."""

    standard = "rules"

    def __init__(self, simulation: Simulation, found: Counterexample) -> None:
        self._simulation, self._found, self._path = simulation, found, found.node.path()
        self._level = simulation.level
        node, operator, missing, _ = found
        if operator:
            self._words = self._wrong_operator(node, operator)
        else:
            self._words = self._missing_move(node, missing) if missing else self._goal(node)

    @property
    def headline(self) -> str:
        """The kind of the difference, as one sentence."""
        return self._words.headline

    def __str__(self) -> str:
        actions = [self._as_played(node) for node in self._path[1:]]
        boards = [["At the start", *with_rulers(self._level.rows())]]
        if actions:
            with suppress(LevelError):  # by a reference, a piece may have left the board
                then = self._level.with_position(*self._found.node.position)
                boards.append([f"Then, by the {self.standard}", *with_rulers(then.rows())])
        if actions[_MOST_ACTIONS_LISTED + 1 :]:
            actions[:-_MOST_ACTIONS_LISTED] = [f"... {len(actions) - _MOST_ACTIONS_LISTED} before"]
        rows = {
            "Actions": "\n".join(actions),
            "The domain": self._words.domain_says,
            f"The {self.standard}": self._words.rules_say,
        }
        width = max(map(len, rows)) + 2
        says = [f"{label:{width}}{text}" for label, text in rows.items() if text]
        says = [line.replace("\n", "\n" + " " * width) for line in says]
        return "\n".join([*side_by_side(*boards), "", *says])

    def replay(self) -> dict[str, Any]:
        """Return the actions that show the difference, as a replay's page takes them."""
        steps, made = [], 0
        for before, node in zip(self._path, self._path[1:], strict=False):
            steps.append(self._step(before.state, node.operator, made, made + bool(node.move)))
            made += bool(node.move)
        _, domain_says, rules_say = self._words
        remark = f"Here the domain {domain_says}. By the rules, {rules_say}."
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

    def _name(self, cell: Cell) -> str:
        """Return a cell's place on the drawing, with the problem's name for it if that differs."""
        own = " ".join(self._simulation.objects_of(cell))
        return cell_name(cell) + (f" ({own})" if own not in ("", cell_name(cell)) else "")

    def _wrong_operator(self, node: Node, operator: Operator) -> _Words:
        player, action = node.position.player, atom_text(operator.name)
        state, grid = operator.applied(node.state), sorted(self._level.floor | self._level.walls)
        cells = self._simulation.player_cells(grid, state)
        cells = cells or self._simulation.player_after(player, operator, state)
        if len(cells) != 1:
            where = " and ".join(map(self._name, cells)) or "no cell of the board"
            did = f"allows {action}, which {_changes(node.state, state)},"
            did += f"\nand so has the player on {where}"
            return _Words(
                "An action does not leave the player on just one cell.",
                did,
                "the player is on one cell",
            )
        if cells[0] in neighbours(player):
            reason = why_blocked(node.position, Action.between(player, cells[0]))
        else:
            reason = f"no move goes from {self._name(player)} to {self._name(cells[0])}"
        return _Words(_ALLOWED, f"allows {action}", reason)

    def _missing_move(self, node: Node, after: State) -> _Words:
        what = f"{_move_name(node.position, after)} from {self._name(node.position.player)}"
        return _Words(_FORBIDDEN, f"has no action for {what}", f"{what} is legal")

    def _goal(self, node: Node) -> _Words:
        task, left = self._simulation.task, node.position.boxes - self._level.targets
        if left:
            not_won = f"it is not won, with {count_of(len(left), 'box')} off target"
            return _Words("The goal holds on a board that is not won.", "holds its goal", not_won)
        false = Model(task, node.state).false_conjunct(task.problem.goal, {})
        says = f"does not hold its goal, since {false} is false"
        return _Words("The goal fails on a board that is won.", says, "every box is on a target")

    def _step(
        self, state: Atoms, operator: Operator | None, first: int, last: int
    ) -> dict[str, Any]:
        if not operator:
            nothing: dict[str, Any] = {"needs": [], "adds": [], "deletes": [], "cells": []}
            return {
                "action": f"The domain and the {self.standard} differ",
                "from": first,
                "to": last,
            } | nothing
        cells = self._simulation.cells_named(operator.applied(state) ^ state)
        return page_step(state, operator, range(first, last), cells)

    def _as_played(self, node: Node) -> str:
        """Return an action with the move that it makes, which the domain may not mean."""
        assert node.parent
        assert node.operator
        move = node.move and _move_name(node.parent.position, node.position)
        return f"{atom_text(node.operator.name)}, which counts as {move or 'no move'}"


class ReferenceDifference(Difference):
    """One way in which a task departs from the reference. It quotes none of the teacher's PDDL."""

    standard = "reference"
    _simulation: BoardSimulation

    def replay(self) -> dict[str, Any]:
        """Return the actions that show the difference, with the board as the domain has it."""
        operators = [*filter(None, [*(n.operator for n in self._path), self._found.operator])]
        data = page_data(self._simulation.task, operators, self._simulation)
        if not self._found.operator:
            data["steps"].append(self._step(frozenset(), None, len(operators), len(operators)))
        _, domain_says, rules_say = self._words
        data["steps"][-1]["remark"] = f"Here the domain {domain_says}. The reference {rules_say}."
        return data | {"summary": "The counterexample", "note": "The board follows your facts."}

    def _wrong_operator(self, node: Node, operator: Operator) -> _Words:
        after = self._simulation.position(operator.applied(node.state))
        what = f"{atom_text(operator.name)}, which {self._change(node.position, after)}"
        if excess := self._found.excess:
            total = node.cost + (operator.cost or 0)
            says = f"has a cost of {total:.12g} so far, after {what}"
            return _Words(_COST, says, f"has a cost of {total - excess:.12g} for the same moves")
        return _Words(_ALLOWED, f"allows {what}", "has no such move here")

    def _missing_move(self, node: Node, after: State) -> _Words:
        what = self._change(node.position, after)
        return _Words(_FORBIDDEN, f"has no action that {what}", "has one here")

    def _goal(self, node: Node) -> _Words:
        task, excess = self._simulation.task, self._found.excess
        if excess:
            theirs = f"reaches it at a cost of {node.cost - excess:.12g}"
            return _Words(_COST, f"reaches its goal at a cost of {node.cost:.12g}", theirs)
        if false := Model(task, node.state).false_conjunct(task.problem.goal, {}):
            says = f"does not hold its goal, since {false} is false"
            return _Words("The goal fails on a board that is won.", says, "holds its own")
        return _Words("The goal holds on a board that is not won.", "holds its goal", "does not")

    def _as_played(self, node: Node) -> str:
        assert node.operator
        return atom_text(node.operator.name)

    def _change(self, before: State, after: State) -> str:
        def names(cells: Iterable[Cell]) -> str:
            odd = {NOWHERE: "no cell of the board", ON_SEVERAL_CELLS: "several cells"}
            return " and ".join(odd.get(c) or self._name(c) for c in sorted(cells)) or odd[NOWHERE]

        player = f"takes the player from {names([before.player])} to {names([after.player])}"
        gone, new = before.boxes - after.boxes, after.boxes - before.boxes
        return player + (f", and a box from {names(gone)} to {names(new)}" if gone or new else "")


def _move_name(before: State, after: State) -> str:
    way = Action.between(before.player, after.player).name.lower()
    return f"{'walking' if after.boxes == before.boxes else 'pushing'} {way}"


def _changes(before: Atoms, after: Atoms) -> str:
    changes = (("adds", after - before), ("deletes", before - after))
    said = (f"{verb} {' '.join(sorted(map(atom_text, a)))}" for verb, a in changes if a)
    return " and ".join(said)
