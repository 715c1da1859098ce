"""Reads plan files, in the forms in which planners write them."""

import re

from ...errors import UsageError

# Besides the IPC's "(move a b)": "0: (MOVE A B) [1]", FF's "step 0: MOVE A B", Fast Downward's
# "move a b (1)", and unified-planning's "move(a, b)".
_ACTION = re.compile(
    r"""(?:step\b)? \s* (?:[\d.]+\s*:)? \s* (?P<open>\()? \s*
        (?P<name>[a-z][\w-]*) (?P<arguments>(?:[\s,(]+[a-z][\w-]*)*)""",
    re.VERBOSE,
)


def read(text: str) -> list[str]:
    """Return the actions, each as `(name argument ...)` in lower case. Other lines are ignored."""
    plan = []
    lines = re.sub(r"\)[ \t]*\((?=[a-z])", ")\n(", re.sub(r";.*", "", text).lower()).splitlines()
    for line in lines:
        match = _ACTION.match(line.strip())
        if match and (match["open"] or re.match(r"[\s(]+r\d+c\d+", match["arguments"])):
            name = match["name"].replace("_", "-")
            plan.append(f"({' '.join([name, *re.findall(r'[a-z0-9_-]+', match['arguments'])])})")
    if not plan and any(line.strip() for line in lines):
        raise UsageError("no action found; a plan has lines such as (move r1c1 r1c2)")
    return plan
