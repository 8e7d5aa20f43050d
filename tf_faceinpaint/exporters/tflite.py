"""Keras to TFLite: built-in ops only."""

import tempfile
from collections.abc import Mapping
from typing import Any

import keras
import tensorflow as tf

from tf_faceinpaint.detection.face_segmenter import ROI_SIZE
from tf_faceinpaint.exporters.signatures import save, signatures
from tf_faceinpaint.generator_interface import IMAGE_SIZE
from tf_faceinpaint.models.generator import Generator

INPUT_SIDES = {"detector": None, "segmenter": ROI_SIZE, "classifier": IMAGE_SIZE}


def convert(model: keras.Model, functions: Mapping[str, Any], precision: str = "float16") -> bytes:
    """One file in which the signatures share `model`'s weights, stored at `precision`."""
    with tempfile.TemporaryDirectory() as folder:
        save(model, functions, folder)
        converter = tf.lite.TFLiteConverter.from_saved_model(folder, signature_keys=list(functions))
        converter.optimizations = [] if precision == "float32" else [tf.lite.Optimize.DEFAULT]
        converter.target_spec.supported_types = [tf.float16] if precision == "float16" else []
        return bytes(converter.convert())


def convert_model(model: keras.Model, precision: str = "float16") -> bytes:
    if isinstance(model, Generator):
        return convert(model, signatures(model, 1), precision)
    spec = tf.TensorSpec((1, INPUT_SIDES[model.name], INPUT_SIDES[model.name], 3), name="image")
    return convert(model, {"serving_default": tf.function(model.__call__, input_signature=[spec])}, precision)
