"""Conversion between a file's stored pixel order and the upright one."""

import cv2
import numpy as np
from PIL import ExifTags, Image

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.image_io.exif import MALFORMED_TAG_ERRORS

UPRIGHT = 1
#: For each EXIF orientation: whether to transpose, and the `cv2.flip` code to apply afterwards.
TRANSFORMS = {
    2: (False, 1),
    3: (False, -1),
    4: (False, 0),
    5: (True, None),
    6: (True, 1),
    7: (True, -1),
    8: (True, 0),
}
#: The two quarter turns undo each other. Every other orientation undoes itself.
INVERSE_ORIENTATIONS = {6: 8, 8: 6}


def get_orientation(image: Image.Image) -> int:
    """Returns the EXIF orientation of `image`, from 1 to 8. A missing or invalid tag counts as upright."""
    try:
        orientation = image.getexif().get(ExifTags.Base.Orientation)
    except MALFORMED_TAG_ERRORS:
        return UPRIGHT
    return int(orientation) if orientation in TRANSFORMS else UPRIGHT


def apply_orientation(pixels: Array, orientation: int) -> Array:
    """Returns the upright (height, width, channels) array for `pixels` that are stored with `orientation`."""
    should_transpose, flip_code = TRANSFORMS.get(orientation, (False, None))
    if should_transpose:
        pixels = cv2.transpose(pixels)
    if flip_code is not None:
        pixels = cv2.flip(pixels, flip_code)
    return np.atleast_3d(pixels)


def undo_orientation(pixels: Array, orientation: int) -> Array:
    """Returns the upright `pixels` in the order in which a file with `orientation` stores them."""
    return apply_orientation(pixels, INVERSE_ORIENTATIONS.get(orientation, orientation))
