"""Random hole masks for an aligned face: uint8 arrays, 256 px wide, that are 1 where to fill."""

import cv2
import numpy as np

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.data.synthesis.face_mask_shapes import MASK_TYPES, sample_mask_shape
from tf_faceinpaint.data.synthesis.polylines import SUBPIXEL_BITS, to_fixed_point
from tf_faceinpaint.generator_interface import IMAGE_SIZE
from tf_faceinpaint.geometry.similarity_transform import to_points


def sample_face_mask_hole(landmarks: Array, rng: np.random.Generator, height: int = IMAGE_SIZE) -> Array:
    """Returns the shape of a face mask on `landmarks`, with straps, dilated as `unmask` dilates its holes."""
    hole_mask = np.zeros((height, IMAGE_SIZE), np.uint8)
    mask_type = MASK_TYPES[rng.integers(len(MASK_TYPES))]
    is_under_nose = rng.random() < 0.08
    polygons, straps = sample_mask_shape(landmarks, rng, mask_type, is_under_nose)
    for polygon in polygons:
        cv2.fillPoly(hole_mask, [polygon], (1,), shift=SUBPIXEL_BITS)
    if rng.random() < 0.7:
        strap_points = [to_fixed_point(strap) for strap in straps]
        cv2.polylines(hole_mask, strap_points, False, (1,), int(rng.integers(1, 6)), shift=SUBPIXEL_BITS)
    kernel_size = 2 * int(rng.integers(1, 9)) + 1
    return cv2.dilate(hole_mask, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (kernel_size, kernel_size)))


def sample_stroke_hole(rng: np.random.Generator) -> Array:
    """Returns one to three zigzag brush strokes around the face, with DeepFill v2's counts, lengths and widths."""
    hole_mask = np.zeros((IMAGE_SIZE, IMAGE_SIZE), np.uint8)
    for _ in range(rng.integers(1, 4)):
        vertex_count = int(rng.integers(4, 12))
        mean_angle = rng.uniform(0, 2 * np.pi)
        deviations = np.radians(rng.uniform(48, 96, vertex_count)) * (-1) ** np.arange(vertex_count)
        lengths = rng.normal(45, 22, vertex_count).clip(0, 90)
        path = np.cumsum(lengths * np.exp(1j * (mean_angle + deviations)))
        center = complex(*rng.normal((128, 150), 45))
        path += center - path.mean()
        vertices = to_points(path).clip(0, IMAGE_SIZE - 1).astype(np.int32)
        cv2.polylines(hole_mask, [vertices], False, (1,), int(rng.integers(8, 40)))
    return hole_mask


def sample_box_hole(rng: np.random.Generator) -> Array:
    """Returns a rectangle with sides of 20 to 80% of the image, wholly inside it and usually near its center."""
    hole_mask = np.zeros((IMAGE_SIZE, IMAGE_SIZE), np.uint8)
    size = np.ceil(rng.uniform(0.2, 0.8 - 1 / IMAGE_SIZE, 2) * IMAGE_SIZE).astype(int)
    top, left = np.round(rng.beta(2, 2, 2) * (IMAGE_SIZE - size)).astype(int)
    height, width = size
    hole_mask[top : top + height, left : left + width] = 1
    return hole_mask
