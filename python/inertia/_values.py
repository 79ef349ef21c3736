"""Checks and conversions of single values. The compiled module calls some of them too."""

from __future__ import annotations

import math
import numbers
import os
import reprlib
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Union

try:
    import numpy as np
    from numpy.typing import NDArray
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError(
        "inertia needs NumPy: run 'python3 -m pip install numpy', or in a checkout './dev python'",
        name="numpy",
    ) from missing

from ._errors import Error

Array = NDArray[np.float64]
Path = Union[str, bytes, "os.PathLike[str]", "os.PathLike[bytes]"]

BLOCK_FORMATS = ("urdf", "sdf", "mjcf", "usd", "gltf")


def refusal(name: str, expected: str, value: object) -> Error:
    return Error(f"{name} must be {expected}, not {reprlib.repr(value)}")


def real_array(value: object) -> NDArray[Any] | None:
    """The value as an array of integers or floats, or None if it is no such thing."""
    if hasattr(value, "mask") and np.ma.is_masked(value):  # type: ignore[no-untyped-call]
        return None
    try:
        array = np.asarray(value)
        if array.dtype == object and all(isinstance(x, numbers.Real) for x in array.flat):
            array = array.astype(np.float64)
    except (ValueError, TypeError, OverflowError):
        return None
    return array if array.dtype.kind in "iuf" else None


def parsed(value: object, parse: Callable[[bytes], float]) -> object:
    """`value` with a number for each string, such as "54 g", in it."""
    if isinstance(value, str):
        return parse(text(value, "a quantity"))
    if isinstance(value, (list, tuple)):
        return [parsed(entry, parse) for entry in value]
    return value


def flag(value: object, name: str) -> bool:
    if not isinstance(value, (int, np.bool_)) or value not in (0, 1):
        raise refusal(name, "True or False", value)
    return bool(value)


def number(value: object, name: str) -> float:
    array = real_array(value)
    if array is None or array.ndim != 0 or not math.isfinite(array):
        raise refusal(name, "a finite number", value)
    return float(array)


def whole_number(value: object, name: str, least: int = 0, most: int = 2**64 - 1) -> int:
    if isinstance(value, float) and value.is_integer() and value < 2**53:
        value = int(value)
    if isinstance(value, (int, np.integer)) and not isinstance(value, bool):
        whole = int(value)
        if least <= whole <= most:
            return whole
    span = f"from {least} to {most}" if most < 2**64 - 1 else f"of {least} or more, in 64 bits"
    raise refusal(name, f"a whole number {span}", value)


def finite_numbers(value: object, name: str, counts: Sequence[int], expected: str) -> list[float]:
    array = real_array(value)
    if array is None or array.ndim > 1 or array.size not in counts or not np.isfinite(array).all():
        raise refusal(name, expected, value)
    return [float(entry) for entry in array.flat]


def vector(value: object, name: str) -> list[float]:
    return finite_numbers(value, name, [3], "three finite numbers")


def factors(value: object, name: str) -> list[float]:
    if name == "skin":
        return finite_numbers(value, name, [1, 2], "one thickness or two")
    given = finite_numbers(value, name, [1, 3], "one factor or three")
    return given * (3 // len(given))


def text(value: object, name: str) -> bytes:
    if not isinstance(value, str):
        raise refusal(name, "a string", value)
    return value.encode(errors="surrogateescape")


def choice(value: object, name: str, choices: Sequence[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise refusal(name, "one of " + ", ".join(map(repr, choices)), value)
    return value


def check_block_format(name: str) -> None:
    choice(name, "format", BLOCK_FORMATS)


def path_bytes(path: Path) -> bytes:
    if not isinstance(path, (str, bytes, os.PathLike)) or b"\0" in os.fsencode(path):
        raise refusal("a path", "a str or os.PathLike with no zero byte", path)
    return os.fsencode(path)


def is_same_file(first: Path, second: Path) -> bool:
    return os.path.isfile(first) and os.path.isfile(second) and os.path.samefile(first, second)


def protect(inputs: Iterable[Path], output: Path | None) -> None:
    if output is not None and any(is_same_file(output, name) for name in inputs):
        raise Error(f"the output would overwrite the input {os.fsdecode(output)}")


def entries(value: object, rows: int, columns: int) -> list[float]:
    """The entries of a vector or matrix, by rows."""
    shape = (rows,) if columns == 1 else (rows, columns)
    array = real_array(value)
    if array is None or array.shape != shape:
        raise Error(f"expected numbers in the shape {shape}, not {reprlib.repr(value)}")
    return [float(entry) for entry in array.flat]


def array_of(by_rows: list[float], columns: int) -> Array:
    """A copy, and read-only so that `body.velocity[0] = 1` cannot pass for a change."""
    array = np.array(by_rows).reshape((-1,) if columns == 1 else (-1, columns))
    array.flags.writeable = False
    return array


def describe(owner: object, names: str) -> str:
    """A repr of these attributes, on one line."""
    values = ((name, getattr(owner, name)) for name in names.split())
    shown = (f"{n}={v.tolist() if isinstance(v, np.ndarray) else v!r}" for n, v in values)
    return f"{type(owner).__name__}({', '.join(shown)})"
