"""Checks a domain against the rules of the game, in a worker that limits can stop."""

import time
from dataclasses import replace

from ...config.domains import DomainChoice, File, load_domain
from ...errors import UsageError
from ...game.small_levels import small_levels
from ...planner import translator_calls
from ...support.by_name import find
from ...support.vendor import JINJA_PACKAGES
from ...user_pddl.domain import UserDomain
from ...user_pddl.edited_copy import EditedCopy, as_user_domain
from ...user_pddl.example.domain import ExampleDomain
from ...user_pddl.formulation import FormulationDomain
from ...user_pddl.lints import idle_parts
from ...user_pddl.problem_info import ProblemInfo
from .outcome import DomainCheck

DEFAULT_SECONDS = 60.0
_EXAMINATION = "inspection.check_domain.examination"
# The worker stops by itself at the time limit, with what it knows. It is killed this much later.
_SECONDS_OF_GRACE = 1.5


def check_domain(
    domain: DomainChoice,
    problem_template: File | None = None,
    *,
    example: File | None = None,
    time_limit: float = DEFAULT_SECONDS,
) -> DomainCheck:
    """Compare what a domain allows with the game's rules, state by state, and look for a repair.

    Raises `PddlError` if the files cannot be read or understood.
    """
    deadline = time.monotonic() + time_limit
    chosen = as_user_domain(load_domain(domain, problem_template, example))
    _require_single_moves(chosen)
    if isinstance(chosen, ExampleDomain):
        problem = chosen.example.text
    else:
        chosen.require_readable(problem := chosen.problem(small_levels()[0], frozenset()))
    outcome = _examined(chosen, max(0.0, deadline - time.monotonic()))
    own = ProblemInfo.of(problem) if isinstance(chosen, ExampleDomain) else None
    idle = (f"{chosen.source}, {each}" for each in idle_parts(chosen.info, own))
    return replace(outcome, warnings=(*chosen.warnings, *idle, *outcome.warnings))


def _examined(domain: UserDomain, seconds: float) -> DomainCheck:
    if isinstance(domain, FormulationDomain):  # the user's class exists only in this process
        outcome: DomainCheck = find(f"{_EXAMINATION}:examine")(domain.files, seconds, domain)
        return outcome
    arguments, limits = (
        (domain.files, seconds),
        (seconds + _SECONDS_OF_GRACE, translator_calls.MEMORY_MB),
    )
    try:
        function = f"{_EXAMINATION}:examine_files"
        return DomainCheck(
            **translator_calls.call(function, arguments, JINJA_PACKAGES, "the check", limits)
        )
    except translator_calls.PastLimitError as error:
        return DomainCheck("unfinished", f"Unfinished: {error}.")


def _require_single_moves(domain: UserDomain) -> None:
    if not domain.has_one_move_per_action:
        is_copy = isinstance(domain, EditedCopy)
        what = f"a copy of {domain.name}" if is_copy else "a Formulation with its own `actions`"
        raise UsageError(
            f"{domain.source} is {what}, in which an action is not one move. The check is for "
            "domains in which it is, such as step"
        )
