"""Chooses the reading of an example with which other levels are written."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from ...errors import PddlError
from ...formulations.domain import Text
from ...game.small_levels import probes
from ..bisimulation import trial
from ..board.fitting import listed
from .reading import Reading
from .readings import readings

_STATES_IN_A_PROBE, _MOST_RANKED = 40, 24


def learn(domain: Sequence[str], example: Sequence[str]) -> dict[str, Any]:
    """Return what an example teaches. This runs in a worker. Raises `PddlError`."""
    found = readings(Text(*domain), Text(*example))
    usable = [each for each in found if not each.unwritable] or found
    if not (chosen := next((r for r in usable if _probes_passed(r) == len(probes())), None)):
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
        "player_pattern": chosen.player_pattern,
        "coordinates": chosen.coordinates,
    }


def furthest(found: Sequence[Reading]) -> Reading:
    """Return the one among the likeliest readings with which the domain plays right the longest."""

    def progress(reading: Reading) -> tuple[int, ...]:
        own = trial(reading.own, _STATES_IN_A_PROBE)
        return not own.counterexample, own.has_moved, _probes_passed(reading)

    return max(found[:_MOST_RANKED], key=progress)


def _probes_passed(reading: Reading) -> int:
    """Return the number of probes before the first on which the domain differs from the rules."""
    simulations = () if reading.unwritable else map(reading.simulation, probes())
    trials = (trial(each, _STATES_IN_A_PROBE) for each in simulations)
    return len(list(takewhile(lambda each: not each.counterexample, trials)))
