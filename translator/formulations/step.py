"""The domains pddl/step.pddl and pddl/lean.pddl, which have one action for each move."""

from collections.abc import Sequence
from functools import cached_property

from ..deadlocks.pruning import PrunedLevel, PruningRule
from ..errors import IllegalStepError
from ..game.level import Level, cell_name
from ..game.rules import Action, Move, start, step, why_blocked
from . import pddl_writer
from .builtin import BuiltinDomain
from .decoder import Decoder
from .domain import PlannerHints
from .plan_actions import action_name, line_of_cells


class StepDomain(BuiltinDomain):
    """Sokoban in typed STRIPS, which any classical planner reads."""

    name = "step"
    cost_unit = "moves"
    pruning_rules = frozenset({PruningRule.DEAD_SQUARES})
    action_names = ("move", "push")
    player_atom = ("player-at",)
    hints = PlannerHints(goal_counts_boxes=True)

    def write_problem(self, pruned: PrunedLevel) -> str:
        """Write the facts of just those predicates that the domain, or its copy, declares."""
        floor, boxes = pruned.floor, pruned.boxes
        groups = {
            "player-at": ("The player", pddl_writer.cell_facts("player-at", [pruned.level.player])),
            "box-at": ("The boxes", pddl_writer.cell_facts("box-at", boxes)),
            "clear": ("Cells without a box", pddl_writer.cell_facts("clear", floor - boxes)),
            "adjacent": pddl_writer.adjacency(floor),
            "can-push": pddl_writer.can_push(pruned.pushes),
        }
        init = [group for predicate, group in groups.items() if predicate in self.info.predicates]
        if self.info.has_costs:
            init.append(pddl_writer.ZERO_COST)
        objects = pddl_writer.cell_objects(floor, self._cell_type)
        goal = [("A box on every target", pddl_writer.cell_facts("box-at", pruned.targets))]
        return pddl_writer.problem(pruned.level, self.info, objects, init, goal)

    @cached_property
    def _cell_type(self) -> str:
        """The type of the cells, which a copy may have renamed, or given supertypes."""
        return self.info.argument_type({"player-at", "box-at", "clear", "adjacent", "can-push"})

    def decoder(self, level: Level) -> Decoder:
        """Return the decoder for this domain's two actions."""
        return _StepDecoder(level, *self.action_names)


class LeanDomain(StepDomain):
    """The step domain without types and without `clear`, which translates in half the time."""

    name = "lean"
    action_names = ("walk", "shove")
    hints = PlannerHints(
        translate_options=(
            # Find only the player's invariant. With that of a lone box, each negative
            # precondition "no box here" would become a case for every other cell.
            *("--invariant-generation-max-candidates", "2", "--full-encoding"),
            # These skip passes that find nothing to improve in this domain.
            "--keep-unreachable-facts",
            "--keep-unimportant-variables",
            "--skip-variable-reordering",
        ),
        goal_counts_boxes=True,
    )


class _StepDecoder(Decoder):
    def __init__(self, level: Level, walking: str, pushing: str) -> None:
        super().__init__(level)
        self._names = walking, pushing

    def action_ids(self, plan: Sequence[str]) -> list[Action]:
        """Return each action's move, and check that the action names the right cells."""
        state, actions, (walking, pushing) = start(self.level), [], self._names
        for number, text in enumerate(plan, 1):
            name = action_name(text)
            if name not in self._names:
                raise IllegalStepError(number, f"{text} is neither a {walking} nor a {pushing}")
            here, ahead, *_ = line_of_cells(number, text, 3 if name == pushing else 2)
            action = Action.between(here, ahead)
            after = step(self.level.floor, state, action)
            if here != state.player:
                reason = f"the player is at {cell_name(state.player)}"
            elif (name == pushing) != (ahead in state.boxes):
                reason = f"there is {'no' if name == pushing else 'a'} box at {cell_name(ahead)}"
            elif after is state:
                reason = why_blocked(state, action)
            else:
                state = after
                actions.append(action)
                continue
            raise IllegalStepError(number, f"{text}: {reason}")
        return actions

    def plan_for(self, moves: Sequence[Move]) -> list[str]:
        """Return an action for each move."""
        plan, (walking, pushing) = [], self._names
        for move in moves:
            cells = [move.before.player, move.after.player, *(move.after.boxes - move.before.boxes)]
            plan.append(pddl_writer.atom(pushing if move.is_push else walking, *cells))
        return plan
