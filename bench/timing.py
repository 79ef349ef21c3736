"""Runs programs in turns, and records their time, memory and answers."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Answer = dict[str, Any]
Command = Sequence[str | Path]


class BenchmarkError(Exception):
    """A program failed, or gave a wrong answer."""


@dataclass(frozen=True)
class Run:
    seconds: float
    processor_seconds: float
    megabytes: float
    output: str

    @property
    def answers(self) -> list[Answer]:
        """One JSON object for each line of the output."""
        return [json.loads(line) for line in self.output.splitlines()]


@dataclass
class Program:
    name: str
    job: str
    command: Command
    repeats: int = 5
    # Whether it times one step itself, and gives that as "seconds". Else the process is timed.
    times_itself: bool = False
    # Whether processor time stands for the process's time.
    by_processor: bool = False
    runs: list[Run] = field(default_factory=list)

    @property
    def times(self) -> list[float]:
        if self.times_itself:
            return [run.answers[0]["seconds"] for run in self.runs]
        return [run.processor_seconds if self.by_processor else run.seconds for run in self.runs]

    @property
    def seconds(self) -> float:
        return statistics.median(self.times)

    @property
    def processor_seconds(self) -> float:
        return statistics.median(run.processor_seconds for run in self.runs)

    @property
    def megabytes(self) -> float:
        return max(run.megabytes for run in self.runs)

    @property
    def answers(self) -> list[Answer]:
        """Of all runs."""
        return [answer for run in self.runs for answer in run.answers]


def run_once(command: Command) -> Run:
    with tempfile.TemporaryFile("w+") as output:
        start = time.perf_counter()
        with subprocess.Popen(command, stdout=output) as process:
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
            process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != 0:
            words = " ".join(map(str, command[:4]))
            raise BenchmarkError(f"{words} exited with status {process.returncode}")
        output.seek(0)
        megabytes = usage.ru_maxrss * 1024 / 1e6
        return Run(seconds, usage.ru_utime + usage.ru_stime, megabytes, output.read())


def take_turns(programs: Sequence[Program], repeats: int | None) -> None:
    """So that other load on the machine falls on all alike. `repeats` overrides their own."""
    print(f"Timing {'; '.join(program.name for program in programs)}", file=sys.stderr)
    while due := [p for p in programs if len(p.runs) < (repeats or p.repeats)]:
        for program in due:
            program.runs.append(run_once(program.command))
