"""No command destroys an input, and every output is whole or absent."""

import os
import re
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from translator.errors import FileError
from translator.submission.bundle.destination import whole_folder
from translator.support.disk import whole_file, write_whole
from translator.support.locks import locked

from .helpers import (
    CLEAN,
    ENCODINGS,
    ON_LINUX,
    ROOT,
    assert_refused,
    config,
    on_a_full_disk,
    slow,
    write,
)

CHECK = "check-domain", ENCODINGS / "axes/domain.pddl", "--example", ENCODINGS / "axes/problem.pddl"


def everything():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("page.html", ("replay", "page.html", "--out", "page.html")),
        ("problem.pddl", ("export", "problem.pddl", "--level", 1, "--out", ".")),
        ("runs.jsonl", ("compare", "runs.jsonl", "--config", "ff", "--out", ".")),
    ],
)
def test_levels_are_not_written_over(cli, name, words):
    write(name, CLEAN.read_text())
    assert_refused(cli(*words), "would overwrite")
    assert Path(name).read_text() == CLEAN.read_text()


@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_nor_is_a_configuration_under_another_name(cli, link):
    if link is os.symlink and sys.platform == "win32":
        pytest.skip("needs a privilege")
    link(config(extends="blind"), "saved.sok")
    before = everything()
    finished = cli("solve", CLEAN, "--config", "mine.yaml", "--save", "saved.sok")
    assert_refused(finished, "would overwrite")
    assert everything() == before


def test_nor_is_standard_input():
    with write("page.html", CLEAN.read_text()).open() as file:
        finished = subprocess.run(
            [sys.executable, "-m", "translator", "replay", "-", "--out", "page.html"],
            stdin=file,
            capture_output=True,
            env=os.environ | {"PYTHONPATH": str(ROOT)},
        )
    assert b"would overwrite" in finished.stderr
    assert Path("page.html").read_text() == CLEAN.read_text()


def test_tuning_does_not_write_over_the_preset_that_it_starts_from(cli):
    file = config(file="out/tuned.yaml", extends="blind")
    assert_refused(cli("tune", "--config", file, "--count", 4, "--out", "out"), "would overwrite")


@ON_LINUX
@pytest.mark.parametrize(
    "words",
    [
        ("generate", "--count", 40, "--out", "old"),
        ("replay", CLEAN, "--level", 2, "--out", "old.html"),
        ("replay", CLEAN, "--level", 2, "--out", "old.gif"),
        ("export", CLEAN, "--out", "."),
    ],
    ids=["generate", "page", "gif", "export"],
)
@pytest.mark.slow
def test_a_full_disk_leaves_what_was_there(words):
    for name in ("old", "old.html", "old.gif"):
        write(name, "yesterday's")
    before = everything()
    assert_refused(on_a_full_disk(600, *words), "cannot write")
    assert everything() == before


@pytest.mark.parametrize("whole", [whole_file, whole_folder])
def test_an_interrupted_output_is_absent(whole):
    def interrupted():
        with whole(Path("out")) as draft:
            (draft / "part" if draft.is_dir() else draft).write_text("half")
            assert not Path("out").exists()
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        interrupted()
    assert not any(Path().iterdir())


@pytest.mark.parametrize("folder", ["out", "."])
def test_a_folder_is_replaced_even_while_it_is_the_working_one(folder):
    write(f"{folder}/old", "")
    with whole_folder(Path(folder)) as draft:
        (draft / "new").touch()
    assert list(Path(folder).iterdir()) == [Path(folder, "new")]


@ON_LINUX
def test_a_link_and_a_files_rights_are_kept():
    write("real", "old").chmod(0o640)
    Path("link").symlink_to("real")
    write_whole(Path("link"), "new")
    assert (Path("real").read_text(), Path("real").stat().st_mode & 0o777) == ("new", 0o640)


def test_a_lock_keeps_a_second_run_out_and_leaves_nothing():
    with locked(Path(), "here"), pytest.raises(FileError, match="another run is writing to here"):
        locked(Path(), "here").__enter__()
    with locked(Path(), "here"):
        pass
    assert not any(Path().iterdir())


def test_a_second_workbench_does_not_move_away_from_the_users_work(cli, monkeypatch):
    pytest.importorskip("flask")
    with socket.create_server(("127.0.0.1", 0)) as first:
        monkeypatch.setattr("translator.cli.serve._DEFAULT_PORT", first.getsockname()[1])
        assert_refused(cli("serve", "--no-browser"), "cannot listen on port", "your work")


@pytest.mark.parametrize(
    ("words", "file"),
    [
        slow(("compare", CLEAN, "--config", "blind", "--out", "."), "results.csv"),
        slow(("tune", "--count", 4, "--trials", 1, "--out", "."), "tuned.yaml"),
        slow((*CHECK, "--write-template", "mine.jinja"), "mine.jinja"),
    ],
)
def test_an_output_is_written_again_only_while_it_is_unedited(cli, words, file):
    if "tune" in words:
        pytest.importorskip("optuna")
    assert [cli(*words).status for _ in range(2)] == [0, 0]
    mine = re.sub(rb"(?=\r?\n)", b",mine", Path(file).read_bytes(), count=1)
    Path(file).write_bytes(mine)
    assert_refused(cli(*words), file)
    assert Path(file).read_bytes() == mine
