"""Add to a labelled folder, in place, what a detector wrongly takes for a face. docs/training.md has the whole recipe.

python tools/label_decoys.py LABELLED DETECTOR

A crowd may hold faces that no label marks, so crowds are searched upside down: whatever is found then is no face.
"""

import argparse
from pathlib import Path

import cv2
import numpy as np
from tqdm import tqdm

from tf_faceinpaint.data.datasets.detection_dataset import DetectionDataset
from tf_faceinpaint.data.datasets.scene_annotations import FaceAnnotation, Scene, save_scenes
from tf_faceinpaint.detection.face_detector import FaceDetector
from tf_faceinpaint.detection.face_landmarker import estimate_alignment
from tf_faceinpaint.geometry.similarity_transform import IDENTITY_TRANSFORM, SimilarityTransform

PORTRAITS = 9000  # of the bare faces, for their clothes and backgrounds


def decoys(detector, photo, faces):
    turned = SimilarityTransform(complex(photo.shape[1] - 1, photo.shape[0] - 1), -1)
    views = [(cv2.flip(photo, -1), turned), *([(photo, IDENTITY_TRANSFORM)] if len(faces) == 1 else [])]
    found = [frame.relative_to(view) for picture, view in views for _, frame in detector(picture, 16)]
    return [FaceAnnotation(frame, False) for frame in found if not any(face.matches(frame) for face in faces)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("labelled", "detector"):
        parser.add_argument(name, type=Path)
    args = parser.parse_args()
    labelled, detector = DetectionDataset.from_directory(args.labelled), FaceDetector(args.detector)
    portraits = [
        Scene(str(path), False, [FaceAnnotation(estimate_alignment(mesh.astype(np.float64)), False)], [])
        for path, mesh in zip(labelled.unmasked_sources[:PORTRAITS], labelled.unmasked_landmarks, strict=False)
    ]
    for scene in tqdm(labelled.scenes + portraits, disable=None):
        scene.hard_negatives += decoys(detector, labelled.load_photo(scene), scene.faces)
    save_scenes(args.labelled / "scenes.json", labelled.scenes + [scene for scene in portraits if scene.hard_negatives])


if __name__ == "__main__":
    main()
