"""The outcome of checking one domain."""

from dataclasses import dataclass, field, replace
from html import escape
from typing import Any


@dataclass(frozen=True)
class DomainCheck:
    """A verdict, with its witness and its repair if it has them."""

    verdict: str
    """One of `passed`, `differs`, `inconclusive` and `unfinished`. A command adds `unreadable`."""
    summary: str
    witness: str = ""
    """A board, and the actions after which the domain and the rules differ on it."""
    diff: str = ""
    """The edits of the domain or of the problem after which the check passes."""
    warnings: tuple[str, ...] = ()
    """What the files have that some planners refuse, or that is likely a mistake."""
    mended_domain: str = field(default="", repr=False)
    mended_problem: str = field(default="", repr=False)
    template: str = field(default="", repr=False)
    """What was learned from the example."""
    boards: dict[str, str] = field(default_factory=dict, repr=False, compare=False)
    """For each of a student's problems, the teacher's for the same board."""
    replay: dict[str, Any] | None = field(default=None, repr=False, compare=False)
    """The witness, as the script of a replay's page takes it."""

    @property
    def passed(self) -> bool:
        """Whether the whole check ran, and the domain played by the rules all through it."""
        return self.verdict == "passed"

    def adding(self, sentences: str) -> "DomainCheck":
        """Return the outcome with a longer summary."""
        return replace(self, summary=f"{self.summary} {sentences}".strip())

    def __str__(self) -> str:
        return "\n\n".join(filter(None, (self.summary, self.witness, self.diff)))

    def _repr_html_(self) -> str:
        return f"<pre>{escape(str(self))}</pre>"
