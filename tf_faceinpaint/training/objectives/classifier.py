"""The attribute classifier's objective."""

from collections.abc import Mapping
from dataclasses import dataclass

import cv2
import keras
import numpy as np

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.attributes import ATTRIBUTES
from tf_faceinpaint.data.augmentation import load_jittered_crop
from tf_faceinpaint.errors import InputError
from tf_faceinpaint.generator_interface import IMAGE_SIZE
from tf_faceinpaint.layers import Tensor
from tf_faceinpaint.training.losses import attribute_cross_entropy
from tf_faceinpaint.training.objective import Review, Setting
from tf_faceinpaint.training.objectives.inpainting import unit_range
from tf_faceinpaint.training.objectives.supervised import Supervised
from tf_faceinpaint.training.step import Step, Terms
from tf_faceinpaint.utils.image import normalize_image
from tf_faceinpaint.utils.probability import Probability

REVIEWED = 512


def halved(frame: Array) -> Array:
    """The classifier reads no finer detail."""
    return cv2.resize(frame[:IMAGE_SIZE], (IMAGE_SIZE // 2, IMAGE_SIZE // 2), interpolation=cv2.INTER_AREA)


class ClassifierObjective(Supervised):
    @dataclass(frozen=True)
    class Data:
        sharp: Probability = 0.4
        jitter: Probability = 1.0

    def __init__(self, model: keras.Model, setting: Setting) -> None:
        super().__init__(model, setting)
        faces = setting.faces()
        labelled = [face for face in faces if any(face.attributes)]
        if not labelled:
            if not setting.smoke:
                raise InputError("the data has no attribute labels; docs/training.md says where they go")
            setting.say("the attribute term is off: the data has no attribute labels, so nothing is learned")
        self.people, self.held_out = self.split(labelled or faces, setting.say)

    def draw(self, rng: np.random.Generator, row: int) -> Mapping[str, Array]:
        face = self.people.sample_face(rng, self.recipe.data.sharp)
        image = halved(load_jittered_crop(face, rng, self.recipe.data.jitter))
        return {"image": image, "attributes": np.array(face.attributes, np.float32)}

    def terms(self, batch: Mapping[str, Tensor], step: Step) -> Terms:
        logits = self.model.logits(unit_range(batch["image"]), training=True)
        return {"attributes": attribute_cross_entropy(logits, batch["attributes"])}

    def review(self, model: keras.Model) -> Review:
        """The sheet shows the faces that it gets most wrong."""
        faces = self.held_out.faces[:REVIEWED]
        frames, truth = (
            np.stack([halved(face.load_aligned()) for face in faces]),
            np.array([f.attributes for f in faces]),
        )
        agreement = model.predict(normalize_image(frames), verbose=0) * truth
        known = zip(ATTRIBUTES, (agreement > 0).sum(0), np.abs(truth).sum(0), strict=True)
        scores = {name: float(right / count) for name, right, count in known if count}
        scores |= {"mean accuracy": float(np.mean([*scores.values()]))} if scores else {}
        return scores, [[*frames[np.argsort(agreement.sum(1))[:8]]]]
