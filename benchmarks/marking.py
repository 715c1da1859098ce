"""Times check-domain on a class of 100 correct submissions, which is the slowest case.

The peer is the same command on the same class with one job.

    python -m benchmarks.marking tests/encodings/*
"""

import shutil
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path


def main() -> None:
    """Print the seconds with one job and with two, and their ratio."""
    with tempfile.TemporaryDirectory() as folder:
        for number, sample in enumerate(islice(cycle(sys.argv[1:]), 100)):
            shutil.copytree(
                sample, Path(folder, str(number)), ignore=shutil.ignore_patterns("*.jinja")
            )
        seconds = []
        for jobs in ("1", "2"):
            started = time.monotonic()
            command = [sys.executable, "-m", "translator", "check-domain", folder, "--jobs", jobs]
            subprocess.run(command, check=True, capture_output=True)
            seconds.append(time.monotonic() - started)
    print(
        f"one job {seconds[0]:.0f} s, two jobs {seconds[1]:.0f} s: {seconds[0] / seconds[1]:.2f}x"
    )


if __name__ == "__main__":
    main()
