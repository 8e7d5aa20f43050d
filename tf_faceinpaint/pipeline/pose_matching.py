"""Compares the head pose of a reference with that of the generated face."""

from collections.abc import Sequence

import numpy as np

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.pipeline.reference import Reference
from tf_faceinpaint.utils.image import sample_nearest

#: The weight of a landmark in the hole, where the generator invented it. A visible one has 1.
GENERATED_LANDMARK_WEIGHT = 0.15
#: Added to a mirrored reference's angle, in degrees, because no face is symmetric.
MIRROR_PENALTY_DEGREES = 4


def align_landmarks(source: Array, target: Array, hole_mask: Array) -> tuple[Array, float]:
    """Fits a 3D similarity transform from the landmarks `source` to `target` (Umeyama, 1991).

    Args:
        source: Shape (468, 3).
        target: Shape (468, 3), in the pixels of `hole_mask`.
        hole_mask: 1 where the face is generated.

    Returns:
        The transformed `source`, and the out-of-plane rotation in degrees.
    """
    weights = np.where(sample_nearest(hole_mask, target), GENERATED_LANDMARK_WEIGHT, 1)
    source_mean = weights @ source / weights.sum()
    target_mean = weights @ target / weights.sum()
    centered_source = source - source_mean
    covariance = (centered_source.T * weights) @ (target - target_mean)
    left_vectors, singular_values, right_vectors = np.linalg.svd(covariance)
    rotation = left_vectors @ right_vectors
    scale = singular_values.sum() / (weights @ (centered_source**2).sum(1))
    angle = np.degrees(np.arccos(np.clip(rotation[2, 2], -1, 1)))
    return centered_source @ rotation * scale + target_mean, float(angle)


def select_closest_pose(references: Sequence[Reference], target: Array, hole_mask: Array) -> tuple[Reference, bool]:
    """Returns the reference whose pose is closest to the landmarks `target`, and whether it is so when mirrored."""

    def compute_cost(candidate: tuple[Reference, bool]) -> float:
        reference, is_mirrored = candidate
        _, angle = align_landmarks(reference.landmarks[is_mirrored], target, hole_mask)
        return angle + MIRROR_PENALTY_DEGREES * is_mirrored

    candidates = [(reference, is_mirrored) for reference in references for is_mirrored in (False, True)]
    return min(candidates, key=compute_cost)
