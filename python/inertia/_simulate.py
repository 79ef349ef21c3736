"""The motion of a scene's bodies."""

from __future__ import annotations

import json
import os
import warnings
from collections.abc import Mapping
from typing import Any

import numpy as np

from . import _core
from ._errors import CheckWarning, Error
from ._options import settings_from
from ._results import Finding, Record, Result
from ._values import Array, Path, path_bytes, whole_number

# One body in one frame, as binding/simulation.cpp packs it.
_STATE = np.dtype(
    [
        ("position", float, 3),
        ("quaternion", float, 4),
        ("center_of_mass", float, 3),
        ("velocity", float, 3),
        ("angular_velocity", float, 3),
        ("angular_momentum", float, 3),
        ("kinetic_energy", float),
    ]
)


class Motion(Record):
    """A simulation's frames in SI units and the world's axes, as in position[frame, body]."""

    _shown = "names findings"
    names: list[str]
    time: Array
    position: Array
    quaternion: Array
    center_of_mass: Array
    velocity: Array
    angular_velocity: Array
    angular_momentum: Array
    kinetic_energy: Array
    # How far to trust the bodies.
    meshes: dict[str, Result]
    findings: list[Finding]
    assumed_densities: list[str]


def _plain(value: object) -> object:
    if isinstance(value, (np.ndarray, np.generic)):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    raise TypeError(f"it is of the type {type(value).__name__}")


def _scene_json(scene: Mapping[str, Any]) -> str:
    try:
        return json.dumps(dict(scene), default=_plain, allow_nan=False)
    except (TypeError, ValueError) as error:
        raise Error(f"the scene has a value that JSON cannot hold: {error}", "malformed") from error


def simulate(
    scene: Path | Mapping[str, Any],
    *,
    every: int = 1,
    folder: Path | None = None,
    materials: Path | None = None,
) -> Motion:
    """Run a scene's file, or the same as a dict whose paths start at `folder`.

    A frame is kept `every` so many steps, and always the first and the last. Raises Error for a bad
    scene. A mesh whose cross-check disagrees gives a CheckWarning.
    """
    if isinstance(scene, Mapping):
        path, text = folder or "", _scene_json(scene)
    elif folder is None:
        path, text = scene, None
    else:
        raise Error("folder= is for a dict: the paths in a file start at its own folder")
    steps = whole_number(every, "every", least=1)
    fields, packed, meshes, failed = _core.simulate(
        path_bytes(path), text, steps, settings_from({"materials": materials})
    )
    for message in failed:
        warnings.warn(message, CheckWarning, stacklevel=2)
    motion = Motion(fields)
    motion.meshes = {part: Result(texts) for part, texts in meshes.items()}
    states = np.frombuffer(packed, _STATE).reshape(len(motion.time), -1)
    for name in _STATE.names or ():
        setattr(motion, name, states[name].copy())
    return motion
