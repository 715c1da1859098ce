"""Judges a domain, looks for a repair, and words the outcome. This runs in a worker."""

import re
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from difflib import unified_diff
from functools import partial
from itertools import islice
from typing import Any

from ...errors import PddlError
from ...formats.levels.files import parse_level
from ...formulations.domain import Text
from ...game.level import Level
from ...support.stopping import StoppedError, stopping_when
from ...support.text import count_of
from ...user_pddl.domain import UserDomain
from ...user_pddl.edited_copy import as_user_domain
from ...user_pddl.example.domain import OWN_TARGETS
from ...user_pddl.example.reading import Reading
from ...user_pddl.example.readings import readings
from ...user_pddl.loading import load
from ...user_pddl.problem_info import atom_text
from ...user_pddl.slips import ill_typed_facts
from . import doubts
from .difference import Difference
from .judging import OWN_BOARD, Judge, Test
from .outcome import DomainCheck
from .repair import Repair, domain_repair, problem_repairs

Files = Mapping[str, Text]
"""The domain, and any template or example, under the keys of `Domain.files`."""

_MOST_PROBLEMS_CHECKED, _LONGEST_CONTEXT = 2, 200


def examine_files(
    files: Mapping[str, Sequence[str]], seconds: float, is_quick: bool, board: str
) -> dict[str, Any]:
    """Return the fields of the `DomainCheck` for some files. Raises `PddlError`."""
    texts = {key: Text(*each) for key, each in files.items()}
    level = parse_level(board) if board else None
    return asdict(Examination(texts, level=level, is_quick=is_quick).finished_within(seconds))


class Examination:
    """The check of one domain. A quick one ends if the example's own board is played right."""

    difference = Difference

    def __init__(
        self,
        files: Files,
        formulation: UserDomain | None = None,
        *,
        level: Level | None = None,
        is_quick: bool = False,
    ) -> None:
        """A `level` is played too, after the usual boards."""
        self._further = [Test(level, where="the level that you have open")] if level else []
        self._files, self._formulation, self._is_quick = files, formulation, is_quick
        self.outcome = DomainCheck("unfinished", "Unfinished: the time limit ended the check.")

    def finished_within(self, seconds: float) -> DomainCheck:
        """Run the check, and return what is known when it ends or the time is up."""
        deadline = time.monotonic() + seconds
        with suppress(StoppedError), stopping_when(lambda: time.monotonic() > deadline):
            self._judge = self._judge_of(self._files)
            self._run()
        return self.outcome

    def _run(self) -> None:
        judge = self._judge
        if self._is_quick and any(not judge.failure(each, OWN_BOARD) for each in judge.learned):
            self.outcome = DomainCheck("passed", "Its own board is played by the rules.")
            return
        verdict, reading, witness, excuses = judge.judgement()
        outcome = DomainCheck(verdict, self._extent(reading) if verdict == "passed" else "")
        if isinstance(reading, Reading):
            remarks = [f"{reading.template.source}: {each}" for each in doubts.remarks(reading)]
            template = "" if reading.unwritable else reading.template.text
            outcome = replace(outcome, warnings=tuple(remarks), template=template)
        if excuses:
            outcome = replace(outcome, summary=f"Inconclusive. {' '.join(excuses)}")
        self.outcome = self._showing(outcome, reading, witness) if witness else outcome
        if verdict == "differs" and witness:
            self._blame(reading, witness)

    def _judge_of(self, files: Files) -> Judge:
        domain = files["domain"]
        if self._formulation:
            return Judge([replace(self._formulation, text=domain.text)], self._further)
        if "example" in files:
            return Judge(readings(domain, files["example"]), self._further)
        loaded = load(domain, files.get("problem_template"), None)
        return Judge([as_user_domain(loaded)], self._further)

    def _extent(self, reading: UserDomain) -> str:
        tests = self._judge.tests(reading)
        trials = [self._judge.trial(reading, test) for test in tests]
        moves, states = sum(each.moves for each in trials), sum(each.states for each in trials)
        boards = {test.level for test in tests}
        cut_short = {
            t.level for t, each in zip(tests, trials, strict=True) if not each.is_exhaustive
        }
        extent = (
            f"checked {moves:,} moves in {states:,} states of {count_of(len(boards), 'board')}; on "
            f"{len(cut_short)} of them, not every state."
        )
        if isinstance(reading, Reading) and reading.has_own_targets:
            return f"The actions follow the rules, but {OWN_TARGETS}: {extent}"
        return f"No difference from {self._judge.standard}: {extent}"

    def _showing(self, outcome: DomainCheck, reading: UserDomain, witness: Test) -> DomainCheck:
        """Return an outcome with a witness."""
        trial = self._judge.trial(reading, witness)
        assert trial.counterexample
        # The translator accepts an ill-typed fact, but then grounds no action that needs it.
        for slip in ill_typed_facts(reading.info, trial.simulation.task.problem):
            source = list(self._files.values())[-1].source
            raise PddlError(f"{source}: in the problem that it writes, {slip}")
        difference = self.difference(trial.simulation, trial.counterexample)
        where = "a board that we wrote" if witness.level else "the board of your own problem"
        where, is_certain = witness.where or where, outcome.verdict == "differs"
        lead = f"On {where}:" if is_certain else f"As we read it, there is a difference on {where}:"
        return replace(
            outcome,
            summary=difference.headline if is_certain else outcome.summary,
            witness=f"{lead}\n\n{difference}",
            replay=difference.replay(),
        )

    def _blame(self, reading: UserDomain, witness: Test) -> None:
        """Add a repair to the outcome, or else what is known without one."""
        shown, trial = self.outcome, self._judge.trial(reading, witness)
        if terms := sorted(map(atom_text, trial.simulation.task.undefined_costs)):
            cause = f"it gives {terms[0]} no value, and an action with that cost never applies"
            self.outcome = shown.adding(f"The problem is to blame: {cause}.")
            return
        self.outcome = shown.adding("The time limit ended the search for a repair.")
        # Where the author's own board is played right, the problem may just leave facts out.
        is_wrong = isinstance(reading, Reading) and self._judge.failure(reading, OWN_BOARD)
        searches = [self._problem_mended, self._domain_mended][:: -1 if is_wrong else 1]
        found = (search(shown, reading) for search in searches)
        mended = None
        with suppress(PddlError):  # an edit may take the task past a limit
            mended = next(filter(None, found), None)
        self.outcome = mended or self._unmended(shown, reading, witness)

    def _domain_mended(self, shown: DomainCheck, reading: UserDomain) -> DomainCheck | None:
        likely = reading, self._judge.readings[0]
        if not (found := domain_repair(self._judge, likely, partial(self._check_with, "domain"))):
            return None
        # The repair shows which reading the author meant, so the witness is drawn as that has it.
        meant, repair = found
        if meant is not reading and (witness := self._judge.witness(meant)):
            shown = self._showing(shown, meant, witness)
        return self._mended(shown, "domain", repair)

    def _problem_mended(self, shown: DomainCheck, reading: UserDomain) -> DomainCheck | None:
        if not isinstance(reading, Reading) or reading.unwritable:
            return None
        repairs = islice(
            problem_repairs(reading, self._files["example"].text), _MOST_PROBLEMS_CHECKED
        )
        passing = (r for r in repairs if self._check_with("example", r.text)[0])
        if not (repair := next(passing, None)):
            return None
        own, mended = (
            self._judge.trial(reading, OWN_BOARD[0]),
            self._mended(shown, "example", repair),
        )
        if own.counterexample or not own.is_exhaustive:
            return mended
        summary = (
            "Inconclusive. The problem's own board is played by the rules, but other boards need "
            f"facts that it leaves out. The check passes if you {', and '.join(repair.steps)}."
        )
        return replace(mended, verdict="inconclusive", summary=summary, witness="", replay=None)

    def _check_with(self, key: str, text: str) -> tuple[bool, list[Test]]:
        """Return whether the check passes with other text in one file, and the tests that fail."""
        try:
            judge = self._judge_of({**self._files, key: self._files[key]._replace(text=text)})
            return judge.passes(), judge.refuting
        except PddlError:
            return False, []

    def _mended(self, shown: DomainCheck, key: str, repair: Repair) -> DomainCheck:
        text, source = self._files[key]
        old, new = text.rstrip("\n").split("\n"), repair.text.rstrip("\n").split("\n")
        context = int(max(map(len, old)) < _LONGEST_CONTEXT)
        lines = unified_diff(old, new, source, "mended", n=context, lineterm="")
        diff = re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", " ", "\n".join(lines))
        culprit, steps = "domain" if key == "domain" else "problem", ", and ".join(repair.steps)
        blamed = shown.adding(f"The {culprit} is to blame. The check passes if you {steps}.")
        if key == "domain":
            return replace(blamed, diff=diff, mended_domain=repair.text)
        return replace(blamed, diff=diff, mended_problem=repair.text)

    def _unmended(self, shown: DomainCheck, reading: UserDomain, witness: Test) -> DomainCheck:
        unknown = "No small edit was found that mends it."
        if not isinstance(reading, Reading):
            return shown.adding(unknown)
        own = self._judge.trial(reading, OWN_BOARD[0])
        if own.applied and not own.has_moved:
            summary = (
                "Inconclusive. No action is a move on the board that was read from the problem, so "
                "that may be the wrong board. A template in place of the example would settle it."
            )
            return replace(shown, verdict="inconclusive", summary=summary)
        if witness.level or reading.unwritable:
            return shown.adding(unknown)
        facts = "".join(f", or {atom_text(fact)} is" for fact in doubts.counters(reading)[:1])
        return shown.adding(
            f"The problem's facts fit this board, so the domain is to blame{facts}. {unknown}"
        )
