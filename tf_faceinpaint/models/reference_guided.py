"""Paper 1: Yu, Li and Peng, "Reference-guided face inpainting with reference attention network" (2022).

Sizes that it leaves open are DeepFill v2's. docs/papers.md lists the departures.
"""

from collections.abc import Sequence
from typing import Any, Literal

from keras import layers, ops

from tf_faceinpaint.errors import InputError
from tf_faceinpaint.layers import Composite, Tensor, register
from tf_faceinpaint.layers.gated import GatedConv
from tf_faceinpaint.layers.patch_attention import ContextualAttention, ReferenceAttention
from tf_faceinpaint.layers.resample import enlarge, repeat_pixels, shrink
from tf_faceinpaint.layers.spectral import SpectralConv
from tf_faceinpaint.models.base import Model
from tf_faceinpaint.models.generator import Generator, Guide

# Gated convolutions as (multiple of the base width, kernel, stride, dilation).
PLAIN = (4, 3, 1, 1)
DOWN = ((1, 5, 1, 1), (2, 3, 2, 1), (2, 3, 1, 1), (4, 3, 2, 1), PLAIN)
NARROW_DOWN = ((1, 5, 1, 1), (1, 3, 2, 1), (2, 3, 1, 1), (4, 3, 2, 1), PLAIN)
DILATED = tuple((4, 3, 1, dilation) for dilation in (2, 4, 8, 16))


@register
class GatedStack(Composite):
    def __init__(self, width: int, plan: Sequence[Sequence[int]], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.convs = [GatedConv(times * width, *shape, name=f"gated{i}") for i, (times, *shape) in enumerate(plan)]

    def call(self, x: Tensor) -> Tensor:
        for conv in self.convs:
            x = conv(x)
        return x


@register
class GatedDecoder(Composite):
    """Two doublings, to RGB in [-1, 1]."""

    def __init__(self, width: int, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        widths = (4 * width, 4 * width, 2 * width, 2 * width, width, width // 2)
        self.convs = [GatedConv(n, name=f"gated{i}") for i, n in enumerate(widths)]
        self.to_rgb = layers.Conv2D(3, 3, padding="same", activation="tanh", name="to_rgb")

    def call(self, x: Tensor) -> Tensor:
        for index, conv in enumerate(self.convs):
            x = conv(repeat_pixels(x) if index in (2, 4) else x)
        return self.to_rgb(x)


@register
class ReferenceGuided(Generator):
    """A coarse net (section 3.3), and a refinement net of three branches (3.4). The switches are the ablations (5)."""

    def __init__(
        self,
        side: Literal[32, 64, 128, 256] = 256,
        width: int = 24,
        reference: bool = True,
        refine: bool = True,
        dilated_branch: bool = True,
        contextual_branch: bool = True,
        reference_branch: bool = True,
        softmax_scale: float = 30.0,
        name: str = "reference_guided",
        **kwargs: Any,
    ) -> None:
        super().__init__(name=name, **kwargs)
        self.side, self.uses = side, ("reference",) if reference else ()
        self.coarse_encoder = GatedStack(width, DOWN + DILATED, name="coarse_encoder")
        self.coarse_decoder = GatedDecoder(width, name="coarse_decoder")
        self.has_dilated, self.has_contextual = refine and dilated_branch, refine and contextual_branch
        self.has_reference, self.refines = refine and reference and reference_branch, refine
        if self.has_dilated:
            self.dilated = GatedStack(width, NARROW_DOWN + DILATED, name="dilated")
        if self.has_contextual:
            self.before_context = GatedStack(width, NARROW_DOWN, name="before_context")
            self.context_attention = ContextualAttention(scale=softmax_scale, name="context_attention")
            self.after_context = GatedStack(width, (PLAIN, PLAIN), name="after_context")
        if self.has_reference:
            self.before_reference = GatedStack(width, NARROW_DOWN, name="before_reference")
            self.reference_attention = ReferenceAttention(scale=softmax_scale, name="reference_attention")
            self.after_reference = GatedStack(width, (PLAIN, PLAIN), name="after_reference")
        if refine:
            if not (self.has_dilated or self.has_contextual or self.has_reference):
                raise InputError("the refinement net needs a branch; refine = false leaves the coarse net alone")
            self.decoder = GatedDecoder(width, name="decoder")

    def encode(self, reference: Tensor, training: bool = False) -> Guide:
        """`given` is 1, and training sets it to 0 for the faces that learn to do without a reference."""
        reference = shrink(ops.cast(reference, self.compute_dtype), self.side)
        guide = {"picture": reference, "given": ops.ones_like(reference[:, :1, :1, :1])}
        return guide | ({"features": self.before_reference(reference)} if self.has_reference else {})

    def stages(self, masked: Tensor, hole: Tensor, guide: Guide | None) -> list[Tensor]:
        """I_c and, if it refines, I_o: each with the known pixels put back (algorithm 1)."""
        planes = [masked, hole]
        if self.uses:
            planes += [guide["picture"] * guide["given"] if guide else ops.zeros_like(masked)]
            planes += [ops.ones_like(hole) * guide["given"] if guide else ops.zeros_like(hole)]
        coarse = masked + hole * self.coarse_decoder(self.coarse_encoder(ops.concatenate(planes, -1)))  # G_1
        if not self.refines:
            return [coarse]
        branches = []
        if self.has_reference:
            x = self.before_reference(coarse)
            x = self.reference_attention(x, guide["features"], hole * guide["given"]) if guide else x
            branches.append(self.after_reference(x))  # F_r
        if self.has_contextual:
            branches.append(self.after_context(self.context_attention(self.before_context(coarse), hole)))  # F_c
        if self.has_dilated:
            branches.append(self.dilated(coarse))  # F_dg
        return [coarse, masked + hole * self.decoder(ops.concatenate(branches, -1))]  # G_2

    def fill(
        self,
        image: Tensor,
        hole: Tensor,
        attributes: Tensor,
        variation: Tensor,
        guide: Guide | None = None,
        training: bool = False,
    ) -> Tensor:
        return enlarge(ops.cast(self.stages(*self.at_own_side(image, hole), guide)[-1], "float32"), image)


@register
class PatchCritic(Model):
    """The conditional SN-PatchGAN (section 3.2): five 5x5 convolutions of stride 2, and every output is a score."""

    def __init__(self, width: int = 64, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.convs = [SpectralConv(n * width, 5, 2, name=f"conv{i}") for i, n in enumerate((1, 2, 4, 4, 4))]

    def call(self, image: Tensor, reference: Tensor | None = None, training: bool = False) -> Tensor:
        x = image if reference is None else ops.concatenate([image, reference], -1)
        for conv in self.convs:
            x = ops.leaky_relu(conv(x, training=training), 0.2)
        return ops.cast(x, "float32")
