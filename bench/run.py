#!/usr/bin/env python3
"""Times inertia beside its peers, checks every answer, and prints Markdown.

Exit status: 0 if every target is met, 1 if one is missed, 2 if a program fails or answers wrongly.
"""

import argparse
import subprocess
import sys
from pathlib import Path

from report import describe_hardware, print_ratios, print_times
from rows import HERE, ROWS, Bench
from timing import BenchmarkError

# Programs that print their own tables, and have the same exit statuses.
FREE_BODIES = "free-bodies"
SLICER = "slicer"
# It counts, and times nothing. It runs only on a folder that is given.
OPEN_MESHES = "open-meshes"
# So does this one, with an interpreter that has Pinocchio.
JOINT_SPACE = "joint-space"
# This one compares the SDF and MJCF files in a folder with what their own programs read.
ROBOT_FILES = "robot-files"
FOLDER_ROWS = [OPEN_MESHES, JOINT_SPACE, ROBOT_FILES]


def parse_arguments() -> argparse.Namespace:
    names = [*ROWS, FREE_BODIES, SLICER]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"{', '.join(names)} (default: all)")
    parser.add_argument("--folder", type=Path, metavar="DIR", help=" or ".join(FOLDER_ROWS))
    parser.add_argument(
        "--build",
        type=Path,
        required=True,
        metavar="DIR",
        help="a build with INERTIA_BUILD_BENCHMARKS=ON, in which 'benchmarks' has been built",
    )
    parser.add_argument(
        "--python", default=sys.executable, metavar="PATH", help="an interpreter that has trimesh"
    )
    parser.add_argument(
        "--step-folder", type=Path, default=HERE.parent / "examples", help="for the row step"
    )
    parser.add_argument("--runs", type=int, help="runs of each program (default: fewer if slow)")
    parser.add_argument(
        "--processor-time",
        action="store_true",
        help="compare processes by their processor time, which other load disturbs less",
    )
    arguments = parser.parse_args()
    if arguments.runs is not None and arguments.runs < 1:
        parser.error("--runs must be at least 1")
    if sum(row in FOLDER_ROWS for row in arguments.rows) != (arguments.folder is not None):
        parser.error(f"--folder goes with one of the rows {', '.join(FOLDER_ROWS)}")
    for row in (JOINT_SPACE, ROBOT_FILES):
        if row in arguments.rows and len(arguments.rows) > 1:
            parser.error(f"the row {row} runs alone")
    for row in arguments.rows:
        if row not in [*names, *FOLDER_ROWS]:
            parser.error(f"there is no row '{row}'; choose from {', '.join(names)}")
    arguments.rows = arguments.rows or names
    return arguments


def run_rows(bench: Bench, rows: list[str]) -> int:
    ratios = [ratio for name, row in ROWS.items() if name in rows for ratio in row(bench)]
    status = int(any(ratio.missed for ratio in ratios))
    print(f"Hardware: {describe_hardware()}.")
    if ratios:
        print("\n## Targets\n")
        print_ratios(ratios)
        print("\n## Times\n")
        print_times(bench.timed)
    programs: dict[str, tuple[str, list[str | Path]]] = {
        FREE_BODIES: ("Free bodies", [bench.build / "bench/bench_free_bodies"]),
        SLICER: ("Printed parts", [sys.executable, HERE / "slicer.py", bench.build / "inertia"]),
    }
    for name, (title, command) in programs.items():
        if name not in rows:
            continue
        print(f"\n## {title}\n", flush=True)
        own = subprocess.run(command, check=False).returncode
        status = max(status, own if own in (0, 1) else 2)
    return status


def main() -> int:
    arguments = parse_arguments()
    bench = Bench(
        arguments.build.resolve(),
        arguments.python,
        arguments.runs,
        arguments.step_folder,
        arguments.processor_time,
    )
    if JOINT_SPACE in arguments.rows:
        print(f"Hardware: {describe_hardware()}.\n", flush=True)
        peer = [arguments.python, HERE / "joint_space.py", bench.build, arguments.folder]
        return min(abs(subprocess.run(peer, check=False).returncode), 2)
    if ROBOT_FILES in arguments.rows:
        programs = [bench.build / f"bench/bench_{kind}_files" for kind in ("mjcf", "sdf")]
        runs = [subprocess.run([program, arguments.folder], check=False) for program in programs]
        return min(max(abs(run.returncode) for run in runs), 2)
    if arguments.folder is not None:
        script = Path(__file__).with_name("open_meshes.py")
        command = [arguments.python, script, bench.build / "inertia", arguments.folder]
        if subprocess.run(command, check=False).returncode != 0:
            return 2
    try:
        return run_rows(bench, arguments.rows)
    except (BenchmarkError, OSError, KeyError, ValueError) as error:
        print(f"benchmark: {type(error).__name__}: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
