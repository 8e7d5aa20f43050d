import io
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pytest
from PIL import Image
from scenes import HEAD, blue, frame, landmarks, placed, psnr, side_by_side, wearing

from tf_faceinpaint import Inpainter, InputError
from tf_faceinpaint.data.synthesis.face_mask_shapes import MASK_TYPES
from tf_faceinpaint.data.synthesis.occluders import draw_hand, draw_microphone
from tf_faceinpaint.detection.detection_pipeline import FaceDetectionPipeline
from tf_faceinpaint.detection.face_landmarker import map_landmarks_to_crop
from tf_faceinpaint.detection.face_mask import segment_face_mask
from tf_faceinpaint.detection.face_segmenter import get_roi
from tf_faceinpaint.geometry.alignment import EYE_POSITIONS
from tf_faceinpaint.pipeline.hole_mask import create_face_mask_hole


@pytest.mark.parametrize("under_nose", [False, True])
@pytest.mark.parametrize("kind", MASK_TYPES)
def test_every_kind_of_mask_goes_and_nothing_else_changes(tool, bare, kind, under_nose):
    masked, cover = wearing(kind, under_nose)
    result = tool.unmask(masked)
    assert result.status == "done" and [face.status for face in result.faces] == ["done"]
    assert result.hole[cover].mean() > 0.98  # the tips of its thin, dark straps lie on dark hair
    assert result.hole.sum() < 2 * cover.sum()
    assert np.array_equal(result.pixels[~result.hole], masked[~result.hole])
    assert psnr(result.pixels, bare, cover) > 15
    x, y = landmarks()[[159, 145, 386, 374], :2].round().astype(int).T  # the eyelids
    assert not result.hole[y, x].any()


def test_no_rim_of_mask_colour_is_left(tool, bare, masked, cover):
    assert blue(masked)[cover].mean() > 0.7
    assert (blue(tool.unmask(masked).pixels) & ~blue(bare))[HEAD].sum() <= 3


def test_a_bare_face_and_no_face_say_so_and_stay(tool, bare):
    for picture, status in ((bare, "no mask"), (bare[300:], "no face"), (np.zeros((1, 1, 3), np.uint8), "no face")):
        result = tool.unmask(picture)
        assert result.status == status and not result.edited and "xmp" not in result.image.info
        assert np.array_equal(result.image, picture)


@pytest.mark.parametrize("draw", [draw_hand, draw_microphone])
@pytest.mark.parametrize("seed", range(3))
def test_hands_and_microphones_are_no_masks(tool, bare, draw, seed):
    window = get_roi(frame())
    picture = window.warp_to_crop(bare, 160)
    draw(picture, map_landmarks_to_crop(window, landmarks()), np.random.default_rng(seed))
    assert tool.unmask(picture).status == "no mask"


@pytest.mark.parametrize("roll", [-45, 0, 45])
@pytest.mark.parametrize(
    ("size", "width"), [((160, 176), 150), ((900, 1200), 800), ((1200, 900), 130), ((1500, 1000), 50)]
)
def test_faces_of_any_size_and_roll_are_found(tool, masked, size, width, roll):
    result = tool.unmask(placed(masked, size, width, roll))
    assert [face.status for face in result.faces] == ["done"]
    assert result.hole[size[1] // 2 + width // 6, size[0] // 2]


def test_min_face_reaches_40_px_in_12_mp(tool, masked):
    picture = np.full((3000, 4000, 3), 110, np.uint8)
    for left in (100, 2000, 3700):
        picture[left // 2 :][:200, left : left + 200] = placed(masked, (200, 200), 40)
    assert [face.status for face in tool.unmask(picture, min_face=40).faces] == ["done"] * 3
    with pytest.raises(InputError, match="at least 16"):
        tool.unmask(picture, min_face=3)


@pytest.mark.parametrize("kind", MASK_TYPES)
def test_a_mask_moves_the_frame_by_under_3_px(bare, kind):
    finder = FaceDetectionPipeline()
    (without,), (with_mask,) = finder(bare), finder(wearing(kind)[0])
    assert (
        np.abs(without.alignment.map_to_crop(with_mask.alignment.map_to_image(EYE_POSITIONS)) - EYE_POSITIONS).max() < 3
    )


def test_a_rolled_off_centre_face_scores_like_an_upright_one(tool, bare, masked, cover):
    def score(**where):
        truth, photo, area = (placed(p, (700, 600), 140, **where) for p in (bare, masked, np.uint8(cover) * 255))
        return psnr(tool.unmask(photo).pixels, truth, area > 200)

    assert abs(score(roll=25, at=(0.3, 0.6)) - score()) < 1


def test_a_mask_that_reaches_below_the_frame_is_filled_to_its_end(tool, bare, masked, cover):
    colour = masked[cover].mean(0).tolist()
    skirt = frame().map_to_image(np.array([80 + 200j, 176 + 200j, 150 + 268j, 128 + 274j, 106 + 268j]))
    photo = cv2.fillPoly(masked.copy(), [np.int32(np.stack([skirt.real, skirt.imag], -1))], colour, cv2.LINE_AA)
    assert (blue(tool.unmask(photo).pixels) & ~blue(bare)).sum() <= 10


def test_a_group_gets_one_edit_for_each_masked_face(tool, bare, masked):
    group = side_by_side(bare, masked, wearing("cloth")[0])
    result = tool.unmask(group)
    assert [face.status for face in result.faces] == ["done", "done", "no mask"]
    assert [face.box[0] // 210 for face in result.faces] == [1, 2, 0]
    assert np.array_equal(result.pixels[:, :210], group[:, :210])
    one = tool.unmask(group, face=0)
    assert [face.status for face in one.faces] == ["done", "not chosen", "no mask"]
    assert np.array_equal(one.pixels[:, 420:], group[:, 420:]) and one.hole[:, 210:420].any()
    with pytest.raises(InputError, match="no face 2"):
        tool.unmask(group, face=2)


def test_overlapping_detections_give_one_face(masked):
    finder = FaceDetectionPipeline()
    found = finder.detector(masked, 16)[0]
    finder.detector = lambda *_: [
        found,
        (found[0], found[1].translate_and_scale(9 + 5j, 1.2)),
        (found[0], found[1].translate_and_scale(-12, 0.8)),
    ]
    assert len(finder(masked)) == 1


def test_every_kind_of_source_gives_the_same_and_is_left_alone(tool, masked, tmp_path):
    image, array, file = Image.fromarray(masked), masked.copy(), io.BytesIO()
    image.save(file, "PNG")
    image.save(path := tmp_path / "a.png")
    expected = tool.unmask(masked).pixels
    for source in (image, array, np.asfortranarray(array), file.getvalue(), path, str(path)):
        assert np.array_equal(tool.unmask(source).image, expected)
    assert np.array_equal(image, masked) and np.array_equal(array, masked)


def test_a_seed_or_an_attribute_changes_the_hole_alone(tool, masked):
    plain = tool.unmask(masked)
    for options in ({"seed": 0}, {"seed": 1}, {"attributes": {"smiling": False}}, {"attributes": {"Mouth open": True}}):
        other = tool.unmask(masked, **options)
        differs = (other.pixels != plain.pixels).any(-1)
        assert differs.sum() > 1000 and not differs[~plain.hole].any()
        assert np.array_equal(other.pixels, tool.unmask(masked, **options).pixels)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"attributes": {"hat": True}}, "unknown attribute 'hat'.*smiling"),
        ({"attributes": {"smiling": "no"}}, "True or False"),
        ({"attributes": {"makeup": True, "heavy_makeup": False}}, "both ways"),
        ({"attributes": "smiling"}, "mapping"),
        ({"seed": -1}, "seed"),
        ({"face": -1}, "no face -1"),
    ],
)
def test_bad_options_are_named(tool, masked, options, message):
    with pytest.raises(InputError, match=message):
        tool.unmask(masked, **options)


def test_threads_can_share_one_inpainter(bare, masked):
    tool = Inpainter()
    jobs = [(masked[: 512 - 20 * k], bare if k % 2 else None) for k in range(8)]
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(lambda job: tool.unmask(*job).pixels, jobs))
    assert all(np.array_equal(a, tool.unmask(*job).pixels) for a, job in zip(together, jobs, strict=True))


def test_only_a_crop_of_a_huge_photo_reaches_the_generator(masked, monkeypatch):
    tool, shapes = Inpainter(), []
    fill = tool._runtime.fill
    monkeypatch.setattr(tool._runtime, "fill", lambda image, *rest: shapes.append(image.shape) or fill(image, *rest))
    photo = placed(masked, (6000, 4000), 900)
    result = tool.unmask(photo)
    assert shapes == [(256, 256, 3)] and result.image.size == (6000, 4000)
    assert not (result.pixels != photo).any(-1)[~result.hole].any()


def test_sunglasses_that_are_taken_for_a_mask_stay(masked):
    (face,) = FaceDetectionPipeline()(masked)
    mask = segment_face_mask(face, masked.shape)
    mask[30:70, 40:120] = 255
    hole = create_face_mask_hole(face, mask, masked.shape)
    x, y = (landmarks()[[159, 230, 386, 450, 13], :2].round().astype(int) - hole.box[:2]).T
    assert list(hole.alpha[y.clip(0), x]) == [0, 0, 0, 0, 255]
