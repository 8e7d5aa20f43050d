"""The detector: convolutions only, so one file serves pictures of any size."""

from collections.abc import Mapping
from typing import Any

import keras
from keras import layers, ops

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.layers import Tensor, blanks, register
from tf_faceinpaint.layers.mobilenet import ConvNorm, MobileNet
from tf_faceinpaint.models.base import Model


@register
class Detector(Model):
    """RGB in [0, 255], with sides that 16 divides, to the input of `unpack_cell_predictions`."""

    def __init__(self, name: str = "detector", **kwargs: Any) -> None:
        super().__init__(name=name, **kwargs)
        self.backbone = MobileNet(stages=3, excited=False, name="backbone")
        self.fine = ConvNorm(48, 3, 2, name="fine")
        self.mix = ConvNorm(96, name="mix")
        self.answer = layers.Conv2D(
            20,
            1,
            kernel_initializer="zeros",
            bias_initializer=keras.initializers.Constant([-4, 0, 0, 0, 0] * 4),
            name="answer",
        )

    def build(self, input_shape: object = None) -> None:
        self.call(blanks(160))

    def load_timm(self, stored: Mapping[str, Array]) -> None:
        self.backbone.load_timm(stored)

    def call(self, image: Tensor, training: bool = False) -> Tensor:
        *_, fine, coarse = self.backbone(image, training=training)
        both = ops.concatenate([self.fine(fine, training=training), coarse], -1)
        return self.answer(self.mix(both, training=training))
