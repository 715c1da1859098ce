"""Measures check-domain by mutation: does it catch exactly the mutants that play differently?

Each precondition and each effect of each correct domain is dropped, negated, and has its arguments
swapped. The reference is not the check's own reading of the mutant: it is the mutant with the
problems of the correct domain, on generated levels that the check never sees as well.

    python -m benchmarks.mutation tests/encodings/*
"""

import logging
import random
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from itertools import combinations
from pathlib import Path

from translator.config.domains import load_domain
from translator.errors import SokobanError
from translator.game.generator import generate
from translator.game.small_levels import small_levels
from translator.inspection.check_domain.check import check_domain
from translator.pddl.domain_info import DomainInfo
from translator.pddl.parser import Expression, Token, parse
from translator.user_pddl.bisimulation import Bisimulation
from translator.user_pddl.edited_copy import as_user_domain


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


def judge(folder: Path, text: str) -> tuple[str, str]:
    """Return the check's verdict on a mutant, and the reference's."""
    with tempfile.TemporaryDirectory() as temporary:
        (file := Path(temporary, "mutant.pddl")).write_text(text, encoding="utf-8")
        try:
            verdict = check_domain(file, example=folder / "problem.pddl").verdict
        except SokobanError as error:
            verdict = f"unreadable ({error})"
    correct = load_domain(folder / "domain.pddl", example=folder / "problem.pddl")
    mutant = replace(as_user_domain(correct), text=text)
    unseen = (generate(random.Random(seed), (7, 8), 2 + seed % 3) for seed in range(8))
    checks = (Bisimulation(mutant.simulation(level)) for level in (*small_levels(), *unseen))
    return verdict, "differs" if any(c.find_counterexample(1000) for c in checks) else "passed"


def main() -> None:
    """Print each mutant on which the two disagree, and a count for each domain."""
    with ProcessPoolExecutor(initializer=logging.disable) as pool:
        for folder in map(Path, sys.argv[1:]):
            changes, texts = zip(*mutants((folder / "domain.pddl").read_text("utf-8")), strict=True)
            verdicts = list(pool.map(judge, [folder] * len(texts), texts))
            for change, (verdict, reference) in zip(changes, verdicts, strict=True):
                if verdict != reference:
                    print(f"  {change}: {verdict}, and the reference {reference}")
            counts = Counter(v if v == reference else "misjudged" for v, reference in verdicts)
            print(folder.name, dict(counts), flush=True)


if __name__ == "__main__":
    main()
