"""Paper 2's short+long term attention (section 3.1), as PICNet defines it."""

from typing import Any

from keras import layers, ops

from tf_faceinpaint.layers import Composite, Tensor, register
from tf_faceinpaint.layers.resample import shrink
from tf_faceinpaint.layers.residual import ResidualBlock


@register
class ShortTermAttention(Composite):
    """Self-attention whose queries are also its keys, added through a learned gain that starts at 0."""

    def __init__(self, width: int, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.query = layers.Conv2D(width // 4, 1, dtype=self.dtype_policy, name="query")
        self.short_gain = self.add_weight((), "zeros", name="short_gain")

    def mixing(self, x: Tensor) -> Tensor:
        """How much each position takes from each other. In float32: the scores are unbounded."""
        queries = ops.cast(rows(self.query(x)), "float32")
        return ops.cast(ops.softmax(ops.matmul(queries, ops.swapaxes(queries, 1, 2))), self.compute_dtype)

    def short_term(self, x: Tensor, mixing: Tensor) -> Tensor:
        return x + ops.cast(self.short_gain, x.dtype) * mix(mixing, x)

    def call(self, x: Tensor) -> Tensor:
        return self.short_term(x, self.mixing(x))


@register
class ShortLongAttention(ShortTermAttention):
    """The decoder's attention also carries the encoder's map into the hole; a residual block merges the two."""

    def __init__(self, width: int, **kwargs: Any) -> None:
        super().__init__(width, **kwargs)
        self.long_gain = self.add_weight((), "zeros", name="long_gain")
        self.merge = ResidualBlock(width, width, slope=0.01, dtype=self.dtype_policy, name="merge")

    def call(self, x: Tensor, encoded: Tensor, hole: Tensor, training: bool = False) -> Tensor:  # type: ignore[override]
        mixing, hole = self.mixing(x), shrink(hole, x.shape[1])
        long = (1 - hole) * encoded + ops.cast(self.long_gain, x.dtype) * hole * mix(mixing, encoded)
        return self.merge(ops.concatenate([self.short_term(x, mixing), long], -1), training=training)


def rows(x: Tensor) -> Tensor:
    return ops.reshape(x, (-1, x.shape[1] * x.shape[2], x.shape[3]))


def mix(mixing: Tensor, x: Tensor) -> Tensor:
    return ops.reshape(ops.matmul(mixing, rows(x)), (-1, *x.shape[1:]))
