"""Random outlines of face masks, fitted to a face's landmarks (Jiang et al., 2022, section 4.1)."""

from typing import Literal, NamedTuple, get_args

import cv2
import numpy as np

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.data.synthesis.polylines import interpolate_polyline, smooth_polyline, to_fixed_point
from tf_faceinpaint.detection.face_landmarker import estimate_alignment
from tf_faceinpaint.geometry.alignment import FACE_WIDTH
from tf_faceinpaint.geometry.similarity_transform import to_complex

MaskType = Literal["surgical", "cloth", "patterned", "n95", "skin"]
MASK_TYPES: tuple[MaskType, ...] = get_args(MaskType)

# Landmark polylines, from top to bottom. A pair has the image's left side first.
NOSE_LINE = [168, 6, 197, 195, 5, 4, 1, 2, 0]
UNDER_EYE_LINES = ([230, 119, 101, 205], [450, 348, 330, 425])
JAW_LINES = ([127, 234, 93, 132, 58, 172, 136, 150, 149, 148], [356, 454, 323, 361, 288, 397, 365, 379, 378, 377])
CHEEK_LINES = ([117, 50, 187, 214], [346, 280, 411, 434])
CHIN = 152
NOSE_TIP = 1
LOWER_LIP = 17
BROW = 9
#: Beyond this sine of the yaw, the far side's strap is behind the face.
MAX_VISIBLE_YAW_SINE = 0.3


class MaskFit(NamedTuple):
    """How a mask sits on a face. Indices are fractional ones of the landmark polylines, and lengths are aligned pixels.

    Attributes:
        under_eye_index: Where the top edge crosses `UNDER_EYE_LINES`.
        top_corner_index: Where the top corners meet `JAW_LINES`.
        bottom_corner_index: Likewise the bottom corners.
        inset: How far the corners move from the jaw to the cheek, from 0 to 1.
        slack: How far the sides stand off from the face.
        drop: How far the bottom edge hangs below the chin.
    """

    under_eye_index: float
    top_corner_index: float
    bottom_corner_index: float
    inset: float
    slack: float
    drop: float


def sample_fit(rng: np.random.Generator, mask_type: MaskType, is_under_nose: bool) -> MaskFit:
    """Returns a random fit."""
    index_ranges = ((2.3, 3), (2, 3.2), (4, 6)) if is_under_nose else ((0.1, 2), (0.5, 2.4), (3.2, 6))
    under_eye_index, top_corner_index, bottom_corner_index = (rng.uniform(*bounds) for bounds in index_ranges)
    inset = rng.uniform(0.1, 0.65) if mask_type == "n95" else max(0, rng.uniform(-0.4, 0.4))
    slack = rng.uniform(0, 7)
    drop = rng.uniform(2, 18) + max(0, rng.uniform(-25, 24))
    return MaskFit(under_eye_index, top_corner_index, bottom_corner_index, inset, slack, drop)


def sample_side(
    positions: Array, unit: complex, yaw_sine: float, side: int, fit: MaskFit, rng: np.random.Generator
) -> tuple[list[complex], list[complex], list[Array]]:
    """Returns the control points of one side's top edge and bottom edge, each from the top corner on, and its straps.

    Args:
        positions: The face's landmarks, as complex numbers.
        unit: The vector of one pixel to the right in the aligned face.
        yaw_sine: The sine of the face's yaw.
        side: 0 for the image's left, and 1 for its right.
        fit: The mask's fit.
        rng: The source of the small asymmetries.
    """
    sign = (-1, 1)[side]
    jaw = positions[JAW_LINES[side]]
    cheek = positions[CHEEK_LINES[side]]
    is_hidden = -sign * yaw_sine > MAX_VISIBLE_YAW_SINE
    inset = 0 if is_hidden else min(0.8, fit.inset + 0.5 * abs(yaw_sine) * rng.random())

    top_on_jaw = interpolate_polyline(jaw, fit.top_corner_index + rng.uniform(-0.3, 0.3))
    top_on_cheek = interpolate_polyline(cheek, fit.top_corner_index / 2)
    top_corner = (1 - inset) * top_on_jaw + inset * top_on_cheek + sign * unit * fit.slack * 0.6
    bottom_on_jaw = interpolate_polyline(jaw, fit.bottom_corner_index)
    bottom_corner = (1 - inset * 0.7) * bottom_on_jaw + inset * 0.7 * cheek[-1] + sign * unit * fit.slack
    under_eye = interpolate_polyline(positions[UNDER_EYE_LINES[side]], fit.under_eye_index + rng.uniform(-0.3, 0.3))
    bottom_edge = [top_corner, bottom_corner, bottom_corner]
    for jaw_index in (7, 8.3):
        sag = 1j * fit.drop * (jaw_index - fit.bottom_corner_index) / (9 - fit.bottom_corner_index)
        bottom_edge.append(interpolate_polyline(jaw, jaw_index) + unit * (sign * fit.slack + sag))

    straps = []
    if not is_hidden:
        ear_indices = (rng.uniform(-0.3, 0.8), rng.uniform(2, 3.3))
        for corner, ear_index in zip((top_corner, bottom_corner), ear_indices, strict=True):
            ear_distance = rng.uniform(2, 10) + 28 * abs(yaw_sine)
            ear = interpolate_polyline(jaw, ear_index) + unit * (sign * ear_distance + 1j * rng.uniform(-6, 2))
            middle = (corner + ear) / 2 + unit * rng.uniform(-2, 2)
            straps.append(smooth_polyline(np.array([corner - sign * unit * 4, middle, ear])))
    return [top_corner, under_eye], bottom_edge, straps


def sample_mask_shape(
    landmarks: Array, rng: np.random.Generator, mask_type: MaskType, is_under_nose: bool
) -> tuple[list[Array], list[Array]]:
    """Returns the fixed-point polygons whose union is a mask on the (468, 3) `landmarks`, and its straps' polylines."""
    positions = to_complex(landmarks)
    unit = estimate_alignment(landmarks).rotation_scale
    depth_difference = landmarks[JAW_LINES[0][1], 2] - landmarks[JAW_LINES[1][1], 2]
    yaw_sine = depth_difference / (FACE_WIDTH * abs(unit))
    forward = -unit * yaw_sine  # How one pixel towards the front of the face moves in the image.
    nose_index = rng.uniform(6.5, 8) if is_under_nose else rng.uniform(0.5, 3.6)
    nose = interpolate_polyline(positions[NOSE_LINE], nose_index) + forward * 3
    fit = sample_fit(rng, mask_type, is_under_nose)
    left_top, left_bottom, left_straps = sample_side(positions, unit, yaw_sine, 0, fit, rng)
    right_top, right_bottom, right_straps = sample_side(positions, unit, yaw_sine, 1, fit, rng)

    chin = positions[CHIN] + unit * 1j * fit.drop + forward * 4
    bottom_edge = smooth_polyline(np.array([*left_bottom, chin, *right_bottom[::-1]]))
    nose_bridge = [nose - unit * 8, nose - unit * 2j, nose + unit * 8]
    top_edge = smooth_polyline(np.array([*left_top, *nose_bridge, *right_top[::-1]]))
    body = to_fixed_point(np.concatenate([top_edge, bottom_edge[::-1]]))

    # On a turned face, the part that stands off from the nose and the mouth extends beyond the body's outline.
    protrusion = rng.uniform(8, 30) if mask_type == "n95" else rng.uniform(2, 12)
    ridge = [nose, positions[LOWER_LIP] + forward * (protrusion + 8)]
    if not is_under_nose:
        ridge.append(positions[NOSE_TIP] + forward * protrusion)
    front = cv2.convexHull(to_fixed_point(np.concatenate([ridge, bottom_edge[8:-8]])))
    has_straps = rng.random() < 0.9
    return [body, front], left_straps + right_straps if has_straps else []
