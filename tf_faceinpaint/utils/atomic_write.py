"""Atomic file writes: after any failure the path holds its complete previous content."""

import contextlib
import hashlib
import os
import secrets
import sys
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO

from tf_faceinpaint.errors import InputError

PARTIAL_SUFFIX = ".partial"
DEFAULT_FILE_MODE = 0o666
# Windows refuses to rename over a file while a viewer, an indexer or a virus scanner has it open.
REPLACE_TIMEOUT_SECONDS = 2.0 if sys.platform == "win32" else 0.0
REPLACE_RETRY_SECONDS = 0.05


def replace_file(source: Path, target: Path) -> None:
    """Renames `source` to `target`, retrying a `PermissionError` for `REPLACE_TIMEOUT_SECONDS`."""
    deadline = time.monotonic() + REPLACE_TIMEOUT_SECONDS
    while True:
        try:
            os.replace(source, target)
            return
        except PermissionError:
            if time.monotonic() >= deadline:
                raise
            time.sleep(REPLACE_RETRY_SECONDS)


def get_partial_prefix(path: Path) -> str:
    """Returns the start of the name of every temporary file for `path`. Its length is independent of the name's."""
    digest = hashlib.sha256(os.fsencode(path.name)).hexdigest()
    return f".{digest[:16]}"


@contextlib.contextmanager
def open_atomic(path: Path, mode: int = DEFAULT_FILE_MODE) -> Iterator[IO[bytes]]:
    """Yields a temporary file that replaces `path` when the block ends without an exception.

    Args:
        path: The file to write. Missing parent directories are created.
        mode: Permission bits of the new file, before the umask.

    Raises:
        InputError: The operating system reported an error. `path` is unchanged.
    """
    partial_path = path.with_name(f"{get_partial_prefix(path)}-{secrets.token_hex(4)}{PARTIAL_SUFFIX}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with open(partial_path, "x+b", opener=lambda name, flags: os.open(name, flags, mode)) as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            replace_file(partial_path, path)
        finally:
            partial_path.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path}: could not be written ({error.strerror or error})") from error


def write_bytes(path: Path, content: bytes, mode: int = DEFAULT_FILE_MODE) -> None:
    """Writes `content` to `path` atomically. See `open_atomic`."""
    with open_atomic(path, mode) as file:
        file.write(content)


def remove_partial_files(paths: Iterable[Path]) -> None:
    """Deletes the temporary files that a killed process left while writing any of `paths`.

    Those of other paths stay, since a concurrent process may be writing them.
    """
    prefixes_by_directory = defaultdict(set)
    for path in paths:
        prefixes_by_directory[path.parent].add(get_partial_prefix(path))
    for directory, prefixes in prefixes_by_directory.items():
        with contextlib.suppress(OSError):  # The write that follows reports an unusable directory.
            for partial_path in directory.glob(f".*{PARTIAL_SUFFIX}"):
                if partial_path.name.partition("-")[0] in prefixes:
                    partial_path.unlink()
