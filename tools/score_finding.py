"""Score the detector and the segmenter on the benchmark's faces, under drawn masks, and on held-out real scenes.

python tools/score_finding.py benchmark.zip [--labelled DIR]
"""

import argparse
from pathlib import Path

import cv2
import numpy as np

from tf_faceinpaint.data.datasets.detection_dataset import DetectionDataset
from tf_faceinpaint.data.datasets.face_record import read_rgb
from tf_faceinpaint.data.datasets.scene_annotations import UNKNOWN_SEGMENTATION_VALUE
from tf_faceinpaint.data.synthesis.face_masks import draw_mask
from tf_faceinpaint.detection.confidence import DEFAULT_MIN_SCORE, score_face
from tf_faceinpaint.detection.detection_pipeline import FaceDetectionPipeline, is_duplicate
from tf_faceinpaint.detection.face_landmarker import FaceLandmarker
from tf_faceinpaint.detection.face_segmenter import ROI_CORNER
from tf_faceinpaint.evaluation.cases import read_benchmark
from tf_faceinpaint.generator_interface import IMAGE_SIZE
from tf_faceinpaint.geometry.alignment import EYE_POSITIONS, FACE_WIDTH
from tf_faceinpaint.geometry.similarity_transform import IDENTITY_TRANSFORM, SimilarityTransform
from tf_faceinpaint.pipeline.hole_mask import create_face_mask_hole


def find(finder, picture, frame):
    return next((seen for seen in finder(picture) if is_duplicate(seen.alignment, frame)), None)


def get_confident_face_mask(detection, image_shape):
    """Returns the face mask that `unmask` would remove by default, or None."""
    face = score_face(detection, image_shape)
    return face.face_mask if face.score >= DEFAULT_MIN_SCORE else None


def steadiness(finder, pairs):
    moves = []
    for bare, masked in pairs:
        a, b = (find(finder, picture, IDENTITY_TRANSFORM) for picture in (bare, masked))
        moves.append(
            np.abs(a.alignment.map_to_crop(b.alignment.map_to_image(EYE_POSITIONS)) - EYE_POSITIONS).max()
            if a and b
            else np.inf
        )
    median, high = np.percentile(moves, (50, 95), method="nearest")
    print(
        f"a drawn mask moves the eyes by {median:.1f} px in the median and {high:.1f} px at the 95th percentile;",
        end=" ",
    )
    print(f"{np.mean(np.array(moves) <= 3):.0%} are within 3 px")


def reach(finder, pairs):
    rng = np.random.default_rng(0)
    print("| face width / long side | upright | rolled 45 degrees |\n| --- | --- | --- |")
    for share in (1, 4, 10, 20, 30):
        found = np.zeros(2)
        for _, masked in pairs:
            for k, roll in enumerate((0, rng.choice((-1, 1)) * np.pi / 4)):
                shape = (1200, 1200) if share == 1 else (900, 1200)
                step = complex(1200 / share / FACE_WIDTH * np.exp(1j * roll))
                middle = complex(*np.array(shape[::-1]) * (0.5 if share == 1 else rng.uniform(0.3, 0.7, 2)))
                frame = SimilarityTransform(middle - step * (128 + 160j), step)
                picture = IDENTITY_TRANSFORM.relative_to(frame).warp_to_crop(masked, *shape[::-1], cv2.BORDER_CONSTANT)
                seen = find(finder, picture, frame)
                found[k] += seen is not None and get_confident_face_mask(seen, shape) is not None
        print(f"| 1/{share} | {found[0] / len(pairs):.0%} | {found[1] / len(pairs):.0%} |")


def real_masks(finder, labelled):
    covered = []
    for scene in labelled.split_scenes()[1].scenes:
        for face in filter(lambda face: face.segmentation_path, scene.faces):
            photo, outline = labelled.load_photo(scene), read_rgb(labelled.directory / face.segmentation_path)[..., 0]
            seen, hole = find(finder, photo, face.alignment), np.zeros((IMAGE_SIZE, IMAGE_SIZE), bool)
            if seen and (mask := get_confident_face_mask(seen, photo.shape)) is not None:
                hole = create_face_mask_hole(seen, mask, photo.shape).warp_to_mask(
                    face.alignment.translate_and_scale(ROI_CORNER), IMAGE_SIZE, IMAGE_SIZE
                )
            covered.append(hole[outline > UNKNOWN_SEGMENTATION_VALUE].mean())
    covered = np.array(covered)
    print(f"{len(covered)} held-out masks: {np.mean(covered > 0):.1%} found, {np.mean(covered > 0.99):.1%} 99% covered")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benchmark", type=Path)
    parser.add_argument("--labelled", type=Path)
    args = parser.parse_args()
    finder, mesh, rng = FaceDetectionPipeline(), FaceLandmarker(), np.random.default_rng(0)
    frames = [case.face.load_aligned() for case in read_benchmark(args.benchmark)]
    pairs = [(bare, draw_mask(bare, mesh(bare, IDENTITY_TRANSFORM), rng)[0]) for bare in frames]
    steadiness(finder, pairs)
    reach(finder, pairs[:100])
    if args.labelled:
        real_masks(finder, DetectionDataset.from_directory(args.labelled))


if __name__ == "__main__":
    main()
