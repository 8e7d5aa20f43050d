"""What is filled: a face, another photo of the person, a stranger's, and the holes of both papers."""

import csv
import io
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.attributes import ATTRIBUTES, normalize_attribute_name
from tf_faceinpaint.data.datasets.face_dataset import FaceDataset
from tf_faceinpaint.data.datasets.face_record import FaceRecord, read_rgb
from tf_faceinpaint.data.face_statistics import detect_landmarks
from tf_faceinpaint.data.synthesis.hole_masks import sample_face_mask_hole, sample_stroke_hole
from tf_faceinpaint.errors import InputError
from tf_faceinpaint.generator_interface import IMAGE_SIZE

SQUARES = {f"square {percent}%": percent for percent in range(20, 81, 10)}  # of the width


@dataclass(frozen=True)
class Case:
    face: FaceRecord
    reference: FaceRecord | None
    seed: int
    stranger: FaceRecord | None = None
    fixed: Mapping[str, bytes] = field(default_factory=dict)  # a benchmark's own holes

    def hole(self, kind: str, frame: Array) -> Array:
        """`masks`, `strokes`, or one of `SQUARES`."""
        rng = np.random.default_rng(self.seed)
        if kind in self.fixed:
            return (read_rgb(self.fixed[kind])[..., 0] > 127).view(np.uint8)
        if kind in SQUARES:
            margin = round(IMAGE_SIZE * (1 - SQUARES[kind] / 100) / 2)
            return np.pad(np.ones((IMAGE_SIZE - 2 * margin,) * 2, np.uint8), margin)
        return sample_face_mask_hole(detect_landmarks(frame), rng) if kind == "masks" else sample_stroke_hole(rng)


def with_strangers(cases: Sequence[Case]) -> list[Case]:
    """A case that has a reference also gets the next one that shows someone else."""
    references = [case.reference for case in cases if case.reference] * 2

    def stranger(index: int, person: str) -> FaceRecord | None:
        later = (references[k] for k in range(index % (len(references) // 2), len(references)))
        return next((face for face in later if face.identity != person), None)

    return [replace(c, stranger=stranger(k, c.face.identity) if c.reference else None) for k, c in enumerate(cases)]


def cases_of(faces: Sequence[FaceRecord], count: int | None) -> list[Case]:
    """The same draw each time. Faces that have a second photo come first."""
    people, rng = FaceDataset([replace(face, split="test") for face in faces], "test"), np.random.default_rng(0)
    shuffled = [people.faces[index] for index in rng.permutation(len(faces))]
    chosen = sorted(shuffled, key=lambda face: len(people.faces_by_identity[face.identity]) < 2)[:count]
    partners = (
        people.sample_reference(face, rng) if len(people.faces_by_identity[face.identity]) > 1 else None
        for face in chosen
    )
    return with_strangers([Case(*pair, seed) for seed, pair in enumerate(zip(chosen, partners, strict=True))])


def read_benchmark(path: Path, count: int | None = None) -> list[Case]:
    """A zip file with fixed pairs and holes; docs/evaluation.md has its layout."""
    cases: list[Case] = []
    try:
        with zipfile.ZipFile(path) as archive:
            for row in list(csv.DictReader(io.TextIOWrapper(archive.open("cases.csv"), "utf-8-sig")))[:count]:
                name, labels = row["case"], {normalize_attribute_name(key): value for key, value in row.items()}
                attributes = tuple(int(labels.get(attribute) or 0) for attribute in ATTRIBUTES)
                target, reference = (
                    FaceRecord(name, archive.read(f"{part}/{name}.jpg"), row["identity"], "test", attributes)
                    for part in ("target", "reference")
                )
                parts = {"masks": "face_mask", "strokes": "strokes"}
                fixed = {kind: archive.read(f"{part}/{name}.png") for kind, part in parts.items()}
                cases.append(Case(target, reference, len(cases), fixed=fixed))
    except (OSError, ValueError, KeyError, zipfile.BadZipFile) as error:
        raise InputError(f"{path}: neither a folder of faces nor a benchmark's zip file ({error})") from error
    return with_strangers(cases)
