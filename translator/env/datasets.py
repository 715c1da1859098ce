"""Writes a Minari dataset to disk, whole or not at all."""

import multiprocessing
import os
import re
import tempfile
from collections.abc import Callable
from multiprocessing.connection import Connection
from pathlib import Path

from ..errors import FileError, UsageError
from ..support import packages
from ..support.disk import write_whole

_ROOT_SETTING = "MINARI_DATASETS_PATH"  # Minari has no other
# Minari's own rule, by which a namespace has two characters at least.
_DATASET_ID = re.compile(r"(?:[-\w]{2,}/(?:[-\w]+/)*)?[-\w]+-v\d+")


def reserve(dataset_id: str, root: Path | None) -> Path:
    """Check early that a dataset can be written, and return the folder that holds datasets."""
    storage = packages.require("minari.storage", "demos")
    packages.require("h5py", "demos")
    if not _DATASET_ID.fullmatch(dataset_id):
        raise UsageError(
            f"a dataset's ID looks like sokoban/course-v0, not {dataset_id!r}: a namespace of two "
            "characters or more, a name, and a version"
        )
    root = root or Path(storage.get_dataset_path())
    if (root / dataset_id).exists():
        raise FileError(
            f"{root / dataset_id} exists already; choose another --dataset, such as the next -v"
        )
    root.mkdir(parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=root).close()
    return root


def write(root: Path, creators: dict[str, Callable[[], None]]) -> None:
    """Write datasets atomically. `creators` has, for each ID, the function that creates it."""
    with tempfile.TemporaryDirectory(".draft", ".", root) as draft:
        # HDF5 crashes its process when the disk is full.
        context = multiprocessing.get_context("spawn")
        reader, writer = context.Pipe(duplex=False)
        child = context.Process(target=_create, args=(draft, list(creators.values()), writer))
        child.daemon = True
        child.start()
        child.join()
        if child.exitcode:
            cause = reader.recv() if reader.poll() else "HDF5 crashed, as it does on a full disk"
            raise FileError(f"cannot write a dataset to {root}: {cause}. Nothing was written")
        for about in Path(draft).rglob("namespace_metadata.json"):
            if not (target := root / about.relative_to(draft)).exists():
                write_whole(target, about.read_bytes())
        for dataset_id in creators:
            Path(draft, dataset_id).rename(root / dataset_id)


def _create(root: str, creators: list[Callable[[], None]], failures: Connection) -> None:
    os.environ[_ROOT_SETTING] = os.fspath(Path(root).absolute())
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # h5py complains of each object that it held
    try:
        for create in creators:
            create()
    except Exception as error:  # noqa: BLE001 - h5py raises errors of many kinds
        reason = re.search(r"error message = '(.*?)'", str(error))
        failures.send(reason[1] if reason else str(error)[:200])
        os._exit(1)
