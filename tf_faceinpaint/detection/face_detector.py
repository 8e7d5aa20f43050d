"""The detector: approximate alignments for every face of a photo, from one pass over an image pyramid."""

import math
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.geometry.alignment import EYE_DISTANCE, FACE_WIDTH, create_alignment
from tf_faceinpaint.geometry.downsampling import downsample_by_halving
from tf_faceinpaint.geometry.similarity_transform import SimilarityTransform
from tf_faceinpaint.network_loader import open_network
from tf_faceinpaint.utils.cpu_count import DEFAULT_THREAD_COUNT
from tf_faceinpaint.utils.image import PADDING_VALUE

#: The detector makes one prediction for each cell of this many pixels, and outputs them in groups of 2x2.
DETECTOR_CELL_SIZE = 8
DETECTOR_STRIDE = 2 * DETECTOR_CELL_SIZE
# The face widths, in its own pixels, that one pyramid level detects.
MIN_LEVEL_FACE_WIDTH = 12
MAX_LEVEL_FACE_WIDTH = 60
PYRAMID_SCALE_STEP = 3
#: The pyramid ends with the first level whose short side is below this.
LAST_LEVEL_SIDE = 0.8 * MAX_LEVEL_FACE_WIDTH
MIN_DETECTOR_LOGIT = -0.3
#: Added to the logit of a face that is wider than half the photo's short side: nearly all false positives are small.
LARGE_FACE_LOGIT_BONUS = 1.2


class PyramidLevel(NamedTuple):
    """A level's first row and end row on the canvas, and the transform from the canvas to the photo in those rows."""

    top: int
    bottom: int
    transform: SimilarityTransform


class FaceProposal(NamedTuple):
    """A possible face."""

    logit: float
    alignment: SimilarityTransform


def unpack_cell_predictions(output: Array) -> Array:
    """Converts the network's (rows, columns, 20) to (2 rows, 2 columns, 5): logit, x and y offset, log width, roll."""
    row_count, column_count, _ = output.shape
    groups = output.reshape(row_count, column_count, 2, 2, 5)
    return groups.transpose(0, 2, 1, 3, 4).reshape(2 * row_count, 2 * column_count, 5)


def round_up_to_stride(size: int) -> int:
    """Returns the smallest multiple of `DETECTOR_STRIDE` that is at least `size`."""
    return math.ceil(size / DETECTOR_STRIDE) * DETECTOR_STRIDE


def build_pyramid(rgb: Array, zoom: float) -> tuple[Array, list[PyramidLevel]]:
    """Returns one uint8 canvas with the levels of `rgb` stacked from the top, the first at `zoom`, and their layout."""
    short_side = min(rgb.shape[:2])
    image, halving_zoom = downsample_by_halving(rgb, 0.5 / zoom)
    covered_size = complex(image.shape[1], image.shape[0]) / halving_zoom  # Halving drops an odd row or column.
    images: list[Array] = []
    levels = []
    top = DETECTOR_CELL_SIZE
    while True:
        width = max(1, round(covered_size.real * zoom))
        height = max(1, round(covered_size.imag * zoom))
        image = cv2.resize(image, (width, height), interpolation=cv2.INTER_AREA if images else cv2.INTER_LINEAR)
        images.append(image)
        scale = abs(covered_size) / abs(complex(width, height))
        translation = (scale - 1) * (0.5 + 0.5j) - scale * complex(DETECTOR_CELL_SIZE, top)
        levels.append(PyramidLevel(top, top + height, SimilarityTransform(translation, scale)))
        top += height + DETECTOR_STRIDE
        if short_side * zoom < LAST_LEVEL_SIDE:
            break
        zoom /= PYRAMID_SCALE_STEP

    canvas_height = round_up_to_stride(top - DETECTOR_CELL_SIZE)
    canvas_width = round_up_to_stride(images[0].shape[1] + DETECTOR_STRIDE)
    canvas = np.full((canvas_height, canvas_width, 3), PADDING_VALUE, np.uint8)
    for image, level in zip(images, levels, strict=True):
        canvas[level.top : level.bottom, DETECTOR_CELL_SIZE : DETECTOR_CELL_SIZE + image.shape[1]] = image
    return canvas, levels


def decode_proposal(prediction: Array, row: int, column: int, levels: list[PyramidLevel]) -> FaceProposal:
    """Converts the five numbers that the cell at `row` and `column` predicts to a face in the photo."""
    logit, offset_x, offset_y, log_width, roll = prediction.tolist()
    canvas_position = complex(column + 0.5 + offset_x, row + 0.5 + offset_y) * DETECTOR_CELL_SIZE
    canvas_eye_vector = np.exp(complex(log_width, roll)) * 2 * MIN_LEVEL_FACE_WIDTH * EYE_DISTANCE / FACE_WIDTH
    candidate_levels = (level for level in levels if canvas_position.imag < level.bottom + DETECTOR_CELL_SIZE)
    transform = next(candidate_levels, levels[-1]).transform
    eye_midpoint = transform.translation + transform.rotation_scale * canvas_position
    eye_vector = complex(transform.rotation_scale * canvas_eye_vector)
    return FaceProposal(logit, create_alignment(eye_midpoint, eye_vector))


class FaceDetector:
    """The detector network of the bundled name or model directory `model`, on `threads` cores."""

    def __init__(self, model: str | Path = "detector", threads: int = DEFAULT_THREAD_COUNT) -> None:
        self._network = open_network(model, "detector", threads)

    def __call__(self, rgb: Array, min_face: float) -> list[FaceProposal]:
        """Returns proposals for faces at least `min_face` pixels wide, by descending logit. A face may have several."""
        canvas, levels = build_pyramid(rgb, MIN_LEVEL_FACE_WIDTH / min_face)
        predictions = unpack_cell_predictions(self._network(canvas)[0])
        logits = np.ascontiguousarray(predictions[..., 0])
        is_local_maximum = logits >= cv2.dilate(logits, np.ones((3, 3), np.uint8))
        may_pass = logits > MIN_DETECTOR_LOGIT - LARGE_FACE_LOGIT_BONUS
        proposals = []
        for row, column in np.argwhere(is_local_maximum & may_pass):
            logit, alignment = decode_proposal(predictions[row, column], row, column, levels)
            if alignment.scale * FACE_WIDTH > min(rgb.shape[:2]) / 2:
                logit += LARGE_FACE_LOGIT_BONUS
            if logit > MIN_DETECTOR_LOGIT:
                proposals.append(FaceProposal(logit, alignment))
        return sorted(proposals, key=lambda proposal: -proposal.logit)
