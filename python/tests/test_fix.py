import os
import pickle
import zipfile
from pathlib import Path

import pytest
from support import CENTER, ROOT, assert_close, brick_tensor, program, write_obj

import inertia

URDF = """<robot name="r"><!-- größe --><link name="brick">
<inertial><mass value="42"/><inertia ixx="1" iyy="1" izz="9" ixy="0" ixz="0" iyz="0"/></inertial>
<visual><geometry><mesh filename="{}"/></geometry></visual></link></robot>
"""


@pytest.fixture
def robot():
    write_obj("brick.obj")
    Path("r.urdf").write_text(URDF.format("brick.obj"), "utf-8")
    return Path("r.urdf")


def test_a_fix_in_place(robot):
    before = robot.read_bytes()
    planned = inertia.fix_robot(robot)
    assert robot.read_bytes() == before
    assert (planned.links["brick"].verdict, planned.links["brick"].rewritten) == (
        "impossible",
        True,
    )

    assert inertia.fix_robot(robot, robot) == planned == pickle.loads(pickle.dumps(planned))
    assert robot.read_bytes() == planned.content
    declared = inertia.audit_robot(robot).links["brick"].declared
    assert_close(declared.center_of_mass, CENTER, 1e-6)
    assert_close(declared.inertia, brick_tensor(42), 1e-6)
    assert sorted(os.listdir()) == ["brick.obj", "r.urdf"]

    node = robot.stat().st_ino
    assert (inertia.fix_robot(robot, robot).diff, robot.stat().st_ino) == ("", node)


@pytest.mark.parametrize(
    ("words", "keywords"),
    [("", {}), ("--all", {"all": True}), ("--link base", {"links": ["base"]})],
)
def test_the_fix_is_that_of_the_program(words, keywords):
    file = ROOT / "examples" / "arm.urdf"
    fix = inertia.fix_robot(file, **keywords)
    assert fix.content == program("robot", "fix", file, "-o", "-", *words.split()).stdout
    assert fix.diff.encode() == program("robot", "fix", file, "--dry-run", *words.split()).stdout


@pytest.mark.parametrize(
    ("output", "keywords", "cause"),
    [
        ("brick.obj", {}, "overwrite"),
        ("link.obj", {}, "overwrite"),
        ("absent/r.urdf", {}, "cannot write"),
        ("r.urdf", {"links": ["brik"]}, "brik"),
        ("r.urdf", {"links": "brick"}, "links"),
        ("r.urdf", {"links": []}, "links"),
        ("r.urdf", {"links": ["brick"], "all": True}, "together"),
    ],
)
def test_a_fix_that_fails_changes_no_file(robot, output, keywords, cause):
    os.symlink("brick.obj", "link.obj")
    before = {name: Path(name).read_bytes() for name in os.listdir()}
    with pytest.raises(inertia.Error, match=cause):
        inertia.fix_robot(robot, output, **keywords)
    assert {name: Path(name).read_bytes() for name in os.listdir()} == before


def test_a_weighed_link(robot):
    fix = inertia.fix_robot(robot, link_masses={"brick": 0.5})
    link = fix.links["brick"]
    assert (link.before.mass, link.after.mass, link.verdict_after) == (42, 0.5, "ok")
    assert_close(link.after.inertia, brick_tensor(0.5), 1e-6)
    assert "42 → 0.5" in fix.summary
    assert inertia.fix_robot(robot, mass=0.5).content == fix.content
    with pytest.raises(inertia.Error, match="link_masses"):
        inertia.fix_robot(robot, link_masses={"brick": -1})


@pytest.mark.parametrize("scale", ["1", "0.001"])
def test_a_3mf_mesh_is_converted_to_metres_once(robot, scale):
    corners = [(0, 0, 0), (100, 0, 0), (0, 200, 0), (0, 0, 300)]
    faces = [(0, 2, 1), (0, 1, 3), (0, 3, 2), (1, 2, 3)]
    vertices = "".join(f'<vertex x="{x}" y="{y}" z="{z}"/>' for x, y, z in corners)
    triangles = "".join(f'<triangle v1="{a}" v2="{b}" v3="{c}"/>' for a, b, c in faces)
    with zipfile.ZipFile("part.3mf", "w") as package:
        package.writestr(
            "3D/3dmodel.model",
            f'<model><resources><object id="1"><mesh><vertices>{vertices}</vertices>'
            f"<triangles>{triangles}</triangles></mesh></object></resources>"
            '<build><item objectid="1"/></build></model>',
        )
    robot.write_text(URDF.format(f'part.3mf" scale="{scale}'), "utf-8")
    assert_close(inertia.audit_robot(robot).links["brick"].computed.volume, 0.001, 1e-12)


def test_a_missing_package_names_the_keyword(robot):
    robot.write_text(URDF.format("package://arm/brick.obj"), "utf-8")
    findings = inertia.audit_robot(robot).links["brick"].findings
    assert any('packages={"arm": "DIR"}' in finding.message for finding in findings)


def test_an_included_file_is_mended_in_a_copy():
    part = (
        "<mujocoinclude><body name='a'><inertial mass='12' pos='0 0 0' diaginertia='1 1 1'/>"
        "<geom type='box' size='.05 .1 .2'/></body></mujocoinclude>"
    )
    Path("part.xml").write_text(part)
    Path("r.xml").write_text("<mujoco><worldbody><include file='part.xml'/></worldbody></mujoco>")
    with pytest.raises(inertia.Error, match="overwrite"):
        inertia.fix_robot("r.xml", "part.xml")
    fix = inertia.fix_robot("r.xml", "fixed.xml")
    assert [Path(name).name for name in fix.includes] == ["fixed.part.xml"]
    assert Path("part.xml").read_text() == part
    declared = inertia.audit_robot("fixed.xml").links["a"].declared
    assert_close(declared.inertia.diagonal(), [0.2, 0.17, 0.05], 1e-9)
