"""The feathered region of a photo that is replaced, made from a face mask or from the user's hole mask."""

from dataclasses import dataclass

import cv2
import numpy as np

from tf_faceinpaint.array_types import Array, Box, get_box_slices
from tf_faceinpaint.detection.face_segmenter import FaceDetection
from tf_faceinpaint.geometry.alignment import EYE_POSITIONS
from tf_faceinpaint.geometry.downsampling import SPARSE_SAMPLING_FACTOR
from tf_faceinpaint.geometry.similarity_transform import (
    IDENTITY_TRANSFORM,
    MAX_WARP_SCALE,
    SimilarityTransform,
    create_box_transform,
    to_points,
)

# The dilation is off center: a face mask's rim and shadow extend further down than up, where the eyes are.
DILATION_KERNEL = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (7, 7))
DILATION_ANCHOR = (3, 4)
# Half axes of ellipses around each eye, in ROI pixels.
SUNGLASS_LENS_AXES = (22, 20)
EYE_SOCKET_AXES = (12, 7)  # The hole is not dilated into it.
EYELID_AXES = (9, 5)  # The hole never covers it.
#: The distance in photo pixels over which a strap that is thinner than a pixel still tints its surroundings.
THIN_STRAP_RADIUS = 0.6
SQUARE_3X3 = np.ones((3, 3), np.uint8)


@dataclass(frozen=True)
class Hole:
    """A region to replace. No pixel outside `box` changes.

    Attributes:
        box: The region's bounds in the photo.
        alpha: uint8 array of the box's height and width: the weight of the generated image, from 0 to 255.
    """

    box: Box
    alpha: Array

    def crop_to_content(self) -> "Hole":
        """Returns the same hole with the smallest box."""
        left, top, width, height = cv2.boundingRect(self.alpha)
        photo_left = self.box[0] + left
        photo_top = self.box[1] + top
        box = (photo_left, photo_top, photo_left + width, photo_top + height)
        return Hole(box, self.alpha[top : top + height, left : left + width])

    def warp_to_mask(self, transform: SimilarityTransform, width: int, height: int) -> Array:
        """Returns a uint8 mask of the crop of `transform`, which is 1 wherever that crop reads any pixel of the hole.

        Where the hole touches the photo's border, it includes the replicated border too.
        """
        _, binary = cv2.threshold(self.alpha, 0, 255, cv2.THRESH_BINARY)
        may_skip_thin_lines = transform.scale > MAX_WARP_SCALE * SPARSE_SAMPLING_FACTOR
        if transform.interpolation_margin or may_skip_thin_lines:
            binary = cv2.dilate(binary, SQUARE_3X3)
        crop_to_box = transform.relative_to(create_box_transform(self.box))
        coverage = crop_to_box.warp_to_crop(binary, width, height, allow_bicubic=False)
        return (coverage > 0).view(np.uint8)


def clear_ellipses(mask: Array, centers: list[list[int]], axes: tuple[int, int]) -> None:
    """Sets `mask` to 0 in an ellipse of half `axes` at each of `centers`."""
    for center in centers:
        cv2.ellipse(mask, center, axes, 0, 0, 360, (0,), -1)


def exclude_sunglasses(face_mask: Array, eyes: list[list[int]]) -> Array:
    """Returns `face_mask` without the lenses and the rows above them, if it covers one of `eyes`."""
    eye_boxes = [IDENTITY_TRANSFORM.compute_bounds((x, y, x, y), face_mask.shape) for x, y in eyes]
    if not any(face_mask[get_box_slices(box)].all() for box in eye_boxes):
        return face_mask
    face_mask = face_mask.copy()
    clear_ellipses(face_mask, [[x, y - 2] for x, y in eyes], SUNGLASS_LENS_AXES)
    higher_eye_row = min(y for _, y in eyes)
    first_kept_row = max(0, higher_eye_row + SUNGLASS_LENS_AXES[1] // 3)
    face_mask[:first_kept_row] = 0
    return face_mask


def create_face_mask_hole(detection: FaceDetection, face_mask: Array, photo_shape: tuple[int, ...]) -> Hole:
    """Returns the hole for `face_mask` (255 in the ROI of `detection`), with its rim and shadow, but not the eyes."""
    roi = detection.roi
    eye_positions = detection.alignment.relative_to(roi).map_to_image(EYE_POSITIONS)
    eyes = np.round(to_points(eye_positions)).astype(int).tolist()
    face_mask = exclude_sunglasses(face_mask, eyes)

    dilated = cv2.dilate(face_mask, DILATION_KERNEL, anchor=DILATION_ANCHOR)
    clear_ellipses(dilated, eyes, EYE_SOCKET_AXES)
    opaque = cv2.dilate(face_mask, SQUARE_3X3)  # The outline is accurate to one ROI pixel.
    feathered = cv2.blur(cv2.bitwise_or(dilated, opaque), (3, 3))
    alpha = cv2.bitwise_or(feathered, opaque)
    clear_ellipses(alpha, eyes, EYELID_AXES)

    left, top, width, height = cv2.boundingRect(alpha)
    box = roi.compute_bounds((left - 1, top - 1, left + width + 1, top + height + 1), photo_shape, 2)
    if roi.scale < 1:
        kernel_size = 2 * round(THIN_STRAP_RADIUS / roi.scale) + 1
        alpha = cv2.dilate(alpha, np.ones((kernel_size, kernel_size), np.uint8))
        box = IDENTITY_TRANSFORM.compute_bounds(box, photo_shape, 2)
    return Hole(box, roi.warp_to_image(alpha, box))


def create_dilated_hole(hole_mask: Array, box: Box, radius: float) -> Hole:
    """Returns a hole that is opaque within `radius` pixels of `hole_mask` (0 or 1 in `box`), and fades over as many."""
    if radius == 0:
        return Hole(box, hole_mask * np.uint8(255))
    distance = cv2.distanceTransform(1 - hole_mask, cv2.DIST_L2, 5)
    alpha = (2 * radius + 1 - distance) * (255 / (radius + 1))
    return Hole(box, np.clip(alpha, 0, 255).astype(np.uint8))
