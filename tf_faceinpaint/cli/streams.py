"""The standard streams: photos on standard input and output, and messages that cannot abort a run."""

import contextlib
import io
import os
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tf_faceinpaint.errors import InputError
from tf_faceinpaint.image_io.decoding import NamedBytes, Source, read_content

STANDARD_STREAM = Path("-")
STDERR_DESCRIPTOR = 2


class LogFile(io.FileIO):
    """A file for messages. Write errors are ignored, so that a closed pipe or a full disk does not stop the work."""

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError:
            return len(data)


def redirect_to_null_device(descriptor: int) -> None:
    """Makes `descriptor`, which may be closed, refer to the null device."""
    null_descriptor = os.open(os.devnull, os.O_WRONLY)
    if null_descriptor != descriptor:
        os.dup2(null_descriptor, descriptor)
        os.close(null_descriptor)


@contextlib.contextmanager
def isolate_stderr(verbose: bool) -> Iterator[None]:
    """Sends `sys.stderr` to a `LogFile`. Unless `verbose`, discards warnings and what C libraries print."""
    if sys.stderr is None:
        # Otherwise the next file to be opened would get the descriptor, and with it the libraries' messages.
        redirect_to_null_device(STDERR_DESCRIPTOR)
    log_descriptor = os.dup(STDERR_DESCRIPTOR)
    log_file = io.BufferedWriter(LogFile(log_descriptor, "w"))
    with (
        io.TextIOWrapper(log_file, errors="backslashreplace", line_buffering=True) as stream,
        contextlib.redirect_stderr(stream),
        warnings.catch_warnings(action=None if verbose else "ignore"),
    ):
        if not verbose:
            redirect_to_null_device(STDERR_DESCRIPTOR)
        try:
            yield
        finally:
            os.dup2(log_descriptor, STDERR_DESCRIPTOR)


def write_stdout(content: bytes) -> None:
    """Writes and flushes `content`, or raises `InputError`."""
    if sys.stdout is None:
        raise InputError("standard output: could not be written (it is closed)")
    try:
        sys.stdout.flush()
        # Unlike `sys.stdout`, this leaves nothing in a buffer that would fail again at exit.
        with open(sys.stdout.fileno(), "wb", closefd=False) as file:
            file.write(content)
    except OSError as error:
        raise InputError(f"standard output: could not be written ({error.strerror})") from error


def resolve_source(path: Path) -> Source:
    """Returns `path`, or the content of standard input if it is `-`."""
    if path != STANDARD_STREAM:
        return path
    name = "standard input"
    if sys.stdin is None or sys.stdin.isatty():
        raise InputError(f"{name}: is closed or a terminal; redirect a photo to it")
    try:
        content = NamedBytes(read_content(sys.stdin.buffer))
    except InputError as error:
        raise InputError(f"{name}: {error}") from error
    content.name = name
    return content
