#!/usr/bin/env python3
"""Compares the dynamics of a folder's URDFs with Pinocchio's, times both, and prints Markdown.

Exit status: 0 if every target is met, 1 if one is missed, 2 if a program fails.
"""

import argparse
import json
import math
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import pinocchio  # type: ignore
from numpy.typing import NDArray
from timing import BenchmarkError, Program, take_turns

Array = NDArray[np.float64]

TOLERANCE = 1e-10
SHARE = 0.98
TIME_RATIO = 1.2
# Published robots that are timed too, where the folder has them.
PUBLISHED = {"panda.urdf": "held", "talos_reduced.urdf": "floating"}


def output_of(*command: str | Path) -> Any:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise BenchmarkError(done.stderr.strip())
    return json.loads(done.stdout)


def load(file: Path, root: str) -> Any:
    joint = [pinocchio.JointModelFreeFlyer()] if root == "floating" else []
    return pinocchio.buildModelFromUrdf(str(file), *joint)


def load_and_listen(file: Path) -> tuple[Any, str]:
    """Its parser only prints what it cannot read, and goes on without it."""
    with tempfile.TemporaryFile("w+", errors="replace") as heard:
        kept = os.dup(2)
        os.dup2(heard.fileno(), 2)
        try:
            model = load(file, "held")
        finally:
            os.dup2(kept, 2)
            os.close(kept)
        heard.seek(0)
        return model, heard.read()


def configuration(model: Any, values: Array) -> Array:
    """Pinocchio's position for ours, which is in the order of its velocities."""
    turns = values.copy()
    counts = {"JointModelFreeFlyer": 3, "JointModelPlanar": 2}
    slides = [(joint, counts.get(joint.shortname(), 0)) for joint in model.joints[1:]]
    for joint, count in slides:
        turns[joint.idx_v : joint.idx_v + count] = 0
    position: Array = pinocchio.integrate(model, pinocchio.neutral(model), turns)
    for joint, count in slides:
        position[joint.idx_q : joint.idx_q + count] = values[joint.idx_v : joint.idx_v + count]
    return position


def largest_error(build: Path, file: Path, root: str) -> float:
    """Over ten states, as a share of each result's largest entry, or of a micronewton metre."""
    model = load(file, root)
    freed = ["--floating"] if root == "floating" else []
    joints = output_of(build / "inertia", "robot", "dynamics", file, "--format=json", *freed)
    if len(joints["coordinates"]) != model.nv or set(joints["joints"]) != set(model.names[1:]):
        return math.inf
    if model.nv == 0:
        return 0
    theirs = [model.joints[model.getJointId(name)] for name in joints["joints"]]
    order = np.argsort([joint.idx_v + k for joint in theirs for k in range(joint.nv)])
    data = model.createData()
    errors = []
    for state in output_of(build / "bench/bench_joint_space", "answers", file, root):
        matrix = np.reshape(state.pop("mass_matrix"), (model.nv, model.nv))[np.ix_(order, order)]
        ours = {key: np.array(value, np.float64)[order] for key, value in state.items()}
        q = configuration(model, ours["q"])
        for own, peer in (
            (matrix, pinocchio.crba(model, data, q).copy()),
            (ours["gravity_torque"], pinocchio.computeGeneralizedGravity(model, data, q).copy()),
            (ours["torque"], pinocchio.rnea(model, data, q, ours["v"], ours["a"]).copy()),
        ):
            errors.append(np.abs(own - peer).max() / max(np.abs(peer).max(), 1e-6))
    return float(np.max(errors))


def compare(build: Path, folder: Path) -> bool:
    files = sorted(folder.rglob("*.urdf"))
    errors: dict[Path, float] = {}
    remarks = []
    for file in files:
        try:
            model, complaints = load_and_listen(file)
        except (ValueError, RuntimeError):
            continue
        if "Could not parse inertial" in complaints:
            remarks.append(f"Left out, as Pinocchio drops a tensor: {file.relative_to(folder)}")
            continue
        # We do not free a robot that floats already.
        floats = any(joint.nv == 6 for joint in model.joints[1:2])
        try:
            roots = ["held"] if floats else ["held", "floating"]
            errors[file] = max(largest_error(build, file, root) for root in roots)
            if not errors[file] <= TOLERANCE:
                remarks.append(f"{file.relative_to(folder)} differs by {errors[file]:.2g}")
        except BenchmarkError as error:
            errors[file] = math.inf
            remarks.append(f"Refused: {error}")
    agreeing = [error for error in errors.values() if error <= TOLERANCE]
    met = bool(errors) and len(agreeing) >= SHARE * len(errors)
    print(f"| URDFs | Pinocchio loads | Within {TOLERANCE:g} | Their largest error | Met |")
    print("|--:|--:|--:|--:|---|")
    print(
        f"| {len(files)} | {len(errors)} | {len(agreeing)} | {max(agreeing, default=0):.2g} "
        f"| {'yes' if met else 'no'} |"
    )
    print("".join(f"\n- {remark}" for remark in remarks))
    return met


def urdf_of(limbs: list[tuple[int, int]]) -> str:
    """Each limb is the link that it hangs from, and its number of joints. Their axes are the
    frames' own, for which Pinocchio has its quickest code."""
    dice = random.Random(1)

    def origin() -> str:
        xyz, rpy = (" ".join(str(dice.uniform(-x, x)) for _ in range(3)) for x in (0.2, 1.5))
        return f'<origin xyz="{xyz}" rpy="{rpy}"/>'

    def link(index: int) -> str:
        return (
            f'<link name="l{index}"><inertial>{origin()}<mass value="2"/><inertia ixx="0.02" '
            'iyy="0.03" izz="0.04" ixy="0" ixz="0" iyz="0"/></inertial></link>'
        )

    parts = [link(0)]
    for start, length in limbs:
        for step in range(length):
            index = len(parts)
            parts.append(
                f'{link(index)}<joint name="j{index}" type="revolute">{origin()}'
                f'<parent link="l{index - 1 if step else start}"/><child link="l{index}"/>'
                f'<axis xyz="{dice.choice(["1 0 0", "0 1 0", "0 0 1"])}"/>'
                '<limit lower="-2" upper="2" effort="1" velocity="1"/></joint>'
            )
    return f'<robot name="made">{"".join(parts)}</robot>'


def time_both(build: Path, robots: dict[str, tuple[Path, str]]) -> bool:
    print("| Mass matrix of | Ours | Pinocchio's | Ours over theirs | Met |")
    print("|---|--:|--:|--:|---|")
    met = True
    for name, (file, root) in robots.items():
        programs = [
            Program("inertia", name, [build / "bench/bench_joint_space", "time", file, root]),
            Program("Pinocchio", name, [build / "bench/bench_pinocchio", file, root]),
        ]
        take_turns(programs, None)
        if not math.isclose(*(program.answers[0]["trace"] for program in programs)):
            raise BenchmarkError(f"the two mass matrices of {name} differ")
        ours, theirs = (min(run["seconds"] for run in program.answers) for program in programs)
        quick = ours <= TIME_RATIO * theirs
        met = met and quick
        print(
            f"| {name} | {1e6 * ours:.2f} µs | {1e6 * theirs:.2f} µs | {ours / theirs:.2f} "
            f"| {'yes' if quick else 'no'} |"
        )
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    print(f"Pinocchio {pinocchio.__version__}\n")
    agrees = compare(arguments.build, arguments.folder)
    with tempfile.TemporaryDirectory() as scratch:
        arm, humanoid = Path(scratch, "arm.urdf"), Path(scratch, "humanoid.urdf")
        arm.write_text(urdf_of([(0, 7)]))
        # A waist, two arms and a neck on it, and two legs.
        humanoid.write_text(urdf_of([(0, 2), (2, 7), (2, 7), (2, 2), (0, 6), (0, 6)]))
        robots = {
            "An arm of 7 joints": (arm, "held"),
            "A floating humanoid of 30 joints": (humanoid, "floating"),
        }
        for name, root in PUBLISHED.items():
            for file in sorted(arguments.folder.rglob(name))[:1]:
                robots[f"{name}, {root}"] = (file, root)
        try:
            quick = time_both(arguments.build, robots)
        except BenchmarkError as error:
            print(f"benchmark: {error}", file=sys.stderr)
            return 2
    return int(not (agrees and quick))


if __name__ == "__main__":
    sys.exit(main())
