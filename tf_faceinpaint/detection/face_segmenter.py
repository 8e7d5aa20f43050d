"""The segmenter: verifies a face, aligns it by its visible part, and segments its face mask and skin."""

from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.generator_interface import IMAGE_SIZE
from tf_faceinpaint.geometry.alignment import EYE_DISTANCE, EYE_POSITIONS, create_alignment, get_eye_midpoint
from tf_faceinpaint.geometry.similarity_transform import SimilarityTransform, to_complex
from tf_faceinpaint.network_loader import open_network
from tf_faceinpaint.utils.cpu_count import DEFAULT_THREAD_COUNT
from tf_faceinpaint.utils.image import PADDING_VALUE

# The region of interest (ROI) is the segmenter's input. It is as large as the aligned face, but lower: face masks
# extend below the chin.
ROI_SIZE = 160
ROI_CORNER = 48j
ROI_ROW_BELOW_EYES = 62
MAX_REFINEMENT_ITERATIONS = 3
#: Refinement stops at a face logit below this.
MIN_REFINEMENT_LOGIT = -2.0
#: In eye distances. A ROI that is this close to the true one gives an equally good prediction.
CONVERGENCE_THRESHOLD = 0.07


@dataclass(frozen=True)
class FaceDetection:
    """The segmenter's prediction for one face.

    Attributes:
        alignment: The transform of the aligned face.
        face_logit: That this is a face.
        roi: The transform of the crop that the next two arrays cover.
        mask_logits: Shape (`ROI_SIZE`, `ROI_SIZE`): that a face mask covers the pixel.
        skin_logits: Likewise, that the pixel shows the face itself, and no hair, hand, glasses or background.
        eyes_only_logit: `face_logit` with the ROI blank from `ROI_ROW_BELOW_EYES` down; 0 if not computed.
        detector_logit: Of the proposal that led to this face; 0 if there was none.
        upside_down_logit: `face_logit` with the alignment rotated by 180 degrees; 0 if not computed.
    """

    alignment: SimilarityTransform
    face_logit: float
    roi: SimilarityTransform
    mask_logits: Array
    skin_logits: Array
    eyes_only_logit: float = 0.0
    detector_logit: float = 0.0
    upside_down_logit: float = 0.0


def get_roi(alignment: SimilarityTransform) -> SimilarityTransform:
    """Returns the transform of the segmenter's input for a face with `alignment`."""
    return alignment.translate_and_scale(ROI_CORNER, ROI_SIZE / IMAGE_SIZE)


def compute_eye_offsets(alignment: SimilarityTransform, true_alignment: SimilarityTransform) -> Array:
    """Returns how far each true eye lies from its position in `alignment`, as two complex numbers in eye distances."""
    true_eyes = alignment.map_to_crop(true_alignment.map_to_image(EYE_POSITIONS))
    return (true_eyes - EYE_POSITIONS) / EYE_DISTANCE


def apply_eye_offsets(alignment: SimilarityTransform, offsets: Array) -> SimilarityTransform:
    """Returns the alignment whose eyes lie at `offsets`. This inverts `compute_eye_offsets`."""
    left_eye, right_eye = alignment.map_to_image(EYE_POSITIONS + offsets * EYE_DISTANCE).tolist()
    return create_alignment((left_eye + right_eye) / 2, right_eye - left_eye)


class FaceSegmenter:
    """The segmenter network of the bundled name or model directory `model`, on `threads` cores."""

    def __init__(self, model: str | Path = "segmenter", threads: int = DEFAULT_THREAD_COUNT) -> None:
        self._network = open_network(model, "segmenter", threads)

    def _run_network(self, roi_image: Array) -> tuple[float, Array, Array]:
        """Returns the face logit, the two complex eye offsets, and the mask and skin logits as two channels."""
        face_logit, eye_offsets, pixel_logits = sorted(self._network(roi_image), key=np.size)
        return float(face_logit[0]), to_complex(eye_offsets.reshape(2, 2)), pixel_logits

    def predict(self, rgb: Array, alignment: SimilarityTransform) -> FaceDetection:
        """Runs the network once, on the ROI of `alignment` in the uint8 RGB photo `rgb`."""
        roi = get_roi(alignment)
        face_logit, eye_offsets, pixel_logits = self._run_network(roi.warp_to_crop(rgb, ROI_SIZE))
        refined_alignment = apply_eye_offsets(alignment, eye_offsets)
        return FaceDetection(refined_alignment, face_logit, roi, pixel_logits[..., 0], pixel_logits[..., 1])

    def score_upside_down(self, rgb: Array, alignment: SimilarityTransform) -> float:
        """Returns the face logit of `alignment` rotated by 180 degrees about the point between its eyes."""
        rotated_alignment = create_alignment(get_eye_midpoint(alignment), -alignment.rotation_scale * EYE_DISTANCE)
        return self.predict(rgb, rotated_alignment).face_logit

    def __call__(
        self, rgb: Array, alignment: SimilarityTransform, min_logit: float = MIN_REFINEMENT_LOGIT
    ) -> FaceDetection:
        """Refines an approximate `alignment` until it converges or its face logit is below `min_logit`.

        A last pass sees only the eyes, mirrored, and moves the alignment by half its offsets. A face mask then has
        little effect on the alignment.
        """
        for _ in range(MAX_REFINEMENT_ITERATIONS):
            detection = self.predict(rgb, alignment)
            if detection.face_logit < min_logit:
                return detection
            if np.abs(compute_eye_offsets(alignment, detection.alignment)).max() < CONVERGENCE_THRESHOLD:
                break
            alignment = detection.alignment
        mirrored_eyes = cv2.flip(get_roi(detection.alignment).warp_to_crop(rgb, ROI_SIZE), 1)
        mirrored_eyes[ROI_ROW_BELOW_EYES:] = PADDING_VALUE
        eyes_only_logit, mirrored_offsets, _ = self._run_network(mirrored_eyes)
        eye_offsets = -mirrored_offsets[::-1].conj()
        refined_alignment = apply_eye_offsets(detection.alignment, eye_offsets / 2)
        return replace(detection, alignment=refined_alignment, eyes_only_logit=eyes_only_logit)
