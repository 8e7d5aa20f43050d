"""Examples for the segmenter: ROIs on masked and unmasked faces, and on things that are no face."""

from typing import NamedTuple

import cv2
import numpy as np

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.data.augmentation import degrade_image, jitter_color, replicate_random_margins
from tf_faceinpaint.data.datasets.detection_dataset import DetectionDataset
from tf_faceinpaint.data.datasets.face_record import read_rgb
from tf_faceinpaint.data.datasets.scene_annotations import UNKNOWN_SEGMENTATION_VALUE
from tf_faceinpaint.data.synthesis.fabric_textures import sample_printed_texture
from tf_faceinpaint.data.synthesis.face_masks import draw_mask
from tf_faceinpaint.data.synthesis.occluders import OCCLUDER_FUNCTIONS, draw_erased_region
from tf_faceinpaint.detection.face_landmarker import estimate_alignment, map_landmarks_to_crop
from tf_faceinpaint.detection.face_segmenter import ROI_CORNER, ROI_SIZE, compute_eye_offsets, get_roi
from tf_faceinpaint.generator_interface import IMAGE_SIZE
from tf_faceinpaint.geometry.alignment import EYE_DISTANCE, FACE_WIDTH, create_alignment, get_eye_midpoint
from tf_faceinpaint.geometry.similarity_transform import SimilarityTransform, to_points

NEGATIVE_PROBABILITY = 0.15
MIN_REAL_FACE_WIDTH = 24
MIN_DEGRADED_ZOOM = 0.22
#: Left, right, top and bottom, in pixels.
MAX_REPLICATED_MARGINS = (44, 44, 26, 46)
#: Negatives are cut from scenes whose faces all have a smaller scale, because those have more background.
MAX_BACKGROUND_SCENE_SCALE = 1.2
TARGET_MAP_NAMES = ("mask", "mask_weight", "skin", "skin_weight")
EMPTY_MAP: Array = np.zeros((ROI_SIZE, ROI_SIZE), np.uint8)
FULL_MAP: Array = np.full((ROI_SIZE, ROI_SIZE), 255, np.uint8)


class RoiSample(NamedTuple):
    """An example before augmentation.

    Attributes:
        image: The uint8 RGB ROI.
        target_maps: uint8 from 0 to 255, with a channel for each of `TARGET_MAP_NAMES`.
        eye_offsets: As `compute_eye_offsets` returns them.
        eye_weight: The loss weight of `eye_offsets`.
    """

    image: Array
    target_maps: Array
    eye_offsets: Array
    eye_weight: float


def perturb_alignment(alignment: SimilarityTransform, rng: np.random.Generator) -> SimilarityTransform:
    """Returns `alignment` with an error like the detector's, or like that after one refinement."""
    strength = 1.0 if rng.random() < 0.4 else 0.3
    shift = complex(*rng.normal(0, 15 * strength, 2))
    log_scale = rng.normal(0, 0.17 * strength)
    angle = rng.normal(0, 0.26 * strength)
    eye_midpoint = get_eye_midpoint(alignment) + alignment.rotation_scale * shift
    eye_vector = alignment.rotation_scale * EYE_DISTANCE * np.exp(complex(log_scale, angle))
    return create_alignment(eye_midpoint, eye_vector)


class SegmenterSampler:
    """Samples examples from `dataset`. `real_probability` is that of a face from its scenes, with no drawn mask."""

    def __init__(self, dataset: DetectionDataset, real_probability: float) -> None:
        self._dataset = dataset
        self._real_probability = real_probability
        self._real_faces = [
            (scene, face)
            for scene in dataset.scenes
            for face in scene.faces
            if face.is_confident and face.alignment.scale * FACE_WIDTH > MIN_REAL_FACE_WIDTH
        ]
        weights = np.array([1 if face.segmentation_path else 0.3 for _, face in self._real_faces])
        self._real_face_probabilities = weights / weights.sum()
        self._hard_negatives = [(scene, face.alignment) for scene in dataset.scenes for face in scene.hard_negatives]
        background_scenes = [
            scene
            for scene in dataset.scenes
            if scene.faces and max(face.alignment.scale for face in scene.faces) < MAX_BACKGROUND_SCENE_SCALE
        ]
        self._background_scenes = background_scenes or dataset.scenes

    def __call__(self, rng: np.random.Generator) -> dict[str, Array]:
        """Returns the uint8 `image`, and float32 targets: `TARGET_MAP_NAMES`, `face`, `eyes` and `eyes_weight`."""
        selector = rng.random() - NEGATIVE_PROBABILITY
        is_face = selector >= 0
        if not is_face:
            sample = self._sample_negative(rng)
        elif selector < self._real_probability:
            sample = self._sample_real_face(rng)
        else:
            sample = self._sample_synthetic_face(rng)
        image, target_maps, eye_offsets, eye_weight = sample
        if rng.random() < 0.25:
            image, target_maps = replicate_random_margins([image, target_maps], rng, MAX_REPLICATED_MARGINS)
        image = degrade_image(jitter_color(image, rng), rng, MIN_DEGRADED_ZOOM)
        if rng.random() < 0.06:
            draw_erased_region(image, rng)
            target_maps = np.zeros_like(target_maps)
        if rng.random() < 0.5:
            image = cv2.flip(image, 1)
            target_maps = cv2.flip(target_maps, 1)
            eye_offsets = -eye_offsets[::-1].conj()
        return {
            "image": image,
            **{name: target_maps[..., index, None] / np.float32(255) for index, name in enumerate(TARGET_MAP_NAMES)},
            "face": np.array([is_face], np.float32),
            "eyes": to_points(eye_offsets).ravel().astype(np.float32),
            "eyes_weight": np.array([eye_weight], np.float32),
        }

    def _sample_synthetic_face(self, rng: np.random.Generator) -> RoiSample:
        """Returns an unmasked face with a drawn mask, a drawn occluder, or neither."""
        is_parsed = rng.random() < 0.22 and len(self._dataset.parsed_stems) > 0
        skin_mask = None
        if is_parsed:
            photo, landmarks, skin_mask = self._dataset.sample_parsed_face(rng)
        else:
            photo, landmarks = self._dataset.sample_unmasked_face(rng)
        true_alignment = estimate_alignment(landmarks)
        alignment = perturb_alignment(true_alignment, rng)
        roi = get_roi(alignment)
        border = cv2.BORDER_REFLECT if rng.random() < 0.5 else cv2.BORDER_REPLICATE
        original = roi.warp_to_crop(photo, ROI_SIZE, border=border)
        landmarks = map_landmarks_to_crop(roi, landmarks)

        image = original.copy()
        coverage = EMPTY_MAP
        mask_threshold, occluder_threshold = (0.2, 0.55) if is_parsed else (0.68, 0.76)
        selector = rng.random()
        if selector < mask_threshold:
            image, coverage = draw_mask(original, landmarks, rng, prints=self._dataset.fabric_prints)
        elif selector < occluder_threshold:
            draw_occluder = OCCLUDER_FUNCTIONS[rng.integers(len(OCCLUDER_FUNCTIONS))]
            draw_occluder(image, landmarks, rng)

        visible_skin = EMPTY_MAP
        skin_weight = EMPTY_MAP
        if skin_mask is not None:
            occlusion = coverage if coverage.any() else (image != original).any(-1) * np.uint8(255)
            visible_skin = cv2.subtract(roi.warp_to_crop(skin_mask, ROI_SIZE, border=border), occlusion)
            skin_weight = FULL_MAP
        target_maps = cv2.merge([coverage, FULL_MAP, visible_skin, skin_weight])
        return RoiSample(image, target_maps, compute_eye_offsets(alignment, true_alignment), 1)

    def _sample_real_face(self, rng: np.random.Generator) -> RoiSample:
        """Returns an annotated face of a scene."""
        scene, face = self._real_faces[rng.choice(len(self._real_faces), p=self._real_face_probabilities)]
        alignment = perturb_alignment(face.alignment, rng)
        roi = get_roi(alignment)
        image = roi.warp_to_crop(self._dataset.load_photo(scene), ROI_SIZE)
        is_annotated = face.segmentation_path is not None
        coverage = EMPTY_MAP
        mask_weight = FULL_MAP if is_annotated else EMPTY_MAP
        if face.segmentation_path:
            segmentation = read_rgb(self._dataset.directory / face.segmentation_path)[..., 0]
            transform = roi.relative_to(face.alignment.translate_and_scale(ROI_CORNER))
            coverage = transform.warp_to_crop((segmentation == 255) * np.uint8(255), ROI_SIZE)
            mask_weight = transform.warp_to_crop((segmentation != UNKNOWN_SEGMENTATION_VALUE) * np.uint8(255), ROI_SIZE)
            if rng.random() < 0.35:
                image = self._replace_fabric(image, coverage, rng)
        target_maps = cv2.merge([coverage, mask_weight, EMPTY_MAP, EMPTY_MAP])
        return RoiSample(image, target_maps, compute_eye_offsets(alignment, face.alignment), 0.2 if is_annotated else 0)

    def _replace_fabric(self, image: Array, coverage: Array, rng: np.random.Generator) -> Array:
        """Returns `image` with a random print where `coverage` is set. The real mask's shading is kept."""
        gray = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY) + np.float32(25)
        mean_gray = max(cv2.mean(gray, coverage)[0], 25)
        gain = np.clip(gray / mean_gray, 0.3, 1.4) * np.float32(rng.uniform(0.6, 1))
        fabric = sample_printed_texture(rng, image.shape, self._dataset.fabric_prints)
        lit_fabric = cv2.multiply(fabric, cv2.merge([gain] * 3), dtype=cv2.CV_8U)
        alpha = cv2.GaussianBlur(coverage, (3, 3), 0) / np.float32(255)
        return cv2.blendLinear(lit_fabric, image, alpha, 1 - alpha)

    def _sample_negative(self, rng: np.random.Generator) -> RoiSample:
        """Returns a random or a mined region of a scene that matches none of its faces."""
        while True:
            scene = self._background_scenes[rng.integers(len(self._background_scenes))]
            photo = self._dataset.load_photo(scene)
            height, width = photo.shape[:2]
            log_scale = rng.uniform(-2.2, 0)
            angle = rng.normal(0, 0.5)
            rotation_scale = min(height, width) / IMAGE_SIZE * np.exp(complex(log_scale, angle))
            alignment = create_alignment(complex(*rng.uniform(0, (width, height))), rotation_scale * EYE_DISTANCE)
            if self._hard_negatives and rng.random() < 0.75:
                scene, alignment = self._hard_negatives[rng.integers(len(self._hard_negatives))]
                photo = self._dataset.load_photo(scene)
                alignment = perturb_alignment(alignment, rng)
            if not any(face.matches(alignment) for face in scene.faces):
                image = get_roi(alignment).warp_to_crop(photo, ROI_SIZE)
                return RoiSample(image, cv2.merge([EMPTY_MAP] * 4), np.zeros(2, complex), 0)
