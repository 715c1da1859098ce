"""Returns what the page shows of its subject: the board's analysis, the PDDL and any faults."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any

from ..deadlocks.dead_squares import dead_squares
from ..deadlocks.detection import find_deadlock
from ..errors import LevelError, SokobanError
from ..game.level import cell_name, neighbours
from ..game.rules import Action
from ..inspection import page
from ..inspection.replay.own_rules import picture
from ..pack.domain import packing_numbers
from ..user_pddl.board.board import BoardSimulation
from ..user_pddl.domain import UserDomain
from ..user_pddl.example.domain import PAIRED_IN_ORDER, ExampleDomain
from ..user_pddl.interpreter import Atoms, Operator
from ..user_pddl.problem_info import atom_text
from .facts import facts_by_board, facts_by_our_names
from .subject import Subject, task_for
from .wording import fault_of

_MOST_ACTIONS, _LARGEST_INDEXED_PROBLEM = 500, 2_000_000

_Json = dict[str, Any]


def view_of(subject: Subject, *, has_order: bool) -> _Json:
    """Return every part that can be shown. A fault of the level or of the PDDL spoils only some."""
    view: _Json = {}
    analysis: Callable[[Subject], _Json] = partial(_analysis, has_order=has_order)
    for part in (_warnings, _given_board, _problem, _own_play, analysis):
        try:
            view |= part(subject)
        except SokobanError as error:
            key = "levelFault" if isinstance(error, LevelError) else "pddlFault"
            view.setdefault(key, fault_of(error))
    return view


def _warnings(subject: Subject) -> _Json:
    domain = subject.given or subject.domain
    warnings = domain.warnings if isinstance(domain, UserDomain) else []
    if subject.own_rules and isinstance(domain, ExampleDomain):
        with suppress(SokobanError):  # the problem's part reports it
            warnings += [PAIRED_IN_ORDER] if domain.game.has_own_targets else []
    return {
        "warnings": warnings,
        "hasPruning": bool(domain.pruning_rules) and not subject.own_rules,
    }


def _given_board(subject: Subject) -> _Json:
    if not (given := subject.given):
        return {}
    return {"rows": given.level.rows()} if given.level else {"noBoard": given.why_no_board}


def _analysis(subject: Subject, *, has_order: bool) -> _Json:
    """Return what follows from Sokoban's rules, if those are the rules."""
    if subject.own_rules or not (level := subject.level):
        return {}
    deadlock = find_deadlock(level)
    found: _Json = {
        "dead": sorted(dead_squares(level)),
        "deadlock": deadlock and deadlock._asdict(),
    }
    if not has_order:
        return found
    order = packing_numbers(level)
    return found | {"order": page.order_labels(order), "legend": page.order_legend(level, order)}


def _problem(subject: Subject) -> _Json:
    problem, first = subject.problem, subject.first_task
    shown: _Json = {"problem": problem, "isAsGiven": bool(first and subject.given)}
    if len(problem) > _LARGEST_INDEXED_PROBLEM:
        return shown | {"noFacts": "This problem is too large to look up its facts."}
    if first and first.level and first.has_one_move_per_action:
        simulation, state = first.on_board, subject.states[-1]
        if (level := subject.level) and simulation.position(state) != (level.player, level.boxes):
            shown["disagreement"] = "By your PDDL, these moves leave the pieces on other cells."
        return shown | {"facts": facts_by_board(problem, first.board, simulation.boxes(state))}
    if (level := subject.level) and cell_name(min(level.targets)) in problem.lower():
        return shown | {"facts": facts_by_our_names(problem, level.player)}
    if level and not first:
        written = task_for(subject.domain, problem, level)
        if written.level:
            return shown | {"facts": facts_by_board(problem, written.board, written.board.boxes)}
    return shown | {"noFacts": "Which of this problem's objects are which cells cannot be told."}


def _own_play(subject: Subject) -> _Json:
    """Return where own rules have put the pieces, and the actions that apply there."""
    if not (subject.own_rules and (first := subject.first_task)):
        return {}
    task, states = first.task, subject.states
    operators = list(islice(task.applicable(states[-1]), _MOST_ACTIONS))
    play: _Json = {"applied": len(states) - 1, "isWon": task.is_goal(states[-1])}
    play["actions"] = sorted(atom_text(each.name) for each in operators)
    if first.level:
        shown = picture(first.on_board, states)
        play |= {"state": shown["states"][-1], "ownTargets": shown["ownTargets"]}
        play["byKey"] = _actions_by_key(first.on_board, states[-1], operators)
    return {"play": play}


def _actions_by_key(
    simulation: BoardSimulation, state: Atoms, operators: list[Operator]
) -> dict[str, str]:
    """Return the plainest action for each arrow key. A short teleport is no walk, but looks so."""
    here, found = simulation.position(state), dict[str, str]()
    for operator in sorted(operators, key=lambda o: (len(o.applied(state) ^ state), o.cost)):
        there = simulation.position(operator.applied(state)).player
        if there in neighbours(here.player):
            key = Action.between(here.player, there).name[0].lower()
            found.setdefault(key, atom_text(operator.name))
    return found
