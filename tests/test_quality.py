"""The floors under the figures in docs/measurements.md."""

import pytest
from scenes import shared
from score_mfr2 import statuses

from tf_faceinpaint.evaluation.evaluate import Request, evaluate

pytestmark = pytest.mark.integration


def test_real_masks_are_edited_and_bare_faces_are_not(tool):
    masked, bare = statuses(tool, shared("data/mfr2.zip"))
    assert masked["done"] >= 0.95 * 171 and bare["done"] <= 1


@pytest.fixture(scope="module")
def scores(tmp_path_factory):
    out, options = tmp_path_factory.mktemp("scores"), {"faces": 30, "protocols": ["masks"], "without": ["fid"]}
    return {
        row["fill"]: row for row in evaluate(Request(["mobile"], shared("data/benchmark.zip"), out, **options))["masks"]
    }


def test_the_floor_is_the_published_one_and_the_network_is_no_worse_than_the_prototype(scores):
    assert scores["telea"]["PSNR"] == pytest.approx(21.46, abs=0.02)
    assert all(
        scores[way]["PSNR"] > psnr - 0.1 for way, psnr in {"alone": 26.05, "reference": 26.05, "both": 26.15}.items()
    )


def test_the_fill_is_sharp_and_a_reference_helps_where_a_strangers_does_not(scores):
    alone, guided, misled = (scores[way] for way in ("alone", "reference", "stranger"))
    assert min(alone["sharpness"], guided["sharpness"]) > 0.8
    assert guided["PSNR"] > alone["PSNR"] > misled["PSNR"] and guided["distance"] < alone["distance"] - 0.02


def test_likeness_brings_the_face_close_to_the_true_one(scores):
    assert scores["likeness"]["distance"] <= 0.41
