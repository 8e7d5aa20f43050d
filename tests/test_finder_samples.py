"""The detector's and the segmenter's samples, from a labelled folder made of the bundled portrait."""

import numpy as np
import pytest
from PIL import Image
from scenes import frame, landmarks

from tf_faceinpaint.data.datasets.detection_dataset import DetectionDataset
from tf_faceinpaint.data.datasets.scene_annotations import FaceAnnotation, Scene, save_scenes
from tf_faceinpaint.data.samplers.detector import DetectorSampler
from tf_faceinpaint.data.samplers.detector_targets import build_detector_targets
from tf_faceinpaint.data.samplers.segmenter import SegmenterSampler
from tf_faceinpaint.detection.face_detector import FaceDetector
from tf_faceinpaint.detection.face_segmenter import ROI_CORNER
from tf_faceinpaint.geometry.alignment import create_alignment, get_eye_midpoint
from tf_faceinpaint.geometry.similarity_transform import SimilarityTransform


@pytest.fixture(scope="module")
def labelled(tmp_path_factory, bare, masked, cover):
    folder = tmp_path_factory.mktemp("labelled")
    (folder / "prints").mkdir()
    outline = frame().translate_and_scale(ROI_CORNER).warp_to_crop(np.uint8(cover) * 255, 256) > 127
    pictures = {"bare.jpg": bare, "bare.png": cover, "masked.jpg": masked, "outline.png": outline}
    for name, picture in (pictures | {"prints/flag.png": bare[:160, :160]}).items():
        Image.fromarray(picture).save(folder / name)
    np.savez(folder / "bare.npz", photos=[str(folder / "bare.jpg")], meshes=[landmarks()], shares=[1.0])
    np.savez(folder / "parsed.npz", photos=["bare"], meshes=[landmarks()])
    face, decoy = (
        FaceAnnotation(frame(), True, "outline.png"),
        FaceAnnotation(SimilarityTransform(300 + 300j, 0.5), False),
    )
    save_scenes(folder / "scenes.json", [Scene("masked.jpg", True, [face], [decoy])])
    return DetectionDataset.from_directory(folder)


def test_a_real_masks_outline_follows_it_through_every_change(labelled):
    samples, rng = SegmenterSampler(labelled, 0.85), np.random.default_rng(0)
    rows = [row for row in (samples(rng) for _ in range(40)) if row["mask_weight"].any()]
    assert np.mean([row["mask"][90, 80] for row in rows]) > 0.9 > 0.05 > np.mean([row["mask"][20, 80] for row in rows])


def test_a_labelled_folder_feeds_both_networks(labelled):
    rng = np.random.default_rng(0)
    segmenter, detector = SegmenterSampler(labelled, 0.3), DetectorSampler(labelled, 0.6)
    rows = [segmenter(rng) for _ in range(60)]
    assert {row["face"].item() for row in rows} == {0, 1} and any(row["skin_weight"].any() for row in rows)
    assert sum(detector(rng)["answer"][..., 0].sum() for _ in range(10)) > 5


def test_the_detector_reads_its_targets_back_as_the_same_frame():
    truth = create_alignment(70.3 + 51.8j, 11 + 4j)
    answer = build_detector_targets([FaceAnnotation(truth, is_confident=True)], 160)["answer"]
    answer[..., 0] = answer[..., 0] * 20 - 10
    detector = FaceDetector()
    detector._network = lambda canvas: [answer.reshape(10, 10, 20)]
    ((_, found),) = detector(np.zeros((144, 144, 3), np.uint8), 12)
    assert get_eye_midpoint(found) == pytest.approx(
        get_eye_midpoint(truth) - (8 + 8j)
    ) and found.rotation_scale == pytest.approx(truth.rotation_scale)
