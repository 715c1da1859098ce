"""Reads plan files, in the forms in which planners write them."""

import json
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import takewhile

from ...errors import UsageError
from ...support.stopping import checkpoint
from ...support.text import with_plain_spacing

# What may stand before an action: "3:", "3.", "3", "0.003:", FF's "step 0:", IPP's "time step 0:".
_NUMBER = re.compile(r"(?:(?:time\s+)?step\s*)?(?:(\d+(?:\.\d+)?)\.?(?:\s*:|\s|(?=\()))?\s*")
_IN_PARENTHESES = re.compile(r"\(\s*([a-z][^()]*)\)")
# FF's "move a b", Fast Downward's "move a b (1)", and unified-planning's "move(a, b)".
_BARE = re.compile(r"([a-z][\w-]*(?:[\s,(]+[a-z][\w-]*)*)[\s,)]*(?:[(\[][\d.]+[)\]])?")
# A label such as "Pruned:" shows that a log speaks of some action, and not of the plan.
_OTHER_LABEL = re.compile(r"(?![^(]*(?:plan|solution|step|action|info))[a-z][a-z ]*:")
# Fast Downward ends a plan with its length and its cost in a log, and with its cost in a file.
_END_OF_PLAN = re.compile(r"plan length: \d|(?:\] plan cost: |^; cost = )(\d+)")
_EMPTY_PLAN = re.compile(r"; cost = 0\b|Plan length: 0 ")


@dataclass
class _Plan:
    """What looks like the actions of one plan. Each says whether it cannot be anything else."""

    candidates: list[tuple[list[str], bool]] = field(default_factory=list)
    numbers: list[float] = field(default_factory=list)
    is_ended: bool = False
    cost: float | None = None

    def actions(self) -> list[str]:
        sure = [index for index, (_, is_sure) in enumerate(self.candidates) if is_sure]
        between = self.candidates[sure[0] : sure[-1] + 1] if sure else ()
        return [f"({' '.join(words)})" for words, _ in between]

    def is_followed_by_another(self, number: float | None) -> bool:
        """Return whether an action with this number must be the first of another plan."""
        if number is None or not self.numbers:
            return self.is_ended
        return self.is_ended or number <= self.numbers[0] < self.numbers[-1]


def read(text: str, action_names: Collection[str] = ()) -> list[str]:
    """Return the actions, each as `(name argument ...)` in lower case.

    The lines of a planner's log are ignored. An action without parentheses is told from those by
    its name, by its cells, or by standing between other actions. Of the plans of an anytime
    search, the cheapest is returned, or the last if the text does not give their costs.
    """
    with suppress(ValueError, RecursionError):
        text = "\n".join(_in_json(json.loads(text))) or text
    text = re.sub(r"\x1b\[[\d;]*m", "", with_plain_spacing(text))  # a terminal's colours
    known = {name.replace("_", "-") for name in action_names}
    found = [(plan.cost, actions) for plan in _plans(text, known) if (actions := plan.actions())]
    if not found and text.strip() and not _EMPTY_PLAN.search(text):
        raise UsageError("no action found; a plan has lines such as (move r1c1 r1c2)")
    # A plan that lacks a cost beside others that have one was cut off.
    costed = [(cost, actions) for cost, actions in reversed(found) if cost is not None]
    if costed:
        return min(costed, key=lambda pair: pair[0])[1]
    return found[-1][1] if found else []


def _plans(text: str, known: set[str]) -> list[_Plan]:
    def on_one_line(group: re.Match[str]) -> str:
        checkpoint()
        return " ".join(group[0].split())

    # Whoever adds an action below a plan's cost by hand means it as a part of that plan.
    ends_with_cost = text.rstrip().rpartition("\n")[2].startswith("; cost = ")
    comment = r"(?m)^(?!; cost = \d)([^;\n]*);.*" if ends_with_cost else r"();.*"
    text = re.sub(comment, r"\1", text.lower())
    plans = [_Plan()]
    for line in map(str.strip, re.sub(r"\([^()]*\)", on_one_line, text).splitlines()):
        checkpoint()
        if end := _END_OF_PLAN.search(line):
            plans[-1].is_ended = bool(plans[-1].actions())
            plans[-1].cost = int(end[1]) if end[1] else None
        elif candidates := list(_actions_in(line, known)):
            numbered = _NUMBER.match(line)
            number = float(numbered[1]) if numbered and numbered[1] else None
            if plans[-1].is_followed_by_another(number):
                plans.append(_Plan())
            plans[-1].candidates += candidates
            plans[-1].numbers += [] if number is None else [number]
    return plans


def _actions_in(line: str, known: set[str]) -> Iterator[tuple[list[str], bool]]:
    """Yield the words of what looks like an action, and whether it cannot be anything else."""

    def is_action(words: list[str]) -> bool:
        has_cell = re.match(r"\S+ r\d+c\d+", " ".join(words))
        return bool(words and (has_cell or words[0].replace("_", "-") in known))

    rest = _NUMBER.sub("", line, count=1)
    # Some planners join an action's words with dots, which no name in PDDL has.
    groups = [_words(group.replace(".", " ")) for group in _IN_PARENTHESES.findall(rest)]
    if rest.startswith("(") or (any(map(is_action, groups)) and not is_action(_words(rest))):
        yield from ((words, True) for words in groups if not _OTHER_LABEL.match(rest))
    elif bare := _BARE.fullmatch(rest):
        words = _words(bare[1])
        if words[1:] or is_action(words):
            yield words, is_action(words) or bool(re.match(r"(time\s+)?(step)?\s*\d+:", line))
    elif is_action(_words(rest)):
        yield list(takewhile(lambda word: word[0].isalpha(), _words(rest))), True


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s,()]+", text)


def _in_json(value: object) -> Iterator[str]:
    """Yield the actions of a list, or of a `plan` at any depth, as planning.domains has it."""
    match value:
        case str():
            yield value
        case list():
            for item in value:
                yield from _in_json(item)
        case {"plan": actions} | {"sas_plan": actions} | {"name": actions}:
            yield from _in_json(actions)
        case dict():
            for inner in value.values():
                yield from _in_json(inner) if isinstance(inner, dict) else ()
