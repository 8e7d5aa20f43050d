"""Paper 1's reference and contextual attention (section 3.4), as slices and matrix products: TFLite has no patch op."""

from typing import Any

import keras
import numpy as np
from keras import ops

from tf_faceinpaint.layers import Tensor, register
from tf_faceinpaint.layers.resample import fold_pixels, shrink, shrink_hole, unfold_pixels

SHIFTS = [(down, right) for down in range(3) for right in range(3)]


def patches(x: Tensor) -> Tensor:
    """A row for each position of a square map: the 3x3 patch around it, with zeros beyond the edge."""
    _, side, _, channels = x.shape
    padded = ops.pad(x, [(0, 0), (1, 1), (1, 1), (0, 0)])
    shifted = [padded[:, down : down + side, right : right + side] for down, right in SHIFTS]
    return ops.reshape(ops.concatenate(shifted, -1), (-1, side * side, 9 * channels))


def paste(rows: Tensor, side: int) -> Tensor:
    """The inverse of `patches`: each patch is laid around its position, and overlaps are averaged."""
    parts = ops.split(ops.reshape(rows, (-1, side, side, rows.shape[-1])), 9, -1)
    first, *rest = (
        ops.pad(part, [(0, 0), (down, 2 - down), (right, 2 - right), (0, 0)])
        for part, (down, right) in zip(parts, SHIFTS, strict=True)
    )
    overlaps = np.convolve(np.ones(side), np.ones(3))[1:-1]
    return sum(rest, first)[:, 1:-1, 1:-1] * (1 / np.outer(overlaps, overlaps)[..., None]).astype(np.float32)


class PatchAttention(keras.Layer):
    """Patches are matched on maps shrunk by `rate`, and pasted at full size. `scale` sharpens the softmax."""

    def __init__(self, rate: int = 2, scale: float = 30.0, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.rate, self.scale = rate, scale

    def borrow(self, x: Tensor, source: Tensor, hidden: Tensor | None = None) -> Tensor:
        """`x` rebuilt from the patches of `source` that do not touch `hidden`. In float32: float16 overflows."""
        side = x.shape[1] // self.rate
        x, source = ops.cast(x, "float32"), ops.cast(source, "float32")
        queries, keys = (patches(shrink(t, side)) for t in (x, source))
        queries, keys = (t * ops.rsqrt(ops.maximum(ops.sum(t * t, -1, keepdims=True), 1e-4)) for t in (queries, keys))
        scores = self.scale * ops.matmul(queries, ops.swapaxes(keys, 1, 2))  # eq. 7 and 8
        if hidden is None:
            weights = ops.softmax(scores)
        else:
            touched = ops.max_pool(shrink_hole(ops.cast(hidden, "float32"), side), 3, 1, "same")
            touched = ops.reshape(touched, (-1, 1, side * side))
            weights = ops.softmax(scores - (2 * self.scale + 30) * touched) * (1 - touched)
        pasted = paste(ops.matmul(weights, patches(fold_pixels(source, self.rate))), side)
        return ops.cast(unfold_pixels(pasted, self.rate), self.compute_dtype)


@register
class ReferenceAttention(PatchAttention):
    """Section 3.4.1: inside the hole, `x` is replaced by the reference's patches that resemble it."""

    def call(self, x: Tensor, reference: Tensor, hole: Tensor) -> Tensor:
        hole = shrink_hole(hole, x.shape[1])
        return self.borrow(x * hole, reference) * hole + x * (1 - hole)  # F_r = F_h^o + F_q


@register
class ContextualAttention(PatchAttention):
    """Section 3.4.2: `x` is rebuilt from its own known patches. The hole never matches itself."""

    def call(self, x: Tensor, hole: Tensor) -> Tensor:
        return self.borrow(x, x, hole)
