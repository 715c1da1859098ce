"""The code that a Dask worker runs. Only plain data comes and goes, even for an error."""

from functools import lru_cache
from typing import Any

from ..config.dump import from_json
from ..config.load import load_configuration
from ..config.model import Preset
from ..errors import SokobanError
from ..game.level import Level
from ..solving.portfolio import RunOptions, run_preset
from ..solving.preflight import check_preset, warm_up
from .records import Record, versions


def answer(preset_json: str, level_fields: tuple[Any, ...]) -> Record:
    """Solve one level with a preset in JSON, and return the result's part of a record."""
    try:
        preset = _preset(preset_json)
        warm_up(preset)
        # Dask counts a core for each of a worker's threads.
        result = run_preset(Level(*level_fields), preset, RunOptions(cores=1))
    except SokobanError as error:
        return {"failure": str(error)}
    return result.as_dict() | {"versions": versions()}


@lru_cache(maxsize=32)
def _preset(text: str) -> Preset:
    preset = from_json(text, load_configuration().fast_downward)
    check_preset(preset)
    return preset
