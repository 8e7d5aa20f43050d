"""Changing a map's size. Four axes throughout, as phone GPUs require."""

from collections.abc import Sequence
from typing import Literal

import cv2
import numpy as np
from keras import ops

from tf_faceinpaint.layers import Tensor


def resized(x: Tensor, size: Sequence[int], method: Literal["bilinear", "area"] = "bilinear") -> Tensor:
    """As two matrix products, for training: XLA cannot compile the gradient of TensorFlow's own resize."""
    (_, height, width, channels), flag = x.shape, cv2.INTER_AREA if method == "area" else cv2.INTER_LINEAR
    down, across = (
        ops.convert_to_tensor(cv2.resize(np.eye(old, dtype=np.float32), (old, new), interpolation=flag), x.dtype)
        for old, new in zip((height, width), size, strict=True)
    )
    rows = ops.matmul(down, ops.reshape(x, (-1, height, width * channels)))
    return ops.reshape(ops.matmul(across, ops.reshape(rows, (-1, width, channels))), (-1, *size, channels))


def enlarge(x: Tensor, like: Tensor, training: bool = False) -> Tensor:
    """`x` resized bilinearly to the height and width of `like`."""
    if x.shape[1:3] == (size := like.shape[1:3]):
        return x
    return resized(x, size) if training else ops.cast(ops.image.resize(ops.cast(x, "float32"), size), x.dtype)


def repeat_pixels(x: Tensor) -> Tensor:
    """Each position becomes four."""
    return unfold_pixels(ops.concatenate([x] * 4, -1))


def shrink(x: Tensor, side: int) -> Tensor:
    """A square map averaged down to `side`, which divides its own."""
    return x if (block := x.shape[1] // side) == 1 else ops.average_pool(x, block, block)


def shrink_hole(hole: Tensor, side: int) -> Tensor:
    """1 wherever any of the hole falls."""
    return hole if (block := hole.shape[1] // side) == 1 else ops.max_pool(hole, block, block)


def unfold_pixels(x: Tensor, block: int = 2) -> Tensor:
    """Depth to space: each position's channels become a square block."""
    _, height, width, channels = x.shape
    rows = ops.transpose(ops.reshape(x, (-1, width, block, channels // block)), (0, 2, 1, 3))
    return ops.reshape(rows, (-1, block * height, block * width, channels // block**2))


def fold_pixels(x: Tensor, block: int = 2) -> Tensor:
    """Space to depth, the inverse of `unfold_pixels`."""
    _, height, width, channels = x.shape
    rows = ops.transpose(ops.reshape(x, (-1, block, width // block, block * channels)), (0, 2, 1, 3))
    return ops.reshape(rows, (-1, height // block, width // block, block**2 * channels))
