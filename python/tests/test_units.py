import math

import pytest

import inertia

CORNER = (
    [[0, 0, 0], [2, 0, 0], [0, 3, 0], [0, 0, 4]],
    [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]],
)


def test_options_take_strings_with_units():
    typed = inertia.analyze(*CORNER, units="Centimeters", mass="5 g", about=["1 cm", 0, "-2mm"])
    assert typed == inertia.analyze(*CORNER, units="cm", mass=0.005, about=[0.01, 0, -0.002])
    box = inertia.primitive("box", size=[10, "2 cm", "1in"], units="mm", density="2 g/cm³")
    assert box.mass == pytest.approx(0.01016, rel=1e-14)
    with pytest.raises(inertia.Error, match=r"mass must be a mass.*which is a length"):
        inertia.analyze(*CORNER, mass="5 mm")


def test_bodies_take_strings_with_units():
    values = inertia.MassProperties("2000 g", ["1 cm", 0, 0], [[3, 0, 0], [0, 4, 0], [0, 0, 5]])
    body = inertia.RigidBody(values, velocity=["36 km/h", 0, 0], angular_velocity=[0, 0, "60 rpm"])
    assert body.kinetic_energy == pytest.approx(100 + 10 * math.pi**2, rel=1e-14)


def test_text_is_shown_in_other_units():
    result = inertia.analyze(*CORNER, units="cm", show_units="g,mm")
    assert " 4000 mm³" in str(result)
    assert result.volume == pytest.approx(4e-6, rel=1e-14)


def test_own_materials(tmp_path):
    own = tmp_path / "own.json"
    own.write_text('{"felt": "0.2 g/cm3"}')
    assert inertia.analyze(*CORNER, material="felt", materials=own).mass == pytest.approx(800)
    assert inertia.materials(own)["felt"].density == 200
    cube = {"primitive": "cube", "edge": 1, "material": "felt", "velocity": [1, 0, 0]}
    motion = inertia.simulate({"step": 1, "duration": 1, "bodies": [cube]}, materials=own)
    assert motion.kinetic_energy[0, 0] == pytest.approx(100)
