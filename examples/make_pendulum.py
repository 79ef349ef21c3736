#!/usr/bin/env python3
"""Prints pendulum.step, an AP214 assembly in millimetres, without the help of a CAD kernel."""

import math
from collections.abc import Sequence

Point = tuple[float, float, float]
Corner = tuple[float, float]

entities: list[str] = []


def add(text: str) -> str:
    entities.append(text)
    return f"#{len(entities)}"


def listed(items: Sequence[object]) -> str:
    return f"({','.join(map(str, items))})"


def point(at: Point) -> str:
    return add(f"CARTESIAN_POINT('',{listed([float(x) for x in at])})")


def direction(along: Point) -> str:
    return add(f"DIRECTION('',{listed([x / math.hypot(*along) for x in along])})")


def frame(at: Point, z: Point = (0, 0, 1), x: Point = (1, 0, 0)) -> str:
    return add(f"AXIS2_PLACEMENT_3D('',{point(at)},{direction(z)},{direction(x)})")


def flag(value: bool) -> str:
    return ".T." if value else ".F."


def line(start: Point, along: Point) -> str:
    vector = add(f"VECTOR('',{direction(along)},1.)")
    return add(f"LINE('',{point(start)},{vector})")


def edge(start: str, end: str, curve: str) -> str:
    return add(f"EDGE_CURVE('',{start},{end},{curve},.T.)")


def bound(edges: Sequence[tuple[str, bool]], forward: bool) -> str:
    used = [add(f"ORIENTED_EDGE('',*,*,{each},{flag(sense)})") for each, sense in edges]
    loop = add(f"EDGE_LOOP('',{listed(used)})")
    return add(f"FACE_BOUND('',{loop},{flag(forward)})")


def face(bounds: Sequence[str], surface: str, forward: bool) -> str:
    return add(f"ADVANCED_FACE('',{listed(bounds)},{surface},{flag(forward)})")


def prism(height: float, outlines: Sequence[Sequence[Corner] | float]) -> str:
    """From z = 0 up. An outline is a polygon or a circle's radius; all but the first are holes."""
    faces: list[str] = []
    caps: tuple[list[str], list[str]] = ([], [])
    for number, outline in enumerate(outlines):
        corners = outline if isinstance(outline, Sequence) else [(outline, 0)]
        low, high = (
            [add(f"VERTEX_POINT('',{point((x, y, z))})") for x, y in corners] for z in (0, height)
        )
        posts = [edge(low[i], high[i], line((*at, 0), (0, 0, 1))) for i, at in enumerate(corners)]
        rims: tuple[list[str], list[str]] = ([], [])
        for i, (x, y) in enumerate(corners):
            j = (i + 1) % len(corners)
            if isinstance(outline, Sequence):
                along = (corners[j][0] - x, corners[j][1] - y, 0)
                curves = [line((x, y, z), along) for z in (0, height)]
                surface = add(f"PLANE('',{frame((x, y, 0), (along[1], -along[0], 0), along)})")
            else:
                curves = [add(f"CIRCLE('',{frame((0, 0, z))},{x:.1f})") for z in (0, height)]
                surface = add(f"CYLINDRICAL_SURFACE('',{frame((0, 0, 0))},{x:.1f})")
            for rim, ends, curve in zip(rims, (low, high), curves, strict=True):
                rim.append(edge(ends[i], ends[j], curve))
            around = [(rims[0][i], True), (posts[j], True), (rims[1][i], False), (posts[i], False)]
            faces.append(face([bound(around, number == 0)], surface, number == 0))
        for cap, rim, is_top in zip(caps, rims, (False, True), strict=True):
            cap.append(bound([(each, True) for each in rim], is_top == (number == 0)))
    for cap, z in zip(caps, (0, height), strict=True):
        faces.append(face(cap, add(f"PLANE('',{frame((0, 0, z))})"), z > 0))
    shell = add(f"CLOSED_SHELL('',{listed(faces)})")
    return add(f"MANIFOLD_SOLID_BREP('',{shell})")


APPLICATION = add("APPLICATION_CONTEXT('automotive design')")
add(f"APPLICATION_PROTOCOL_DEFINITION('','automotive_design',2000,{APPLICATION})")
MECHANICAL = add(f"PRODUCT_CONTEXT('',{APPLICATION},'mechanical')")
DESIGN = add(f"PRODUCT_DEFINITION_CONTEXT('part definition',{APPLICATION},'design')")
MILLIMETRE = add("(LENGTH_UNIT()NAMED_UNIT(*)SI_UNIT(.MILLI.,.METRE.))")
RADIAN = add("(NAMED_UNIT(*)PLANE_ANGLE_UNIT()SI_UNIT($,.RADIAN.))")
STERADIAN = add("(NAMED_UNIT(*)SI_UNIT($,.STERADIAN.)SOLID_ANGLE_UNIT())")
SPACE = add(
    "(GEOMETRIC_REPRESENTATION_CONTEXT(3)"
    f"GLOBAL_UNIT_ASSIGNED_CONTEXT({listed([MILLIMETRE, RADIAN, STERADIAN])})"
    "REPRESENTATION_CONTEXT('',''))"
)


class Product:
    def __init__(self, name: str, solid: str = "", parts: Sequence[tuple["Product", str]] = ()):
        product = add(f"PRODUCT('{name}','{name}','',({MECHANICAL}))")
        version = add(f"PRODUCT_DEFINITION_FORMATION('','',{product})")
        self.definition = add(f"PRODUCT_DEFINITION('design','',{version},{DESIGN})")
        self.shape = add(f"PRODUCT_DEFINITION_SHAPE('','',{self.definition})")
        self.origin = frame((0, 0, 0))
        kind = "ADVANCED_BREP_SHAPE_REPRESENTATION" if solid else "SHAPE_REPRESENTATION"
        items = [self.origin, *([solid] if solid else [place for _, place in parts])]
        self.geometry = add(f"{kind}('',{listed(items)},{SPACE})")
        add(f"SHAPE_DEFINITION_REPRESENTATION({self.shape},{self.geometry})")
        for part, place in parts:
            self.hold(part, place)

    def hold(self, part: "Product", place: str) -> None:
        pair = f"{self.definition},{part.definition}"
        usage = add(f"NEXT_ASSEMBLY_USAGE_OCCURRENCE('{len(entities)}','','',{pair},$)")
        move = add(f"ITEM_DEFINED_TRANSFORMATION('','',{part.origin},{place})")
        relation = add(
            f"(REPRESENTATION_RELATIONSHIP('','',{part.geometry},{self.geometry})"
            f"REPRESENTATION_RELATIONSHIP_WITH_TRANSFORMATION({move})"
            "SHAPE_REPRESENTATION_RELATIONSHIP())"
        )
        shape = add(f"PRODUCT_DEFINITION_SHAPE('','',{usage})")
        add(f"CONTEXT_DEPENDENT_SHAPE_REPRESENTATION({relation},{shape})")


def state(subject: str, kind: str, name: str, value: str, powers: dict[str, float]) -> None:
    factors = [add(f"DERIVED_UNIT_ELEMENT({unit},{power})") for unit, power in powers.items()]
    unit = add(f"DERIVED_UNIT({listed(factors)})")
    item = add(f"MEASURE_REPRESENTATION_ITEM('{name} measure',{value},{unit})")
    values = add(f"REPRESENTATION('{name}',({item}),{SPACE})")
    definition = add(f"PROPERTY_DEFINITION('{kind} property','{name}',{subject})")
    add(f"PROPERTY_DEFINITION_REPRESENTATION({definition},{values})")


arm = Product("arm", prism(10, [[(-10, -10), (110, -10), (110, 10), (-10, 10)], 4]))
axle = Product("axle", prism(40, [4]))
weight = Product("weight", prism(8, [15]))
bob = Product("bob", parts=[(weight, frame((0, 0, 5))), (weight, frame((0, 0, -5), (0, 0, -1)))])
Product(
    "pendulum",
    parts=[(arm, frame((0, 0, -5))), (axle, frame((0, 0, -20))), (bob, frame((95, 0, 0)))],
)
GRAM = add("(MASS_UNIT()NAMED_UNIT(*)SI_UNIT($,.GRAM.))")
STEEL = "POSITIVE_RATIO_MEASURE(0.00785)"
state(axle.definition, "material", "density", STEEL, {GRAM: 1.0, MILLIMETRE: -3.0})
ARM_VOLUME = f"VOLUME_MEASURE({10 * (120 * 20 - math.pi * 4**2):.4f})"
state(arm.shape, "geometric validation", "volume", ARM_VOLUME, {MILLIMETRE: 3.0})

print("""ISO-10303-21;
HEADER;
FILE_DESCRIPTION(('A pendulum of three materials'),'2;1');
FILE_NAME('pendulum.step','',(''),(''),'make_pendulum.py','','');
FILE_SCHEMA(('AUTOMOTIVE_DESIGN { 1 0 10303 214 1 1 1 1 }'));
ENDSEC;
DATA;""")
for number, entity in enumerate(entities, 1):
    print(f"#{number}={entity};")
print("ENDSEC;\nEND-ISO-10303-21;")
