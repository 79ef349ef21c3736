"""`python -m inertia.cluster`: from the arguments to the output and the exit status."""

from __future__ import annotations

import argparse
import contextlib
import logging
import os
import shutil
import signal
import sys
import tempfile
import warnings
from collections.abc import Callable, Iterator
from typing import NoReturn

from .. import _core
from .._errors import Error
from .._options import Settings
from .._values import protect
from ._answer import BAD_FILE, Answer, exit_status_of
from ._arguments import parse
from ._worker import stop_children

# What a run leaves behind unless it is cleared away, on a signal or at the end.
_leftovers: list[Callable[[], None]] = [stop_children]


def _say(message: str) -> None:
    print(f"inertia: {message}", file=sys.stderr, flush=True)


def _inputs(queue: _core.InputQueue) -> Iterator[bytes | Answer]:
    while (found := queue.next()) is not None:
        yield found if isinstance(found, bytes) else Answer(*found)


def _scratch_folder() -> str:
    folder = tempfile.mkdtemp(prefix="inertia-")
    _leftovers.append(lambda: shutil.rmtree(folder, ignore_errors=True))
    return folder


def _write_all(
    arguments: argparse.Namespace,
    settings: Settings,
    write: Callable[[bytes], None],
    output: str | None,
) -> tuple[int, bool]:
    """The exit status, and whether the output is worth keeping."""
    try:
        from ._dispatch import Dispatcher, client_of, local_client
    except ModuleNotFoundError as error:
        remedy = "install Dask's 'distributed' package"
        raise Error(f"{error}: {remedy}", "cluster") from error
    listed = None if arguments.files_from is None else os.fsencode(arguments.files_from)
    queue = _core.InputQueue([os.fsencode(name) for name in arguments.inputs], listed)
    status, results, failures = 0, 0, 0
    address, threads = arguments.scheduler, arguments.threads
    with client_of(address) if address else local_client(threads, _scratch_folder()) as client:
        for answer in Dispatcher(client, settings, _say).answers(_inputs(queue)):
            protect(answer.consulted, output)
            write(answer.line)
            for message in answer.messages:
                _say(message)
            status = max(status, answer.exit_status)
            results += answer.error_code is None
            failures += answer.error_code is not None
    for sentence in queue.passed_over():
        _say(sentence)
    return status, results > 0 or failures == 0


def _print(line: bytes) -> None:
    try:
        while line:
            line = line[os.write(1, line) :]
    except BrokenPipeError:
        _leave(128 + signal.SIGPIPE)
    except OSError as error:
        raise Error(f"standard output: cannot write: {error.strerror}", "cannot_write") from error


def _run(arguments: argparse.Namespace, settings: Settings) -> int:
    if arguments.output in (None, "-"):
        return _write_all(arguments, settings, _print, None)[0]
    protect(
        [*arguments.inputs, arguments.files_from or "", arguments.materials or ""], arguments.output
    )
    _core.protect_model(os.fsencode(arguments.output), False)
    output = _core.OutputFile(os.fsencode(arguments.output))
    _leftovers.append(lambda: os.unlink(output.temporary))
    status, keep = _write_all(arguments, settings, output.write, arguments.output)
    if keep or not output.temporary:
        output.commit()
    else:
        _say("no input gave a result, so the output file was not written")
    return status


def _leave(status: int) -> NoReturn:
    """Not by an exception, which Python drops if a signal raises it within a finalizer."""
    for clear in _leftovers:
        with contextlib.suppress(OSError):
            clear()
    os._exit(status)


def _silence_dask() -> None:
    """What it says depends on timing, above all as it closes. What matters reaches us as errors."""
    logging.disable()
    warnings.simplefilter("ignore")
    sys.unraisablehook = lambda _: None


def main(words: list[str]) -> NoReturn:
    for number in (signal.SIGHUP, signal.SIGINT, signal.SIGTERM):
        # What nohup ignores stays ignored.
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda caught, _: _leave(128 + caught))
    _silence_dask()
    try:
        status = _run(*parse(words))
    except Error as error:
        _say(str(error))
        status = exit_status_of(error.code)
    except Exception as error:
        _say(f"internal error: {error!r}")
        status = BAD_FILE
    _leave(status)
