"""Every scheduler and worker here listens on loopback only."""

import contextlib
import inspect
import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path
from unittest import mock

import distributed
import psutil
import pytest
from support import QUADS, ROOT, VERTICES, program, write_obj

import inertia
from inertia.cluster._dispatch import Dispatcher, local_client

COMMAND = [sys.executable, "-m", "inertia.cluster"]
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def wait_for(condition):
    deadline = time.monotonic() + 90
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


@pytest.fixture
def start():
    """Starts processes, each in a group that ends with the test."""
    started = []

    def launch(*words, **options):
        started.append(subprocess.Popen(words, start_new_session=True, **options))
        return started[-1]

    yield launch
    for process in started:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
        process.communicate()


def start_cluster(start, workers, **environment):
    """The address, the scheduler and the workers, which are not in the client's directory."""
    home = Path("elsewhere").absolute()
    home.mkdir()
    file = home / "scheduler.json"

    def dask(role, *words):
        module = f"distributed.cli.dask_{role}"
        env = {**os.environ, **environment, "TMPDIR": str(home)}
        return start(sys.executable, "-m", module, *LOOPBACK, *words, cwd=home, env=env)

    scheduler = dask("scheduler", "--port", "0", "--scheduler-file", file)
    wait_for(lambda: file.exists() and file.read_text().endswith("}"))
    address = json.loads(file.read_text())["address"]
    processes = [dask("worker", address, "--nthreads", "1", "--no-nanny") for _ in range(workers)]
    with distributed.Client(address) as client:
        client.wait_for_workers(workers, timeout=120)
    return address, scheduler, processes


def make_library(count):
    Path("library/sub").mkdir(parents=True)
    for i in range(count):
        write_obj(f"library/{'sub/' * (i % 3 == 0)}{i}.obj", VERTICES * (i + 1))
    return "library"


def held_by_reader(pipe):
    """Waits until someone reads the pipe, and keeps them waiting while the result is open."""

    def attempt():
        with contextlib.suppress(OSError):
            return open(os.open(pipe, os.O_WRONLY | os.O_NONBLOCK), "wb")

    return wait_for(attempt)


def reader_among(parents, pipe):
    """The one of `parents` whose child has the pipe open, and that child."""

    def attempt():
        for parent in parents:
            with contextlib.suppress(OSError, psutil.Error):
                for child in psutil.Process(parent.pid).children():
                    if any(f.samefile(pipe) for f in Path(f"/proc/{child.pid}/fd").iterdir()):
                        return parent, child

    return wait_for(attempt)


def kill_reader(workers, pipe, whole_worker):
    with held_by_reader(pipe):
        worker, child = reader_among(workers, pipe)
        # A new pipe, so that the next reader cannot get this one's end of file.
        os.mkfifo("next")
        os.replace("next", pipe)
        if whole_worker:
            os.killpg(worker.pid, signal.SIGKILL)
            worker.wait()
        else:
            child.kill()


def cluster(*words, **options):
    return subprocess.run([*COMMAND, *words], capture_output=True, timeout=300, **options)


def test_a_worker_is_killed_midway(start):
    address, _, workers = start_cluster(start, 2)
    inputs = [make_library(60), "middle.obj", "library"]
    os.mkfifo("middle.obj")
    job = start(*COMMAND, "--scheduler", address, *inputs, "-o", "results.jsonl")
    with held_by_reader("middle.obj"):
        worker, _ = reader_among(workers, "middle.obj")
        os.replace(write_obj("real.obj"), "middle.obj")
        assert not Path("results.jsonl").exists()
        os.killpg(worker.pid, signal.SIGKILL)
        worker.wait()
    assert job.wait(300) == 0
    expected = program(*inputs, "--format", "json").stdout
    assert expected.count(b"\n") == 121
    assert Path("results.jsonl").read_bytes() == expected


@pytest.mark.parametrize("whole_worker", [False, True])
def test_a_deadly_file_does_not_stop_the_rest(start, whole_worker):
    no_retries = {"DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES": "0"}
    address, _, workers = start_cluster(start, 3 if whole_worker else 1, **no_retries)
    library = make_library(3)
    os.mkfifo("deadly.obj")
    # It comes last, so that no other file is tried alone on the worker that it kills.
    inputs = [library, "deadly.obj"] if whole_worker else ["deadly.obj", library]
    job = start(*COMMAND, "--scheduler", address, *inputs, stdout=subprocess.PIPE)
    for _ in range(2):
        kill_reader(workers, "deadly.obj", whole_worker)
    lines = job.communicate(timeout=300)[0].splitlines(keepends=True)
    failure = json.loads(lines.pop(-1 if whole_worker else 0))
    assert (failure["file"], failure["error"]["code"]) == ("deadly.obj", "internal_error")
    assert b"".join(lines) == program(library, "--format", "json").stdout
    assert job.returncode == 3


def test_a_lost_scheduler(start):
    address, scheduler, _ = start_cluster(start, 1)
    os.mkfifo("slow.obj")
    words = ["--scheduler", address, "slow.obj", "-o", "results.jsonl"]
    job = start(*COMMAND, *words, stderr=subprocess.PIPE)
    with held_by_reader("slow.obj"):
        scheduler.kill()
        messages = job.communicate(timeout=300)[1]
    assert job.returncode == 3
    assert messages == b"inertia: the connection to the scheduler was lost\n"
    assert sorted(os.listdir()) == ["elsewhere", "slow.obj"]


@pytest.mark.parametrize(("is_gone", "message"), [(True, "was lost"), (False, "gave up the job")])
def test_a_request_breaks_before_the_client_notices(is_gone, message):
    def submit(*_, **__):
        if is_gone:
            client.nthreads.side_effect = ConnectionRefusedError
        raise distributed.comm.CommClosedError

    client = mock.Mock(status="running", submit=submit, **{"nthreads.return_value": {"a": 1}})
    with pytest.raises(inertia.Error, match=message):
        list(Dispatcher(client, {}, print).answers([b"a.obj"]))


def test_the_local_cluster_equals_the_command_line():
    library = make_library(5)
    Path("library/bad.obj").write_text("v 0 0 0\nf 1 2 3\n")
    write_obj(os.fsdecode(b"library/\xff\n.obj"))
    Path("library/kit.json").write_text('{"parts": [{"mesh": "1.obj"}, {"mesh": "sub/3.obj"}]}')
    Path("empty").mkdir()
    Path("list").write_text("library/2.obj\n\nlibrary/sub\r\n")
    words = [library, "--about", "-1,0,2", "empty", "missing.obj", "--material=steel", "--parts"]
    words += [ROOT / "meshes", "--files-from", "list", "--format", "json", "--seed", "1e3"]
    ours, theirs = cluster(*words), program(*words)
    assert ours.stdout == theirs.stdout
    assert ours.returncode == theirs.returncode == 3
    assert set(ours.stderr.splitlines()) <= set(theirs.stderr.splitlines())
    assert b"library/bad.obj:2: " in ours.stderr


def test_a_failed_check():
    write_obj("inside_out.obj", faces=[face[::-1] for face in QUADS])
    words = ["inside_out.obj", "--strict", "--format", "json"]
    ours, theirs = cluster(*words), program(*words)
    assert (ours.returncode, ours.stdout, ours.stderr) == (1, theirs.stdout, theirs.stderr)


@pytest.mark.parametrize(
    ("words", "status"),
    [
        ("", 2),
        ("a.obj --density -1", 2),
        ("a.obj --density 1 --density 2", 2),
        ("a.obj --part a", 2),
        ("a.obj -o a.obj", 2),
        (". -o a.obj", 2),
        ("missing.obj -o a.obj", 2),
        ("missing.obj -o results.jsonl", 3),
        ("a.obj -o nowhere/results.jsonl", 3),
    ],
)
def test_a_run_that_fails_writes_nothing(words, status):
    before = write_obj("a.obj").read_bytes()
    done = cluster(*words.split())
    assert done.returncode == program(*words.split(), "--format", "json").returncode == status
    assert done.stderr and b"Traceback" not in done.stderr
    assert (os.listdir(), Path("a.obj").read_bytes()) == (["a.obj"], before)


def test_json_does_not_go_into_a_csv_file():
    assert cluster(write_obj("a.obj"), "-o", "results.csv").returncode == 2
    assert os.listdir() == ["a.obj"]


def test_an_interrupted_run_leaves_the_old_output(start):
    os.mkfifo("slow.obj")
    Path("results.jsonl").write_text("old")
    here = {**os.environ, "TMPDIR": os.getcwd()}
    job = start(*COMMAND, write_obj("a.obj"), "slow.obj", "-o", "results.jsonl", env=here)
    with held_by_reader("slow.obj"):
        listening = [c for c in psutil.Process(job.pid).connections() if c.status == "LISTEN"]
        assert {connection.laddr.ip for connection in listening} == {"127.0.0.1"}
        job.terminate()
        assert job.wait(120) == 128 + signal.SIGTERM
    assert sorted(os.listdir()) == ["a.obj", "results.jsonl", "slow.obj"]
    assert Path("results.jsonl").read_text() == "old"


def test_it_reads_only_a_little_ahead():
    taken = 0

    def names():
        nonlocal taken
        while taken < 2000:
            taken += 1
            yield b"missing.obj"

    with local_client(1, os.getcwd()) as client:
        answers = Dispatcher(client, {}, print).answers(names())
        ahead = [taken - given for given, _ in enumerate(answers)]
    assert len(ahead) == 2000 and max(ahead) <= 8 * 16 + 1


def test_no_option_of_the_command_line_is_missing():
    def options_in(done):
        return set(re.findall(r"^  (?:-\w\W.*?)?--([a-z-]+)", done.stdout.decode(), re.M))

    theirs = options_in(program("--help"))
    missing = theirs - options_in(cluster("--help"))
    assert missing <= {
        "list-materials",
        "resume",
        "report",
        "show-units",
        "write-solid",
        "generate",
    }
    keywords = {name.replace("_", "-") for name in inspect.signature(inertia.analyze).parameters}
    assert theirs - missing - keywords == {"files-from", "format", "output", "help", "version"}
