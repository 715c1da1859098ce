"""List the planner configurations and what each promises, or show one in full.

examples:
  sokoban-pddl presets
  sokoban-pddl presets first
  sokoban-pddl presets --config mine.yaml
"""

from argparse import ArgumentParser, Namespace

from ..config.load import file_of, load_configuration, load_preset
from ..config.model import Preset
from ..config.write import to_yaml
from ..formulations.domain import Domain
from ..support import tables
from ..support.text import one_line


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="PRESET", help="show this one in full")
    parser.add_argument("--config", metavar="FILE", help="add the presets of your own file")


def run(args: Namespace) -> int:
    file = file_of(args.config)
    if args.name:
        preset = load_preset(f"{file}:{args.name}" if file else args.name)
        print(to_yaml(preset, _named), end="")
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
            print(f"{user} uses {chosen.name}.")
    return 0


def _named(domain: Domain) -> dict[str, str]:
    template = {"problem_template": domain.template.source} if domain.template else {}
    return {"domain": domain.source if domain.is_edited else domain.formulation.name} | template


def _row(preset: Preset) -> tuple[str, str, str]:
    missing = {stage.engine.missing_package for stage in preset.stages()}
    notes = [f"[needs: pip install {package}]" for package in sorted(filter(None, missing))]
    promise = f"fewest {preset.promise}" if preset.promise else "a plan"
    return preset.name, promise, " ".join([one_line(preset.description), *notes])
