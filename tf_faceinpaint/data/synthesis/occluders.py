"""Objects in front of a face that are no face mask. Each function draws in place, on a uint8 RGB image of the ROI."""

import cv2
import numpy as np

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.data.synthesis.fabric_textures import sample_fabric_color, sample_printed_texture
from tf_faceinpaint.data.synthesis.face_mask_shapes import BROW, LOWER_LIP
from tf_faceinpaint.data.synthesis.polylines import SUBPIXEL_BITS, to_fixed_point
from tf_faceinpaint.geometry.similarity_transform import to_complex
from tf_faceinpaint.utils.image import PADDING_VALUE, sample_nearest

#: The relative width and brightness of a capsule's layers, from its edge to its axis.
CAPSULE_LAYERS = ((1, 0.65), (0.8, 0.88), (0.5, 1))


def draw_capsule(image: Array, start: complex, end: complex, width: float, color: Array) -> None:
    """Draws a thick line with round ends that darkens towards its edges."""
    points = to_fixed_point(np.array([start, end]))
    for relative_width, brightness in CAPSULE_LAYERS:
        thickness = max(1, round(width * relative_width))
        cv2.polylines(image, [points], False, (color * brightness).tolist(), thickness, cv2.LINE_AA, SUBPIXEL_BITS)


def draw_microphone(image: Array, landmarks: Array, rng: np.random.Generator) -> None:
    """Draws a microphone near the mouth."""
    head = to_complex(landmarks)[LOWER_LIP] + complex(rng.normal(0, 16), rng.uniform(-4, 28))
    direction = 1j * np.exp(1j * rng.normal(0, 0.5))
    head_width = rng.uniform(18, 44)
    draw_capsule(image, head, head + direction * 120, head_width * 0.5, np.full(3, rng.uniform(15, 90)))
    color = sample_fabric_color(rng) if rng.random() < 0.4 else np.full(3, rng.uniform(15, 150))
    draw_capsule(image, head, head + direction * head_width * rng.uniform(0, 0.6), head_width, color)


def draw_hand(image: Array, landmarks: Array, rng: np.random.Generator) -> None:
    """Draws a forearm and four fingers over the mouth, in about the color of the forehead."""
    (forehead_color,) = sample_nearest(image, landmarks[[BROW]])
    color = forehead_color * rng.uniform(0.85, 1.15)
    finger_width = rng.uniform(10, 15)
    direction = -1j * np.exp(1j * rng.normal(0, 0.9))
    palm = to_complex(landmarks)[LOWER_LIP] + complex(*rng.normal(0, 9, 2)) - direction * rng.uniform(20, 45)
    draw_capsule(image, palm - direction * 15, palm - direction * 120, finger_width * 3.6, color)
    for finger_offset in np.arange(4) - 1.5:
        knuckle = palm + direction * 1j * finger_width * finger_offset * 0.95
        finger_direction = direction * np.exp(1j * finger_offset * rng.uniform(0, 0.1))
        draw_capsule(image, knuckle, knuckle + finger_direction * rng.uniform(40, 62), finger_width, color)


def draw_hair_strands(image: Array, landmarks: Array, rng: np.random.Generator) -> None:
    """Draws hair that hangs across the face."""
    root = to_complex(landmarks)[BROW] + complex(rng.normal(0, 22), -25)
    progress = np.linspace(0, 1, 8)
    slant = rng.normal(0, 25)
    curl = rng.normal(0, 25)
    color = np.array([1, 0.75, 0.55]) * rng.uniform(15, 210)
    spread = rng.uniform(1, 7)
    for _ in range(int(spread * 6)):
        start = root + rng.normal(0, spread)
        strand = start + progress * complex(slant, rng.uniform(90, 130)) + curl * progress**2
        strand_color = (color * rng.uniform(0.6, 1.2)).tolist()
        cv2.polylines(image, [to_fixed_point(strand)], False, strand_color, 1, cv2.LINE_AA, SUBPIXEL_BITS)


def draw_small_object(image: Array, landmarks: Array, rng: np.random.Generator) -> None:
    """Draws a patterned ellipse near the mouth."""
    center = (landmarks[LOWER_LIP, :2] + rng.normal(0, 20, 2) - (0, 8)).astype(int).tolist()
    axes = rng.integers(5, 19, 2).tolist()
    mask = np.zeros(image.shape[:2], np.uint8)
    cv2.ellipse(mask, center, axes, rng.uniform(0, 180), 0, 360, (1,), -1)
    cv2.copyTo(sample_printed_texture(rng, image.shape), mask, image)


OCCLUDER_FUNCTIONS = (draw_hand, draw_microphone, draw_hair_strands, draw_small_object)


def draw_erased_region(image: Array, rng: np.random.Generator) -> None:
    """Draws a gray box or stroke anywhere, which is how detection sees the user's hole."""
    size = len(image)
    points = rng.uniform(0.1 * size, 0.8 * size, (rng.integers(2, 8), 2)).astype(np.int32)
    gray = (PADDING_VALUE,) * 3
    if rng.random() < 0.4:
        cv2.rectangle(image, points[0].tolist(), points[1].tolist(), gray, -1)
    else:
        cv2.polylines(image, [points], False, gray, int(size * rng.uniform(0.03, 0.17)) + 1)
