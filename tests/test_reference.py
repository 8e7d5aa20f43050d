import cv2
import numpy as np
import pytest
from scenes import PORTRAIT, frame, landmarks, placed, psnr, side_by_side

from tf_faceinpaint import ATTRIBUTES, InputError
from tf_faceinpaint.evaluation.judges import classifier
from tf_faceinpaint.geometry.similarity_transform import IDENTITY_TRANSFORM
from tf_faceinpaint.pipeline.detail_transfer import transfer_reference_detail
from tf_faceinpaint.pipeline.pose_matching import select_closest_pose


def around(landmark, radius):
    return cv2.circle(np.zeros((512, 512), np.uint8), landmarks()[landmark, :2].astype(int).tolist(), radius, 1, -1) > 0


def turned(mesh, degrees):
    c, s = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return (mesh - mesh.mean(0)) @ np.array([[c, 0, s], [0, 1, 0], [-s, 0, c]]) + mesh.mean(0)


def test_likeness_brings_the_real_mouth(tool, bare, masked):
    reference = placed(bare, (900, 700), 260, roll=15)
    carried, guided = (tool.unmask(masked, reference, likeness=on).pixels for on in (None, False))
    assert psnr(carried, bare, around(13, 22)) > psnr(guided, bare, around(13, 22)) + 1
    assert not np.array_equal(guided, tool.unmask(masked).pixels)


def test_likeness_works_at_the_photos_own_resolution(tool, bare, masked):
    photo, reference = (placed(picture, (1400, 1400), 840) for picture in (masked, bare))
    lines = 20 * np.sin(np.arange(1400) * 2 * np.pi / 8)[:, None, None]  # finer than the frame can hold
    reference = np.uint8(np.clip(reference + lines, 0, 255))

    def lined(**options):
        column = tool.unmask(photo, reference, **options).pixels[730:858, 690:710, 1].mean(1)
        return np.abs(np.fft.rfft(column * np.hanning(128)))[13:20].max()

    assert lined() > 5 * lined(likeness=False)


def test_a_requested_expression_wins_over_the_references(tool, bare, masked):
    carried, guided = (tool.unmask(masked, bare, {"smiling": False}, likeness=on).pixels for on in (True, False))
    difference = np.abs(np.int16(carried) - guided)
    assert difference[around(13, 9)].mean() < 1.5 < difference[around(4, 7)].mean()


def test_no_smile_overrules_a_smiling_reference_but_not_an_open_mouth(tool, bare, masked):
    def seen(**attributes):
        pixels = tool.unmask(masked, bare, attributes).pixels
        return dict(zip(ATTRIBUTES, classifier("judge")(frame().warp_to_crop(pixels, 256)), strict=True))

    free, shut, parted = seen(), seen(smiling=False), seen(smiling=False, mouth_open=True)
    assert free["smiling"] > 0 > shut["smiling"]
    assert parted["mouth_slightly_open"] > 0 > shut["mouth_slightly_open"]


def test_what_covers_the_reference_is_left_out(tool, bare, masked):
    covered = np.where(around(207, 11)[..., None], np.uint8([20, 200, 40]), bare)
    result = np.int16(tool.unmask(masked, covered).pixels)[around(207, 20)]
    assert (result[:, 1] > result[:, 0] + 10).sum() == 0


def test_likeness_fades_as_the_poses_part(tool, bare):
    reference, hole = tool.load_reference(bare), np.zeros((312, 256), np.uint8)
    hole[140:240, 60:196] = 1
    flat, box = np.full((312, 256, 3), 150, np.uint8), (0, 0, 256, 312)

    def carried(degrees):
        target = turned(reference.landmarks[0], degrees)
        fill = transfer_reference_detail(flat, box, IDENTITY_TRANSFORM, flat, hole, target, reference, np.zeros(8))
        return np.abs(np.int16(fill) - flat).mean()

    assert carried(0) > 1.3 * carried(28) > 0 == carried(50)


def test_the_closest_pose_is_chosen(tool, bare):
    from dataclasses import replace

    frontal = tool.load_reference(bare)
    profile = replace(frontal, landmarks=(turned(frontal.landmarks[0], 40), turned(frontal.landmarks[1], -40)))
    hole = np.zeros((312, 256), np.uint8)
    for degrees, expected in ((3, frontal), (35, profile), (-35, profile)):
        assert select_closest_pose([frontal, profile], turned(frontal.landmarks[0], degrees), hole)[0] is expected


def test_references_of_any_kind_can_be_mixed(tool, bare, masked):
    grey = cv2.cvtColor(frame().warp_to_crop(bare, 256), cv2.COLOR_RGB2GRAY)
    assert tool.unmask(masked, [PORTRAIT, PORTRAIT.read_bytes(), grey]).edited
    cheek = np.int16(tool.unmask(masked, grey).pixels)[around(205, 5)].mean(0)
    assert cheek[0] > cheek[2] + 20  # the colour stays the photo's


def test_an_unusable_reference_says_why(tool, bare, masked):
    for reference, cause in ((bare[300:], "no face"), (masked, "masked"), (side_by_side(bare, bare), "several faces")):
        with pytest.raises(InputError, match=f"the reference: .*{cause}"):
            tool.unmask(masked, reference)


def test_in_a_group_a_reference_needs_a_face(tool, bare, masked):
    group = side_by_side(masked, masked)
    with pytest.raises(InputError, match="--face"):
        tool.unmask(group, bare)
    result = tool.unmask(group, bare, face=1)
    assert result.hole[:, 210:].any() and not result.hole[:, :210].any()
