"""Makes the presets that run on a subject: the one behind Hint and Solve, and those of a race."""

import re
from dataclasses import replace

from ..config.load import load_preset
from ..config.model import Preset, Round
from ..config.overrides import with_single_stage
from ..errors import UsageError
from ..solving.portfolio import RunOptions, run_preset
from ..solving.result import Result
from ..user_pddl.task_solving import GREEDY_SEARCH, in_domain, run_task
from .subject import Subject

_SOLVE_SECONDS, _SECONDS_FOR_THE_BEST = 15, 1
# Fast Downward takes a path only in quotes, and an option only after a dash.
_FORBIDDEN = re.compile(r"^\s*[^a-zA-Z\s]|[^\w\s()\[\],=.+-]", re.ASCII)


def solver(subject: Subject, *, in_any_domain: bool) -> Preset:
    """Return the preset of Solve: a second for the best plan, and then a search for any plan."""
    preset = replace(load_preset(), shorten=(), time_limit=_SOLVE_SECONDS)
    if subject.task or in_any_domain:
        return racer(subject, preset)
    preset = with_single_stage(preset, None, None, subject.domain).with_pruning(
        subject.pruning_rules
    )
    (stage,) = preset.stages()
    if not stage.planner_properties.optimal:
        return preset
    best = Round((replace(stage, name="optimal"),), max_seconds=_SECONDS_FOR_THE_BEST)
    greedy = Round((replace(stage, name="greedy", search=GREEDY_SEARCH),))
    return replace(preset, rounds=(best, greedy))


def racer(subject: Subject, preset: Preset) -> Preset:
    """Return a preset for the subject's rules. Under Sokoban's, it keeps its own domains."""
    if subject.task:
        return replace(preset, own_rules=subject.own_rules)  # `run_task` puts the task in
    if not isinstance(subject.rules, str):
        preset = in_domain(preset, subject.domain)
    return preset.with_pruning(subject.pruning_rules)


def typed_racer(subject: Subject, search: str) -> Preset:
    """Return the preset for a typed search, in the subject's domain. Raises `UsageError`."""
    if bad := _FORBIDDEN.search(search):
        raise UsageError(
            f"{bad[0][-1]!r} in column {bad.end()} is not allowed. A search here begins with a "
            "letter, and has only words, numbers and ( ) [ ] , = . + -"
        )
    model = load_preset({"search": GREEDY_SEARCH})
    preset = with_single_stage(model, search, None, None if subject.task else subject.domain)
    return racer(subject, preset)


def solve(subject: Subject, preset: Preset, options: RunOptions) -> Result:
    """Run a preset on the subject's position."""
    if subject.task:
        return run_task(subject.task, preset, options)
    assert subject.level
    return run_preset(subject.level, preset, options)
