"""Checks a domain against the rules of the game, and describes the smallest difference."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from html import escape

from ...config.domains import DomainChoice, File, load_domain, require_readable
from ...errors import PddlError, UsageError
from ...formulations import original_of
from ...formulations.custom.template import template_of
from ...formulations.domain import Domain
from ...formulations.plan_actions import cells_in
from ...formulations.step import StepDomain
from ...game.drawing import side_by_side, with_rulers
from ...game.level import Level, cell_name
from ...game.rules import step, why_blocked
from ...pddl import parser
from ...planner import translator_calls
from ...support.text import count_of
from .bisimulation import Bisimulation, Counterexample, Node
from .small_levels import small_levels

_MOST_STATES, _SECONDS = 1500, 8
_KINDS = {
    "allowed": "A move is wrongly allowed",
    "forbidden": "A move is wrongly forbidden",
    "effect": "An action has a wrong effect",
    "goal": "The goal is wrong",
}


@dataclass(frozen=True)
class Difference:
    """One way in which a domain departs from the rules, on a small board."""

    kind: str
    """One of `allowed`, `forbidden`, `effect` and `goal`."""
    before: Level
    action: str
    domain_says: str
    rules_say: str
    after: Level | None = None
    """The board after the action, by the rules of the game."""

    def __str__(self) -> str:
        boards = [["Before", *with_rulers(self.before.rows())]]
        if self.after:
            boards.append(["After, by the rules", *with_rulers(self.after.rows())])
        drawing = side_by_side(*boards)
        action = [f"Action      {self.action}"] if self.action else []
        says = [f"The domain  {self.domain_says}", f"The rules   {self.rules_say}"]
        return "\n".join([f"{_KINDS[self.kind]}.", "", *drawing, "", *action, *says])


@dataclass(frozen=True)
class DomainCheck:
    """The outcome of `check_domain`: a difference, or else how much was checked."""

    difference: Difference | None
    boards: int
    states: int
    moves: int
    cut_short: int
    """The number of boards that had more states than were checked."""

    @property
    def passed(self) -> bool:
        """Whether the domain played by the rules wherever it was checked."""
        return self.difference is None

    def __str__(self) -> str:
        if self.difference:
            return str(self.difference)
        extent = f"{self.moves:,} moves in {self.states:,} states of {self.boards} small boards"
        if self.cut_short:
            extent += f"; on {self.cut_short} of them, only the states nearest to the start"
        return f"No difference from the rules: checked {extent}."

    def _repr_html_(self) -> str:
        return f"<pre>{escape(str(self))}</pre>"


def check_domain(domain: DomainChoice, problem_template: File | None = None) -> DomainCheck:
    """Compare what a domain allows with the game's rules, state by state, on small boards."""
    chosen = load_domain(domain, problem_template)
    original = original_of(chosen.info)
    if not chosen.has_one_move_per_action or not isinstance(original, StepDomain | None):
        what = f"a copy of {original.name}" if original else "a Formulation with its own `actions`"
        raise UsageError(
            f"{chosen.source} is {what}, in which an action is not one move. The check is for "
            "domains in which it is, such as step"
        )
    boards, deadline = small_levels(), time.monotonic() + _SECONDS
    require_readable(chosen, chosen.problem(boards[0], frozenset()))
    checked: list[Bisimulation] = []
    difference = None
    for board in boards:
        checked.append(bisimulation := _bisimulation(chosen, board))
        if counterexample := bisimulation.find_counterexample(_MOST_STATES):
            _require_well_typed(chosen, board)
            difference = _find_cause(
                lambda level: _bisimulation(chosen, level), bisimulation, counterexample
            )
        if difference or time.monotonic() > deadline:
            break
    totals = zip(*((each.states, each.moves, each.is_cut_short) for each in checked), strict=True)
    return DomainCheck(difference, len(checked), *map(sum, totals))


def _require_well_typed(domain: Domain, level: Level) -> None:
    """The translator accepts an ill-typed fact, but then grounds no action that needs it."""
    if fault := domain.info.ill_typed_fact(parser.parse(domain.problem(level, frozenset()))):
        raise PddlError(f"{(template_of(domain) or domain).source}: {fault}")


def _bisimulation(domain: Domain, level: Level) -> Bisimulation:
    return Bisimulation(
        level, translator_calls.ground(domain.text, domain.problem(level, frozenset()))
    )


def _find_cause(
    afresh: Callable[[Level], Bisimulation], found_in: Bisimulation, counterexample: Counterexample
) -> Difference:
    """Find the action that causes a counterexample, by starting ever earlier on the way to it.

    Each start gets a newly written problem. If the counterexample appears in its own position, a
    precondition or the goal is wrong. If it takes some moves to appear, the first of those moves
    has a wrong effect.
    """
    path, later = counterexample.node.path(), found_in
    for first in reversed(range(len(path))):
        bisimulation = afresh(found_in.level.with_position(*path[first].state))
        if again := bisimulation.find_counterexample(
            _MOST_STATES, [node.move for node in path[first + 1 :]]
        ):
            counterexample = again
            break
        later = bisimulation
    plain = _difference(bisimulation.level, counterexample)
    if not counterexample.node.before:
        return plain
    # A problem that is written afresh has another goal, if that depends on how the level starts.
    is_the_goals = (
        counterexample.kind == "goal" and counterexample.node.path()[1].atoms == later.task.init
    )
    return (
        plain
        if is_the_goals
        else _wrong_effect(bisimulation, later, counterexample.node.path(), plain)
    )


def _difference(level: Level, counterexample: Counterexample) -> Difference:
    state, move = counterexample.node.state, counterexample.move
    before = level.with_position(*state)
    if counterexample.kind == "goal":
        left = count_of(len(state.boxes - level.targets), "box")
        if before.is_won:
            return Difference(
                "goal", before, "", "does not hold its goal", "every box is on a target"
            )
        return Difference(
            "goal", before, "", "holds its goal", f"it is not won, with {left} off target"
        )
    if counterexample.kind == "forbidden" and move:
        after = step(level.floor, state, move)
        what = f"{'pushing' if after.boxes != state.boxes else 'walking'} {move.name.lower()}"
        what += f" from {cell_name(state.player)}"
        return Difference(
            "forbidden",
            before,
            "",
            f"has no action for {what}",
            f"{what} is legal",
            level.with_position(*after),
        )
    reason = why_blocked(state, move) if move else "a move goes up, down, left or right"
    if cells_in(counterexample.action)[0] not in (state.player, *state.boxes):
        reason = f"the player is at {cell_name(state.player)}, and {reason}"
    return Difference(
        "allowed", before, counterexample.action, f"allows {counterexample.action}", reason
    )


def _wrong_effect(
    first: Bisimulation, second: Bisimulation, path: list[Node], later: Difference
) -> Difference:
    start, made, task = path[0].atoms, path[1].atoms, first.task
    right = (second.task.init | second.task.static_atoms) - task.static_atoms
    changes = [("adds", made - start), ("deletes", start - made)]
    did = "; ".join(f"{verb} {' '.join(sorted(atoms))}" for verb, atoms in changes if atoms)
    for rival, atoms in task.successors(start, task.with_derived(start)):
        if atoms == right:  # the domain has the move, so this action should not apply
            says = f"allows it, and {did}", f"the one move in that direction is {rival}"
            return Difference("allowed", first.level, path[1].action, *says, second.level)
    faults = [("true", right - made), ("false", made - right - second.task.static_atoms)]
    wanted = ", and ".join(f"{' '.join(sorted(f))} must be {truth}" for truth, f in faults if f)
    then, indent = " ".join(node.action for node in path[2:]), "\n" + " " * 12
    consequence = f"and so, after {then}, it" if then else "and so it"
    domain_says = f"{did}{indent}{consequence} {later.domain_says}"
    rules_say = (
        f"afterwards {wanted}{indent}and then {later.rules_say}" if wanted else later.rules_say
    )
    return Difference("effect", first.level, path[1].action, domain_says, rules_say, second.level)
