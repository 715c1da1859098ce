"""Loads a part of the package when it is asked for by name, so that the core need not import it."""

from collections.abc import Callable, Iterator, Mapping
from importlib import import_module
from typing import Any, TypeVar

from ..errors import ConfigError

Part = TypeVar("Part")


def find(path: str) -> Any:
    """Return what a path such as `pack.domain:PackDomain` names, within `translator/`."""
    module, _, name = path.partition(":")
    try:
        return getattr(import_module(f"..{module}", __package__), name)
    except ModuleNotFoundError as error:
        if not (error.name or "").startswith(__name__.removesuffix("support.by_name")):
            raise
        raise ConfigError(
            f"this needs translator.{module}, and a bundle holds only what its own preset needs; "
            "make the bundle again with this configuration"
        ) from None


class Registry(Mapping[str, Part]):
    """A table of names and paths. `build` turns what a path names into the value, on first use."""

    def __init__(
        self, paths: dict[str, str], build: Callable[[Any], Part] = lambda found: found
    ) -> None:
        self.paths, self._build = paths, build
        self._loaded: dict[str, Part] = {}

    def __getitem__(self, name: str) -> Part:
        if name not in self._loaded:
            self._loaded.setdefault(name, self._build(find(self.paths[name])))
        return self._loaded[name]

    def __contains__(self, name: object) -> bool:
        return name in self.paths

    def __iter__(self) -> Iterator[str]:
        return iter(self.paths)

    def __len__(self) -> int:
        return len(self.paths)
