"""Meshes, assemblies and primitives."""

from __future__ import annotations

import json
import os
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, Union, overload

from . import _core
from ._errors import CheckWarning, Error
from ._mesh import (
    Indices,
    Mesh,
    MeshLike,
    packed_faces,
    packed_vertices,
    stated_unit,
    unpacked_mesh,
)
from ._options import Settings, in_si, listed, settings_from
from ._results import CheckFailed, Material, PrimitiveResult, Result
from ._values import Array, Path, finite_numbers, flag, path_bytes, text

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    # Numbers, or strings with a unit.
    Typed = Union[ArrayLike, Sequence[Union[float, str]]]


def _source(
    source: Any, faces: object, vertices: object, settings: Settings
) -> bytes | tuple[Array, Indices, Indices]:
    """A path, or a packed mesh. A mesh object's own unit goes into `settings`."""
    if (source is None) == (vertices is None):
        raise Error("give one of a path, a mesh, or vertices with faces")
    source = vertices if source is None else source
    if isinstance(source, (str, bytes, os.PathLike)):
        if faces is not None:
            raise Error("a file takes no faces; options are keywords, as in density=2700")
        return path_bytes(source)
    if faces is None:
        if not (hasattr(source, "vertices") and hasattr(source, "faces")):
            raise Error(
                "give a path, an object with vertices and faces, or both as arrays; "
                f"not only this {type(source).__name__}"
            )
        if "units" not in settings and (unit := stated_unit(source)):
            settings["units"] = unit
        source, faces = source.vertices, source.faces
    points = packed_vertices(source)
    return (points, *packed_faces(faces, len(points)))


def _checked(texts: _core.Texts, failed: list[str], *, insists: bool) -> Result:
    result = Result(texts)
    if failed:
        subject = result.file if result.body is None else f"{result.file}: {result.body}"
        message = f"{subject}: {'; '.join(failed)}"
        if insists:
            error = CheckFailed(message, "check_failed", result.file)
            error.result = result
            raise error
        warnings.warn(message, CheckWarning, stacklevel=3)
    return result


def _bodies(outcomes: list[_core._Bodies], *, insists: bool) -> list[Result]:
    """Raises for the first body that failed, or else for the first that failed a check."""
    reports = [report for good, _ in outcomes for report in good]
    errors = [fields for _, bad in outcomes for fields in bad]
    try:
        if errors:
            raise Error(*errors[0])
        return [_checked(*report, insists=insists) for report in reports]
    except Error as error:
        error.results = [Result(texts) for texts, _ in reports]
        raise


@overload
def analyze(source: Path, *, bodies: Literal[True], **options: Any) -> list[Result]: ...


@overload
def analyze(
    source: Path | MeshLike | ArrayLike | None = None,
    faces: ArrayLike | Iterable[ArrayLike] | None = None,
    *,
    vertices: ArrayLike | None = None,
    density: float | str | None = None,
    mass: float | str | None = None,
    material: str | None = None,
    units: str | None = None,
    scale: ArrayLike | None = None,
    up: str | None = None,
    only: str | Iterable[str] | None = None,
    exclude: str | Iterable[str] | None = None,
    about: Typed | None = None,
    axis: ArrayLike | None = None,
    shell: float | str | None = None,
    wall: float | str | None = None,
    infill: float | str | None = None,
    skin: Typed | None = None,
    build_direction: ArrayLike | None = None,
    print_settings: bool = False,
    density_field: str | Callable[[float, float, float], float] | None = None,
    part: Mapping[str, str | float] | None = None,
    tolerance: float | str | None = None,
    parts: bool = False,
    hull: bool = False,
    box: bool = False,
    fill_rule: str | None = None,
    exact: bool = False,
    strict: bool = False,
    max_error: float | None = None,
    samples: int | None = None,
    seed: int | None = None,
    no_check: bool = False,
    threads: int | None = None,
    materials: Path | None = None,
    show_units: str | None = None,
    bodies: Literal[False] = False,
) -> Result: ...


def analyze(  # type: ignore[misc]
    source: Path | MeshLike | ArrayLike | None = None,
    faces: ArrayLike | Iterable[ArrayLike] | None = None,
    *,
    vertices: ArrayLike | None = None,
    density: float | str | None = None,
    mass: float | str | None = None,
    material: str | None = None,
    units: str | None = None,
    scale: ArrayLike | None = None,
    up: str | None = None,
    only: str | Iterable[str] | None = None,
    exclude: str | Iterable[str] | None = None,
    about: Typed | None = None,
    axis: ArrayLike | None = None,
    shell: float | str | None = None,
    wall: float | str | None = None,
    infill: float | str | None = None,
    skin: Typed | None = None,
    build_direction: ArrayLike | None = None,
    print_settings: bool = False,
    density_field: str | Callable[[float, float, float], float] | None = None,
    part: Mapping[str, str | float] | None = None,
    tolerance: float | str | None = None,
    parts: bool = False,
    hull: bool = False,
    box: bool = False,
    fill_rule: str | None = None,
    exact: bool = False,
    strict: bool = False,
    max_error: float | None = None,
    samples: int | None = None,
    seed: int | None = None,
    no_check: bool = False,
    threads: int | None = None,
    materials: Path | None = None,
    show_units: str | None = None,
    bodies: bool = False,
) -> Result | list[Result]:
    """Check, repair and integrate a mesh or an assembly.

    Give a path, an object with `vertices` and `faces`, or vertices and faces as two arrays. The
    keywords are the options of `inertia --help`. The default density is 1000 kg/m³. A quantity
    may be a string with its unit, as in mass="54 g".

    With bodies=True, a list with a result for each object, node or CAD part of a file.

    Raises Error for bad input. A cross-check that disagrees gives a CheckWarning; with `strict`,
    that or any status but "exact" raises CheckFailed. So does an error limit over `max_error`.
    """
    settings = settings_from(locals())
    given = _source(source, faces, vertices, settings)
    insists = strict or max_error is not None
    if not flag(bodies, "bodies"):
        return _checked(*_core.report(given, settings), insists=insists)
    if not isinstance(given, bytes):
        raise Error("bodies=True takes a file: arrays name no objects")
    return _bodies([_core.report_bodies(given, settings)], insists=insists)


def bake(model: Path, output: Path, *, overwrite: bool = False, **options: Any) -> list[Result]:
    """Write each body's values into a copy of a glTF model, or of all those below a folder.

    The options are those of analyze() that bear on the values. Returns the results of all bodies.
    Every model is tried before Error or CheckFailed is raised. One that fails a check is not
    written, and a body without a result leaves its node as it was.
    """
    known = {name for name, _ in _core.option_kinds()} | {"materials"}
    for name in options.keys() - (known - {"about", "axis", "parts", "hull", "box"}):
        raise TypeError(f"bake() got an unexpected keyword argument '{name}'")
    outcomes = _core.bake(
        path_bytes(model), path_bytes(output), flag(overwrite, "overwrite"), settings_from(options)
    )
    for _, notes in outcomes:
        for note in notes:
            warnings.warn(note, stacklevel=2)
    return _bodies([bodies for bodies, _ in outcomes], insists=True)


def repaired_mesh(
    source: Path | MeshLike | ArrayLike | None = None,
    faces: ArrayLike | Iterable[ArrayLike] | None = None,
    *,
    vertices: ArrayLike | None = None,
    units: str | None = None,
    scale: ArrayLike | None = None,
    up: str | None = None,
    only: str | Iterable[str] | None = None,
    exclude: str | Iterable[str] | None = None,
    fill_rule: str | None = None,
    exact: bool = False,
    threads: int | None = None,
) -> Mesh:
    """The surface of the solid that analyze() weighs: closed, facing outward, and in metres."""
    settings = settings_from(locals())
    return unpacked_mesh(*_core.repaired_mesh(_source(source, faces, vertices, settings), settings))


def primitive(
    shape: str,
    *,
    density: float | str | None = None,
    mass: float | str | None = None,
    material: str | None = None,
    units: str | None = None,
    about: Typed | None = None,
    axis: ArrayLike | None = None,
    materials: Path | None = None,
    show_units: str | None = None,
    **dimensions: Typed,
) -> PrimitiveResult:
    """A shape's values in closed form, as in primitive("cone", radius=0.02, height=0.1, mass=1)."""
    settings = settings_from(locals())
    unit = settings.get("units", b"m")
    lengths = {
        name: finite_numbers(
            in_si(listed(value), "length", name, unit),
            name,
            [1, 2, 3],
            "one to three finite lengths",
        )
        for name, value in dimensions.items()
    }
    return PrimitiveResult(_core.report_primitive(text(shape, "shape"), lengths, settings))


def materials(file: Path | None = None) -> dict[str, Material]:
    """The table that `material=` looks names up in, with the entries of `file` added."""
    table = json.loads(_core.materials_json(settings_from({"materials": file})))["materials"]
    return {name: Material(row) for name, row in table.items()}
