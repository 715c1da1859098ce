"""How soon the commands answer, against importing unified-planning's shortcuts."""

from statistics import median

from .tools import BOXOBAN, Setting, python, table

_REPEATS = 11
_READ = """\
import sys, time
from translator import read_levels
started = time.perf_counter()
for entry in read_levels(sys.argv[1]):
    entry.level()
print(time.perf_counter() - started)"""


def run(setting: Setting) -> None:
    file = setting.folder / BOXOBAN
    peer = "`import unified_planning.shortcuts`"
    programs: dict[str, tuple[object, ...]] = {
        peer: ("-c", "import unified_planning.shortcuts"),
        "`--help`": ("-m", "translator", "--help"),
        "`export` of one level": ("-m", "translator", "export", file, "--level", 1, "--out", "."),
    }
    rounds = [
        {name: python(*words)[1] for name, words in programs.items()}
        | {"Reading and checking 1,000 levels": float(python("-c", _READ, file)[0])}
        for _ in range(_REPEATS)
    ]
    times = {name: median(each[name] for each in rounds) for name in rounds[0]}
    table(
        ("", "Seconds", "Ratio"),
        *((name, f"{time:.3f}", f"{time / times[peer]:.2f}") for name, time in times.items()),
    )
