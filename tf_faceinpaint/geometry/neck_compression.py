"""Fits the extended crop into the generator's square input, by compressing the rows below the chin.

One pass then sees the neck and collar below a face mask, and the face keeps its proportions.
"""

import cv2
import numpy as np

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.generator_interface import IMAGE_SIZE

CHIN_ROW = 234
#: Known rows that the generator should see below the hole.
CONTEXT_ROW_COUNT = 6
#: Rows that may be cropped from the top. Training jitters the alignment by about this much.
MAX_VERTICAL_SHIFT = 6


class NeckCompression:
    """The compression for one hole.

    Args:
        hole_mask: uint8 array of shape (height, `IMAGE_SIZE`) that is 1 in the hole.

    Attributes:
        hole_mask: The compressed mask, which is 1 wherever any of the hole falls.
    """

    def __init__(self, hole_mask: Array) -> None:
        _, hole_top, _, hole_height = cv2.boundingRect(hole_mask)
        context_bottom = hole_top + hole_height + CONTEXT_ROW_COUNT
        self._bottom = min(max(context_bottom, IMAGE_SIZE), len(hole_mask))
        self._top = min(self._bottom - IMAGE_SIZE, MAX_VERTICAL_SHIFT, hole_top)
        self._compressed_chin_row = CHIN_ROW - self._top
        coverage = self.apply(hole_mask * np.uint8(255))
        self.hole_mask = (coverage > 0).view(np.uint8)

    def apply(self, extended_crop: Array) -> Array:
        """Returns `extended_crop` with `IMAGE_SIZE` rows."""
        neck_size = (IMAGE_SIZE, IMAGE_SIZE - self._compressed_chin_row)
        neck = cv2.resize(extended_crop[CHIN_ROW : self._bottom], neck_size, interpolation=cv2.INTER_AREA)
        return np.concatenate([extended_crop[self._top : CHIN_ROW], neck])

    def invert(self, compressed: Array, extended_crop: Array) -> Array:
        """Returns `compressed` as a float32 extended crop. Rows that `apply` cropped come from `extended_crop`."""
        face = compressed[: self._compressed_chin_row]
        neck_size = (IMAGE_SIZE, self._bottom - CHIN_ROW)
        neck = cv2.resize(compressed[self._compressed_chin_row :], neck_size, interpolation=cv2.INTER_CUBIC)
        rows = [extended_crop[: self._top], face, neck, extended_crop[self._bottom :]]
        return np.concatenate(rows, dtype=np.float32)
