#!/usr/bin/env python3
"""Counts how well the error limits hold on a folder of real meshes, and how tight they are.

Open meshes are held against the solid in which libigl's generalized winding number passes 1/2.
Sound ones are cut open, and held against trimesh's values for the whole mesh.
"""

import argparse
import json
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import igl  # type: ignore
import numpy as np
import trimesh  # type: ignore
from cuts import CUTS

Result = dict[str, Any]
POINTS_PER_AXIS = 48
MOST_TRIANGLES_TO_CUT = 30_000


@dataclass(frozen=True)
class Body:
    """At a density of 1."""

    volume: float
    center: Any
    inertia: Any

    @staticmethod
    def of_result(result: Result) -> "Body":
        tensor = np.array(result["inertia"]) / result["density"]
        return Body(result["volume"], np.array(result["center_of_mass"]), tensor)

    @staticmethod
    def of_points(points: Any, cell: float) -> "Body":
        center = points.mean(axis=0)
        spread = cell * (points - center).T @ (points - center)
        return Body(cell * len(points), center, np.trace(spread) * np.eye(3) - spread)

    def error_against(self, want: "Body") -> float:
        """The error measure of docs/method.md."""
        moments = np.sqrt(np.diag(want.inertia))
        gyration = np.sqrt(np.trace(want.inertia) / 2 / want.volume)
        return float(
            max(
                abs(self.volume / want.volume - 1),
                np.abs(self.center - want.center).max() / gyration,
                (np.abs(self.inertia - want.inertia) / np.outer(moments, moments)).max(),
            )
        )


@dataclass(frozen=True)
class WindingSolid:
    body: Body
    # The error of sampling it, and the error between the solids at 0.4 and 0.6.
    noise: float
    band: float


def answers(program: Path, folder: Path) -> list[Result]:
    command = [str(program), str(folder), "--format", "json", "--no-check"]
    lines = subprocess.run(command, capture_output=True, check=False).stdout.splitlines()
    return [result for result in map(json.loads, lines) if "error" not in result]


def load(result: Result) -> Any:
    """None unless trimesh reads the same model."""
    try:
        mesh = trimesh.load(result["file"], force="mesh", process=False, skip_materials=True)
    except (ImportError, ValueError, KeyError, IndexError, TypeError):
        return None
    mesh = trimesh.Trimesh(mesh.vertices, mesh.faces)
    return mesh if result["units"] == "m" and len(mesh.faces) > 0 else None


def winding_solid(mesh: Any) -> WindingSolid | None:
    """From one random point in each cell of a grid. None if there is next to no solid."""
    cells = np.indices((POINTS_PER_AXIS,) * 3).reshape(3, -1).T
    jitter = np.random.default_rng(1).random(cells.shape)
    points = mesh.bounds[0] + (cells + jitter) / POINTS_PER_AXIS * mesh.extents
    winding = igl.fast_winding_number(np.array(mesh.vertices), np.array(mesh.faces), points)
    if (winding > 0.6).sum() < 100:
        return None
    cell = float(np.prod(mesh.extents)) / len(points)
    wide, body, narrow = (Body.of_points(points[winding > w], cell) for w in (0.4, 0.5, 0.6))
    halves = [
        Body.of_points(points[(winding > 0.5) & (cells.sum(axis=1) % 2 == half)], 2 * cell)
        for half in (0, 1)
    ]
    noise = 0.002 + 1.5 * halves[0].error_against(halves[1])
    return WindingSolid(body, noise, narrow.error_against(wide))


def share(count: int, total: int) -> str:
    return f"{count} of {total} ({100 * count / max(total, 1):.1f}%)"


def count_against_winding_number(results: list[Result]) -> None:
    compared = beyond = tight = 0
    for result in results:
        mesh = load(result)
        solid = winding_solid(mesh) if mesh is not None else None
        if solid is None:
            continue
        error = Body.of_result(result).error_against(solid.body)
        limit = result["relative_error"]
        compared += 1
        tight += limit <= 0.02 + 3 * solid.band
        if error > limit + solid.noise:
            beyond += 1
            print(f"- {result['file']}: {error:.1%} away, with a limit of {limit:.1%}")
    print(f"\nBeyond their limit from the winding number's solid: {share(beyond, compared)}")
    print(f"Limits within 2% plus three times its band: {share(tight, compared)}")


def cut_open(results: list[Result], folder: Path) -> dict[str, Body]:
    """Writes each sound mesh, cut in each way, and returns the true values by file."""
    truths = {}
    random = np.random.default_rng(2)
    for number, result in enumerate(results):
        if result["status"] != "exact" or result["triangles"] > MOST_TRIANGLES_TO_CUT:
            continue
        mesh = load(result)
        if mesh is None or not mesh.is_volume:
            continue
        for name, cut in CUTS.items():
            if (damaged := cut(mesh, random)) is not None:
                file = folder / f"{name}-{number}-{Path(result['file']).stem}.off"
                file.write_text(trimesh.exchange.off.export_off(damaged, digits=17))
                truths[str(file)] = Body(mesh.volume, mesh.center_mass, mesh.moment_inertia)
    return truths


def count_cut_meshes(program: Path, results: list[Result]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        truths = cut_open(results, Path(folder))
        outcomes = answers(program, Path(folder))
    print("\n| Cut | Within their limit | Median limit over error, where estimated |")
    print("|---|--:|--:|")
    for name in [*CUTS, ""]:
        total = sum(Path(file).name.startswith(name) for file in truths)
        within = 0
        ratios = []
        for result in outcomes:
            if not Path(result["file"]).name.startswith(name):
                continue
            error = Body.of_result(result).error_against(truths[result["file"]])
            # Beyond the rounding of trimesh's own sums.
            within += error <= result["relative_error"] + 1e-9
            if result["status"] == "estimated" and error > 1e-9:
                ratios.append(result["relative_error"] / error)
        median = f"{np.median(ratios):.1f}" if ratios else ""
        print(f"| {name or 'all'} | {share(within, total)} | {median} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    results = answers(arguments.program, arguments.folder)
    count_against_winding_number(results)
    useless = sum(result["relative_error"] > 1 for result in results)
    print(f"Limits over 100%: {share(useless, len(results))}")
    count_cut_meshes(arguments.program, results)


if __name__ == "__main__":
    main()
