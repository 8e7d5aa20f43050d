"""The objectives of the two networks that find faces and masks."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass

import cv2
import keras
import numpy as np
from keras import ops

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.data.datasets.detection_dataset import DetectionDataset
from tf_faceinpaint.data.datasets.scene_annotations import SCENES_FILE_NAME
from tf_faceinpaint.data.loader import Batch, sample_batch
from tf_faceinpaint.data.samplers.detector import DetectorSampler
from tf_faceinpaint.data.samplers.segmenter import SegmenterSampler
from tf_faceinpaint.detection.face_detector import unpack_cell_predictions
from tf_faceinpaint.errors import InputError
from tf_faceinpaint.geometry.alignment import EYE_DISTANCE
from tf_faceinpaint.layers import Tensor
from tf_faceinpaint.training.losses import cross_entropy
from tf_faceinpaint.training.objective import SMOKE_PHOTOS, Review, Setting
from tf_faceinpaint.training.objectives.supervised import Supervised
from tf_faceinpaint.training.step import Step, Terms
from tf_faceinpaint.utils.probability import Probability

MOST_FACES = 20_000  # of a data set that has no labelled scenes
REVIEWED = 96


class Finding(Supervised):
    """The data is a labelled folder; or any faces, on which masks are drawn."""

    Samples: type[SegmenterSampler | DetectorSampler]

    @dataclass(frozen=True)
    class Data:
        real: Probability = 0.3  # of the samples are built around a real face from the scenes

    def __init__(self, model: keras.Model, setting: Setting) -> None:
        super().__init__(model, setting)
        if any((folder / SCENES_FILE_NAME).exists() for folder in setting.data):
            if len(setting.data) > 1:
                raise InputError("a labelled folder must be the only --data")
            training, held_out = DetectionDataset.from_directory(setting.data[0]).split_scenes()
            self.data_fingerprint = hashlib.sha256((setting.data[0] / SCENES_FILE_NAME).read_bytes()).hexdigest()
        else:
            setting.say(
                f"no {SCENES_FILE_NAME}: every mask is a drawn one; docs/training.md says how to label real ones"
            )
            most = SMOKE_PHOTOS if setting.smoke else MOST_FACES
            training, held_out = (
                DetectionDataset.from_faces(p.faces[:most]) for p in self.split(setting.faces(), setting.say)
            )
        self.samples, self.held_out = self.Samples(training, self.recipe.data.real), self.Samples(held_out, 0.6)

    def draw(self, rng: np.random.Generator, row: int) -> Mapping[str, Array]:
        return self.samples(rng)

    def held_out_batch(self) -> Batch:
        return sample_batch(lambda rng, _: self.held_out(rng), 0, 0, range(REVIEWED))


def marked(pictures: Array, chances: Array) -> list[list[Array]]:
    """Three rows of the first pictures, green by what the network finds."""
    side, tiles = pictures.shape[1], []
    for picture, chance in zip(pictures[:24], chances, strict=False):
        share = 0.6 * cv2.resize(chance.astype(np.float32), (side, side))[..., None]
        tiles.append((picture + share * (np.array([0, 255, 0]) - picture)).astype(np.uint8))
    return [tiles[k : k + 8] for k in range(0, 24, 8)]


class SegmenterObjective(Finding):
    Samples = SegmenterSampler

    def terms(self, batch: Mapping[str, Tensor], step: Step) -> Terms:
        """A piece of mask left in the photo is worse than a little skin redrawn, and outlines decide both."""
        answer = self.model(ops.cast(batch["image"], "float32"), training=True)
        face, eyes, logits = (ops.cast(answer[key], "float32") for key in ("face", "eyes", "mask"))
        truth = batch["mask"]
        near_edge = ops.max_pool(truth, 5, 1, "same") + ops.max_pool(-truth, 5, 1, "same")
        weight = batch["mask_weight"] * (1 + 2 * near_edge) * (1 + truth)
        mask, skin = ops.split(logits, 2, -1)
        return {
            "mask": 6 * ops.mean(weight * cross_entropy(truth, mask)),
            "skin": 3 * ops.mean(batch["skin_weight"] * cross_entropy(batch["skin"], skin)),
            "face": 1.5 * ops.mean(cross_entropy(batch["face"], face)),
            "eyes": 10 * ops.mean(batch["eyes_weight"] * ops.abs(eyes - batch["eyes"])),
        }

    def review(self, model: keras.Model) -> Review:
        batch = self.held_out_batch()
        answer = model.predict_on_batch(batch["image"].astype(np.float32))
        found, truth, known = answer["mask"][..., :1] > 0, batch["mask"] > 0.5, batch["mask_weight"] > 0.5
        misses = np.abs(answer["eyes"] - batch["eyes"]).mean(1) * EYE_DISTANCE
        scores = {
            "mask IoU": (found & truth & known).sum() / max(1, ((found | truth) & known).sum()),
            "face accuracy": np.mean((answer["face"] > 0) == batch["face"]),
            "eye error in px": np.average(misses, weights=batch["eyes_weight"][:, 0]),
        }
        return {name: float(value) for name, value in scores.items()}, [*marked(batch["image"], found)]


class DetectorObjective(Finding):
    Samples = DetectorSampler

    def terms(self, batch: Mapping[str, Tensor], step: Step) -> Terms:
        """Focal loss (Lin et al., 2017) on the logits, L1 on the places; both for each face."""
        truth, weight = batch["answer"], batch["weight"]
        answer = self.model(ops.cast(batch["image"], "float32"), training=True)
        answer = ops.reshape(ops.cast(answer, "float32"), truth.shape)
        faces = step.mean(ops.sum(truth[..., 0])) + 1 / step.calculus.replicas
        miss = ops.abs(truth[..., 0] - ops.sigmoid(answer[..., 0]))
        error = ops.abs(answer[..., 1:] - truth[..., 1:]) * ops.convert_to_tensor([0.5, 0.5, 1.5, 1])
        return {
            "found": ops.sum(weight[..., 0] * miss * cross_entropy(truth[..., 0], answer[..., 0])) / faces,
            "place": ops.sum(weight[..., 1:] * error) / faces,
        }

    def review(self, model: keras.Model) -> Review:
        batch = self.held_out_batch()
        answer = model.predict_on_batch(batch["image"].astype(np.float32))
        found = answer.reshape(batch["answer"].shape)[..., 0] > 0
        truth, known = batch["answer"][..., 0] > 0, batch["weight"][..., 0] > 0
        hits = (found & truth).sum()
        scores = {"recall": float(hits / max(1, truth.sum())), "precision": float(hits / max(1, (found & known).sum()))}
        return scores, [*marked(batch["image"], np.array([unpack_cell_predictions(one)[..., 0] > 0 for one in answer]))]
