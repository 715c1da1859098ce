"""One way to understand an example: its board, and a meaning for each of its predicates."""

from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from ...formulations.domain import Text
from ...game.level import Level
from ...pddl.domain_info import DomainInfo
from ..board.board import BoardSimulation
from ..board.cell_sets import Cells
from ..board.encoding import LINES, ROLE_NAMES, Encoding
from ..board.roles import tested_predicates
from ..problem_info import Atom, ProblemInfo, atom_text
from ..render_template import render
from ..simulation import Simulation
from ..template import Template, variables_of
from .adjacency import Adjacency
from .domain import LearnedDomain
from .template_writer import coordinates_of, write_template


@dataclass(frozen=True, eq=False)
class Reading(LearnedDomain):
    """A learned domain that knows how it was learned. It is made and used only in a worker."""

    own: BoardSimulation
    """The example's own board, with its author's facts as they stand."""
    encoding: Encoding
    adjacency: Adjacency
    parts: tuple[str, ...]
    """The template, in pieces that many readings share."""
    simulations: dict[object, Simulation] = field(repr=False)
    """Readings that write the same problem share its simulation, and so the work on it."""

    @classmethod
    def of(
        cls, domain: Text, source: str, own: BoardSimulation, encoding: Encoding, links: Adjacency
    ) -> "Reading":
        """Return the reading in which each predicate stands for the first of its sets."""
        parts = write_template(own.task.domain, own.task.problem, encoding, links)
        template, coordinates = Template("\n".join(parts), source), coordinates_of(encoding.layout)
        player = own.board.player_patterns
        is_paired = bool(encoding.own_targets)
        return cls(
            *domain, template, player, coordinates, is_paired, own, encoding, links, parts, {}
        )

    def varied(self, encoding: Encoding, adjacency: Adjacency) -> "Reading":
        """Return a reading of the same board, with other meanings."""
        other = self.of(self.files["domain"], self.template.source, self.own, encoding, adjacency)
        return replace(other, simulations=self.simulations)

    @property
    def info(self) -> DomainInfo:
        """The parsed domain."""
        return self.own.task.domain

    @property
    def example(self) -> ProblemInfo:
        """The parsed example."""
        return self.own.task.problem

    def rendered(self, level: Level) -> str:
        """Render the template piece by piece, in this process."""
        return "\n".join(filter(None, (_rendered(p, level, self.info.name) for p in self.parts)))

    def simulation(self, level: Level) -> Simulation:
        """Return a simulation of the problem that this reading writes for a level."""
        if (key := (level, self.rendered(level))) not in self.simulations:
            self.simulations[key] = super().simulation(level)
        return self.simulations[key]

    @cached_property
    def unwritable(self) -> list[str]:
        """The facts that matter to the play, and that we could not write for another board."""
        encoding, tested = self.encoding, tested_predicates(self.info, self.example)
        mattering = [name for name in encoding.unread if name in tested or encoding.may_hide_walls]
        objects = encoding.board_objects
        costs = [str(a) for a in self.example.assignments if not objects.isdisjoint(a.tokens())]
        return [fault for name in mattering for fault in encoding.unread[name]] + costs

    @cached_property
    def unshown(self) -> list[str]:
        """The static predicates that a condition tests, and for which this reading has no fact."""
        shown = {fact[0] for fact in self.example.facts}
        shown.update(each.pattern[0] for each in self.encoding.facts if each.cells)
        shown.update(rule.pattern[0] for rule in self.adjacency.rules)
        return [name for name in self.info.tested_statics if name not in shown]

    def own_facts(self) -> set[Atom]:
        """Return the facts that this reading writes for the example's board, in the author's names.

        Those about the outer wall are left out, if the example has no objects for it.
        """
        encoding, level = self.encoding, self.encoding.whole_level
        declared = {*self.info.constants, *self.example.objects}
        names = {name: name for name in declared - encoding.board_objects}
        for name, (role, cell) in encoding.pieces.items():
            names[f"{ROLE_NAMES[role]}{sorted(encoding.cells(role)).index(cell) + 1}"] = name
        for pattern, objects in encoding.lines.items():
            axis, mark = next((n, mark) for n, mark in enumerate(LINES) if mark in pattern)
            cells = encoding.layout.cells
            names |= {f"{mark.strip('{}')}{cells[c][axis]}": name for c, name in objects.items()}
        for own_name, cell in encoding.layout.cells.items():
            names.update(zip(self.name_of(cell, level), own_name, strict=True))
        return {
            (fact[0], *map(names.__getitem__, fact[1:]))
            for fact in ProblemInfo.of(self.problem(level)).facts
            if names.keys() >= set(fact[1:])
        }

    def misfits(self) -> list[str]:
        """Return how the facts that this reading writes differ from the example's."""
        written, example, encoding = self.own_facts(), self.example, self.encoding
        # The facts that are made up for an axis that the example lacks are not missed there.
        missing = written.difference(example.facts, self.adjacency.made_up(encoding.constant_facts))
        faults = [f"the lack of {atom_text(fact)}" for fact in sorted(missing)]
        roles = Cells.PLAYER, Cells.BOXES, Cells.TARGETS
        placing = {facts.pattern[0] for facts in encoding.facts if facts.cells in roles}
        for fact, line in example.facts.items():
            matters = encoding.layout.off_board.isdisjoint(fact[1:]) or fact[0] in placing
            if matters and fact not in written and fact[0] not in encoding.unread:
                faults.append(f"{atom_text(fact)} on line {line}")
        return faults


@lru_cache(maxsize=20_000)
def _rendered(part: str, level: Level, domain_name: str) -> str:
    return render(part, variables_of(level, domain_name)).strip()
