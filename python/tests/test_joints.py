"""A pendulum, whose dynamics are in every textbook."""

import math
import pickle
from pathlib import Path

import numpy as np
import pytest
from support import assert_close, program

import inertia


def urdf(name, mass=2, link="arm"):
    """The mass is 0.5 m along x from a hinge about y."""
    Path(name).write_text(f"""<robot name="r"><link name="base"/><link name="{link}"><inertial>
    <origin xyz=".5 0 0"/><mass value="{mass}"/>
    <inertia ixx=".1" iyy=".1" izz=".1" ixy="0" ixz="0" iyz="0"/></inertial></link>
    <joint name="swing" type="continuous"><parent link="base"/><child link="{link}"/>
    <axis xyz="0 1 0"/></joint></robot>""")
    return name


def test_a_body_that_is_built_or_read():
    weight = inertia.MassProperties(2, [0.5, 0, 0], 0.1 * np.eye(3))
    built = inertia.ArticulatedBody([inertia.Segment(weight, joint="revolute", axis=[0, 1, 0])])
    read = inertia.ArticulatedBody.read(urdf("a.urdf"))
    assert read.names == ["swing"]
    q, sine = [math.pi / 3], math.sqrt(0.75)
    for body, arm in ((built, 0), (read, "arm")):
        assert_close(body.mass_matrix(q), [[0.6]])
        assert_close(body.gravity_torque(q), [-4.905])
        assert_close(body.inverse_dynamics(q, [3], [10], gravity=[0, 0, 0]), [6])
        assert_close(body.forward_dynamics(q, [3], [0]), [4.905 / 0.6])
        assert_close(body.advanced(q, [0.1]), [q[0] + 0.1])
        assert_close(body.poses(q)[-1], [0, 0, 0, sine, 0, 0.5, 0])
        assert_close(body.whole_body(q).center_of_mass, [0.25, 0, -sine / 2])
        assert_close(body.jacobian(q, arm, ["1m", 0, 0]), np.c_[[-sine, 0, -0.5, 0, 1, 0]])
        assert_close(
            body.effective_mass(q, body.contact_jacobian(q, arm, [1, 0, 0], [0, 0, 1])), 2.4
        )


def test_dynamics_are_the_programs():
    got = inertia.robot_dynamics(
        urdf("a.urdf"), {"swing": "60deg"}, link="arm", contact=[1, 0, 0], normal=[0, 1, 0]
    )
    assert_close(got.gravity_torque, [-4.905])
    assert got.contact.effective_mass == math.inf
    words = "robot dynamics a.urdf --joint swing=60deg --link arm --contact 1,0,0 --normal 0,1,0"
    assert got.to_json().encode() == program(*words.split(), "--format", "json").stdout
    assert pickle.loads(pickle.dumps(got)) == got
    freed = inertia.robot_dynamics("a.urdf", {"root_joint": np.eye(6)[2]}, floating=True)
    assert_close(freed.center_of_mass, [0.5, 0, 1])


def test_a_diff_and_a_fix_have_costs():
    diff = inertia.diff_robots(urdf("a.urdf"), urdf("b.urdf", 3, "leg"))
    assert not diff.agrees and diff.links["arm"].error == math.inf
    assert 'pairs={"arm": "leg"}' in diff.bodies["arm"].causes[0].message
    diff = inertia.diff_robots("a.urdf", "b.urdf", pairs={"arm": "leg"})
    assert diff.links["arm"].error == pytest.approx(0.5)
    assert diff.bodies["arm"].inertials[1].mass == 3
    assert diff.costs["swing"].inertia.change == pytest.approx(0.25)
    fix = inertia.fix_robot("a.urdf", link_masses={"arm": 3})
    assert fix.costs["swing"].inertia.change == pytest.approx(0.3)


@pytest.mark.parametrize(
    "call",
    [
        lambda: inertia.ArticulatedBody([inertia.Segment(joint="hinge")]),
        lambda: inertia.ArticulatedBody([inertia.Segment(parent=0)]),
        lambda: inertia.ArticulatedBody([inertia.Segment(axis=[1, 2])]),
        lambda: inertia.ArticulatedBody.read("a.urdf").mass_matrix([1, 2]),
        lambda: inertia.ArticulatedBody.read("a.urdf").jacobian([0], "leg"),
        lambda: inertia.robot_dynamics("a.urdf", {"swing": math.nan}),
        lambda: inertia.robot_dynamics("a.urdf", link="arm"),
        lambda: inertia.diff_robots("a.urdf", "a.urdf", tolerance=-1),
    ],
)
def test_bad_input(call):
    urdf("a.urdf")
    with pytest.raises(inertia.Error):
        call()
