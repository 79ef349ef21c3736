import copy
import faulthandler
import os
import pickle
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from support import (
    CENTER,
    CORNERS,
    QUADS,
    ROOT,
    SIZE,
    TRIANGLES,
    VERTICES,
    assert_close,
    brick_tensor,
    program,
    write_obj,
)

import inertia

RAGGED = TRIANGLES[:2] + QUADS[1:]


def assert_brick(result):
    assert result.status == "exact"
    assert_close(result.volume, 6)
    assert_close(result.mass, 42)
    assert_close(result.center_of_mass, CENTER)
    assert_close(result.inertia, brick_tensor(42))


@pytest.mark.parametrize("kind", [str, Path, os.fsencode])
def test_paths(kind):
    assert_brick(inertia.analyze(kind(write_obj("brïck.obj")), density=7))


@pytest.mark.parametrize(
    "faces",
    [
        TRIANGLES,
        QUADS,
        RAGGED,
        [np.array(face, np.uint8) for face in RAGGED],
        np.array(RAGGED, object),
        np.array(QUADS, object),
        np.asfortranarray(QUADS),
        np.repeat(TRIANGLES, 2, axis=1)[::-1, ::2],
        *(
            np.array(TRIANGLES, kind)
            for kind in ["i1", "u1", "i2", "u2", ">i4", "u4", "i8", "u8", "f2", "f4", "f8"]
        ),
    ],
)
def test_faces(faces):
    assert_brick(inertia.analyze(VERTICES, faces, density=7))


@pytest.mark.parametrize(
    "vertices",
    [
        VERTICES.tolist(),
        np.asfortranarray(VERTICES),
        np.repeat(VERTICES, 2, axis=0)[::2],
        VERTICES.astype(">f8"),
        VERTICES.astype(np.longdouble),
    ],
)
def test_layouts_of_vertices(vertices):
    assert_brick(inertia.analyze(vertices, TRIANGLES, density=7))
    assert_brick(inertia.analyze(vertices=vertices, faces=TRIANGLES, density=7))


@pytest.mark.parametrize("kind", ["i1", "u2", "i4", "i8", "f2", "f4"])
def test_types_of_vertices(kind):
    result = inertia.analyze((CORNERS * SIZE + 7).astype(kind), QUADS, mass=5)
    assert_close(result.center_of_mass, SIZE / 2 + 7)
    assert_close(result.inertia, brick_tensor(5, np.eye(3)))


def test_an_object_and_its_own_unit():
    assert_brick(inertia.analyze(SimpleNamespace(vertices=VERTICES, faces=QUADS), density=7))
    mesh = SimpleNamespace(vertices=VERTICES * 1000, faces=QUADS, units="millimeters")
    assert_brick(inertia.analyze(mesh, density=7))
    assert_close(inertia.analyze(mesh, units="cm").volume, 6000)
    mesh.units = "furlongs"
    with pytest.raises(inertia.Error, match="furlongs"):
        inertia.analyze(mesh)


@pytest.mark.parametrize(
    ("vertices", "faces", "cause"),
    [
        (VERTICES.T, QUADS, r"\(3, 8\)"),
        (VERTICES.ravel(), QUADS, "shape"),
        (VERTICES + 1j, QUADS, "real numbers"),
        (np.ma.masked_less(VERTICES, 0), QUADS, "real numbers"),
        ([[0, 0, 0], [1, 0]], QUADS, "real numbers"),
        ([["1", "2", "3"]] * 8, QUADS, "real numbers"),
        (VERTICES * np.nan, QUADS, "not finite"),
        ([], QUADS, "0 vertices"),
        (VERTICES, [], "no faces"),
        (VERTICES, np.ravel(TRIANGLES), "shape"),
        (VERTICES, [QUADS], "shape"),
        (VERTICES, [QUADS, [0, 1, 2]], "rows of indices"),
        (VERTICES, [*QUADS, 3], "rows of indices"),
        (VERTICES, [{0, 1, 2}], "rows of indices"),
        (VERTICES, np.ones((4, 3), bool), "rows of indices"),
        (VERTICES, [*QUADS, [0, 1]], "face 6 has fewer"),
        (VERTICES, [*QUADS, [0, 1, 8]], "face 6 has the index 8"),
        (VERTICES, [[0, 1, 2], [-1, 1, 2]], "face 1 has the index -1"),
        (VERTICES, [[0, 1, 2**32 + 2]], "4294967298"),
        (VERTICES, [[0, 1, 2**80]], "face 0"),
        (VERTICES, [[0, 1, 2.5]], "2.5"),
        (VERTICES, [[0, 1, np.nan]], "nan"),
        (VERTICES, QUADS[:1], r"\(shell=\)"),
        (VERTICES, None, "give a path"),
        (None, None, "give one"),
        ("a.obj", 2700, "keywords"),
        ("a.obj\0b", None, "zero byte"),
    ],
)
def test_bad_meshes(vertices, faces, cause):
    with pytest.raises(inertia.Error, match=cause):
        inertia.analyze(vertices, faces)


@pytest.mark.parametrize(
    "options",
    [
        {"density": -1},
        {"density": 0},
        {"density": "steel"},
        {"density": True},
        {"mass": float("nan")},
        {"density": 1, "mass": 1},
        {"material": "stel"},
        {"units": "yards"},
        {"scale": [1, 2]},
        {"scale": 0},
        {"axis": [0, 0, 0]},
        {"about": 1},
        {"samples": 0},
        {"samples": 5, "no_check": True},
        {"seed": -1},
        {"threads": 1.5},
        {"fill_rule": "odd"},
        {"exact": "no"},
        {"up": "x"},
        {"infill": 0.5},
        {"part": ["a"]},
        {"density_field": "1+"},
        {"density_field": 5},
        {"density_field": "1", "density": 1},
        {"density_field": lambda x, y, z: -1},
        {"density_field": lambda x, y, z: None},
    ],
)
def test_bad_options(options):
    with pytest.raises(inertia.Error) as caught:
        inertia.analyze(VERTICES, QUADS, **options)
    assert caught.value.code == "invalid_argument"


def test_an_error_says_where_and_pickles():
    Path("bad.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n")
    with pytest.raises(inertia.Error) as caught:
        inertia.analyze("bad.obj")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.code, error.file, error.line) == ("malformed", "bad.obj", 4)
    assert str(error).startswith("bad.obj:4: ")
    with pytest.raises(inertia.Error) as caught:
        inertia.analyze(b"\xff.obj")
    assert (caught.value.code, os.fsencode(caught.value.file)) == ("cannot_read", b"\xff.obj")


def assert_mirrors(record, fields):
    for key, value in fields.items():
        attribute = getattr(record, key)
        if key in ("findings", "parts"):
            assert len(attribute) == len(value)
            for item, item_fields in zip(attribute, value):
                assert_mirrors(item, item_fields)
        elif key == "message":
            with_values = re.sub(r"--units (\w+)", r'units="\1"', value)
            with_values = with_values.replace("--print-settings", "print_settings=True")
            assert attribute == re.sub(r"--(\w+)", r"\1=", with_values)
        elif isinstance(value, dict):
            assert_mirrors(attribute, value)
        elif isinstance(value, list):
            assert attribute.dtype == np.float64 and attribute.tolist() == value
        else:
            assert attribute == value
        assert any(key in vars(c).get("__annotations__", ()) for c in type(record).__mro__), key


@pytest.mark.parametrize(
    ("words", "options"),
    [
        ("", {}),
        ("--material steel --units mm", {"material": "steel", "units": "mm"}),
        ("--mass 2 --scale -1,2,3 --up y", {"mass": 2, "scale": (-1, 2, 3), "up": "y"}),
        ("--about -1,0,2 --axis 1,1,0", {"about": [-1, 0, 2], "axis": np.array([1, 1, 0])}),
        ("--shell 0.01 --no-check", {"shell": 0.01, "no_check": True}),
        (
            "--wall 0.1 --infill 0.2 --tolerance 0.05",
            {"wall": 0.1, "infill": 0.2, "tolerance": 0.05},
        ),
        (
            "--wall 0.1 --skin 0.2,0.05 --build-direction 0,1,0 --tolerance 0.05",
            {"wall": 0.1, "skin": (0.2, 0.05), "build_direction": (0, 1, 0), "tolerance": 0.05},
        ),
        ("--density-field 9+z", {"density_field": "9+z"}),
        ("--parts --hull --box", {"parts": True, "hull": True, "box": True}),
        ("--part core=lead", {"part": {"core": "lead"}}),
        ("--part core=5", {"part": {"core": 5}}),
        ("--fill-rule even-odd --exact", {"fill_rule": "even-odd", "exact": True}),
        ("--samples 1e4 --seed 7 --threads 1", {"samples": 1e4, "seed": 7, "threads": 1}),
    ],
)
def test_each_option_as_on_the_command_line(words, options):
    file = write_obj("nested.obj", [*VERTICES, *(VERTICES - CENTER) / 2 + CENTER], QUADS)
    with file.open("a") as more:
        more.write("o core\n")
        more.writelines("f " + " ".join(str(i + 9) for i in face) + "\n" for face in QUADS)
    result = inertia.analyze(file, **options)
    assert result.to_json().encode() == program(file, "--format", "json", *words.split()).stdout
    assert_mirrors(result, result.to_dict())


def test_an_assembly():
    file = ROOT / "examples" / "motor.json"
    result = inertia.analyze(file)
    assert [part.name for part in result.parts] == ["can", "windings", "shaft"]
    assert result.to_json().encode() == program(file, "--format", "json").stdout
    assert_mirrors(result, result.to_dict())


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_results_pickle(protocol):
    result = inertia.analyze(VERTICES, QUADS, density=7, parts=True)
    again = pickle.loads(pickle.dumps(result, protocol))
    assert_brick(again)
    assert again == result == copy.deepcopy(result) != inertia.analyze(VERTICES, QUADS)
    assert again.to_json() == result.to_json()
    assert (str(again), again.to_block("sdf")) == (str(result), result.to_block("sdf"))


def test_printing_and_blocks():
    result = inertia.analyze(write_obj("brick.obj"), mass=42)
    printed = program("brick.obj", "--mass", "42").stdout.decode()
    assert f"{result}\n" == printed.replace("give --units", "give units=") != printed
    assert repr(result).startswith("Result(file='brick.obj', status='exact', volume=")
    for name in ("urdf", "sdf", "mjcf", "usd", "gltf"):
        printed = program("brick.obj", "--mass", "42", "--format", name).stdout
        assert result.to_block(name).encode() == printed
    with pytest.raises(inertia.Error, match="urdf"):
        result.to_block("text")


def test_a_finding_has_details_and_names_keywords():
    # A box of 1 m by 2 m by 3 m without its top, at z = 3.
    (hole,) = inertia.analyze(CORNERS * SIZE, QUADS[:-1]).findings
    assert hole.count == 1 and 2 <= hole.size <= 5**0.5 + 1e-12 and hole.effect >= 0
    assert hole.places.tolist() == [[[0, 0, 3], [1, 2, 3]]]

    result = inertia.analyze(CORNERS * SIZE * 1000, QUADS)
    assert 'units="mm"' in result.findings[0].message
    assert "--units mm" in result.to_dict()["findings"][0]["message"]
    with pytest.raises(inertia.Error, match="^density= and mass= cannot"):
        inertia.analyze(VERTICES, QUADS, mass=1, density=1)
    with pytest.raises(inertia.Error, match="^`absent`.obj: "):
        inertia.analyze("`absent`.obj")


def test_the_repaired_mesh():
    broken = [face[::-1] for face in RAGGED[1:]]
    for source in [(VERTICES * 1000, broken), (write_obj("a.obj", VERTICES * 1000, broken),)]:
        vertices, faces = inertia.repaired_mesh(*source, units="mm")
        assert_close(np.linalg.det(vertices[faces] - CENTER).sum() / 6, 6)
        assert_brick(inertia.analyze(vertices, faces, density=7))


def test_a_callable_field():
    # ρ = 1 + z over z from 0 to 3: m = 2·7.5, and m·z̄ = 2·13.5.
    result = inertia.analyze(CORNERS * SIZE, QUADS, density_field=lambda x, y, z: 1 + z)
    assert result.relative_error <= 1e-3
    assert_close(result.mass, 15, result.relative_error)
    assert_close(result.center_of_mass, [0.5, 1, 1.8], result.relative_error)
    with pytest.raises(ZeroDivisionError):
        inertia.analyze(VERTICES, QUADS, density_field=lambda x, y, z: 1 / 0)


def test_strict_raises_with_the_result():
    assert_brick(inertia.analyze(VERTICES, QUADS, density=7, strict=True))
    with pytest.raises(inertia.CheckFailed, match="repaired") as caught:
        inertia.analyze(VERTICES, [face[::-1] for face in QUADS], strict=True)
    result = pickle.loads(pickle.dumps(caught.value)).result
    assert "inside_out" in [finding.code for finding in result.findings]


def test_the_gil_is_released():
    """Both ends of the pipe are in this process, so a held GIL would be a deadlock."""
    os.mkfifo("pipe.obj")
    content = write_obj("brick.obj").read_bytes() + b"# more than a pipe holds\n" * 10_000
    threading.Thread(target=Path("pipe.obj").write_bytes, args=[content], daemon=True).start()
    faulthandler.dump_traceback_later(120, exit=True, file=2)
    try:
        assert_brick(inertia.analyze("pipe.obj", density=7))
    finally:
        faulthandler.cancel_dump_traceback_later()


def test_many_threads():
    def volume(scale):
        return inertia.analyze(VERTICES, QUADS, scale=scale).volume

    with ThreadPoolExecutor(4) as pool:
        assert_close(list(pool.map(volume, range(1, 17))), 6 * np.arange(1, 17) ** 3)
