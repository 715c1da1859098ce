"""Judges a student's domain and problems by the teacher's, on each board that either one has."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, lru_cache, partial
from typing import NamedTuple

from ...errors import IllegalStepError, PddlError
from ...formulations.domain import Text
from ...game.rules import State
from ...support.stopping import StoppedError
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

Plans = Sequence[tuple[str, Sequence[str]]]
"""Some valid plans, each after the source of its problem."""

_TESTS = [Test(None, 1000, deep) for deep in (False, True)]
_MOST_READINGS, _MOST_PROBLEMS_WRITTEN = 200, 8


class _Pair(NamedTuple):
    """One board in the student's encoding and in the teacher's."""

    own: GivenTask
    theirs: GivenTask
    simulation: BoardSimulation


class ReferenceJudge(Judge):
    """Pairs each problem with the other side's for the same board, which is written if need be."""

    standard = "the reference"

    def __init__(self, files: Mapping[str, Text], reference: Sequence[Text], plans: Plans) -> None:
        """Take the student's files, with problems under numbers, and the teacher's domain first."""
        domain = files["domain"]
        super().__init__([GivenTask(*domain, Text("", ""))])  # each test has its own problem
        own = [GivenTask(*domain, file) for key, file in files.items() if key.isdigit()]
        assigned = [_set_task(reference[0], problem) for problem in reference[1:]]
        self._plans, self._pair = plans, cache(self._overlaid)
        self.pairs: dict[Test, _Pair] = {}
        self._excuses: dict[Test, list[str]] = {}
        """For a board that we wrote: why a difference there may be of our own making."""
        self.remarks: list[str] = []
        self._unchecked: list[str] = []
        spare = [task for task in own if not self._add([task], assigned)]
        missing = [task for task in assigned if not self._add(own, [task])]
        has_names = len(assigned) > 1
        near = [found for task in missing if (found := misdrawn(spare, task, by_name=has_names))]
        others = " ".join(each.summary for each in near[1:])
        self.misdrawn = near[0].adding(others) if near else None
        self._writers = cache(partial(_writers, domain, own, files.get("problem_template")))
        # An example cannot show that another board has more teleports, or fewer.
        is_uniform = len({frozenset(_about_no_cell(task)) for task in assigned}) == 1
        varies = [] if is_uniform else ["The problems that were set differ in more than the board."]
        for task in () if near else missing:
            self.remarks.append(f"No problem has the board of the reference's {task.file_name}.")
            tests = self._add(_written(self._writers(), task), [task], any_goal=True)
            self._excuses |= dict.fromkeys(tests, varies + _blind_spots(self._writers()))
            # A problem without a board may have been meant for this one.
            if not (tests and all(each.level for each in spare)):
                self._unchecked.append(f"A readable problem for {task.file_name} would settle it.")
        writers = _writers(reference[0], assigned, None) if spare and not near else ()
        for task in () if near else spare:
            tests = self._add([task], _written(writers, task), any_goal=True)
            self._excuses |= dict.fromkeys(tests, varies + _blind_spots(writers))
            why = "the reference cannot write its board" if task.level else task.why_no_board
            unchecked = "" if tests else f", and was not compared, since {why}"
            self.remarks.append(f"{task.file_name} is none of the boards that were set{unchecked}.")

    def tests(self, reading: UserDomain) -> list[Test]:  # noqa: ARG002
        """Return two tests of each board, of which one looks for ever more pushes."""
        return list(self.pairs)

    def simulation(self, reading: UserDomain, test: Test) -> Simulation:  # noqa: ARG002
        """Return the student's task for a test, which knows the teacher's."""
        return self.pairs[test].simulation

    def quick_tests(self, reading: UserDomain) -> list[Test]:
        """Return the test that fails, on which an edit is tried first."""
        return [*filter(None, [self.witness(reading)])]

    def writer(self, reading: UserDomain, test: Test) -> UserDomain | None:  # noqa: ARG002
        """Return a way to write other boards in the student's encoding, if there is one."""
        return next(filter(_can_write, self._writers()), None)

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
        where = f"the board of {pair.own.problem_file.source} and {pair.theirs.problem_file.source}"
        tests = [test._replace(level=pair.simulation.level, where=where) for test in _TESTS]
        self.pairs |= dict.fromkeys(tests, pair)
        return tests

    def _overlaid(self, own: GivenTask, theirs: GivenTask, any_goal: bool) -> _Pair | None:
        """Lay the student's board over the teacher's, in the way in which the two agree best."""
        reference, found = theirs.on_board, []
        for board in (placed for each in own.boards for placed in each.placed_on(reference.level)):
            ours, wanted = board.own_targets, reference.board.own_targets
            if ours == wanted or (any_goal and ours and wanted):
                simulation = BoardSimulation(board, own.task)
                planned = self._along(own, simulation) | self._along(theirs, reference)
                simulation.comparison = partial(
                    TaskBisimulation, reference=reference, planned=planned, has_goal=ours == wanted
                )
                found.append(_Pair(own, theirs, simulation))
        return _best(found)

    def _along(self, task: GivenTask, simulation: BoardSimulation) -> frozenset[State]:
        """Return the positions that the task's known plans pass through."""
        found = set()
        for plan in (plan for source, plan in self._plans if source == task.problem_file.source):
            with suppress(IllegalStepError):  # a repair may forbid the student's plan
                found |= {simulation.position(state) for _, state in apply_plan(task.task, plan)}
        return frozenset(found)


@lru_cache(maxsize=16)  # so that a worker plays the teacher's side once for a whole class
def _set_task(domain: Text, problem: Text) -> GivenTask:
    if not (task := GivenTask(*domain, problem)).level:
        raise StoppedError  # the board has been read before, so it was time that ran out
    return task


def _best(pairs: Iterable[_Pair]) -> _Pair | None:
    """Return the first pair that shows no difference, or else the one that shows it the latest."""
    failing = []
    for pair in pairs:
        if not [test for test in _TESTS if test.run(pair.simulation).counterexample]:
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


def _written(writers: Sequence[UserDomain], like: GivenTask) -> Iterator[GivenTask]:
    """Yield the first few different problems that the writers give for another task's board."""
    seen = set[str]()
    for writer in filter(_can_write, writers if like.level else ()):
        if (text := writer.problem(like.board.level, frozenset())) not in seen:
            task = GivenTask(writer.text, writer.source, Text(text, "the problem that we wrote"))
            yield from [task] if task.level else ()
        if len(seen := seen | {text}) == _MOST_PROBLEMS_WRITTEN:
            return


def _can_write(writer: UserDomain) -> bool:
    return not (isinstance(writer, Reading) and writer.unwritable)


def _blind_spots(writers: Sequence[UserDomain]) -> list[str]:
    learned = [each for each in writers if isinstance(each, Reading)]
    return doubts.blind_spots(learned[0], learned) if learned else []


def _about_no_cell(task: GivenTask) -> Iterator[Atom]:
    board, facts = task.board, task.problem_info.facts
    names = set().union(*board.cells.values())
    return (fact for fact in facts if fact[0] not in board.drawn and names.isdisjoint(fact[1:]))
