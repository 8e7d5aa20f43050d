"""What the generators' objectives share: their examples, and their review."""

import keras
import numpy as np
from keras import ops

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.data.loader import sample_batch
from tf_faceinpaint.data.samplers.inpainting import InpaintingDataConfig, InpaintingSampler
from tf_faceinpaint.layers import Tensor
from tf_faceinpaint.training.objective import Objective, Review, Setting
from tf_faceinpaint.utils.image import denormalize_image, normalize_image

REVIEWED, SHOWN = 48, 8


def unit_range(picture: Tensor) -> Tensor:
    """From 8 bits to [-1, 1]."""
    return ops.cast(picture, "float32") * (1 / 127.5) - 1


def some_of(attributes: Array, rng: np.random.Generator, share: float) -> Array:
    """For `share` of the faces most of the attributes, and for the rest none: users leave them unspecified."""
    return attributes * ((rng.random(len(attributes)) < rng.uniform(0.3, 1.4)) & (rng.random() < share))


class Inpainting(Objective):
    Data = InpaintingDataConfig

    def __init__(self, model: keras.Model, setting: Setting) -> None:
        super().__init__(model, setting)
        training, held_out = self.split(setting.faces(), setting.say)
        self.examples = InpaintingSampler(training, self.recipe.data, model.side)
        plain = InpaintingDataConfig(masks=1, strokes=0, boxes=0, sharp=1, jitter=0)
        self.held_out, self.reviewed = (
            InpaintingSampler(held_out, plain, model.side),
            SHOWN if setting.smoke else REVIEWED,
        )
        self.has_pairs = "reference" in model.uses and bool(training.paired_faces)
        if "reference" in model.uses and not training.paired_faces:
            setting.say("no person has two photos, so the use of a reference is not trained")
        self.has_labels = any(any(face.attributes) for face in training.faces)
        if not self.has_labels and "attributes" in model.uses:
            setting.say("the attribute term is off: the data has no attribute labels")

    def review(self, model: keras.Model) -> Review:
        """Under fitted masks. The sheet's rows: the truth, the input, the reference, and a fill for each score."""
        paired = "reference" in model.uses and bool(self.held_out.dataset.paired_faces)
        batch = sample_batch(lambda rng, _: self.held_out(rng, paired), 0, 0, range(self.reviewed))
        image, hole = batch["image"], batch["hole"]
        inputs = {"image": normalize_image(image), "hole": hole.astype(np.float32)}
        cases = {"PSNR": inputs}
        if paired:
            cases["PSNR with a reference"] = inputs | {"reference": normalize_image(batch["reference"])}
        if "attributes" in model.uses and self.has_labels:
            cases["PSNR with attributes"] = inputs | {"attributes": batch["attributes"]}
        scores, rows = {}, [image, image * (1 - hole), *([batch["reference"]] if paired else [])]
        for name, given in cases.items():
            raw = model.predict(given, batch_size=SHOWN, verbose=0)
            rows.append(np.where(hole, denormalize_image(raw), image))
            errors = np.square(rows[-1] - image.astype(np.float32)).mean((1, 2, 3))
            scores[name] = float(np.mean(10 * np.log10(255**2 / (errors + 1e-6))))
        return scores, [[*row[:SHOWN]] for row in rows]
