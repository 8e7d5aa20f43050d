"""The attention of `mobile`: paper 1's contextual and reference attention, between positions in place of patches."""

from typing import Any

import keras
import numpy as np
from keras import layers, ops

from tf_faceinpaint.layers import Tensor, register

HEAD_WIDTH = 32
HIDDEN_PENALTY = 30.0  # taken from the score of a source position that lies wholly in the hole


def plane_waves(shape: tuple[int, int], dtype: str | None = None) -> Tensor:
    """A position code for a square map, under which near positions start out alike."""
    count, width = shape
    side = round(count**0.5)
    places = np.stack(np.divmod(np.arange(count), side), -1) / side
    phases = places @ np.random.default_rng(0).normal(0, 8, (2, width // 2))
    return ops.convert_to_tensor(2 * np.stack([np.sin(phases), np.cos(phases)], -1).reshape(shape), dtype)


def pointwise(dense: layers.Dense, x: Tensor) -> Tensor:
    """As a convolution: a dense layer would move the positions into the batch axis, which GPU delegates mishandle."""
    return ops.conv(x, ops.reshape(dense.kernel, (1, 1, *dense.kernel.shape))) + dense.bias


@register
class CosineAttention(keras.Layer):
    """Each position of `x` gathers from the positions of `source`, a map of the same size, that resemble it."""

    def __init__(self, heads: int, value_width: int, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.heads, self.value_width = heads, value_width

    def build(self, x_shape: tuple[int, ...], source_shape: tuple[int, ...]) -> None:
        def dense(name: str, inputs: int, outputs: int) -> layers.Dense:
            layer = layers.Dense(outputs, dtype=self.dtype_policy, name=name)
            layer.build((None, inputs))
            return layer

        _, height, width, channels = x_shape
        self.count, key_width = height * width, self.heads * HEAD_WIDTH
        self.query = dense("query", channels, key_width)
        self.key = dense("key", source_shape[-1], key_width)
        self.value = dense("value", source_shape[-1], self.value_width)
        self.out = dense("out", self.value_width, channels)
        self.position = self.add_weight((self.count, key_width), plane_waves, name="position")
        self.log_scale = self.add_weight((), keras.initializers.Constant(2.5), name="log_scale")

    def by_head(self, rows: Tensor) -> Tensor:
        return ops.transpose(
            ops.reshape(rows, (-1, self.count, self.heads, rows.shape[-1] // self.heads)), (0, 2, 1, 3)
        )

    def directions(self, rows: Tensor) -> Tensor:
        """In float32: sums of squares and scaled scores overflow float16."""
        rows = ops.reshape(rows, (-1, *self.position.shape)) + ops.expand_dims(self.position, 0)
        rows = ops.cast(self.by_head(rows), "float32")
        return rows * ops.rsqrt(ops.sum(rows * rows, -1, keepdims=True) + 1e-4)

    def call(self, x: Tensor, source: Tensor, hidden: Tensor | None = None) -> Tensor:
        """`hidden` is how much of each source position lies in the hole, from 0 to 1."""
        queries = self.directions(pointwise(self.query, x)) * ops.exp(ops.cast(self.log_scale, "float32"))
        scores = ops.matmul(queries, ops.swapaxes(self.directions(pointwise(self.key, source)), 2, 3))
        if hidden is not None:
            scores -= HIDDEN_PENALTY * ops.cast(ops.reshape(hidden, (-1, 1, 1, self.count)), "float32")
        gathered = ops.matmul(
            ops.cast(ops.softmax(scores), self.compute_dtype), self.by_head(pointwise(self.value, source))
        )
        return pointwise(self.out, ops.reshape(ops.swapaxes(gathered, 1, 2), (-1, *x.shape[1:3], self.value_width)))
