"""The residual blocks that paper 2 inherits from PICNet. Every convolution is spectrally normalised."""

from typing import Any

from keras import layers, ops

from tf_faceinpaint.layers import Composite, Tensor, register
from tf_faceinpaint.layers.spectral import SpectralConv

SLOPE = 0.1


@register
class ResidualBlock(Composite):
    """Two 3x3 convolutions beside a 1x1 shortcut. The `first` block of a network takes pixels, unactivated."""

    def __init__(
        self, hidden: int, width: int, halve: bool = False, first: bool = False, slope: float = SLOPE, **kwargs: Any
    ) -> None:
        super().__init__(**kwargs)
        self.halve, self.first, self.slope = halve, first, slope
        self.inner = SpectralConv(hidden, dtype=self.dtype_policy, name="inner")
        self.outer = SpectralConv(width, dtype=self.dtype_policy, name="outer")
        self.shortcut = SpectralConv(width, 1, dtype=self.dtype_policy, name="shortcut")

    def call(self, x: Tensor, training: bool = False) -> Tensor:
        y = self.inner(x if self.first else ops.leaky_relu(x, self.slope), training=training)
        y = self.outer(ops.leaky_relu(y, self.slope), training=training)
        if self.halve:
            x, y = ops.average_pool(x, 2, 2), ops.average_pool(y, 2, 2)
        return y + self.shortcut(x, training=training)


@register
class DoublingBlock(Composite):
    """Doubles the side with transposed convolutions; the main path has instance norms."""

    def __init__(self, width: int, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        policy = self.dtype_policy
        self.norms = [layers.GroupNormalization(-1, epsilon=1e-5, dtype=policy, name=f"norm{i}") for i in range(2)]
        self.inner = SpectralConv(width, dtype=policy, name="inner")
        self.outer = SpectralConv(width, stride=2, transposed=True, dtype=policy, name="outer")
        self.shortcut = SpectralConv(width, stride=2, transposed=True, dtype=policy, name="shortcut")

    def call(self, x: Tensor, training: bool = False) -> Tensor:
        y = x
        for norm, conv in zip(self.norms, (self.inner, self.outer), strict=True):
            y = conv(ops.leaky_relu(norm(y), SLOPE), training=training)
        return y + self.shortcut(x, training=training)
