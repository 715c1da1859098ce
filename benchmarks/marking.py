"""Times check-domain on a class of 100. The peer is the same command with one job.

With folders, the class is copies of them, and is checked against the rules. Without, it is a zip
file as Canvas gives it, for a teleport assignment with three boards. Each student has an encoding
that is drawn at random, and every third has a slip.

    python -m benchmarks.marking tests/encodings/*
    python -m benchmarks.marking
"""

import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from itertools import cycle, islice
from pathlib import Path

from tests.teleports import ROOMS, Student

from .mutation import mutants

STUDENTS = 100


def copies(folder: Path, samples: list[str]) -> list[str]:
    """Write a class of copies, and return the arguments that mark it."""
    for number, sample in enumerate(islice(cycle(samples), STUDENTS)):
        shutil.copytree(sample, folder / str(number), ignore=shutil.ignore_patterns("*.jinja"))
    return [str(folder)]


def teleports(folder: Path) -> list[str]:
    """Write the reference and the download, and return the arguments that mark it."""

    def work(student: Student, domain: str) -> dict[str, str]:
        problems = {f"p{n}.pddl": student.problem(room) for n, room in enumerate(ROOMS)}
        return {"domain.pddl": domain} | problems

    (reference := folder / "reference").mkdir()
    for name, text in work(teacher := Student(STUDENTS), teacher.domain()).items():
        (reference / name).write_text(text, encoding="utf-8")
    with zipfile.ZipFile(folder / "class.zip", "w") as archive:
        for number, student in enumerate(map(Student, range(STUDENTS))):
            domain = student.domain()
            domain = domain if number % 3 else student.rng.choice(list(mutants(domain)))[1]
            for at, (name, text) in enumerate(work(student, domain).items()):
                archive.writestr(f"student{number}_{number}_{at}_{name}", text)
    return [str(folder / "class.zip"), "--reference", str(reference)]


def main() -> None:
    """Print the verdicts and the seconds with one job and with two, and their ratio."""
    with tempfile.TemporaryDirectory() as folder:
        words = copies(Path(folder), sys.argv[1:]) if sys.argv[1:] else teleports(Path(folder))
        seconds = []
        for jobs in ("1", "2"):
            started = time.monotonic()
            command = [sys.executable, "-m", "translator", "check-domain", *words, "--jobs", jobs]
            lines = subprocess.run(command, check=False, capture_output=True, text=True).stdout
            seconds.append(time.monotonic() - started)
            print(f"{lines.splitlines()[-1]}; {lines.count('The check passes if')} repairs")
    print(
        f"one job {seconds[0]:.0f} s, two jobs {seconds[1]:.0f} s: {seconds[0] / seconds[1]:.2f}x"
    )


if __name__ == "__main__":
    main()
