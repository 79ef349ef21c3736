#!/usr/bin/env python3
"""Compares the mass of printed parts with the filament that prusa-slicer uses, and prints Markdown.

Exit status: 0 if `--print-settings` is within 5% for every part, 1 if not, 2 if a program fails.
"""

import argparse
import json
import math
import re
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

TARGET = 0.05
GRAMS_PER_CM3 = 1.24
FILAMENT_MM = 1.75

Point = tuple[float, float, float]
Outline = Sequence[tuple[float, float]]
Rings = list[list[Point]]


@dataclass(frozen=True)
class Profile:
    name: str
    layer: float
    first_layer: float
    perimeters: int
    top_layers: int
    bottom_layers: int
    infill: float
    others: tuple[str, ...] = ()
    line_width: float = 0.45

    def flags(self) -> list[str]:
        return [
            f"--layer-height={self.layer}",
            f"--first-layer-height={self.first_layer}",
            f"--perimeters={self.perimeters}",
            f"--top-solid-layers={self.top_layers}",
            f"--bottom-solid-layers={self.bottom_layers}",
            f"--fill-density={100 * self.infill:g}%",
            f"--filament-density={GRAMS_PER_CM3}",
            f"--filament-diameter={FILAMENT_MM}",
            "--skirts=0",
            *self.others,
        ]

    def by_hand(self) -> list[str]:
        """The options that a user would work out from the profile."""
        wall = self.perimeters * self.line_width / 1000
        return [f"--wall={wall}", f"--infill={self.infill}", f"--density={1000 * GRAMS_PER_CM3}"]

    def skin(self) -> str:
        top = self.top_layers * self.layer
        bottom = self.first_layer + (self.bottom_layers - 1) * self.layer
        return f"--skin={top / 1000},{bottom / 1000}"


PROFILES = (
    Profile("The slicer's defaults", 0.3, 0.35, 3, 3, 3, 0.2),
    Profile(
        "0.2 mm layers, 2 perimeters, 15% grid",
        *(0.2, 0.2, 2, 5, 4, 0.15),
        others=(
            "--fill-pattern=grid",
            "--extrusion-width=0.45",
            "--first-layer-extrusion-width=0.42",
            "--ensure-vertical-shell-thickness",
            "--no-extra-perimeters",
            "--no-thick-bridges",
            "--infill-anchor=2.5",
            "--infill-anchor-max=12",
            "--solid-infill-below-area=0",
        ),
    ),
)


def turned(profile: Outline, steps: int = 64) -> Rings:
    """The solid that a counter-clockwise outline in (radius, z) sweeps about z."""
    angles = [2 * math.pi * i / steps for i in range(steps)]
    return [[(r * math.cos(a), r * math.sin(a), z) for a in angles] for r, z in profile]


def extruded(outline: Outline, height: float, top_scale: float = 1) -> Rings:
    """The outline is counter-clockwise, and all of it can be seen from the origin."""
    levels = ((0, 0), (1, 0), (top_scale, height), (0, height))
    return [[(x * scale, y * scale, z) for x, y in outline] for scale, z in levels]


def tilted(rings: Rings, degrees: float) -> Rings:
    c, s = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return [[(x, c * y - s * z, s * y + c * z) for x, y, z in ring] for ring in rings]


def rectangle(x: float, y: float) -> Outline:
    return [(x / 2, -y / 2), (x / 2, y / 2), (-x / 2, y / 2), (-x / 2, -y / 2)]


def arc(center: float, radius: float, start: float, end: float, steps: int = 32) -> Outline:
    angles = [math.radians(start + (end - start) * i / steps) for i in range(steps + 1)]
    return [(round(center + radius * math.cos(a), 9), radius * math.sin(a)) for a in angles]


def gear(teeth: int, root: float, tip: float) -> Outline:
    radii = [root, tip, tip, root] * teeth
    step = 2 * math.pi / len(radii)
    return [(r * math.cos(i * step), r * math.sin(i * step)) for i, r in enumerate(radii)]


ANGLE = [(-3, -3), (47, -3), (47, 3), (3, 3), (3, 32), (-3, 32)]
PARTS = {
    "Block, 40 x 30 x 20": extruded(rectangle(40, 30), 20),
    "Plate, 80 x 50 x 4": extruded(rectangle(80, 50), 4),
    "Angle bracket, lying": tilted(extruded(ANGLE, 30), 90),
    "Gear, 50 across": extruded(gear(20, 21, 25), 10),
    "Pyramid, 50 x 50 x 25": extruded(rectangle(50, 50), 25, top_scale=0.1),
    "Dome, 50 across": turned([(0, 0), *arc(0, 25, 0, 90)]),
    "Ring, 60 across": turned(arc(22, 8, -60, 240)),
    "Cup, 50 x 45": turned([(0, 0), (20, 0), (25, 45), (21, 45), (16, 5), (0, 5)]),
    "Stepped shaft, 50 long": turned(
        [(0, 0), (18, 0), (18, 8), (10, 8), (10, 30), (7, 30), (7, 50), (0, 50)]
    ),
    "Vase, filled, 70 high": turned(
        [(0, 0), *((20 + 7 * math.sin(z / 10), z) for z in range(0, 71, 2)), (0, 70)]
    ),
}


def write_stl(path: Path, rings: Rings) -> None:
    lines = ["solid part"]
    for ring, after in zip(rings, [*rings[1:], rings[0]], strict=True):
        for i in range(len(ring)):
            for corners in (
                (ring[i - 1], ring[i], after[i]),
                (ring[i - 1], after[i], after[i - 1]),
            ):
                if len(set(corners)) < len(corners):
                    continue
                lines += ["facet normal 0 0 0", "outer loop"]
                lines += [f"vertex {x + 0:.5f} {y + 0:.5f} {z + 0:.5f}" for x, y, z in corners]
                lines += ["endloop", "endfacet"]
    path.write_text("\n".join([*lines, "endsolid part\n"]))


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def slice_part(stl: Path, profile: Profile) -> float:
    """Returns the filament in grams, and leaves a project beside the mesh."""
    gcode, project = stl.with_suffix(".gcode"), stl.with_suffix(".3mf")
    output_of("prusa-slicer", *profile.flags(), "--export-gcode", "-o", gcode, stl)
    output_of("prusa-slicer", "--export-3mf", "-o", project, stl)
    report = gcode.read_text().partition("; filament used [mm] = ")[2]
    # Only the slicer's window puts the settings into a project. The G-code ends in the same lines.
    with zipfile.ZipFile(project, "a") as archive:
        settings = re.findall(r"^; \w+ = .*\n", report, re.MULTILINE)
        archive.writestr("Metadata/Slic3r_PE.config", "".join(settings))
    return float(report.split()[0]) * math.pi * FILAMENT_MM**2 / 4 * GRAMS_PER_CM3 / 1000


def grams(program: Path, project: Path, *options: str) -> float:
    answer = json.loads(output_of(program, project, "--format=json", "--tolerance=0.003", *options))
    return 1000 * float(answer["mass"])


def compare(program: Path, profile: Profile, folder: Path) -> bool:
    print(f"\n{profile.name}:\n")
    print("| Part, in mm | Filament | `--print-settings` | `--wall`, `--skin` | `--wall` alone |")
    print("|---|---|---|---|---|")
    met = True
    ways = (["--print-settings"], [*profile.by_hand(), profile.skin()], profile.by_hand())
    for name, rings in PARTS.items():
        stl = folder / "part.stl"
        write_stl(stl, rings)
        filament = slice_part(stl, profile)
        errors = [grams(program, stl.with_suffix(".3mf"), *way) / filament - 1 for way in ways]
        met = met and abs(errors[0]) <= TARGET
        cells = " | ".join(f"{error:+.1%}" for error in errors)
        print(f"| {name} | {filament:.2f} g | {cells} |", flush=True)
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the inertia to run")
    program = parser.parse_args().program.resolve()
    try:
        with tempfile.TemporaryDirectory() as folder:
            met = [compare(program, profile, Path(folder)) for profile in PROFILES]
    except (subprocess.CalledProcessError, OSError, KeyError, ValueError, IndexError) as error:
        print(f"benchmark: {error}\n{getattr(error, 'stderr', '')}", file=sys.stderr)
        return 2
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
