"""The command line, with the options of `inertia INPUT...`."""

from __future__ import annotations

import argparse
import contextlib
from collections.abc import Callable

from .. import _core
from .._options import Settings, settings_from


def number(word: str) -> float | str:
    """One with a unit is left for settings_from()."""
    with contextlib.suppress(ValueError):
        return float(word)
    return word


def whole_number(word: str) -> float:
    with contextlib.suppress(ValueError):
        return int(word)
    return float(word)


def numbers(word: str) -> list[float | str]:
    return [number(entry) for entry in word.split(",")]


def named_density(word: str) -> tuple[str, str | float]:
    name, _, material = word.rpartition("=")
    if not name or not material:
        raise argparse.ArgumentTypeError("must be NAME=MATERIAL or NAME=DENSITY")
    return name, number(material)


_READERS: dict[str, Callable[[str], object]] = {
    "word": str,
    "number": number,
    "whole_number": whole_number,
    "vector": numbers,
    "factors": numbers,
    "field": str,
    "named_densities": named_density,
    "words": str,
}
# The kind of each option. Dask gives each task one core, so --threads means another thing here.
_KINDS = {
    "--" + name.replace("_", "-"): kind for name, kind in _core.option_kinds() if name != "threads"
}


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m inertia.cluster",
        usage="%(prog)s [--scheduler ADDRESS] INPUT... [-o FILE] [OPTION...]",
        description="Prints what 'inertia INPUT... --format json' does, computed on a Dask "
        "cluster. Each worker must see the files at the same paths.",
        epilog="Exit status: 0 done, 1 a check failed, 2 wrong usage, 3 an input, the output or "
        "the cluster failed.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("inputs", nargs="*", metavar="INPUT", help="a mesh, an assembly, or a folder of them")
    add("--scheduler", metavar="ADDRESS", help="as tcp://HOST:PORT (default: a local cluster)")
    add("--files-from", metavar="LIST", help="more inputs, one on each line; - is standard input")
    add("-o", "--output", metavar="FILE", help="write there, whole or not at all")
    add("--format", choices=["json"], help="the only one here")
    add("--threads", type=int, default=0, metavar="N", help="of the local cluster (default: all)")
    add("--version", action="version", version=f"inertia {_core.version}")
    shared = parser.add_argument_group("as in 'inertia --help'")
    shared.add_argument("--materials", metavar="FILE")
    shared.add_argument("--bodies", action="store_true")
    for option, kind in _KINDS.items():
        if kind == "flag":
            shared.add_argument(option, action="store_true")
        else:
            shared.add_argument(option, type=_READERS[kind], action="append", metavar="VALUE")
    return parser


def _joined(words: list[str]) -> list[str]:
    """argparse would take the value in `--about -1,0,0` for an option."""
    joined: list[str] = []
    for word in words:
        if joined and _KINDS.get(joined[-1], "flag") != "flag" and not word.startswith("--"):
            joined[-1] += "=" + word
        else:
            joined.append(word)
    return joined


def parse(words: list[str]) -> tuple[argparse.Namespace, Settings]:
    """Exits with status 2, or raises Error, if the words make no sense."""
    parser = _parser()
    end = words.index("--") if "--" in words else len(words)
    arguments = parser.parse_intermixed_args(_joined(words[:end]))
    arguments.inputs = [*arguments.inputs, *words[end + 1 :]]
    if not arguments.inputs and arguments.files_from is None:
        parser.error("no input: name a mesh file or a folder")
    if "-" in arguments.inputs:
        parser.error("the workers cannot read standard input")
    if "" in (arguments.output, arguments.scheduler):
        parser.error("--output and --scheduler cannot be empty")
    if not arguments.format and (arguments.output or "").lower().endswith(".csv"):
        parser.error("the only format here is JSON, so name the output .jsonl")

    given = dict(vars(arguments))
    if arguments.part:
        given["part"] = dict(arguments.part)
        if len(given["part"]) != len(set(arguments.part)):
            parser.error("a part is given twice, with different densities")
    for name, values in given.items():
        if isinstance(values, list) and name not in ("inputs", "only", "exclude"):
            if any(value != values[0] for value in values[1:]):
                parser.error(f"--{name.replace('_', '-')} is given twice, with different values")
            given[name] = values[0]
    settings = settings_from(given)
    _core.check_flags(settings)
    return arguments, {**settings, "threads": 1, "bodies": arguments.bodies}
