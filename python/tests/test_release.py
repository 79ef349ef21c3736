"""What was written or stored for release 0.1 still works: see tests/release/README.md."""

import json

import numpy as np
import pytest
from support import ROOT, assert_close, program, run_python_examples

import inertia

RELEASE = ROOT / "tests" / "release"
RUNS = [json.loads(line) for line in (RELEASE / "results.jsonl").read_text("utf-8").splitlines()]
# Wording may change, and so may a limit or a sample, which are no part of the answer.
FREE = {"message", "relative_error", "standard_error", "samples"}


@pytest.mark.parametrize("page", ["README.md", "python.md"])
def test_python_examples(page):
    scope = run_python_examples(RELEASE / "pages" / page, RELEASE / "stored")
    assert_close(scope["part"].mass, 0.718689, 1e-6)


def limit_of(result):
    return result.get("relative_error", 0) + 5 * result.get("standard_error", 0)


def assert_kept(stored, now, limit, where=""):
    """Every key of `stored` is in `now`, with its value to within the limits that both state."""
    if where.endswith(".findings"):
        # Every wall now says that its limit leaves the printer out.
        now = [finding for finding in now if finding["code"] != "printer_left_out"]
        # The release said nothing of a density that no material has.
        now = [finding for finding in now if finding["code"] != "density_suspect"]
    if isinstance(stored, dict):
        limit += limit_of(stored) + limit_of(now)
        for key, value in stored.items():
            assert key in now, f"{where}.{key}"
            if key not in FREE:
                assert_kept(value, now[key], limit, f"{where}.{key}")
    elif isinstance(stored, list) and any(isinstance(item, dict) for item in stored):
        assert len(now) == len(stored), where
        for index, item in enumerate(stored):
            assert_kept(item, now[index], limit, f"{where}[{index}]")
    elif np.asarray(stored).dtype.kind in "if" and np.size(stored):
        assert np.shape(now) == np.shape(stored), where
        # Where the answer is zero, what was stored is rounding.
        allowed = limit * np.abs(stored).max() + 1e-16
        assert np.abs(np.subtract(now, stored)).max() <= allowed, where
    else:
        assert now == stored, where


@pytest.mark.parametrize("run", RUNS, ids=lambda run: run["arguments"])
def test_stored_files_give_the_stored_results(run, monkeypatch):
    monkeypatch.chdir(RELEASE / "stored")
    words = run["arguments"].split()
    done = program(*words, "--format", "json")
    assert done.returncode == run["status"], done.stderr
    # Frames state no limit, and one scene has a part that is good to 1e-3 only.
    limit = 1e-3 if words[0] == "simulate" else 1e-13
    assert_kept(run["lines"], [json.loads(line) for line in done.stdout.splitlines()], limit)


@pytest.mark.parametrize(
    "now", [{"a": [1, 2.1], "b": "x"}, {"a": [1, 2]}, {"a": [1, 2], "b": "y"}, {"a": 1, "b": "x"}]
)
def test_a_change_would_be_seen(now):
    with pytest.raises(AssertionError):
        assert_kept({"a": [1, 2], "b": "x"}, now, 0.01)


def test_a_finding_that_was_pickled_without_its_details():
    finding = inertia.Finding({"code": "holes", "message": "two holes"})
    assert (finding.count, finding.size, len(finding.places), finding.effect) == (
        None,
        None,
        0,
        None,
    )
