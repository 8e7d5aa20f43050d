"""The frozen networks whose maps `mobile`'s losses compare. Each map has unit length at every position."""

import zipfile
from collections.abc import Mapping
from pathlib import Path

import keras
import numpy as np
from keras import layers, ops

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.errors import InputError
from tf_faceinpaint.layers import Tensor, blanks
from tf_faceinpaint.layers.mobilenet import imagenet_scaled
from tf_faceinpaint.layers.resample import resized

VGG_STAGES = {"small": ((0, 2), (5, 7), (10,)), "large": ((0, 2), (5, 7), (10, 12, 14), (17, 19, 21))}
# MobileFaceNet (Chen et al., 2018): the stride of each bottleneck, and those after which a map is taken.
FACE_STRIDES, FACE_MAPS = (2, 1, 1, 1, 1, 2, 1, 1, 1, 1, 1, 1, 2, 1, 1), (4, 11, 14)
FACE_CROP = np.s_[:, 36:220, 49:207]


def unit_length(x: Tensor) -> Tensor:
    x = ops.cast(x, "float32")
    return x * ops.rsqrt(ops.sum(x * x, -1, keepdims=True) + 1e-6)


class Vgg(keras.Layer):
    """VGG-16's relu1_2, relu2_2, and relu3_1 or, if large, relu3_3 and relu4_3; of a picture in [-1, 1], halved."""

    def __init__(self, stored: Mapping[str, Array], size: str = "small") -> None:
        super().__init__(name="vgg")
        self.stages: list[list[layers.Conv2D]] = [[] for _ in VGG_STAGES[size]]
        for convs, indices in zip(self.stages, VGG_STAGES[size], strict=True):
            for index in indices:
                kernel, bias = (stored[f"features.{index}.{key}"] for key in ("weight", "bias"))
                convs.append(conv := layers.Conv2D(len(bias), 3, padding="same", activation="relu"))
                conv.build((None, None, None, kernel.shape[1]))
                conv.set_weights([kernel.transpose(2, 3, 1, 0), bias])

    def call(self, picture: Tensor) -> list[Tensor]:
        x, maps = imagenet_scaled((ops.average_pool(picture, 2, 2) + 1) * 127.5), []
        for index, convs in enumerate(self.stages):
            x = ops.max_pool(x, 2, 2) if index else x
            for conv in convs:
                x = conv(x)
            maps.append(unit_length(x))
        return maps


class IdentityNet(keras.Layer):
    """A MobileFaceNet's maps at 28x24, 14x12 and 7x6, and its embedding, of a frame. docs/training.md has the file."""

    def __init__(self, path: Path) -> None:
        super().__init__(name="identity")
        try:
            with np.load(path) as stored:
                self.arrays = {name: self.add_weight(stored[name].shape, "zeros") for name in stored}
                for name, weight in self.arrays.items():
                    weight.assign(stored[name].astype(np.float32))
            self(blanks(256))
        except (OSError, ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile) as error:
            cause = getattr(error, "strerror", None) or "not the arrays of a MobileFaceNet; see docs/training.md"
            raise InputError(f"{path}: {cause}") from error

    def conv(self, index: int, x: Tensor, stride: int = 1, pad: bool = True) -> Tensor:
        kernel, bias = self.arrays[f"{index}.kernel"], self.arrays[f"{index}.bias"]
        if stride > 1:
            x = ops.pad(x, [(0, 0), (1, 0), (1, 0), (0, 0)])
        padding = "same" if pad and stride == 1 else "valid"
        if kernel.shape[2] == 1:
            x = ops.depthwise_conv(x, ops.swapaxes(kernel, 2, 3), stride, padding) + bias
        else:
            x = ops.conv(x, kernel, stride, padding) + bias
        slope = self.arrays.get(f"{index}.slope")
        return x if slope is None else x * slope + ops.relu(x) * (1 - slope)

    def call(self, frame: Tensor) -> list[Tensor]:
        x, maps = ops.cast(resized(frame[FACE_CROP], (112, 96)), self.compute_dtype), []
        x = self.conv(1, self.conv(0, x, 2))
        for block, stride in enumerate(FACE_STRIDES):
            first = 2 + 3 * block
            y = self.conv(first + 2, self.conv(first + 1, self.conv(first, x), stride))
            x = x + y if stride == 1 else y
            maps += [x] * (block in FACE_MAPS)
        return [unit_length(m) for m in (*maps, self.conv(49, self.conv(48, self.conv(47, x), pad=False)))]
