import re
import shutil
import sys
import zipfile
from pathlib import Path

import pytest

from translator.config.load import load_preset
from translator.planner.installation import PROGRAM_IN_WHEEL, can_run_bundled_program
from translator.submission.bundle import vendoring
from translator.submission.bundle.contents import files_for

from .helpers import ROOT, assert_refused, config, edited_step_domain, python, write

ON_THE_SERVERS_PLATFORM = pytest.mark.skipif(
    not can_run_bundled_program(), reason="needs Linux on x86-64"
)
PLAY = (
    "import sys; sys.path.insert(0, 'server'); from agent.agent import Agent\n"
    "print([Agent().act([[3, 2, 4]])[0] for _ in range(2)])"
)


def files(folder):
    found = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def test_nothing_else_in_the_checkout_becomes_public():
    for name in ("translator", "pddl"):
        shutil.copytree(ROOT / name, name)
    for name in ("agent.py", "LICENSE", "requirements.txt", "planner_config.yaml"):
        shutil.copy(ROOT / name, name)
    for name in (
        ".env",
        ".venv/x.py",
        "translator/secret.py",
        "translator/game/secret.py",
        "pddl/secret.pddl",
    ):
        write(name, "hunter2")
    finished = python("-m", "translator", "bundle", "--out", "out", env={"PYTHONPATH": "."})
    assert finished.status == 0
    assert re.search(r"hf upload YOUR-NAME/sokoban-agent \S+out \.", finished.out)
    assert {"agent.py", "LICENSE", "README.md", "pddl/lean.pddl"} < files("out").keys()
    assert not [name for name in files("out") if re.search("formats/levels|cli/|web/", name)]
    assert not any(b"hunter2" in data for data in files("out").values())


@ON_THE_SERVERS_PLATFORM
@pytest.mark.slow
def test_the_default_bundle_runs_with_no_package_no_run_bits_and_no_writing(cli):
    assert cli("bundle", "--out", "server/agent").status == 0
    before = files("server")
    assert sum(map(len, before.values())) < 30e6
    assert {"agent/vendor/NOTICE.md", "agent/vendor/licenses/PyYAML.txt"} < before.keys()
    assert not list(Path("server/agent").glob("__*"))
    for name in before:
        Path("server", name).chmod(0o444)
    for number, name in enumerate(before):  # as Hugging Face's cache holds a download
        Path("server", name).symlink_to(Path("server", name).rename(f"blob-{number}").absolute())

    finished = python("-I", "-S", "-B", "-c", PLAY)
    assert finished.out == "[3, 3]\n"
    assert re.fullmatch(r"sokoban-pddl \S+, preset course, planner Fast Downward.*\n", finished.err)
    assert files("server") == before


@ON_THE_SERVERS_PLATFORM
def test_off_linux_the_program_comes_from_the_linux_wheel(monkeypatch, tmp_path):
    stripped = vendoring.search_program()
    name = f"up_fast_downward-{vendoring.installed_version(vendoring.WHEEL)}"
    with zipfile.ZipFile(f"{name}-py3-none-manylinux2014_x86_64.whl", "w") as wheel:
        wheel.writestr(f"up_fast_downward/{PROGRAM_IN_WHEEL}", stripped + b"debugging data")
        wheel.writestr(f"{name}.dist-info/WHEEL", "Wheel-Version: 1.0\n")
        metadata = f"Metadata-Version: 2.1\nName: up_fast_downward\nVersion: {name.split('-')[1]}\n"
        wheel.writestr(f"{name}.dist-info/METADATA", metadata)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    monkeypatch.setattr(sys, "platform", "darwin")
    assert vendoring.search_program() == stripped


@pytest.mark.parametrize("name", ["first", "anytime", "stock"])
@pytest.mark.slow
def test_a_bundle_has_every_module_that_its_preset_needs(cli, name):
    out = cli("bundle", "--out", "out", "--config", name).out
    assert "won 4 levels" in out
    needs = "must have unified-planning, up-fast-downward, PyYAML, voluptuous."
    assert (needs in out, "is ready" in out) == (name == "stock", name != "stock")


def test_the_chosen_preset_goes_along_with_its_edited_domain(cli):
    mine = config(extends="blind", domain=edited_step_domain("sokoban-step", "my-own"))
    expected = load_preset(mine).rounds
    assert cli("bundle", "--out", "server/agent", "--config", mine).status == 0
    Path("edited.pddl").unlink()
    assert load_preset("server/agent/planner_config.yaml").rounds == expected
    assert "preset mine" in python("-c", PLAY, env={"PYTHONPATH": ""}).err


def test_only_an_untouched_bundle_is_replaced(cli):
    write("mine/notes.txt", "mine")
    assert_refused(cli("bundle", "--out", "mine"), "is not a bundle")
    assert files("mine") == {"notes.txt": b"mine"}

    assert [cli("bundle", "--out", "out").status for _ in range(2)] == [0, 0]
    write("out/agent.py", "edited")
    assert_refused(cli("bundle", "--out", "out"), "agent.py has been changed")
    assert Path("out/agent.py").read_text() == "edited"


def test_a_bundle_that_cannot_win_is_not_written(cli):
    hopeless = config(search="astar(blind(), bound=1)")
    assert_refused(cli("bundle", "--out", "out", "--config", hopeless), "failed its check")
    assert_refused(
        cli("bundle", "--out", "out", "--config", "stock", "--self-contained"), "only the fast-path"
    )
    assert not Path("out").exists()


def test_the_agents_own_bundle_is_small_and_has_no_leaf():
    files = files_for(load_preset("course"))
    modules = [file for file in files if file.suffix == ".py"]
    assert sum(len((ROOT / file).read_text("utf-8").splitlines()) for file in modules) <= 7500
    leaves = {"pack", "user_pddl", "inspection", "env", "experiments", "web", "cli"}
    assert leaves.isdisjoint(part for file in files for part in file.parts)
    assert Path("translator/pack/waypoint_stage.py") in files_for(load_preset("first"))
