"""Writes one folder of an export, and replaces only what an earlier export wrote there."""

import hashlib
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from ..config.load import load_configuration
from ..deadlocks.pruning import PruningRule
from ..errors import FileError
from ..formats.levels import drawn
from ..formulations import BUILTIN_DOMAINS
from ..formulations.domain import Domain
from ..game.canonical import canonical_form
from ..game.level import Level
from ..pddl.parser import Expression, parse
from ..support.disk import refuse_if_input, write_whole
from ..support.text import decode

_PROBLEM_FILE = re.compile(r"(problem(-\d+)?|p\d+)\.pddl")
# Most problems are known to be unedited because their drawing gives the same text again. Those of
# a template, or with unusual pruning or guidance, are known by their digests in this file.
_DIGESTS = ".exported"
_ADVICE = "move it, or choose another --out"


@dataclass(frozen=True)
class ExportFolder:
    """A domain, and the levels that are to be its problems, each under its file's name."""

    path: Path
    domain: Domain
    rules: frozenset[PruningRule]
    levels: Mapping[str, Level]
    problem_name: Callable[[str], str] | None = None
    """In a suite, this gives each file's problem its name, and the folder holds no others."""

    def require_no_loss(self, *, has_other_source: bool = False) -> None:
        """Raise `FileError` if writing would lose an edit, or the problems of another collection.

        `has_other_source` says that the folder is known to be from another level file.
        """
        file = self.path / "domain.pddl"
        if not self._has_its_domain and not self._is_unedited(file):
            raise FileError(f"{file} has been edited, and would be lost; {_ADVICE}")
        for file in (*self._earlier, *self._stale):
            if file.name not in self._up_to_date:
                refuse_if_input(file)
                if not self._is_unedited(file):
                    raise FileError(
                        f"{file} does not belong with this export: it was edited or written by "
                        f"hand, and would be lost; {_ADVICE}"
                    )
        numbered = [file for file in (*self._earlier, *self._stale) if file.name != "problem.pddl"]
        boards = {file: drawn.drawn_level(_text_of(file)) for file in numbered}
        new = set(map(canonical_form, self.levels.values())) if boards else ()
        lost = [
            file
            for file, old in boards.items()
            if (canonical_form(old) not in new if old else has_other_source)
        ]
        # A collection that was only edited still shares a level with its earlier export.
        if lost and (has_other_source or (lost == numbered and lost[0].name in self.levels)):
            raise FileError(f"{self.path} holds another collection, which would be lost; {_ADVICE}")

    def write(self) -> None:
        """Write the domain and the problems, and remove the problems that no longer belong."""
        is_usual = self.rules in (self.domain.pruning_rules, frozenset())
        needs_digests = not (is_usual and self.domain in _usual_domains())
        if not (first := next(iter(self.levels), None)):
            return
        self.domain.require_readable(first_problem := self.problem(first))
        text, digests = self.domain.info.standard_text, set[str]()
        try:
            for file in self._stale:
                file.unlink()
            if not (self._has_its_domain and (self.path / "domain.pddl").is_file()):
                write_whole(self.path / "domain.pddl", text)
                digests.add(_digest(text))
            # A file that is up to date gets no digest, since it may be the user's own problem.
            for name in (name for name in self.levels if name not in self._up_to_date):
                problem = first_problem if name == first else self.problem(name)
                write_whole(self.path / name, problem)
                digests.add(_digest(problem))
        finally:
            if needs_digests and digests:
                write_whole(self.path / _DIGESTS, "\n".join(sorted(digests | self._digests)))

    def is_up_to_date(self, file: str) -> bool:
        """Return whether the folder had this very task before the export."""
        return self._has_its_domain and file in self._up_to_date

    def problem(self, file: str) -> str:
        """Return the text of one of the problems."""
        problem = self.domain.problem(self.levels[file], self.rules)
        return drawn.with_name(problem, self.problem_name(file)) if self.problem_name else problem

    @cached_property
    def _has_its_domain(self) -> bool:
        """Whether the folder has no domain, or this one with at most other comments."""
        file, info = self.path / "domain.pddl", self.domain.info
        old = _text_of(file) if file.is_file() else info.standard_text
        return old == info.standard_text or _definition(old) == info.definition

    @cached_property
    def _earlier(self) -> list[Path]:
        """The files that have the names of the new problems already."""
        return [self.path / name for name in self.levels if (self.path / name).is_file()]

    @cached_property
    def _up_to_date(self) -> set[str]:
        """The names of those files that have the new problem's text already."""
        return {file.name for file in self._earlier if _text_of(file) == self.problem(file.name)}

    @cached_property
    def _stale(self) -> list[Path]:
        """The problems of an earlier export that will not fit the domain, or the suite."""
        earlier = self.path.glob("p*.pddl") if self.problem_name or not self._has_its_domain else ()
        problems = (file for file in earlier if _PROBLEM_FILE.fullmatch(file.name))
        return sorted(file for file in problems if file.name not in self.levels)

    @cached_property
    def _digests(self) -> set[str]:
        file = self.path / _DIGESTS
        return set(_text_of(file).split()) if file.is_file() else set()

    def _is_unedited(self, file: Path) -> bool:
        """Return whether a domain or a problem is just as `export` wrote it."""
        text, domains = _text_of(file), _usual_domains()
        if _digest(text) in self._digests or any(text == each.text for each in domains):
            return True
        fitting = (d for d in (self.domain, *domains) if f"(:domain {d.info.name})" in text)
        return any(
            drawn.is_unedited(drawn.with_name(text, "level"), each.problem) for each in fitting
        )


@cache
def _usual_domains() -> list[Domain]:
    """Return the built-in domains, also with each guidance that a preset gives them."""
    stages = (
        stage for preset in load_configuration().presets.values() for stage in preset.stages()
    )
    guided = (stage.domain for stage in stages if not stage.domain.files)
    return list(dict.fromkeys([*BUILTIN_DOMAINS.values(), *guided]))


def _definition(text: str) -> Expression | None:
    try:
        return parse(text)
    except FileError:
        return None


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


def _text_of(file: Path) -> str:
    return decode(file.read_bytes()).replace("\r\n", "\n")
