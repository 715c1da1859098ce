"""Gives any of the random encodings a teleport, and referees it without the check."""

import random
import re
from collections import defaultdict

from translator.planner.translator_calls import ground

from .encoders import Board
from .ground_tasks import ground_steps, is_ground_goal
from .random_encodings import Choices

# How a domain counts its one teleport: the predicate, a parameter, a condition, an effect, a fact.
COUNTERS = (
    ("(charged)", "", "(charged)", "(not (charged))", "(charged)"),
    ("(used)", "", "(not (used))", "(used)", ""),
    ("(spent ?t - token)", " ?t - token", "(not (spent ?t))", "(spent ?t)", ""),
)
ROOMS = (
    "#######|#     #|#.$ # #|#   #@#|#######",
    "#######|#@$  .#|## #$ #|#.    #|#######",
    "########|#  . # #|# $$ #@#|#.#  * #|#      #|########",
)


class Student:
    """Writes the assignment of pddl/examples/teleport in an encoding that a seed chooses."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.choices, self.counter = Choices.drawn(self.rng), self.rng.choice(COUNTERS)

    def domain(self):
        choices, (predicate, parameter, needs, effect, _) = self.choices, self.counter
        walk = re.search(r"\(:action walk0.*?\n.*?\n.*?\n", text := choices.domain())[0]
        jump = walk.replace(" ?d - way", "").replace("walk0 :parameters (", "jump :parameters (")
        jump = re.sub(r"(\(and \(p [^)]*\)) \([^)]*\)", rf"\1 {needs}", jump)
        if choices.adjacency == "coordinates":
            jump = jump.replace("?o - n", "?o ?q - n").replace("?y ?o)", "?y ?q)")
        jump = jump.replace(")\n", f"{parameter})\n", 1)
        jump = jump.replace(":effect (and", f":effect (and {effect} (increase (total-cost) 2)")
        text = text.replace(":effect (and", ":effect (and (increase (total-cost) 1)")
        text = text.replace(":adl", ":adl :action-costs").replace("(:types", "(:types token")
        text = text.replace("(:predicates", f"(:predicates {predicate}")
        return text.replace("(:action", "(:functions (total-cost))\n(:action", 1)[:-1] + f"{jump})"

    def problem(self, room):
        text = self.choices.problem(Board(room), self.rng)
        text = text.replace("(:init", f"(:init (= (total-cost) 0) {self.counter[-1]}")
        text = text.replace("(:objects", "(:objects t1 - token") if self.counter[1] else text
        return f"{text[:-1]}\n(:metric minimize (total-cost)))"

    def plays_otherwise(self, mutant, room):
        """Compare every sequence of positions in two tasks that Fast Downward has grounded."""
        tasks = [ground(domain, self.problem(room)) for domain in (self.domain(), mutant)]
        queue = [tuple(frozenset([task.init]) for task in tasks)]
        seen = set(queue)
        for node in queue:
            right, own = map(_options, tasks, node)
            if right.keys() != own.keys():
                return True
            new = {(frozenset(right[key]), frozenset(own[key])) for key in right} - seen
            seen |= new
            queue += [] if "won" in right else new
        return False


def with_pads(student, room, pads, *, are_linked):
    """A student's files in which the teleport goes between two pads, as often as one likes."""
    student.counter = ("(charged)", "", "(charged)", "", "(charged)")
    a, b = (student.choices.name(Board(room), cell) for cell in pads)
    has_two = student.choices.adjacency == "coordinates"
    x, y = ("?x ?o", "?y ?q") if has_two else ("?x", "?y")
    kind = "n" if has_two else "cell"
    declared, needed, facts = f"(pad {x} - {kind})", f"(pad {x}) (pad {y})", f"(pad {a}) (pad {b})"
    if are_linked:
        declared, needed = f"(pad {x} {y} - {kind})", f"(pad {x} {y})"
        facts = f"(pad {a} {b}) (pad {b} {a})"
    domain = student.domain().replace("(charged)", declared, 1).replace("(charged)", needed)
    return {"domain.pddl": domain, "p.pddl": student.problem(room).replace("(charged)", facts)}


def _options(task, states):
    found, here = defaultdict(set), _position(min(states))
    for state in (queue := list(states)):
        if is_ground_goal(task, state):
            return {"won": set()}
        for _, after in ground_steps(task, state):
            if _position(after) != here:
                found[_position(after)].add(after)
            elif after not in queue:
                queue.append(after)
    return found


def _position(state):
    return frozenset(re.sub(r" k\d+", "", atom) for atom in state if atom[:3] in ("(p ", "(k "))
