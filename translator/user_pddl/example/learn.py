"""Chooses the reading of an example with which other levels are written."""

from collections.abc import Sequence
from typing import Any

from ...errors import PddlError
from ...formulations.domain import Text
from ...game.level import Level
from ...game.small_levels import probes
from ..bisimulation import trial
from ..board.fitting import listed
from .reading import Reading
from .readings import readings

_STATES_IN_A_PROBE, _MOST_RANKED, _MOST_BEHIND = 40, 60, 2


def learn(domain: Sequence[str], example: Sequence[str]) -> dict[str, Any]:
    """Return what an example teaches. This runs in a worker. Raises `PddlError`."""
    found = readings(Text(*domain), Text(*example))
    usable = [each for each in found if not each.unwritable] or found
    right = (each for each in usable if all(_keeps_the_rules(each, p) for p in probes()))
    if not (chosen := next(right, None)):
        chosen = furthest(usable)
        # Where walking on another axis is not shown, most levels would seem to have no plan.
        if links := [name for name in chosen.unshown if chosen.info.argument_types(name)[1:]]:
            raise PddlError(
                f"{chosen.template.source}: the domain needs {links[0]}, and no fact here shows "
                "what that means; give a problem that has such facts"
            )
    if chosen.unwritable:
        raise PddlError(
            f"{chosen.template.source}: these are not understood: {listed(chosen.unwritable)}. "
            "If the problem is right, write a template for it, and give --problem-template"
        )
    return {
        "template": chosen.template.text,
        "player_patterns": chosen.player_patterns,
        "coordinates": chosen.coordinates,
    }


def furthest(found: Sequence[Reading]) -> Reading:
    """Return the one among the likeliest readings with which the domain plays right most often."""
    own = {each: trial(each.own, _STATES_IN_A_PROBE) for each in found[:_MOST_RANKED]}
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


def _keeps_the_rules(reading: Reading, level: Level) -> bool:
    return not (
        reading.unwritable or trial(reading.simulation(level), _STATES_IN_A_PROBE).counterexample
    )
