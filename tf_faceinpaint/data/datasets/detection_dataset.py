"""The training data of the detector and the segmenter."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.data.datasets.face_record import FaceRecord, compress_rgb, read_rgb
from tf_faceinpaint.data.datasets.scene_annotations import SCENES_FILE_NAME, FaceAnnotation, Scene, load_scenes
from tf_faceinpaint.data.face_statistics import detect_landmarks
from tf_faceinpaint.detection.face_landmarker import estimate_alignment

#: The detector's sampler holds its scenes in memory.
MAX_UNMASKED_SCENE_COUNT = 3000
VALIDATION_SCENE_INTERVAL = 12


@dataclass
class DetectionDataset:
    """Annotated scenes, and the material for synthetic ones.

    Attributes:
        directory: What the paths of scenes and parsed faces are relative to.
        scenes: Photos with annotated faces.
        unmasked_sources: Paths or contents of unmasked faces, to draw masks on.
        unmasked_landmarks: Of each of those, with shape (count, 468, 3).
        cumulative_weights: The running sum of their sampling weights.
        parsed_stems: For each face with a skin segmentation, the path of its JPEG and PNG without the extension.
        parsed_landmarks: Of each of those.
        fabric_prints: RGB textures for drawn masks.
    """

    directory: Path
    scenes: list[Scene]
    unmasked_sources: Sequence[str | Path | bytes]
    unmasked_landmarks: Array
    cumulative_weights: Array
    parsed_stems: Sequence[str] = ()
    parsed_landmarks: Sequence[Array] = ()
    fabric_prints: Sequence[Array] = ()

    @classmethod
    def from_directory(cls, directory: Path) -> "DetectionDataset":
        """Reads a labelled directory."""
        with np.load(directory / "bare.npz") as unmasked, np.load(directory / "parsed.npz") as parsed:
            return cls(
                directory=directory,
                scenes=load_scenes(directory / SCENES_FILE_NAME),
                unmasked_sources=unmasked["photos"],
                unmasked_landmarks=unmasked["meshes"],
                cumulative_weights=np.cumsum(unmasked["shares"]),
                parsed_stems=parsed["photos"],
                parsed_landmarks=parsed["meshes"],
                fabric_prints=[read_rgb(path) for path in sorted((directory / "prints").iterdir())],
            )

    @classmethod
    def from_faces(cls, faces: Sequence[FaceRecord]) -> "DetectionDataset":
        """Uses unmasked `faces` alone, also as the scenes. Every face mask is then a drawn one."""
        sources = [compress_rgb(face.load_aligned()) for face in faces]
        landmarks = np.array([detect_landmarks(read_rgb(source)) for source in sources], np.float32)
        scenes = []
        for index, face_landmarks in enumerate(landmarks[:MAX_UNMASKED_SCENE_COUNT]):
            alignment = estimate_alignment(face_landmarks.astype(np.float64))
            annotation = FaceAnnotation(alignment, is_confident=True, segmentation_path="")
            scenes.append(Scene(str(index), has_masks=False, faces=[annotation], hard_negatives=[]))
        return cls(Path(), scenes, sources, landmarks, np.arange(len(faces)) + 1.0)

    def split_scenes(self) -> tuple["DetectionDataset", "DetectionDataset"]:
        """Returns the dataset with the training scenes, and with the validation scenes. A single scene is in both."""
        training_scenes = [scene for index, scene in enumerate(self.scenes) if index % VALIDATION_SCENE_INTERVAL]
        validation_scenes = self.scenes[::VALIDATION_SCENE_INTERVAL]
        return replace(self, scenes=training_scenes or self.scenes), replace(self, scenes=validation_scenes)

    def sample_unmasked_face(self, rng: np.random.Generator) -> tuple[Array, Array]:
        """Returns a random uint8 RGB photo and its landmarks."""
        index = int(np.searchsorted(self.cumulative_weights, rng.random() * self.cumulative_weights[-1]))
        return read_rgb(self.unmasked_sources[index]), self.unmasked_landmarks[index].astype(np.float64)

    def sample_parsed_face(self, rng: np.random.Generator) -> tuple[Array, Array, Array]:
        """Returns a random uint8 RGB photo, its landmarks, and a mask that is 255 on its unoccluded skin."""
        index = int(rng.integers(len(self.parsed_stems)))
        photo = read_rgb(self.directory / f"{self.parsed_stems[index]}.jpg")
        skin_mask = read_rgb(self.directory / f"{self.parsed_stems[index]}.png")[..., 0]
        return photo, self.parsed_landmarks[index].astype(np.float64), skin_mask

    def load_photo(self, scene: Scene) -> Array:
        """Returns the uint8 RGB photo of `scene`."""
        if scene.photo_path.isdecimal():
            return read_rgb(self.unmasked_sources[int(scene.photo_path)])
        return read_rgb(self.directory / scene.photo_path)
