"""Reads a planner's log."""

import re

# The names are Downward Lab's. Where a search reports more than once, the last is the total.
_STATISTICS = {
    "variables": "Translator variables: ",
    "operators": "Translator operators: ",
    "translator_time": "Translator time: ",
    "expansions": "] Expanded ",
    "evaluations": "] Evaluated ",
    "generated": "] Generated ",
    "search_time": "] Search time: ",
    "total_time": "] Total time: ",
    "memory": "Peak memory: ",
}
_PATTERNS = {
    name: re.compile(re.escape(label) + r"(\d+(?:\.\d+)?)") for name, label in _STATISTICS.items()
}
_BOILERPLATE = re.compile(
    r"\[t=|\s+\S|INFO|Traceback:|Translator |Peak memory|Terminating|Usage error|Tried to use uns"
    r"|Unexplained|Remove intermediate|Driver aborting|\w+ exit code|Done!|Running |Start |See http"
    r"|to install"
)


def statistics(log: str) -> dict[str, float]:
    found = {name: pattern.findall(log) for name, pattern in _PATTERNS.items()}
    return {
        name: float(values[-1]) if "." in values[-1] else int(values[-1])
        for name, values in found.items()
        if values
    }


def ending(log: str, lines: int = 8) -> str:
    return "\n".join(log[-2000:].strip().splitlines()[-lines:])


def complaint(log: str) -> str:
    """The search program's own reason for refusing, without its trace."""
    after_input = log.rpartition("done reading input!")[2]
    lines = [line for line in after_input.splitlines() if line and not _BOILERPLATE.match(line)]
    return " ".join(lines[-2:])[:400] or ending(log, 2)
