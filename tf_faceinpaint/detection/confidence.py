"""Scores each detected face, so that a doubtful one is reported and not edited."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from tf_faceinpaint.array_types import Array, Box, get_box_slices
from tf_faceinpaint.detection.detection_pipeline import FaceDetectionPipeline
from tf_faceinpaint.detection.face_mask import segment_face_mask
from tf_faceinpaint.detection.face_segmenter import FaceDetection

DEFAULT_MIN_SCORE = 0.75

# Regions of the aligned face, as left, top, right and bottom.
FOREHEAD_BOX = (96, 70, 160, 110)
NOSE_BOX = (108, 150, 148, 175)
# A pixel is certainly skin above this logit, and certainly not skin below its negative.
CERTAIN_SKIN_LOGIT = 2.0
# A face that scores this much lower upside down is upright. A larger difference adds no evidence.
MAX_UPRIGHT_MARGIN = 3.0

# Logistic regressions, as weights by feature name. tools/fit_confidence.py prints them.
UNMASKED_FACE_WEIGHTS = {"bias": -4.156, "segmenter_logit": 0.513, "detector_logit": 1.008}
MASKED_FACE_WEIGHTS = {
    "bias": -0.328,
    "segmenter_logit": 0.29,
    "detector_logit": 0.324,
    "eyes_only_logit": 0.393,
    "upright_margin": 1.203,
    "log_resolution": 0.577,
    "skin_certainty": 4.539,
    "forehead_skin_logit": 0.089,
    "mean_mask_logit": 0.484,
    "log_mask_area": -0.979,
}
FACE_MASK_WEIGHTS = {"bias": 14.014, "nose_skin_logit": -0.45, "mean_mask_logit": 1.688, "log_mask_area": -2.018}


@dataclass(frozen=True)
class ScoredFace:
    """A detected face, its face mask, and the confidence in both.

    Attributes:
        detection: The segmenter's output.
        face_mask: 255 where the face mask covers the segmenter's ROI, or None for an unmasked face.
        face_probability: Probability that this is a face and, if `face_mask` is set, that it is upright.
        mask_probability: Probability that `face_mask` is a face mask, given such a face. 0 if `face_mask` is None.
    """

    detection: FaceDetection
    face_mask: Array | None
    face_probability: float
    mask_probability: float

    @property
    def score(self) -> float:
        """Probability that this is a face and, if `face_mask` is set, that it is upright and wears a mask."""
        if self.face_mask is None:
            return self.face_probability
        return self.face_probability * self.mask_probability


def compute_mean_skin_logit(detection: FaceDetection, box: Box) -> float:
    """Returns the mean of the skin logits in `box`, a region of the aligned face."""
    face_to_roi = detection.alignment.relative_to(detection.roi)
    roi_box = face_to_roi.compute_bounds(box, detection.skin_logits.shape)
    return float(detection.skin_logits[get_box_slices(roi_box)].mean())


def compute_skin_certainty(detection: FaceDetection) -> float:
    """Returns the fraction of the possible skin pixels that are certainly skin. It is low on objects."""
    certain_count = np.count_nonzero(detection.skin_logits > CERTAIN_SKIN_LOGIT)
    possible_count = np.count_nonzero(detection.skin_logits > -CERTAIN_SKIN_LOGIT)
    return float(certain_count / (possible_count + 1))


def compute_features(detection: FaceDetection, face_mask: Array | None) -> dict[str, float]:
    """Returns the inputs of the logistic regressions by name. An unmasked face has the first three only."""
    features = {"bias": 1.0, "segmenter_logit": detection.face_logit, "detector_logit": detection.detector_logit}
    if face_mask is None:
        return features
    upright_margin = detection.face_logit - detection.upside_down_logit
    return features | {
        "eyes_only_logit": detection.eyes_only_logit,
        "upright_margin": min(upright_margin, MAX_UPRIGHT_MARGIN),
        # Capped at 0: the segmenter sees no more of a face that is larger than its ROI.
        "log_resolution": min(math.log(detection.roi.scale), 0.0),
        "skin_certainty": compute_skin_certainty(detection),
        "forehead_skin_logit": compute_mean_skin_logit(detection, FOREHEAD_BOX),
        "nose_skin_logit": compute_mean_skin_logit(detection, NOSE_BOX),
        "mean_mask_logit": float(detection.mask_logits[face_mask > 0].mean()),
        "log_mask_area": math.log1p(np.count_nonzero(detection.mask_logits > 0)),
    }


def predict_probability(weights: Mapping[str, float], features: Mapping[str, float]) -> float:
    """Evaluates the logistic regression `weights` on `features`."""
    logit = sum(weight * features[name] for name, weight in weights.items())
    return (1 + math.tanh(logit / 2)) / 2


def score_face(detection: FaceDetection, image_shape: tuple[int, ...]) -> ScoredFace:
    """Outlines and scores a face that `FaceDetectionPipeline` returned for an image of `image_shape`."""
    face_mask = segment_face_mask(detection, image_shape)
    features = compute_features(detection, face_mask)
    if face_mask is None:
        return ScoredFace(detection, None, predict_probability(UNMASKED_FACE_WEIGHTS, features), 0.0)
    face_probability = predict_probability(MASKED_FACE_WEIGHTS, features)
    mask_probability = predict_probability(FACE_MASK_WEIGHTS, features)
    return ScoredFace(detection, face_mask, face_probability, mask_probability)


def detect_scored_faces(finder: FaceDetectionPipeline, rgb: Array, min_face: float | None = None) -> list[ScoredFace]:
    """Returns the faces of the uint8 RGB image `rgb` from left to right, each with its face mask and score."""
    return [score_face(detection, rgb.shape) for detection in finder(rgb, min_face)]
