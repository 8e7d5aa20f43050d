"""Paper 2: mask removal guided by face attributes, on a VAE-GAN with a reconstructive and a generative path.

Sizes that it leaves open are PICNet's. docs/papers.md lists the departures.
"""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
from keras import layers, ops

from tf_faceinpaint.attributes import ATTRIBUTES
from tf_faceinpaint.generator_interface import LATENT_SIZE
from tf_faceinpaint.layers import Composite, Tensor, blanks, register
from tf_faceinpaint.layers.resample import enlarge
from tf_faceinpaint.layers.residual import SLOPE, DoublingBlock, ResidualBlock
from tf_faceinpaint.layers.short_long_attention import ShortLongAttention, ShortTermAttention
from tf_faceinpaint.layers.spectral import SpectralConv
from tf_faceinpaint.models.base import Model
from tf_faceinpaint.models.generator import Generator, Guide

SEVEN = ATTRIBUTES[:7]


class Gaussian(NamedTuple):
    mean: Tensor
    spread: Tensor

    def draw(self, noise: Tensor) -> Tensor:
        return self.mean + self.spread * noise


@register
class ResidualEncoder(Composite):
    """Eq. 1, five levels that each halve the side: the third one's map, for the attention, and the last one's."""

    def __init__(self, width: int, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        plan = ((1, 1), (1, 2), (2, 4), (4, 4), (4, 4))
        self.blocks = [
            ResidualBlock(hidden * width, out * width, halve=True, first=i == 0, name=f"block{i}")
            for i, (hidden, out) in enumerate(plan)
        ]

    def call(self, x: Tensor, training: bool = False) -> tuple[Tensor, Tensor]:
        maps = [x := block(x, training=training) for block in self.blocks]
        return maps[2], maps[4]


@register
class DistributionNet(Composite):
    """Eq. 4: a map to the mean and the standard deviation of a latent of its size."""

    def __init__(self, width: int, depth: int, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.blocks = [ResidualBlock(width, n * width, name=f"block{i}") for i, n in enumerate([1] * (depth - 1) + [2])]

    def call(self, x: Tensor, training: bool = False) -> Sequence[Tensor]:
        for block in self.blocks:
            x = block(x, training=training)
        mean, spread = ops.split(ops.cast(x, "float32"), 2, -1)
        return mean, ops.softplus(spread) + 1e-4


@register
class AttributeVae(Generator):
    """The ablations (section 4.4): without `attributes`; and `swap`, which gives them to the posterior alone."""

    attribute_names = SEVEN

    def __init__(
        self,
        side: Literal[32, 64, 128, 256] = 256,
        width: int = 32,
        attributes: bool = True,
        swap: bool = False,
        name: str = "attribute_vae",
        **kwargs: Any,
    ) -> None:
        super().__init__(name=name, **kwargs)
        self.side, self.has_attributes, self.swap = side, attributes, swap
        self.uses = ("attributes", "variation") if attributes and not swap else ("variation",)
        self.latent_shape = (side // 32, side // 32, 4 * width)
        self.encoder = ResidualEncoder(width, name="encoder")
        if attributes:
            self.attribute_hidden = layers.Dense(4 * width, name="attribute_hidden")
            self.attribute_map = layers.Dense(int(np.prod(self.latent_shape)), name="attribute_map")
        self.posterior = DistributionNet(4 * width, 1, name="posterior")
        self.prior = DistributionNet(4 * width, 7, name="prior")
        self.from_latent = ResidualBlock(4 * width, 4 * width, name="from_latent")
        self.doublings = [DoublingBlock(n * width, name=f"up{i}") for i, n in enumerate((4, 4, 4, 2, 1))]
        self.attention = ShortLongAttention(4 * width, name="attention")
        self.to_rgb = SpectralConv(3, padding="valid", name="to_rgb")
        self.spreading = self.add_weight(
            (LATENT_SIZE, int(np.prod(self.latent_shape))), unit_columns, trainable=False, name="spreading"
        )

    def build(self, input_shape: object = None) -> None:
        super().build()
        picture, hole = (blanks(self.side, n, self.compute_dtype) for n in (3, 1))
        self.reconstructive(picture, hole, ops.zeros((picture.shape[0], len(ATTRIBUTES))))

    def with_attributes(self, z: Tensor, attributes: Tensor) -> Tensor:
        """Eq. 2 and 3: Z_attr, of the shape of `z`, is added to it."""
        hidden = ops.leaky_relu(self.attribute_hidden(attributes[:, : len(SEVEN)]), SLOPE)
        return z + ops.reshape(self.attribute_map(hidden), (-1, *self.latent_shape))

    def generative(self, masked: Tensor, attributes: Tensor, training: bool = False) -> tuple[Gaussian, Tensor, Tensor]:
        """From I_m: the prior p(z | I_m), and the two maps that the decoder takes on either path."""
        encoded, z_m = self.encoder(masked, training=training)
        z_m = self.with_attributes(z_m, attributes) if "attributes" in self.uses else z_m
        return Gaussian(*self.prior(z_m, training=training)), z_m, encoded

    def reconstructive(self, image: Tensor, hole: Tensor, attributes: Tensor, training: bool = False) -> Gaussian:
        """From I_c, the hidden pixels: the posterior q(z | I_c). Training alone has them."""
        _, z_c = self.encoder(image * hole, training=training)
        z_c = self.with_attributes(z_c, attributes) if self.has_attributes and self.swap else z_c
        return Gaussian(*self.posterior(z_c, training=training))

    def decode(self, z: Tensor, z_m: Tensor, encoded: Tensor, hole: Tensor, training: bool = False) -> Tensor:
        x = self.from_latent(z, training=training) + z_m
        for index, doubling in enumerate(self.doublings):
            x = doubling(x, training=training)
            x = self.attention(x, encoded, hole, training=training) if index == 1 else x
        x = ops.pad(ops.leaky_relu(x, SLOPE), [(0, 0), (1, 1), (1, 1), (0, 0)], "reflect")
        return ops.tanh(ops.cast(self.to_rgb(x, training=training), "float32"))

    def fill(
        self,
        image: Tensor,
        hole: Tensor,
        attributes: Tensor,
        variation: Tensor,
        guide: Guide | None = None,
        training: bool = False,
    ) -> Tensor:
        masked, hole = self.at_own_side(image, hole)
        prior, z_m, encoded = self.generative(masked, attributes, training)
        noise = ops.matmul(ops.cast(variation, "float32"), ops.cast(self.spreading, "float32"))
        z = prior.draw(ops.reshape(noise, (-1, *self.latent_shape)))
        return enlarge(self.decode(z, z_m, encoded, hole, training), image)


def unit_columns(shape: tuple[int, int], dtype: str | None = None) -> Tensor:
    """Spreads a variation vector over the latent so that each element's noise is standard normal."""
    matrix = np.random.default_rng(0).normal(size=shape)
    return ops.convert_to_tensor(matrix / np.linalg.norm(matrix, axis=0), dtype)


@register
class ResidualCritic(Model):
    """D_r or D_g (section 3.2): a picture to a map of scores."""

    def __init__(self, width: int = 32, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        plan = ((1, 1), (1, 2), (2, 4), (4, 4), (4, 4), (4, 4))
        self.blocks = [
            ResidualBlock(hidden * width, out * width, halve=i < 5, first=i == 0, name=f"block{i}")
            for i, (hidden, out) in enumerate(plan)
        ]
        self.attention = ShortTermAttention(4 * width, name="attention")
        self.score = SpectralConv(1, name="score")

    def call(self, x: Tensor, training: bool = False) -> Tensor:
        for index, block in enumerate(self.blocks):
            x = block(x, training=training)
            x = self.attention(x) if index == 2 else x
        scores = ops.cast(self.score(ops.leaky_relu(x, SLOPE), training=training), "float32")
        return scores[:, 1:-1, 1:-1] if scores.shape[1] > 2 else scores  # none that saw padding
