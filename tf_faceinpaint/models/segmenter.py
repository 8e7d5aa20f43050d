"""The segmenter: from a rough window on a face, whether it is one, how to align it, and where its mask lies."""

from collections.abc import Mapping
from typing import Any

from keras import layers, ops

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.layers import Tensor, blanks, register
from tf_faceinpaint.layers.mobilenet import ConvNorm, MobileNet
from tf_faceinpaint.layers.resample import enlarge, unfold_pixels
from tf_faceinpaint.models.base import Model


@register
class Segmenter(Model):
    """RGB in [0, 255], 160 px square, to a dict.

    `mask`: two logits for each pixel, that a mask covers it and that it shows uncovered face.
    `face`: a logit that the window is on a face.
    `eyes`: how far the frame's two eye points lie from where a true window has them, in eye distances.
    """

    def __init__(self, name: str = "segmenter", **kwargs: Any) -> None:
        super().__init__(name=name, **kwargs)
        self.backbone = MobileNet(name="backbone")
        self.squeeze = ConvNorm(32, name="squeeze")
        self.summary = layers.Dense(192, "relu", name="summary")
        self.eyes = layers.Dense(4, kernel_initializer="zeros", name="eyes")
        self.face = layers.Dense(1, name="face")
        self.spread = layers.Dense(5 * 5 * 16, "relu", name="spread")
        widths = (48, 32, 24)
        self.lifts = [ConvNorm(w, activation=None, name=f"lift{i}") for i, w in enumerate(widths)]
        self.skips = [ConvNorm(w, activation=None, name=f"skip{i}") for i, w in enumerate(widths)]
        self.mixes = [ConvNorm(w, 3, name=f"mix{i}") for i, w in enumerate(widths)]
        self.last_lift = layers.Conv2D(32, 1, name="last_lift")
        self.last_skip = layers.Conv2D(8, 1, name="last_skip")
        self.mask = layers.Conv2D(8, 3, padding="same", name="mask")

    def build(self, input_shape: object = None) -> None:
        self.call(blanks(160))

    def load_timm(self, stored: Mapping[str, Array]) -> None:
        self.backbone.load_timm(stored)

    def call(self, image: Tensor, training: bool = False) -> dict[str, Tensor]:
        finest, *maps, deepest = self.backbone(image, training=training)
        summary = self.summary(ops.reshape(self.squeeze(deepest, training=training), (-1, 5 * 5 * 32)))
        x = ops.concatenate([deepest, ops.reshape(self.spread(summary), (-1, 5, 5, 16))], -1)
        for own, lift, skip, mix in zip(reversed(maps), self.lifts, self.skips, self.mixes, strict=True):
            x = enlarge(lift(x, training=training), own, training) + skip(own, training=training)
            x = mix(ops.relu(x), training=training)
        x = ops.relu(unfold_pixels(self.last_lift(x)) + self.last_skip(finest))
        return {"mask": unfold_pixels(self.mask(x)), "face": self.face(summary), "eyes": self.eyes(summary)}
