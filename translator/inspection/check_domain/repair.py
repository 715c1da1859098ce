"""Searches the small edits of a domain, or of its problem, for one or two that make the check pass.

An edit is tried first on the moves of the counterexample alone, then on a few small boards, and
only then in the whole check.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, takewhile
from typing import NamedTuple

from ...game.rules import Action
from ...game.small_levels import STATES_IN_A_PROBE, probes
from ...pddl.domain_info import DomainInfo
from ...pddl.parser import Expression
from ...user_pddl.bisimulation import Bisimulation, Counterexample, comparison_of
from ...user_pddl.board.cell_sets import CELL_SETS, Cells
from ...user_pddl.board.fitting import listed
from ...user_pddl.domain import UserDomain
from ...user_pddl.example.reading import Reading
from ...user_pddl.problem_editing import with_facts
from ...user_pddl.problem_info import Atom, ProblemInfo, atom_text
from .edits import Edit, small_edits
from .judging import Judge, Test
from .new_actions import missing_actions

# The search is bounded by work, as the check is.
_MOST_EDITS_TRIED, _MOST_FIRST_EDITS, _MOST_WHOLE_CHECKS = 6000, 16, 4


class Repair(NamedTuple):
    """A file's text, with the edits after which the check passes."""

    text: str
    steps: tuple[str, ...] = ()
    """Each edit in words."""


Check = Callable[[str], tuple[bool, list[Test]]]
"""Returns whether a domain's text passes the whole check, and the tests that it fails."""


def domain_repair(
    judge: Judge, readings: Sequence[UserDomain], check: Check
) -> tuple[UserDomain, Repair] | None:
    """Search under several readings in turns, since a wrong domain may hide which is right."""
    searches = [_Search(judge, each) for each in dict.fromkeys(readings)]
    attempts = {search: search.attempts(check) for search in searches}
    while attempts:
        search = min(attempts, key=lambda each: each.tried)
        if not (turn := list(islice(attempts[search], 1))):
            del attempts[search]
        elif repair := turn[0]:
            return search.reading, repair
    return None


class _Failure(NamedTuple):
    """The first test that a domain fails, and how far it came."""

    progress: tuple[int, int]
    test: Test
    counterexample: Counterexample

    def comes_before(self, other: "_Failure") -> bool:
        return self.progress[0] < other.progress[0]


class _Search:
    """Looks for a repair of a domain, with the problems that one reading writes."""

    def __init__(self, judge: Judge, reading: UserDomain) -> None:
        self._judge, self.reading, self.tried = judge, reading, 0
        self._tests = judge.quick_tests(reading)

    def attempts(self, check: Check) -> Iterator[Repair | None]:
        """Yield None after each edit that is not enough, and then any repair that passes."""
        starts, checks = [Repair(self.reading.text)], 0
        for _ in range(2):
            hopeful = []
            for mended, failure in chain.from_iterable(map(self._improvements, starts)):
                if not failure:
                    passes, refuting = check(mended.text)
                    if passes or (checks := checks + 1) == _MOST_WHOLE_CHECKS:
                        yield mended if passes else None
                        return
                    self._tests += [test for test in refuting if test not in self._tests]
                if failure := failure or self._failure(mended.text):
                    hopeful.append((failure.progress, mended))
                yield None
            hopeful.sort(key=lambda pair: pair[0], reverse=True)
            starts = [mended for _, mended in hopeful[:_MOST_FIRST_EDITS]]

    def _improvements(self, start: Repair) -> Iterator[tuple[Repair, _Failure | None]]:
        """Yield each edit that helps, made also in any twin of its action that needs it."""
        if not (first := self._failure(start.text)):
            return
        for edit in self._helpful(start.text, first):
            text, actions = edit.made_in(start.text), [edit.action]
            while (failure := self._failure(text)) and not failure.comes_before(first):
                twin = edit.shape and next(self._helpful(text, failure, edit), None)
                if not twin or len(actions) == len(self.reading.info.schemas):
                    break
                text, actions = twin.made_in(text), [*actions, twin.action]
            if failure or self._keeps_actions_alive(text, actions):
                words = edit.words.removesuffix("{}") + ", ".join(dict.fromkeys(actions))
                yield Repair(text, (*start.steps, words)), failure

    def _helpful(self, text: str, failure: _Failure, like: Edit | None = None) -> Iterator[Edit]:
        """Yield the edits after which fewer things go wrong on the way to a counterexample."""
        info, found = DomainInfo.of(text), failure.counterexample
        simulation = self._judge.simulation(self.reading, failure.test)

        def faults(domain: DomainInfo) -> Iterator[Counterexample]:
            return comparison_of(simulation.with_domain(domain)).follow(found.node.positions())

        own = list(faults(info))
        known = set(map(_kind_of, own))
        costs = {
            (each.operator.cost or 0) - each.excess for each in own if each.operator and each.excess
        }
        edits = small_edits(info, text, _suspects(info, failure), like, sorted(costs, reverse=True))
        edits = takewhile(lambda _: self.tried < _MOST_EDITS_TRIED, edits)
        is_lacking = found.missing_move and not like
        if is_lacking and (writer := self._judge.writer(self.reading, failure.test)):
            edits = chain(edits, missing_actions(writer, text))
        for edit in edits:
            self.tried, left = self.tried + 1, set()
            for fault in faults(DomainInfo.of(edit.made_in(text))):
                left.add(_kind_of(fault))
                if not left < known:
                    break
            else:
                yield edit

    def _failure(self, text: str) -> _Failure | None:
        for number, (test, done) in enumerate(self._trials(text)):
            if found := done.counterexample:
                return _Failure((number, len(found.node.path())), test, found)
        return None

    def _trials(self, text: str) -> Iterator[tuple[Test, Bisimulation]]:
        info = DomainInfo.of(text)
        for test in self._tests:
            simulation = self._judge.simulation(self.reading, test)
            yield test, test.run(simulation.with_domain(info))

    def _keeps_actions_alive(self, text: str, names: Sequence[str]) -> bool:
        """Return whether the edited actions still apply somewhere. To disable one mends nothing."""
        idle = {schema.start for schema in DomainInfo.of(text).schemas if schema[1] in names}
        return any(not (idle := idle - done.applied) for _, done in self._trials(text))


def _kind_of(fault: Counterexample) -> tuple[object, ...]:
    node, operator, *rest = fault
    return len(node.path()), operator and operator.name[0], *rest


def _suspects(domain: DomainInfo, failure: _Failure) -> list[Expression]:
    """Return the actions that led to a counterexample, the last first, and any that should have."""
    node, operator, _, excess = failure.counterexample
    operators = [operator, *(each.operator for each in reversed(node.path()))]
    used = [each.schema.start for each in operators if each]
    others = [schema.start for schema in domain.schemas] if excess > 0 or not operator else []
    by_start = {schema.start: schema for schema in domain.schemas}
    return [*map(by_start.__getitem__, dict.fromkeys(used + others)), *domain.derived]


def problem_repairs(reading: Reading, text: str) -> Iterator[Repair]:
    """Yield the problem with other facts of one predicate, where the domain then seems right."""
    given, found = reading.own_facts(), []
    for other in _near_readings(reading):
        simulations = map(other.simulation, probes())
        if not any(Test(None, STATES_IN_A_PROBE).run(s).counterexample for s in simulations):
            found.append(other.own_facts())
    for facts in sorted(found, key=lambda each: len(each ^ given)):
        if facts != given:
            yield repair_of_facts(reading.example, text, sorted(facts - given), given - facts)


def _near_readings(reading: Reading) -> Iterator[Reading]:
    """Yield the readings that differ from one in a single set of cells, or in having links back."""
    encoding, adjacency = reading.encoding, reading.adjacency
    rules = [
        rule._replace(
            directions=rule.directions
            | {Action.between(way.ahead_of((0, 0)), (0, 0)) for way in rule.directions}
        )
        for rule in adjacency.rules
    ]
    for name in dict.fromkeys(rule.pattern[0] for rule in rules):
        mixed = [
            new if new.pattern[0] == name else old
            for old, new in zip(adjacency.rules, rules, strict=True)
        ]
        yield reading.varied(encoding, adjacency._replace(rules=mixed))
    for index, facts in enumerate(encoding.facts):
        has_walls = (
            any(Cells.WALLS in each.cells for each in encoding.types) or encoding.layout.axes
        )
        sets = (
            s
            for s in CELL_SETS
            if (has_walls or Cells.WALLS not in s) and (not facts.role or s in facts.role)
        )
        for cells in sets if facts.pattern not in reading.player_patterns else ():
            changed = [
                *encoding.facts[:index],
                facts._replace(candidates=(cells,)),
                *encoding.facts[index + 1 :],
            ]
            yield reading.varied(replace(encoding, facts=changed), adjacency)


def repair_of_facts(problem: ProblemInfo, text: str, new: list[Atom], gone: set[Atom]) -> Repair:
    """Return the repair that adds some facts to a problem, and removes others."""
    changes = ("add", list(map(atom_text, new))), ("remove", sorted(map(atom_text, gone)))
    steps = tuple(f"{verb} {listed(facts)}" for verb, facts in changes if facts)
    return Repair(with_facts(problem, text, new, gone), steps)
