"""Reads a configuration file's YAML, checks it against the schema, and finds each key's line."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from ..errors import ConfigError
from ..support.disk import read_small_file
from ..support.text import suggest
from . import schema, voluptuous, yaml
from .keys import UnknownKey

MAX_DEPTH, MAX_VALUES = 30, 50_000

Place = Sequence[Any]
"""The keys and list positions that lead to a value."""


class _Loader(yaml.SafeLoader):
    """A YAML loader with limits, since PyYAML takes minutes over deep nesting or nested aliases."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._depth = self._values = 0
        self._sizes: dict[object, int] = {}

    def compose_node(self, parent: Any, index: Any) -> Any:
        before, mark = self._values, self.get_mark()
        self._depth += 1
        if self._depth > MAX_DEPTH:
            problem = f"it is nested past the limit of {MAX_DEPTH} levels"
            raise yaml.MarkedYAMLError(problem=problem, problem_mark=mark)
        node = super().compose_node(parent, index)
        self._depth -= 1
        self._values += self._sizes.get(node, 1)
        self._sizes[node] = self._values - before
        if self._values > MAX_VALUES:
            problem = f"it expands past the limit of {MAX_VALUES:,} values"
            raise yaml.MarkedYAMLError(problem=problem, problem_mark=mark)
        return node

    def compose_mapping_node(self, anchor: Any) -> yaml.MappingNode:
        """Refuse a key that is given twice, where PyYAML would silently take the second."""
        node = super().compose_mapping_node(anchor)
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    problem = f"the key {key.value!r} is given twice"
                    raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
                seen.add(key.value)
        return node


class Document:
    """A configuration that has been checked. `data` holds its keys and values."""

    def __init__(self, path: Path | None, content: str | dict[str, Any]) -> None:
        self.path = path
        self._root: yaml.Node | None
        self._root, data = self._parse(content) if isinstance(content, str) else (None, content)
        version = data.get("version", schema.VERSION) if isinstance(data, dict) else schema.VERSION
        if type(version) is not int:
            raise self.error(["version"], f"must be the number {schema.VERSION}, without quotes")
        if version != schema.VERSION:
            raise self.error(["version"], f"this release reads only version {schema.VERSION}")
        self.data: dict[str, Any] = self.checked(schema.FILE, data, [])

    def checked(self, validator: Any, value: Any, place: Place) -> Any:
        """Return the value at a place if it is valid. Raises `ConfigError` with the line."""
        try:
            return voluptuous.Schema(validator)(value)
        except voluptuous.MultipleInvalid as errors:
            invalid, place = errors.errors[0], [*place, *errors.errors[0].path]
            message, node = invalid.msg, self._nodes_at(place)[1]
            if isinstance(invalid, UnknownKey):
                message += f"; {suggest(invalid.path[-1], invalid.known)}"
            elif message.startswith("must") and isinstance(node, yaml.ScalarNode):
                message += f", but is {repr(node.value)[:60] if node.value else 'empty'}"
            raise self.error(place, message) from None

    @staticmethod
    def open(path: Path) -> "Document":
        """Read and check a configuration file."""
        return _document(path, read_small_file(path))

    @staticmethod
    def of(data: Mapping[str, Any]) -> "Document":
        """Check a dict with the keys of a whole file, or with those of just one preset."""
        is_whole = not {"version", "presets", "default", "agent"}.isdisjoint(data)
        whole = data if is_whole else {"presets": {"custom": dict(data)}}
        return Document(None, {"version": schema.VERSION, **whole})

    def error(self, place: Place, message: object) -> ConfigError:
        """Return an error that names the file, the line and the key."""
        keys = "".join(f"[{key + 1}]" if isinstance(key, int) else f".{key}" for key in place)
        where = keys.removeprefix(".") or "the file"
        if not self.path:
            return ConfigError(f"the configuration: {where}: {message}")
        key = self._nodes_at(place)[0]
        line = key.start_mark.line + 1 if key else 1
        return ConfigError(f"{self.path}, line {line}: {where}: {message}")

    def resolve(self, path: str) -> Path:
        """Return the file that a path in the document names, relative to the document."""
        return ((self.path or Path()).parent / Path(path).expanduser()).absolute()

    def _parse(self, text: str) -> tuple[yaml.Node | None, Any]:
        try:
            loader = _Loader(text)
            root = loader.get_single_node()
            return root, root and loader.construct_document(root)
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            hint = "; YAML is indented with spaces" if "'\\t'" in str(error.problem) else ""
            raise ConfigError(
                f"{self.path}, line {line}: bad YAML: {error.problem}{hint}"
            ) from None
        except (yaml.YAMLError, RecursionError, ValueError) as error:
            raise ConfigError(f"{self.path}: bad YAML: {str(error).splitlines()[0]}") from None

    def _nodes_at(self, place: Place) -> tuple[yaml.Node | None, yaml.Node | None]:
        """Return the YAML nodes of a key and its value, or of the nearest ones that exist."""
        marked, node = None, self._root
        for key in place:
            if isinstance(node, yaml.MappingNode):
                children = {str(name.value): (name, value) for name, value in node.value}
            elif isinstance(node, yaml.SequenceNode):
                children = {str(index): (item, item) for index, item in enumerate(node.value)}
            else:
                break
            if str(key) not in children:
                break
            marked, node = children[str(key)]
        return marked, node


_document = lru_cache(maxsize=8)(Document)
