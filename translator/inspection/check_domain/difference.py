"""Describes one way in which a domain departs from the rules."""

from dataclasses import dataclass, field
from typing import Any

from ...game.drawing import side_by_side, with_rulers
from ...game.level import Level

_KINDS = {
    "allowed": "A move is wrongly allowed",
    "forbidden": "A move is wrongly forbidden",
    "effect": "An action has a wrong effect",
    "goal": "The goal is wrong",
}


@dataclass(frozen=True)
class Difference:
    """One way in which a domain departs from the rules, on one board."""

    kind: str
    """One of `allowed`, `forbidden`, `effect` and `goal`."""
    before: Level
    action: str
    domain_says: str
    rules_say: str
    after: Level | None = None
    """The board after the action, by the rules of the game."""
    cause: str = ""
    """The cause in a few words, such as "a box is in the way"."""
    replay: dict[str, Any] = field(default_factory=dict, repr=False, compare=False)
    """The actions that show the difference, as the script of a replay's page takes them."""

    @property
    def headline(self) -> str:
        """The kind and the cause of the difference, as one sentence."""
        return f"{_KINDS[self.kind]}{': ' if self.cause else ''}{self.cause}."

    def __str__(self) -> str:
        boards = [["Before", *with_rulers(self.before.rows())]]
        if self.after:
            boards.append(["After, by the rules", *with_rulers(self.after.rows())])
        rows = {"Action": self.action, "The domain": self.domain_says, "The rules": self.rules_say}
        says = [f"{label:12}{text}" for label, text in rows.items() if text]
        says = [line.replace("\n", "\n" + " " * 12) for line in says]
        return "\n".join([self.headline, "", *side_by_side(*boards), "", *says])
