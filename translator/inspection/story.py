"""The story of one level: its board, its grounding, its heuristics and its search."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ..analysis.cells import dead_cells
from ..game.level import Cell, Level
from ..planner import errands
from ..solving.result import Origin, Result
from ..support import lisp
from ..support.tables import Rows
from ..support.text import count_of
from . import estimates
from .estimates import Progress
from .overlays import order_of_packing

_MOST_KINDS = 8


@dataclass(frozen=True)
class Chapter:
    title: str
    paragraphs: list[str]
    table: Rows = ()
    text_columns: int = 1
    progress: Progress | None = None


@dataclass(frozen=True)
class Story:
    level: Level
    order: dict[Cell, list[int]]
    chapters: list[Chapter] = field(default_factory=list)
    """The first is about the board."""


def story_of(level: Level, result: Result, origin: Origin, program: Path | None) -> Story:
    guidance = origin.stage.guidance
    order = order_of_packing(level, None if guidance and guidance.backwards else guidance)
    own, textbook = (
        estimates.first_estimates(origin.log),
        estimates.textbook_estimates(origin, program),
    )
    cheapest = estimates.cheapest_cost(origin, program) if result.solved else None
    chapters = [
        _board(level),
        *_translation(origin),
        _heuristics(own, textbook, cheapest, result),
        _search(origin, result),
        Chapter("What this means", list(_lessons(level, origin, result, textbook, cheapest))),
    ]
    return Story(level, order, chapters)


def _board(level: Level) -> Chapter:
    dead, boxes = len(dead_cells(level)), count_of(len(level.boxes), "box")
    return Chapter(
        "The board",
        [
            f"It has {boxes} on {len(level.floor)} cells of floor. {dead} of the cells are dead: "
            "from there, a box can never come to a target. The numbers are an order of packing, "
            "found by pulling the boxes off their targets."
        ],
    )


def _translation(origin: Origin) -> Iterator[Chapter]:
    domain, outline = origin.domain, origin.domain.outline
    task = errands.ground(domain.text, origin.problem)
    options = *domain.formulation.translate_options, *origin.stage.engine.translate_options
    final = errands.translate(domain.text, origin.problem, options)
    variables = final["variables"]
    facts = len(lisp.parse(origin.problem).section(":init").blocks())
    rows: list[list[object]] = [
        ["", "As written", "Grounded", "Given to the search"],
        [
            "Facts",
            count_of(len(outline.predicates), "predicate"),
            f"{task.fluents:,}",
            f"{sum(map(len, variables)):,} values",
        ],
        ["Actions", len(outline.actions), f"{len(task.operators):,}", f"{final['operators']:,}"],
    ]
    if rules := len(outline.definition.blocks(":derived")):
        rows.append(["Derived rules", rules, f"{task.rules:,}", f"{final['rules']:,}"])
    text = (
        f"The problem has {task.objects:,} objects and {facts:,} facts. Grounding puts objects in "
        "the place of variables, in each way that could ever be of use. "
        f"{len(task.fixed):,} facts never change, and are used up in that."
    )
    yield Chapter("Grounding", [text], rows)

    kinds = Counter(map(_kind, variables))
    text = (
        "Facts of which at most one can hold become the values of one variable. The translator "
        f"found {count_of(len(variables), 'variable')}"
        + (f", and derives {final['derived']:,} more in each state." if final["derived"] else ".")
    )
    table = [["Values", "Variables", "Size of each"]] + [
        [names, str(count), str(size)] for (names, size), count in kinds.most_common(_MOST_KINDS)
    ]
    yield Chapter("Variables", [text], table if kinds else ())


def _kind(values: list[str]) -> tuple[str, int]:
    """The translator writes a value as in "Atom box-at(r1c2)", or "<none of those>"."""
    names = (
        re.sub(r"^Atom |\(.*|[<>]", "", value).replace("NegatedAtom", "not") for value in values
    )
    return " or ".join(dict.fromkeys(names)), len(values)


def _heuristics(
    own: dict[str, str], textbook: dict[str, str], cheapest: int | None, result: Result
) -> Chapter:
    rows: list[list[object]] = [["Heuristic", "What it counts", "At the start"]]
    rows += [[name, "the one that this search used", value] for name, value in own.items()]
    rows += [
        [name, estimates.TEXTBOOK[name], value]
        for name, value in textbook.items()
        if name not in own
    ]
    if cheapest is not None:
        rows.append(["True cost", "a cheapest plan", cheapest])
    elif result.cost is not None:
        rows.append(
            ["True cost", "the plan found; no cheapest was proved", f"at most {result.cost}"]
        )
    else:
        rows.append(["True cost", "no plan was found", "none" if result.marked else "unknown"])
    text = "A heuristic guesses the cost from a state to the goal. These are for the first state."
    return Chapter("Estimates", [text], rows, text_columns=2)


def _search(origin: Origin, result: Result) -> Chapter:
    figures, progress = result.statistics, estimates.progress(origin.log)
    ending = f"{result.status}: {result.message.partition(chr(10))[0]}"
    if result.solved:
        ending = f"solved, with {count_of(len(result.actions), 'move')}"
    text = f"{origin.stage.engine} ran {origin.stage.request}. It ended as {ending}."
    if "expansions" in figures:
        text += (
            f" It expanded {figures['expansions']:,} states and generated "
            f"{figures.get('generated', 0):,}, in {figures.get('search_time', 0):.3f} s."
        )
    if progress.points and "evaluations" in figures:
        progress.points.append((int(figures["evaluations"]), progress.points[-1][1]))
    return Chapter("The search", [text], progress=progress if progress.points else None)


def _lessons(
    level: Level, origin: Origin, result: Result, textbook: dict[str, str], cheapest: int | None
) -> Iterator[str]:
    relaxed, cost = textbook.get("ff", ""), cheapest or result.cost
    if relaxed == "infinity":
        yield "Even without deletes there is no plan, so the level is lost without any search."
    elif relaxed:
        seen = f"FF's plan for that easier game costs {relaxed}"
        seen += f", where the real one costs {'' if cheapest else 'at most '}{cost}" if cost else ""
        yield (
            "The delete relaxation lets a fact stay true once it has been true. The player is then "
            "on every cell visited, and never walks back round a box. A pushed box is also still "
            "where it was, so one box can fill every target, and no cell is blocked twice. "
            f"{seen}. What makes Sokoban hard is all in the deletes, and so such heuristics see "
            "little of it, and hardly any deadlock."
        )
    expansions, steps = result.statistics.get("expansions"), len(origin.plan or ())
    if expansions and steps:
        ratio = expansions / steps
        verdict = "The search went almost straight to the goal."
        if ratio > 3:
            verdict = (
                "The rest were tried because the heuristic could not tell them from good ones."
            )
        yield f"{expansions:,} states were expanded for {count_of(steps, 'action')}. {verdict}"
    if origin.domain.is_by_moves and result.moves and result.pushes is not None:
        yield (
            f"{result.moves - result.pushes} of the {result.moves} moves only walk, and here each "
            "is a state of its own. Try --domain push, in which a walk is part of a push."
        )
    elif origin.domain.is_by_moves and not result.status.is_disproof:
        yield (
            f"With an action for each move, each placing of {count_of(len(level.boxes), 'box')} "
            "is a state for every cell that the player can be on. Try --config first, whose "
            "domains plan pushes, or whole journeys of a box."
        )
    elif origin.domain.outline.has_derived_predicates:
        yield (
            "Here, derived predicates do the walking, so the search sees far fewer states, and "
            "pays more for each. Pattern databases and LM-cut cannot take them."
        )
