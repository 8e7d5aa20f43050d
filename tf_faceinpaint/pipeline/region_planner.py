"""Divides the user's hole mask into generator passes: one for each face that it touches, then square crops."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from tf_faceinpaint.array_types import Array, Box, get_box_slices
from tf_faceinpaint.generator_interface import IMAGE_SIZE
from tf_faceinpaint.geometry.alignment import EXTENDED_CROP_HEIGHT, FACE_BOX
from tf_faceinpaint.geometry.similarity_transform import IDENTITY_TRANSFORM, SimilarityTransform
from tf_faceinpaint.pipeline.hole_mask import Hole, create_dilated_hole

DEFAULT_DILATION_RADIUS = 2.5  # In pixels of the crop.
MIN_DEFAULT_DILATION_RADIUS = 2  # In pixels of the photo.
MIN_SQUARE_SIDE = 16


@dataclass(frozen=True)
class InpaintRegion:
    """One pass of the generator.

    Attributes:
        transform: Of the crop that the generator sees, which is `IMAGE_SIZE` wide.
        crop_height: Of that crop.
        hole: The pixels that this pass replaces.
        hidden: The pixels that the generator must not read: `hole`, and nearby ones that a later pass replaces.
    """

    transform: SimilarityTransform
    crop_height: int
    hole: Hole
    hidden: Hole


def overlaps_face(hole_mask: Array, alignment: SimilarityTransform) -> bool:
    """Whether the photo-sized `hole_mask` is set anywhere in the box of the face with `alignment`."""
    face_box = alignment.compute_bounds(FACE_BOX, hole_mask.shape)
    return bool(hole_mask[get_box_slices(face_box)].any())


class RegionPlanner:
    """Assigns each pixel of a hole mask to exactly one region.

    Args:
        hole_mask: uint8 array of the photo's height and width, 1 in the hole.
        dilation_radius: In photo pixels, or None to scale it with each crop.
    """

    def __init__(self, hole_mask: Array, dilation_radius: float | None) -> None:
        self._unassigned = hole_mask.copy()
        self._dilation_radius = dilation_radius

    def plan_face(
        self, alignment: SimilarityTransform, later_alignments: Sequence[SimilarityTransform]
    ) -> InpaintRegion | None:
        """Assigns the pixels in a face's extended crop, except those on later faces. Returns None if there are none."""
        excluded_boxes = [other.compute_bounds(FACE_BOX, self._unassigned.shape) for other in later_alignments]
        return self._assign_region(alignment, EXTENDED_CROP_HEIGHT, excluded_boxes)

    def plan_remaining_squares(self) -> Iterator[InpaintRegion]:
        """Yields a square crop of twice the size of each unassigned component, the largest first."""
        contours, _ = cv2.findContours(self._unassigned, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
        rectangles = sorted(map(cv2.boundingRect, contours), key=lambda rectangle: -max(rectangle[2:]))
        min_side = max(min(IMAGE_SIZE, *self._unassigned.shape), MIN_SQUARE_SIDE)
        for left, top, width, height in rectangles:
            if not self._unassigned[top : top + height, left : left + width].any():
                continue
            size = max(width, height)
            dilated_size = size + 5 * (self._dilation_radius or 0)
            side = max(2 * size, dilated_size, min_side)
            corner = complex(left + (width - side) // 2, top + (height - side) // 2)
            transform = IDENTITY_TRANSFORM.translate_and_scale(corner, IMAGE_SIZE / side)
            if region := self._assign_region(transform, IMAGE_SIZE, []):
                yield region

    def _assign_region(
        self, transform: SimilarityTransform, crop_height: int, excluded_boxes: Sequence[Box]
    ) -> InpaintRegion | None:
        """Assigns the pixels in the crop of `transform` that lie outside `excluded_boxes`."""
        radius = self._dilation_radius
        if radius is None:
            radius = max(MIN_DEFAULT_DILATION_RADIUS, DEFAULT_DILATION_RADIUS * transform.scale)
        crop_box = (0, 0, IMAGE_SIZE, crop_height)
        box = transform.compute_bounds(crop_box, self._unassigned.shape, 2 * transform.scale + 2)
        unassigned = self._unassigned[get_box_slices(box)]
        is_in_crop = transform.warp_to_image(np.ones((crop_height, IMAGE_SIZE), np.uint8), box, cv2.INTER_NEAREST)
        assigned = cv2.bitwise_and(unassigned, is_in_crop)
        for left, top, right, bottom in excluded_boxes:
            first_corner = (left - box[0], top - box[1])
            last_corner = (right - 1 - box[0], bottom - 1 - box[1])
            cv2.rectangle(assigned, first_corner, last_corner, (0,), -1)
        if not assigned.any():
            return None
        hidden = create_dilated_hole(unassigned, box, radius)
        dilated = hidden if np.array_equal(assigned, unassigned) else create_dilated_hole(assigned, box, radius)
        hole = Hole(box, dilated.alpha * is_in_crop).crop_to_content()
        unassigned &= 1 - assigned  # A view: this updates `self._unassigned`.
        return InpaintRegion(transform, crop_height, hole, hidden)
