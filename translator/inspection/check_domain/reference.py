"""Judges a student's domain and problems by the teacher's, on each board that either one has."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, lru_cache, partial
from itertools import takewhile
from typing import NamedTuple

from ...errors import IllegalStepError, PddlError
from ...formulations.domain import Text
from ...game.level import Level
from ...game.rules import State
from ...user_pddl.board.board import BoardSimulation
from ...user_pddl.domain import UserDomain
from ...user_pddl.edited_copy import as_user_domain
from ...user_pddl.example.reading import Reading
from ...user_pddl.example.readings import readings
from ...user_pddl.given_task import GivenTask
from ...user_pddl.loading import load
from ...user_pddl.plan_validation import apply_plan
from ...user_pddl.problem_info import Atom
from ...user_pddl.simulation import Simulation
from ...user_pddl.task_bisimulation import TaskBisimulation
from . import doubts
from .judging import Judge, Judgement, Test
from .misdrawn import misdrawn

Plans = Mapping[str, Sequence[Sequence[str]]]
"""Some valid plans for each problem, under the problem's source."""

_TESTS = [Test(None, 1000, deep) for deep in (False, True)]
_MOST_READINGS, _MOST_PROBLEMS_WRITTEN = 200, 8
_set_task = lru_cache(maxsize=32)(GivenTask)  # a worker plays the teacher's side once for a class


class _Pair(NamedTuple):
    """One board in the student's encoding and in the teacher's."""

    own: GivenTask
    theirs: GivenTask
    simulation: Simulation


class ReferenceJudge(Judge):
    """Pairs each problem with the other side's for the same board, which is written if need be."""

    standard = "the reference"

    def __init__(self, files: Mapping[str, Text], reference: Sequence[Text], plans: Plans) -> None:
        """Take the student's files, with problems under numbers, and the teacher's domain first."""
        domain = files["domain"]
        super().__init__([GivenTask(*domain, domain)])
        own = [GivenTask(*domain, file) for key, file in files.items() if key.isdigit()]
        assigned = [_set_task(*reference[0], problem) for problem in reference[1:]]
        self._plans, self._pair = plans, cache(self._overlaid)
        self.pairs: dict[Test, _Pair] = {}
        self._excuses: dict[Test, list[str]] = {}
        """For a board that we wrote: why a difference there may be of our own making."""
        self.remarks: list[str] = []
        self._unchecked: list[str] = []
        spare = [task for task in own if not self._add([task], assigned)]
        missing = [task for task in assigned if not self._add(own, [task])]
        self.misdrawn = next(filter(None, (misdrawn(spare, task) for task in missing)), None)
        # An example cannot show that another board has more teleports, or fewer.
        is_uniform = len({frozenset(_about_no_cell(task)) for task in assigned}) == 1
        varies = [] if is_uniform else ["The problems that were set differ in more than the board."]
        for task in () if self.misdrawn else missing:
            self.remarks.append(f"No problem was handed in for the board of {task.file_name}.")
            writers = _writers(domain, own, files.get("problem_template"))
            self._add_written(task, writers, varies, is_own=False)
        for task in () if self.misdrawn else spare:
            self.remarks.append(f"{task.file_name} is none of the boards that were set.")
            self._add_written(task, _writers(reference[0], assigned, None), varies, is_own=True)

    def tests(self, reading: UserDomain) -> list[Test]:  # noqa: ARG002
        """Return two tests of each board, of which one looks for ever more pushes."""
        return list(self.pairs)

    def simulation(self, reading: UserDomain, test: Test) -> Simulation:  # noqa: ARG002
        """Return the student's task for a test, which knows the teacher's."""
        return self.pairs[test].simulation

    def quick_tests(self, reading: UserDomain) -> list[Test]:
        """Return the test that fails, on which an edit is tried first."""
        return [*filter(None, [self.witness(reading)])]

    def witness(self, reading: UserDomain) -> Test | None:
        """Return the first test that fails, and that we cannot have spoilt."""
        return self.failure(reading, [test for test in self.pairs if not self._excuses.get(test)])

    def passes(self) -> bool:
        """Return whether no board is known to differ."""
        self.refuting = self.quick_tests(self.readings[0])
        return not (self.refuting or self.misdrawn)

    def judgement(self) -> Judgement:
        """Return the verdict."""
        if witness := self.witness(domain := self.readings[0]):
            return Judgement("differs", domain, witness)
        witness = self.failure(domain, self.tests(domain))
        excuses = self._unchecked + (self._excuses[witness] if witness else [])
        return Judgement("inconclusive" if excuses else "passed", domain, witness, excuses)

    def _add(
        self, own: Iterable[GivenTask], theirs: Iterable[GivenTask], *, any_goal: bool = False
    ) -> list[Test]:
        """Add the tests of the two tasks that agree best, if any two have the same board."""
        pairs = (self._pair(a, b, any_goal) for a in own for b in theirs)
        if not (pair := _best(filter(None, pairs))):
            return []
        where = f"the board of {pair.own.file_name}, beside the reference's {pair.theirs.file_name}"
        tests = [test._replace(level=pair.simulation.level, where=where) for test in _TESTS]
        self.pairs |= dict.fromkeys(tests, pair)
        return tests

    def _add_written(
        self, task: GivenTask, writers: Sequence[UserDomain], excuses: list[str], *, is_own: bool
    ) -> None:
        """Compare a task with what the other side's encoding gives for its board."""
        written = _written(writers, task.level) if task.level else ()
        sides = ([task], written) if is_own else (written, [task])
        if tests := self._add(*sides, any_goal=True):
            learned = [each for each in writers if isinstance(each, Reading)]
            blind = doubts.blind_spots(learned[0], learned) if learned else []
            self._excuses |= dict.fromkeys(tests, excuses + blind)
        elif not is_own:
            self._unchecked.append(
                f"The board of {task.file_name} could not be written in this encoding, so it was "
                "not compared. A problem for it would settle it."
            )
        elif task.level:
            self.remarks.append("The reference's encoding could not write it, to compare it.")
        else:
            self._unchecked.append(f"{task.file_name} was not compared: {task.why_no_board}.")

    def _overlaid(self, own: GivenTask, theirs: GivenTask, any_goal: bool) -> _Pair | None:
        """Lay the student's board over the teacher's, in the way in which the two agree best."""
        reference, found = theirs.on_board, []
        for board in (placed for each in own.boards for placed in each.placed_on(reference.level)):
            ours, wanted = board.own_targets, reference.board.own_targets
            if ours == wanted or (any_goal and ours and wanted):
                simulation = BoardSimulation(board, own.task)
                planned = frozenset(
                    [*self._along(own, simulation), *self._along(theirs, reference)]
                )
                simulation.comparison = partial(
                    TaskBisimulation, reference=reference, planned=planned, has_goal=ours == wanted
                )
                found.append(_Pair(own, theirs, simulation))
        return _best(found)

    def _along(self, task: GivenTask, simulation: BoardSimulation) -> Iterator[State]:
        for plan in self._plans.get(task.problem_file.source, ()):
            with suppress(IllegalStepError):  # a repair may forbid the student's plan
                yield from (simulation.position(state) for _, state in apply_plan(task.task, plan))


def _best(pairs: Iterable[_Pair]) -> _Pair | None:
    """Return the first pair that shows no difference, or else the one that shows it the latest."""
    failing = []
    for pair in pairs:
        if not any(test.run(pair.simulation).counterexample for test in _TESTS):
            return pair
        failing.append(pair)
    return max(failing, key=lambda pair: _TESTS[0].run(pair.simulation).moves, default=None)


def _writers(
    domain: Text, examples: list[GivenTask], template: Text | None
) -> Sequence[UserDomain]:
    """Return the ways to write a board: by a template, as a copy of ours, or as an example is."""
    for example in () if template else sorted(examples, key=lambda e: -len(e.problem_info.facts)):
        with suppress(PddlError):
            return readings(domain, example.problem_file)[:_MOST_READINGS]
    return [] if examples and not template else [as_user_domain(load(domain, template, None))]


def _written(writers: Sequence[UserDomain], level: Level) -> Iterator[GivenTask]:
    usable = [each for each in writers if not (isinstance(each, Reading) and each.unwritable)]
    seen: set[str] = set()
    for writer in takewhile(lambda _: len(seen) < _MOST_PROBLEMS_WRITTEN, usable):
        if (text := writer.problem(level, frozenset())) not in seen:
            seen.add(text)
            yield GivenTask(writer.text, writer.source, Text(text, "a problem that we wrote"))


def _about_no_cell(task: GivenTask) -> Iterator[Atom]:
    board, facts = task.board, task.problem_info.facts
    names = set().union(*board.cells.values())
    return (fact for fact in facts if fact[0] not in board.drawn and names.isdisjoint(fact[1:]))
