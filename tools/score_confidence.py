"""Counts the test photos and faces that `unmask` edits, with no threshold on the score and with one.

python tools/score_confidence.py DATA mfr2.zip [--min-score 0.75] [--sheets DIR]

DATA holds extra/imagenet_sample, extra/ffhq_1024_faceflow, extra/mfsd and lfw. The sheets show, for each row of the
table, the faces that are still edited wrongly, or the masked faces that the threshold leaves unchanged.
"""

import argparse
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np
from confidence_data import (
    MAX_ROLL_ERROR_DEGREES,
    FaceLabel,
    LabelledImage,
    compute_roll_error,
    find_label,
    list_ffhq,
    list_imagenet,
    read_mfsd,
    read_portrait,
    read_unlabelled,
    resize_image,
    rotate_image,
)
from PIL import Image
from score_mfr2 import photos

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.detection.confidence import DEFAULT_MIN_SCORE, ScoredFace, detect_scored_faces
from tf_faceinpaint.detection.detection_pipeline import FaceDetectionPipeline
from tf_faceinpaint.detection.face_segmenter import ROI_SIZE
from tf_faceinpaint.detection.subject_selection import RejectionReason, select_unmasked_subject

LFW_STRIDE = 26
SMALL_FACE_SIZE = 64
MFSD_ROLL_STRIDE = 5
ROLLED_FACE_SIZE = 160
SHEET_COLUMN_COUNT = 10


@dataclass
class Row:
    """Counts for one row of the table. An item is a photo or a labelled face."""

    name: str
    should_edit: bool
    min_score: float
    item_count: int = 0
    unthresholded_count: int = 0
    thresholded_count: int = 0
    error_crops: list[Array] = field(default_factory=list)

    def add_item(self, image: LabelledImage, masked_faces: list[ScoredFace]) -> None:
        """Counts an item, which is edited if any of `masked_faces` is."""
        self.item_count += 1
        if not masked_faces:
            return
        best_face = max(masked_faces, key=lambda face: face.score)
        is_edited = best_face.score >= self.min_score
        self.unthresholded_count += 1
        self.thresholded_count += is_edited
        if is_edited != self.should_edit:
            crop = best_face.detection.roi.warp_to_crop(image.rgb, ROI_SIZE)
            caption = f"{best_face.score:.2f} {image.name}"
            cv2.putText(crop, caption, (2, 14), cv2.FONT_HERSHEY_SIMPLEX, 0.45, (255, 255, 0))
            self.error_crops.append(crop)


def is_misrotated(image: LabelledImage, face: ScoredFace) -> bool:
    return compute_roll_error(image.labels[0], face.detection.alignment) > MAX_ROLL_ERROR_DEGREES


class Benchmark:
    """Prints a row of the table for each call of a `count_` method."""

    def __init__(self, min_score: float, sheet_directory: Path | None) -> None:
        self.finder = FaceDetectionPipeline(threads=1)
        self.min_score = min_score
        self.sheet_directory = sheet_directory

    def detect_masked_faces(self, image: LabelledImage) -> list[ScoredFace]:
        return [face for face in detect_scored_faces(self.finder, image.rgb) if face.face_mask is not None]

    def count_photos(
        self,
        name: str,
        images: Iterable[LabelledImage],
        should_edit: bool = False,
        face_filter: Callable[[LabelledImage, ScoredFace], bool] | None = None,
    ) -> None:
        row = Row(name, should_edit, self.min_score)
        for image in images:
            faces = self.detect_masked_faces(image)
            row.add_item(image, [face for face in faces if face_filter is None or face_filter(image, face)])
        self.report_row(row)

    def count_masked_labels(self, name: str, images: Iterable[LabelledImage]) -> None:
        """Counts the faces labelled as masked, and separately the small ones."""
        all_row = Row(name, True, self.min_score)
        small_row = Row(f"{name}, under {SMALL_FACE_SIZE} px", True, self.min_score)
        for image in images:
            faces = self.detect_masked_faces(image)
            for label in filter(lambda label: label.is_masked, image.labels):
                matches = [face for face in faces if find_label(image, face.detection.alignment) is label]
                all_row.add_item(image, matches)
                if label.size < SMALL_FACE_SIZE:
                    small_row.add_item(image, matches)
        self.report_row(all_row)
        self.report_row(small_row)

    def report_row(self, row: Row) -> None:
        print(f"| {row.name} | {row.item_count} | {row.unthresholded_count} | {row.thresholded_count} |", flush=True)
        if self.sheet_directory and row.error_crops:
            file_name = re.sub(r"\W+", "_", row.name) + ".png"
            save_sheet(row.error_crops, self.sheet_directory / file_name)


def save_sheet(crops: list[Array], path: Path) -> None:
    padding = [np.zeros_like(crops[0])] * (-len(crops) % SHEET_COLUMN_COUNT)
    tiles = crops + padding
    rows = [np.hstack(tiles[start : start + SHEET_COLUMN_COUNT]) for start in range(0, len(tiles), SHEET_COLUMN_COUNT)]
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(np.vstack(rows)).save(path)


def read_mfr2(path: Path, is_masked: bool) -> Iterator[LabelledImage]:
    for person, photo_is_masked, rgb in photos(path):
        if photo_is_masked == is_masked:
            height, width = rgb.shape[:2]
            yield LabelledImage(person, rgb, (FaceLabel(complex(width, height) / 2, width, is_masked),))


def read_rolled_mfsd(data_directory: Path) -> Iterator[LabelledImage]:
    for index, image in enumerate(read_mfsd(data_directory, is_test=True, stride=MFSD_ROLL_STRIDE)):
        zoom = min(1, ROLLED_FACE_SIZE / image.labels[0].size)
        yield rotate_image(resize_image(image, zoom), 45 if index % 2 else -45)


def print_reference_statuses(finder: FaceDetectionPipeline, name: str, images: list[LabelledImage]) -> None:
    results = [select_unmasked_subject(finder(image.rgb), image.rgb.shape) for image in images]
    counts = Counter(str(result) if isinstance(result, RejectionReason) else "accepted" for result in results)
    print(f"{name} as references: {dict(counts.most_common())}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data_directory", type=Path)
    parser.add_argument("mfr2", type=Path)
    parser.add_argument("--min-score", type=float, default=DEFAULT_MIN_SCORE)
    parser.add_argument("--sheets", type=Path, help="directory for the sheets of errors")
    args = parser.parse_args()
    benchmark = Benchmark(args.min_score, args.sheets)
    lfw_paths = sorted((args.data_directory / "lfw").rglob("*.jpg"))[::LFW_STRIDE]
    portraits = {
        "MFR2, masked": list(read_mfr2(args.mfr2, is_masked=True)),
        "MFR2, unmasked": list(read_mfr2(args.mfr2, is_masked=False)),
        "FFHQ": [read_portrait(path) for path in list_ffhq(args.data_directory, is_test=True)],
        "LFW": [read_portrait(path) for path in lfw_paths],
    }

    print(f"| photos or faces | count | edited at 0 | edited at {args.min_score} |\n| --- | --- | --- | --- |")
    for remainder in (0, 3):
        paths = list_imagenet(args.data_directory, (remainder,)).values()
        benchmark.count_photos(f"ImageNet, index {remainder} mod 4", map(read_unlabelled, paths))
    for name, images in portraits.items():
        benchmark.count_photos(name, images, should_edit=images[0].labels[0].is_masked)
    for name in ("MFR2, masked", "MFR2, unmasked", "FFHQ"):
        for degrees in (90, 180):
            rotated_images = (rotate_image(image, degrees) for image in portraits[name])
            # A masked face that is edited in a correctly rotated frame is no error.
            face_filter = is_misrotated if portraits[name][0].labels[0].is_masked else None
            benchmark.count_photos(f"{name}, rotated {degrees}: wrong edits", rotated_images, face_filter=face_filter)
    benchmark.count_masked_labels("MFSD, masked faces", read_mfsd(args.data_directory, is_test=True))
    benchmark.count_masked_labels("MFSD, masked faces, rolled 45", read_rolled_mfsd(args.data_directory))
    for name, images in portraits.items():
        print_reference_statuses(benchmark.finder, name, images)


if __name__ == "__main__":
    main()
