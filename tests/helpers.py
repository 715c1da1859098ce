import csv
import io
import json
import os
import subprocess
import sys
import time
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil
import pytest
import yaml

from translator.config.load import load_preset
from translator.formats.levels.files import read_levels
from translator.planner.installation import package_folder


def slow(*values, **options):
    """One case of a test, which only `pytest -m slow` runs."""
    return pytest.param(*values, marks=pytest.mark.slow, **options)


ROOT = Path(__file__).resolve().parents[1]
LEVEL_FILES = ROOT / "tests" / "level_files"
CLEAN = LEVEL_FILES / "clean.xsb"
DOMAINS = ROOT / "tests" / "domains"
ENCODINGS = ROOT / "tests" / "encodings"
EXAMPLE = ROOT / "pddl" / "examples" / "directions.pddl"
VARIANTS = ROOT / "pddl" / "examples"
DRIVER = [sys.executable, str(package_folder("up_fast_downward") / "downward/fast-downward.py")]
LAMA_FIRST = [*DRIVER, "--plan-file", "{plan}", "--alias", "lama-first", "{domain}", "{problem}"]
MARKUP = "</title></script><img src=x onerror=alert(1)> $data & <b>"

# A worker for unified-planning takes two seconds to start.
BOTH_WAYS = pytest.mark.parametrize("engine", ["fast-path", slow("fast-downward")])
BOTH_WIDTHS = pytest.mark.parametrize("width", [1200, 375])
ON_LINUX = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


class Finished(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]


def shared(name):
    """A file of the reference data, which is not part of the repository. `-ra` lists each skip."""
    path = Path(os.environ.get("SOKOBAN_DATA", ROOT.parent / "shared"), name)
    if not path.exists() and "SOKOBAN_DATA" not in os.environ:
        pytest.skip(f"no {name}; set SOKOBAN_DATA to the folder that holds it")
    return path


def with_fewest_moves(name):
    file = shared(f"levels/{name}")
    with file.with_suffix(".tsv").open() as table:
        fewest = [int(row["fewest_moves"]) for row in csv.DictReader(table, delimiter="\t")]
    return list(zip((entry.level() for entry in read_levels(file)), fewest, strict=True))


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")
    return Path(name).absolute()


def zipped(files):
    """The bytes of a zip file that holds these texts or bytes, by name."""
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def config(top=None, file="mine.yaml", **settings):
    """A configuration file with one preset."""
    return write(file, yaml.safe_dump({"version": 1, "presets": {"mine": settings}, **(top or {})}))


def preset(top=None, **settings):
    return load_preset(config(top, **settings))


def edited_step_domain(old, new):
    text = (ROOT / "pddl" / "step.pddl").read_text()
    assert old in text
    return str(write("edited.pddl", text.replace(old, new)))


def start(*words, env=None, **options):
    """Python in a process of its own, with the checkout importable."""
    environment = os.environ | {"PYTHONPATH": str(ROOT)} | (env or {})
    return subprocess.Popen(
        [sys.executable, *map(str, words)],
        env=environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        **options,
    )


def python(*words, stdin="", **options):
    process = start(*words, **options)
    try:
        out, err = process.communicate(stdin, timeout=180)
    finally:
        process.kill()
    return Finished(process.returncode, out, err)


def eventually(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.02)
    return value


def assert_refused(finished, *phrases):
    assert finished.status == 2, finished
    assert "Traceback" not in finished.err
    for phrase in phrases:
        assert phrase in finished.err


def on_a_full_disk(room, *words):
    """A command, for which no file can grow past `room` bytes."""
    script = (
        "import resource, sys; from translator.cli.main import main\n"
        f"resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room})); sys.exit(main())"
    )
    return python("-B", "-c", script, *words, env={"PYTHONDONTWRITEBYTECODE": "1"})


def edited(file, old, new):
    """A copy, with the first `old` replaced."""
    text = Path(file).read_text("utf-8")
    assert old in text
    return write(f"edited{Path(file).suffix}", text.replace(old, new, 1))


def fits_the_width(page):
    """Whether nothing that is shown reaches past the window, or is cut off by its parent."""
    return page.evaluate(
        """() => document.documentElement.scrollWidth <= innerWidth
        && [...document.querySelectorAll('table, #now, #plan')].every(
            (each) => each.scrollWidth
              <= (each.parentElement.clientWidth || each.clientWidth) + 1)"""
    )


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def searches(pid, busy_for=0.0):
    found = []
    for child in psutil.Process(pid).children(recursive=True):
        with suppress(psutil.Error, OSError):
            is_search = any(Path(word).stem == "downward" for word in child.cmdline()[:1])
            if is_search and is_alive(child) and child.cpu_times()[0] >= busy_for:
                found.append(child)
    return found
