"""The objects of the JSON output, with its keys as attributes."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any, ClassVar, Protocol

import numpy as np

from . import _core
from ._errors import Error
from ._mesh import Mesh, unpacked_mesh
from ._values import Array, check_block_format, describe, whole_number


class Texts(Protocol):
    """A result in each format by name, and under "fields" as JSON whose messages name keywords.

    The compiled module renders each when it is asked for. Pickled, it becomes a dict of them all.
    """

    def __getitem__(self, name: str, /) -> str: ...


class Record:
    _shown: ClassVar[str]

    def __init__(self, fields: Mapping[str, Any]) -> None:
        vars(self).update((key, _attribute(key, value)) for key, value in fields.items())

    def __repr__(self) -> str:
        return describe(self, self._shown)

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        own, others = vars(self), vars(other)
        return own.keys() == others.keys() and all(
            np.array_equal(own[key], others[key])
            if isinstance(own[key], np.ndarray)
            else own[key] == others[key]
            for key in own
            if key != "_texts"
        )


class _Report(Record):
    """A whole result, which can be written as the command line would."""

    schema: int

    def __init__(self, texts: Texts) -> None:
        super().__init__(json.loads(texts["fields"]))
        self._texts = texts

    def __str__(self) -> str:
        return self._texts["text"].rstrip("\n")

    def to_json(self) -> str:
        """The line that `--format json` prints, with its newline."""
        return self._texts["json"]

    def to_dict(self) -> dict[str, Any]:
        """The JSON object, with lists for vectors and matrices."""
        return dict(json.loads(self.to_json()))


class Finding(Record):
    """What was wrong with an input, where, and what was done."""

    _shown = "code message"
    code: str
    message: str
    count: int | None = None
    size: float | None = None
    places: Array = np.empty((0, 2, 3))
    effect: float | None = None


class Material(Record):
    """A row of the table of materials."""

    _shown = "density description"
    density: float
    description: str
    source: str


class CrossCheck(Record):
    """The Monte Carlo estimate. `agrees` is None where the samples were too few to tell."""

    _shown = "agrees standard_error samples"
    volume: float
    center_of_mass: Array
    inertia: Array
    standard_error: float
    samples: int
    agrees: bool | None


class Inertial(Record):
    """A mass, its centre, and the tensor about that centre. They may be impossible."""

    _shown = "mass center_of_mass inertia"
    mass: float
    center_of_mass: Array
    inertia: Array
    #: In an audit, of the link's geometry if it has any, and what the mass then implies.
    volume: float | None = None
    density: float | None = None

    @property
    def properties(self) -> _core.MassProperties:
        """The same values, to move, scale and add. Raises Error if no body has them."""
        return _core.MassProperties(self.mass, self.center_of_mass, self.inertia)


class Body(Inertial):
    """A solid's volume and mass properties."""

    _shown = "volume mass center_of_mass"
    volume: float


class Part(Body):
    """A connected piece of a mesh, or an entry of an assembly."""

    _shown = "name volume mass center_of_mass"
    share: float
    triangles: int
    bounds: Array
    density: float | None
    name: str | None = None
    # Only in an assembly.
    file: str | None = None
    subtract: bool | None = None
    status: str | None = None
    density_assumed: bool | None = None
    mass_share: float | None = None
    inertia_share: float | None = None
    inertia_contribution: Array | None = None
    parts: list[Part] | None = None


class _Solid(_Report, Body):
    status: str
    surface_area: float
    density: float | None
    density_assumed: bool
    units: str
    units_assumed: bool
    bounds: Array
    principal_moments: Array
    principal_axes: Array
    principal_quaternion: Array
    mass_matrix: Array
    findings: list[Finding]
    inertia_about: Array | None = None
    moment_about_axis: float | None = None

    @property
    def properties(self) -> _core.MassProperties:
        """The same values, to move, scale and add, or to make a RigidBody of."""
        # The principal moments hold what the rounded tensor of a needle has lost.
        return _core.with_principal(
            self.mass,
            self.center_of_mass,
            self.inertia,
            self.principal_moments,
            self.principal_axes,
        )

    def to_block(self, format: str) -> str:
        """What `--format` prints for "urdf", "sdf", "mjcf", "usd" or "gltf"."""
        check_block_format(format)
        return self._texts[format]


class Result(_Solid):
    """What analyze() finds, in SI units and the mesh's own axes."""

    _shown = "file status volume mass center_of_mass relative_error"
    file: str
    body: str | None = None
    triangles: int
    relative_error: float
    mass_range: Array | None = None
    overlap_test: str
    true_surfaces: bool | None = None
    cross_check: CrossCheck | None
    parts: list[Part] | None = None
    hull: Body | None = None
    box: Body | None = None


class CheckFailed(Error):
    """What `strict` or `max_error` asks for does not hold, or the cross-check disagreed."""

    result: Result


class PrimitiveResult(_Solid):
    """A shape's values in closed form. Its dimensions are in metres."""

    _shown = "shape dimensions volume mass"
    shape: str
    dimensions: dict[str, float | list[float]]

    def mesh(self, segments: int = 64) -> Mesh:
        """A closed mesh in metres, with `segments` steps to a full circle."""
        lengths = {name: np.ravel(value).tolist() for name, value in self.dimensions.items()}
        steps = whole_number(segments, "segments", 0, 2**31 - 1)
        return unpacked_mesh(*_core.mesh_of_primitive(self.shape, lengths, steps))


class LinkAudit(Record):
    """One link's verdict: "ok", "unchecked", "suspect" or "impossible"."""

    _shown = "verdict findings"
    verdict: str
    findings: list[Finding]
    declared: Inertial | None
    computed: Result | None
    line: int
    inertial_source: str
    source: str | None = None


class RobotAudit(_Report):
    """A URDF's links by name, in the order of the file."""

    _shown = "file robot links"
    file: str
    robot: str
    links: dict[str, LinkAudit]
    findings: list[Finding]

    def __init__(self, texts: Texts, computed: Mapping[str, Texts]) -> None:
        super().__init__(texts)
        for name, link in self.links.items():
            link.computed = Result(computed[name]) if name in computed else None


_RECORDS: dict[str, type[Record]] = {
    "findings": Finding,
    "parts": Part,
    "cross_check": CrossCheck,
    "hull": Body,
    "box": Body,
    "declared": Inertial,
    "before": Inertial,
    "after": Inertial,
}


def _attribute(key: str, value: Any) -> object:
    if value is None:
        return None
    if key in _RECORDS:
        record = _RECORDS[key]
        return [record(item) for item in value] if isinstance(value, list) else record(value)
    if key == "links":
        return {name: LinkAudit(link) for name, link in value.items()}
    if key in ("names", "assumed_densities"):
        return value
    if key == "places":
        return np.array(value, np.float64).reshape(-1, 2, 3)
    if key == "mass":
        return float(value)
    return np.array(value, np.float64) if isinstance(value, list) else value
