"""Optional packages, which are imported only when they are needed."""

import importlib
from types import ModuleType

from ..errors import MissingExtraError

EXTRAS = {
    "gif": "pillow",
    "video": "moviepy",
    "report": "matplotlib",
    "tune": "optuna",
    "dask": "distributed",
    "demos": "minari",
    "symk": "up-symk",
    "pyperplan": "up-pyperplan",
    "serve": "flask",
    "upload": "huggingface_hub",
}
"""Each extra of pyproject.toml, with the distribution that shows that it is there."""


def install_command(extra: str) -> str:
    return f'pip install ".[{extra}]"'


def require(module: str, extra: str) -> ModuleType:
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise MissingExtraError(
            f"this needs the '{extra}' extra ({error}). In a checkout of sokoban-pddl, run: "
            f"{install_command(extra)}"
        ) from None
