"""Keras layers, written in `keras.ops` so that any backend runs them."""

from typing import Any, TypeVar

import keras

#: A tensor of whichever backend Keras runs on.
Tensor = Any

T = TypeVar("T", bound=type)


class Composite(keras.Layer):
    """A layer that needs no input's shape for weights of its own. Its children make theirs when first called."""

    def build(self, input_shape: object = None) -> None:
        """Without a `build` of its own Keras would trace `call` first, once for each level of nesting."""


def blanks(side: int, channels: int = 3, dtype: str | None = None) -> Tensor:
    """A batch to build a network on. It has two pictures: on one, oneDNN takes seconds a layer without AVX-512."""
    return keras.ops.zeros((2, side, side, channels), dtype)


def register(cls: T) -> T:
    """Let `.keras` files name this class."""
    keras.saving.register_keras_serializable("tf_faceinpaint")(cls)
    return cls
