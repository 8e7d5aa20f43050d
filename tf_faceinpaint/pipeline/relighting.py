"""Gives a warped reference the light and color of the generated face."""

import cv2
import numpy as np

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.geometry.downsampling import COARSE_CELL_SIZE, downsample_to_cells

#: In crop pixels. What varies more slowly than this is light, and the rest is the face.
LIGHT_SIGMA = 13
MIN_LIGHT_SIGMA = 4
#: A larger standard deviation of the log gain means hard shadows, which the gain must follow more closely.
MAX_LOG_GAIN_STDDEV = 0.2
GAIN_RANGE = (0.2, 6)
#: The reference's contrast, relative to the generated face's. More is hard light or heavy processing.
MAX_CONTRAST_RATIO = 1.15


def compute_local_mean(cells: Array, weights: Array, sigma: float) -> Array:
    """Returns the Gaussian-weighted mean of the RGB `cells`, for `sigma` in crop pixels; 0 far from any weight."""
    weights = weights[..., None]
    weighted = np.concatenate([cells * weights, weights], -1)
    sums = cv2.GaussianBlur(weighted, (0, 0), sigma / COARSE_CELL_SIZE)
    return np.asarray(sums[..., :3] / (sums[..., 3:] + np.float32(0.01)))


def compute_relighting(face: Array, warped_reference: Array, weights: Array) -> tuple[Array, Array]:
    """Returns the gain and offset for which `warped_reference * gain + offset` is lit like `face`.

    Args:
        face: uint8 RGB crop with the generated face.
        warped_reference: uint8 RGB of the same shape.
        weights: float32 of the same height and width, from 0 to 1: where the two are comparable.

    Returns:
        Two float32 RGB arrays on the coarse grid.
    """
    face_cells = downsample_to_cells(face).astype(np.float32)
    reference_cells = downsample_to_cells(warped_reference).astype(np.float32)
    cell_weights = downsample_to_cells(weights)
    comparable_mask = (cell_weights > 0.5).view(np.uint8)

    def estimate_light_and_gain(sigma: float) -> tuple[Array, Array]:
        face_light = compute_local_mean(face_cells, cell_weights, sigma) + 2
        reference_light = compute_local_mean(reference_cells, cell_weights, sigma) + 2
        return face_light, np.clip(face_light / reference_light, *GAIN_RANGE)

    def compute_green_stddev(cells: Array) -> float:
        _, stddevs = cv2.meanStdDev(cells, mask=comparable_mask)
        return stddevs[1].item()

    light, gain = estimate_light_and_gain(LIGHT_SIGMA)
    log_gain_stddev = compute_green_stddev(np.log(gain))
    if log_gain_stddev > MAX_LOG_GAIN_STDDEV:
        narrower_sigma = LIGHT_SIGMA * (MAX_LOG_GAIN_STDDEV / log_gain_stddev) ** 1.5
        light, gain = estimate_light_and_gain(max(MIN_LIGHT_SIGMA, narrower_sigma))
    face_contrast = compute_green_stddev(face_cells - light)
    reference_contrast = compute_green_stddev(reference_cells * gain - light)
    contrast_factor = min(1, MAX_CONTRAST_RATIO * face_contrast / (reference_contrast + 1e-6))
    return gain * np.float32(contrast_factor), light * np.float32(1 - contrast_factor)
