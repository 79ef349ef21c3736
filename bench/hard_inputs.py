#!/usr/bin/env python3
"""Writes an input on which plain methods take quadratic time or worse."""

import argparse
import math
import random
import struct
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

Point = Sequence[float]
Triangle = Sequence[Point]


def turned(triangles: Iterator[Triangle], angles: Point, shift: Point) -> Iterator[Triangle]:
    def move(point: Point) -> Point:
        x, y, z = point
        for angle in angles:
            cosine, sine = math.cos(angle), math.sin(angle)
            x, y, z = cosine * y + sine * z, cosine * z - sine * y, x
        return x + shift[0], y + shift[1], z + shift[2]

    return ([move(point) for point in triangle] for triangle in triangles)


def tilted(triangles: Iterator[Triangle]) -> Iterator[Triangle]:
    return turned(triangles, (0.5, 0.8, 0.3), (0.3, -0.2, 0.5))


def outline(count: int, waves: int = 0) -> list[Point]:
    angles = (2 * math.pi * i / count for i in range(count))
    polar = ((1 + 0.1 * math.sin(waves * angle), angle) for angle in angles)
    return [(radius * math.cos(angle), radius * math.sin(angle)) for radius, angle in polar]


def prism(rim: Sequence[Point], height: float, top: float = 1) -> Iterator[Triangle]:
    """For each edge: a triangle of the bottom's fan, the wall, and one of the top's fan. The top is
    `top` times the size of the bottom."""
    for p, q in zip(rim, [*rim[1:], rim[0]], strict=True):
        a, b = (*p, 0), (*q, 0)
        c, d = ((top * x, top * y, height) for x, y in (q, p))
        yield from (((0, 0, 0), b, a), (a, b, c))
        if top > 0:
            yield from ((a, c, d), ((0, 0, height), d, c))


def cubes(count: int) -> Iterator[Triangle]:
    dice = random.Random(1)
    square = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
    low, high = ([(x, y, z) for x, y in square] for z in (-0.5, 0.5))
    quads = [low[::-1], high, *([low[i - 1], low[i], high[i], high[i - 1]] for i in range(4))]
    for _ in range(count):
        angles, shift = ([dice.uniform(-x, x) for _ in range(3)] for x in (math.pi, 0.2))
        yield from turned(((q[0], q[i], q[i + 1]) for q in quads for i in (1, 2)), angles, shift)


def gear(triangles: int) -> Iterator[Triangle]:
    return tilted(prism(outline(triangles // 4, 40), 0.3))


def cone(triangles: int) -> Iterator[Triangle]:
    return tilted(prism(outline(triangles // 2), 2, 0))


def frustum(triangles: int) -> Iterator[Triangle]:
    return tilted(prism(outline(triangles // 4), 2, 0.3))


def hole(edges: int) -> Iterator[Triangle]:
    """A cup without its top."""
    return (t for i, t in enumerate(prism(outline(edges, 40), 1)) if i % 4 != 3)


def teeth(edges: int) -> Iterator[Triangle]:
    """The same, with a rim that goes in and out at every corner."""
    rim = [(x * (1 + i % 2 / 5), y * (1 + i % 2 / 5)) for i, (x, y) in enumerate(outline(edges))]
    return (t for i, t in enumerate(prism(rim, 1)) if i % 4 != 3)


def tangle(triangles: int, shake: float = 1) -> Iterator[Triangle]:
    """A ring with its vertices strewn about on a grid, as damaged Draco data decodes."""
    dice = random.Random(1)
    across = math.isqrt(triangles // 4)
    along = triangles // (2 * across)

    def vertex(u: float, v: float) -> Point:
        radius = 1 + 0.35 * math.cos(v)
        point = radius * math.cos(u), radius * math.sin(u), 0.35 * math.sin(v)
        return [round(4096 * (x + dice.uniform(-shake, shake))) / 4096 for x in point]

    grid = [
        [vertex(math.tau * i / along, math.tau * j / across) for j in range(across)]
        for i in range(along)
    ]
    for last, ring in zip([grid[-1], *grid[:-1]], grid, strict=True):
        for j in range(across):
            yield from ((last[j - 1], ring[j - 1], ring[j]), (last[j - 1], ring[j], last[j]))


def spheres(count: int) -> str:
    dice = random.Random(1)
    places = (" ".join(str(dice.uniform(-0.05, 0.05)) for _ in range(3)) for _ in range(count))
    shape = '<geometry><sphere radius="0.05"/></geometry>'
    return (
        '<robot name="made"><link name="heap"><inertial><mass value="2"/><inertia ixx="0.005" '
        'iyy="0.005" izz="0.005" ixy="0" ixz="0" iyz="0"/></inertial>'
        + "".join(f'<collision><origin xyz="{xyz}"/>{shape}</collision>' for xyz in places)
        + "</link></robot>"
    )


MESHES: dict[str, Callable[[int], Iterator[Triangle]]] = {
    "cubes": cubes,
    "gear": gear,
    "cone": cone,
    "frustum": frustum,
    "hole": hole,
    "teeth": teeth,
    "tangle": tangle,
}


def stl_of(triangles: Iterator[Triangle]) -> bytes:
    records = [struct.pack("<12x9f2x", *a, *b, *c) for a, b, c in triangles]
    return struct.pack("<80xI", len(records)) + b"".join(records)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("kind", choices=["spheres", *MESHES])
    parser.add_argument("size", type=int)
    arguments = parser.parse_args()
    if arguments.kind == "spheres":
        arguments.file.write_text(spheres(arguments.size))
    else:
        arguments.file.write_bytes(stl_of(MESHES[arguments.kind](arguments.size)))


if __name__ == "__main__":
    main()
