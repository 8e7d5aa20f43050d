"""MobileNetV3-Small (Howard et al., 2019) as a feature extractor, padded as timm's ImageNet weights expect."""

from collections.abc import Mapping
from typing import Any

import keras
from keras import layers, ops

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.layers import Composite, Tensor, register

# Table 2 of the paper, a row for each stride from 4 to 32: kernel, expanded width, width, squeezed width.
STAGES = (
    ((3, 16, 16, 8),),
    ((3, 72, 24, 0), (3, 88, 24, 0)),
    ((5, 96, 40, 24), (5, 240, 40, 64), (5, 240, 40, 64), (5, 120, 48, 32), (5, 144, 48, 40)),
    ((5, 288, 96, 72), (5, 576, 96, 144), (5, 576, 96, 144)),
)
TIMM_BLOCKS = ("0.0", "1.0", "1.1", "2.0", "2.1", "2.2", "3.0", "3.1", "4.0", "4.1", "4.2")
IMAGENET_MEAN, IMAGENET_SPREAD = (123.675, 116.28, 103.53), (58.395, 57.12, 57.375)


def imagenet_scaled(image: Tensor) -> Tensor:
    """RGB in [0, 255] as ImageNet's networks take it."""
    mean, spread = (ops.convert_to_tensor(v, image.dtype) for v in (IMAGENET_MEAN, IMAGENET_SPREAD))
    return (image - mean) * (1 / spread)


@register
class ConvNorm(Composite):
    """Convolution, batch norm and activation. With no `width` the convolution is depthwise."""

    def __init__(
        self, width: int | None, kernel: int = 1, stride: int = 1, activation: str | None = "relu", **kwargs: Any
    ) -> None:
        super().__init__(**kwargs)
        self.margin = kernel // 2 if stride > 1 else 0
        shared = {"strides": stride, "padding": "valid" if stride > 1 else "same", "use_bias": False, "name": "conv"}
        self.conv = layers.Conv2D(width, kernel, **shared) if width else layers.DepthwiseConv2D(kernel, **shared)
        self.norm = layers.BatchNormalization(momentum=0.95, epsilon=1e-5, name="norm")
        self.activation = keras.activations.get(activation)

    def call(self, x: Tensor, training: bool = False) -> Tensor:
        if self.margin:
            x = ops.pad(x, [(0, 0), (self.margin,) * 2, (self.margin,) * 2, (0, 0)])
        return self.activation(self.norm(self.conv(x), training=training))

    def load_timm(self, stored: Mapping[str, Array], conv: str, norm: str) -> None:
        order = (2, 3, 1, 0) if isinstance(self.conv, layers.Conv2D) else (2, 3, 0, 1)
        self.conv.set_weights([stored[f"{conv}.weight"].transpose(order)])
        self.norm.set_weights([stored[f"{norm}.{k}"] for k in ("weight", "bias", "running_mean", "running_var")])


@register
class InvertedResidual(Composite):
    """Expand, filter each channel, reweigh the channels if `squeezed`, project; a shortcut where shapes allow."""

    def __init__(
        self, kernel: int, expanded: int, width: int, squeezed: int, stride: int, activation: str, **kwargs: Any
    ) -> None:
        super().__init__(**kwargs)
        self.expand = ConvNorm(expanded, activation=activation, name="expand") if expanded != width else None
        self.filter = ConvNorm(None, kernel, stride, activation, name="filter")
        self.squeeze = layers.Conv2D(squeezed, 1, activation="relu", name="squeeze") if squeezed else None
        self.excite = layers.Conv2D(expanded, 1, activation="hard_sigmoid", name="excite") if squeezed else None
        self.project = ConvNorm(width, activation=None, name="project")

    def call(self, x: Tensor, training: bool = False) -> Tensor:
        y = self.filter(x if self.expand is None else self.expand(x, training=training), training=training)
        if self.squeeze is not None and self.excite is not None:
            y = y * self.excite(self.squeeze(ops.mean(y, (1, 2), keepdims=True)))
        y = self.project(y, training=training)
        return x + y if x.shape[-1] == y.shape[-1] and not self.filter.margin else y

    def load_timm(self, stored: Mapping[str, Array], prefix: str) -> None:
        steps = [(self.expand, "conv_pw"), (self.filter, "conv_dw"), (self.project, "conv_pwl")]
        if self.expand is None:
            steps = [(self.filter, "conv_dw"), (self.project, "conv_pw")]
        for index, (layer, name) in enumerate(steps, 1):
            assert layer is not None
            layer.load_timm(stored, f"{prefix}.{name}", f"{prefix}.bn{index}")
        for conv, name in ((self.squeeze, "conv_reduce"), (self.excite, "conv_expand")):
            if conv is not None:
                kernel, bias = (stored[f"{prefix}.se.{name}.{k}"] for k in ("weight", "bias"))
                conv.set_weights([kernel.transpose(2, 3, 1, 0), bias])


@register
class MobileNet(Composite):
    """RGB in [0, 255] to maps at strides 2, 4, 8 and so on, one more for each of `stages`.

    Without `excited`, no layer pools over the picture, so a map depends only on what is near it.
    """

    def __init__(self, stages: int = 4, excited: bool = True, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.stem = ConvNorm(16, 3, 2, "hard_swish", name="stem")
        self.stages = [
            [
                InvertedResidual(
                    kernel,
                    expanded,
                    width,
                    squeezed * excited,
                    stride=1 if row else 2,
                    activation="relu" if stage < 2 else "hard_swish",
                    name=f"block{stage}{row}",
                )
                for row, (kernel, expanded, width, squeezed) in enumerate(rows)
            ]
            for stage, rows in enumerate(STAGES[:stages])
        ]

    def call(self, image: Tensor, training: bool = False) -> list[Tensor]:
        x = self.stem(imagenet_scaled(image), training=training)
        maps = [x]
        for blocks in self.stages:
            for block in blocks:
                x = block(x, training=training)
            maps.append(x)
        return maps

    def load_timm(self, stored: Mapping[str, Array]) -> None:
        """Take the arrays of timm's `mobilenetv3_small_100`."""
        self.stem.load_timm(stored, "conv_stem", "bn1")
        for block, name in zip((b for blocks in self.stages for b in blocks), TIMM_BLOCKS, strict=False):
            block.load_timm(stored, f"blocks.{name}")
