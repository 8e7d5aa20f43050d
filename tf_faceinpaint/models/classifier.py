"""Paper 2's D_attr (section 3.2): a ResNet-18 that scores a face's attributes. On a MobileNet, it is the judge."""

from collections.abc import Mapping
from typing import Any

from keras import layers, ops

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.attributes import ATTRIBUTES
from tf_faceinpaint.layers import Composite, Tensor, blanks, register
from tf_faceinpaint.layers.mobilenet import ConvNorm, MobileNet, imagenet_scaled
from tf_faceinpaint.layers.resample import resized
from tf_faceinpaint.models.base import Model

INPUT_SIDE = 96


@register
class BasicBlock(Composite):
    def __init__(self, width: int, stride: int, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.first = ConvNorm(width, 3, stride, name="first")
        self.second = ConvNorm(width, 3, activation=None, name="second")
        self.shortcut = ConvNorm(width, 1, stride, None, name="shortcut") if stride > 1 else None

    def call(self, x: Tensor, training: bool = False) -> Tensor:
        y = self.second(self.first(x, training=training), training=training)
        return ops.relu(y + (x if self.shortcut is None else self.shortcut(x, training=training)))


@register
class Classifier(Model):
    """A frame of any side, in [-1, 1], to a score in [-1, 1] for each of `ATTRIBUTES`. It reads the face alone."""

    def __init__(self, width: int = 64, mobilenet: bool = False, name: str = "classifier", **kwargs: Any) -> None:
        super().__init__(name=name, **kwargs)
        self.backbone = MobileNet(name="backbone") if mobilenet else None
        if not mobilenet:
            self.stem = ConvNorm(width, 7, 2, name="stem")
            self.blocks = [BasicBlock(width << i // 2, 2 if i in (2, 4, 6) else 1, name=f"block{i}") for i in range(8)]
        self.answer = layers.Dense(len(ATTRIBUTES), kernel_initializer="zeros", name="answer")

    def build(self, input_shape: object = None) -> None:
        self.call(blanks(INPUT_SIDE))

    def logits(self, frame: Tensor, training: bool = False) -> Tensor:
        eighth = frame.shape[1] // 8
        face = resized(frame[:, 2 * eighth :, eighth:-eighth], (INPUT_SIDE, INPUT_SIDE))
        levels = (face + 1) * 127.5
        x = self.resnet(levels, training) if self.backbone is None else self.backbone(levels, training=training)[-1]
        return ops.cast(self.answer(ops.mean(x, (1, 2))), "float32")

    def resnet(self, levels: Tensor, training: bool) -> Tensor:
        x = self.stem(imagenet_scaled(levels), training=training)
        x = ops.max_pool(ops.pad(x, [(0, 0), (1, 1), (1, 1), (0, 0)]), 3, 2)
        for block in self.blocks:
            x = block(x, training=training)
        return x

    def call(self, frame: Tensor, training: bool = False) -> Tensor:
        return ops.tanh(self.logits(frame, training) / 2)  # twice the probability, less one

    def load_timm(self, stored: Mapping[str, Array]) -> None:
        """Take the arrays of timm's `resnet18`, or `mobilenetv3_small_100`."""
        if self.backbone is not None:
            self.backbone.load_timm(stored)
            return
        self.stem.load_timm(stored, "conv1", "bn1")
        for index, block in enumerate(self.blocks):
            prefix = f"layer{index // 2 + 1}.{index % 2}"
            block.first.load_timm(stored, f"{prefix}.conv1", f"{prefix}.bn1")
            block.second.load_timm(stored, f"{prefix}.conv2", f"{prefix}.bn2")
            if block.shortcut is not None:
                block.shortcut.load_timm(stored, f"{prefix}.downsample.0", f"{prefix}.downsample.1")
