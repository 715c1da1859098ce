"""Checks a domain against the rules of the game, in a worker that limits can stop."""

import time
from collections.abc import Mapping
from dataclasses import replace

from ...config.domains import DomainChoice, File, load_domain
from ...errors import UsageError
from ...formulations.domain import Domain, Text
from ...game.level import Level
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
    return check_loaded(load_domain(domain, problem_template, example), deadline)


def check_loaded(
    domain: Domain, deadline: float, *, level: Level | None = None, is_quick: bool = False
) -> DomainCheck:
    """Check a domain with its example or its template, also on any level. Raises `PddlError`."""
    _require_single_moves(chosen := as_user_domain(domain))
    own = ProblemInfo.of(chosen.example.text) if isinstance(chosen, ExampleDomain) else None
    if not own:
        chosen.require_readable(chosen.problem(small_levels()[0], frozenset()))
    seconds = max(0.0, deadline - time.monotonic())
    if isinstance(chosen, FormulationDomain):  # the user's class exists only in this process
        outcome: DomainCheck = find(f"{_EXAMINATION}:Examination")(
            chosen.files, chosen
        ).finished_within(seconds)
    else:
        options = is_quick, str(level or "")
        outcome = in_a_worker(f"{_EXAMINATION}:examine_files", chosen.files, seconds, *options)
    idle = (f"{chosen.source}, {each}" for each in idle_parts(chosen.info, own))
    return replace(outcome, warnings=(*chosen.warnings, *idle, *outcome.warnings))


def in_a_worker(
    function: str, files: Mapping[str, Text], seconds: float, *more: object
) -> DomainCheck:
    """Return the outcome of an examination, which a worker runs under the limits."""
    arguments, limits = (
        (files, seconds, *more),
        (seconds + _SECONDS_OF_GRACE, translator_calls.MEMORY_MB),
    )
    try:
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
