"""Measures what the engine `command` adds to a level, beside running the same program by hand.

python -m benchmarks.command_overhead
"""

import random
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

from translator import solve, to_pddl
from translator.game.generator import generate


def main() -> None:
    """Print the median time of each way, on the same levels in turn."""
    program = shutil.which("pyperplan") or "pyperplan"
    stage = {"command": [program, "{domain}", "{problem}"], "plan_file": "{problem}.soln"}
    pairs = []
    for seed in range(30):
        level = generate(random.Random(seed), (6, 6), 1)
        with tempfile.TemporaryDirectory() as folder:
            files = [Path(folder, name) for name in ("domain.pddl", "problem.pddl")]
            for file, text in zip(files, to_pddl(level), strict=True):
                file.write_text(text, encoding="utf-8")
            started = time.perf_counter()
            subprocess.run([program, *map(str, files)], check=True, capture_output=True)
            between = time.perf_counter()
        if not solve(level, {"engine": "command", **stage}).solved:
            raise SystemExit(f"the level of seed {seed} was not solved")
        pairs.append((between - started, time.perf_counter() - between))
    by_hand, ours = (1000 * median(times) for times in zip(*pairs, strict=True))
    print(
        f"by hand {by_hand:.0f} ms, as an engine {ours:.0f} ms: {ours / by_hand:.2f} times as long"
    )


if __name__ == "__main__":
    main()
