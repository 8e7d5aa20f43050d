import io

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from scenes import HEAD, blue, frame, placed, psnr, side_by_side

from tf_faceinpaint import InputError
from tf_faceinpaint.geometry.similarity_transform import SimilarityTransform
from tf_faceinpaint.image_io.decoded_image import DecodedImage
from tf_faceinpaint.image_io.mask_decoding import decode_hole_mask
from tf_faceinpaint.pipeline.hole_mask import Hole

MAGENTA = np.uint8([255, 0, 255])


def decode_hole(source, shape, invert=False):
    return decode_hole_mask(source, DecodedImage(np.zeros((*shape, 3), np.uint8)), "the photo", invert)


def box(shape, left, top, right, bottom):
    hole = np.zeros(shape[:2], bool)
    hole[top:bottom, left:right] = True
    return hole


def test_a_face_is_filled_in_its_own_frame(tool, bare, masked, cover):
    result = tool.inpaint(masked, cover)
    assert result.status == "done" and psnr(result.pixels, bare, cover) > 17
    assert np.array_equal(result.pixels[~result.hole], masked[~result.hole])


@given(
    st.lists(st.tuples(*[st.integers(0, 230)] * 2, *[st.integers(1, 110)] * 2), min_size=1, max_size=3),
    st.sampled_from([None, 0, 7]),
)
def test_any_hole_is_filled_and_never_read(tool, bare, boxes, grow):
    photo = bare[:290, 100:357]
    hole = np.any([box(photo.shape, x, y, x + w, y + h) for x, y, w, h in boxes], 0)
    result, other = (tool.inpaint(p, hole, grow=grow) for p in (photo, np.where(hole[..., None], MAGENTA, photo)))
    assert np.array_equal(result.pixels, other.pixels)
    assert result.hole[hole].all() and (result.pixels[hole] == 128).all(-1).mean() < 0.05
    assert np.array_equal(result.pixels[~result.hole], photo[~result.hole])


def test_the_hole_is_not_read_through_a_shrink_a_turn_or_a_reference(tool, bare, masked, cover):
    photo, hole = placed(masked, (1500, 1300), 600, 30), placed(np.uint8(cover) * 255, (1500, 1300), 600, 30) > 127
    a, b = (tool.inpaint(p, hole, bare).pixels for p in (photo, np.where(hole[..., None], MAGENTA, photo)))
    assert np.array_equal(a, b)


@pytest.mark.parametrize("column", range(100, 104))
def test_a_hairline_is_hidden_from_the_generator_however_large_the_face(column):
    alpha = np.zeros((256, 256), np.uint8)
    alpha[:, column] = 255
    assert Hole((0, 0, 256, 256), alpha).warp_to_mask(SimilarityTransform(0, 14), 18, 18).any(1).all()


def test_a_hole_on_the_last_row_and_column_is_filled_and_the_status_says_no_face(tool, bare):
    photo = bare[:331, :257].copy()
    photo[hole := box(photo.shape, 230, 310, 257, 331)] = MAGENTA
    result = tool.inpaint(photo, hole)
    assert result.image.size == (257, 331) and result.status == "done (no face)"
    assert np.abs(np.int16(result.pixels[hole]) - MAGENTA).sum(-1).min() > 60


def test_a_hole_from_the_face_to_far_off_it_is_filled_whole(tool, bare):
    hole = box(bare.shape, 205, 130, 245, 500)
    result = tool.inpaint(bare, hole)
    assert [face.status for face in result.faces] == ["done", "done (no face)"] and result.hole[hole].all()


def test_a_tight_hole_grows_unless_told_not_to(tool, bare, masked, cover):
    tight = cv2.erode(np.uint8(cover & blue(masked)), np.ones((5, 5), np.uint8)) > 0
    photo = np.where(
        (cv2.dilate(np.uint8(tight), cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (5, 5))) > 0)[..., None],
        np.uint8([90, 150, 230]),
        bare,
    )
    assert (blue(tool.inpaint(photo, tight).pixels) & ~blue(bare))[HEAD].sum() == 0
    exact = tool.inpaint(photo, tight, grow=0)
    assert np.array_equal(exact.hole, tight) and np.array_equal(exact.pixels[~tight], photo[~tight])


def test_every_spelling_of_a_hole_is_the_same_hole(cover):
    white = np.uint8(cover) * 255
    soft = np.where(cover, np.maximum(cv2.blur(white, (5, 5)), 128), np.minimum(cv2.blur(white, (5, 5)), 127))
    on_clear = np.dstack([np.full((512, 512, 3), 255, np.uint8), white])
    images = [Image.fromarray(white).convert(mode) for mode in ("1", "P", "RGB", "RGBA", "LA")]
    arrays = [
        cover,
        np.uint8(cover),
        np.int64(cover),
        np.float32(cover),
        white / 1,
        np.uint16(white) * 257,
        white[..., None],
    ]
    for hole in (*arrays, *images, soft, np.maximum(white, 1), on_clear, white[..., None] * np.uint8([1, 0, 0])):
        assert np.array_equal(decode_hole(hole, cover.shape), cover)
    assert np.array_equal(decode_hole(255 - white, cover.shape, invert=True), cover)


def test_a_jpeg_hole_has_no_specks(cover):
    Image.fromarray(np.where(cover, 255, 1).astype(np.uint8)).save(file := io.BytesIO(), "JPEG", quality=60)
    hole = decode_hole(file.getvalue(), cover.shape) > 0
    assert (hole & cover).sum() / (hole | cover).sum() >= 0.99
    assert not hole[cv2.dilate(np.uint8(cover), np.ones((3, 3), np.uint8)) == 0].any()


@pytest.mark.parametrize(
    ("hole", "message"),
    [
        (np.eye(100, 200), "200x100.*300x280"),
        (np.eye(300, 280), "rotation"),
        (1 - np.eye(280, 300), "--invert-mask"),
        (np.zeros((280, 300)), "marks nothing"),
        (np.full((280, 300), np.nan), "finite"),
    ],
)
def test_an_unusable_hole_says_why(tool, bare, hole, message):
    with pytest.raises(InputError, match=message):
        tool.inpaint(bare[:280, :300], hole)


def test_in_a_group_every_hole_is_filled_and_one_face_gets_the_reference(tool, bare, masked, cover):
    group, holes = side_by_side(masked, masked), side_by_side(cover, cover)
    with pytest.raises(InputError, match="--face"):
        tool.inpaint(group, holes, bare)
    plain, guided = tool.inpaint(group, holes), tool.inpaint(group, holes, bare, face=1)
    assert guided.hole[holes].all() and [face.status for face in guided.faces] == ["done", "done"]
    differs = (plain.pixels != guided.pixels).any(-1)
    assert differs[:, 210:].any() and not differs[:, :210].any()


def test_aligned_fills_exactly_the_hole_and_refuses_no_reference(tool, bare, masked):
    photo, hole = frame().warp_to_crop(bare, 256), box((256, 256), 80, 150, 176, 230)
    for reference in (None, np.zeros_like(photo), frame().warp_to_crop(masked, 256)):
        for likeness in (None, True):
            result = tool.inpaint(photo, hole, reference, likeness=likeness, aligned=True)
            assert np.array_equal(result.hole, hole) and np.array_equal(result.pixels[~hole], photo[~hole])
    default, off, on = (tool.inpaint(photo, hole, photo, likeness=k, aligned=True).pixels for k in (None, False, True))
    assert np.array_equal(default, off) and psnr(on, photo) > psnr(off, photo)
    with pytest.raises(InputError, match="256x256"):
        tool.inpaint(bare, box(bare.shape, 0, 0, 9, 9), aligned=True)


@pytest.mark.parametrize("brightness", [1, 0.4])
def test_photo_with_painted_hole_is_rejected_as_mask(tool, masked, cover, brightness):
    painted = np.uint8(masked * brightness)
    painted[cover] = 255
    with pytest.raises(InputError, match="is a photo, not a mask"):
        tool.inpaint(masked, painted)


@pytest.mark.parametrize("sigma", [3, 25])
def test_feathered_mask_is_not_taken_for_a_photo(sigma):
    feathered = cv2.GaussianBlur(np.uint8(box((256, 256), 60, 70, 190, 200)) * 255, (0, 0), sigma)
    assert np.array_equal(decode_hole(feathered, (256, 256)), feathered >= 128)


def test_dense_antialiased_strokes_saved_as_jpeg_are_not_taken_for_a_photo():
    strokes = np.zeros((128, 128), np.uint8)
    for start, end in np.random.default_rng(0).integers(0, 128, (30, 2, 2)).tolist():
        cv2.line(strokes, start, end, 255, 3, cv2.LINE_AA)
    content = cv2.imencode(".jpg", strokes, (cv2.IMWRITE_JPEG_QUALITY, 60))[1].tobytes()
    assert np.mean(decode_hole(content, strokes.shape) == (strokes >= 128)) > 0.97


def test_coverage_limit_applies_after_growth(tool, bare):
    hole = np.zeros((120, 120), bool)
    hole[::3] = True
    with pytest.raises(InputError, match="once grown: covers 100%"):
        tool.inpaint(bare[:120, :120], hole)


@pytest.mark.parametrize("hole_alpha", [0, 255])
def test_alpha_of_a_black_layer_is_the_hole(cover, hole_alpha):
    layer = np.zeros((*cover.shape, 4), np.uint8)
    layer[..., 3] = np.where(cover, hole_alpha, 255 - hole_alpha)
    assert np.array_equal(decode_hole(layer, cover.shape), cover)


@pytest.mark.parametrize("level", [1, 255, 4095])
def test_16_bit_mask_with_low_values_marks_the_hole(cover, tmp_path, level):
    path = tmp_path / "mask.png"
    Image.fromarray(np.uint16(cover) * level).save(path)
    assert np.array_equal(decode_hole(path, cover.shape), cover)


@pytest.mark.parametrize("hole_source", ["photo_alpha", "erased_copy", "white_mask"])
def test_erased_area_is_filled_and_becomes_opaque(tool, masked, cover, hole_source):
    erased = np.dstack([masked, np.uint8(~cover) * 255])
    hole = {"photo_alpha": None, "erased_copy": erased, "white_mask": cover}[hole_source]
    result = tool.inpaint(erased, hole)
    assert np.all(result.pixels[..., 3] == 255)
    assert np.array_equal(result.pixels[..., :3], tool.inpaint(masked, cover).pixels)


def test_transparency_outside_the_hole_is_kept(tool, masked, cover):
    alpha = np.full(cover.shape, 255, np.uint8)
    alpha[:, :100] = 0
    result = tool.inpaint(np.dstack([masked, alpha]), cover)
    assert np.array_equal(result.pixels[..., 3], alpha)


def test_opaque_photo_needs_a_mask(tool, masked):
    with pytest.raises(InputError, match="no transparent pixels"):
        tool.inpaint(masked)
