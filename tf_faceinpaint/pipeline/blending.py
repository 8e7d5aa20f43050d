"""Matches a generated crop to the tone and sharpness of the photo, and composites it through the hole."""

import cv2
import numpy as np

from tf_faceinpaint.array_types import Array, Box, get_box_slices
from tf_faceinpaint.geometry.downsampling import COARSE_CELL_SIZE, downsample_to_cells
from tf_faceinpaint.geometry.similarity_transform import SimilarityTransform, to_complex, to_points
from tf_faceinpaint.image_io.decoded_image import DecodedImage
from tf_faceinpaint.pipeline.hole_mask import Hole
from tf_faceinpaint.utils.image import round_to_uint8

#: An intensity step of this size across the seam is probably a real edge, such as the jaw's, and not a tone error.
EDGE_STEP = 25
#: The Gaussian over which a seam correction fades, in crop pixels.
SEAM_SIGMA = 7
#: Where the density of confident seam samples is below this, the correction fades out.
SEAM_WEIGHT_EPSILON = 0.04
#: A crop is gray if no two adjacent color channels differ by more than this.
MAX_GRAY_CHANNEL_DIFFERENCE = 3
RGB_TO_GRAY_MATRIX = np.full((3, 3), (0.299, 0.587, 0.114), np.float32)
# By the transform's scale, the crop is blurred against aliasing, or sharpened, before it is warped to the photo.
BLUR_SCALE_THRESHOLD = 0.9
SHARPEN_SCALE_THRESHOLD = 1.2
#: Restores the detail that two resamplings lose, and removes the generator's faint grid of period 2.
SHARPEN_KERNEL = np.convolve([0.25, 0.5, 0.25], [-0.45, 1.9, -0.45]).astype(np.float32)
#: Above this scale, a bicubic resize by it and a bilinear warp look like a bicubic warp, and take half the time.
PRESCALE_FACTOR = 3


def measure_seam_steps(generated: Array, crop: Array, hole_mask: Array, inset: float) -> tuple[Array, Array, Array]:
    """Measures the intensity step from `generated` to `crop` along the outline of `hole_mask`.

    Each side is extrapolated to the seam along its own slope. The generated side is sampled `inset` pixels deeper.

    Returns:
        The outline's complex positions (N,), the step at each (N, 3), and the confidence that it is a tone error (N,).
    """
    contours, _ = cv2.findContours(hole_mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    outlines = [to_complex(contour[:, 0]) for contour in contours]
    positions = np.concatenate(outlines)
    tangents = np.concatenate([np.roll(outline, -3) - np.roll(outline, 3) for outline in outlines])
    outward_normals = 1j * np.exp(1j * np.angle(tangents))
    distances = np.array([[3], [1], [-1 - inset], [-3 - inset]])
    sample_points = to_points(positions + distances * outward_normals).astype(np.float32)

    def sample_across_seam(image: Array) -> Array:
        samples = cv2.remap(image, sample_points, None, cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE)
        return samples.astype(np.float32)

    hole_far_outside, hole_outside, hole_inside, _ = sample_across_seam(hole_mask)
    far_outside, outside, _, _ = sample_across_seam(crop)
    _, _, inside, far_inside = sample_across_seam(generated)
    outside_extrapolation = 0.5 * (outside - far_outside)
    inside_extrapolation = 0.5 / (1 + inset) * (far_inside - inside)
    steps = outside - inside + outside_extrapolation + inside_extrapolation
    confidence = np.exp(-np.square(steps).mean(1) / EDGE_STEP**2)
    crosses_seam = (1 - hole_far_outside) * (1 - hole_outside) * hole_inside
    return positions, steps, confidence * crosses_seam


def compute_tone_correction(generated: Array, crop: Array, hole_mask: Array, inset: float) -> Array:
    """Returns a smooth float32 image that cancels the step across the seam when it is added to `generated`."""
    height, width = hole_mask.shape
    row_count = height // COARSE_CELL_SIZE
    column_count = width // COARSE_CELL_SIZE
    positions, steps, confidence = measure_seam_steps(generated, crop, hole_mask, inset)
    cell_rows = positions.imag.astype(int) // COARSE_CELL_SIZE
    cell_columns = positions.real.astype(int) // COARSE_CELL_SIZE
    cell_indices = cell_rows * column_count + cell_columns
    channels = [np.bincount(cell_indices, confidence * values, row_count * column_count) for values in (*steps.T, 1)]
    sums = np.stack(channels, -1, dtype=np.float32).reshape(row_count, column_count, 4)
    blurred = cv2.GaussianBlur(sums, (0, 0), SEAM_SIGMA / COARSE_CELL_SIZE)
    mean_steps = blurred[..., :3] / (blurred[..., 3:] + np.float32(SEAM_WEIGHT_EPSILON))
    return cv2.resize(mean_steps, (width, height))


def is_gray_outside_hole(crop: Array, hole_mask: Array) -> bool:
    """Whether the uint8 RGB `crop` has known pixels, and all of them are gray."""
    is_known = downsample_to_cells(hole_mask * np.uint8(255)) == 0
    colors = downsample_to_cells(crop)[is_known].astype(np.int16)
    return bool(len(colors) and np.abs(np.diff(colors)).max() <= MAX_GRAY_CHANNEL_DIFFERENCE)


def match_tone(generated: Array, crop: Array, hole_mask: Array, inset: float) -> Array:
    """Returns the float32 `generated` without a step at the seam, and in gray if `crop` is gray.

    Args:
        generated: The generator's output for `crop`, from 0 to 255.
        crop: uint8 RGB, sampled from the photo.
        hole_mask: uint8, 1 in the hole.
        inset: How many crop pixels inside `hole_mask` the true seam lies.
    """
    if hole_mask.any():
        generated = generated + compute_tone_correction(generated, crop, hole_mask, inset)
    if is_gray_outside_hole(crop, hole_mask):
        return cv2.transform(generated, RGB_TO_GRAY_MATRIX)
    return generated


def resample_to_photo(generated: Array, transform: SimilarityTransform, box: Box) -> Array:
    """Returns the float32 crop `generated` as uint8, at the pixels of the photo's `box`."""
    if transform.scale < BLUR_SCALE_THRESHOLD:
        sigma = 0.4 * (1 / transform.scale**2 - 0.8) ** 0.5
        generated = cv2.GaussianBlur(generated, (0, 0), sigma)
    elif transform.scale > SHARPEN_SCALE_THRESHOLD:
        generated = cv2.sepFilter2D(generated, -1, SHARPEN_KERNEL, SHARPEN_KERNEL)
    generated = round_to_uint8(generated)
    if transform.scale <= PRESCALE_FACTOR:
        return transform.warp_to_image(generated, box, cv2.INTER_CUBIC, cv2.BORDER_REPLICATE)
    enlarged = cv2.resize(generated, None, fx=PRESCALE_FACTOR, fy=PRESCALE_FACTOR, interpolation=cv2.INTER_CUBIC)
    enlarged_transform = transform.translate_and_scale(0, PRESCALE_FACTOR)
    return enlarged_transform.warp_to_image(enlarged, box, border=cv2.BORDER_REPLICATE)


def composite_patch(photo: DecodedImage, rgb: Array, hole: Hole, patch: Array) -> None:
    """Blends the uint8 RGB `patch` into `photo` and into `rgb`, its `to_rgb()`, by `hole`. Alpha is unchanged."""
    weight = hole.alpha * np.float32(1 / 255)
    region = get_box_slices(hole.box)
    if photo.pixels is not rgb:
        colors = photo.pixels[region][..., : photo.color_channel_count]
        patch_colors = patch if photo.color_channel_count == 3 else cv2.cvtColor(patch, cv2.COLOR_RGB2GRAY)[..., None]
        patch_colors = patch_colors * np.float32(photo.max_value // 255)
        colors[:] = np.rint(colors + weight[..., None] * (patch_colors - colors))
    rgb[region] = cv2.blendLinear(patch, rgb[region], weight, 1 - weight)
