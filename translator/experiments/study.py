"""The Optuna study on disk, which one run at a time may use."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..errors import FileError
from ..support import extras
from ..support.disk import whole_file
from ..support.locks import locked

FILE_NAME = "study.db"


@contextmanager
def opened(folder: Path) -> Iterator[Any]:
    """SQLite keeps the study intact through a kill or a full disk."""
    optuna, sqlalchemy = (extras.require(name, "tune") for name in ("optuna", "sqlalchemy"))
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
                f"cannot use {folder / FILE_NAME}: {_root_cause(error)}. The finished trials are "
                "kept, and the same command goes on from them"
            ) from None

    folder.mkdir(parents=True, exist_ok=True)
    with locked(folder, folder):
        if not (folder / FILE_NAME).exists():
            with whole_file(folder / FILE_NAME) as draft, study_in(draft):
                pass  # a study that is half set up could never be opened
        with study_in(folder / FILE_NAME) as study:
            yield study


def _root_cause(error: BaseException) -> str:
    return _root_cause(error.__cause__) if error.__cause__ else str(error).partition("\n")[0]
