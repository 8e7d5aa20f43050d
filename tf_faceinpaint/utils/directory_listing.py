"""Listing an output directory, to decide whether it is empty."""

from pathlib import Path

from tf_faceinpaint.utils.atomic_write import PARTIAL_SUFFIX

#: In lower case. Finder and Explorer create these in any directory that the user opens.
FILE_MANAGER_FILE_NAMES = (".ds_store", "thumbs.db", "desktop.ini")
#: macOS stores extended attributes in files with this prefix on FAT and network volumes.
APPLE_DOUBLE_PREFIX = "._"


def is_disposable(path: Path) -> bool:
    """Returns whether `path` is a file manager's metadata or the temporary file of an interrupted write."""
    is_metadata = path.name.lower() in FILE_MANAGER_FILE_NAMES or path.name.startswith(APPLE_DOUBLE_PREFIX)
    return is_metadata or path.suffix == PARTIAL_SUFFIX


def list_content(directory: Path) -> list[Path]:
    """Returns the entries of `directory` that are not disposable, or none if it does not exist."""
    return [path for path in directory.glob("*") if not is_disposable(path)]
