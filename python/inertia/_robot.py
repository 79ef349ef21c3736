"""Checking and mending the inertials of a robot's file."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from . import _core
from ._errors import Error
from ._options import Settings, settings_from
from ._results import Inertial, Record, RobotAudit
from ._values import (
    Path,
    choice,
    flag,
    is_same_file,
    number,
    path_bytes,
    protect,
    refusal,
    text,
)


class LinkFix(Record):
    """What was done to a link, or why it was left. The verdict is that from before."""

    _shown = "verdict rewritten message"
    verdict: str
    rewritten: bool
    message: str
    verdict_after: str
    before: Inertial | None
    after: Inertial | None


@dataclass(frozen=True)
class LoadChange:
    """Over many poses: the largest change, the largest values, and the link that does most."""

    change: float
    before: float
    after: float
    link: str | None


@dataclass(frozen=True)
class JointCost:
    """What a joint feels of changed inertials: in N and kg if it slides, else in N·m and kg·m²."""

    slides: bool
    gravity_torque: LoadChange
    inertia: LoadChange


def joint_costs(fields: Mapping[str, Any]) -> dict[str, JointCost]:
    return {
        name: JointCost(
            cost["slides"], LoadChange(**cost["gravity_torque"]), LoadChange(**cost["inertia"])
        )
        for name, cost in fields.items()
    }


class RobotFix(Record):
    """A robot's file with mended inertials, in its own encoding, and the changes as a diff.

    `includes` has the mended copies of included files that `content` names, by their paths.
    """

    _shown = "links"
    links: dict[str, LinkFix]
    content: bytes
    diff: str
    summary: str
    costs: dict[str, JointCost]
    includes: dict[str, bytes]


def robot_options(
    packages: Mapping[str, Path] | None, geometry: str | None, threads: int | None
) -> tuple[dict[bytes, bytes], str, Settings]:
    folders = {}
    for name, folder in (packages or {}).items():
        if not os.path.isdir(path_bytes(folder)):
            raise refusal(f"packages[{name!r}]", "a folder", folder)
        folders[text(name, "a package's name")] = path_bytes(folder)
    kind = "both" if geometry is None else choice(geometry, "geometry", ["visual", "collision"])
    return folders, kind, settings_from({"threads": threads})


def audit_robot(
    file: Path,
    *,
    packages: Mapping[str, Path] | None = None,
    geometry: str | None = None,
    threads: int | None = None,
) -> RobotAudit:
    """Check a robot's inertials against its geometry: "visual", "collision", or by default both.

    `packages` gives the folder of each package://NAME. A link's faults are its verdict and
    findings; Error is raised only if the file cannot be read or is no URDF, SDF or MJCF.
    """
    options = robot_options(packages, geometry, threads)
    return RobotAudit(*_core.report_robot(path_bytes(file), options))


def _link_names(links: object) -> list[bytes]:
    if links is None:
        return []
    names = list(links) if isinstance(links, Iterable) and not isinstance(links, str) else []
    # An empty list would otherwise stand for the default, and so choose links.
    if not names:
        raise refusal("links", "a list of one name or more", links)
    return [text(name, "a link's name") for name in names]


def _kilograms(mass: object, name: str) -> float:
    if isinstance(mass, str):
        return _core.parse_quantity(text(mass, name), "mass", name, b"m")
    return number(mass, name)


def _masses(given: object) -> dict[bytes, float]:
    if given is None:
        return {}
    if not isinstance(given, Mapping):
        raise refusal("link_masses", "a mapping from names to masses", given)
    return {
        text(name, "a link's name"): _kilograms(mass, f"link_masses[{name!r}]")
        for name, mass in given.items()
    }


def fix_robot(
    file: Path,
    output: Path | None = None,
    *,
    links: Iterable[str] | None = None,
    all: bool = False,
    mass: float | str | None = None,
    link_masses: Mapping[str, float | str] | None = None,
    packages: Mapping[str, Path] | None = None,
    geometry: str | None = None,
    threads: int | None = None,
) -> RobotFix:
    """Rewrite a robot's wrong inertials, or those of `links`, or `all`. Every other byte stays.

    `link_masses` are weighed masses by name, and `mass` is the robot's total.
    The result is written, whole or not at all, only if there is an `output`, which may be `file`.
    An included file is never changed: its mended copy is written beside `output`.
    """
    names = _link_names(links)
    if flag(all, "all") and names:
        raise Error("links= and all=True cannot be given together")
    source, target = path_bytes(file), path_bytes(file if output is None else output)
    options = robot_options(packages, geometry, threads)
    wanted = (
        names,
        bool(all),
        None if mass is None else _kilograms(mass, "mass"),
        _masses(link_masses),
    )
    content, diff, summary, changes, consulted, costs, copies = _core.fix_robot(
        source, target, wanted, options
    )
    if output is not None and (diff or not is_same_file(source, target)):
        protect(consulted, target)
        _core.protect_model(target, True)
        written = _core.OutputFile(target)
        written.write(content)
        # The copies come first, so that the file never names one that is not there.
        for name, copy in copies.items():
            included = _core.OutputFile(name)
            included.write(copy)
            included.commit()
        written.commit()
    fix = RobotFix({"content": content, "diff": diff, "summary": summary})
    fix.links = {name: LinkFix(fields) for name, fields in changes.items()}
    fix.includes = {os.fsdecode(name): copy for name, copy in copies.items()}
    fix.costs = joint_costs(costs)
    return fix
