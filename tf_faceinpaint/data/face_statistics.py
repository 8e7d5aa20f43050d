"""Properties of an aligned face that no dataset labels: its landmarks, yaw and skin tone."""

import threading

import cv2
import numpy as np

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.detection.face_landmarker import LEFT_EYE, RIGHT_EYE, FaceLandmarker
from tf_faceinpaint.geometry.similarity_transform import IDENTITY_TRANSFORM
from tf_faceinpaint.utils.image import rasterize_convex_hull

CHEEK_LANDMARKS = ([117, 119, 100, 205, 187], [346, 348, 329, 425, 411])

_thread_state = threading.local()


def detect_landmarks(aligned_face: Array) -> Array:
    """Returns the (468, 3) landmarks of the uint8 RGB `aligned_face`. Each thread has its own network."""
    if not hasattr(_thread_state, "landmarker"):
        _thread_state.landmarker = FaceLandmarker()
    return _thread_state.landmarker(aligned_face, IDENTITY_TRANSFORM)


def compute_yaw(landmarks: Array) -> float:
    """Returns the absolute yaw in degrees, from the depths of the outer eye corners."""
    x, y, depth = landmarks[RIGHT_EYE[0]] - landmarks[LEFT_EYE[0]]
    return float(np.degrees(np.arctan2(abs(depth), np.hypot(x, y))))


def compute_typology_angle(aligned_face: Array, landmarks: Array) -> float:
    """Returns the individual typology angle of the brighter cheek, in degrees (Chardon et al., 1991).

    It is lower for darker skin, and also in dimmer light.
    """
    lab = cv2.cvtColor(aligned_face.astype(np.float32) / 255, cv2.COLOR_RGB2Lab)
    cheek_masks = [rasterize_convex_hull(landmarks[indices], aligned_face.shape) for indices in CHEEK_LANDMARKS]
    lightness, _, yellowness, _ = max(cv2.mean(lab, mask) for mask in cheek_masks)
    return float(np.degrees(np.arctan2(lightness - 50, max(yellowness, 0))))
