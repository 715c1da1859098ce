"""Writes the explanation of one level: its board, its grounding, its heuristics and its search."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ...config.model import Preset
from ...deadlocks.dead_squares import dead_squares
from ...errors import UsageError
from ...formats.levels.entry import Entry
from ...game.level import Cell, Level
from ...pack.domain import packing_numbers
from ...pddl import parser
from ...planner import log as logs
from ...planner import translator_calls
from ...planner.grounding import GroundTask
from ...planner.sas_task import SasTask
from ...solving.batch import solve_entry
from ...solving.portfolio import RunOptions
from ...solving.preflight import warm_up
from ...solving.progress import Listener
from ...solving.result import PlannerRun, Result, Status
from ...support.text import count_of
from ...user_pddl.own_rules import task_for
from ...user_pddl.task_solving import in_domain
from .. import page
from . import estimates
from .measurements import Measurements
from .search_curve import search_curve
from .section import Section

_MOST_KINDS = 8
_OWN_RULES = (
    "Dead squares and a packing order follow from Sokoban's rules, so none are shown. If a box has "
    "a target of its own, both have the same number."
)
_NO_BOARD = "No Sokoban board can be read from this problem, so only the task is explained."


@dataclass(frozen=True)
class Explanation:
    """All that `explain` has to say about one level."""

    level: Level | None
    """None for a task from which no board can be read."""
    result: Result
    order: dict[Cell, list[int]]
    sections: list[Section]
    """The first section is about the board, and is shown with a picture of it."""

    @property
    def dead(self) -> list[Cell]:
        """The dead squares, if the game is Sokoban."""
        return sorted(dead_squares(self.level)) if self.level and not self.result.own_rules else []

    def as_dict(self) -> dict[str, object]:
        """Return the result and the text of the sections, as `--json` prints them."""
        sections = [
            {"title": each.title, "paragraphs": each.paragraphs, "table": each.table}
            for each in self.sections
        ]
        return self.result.as_dict() | {"sections": sections}


def explain(entry: Entry, preset: Preset, listen: Listener) -> Explanation:
    """Solve the entry without shortening, and explain the stage that ended the search."""
    if not all(stage.planner.takes_pddl for stage in preset.stages()):
        raise UsageError("a command with {level} reads no PDDL, so there is no search to explain")
    given = task_for(entry, preset)
    level = None if given else entry.level()
    warm_up(preset)
    result = solve_entry(entry, replace(preset, shorten=()), RunOptions(listen=listen)).result
    run, own_build, level = result.origin, preset.fast_downward, level or result.level
    if not run or not run.problem:  # as for a level that is won already, or a waypoint
        stage = run.stage if run else next((in_domain(preset, given) if given else preset).stages())
        text = given.problem() if given else stage.domain.problem(entry.level(), stage.pruning)
        run = PlannerRun(stage, text, None, "")
    pddl = run.domain.info.standard_text, run.problem
    options = *run.domain.hints.translate_options, *run.stage.translate_options
    task, final = translator_calls.ground(*pddl), translator_calls.translate(*pddl, options)
    measurements = Measurements(run, own_build)
    own, first = list(measurements.own), measurements.at_the_start()
    has_plan = result.solved or result.plan is not None
    blind = measurements.blind_search() if has_plan and run.plan else None
    plan = measurements.best_plan(blind) if has_plan else None
    lessons = list(estimates.against_blind_search(own, run, blind))
    if result.status in (Status.TIMEOUT, Status.OUT_OF_MEMORY) and run.stage.search:
        lessons += estimates.after_running_out(run)
    lessons += _remarks(level, run, result) if level and not given else ()
    order = packing_numbers(level, run.domain) if level and not result.own_rules else {}
    sections = [
        _board(level, result, order),
        *_translation(run, task, final),
        estimates.at_the_start(run, own, first, plan, result),
        *([estimates.along_the_plan(run, measurements, first, plan)] if plan and first else []),
        *([estimates.relaxation(level, run, task, final, first)] if level else []),
        _search_section(run, result),
        *([Section("What this means", lessons)] if lessons else []),
    ]
    if level and given and result.own_rules:
        pairs = enumerate(sorted(given.board.own_targets.items()), 1)
        for number, cell in ((number, cell) for number, pair in pairs for cell in {*pair}):
            order.setdefault(cell, []).append(number)
    return Explanation(level, result, order, sections)


def _board(level: Level | None, result: Result, order: dict[Cell, list[int]]) -> Section:
    if not level or result.own_rules:
        return Section("The board", [_OWN_RULES if level else _NO_BOARD])
    dead, boxes = len(dead_squares(level)), count_of(len(level.boxes), "box")
    text = (
        f"It has {boxes} on {len(level.floor)} cells of floor. {dead} of the cells are dead "
        "squares: from there, a box can never reach a target."
    )
    return Section("The board", [text, page.order_legend(level, order)])


def _translation(run: PlannerRun, task: GroundTask, final: SasTask) -> Iterator[Section]:
    info, variables = run.domain.info, final.variables
    facts = len(parser.parse(run.problem).section(":init").children())
    rows: list[list[object]] = [
        ["", "As written", "Grounded", "Given to the search"],
        [
            "Facts",
            count_of(len(info.predicates), "predicate"),
            f"{task.fluents:,}",
            f"{sum(map(len, variables)):,} values",
        ],
        ["Actions", len(info.actions), f"{len(task.operators):,}", f"{len(final.operators):,}"],
    ]
    if axioms := len(info.definition.children(":derived")):
        rows.append(["Axioms", axioms, f"{task.axioms:,}", f"{len(final.axioms):,}"])
    text = (
        f"The problem has {task.objects:,} objects and {facts:,} facts. Grounding replaces the "
        "variables with objects, in every way that is reachable in the delete relaxation. "
        f"{len(task.static_atoms):,} facts are static, and grounding compiles them away."
    )
    yield Section("Grounding", [text], rows)

    kinds = Counter(map(_kind, variables))
    text = (
        "Facts of which at most one can hold, a mutex group, become the values of one variable. "
        f"The translator found {count_of(len(variables), 'variable')}"
        + (f", and derives {len(final.derived):,} more in each state." if final.derived else ".")
    )
    table = [["Values", "Variables", "Size of each"]] + [
        [names, str(count), str(size)] for (names, size), count in kinds.most_common(_MOST_KINDS)
    ]
    yield Section("Variables", [text], table if kinds else ())


def _kind(values: list[str]) -> tuple[str, int]:
    """Return a variable's predicates and size. Its values look like "Atom box-at(r1c2)"."""
    names = (
        re.sub(r"^Atom |\(.*|[<>]", "", value).replace("NegatedAtom", "not") for value in values
    )
    return " or ".join(dict.fromkeys(names)), len(values)


def _search_section(run: PlannerRun, result: Result) -> Section:
    figures, curve = logs.statistics(run.log), search_curve(run.log)
    outcome = f"{result.status}: {logs.without_tail(result.message)}"
    if result.solved:
        moves = count_of(len(result.actions), "move")
        outcome = f"solved, with {result.describe_length() if result.own_rules else moves}"
    text = f"{run.stage.planner} ran {run.stage}. It ended as {outcome}."
    if run.stage.kind.remark:
        text += f" {run.stage.kind.remark}"
    if "expansions" in figures:
        text += (
            f" It expanded {figures['expansions']:,} states and generated "
            f"{figures.get('generated', 0):,}, in {figures.get('search_time', 0):.3f} s."
        )
    if curve.points and "evaluated" in figures:
        curve.points.append((int(figures["evaluated"]), curve.points[-1][1]))
    return Section("The search", [text], search_curve=curve if curve.points else None)


def _remarks(level: Level, run: PlannerRun, result: Result) -> Iterator[str]:
    """Yield what the domain costs or saves in this run."""
    if run.domain.has_one_move_per_action and result.moves and result.moves != result.pushes:
        yield (
            f"{result.moves - (result.pushes or 0)} of the {result.moves} moves only walk, and "
            "here each is a state of its own. Try --domain push, in which a walk is part of a push."
        )
    elif run.domain.has_one_move_per_action and not result.is_conclusive:
        yield (
            f"With an action for each move, each position of {count_of(len(level.boxes), 'box')} "
            "is a state for every cell that the player can be on. Try --config first, whose "
            "domains plan pushes, or macro moves of a box."
        )
    elif run.domain.info.has_derived_predicates:
        yield (
            "Here, derived predicates do the walking, so the search sees far fewer states, and "
            "pays more for each. Pattern databases and LM-cut do not support them."
        )
