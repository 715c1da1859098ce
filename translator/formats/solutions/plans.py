"""Reads plan files, in the forms in which planners write them."""

import json
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import takewhile

from ...errors import UsageError

# What may stand before an action: "3:", "3.", "3", "0.003:", and FF's "step 0:".
_NUMBER = re.compile(r"(?:step\s*)?(?:[\d.]+(?:\s*:|\s|(?=\()))?\s*")
_IN_PARENTHESES = re.compile(r"\(\s*([a-z][^()]*)\)")
# FF's "move a b", Fast Downward's "move a b (1)", and unified-planning's "move(a, b)".
_BARE = re.compile(r"([a-z][\w-]*(?:[\s,(]+[a-z][\w-]*)*)[\s,)]*(?:[(\[][\d.]+[)\]])?")


def read(text: str, action_names: Collection[str] = ()) -> list[str]:
    """Return the actions, each as `(name argument ...)` in lower case.

    The lines of a planner's log are ignored. An action without parentheses is told from those by
    its name, by its cells, or by standing between other actions.
    """
    with suppress(ValueError, RecursionError):
        text = "\n".join(_in_json(json.loads(text))) or text
    text = re.sub(r";.*", "", text).lower()
    text = re.sub(r"\([^()]*\)", lambda group: " ".join(group[0].split()), text)
    known = {name.replace("_", "-") for name in action_names}
    found = [each for line in text.splitlines() for each in _actions_in(line.strip(), known)]
    sure = [index for index, (_, is_sure) in enumerate(found) if is_sure]
    if not sure and text.strip():
        raise UsageError("no action found; a plan has lines such as (move r1c1 r1c2)")
    return [f"({' '.join(words)})" for words, _ in (found[sure[0] : sure[-1] + 1] if sure else ())]


def _actions_in(line: str, known: set[str]) -> Iterator[tuple[list[str], bool]]:
    """Yield the words of what looks like an action, and whether it cannot be anything else."""

    def is_action(words: list[str]) -> bool:
        has_cell = re.match(r"\S+ r\d+c\d+", " ".join(words))
        return bool(words and (has_cell or words[0].replace("_", "-") in known))

    rest = _NUMBER.sub("", line, count=1)
    groups = [_words(group) for group in _IN_PARENTHESES.findall(rest)]
    if rest.startswith("(") or (any(map(is_action, groups)) and not is_action(_words(rest))):
        yield from ((words, True) for words in groups)
    elif bare := _BARE.fullmatch(rest):
        words = _words(bare[1])
        if words[1:] or is_action(words):
            yield words, is_action(words) or bool(re.match(r"(step)?\s*\d+:", line))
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
