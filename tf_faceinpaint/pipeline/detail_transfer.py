"""Copies the reference's own nose, mouth and skin into the generated face, at the photo's resolution."""

import cv2
import numpy as np

from tf_faceinpaint.array_types import Array, Box
from tf_faceinpaint.attributes import ATTRIBUTES
from tf_faceinpaint.generator_interface import IMAGE_SIZE
from tf_faceinpaint.geometry.downsampling import COARSE_CELL_SIZE, downsample_by_halving
from tf_faceinpaint.geometry.similarity_transform import MAX_WARP_SCALE, SimilarityTransform
from tf_faceinpaint.pipeline.pose_matching import align_landmarks, select_closest_pose
from tf_faceinpaint.pipeline.reference import Reference
from tf_faceinpaint.pipeline.relighting import compute_relighting
from tf_faceinpaint.utils.image import feather_mask, get_pixel_grid, rasterize_convex_hull, sample_nearest

# The transfer fades out between these angles from the reference's pose to the face's, in degrees.
FULL_TRANSFER_ANGLE = 20
MAX_TRANSFER_ANGLE = 32
#: The flow is fitted from coarse to fine. Each pass has a sigma in cells, and the density below which it fades out.
FLOW_PASSES = ((5, 1e-8), (1.45, 0.0035), (0.7, 0.025))
CELL_CORNER_OFFSETS = np.array([[(0, 0)], [(1, 0)], [(0, 1)], [(1, 1)]])
# The inset and width of `feather_mask`, in crop pixels, at each kind of edge.
FACE_OUTLINE_FEATHER = (1, 8)
OCCLUSION_FEATHER = (1, 9)
SEAM_FEATHER = (0, 9)
SHAPE_FEATHER = (0, 22)

MOUTH_LANDMARKS = [2, 203, 206, 216, 212, 202, 194, 200, 418, 422, 432, 436, 426, 423]
NOSE_LANDMARKS = [6, 114, 129, 98, 2, 327, 358, 343]
JAW_LANDMARKS = [2, 205, 93, 58, 136, 149, 152, 378, 365, 288, 323, 425]
LOWER_FACE_LANDMARKS = [168, 234, *JAW_LANDMARKS, 454]
#: The region that each attribute controls. It stays the generator's if the caller sets that attribute.
ATTRIBUTE_REGION_LANDMARKS = {
    "big_nose": NOSE_LANDMARKS,
    "chubby": LOWER_FACE_LANDMARKS,
    "heavy_makeup": MOUTH_LANDMARKS,
    "male": LOWER_FACE_LANDMARKS,
    "mouth_slightly_open": MOUTH_LANDMARKS,
    "no_beard": JAW_LANDMARKS,
    "young": LOWER_FACE_LANDMARKS,
    "smiling": MOUTH_LANDMARKS,
}


def interpolate_flow_field(points: Array, displacements: Array, shape: tuple[int, ...]) -> Array:
    """Returns a smooth float32 field of shape (height, width, 2) that approximates `displacements` at `points`."""
    row_count = shape[0] // COARSE_CELL_SIZE
    column_count = shape[1] // COARSE_CELL_SIZE
    cell_points = (points - (COARSE_CELL_SIZE - 1) / 2) / COARSE_CELL_SIZE
    cell_points = np.clip(cell_points, 0, (column_count - 1.001, row_count - 1.001)).astype(np.float32)
    corners = cell_points.astype(int) + CELL_CORNER_OFFSETS
    cell_indices = (corners @ (1, column_count)).ravel()
    bilinear_weights = (1 - np.abs(corners - cell_points)).prod(-1)

    field = np.zeros((row_count, column_count, 2), np.float32)
    for sigma, min_density in FLOW_PASSES:
        residuals = displacements - cv2.remap(field, cell_points[None], None, cv2.INTER_LINEAR)[0]
        channels = [
            np.bincount(cell_indices, (bilinear_weights * values).ravel(), row_count * column_count)
            for values in (*residuals.T, 1)
        ]
        sums = np.stack(channels, -1, dtype=np.float32).reshape(row_count, column_count, 3)
        blurred = cv2.GaussianBlur(sums, (0, 0), sigma, borderType=cv2.BORDER_CONSTANT)
        field += blurred[..., :2] / (blurred[..., 2:] + min_density)
    return cv2.resize(field, (shape[1], shape[0]))


def compute_unconstrained_mask(landmarks: Array, attributes: Array, shape: tuple[int, ...]) -> Array:
    """Returns a uint8 mask that is 0 in the regions that the set `attributes` control, and 1 elsewhere."""
    mask = np.ones(shape, np.uint8)
    for name in np.array(ATTRIBUTES)[attributes != 0]:
        mask &= 1 - rasterize_convex_hull(landmarks[ATTRIBUTE_REGION_LANDMARKS[name]], shape)
    return mask


def sample_reference_detail(reference: Reference, source_map: Array, transform: SimilarityTransform, box: Box) -> Array:
    """Returns the reference's full-resolution pixels for the photo's `box`.

    `source_map` gives the position in the reference's crop for each pixel of the crop of `transform`.
    """
    detail, zoom = downsample_by_halving(reference.detail, reference.zoom / transform.scale / MAX_WARP_SCALE)
    zoom *= reference.zoom
    detail_map = cv2.addWeighted(source_map, zoom, source_map, 0, (zoom - 1) / 2)
    detail_map = transform.warp_to_image(detail_map, box, border=cv2.BORDER_REPLICATE)
    return cv2.remap(detail, detail_map, None, cv2.INTER_CUBIC)


def transfer_reference_detail(
    patch: Array,
    box: Box,
    transform: SimilarityTransform,
    face: Array,
    hole_mask: Array,
    landmarks: Array,
    reference: Reference,
    attributes: Array,
) -> Array:
    """Returns `patch` with the detail of `reference` blended in.

    Args:
        patch: uint8 RGB, the generated pixels of the photo's `box`.
        box: Where `patch` lies in the photo.
        transform: Of the crop that the next three arguments describe.
        face: uint8 RGB crop with its hole filled.
        hole_mask: uint8, 1 in the hole.
        landmarks: Of `face`, with shape (468, 3).
        reference: The photo to copy from.
        attributes: The generator's attribute input.
    """
    _, is_mirrored = select_closest_pose([reference], landmarks, hole_mask)
    reference_landmarks = reference.landmarks[is_mirrored]
    posed_landmarks, angle = align_landmarks(reference_landmarks, landmarks, hole_mask)
    strength = min(1, (MAX_TRANSFER_ANGLE - angle) / (MAX_TRANSFER_ANGLE - FULL_TRANSFER_ANGLE))
    if strength <= 0:
        return patch
    face_region = rasterize_convex_hull(landmarks, hole_mask.shape)
    unconstrained = compute_unconstrained_mask(landmarks, attributes, hole_mask.shape)

    # The outline and the visible parts keep the photo's shape, and the middle of the hole takes the reference's.
    # A partial transfer keeps the generated shape, or the face would have two mouths.
    shape_weight_map = feather_mask(face_region & hole_mask & unconstrained, *SHAPE_FEATHER)
    shape_weights = sample_nearest(shape_weight_map, landmarks)[:, None] * strength**4
    points = (landmarks + shape_weights * (posed_landmarks - landmarks))[:, :2]
    source_map = interpolate_flow_field(points, reference_landmarks[:, :2] - points, hole_mask.shape)
    source_map += get_pixel_grid(hole_mask.shape)
    if is_mirrored:
        source_map[..., 0] = IMAGE_SIZE - 1 - source_map[..., 0]

    skin_probability = cv2.remap(reference.skin_probability, source_map, None, cv2.INTER_LINEAR)
    unoccluded = (skin_probability > 0.5).view(np.uint8)
    weights = feather_mask(face_region, *FACE_OUTLINE_FEATHER)
    weights = weights * feather_mask(unoccluded & unconstrained, *OCCLUSION_FEATHER)

    warped_reference = cv2.remap(reference.crop, source_map, None, cv2.INTER_LINEAR)
    cell_gain, cell_offset = compute_relighting(face, warped_reference, weights)
    cell_transform = transform.translate_and_scale(0, 1 / COARSE_CELL_SIZE)
    gain = cell_transform.warp_to_image(cell_gain, box, border=cv2.BORDER_REPLICATE)
    offset = cell_transform.warp_to_image(cell_offset, box, border=cv2.BORDER_REPLICATE)

    detail = sample_reference_detail(reference, source_map, transform, box)
    relit_detail = cv2.add(detail * gain, offset, dtype=cv2.CV_8U)
    crop_alpha = weights * feather_mask(hole_mask, *SEAM_FEATHER) * np.float32(strength)
    alpha = transform.warp_to_image(crop_alpha, box)
    return cv2.blendLinear(relit_detail, patch, alpha, 1 - alpha)
