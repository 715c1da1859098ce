"""Draws an encoding from the choices in docs/own-pddl.md, and referees a domain without the check.

Nothing here uses the product's reader of boards or its interpreter.
"""

from itertools import pairwise, product
from typing import NamedTuple

from translator.planner.translator_calls import ground

from .brute_force import successors
from .encoders import STEPS, Board
from .ground_tasks import ground_successors, is_ground_goal

# For each kind of adjacency: its facts as (pattern, ways, length of the line), and for each pair of
# actions the condition of a walk from X to Y, with what a push on to Z needs besides.
ADJACENCY = {
    "directions": (
        [(f"(to-{way} {{}} {{}})", way, 2) for way in "abcd"],
        [(f"(to-{way} X Y)", f"(to-{way} Y Z)") for way in "abcd"],
    ),
    "direction objects": (
        [(f"(link {{}} {{}} {way})", way, 2) for way in "abcd"],
        [("(link X Y ?d)", "(link Y Z ?d)")],
    ),
    "two relations": (
        [("(h {} {})", "d", 2), ("(v {} {})", "a", 2)],
        [(f"({p} {a})", f"({p} {b})") for p in "hv" for a, b in (("X Y", "Y Z"), ("Y X", "Z Y"))],
    ),
    "axes": (
        [("(h {} {})", "cd", 2), ("(v {} {})", "ab", 2)],
        [(f"({p} X Y)", f"({p} Y Z) (not (= X Z))") for p in "hv"],
    ),
    "two apart": (
        [("(near {} {})", "abcd", 2), ("(far {0} {2})", "abcd", 3)],
        [("(near X Y)", "(near Y Z) (far X Z)")],
    ),
    "lines": (
        [("(near {} {})", "abcd", 2), ("(line {} {} {})", "abcd", 3)],
        [("(near X Y)", "(line X Y Z)")],
    ),
    "coordinates": ([], [("(next ?x ?y)", "(next ?y ?z)"), ("(next ?y ?x)", "(next ?z ?y)")] * 2),
}


class Choices(NamedTuple):
    adjacency: str
    walls: str
    named_boxes: bool
    vacancy: str
    goal: str

    @classmethod
    def drawn(cls, rng):
        adjacency = rng.choice(list(ADJACENCY))
        vacancy = rng.choice(["none", "no box", "no box or player"])
        walls = ["wall facts", "floor facts", *["never free"] * (vacancy != "none")]
        walls += ["absent", "absent", "type"] * (adjacency != "coordinates")
        named = rng.random() < 0.5
        goal = rng.choice(["quantified", "at-goal", "any box" if named else "cells"])
        return cls(adjacency, rng.choice(walls), named, vacancy, goal)

    def domain(self):
        cell = "?r ?c - n" if self.adjacency == "coordinates" else "?c - cell"
        box = "?k - box " * self.named_boxes
        predicates = [f"(p {cell})", f"(k {box}{cell})"]
        predicates += [f"(f {cell})"] * (self.vacancy != "none")
        predicates += [f"(w {cell})"] * self.walls.endswith("facts")
        predicates += [f"(t {cell})"] * (self.goal in ("quantified", "at-goal"))
        predicates += [f"(home {box or cell})"] * (self.goal == "at-goal")
        links, ways = ADJACENCY[self.adjacency]
        for name, count in {p[1:].split()[0]: p.count("{") for p, *_ in links}.items():
            way = " ?d - way" * (name == "link")
            predicates.append(f"({name} {' '.join(['?a', '?b', '?c'][:count])} - cell{way})")
        predicates += ["(next ?a ?b - n)"] * (not links)
        actions = (self._action(n, *way, push) for n, way in enumerate(ways) for push in (0, 1))
        return (
            "(define (domain d) (:requirements :adl)\n"
            "(:types n cell box way - object floor - cell)\n"
            f"(:predicates {' '.join(predicates)})\n{''.join(actions)})"
        )

    def _action(self, number, walk, onward, push):
        names = ["?x", "?y", "?z"][: 2 + push]
        if self.adjacency == "coordinates":
            parameters = f"{' '.join(names)} ?o - n"
            places = [f"{name} ?o" if number < 2 else f"?o {name}" for name in names]
        else:
            parameters = f"{' '.join(names)} - {'floor' if self.walls == 'type' else 'cell'}"
            places = names
        parameters += " ?d - way" * ("?d" in walk) + " ?k - box" * (push and self.named_boxes)
        end, box = places[-1], "?k " * self.named_boxes
        no_box = f"(not (exists (?b - box) (k ?b {end})))" if box else f"(not (k {end}))"
        needs = ["(p X)", walk, no_box if self.vacancy == "none" else f"(f {end})"]
        needs += {"wall facts": [f"(not (w {end}))"], "floor facts": [f"(w {end})"]}.get(
            self.walls, []
        )
        effects = ["(not (p X))", "(p Y)"]
        if self.vacancy == "no box or player":
            effects += ["(f X)", f"(not (f {end}))"]
        if push:
            needs += [onward, f"(k {box}Y)"]
            effects += [f"(not (k {box}Y))", f"(k {box}Z)"]
            effects += ["(f Y)", "(not (f Z))"] * (self.vacancy == "no box")
        if push and self.goal == "at-goal":
            effects += [f"(not (home {box or 'Y'}))", f"(when (t Z) (home {box or 'Z'}))"]
        text = (
            f"(:action {'push' if push else 'walk'}{number} :parameters ({parameters})\n"
            f" :precondition (and {' '.join(needs)})\n :effect (and {' '.join(effects)}))\n"
        )
        return text.translate(str.maketrans(dict(zip("XYZ", places, strict=False))))

    def name(self, b, cell):
        return f"n{cell[0]} n{cell[1]}" if self.adjacency == "coordinates" else b.name(cell)

    def problem(self, b, rng):
        """Return the problem for a board, with its facts in a random order."""

        def each(pattern, cells):
            return [pattern.format(self.name(b, c), b.boxes.count(c) and number[c]) for c in cells]

        number = {cell: n for n, cell in enumerate(b.boxes)}
        box, home = ("k{1} {0}", "k{1}") if self.named_boxes else ("{0}", "{0}")
        free = [c for c in b.floor if c not in b.boxes]
        free = [c for c in free if c != b.player or self.vacancy == "no box"]
        facts = each("(p {})", [b.player]) + each(f"(k {box})", b.boxes)
        facts += each("(f {})", free) * (self.vacancy != "none")
        marked = {"wall facts": self._walls(b), "floor facts": b.floor}.get(self.walls, [])
        facts += each("(w {})", marked)
        facts += each("(t {})", b.targets) * (self.goal in ("quantified", "at-goal"))
        facts += each(f"(home {home})", b.cells("*")) * (self.goal == "at-goal")
        objects, links = self._grid(b)
        objects += f" {b.each('k{1}', b.boxes)} - box" * self.named_boxes
        facts += links
        rng.shuffle(facts)
        cell, place = ("?r ?c - n", "?r ?c") if "- n" in objects else ("?c - cell", "?c")
        has_box = "(exists (?b - box) (k ?b {0}))" if self.named_boxes else "(k {0})"
        goal = {
            "quantified": [f"(forall ({cell}) (imply (t {place}) {has_box.format(place)}))"],
            "at-goal": each(f"(home {home})", b.boxes if self.named_boxes else b.targets),
        }.get(self.goal, each(has_box, b.targets))
        return (
            f"(define (problem p) (:domain d)\n(:objects {objects})\n"
            f"(:init {' '.join(facts)})\n(:goal (and {' '.join(goal)})))"
        )

    def _walls(self, b):
        if self.adjacency != "coordinates":
            return b.walls * (self.walls != "absent")
        square = product(range(max(b.width, b.height)), repeat=2)
        return [cell for cell in square if cell not in b.floor]

    def _grid(self, b):
        if self.adjacency == "coordinates":
            numbers = [f"n{n}" for n in range(max(b.width, b.height))]
            return f"{' '.join(numbers)} - n", [f"(next {m} {n})" for m, n in pairwise(numbers)]
        walls, facts = self._walls(b), []
        for pattern, ways, length in ADJACENCY[self.adjacency][0]:
            for (row, column), (down, right) in product(b.floor + walls, map(STEPS.get, ways)):
                line = [(row + n * down, column + n * right) for n in range(length)]
                if set(line) <= {*b.floor, *walls}:
                    facts.append(pattern.format(*map(b.name, line)))
        objects = f"{b.each('{}', b.floor)} - {'floor' if self.walls == 'type' else 'cell'}"
        objects += f" {b.each('{}', walls)} - cell" * bool(walls)
        return objects + " a b c d - way" * (self.adjacency == "direction objects"), facts

    def differs(self, domain, room, rng):
        b = Board(room)
        task = ground(domain, self.problem(b, rng))
        return breaks_the_rules(task, b, lambda cell: f"(p {self.name(b, cell)})")


def breaks_the_rules(task, level, player_atom):
    """Compare a task that Fast Downward has grounded with brute force, in every state."""
    cells = {player_atom(cell): cell for cell in (*level.floor, *level.walls)}
    queue = [((level.player, frozenset(level.boxes)), task.init)]
    seen = set(queue)
    for position, state in queue:
        is_won, is_goal = position[1] == set(level.targets), is_ground_goal(task, state)
        legal = {} if is_won else {after[0]: after for _, after in successors(level, *position)}
        offered = set()
        for after in set(ground_successors(task, state).values()) - {state}:
            player = [cells[atom] for atom in after if atom in cells]
            offered.update(player)
            known = legal | {position[0]: position}
            if not is_won and (len(player) != 1 or player[0] not in known):
                return True
            if not is_won and (node := (known[player[0]], after)) not in seen:
                seen.add(node)
                queue.append(node)
        # An action that is no move may still lead to what is missing.
        is_settled = position[0] not in offered
        if (is_goal and not is_won) or (
            is_settled and (legal.keys() - offered or is_won > is_goal)
        ):
            return True
    return False
