"""Asks Fast Downward for what an explanation needs: blind search's effort, and heuristic values."""

import re
import time
from contextlib import suppress
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from ...errors import ConfigError
from ...planner import log as logs
from ...planner.backends import engine_named
from ...planner.limits import Limits
from ...planner.result import PlannerResult, Termination
from ...planner.search_strings import heuristics_in
from ...solving.attempt import planning_task
from ...solving.result import PlannerRun
from ...user_pddl.interpreter import Atoms, Task
from ...user_pddl.plan_validation import apply_plan
from ...user_pddl.problem_info import ProblemInfo, atom_text

TEXTBOOK = ("goalcount", "hmax", "lmcut", "ff", "add")
SECONDS_TO_ESTIMATE, SECONDS_FOR_BLIND = 3, 4
_SECONDS_ALONG_THE_PLAN, _MOST_STATES, _MEMORY_MB = 4, 11, 2000
_NEVER_INFINITE = ("blind", "goalcount")
_INITIAL = re.compile(r"Initial heuristic value for (\S+): (\d+|infinity)")

Values = dict[str, str]
"""The value of each heuristic in one state: a number, or "infinity"."""


class CostedPlan(NamedTuple):
    """A plan, with the cost that remains before each of its actions and after the last."""

    actions: list[str]
    remaining: list[int]
    is_optimal: bool


class Measurements:
    """Runs short searches on the problem of one planner run."""

    def __init__(self, run: PlannerRun, own_build: Path | None) -> None:
        self._run, self._own_build = run, own_build
        self._task = Task(run.domain.info, ProblemInfo.of(run.problem))
        self.own = heuristics_in(run.stage.search or "")
        """The text of each heuristic that the run's own search used, by its name."""
        usable = (name for name in TEXTBOOK if name != "lmcut" or run.domain.info.is_strips)
        self._heuristics = self.own | {n: f"{n}()" for n in usable if n not in self.own}

    def blind_search(self) -> PlannerResult:
        """Return the result of A* with no heuristic."""
        return self._search(self._run.problem, "astar(blind())", SECONDS_FOR_BLIND)

    def best_plan(self, blind: PlannerResult | None) -> CostedPlan | None:
        """Return an optimal plan, of the run or of blind search, or else the run's own plan."""
        run = self._run
        plans = [self._costed(run.plan, run.log, run.stage.planner_properties.optimal)]
        if blind and blind.termination is Termination.FINISHED:
            plans.append(self._costed(blind.plan, blind.log, is_optimal=True))
        return max(filter(None, plans), key=lambda plan: plan.is_optimal, default=None)

    def at_the_start(self) -> Values:
        """Return the initial values. If time runs out, the heuristics are tried one by one."""
        found = self._values(self._run.problem, list(self._heuristics))
        for name in () if found else self._heuristics:
            found |= self._values(self._run.problem, [name], SECONDS_TO_ESTIMATE / 3)
        return found

    def along(self, plan: list[str], names: list[str]) -> dict[int, Values]:
        """Return the values after some numbers of the plan's actions, as far as time allows."""
        wanted = {round(n * len(plan) / (_MOST_STATES - 1)) for n in range(_MOST_STATES)}
        found, deadline = {}, time.monotonic() + _SECONDS_ALONG_THE_PLAN
        for done, (_, state) in enumerate(apply_plan(self._task, plan), 1):
            if time.monotonic() > deadline:
                break
            # The translator makes a trivial task of a goal state, whose values would be its own.
            if done in wanted and done < len(plan):
                found[done] = self._values(self._problem_from(state), names)
        return {done: values for done, values in found.items() if values}

    def _costed(self, plan: list[str] | None, log: str, is_optimal: bool) -> CostedPlan | None:
        if plan is None:
            return None
        costs = logs.action_costs(log, plan) if self._run.domain.info.has_costs else [1] * len(plan)
        if costs is None:
            return None
        remaining = list(accumulate(map(int, reversed(costs)), initial=0))[::-1]
        return CostedPlan(plan, remaining, is_optimal)

    def _problem_from(self, state: Atoms) -> str:
        """Return the run's problem with another initial state."""
        problem = self._task.problem.definition
        numbers = (each.substituted({}) for each in problem.section(":init").children("="))
        init = f"(:init {' '.join([*numbers, *map(atom_text, sorted(self._task.static | state))])})"
        parts = (
            init if each.head == ":init" else each.substituted({}) for each in problem.children()
        )
        return f"(define {' '.join(parts)})"

    def _values(
        self, problem: str, names: list[str], seconds: float = SECONDS_TO_ESTIMATE
    ) -> Values:
        # A bound of 0 ends the search at its first state, and a description names each value.
        opened = (re.sub(r"[,\s]*\)$", "", self._heuristics[name]) for name in names)
        described = (
            f'{call}{"" if call.endswith("(") else ","}description="{name}")'
            for name, call in zip(names, opened, strict=True)
        )
        planned = self._search(problem, f"eager_greedy([{','.join(described)}],bound=0)", seconds)
        found = dict(_INITIAL.findall(planned.log))
        if planned.termination is Termination.UNREACHABLE:
            # The translator has put a made-up task in this one's place, whose values mean nothing.
            found = {name: "infinity" for name in names if name not in _NEVER_INFINITE}
        return {name: found[name] for name in names if name in found}

    def _search(self, problem: str, search: str, seconds: float) -> PlannerResult:
        limits = Limits(time.monotonic() + seconds, _MEMORY_MB)
        with suppress(ConfigError):
            task = planning_task(self._run.domain, problem)
            return engine_named(search=search).plan(task, limits, self._own_build)
        return PlannerResult(Termination.FAILED)
