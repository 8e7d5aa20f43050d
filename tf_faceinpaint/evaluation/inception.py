"""Inception v3 (Szegedy et al., 2016) up to its pooled features, for FID and KID, from torchvision's arrays."""

from collections.abc import Mapping

import tensorflow as tf

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.layers import Tensor

REPOSITORY = "timm/inception_v3.tv_in1k"
SIDE = 299


class Inception:
    def __init__(self, stored: Mapping[str, Array]) -> None:
        self.stored = stored
        self._features = tf.function(self.features, autograph=False)

    def __call__(self, picture: Array) -> Array:
        return self._features(picture[None]).numpy()[0]

    def conv(self, x: Tensor, name: str, stride: int = 1, padding: str = "SAME") -> Tensor:
        gain, shift, mean, variance = (
            self.stored[f"{name}.bn.{key}"] for key in ("weight", "bias", "running_mean", "running_var")
        )
        gain = gain / (variance + 1e-3) ** 0.5
        kernel = self.stored[f"{name}.conv.weight"].transpose(2, 3, 1, 0) * gain
        return tf.nn.relu(tf.nn.bias_add(tf.nn.conv2d(x, kernel, stride, padding), shift - mean * gain))

    def branch(self, x: Tensor, name: str, halving: bool) -> list[Tensor]:
        """Its convolutions are numbered, and the last may fork in two. In a halving block the last one strides."""
        keys = sorted(key.removesuffix(".conv.weight") for key in self.stored if key.endswith(".conv.weight"))
        steps = [key for key in keys if key == name or key.startswith(f"{name}_")]
        ends = 2 if steps[-1][-1] == "b" else 1
        for step in steps[:-ends]:
            x = self.conv(x, step)
        return [self.conv(x, step, *((2, "VALID") if halving else (1, "SAME"))) for step in steps[-ends:]]

    def block(self, x: Tensor, name: str, branches: str, halving: bool = False) -> Tensor:
        parts = [part for kind in branches.split() for part in self.branch(x, f"Mixed_{name}.branch{kind}", halving)]
        if halving:
            return tf.concat([*parts, tf.nn.max_pool2d(x, 3, 2, "VALID")], -1)
        pooled = tf.nn.avg_pool2d(tf.pad(x, [(0, 0), (1, 1), (1, 1), (0, 0)]), 3, 1, "VALID")
        return tf.concat([*parts, self.conv(pooled, f"Mixed_{name}.branch_pool")], -1)

    def features(self, pictures: Tensor) -> Tensor:
        x = self.conv(tf.image.resize(pictures, (SIDE, SIDE)) / 127.5 - 1, "Conv2d_1a_3x3", 2, "VALID")
        x = tf.nn.max_pool2d(self.conv(self.conv(x, "Conv2d_2a_3x3", 1, "VALID"), "Conv2d_2b_3x3"), 3, 2, "VALID")
        x = tf.nn.max_pool2d(self.conv(self.conv(x, "Conv2d_3b_1x1"), "Conv2d_4a_3x3", 1, "VALID"), 3, 2, "VALID")
        for name in ("5b", "5c", "5d"):
            x = self.block(x, name, "1x1 5x5 3x3dbl")
        x = self.block(x, "6a", "3x3 3x3dbl", halving=True)
        for name in ("6b", "6c", "6d", "6e"):
            x = self.block(x, name, "1x1 7x7 7x7dbl")
        x = self.block(x, "7a", "3x3 7x7x3", halving=True)
        for name in ("7b", "7c"):
            x = self.block(x, name, "1x1 3x3 3x3dbl")
        return tf.reduce_mean(x, (1, 2))
