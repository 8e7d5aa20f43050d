"""What the detector should output for the faces of a training image."""

from collections.abc import Sequence

import numpy as np

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.data.datasets.scene_annotations import FaceAnnotation
from tf_faceinpaint.detection.face_detector import DETECTOR_CELL_SIZE, MAX_LEVEL_FACE_WIDTH, MIN_LEVEL_FACE_WIDTH
from tf_faceinpaint.geometry.alignment import FACE_WIDTH, get_eye_midpoint


def pack_cells(cells: Array) -> Array:
    """Converts (2 rows, 2 columns, channels) to the network's layout of 2x2 groups: (rows, columns, 4, channels)."""
    group_count = len(cells) // 2
    groups = cells.reshape(group_count, 2, group_count, 2, -1).transpose(0, 2, 1, 3, 4)
    return groups.reshape(group_count, group_count, 4, -1)


def build_detector_targets(faces: Sequence[FaceAnnotation], image_size: int) -> dict[str, Array]:
    """Returns float32 targets for the `faces` of a square image, in the layout of `pack_cells`.

    Returns:
        `answer`: the five numbers of `unpack_cell_predictions`, with 0 or 1 for the logit.
        `weight`: the loss weights of the logit, and of the other four. Cells near a face's own are ignored.
    """
    cell_count = image_size // DETECTOR_CELL_SIZE
    cell_indices = np.arange(cell_count) + 1j * np.arange(cell_count)[:, None]
    cell_centers = (cell_indices + (0.5 + 0.5j)) * DETECTOR_CELL_SIZE
    targets = np.zeros((cell_count, cell_count, 5), np.float32)
    weights = np.zeros((cell_count, cell_count, 2), np.float32)
    weights[..., 0] = 1
    for face in sorted(faces, key=lambda face: face.is_confident):
        width = face.alignment.scale * FACE_WIDTH
        if width > 2 * MAX_LEVEL_FACE_WIDTH:
            continue
        offsets = (get_eye_midpoint(face.alignment) - cell_centers) / DETECTOR_CELL_SIZE
        distances = np.abs(offsets) * DETECTOR_CELL_SIZE
        is_in_range = 0.85 * MIN_LEVEL_FACE_WIDTH < width < 1.1 * MAX_LEVEL_FACE_WIDTH
        is_in_image = distances.min() < 0.75 * DETECTOR_CELL_SIZE
        is_positive = face.is_confident and is_in_range and is_in_image
        ignored_radius = max(DETECTOR_CELL_SIZE, width * (0.25 if is_positive else 0.5))
        weights[(distances < ignored_radius) & (targets[..., 0] == 0), 0] = 0
        if not is_positive:
            continue
        is_near = distances < max(DETECTOR_CELL_SIZE, 0.3 * width)
        log_size = np.log(face.alignment.rotation_scale * FACE_WIDTH / (2 * MIN_LEVEL_FACE_WIDTH))
        regression_targets = np.broadcast_arrays(offsets.real, offsets.imag, log_size.real, log_size.imag)
        targets[is_near, 1:] = np.stack(regression_targets, -1)[is_near]
        weights[is_near, 1] = 1 / is_near.sum()
        is_nearest = distances == distances.min()
        targets[is_nearest, 0] = 1
        weights[is_nearest, 0] = 1
    return {"answer": pack_cells(targets), "weight": pack_cells(weights)}
