"""What is loaded when."""

import re
import sys
from importlib import import_module

import pytest

import translator
from translator.support.packages import EXTRAS

from .boards import PAIR
from .helpers import CLEAN, ROOT, assert_refused, python

PYPROJECT = (ROOT / "pyproject.toml").read_text()
HEAVY = {"unified_planning", "fast_downward", "gymnasium", "numpy", "matplotlib", "distributed"}


@pytest.mark.parametrize(
    "words",
    [
        ("-c", "import agent; agent.Agent().act([[4, 2, 3]])"),
        ("-m", "translator", "--help"),
        ("-m", "translator", "export", CLEAN, "--out", "."),
    ],
    ids=["agent", "help", "export"],
)
def test_no_heavy_library_is_loaded(words):
    finished = python("-X", "importtime", *words)
    loaded = set(re.findall(r"\| +(\w+)", finished.err))
    assert (finished.status, "translator" in loaded, loaded & HEAVY) == (0, True, set())


def test_every_public_name_is_there():
    assert all(hasattr(translator, name) for name in translator.__all__)


def test_the_extras_are_those_of_the_package():
    assert f"sokoban-pddl[{','.join(EXTRAS)}]" in PYPROJECT


def test_every_folder_of_code_is_packaged():
    listed = set(re.findall(r'^    "sokoban_pddl\.(translator.*)",', PYPROJECT, re.MULTILINE))
    folders = (file.parent for file in (ROOT / "translator").rglob("__init__.py"))
    assert listed == {".".join(folder.relative_to(ROOT).parts) for folder in folders}


@pytest.mark.parametrize(
    ("module", "words", "extra"),
    [
        ("PIL.Image", ("replay", CLEAN, "--out", "a.gif"), "gif"),
        ("optuna", ("tune", "--count", 4, "--out", "."), "tune"),
        ("distributed", ("compare", "--config", "ff", "--scheduler", "unused"), "dask"),
        ("flask", ("serve",), "serve"),
        ("minari.storage", ("demos",), "demos"),
    ],
)
def test_a_missing_extra_gets_its_install_command(cli, monkeypatch, module, words, extra):
    monkeypatch.setitem(sys.modules, module, None)
    assert_refused(cli(*words), f'pip install ".[{extra}]"')


def test_a_level_from_one_name_of_the_package_is_accepted_by_the_other():
    installed = pytest.importorskip("sokoban_pddl.translator")
    assert installed.solve(PAIR).moves == 10
    assert installed.to_pddl(PAIR) == translator.to_pddl(PAIR)
    environment = import_module("sokoban_pddl.translator.env").SokobanEnv()
    assert environment.reset(options={"level": PAIR})[1]["target_locations"] == sorted(PAIR.targets)


@pytest.mark.parametrize("first", ["translator", "sokoban_pddl.translator"])
def test_an_error_under_one_name_of_the_package_is_caught_under_the_other(first):
    pytest.importorskip("sokoban_pddl")
    script = f"""\
import {first}, translator, sokoban_pddl.translator as installed
for one, other in (translator, installed), (installed, translator):
    try: one.parse_level("no level")
    except other.LevelError: print("caught")"""
    assert python("-c", script).out.split() == ["caught", "caught"]
