"""Labelled images for fitting and measuring the face score, with each data set's training and test split."""

import cmath
import csv
import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.detection.detection_pipeline import FACE_CENTER
from tf_faceinpaint.geometry.alignment import FACE_WIDTH
from tf_faceinpaint.geometry.similarity_transform import IDENTITY_TRANSFORM, SimilarityTransform
from tf_faceinpaint.image_io.decoding import decode_image

IMAGENET_MASK_CLASSES = ("n03424325", "n03724870", "n03868863", "n04229816")
FFHQ_TEST_COUNT = 100
MFSD_TEST_MODULUS = 10
# A frame whose roll differs from its face's by more is misrotated.
MAX_ROLL_ERROR_DEGREES = 60


@dataclass(frozen=True)
class FaceLabel:
    """A face's center (x + iy) and size in pixels, its roll in radians, and whether it wears a mask."""

    center: complex
    size: float
    is_masked: bool
    roll: float = 0.0


@dataclass(frozen=True)
class LabelledImage:
    """A uint8 RGB image and its labelled faces. It may hold other faces too."""

    name: str
    rgb: Array
    labels: tuple[FaceLabel, ...] = ()


def list_imagenet(data_directory: Path, remainders: tuple[int, ...]) -> dict[int, Path]:
    """Returns the photos, by class index, whose index modulo 4 is in `remainders`. Classes of masks are omitted."""
    paths = sorted((data_directory / "extra/imagenet_sample").glob("n*.JPEG"))
    return {
        index: path
        for index, path in enumerate(paths)
        if index % 4 in remainders and not path.name.startswith(IMAGENET_MASK_CLASSES)
    }


def list_ffhq(data_directory: Path, is_test: bool) -> list[Path]:
    paths = sorted((data_directory / "extra/ffhq_1024_faceflow").glob("*.png"))
    return paths[:FFHQ_TEST_COUNT] if is_test else paths[FFHQ_TEST_COUNT:]


def read_unlabelled(path: Path) -> LabelledImage:
    return LabelledImage(path.name, decode_image(path).to_rgb())


def read_portrait(path: Path) -> LabelledImage:
    """Reads a photo whose subject's unmasked face is at its center."""
    rgb = decode_image(path).to_rgb()
    height, width = rgb.shape[:2]
    label = FaceLabel(complex(width, height) / 2, width / 2, is_masked=False)
    return LabelledImage(path.name, rgb, (label,))


def read_mfsd(data_directory: Path, is_test: bool, stride: int = 1) -> Iterator[LabelledImage]:
    """Yields every `stride`-th photo of a split of MFSD, with its boxes as labels."""
    directory = data_directory / "extra/mfsd"
    labels = defaultdict(list)
    with (directory / "dataset.csv").open(newline="") as file:
        for row in csv.DictReader(file):
            top_left = complex(float(row["x1"]), float(row["y1"]))
            bottom_right = complex(float(row["x2"]), float(row["y2"]))
            center = (top_left + bottom_right) / 2
            size = abs(bottom_right - top_left) / math.sqrt(2)
            labels[row["filename"]].append(FaceLabel(center, size, row["with_mask"] == "TRUE"))
    paths = [directory / "img" / name for name in sorted(labels)]
    paths = [path for path in paths if path.exists() and (int(path.stem) % MFSD_TEST_MODULUS == 0) == is_test]
    for path in paths[::stride]:
        yield LabelledImage(path.name, decode_image(path).to_rgb(), tuple(labels[path.name]))


def warp_image(image: LabelledImage, view: SimilarityTransform, width: int, height: int) -> LabelledImage:
    """Resamples `image` on the grid `view`, and transforms its labels to match."""
    rgb = view.warp_to_crop(image.rgb, width, height, cv2.BORDER_CONSTANT)
    inverse = IDENTITY_TRANSFORM.relative_to(view)
    labels = []
    for label in image.labels:
        center = inverse.translation + inverse.rotation_scale * label.center
        roll = label.roll + cmath.phase(inverse.rotation_scale)
        labels.append(FaceLabel(center, label.size * inverse.scale, label.is_masked, roll))
    return replace(image, rgb=rgb, labels=tuple(labels))


def rotate_image(image: LabelledImage, degrees: float) -> LabelledImage:
    """Rotates `image` counterclockwise on a canvas that holds all of it."""
    height, width = image.rgb.shape[:2]
    step = cmath.rect(1, math.radians(degrees))
    rotated_width = round(width * abs(step.real) + height * abs(step.imag))
    rotated_height = round(width * abs(step.imag) + height * abs(step.real))
    center = complex(width - 1, height - 1) / 2
    rotated_center = complex(rotated_width - 1, rotated_height - 1) / 2
    return warp_image(image, SimilarityTransform(center - step * rotated_center, step), rotated_width, rotated_height)


def resize_image(image: LabelledImage, zoom: float) -> LabelledImage:
    height, width = image.rgb.shape[:2]
    return warp_image(image, IDENTITY_TRANSFORM.translate_and_scale(0, zoom), round(width * zoom), round(height * zoom))


def crop_square(image: LabelledImage, center: complex, crop_size: float, output_size: int) -> LabelledImage:
    """Resizes the square of `crop_size` pixels around `center` to `output_size` pixels."""
    corner = center - complex(crop_size, crop_size) / 2
    return warp_image(
        image, IDENTITY_TRANSFORM.translate_and_scale(corner, output_size / crop_size), output_size, output_size
    )


def crop_randomly(image: LabelledImage, rng: np.random.Generator) -> LabelledImage:
    """Returns a random square whose side is 50% to 100% of the short side."""
    height, width = image.rgb.shape[:2]
    crop_size = round(min(width, height) * rng.uniform(0.5, 1))
    x = rng.uniform(crop_size / 2, width - crop_size / 2)
    y = rng.uniform(crop_size / 2, height - crop_size / 2)
    return crop_square(image, complex(x, y), crop_size, crop_size)


def find_label(image: LabelledImage, frame: SimilarityTransform) -> FaceLabel | None:
    """Returns the label of the face that `frame` lies on, at about that face's size."""
    center = frame.translation + frame.rotation_scale * FACE_CENTER
    width = frame.scale * FACE_WIDTH
    for label in image.labels:
        if abs(center - label.center) < 0.6 * label.size and 0.4 < width / label.size < 2.5:
            return label
    return None


def compute_roll_error(label: FaceLabel, frame: SimilarityTransform) -> float:
    """Returns the angle between the labelled face and `frame`, from 0 to 180 degrees."""
    return abs(math.degrees(cmath.phase(frame.rotation_scale / cmath.rect(1, label.roll))))
