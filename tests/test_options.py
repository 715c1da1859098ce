"""No option of any command is ignored silently."""

from importlib import import_module

import pytest

from translator.cli.main import COMMANDS
from translator.cli.parser import CommandParser
from translator.errors import UsageError

from .boards import CORRIDOR, PAIR_SOLUTION
from .helpers import CLEAN, EXAMPLE, assert_refused, write

TAKE_LEVELS = set(COMMANDS) - {"check-domain", "presets", "report", "generate", "bundle", "doctor"}


def parser_of(command):
    parser = CommandParser()
    import_module(f"translator.cli.{command.replace('-', '_')}").add_arguments(parser)
    for action in parser._actions:
        action.required = False
    return parser


@pytest.mark.parametrize("command", COMMANDS)
def test_every_repeat_is_used_or_warned_of(command, capsys):
    parser = parser_of(command)
    for action in (each for each in parser._actions if each.option_strings and each.nargs != 0):
        flag, count = action.option_strings[0], action.nargs or 1
        one, other, *_ = action.choices or (["0.1", "0.2"] if "share" in flag else "12")
        once = getattr(parser.parse_args([flag, *[other] * count]), action.dest)
        try:
            parsed = parser.parse_args([flag, *[one] * count, flag, *[other] * count])
        except UsageError as refusal:
            assert f"{flag} is given twice" in str(refusal)  # noqa: PT017 - only some are refused
            continue
        twice = getattr(parsed, action.dest)
        is_warned = f"{flag} is given twice" in capsys.readouterr().err
        assert is_warned == (once == twice), flag


@pytest.mark.parametrize("command", sorted(TAKE_LEVELS))
def test_a_level_file_stands_alone_or_after_the_flag(command):
    for words in (["a.xsb"], ["--levels", "a.xsb"], ["--symbols", "jumanji", "a.xsb"]):
        args = parser_of(command).parse_args(words)
        assert getattr(args, "files", None) == ["a.xsb"] or args.file == "a.xsb"


@pytest.mark.parametrize("words", [["solve"], ["export", "--out", "x"]])
def test_a_missing_level_file_is_named(cli, words):
    assert_refused(cli(*words), "a level file is required")


def test_repeats_of_level_add_up(cli):
    finished = cli("solve", "--levels", CLEAN, "--level", 2, "--level", 1, "--json")
    assert ([record["level"] for record in finished.records], finished.err) == ([1, 2], "")


GIVEN = CLEAN, "--level", 2, "--solution", PAIR_SOLUTION


@pytest.mark.parametrize(
    ("words", "idle"),
    [
        (["solve", CLEAN, "--level", 2], ["--jobs", 2]),
        (["solve", CLEAN, "--level", 2, "--domain", "ipc"], ["--no-pruning"]),
        (["validate", *GIVEN], ["--config", "ff"]),
        (["validate", *GIVEN], ["--domain", EXAMPLE]),
        (["replay", *GIVEN, "--out", "a.gif"], ["--search", "astar(blind())"]),
        (["replay", *GIVEN, "--out", "a.gif"], ["--time-limit", 5]),
        (["evaluate", "--levels", CLEAN], ["--seed", 0]),
        (["evaluate", "--count", 1], ["--symbols", "jumanji"]),
        (["demos", "--count", 1, "--npz", "a.npz"], ["--dataset", "my/own-v0"]),
        (["presets"], ["--config", "ff"]),
    ],
)
def test_an_option_without_effect_is_warned_of(cli, words, idle):
    assert "has no effect" not in cli(*words).err
    finished = cli(*words, *idle)
    assert (finished.status, finished.err.count(f"{idle[0]} has no effect")) == (0, 1)


def test_verdicts_come_as_json(cli):
    file = write("a.xsb", str(CORRIDOR))
    for words in (
        ["evaluate", file],
        ["compare", file, "--config", "ff"],
        ["compare", file, "--config", "ff", "--out", "run"],
        ["report", "run"],
        ["explain", file, "--out", "a.html"],
    ):
        (record,) = cli(*words, "--json").records
        assert (record["status"], record["moves"]) == ("solved", 3)
