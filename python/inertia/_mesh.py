"""A caller's vertices and faces, checked and packed for the compiled module."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from ._errors import Error
from ._values import Array, real_array

Indices = NDArray[np.uint32]

_UNIT_NAMES = {
    "m": ("meter", "meters", "metre", "metres"),
    "cm": ("centimeter", "centimeters", "centimetre", "centimetres"),
    "mm": ("millimeter", "millimeters", "millimetre", "millimetres"),
    "um": ("micron", "microns", "micrometer", "micrometers", "micrometre", "micrometres"),
    "in": ("inch", "inches"),
    "ft": ("foot", "feet"),
}


class MeshLike(Protocol):
    @property
    def vertices(self) -> Any: ...

    @property
    def faces(self) -> Any: ...


class Mesh(NamedTuple):
    """Triangles, as indices into the vertices."""

    vertices: Array
    faces: Indices


def unpacked_mesh(vertices: bytes, corners: bytes) -> Mesh:
    return Mesh(
        np.frombuffer(vertices, np.float64).reshape(-1, 3).copy(),
        np.frombuffer(corners, np.uint32).reshape(-1, 3).copy(),
    )


def stated_unit(mesh: object) -> str | None:
    """The symbol for a mesh object's own `units`, which a trimesh may have."""
    stated = getattr(mesh, "units", None)
    if not isinstance(stated, str) or not stated:
        return None
    for symbol, names in _UNIT_NAMES.items():
        if stated.strip().lower() in (symbol, *names):
            return symbol
    raise Error(f"the mesh states the unknown unit {stated!r}: give units=, and scale= if need be")


def packed_vertices(vertices: object) -> Array:
    array = real_array(vertices)
    if array is None:
        raise Error("vertices must be rows of three real numbers", "malformed")
    if array.size and (array.ndim != 2 or array.shape[1] != 3):
        raise Error(f"vertices must have the shape (n, 3), not {array.shape}", "malformed")
    return np.require(array.reshape(-1, 3), np.float64, "C")


def _ragged_faces(faces: object) -> tuple[NDArray[Any], NDArray[np.int64]]:
    try:
        rows = list(faces) if isinstance(faces, Iterable) else None
        if rows is not None and not any(isinstance(row, (set, frozenset, bytes)) for row in rows):
            corners = real_array([index for row in rows for index in row])
            if corners is not None and corners.ndim == 1:
                return corners, np.array([len(row) for row in rows], np.int64)
    except TypeError:
        pass
    raise Error("faces must be rows of indices into the vertices", "malformed")


def _check_indices(corners: NDArray[Any], sizes: NDArray[np.int64], count: int) -> None:
    whole = corners.dtype.kind != "f" or (corners == np.floor(corners)).all()
    if whole and float(corners.min()) >= 0 and float(corners.max()) < count:
        return
    wide = corners.astype(np.longdouble)
    at = int(np.argmin((wide >= 0) & (wide < count) & (wide == np.floor(wide))))
    face = np.searchsorted(np.cumsum(sizes), at, side="right")
    raise Error(
        f"face {face} has the index {corners[at]}, but the {count} vertices are numbered from 0",
        "malformed",
    )


def packed_faces(faces: object, vertex_count: int) -> tuple[Indices, Indices]:
    """All the corners, and where each face ends; no ends if all are triangles."""
    table = real_array(faces)
    if table is None:
        corners, sizes = _ragged_faces(faces)
    elif table.ndim == 2:
        corners, sizes = table.ravel(), np.broadcast_to(np.int64(table.shape[1]), len(table))
    elif table.size == 0:
        corners, sizes = table.ravel(), np.empty(0, np.int64)
    else:
        raise Error(f"faces must have a row for each, not the shape {table.shape}", "malformed")
    if sizes.size == 0:
        raise Error("the mesh has no faces", "no_solid")
    if sizes.min() < 3:
        raise Error(f"face {np.argmax(sizes < 3)} has fewer than three corners", "malformed")
    if corners.size >= 2**30 or vertex_count >= 2**32:
        raise Error("the mesh is too large: the limit is 2^30 corners", "out_of_range")
    _check_indices(corners, sizes, vertex_count)
    ends = np.cumsum(sizes if sizes.max() > 3 else sizes[:0], dtype=np.uint32)
    return np.require(corners, np.uint32, "C"), ends
