"""Chooses the reading of an example with which other levels are written."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import chain
from typing import Any

from ...errors import Advice, LevelError, PddlError
from ...formulations.domain import Text
from ...game.level import Level
from ...game.small_levels import STATES_IN_A_PROBE, probes
from ..bisimulation import trial
from ..board.board import BoardSimulation
from ..board.fitting import listed
from ..board.reading import read_board, sokoban_part
from ..problem_info import atom_text
from .reading import Reading
from .readings import readings

_MOST_RANKED, _MOST_BEHIND = 60, 2


def learn(domain: Sequence[str], example: Sequence[str]) -> dict[str, Any]:
    """Return what an example teaches. This runs in a worker. Raises `PddlError`."""
    found = readings(Text(*domain), Text(*example))
    usable = [each for each in found if not each.unwritable] or found
    right = (each for each in usable if all(_keeps_the_rules(each, p) for p in probes()))
    variants = filter(_adds_actions_to_the_rules, usable[:_MOST_RANKED])
    if not (chosen := next(chain(right, variants), None)):
        chosen = furthest(usable)
        # Where walking on another axis is not shown, most levels would seem to have no plan.
        if links := [name for name in chosen.unshown if chosen.info.argument_types(name)[1:]]:
            raise PddlError(
                f"{chosen.template.source}: the domain needs {links[0]}, and no fact here shows "
                "what that means; give a problem that has such facts"
            )
    if chosen.unwritable:
        raise PddlError(_not_understood(chosen, chosen.unwritable), advice=Advice.TEMPLATE)
    return {
        "template": chosen.template.text,
        "player_patterns": chosen.player_patterns,
        "coordinates": chosen.coordinates,
        "has_own_targets": chosen.has_own_targets,
        "doubt": _not_understood(chosen, odd) if (odd := _misread(chosen)) else "",
    }


def furthest(found: Sequence[Reading]) -> Reading:
    """Return the one among the likeliest readings with which the domain plays right most often."""
    own = {each: trial(each.own, STATES_IN_A_PROBE) for each in found[:_MOST_RANKED]}
    # If a box is taken for the player, every walk seems to be no move.
    plain = [each for each in own if not own[each].has_stood_still]
    rivals = plain if found[0] in plain else own
    failures = {each: int(bool(own[each].counterexample)) for each in rivals}
    for level in probes():
        failures = {
            each: count + (not _keeps_the_rules(each, level)) for each, count in failures.items()
        }
        most = min(failures.values()) + _MOST_BEHIND
        failures = {each: count for each, count in failures.items() if count <= most}
    return min(failures, key=lambda each: (failures[each], not own[each].has_moved))


def _misread(reading: Reading) -> list[str]:
    """Return the facts that only a variant's actions test, if the reading mistakes their board.

    A teleporter's cell fits the meaning "wall", though the player walks over it.
    """
    if not trial(reading.own, STATES_IN_A_PROBE).counterexample:
        return []
    with suppress(LevelError):
        board = read_board(task := reading.own.task)
        if not any(board.placed_on(reading.own.level)):
            plain = sokoban_part(BoardSimulation(board, task))
            odd = set(task.domain.tested_statics) - plain.tested - board.drawn
            return [atom_text(fact) for fact in task.problem.facts if fact[0] in odd]
    return []


def _not_understood(reading: Reading, facts: list[str]) -> str:
    return f"{reading.template.source}: these are not understood: {listed(facts)}"


def _keeps_the_rules(reading: Reading, level: Level) -> bool:
    return not (
        reading.unwritable or trial(reading.simulation(level), STATES_IN_A_PROBE).counterexample
    )


def _adds_actions_to_the_rules(reading: Reading) -> bool:
    """Return whether the domain is Sokoban with further actions, such as a teleport."""
    if reading.unwritable or (plain := sokoban_part(reading.own)) is reading.info:
        return False
    simulations = (reading.simulation(level).with_domain(plain) for level in probes())
    return not any(trial(each, STATES_IN_A_PROBE).counterexample for each in simulations)
