"""Compares a domain with the rules under every reading of its example, and decides what that shows.

A domain passes if one reading passes every test, with nothing left unexercised. It differs only if
no reading escapes, so that the difference cannot be our own misreading.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from ...game.level import Level
from ...game.small_levels import STATES_IN_A_PROBE, probes, small_levels
from ...user_pddl.bisimulation import Bisimulation, trial
from ...user_pddl.domain import UserDomain
from ...user_pddl.example.learn import furthest
from ...user_pddl.example.reading import Reading
from ...user_pddl.simulation import Simulation
from . import doubts

# The check is bounded by this work, so that a verdict is the same on every machine.
_STATES_OF_A_BOARD, _STATES_OF_THE_OWN_BOARD = 200, 500


class Test(NamedTuple):
    """A board, and how to explore it. Without a level, it is the example as its author wrote it."""

    level: Level | None
    states: int = _STATES_OF_A_BOARD
    deep: bool = False
    where: str = ""
    """What messages call the board, if a reference set it."""

    def run(self, simulation: Simulation) -> Bisimulation:
        """Return the finished comparison of a simulation of this board with the rules."""
        return trial(simulation, self.states, deep=self.deep)


OWN_BOARD = [Test(None, _STATES_OF_THE_OWN_BOARD, deep) for deep in (False, True)]


class Judgement(NamedTuple):
    """A verdict, and what it rests on."""

    verdict: str
    reading: UserDomain
    witness: Test | None = None
    """The board on which this reading shows a difference."""
    doubts: Sequence[str] = ()


class Judge:
    """Judges one domain. Without an example, its only reading is the way it writes its problems."""

    standard = "the rules"

    def __init__(self, readings: Sequence[UserDomain], further: Sequence[Test] = ()) -> None:
        self.readings, self._written = readings, [*_written_boards(), *further]
        self.learned = [each for each in readings if isinstance(each, Reading)]
        self.refuting: list[Test] = []
        """The tests that have refuted a reading. They are likely to refute the next."""
        self._simulations: dict[tuple[int, Level], Simulation] = {}

    def simulation(self, reading: UserDomain, test: Test) -> Simulation:
        """Return the simulation of a test's board under a reading."""
        if (level := test.level) is None:
            assert isinstance(reading, Reading)
            return reading.own
        if (key := (id(reading), level)) not in self._simulations:
            self._simulations[key] = reading.simulation(level)
        return self._simulations[key]

    def trial(self, reading: UserDomain, test: Test) -> Bisimulation:
        """Return the comparison with the rules on one board, under a reading."""
        return test.run(self.simulation(reading, test))

    def tests(self, reading: UserDomain) -> list[Test]:
        """Return the tests that a reading can take: the example's own board first, then ours."""
        if not isinstance(reading, Reading):
            return self._written
        return OWN_BOARD + ([] if reading.unwritable else self._written)

    def quick_tests(self, reading: UserDomain) -> list[Test]:
        """Return the few tests on which an edit is tried before the whole check."""
        own = [test for test in self.tests(reading)[:1] if not test.level]
        written = [test for test in self.tests(reading) if test.level]
        quick = [Test(level, STATES_IN_A_PROBE) for level in probes()] if written else []
        # The smaller the board, the shorter the counterexample, and the fewer actions are suspect.
        smallest = [] if self.failure(reading, quick) else [self.failure(reading, written)]
        return list(dict.fromkeys(filter(None, [*quick, *smallest, self.witness(reading), *own])))

    def writer(self, reading: UserDomain, test: Test) -> UserDomain | None:
        """Return a way to write the boards from which a test's missing action can be lifted."""
        return reading if test.level else None

    def failure(self, reading: UserDomain, tests: Sequence[Test]) -> Test | None:
        """Return the first of some tests that shows a difference under a reading."""
        return next((test for test in tests if self.trial(reading, test).counterexample), None)

    def passes(self) -> bool:
        """Return whether the verdict is `passed`, which is quicker to tell than any other."""
        found = self._without_a_difference()
        return bool(found and found.verdict == "passed")

    def judgement(self) -> Judgement:
        """Return the verdict."""
        if found := self._without_a_difference():
            return found
        for learned in self.learned:
            if (excuses := doubts.blind_spots(learned, self.learned)) and self._may_be_right(
                learned
            ):
                return Judgement("inconclusive", learned, self._first_failure(learned), excuses)
        best = furthest(self.learned) if self.learned else self.readings[0]
        return Judgement("differs", best, self.witness(best))

    def witness(self, reading: UserDomain) -> Test | None:
        """Return a test that a reading fails: if there is one, the first that all readings fail."""
        failures = (
            each for each in self.tests(reading) if self.trial(reading, each).counterexample
        )
        return next(filter(self._refutes_all, failures), None) or self._first_failure(reading)

    def _without_a_difference(self) -> Judgement | None:
        """Return the verdict of the likeliest reading that no test refutes, if there is one."""
        for reading in self.readings:
            if isinstance(reading, Reading) and reading.unwritable:
                continue
            tests = self.tests(reading)
            if not (failed := self.failure(reading, [*self.refuting, *tests])):
                return self._unrefuted(reading, [self.trial(reading, test) for test in tests])
            self.refuting = [failed, *(test for test in self.refuting if test != failed)]
        return None

    def _unrefuted(self, reading: UserDomain, trials: list[Bisimulation]) -> Judgement:
        if not (unexercised := doubts.unexercised(reading, self.learned, trials)):
            return Judgement("passed", reading)
        # The likeliest reading has failed, if this is not it, and may show what is at stake.
        likeliest = self.readings[0]
        return Judgement("inconclusive", likeliest, self._first_failure(likeliest), unexercised)

    def _first_failure(self, reading: UserDomain) -> Test | None:
        return self.failure(reading, self.tests(reading))

    def _may_be_right(self, reading: Reading) -> bool:
        """Return whether the author's own board leaves it open that the domain is right.

        Facts that we cannot read may stand for obstacles or for targets, but excuse no extra move.
        """
        found = filter(None, (self.trial(reading, test).counterexample for test in OWN_BOARD))
        return all(reading.unwritable and not each.operator for each in found)

    def _refutes_all(self, test: Test) -> bool:
        takers = (each for each in self.readings if test in OWN_BOARD or self.tests(each)[2:])
        return all(self.trial(each, test).counterexample for each in takers)


@cache
def _written_boards() -> list[Test]:
    levels = list(dict.fromkeys([*small_levels(), *probes()]))
    levels.sort(key=lambda level: (len(level.floor), len(level.boxes)))
    return [*map(Test, levels), Test(levels[-1], deep=True)]
