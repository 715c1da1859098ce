"""Writes the sections of an explanation that are about heuristics."""

from collections.abc import Iterator

from ...formulations.domain import Domain
from ...game.level import Level
from ...planner import log as logs
from ...planner.grounding import GroundTask
from ...planner.result import PlannerResult, Termination
from ...planner.sas_task import SasTask
from ...solving.result import PlannerRun, Result, Status
from ...support.text import count_of
from .measurements import SECONDS_FOR_BLIND, TEXTBOOK, CostedPlan, Measurements, Values
from .relaxed_plan import arrows, relaxed_plan
from .search_curve import search_curve
from .section import Lines, Section

_PATTERNS = "the exact costs in several views that each keep a few variables"
_COUNTS = {
    "blind": "only the cost of the cheapest action",
    "goalcount": "the goal atoms that are false",
    "hmax": "the costliest goal atom, with deletes ignored",
    "add": "the goal atoms' costs summed, with deletes ignored",
    "ff": "the cost of a plan that ignores deletes",
    "lmcut": "sets of actions of which every plan needs one",
    "pdb": "the exact cost in a view that keeps a few variables",
    **dict.fromkeys(("ipdb", "cpdbs", "zopdbs"), _PATTERNS),
    **dict.fromkeys(("merge_and_shrink", "cegar"), "the exact cost once similar states are merged"),
    **dict.fromkeys(("landmark_sum", "landmark_cost_partitioning"), "facts that are still needed"),
    **dict.fromkeys(("cg", "cea"), "the changes that each goal variable needs"),
    "hm": "the costliest small set of goal atoms",
}


def cost_unit(domain: Domain) -> str:
    """Return what the cost of a plan counts in the domain."""
    if domain.name == "pack":
        return "boxes parked"
    if domain.cost_unit:
        return domain.cost_unit
    return "units of action cost" if domain.info.has_costs else "actions"


def at_the_start(
    run: PlannerRun, own: list[str], values: Values, plan: CostedPlan | None, result: Result
) -> Section:
    """Return the section that sets each heuristic's first value beside the true cost."""
    unit = cost_unit(run.domain)
    rows: list[list[object]] = [["Heuristic", "What it counts", f"At the start, in {unit}"]]
    for name in dict.fromkeys([*own, *TEXTBOOK]):
        is_refused = name == "lmcut" and not run.domain.info.is_strips
        why = "no axioms or conditional effects allowed" if is_refused else "no value came in time"
        if name == "blind" and "infinity" in values.values():
            why = "the translator found that there is nothing to search"
        if name != "goalcount":
            label = f"{name}, this search's" if name in own else name
            rows.append([label, _COUNTS[name], values.get(name, f"left out: {why}")])
    if plan and plan.is_optimal:
        rows.append(["True cost", "an optimal plan", plan.remaining[0]])
    elif result.cost is not None:
        rows.append(["True cost", "the plan found, not proved optimal", f"at most {result.cost}"])
    elif result.solved:
        cause = "the solution is no single plan" if result.moves else "the level is won already"
        rows.append(["True cost", cause, "unknown" if result.moves else 0])
    else:
        is_proved = result.status is Status.UNSOLVABLE or values.get("hmax") == "infinity"
        known = f"at least {bounds[-1]}" if (bounds := _proved_bounds(run)) else "unknown"
        rows.append(["True cost", "no plan was found", "infinity" if is_proved else known])
    texts = [f"A heuristic estimates the cost from a state to the goal. Here that counts {unit}."]
    if "infinity" in values.values():
        texts.append("A value of infinity says that the goal cannot be reached at all.")
    if (false := values.get("goalcount", "")).isdigit():
        atoms = count_of(int(false), "goal atom")
        texts.append(
            f"goalcount{', which this search used,' if 'goalcount' in own else ''} finds {atoms} "
            "false at the start. That measures progress and is no cost, so it is not in the table."
        )
    return Section("Estimates", texts, rows, text_columns=2)


def along_the_plan(
    run: PlannerRun, measurements: Measurements, first: Values, plan: CostedPlan
) -> Section:
    """Return the section that follows each heuristic along a plan."""
    values, unit = {0: first} | measurements.along(plan.actions, list(first)), cost_unit(run.domain)
    truth = "True cost" if plan.is_optimal else "The plan's cost"
    names = [name for name in first if name != "goalcount"]
    counted = ["goalcount"] if "goalcount" in first else []
    rows: list[list[object]] = [
        ["Actions done", truth, *names, *("False goal atoms" for _ in counted)]
    ]
    rows += [
        [done, plan.remaining[done], *(each.get(name, "-") for name in (*names, *counted))]
        for done, each in values.items()
    ]
    points = {truth: list(enumerate(plan.remaining))} | {
        name: line
        for name in names
        if (line := [(n, int(v[name])) for n, v in values.items() if v.get(name, "").isdigit()])
    }
    which = "an optimal plan" if plan.is_optimal else "the plan found, which may not be optimal"
    text = (
        f"Each row is a state along {which}, with the cost that remains and the estimates of it, "
        f"in {unit}. Where a heuristic stays flat or rises, it gives a search no reason to go on "
        "along this plan."
    )
    if max(values) < 0.8 * (len(plan.actions) - 1):
        text += " The later states are left out, since evaluating them took too long."
    return Section("Along the plan", [text], rows, 0, lines=Lines(f"Remaining, in {unit}", points))


def relaxation(
    level: Level, run: PlannerRun, ground: GroundTask, task: SasTask, values: Values
) -> Section:
    """Return the section that shows a relaxed plan on the board."""
    title = "The relaxed plan"
    texts = [
        "hmax, add, ff and lmcut ignore deletes, so a fact stays true once it has been true. A box "
        "that has moved is then also still where it was, and no cell that was free is ever blocked."
    ]
    if (plan := relaxed_plan(task)) is None:
        return Section(title, [*texts, "Even so, this problem has no plan."])
    if plan.cost < float(values.get("hmax", 0)):  # hmax is a lower bound on every relaxed plan
        return Section(title, [*texts, "No relaxed plan was found that agrees with hmax."])
    if plan.assumes_false:
        texts.append(
            "Fast Downward also takes for granted that an atom which is derived recursively can be "
            "false, at no cost. That relaxes this problem further."
        )
    if not plan.operators:
        return Section(title, [*texts, "So relaxed, the goal holds without any action."])
    text = f"A relaxed plan, extracted as FF does, has {count_of(len(plan.operators), 'action')}"
    text += f", and its cost in {cost_unit(run.domain)} is {plan.cost}."
    drawn = arrows(level, run.domain, ground, plan)
    if any(arrow.kind == "box" for arrow in drawn):
        text += " The board shows where it moves boxes. Ties may fall otherwise than in ff itself."
    else:
        text += " It is not drawn, since none of them takes a box from one cell to another."
        drawn = []
    return Section(title, [*texts, text], arrows=drawn)


def after_running_out(run: PlannerRun) -> Iterator[str]:
    """Yield what a search that ran out of time or of memory has shown about its heuristic."""
    curve, unit = search_curve(run.log), cost_unit(run.domain)
    if not curve.points:
        yield "The search reported no state, since translating and building the heuristic took all."
        return
    (_, first), (states, last) = curve.points[0], curve.points[-1]
    if _proved_bounds(run) and last > first:
        yield (
            f"A* raised its bound on the cost from {first} to {last} {unit}, in {states:,} states. "
            f"So every plan costs at least {last}, and the heuristic's first estimate was at least "
            f"{last - first} too low. That gap is what the time went on: A* must expand every "
            "state whose f value is below the true cost, and their number grows with each step of "
            "the bound. A heuristic that is nearer the truth leaves fewer, and a greedy search "
            "gives up the proof."
        )
    elif curve.is_bound:
        yield f"The search's f value went from {first} to {last}, in {states:,} states."
    else:
        yield (
            f"The best estimate went from {first} to {last} within {states:,} states, and no "
            "later state had a better one. On such a plateau, or behind a deadlock that it does "
            "not see, the heuristic gives the search no direction."
        )


def _proved_bounds(run: PlannerRun) -> list[int]:
    """Return the rising lower bounds on the cost, if the run's search is an optimal one."""
    curve, is_optimal = search_curve(run.log), run.stage.planner_properties.optimal
    return [bound for _, bound in curve.points] if is_optimal and curve.is_bound else []


def against_blind_search(
    own: list[str], run: PlannerRun, blind: PlannerResult | None
) -> Iterator[str]:
    """Yield what the run's heuristics count, and how they did against having none."""
    if own == ["blind"]:
        yield (
            "blind gives the search no guidance. Whatever is saved here comes from the domain and "
            "from its pruning."
        )
        return
    yield from (f"{name} counts {_COUNTS[name]}." for name in own)
    if not (blind and (expanded := int(logs.statistics(run.log).get("expansions", 0)))):
        return
    ours = f"This search expanded {count_of(expanded, 'state')}"
    if blind.termination is not Termination.FINISHED:
        evaluated = logs.states_evaluated(blind.log)
        yield (
            f"{ours}. On the same problem, blind A* had found no plan after {SECONDS_FOR_BLIND} s"
            + (f", and at least {evaluated:,} states." if evaluated > 1 else ".")
        )
        return
    theirs = int(blind.statistics["expansions"])
    verdict = "So it did no better than a search with no heuristic."
    if theirs >= 1.1 * expanded:
        verdict = f"So blind search needs {theirs / expanded:,.1f} times as many."
    yield f"{ours}, and blind A* {theirs:,} on the same problem. {verdict}"
