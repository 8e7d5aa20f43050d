"""`scenes.json`: the faces in each photo of a labelled directory. docs/training.md gives the format."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tf_faceinpaint.errors import InputError
from tf_faceinpaint.geometry.alignment import get_eye_midpoint
from tf_faceinpaint.geometry.similarity_transform import SimilarityTransform

LABELLED_FORMAT_VERSION = 1
SCENES_FILE_NAME = "scenes.json"
#: In a segmentation PNG, the value of pixels that may or may not be face mask.
UNKNOWN_SEGMENTATION_VALUE = 128


@dataclass
class FaceAnnotation:
    """A face in a scene.

    Attributes:
        alignment: Of the face in the scene's photo.
        is_confident: If false, it may be no face, and training ignores its region.
        segmentation_path: A PNG of the face mask in the segmenter's ROI; "" for an unmasked face; None if unknown.
    """

    alignment: SimilarityTransform
    is_confident: bool
    segmentation_path: str | None = None

    def matches(self, alignment: SimilarityTransform) -> bool:
        """Whether `alignment` is near enough to this face, and large enough, to be a detection of it."""
        distance = abs(get_eye_midpoint(alignment) - get_eye_midpoint(self.alignment))
        is_near = distance < 75 * max(self.alignment.scale, alignment.scale)
        return is_near and alignment.scale > 0.35 * self.alignment.scale


@dataclass
class Scene:
    """An annotated photo.

    Attributes:
        photo_path: Below the labelled directory. A number is the index of an unmasked face of the dataset.
        has_masks: Whether the photo is from a collection of masked faces.
        faces: Its faces.
        hard_negatives: Regions that a detector took for a face.
    """

    photo_path: str
    has_masks: bool
    faces: list[FaceAnnotation]
    hard_negatives: list[FaceAnnotation]


def serialize_face(face: FaceAnnotation) -> dict[str, Any]:
    """Returns `face` under the keys of format 1."""
    translation = face.alignment.translation
    rotation_scale = face.alignment.rotation_scale
    coordinates = (translation.real, translation.imag, rotation_scale.real, rotation_scale.imag)
    return {"frame": list(map(float, coordinates)), "sure": face.is_confident, "outline": face.segmentation_path}


def deserialize_face(stored: Mapping[str, Any]) -> FaceAnnotation:
    """Inverts `serialize_face`."""
    alignment = SimilarityTransform(complex(*stored["frame"][:2]), complex(*stored["frame"][2:]))
    return FaceAnnotation(alignment, stored["sure"], stored.get("outline"))


def save_scenes(path: Path, scenes: Iterable[Scene]) -> None:
    """Writes `scenes` to the JSON file `path`."""
    stored_scenes = [
        {
            "photo": scene.photo_path,
            "masked": scene.has_masks,
            "faces": list(map(serialize_face, scene.faces)),
            "decoys": list(map(serialize_face, scene.hard_negatives)),
        }
        for scene in scenes
    ]
    path.write_text(json.dumps({"format": LABELLED_FORMAT_VERSION, "scenes": stored_scenes}))


def load_scenes(path: Path) -> list[Scene]:
    """Inverts `save_scenes`. Raises `InputError` for an unknown format version."""
    stored = json.loads(path.read_text())
    if stored["format"] != LABELLED_FORMAT_VERSION:
        raise InputError(f"{path}: format {stored['format']} is not known to this release")
    scenes = []
    for scene in stored["scenes"]:
        faces = list(map(deserialize_face, scene["faces"]))
        hard_negatives = list(map(deserialize_face, scene["decoys"]))
        scenes.append(Scene(scene["photo"], scene["masked"], faces, hard_negatives))
    return scenes
