"""A body with a known answer, and the program to compare with."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("INERTIA_BUILD", ROOT / "build"))

SIZE = np.array([1.0, 2.0, 3.0])
CENTER = np.array([4.0, -5.0, 6.0])
QUATERNION = np.array([1, 2, 3, 4]) / np.sqrt(30)
ROTATION = np.array([[-10, 2, 11], [10, -5, 10], [5, 14, 2]]) / 15
CORNERS = np.array([[x, y, z] for x in (0, 1) for y in (0, 1) for z in (0, 1)])
QUADS = [[0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4], [1, 5, 7, 3]]
TRIANGLES = [t for a, b, c, d in QUADS for t in ([a, b, c], [a, c, d])]
# A brick, turned and off the origin.
VERTICES = (CORNERS - 0.5) * SIZE @ ROTATION.T + CENTER


def brick_tensor(mass, rotation=ROTATION):
    return rotation @ np.diag(mass / 12 * (SIZE @ SIZE - SIZE**2)) @ rotation.T


def assert_close(actual, expected, relative=1e-13):
    assert np.shape(actual) == np.shape(expected)
    assert np.abs(np.subtract(actual, expected)).max() <= relative * np.abs(expected).max()


def write_obj(path, vertices=VERTICES, faces=TRIANGLES):
    lines = ["v " + " ".join(repr(float(x)) for x in vertex) for vertex in vertices]
    lines += ["f " + " ".join(str(i + 1) for i in face) for face in faces]
    Path(path).write_text("\n".join(lines) + "\n")
    return Path(path)


def program(*words):
    return subprocess.run([BUILD / "inertia", *words], capture_output=True, timeout=120)


def blocks(page, language):
    return re.findall(rf"^```(?:{language})\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)


def run_python_examples(page, inputs):
    """In one scope, and in the current folder with copies of what `inputs` holds."""
    copy_inputs(inputs)
    scope = {}
    for code in blocks(page, "python"):
        exec(compile(code, page.name, "exec"), scope)
    return scope


def copy_inputs(inputs):
    for folder in ("meshes", "examples"):
        shutil.copytree(inputs / folder, folder)
