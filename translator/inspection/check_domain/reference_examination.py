"""Examines a student's files beside the teacher's. This runs in a worker."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from itertools import islice, product
from typing import Any

from ...formulations.domain import Text
from ...formulations.pddl_writer import METRIC
from ...game.level import neighbours
from ...user_pddl.bisimulation import Counterexample, comparison_of
from ...user_pddl.domain import UserDomain
from ...user_pddl.given_task import GivenTask
from ...user_pddl.problem_info import ProblemInfo
from ...user_pddl.simulation import Simulation
from .difference import ReferenceDifference
from .edits import Edit, insertion
from .examination import Examination, Files
from .judging import Judge
from .outcome import DomainCheck
from .reference import Plans, ReferenceJudge
from .repair import Repair, with_facts

_MOST_FACTS_TRIED, _MOST_WHOLE_CHECKS = 1000, 3


def examine_files(
    files: Mapping[str, Sequence[str]], seconds: float, reference: list[list[str]], plans: Plans
) -> dict[str, Any]:
    """Return the fields of the `DomainCheck` for a student's files. Raises `PddlError`."""
    texts, teachers = (
        {key: Text(*each) for key, each in files.items()},
        [Text(*t) for t in reference],
    )
    return asdict(_ReferenceExamination(texts, teachers, plans).finished_within(seconds))


class _ReferenceExamination(Examination):
    difference = ReferenceDifference
    _judge: ReferenceJudge

    def __init__(self, files: Files, reference: Sequence[Text], plans: Plans) -> None:
        super().__init__(files)
        self._reference, self._plans = reference, plans

    def _judge_of(self, files: Files) -> Judge:
        return ReferenceJudge(files, self._reference, self._plans)

    def _run(self, judge: Judge) -> None:
        pairs = self._judge.pairs
        try:
            if self._judge.misdrawn:
                self.outcome = self._judge.misdrawn
            else:
                super()._run(judge)
        finally:
            boards = {
                p.own.problem_file.source: p.theirs.problem_file.source for p in pairs.values()
            }
            remarks = list(self._judge.remarks)
            if self.outcome.passed:
                won = {
                    pair.theirs for test, pair in pairs.items() if test.run(pair.simulation).has_won
                }
                unwon = dict.fromkeys(
                    p.theirs.file_name for p in pairs.values() if p.theirs not in won
                )
                remarks += [f"No goal state was reached in {', '.join(unwon)}."] if unwon else []
            self.outcome = replace(self.outcome.adding(" ".join(remarks)), boards=boards)

    def _problem_mended(self, shown: DomainCheck, reading: UserDomain) -> DomainCheck | None:
        """Look for one fact of the problem that is missing, or one too many."""
        witness = self._judge.witness(reading)
        assert witness
        own, _, simulation = self._judge.pairs[witness]
        found = witness.run(simulation).counterexample
        assert found
        key = next((key for key, file in self._files.items() if file == own.problem_file), None)

        def helps(repair: Repair) -> bool:
            mended = simulation.with_domain(own.info, ProblemInfo.of(repair.text))
            return not any(comparison_of(mended).follow(found.node.positions()))

        hopeful = filter(helps, islice(_fact_edits(own, simulation, found), _MOST_FACTS_TRIED))
        for repair in islice(hopeful, _MOST_WHOLE_CHECKS) if key else ():
            if key and self._check_with(key, repair.text)[0]:
                return self._mended(shown, key, repair)
        return None


def _fact_edits(own: GivenTask, simulation: Simulation, found: Counterexample) -> Iterator[Repair]:
    """Yield the problem with a metric, or with a fact changed near the counterexample."""
    problem, text, (player, boxes) = own.problem_info, own.problem_file.text, found.node.position
    if found.excess and own.info.has_costs and not problem.metric:
        new = f"(:metric {METRIC})"
        yield Repair(
            Edit(*insertion(text, problem.definition, [new]), "").made_in(text), (f"add {new}",)
        )
    cells = [player, *neighbours(player)]
    if after := found.missing_move:
        cells = [player, after.player, *(after.boxes ^ boxes)]
    names = {name for cell in cells for name in simulation.objects_of(cell)}
    names |= set(found.operator.name[1:] if found.operator else ())
    names |= (
        own.task.types.keys() - {n for c in own.board.cells.values() for n in c}
        if own.level
        else set()
    )
    for predicate in sorted(
        own.info.tested - own.info.derived_predicates,
        key=lambda p: (len(own.info.predicates[p]), p),
    ):
        kinds = (
            sorted(names.intersection(own.task.objects_of(k)))
            for k in own.info.argument_types(predicate)
        )
        for fact in product([predicate], *kinds):
            yield with_facts(
                problem, text, *([], {fact}) if fact in problem.facts else ([fact], set())
            )
