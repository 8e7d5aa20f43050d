"""The networks that train beside `mobile`: the posterior over `variation`, and hinge critics."""

from collections.abc import Sequence
from typing import Any

from keras import layers, ops

from tf_faceinpaint.generator_interface import LATENT_SIZE
from tf_faceinpaint.layers import Tensor, register
from tf_faceinpaint.layers.spectral import SpectralConv
from tf_faceinpaint.models.base import Model

#: By size, for each critic: its hidden convolutions as (width, kernel, stride), and how many of the last are scored.
CRITICS = {
    "small": {
        "pixel": (((24, 4, 2), (48, 4, 2), (96, 4, 2), (96, 4, 2)), 1),
        "texture": (((48, 1, 1), (96, 4, 2), (96, 3, 1)), 1),
        "shape": (((96, 3, 1), (128, 4, 2)), 1),
    },
    "large": {
        "pixel": (((48, 4, 2), (96, 4, 2), (192, 4, 2), (256, 4, 2), (256, 4, 2)), 3),
        "texture": (((128, 4, 2), (128, 3, 1)), 1),
        "parts": (((192, 3, 1), (256, 4, 2)), 1),
        "shape": (((96, 3, 1), (128, 4, 2)), 1),
    },
}


def group_norms(count: int) -> list[layers.GroupNormalization]:
    return [layers.GroupNormalization(4, epsilon=1e-5, name=f"norm{i}") for i in range(count)]


@register
class Posterior(Model):
    """The hidden pixels, and what the generator knows already, to the mean and log variance of `variation`."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.convs = [layers.Conv2D(n, 4, 2, "same", name=f"conv{i}") for i, n in enumerate((16, 32, 64, 64))]
        self.norms = group_norms(len(self.convs))
        self.flatten = layers.Flatten()
        self.hidden = layers.Dense(256, "elu", name="hidden")
        self.moments = layers.Dense(2 * LATENT_SIZE, name="moments")

    def call(self, image: Tensor, hole: Tensor, code: Tensor) -> Sequence[Tensor]:
        x = ops.average_pool(ops.concatenate([image * hole, hole], -1), 4, 4)
        for conv, norm in zip(self.convs, self.norms, strict=True):
            x = ops.leaky_relu(norm(conv(x)), 0.2)
        moments = self.moments(self.hidden(ops.concatenate([self.flatten(x), code], -1)))
        return ops.split(ops.cast(moments, "float32"), 2, -1)


@register
class MapCritic(Model):
    """A picture or a feature map to a map of scores for each of its last `heads` convolutions."""

    def __init__(self, plan: Sequence[Sequence[int]], heads: int = 1, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.convs = [
            SpectralConv(width, size, stride, name=f"conv{i}") for i, (width, size, stride) in enumerate(plan)
        ]
        self.norms = group_norms(len(plan))
        self.scores = [SpectralConv(1, name=f"score{back or ''}") for back in range(heads)]

    def call(self, x: Tensor, training: bool = False) -> list[Tensor]:
        maps = []
        for conv, norm in zip(self.convs, self.norms, strict=True):
            maps.append(x := ops.leaky_relu(norm(conv(x, training=training)), 0.2))
        return [ops.cast(score(maps.pop(), training=training), "float32") for score in self.scores]
