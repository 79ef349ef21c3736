"""The keywords that stand for the library's table of options."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from . import _core
from ._values import factors, flag, number, real_array, refusal, text, vector, whole_number

Settings = dict[str, Any]


def _density_field(field: object, name: str) -> bytes | Callable[[float, float, float], float]:
    if isinstance(field, str):
        return text(field, name)
    if not callable(field):
        raise refusal(name, "a formula, or a callable of x, y and z", field)
    function = field

    def density_at(x: float, y: float, z: float) -> float:
        density = function(x, y, z)
        if isinstance(density, float) or type(density) is int:
            return float(density)
        array = real_array(density)
        if array is None or array.ndim != 0:
            raise refusal(f"what {name} returns", "a number", density)
        return float(array)

    return density_at


def _part_densities(parts: object, name: str) -> dict[bytes, bytes | float]:
    if not isinstance(parts, Mapping):
        raise refusal(name, "a mapping such as {'axle': 'steel', 'tyre': 1100}", parts)
    return {
        text(part, "a part's name"): (
            text(value, name) if isinstance(value, str) else number(value, f"{name}[{part!r}]")
        )
        for part, value in parts.items()
    }


_CONVERTERS: dict[str, Callable[[object, str], object]] = {
    "flag": flag,
    "word": text,
    "number": number,
    "whole_number": whole_number,
    "vector": vector,
    "factors": factors,
    "field": _density_field,
    "named_densities": _part_densities,
}


def settings_from(keywords: Mapping[str, object]) -> Settings:
    """The options among `keywords` that are given, in the types that the compiled module reads."""
    settings = {
        name: _CONVERTERS[kind](keywords[name], name)
        for name, kind in _core.option_kinds()
        if keywords.get(name) is not None
    }
    return {name: value for name, value in settings.items() if value is not False}
