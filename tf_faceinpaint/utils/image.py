"""Conversions and masks for NumPy images."""

import functools

import cv2
import numpy as np

from tf_faceinpaint.array_types import Array

#: The gray that stands for unknown pixels: around the detector's pyramid, and in a user's hole.
PADDING_VALUE = 128


def normalize_image(image: Array) -> Array:
    """Converts intensities from [0, 255] to float32 in [-1, 1]."""
    scaled = np.multiply(image, np.float32(1 / 127.5))
    return np.subtract(scaled, 1, out=scaled)


def denormalize_image(image: Array) -> Array:
    """Converts intensities from [-1, 1] to uint8."""
    rounded = np.rint(image * 127.5 + 127.5)
    return np.clip(rounded, 0, 255).astype(np.uint8)


def round_to_uint8(image: Array) -> Array:
    """Rounds and clips float intensities to uint8, in one pass."""
    return cv2.addWeighted(image, 1, image, 0, 0, dtype=cv2.CV_8U)


def sample_nearest(image: Array, points: Array) -> Array:
    """Returns the pixel of `image` at each row of `points`, whose x and y are truncated and clipped to the image."""
    height, width = image.shape[:2]
    columns, rows = np.clip(points[:, :2], 0, (width - 1, height - 1)).astype(int).T
    return np.asarray(image[rows, columns])


@functools.cache
def get_pixel_grid(shape: tuple[int, ...]) -> Array:
    """Returns each pixel's x and y, as a shared float32 array of shape (height, width, 2)."""
    height, width = shape
    return np.dstack(np.meshgrid(np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32)))


def rasterize_convex_hull(points: Array, shape: tuple[int, ...]) -> Array:
    """Returns a uint8 mask of `shape` that is 1 inside the convex hull of the x and y of `points`."""
    hull = cv2.convexHull(points[:, :2].astype(np.int32))
    return cv2.fillConvexPoly(np.zeros(shape[:2], np.uint8), hull, (1,))


def feather_mask(mask: Array, inset: float, width: float) -> Array:
    """Returns float32 weights that rise from 0 to 1 over `width` pixels, from `inset` pixels inside `mask` on."""
    distance = cv2.distanceTransform(mask, cv2.DIST_L2, 3)
    return np.asarray(np.clip((distance - inset) / width, 0, 1))
