"""Adds the pores and sensor noise that a 256 px generator cannot draw, copied from the skin beside the hole."""

import cv2
import numpy as np

from tf_faceinpaint.array_types import Array, get_box_slices
from tf_faceinpaint.geometry.downsampling import COARSE_CELL_SIZE, downsample_to_cells
from tf_faceinpaint.geometry.similarity_transform import SimilarityTransform, to_points

#: The side of the skin sample, in coarse cells.
SAMPLE_CELL_COUNT = 5
# A sample's cost is its mean absolute Laplacian, plus these for each level of color difference and for glare.
COLOR_DIFFERENCE_COST = 0.15
GLARE_COST = 30
GLARE_INTENSITY = 248
#: Weaker grain is lost in rounding to 8 bits.
MIN_GRAIN_STDDEV = 0.25
MAX_GRAIN_DEVIATIONS = 2.5
# The Gaussians that separate the two bands of detail: noise, in photo pixels, and pores, in crop pixels.
NOISE_SIGMA = 0.8
PORE_SIGMA = 0.9
#: The median absolute value of a standard normal variable.
NORMAL_MEDIAN_DEVIATION = 0.6745


def find_smoothest_sample(
    crop: Array, hole_mask: Array, generated: Array, transform: SimilarityTransform, photo_shape: tuple[int, ...]
) -> complex | None:
    """Returns the center, in the crop, of the known square that is smoothest and closest to the generated color.

    Returns None if no square lies both outside `hole_mask` and inside the photo.
    """
    cells = downsample_to_cells(crop).astype(np.float32)
    hole_cells = downsample_to_cells(hole_mask * np.uint8(255))
    generated_color = np.array(cv2.mean(downsample_to_cells(generated), hole_cells)[:3], np.float32)
    color_difference = cv2.transform(np.abs(cells - generated_color), np.full((1, 3), 1 / 3))
    gray = cv2.cvtColor(cells, cv2.COLOR_RGB2GRAY)
    roughness = np.abs(cv2.Laplacian(gray, -1))
    cell_cost = roughness + COLOR_DIFFERENCE_COST * color_difference + GLARE_COST * (gray > GLARE_INTENSITY)
    cost = cv2.blur(cell_cost, (SAMPLE_CELL_COUNT, SAMPLE_CELL_COUNT))

    clearance_kernel = np.ones((SAMPLE_CELL_COUNT + 2, SAMPLE_CELL_COUNT + 2), np.uint8)
    rows, columns = np.nonzero(cv2.dilate(hole_cells, clearance_kernel, borderValue=(255,)) == 0)
    centers = (columns + 1j * rows + (0.5 + 0.5j)) * COARSE_CELL_SIZE
    photo_points = to_points(transform.map_to_image(centers))
    margin = SAMPLE_CELL_COUNT * COARSE_CELL_SIZE / 2 * transform.scale
    photo_size = np.array([photo_shape[1], photo_shape[0]])
    is_in_photo = ((photo_points >= margin) & (photo_points < photo_size - margin)).all(-1)
    if not is_in_photo.any():
        return None
    best_index = np.argmin(cost[rows, columns][is_in_photo])
    return complex(centers[is_in_photo][best_index])


def split_detail_bands(image: Array, scale: float) -> tuple[Array, Array]:
    """Returns the noise and the pores of `image`. They are matched apart: an enlarged crop can have either alone."""
    original = image.astype(np.float32)
    without_noise = cv2.GaussianBlur(original, (0, 0), NOISE_SIGMA)
    without_pores = cv2.GaussianBlur(original, (0, 0), max(NOISE_SIGMA, PORE_SIGMA * scale))
    return original - without_noise, without_noise - without_pores


def estimate_stddev(band: Array) -> float:
    """Returns a robust standard deviation of `band`, which a few hairs or edges do not raise."""
    row_stride = 1 + len(band) // 32
    return float(np.median(np.abs(band[::row_stride]))) / NORMAL_MEDIAN_DEVIATION


def compute_missing_detail(band: Array, *existing_bands: Array) -> Array:
    """Returns `band`, scaled to the variance that the weakest of `existing_bands` lacks in comparison with it."""
    target_stddev = estimate_stddev(band)
    existing_stddev = min(map(estimate_stddev, existing_bands))
    missing_stddev = max(target_stddev**2 - existing_stddev**2, 0) ** 0.5
    gain = missing_stddev / target_stddev if missing_stddev >= MIN_GRAIN_STDDEV else 0
    limit = MAX_GRAIN_DEVIATIONS * target_stddev
    return np.asarray(np.clip(band, -limit, limit) * gain)


def tile_texture(texture: Array, height: int, width: int) -> Array:
    """Returns a (height, width, 3) mosaic of seeded random tiles of `texture`. Detail this fine shows no seams."""
    texture_height, texture_width = texture.shape[:2]
    tile_size = max(2, texture_height // 2, min(height, width) // 12)
    mirrored = cv2.copyMakeBorder(
        texture, 0, texture_height + tile_size, 0, texture_width + tile_size, cv2.BORDER_REFLECT
    )
    row_count = height // tile_size + 1
    column_count = width // tile_size + 1
    corner_limits = 2 * np.array([texture_height, texture_width])
    corners = np.random.default_rng(0).integers(0, corner_limits, (row_count, column_count, 2))
    windows = np.lib.stride_tricks.sliding_window_view(mirrored, (tile_size, tile_size, 3))
    tiles = windows[corners[..., 0], corners[..., 1], 0]
    mosaic = tiles.swapaxes(1, 2).reshape(row_count * tile_size, -1, 3)
    return np.asarray(mosaic[:height, :width])


def extract_sample(rgb: Array, transform: SimilarityTransform, center: complex) -> Array:
    """Returns the axis-aligned square of the photo `rgb` that lies inside the crop's sample at `center` at any roll."""
    half_side = SAMPLE_CELL_COUNT * COARSE_CELL_SIZE * 0.35 * transform.scale
    rounded_center = complex(round(center.real), round(center.imag))
    centered_transform = SimilarityTransform(transform.translation + transform.rotation_scale * rounded_center, 1)
    return rgb[get_box_slices(centered_transform.compute_bounds((0, 0, 0, 0), rgb.shape, half_side))]


def add_grain(patch: Array, rgb: Array, transform: SimilarityTransform, sample_center: complex) -> Array:
    """Returns the uint8 `patch`, which has the photo's resolution, with the sample's fine detail that it lacks."""
    sample = extract_sample(rgb, transform, sample_center)
    sample_height, sample_width = sample.shape[:2]
    if min(sample_height, sample_width) < 4:
        return patch
    patch_height, patch_width = patch.shape[:2]
    cheek_top = max(0, (patch_height - sample_height) * 2 // 5)
    cheek_bands = []
    for tenths in (3, 7):
        cheek_left = max(0, (patch_width - sample_width) * tenths // 10)
        cheek = patch[cheek_top : cheek_top + sample_height, cheek_left : cheek_left + sample_width]
        cheek_bands.append(split_detail_bands(cheek, transform.scale))
    sample_bands = split_detail_bands(sample, transform.scale)
    noise, pores = map(compute_missing_detail, sample_bands, *cheek_bands)
    grain = np.rint(noise + pores).clip(-127, 127).astype(np.int8)
    if not grain.any():
        return patch
    return cv2.add(patch, tile_texture(grain, patch_height, patch_width), dtype=cv2.CV_8U)
