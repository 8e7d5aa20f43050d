"""Gated convolutions: paper 1's, and the cheaper one of `mobile`."""

from typing import Any

import keras
import numpy as np
from keras import layers, ops

from tf_faceinpaint.layers import Composite, Tensor, register


@register
class GatedConv(Composite):
    """Paper 1, eq. 4 to 6: ELU of one convolution times the sigmoid of another. A `dilation` spreads both kernels."""

    def __init__(self, width: int, kernel_size: int = 3, stride: int = 1, dilation: int = 1, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.conv = layers.Conv2D(
            2 * width,
            kernel_size,
            stride,
            "same",
            dilation_rate=dilation,
            # A half-open gate halves the signal, and no norm restores it.
            kernel_initializer=keras.initializers.VarianceScaling(4),
            dtype=self.dtype_policy,
            name="conv",
        )

    def call(self, x: Tensor) -> Tensor:
        features, gate = ops.split(self.conv(x), 2, -1)
        return ops.elu(features) * ops.sigmoid(gate)


@register
class StyledGatedConv(keras.Layer):
    """A gated convolution (paper 1) made cheap: the features are 3x3 and normalised, their gate only 1x1.

    If `styled`, a vector scales and shifts each feature before the activation.
    """

    def __init__(self, width: int, stride: int = 1, dilation: int = 1, styled: bool = False, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.width, self.stride = width, stride
        policy = self.dtype_policy
        self.feature = layers.Conv2D(
            width, 3, stride, "same", dilation_rate=dilation, use_bias=False, dtype=policy, name="feature"
        )
        self.norm = layers.BatchNormalization(momentum=0.98, dtype=policy, name="norm")
        self.gate = layers.Conv2D(width, 1, stride, activation="sigmoid", dtype=policy, name="gate")
        self.film = layers.Dense(2 * width, kernel_initializer="zeros", dtype=policy, name="film") if styled else None

    def build(self, x_shape: tuple[int | None, ...], style_shape: tuple[int | None, ...] | None = None) -> None:
        self.feature.build(x_shape)
        self.norm.build(self.feature.compute_output_shape(x_shape))
        self.gate.build(x_shape)
        if self.film is not None:
            self.film.build(style_shape)

    def call(self, x: Tensor, style: Tensor | None = None, training: bool = False) -> Tensor:
        features = self.norm(self.feature(x), training=training)
        if self.film is not None:
            change = ops.reshape(self.film(style), (-1, 1, 1, 2 * self.width))
            features = features * (1 + change[..., : self.width]) + change[..., self.width :]
        if self.stride == 1:
            return ops.elu(features) * self.gate(x)
        # A strided 1x1 convolution crashes oneDNN's gradient, and LiteRT's WebGPU delegate drops its stride.
        corner = np.eye(self.stride**2, 1).reshape(self.stride, self.stride, 1, 1)
        kernel = self.gate.kernel * ops.convert_to_tensor(corner, self.compute_dtype)
        return ops.elu(features) * ops.sigmoid(ops.conv(x, kernel, self.stride) + self.gate.bias)
