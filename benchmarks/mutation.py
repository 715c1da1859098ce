"""Measures check-domain by mutation: does it catch and repair the mutants that play differently?

Each precondition and each effect of each correct domain is dropped, negated, and has its arguments
swapped. The reference is not the check's own reading of the mutant: it is the mutant with the
problems of the correct domain, on generated levels that the check never sees as well.
It judges each repair too. The first argument takes one mutant in so many.

    python -m benchmarks.mutation 1 tests/encodings/*
"""

import logging
import random
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import combinations
from pathlib import Path
from statistics import median

from translator.config.domains import load_domain
from translator.errors import PddlError
from translator.game.generator import generate
from translator.game.small_levels import small_levels
from translator.inspection.check_domain.check import check_domain
from translator.inspection.check_domain.outcome import DomainCheck
from translator.pddl.domain_info import DomainInfo
from translator.pddl.parser import Expression, Token, parse
from translator.user_pddl.bisimulation import trial
from translator.user_pddl.edited_copy import as_user_domain
from translator.user_pddl.simulation import Simulation


def mutants(text: str) -> Iterator[tuple[str, str]]:
    """Yield what was changed, and the domain's text, for each mutant."""
    definition = parse(DomainInfo.of(text).standard_text)
    for action in definition.children(":action"):
        for part in (":precondition", ":effect"):
            for parent, index in _literals(action, list(map(str, action)).index(part) + 1):
                original = parent[index]
                for change, literal in _changes(parse(str(original)), parent.head):
                    parent[index] = literal
                    yield f"{action[1]} {part} {change} {original}", str(definition)
                parent[index] = original


def _literals(parent: Expression, index: int) -> Iterator[tuple[Expression, int]]:
    formula = parent[index]
    if isinstance(formula, Token) or formula.head == "increase":
        return
    if formula.head in ("and", "or"):
        for inner in range(1, len(formula)):
            yield from _literals(formula, inner)
    else:
        yield parent, index


def _changes(literal: Expression, connective: str) -> Iterator[tuple[str, Expression]]:
    atom = literal.children()[0] if literal.head == "not" else literal
    yield "drop", parse("(or)" if connective == "or" else "(and)")
    yield "negate", parse(str(atom) if atom is not literal else f"(not {atom})")
    for first, second in combinations(range(1, len(atom)), 2) if not atom.children() else ():
        atom[first], atom[second] = atom[second], atom[first]
        yield "swap", parse(str(literal))
        atom[first], atom[second] = atom[second], atom[first]


def judge(folder: Path, text: str) -> tuple[str, float]:
    """Return what became of a mutant, beside the reference's verdict, and the check's seconds."""
    with tempfile.TemporaryDirectory() as temporary:
        (file := Path(temporary, "mutant.pddl")).write_text(text, encoding="utf-8")
        started = time.monotonic()
        try:
            check = check_domain(file, example=folder / "problem.pddl")
        except PddlError as error:
            check = DomainCheck("unreadable", str(error))
        seconds = time.monotonic() - started
    if check.verdict == "unreadable" and "mutant.pddl, line" in check.summary:
        return "no PDDL", seconds
    if not differs(folder, text):
        return "passed" if check.passed else f"right, but {check.verdict}", seconds
    if check.verdict != "differs":
        return f"wrong, but {check.verdict}", seconds
    if not check.mended_domain:
        return "problem blamed" if check.diff else "not repaired", seconds
    return "wrongly repaired" if differs(folder, check.mended_domain) else "repaired", seconds


def differs(folder: Path, text: str) -> bool:
    """Return whether a domain breaks the rules, with the problems of the folder's own domain."""
    correct, info = _correct(folder), DomainInfo.of(text)
    return any(trial(each.with_domain(info), 400).counterexample for each in correct)


@cache
def _correct(folder: Path) -> list[Simulation]:
    domain = as_user_domain(load_domain(folder / "domain.pddl", example=folder / "problem.pddl"))
    unseen = (generate(random.Random(seed), (7, 8), 2 + seed % 3) for seed in range(8))
    return list(map(domain.simulation, (*small_levels()[::3], *unseen)))


def main() -> None:
    """Print each mutant that is neither passed nor repaired, and the counts for each domain."""
    every, *folders = sys.argv[1:]
    outcomes: list[tuple[str, float]] = []
    with ProcessPoolExecutor(initializer=logging.disable) as pool:
        for folder in map(Path, folders):
            chosen = list(mutants((folder / "domain.pddl").read_text("utf-8")))[:: int(every)]
            judged = list(pool.map(partial(judge, folder), [text for _, text in chosen]))
            for (change, _), (outcome, _) in zip(chosen, judged, strict=True):
                if outcome not in ("passed", "repaired", "no PDDL"):
                    print(f"  {change}: {outcome}")
            _report(folder.name, judged)
            outcomes += judged
    _report("all", outcomes)


def _report(name: str, outcomes: list[tuple[str, float]]) -> None:
    counts, seconds = Counter(each for each, _ in outcomes), [each for _, each in outcomes]
    times = f"median {median(seconds):.1f} s, most {max(seconds):.1f} s"
    print(f"{name}: {dict(counts)}, {times}", flush=True)


if __name__ == "__main__":
    main()
