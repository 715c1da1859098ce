"""The examples in the docs run, and the reference leaves nothing out.

In a page, a block with `title=NAME` is a file or an edit of one, `console` has commands with their
output, and `pycon` is a doctest. `...` stands for any text.
"""

import doctest
import os
import re
import shlex
import shutil
from dataclasses import asdict
from importlib.util import find_spec
from pathlib import Path

import pytest

import translator
from translator.cli.main import COMMANDS
from translator.config import schema
from translator.config.keys import keys_of
from translator.config.load import load_configuration
from translator.config.model import Preset, Round, Stage
from translator.config.stage_kind import STAGE_KINDS
from translator.deadlocks.pruning import PruningRule
from translator.pack.features import PackOptions
from translator.solving.api import solve
from translator.solving.result import Status

from .boards import PAIR
from .helpers import ROOT, VARIANTS, python, write

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(\w+)(?: title=(\S+))?\n(.*?)^```$", re.MULTILINE | re.DOTALL)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def text_of(*names):
    return "".join((ROOT / "docs" / name).read_text("utf-8") for name in names)


def output_of(command, cli):
    program, *words = shlex.split(command)
    if program == "cat":
        return Path(*words).read_text()
    if program == "mkdir":
        return Path(*words).mkdir() or ""
    if program == "cp":
        return (shutil.copytree if words[0] == "-r" else shutil.copy)(*words[-2:]) and ""
    if words[:2] == ["-m", "zipfile"]:
        return python(*words).out
    if (program, words[0]) == ("python", "evaluate.py"):
        words[0] = "evaluate"
    else:
        assert program == "sokoban-pddl"
    finished = cli(*words)
    return finished.err if finished.status == 2 else finished.out


@pytest.mark.skipif(not find_spec("sokoban_pddl"), reason="the examples use the installed name")
@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if re.search("```(console|pycon)", page.read_text("utf-8"))],
    ids=lambda page: page.name,
)
@pytest.mark.slow
def test_the_examples_give_what_the_page_shows(page, cli, monkeypatch):
    monkeypatch.setenv("MINARI_DATASETS_PATH", "unused")  # restored after an example sets it
    names = {}
    shutil.copytree(VARIANTS, "pddl/examples")
    for kind, file, text in BLOCK.findall(page.read_text("utf-8")):
        if kind == "diff" and file:
            old, new = (re.search(rf"(?m)^\{sign}(.*)", text)[1] for sign in "-+")
            before = Path(file).read_text()
            assert old in before
            write(file, before.replace(old, new))
        elif file:
            write(file, text)
        elif kind == "console":
            for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
                printed = output_of(command, cli).replace(os.sep, "/")
                assert "error:" in shown or "error:" not in printed
                pattern = re.sub(r"(\s*\.\.\.\s*)+", "...", shown)
                assert doctest.OutputChecker().check_output(pattern, printed, FLAGS), printed
        elif kind == "pycon":
            example = doctest.DocTestParser().get_doctest(text, names, page.name, None, None)
            assert not doctest.DocTestRunner().run(example, clear_globs=False).failed
            names = example.globs


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


@pytest.mark.parametrize("command", COMMANDS)
def test_every_option_is_described(cli, command):
    options = set(re.findall(r"^  (--[\w-]+)", cli(command, "--help").out, re.MULTILINE))
    pages = text_of(
        "commands.md",
        "checking.md",
        "pages.md",
        "experiments.md",
        "environment.md",
        "submitting.md",
    )
    assert options
    assert options <= set(re.findall(r"--[\w-]+", pages))


def test_every_name_is_described():
    def missing(names, page):
        return set(names) - set(re.findall(r"`([\w-]+)", text_of(page)))

    keys = {key for kind in (Preset, Round, Stage) for key in keys_of(kind)}
    keys |= {*schema.INHERITED_KEYS, *STAGE_KINDS, *map(str, schema.FILE_KEYS), *schema.AGENT_KEYS}
    assert not missing([*keys, *load_configuration().presets], "configuration.md")
    assert not missing(asdict(PackOptions()), "packing.md")
    assert not missing([rule.value for rule in PruningRule], "domains.md")
    result = solve(PAIR)
    assert not missing([*map(str, Status), *result.as_dict(), *result.statistics], "commands.md")
    assert not missing(set(translator.__all__) - {"__version__"}, "library.md")


def test_the_readmes_figures_are_those_of_the_benchmarks():
    def numbers(text):
        return set(
            re.findall(r"\d+(?:,\d{3})*", re.sub(r"\d+\.\d+", lambda n: f"{float(n[0]):.0f}", text))
        )

    results = (ROOT / "README.md").read_text("utf-8").partition("## Results")[2].split("\n## ")[0]
    rows = re.findall(r"^\|.*\d.*\|$", results, re.MULTILINE)
    sections = [numbers(section) for section in text_of("benchmarks.md").split("\n## ")]
    assert len(rows) > 5
    for row in rows:
        assert any(numbers(row) - {"3,332"} <= section for section in sections), row


def test_the_defaults_of_the_guidance_are_those_of_the_code():
    rows = dict(re.findall(r"^\| `(\w+)` \| `?(\w+)`? \|", text_of("packing.md"), re.MULTILINE))
    defaults = {key: str(value).lower() for key, value in asdict(PackOptions()).items()}
    assert defaults.items() <= rows.items()


def test_the_table_of_layers_is_the_contract():
    contract = re.search(r"layers = \[(.*?)\]", (ROOT / "pyproject.toml").read_text(), re.DOTALL)[1]
    table = text_of("architecture.md").partition("## Layers")[2].partition("\n## ")[0]
    rows = [re.findall(r"\w+", row) for row in re.findall(r"^\| (`.*?) \|", table, re.MULTILINE)]
    assert rows[::-1] == [re.findall(r"\w+", layer) for layer in re.findall('"(.*)"', contract)]
