"""The agent's own process over 4,000 episodes, against merely importing unified-planning."""

from .course import agent
from .tools import COURSE, Setting, python, table

_PEER = """\
import resource, unified_planning.shortcuts as up
up.get_environment()
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000)"""


def run(setting: Setting) -> None:
    levels = setting.levels(COURSE)
    records = agent(levels, times=10).records
    peer = float(python("-c", _PEER)[0])
    peaks = {"Importing unified-planning": peer} | {
        f"The agent, after {episodes:,} episodes": records[episodes - 1]["megabytes"]
        for episodes in (len(levels), len(records))
    }
    table(
        ("", "Peak MB", "Ratio"),
        *((name, f"{peak:.1f}", f"{peak / peer:.2f}") for name, peak in peaks.items()),
    )
