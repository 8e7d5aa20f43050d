"""One unmasked face of a dataset."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.attributes import ATTRIBUTES
from tf_faceinpaint.data.datasets.splits import Split
from tf_faceinpaint.errors import InputError
from tf_faceinpaint.generator_interface import IMAGE_SIZE
from tf_faceinpaint.geometry.similarity_transform import IDENTITY_TRANSFORM, SimilarityTransform

UNKNOWN_ATTRIBUTES = (0,) * len(ATTRIBUTES)
# The height and width of CelebA's crops, and the alignment of the face in each.
CELEBA_SHAPE = (218, 178)
CELEBA_ALIGNMENT = SimilarityTransform((14.9 + 55.7j) / 1.6, 1 / 1.6)
CACHE_JPEG_QUALITY = 97


def read_rgb(source: str | Path | bytes) -> Array:
    """Decodes a dataset's JPEG or PNG, given its path or content, to uint8 RGB. Metadata is not read."""
    try:
        content = source if isinstance(source, bytes) else Path(source).read_bytes()
    except OSError as error:
        raise InputError(f"{error.filename}: {error.strerror}") from error
    image = cv2.imdecode(np.frombuffer(content, np.uint8), cv2.IMREAD_COLOR_RGB) if content else None
    if image is None:
        raise InputError(f"{source!s}: is not a picture, or is damaged")
    return np.asarray(image)


def compress_rgb(image: Array) -> bytes:
    """Encodes the uint8 RGB `image` as a high-quality JPEG, so that many fit in memory."""
    _, encoded = cv2.imencode(".jpg", image[..., ::-1], (cv2.IMWRITE_JPEG_QUALITY, CACHE_JPEG_QUALITY))
    return encoded.tobytes()


@dataclass(frozen=True, slots=True)
class FaceRecord:
    """A face and its labels.

    Attributes:
        name: Unique in its dataset.
        source: The path or content of an aligned face of any size, or of one of CelebA's crops.
        identity: Equal for all photos of one person.
        split: Of the identity.
        attributes: +1, -1, or 0 for unknown, in the order of `ATTRIBUTES`.
        is_high_resolution: False for CelebA's crops, which alignment enlarges.
    """

    name: str
    source: Path | bytes
    identity: str
    split: Split
    attributes: tuple[int, ...] = UNKNOWN_ATTRIBUTES
    is_high_resolution: bool = True

    def load(self) -> tuple[Array, SimilarityTransform]:
        """Returns the uint8 RGB image, and the alignment of the face in it."""
        image = read_rgb(self.source)
        height, width = image.shape[:2]
        if (height, width) == CELEBA_SHAPE:
            return image, CELEBA_ALIGNMENT
        if height != width:
            raise InputError(f"{self.name}: is {width}x{height}, but an aligned face is square")
        return image, IDENTITY_TRANSFORM.translate_and_scale(0, IMAGE_SIZE / width)

    def load_aligned(self) -> Array:
        """Returns the aligned face, as uint8 RGB of shape (256, 256, 3)."""
        image, alignment = self.load()
        return alignment.warp_to_crop(image, IMAGE_SIZE, border=cv2.BORDER_REFLECT)
