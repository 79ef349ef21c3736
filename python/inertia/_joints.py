"""Bodies with joints, the dynamics of a whole robot, and the diff of two robots' files."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._errors import Error
from ._results import Finding, Inertial, Record, Texts, _Report
from ._robot import JointCost, joint_costs, robot_options
from ._values import (
    Array,
    Path,
    choice,
    finite_numbers,
    flag,
    number,
    path_bytes,
    refusal,
    text,
    whole_number,
)

_JOINTS = ("fixed", "revolute", "continuous", "prismatic", "floating", "planar", "ball")
_GRAVITY = (0.0, 0.0, -9.81)


@dataclass(frozen=True)
class Segment:
    """A rigid part, and the joint that it hangs by. `parent` is an index, or None for the world.

    `position` and `quaternion` (wxyz) place it in its parent, with the joint at `reference`.
    `body`, `axis` and `anchor` are in its own frame.
    """

    body: _core.MassProperties | Inertial | None = None
    parent: int | None = None
    joint: str = "fixed"
    position: ArrayLike = (0, 0, 0)
    quaternion: ArrayLike = (1, 0, 0, 0)
    axis: ArrayLike = (1, 0, 0)
    anchor: ArrayLike = (0, 0, 0)
    reference: float = 0


def _checked(segment: object) -> Segment:
    if not isinstance(segment, Segment):
        raise refusal("a segment", "a Segment", segment)
    if not isinstance(segment.body, (_core.MassProperties, Inertial, type(None))):
        raise refusal("body", "MassProperties, an Inertial or None", segment.body)
    return replace(
        segment,
        parent=None if segment.parent is None else whole_number(segment.parent, "parent"),
        joint=choice(segment.joint, "joint", _JOINTS),
        reference=number(segment.reference, "reference"),
    )


def _unpacked(entries: bytes) -> Array:
    return np.frombuffer(entries, np.float64).copy()


class ArticulatedBody:
    """A tree of segments. Each vector has a number for each coordinate, in the segments' order."""

    def __init__(self, segments: Iterable[Segment]) -> None:
        self._body = _core.Articulated([_checked(segment) for segment in segments])
        #: For one that was read: the coordinates' names, each link's segment, and any doubts.
        self.names: list[str] = []
        self.links: dict[str, int] = {}
        self.findings: list[Finding] = []

    @classmethod
    def read(
        cls, file: Path, *, floating: bool = False, packages: Mapping[str, Path] | None = None
    ) -> ArticulatedBody:
        """From a robot's file. With `floating`, its root hangs by a floating joint."""
        body = cls([])
        body._body, body.names, body.links, findings = _core.read_articulated(
            path_bytes(file), flag(floating, "floating"), robot_options(packages, None, None)
        )
        body.findings = [Finding({"code": code, "message": words}) for code, words in findings]
        return body

    @property
    def coordinates(self) -> int:
        """How many there are."""
        return self._body.coordinates()

    def _vector(self, value: ArrayLike, name: str) -> list[float]:
        count = self.coordinates
        return finite_numbers(value, name, [count], f"{count} finite numbers")

    def _segment(self, segment: int | str) -> int:
        if isinstance(segment, str):
            return self.links[choice(segment, "a link's name", list(self.links))]
        return whole_number(segment, "segment")

    def poses(self, position: ArrayLike) -> Array:
        """A row for each segment: its origin in the world, and then its quaternion (wxyz)."""
        return _unpacked(self._body.poses(self._vector(position, "position"))).reshape(-1, 7)

    def whole_body(self, position: ArrayLike) -> Inertial:
        """All segments as one, in the world's frame."""
        return Inertial(self._body.whole_body(self._vector(position, "position")))

    def mass_matrix(self, position: ArrayLike) -> Array:
        """M, such that the kinetic energy is v @ M @ v / 2."""
        entries = _unpacked(self._body.mass_matrix(self._vector(position, "position")))
        return entries.reshape(self.coordinates, self.coordinates)

    def gravity_torque(self, position: ArrayLike, gravity: ArrayLike = _GRAVITY) -> Array:
        """What holds the body still."""
        zero = np.zeros(self.coordinates)
        return self.inverse_dynamics(position, zero, zero, gravity)

    def inverse_dynamics(
        self,
        position: ArrayLike,
        velocity: ArrayLike,
        acceleration: ArrayLike,
        gravity: ArrayLike = _GRAVITY,
    ) -> Array:
        """The torques that give this acceleration."""
        state = self._vector(position, "position"), self._vector(velocity, "velocity")
        wanted = self._vector(acceleration, "acceleration")
        return _unpacked(self._body.inverse_dynamics(*state, wanted, gravity))

    def forward_dynamics(
        self,
        position: ArrayLike,
        velocity: ArrayLike,
        torque: ArrayLike,
        gravity: ArrayLike = _GRAVITY,
    ) -> Array:
        """The acceleration that these torques give. Raises Error unless M is positive definite."""
        state = self._vector(position, "position"), self._vector(velocity, "velocity")
        applied = self._vector(torque, "torque")
        return _unpacked(self._body.forward_dynamics(*state, applied, gravity))

    def advanced(self, position: ArrayLike, step: ArrayLike) -> Array:
        """The position after a short step, which is a velocity times a time."""
        start = self._vector(position, "position")
        return _unpacked(self._body.advanced(start, self._vector(step, "step")))

    def jacobian(
        self, position: ArrayLike, segment: int | str, point: ArrayLike = (0, 0, 0)
    ) -> Array:
        """From the velocity to [v, ω] in the world's axes, for a point in the segment's frame."""
        place = self._vector(position, "position"), self._segment(segment)
        return _unpacked(self._body.jacobian(*place, point)).reshape(-1, 6).T

    def contact_jacobian(
        self, position: ArrayLike, segment: int | str, point: ArrayLike, normal: ArrayLike
    ) -> Array:
        """From the velocity to that point's speed along `normal`, which is in the world's axes."""
        place = self._vector(position, "position"), self._segment(segment)
        return _unpacked(self._body.contact(*place, point, normal))

    def effective_mass(self, position: ArrayLike, contact_jacobian: ArrayLike) -> float:
        """1 / (J M⁻¹ Jᵀ), which is infinite if the point cannot move that way."""
        row = self._vector(contact_jacobian, "contact_jacobian")
        return self._body.effective_mass(self._vector(position, "position"), row)


class ContactResponse(Record):
    """`effective_mass` is infinite if the point cannot move that way, and None if there is none."""

    _shown = "jacobian effective_mass"
    jacobian: Array
    effective_mass: float | None


class RobotDynamics(_Report):
    """A whole robot at one pose, in its own frame."""

    _shown = "file joints mass findings"
    file: str
    robot: str
    joints: list[str]
    coordinates: list[str]
    position: Array
    mass: float
    center_of_mass: Array
    inertia: Array
    mass_matrix: Array
    gravity_torque: Array
    contact: ContactResponse | None
    findings: list[Finding]

    def __init__(self, texts: Texts) -> None:
        fields = json.loads(texts["fields"])
        self.joints, self.coordinates = fields.pop("joints"), fields.pop("coordinates")
        contact = fields.pop("contact")
        if contact and not any(contact["jacobian"]):
            contact["effective_mass"] = math.inf
        self.contact = contact and ContactResponse(contact)
        Record.__init__(self, fields)
        self._texts = texts


def _typed(value: object, name: str) -> list[bytes]:
    is_list = isinstance(value, (list, tuple)) or (isinstance(value, np.ndarray) and value.ndim > 0)
    entries: Any = value if is_list else [value]
    return [text(x if isinstance(x, str) else repr(number(x, name)), name) for x in entries]


def _mapping(given: object, name: str) -> dict[bytes, object]:
    if not isinstance(given, (Mapping, type(None))):
        raise refusal(name, "a mapping by name", given)
    return {text(key, "a name"): value for key, value in (given or {}).items()}


def robot_dynamics(
    file: Path,
    joints: Mapping[str, float | str | Sequence[float | str]] | None = None,
    *,
    floating: bool = False,
    link: str | None = None,
    contact: ArrayLike | None = None,
    normal: ArrayLike | None = None,
    packages: Mapping[str, Path] | None = None,
) -> RobotDynamics:
    """A robot's mass properties, mass matrix and gravity torques, with `joints` at these values.

    `contact` is a point in the frame of `link`, and `normal` is in the robot's.
    """
    where = None
    if link is not None or contact is not None or normal is not None:
        if link is None or contact is None or normal is None:
            raise Error("a contact is given by link=, contact= and normal= together")
        where = (text(link, "link"), contact, normal)
    values = {
        name: _typed(value, "a joint's value") for name, value in _mapping(joints, "joints").items()
    }
    options = robot_options(packages, None, None)
    freed = flag(floating, "floating")
    return RobotDynamics(_core.report_dynamics(path_bytes(file), values, freed, where, options))


class LinkDiff(Record):
    """The verdict on the body that a link is part of. `error` is infinite if one file lacks it."""

    _shown = "error agrees"
    error: float
    agrees: bool
    body: str


@dataclass(frozen=True)
class BodyDiff:
    """Each pair is of the first file and the second. The inertials are in the first's frame."""

    links: tuple[list[str], list[str]]
    inertials: tuple[Inertial | None, Inertial | None]
    causes: list[Finding]


def _body_diff(fields: Mapping[str, Any]) -> BodyDiff:
    a, b = (fields[side] or {"links": [], "declared": None} for side in "ab")
    first, second = (side["declared"] and Inertial(side["declared"]) for side in (a, b))
    causes = [Finding(cause) for cause in fields["causes"]]
    return BodyDiff((a["links"], b["links"]), (first, second), causes)


class RobotDiff(_Report):
    """Whether two files give a robot the same inertials, and if not, why and at what cost."""

    _shown = "files agrees"
    files: list[str]
    tolerance: float
    agrees: bool
    masses: Array
    links: dict[str, LinkDiff]
    bodies: dict[str, BodyDiff]
    costs: dict[str, JointCost]
    findings: list[Finding]

    def __init__(self, texts: Texts) -> None:
        fields = json.loads(texts["fields"])
        self.files = fields.pop("files")
        self.links = {
            name: LinkDiff({**link, "error": math.inf} if link["error"] is None else link)
            for name, link in fields.pop("links").items()
        }
        self.bodies = {name: _body_diff(body) for name, body in fields.pop("bodies").items()}
        self.costs = joint_costs(fields.pop("costs"))
        Record.__init__(self, fields)
        self._texts = texts


def diff_robots(
    first: Path,
    second: Path,
    *,
    tolerance: float = 1e-3,
    pairs: Mapping[str, str] | None = None,
    packages: Mapping[str, Path] | None = None,
) -> RobotDiff:
    """Compare the inertials of two files, in any formats. A difference raises nothing.

    `pairs` gives the second file's name for links of the first that it calls something else.
    """
    names = {name: text(other, "a link's name") for name, other in _mapping(pairs, "pairs").items()}
    files = path_bytes(first), path_bytes(second)
    options = robot_options(packages, None, None)
    return RobotDiff(_core.report_diff(*files, number(tolerance, "tolerance"), names, options))
