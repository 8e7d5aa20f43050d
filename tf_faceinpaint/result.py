"""What `Inpainter` returns."""

import os
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from pathlib import Path

import numpy as np
from PIL import Image

from tf_faceinpaint.array_types import Array, Box, get_box_slices
from tf_faceinpaint.image_io.decoded_image import DecodedImage
from tf_faceinpaint.image_io.encoding import create_pillow_image, encode_image
from tf_faceinpaint.image_io.formats import get_extension, parse_format
from tf_faceinpaint.image_io.saving import save_image
from tf_faceinpaint.pipeline.hole_mask import Hole


class Status(StrEnum):
    DONE = "done"
    NO_FACE = "no face"
    NO_MASK = "no mask"
    DOUBTFUL = "doubtful"
    NOT_CHOSEN = "not chosen"
    OFF_FACE = "done (no face)"


def merge_holes(shape: tuple[int, ...], holes: list[Hole]) -> Array:
    """Returns a boolean mask of `shape[:2]` that is true where any of `holes` has a nonzero alpha."""
    area = np.zeros(shape[:2], bool)
    for hole in holes:
        area[get_box_slices(hole.box)] |= hole.alpha > 0
    return area


@dataclass(eq=False)
class Face:
    box: Box  # left, top, right, bottom in the upright photo
    status: Status
    score: float | None  # the probability that `min_score` is compared with; None from `inpaint`
    _shape: tuple[int, ...] = field(repr=False)
    _holes: list[Hole] = field(repr=False, default_factory=list)

    @property
    def hole(self) -> Array:
        """Booleans of the photo's size: the feathered hole, outside which this face changed nothing."""
        return merge_holes(self._shape, self._holes)


@dataclass(eq=False)
class Result:
    status: Status
    faces: list[Face]
    _photo: DecodedImage = field(repr=False)
    _inputs: list[Path] = field(repr=False)

    @property
    def edited(self) -> bool:
        return self.status in (Status.DONE, Status.OFF_FACE)

    @cached_property
    def image(self) -> Image.Image:
        """The upright photo. Pillow holds colour in 8 bits only; `pixels` and `save` keep 16."""
        return create_pillow_image(self._photo)

    @property
    def pixels(self) -> Array:
        """Height x width x channels, at the photo's own depth."""
        return self._photo.pixels

    @property
    def hole(self) -> Array:
        """The holes of all faces together."""
        return merge_holes(self.pixels.shape, [hole for face in self.faces for hole in face._holes])

    def save(
        self,
        path: str | os.PathLike[str],
        *,
        overwrite: bool = False,
        quality: int | None = None,
        keep_location: bool = False,
    ) -> None:
        """Writes the photo with its metadata, atomically, in the format that the extension of `path` names.

        Args:
            path: The output file. An existing one is replaced only if this package wrote it.
            overwrite: Whether to replace any other existing file too. An input is never replaced.
            quality: From 1 to 100, for the lossy formats. By default a JPEG keeps its source's quality.
            keep_location: Whether to keep GPS coordinates and serial numbers.

        Raises:
            InputError: The file was not written. An existing one is unchanged.
        """
        save_image(
            self._photo, Path(path), self._inputs, overwrite=overwrite, quality=quality, keep_location=keep_location
        )

    def encode(self, format: str | None = None, *, quality: int | None = None, keep_location: bool = False) -> bytes:
        """Returns the bytes that `save` writes for the extension `format`, by default in the photo's own format."""
        extension = format or get_extension(self._photo.encoding.file_format)
        return encode_image(self._photo, parse_format(extension), quality, keep_location)
