"""MediaPipe's 468 landmarks of an unmasked face, and the alignment that follows from them."""

import numpy as np

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.geometry.alignment import EYE_DISTANCE, create_alignment
from tf_faceinpaint.geometry.similarity_transform import SimilarityTransform, to_complex, to_points
from tf_faceinpaint.model_directory import BUNDLED_WEIGHTS_DIRECTORY
from tf_faceinpaint.utils.litert_interpreter import TfliteNetwork

# Landmark indices, outer corner first. Left and right are the image's.
LEFT_EYE = [33, 133]
RIGHT_EYE = [263, 362]
MOUTH_CORNERS = [61, 291]
#: The mean 3D distance between the outer eye corners in CelebA-HQ's aligned faces.
OUTER_EYE_DISTANCE = 93
# The network's input, and the square of the aligned face that it shows.
LANDMARKER_INPUT_SIZE = 192
LANDMARKER_CROP_CORNER = 3 + 24j
LANDMARKER_CROP_SIDE = 250


class FaceLandmarker:
    """The bundled face mesh network."""

    def __init__(self) -> None:
        self._network = TfliteNetwork(BUNDLED_WEIGHTS_DIRECTORY / "face_landmark.tflite")

    def __call__(self, rgb: Array, alignment: SimilarityTransform) -> Array:
        """Returns x, y and depth of the face with about `alignment`, with shape (468, 3), in the pixels of `rgb`."""
        transform = alignment.translate_and_scale(LANDMARKER_CROP_CORNER, LANDMARKER_INPUT_SIZE / LANDMARKER_CROP_SIDE)
        crop = transform.warp_to_crop(rgb, LANDMARKER_INPUT_SIZE)
        crop_landmarks = self._network(crop / np.float32(255))[0].reshape(-1, 3)
        positions = transform.map_to_image(to_complex(crop_landmarks))
        depths = crop_landmarks[:, 2] * transform.scale
        return np.column_stack([to_points(positions), depths])


def estimate_alignment(landmarks: Array) -> SimilarityTransform:
    """Returns CelebA-HQ's alignment for `landmarks`. Its scale is from the eyes in 3D, which no expression changes."""
    positions = to_complex(landmarks)
    left_eye = positions[LEFT_EYE].mean()
    right_eye = positions[RIGHT_EYE].mean()
    mouth = positions[MOUTH_CORNERS].mean()
    eye_midpoint = (left_eye + right_eye) / 2
    x_axis = right_eye - left_eye + (mouth - eye_midpoint) * -1j
    outer_eye_distance = np.linalg.norm(landmarks[RIGHT_EYE[0]] - landmarks[LEFT_EYE[0]])
    eye_distance = outer_eye_distance * EYE_DISTANCE / OUTER_EYE_DISTANCE
    eye_vector = x_axis / abs(x_axis) * eye_distance
    pupil_midpoint = eye_midpoint + eye_vector * -0.02j  # The pupils lie slightly above the eye corners.
    return create_alignment(complex(pupil_midpoint), eye_vector)


def map_landmarks_to_crop(transform: SimilarityTransform, landmarks: Array) -> Array:
    """Converts (count, 3) `landmarks` from the pixels of the image to those of the crop of `transform`."""
    positions = transform.map_to_crop(to_complex(landmarks))
    return np.column_stack([to_points(positions), landmarks[:, 2] / transform.scale])
