"""The keywords that stand for the library's table of options."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from . import _core
from ._values import (
    factors,
    flag,
    number,
    parsed,
    path_bytes,
    real_array,
    refusal,
    text,
    vector,
    whole_number,
)

Settings = dict[str, Any]

_QUANTITIES = _core.option_quantities()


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


def _words(words: object, name: str) -> list[bytes]:
    if isinstance(words, str):
        words = [words]
    if not isinstance(words, Iterable):
        raise refusal(name, "a name or a pattern, or a list of them", words)
    listed = [text(word, name) for word in words]
    if name == "only" and not listed:
        raise refusal(name, "at least one name or pattern", words)
    return listed


_CONVERTERS: dict[str, Callable[[object, str], object]] = {
    "flag": flag,
    "word": text,
    "number": number,
    "whole_number": whole_number,
    "vector": vector,
    "factors": factors,
    "field": _density_field,
    "named_densities": _part_densities,
    "words": _words,
}


def in_si(value: object, quantity: str, name: str, length_unit: bytes = b"m") -> object:
    """`value` with its strings as numbers in SI units, but for a length in `length_unit`."""
    if quantity == "none":
        return value
    return parsed(value, lambda word: _core.parse_quantity(word, quantity, name, length_unit))


def listed(value: object) -> object:
    """A vector may be one string, as on the command line: "10mm,-20mm,0"."""
    return value.split(",") if isinstance(value, str) and "," in value else value


def _converted(value: object, name: str, kind: str) -> object:
    if kind in ("number", "vector", "factors"):
        value = in_si(value if kind == "number" else listed(value), _QUANTITIES[name], name)
    return _CONVERTERS[kind](value, name)


def settings_from(keywords: Mapping[str, Any]) -> Settings:
    """The options among `keywords` that are given, in the types that the compiled module reads."""
    settings = {
        name: _converted(keywords[name], name, kind)
        for name, kind in _core.option_kinds()
        if keywords.get(name) is not None
    }
    if keywords.get("materials") is not None:
        settings["materials"] = path_bytes(keywords["materials"])
    if keywords.get("show_units") is not None:
        settings["show_units"] = text(keywords["show_units"], "show_units")
    return {name: value for name, value in settings.items() if value is not False}
