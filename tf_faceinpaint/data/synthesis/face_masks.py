"""Draws a face mask on an unmasked face, and gives the exact area that it covers."""

from collections.abc import Sequence

import cv2
import numpy as np

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.data.synthesis.fabric_textures import (
    COMMON_MASK_COLORS,
    create_plain_texture,
    sample_fabric_color,
    sample_printed_texture,
    sample_smooth_noise,
)
from tf_faceinpaint.data.synthesis.face_mask_shapes import (
    BROW,
    MASK_TYPES,
    NOSE_TIP,
    UNDER_EYE_LINES,
    MaskType,
    sample_mask_shape,
)
from tf_faceinpaint.data.synthesis.polylines import SUBPIXEL_BITS, to_fixed_point
from tf_faceinpaint.detection.face_landmarker import estimate_alignment
from tf_faceinpaint.geometry.alignment import EYE_DISTANCE
from tf_faceinpaint.utils.image import sample_nearest

#: In the order of `MASK_TYPES`.
MASK_TYPE_PROBABILITIES = (0.22, 0.2, 0.38, 0.13, 0.07)
SKIN_LANDMARKS = [BROW, UNDER_EYE_LINES[0][1], UNDER_EYE_LINES[1][1]]
VALVE_LANDMARKS = [13, 214, 434]


def sample_shading(landmarks: Array, shape: tuple[int, ...], rng: np.random.Generator, mask_type: MaskType) -> Array:
    """Returns a float32 gain around 1 for each pixel: the fabric's curvature, creases, and pleats or center seam."""
    alignment = estimate_alignment(landmarks)
    pixel_positions = np.arange(shape[1], dtype=np.float32) + 1j * np.arange(shape[0], dtype=np.float32)[:, None]
    # From the nose tip, along the face's axes, in eye distances.
    offsets = (pixel_positions - complex(*landmarks[NOSE_TIP, :2])) * complex(
        1 / (EYE_DISTANCE * alignment.rotation_scale)
    )
    x = offsets.real
    y = offsets.imag
    side_light = rng.uniform(-0.25, 0.25) * np.tanh(x * rng.uniform(1, 6))
    top_light = rng.uniform(0, 0.25) * np.tanh(y)
    curvature = rng.uniform(0, 0.2) * np.minimum(x * x, 2)
    gain = 1 + side_light - top_light - curvature
    folds = rng.uniform(0.01, 0.07) * sample_smooth_noise(rng, shape, 9)
    creases = rng.uniform(0, 0.04) * sample_smooth_noise(rng, shape, 30, 8)
    gain += folds + creases
    if mask_type == "surgical" or rng.random() < 0.25:
        curved_y = y * (1 + rng.uniform(0, 0.5) * x * x) + 0.025 * sample_smooth_noise(rng, shape, 7)
        pleat_phase = curved_y * rng.uniform(2.5, 4.5) + rng.uniform(0, 1)
        gain -= rng.uniform(0.06, 0.3) * (1 - pleat_phase + np.floor(pleat_phase)) ** 3
    elif rng.random() < 0.6:
        seam = np.exp(-np.minimum((x * 30) ** 2, 20))
        gain += rng.uniform(-0.3, 0.2) * seam
    return np.asarray(gain, np.float32)


def sample_mask_color(rng: np.random.Generator, mask_type: MaskType, skin_color: Array) -> Array:
    """Returns a float RGB color that is typical of `mask_type`."""
    colors = {
        "skin": skin_color * rng.uniform(0.8, 1.2) + rng.normal(0, 9, 3),
        "surgical": np.array(COMMON_MASK_COLORS[rng.integers(5)]) + rng.normal(0, 8, 3),
        "n95": rng.uniform(195, 250) + rng.normal(0, 4, 3),
    }
    return colors.get(mask_type, sample_fabric_color(rng))


def composite_mask(
    image: Array, fabric: Array, gain: Array, body: Array, coverage: Array, scale: float, rng: np.random.Generator
) -> Array:
    """Returns `image` with the shadow of the mask's `body`, and `fabric`, lit by `gain`, blended in by `coverage`."""
    sheen = (gain - 1) * rng.uniform(0, 50) + rng.uniform(0, 4) * rng.standard_normal(gain.shape, np.float32)
    lit_fabric = cv2.multiply(fabric, cv2.merge([gain] * 3), dtype=cv2.CV_32F)
    lit_fabric = cv2.add(lit_fabric, cv2.merge([sheen] * 3), dtype=cv2.CV_8U)
    shifted_body = np.roll(body, round(scale * rng.uniform(-1, 7)), 0)
    blurred_body = cv2.GaussianBlur(shifted_body, (0, 0), scale * rng.uniform(1.5, 5))
    shadow = blurred_body * np.float32(rng.uniform(0, 0.5) / 255)
    shadowed_image = cv2.multiply(image, cv2.merge([1 - shadow] * 3), dtype=cv2.CV_8U)
    edge_sigma = max(0.3, scale * rng.uniform(0.4, 1.1))
    alpha = cv2.GaussianBlur(coverage, (0, 0), edge_sigma) / np.float32(255)
    return cv2.blendLinear(lit_fabric, shadowed_image, alpha, 1 - alpha)


def draw_mask(
    image: Array,
    landmarks: Array,
    rng: np.random.Generator,
    mask_type: MaskType | None = None,
    under_nose: bool | None = None,
    prints: Sequence[Array] = (),
) -> tuple[Array, Array]:
    """Draws a random face mask.

    Args:
        image: uint8 RGB. It is not modified.
        landmarks: Of the face in `image`, with shape (468, 3).
        rng: The source of all randomness.
        mask_type: By default a random one.
        under_nose: Whether the mask leaves the nose uncovered. By default one in ten does.
        prints: Photos of fabric, for patterned masks.

    Returns:
        The masked image, and the uint8 coverage of each pixel, from 0 to 255.
    """
    mask_type = mask_type or MASK_TYPES[rng.choice(len(MASK_TYPES), p=MASK_TYPE_PROBABILITIES)]
    if under_nose is None:
        under_nose = rng.random() < 0.1
    shape = image.shape[:2]
    scale = estimate_alignment(landmarks).scale
    polygons, straps = sample_mask_shape(landmarks, rng, mask_type, under_nose)
    skin_color = sample_nearest(image, landmarks[SKIN_LANDMARKS]).mean(0)
    color = sample_mask_color(rng, mask_type, skin_color)
    is_patterned = mask_type == "patterned"
    fabric = sample_printed_texture(rng, shape, prints) if is_patterned else create_plain_texture(shape, color)
    trim_colors = (color, np.full(3, 235.0), sample_fabric_color(rng))
    trim_color = trim_colors[rng.choice(3, p=(0.4, 0.35, 0.25))]

    if rng.random() < 0.4:
        hem_width = max(1, round(scale * rng.uniform(3, 9)))
        cv2.polylines(fabric, polygons[:1], True, trim_color.tolist(), hem_width, cv2.LINE_AA, SUBPIXEL_BITS)
    if rng.random() < (0.45 if mask_type == "n95" else 0.1):
        valve_center = landmarks[rng.choice(VALVE_LANDMARKS), :2].astype(int).tolist()
        valve_radius = round(scale * rng.uniform(7, 17))
        cv2.circle(fabric, valve_center, valve_radius, sample_fabric_color(rng).tolist(), -1, cv2.LINE_AA)

    body = np.zeros(shape, np.uint8)
    for polygon in polygons:
        cv2.fillPoly(body, [polygon], (255,), cv2.LINE_AA, SUBPIXEL_BITS)
    strap_width = rng.uniform(1, 3.4) if rng.random() < 0.82 else rng.uniform(4, 11)
    strap_points = [to_fixed_point(strap) for strap in straps]
    coverage = body.copy()
    cv2.polylines(coverage, strap_points, False, (255,), max(1, round(scale * strap_width)), cv2.LINE_AA, SUBPIXEL_BITS)
    fabric = cv2.copyTo(fabric, body, create_plain_texture(shape, trim_color))

    exposure = np.clip(skin_color.max() / 190, 0.45, 1.05)
    gain = sample_shading(landmarks, shape, rng, mask_type) * exposure
    return composite_mask(image, fabric, gain, body, coverage, scale, rng), coverage
