"""Spectral normalisation (Miyato et al., 2018).

Keras's own wrapper overwrites the kernel with its normalised value, so no gradient passes through the division.
"""

from typing import Any

import keras
from keras import ops

from tf_faceinpaint.layers import Tensor, register


def unit(vector: Tensor) -> Tensor:
    return vector * ops.rsqrt(ops.sum(vector * vector) + 1e-24)


@register
class SpectralConv(keras.Layer):
    """A convolution whose kernel, as a matrix with a column for each output, has a largest singular value of 1.

    Each training call makes one power iteration. It reads the weights alone, so replicas stay alike.
    """

    def __init__(
        self,
        width: int,
        kernel_size: int = 3,
        stride: int = 1,
        padding: str = "same",
        transposed: bool = False,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.width, self.kernel_size, self.stride = width, kernel_size, stride
        self.padding, self.transposed = padding, transposed

    def build(self, shape: tuple[int, ...]) -> None:
        size = (self.kernel_size, self.kernel_size, shape[-1], self.width)
        self.kernel = self.add_weight(size, "lecun_uniform", autocast=False, name="kernel")
        self.bias = self.add_weight((self.width,), "zeros", name="bias")
        self.direction = self.add_weight(
            (1, self.width), "random_normal", trainable=False, autocast=False, name="direction"
        )

    def normalised_kernel(self, training: bool = False) -> Tensor:
        matrix = ops.reshape(self.kernel, (-1, self.width))
        left = ops.stop_gradient(unit(ops.matmul(self.direction, ops.transpose(matrix))))
        stretched = ops.matmul(left, matrix)
        right = ops.stop_gradient(unit(stretched))
        if training:
            self.direction.assign(right)
        return self.kernel / ops.sum(stretched * right)

    def call(self, x: Tensor, training: bool = False) -> Tensor:
        kernel = ops.cast(self.normalised_kernel(training), self.compute_dtype)
        if self.transposed:
            return ops.conv_transpose(x, ops.swapaxes(kernel, 2, 3), self.stride, self.padding) + self.bias
        return ops.conv(x, kernel, self.stride, self.padding) + self.bias
