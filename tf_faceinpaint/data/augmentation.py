"""Random changes of geometry, color and image quality. Images are uint8 RGB."""

from collections.abc import Sequence

import cv2
import numpy as np

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.data.datasets.face_record import FaceRecord
from tf_faceinpaint.generator_interface import IMAGE_SIZE
from tf_faceinpaint.geometry.alignment import EXTENDED_CROP_HEIGHT
from tf_faceinpaint.geometry.similarity_transform import SimilarityTransform

CROP_CENTER = (IMAGE_SIZE - 1) / 2 * (1 + 1j)
INTENSITY_RAMP = np.linspace(0, 1, 256)[:, None]


def create_saturation_matrix(saturation: float) -> Array:
    """Returns the 3x3 color matrix that scales each pixel's distance from gray by `saturation`."""
    return saturation * np.eye(3) + (1 - saturation) / 3


def load_jittered_crop(face: FaceRecord, rng: np.random.Generator, strength: float) -> Array:
    """Returns the face's crop, randomly moved, rotated, recolored and mirrored, by a `strength` from 0 to 1.

    Unless `strength` is 0, the crop extends below the aligned face as far as the photo does, up to the extended crop.
    """
    photo, alignment = face.load()
    log_scale = rng.normal(-0.02, 0.035)
    angle = rng.normal(0, 0.03)
    rotation_scale = np.exp(strength * complex(log_scale, angle))
    shift = CROP_CENTER * (1 - rotation_scale) + strength * complex(*rng.normal(0, 3, 2))
    translation = alignment.translation + alignment.rotation_scale * shift
    transform = SimilarityTransform(translation, alignment.rotation_scale * rotation_scale)
    available_height = (len(photo) - translation.imag) / transform.scale if strength else IMAGE_SIZE
    height = int(np.clip(available_height, IMAGE_SIZE, EXTENDED_CROP_HEIGHT))
    crop = transform.warp_to_crop(photo, IMAGE_SIZE, height, cv2.BORDER_REFLECT)

    is_gray = rng.random() < 0.03 * strength
    saturation = 0 if is_gray else np.exp(strength * rng.normal(-0.05, 0.15))
    log_exposure = rng.normal(-0.02, 0.1)
    log_white_balance = rng.normal(0, 0.03, (3, 1)) * (not is_gray)
    gain = np.exp(strength * (log_exposure + log_white_balance))
    crop = cv2.transform(crop, gain * create_saturation_matrix(saturation))
    return cv2.flip(crop, 1) if rng.random() < 0.5 * strength else crop


def jitter_color(image: Array, rng: np.random.Generator) -> Array:
    """Returns `image` with a random exposure, gamma, haze, white balance and saturation. 6% become gray."""
    saturation = 0 if rng.random() < 0.06 else np.exp(rng.normal(-0.05, 0.25))
    image = cv2.transform(image, create_saturation_matrix(saturation))
    log_exposure = rng.normal(-0.03, 0.2)
    log_white_balance = rng.normal(0, 0.06, 3) * (saturation > 0)
    gain = np.exp(log_exposure + log_white_balance)
    haze = max(0, rng.normal(0, 0.08))
    gamma = np.exp(rng.normal(0, 0.25))
    curve = haze + (1 - haze) * gain * INTENSITY_RAMP**gamma
    lookup_table = np.clip(curve * 255, 0, 255).astype(np.uint8)
    return cv2.LUT(image, lookup_table[:, None])


def degrade_image(image: Array, rng: np.random.Generator, min_zoom: float) -> Array:
    """Returns `image` at its own size, with random noise, JPEG artifacts, and a resolution as low as `min_zoom`."""
    height, width = image.shape[:2]
    if rng.random() < 0.45:
        zoom = min_zoom ** rng.random()
        image = cv2.resize(image, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    if rng.random() < 0.2:
        noise = rng.standard_normal(image.shape, np.float32) * rng.uniform(2, 9)
        image = cv2.add(image, noise, dtype=cv2.CV_8U)
    if rng.random() < 0.5:
        quality = int(rng.integers(35, 95))
        _, encoded = cv2.imencode(".jpg", image, (cv2.IMWRITE_JPEG_QUALITY, quality))
        image = np.asarray(cv2.imdecode(encoded, cv2.IMREAD_COLOR))
    return cv2.resize(image, (width, height), interpolation=cv2.INTER_CUBIC)


def replicate_random_margins(
    images: Sequence[Array], rng: np.random.Generator, max_margins: tuple[int, int, int, int]
) -> list[Array]:
    """Returns `images` as they look if the photo ends near the face: the same margins repeat the nearest pixels.

    `max_margins` are the largest left, right, top and bottom margins, in pixels.
    """
    left, right, top, bottom = (int(rng.uniform(0, max_margin)) for max_margin in max_margins)
    height, width = images[0].shape[:2]
    interior = np.s_[top : height - bottom, left : width - right]
    return [cv2.copyMakeBorder(image[interior], top, bottom, left, right, cv2.BORDER_REPLICATE) for image in images]
