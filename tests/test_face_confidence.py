"""The face score: objects, unmasked faces and rotated faces are left unchanged."""

from unittest import mock

import cv2
import numpy as np
import pytest
from confidence_data import FaceLabel, LabelledImage, compute_roll_error, find_label, rotate_image
from fit_confidence import Example, fit_regression
from scenes import HEAD, frame, landmarks, placed, save, side_by_side

from tf_faceinpaint import InputError
from tf_faceinpaint.data.datasets.image_directory import load_aligned_face
from tf_faceinpaint.detection.confidence import DEFAULT_MIN_SCORE, detect_scored_faces, predict_probability
from tf_faceinpaint.detection.detection_pipeline import FACE_CENTER, FaceDetectionPipeline
from tf_faceinpaint.geometry.alignment import FACE_WIDTH

JAW_LANDMARKS = [132, 58, 172, 136, 150, 149, 176, 148, 152, 377, 400, 378, 379, 365, 397, 288, 361]
MOUSTACHE_LANDMARKS = [427, 2, 207]
LIP_LANDMARKS = [61, 37, 267, 291, 314, 84]


def render_object(seed):
    """Returns a two-colored ball with dark spots, on a plain background."""
    rng = np.random.default_rng(seed)
    background_color, top_color, bottom_color = rng.integers(30, 240, (3, 3)).tolist()
    image = np.full((240, 210, 3), background_color, np.uint8)
    cv2.ellipse(image, (105, 120), (60, 75), 0, 180, 360, top_color, -1)
    cv2.ellipse(image, (105, 120), (60, 75), 0, 0, 180, bottom_color, -1)
    for center in rng.integers((65, 70), (145, 115), (3, 2)).tolist():
        cv2.circle(image, center, 6, (20, 20, 20), -1)
    return cv2.GaussianBlur(image, (0, 0), 1)


def render_bearded_portrait(portrait, intensity, beard_length):
    """Returns `portrait` with a full gray or black beard that reaches `beard_length` pixels below the jaw."""
    jaw = landmarks()[JAW_LANDMARKS, :2]
    jaw[1:-1, 1] += beard_length
    outline = np.vstack([jaw, landmarks()[MOUSTACHE_LANDMARKS, :2]])
    alpha = np.zeros(portrait.shape[:2], np.float32)
    cv2.fillPoly(alpha, [np.int32(outline)], 1)
    cv2.fillPoly(alpha, [np.int32(landmarks()[LIP_LANDMARKS, :2])], 0)
    alpha = cv2.GaussianBlur(alpha, (0, 0), 1.5)[..., None]
    noise = np.random.default_rng(0).normal(0, 25, portrait.shape[:2])
    hair = intensity + cv2.blur(noise, (1, 4))[..., None]
    return np.uint8(np.clip(alpha * hair + (1 - alpha) * portrait, 0, 255))


def assert_left_unchanged_as_doubtful(inpainter, image):
    """Also checks that the score alone prevents the edit."""
    result = inpainter.unmask(image)
    assert result.status == "doubtful"
    assert not result.edited
    assert np.array_equal(result.pixels, image)
    assert inpainter.unmask(image, min_score=0).edited


@pytest.mark.parametrize("seed", [9, 16])
def test_object_is_not_edited(tool, seed):
    assert_left_unchanged_as_doubtful(tool, render_object(seed))


def test_clothing_is_not_edited(tool, bare):
    spacesuit = np.rot90(bare[274:444, 85:255], 3)
    assert_left_unchanged_as_doubtful(tool, spacesuit)


@pytest.mark.parametrize(("intensity", "beard_length"), [(15, 24), (200, 12)])
def test_bearded_portrait_is_not_edited_and_is_a_valid_reference(tool, bare, masked, intensity, beard_length):
    portrait = render_bearded_portrait(bare, intensity, beard_length)[HEAD]
    assert_left_unchanged_as_doubtful(tool, portrait)
    assert tool.unmask(masked, reference=portrait).edited


def test_prepare_aligns_bearded_portrait(bare, tmp_path):
    save(render_bearded_portrait(bare, 15, 24)[HEAD], tmp_path / "beard.png")
    assert np.shape(load_aligned_face(FaceDetectionPipeline(), tmp_path / "beard.png")) == (256, 256, 3)


def test_doubtful_detection_is_no_second_face_in_reference(tool, bare):
    reference = np.hstack([np.rot90(bare[HEAD], 2), bare[HEAD]])
    assert len(FaceDetectionPipeline()(reference)) == 2
    aligned_reference = tool.load_reference(reference).crop[:256]
    expected = frame().warp_to_crop(bare, 256)
    assert np.abs(np.int16(aligned_reference) - expected)[84:240, 58:198].mean() < 10


def test_upside_down_reference_is_rejected(tool, bare):
    with pytest.raises(InputError, match="no face found"):
        tool.load_reference(np.rot90(bare, 2))


@pytest.mark.parametrize("portrait_fixture", ["bare", "masked"])
def test_upside_down_face_is_not_edited(tool, request, portrait_fixture):
    portrait = request.getfixturevalue(portrait_fixture)
    assert_left_unchanged_as_doubtful(tool, np.rot90(portrait, 2))
    assert_left_unchanged_as_doubtful(tool, placed(portrait, (400, 400), 150, roll=180))


@pytest.mark.parametrize("quarter_turns", [1, 3])
def test_sideways_face_is_never_edited_outside_its_face_mask(tool, bare, masked, cover, quarter_turns):
    assert not tool.unmask(np.rot90(bare, quarter_turns)).edited
    hole_mask = tool.unmask(np.rot90(masked, quarter_turns)).hole
    near_face_mask = cv2.dilate(np.uint8(cover), np.ones((15, 15), np.uint8)) > 0
    assert not hole_mask[~np.rot90(near_face_mask, quarter_turns)].any()


def test_group_reports_confident_then_doubtful_then_unmasked_faces(tool, bare, masked):
    group = np.hstack([np.rot90(bare[HEAD], 2), side_by_side(bare, masked)])
    result = tool.unmask(group)
    assert result.status == "done"
    assert [face.status for face in result.faces] == ["done", "doubtful", "no mask"]
    confident_face, doubtful_face, unmasked_face = result.faces
    assert 0.95 < confident_face.score <= 1
    assert 0 <= doubtful_face.score < 0.1
    assert 0.9 < unmasked_face.score <= 1
    assert np.array_equal(result.pixels[:, :420], group[:, :420])


def test_min_score_is_an_inclusive_lower_bound(tool, masked):
    score = tool.unmask(masked).faces[0].score
    assert DEFAULT_MIN_SCORE < score < 1
    assert tool.unmask(masked, min_score=score).status == "done"
    assert tool.unmask(masked, min_score=1).status == "doubtful"


@pytest.mark.parametrize("min_score", [-0.1, 1.1, float("nan"), "0.5"])
def test_invalid_min_score_is_rejected(tool, masked, min_score):
    with pytest.raises(InputError, match="min_score"):
        tool.unmask(masked, min_score=min_score)


def test_only_masked_faces_get_the_upside_down_pass(bare, masked):
    finder = FaceDetectionPipeline()
    with mock.patch.object(finder.segmenter, "score_upside_down", wraps=finder.segmenter.score_upside_down) as spy:
        faces = detect_scored_faces(finder, side_by_side(bare, masked, bare))
    assert len(faces) == 3
    assert spy.call_count == 1


def test_fit_recovers_the_weights_that_generated_the_targets():
    rng = np.random.default_rng(0)
    expected_weights = {"bias": -1.0, "logit": 0.5}
    examples = [Example("", "", "masked", True, {"bias": 1.0, "logit": logit}) for logit in rng.normal(3, 4, 5000)]
    targets = [rng.random() < predict_probability(expected_weights, example.features) for example in examples]
    assert fit_regression(expected_weights, examples, targets) == pytest.approx(expected_weights, abs=0.1)


def test_labels_follow_a_rotated_image(masked):
    label = FaceLabel(complex(frame().map_to_image(FACE_CENTER)), frame().scale * FACE_WIDTH, is_masked=True)
    image = rotate_image(LabelledImage("portrait", masked, (label,)), 35)
    (detection,) = FaceDetectionPipeline()(image.rgb)
    assert find_label(image, detection.alignment) is image.labels[0]
    assert compute_roll_error(image.labels[0], detection.alignment) < 10
