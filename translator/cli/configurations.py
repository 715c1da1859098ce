"""Declares the options that name configurations to compare, and returns their presets."""

import re
from argparse import Action, ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from pathlib import PurePath
from typing import Any

from ..config.load import load_preset
from ..config.model import Preset
from ..config.overrides import with_single_stage
from ..errors import UsageError
from ..experiments.runner import with_distinct_names
from ..support.text import one_line
from . import argtypes, options


class _InOrder(Action):
    """Appends the value, and notes the flag's place, since some flags belong to a neighbour."""

    def __call__(self, _: object, args: Namespace, value: Any, __: object = None) -> None:
        setattr(args, self.dest, [*getattr(args, self.dest), value])
        args.order = [*args.order, self.dest]


def add_arguments(parser: ArgumentParser) -> None:
    """Add the options. Each may be repeated."""
    parser.set_defaults(order=[])
    for flag, metavar, text in (
        ("--config", "PRESET|FILE", "a preset or a configuration file"),
        ("--search", "TEXT", "a search of Fast Downward's"),
        ("--command", "TEXT", "a program: 'planner {domain} {problem} {plan}' or 'solver {level}'"),
        ("--plan-file", "NAME", "where the --command before it writes its plan"),
        ("--domain", "NAME|FILE", "a domain for each --search and --command (default: step)"),
        ("--example", "PROBLEM.pddl", "a problem of the --domain before it"),
        ("--problem-template", "FILE", "a Jinja template for the --domain before it"),
    ):
        kind = argtypes.command if flag == "--command" else str
        parser.add_argument(
            flag, action=_InOrder, type=kind, default=[], metavar=metavar, help=text
        )


def chosen_presets(args: Namespace) -> list[Preset]:
    """Return all the presets. Those that share a name are called by what the user typed."""
    choices, typed = list(dict.fromkeys(args.config)), _typed_presets(args)
    presets = [*map(load_preset, choices), *typed.values()]
    if not presets and args.domain:  # the domain of the problems, and so no configuration
        return [load_preset()]
    return with_distinct_names(presets, [*choices, *typed])


def _typed_presets(args: Namespace) -> dict[str, Preset]:
    """Return a preset for each --search and --command in each --domain, under its full name."""
    plan_files = _belonging(args, "command", ("plan_file",))
    ways: list[tuple[str, str, dict[str, Any]]] = [(s, s, {"search": s}) for s in args.search]
    for words, plan_file in zip(args.command, plan_files, strict=True):
        ways.append((_short_name(words), " ".join(words), {"command": words} | plan_file))
    presets = {}
    domains = [] if options.has_only_tasks(args) else list(_domains(args))
    for (domain, files), (name, full, way) in product(
        domains or [("", {})], ways or [("", "", {})]
    ):
        if "{level}" in full:  # a solver reads no domain, so it runs once
            domain, files = "", {}
        if domain or way:
            settings = {"search": None, "engine": None, "domain": domain or None} | files | way
            names = [one_line(": ".join(filter(None, (domain, n))), 2000) for n in (name, full)]
            preset = replace(with_single_stage(load_preset(), **settings), name=names[0])
            is_repeated = args.domain.count(domain) > 1
            presets[" ".join([names[1], *(files.values() if is_repeated else ())])] = preset
    return presets


def _domains(args: Namespace) -> Iterator[tuple[str, dict[str, str]]]:
    """Yield each domain with its example or its template."""
    encodings = _belonging(args, "domain", ("example", "problem_template"))
    for domain, own in zip(args.domain, encodings, strict=True):
        yield domain, {key.removeprefix("problem_"): file for key, file in own.items()}


def _belonging(args: Namespace, owner: str, followers: tuple[str, ...]) -> list[dict[str, str]]:
    """Return, for each value of the owner's flag, the value of the flag that follows it."""
    values = {name: iter(getattr(args, name)) for name in followers}
    found: list[dict[str, str]] = []
    for name in args.order:
        if name == owner:
            found.append({})
        elif name in followers:
            if not found or found[-1]:
                flag = f"--{name.replace('_', '-')}"
                raise UsageError(f"{flag} goes with --{owner}; put one after each --{owner}")
            found[-1][name] = next(values[name])
    return found


def _short_name(words: list[str]) -> str:
    """Return a command without its options' flags, its numbers, its files and its interpreter."""
    names = [PurePath(word).name for word in words if not re.search(r"\{|^-|^[\d.]+$", word)]
    return " ".join(names[1:] if names[1:] and names[0].startswith("python") else names)
