import json
import pickle
from pathlib import Path

import numpy as np
import pytest
from support import QUADS, ROOT, assert_close, program, write_obj

import inertia

BALL = {"primitive": "sphere", "radius": 0.1, "mass": 2}


def test_a_throw_follows_its_parabola():
    start, velocity, gravity = np.array([[1, 2, 3], [4, -5, 6], [0, 1, -9.81]])
    body = {**BALL, "name": "ball", "position": start, "velocity": tuple(velocity)}
    scene = {"step": np.float32(0.125), "duration": 1.3, "gravity": gravity, "bodies": [body, BALL]}
    motion = inertia.simulate(scene, every=4)
    assert motion.names == ["ball", ""]
    assert motion.time.tolist() == [0, 0.5, 1, 1.3]
    t = motion.time[:, None]
    assert_close(motion.position[:, 0], start + velocity * t + gravity * t**2 / 2)
    assert_close(motion.velocity[:, 1], gravity * t)
    # m v² / 2, with a mass of 2.
    assert_close(motion.kinetic_energy[:, 0], ((velocity + gravity * t) ** 2).sum(axis=1))
    assert pickle.loads(pickle.dumps(motion)) == motion != inertia.simulate(scene)


def test_the_frames_are_those_of_the_program():
    file = ROOT / "examples" / "drop.json"
    motion = inertia.simulate(file, every=700)
    lines = program("simulate", file, "--every", "700", "--format", "json").stdout.splitlines()
    frames = [json.loads(line) for line in lines]
    assert motion.time.tolist() == [frame["time"] for frame in frames]
    for key in frames[0]["bodies"][0]:
        assert getattr(motion, key).tolist() == [[b[key] for b in f["bodies"]] for f in frames]
    assert inertia.simulate(json.loads(file.read_text()), every=700, folder=file.parent).time.size


def test_doubts_about_the_bodies_come_with_the_motion():
    file = write_obj("inverted.obj", faces=[face[::-1] for face in QUADS])
    motion = inertia.simulate({"step": 1, "duration": 0, "bodies": [{"mesh": file}]})
    assert motion.quaternion.tolist() == [[[1, 0, 0, 0]]]
    assert motion.assumed_densities == ["bodies[0]"]
    assert motion.meshes["bodies[0].mesh"].status == "repaired"

    hole = {**BALL, "mass": 1e-3, "position": [0.15, 0, 0], "subtract": True}
    motion = inertia.simulate({"step": 1, "duration": 0, "bodies": [{"parts": [BALL, hole]}]})
    assert [finding.code for finding in motion.findings] == [
        "subtracted_outside",
        "density_suspect",
    ]


@pytest.mark.parametrize(
    ("changes", "keywords", "cause"),
    [
        ({"bodies": [{**BALL, "radius": "5 kg"}]}, {}, r"bodies\[0\].radius"),
        ({"bodies": [object()]}, {}, "cannot hold"),
        ({"step": float("nan")}, {}, "cannot hold"),
        ({"step": 1e-8}, {}, "every="),
        ({}, {"every": 0}, "every"),
        ({"gravity": [0, 0, 1e160]}, {}, "finite"),
    ],
)
def test_bad_scenes(changes, keywords, cause):
    with pytest.raises(inertia.Error, match=cause):
        inertia.simulate({"step": 0.5, "duration": 1, "bodies": [BALL], **changes}, **keywords)


def test_an_error_names_the_file():
    Path("bad.json").write_text('{"step": 1,\n"duration": }')
    with pytest.raises(inertia.Error) as caught:
        inertia.simulate("bad.json")
    assert (caught.value.file, caught.value.line) == ("bad.json", 2)
