"""Examples for the detector: crops of real scenes at any scale and roll, with more heads pasted in."""

import functools
from dataclasses import replace

import cv2
import numpy as np

from tf_faceinpaint.array_types import Array, get_box_slices
from tf_faceinpaint.data.augmentation import degrade_image, jitter_color
from tf_faceinpaint.data.datasets.detection_dataset import DetectionDataset
from tf_faceinpaint.data.datasets.scene_annotations import FaceAnnotation
from tf_faceinpaint.data.samplers.detector_targets import build_detector_targets
from tf_faceinpaint.data.synthesis.fabric_textures import sample_printed_texture
from tf_faceinpaint.data.synthesis.face_masks import draw_mask
from tf_faceinpaint.data.synthesis.occluders import draw_erased_region
from tf_faceinpaint.detection.face_detector import MAX_LEVEL_FACE_WIDTH, MIN_LEVEL_FACE_WIDTH
from tf_faceinpaint.detection.face_landmarker import estimate_alignment, map_landmarks_to_crop
from tf_faceinpaint.geometry.alignment import EYE_DISTANCE, FACE_WIDTH, create_alignment, get_eye_midpoint
from tf_faceinpaint.geometry.similarity_transform import IDENTITY_TRANSFORM, SimilarityTransform, to_points
from tf_faceinpaint.utils.image import PADDING_VALUE, sample_nearest

EXAMPLE_SIZE = 160
MIN_DEGRADED_ZOOM = 0.7
# A sprite is a small image of a head. Its crop starts at `SPRITE_CORNER` of the aligned face, at `SPRITE_ZOOM`.
SPRITE_SIZE = 112
SPRITE_CORNER = -22 - 8j
SPRITE_ZOOM = 0.375
SPRITE_COUNT = 30_000


def sample_rotation_scale(rng: np.random.Generator) -> complex:
    """Returns the `rotation_scale` of a face to detect: most often a small one, with a roll of up to 60 degrees."""
    width_ratio = MAX_LEVEL_FACE_WIDTH / MIN_LEVEL_FACE_WIDTH / 0.9
    width = 0.9 * MIN_LEVEL_FACE_WIDTH * width_ratio ** (rng.random() ** 1.3)
    roll = rng.uniform(-1.05, 1.05) if rng.random() < 0.4 else rng.normal(0, 0.15)
    return complex(width / FACE_WIDTH * np.exp(1j * roll))


def mirror_face(face: FaceAnnotation, photo_width: int) -> FaceAnnotation:
    """Returns `face` as it lies in the horizontally flipped photo."""
    eye_midpoint = photo_width - 1 - get_eye_midpoint(face.alignment).conjugate()
    eye_vector = face.alignment.rotation_scale.conjugate() * EYE_DISTANCE
    return replace(face, alignment=create_alignment(eye_midpoint, eye_vector))


def is_clear_of(alignment: SimilarityTransform, face: FaceAnnotation) -> bool:
    """Whether a sprite with `alignment` would leave `face` uncovered."""
    distance = abs(get_eye_midpoint(alignment) - get_eye_midpoint(face.alignment))
    return distance > 150 * alignment.scale + 90 * min(face.alignment.scale, 0.5)


def paste_sprite(image: Array, sprite: Array, alignment: SimilarityTransform, rng: np.random.Generator) -> None:
    """Blends a random ellipse or rectangle of `sprite` into `image`, so that its face has `alignment`."""
    sprite_mask = np.zeros(sprite.shape[:2], np.uint8)
    if rng.random() < 0.6:
        axes = rng.integers((32, 44), (52, 54)).tolist()
        cv2.ellipse(sprite_mask, (56, 54), axes, 0, 0, 360, (255,), -1)
    else:
        left, top, right, bottom = rng.integers((1, 1, 80, 90), (32, 36, 111, 111))
        sprite_mask[top:bottom, left:right] = 255
    sprite_to_image = alignment.translate_and_scale(SPRITE_CORNER, SPRITE_ZOOM)
    box = sprite_to_image.compute_bounds((0, 0, SPRITE_SIZE, SPRITE_SIZE), image.shape)
    box_to_sprite = IDENTITY_TRANSFORM.relative_to(sprite_to_image).translate_and_scale(complex(*box[:2]))
    background = image[get_box_slices(box)]
    height, width = background.shape[:2]
    alpha = box_to_sprite.warp_to_crop(sprite_mask, width, height, cv2.BORDER_CONSTANT) / np.float32(255)
    background[:] = cv2.blendLinear(box_to_sprite.warp_to_crop(sprite, width, height), background, alpha, 1 - alpha)


class DetectorSampler:
    """Samples examples from `dataset`. `real_probability` is that of a crop around one of its scenes' faces."""

    def __init__(self, dataset: DetectionDataset, real_probability: float) -> None:
        self._dataset = dataset
        self._real_probability = real_probability
        self._scenes = [scene for scene in dataset.scenes if any(face.is_confident for face in scene.faces)]
        self._photos = [dataset.load_photo(scene) for scene in self._scenes]
        # A scene is sampled more often the more it shows beside its largest face.
        relative_areas = [
            photo.size / max(face.alignment.scale for face in scene.faces) ** 2
            for scene, photo in zip(self._scenes, self._photos, strict=True)
        ]
        weights = np.minimum(relative_areas, 3e6) ** 0.7
        self._scene_probabilities = weights / weights.sum()
        self._get_sprite = functools.cache(self._draw_sprite)  # Drawing is slow, so each sprite is reused.

    def __call__(self, rng: np.random.Generator) -> dict[str, Array]:
        """Returns the uint8 RGB `image`, and the arrays of `build_detector_targets`."""
        image, faces, photo_mask = self._sample_scene_crop(rng, rng.random() < self._real_probability)
        if photo_mask.mean() < 0.7 and rng.random() < 0.7:
            background, background_faces, _ = self._sample_scene_crop(rng, is_around_face=False)
            image = cv2.copyTo(image, photo_mask, background)
            for face in background_faces:
                eye_point = to_points(np.array([get_eye_midpoint(face.alignment)]))
                if not sample_nearest(photo_mask, eye_point)[0]:
                    faces.append(face)
        for _ in range(rng.integers(1, 8)):
            eye_midpoint = complex(*rng.uniform(4, EXAMPLE_SIZE - 4, 2))
            alignment = create_alignment(eye_midpoint, sample_rotation_scale(rng) * EYE_DISTANCE)
            if not all(is_clear_of(alignment, face) for face in faces):
                continue
            if rng.random() < 0.75:
                sprite = self._get_sprite(rng.integers(SPRITE_COUNT))
                faces.append(FaceAnnotation(alignment, is_confident=True))
            else:
                sprite = self._sample_negative_sprite(rng)
            paste_sprite(image, sprite, alignment, rng)
        image = degrade_image(jitter_color(image, rng), rng, MIN_DEGRADED_ZOOM)
        return {"image": image, **build_detector_targets(faces, EXAMPLE_SIZE)}

    def _sample_scene_crop(
        self, rng: np.random.Generator, is_around_face: bool
    ) -> tuple[Array, list[FaceAnnotation], Array]:
        """Returns a random crop of a scene, the scene's faces in it, and a mask that is 1 inside the photo."""
        index = rng.choice(len(self._scenes), p=self._scene_probabilities)
        photo = self._photos[index]
        faces = self._scenes[index].faces
        height, width = photo.shape[:2]
        if rng.random() < 0.5:
            photo = cv2.flip(photo, 1)
            faces = [mirror_face(face, width) for face in faces]
        if is_around_face:
            alignment = faces[rng.integers(len(faces))].alignment
            anchor = get_eye_midpoint(alignment)
            rotation_scale = alignment.rotation_scale / sample_rotation_scale(rng)
        else:
            anchor = complex(*rng.uniform(0.2, 0.8, 2) * (width, height))
            log_scale = rng.uniform(-1.6, -0.2)
            angle = rng.normal(0, 0.4)
            rotation_scale = max(height, width) / EXAMPLE_SIZE * np.exp(complex(log_scale, angle))
        anchor_in_crop = complex(*rng.uniform(0.15 * EXAMPLE_SIZE, 0.85 * EXAMPLE_SIZE, 2))
        transform = SimilarityTransform(anchor - rotation_scale * anchor_in_crop, complex(rotation_scale))
        image = transform.warp_to_crop(photo, EXAMPLE_SIZE)
        photo_mask = transform.warp_to_crop(
            np.ones((height, width), np.uint8), EXAMPLE_SIZE, border=cv2.BORDER_CONSTANT
        )
        image = cv2.copyTo(image, photo_mask, np.full_like(image, PADDING_VALUE))
        crop_faces = [replace(face, alignment=face.alignment.relative_to(transform)) for face in faces]
        return image, crop_faces, photo_mask

    def _draw_sprite(self, seed: int) -> Array:
        """Returns the head of `seed`, which is usually masked."""
        rng = np.random.default_rng(seed)
        photo, landmarks = self._dataset.sample_unmasked_face(rng)
        transform = estimate_alignment(landmarks).translate_and_scale(SPRITE_CORNER, SPRITE_ZOOM)
        sprite = transform.warp_to_crop(photo, SPRITE_SIZE)
        selector = rng.random()
        if selector < 0.65:
            sprite_landmarks = map_landmarks_to_crop(transform, landmarks)
            sprite, _ = draw_mask(sprite, sprite_landmarks, rng, prints=self._dataset.fabric_prints)
        elif selector < 0.75:
            draw_erased_region(sprite, rng)
        return jitter_color(sprite, rng)

    def _sample_negative_sprite(self, rng: np.random.Generator) -> Array:
        """Returns a sprite without a face, so that the detector cannot recognize a face by its pasted edge."""
        center = SPRITE_SIZE * (0.5 + 0.5j)
        while True:
            image, faces, _ = self._sample_scene_crop(rng, is_around_face=False)
            if all(abs(get_eye_midpoint(face.alignment) - center) > SPRITE_SIZE * 0.8 for face in faces):
                return image[:SPRITE_SIZE, :SPRITE_SIZE]
            if rng.random() < 0.5:
                return sample_printed_texture(rng, (SPRITE_SIZE, SPRITE_SIZE), self._dataset.fabric_prints)
