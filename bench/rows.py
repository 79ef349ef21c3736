"""The comparisons. Each times its programs side by side, checks their answers, and gives ratios."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from answers import check_body, check_fields, check_ours, check_volume, require
from inputs import HUGE, LARGE, MEDIUM, PARTS, Inputs
from report import Ratio
from timing import Answer, Command, Program, run_once, take_turns

HERE = Path(__file__).resolve().parent
# The peers sum about the origin in plain doubles, so they are the less accurate side.
PEER_TOLERANCE = 1e-9


@dataclass
class Bench:
    build: Path
    python: str
    repeats: int | None
    step_folder: Path
    by_processor: bool = False
    timed: list[Program] = field(default_factory=list)

    @property
    def inputs(self) -> Inputs:
        return Inputs(self.build)

    def inertia(self, what: str, path: Path, repeats: int = 9) -> Program:
        command: Command = (self.build / "inertia", path, "--format", "json")
        return Program(f"inertia, {what}", "load, check, tensor, cross-check", command, repeats)

    def trimesh(self, what: str, path: Path, repeats: int) -> Program:
        command: Command = (self.python, HERE / "measure_with_trimesh.py", path)
        return Program(f"trimesh, {what}", "load, tensor", command, repeats)

    def step(self, name: str, job: str, mesh: Path) -> Program:
        command: Command = (self.build / "bench/bench_steps", job, mesh)
        return Program(name, "this step alone", command, times_itself=True)

    def cgal(self, name: str, job: str, *meshes: Path, repeats: int) -> Program:
        command: Command = (self.build / "bench/bench_cgal", job, *meshes)
        return Program(f"CGAL, {name}", "this step alone", command, repeats, times_itself=True)

    def reference(self, mesh: Path) -> Answer:
        """Our whole answer, which the row 'formats' compares with trimesh's."""
        return run_once(self.inertia("", mesh).command).answers[0]

    def time(self, *programs: Program) -> None:
        for program in programs:
            program.by_processor = self.by_processor
        take_turns(programs, self.repeats)
        self.timed += programs


def loading(bench: Bench) -> list[Ratio]:
    mesh = bench.inputs.mesh(LARGE)
    ours = bench.inertia("OBJ", mesh)
    peer = Program("tinyobjloader", "load", (bench.build / "bench/bench_tinyobjloader", mesh))
    bench.time(ours, peer)
    for answer in ours.answers:
        check_ours(answer, status="exact", triangles=LARGE.triangles)
    for answer in peer.answers:
        check_fields(answer, triangles=LARGE.triangles)
    work = "OBJ, 2 million triangles, whole process"
    return [Ratio(work, "tinyobjloader merely loading it", ours.seconds / peer.seconds, 0.25)]


def formats(bench: Bench) -> list[Ratio]:
    ratios = []
    for extension, name in (("obj", "OBJ"), ("off", "OFF"), ("stl", "binary STL")):
        mesh = bench.inputs.mesh(LARGE, extension)
        ours, peer = bench.inertia(name, mesh), bench.trimesh(name, mesh, repeats=2)
        bench.time(ours, peer)
        for answer in ours.answers:
            check_ours(answer, status="exact", triangles=LARGE.triangles)
        for answer in peer.answers:
            check_body(answer, ours.answers[0], PEER_TOLERANCE)
        work = f"2 million triangles as {name}"
        ratios.append(Ratio(f"{work}: time", "trimesh", ours.seconds / peer.seconds, 1 / 30))
        ratios.append(Ratio(f"{work}: memory", "trimesh", ours.megabytes / peer.megabytes, 1 / 5))
    return ratios


def integral(bench: Bench) -> list[Ratio]:
    mesh = bench.inputs.mesh(LARGE)
    ours = bench.step("inertia, the integral on one thread", "integral", mesh)
    peer = bench.step("a loop that loads the vertices", "loads", mesh)
    bench.time(ours, peer)
    volume = bench.reference(mesh)["volume"]
    for answer in ours.answers:
        check_volume(answer, volume, 1e-12)
    for answer in peer.answers:
        uses = answer["corner_sum"] / answer["vertex_sum"]
        require(abs(uses - 6) < 1e-8, "each vertex was not loaded six times", answer)
    beside = "a loop that only loads the same vertices"
    wide = "avx512" in Path("/proc/cpuinfo").read_text()
    work = f"The integral alone, one thread, {'with' if wide else 'without'} AVX-512"
    return [Ratio(work, beside, ours.seconds / peer.seconds, 1.3 if wide else 2)]


def parts(bench: Bench) -> list[Ratio]:
    folder = bench.inputs.parts()
    ours = bench.inertia("1,000 parts", folder, repeats=3)
    peer = bench.trimesh("1,000 parts", folder, repeats=1)
    bench.time(ours, peer)
    for run in ours.runs:
        for answer, theirs, ring in zip(run.answers, peer.runs[0].answers, PARTS, strict=True):
            check_ours(answer, status="exact", overlap_test="exact", triangles=ring.triangles)
            check_body(answer, theirs, PEER_TOLERANCE)
    work = "1,000 STL parts of 1,000 to 50,000 triangles, with the exact overlap test"
    return [Ratio(work, "trimesh, which tests nothing", ours.seconds / peer.seconds, 1 / 10)]


def overlap_test(bench: Bench) -> list[Ratio]:
    mesh = bench.inputs.mesh(LARGE)
    ours = bench.step("inertia, the exact overlap test", "overlap-test", mesh)
    peer = bench.cgal("`does_self_intersect`", "overlap-test", mesh, repeats=2)
    threaded = bench.cgal("the same with `Parallel_tag`", "parallel-overlap-test", mesh, repeats=2)
    bench.time(ours, peer, threaded)
    pair = bench.inputs.mesh(MEDIUM, kind="pair")
    for program in (ours, peer, threaded):
        for answer in program.answers:
            check_fields(answer, intersects=False)
        check_fields(run_once([*program.command[:-1], pair]).answers[0], intersects=True)
    work = "The exact overlap test, 2 million triangles"
    return [
        Ratio(work, "CGAL's `does_self_intersect`", ours.seconds / peer.seconds, 1 / 4),
        Ratio(work, "the same with `Parallel_tag`", ours.seconds / threaded.seconds, None),
    ]


def strict(bench: Bench) -> list[Ratio]:
    mesh = bench.inputs.mesh(LARGE, "stl")
    tested, default = bench.inertia("`--strict`", mesh), bench.inertia("binary STL", mesh)
    tested.command = (*tested.command, "--strict")
    bench.time(tested, default)
    for answer in tested.answers:
        check_ours(answer, status="exact", overlap_test="exact")
        check_body(answer, default.answers[0], 1e-12)
    work = "`--strict`, 2 million triangles, binary STL"
    return [Ratio(work, "our default for the same file", tested.seconds / default.seconds, 3.5)]


def union(bench: Bench) -> list[Ratio]:
    halves = [bench.inputs.mesh(MEDIUM, kind=kind) for kind in ("sound", "moved")]
    ours = bench.inertia("two overlapping parts", bench.inputs.mesh(MEDIUM, kind="pair"))
    peer = bench.cgal("corefinement union", "union", *halves, repeats=9)
    bench.time(ours, peer)
    for answer in ours.answers:
        check_ours(answer, overlap_test="exact", triangles=2 * MEDIUM.triangles)
    for answer in peer.answers:
        check_volume(answer, ours.answers[0]["volume"], PEER_TOLERANCE)
    work = "Two overlapping parts of 50,000 triangles, whole process"
    return [Ratio(work, "CGAL's corefinement union alone", ours.seconds / peer.seconds, 1)]


def repair(bench: Bench) -> list[Ratio]:
    damaged = bench.inertia("damaged OBJ", bench.inputs.mesh(LARGE, kind="damaged"), repeats=5)
    sound = bench.inertia("sound OBJ", bench.inputs.mesh(LARGE), repeats=5)
    bench.time(damaged, sound)
    for answer in damaged.answers:
        check_ours(answer)
        require(answer["status"] != "exact", "the damage went unseen", answer)
        require(answer["relative_error"] < 1e-4, "the error limit is too wide", answer)
        check_body(answer, sound.answers[0], answer["relative_error"])
    work = "2 million triangles with 1,000 holes and 20,000 flipped faces"
    return [Ratio(work, "our time for the sound mesh", damaged.seconds / sound.seconds, 3.5)]


def cross_check(bench: Bench) -> list[Ratio]:
    mesh = bench.inputs.mesh(LARGE)
    ours = bench.step("inertia, the cross-check on one thread", "cross-check", mesh)
    peer = bench.cgal("`Side_of_triangle_mesh`", "cross-check", mesh, repeats=1)
    bench.time(ours, peer)
    volume = bench.reference(mesh)["volume"]
    for answer in ours.answers + peer.answers:
        require(answer["standard_error"] <= 1e-3, "the standard error is over 1e-3", answer)
        check_volume(answer, volume, 5 * answer["standard_error"])
    work = "The cross-check to 1e-3, 2 million triangles, one thread"
    beside = "uniform points with CGAL's `Side_of_triangle_mesh`"
    return [Ratio(work, beside, ours.seconds / peer.seconds, 1 / 50)]


def scaling(bench: Bench) -> list[Ratio]:
    huge = bench.inertia("OBJ of 20 million", bench.inputs.mesh(HUGE), repeats=5)
    large = bench.inertia("OBJ of 2 million", bench.inputs.mesh(LARGE), repeats=5)
    bench.time(huge, large)
    for answer in huge.answers:
        check_ours(answer, status="exact", triangles=HUGE.triangles)
        check_body(answer, large.answers[0], 1e-4)  # The coarser ring's facets lose about 4e-5.
    return [
        Ratio("20 million triangles", "our time for 2 million", huge.seconds / large.seconds, 11)
    ]


# Each kind's words, its smaller size, and the volume that it tends to.
CLIFFS = {
    "spheres": ("A URDF link of {} overlapping spheres", 10, None),
    "cubes": ("{} turned cubes that all overlap", 10, None),
    "gear": ("A tilted gear whose ends are fans, {} triangles", 5000, 0.3 * 1.005 * math.pi),
    "cone": ("A tilted cone of {} slivers", 10_000, 2 * math.pi / 3),
    "frustum": ("The same without its tip, {} slivers", 10_000, 2 * 1.39 * math.pi / 3),
    "hole": ("A flat hole with a wavy rim of {} edges", 2000, 1.005 * math.pi),
    "teeth": ("The same with a toothed rim of {} edges", 2000, 1.2 * math.pi),
    "tangle": ("A tangle of {} triangles, as from damaged Draco data", 275, None),
}


def cliffs(bench: Bench) -> list[Ratio]:
    ratios = []
    for kind, (words, size, volume) in CLIFFS.items():
        small, large = (
            bench.inertia(words.format(count), bench.inputs.hard(kind, count), repeats=5)
            for count in (size, 10 * size)
        )
        for program in (small, large) if kind == "spheres" else ():
            program.command = (program.command[0], "robot", "audit", *program.command[1:])
        bench.time(small, large)
        for answer in small.answers + large.answers:
            if kind == "spheres":
                check_fields(answer["links"]["heap"]["computed"], overlap_test="exact")
            elif kind != "tangle":
                check_ours(answer, overlap_test="exact")
            if volume is not None:
                check_volume(answer, volume, 1e-3)
        work = words.format(f"{10 * size:,}")
        slower = large.processor_seconds / small.processor_seconds
        ratios.append(Ratio(f"{work}: processor time", f"{size:,}", slower, 15))
        ratios.append(Ratio(f"{work}: memory", f"{size:,}", large.megabytes / small.megabytes, 15))
    return ratios


def step_files(bench: Bench) -> list[Ratio]:
    files = sorted(f for f in bench.step_folder.iterdir() if f.suffix.lower() in (".step", ".stp"))
    require(bool(files), "there are no STEP files", {"folder": bench.step_folder})
    pairs = []
    for file in files:
        ours = bench.inertia(file.name, file, repeats=5)
        command: Command = (bench.build / "bench/bench_open_cascade", file)
        peer = Program(f"Open CASCADE, {file.name}", "read", command)
        bench.time(ours, peer)
        for answer in ours.answers:
            check_ours(answer, true_surfaces=True)
            require(answer["relative_error"] < 1e-3, "the error limit is too wide", answer)
        for answer in peer.answers:
            require(answer["solids"] > 0, "no solid was read", answer)
        pairs.append((ours.seconds, peer.seconds))
    beside = "Open CASCADE merely reading"
    total = sum(ours for ours, _ in pairs) / sum(peer for _, peer in pairs)
    return [
        Ratio(f"{len(files)} STEP files, whole processes", beside, total, 2),
        Ratio("The slowest of them in proportion", beside, max(a / b for a, b in pairs), None),
    ]


def cube(bench: Bench) -> list[Ratio]:
    ours = bench.inertia("a cube", HERE.parent / "meshes/cube.obj", repeats=201)
    peer = Program("cmake", "`--version`", ("cmake", "--version"), ours.repeats)
    bench.time(ours, peer)
    tensor = [[1000 / 6 * (i == j) for j in range(3)] for i in range(3)]
    for answer in ours.answers:
        check_ours(answer, status="exact")
        check_body(answer, {"volume": 1, "inertia": tensor}, 1e-15)
    return [Ratio("A cube, whole process", "`cmake --version`", ours.seconds / peer.seconds, 1)]


ROWS: dict[str, Callable[[Bench], list[Ratio]]] = {
    "loading": loading,
    "formats": formats,
    "integral": integral,
    "parts": parts,
    "overlap-test": overlap_test,
    "strict": strict,
    "union": union,
    "repair": repair,
    "cross-check": cross_check,
    "scaling": scaling,
    "cliffs": cliffs,
    "step": step_files,
    "cube": cube,
}
