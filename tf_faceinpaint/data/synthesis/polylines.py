"""Polylines, as arrays of complex positions."""

import numpy as np

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.geometry.similarity_transform import to_points

#: The `shift` argument of OpenCV's drawing functions, for the points of `to_fixed_point`.
SUBPIXEL_BITS = 4


def interpolate_polyline(polyline: Array, index: float) -> complex:
    """Returns the position at a fractional `index` of `polyline`."""
    return complex(np.interp(index, np.arange(len(polyline)), polyline))


def smooth_polyline(polyline: Array) -> Array:
    """Applies Chaikin's corner cutting twice. The end points stay."""
    for _ in range(2):
        starts = polyline[:-1]
        ends = polyline[1:]
        cuts = np.stack([0.75 * starts + 0.25 * ends, 0.25 * starts + 0.75 * ends], 1)
        polyline = np.concatenate([polyline[:1], cuts.ravel(), polyline[-1:]])
    return polyline


def to_fixed_point(polyline: Array) -> Array:
    """Returns `polyline` as int32 points of shape (count, 2), with `SUBPIXEL_BITS` fractional bits."""
    return np.round(to_points(polyline) * 2**SUBPIXEL_BITS).astype(np.int32)
