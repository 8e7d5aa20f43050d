"""A Keras model to a model folder."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import keras

from tf_faceinpaint.model_directory import (
    AUXILIARY_WEIGHTS_FILE_NAME,
    TFLITE_FILE_NAME,
    WEIGHTS_FILE_NAME,
    write_manifest,
)
from tf_faceinpaint.models.stored import describe, named_weights, save_arrays
from tf_faceinpaint.utils.atomic_write import write_bytes


def save_folder(
    path: Path,
    model: keras.Model,
    network: Mapping[str, Any],
    licence: str,
    images: int,
    companions: Mapping[str, keras.Variable],
    convert: bool = True,
) -> None:
    """Without `convert`, which needs TensorFlow and takes some seconds, the folder has no TFLite file."""
    description, files = (
        describe(model, network, licence, images),
        [WEIGHTS_FILE_NAME, *[AUXILIARY_WEIGHTS_FILE_NAME] * bool(companions)],
    )
    save_arrays(named_weights(model), path / WEIGHTS_FILE_NAME)
    if companions:
        save_arrays(companions, path / AUXILIARY_WEIGHTS_FILE_NAME)
    write_manifest(path, description, files)
    (path / TFLITE_FILE_NAME).unlink(missing_ok=True)
    if convert:
        from tf_faceinpaint.exporters.tflite import convert_model

        write_bytes(path / TFLITE_FILE_NAME, convert_model(model))
        write_manifest(path, description, [*files, TFLITE_FILE_NAME])
