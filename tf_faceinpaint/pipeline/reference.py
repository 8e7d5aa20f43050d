"""A reference photo, reduced to what the generator and the detail transfer need."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.detection.face_landmarker import FaceLandmarker
from tf_faceinpaint.detection.face_segmenter import FaceDetection
from tf_faceinpaint.generator_interface import IMAGE_SIZE, ReferenceFeatures
from tf_faceinpaint.geometry.alignment import EXTENDED_CROP_HEIGHT
from tf_faceinpaint.geometry.similarity_transform import IDENTITY_TRANSFORM, SimilarityTransform

MAX_DETAIL_ZOOM = 8


@dataclass(frozen=True, eq=False)
class Reference:
    """What `Inpainter.load_reference` returns.

    Attributes:
        features: The generator's encoding of the aligned face.
        crop: The uint8 RGB extended crop.
        detail: The same crop at about the photo's resolution.
        zoom: Pixels of `detail` per pixel of `crop`.
        skin_probability: For each pixel of `crop`, the probability that it shows the face, unoccluded.
        landmarks: Of `crop`, and of its mirror image.
        source_path: The photo's file, which a result must not replace.
    """

    features: ReferenceFeatures
    crop: Array
    detail: Array
    zoom: float
    skin_probability: Array
    landmarks: tuple[Array, Array]
    source_path: Path | None = None


def create_reference(
    rgb: Array,
    detection: FaceDetection,
    alignment: SimilarityTransform,
    landmarker: FaceLandmarker,
    features: ReferenceFeatures,
) -> Reference:
    """Returns the reference for the face with `alignment` in the uint8 RGB photo `rgb`."""
    crop_size = (IMAGE_SIZE, EXTENDED_CROP_HEIGHT)
    crop = alignment.warp_to_crop(rgb, *crop_size)
    zoom = min(max(round(alignment.scale), 1), MAX_DETAIL_ZOOM)
    detail = alignment.translate_and_scale(0, zoom).warp_to_crop(rgb, IMAGE_SIZE * zoom, EXTENDED_CROP_HEIGHT * zoom)

    roi_skin_probability = (1 + np.tanh(detection.skin_logits / 2)) / 2  # A sigmoid that cannot overflow.
    crop_to_roi = alignment.relative_to(detection.roi)
    skin_probability = crop_to_roi.warp_to_crop(roi_skin_probability, *crop_size, cv2.BORDER_CONSTANT)
    is_in_photo = alignment.warp_to_crop(np.ones(rgb.shape[:2], np.uint8), *crop_size, cv2.BORDER_CONSTANT)
    skin_probability *= is_in_photo

    landmarks = landmarker(crop, IDENTITY_TRANSFORM)
    mirrored_landmarks = landmarker(cv2.flip(crop, 1), IDENTITY_TRANSFORM)
    return Reference(features, crop, detail, zoom, skin_probability, (landmarks, mirrored_landmarks))
