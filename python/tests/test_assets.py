import json
from pathlib import Path

import numpy as np
import pytest
from support import ROOT, TRIANGLES, VERTICES, assert_close, program, write_obj

import inertia

PROPS = ROOT / "examples/baked_assets/props"
CRATE = PROPS / "crate.gltf"


def test_bodies_are_those_of_the_program():
    crate, lid = inertia.analyze(CRATE, bodies=True, exclude="UCX_*", density=500)
    assert (crate.body, lid.body) == ("crate", "lid")
    assert_close(crate.inertia, 30 / 12 * np.diag([0.16 + 0.09, 0.25 + 0.09, 0.25 + 0.16]))
    assert_close(lid.center_of_mass, [0, 0.01, 0])
    printed = program(CRATE, "--bodies", "--exclude=UCX_*", "--density=500", "--format=json")
    assert [crate.to_dict(), lid.to_dict()] == list(map(json.loads, printed.stdout.splitlines()))


def test_fbx_agrees_with_its_gltf_twin():
    (ramp,) = inertia.analyze(ROOT / "examples/ramp.fbx", bodies=True)
    assert (ramp.body, ramp.units) == ("ramp", "cm")
    assert_close(ramp.mass, 62.5)
    assert_close(ramp.inertia, inertia.analyze(PROPS / "ramp.gltf").inertia)


def test_choosing_objects():
    assert_close(inertia.analyze(CRATE, only=["l?d"]).volume, 0.003)
    assert inertia.analyze(CRATE, only="lid").body is None
    assert len(inertia.repaired_mesh(CRATE, only="lid")[1]) == 12
    with pytest.raises(inertia.Error, match="did you mean 'lid'"):
        inertia.analyze(CRATE, only="lids")
    with pytest.raises(inertia.Error, match="at least one"):
        inertia.analyze(CRATE, only=[])
    with pytest.raises(inertia.Error, match="takes a file"):
        inertia.analyze(VERTICES, TRIANGLES, bodies=True)


def test_a_body_that_fails_leaves_the_others():
    path = write_obj("prop.obj")
    path.write_text(path.read_text() + "o decal\nf 1 2 3\n")
    with pytest.raises(inertia.Error, match="'decal'") as raised:
        inertia.analyze(path, bodies=True)
    assert raised.value.code == "no_solid"
    assert_close([result.volume for result in raised.value.results], [6])


def test_baking_a_folder():
    results = inertia.bake(PROPS, "baked", exclude="UCX_*", density="0.5 g/cm3")
    assert_close([result.mass for result in results], [30, 1.5, 31.25])
    node = json.loads(Path("baked/ramp.gltf").read_text())["nodes"][0]
    motion = node["extensions"]["KHR_physics_rigid_bodies"]["motion"]
    assert_close(motion["centerOfMass"], [1 / 3, 0.25 / 3, 0.25])


def test_a_model_over_the_limit_is_not_baked():
    with pytest.raises(inertia.CheckFailed, match="max_error"):
        inertia.bake(CRATE, "crate.gltf", max_error=1e-30)
    with pytest.raises(TypeError, match="densty"):
        inertia.bake(CRATE, "crate.gltf", densty=1)
    assert not Path("crate.gltf").exists()
