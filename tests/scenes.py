"""Test pictures, all made from the bundled portrait."""

import functools
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image

from tf_faceinpaint.data.synthesis.face_masks import draw_mask
from tf_faceinpaint.detection.face_landmarker import FaceLandmarker, estimate_alignment
from tf_faceinpaint.geometry.alignment import create_alignment
from tf_faceinpaint.samples import PORTRAIT

SHARED = Path(__file__).parents[2] / "shared"
HEAD = np.s_[10:250, 120:330]


def shared(name):
    if not (SHARED / name).exists():
        pytest.skip(f"needs {name} from the data folder beside the checkout")
    return SHARED / name


@functools.cache
def landmarks():
    bare, mesh = np.asarray(Image.open(PORTRAIT)), FaceLandmarker()
    return mesh(bare, estimate_alignment(mesh(bare, create_alignment(225 + 102j, 43))))


def frame():
    return estimate_alignment(landmarks())


@functools.cache
def wearing(kind, under_nose=False, seed=3):
    picture, cover = draw_mask(
        np.asarray(Image.open(PORTRAIT)), landmarks(), np.random.default_rng(seed), kind, under_nose
    )
    picture.flags.writeable = False
    return picture, cover > 127


def placed(picture, size, face_width, roll=0, at=(0.5, 0.5)):
    """`picture` on grey, with the middle of its face at the fractions `at` of `size`."""
    zoom, middle = face_width / (140 * frame().scale), frame().map_to_image(128 + 160j)
    if zoom < 1:
        picture = cv2.GaussianBlur(picture, (0, 0), 0.35 / zoom)
    matrix = cv2.getRotationMatrix2D((float(middle.real), float(middle.imag)), roll, zoom)
    matrix[:, 2] += np.multiply(size, at) - (middle.real, middle.imag)
    return cv2.warpAffine(picture, matrix, size, flags=cv2.INTER_CUBIC, borderValue=(110, 110, 110))


def side_by_side(*pictures):
    return np.hstack([picture[HEAD] for picture in pictures])


def blue(picture):
    """Pixels of a surgical mask's colour."""
    picture = np.asarray(picture, int)
    return picture[..., 2] > picture[..., 0] + 20


def psnr(a, b, where=...):
    return 10 * np.log10(255**2 / (np.mean((np.asarray(a, float) - np.asarray(b, float))[where] ** 2) + 1e-9))


def save(picture, name):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(picture).save(name)


def files(folder="."):
    return {str(path.relative_to(folder)): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}
