"""`mobile`: one U-Net with paper 1's gates and reference attention, steered by paper 2's attributes and latent."""

from collections.abc import Sequence
from typing import Any

import keras
from keras import layers, ops

from tf_faceinpaint.layers import Composite, Tensor, register
from tf_faceinpaint.layers.cosine_attention import CosineAttention
from tf_faceinpaint.layers.gated import StyledGatedConv
from tf_faceinpaint.layers.resample import enlarge, shrink, unfold_pixels
from tf_faceinpaint.models.generator import Generator, Guide

DEFAULT_WIDTH = 32
DEFAULT_STYLE_WIDTH = 256
#: The channel count of each encoder level, from 128 px down to 8 px, as a multiple of `width`.
ENCODER_WIDTH_MULTIPLIERS = (1, 1.5, 3, 5, 8)


def first_rows(x: Tensor, like: Tensor) -> Tensor:
    """In training only the first rows of a batch have a reference."""
    return x if x.shape[0] == like.shape[0] else x[: like.shape[0]]


def padded(x: Tensor, like: Tensor) -> Tensor:
    """The inverse of `first_rows`, with zeros for the rest."""
    if x.shape[0] == like.shape[0]:
        return x
    return ops.pad(x, [(0, like.shape[0] - x.shape[0])] + [(0, 0)] * (len(x.shape) - 1))


@register
class Encoder(Composite):
    """RGB and a hole plane to maps of side 128 down to 8, and a summary. Photo and reference share it."""

    def __init__(self, width: int = DEFAULT_WIDTH, style_width: int = DEFAULT_STYLE_WIDTH, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        level_widths = [int(multiplier * width) for multiplier in ENCODER_WIDTH_MULTIPLIERS]
        self.halvings = [StyledGatedConv(filters, 2, name=f"down{i}") for i, filters in enumerate(level_widths)]
        self.residuals = [StyledGatedConv(filters, name=f"same{i}") for i, filters in enumerate(level_widths[1:], 1)]
        self.squeeze = StyledGatedConv(2 * width, 2, name="squeeze")
        self.flatten = layers.Flatten()
        self.summary = layers.Dense(style_width, "elu", name="summary")

    def call(self, x: Tensor, training: bool = False) -> tuple[list[Tensor], Tensor]:
        maps = []
        for halving, residual in zip(self.halvings, [None, *self.residuals], strict=True):
            x = halving(x, training=training)
            x = x if residual is None else x + residual(x, training=training)
            maps.append(x)
        return maps, self.summary(self.flatten(self.squeeze(x, training=training)))


@register
class DecoderLevel(Composite):
    """Doubles the side, adds the encoder's map, and refines. With `heads`, it attends after its first block."""

    def __init__(
        self, width: int, dilations: Sequence[int], heads: int = 0, value_width: int = 0, **kwargs: Any
    ) -> None:
        super().__init__(**kwargs)
        self.lift = layers.Conv2D(width, 1, name="lift")
        self.skip = layers.Conv2D(width, 1, name="skip")
        self.blocks = [
            StyledGatedConv(width, dilation=d, styled=True, name=f"block{i}") for i, d in enumerate(dilations)
        ]
        self.attentions = [CosineAttention(heads, value_width, name=name) for name in ("context", "reference") if heads]

    def call(
        self,
        x: Tensor,
        own: Tensor,
        style: Tensor,
        hole: Tensor | None = None,
        guide: Tensor | None = None,
        training: bool = False,
    ) -> Tensor:
        x = enlarge(self.lift(x), own, training) + self.skip(own)
        x = x + self.blocks[0](x, style, training=training)
        if self.attentions:
            to_context, to_reference = self.attentions
            borrowed = to_context(x, own, shrink(hole, own.shape[1]))
            if guide is not None:
                borrowed += padded(to_reference(first_rows(x, guide), guide), x)
            x = x + borrowed
        for block in self.blocks[1:]:
            x = x + block(x, style, training=training)
        return x


@register
class Mobile(Generator):
    """`fill` is `encoder`, `trunk` and `head` in turn; training runs `head` on a window around the hole.

    Args:
        width: The channel count at 128 px. The channel counts of all other levels are proportional to it.
        style_width: The length of the style vector that modulates the decoder, and of the reference's `code`.
        name: The model's name, which its manifest records.
    """

    uses = ("reference", "attributes", "variation")

    def __init__(
        self, width: int = DEFAULT_WIDTH, style_width: int = DEFAULT_STYLE_WIDTH, name: str = "mobile", **kwargs: Any
    ) -> None:
        super().__init__(name=name, **kwargs)
        self.style_width = style_width
        self.encoder = Encoder(width, style_width, name="encoder")
        self.from_own = layers.Dense(style_width, name="from_own")
        self.from_reference = layers.Dense(style_width, name="from_reference")
        loud = keras.initializers.RandomNormal(stddev=0.3)
        self.from_attributes = layers.Dense(style_width, kernel_initializer=loud, name="from_attributes")
        self.from_variation = layers.Dense(style_width, use_bias=False, name="from_variation")
        self.style = layers.Dense(style_width, "elu", name="style")
        core_width = int(ENCODER_WIDTH_MULTIPLIERS[-1] * width)
        self.core = [StyledGatedConv(core_width, dilation=i + 1, styled=True, name=f"core{i}") for i in range(2)]
        self.levels = [
            DecoderLevel(6 * width, (1, 2, 4, 1), heads=4, value_width=4 * width, name="level16"),
            DecoderLevel(4 * width, (1, 2, 1), heads=1, value_width=2 * width, name="level32"),
            DecoderLevel(2 * width, (1, 1), name="level64"),
            DecoderLevel(width, (1, 1), name="level128"),
        ]
        self.to_rgb = layers.Conv2D(12, 3, padding="same", kernel_initializer="zeros", name="to_rgb")

    def encode(self, reference: Tensor, training: bool = False) -> Guide:
        return self.guide_of(*self.encoder(with_hole_plane(reference), training=training))

    def guide_of(self, maps: Sequence[Tensor], summary: Tensor) -> Guide:
        return {"code": self.from_reference(summary), "map16": maps[3], "map32": maps[2]}

    def fill(
        self,
        image: Tensor,
        hole: Tensor,
        attributes: Tensor,
        variation: Tensor,
        guide: Guide | None = None,
        training: bool = False,
    ) -> Tensor:
        maps, summary = self.encoder(with_hole_plane(image, hole), training=training)
        x, style = self.trunk(maps, self.code(summary, attributes, guide), variation, hole, guide, training)
        return self.head(x, maps[1], maps[0], style, training)

    def code(self, summary: Tensor, attributes: Tensor, guide: Guide | None) -> Tensor:
        """All that is known of the face."""
        code = self.from_own(summary) + self.from_attributes(attributes)
        return code + padded(guide["code"], code) if guide else code

    def trunk(
        self,
        maps: Sequence[Tensor],
        code: Tensor,
        variation: Tensor,
        hole: Tensor,
        guide: Guide | None,
        training: bool,
    ) -> tuple[Tensor, Tensor]:
        """The decoder's map of side 32, and the style that steers every block."""
        x, style = maps[4], self.style(ops.elu(code + self.from_variation(variation)))
        for block in self.core:
            x = x + block(x, style, training=training)
        map16, map32 = (guide["map16"], guide["map32"]) if guide else (None, None)
        x = self.levels[0](x, maps[3], style, hole, map16, training=training)
        return self.levels[1](x, maps[2], style, hole, map32, training=training), style

    def head(self, x: Tensor, own64: Tensor, own128: Tensor, style: Tensor, training: bool) -> Tensor:
        for level, own in zip(self.levels[2:], (own64, own128), strict=True):
            x = level(x, own, style, training=training)
        return ops.tanh(ops.cast(unfold_pixels(self.to_rgb(x)), "float32"))


def with_hole_plane(image: Tensor, hole: Tensor | None = None) -> Tensor:
    """The encoder's input."""
    if hole is None:
        return ops.pad(image, [(0, 0), (0, 0), (0, 0), (0, 1)])
    return ops.concatenate([image * (1 - hole), hole], -1)
