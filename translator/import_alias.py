"""Makes `translator` and `sokoban_pddl.translator` share their modules.

A program in a checkout can import the package under both names. Python would load every module
twice, and a `Level` or an error made under one name would not be an instance of the other's class.
"""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType


def share_modules(package: str) -> None:
    """If this package is loaded under its other name already, use the modules of that name."""
    for other in {"translator", "sokoban_pddl.translator"} - {package}:
        folders = getattr(sys.modules.get(other), "__path__", ())
        # It may be an installed copy in another folder, but not a stranger with the same name.
        if any(Path(folder, Path(__file__).name).is_file() for folder in folders):
            sys.meta_path.insert(0, _Alias(package, other))


class _Alias:
    """An import hook that answers for one package's modules with those of another."""

    def __init__(self, alias: str, original: str) -> None:
        self._alias, self._original = alias, original

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        is_ours = name.startswith(f"{self._alias}.")
        return ModuleSpec(name, self) if is_ours else None  # type: ignore[arg-type]

    def create_module(self, _: ModuleSpec) -> None:
        return None  # the default, an empty module that `exec_module` replaces

    def exec_module(self, module: ModuleType) -> None:
        name = module.__name__
        sys.modules[name] = import_module(name.replace(self._alias, self._original, 1))
