"""Writes image files, without replacing an input or a file that this package did not write."""

import contextlib
import os
import stat
from collections.abc import Sequence
from pathlib import Path

from PIL import Image

from tf_faceinpaint.errors import InputError
from tf_faceinpaint.image_io.decoded_image import DecodedImage
from tf_faceinpaint.image_io.decoding import DECODER_ERRORS
from tf_faceinpaint.image_io.encoding import encode_image
from tf_faceinpaint.image_io.formats import open_image, parse_format
from tf_faceinpaint.image_io.metadata import read_xmp_packets
from tf_faceinpaint.image_io.xmp import is_last_saved_by_package
from tf_faceinpaint.utils.atomic_write import DEFAULT_FILE_MODE, write_bytes

OWNER_READ_WRITE = stat.S_IRUSR | stat.S_IWUSR


def is_own_output(path: Path) -> bool:
    """Whether this package was the last to save the regular file `path`."""
    try:
        with path.open("rb") as file:
            return is_last_saved_by_package(read_xmp_packets(open_image(file)))
    except (*DECODER_ERRORS, Image.DecompressionBombError):
        return False


def check_replaceable(path: Path, input_paths: Sequence[Path] = (), overwrite: bool = False) -> None:
    """Raises `InputError` if writing to `path` would destroy a file.

    Args:
        path: The output path. It need not exist.
        input_paths: Files that are never replaced.
        overwrite: Whether to replace a read-only file, or one that this package did not write.
    """
    if not os.path.exists(path):
        return
    if any(os.path.exists(input_path) and path.samefile(input_path) for input_path in input_paths):
        raise InputError(f"{path}: is an input, and would be overwritten")
    if not path.is_file():
        raise InputError(f"{path}: exists and is not a regular file")
    if overwrite:
        return
    advice = "--overwrite (overwrite=True) replaces it"
    if not is_own_output(path):
        raise InputError(f"{path}: exists and is not an output of faceinpaint; {advice}")
    if not path.stat().st_mode & stat.S_IWUSR:
        raise InputError(f"{path}: exists and is read-only; {advice}")


def get_common_mode(paths: Sequence[Path]) -> int:
    """Returns permission bits that give other users no more access than they have to any of the existing `paths`."""
    mode = DEFAULT_FILE_MODE
    for path in paths:
        with contextlib.suppress(OSError):
            if path.is_file():
                mode &= path.stat().st_mode
    return mode | OWNER_READ_WRITE


def save_image(
    image: DecodedImage,
    path: Path,
    input_paths: Sequence[Path] = (),
    *,
    overwrite: bool = False,
    quality: int | None = None,
    keep_location: bool = False,
) -> None:
    """Writes `image` atomically, in the format that the extension of `path` names.

    The file is no more accessible than `input_paths` and the file that it replaces. `check_replaceable` and
    `encode_image` describe the other arguments.
    """
    try:
        content = encode_image(image, parse_format(path.suffix), quality, keep_location)
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    check_replaceable(path, input_paths, overwrite)
    write_bytes(path, content, get_common_mode([*input_paths, path]))
