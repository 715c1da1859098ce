"""List the planner configurations and what each promises, or show one in full.

examples:
  sokoban-pddl presets
  sokoban-pddl presets first
  sokoban-pddl presets --config mine.yaml
"""

from argparse import ArgumentParser, Namespace

from ..config.dump import to_yaml
from ..config.load import load_configuration, load_preset
from ..config.model import Preset
from ..formulations.domain import Domain
from ..support import tables
from ..support.text import one_line
from . import options


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's options."""
    parser.add_argument("name", nargs="?", metavar="PRESET", help="show this preset in full")
    parser.add_argument("--config", metavar="FILE", help="add the presets of your own file")


def run(args: Namespace) -> int:
    """Run the command, and return its exit status."""
    file = options.presets_file(args)
    if args.name:
        preset = load_preset(f"{file}:{args.name}" if file else args.name)
        print(to_yaml(preset, _file_names), end="")
        return 0
    configuration = load_configuration(file)
    rows = [_row(preset) for preset in configuration.presets.values()]
    print(tables.text([("Preset", "Promises", "Description"), *rows], text_columns=3))
    print()
    for user, chosen in (
        ("solve", configuration.default),
        ("The agent", configuration.agent_preset),
    ):
        if chosen:
            print(f"{user} uses {chosen}.")
    return 0


def _file_names(domain: Domain) -> dict[str, str]:
    return {key: file.source for key, file in domain.files.items()}


def _row(preset: Preset) -> tuple[str, str, str]:
    missing = {stage.planner.missing_package for stage in preset.stages()}
    notes = [f"[needs: pip install {package}]" for package in sorted(filter(None, missing))]
    promise = f"fewest {preset.promise}" if preset.promise else "a plan"
    return preset.name, promise, " ".join([one_line(preset.description), *notes])
