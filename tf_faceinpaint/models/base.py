"""The class that every model extends, and the precision in which one is made."""

import contextlib
from collections.abc import Iterator
from typing import Any

import keras

from tf_faceinpaint.layers import Composite


class Model(Composite, keras.Model):
    def __new__(cls, *args: Any, **kwargs: Any) -> "Model":
        """`keras.Model` hides its arguments from the automatic config, so a saved one would load at default sizes."""
        return keras.Layer.__new__(cls, *args, **kwargs)


@contextlib.contextmanager
def dtype_policy(name: str) -> Iterator[None]:
    before = keras.config.dtype_policy()
    keras.config.set_dtype_policy(name)
    try:
        yield
    finally:
        keras.config.set_dtype_policy(before)
