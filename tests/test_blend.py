import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scenes import frame, landmarks, placed

from tf_faceinpaint.detection.face_detector import build_pyramid
from tf_faceinpaint.geometry.similarity_transform import IDENTITY_TRANSFORM, SimilarityTransform


@pytest.mark.parametrize("cast", [(1, 1, 1), (1.1, 0.95, 0.7), (0.5, 0.55, 0.7)])
def test_the_step_across_the_seam_is_under_3_levels(tool, bare, cast):
    """The portrait's skin is nowhere evenly lit, so one cheek is made so."""
    x, y = landmarks()[280, :2].astype(int).tolist()
    hole, cheek = (cv2.circle(np.zeros((512, 512), np.uint8), (x, y), radius, 1, -1) for radius in (8, 16))
    even = cv2.GaussianBlur(np.float32(cheek), (0, 0), 2)[..., None]
    photo = np.uint8(np.clip((even * bare[y, x] + (1 - even) * bare) * cast, 0, 255))
    result = tool.inpaint(photo, hole, grow=0).pixels
    inner = (hole > 0) & (cv2.erode(hole, np.ones((3, 3), np.uint8)) == 0)
    outer = (hole == 0) & (cv2.dilate(hole, np.ones((3, 3), np.uint8)) > 0)
    assert np.abs(result[inner].mean(0) - result[outer].mean(0)).max() < 3


@pytest.mark.parametrize(("width", "noise"), [(200, 6), (900, 1.5), (1500, 2), (1500, 6)])
def test_the_fill_has_the_grain_of_the_skin_beside_it(tool, masked, width, noise):
    side = width * 3 // 2
    photo = placed(masked, (side, side), width)
    photo = cv2.add(photo, np.random.default_rng(0).standard_normal(photo.shape, np.float32) * noise, dtype=cv2.CV_8U)
    result = tool.unmask(photo)
    fine = np.abs(result.pixels - cv2.GaussianBlur(np.float32(result.pixels), (0, 0), 1))
    forehead = fine[side // 2 - width // 2 :][: width // 12, side // 2 - width // 10 :][:, : width // 5]
    inside = cv2.erode(np.uint8(result.hole), np.ones((width // 12,) * 2, np.uint8)) > 0
    assert 0.75 < np.median(fine[inside]) / np.median(forehead) < 1.3


def test_a_bright_grey_photo_stays_grey_and_bright(tool, masked, cover):
    grey = np.uint8(np.clip(cv2.cvtColor(masked, cv2.COLOR_RGB2GRAY) * 1.25, 0, 255))
    result = tool.unmask(np.dstack([grey] * 3))
    assert result.edited and np.ptp(result.pixels, axis=-1).max() == 0 and result.pixels[cover].mean() > 170
    assert tool.unmask(grey).image.mode == "L"


def spot(shape, at, spread):
    y, x = np.mgrid[: shape[0], : shape[1]]
    return np.exp(-(np.abs(x + 1j * y - at) ** 2) / (2 * spread**2)).astype(np.float32)


def centre(picture):
    moments = cv2.moments(picture)
    return complex(moments["m10"], moments["m01"]) / moments["m00"]


@given(st.floats(0.3, 9), st.floats(-3, 3))
def test_take_and_put_agree_with_the_views_own_coordinates(scale, roll):
    at, step = 300.3 + 250.6j, complex(scale * np.exp(1j * roll))
    view = SimilarityTransform(at - step * (20 + 30j), step)
    taken = view.warp_to_crop(spot((501, 603), at, 4 * scale), 64)
    assert abs(centre(taken) - (20 + 30j)) < 0.1
    assert abs(centre(view.warp_to_image(taken, (100, 50, 500, 450))) + (100 + 50j) - at) < 0.1 * max(scale, 1)


@pytest.mark.parametrize("zoom", [0.75, 0.3, 0.11])
def test_each_level_of_the_pyramid_maps_back_to_the_photo(zoom):
    at = 900 + 500j
    picture = np.uint8(128 + 127 * spot((1203, 1601), at, 90))
    canvas, places = build_pyramid(np.dstack([picture] * 3), zoom)
    for top, bottom, grid in places:
        seen = centre(np.float32(canvas[top:bottom, :, 0]) - 128) + 1j * top
        assert abs(grid.map_to_crop(at) - seen) < 0.4


def test_a_part_of_a_view_keeps_its_place():
    assert frame().translate_and_scale(10 + 20j, 2).relative_to(frame()).map_to_image(0.5 + 0.5j) == pytest.approx(
        IDENTITY_TRANSFORM.map_to_image(10 + 20j)
    )
