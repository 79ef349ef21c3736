"""Generates the meshes, and keeps them in the build folder for the next run."""

import math
import os
import sys
from dataclasses import dataclass
from pathlib import Path

from timing import run_once

GENERATOR_SOURCE = Path(__file__).with_name("make_mesh.cpp")


@dataclass(frozen=True)
class Ring:
    """The steps around a ring, and around its tube."""

    around_ring: int
    around_tube: int

    @property
    def triangles(self) -> int:
        return 2 * self.around_ring * self.around_tube


MEDIUM = Ring(250, 100)
LARGE = Ring(2000, 500)
HUGE = Ring(6250, 1600)


def ring_of_about(triangles: float) -> Ring:
    around_tube = round(math.sqrt(triangles / 5))
    return Ring(round(triangles / 2 / around_tube), around_tube)


# From 1,000 to 50,000 triangles, evenly on a logarithmic scale, in a scattered order.
PARTS = [ring_of_about(1000 * 50 ** (i * 377 % 1000 / 999)) for i in range(1000)]


@dataclass(frozen=True)
class Inputs:
    """Each file that this hands out is in the page cache."""

    build: Path

    def mesh(self, ring: Ring, extension: str = "obj", kind: str = "sound") -> Path:
        name = f"{kind}-{ring.around_ring}x{ring.around_tube}.{extension}"
        return self._provide(self.build / "bench/meshes" / name, ring, kind)

    def parts(self) -> Path:
        """A folder that has PARTS in the order of their names."""
        folder = self.build / "bench/meshes/parts"
        print("Preparing the parts", file=sys.stderr)
        for number, ring in enumerate(PARTS):
            self._provide(folder / f"{number:03}.stl", ring, "sound")
        return folder

    def hard(self, kind: str, size: int) -> Path:
        """One of hard_inputs.py, from a process of its own, whose memory counts for no program."""
        path = self.build / f"bench/meshes/{kind}-{size}.{'urdf' if kind == 'spheres' else 'stl'}"
        path.parent.mkdir(parents=True, exist_ok=True)
        run_once(
            [sys.executable, Path(__file__).with_name("hard_inputs.py"), path, kind, str(size)]
        )
        return path

    def _provide(self, path: Path, ring: Ring, kind: str) -> Path:
        changed = max(source.stat().st_mtime for source in (GENERATOR_SOURCE, Path(__file__)))
        if not path.exists() or path.stat().st_mtime < changed:
            path.parent.mkdir(parents=True, exist_ok=True)
            unfinished = self.build / f"bench/meshes/unfinished{path.suffix}"
            steps = str(ring.around_ring), str(ring.around_tube)
            run_once([self.build / "bench/bench_make_mesh", unfinished, kind, *steps])
            unfinished.replace(path)
        with path.open("rb") as file:
            os.fsync(file.fileno())  # Keeps the disk quiet while programs are timed.
            while file.read(1 << 20):
                pass
        return path
