"""Reads the board that a problem describes. This is the one way from a problem to a level."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from ...errors import LevelError
from ...formats.levels.drawn import drawn_level
from ...game.level import Cell, cell_name, connected
from ...game.rules import Action, step
from ...pddl.domain_info import DomainInfo
from ...pddl.parser import Expression
from ..bisimulation import trial
from ..edited_copy import original_of
from ..interpreter import Task
from ..problem_info import Atom
from .board import NOWHERE, Board, BoardSimulation
from .encoding import CELL, Encoding
from .explaining import encodings
from .fitting import grids, likeliest, why_no_board
from .layout import Symmetry
from .orientation import best_symmetry
from .roles import ProblemOnGrid

_MOST_ENCODINGS = 50
_STATES_COMPARED, _OPERATORS_TRIED = 60, 300
_DRAWN_IN_OUR_DOMAINS = frozenset({"player-at", "box-at", "clear"})
_NO_MOVES = "the first actions, which are no moves"


def read_board(task: Task) -> Board:
    """Return the board of a task. Raises `LevelError` with the facts that fit no board."""
    if drawn := _drawn_board(task):
        return drawn
    faults = []
    for seen in grids(task.domain, task.problem):
        found = list(encodings(seen))
        if best := _best_played(seen, found, task):
            return _as_drawn(Board.of(task.domain, best.turned(symmetry_of(best, task))), task)
        faults += [each.faults or [_NO_MOVES] for each in found]
    nearest = min(faults, key=len, default=None)
    raise LevelError(why_no_board(nearest, task.domain, task.problem))


def possible_boards(task: Task) -> Iterator[Board]:
    """Yield every board that the task's facts fit, however the actions play on it."""
    for seen in grids(task.domain, task.problem):
        yield from (Board.of(task.domain, each) for each in _understood(encodings(seen)))


def sokoban_part(simulation: BoardSimulation) -> DomainInfo:
    """Return the domain without the actions that make moves which Sokoban lacks, as a pull does."""
    task, others = simulation.task, set()
    for state in (queue := [task.init]):
        here = simulation.position(state)
        legal = {here, *(step(simulation.level.floor, here, move) for move in Action)}
        for operator in islice(task.applicable(state), _OPERATORS_TRIED):
            if simulation.position(after := operator.applied(state)) not in legal:
                others.add(id(operator.schema))
            elif len(queue) < _STATES_COMPARED and after not in queue:
                queue.append(after)
    kept = Expression(part for part in task.domain.definition if id(part) not in others)
    return DomainInfo(kept, "", []) if others else task.domain


def _understood(found: Iterable[Encoding]) -> list[Encoding]:
    """Return the encodings that account for the pieces and the goal, whatever else is unread."""
    understood = (each for each in found if not each.not_understood)
    return sorted(understood, key=lambda each: len(each.unread))[:_MOST_ENCODINGS]


def _as_drawn(best: Board, task: Task) -> Board:
    """Return the board as the problem's opening comment draws it, if the facts fit the drawing."""
    if not (level := drawn_level(task.problem.text)):
        return best
    placings = ([*board.placed_on(level)] for board in chain([best], possible_boards(task)))
    fitting = next(filter(None, placings), [best])
    return max(fitting, key=lambda b: sum(n == (cell_name(c),) for c, n in b.cells.items()))


def _best_played(seen: ProblemOnGrid, every: list[Encoding], task: Task) -> Encoding | None:
    """Return the encoding under which the task follows the rules of the game the furthest."""
    found = [each for each in likeliest(seen, every) if not each.not_understood][:_MOST_ENCODINGS]
    plays = []
    for encoding in found:
        plays.append(simulation := BoardSimulation(Board.of(task.domain, encoding), task))
        if not trial(simulation, _STATES_COMPARED).counterexample:
            return encoding
    if variant := next((each for each in _understood(every) if _has_teleporters(each, task)), None):
        return variant
    reached = list(map(_moves_in_common, plays))
    # With no move in common, nothing shows that this is the board, unless no action applies.
    is_shown = any(reached) or not any(task.applicable(task.init))
    return found[reached.index(max(reached))] if found and is_shown else None


def _moves_in_common(simulation: BoardSimulation) -> int:
    """Return how far a task follows the rules, with or without the actions that Sokoban lacks."""
    both = simulation, simulation.with_domain(sokoban_part(simulation))
    trials = (trial(each, _STATES_COMPARED) for each in both)
    return max(each.moves if each.has_moved else 0 for each in trials)


def _has_teleporters(encoding: Encoding, task: Task) -> bool:
    """Return whether the task is Sokoban, but for further actions that need the unread facts."""
    if not (encoding.unread and encoding.unread.keys() <= task.domain.tested):
        return False
    simulation = BoardSimulation(Board.of(task.domain, encoding), task)
    plain = sokoban_part(simulation)
    if plain.tested.intersection(encoding.unread) or any("wall" in p for p in encoding.unread):
        return False
    done = trial(simulation.with_domain(plain), _STATES_COMPARED)
    return done.has_moved and not done.counterexample


def symmetry_of(encoding: Encoding, task: Task) -> Symmetry:
    """Return the symmetry that puts an encoding's board the right way up."""
    simulation = BoardSimulation(Board.of(task.domain, encoding), task)
    return best_symmetry(simulation, encoding.layout, task.problem.objects)


def _drawn_board(task: Task) -> Board | None:
    """Return the level in the opening comment of one of our exports, if the facts still fit it.

    The drawing has the level as it was before pruning, and the facts of `pack` show no grid.
    """
    if not (original_of(task.domain) and (level := drawn_level(task.problem.text))):
        return None
    problem, cells = task.problem, {cell_name(cell): cell for cell in level.floor | level.walls}
    goal = [tuple(map(str, part)) for part in problem.goal.conjuncts()]

    def named_by(predicate: str, atoms: Iterable[Atom]) -> frozenset[Cell]:
        names = (atom[-1] for atom in atoms if atom[:1] == (predicate,))
        return frozenset(cells.get(name, NOWHERE) for name in names)

    floor = {cells[name] for name in problem.objects if name in cells}
    boxes = named_by("box-at", problem.facts)
    targets = named_by("box-at", goal) or named_by("target", problem.facts)
    drawn = level.boxes & floor, level.targets & floor
    if players := named_by("player-at", problem.facts):
        has_floor = connected([level.player], level.floor) <= floor <= level.floor
        fits = has_floor and drawn == (boxes, targets) and players == {level.player}
    else:
        # The pull domain starts from the won level, and to pack a wall is a box that never moves.
        loose = boxes - level.walls - {NOWHERE}
        fits = "box-at" in task.domain.predicates and drawn in ((loose, targets), (targets, loose))
    names = {cell: (name,) for name, cell in cells.items()}
    player = (("player-at", CELL),) if players else ()
    board = Board(level, names, player, (("box-at", CELL),), drawn=_DRAWN_IN_OUR_DOMAINS)
    return board if fits else None
