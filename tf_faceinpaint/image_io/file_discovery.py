"""Lists a directory tree, with the reason for each entry that is no photo to process."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from tf_faceinpaint.errors import InputError
from tf_faceinpaint.image_io.formats import READABLE_EXTENSIONS, identify_format

UNREADABLE_DIRECTORY = "the directory cannot be read"


@dataclass(frozen=True)
class DiscoveredFile:
    """An entry of a directory tree.

    Attributes:
        path: The entry, below the directory that was listed.
        skip_reason: Why it is not processed, or None for a photo.
    """

    path: Path
    skip_reason: str | None = None


def get_skip_reason(path: Path) -> str | None:
    """Returns why `path`, which is not a directory to descend into, is no photo; or None if it may be one."""
    if path.name.startswith("."):
        return "is hidden"
    if os.path.isdir(path):
        return "is a symbolic link to a directory; name it as an input to include it"
    if not os.path.isfile(path):
        return "is not a regular file, or cannot be accessed"
    if path.suffix.lower() not in READABLE_EXTENSIONS:
        try:
            identify_format(path)
        except InputError as error:
            return str(error)
    return None


def discover_files(directory: Path, excluded_directory: Path | None = None) -> Iterator[DiscoveredFile]:
    """Yields every entry below `directory` but those in `excluded_directory`: files by name, then subdirectories."""
    try:
        with os.scandir(directory) as iterator:
            entries = sorted(iterator, key=lambda entry: entry.name)
    except OSError as error:
        yield DiscoveredFile(directory, f"{UNREADABLE_DIRECTORY} ({error.strerror})")
        return
    subdirectories = []
    for entry in entries:
        path = directory / entry.name
        if entry.is_dir(follow_symlinks=False) and not entry.name.startswith("."):
            subdirectories.append(path)
        else:
            yield DiscoveredFile(path, get_skip_reason(path))
    for subdirectory in subdirectories:
        if excluded_directory is None or os.path.realpath(subdirectory) != os.path.realpath(excluded_directory):
            yield from discover_files(subdirectory, excluded_directory)


def list_images(directory: Path, excluded_directory: Path | None = None) -> list[Path]:
    """Returns the files below `directory` that have a photo's extension, in the order of `discover_files`.

    Raises:
        InputError: A subdirectory cannot be read, so the list would be incomplete.
    """
    paths = []
    for file in discover_files(directory, excluded_directory):
        if file.skip_reason is None and file.path.suffix.lower() in READABLE_EXTENSIONS:
            paths.append(file.path)
        elif file.skip_reason and file.skip_reason.startswith(UNREADABLE_DIRECTORY):
            raise InputError(f"{file.path}: {file.skip_reason}")
    return paths
