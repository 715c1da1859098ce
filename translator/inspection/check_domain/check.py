"""Checks a domain against the rules of the game, on small levels and on its example's own."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape

from ...config.domains import DomainChoice, File, load_domain
from ...errors import PddlError, UsageError
from ...game.small_levels import small_levels
from ...support.stopping import StoppedError, stopping_when
from ...user_pddl.bisimulation import Bisimulation
from ...user_pddl.domain import UserDomain
from ...user_pddl.edited_copy import EditedCopy, as_user_domain
from ...user_pddl.example.domain import ExampleDomain
from ...user_pddl.simulation import Simulation
from ...user_pddl.slips import ill_typed_facts
from ...user_pddl.template import TemplateDomain
from .diagnosis import diagnose
from .difference import Difference

DEFAULT_SECONDS = 60.0
# The check is bounded by this work, so that a verdict is the same on every machine.
_MOST_STATES_OF_A_BOARD = 200


@dataclass(frozen=True)
class DomainCheck:
    """The outcome of `check_domain`: a difference, or else how much was checked."""

    difference: Difference | None
    boards: int
    states: int
    moves: int
    cut_short: int
    """The number of boards that have more states than the check is meant to visit."""
    is_finished: bool = True
    """Whether the check ended by itself, and not at the time limit."""
    warnings: tuple[str, ...] = ()
    """What the files have that some planners refuse."""

    @property
    def verdict(self) -> str:
        """One of `passed`, `differs` and `unfinished`."""
        return "differs" if self.difference else "passed" if self.is_finished else "unfinished"

    @property
    def passed(self) -> bool:
        """Whether the whole check ran, and the domain played by the rules all through it."""
        return self.verdict == "passed"

    def __str__(self) -> str:
        if self.difference:
            return str(self.difference)
        extent = f"{self.moves:,} moves in {self.states:,} states of {self.boards} boards"
        if not self.is_finished:
            return f"Unfinished: the time limit ended the check, after {extent}."
        if self.cut_short:
            extent += f"; on {self.cut_short} of them, only the states nearest to the start"
        return f"No difference from the rules: checked {extent}."

    def _repr_html_(self) -> str:
        return f"<pre>{escape(str(self))}</pre>"


def check_domain(
    domain: DomainChoice,
    problem_template: File | None = None,
    *,
    example: File | None = None,
    time_limit: float = DEFAULT_SECONDS,
) -> DomainCheck:
    """Compare what a domain allows with the game's rules, state by state, on small boards.

    Raises `PddlError` if the files cannot be read or understood.
    """
    deadline = time.monotonic() + time_limit
    checked: list[Bisimulation] = []
    difference, is_finished, warnings = None, True, []
    try:
        with stopping_when(lambda: time.monotonic() > deadline):
            chosen = as_user_domain(load_domain(domain, problem_template, example))
            warnings = chosen.warnings
            _require_single_moves(chosen)
            chosen.require_readable(chosen.problem(small_levels()[0], frozenset()))
            difference = _first_difference(chosen, checked)
    except StoppedError:
        is_finished = False
    states, moves = sum(each.states for each in checked), sum(each.moves for each in checked)
    cut_short = sum(not each.is_exhaustive for each in checked)
    return DomainCheck(
        difference, len(checked), states, moves, cut_short, is_finished, (*warnings,)
    )


def _first_difference(domain: UserDomain, checked: list[Bisimulation]) -> Difference | None:
    """Check each level in turn, and add its bisimulation to `checked`."""
    for simulation in _simulations(domain):
        checked.append(Bisimulation(simulation))
        if counterexample := checked[-1].find_counterexample(_MOST_STATES_OF_A_BOARD):
            # The translator accepts an ill-typed fact, but then grounds no action that needs it.
            for slip in ill_typed_facts(domain.info, simulation.task.problem):
                source = (domain.template if isinstance(domain, TemplateDomain) else domain).source
                raise PddlError(f"{source}: in the problem that it writes, {slip}")
            return diagnose(domain, simulation, counterexample)
    return None


def _simulations(domain: UserDomain) -> Iterator[Simulation]:
    yield from map(domain.simulation, small_levels())
    if isinstance(domain, ExampleDomain):
        yield domain.example_simulation()


def _require_single_moves(domain: UserDomain) -> None:
    if not domain.has_one_move_per_action:
        is_copy = isinstance(domain, EditedCopy)
        what = f"a copy of {domain.name}" if is_copy else "a Formulation with its own `actions`"
        raise UsageError(
            f"{domain.source} is {what}, in which an action is not one move. The check is for "
            "domains in which it is, such as step"
        )
