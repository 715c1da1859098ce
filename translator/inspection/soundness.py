"""Checks a domain against the rules of the game, and puts the smallest difference into words."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from html import escape
from itertools import zip_longest

from ..config.domains import DomainChoice, File, load_domain, require_readable
from ..errors import PddlError, UsageError
from ..formulations.base import cells_in
from ..formulations.domain import Domain, copied_from
from ..formulations.step import Step
from ..game.level import Level, cell_name
from ..game.rules import State, step, why_blocked
from ..planner import errands
from ..support import lisp
from ..support.text import count_of
from .lockstep import Clash, Lockstep, Node
from .probes import probes

_MOST_STATES, _SECONDS = 1500, 8
_KINDS = {
    "allowed": "A move is wrongly allowed",
    "forbidden": "A move is wrongly forbidden",
    "effect": "An action has a wrong effect",
    "goal": "The goal is wrong",
}


@dataclass(frozen=True)
class Difference:
    kind: str
    """`allowed`, `forbidden`, `effect` or `goal`."""
    before: Level
    action: str
    domain_says: str
    rules_say: str
    after: Level | None = None
    """By the rules."""

    def __str__(self) -> str:
        boards = [_labelled("Before", self.before)]
        boards += [_labelled("After, by the rules", self.after)] if self.after else []
        width = max(map(len, boards[0])) + 6
        drawing = [
            "".join(f"{part:{width}}" for part in row).rstrip()
            for row in zip_longest(*boards, fillvalue="")
        ]
        action = [f"Action      {self.action}"] if self.action else []
        says = [f"The domain  {self.domain_says}", f"The rules   {self.rules_say}"]
        return "\n".join([f"{_KINDS[self.kind]}.", "", *drawing, "", *action, *says])


@dataclass(frozen=True)
class DomainCheck:
    difference: Difference | None
    boards: int
    states: int
    moves: int
    cut_short: int
    """The boards that had more states than were looked at."""

    @property
    def passed(self) -> bool:
        return self.difference is None

    def __str__(self) -> str:
        if self.difference:
            return str(self.difference)
        extent = f"{self.moves:,} moves in {self.states:,} states of {self.boards} small boards"
        rest = f"; on {self.cut_short} of them, only the nearest states" * bool(self.cut_short)
        return f"No difference from the rules: checked {extent}{rest}."

    def _repr_html_(self) -> str:
        return f"<pre>{escape(str(self))}</pre>"


def check_domain(domain: DomainChoice, problem_template: File | None = None) -> DomainCheck:
    """Compare what a domain allows with the game's rules, state by state, on small boards."""
    chosen = load_domain(domain, problem_template)
    original = copied_from(chosen.outline)
    if not chosen.is_by_moves or not isinstance(original, Step | None):
        what = f"a copy of {original.name}" if original else "a Formulation with its own `actions`"
        raise UsageError(
            f"{chosen.source} is {what}, in which an action is not one move. The check is for "
            "domains in which it is, such as step"
        )
    boards, deadline = probes(), time.monotonic() + _SECONDS
    require_readable(chosen, chosen.problem(boards[0], frozenset()))
    checked: list[Lockstep] = []
    difference = None
    for board in boards:
        checked.append(lockstep := _lockstep(chosen, board))
        if clash := lockstep.first_clash(_MOST_STATES):
            _require_well_typed(chosen, board)
            difference = _traced(lambda level: _lockstep(chosen, level), lockstep, clash)
        if difference or time.monotonic() > deadline:
            break
    totals = zip(*((each.states, each.moves, each.is_cut_short) for each in checked), strict=True)
    return DomainCheck(difference, len(checked), *map(sum, totals))


def _require_well_typed(domain: Domain, level: Level) -> None:
    """The translator accepts an ill-typed fact, but then grounds no action that needs it."""
    if fault := domain.outline.ill_typed_fact(lisp.parse(domain.problem(level, frozenset()))):
        raise PddlError(f"{domain.template.source if domain.template else domain.source}: {fault}")


def _lockstep(domain: Domain, level: Level) -> Lockstep:
    return Lockstep(level, errands.ground(domain.text, domain.problem(level, frozenset())))


def _at(level: Level, state: State) -> Level:
    return replace(level, player=state.player, boxes=state.boxes)


def _traced(afresh: Callable[[Level], Lockstep], found_in: Lockstep, clash: Clash) -> Difference:
    """Start ever earlier on the way to the clash, from a problem that is written afresh.

    If the clash is there from its own state, a precondition or the goal is wrong. If it takes
    some moves to bring it about, the first of them has left the wrong facts.
    """
    path, later = clash.node.path(), found_in
    for first in reversed(range(len(path))):
        lockstep = afresh(_at(found_in.level, path[first].state))
        if again := lockstep.first_clash(_MOST_STATES, [node.move for node in path[first + 1 :]]):
            clash = again
            break
        later = lockstep
    plain = _plainly(lockstep.level, clash)
    if not clash.node.before:
        return plain
    # A problem that is written afresh has another goal, if that depends on how the level starts.
    is_the_goals = clash.kind == "goal" and clash.node.path()[1].facts == later.task.init
    return plain if is_the_goals else _wrong_effect(lockstep, later, clash.node.path(), plain)


def _plainly(level: Level, clash: Clash) -> Difference:
    state, move = clash.node.state, clash.move
    before = _at(level, state)
    if clash.kind == "goal":
        left = count_of(len(state.boxes - level.targets), "box")
        if before.is_won:
            return Difference(
                "goal", before, "", "does not hold its goal", "every box is on a target"
            )
        return Difference(
            "goal", before, "", "holds its goal", f"it is not won, with {left} off target"
        )
    if clash.kind == "forbidden" and move:
        after = step(level.floor, state, move)
        what = f"{'pushing' if after.boxes != state.boxes else 'walking'} {move.name.lower()}"
        what += f" from {cell_name(state.player)}"
        return Difference(
            "forbidden",
            before,
            "",
            f"has no action for {what}",
            f"{what} is legal",
            _at(level, after),
        )
    reason = why_blocked(state, move) if move else "a move goes up, down, left or right"
    if cells_in(clash.action)[0] not in (state.player, *state.boxes):
        reason = f"the player is at {cell_name(state.player)}, and {reason}"
    return Difference("allowed", before, clash.action, f"allows {clash.action}", reason)


def _wrong_effect(
    first: Lockstep, second: Lockstep, path: list[Node], later: Difference
) -> Difference:
    start, made, task = path[0].facts, path[1].facts, first.task
    right = (second.task.init | second.task.fixed) - task.fixed
    changes = [("adds", made - start), ("deletes", start - made)]
    did = "; ".join(f"{verb} {' '.join(sorted(facts))}" for verb, facts in changes if facts)
    for rival, facts in task.successors(start, task.known(start)):
        if facts == right:  # the domain has the move, so this action should not apply
            says = f"allows it, and {did}", f"the one move in that direction is {rival}"
            return Difference("allowed", first.level, path[1].action, *says, second.level)
    faults = [("true", right - made), ("false", made - right - second.task.fixed)]
    wanted = ", and ".join(f"{' '.join(sorted(f))} must be {truth}" for truth, f in faults if f)
    then = " ".join(node.action for node in path[2:])
    indent = "\n" + " " * 12
    return Difference(
        "effect",
        first.level,
        path[1].action,
        f"{did}{indent}and so{f', after {then},' * bool(then)} it {later.domain_says}",
        f"{f'afterwards {wanted}{indent}and then ' * bool(wanted)}{later.rules_say}",
        second.level,
    )


def _labelled(title: str, level: Level) -> list[str]:
    ruler = "".join(str(column % 10) for column in range(level.shape[1]))
    return [title, f"  c {ruler}", *(f"{f'r{n}':3} {row}" for n, row in enumerate(level.rows()))]
