"""A square of the frame around each example's hole. Fine levels and losses cost less when they see it alone."""

from dataclasses import dataclass

import cv2
import numpy as np
from keras import ops

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.generator_interface import IMAGE_SIZE
from tf_faceinpaint.layers import Tensor

GRID = 8  # corners lie on the cells of the coarsest map that is cut


def corner_around(hole: Array, side: int) -> Array:
    """The top and the left of the window on the hole's centre."""
    moments = cv2.moments(hole[..., 0])
    centre = np.array([moments["m01"], moments["m10"]]) / max(moments["m00"], 1)
    return np.clip(np.round((centre - side / 2) / GRID) * GRID, 0, IMAGE_SIZE - side).astype(np.int32)


def cut(x: Tensor, corners: Tensor, side: int) -> Tensor:
    starts = ops.unstack(ops.pad(corners, [(0, 0), (0, 1)]))
    pairs = zip(ops.unstack(x), starts, strict=True)
    return ops.stack([ops.slice(row, ops.unstack(start), (side, side, x.shape[-1])) for row, start in pairs])


@dataclass(frozen=True)
class Window:
    corners: Tensor
    side: int

    def of(self, x: Tensor) -> Tensor:
        """From the frame, or from a map of it."""
        cell = IMAGE_SIZE // x.shape[1]
        return x if self.side == IMAGE_SIZE else cut(x, self.corners // cell, self.side // cell)

    def put(self, x: Tensor) -> Tensor:
        """Into a frame of zeros."""
        rest = IMAGE_SIZE - self.side
        return (
            cut(ops.pad(x, [(0, 0), (rest, rest), (rest, rest), (0, 0)]), rest - self.corners, IMAGE_SIZE)
            if rest
            else x
        )
