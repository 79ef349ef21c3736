import pickle
from math import pi
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from support import CENTER, QUATERNION, ROTATION, SIZE, assert_close, brick_tensor, program

import inertia

BRICK = inertia.MassProperties(42, [0, 0, 0], brick_tensor(42, np.eye(3)))


def parallel_axis(mass, offset):
    return mass * (np.dot(offset, offset) * np.eye(3) - np.outer(offset, offset))


def test_a_primitive():
    cone = inertia.primitive("cone", radius=20, height=100, units="mm", mass=3)
    assert_close(cone.volume, pi * 0.02**2 * 0.1 / 3)
    assert_close(cone.center_of_mass, [0, 0, -0.025])
    assert_close(cone.inertia[2, 2], 0.3 * 3 * 0.02**2)
    words = "primitive cone --radius 20 --height 100 --units mm --mass 3 --format json"
    assert cone.to_json().encode() == program(*words.split()).stdout
    assert pickle.loads(pickle.dumps(cone)) == cone
    # The base of its mesh is a regular hexagon.
    assert_close(inertia.analyze(cone.mesh(6)).volume, 1.5 * 3**0.5 * 0.02**2 * 0.1 / 3)
    assert_close(inertia.analyze(inertia.primitive("box", size=SIZE).mesh()).volume, 6)


@pytest.mark.parametrize(
    ("shape", "given"),
    [
        ("blob", {}),
        ("sphere", {}),
        ("sphere", {"radius": -1}),
        ("sphere", {"radius": "1 kg"}),
        ("sphere", {"radius": 1, "height": 1}),
        ("sphere", {"radius": 1, "wall": 0.1}),
        ("box", {"size": [1, 2]}),
    ],
)
def test_bad_primitives(shape, given):
    with pytest.raises(inertia.Error):
        inertia.primitive(shape, **given)


def test_materials():
    steel = inertia.materials()["steel"].density
    assert 7700 < steel < 8100
    assert_close(inertia.primitive("box", size=SIZE, material="steel").mass, 6 * steel)


def test_mass_properties():
    moved = BRICK.transformed(CENTER, QUATERNION)
    assert_close(moved.center_of_mass, CENTER)
    assert_close(moved.inertia, brick_tensor(42))
    assert_close(moved.principal_moments, [17.5, 35, 45.5])
    assert_close(np.abs(moved.principal_axes), np.abs(ROTATION[:, ::-1]))
    assert_close(moved.inertia_about([0, 0, 0]), brick_tensor(42) + parallel_axis(42, CENTER))
    assert_close(moved.moment_about_axis(2 * ROTATION[:, 0]), 45.5)
    assert_close(BRICK.moment_about_axis([0, 0, 1], [2, 0, 0]), 17.5 + 42 * 4)
    assert_close(moved.mass_matrix[3:, 3:], brick_tensor(42))
    assert_close(moved.scaled(2).inertia, 32 * brick_tensor(42))
    assert_close(moved.scaled([1, 2, -3]).mass, 252)
    assert_close(moved.with_mass(1).inertia, brick_tensor(1))
    both = moved + BRICK
    assert_close(both.inertia, brick_tensor(42) + BRICK.inertia + parallel_axis(21, CENTER))
    assert_close((both - BRICK).center_of_mass, CENTER)
    assert eval(repr(moved), vars(inertia)) == moved != BRICK
    block = ElementTree.fromstring(moved.to_block("urdf"))
    assert_close(float(block.find("inertia").get("ixy")), brick_tensor(42)[0, 1])


def test_impossible_values():
    with pytest.raises(inertia.Error) as caught:
        inertia.MassProperties(1, [0, 0, 0], np.diag([1, 1, 3]))
    assert caught.value.code == "impossible_body"
    with pytest.raises(inertia.Error, match="shape"):
        inertia.MassProperties(1, [0, 0], np.eye(3))
    with pytest.raises(inertia.Error, match="frame"):
        inertia.RigidBody(BRICK).mass_matrix("local")
    with pytest.raises(inertia.Error, match="fixed"):
        inertia.RigidBody(BRICK, velocity=[1, 0, 0], fixed=True)
    with pytest.raises(ValueError, match="read-only"):
        inertia.RigidBody(BRICK).velocity[0] = 1


def test_a_needle_keeps_its_smallest_moment():
    vertices, faces = inertia.primitive("box", size=[1e-7, 1e-7, 1]).mesh()
    needle = inertia.analyze(vertices @ ROTATION.T, faces, mass=6).properties
    assert_close(pickle.loads(pickle.dumps(needle)).principal_moments[0], 1e-14, 1e-6)


def test_a_rigid_body():
    v, w, arm, push = np.array([[1, 2, 3], [-2, 1, 0.5], [0.5, 1, -1], [3, 0, 4]])
    body = inertia.RigidBody(BRICK, position=CENTER, quaternion=QUATERNION, velocity=v)
    body.angular_velocity = w
    tensor = brick_tensor(42)
    assert_close(body.rotation_matrix, ROTATION)
    assert_close(body.point_to_world(arm), ROTATION @ arm + CENTER)
    assert_close(body.point_to_body(CENTER + arm), ROTATION.T @ arm)
    assert_close(body.velocity_at(CENTER + arm), v + np.cross(w, arm))
    assert_close(body.momentum(), [*42 * v, *tensor @ w])
    assert_close(body.generalized_velocity("body"), [*v, *ROTATION.T @ w])
    assert_close(body.mass_matrix("body")[3:, 3:], BRICK.inertia)
    assert_close(body.mass_matrix() @ body.inverse_mass_matrix(), np.eye(6))
    assert_close(body.kinetic_energy, (42 * v @ v + w @ tensor @ w) / 2)
    lever = np.cross(arm, push / 5)
    assert_close(body.contact_jacobian(CENTER + arm, push)[0], [*push / 5, *lever])
    effective = 1 / (1 / 42 + lever @ np.linalg.solve(tensor, lever))
    assert_close(body.effective_mass(CENTER + arm, push), effective)

    before = body.velocity
    body.apply_impulse(push, at=CENTER + arm)
    assert_close(before, v)
    assert_close(body.velocity, v + push / 42)
    assert_close(body.angular_momentum, tensor @ w + np.cross(arm, push))


@pytest.mark.parametrize("protocol", [0, pickle.HIGHEST_PROTOCOL])
@pytest.mark.parametrize(
    "motion", [{"fixed": True}, {"velocity": SIZE, "angular_velocity": CENTER}]
)
def test_a_rigid_body_pickles(protocol, motion):
    body = inertia.RigidBody(
        BRICK.transformed(SIZE), position=CENTER, quaternion=QUATERNION, **motion
    )
    again = pickle.loads(pickle.dumps(body, protocol))
    assert (again.properties, again.fixed) == (body.properties, body.fixed)
    for name in ("position", "quaternion", "velocity", "angular_momentum"):
        assert_close(getattr(again, name), getattr(body, name))
    assert repr(again).startswith("RigidBody(properties=MassProperties(mass=42.0, ")


def link(name, moments, geometry):
    return f"""<link name="{name}"><inertial><mass value="42"/>
      <inertia ixx="{moments[0]}" iyy="{moments[1]}" izz="{moments[2]}" ixy="0" ixz="0" iyz="0"/>
      </inertial><visual><geometry>{geometry}</geometry></visual></link>"""


def test_the_robot_audit():
    Path("parts").mkdir()
    program("primitive", "box", "--size", "1,2,3", "--mesh", "parts/brick.obj")
    links = link("good", [45.5, 35, 17.5], '<mesh filename="package://kit/brick.obj"/>')
    links += link("bad", [1, 1, 3], '<box size="1 2 3"/>')
    Path("r.urdf").write_text(f'<robot name="r">{links}</robot>')

    audit = inertia.audit_robot("r.urdf", packages={"kit": Path("parts")})
    good, bad = audit.links["good"], audit.links["bad"]
    assert (good.verdict, bad.verdict) == ("ok", "impossible")
    assert "triangle_inequality" in [finding.code for finding in bad.findings]
    assert_close(bad.declared.inertia, np.diag([1, 1, 3]))
    assert_close(bad.computed.properties.inertia, BRICK.inertia)
    words = "robot audit r.urdf --package kit=parts --format json"
    assert audit.to_json().encode() == program(*words.split()).stdout
    assert pickle.loads(pickle.dumps(audit)) == audit
    assert "1 impossible, 1 ok" in str(audit)

    assert inertia.audit_robot("r.urdf", geometry="collision").links["good"].computed is None
    with pytest.raises(inertia.Error, match="nowhere"):
        inertia.audit_robot("r.urdf", packages={"kit": "nowhere"})
    with pytest.raises(inertia.Error, match="missing.urdf"):
        inertia.audit_robot("missing.urdf")
