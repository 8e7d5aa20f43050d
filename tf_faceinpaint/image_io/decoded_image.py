"""A photo in memory: upright pixels at their own depth, with the metadata and encoder settings of its file."""

from dataclasses import dataclass, field
from typing import Any

import cv2
import numpy as np
from PIL import Image

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.image_io.metadata import Metadata
from tf_faceinpaint.image_io.orientation import UPRIGHT


@dataclass(frozen=True)
class SourceEncoding:
    """How the source file was encoded, so that an output in the same format can be encoded alike.

    Attributes:
        file_format: Pillow's name of the format, or "" for an image that came from no file.
        options: Keyword arguments for that format's encoder.
        orientation: The EXIF orientation that the pixels were stored with.
        is_lossy: Whether the compression was lossy.
    """

    file_format: str = ""
    options: dict[str, Any] = field(default_factory=dict)
    orientation: int = UPRIGHT
    is_lossy: bool = False

    def get_options(self, file_format: str) -> dict[str, Any]:
        """Returns a copy of `options` if they are for `file_format`, and otherwise no options."""
        return dict(self.options) if file_format == self.file_format else {}


@dataclass
class DecodedImage:
    """An upright image.

    Attributes:
        pixels: uint8 or uint16 array of shape (height, width, channels): gray, gray and alpha, RGB, or RGBA.
        metadata: What a written file keeps of the source's metadata.
        encoding: The source's encoder settings.
        is_generated: Whether a generator has replaced any pixel.
    """

    pixels: Array
    metadata: Metadata = field(default_factory=Metadata)
    encoding: SourceEncoding = field(default_factory=SourceEncoding)
    is_generated: bool = False

    @property
    def color_channel_count(self) -> int:
        """1 for gray and 3 for RGB."""
        return 1 if self.pixels.shape[2] < 3 else 3

    @property
    def has_alpha(self) -> bool:
        """Whether the last channel is alpha."""
        return bool(self.pixels.shape[2] > self.color_channel_count)

    @property
    def is_16_bit(self) -> bool:
        """Whether the pixels are uint16."""
        return bool(self.pixels.dtype == np.uint16)

    @property
    def max_value(self) -> int:
        """The value of white, and of opaque alpha."""
        return int(np.iinfo(self.pixels.dtype).max)

    def to_rgb(self) -> Array:
        """Returns uint8 RGB, as the networks read it. That is `pixels` itself if it has this layout already."""
        pixels = to_uint8(self.pixels)
        if self.color_channel_count == 1:
            return cv2.merge([pixels[..., 0]] * 3)
        return cv2.cvtColor(pixels, cv2.COLOR_RGBA2RGB) if self.has_alpha else pixels


def to_uint8(pixels: Array) -> Array:
    """Returns uint8 or uint16 `pixels` as uint8."""
    if pixels.dtype == np.uint8:
        return pixels
    return cv2.convertScaleAbs(pixels, alpha=1 / 257).reshape(pixels.shape)


def to_pillow(pixels: Array) -> Image.Image:
    """Returns (height, width, channels) `pixels` as a Pillow image, which holds 16 bits for plain gray only."""
    return Image.fromarray(pixels[..., 0] if pixels.shape[2] == 1 else to_uint8(pixels))


def to_bgr(pixels: Array) -> Array:
    """Returns `pixels` of 2 to 4 channels as OpenCV's encoders take them: BGR, or BGRA if there is alpha."""
    channel_order = {2: [0, 0, 0, 1], 3: [2, 1, 0], 4: [2, 1, 0, 3]}[pixels.shape[2]]
    return pixels[..., channel_order]
