"""Reads the faces of the user's data directories, and samples them by split and identity."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from tf_faceinpaint.data.datasets.celeba import find_celeba_layout, read_celeba
from tf_faceinpaint.data.datasets.face_record import FaceRecord
from tf_faceinpaint.data.datasets.image_directory import read_image_directory
from tf_faceinpaint.data.datasets.splits import Split
from tf_faceinpaint.errors import InputError
from tf_faceinpaint.terminal import LogFunction


def read_faces(
    directories: Sequence[Path], log: LogFunction, excluded_directory: Path | None = None, max_count: int | None = None
) -> list[FaceRecord]:
    """Returns the faces of all `directories`, each in one of the layouts of docs/training.md.

    Args:
        directories: The datasets. Identities of different directories are distinct, except for CelebA's.
        log: Receives progress messages.
        excluded_directory: A subdirectory that is not read, such as the run's output.
        max_count: The most photos to read from a directory that is not CelebA.

    Raises:
        InputError: A directory is missing, has no usable face, or has invalid annotations.
    """
    faces: list[FaceRecord] = []
    for index, directory in enumerate(directories):
        if not directory.is_dir():
            raise InputError(f"{directory}: no such folder")
        if layout := find_celeba_layout(directory):
            log(f"reading {' and '.join(map(str, layout.image_directories))}")
            records = read_celeba(layout, log)
        else:
            records = read_image_directory(directory, log, excluded_directory, max_count)
            records = [replace(face, identity=f"{index} {face.identity}") for face in records]
        if not records:
            raise InputError(f"{directory}: holds no photo of one bare face")
        faces += records
    split_sizes = ", ".join(f"{count} {split}" for split, count in Counter(face.split for face in faces).items())
    identity_count = len({face.identity for face in faces})
    log(f"{len(faces)} faces of {identity_count} people: {split_sizes}")
    return faces


def compute_fingerprint(faces: Sequence[FaceRecord]) -> str:
    """Returns a hash of the names and labels of `faces`, which checkpoints store. Moving the files keeps it."""
    rows = [(face.name, face.identity, face.split, face.attributes, face.is_high_resolution) for face in faces]
    return hashlib.sha256(ascii(rows).encode()).hexdigest()


def group_by_resolution(faces: Sequence[FaceRecord]) -> list[list[FaceRecord]]:
    """Returns the high-resolution faces and then the others, without an empty group."""
    high_resolution = [face for face in faces if face.is_high_resolution]
    low_resolution = [face for face in faces if not face.is_high_resolution]
    return [group for group in (high_resolution, low_resolution) if group]


class FaceDataset:
    """The faces of one `split`.

    Attributes:
        faces: All of them.
        faces_by_identity: The same, grouped.
        paired_faces: Those whose identity has another photo.
    """

    def __init__(self, faces: Sequence[FaceRecord], split: Split) -> None:
        self.faces = [face for face in faces if face.split == split]
        self.faces_by_identity: dict[str, list[FaceRecord]] = defaultdict(list)
        for face in self.faces:
            self.faces_by_identity[face.identity].append(face)
        self.paired_faces = [face for face in self.faces if len(self.faces_by_identity[face.identity]) > 1]
        self._groups = group_by_resolution(self.faces)
        self._paired_groups = group_by_resolution(self.paired_faces)

    def sample_face(
        self, rng: np.random.Generator, high_resolution_probability: float, paired: bool = False
    ) -> FaceRecord:
        """Returns a random face, from `paired_faces` if `paired`. The probability applies if there are both kinds."""
        groups = self._paired_groups if paired else self._groups
        group = groups[0] if rng.random() < high_resolution_probability else groups[-1]
        return group[rng.integers(len(group))]

    def sample_reference(self, face: FaceRecord, rng: np.random.Generator) -> FaceRecord:
        """Returns a random other photo of the identity of `face`."""
        others = [other for other in self.faces_by_identity[face.identity] if other is not face]
        return others[rng.integers(len(others))]
