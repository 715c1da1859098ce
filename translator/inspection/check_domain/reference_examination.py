"""Examines a student's files beside the teacher's. This runs in a worker."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from itertools import islice, product
from typing import Any

from ...formulations.domain import Text
from ...formulations.pddl_writer import METRIC
from ...pddl.editing import insertion
from ...support.stopping import StoppedError
from ...user_pddl.bisimulation import Counterexample, comparison_of
from ...user_pddl.board.board import BoardSimulation
from ...user_pddl.domain import UserDomain
from ...user_pddl.given_task import GivenTask
from ...user_pddl.problem_info import Atom, ProblemInfo
from .difference import ReferenceDifference
from .examination import Examination, Files
from .judging import Judge, Test
from .outcome import DomainCheck
from .reference import Plans, ReferenceJudge
from .repair import Repair, repair_of_facts

_MOST_FACTS_TRIED, _MOST_WHOLE_CHECKS = 300, 3


def examine_files(
    files: Mapping[str, Sequence[str]], seconds: float, reference: list[list[str]], plans: Plans
) -> dict[str, Any]:
    """Return the fields of the `DomainCheck` for a student's files. Raises `PddlError`."""
    texts = {key: Text(*each) for key, each in files.items()}
    examination = _ReferenceExamination(texts, [Text(*each) for each in reference], plans)
    return asdict(examination.finished_within(seconds))


class _ReferenceExamination(Examination):
    difference = ReferenceDifference
    _judge: ReferenceJudge

    def __init__(self, files: Files, reference: Sequence[Text], plans: Plans) -> None:
        super().__init__(files)
        self._reference, self._plans = reference, plans

    def _judge_of(self, files: Files) -> Judge:
        return ReferenceJudge(files, self._reference, self._plans)

    def _run(self) -> None:
        pairs, remarks = self._judge.pairs, self._judge.remarks
        with suppress(StoppedError):
            if not self._judge.misdrawn:
                super()._run()
        outcome = self._judge.misdrawn or self.outcome
        trials = [(pair, test.run(pair.simulation)) for test, pair in pairs.items()]
        if len(failed := {p.own.file_name for p, each in trials if each.counterexample}) > 1:
            remarks.append(f"There are differences in {', '.join(sorted(failed))}.")
        won = {pair.theirs for pair, each in trials if each.has_won}
        unwon = {pair.own.file_name for pair, _ in trials if pair.theirs not in won}
        if unwon and outcome.passed:
            remarks.append(f"No goal state was reached in {', '.join(sorted(unwon))}.")
        boards = {p.own.problem_file.source: p.theirs.problem_file.source for p, _ in trials}
        self.outcome = replace(outcome.adding(" ".join(remarks)), boards=boards)

    def _check_with(self, key: str, text: str) -> tuple[bool, list[Test]]:
        passes, refuting = super()._check_with(key, text)
        return passes, [test for test in refuting if test in self._judge.pairs]

    def _problem_mended(self, shown: DomainCheck, reading: UserDomain) -> DomainCheck | None:
        """Look for one fact of the problem that is missing, or one too many."""
        (test,) = self._judge.quick_tests(reading)
        own, _, simulation = self._judge.pairs[test]
        found = test.run(simulation).counterexample
        keys = [key for key, file in self._files.items() if file == own.problem_file]
        if not (found and keys):
            return None

        def helps(repair: Repair) -> bool:
            mended = simulation.with_domain(own.info, ProblemInfo.of(repair.text))
            return not any(comparison_of(mended).follow(found.node.positions()))

        hopeful = filter(helps, islice(_fact_edits(own, simulation, found), _MOST_FACTS_TRIED))
        for repair in islice(hopeful, _MOST_WHOLE_CHECKS):
            if self._check_with(keys[0], repair.text)[0]:
                return self._mended(shown, keys[0], repair)
        return None


def _fact_edits(
    own: GivenTask, simulation: BoardSimulation, found: Counterexample
) -> Iterator[Repair]:
    """Yield the problem with a metric, or with a fact changed near the counterexample."""
    info, problem, text = own.info, own.problem_info, own.problem_file.text
    if found.excess and info.has_costs and not problem.metric:
        change = insertion(text, problem.definition, [f"(:metric {METRIC})"])
        yield Repair(change.made_in(text), (f"add (:metric {METRIC})",))
    names = set(found.operator.name[1:] if found.operator else ())
    if found.missing_move:
        (player, boxes), after, types = found.node.position, found.missing_move, own.task.types
        cells = set().union(*simulation.board.cells.values())
        kinds = {types[name] for name in cells} - {"object"}
        names = {name for name in types.keys() - cells if types[name] not in kinds}
        names.update(*map(simulation.objects_of, {player, after.player} | after.boxes ^ boxes))
    cell_of = {name[0]: cell for cell, name in simulation.board.cells.items() if not name[1:]}

    def shape(fact: Atom) -> tuple[object, ...]:
        """Return a fact with each cell as its step from the first, as links of one kind share."""
        row, column = next((cell_of[name] for name in fact if name in cell_of), (0, 0))
        return tuple(
            (cell_of[n][0] - row, cell_of[n][1] - column) if n in cell_of else n for n in fact
        )

    usual, facts = set(map(shape, problem.facts)), list[Atom]()
    for name in sorted(info.tested - info.derived_predicates):
        typed = (names.intersection(own.task.objects_of(t)) for t in info.argument_types(name))
        facts += islice(product([name], *map(sorted, typed)), _MOST_FACTS_TRIED)
    for fact in sorted(
        facts, key=lambda each: (len(each) > 2 and shape(each) not in usual, len(each))
    ):
        new, gone = ([], {fact}) if fact in problem.facts else ([fact], set())
        yield repair_of_facts(problem, text, new, gone)
