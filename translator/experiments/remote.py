"""What a Dask worker runs. Only plain data comes and goes, even for an error."""

from functools import lru_cache
from typing import Any

from ..config.load import load_configuration
from ..config.model import Preset
from ..config.write import from_json
from ..errors import SokobanError
from ..game.level import Level
from ..solving.check import check, warm_up
from ..solving.solver import Controls, run_preset
from .records import Record, versions


def answer(preset_json: str, level_fields: tuple[Any, ...]) -> Record:
    try:
        preset = _preset(preset_json)
        warm_up(preset)
        # Dask counts a core for each of a worker's threads.
        result = run_preset(Level(*level_fields), preset, Controls(cores=1))
    except SokobanError as error:
        return {"failure": str(error)}
    return result.as_dict() | {"versions": versions()}


@lru_cache(maxsize=32)
def _preset(text: str) -> Preset:
    preset = from_json(text, load_configuration().fast_downward)
    check(preset)
    return preset
