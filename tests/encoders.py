"""Writes a level in many people's styles, each with its domain, without the product's help."""

from itertools import pairwise, product

STEPS = {"a": (-1, 0), "b": (1, 0), "c": (0, -1), "d": (0, 1)}


class Board:
    def __init__(self, text):
        rows = text.split("|")
        self.symbols = {(r, c): s for r, row in enumerate(rows) for c, s in enumerate(row)}
        self.width, self.height = len(rows[0]), len(rows)
        self.floor, self.walls = self.cells(" .$*@+"), self.cells("#")
        self.boxes, self.targets = self.cells("$*"), self.cells(".*+")
        (self.player,) = self.cells("@+")

    def cells(self, symbols):
        return [cell for cell, symbol in self.symbols.items() if symbol in symbols]

    def name(self, cell):
        """Return a name that says nothing of where the cell is."""
        return f"q{(cell[0] * self.width + cell[1]) * 37 % 101}"

    def each(self, pattern, cells):
        return " ".join(pattern.format(self.name(c), n) for n, c in enumerate(cells))

    def links(self, pattern, cells, ways="abcd", apart=1):
        pairs = (
            (cell, (cell[0] + apart * STEPS[way][0], cell[1] + apart * STEPS[way][1]), way)
            for cell, way in product(cells, ways)
        )
        return " ".join(
            pattern.format(self.name(a), self.name(b), way) for a, b, way in pairs if b in cells
        )


def domain(declarations, *actions):
    text = "\n".join(
        f"(:action act{n} :parameters ({p}) :precondition (and {c}) :effect (and {e}))"
        for n, (p, c, e) in enumerate(actions)
    )
    return f"(define (domain d) (:requirements :adl)\n{declarations}\n{text})"


def problem(objects, init, goal):
    facts = "\n".join(init)
    return (
        f"(define (problem p) (:domain d)\n(:objects {objects})\n(:init {facts})\n(:goal {goal}))"
    )


MOVED = "(not (p ?x)) (p ?y)"
PUSHED = f"{MOVED} (not (k ?y)) (k ?z)"


def walls_as_facts(b):
    cells = b.floor + b.walls
    return domain(
        "(:predicates (p ?x) (k ?x) (w ?x) (l ?d ?x ?y))",
        ("?x ?y ?d", "(p ?x) (l ?d ?x ?y) (not (w ?y)) (not (k ?y))", MOVED),
        (
            "?x ?y ?z ?d",
            "(p ?x) (l ?d ?x ?y) (l ?d ?y ?z) (k ?y) (not (w ?z)) (not (k ?z))",
            PUSHED,
        ),
    ), problem(
        b.each("{}", cells) + " a b c d",
        [
            b.each("(p {})", [b.player]),
            b.each("(k {})", b.boxes),
            b.each("(w {})", b.walls),
            b.links("(l {2} {0} {1})", cells),
        ],
        f"(and {b.each('(k {})', b.targets)})",
    )


def two_apart(b):
    return domain(
        "(:predicates (p ?x) (k ?x) (l ?x ?y) (ll ?x ?y))",
        ("?y ?x", "(p ?x) (l ?x ?y) (not (k ?y))", MOVED),
        ("?z ?y ?x", "(p ?x) (l ?x ?y) (l ?y ?z) (ll ?x ?z) (k ?y) (not (k ?z))", PUSHED),
    ), problem(
        b.each("{}", b.floor),
        [
            b.each("(p {})", [b.player]),
            b.each("(k {})", b.boxes),
            b.links("(l {} {})", b.floor),
            b.links("(ll {} {})", b.floor, apart=2),
        ],
        f"(and {b.each('(k {})', b.targets)})",
    )


def _named_boxes(b, goal, more=""):
    return domain(
        "(:types c man box way) (:predicates (at ?t - (either man box) ?x - c) "
        "(t ?x - c) (l ?x ?y - c ?d - way))",
        (
            "?m - man ?x ?y - c ?d - way",
            "(at ?m ?x) (l ?x ?y ?d) (not (exists (?b - box) (at ?b ?y)))",
            "(not (at ?m ?x)) (at ?m ?y)",
        ),
        (
            "?m - man ?k - box ?x ?y ?z - c ?d - way",
            "(at ?m ?x) (at ?k ?y) (l ?x ?y ?d) (l ?y ?z ?d) (forall (?b - box) (not (at ?b ?z)))",
            "(not (at ?m ?x)) (at ?m ?y) (not (at ?k ?y)) (at ?k ?z)",
        ),
    ), problem(
        f"{b.each('{}', b.floor)} - c {b.each('k{1}', b.boxes)} - box m - man a b c d - way",
        [
            b.each("(at m {})", [b.player]),
            b.each("(at k{1} {0})", b.boxes),
            b.links("(l {} {} {})", b.floor),
            more,
        ],
        goal,
    )


def quantified_goal(b):
    goal = "(forall (?b - box) (exists (?x - c) (and (t ?x) (at ?b ?x))))"
    return _named_boxes(b, goal, b.each("(t {})", b.targets))


def any_box_on_each_target(b):
    return _named_boxes(b, f"(and {b.each('(exists (?b - box) (at ?b {}))', b.targets)})")


def disjunctive_goal(b):
    places = (b.each(f"(at k{n} {{}})", b.targets) for n in range(len(b.boxes)))
    return _named_boxes(b, f"(and {' '.join(f'(or {each})' for each in places)})")


def a_target_for_each_box(b):
    return _named_boxes(b, f"(and {b.each('(at k{1} {0})', b.targets)})")


def wrapping_rows(b):
    """Each cell is linked to the next in reading order, and a wall has no facts."""
    cells = sorted(b.symbols)
    free = [cell for cell in b.floor if cell not in b.boxes]
    ways = ("(h ?{} ?{})", "(h ?{1} ?{0})", "(v ?{} ?{})", "(v ?{1} ?{0})")
    return domain(
        "(:predicates (p ?x) (k ?x) (f ?x) (h ?x ?y) (v ?x ?y))",
        *(("?x ?y", f"(p ?x) (f ?y) {way.format(*'xy')}", MOVED) for way in ways),
        *(
            (
                "?x ?y ?z",
                f"(p ?x) (k ?y) (f ?z) {way.format(*'xy')} {way.format(*'yz')}",
                f"{PUSHED} (f ?y) (not (f ?z))",
            )
            for way in ways
        ),
    ), problem(
        b.each("{}", cells),
        [
            b.each("(p {})", [b.player]),
            b.each("(k {})", b.boxes),
            b.each("(f {})", free),
            b.links("(v {} {})", cells, "b"),
            *(f"(h {b.name(x)} {b.name(y)})" for x, y in pairwise(cells)),
        ],
        f"(and {b.each('(k {})', b.targets)})",
    )


def targets_as_a_type(b):
    others = [cell for cell in b.floor if cell not in b.targets]
    return domain(
        "(:types c way - object t - c) (:constants a b c d - way) "
        "(:predicates (p ?x - c) (k ?x - c) (l ?x ?y - c ?d - way))",
        ("?x ?y - c ?d - way", "(p ?x) (l ?x ?y ?d) (not (k ?y))", MOVED),
        ("?x ?y ?z - c ?d - way", "(p ?x) (l ?x ?y ?d) (l ?y ?z ?d) (k ?y) (not (k ?z))", PUSHED),
    ), problem(
        f"{b.each('{}', others)} - c {b.each('{}', b.targets)} - t",
        [b.each("(p {})", [b.player]), b.each("(k {})", b.boxes), b.links("(l {} {} {})", b.floor)],
        "(forall (?x - t) (k ?x))",
    )


def filled_targets(b):
    """A conditional effect keeps a record of the targets that have a box."""
    return domain(
        "(:predicates (p ?x) (k ?x) (t ?x) (done ?x) (l ?x ?y ?d))",
        ("?x ?y ?d", "(p ?x) (l ?x ?y ?d) (not (k ?y))", MOVED),
        (
            "?x ?y ?z ?d",
            "(p ?x) (l ?x ?y ?d) (l ?y ?z ?d) (k ?y) (not (k ?z))",
            f"{PUSHED} (not (done ?y)) (when (t ?z) (done ?z))",
        ),
    ), problem(
        b.each("{}", b.floor) + " a b c d",
        [
            b.each("(p {})", [b.player]),
            b.each("(k {})", b.boxes),
            b.each("(t {})", b.targets),
            b.each("(done {})", b.cells("*")),
            b.links("(l {} {} {})", b.floor),
        ],
        f"(and {b.each('(done {})', b.targets)})",
    )


def typed_coordinates(b):
    """Columns come first, rows count upwards, and a wall is a cell that is not free."""

    def each(pattern, cells):
        return " ".join(pattern.format(f"x{c} y{b.height - r}") for r, c in cells)

    actions = []
    for axis, kind, at in (("sx", "x", "?{} ?o"), ("sy", "y", "?o ?{}")):
        x, y, z = (at.format(name) for name in "xyz")
        for way in (f"({axis} ?{{}} ?{{}})", f"({axis} ?{{1}} ?{{0}})"):
            other, moved = f"?o - {'y' if kind == 'x' else 'x'}", f"(not (p {x})) (p {y}) (f {x})"
            actions += [
                (
                    f"?x ?y - {kind} {other}",
                    f"(p {x}) {way.format(*'xy')} (f {y})",
                    f"{moved} (not (f {y}))",
                ),
                (
                    f"?x ?y ?z - {kind} {other}",
                    f"(p {x}) {way.format(*'xy')} {way.format(*'yz')} (k {y}) (f {z})",
                    f"{moved} (not (k {y})) (k {z}) (not (f {z}))",
                ),
            ]
    xs, ys = [f"x{c}" for c in range(b.width)], [f"y{r + 1}" for r in range(b.height)]
    chains = (("sx", xs), ("sy", ys))
    return domain(
        "(:types x y) (:predicates (p ?x - x ?y - y) (k ?x - x ?y - y) "
        "(f ?x - x ?y - y) (sx ?a ?b - x) (sy ?a ?b - y))",
        *actions,
    ), problem(
        f"{' '.join(xs)} - x {' '.join(ys)} - y",
        [
            each("(p {})", [b.player]),
            each("(k {})", b.boxes),
            each("(f {})", b.cells(" .")),
            *(f"({s} {m} {n})" for s, names in chains for m, n in pairwise(names)),
        ],
        f"(and {each('(k {})', b.targets)})",
    )


def a_predicate_for_each_symbol(b):
    """As in XSB, each piece has another predicate when it is on a target."""
    actions = []
    for x, y in product("01", repeat=2):
        walk, left = f"(p{x} ?x) (l ?x ?y ?d)", f"(not (p{x} ?x)) (e{x} ?x) (p{y} ?y)"
        actions.append(("?x ?y ?d", f"{walk} (e{y} ?y)", f"{left} (not (e{y} ?y))"))
        for z in "01":
            needs = f"{walk} (l ?y ?z ?d) (k{y} ?y) (e{z} ?z)"
            actions.append(
                ("?x ?y ?z ?d", needs, f"{left} (not (k{y} ?y)) (not (e{z} ?z)) (k{z} ?z)")
            )
    symbols = dict(zip(("p0", "p1", "e0", "e1", "k0", "k1"), "@+ .$*", strict=True))
    predicates = " ".join(f"({name} ?x)" for name in symbols)
    facts = [b.each(f"({name} {{}})", b.cells(symbol)) for name, symbol in symbols.items()]
    return domain(f"(:predicates {predicates} (l ?x ?y ?d))", *actions), problem(
        b.each("{}", b.floor) + " a b c d",
        [*facts, b.links("(l {} {} {})", b.floor)],
        f"(and {b.each('(k1 {})', b.targets)})",
    )


def rows_and_columns(b):
    """A push goes straight because its first and last cells are in one row or one column."""
    push = "(p ?x) (l ?x ?y) (l ?y ?z) ({0} ?x ?n) ({0} ?z ?n) (not (p ?z)) (k ?y) (not (k ?z))"
    places = (f"(r {b.name(cell)} n{cell[0]}) (c {b.name(cell)} n{cell[1]})" for cell in b.floor)
    return domain(
        "(:predicates (p ?x) (k ?x) (l ?x ?y) (r ?x ?n) (c ?x ?n))",
        ("?x ?y", "(p ?x) (l ?x ?y) (not (k ?y))", MOVED),
        *(("?x ?y ?z ?n", push.format(line), PUSHED) for line in "rc"),
    ), problem(
        " ".join([b.each("{}", b.floor), *(f"n{n}" for n in range(b.width))]),
        [
            b.each("(p {})", [b.player]),
            b.each("(k {})", b.boxes),
            b.links("(l {} {})", b.floor),
            *places,
        ],
        f"(and {b.each('(k {})', b.targets)})",
    )


def bending(b):
    """This domain is wrong: nothing says that a push goes straight."""
    return domain(
        "(:predicates (p ?x) (k ?x) (l ?x ?y))",
        ("?x ?y", "(p ?x) (l ?x ?y) (not (k ?y))", MOVED),
        ("?x ?y ?z", "(p ?x) (l ?x ?y) (l ?y ?z) (k ?y) (not (k ?z)) (not (p ?z))", PUSHED),
    ), problem(
        b.each("{}", b.floor),
        [b.each("(p {})", [b.player]), b.each("(k {})", b.boxes), b.links("(l {} {})", b.floor)],
        f"(and {b.each('(k {})', b.targets)})",
    )


CORRECT = (
    walls_as_facts,
    two_apart,
    quantified_goal,
    any_box_on_each_target,
    disjunctive_goal,
    wrapping_rows,
    targets_as_a_type,
    filled_targets,
    typed_coordinates,
    a_predicate_for_each_symbol,
    rows_and_columns,
)
