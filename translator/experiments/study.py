"""Opens the Optuna study in which `tune` keeps its trials, and lists the trials."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..errors import FileError
from ..support import packages
from ..support.disk import whole_file
from ..support.locks import locked

STUDY_FILE = "study.db"
FORMAT_VERSION = 2


def trials_of(folder: Path) -> list[dict[str, Any]]:
    """Return each trial's number, its choices, and its cost relative to the start."""
    with open_study(folder) as study:
        # Version 1 stored absolute costs, and that of the starting preset beside them.
        *_, unit = study.user_attrs.get("baseline", [1])
        return [
            {
                "trial": trial.number + 1,
                "cost": trial.value and trial.value / unit,
                "choices": trial.params,
            }
            for trial in study.trials
        ]


@contextmanager
def open_study(folder: Path) -> Iterator[Any]:
    """Open or create the folder's Optuna study, and lock it against other runs."""
    optuna, sqlalchemy = (packages.require(name, "tune") for name in ("optuna", "sqlalchemy"))
    optuna.logging.set_verbosity(logging.CRITICAL)
    faults = sqlalchemy.exc.SQLAlchemyError, optuna.exceptions.OptunaError

    @contextmanager
    def study_in(file: Path) -> Iterator[Any]:
        url = sqlalchemy.URL.create("sqlite", database=str(file.absolute())).render_as_string()
        # With no connection held between statements, the file can be renamed on Windows too.
        options = {"poolclass": sqlalchemy.NullPool}
        try:
            storage = optuna.storages.RDBStorage(url, engine_kwargs=options)
            yield optuna.create_study(storage=storage, study_name="tune", load_if_exists=True)
        except faults as error:
            raise FileError(
                f"cannot use {folder / STUDY_FILE}: {_root_cause(error)}. The finished trials are "
                "kept, and the same command goes on from them"
            ) from None

    folder.mkdir(parents=True, exist_ok=True)
    with locked(folder, folder):
        if not (folder / STUDY_FILE).exists():
            with whole_file(folder / STUDY_FILE) as draft, study_in(draft):
                pass  # a study that is half set up could never be opened
        with study_in(folder / STUDY_FILE) as study:
            yield study


def _root_cause(error: BaseException) -> str:
    return _root_cause(error.__cause__) if error.__cause__ else str(error).partition("\n")[0]
