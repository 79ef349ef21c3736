"""usage: ctypes_test.py LIBRARY HEADER

Calls the shared library as a program does that was built against the first version of the header.
The layouts and numbers here are that promise: never change them to follow the header.
"""

import ctypes as c
import itertools
import math
import re
import subprocess
import sys
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

LIBRARY, HEADER = sys.argv[1:3]
inertia = c.CDLL(LIBRARY)
FLOAT64, UINT32, REPAIR, ESTIMATED, MAY_OVERLAP = 2, 4, 1, 2, 2


class Mesh(c.Structure):
    _fields_ = (
        ("struct_size", c.c_size_t),
        ("vertex_type", c.c_int32),
        ("index_type", c.c_int32),
        ("vertices", c.POINTER(c.c_double)),
        ("vertex_count", c.c_size_t),
        ("vertex_stride", c.c_size_t),
        ("indices", c.POINTER(c.c_uint32)),
        ("index_count", c.c_size_t),
        ("triangle_stride", c.c_size_t),
    )


class Finding(c.Structure):
    _fields_ = (
        ("struct_size", c.c_size_t),
        ("code", c.c_char_p),
        ("message", c.c_char_p),
        ("count", c.c_size_t),
        ("places", c.POINTER(c.c_double * 6)),
        ("place_count", c.c_size_t),
        ("size", c.c_double),
        ("effect", c.c_double),
    )


OnFinding = c.CFUNCTYPE(None, c.POINTER(Finding), c.c_void_p)


class Options(c.Structure):
    _fields_ = (
        ("struct_size", c.c_size_t),
        ("flags", c.c_uint64),
        ("units", c.c_int32),
        ("threads", c.c_uint32),
        ("scale", c.POINTER(c.c_double)),
        ("on_finding", OnFinding),
        ("context", c.c_void_p),
        ("density", c.c_double),
        ("mass", c.c_double),
        ("max_error", c.c_double),
    )


class Result(c.Structure):
    _fields_ = (
        ("struct_size", c.c_size_t),
        ("finding_count", c.c_size_t),
        ("status", c.c_int32),
        ("notes", c.c_uint32),
        ("mass", c.c_double),
        ("center_of_mass", c.c_double * 3),
        ("inertia", c.c_double * 9),
        ("principal_moments", c.c_double * 3),
        ("principal_axes", c.c_double * 9),
        ("principal_rotation", c.c_double * 4),
        ("relative_error", c.c_double),
        ("mass_range", c.c_double * 2),
        ("volume", c.c_double),
        ("surface_area", c.c_double),
        ("density", c.c_double),
    )


def boxes(*spans: tuple[float, float]) -> Mesh:
    """Each is 1 high and 2 wide, and runs along x from one end of its span to the other."""
    points = [
        x for span in spans for corner in itertools.product(span, (0, 2), (0, 1)) for x in corner
    ]
    box = [int(digit) for digit in "013032467475045051237276026064157173"]
    indices = [8 * number + corner for number in range(len(spans)) for corner in box]
    return Mesh(
        struct_size=c.sizeof(Mesh),
        vertex_type=FLOAT64,
        index_type=UINT32,
        vertices=(c.c_double * len(points))(*points),
        vertex_count=len(points) // 3,
        indices=(c.c_uint32 * len(indices))(*indices),
        index_count=len(indices),
    )


def analyze(mesh: Mesh, **fields: object) -> tuple[int, Result, str]:
    options = Options(struct_size=c.sizeof(Options), **fields)
    result = Result(struct_size=c.sizeof(Result))
    error = c.create_string_buffer(512)
    code = inertia.inertia_analyze(c.byref(mesh), c.byref(options), c.byref(result), error)
    return code, result, error.value.decode()


class FromCtypes(unittest.TestCase):
    def test_counts_an_overlap_once(self) -> None:
        mesh = boxes((0, 2), (1.5, 3))
        _, plain, _ = analyze(mesh, density=2)
        self.assertEqual((plain.status, plain.notes, plain.mass), (ESTIMATED, MAY_OVERLAP, 14))

        found = []
        keep = OnFinding(lambda f, _: found.append((f[0].code, f[0].places[0][0], f[0].effect)))
        code, result, _ = analyze(mesh, density=2, flags=REPAIR, max_error=5e-4, on_finding=keep)
        self.assertEqual((code, result.status, result.notes), (0, ESTIMATED, 0))
        self.assertLess(result.relative_error, 5e-4)
        # One box of 3 by 2 by 1, and 12 kg.
        got = [result.mass, result.volume, *result.inertia[::4], *result.principal_moments]
        for value, truth in zip(got, [12, 6, 5, 10, 13, 5, 10, 13], strict=True):
            self.assertLessEqual(abs(value / truth - 1), result.relative_error)
        self.assertTrue(result.mass_range[0] < 12 < result.mass_range[1])
        [(name, x, effect)] = found
        self.assertEqual(name, b"overlap")
        self.assertTrue(1.5 < x < 2 and 0 < effect < 5e-4)

    def test_threads_get_their_own_results_and_messages(self) -> None:
        mesh = boxes((0, 2), (1.5, 3))
        with ThreadPoolExecutor(4) as pool:
            answers = list(pool.map(lambda d: analyze(mesh, density=d, flags=REPAIR), [2, -3] * 4))
        self.assertEqual(len({bytes(result) for _, result, _ in answers[::2]}), 1)
        self.assertEqual(
            [(code, "density" in text) for code, _, text in answers], [(0, False), (1, True)] * 4
        )

    def test_units_and_dimensions_keep_their_order(self) -> None:
        for number, metres in enumerate([1, 0.01, 0.001, 1e-6, 0.0254, 0.3048]):
            self.assertAlmostEqual(analyze(boxes((0, 3)), units=number)[1].volume / metres**3, 6)
        for shape, lengths, volume in [
            (b"cylinder", (2, 3), 12 * math.pi),
            (b"cone", (2, 3), 4 * math.pi),
            (b"capsule", (3, 1), 45 * math.pi),
            (b"frustum", (2, 1, 3), 7 * math.pi),
            (b"torus", (3, 1), 6 * math.pi**2),
        ]:
            result = Result(struct_size=c.sizeof(Result))
            given = (c.c_double * len(lengths))(*lengths)
            inertia.inertia_primitive(
                shape, given, c.c_size_t(len(given)), None, c.byref(result), None
            )
            self.assertAlmostEqual(result.volume, volume)

    def test_exports_just_the_functions_of_the_header(self) -> None:
        declared = re.findall(r"^\w[\w *]* (inertia_\w+)\(", Path(HEADER).read_text(), re.MULTILINE)
        listed = subprocess.check_output(["nm", "-D", "--defined-only", LIBRARY], text=True)
        self.assertIn("inertia_analyze", declared)
        self.assertCountEqual([line.split()[-1] for line in listed.splitlines()], declared)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
