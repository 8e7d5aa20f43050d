"""Examples for a generator: an augmented face, a hole, and another photo of the person."""

from dataclasses import dataclass

import cv2
import numpy as np

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.attributes import encode_attributes
from tf_faceinpaint.data.augmentation import degrade_image, load_jittered_crop, replicate_random_margins
from tf_faceinpaint.data.datasets.face_dataset import FaceDataset
from tf_faceinpaint.data.datasets.face_record import FaceRecord
from tf_faceinpaint.data.face_statistics import detect_landmarks
from tf_faceinpaint.data.oversampling import RarityScorer
from tf_faceinpaint.data.synthesis.hole_masks import sample_box_hole, sample_face_mask_hole, sample_stroke_hole
from tf_faceinpaint.errors import InputError
from tf_faceinpaint.generator_interface import IMAGE_SIZE
from tf_faceinpaint.geometry.neck_compression import NeckCompression
from tf_faceinpaint.geometry.similarity_transform import IDENTITY_TRANSFORM
from tf_faceinpaint.pipeline.detail_transfer import transfer_reference_detail
from tf_faceinpaint.pipeline.reference import Reference
from tf_faceinpaint.utils.probability import Probability

#: Degradation lowers the resolution to at least this fraction, which is a face 42 px wide.
MIN_DEGRADED_ZOOM = 0.3
#: Left, right, top and bottom, in pixels.
MAX_REPLICATED_MARGINS = (48, 48, 64, 24)
LOWER_FACE_ROW = 128
OVERSAMPLING_CANDIDATE_COUNT = 12


@dataclass(frozen=True)
class InpaintingDataConfig:
    """A generator recipe's `[data]` table.

    Attributes:
        masks: The relative frequency of holes in the shape of a face mask.
        strokes: That of brush strokes.
        boxes: That of rectangles.
        sharp: The probability that a face is from CelebA-HQ, if the data has CelebA's crops too.
        rare: The probability that a face is the most turned, the darkest or the oldest of twelve.
        jitter: The strength of the geometric and color augmentation.
        loose: The probability that a mask is fitted to another face, so that its outline does not reveal the jaw.
        degraded: The probability that a face gets a lower resolution, noise or JPEG artifacts.
        own_reference: The probability that the reference is the face itself, which teaches attention to copy.
        lent: The probability that any other reference is given the face's own nose and mouth, which teaches attention
            to copy across pose and light.
    """

    masks: Probability = 0.65
    strokes: Probability = 0.2
    boxes: Probability = 0.15
    sharp: Probability = 0.75
    rare: Probability = 0.0
    jitter: Probability = 1.0
    loose: Probability = 0.0
    degraded: Probability = 0.0
    own_reference: Probability = 0.0
    lent: Probability = 0.0

    def __post_init__(self) -> None:
        if not self.masks + self.strokes + self.boxes:
            raise InputError("one of data.masks, data.strokes and data.boxes must be above 0")


def synthesize_reference(crop: Array, reference: Array) -> Array:
    """Returns the aligned `reference` with the lower face of `crop`, in the reference's pose and light.

    Two real photos have so little in common that a short run never learns to use the second.
    """
    landmarks = detect_landmarks(crop)
    source = Reference(
        features={},
        crop=crop,
        detail=crop,
        zoom=1,
        skin_probability=np.ones(crop.shape[:2], np.float32),
        landmarks=(landmarks, landmarks),
    )
    lower_face_mask = np.zeros((IMAGE_SIZE, IMAGE_SIZE), np.uint8)
    lower_face_mask[LOWER_FACE_ROW:] = 1
    return transfer_reference_detail(
        patch=reference,
        box=(0, 0, IMAGE_SIZE, IMAGE_SIZE),
        transform=IDENTITY_TRANSFORM,
        face=reference,
        hole_mask=lower_face_mask,
        landmarks=detect_landmarks(reference),
        reference=source,
        attributes=encode_attributes(None),
    )


class InpaintingSampler:
    """Samples examples of `image_size` pixels from `dataset`, as `config` describes them."""

    def __init__(self, dataset: FaceDataset, config: InpaintingDataConfig, image_size: int = IMAGE_SIZE) -> None:
        self.dataset = dataset
        self._config = config
        self._image_size = image_size
        self._rarity_scorer = RarityScorer(dataset.faces)

    def __call__(self, rng: np.random.Generator, paired: bool = False) -> dict[str, Array]:
        """Returns an example, with all randomness from `rng`.

        Returns:
            `image`: uint8 RGB. `hole`: uint8 with one channel, 1 in the hole. `attributes`: float32 of shape (8,).
            If `paired`, also `reference`: uint8 RGB.
        """
        config = self._config
        face = self.sample_face(rng, paired)
        crop = load_jittered_crop(face, rng, config.jitter)
        image, hole_mask = self._sample_hole(crop, rng)
        if rng.random() < config.degraded:
            image = degrade_image(image, rng, MIN_DEGRADED_ZOOM)
        if rng.random() < 0.1 * config.jitter:
            image, hole_mask = replicate_random_margins([image, hole_mask], rng, MAX_REPLICATED_MARGINS)
        example = {"image": self._resize(image), "attributes": np.array(face.attributes, np.float32)}
        if paired:
            example["reference"] = self._resize(self._sample_reference(face, crop, rng))
        hole_coverage = self._resize(hole_mask * np.uint8(255))
        example["hole"] = (hole_coverage > 0).view(np.uint8)[..., None]
        return example

    def sample_face(self, rng: np.random.Generator, paired: bool) -> FaceRecord:
        """Returns a random face. With the probability `rare`, it is the rarest of several by one random measure."""
        config = self._config
        candidates = (self.dataset.sample_face(rng, config.sharp, paired) for _ in range(OVERSAMPLING_CANDIDATE_COUNT))
        if config.rare and rng.random() < config.rare:
            scorer = self._rarity_scorer
            score_functions = (scorer.score_pose, scorer.score_skin_tone, scorer.score_age)
            return max(candidates, key=score_functions[rng.integers(len(score_functions))])
        return next(candidates)

    def _sample_reference(self, face: FaceRecord, crop: Array, rng: np.random.Generator) -> Array:
        """Returns an aligned reference for `face`, whose augmented image is `crop`."""
        is_same_photo = rng.random() < self._config.own_reference
        reference_face = face if is_same_photo else self.dataset.sample_reference(face, rng)
        reference = load_jittered_crop(reference_face, rng, self._config.jitter)[:IMAGE_SIZE]
        if not is_same_photo and rng.random() < self._config.lent:
            return synthesize_reference(crop, reference)
        return reference

    def _sample_hole(self, crop: Array, rng: np.random.Generator) -> tuple[Array, Array]:
        """Returns the square image that the generator sees of `crop`, and a random hole mask for it."""
        config = self._config
        weights = np.array([config.masks, config.strokes, config.boxes])
        hole_type = ("mask", "strokes", "box")[rng.choice(len(weights), p=weights / weights.sum())]
        if hole_type == "strokes":
            return crop[:IMAGE_SIZE], sample_stroke_hole(rng)
        if hole_type == "box":
            return crop[:IMAGE_SIZE], sample_box_hole(rng)
        if config.loose and rng.random() < config.loose:
            other_face = self.dataset.sample_face(rng, config.sharp)
            landmarks = detect_landmarks(load_jittered_crop(other_face, rng, config.jitter))
            landmarks[:, 0] += (landmarks[:, 0] - IMAGE_SIZE / 2) * rng.uniform(-0.05, 0.25)
            return crop[:IMAGE_SIZE], sample_face_mask_hole(landmarks, rng)
        compression = NeckCompression(sample_face_mask_hole(detect_landmarks(crop), rng, len(crop)))
        return compression.apply(crop), compression.hole_mask

    def _resize(self, image: Array) -> Array:
        """Returns `image` at the size of the examples."""
        return cv2.resize(image, (self._image_size, self._image_size), interpolation=cv2.INTER_AREA)
