import json
import sys
from pathlib import Path

import cv2
import numpy as np
import pytest
import scipy.linalg
from PIL import Image
from scenes import files, frame, save
from skimage import metrics as skimage

from tf_faceinpaint.data.datasets.face_record import FaceRecord, compress_rgb
from tf_faceinpaint.evaluation import metrics, protocols
from tf_faceinpaint.evaluation.cases import SQUARES, cases_of
from tf_faceinpaint.evaluation.fills import WAYS, subjects, telea
from tf_faceinpaint.evaluation.groups import groups_of

QUICK = "--without", "fid", "distance"


@pytest.fixture(scope="module")
def face(bare):
    return frame().warp_to_crop(bare, 256)


@pytest.fixture
def people(run, bare):
    for name, picture in {"ann/1": bare, "ann/2": bare[:, ::-1], "bo/1": bare // 2, "bo/2": bare[9:] // 2}.items():
        save(picture, f"faces/{name}.png")
    Path("faces/attributes.csv").write_text("file,smiling,no_beard\nann/1.png,yes,yes\nbo/1.png,yes,yes\n")
    return "faces"


def test_psnr_and_ssim_are_scikit_images(face):
    hole = np.pad(np.ones((100, 80), np.uint8), ((120, 36), (88, 88)))
    filled = np.where(hole[..., None], cv2.blur(face, (9, 9)), face)
    scores, inside = metrics.pixel_scores(face, filled, hole), hole > 0
    similarity, everywhere = skimage.structural_similarity(face, filled, channel_axis=2, full=True)
    assert scores["SSIM"] == pytest.approx(similarity) and scores["SSIM in hole"] == pytest.approx(
        everywhere[inside].mean()
    )
    assert scores["PSNR"] == pytest.approx(skimage.peak_signal_noise_ratio(face, filled))
    assert scores["PSNR in hole"] == pytest.approx(skimage.peak_signal_noise_ratio(face[inside], filled[inside]))
    assert scores["L1"] == pytest.approx(scores["L1 in hole"] * hole.mean()) and 0 < scores["sharpness"] < 0.5


def test_fid_is_the_textbook_formula_and_kid_is_unbiased():
    rng = np.random.default_rng(0)
    a, same, other = rng.normal(size=(400, 12)), rng.normal(size=(400, 12)), rng.normal(0.5, 2, (400, 12))
    first, second = np.cov(a.T), np.cov(other.T)
    root = scipy.linalg.sqrtm(first @ second).real
    wanted = np.square(a.mean(0) - other.mean(0)).sum() + np.trace(first + second - 2 * root)
    assert metrics.frechet_distance(a, other) == pytest.approx(wanted)
    assert metrics.frechet_distance(a[:5], a[:5]) == pytest.approx(0, abs=1e-9)
    assert abs(metrics.kernel_distance(a, same)) < 0.05 < 1 < metrics.kernel_distance(a, other)
    assert metrics.kernel_distance(a, a) == 0


def test_references_show_the_person_and_strangers_do_not():
    faces = [
        FaceRecord(f"{person}{k}", b"", person, "train") for person in "abc" for k in range(1 + (person != "c") * 2)
    ]
    *paired, single = cases_of(faces, None)
    assert single.reference is single.stranger is None
    assert all(c.stranger.identity != c.face.identity == c.reference.identity and c.reference != c.face for c in paired)
    assert [case.face for case in cases_of(faces, 3)] == [case.face for case in paired[:3]]


def test_no_way_of_filling_reads_the_hole(face):
    photos = [FaceRecord(f"{p}{k}", compress_rgb(face), p, "test", (1,) * 8) for p in "ab" for k in range(2)]
    case = cases_of(photos, None)[0]
    hole = case.hole("masks", face)
    (subject,) = subjects("mobile")
    fills = [telea(), *subject.fills(WAYS)]
    assert len(fills) == 7
    for fill in fills:
        assert np.array_equal(*(fill.run(case, x, hole) for x in (face, np.where(hole[..., None], ~face, face))))


def test_groups_follow_labels_pose_and_tone(face):
    assert groups_of(face, np.ones(8)) == {"sex": "male", "age": "young", "pose": "frontal", "skin tone": "light"}
    assert groups_of(face // 2, -np.ones(8)) == {
        "sex": "female",
        "age": "older",
        "pose": "frontal",
        "skin tone": "dark",
    }


@pytest.mark.integration
def test_the_command_writes_json_tables_sheets_and_a_plot(run, people):
    words = "--protocols", "masks", "strokes", "squares", "attributes", "--without", "fid"
    code, out, lines = run("evaluate", "mobile", "--data", people, *words)
    written = json.loads(Path("evaluation/mobile/evaluation.json").read_text())
    assert code == 0 and written["faces"] == 4 and any("flatter" in line for line in lines)
    masks = {row["fill"]: row for row in written["tables"]["masks"]}
    assert list(masks) == ["telea", *WAYS] and masks["attributes"]["faces"] == 2
    assert (
        masks["alone"]["PSNR"] > masks["telea"]["PSNR"] + 1
        and masks["likeness"]["distance"] < masks["alone"]["distance"]
    )
    squares = [row["PSNR"] for row in written["tables"]["squares"] if row["fill"] == "alone"]
    assert len(squares) == len(SQUARES) and squares == sorted(squares, reverse=True)
    assert {row["attribute"]: row["yes above no"] for row in written["tables"]["attributes"]}["smiling"] == 1
    guided = {row["attribute"]: row["yes above no"] for row in written["tables"]["attributes with a reference"]}
    assert guided == {"smiling": 1, "mouth_slightly_open": 1}
    assert sum(row["faces"] for row in written["tables"]["groups"] if row["fill"] == "alone") == 4 * 4
    assert f"| {masks['alone']['PSNR']:.2f} |" in out and "33.22 dB" in out
    assert all(Image.open(f"evaluation/mobile/{name}.png").width > 500 for name in ("masks", "strokes", "squares"))


def test_fid_is_lower_for_the_better_fill(face):
    cases = cases_of([FaceRecord(str(k), compress_rgb(np.roll(face, k, 1)), str(k), "test") for k in range(4)], None)
    (subject,), judges = subjects("mobile"), {"fid": lambda picture: cv2.resize(picture, (8, 8)).ravel() / 255}
    floor, ours = protocols.score_holes("masks", cases, [telea(), subject.way("alone")], judges)[0]
    assert floor["FID"] > ours["FID"] > 0


def test_a_classifier_is_scored_and_a_missing_judge_is_named(run, people, monkeypatch):
    code, out, _ = run("evaluate", "judge", "--data", people)
    assert code == 0 and "| judge | 1.000 | 1.000 | 1.000 |" in out
    monkeypatch.setitem(sys.modules, "dlib", None)
    code, out, lines = run("evaluate", "mobile", "--data", people, "--protocols", "masks", "--without", "fid")
    assert code == 0 and "distance" not in out and any('pip install ".[evaluate]"' in line for line in lines)


def test_wrong_requests_change_nothing(run, people):
    before = files()
    for words, cause in (
        (["mobile", "--data", people, "-o", people], "neither empty nor an earlier evaluation"),
        (["mobile", "--data", people, "--split", "test"], "has no test faces"),
        (["mobile", "--data", "faces/ann/1.png"], "nor a benchmark's zip file"),
        (["mobile", "judge", "--data", people], "name generators, or classifiers"),
    ):
        code, _, lines = run("evaluate", *words, *QUICK)
        assert code == 1 and cause in lines[-1] and files() == before
