"""What is loaded when."""

import re
import sys

import pytest

import translator
from translator.support.extras import EXTRAS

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
        ("distributed", ("evaluate", "--scheduler", "unused"), "dask"),
        ("minari.storage", ("demos",), "demos"),
    ],
)
def test_a_missing_extra_gets_its_install_command(cli, monkeypatch, module, words, extra):
    monkeypatch.setitem(sys.modules, module, None)
    assert_refused(cli(*words), f'pip install ".[{extra}]"')
