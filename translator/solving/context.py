"""What the stages of a portfolio work on, and how their plans are judged."""

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..config.model import Stage
from ..errors import InvalidSolutionError
from ..game.level import Level
from ..game.pushes import pushes_of
from ..game.rules import Measure, replay, require_win
from ..planner.limits import Limits
from ..planner.result import PlannerResult, Termination
from ..support.by_name import find
from .effort import Figures
from .progress import Listener, ignore
from .result import Result, Status

_SECONDS_OF_GRACE = 0.25
_NO_LIMITS = Limits(math.inf)


@dataclass(frozen=True, kw_only=True)
class Context(ABC):
    """What all the stages of one run have in common."""

    fast_downward: Path | None = None
    keep: Path | None = None
    listen: Listener = ignore
    limits: Limits = _NO_LIMITS
    """Those of the whole run. Each stage is given its own share of them."""
    searches: list[tuple[str, Figures]] = field(default_factory=list)
    """The stage and the figures of each search that has ended."""

    @property
    def boxes(self) -> int:
        """The number of boxes, or 0 if that is not known."""
        return 0

    def is_overdue(self) -> bool:
        """Return whether even the time for checking a plan that came at the deadline is over."""
        return time.monotonic() > self.limits.deadline + _SECONDS_OF_GRACE

    @abstractmethod
    def run(self, stage: Stage, limits: Limits) -> Result:
        """Run one stage."""

    @abstractmethod
    def problem(self, stage: Stage) -> str:
        """Return the PDDL problem for the stage's planner."""

    @abstractmethod
    def judge(self, stage: Stage, problem: str, plan: Sequence[str]) -> Result:
        """Return the result for a plan. Raises `InvalidSolutionError` if the plan is wrong."""

    @abstractmethod
    def conclude(self, stage: Stage, planned: PlannerResult) -> Result:
        """Return what follows from a search that ran out of states."""

    def with_claims(
        self, result: Result, stage: Stage, limits: Limits, planned: PlannerResult
    ) -> Result:
        """Hold a solution to the limit on moves, and add what the search has proved."""
        if result.moves is None:
            return result
        # If the planner crashed or was stopped after writing a plan, that is not proved optimal.
        fewest = stage.proves_fewest if planned.termination is Termination.FINISHED else None
        if limits.max_cost is not None and result.moves > limits.max_cost:
            too_many = f"has {result.moves} moves, and the limit is {limits.max_cost}"
            if fewest == "moves":
                return Result(
                    Status.NO_PLAN_WITHIN_BOUND, message=f"the shortest solution {too_many}"
                )
            return Result(Status.GAVE_UP, message=f"the plan that was found {too_many}")
        return replace(result, optimal=fewest == "moves", fewest_pushes=fewest == "pushes")

    def is_settled_by(self, result: Result) -> bool:
        """Return whether no further stage need run, after a stage with this result."""
        return result.is_conclusive


@dataclass(frozen=True)
class LevelContext(Context):
    """A level, for which each stage writes a problem in its own domain."""

    level: Level
    best: Result | None = None
    """The solution that is to be shortened."""
    measure: Measure = "moves"
    """What a shorter solution has fewer of."""

    @property
    def boxes(self) -> int:
        """The number of the level's boxes."""
        return len(self.level.boxes)

    def run(self, stage: Stage, limits: Limits) -> Result:
        """Run the stage as its kind says. A dedicated solver gets the level itself."""
        if not stage.planner.takes_pddl:
            solved: Result = find("solving.solver_program:run_solver")(self, stage, limits)
            return solved
        return stage.kind.run(self, stage, limits)

    def problem(self, stage: Stage) -> str:
        """Write the level in the stage's domain, with only the pushes that the stage may make."""
        allowed = None
        if stage.known_pushes_only and self.best and self.best.solution:
            allowed = {push for push, _ in pushes_of(replay(self.level, self.best.actions))}
        return stage.domain.problem(self.level, stage.pruning, allowed)

    def judge(self, stage: Stage, problem: str, plan: Sequence[str]) -> Result:
        """Replay the plan by the rules. One that only a user's domain allows is `planned`."""
        try:
            moves = require_win(self.level, stage.domain.play(self.level, plan))
        except InvalidSolutionError as error:
            cost = stage.domain.validated_cost(problem, plan) if problem else None
            if cost is None:
                raise
            return Result.planned(plan, cost, str(error))
        return Result(Status.SOLVED, moves.letters, plan=list(plan))

    def conclude(self, stage: Stage, planned: PlannerResult) -> Result:
        """Return a proof about the level, if the stage's problem and its search allow one."""
        search, bound = stage.search_properties, planned.bound
        if not stage.preserves_solutions:
            cause = "this stage's PDDL problem may leave out solutions"
        elif planned.termination is Termination.UNREACHABLE or (search.complete and bound is None):
            return Result(Status.UNSOLVABLE, message="the planner proved that there is no solution")
        elif search.complete_under_bound and bound is not None:
            # Every push is a move, so this holds whichever of the two the domain counts.
            message = f"there is no solution of {bound} moves or fewer"
            return Result(Status.NO_PLAN_WITHIN_BOUND, message=message)
        else:
            cause = "this search is incomplete"
        message = f"no plan found; {cause}, so the level may still be solvable"
        return Result(Status.GAVE_UP, message=message)
