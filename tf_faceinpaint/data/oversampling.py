"""Scores for the kinds of face that CelebA has few of. A higher score is rarer."""

from collections.abc import Sequence

import numpy as np

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.attributes import ATTRIBUTES
from tf_faceinpaint.data.datasets.face_record import FaceRecord
from tf_faceinpaint.data.face_statistics import compute_typology_angle, compute_yaw, detect_landmarks
from tf_faceinpaint.data.multiprocess_loader import create_shared_array


class RarityScorer:
    """Scores any of `faces`. Each is measured once, and the result is shared by all loader processes."""

    def __init__(self, faces: Sequence[FaceRecord]) -> None:
        self._indices = {id(face): index for index, face in enumerate(faces)}
        self._measurements = create_shared_array((len(faces), 2), np.float32)
        self._measurements[:] = np.nan

    def _measure_face(self, face: FaceRecord) -> Array:
        """Returns the yaw and the typology angle of `face`."""
        measurements = self._measurements[self._indices[id(face)]]
        if np.isnan(measurements).any():
            aligned_face = face.load_aligned()
            landmarks = detect_landmarks(aligned_face)
            measurements[:] = compute_yaw(landmarks), compute_typology_angle(aligned_face, landmarks)
        return measurements

    def score_pose(self, face: FaceRecord) -> float:
        """Higher for a more turned face."""
        return float(self._measure_face(face)[0])

    def score_skin_tone(self, face: FaceRecord) -> float:
        """Higher for darker skin."""
        return -float(self._measure_face(face)[1])

    def score_age(self, face: FaceRecord) -> float:
        """Higher for a face that is not labelled young, and highest if it is not labelled male either."""
        young = face.attributes[ATTRIBUTES.index("young")]
        male = face.attributes[ATTRIBUTES.index("male")]
        return -2 * young - male
