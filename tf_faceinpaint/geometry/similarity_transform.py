"""Similarity transforms between a crop and the image that it is taken from.

A position is the complex number x + iy, with pixel centers on integers. Rotation and scaling are then one product.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from tf_faceinpaint.array_types import Array, Box, get_box_slices
from tf_faceinpaint.geometry.downsampling import downsample_by_halving

#: A warp that shrinks by more than this would alias, so the image is downsampled first.
MAX_WARP_SCALE = 1.5
#: A warp with a smaller scale enlarges enough for bicubic interpolation to be visibly better.
BICUBIC_SCALE_THRESHOLD = 0.7


def to_complex(points: Array) -> Array:
    """Converts points of shape (..., 2 or more), x and y first, to positions of shape (...)."""
    return np.asarray(points[..., 0] + 1j * points[..., 1])


def to_points(positions: Array) -> Array:
    """Converts positions of shape (...) to points of shape (..., 2)."""
    return np.stack([positions.real, positions.imag], -1)


@dataclass(frozen=True)
class SimilarityTransform:
    """Maps the position z of a crop to the position `translation + rotation_scale * z` of an image."""

    translation: complex
    rotation_scale: complex

    @property
    def scale(self) -> float:
        """Image pixels per crop pixel."""
        return abs(self.rotation_scale)

    @property
    def interpolation_margin(self) -> int:
        """How many image pixels `warp_to_crop` reads beyond the nearest ones: 1 if it is bicubic, else 0."""
        return int(self.scale < BICUBIC_SCALE_THRESHOLD)

    @property
    def matrix(self) -> Array:
        """The 2x3 affine matrix from crop to image."""
        cosine = self.rotation_scale.real
        sine = self.rotation_scale.imag
        return np.array([[cosine, -sine, self.translation.real], [sine, cosine, self.translation.imag]], np.float64)

    def map_to_image(self, positions: Array) -> Array:
        """Converts positions in the crop to positions in the image."""
        return np.asarray(self.translation + self.rotation_scale * positions)

    def map_to_crop(self, positions: Array) -> Array:
        """Converts positions in the image to positions in the crop."""
        return np.asarray((positions - self.translation) / self.rotation_scale)

    def translate_and_scale(self, corner: complex, zoom: float = 1) -> "SimilarityTransform":
        """Returns the transform of a crop that starts at this crop's pixel `corner`, enlarged `zoom` times."""
        first_pixel_center = corner + (0.5 / zoom - 0.5) * (1 + 1j)
        translation = self.translation + self.rotation_scale * first_pixel_center
        return SimilarityTransform(translation, self.rotation_scale / zoom)

    def relative_to(self, other: "SimilarityTransform") -> "SimilarityTransform":
        """Returns the transform from this crop to the crop of `other`."""
        translation = (self.translation - other.translation) / other.rotation_scale
        return SimilarityTransform(translation, self.rotation_scale / other.rotation_scale)

    def compute_bounds(self, box: Box, image_shape: tuple[int, ...], margin: float = 0) -> Box:
        """Returns the axis-aligned box in the image around the crop's `box`, plus `margin` image pixels.

        The result is clipped to `image_shape`, and has at least one pixel.
        """
        height, width = image_shape[:2]
        corners = [self.translation + self.rotation_scale * complex(x, y) for x in box[::2] for y in box[1::2]]
        xs = [corner.real for corner in corners]
        ys = [corner.imag for corner in corners]
        left = clamp(math.floor(min(xs) - margin), 0, width - 1)
        top = clamp(math.floor(min(ys) - margin), 0, height - 1)
        right = clamp(math.ceil(max(xs) + margin), left + 1, width)
        bottom = clamp(math.ceil(max(ys) + margin), top + 1, height)
        return left, top, right, bottom

    def warp_to_crop(
        self,
        image: Array,
        width: int,
        height: int | None = None,
        border: int = cv2.BORDER_REPLICATE,
        allow_bicubic: bool = True,
    ) -> Array:
        """Samples the crop from `image`, without aliasing. Only the crop's neighborhood is read.

        Args:
            image: Array of shape (height, width) or (height, width, channels).
            width: Of the crop, in pixels.
            height: Of the crop. By default it is square.
            border: OpenCV's border mode, for positions outside `image`.
            allow_bicubic: Whether an enlarging warp is bicubic, and not bilinear.
        """
        height = height or width
        transform = self
        if self.scale > MAX_WARP_SCALE:
            box = self.compute_bounds((0, 0, width, height), image.shape, 2 * self.scale)
            image, zoom = downsample_by_halving(image[get_box_slices(box)], self.scale / MAX_WARP_SCALE)
            transform = self.relative_to(create_box_transform(box, zoom))
        interpolation = cv2.INTER_CUBIC if allow_bicubic and transform.interpolation_margin else cv2.INTER_LINEAR
        flags = cv2.WARP_INVERSE_MAP | interpolation
        return cv2.warpAffine(image, transform.matrix, (width, height), flags=flags, borderMode=border)

    def warp_to_image(
        self, crop: Array, box: Box, interpolation: int = cv2.INTER_LINEAR, border: int = cv2.BORDER_CONSTANT
    ) -> Array:
        """Resamples `crop` to the pixels of the image's `box`, with OpenCV's `interpolation` and `border` modes."""
        left, top, right, bottom = box
        box_to_crop = create_box_transform(box).relative_to(self)
        flags = cv2.WARP_INVERSE_MAP | interpolation
        return cv2.warpAffine(crop, box_to_crop.matrix, (right - left, bottom - top), flags=flags, borderMode=border)


IDENTITY_TRANSFORM = SimilarityTransform(0, 1)


def clamp(value: int, minimum: int, maximum: int) -> int:
    """Returns `value`, limited to the range from `minimum` to `maximum`."""
    return min(max(value, minimum), maximum)


def create_box_transform(box: Box, zoom: float = 1) -> SimilarityTransform:
    """Returns the transform of the axis-aligned crop that starts at the corner of `box`."""
    return IDENTITY_TRANSFORM.translate_and_scale(complex(box[0], box[1]), zoom)
