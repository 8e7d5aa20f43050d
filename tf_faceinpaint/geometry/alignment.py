"""The aligned face: CelebA-HQ's crop at `IMAGE_SIZE` pixels. An alignment is the transform of that crop."""

import numpy as np

from tf_faceinpaint.geometry.similarity_transform import SimilarityTransform

EYE_POSITIONS = np.array([96 + 122j, 160 + 122j])
EYE_MIDPOINT = 128 + 122j
EYE_DISTANCE = 64
#: From cheek to cheek and from brow to chin.
FACE_BOX = (58, 84, 198, 240)
FACE_WIDTH = FACE_BOX[2] - FACE_BOX[0]
#: The extended crop is the aligned face and a strip of neck below it, where face masks end.
EXTENDED_CROP_HEIGHT = 312


def create_alignment(eye_midpoint: complex, eye_vector: complex) -> SimilarityTransform:
    """Returns the alignment of a face, given in the image its `eye_midpoint` and the vector from left to right eye."""
    rotation_scale = eye_vector / EYE_DISTANCE
    return SimilarityTransform(eye_midpoint - rotation_scale * EYE_MIDPOINT, rotation_scale)


def get_eye_midpoint(alignment: SimilarityTransform) -> complex:
    """Returns the position in the image that lies between the eyes of `alignment`."""
    return alignment.translation + alignment.rotation_scale * EYE_MIDPOINT
