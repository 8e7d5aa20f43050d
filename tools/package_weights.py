"""Replaces the bundled weights of a generator with those of a model directory, and adds their int8 TFLite export.

python tools/package_weights.py MODEL_DIRECTORY --data CELEBA
"""

import argparse
import json
import shutil
import tempfile
from pathlib import Path

import numpy as np

from tf_faceinpaint.errors import InputError
from tf_faceinpaint.exporters.export import export
from tf_faceinpaint.model_directory import (
    AUXILIARY_WEIGHTS_FILE_NAME,
    BUNDLED_WEIGHTS_DIRECTORY,
    MANIFEST_FILE_NAME,
    TFLITE_FILE_NAME,
    WEIGHTS_FILE_NAME,
    ModelDirectory,
    write_manifest,
)
from tf_faceinpaint.models.stored import read_arrays


def package_weights(
    model_directory: Path, data_directory: Path, weights_directory: Path = BUNDLED_WEIGHTS_DIRECTORY
) -> ModelDirectory:
    """Writes the weights, the auxiliary networks, an int8 export and a manifest to `weights_directory / MODEL`.

    Args:
        model_directory: A generator's model directory with `weights.npz` and `companions.npz`.
        data_directory: Faces for the int8 calibration.
        weights_directory: The parent directory of the bundled models.

    Returns:
        The packaged model.

    Raises:
        InputError: If a file is missing or the export fails its parity check. Nothing is written in that case.
    """
    source = ModelDirectory.open(model_directory)
    arrays = read_arrays(source.get_verified_path(WEIGHTS_FILE_NAME))
    auxiliary_path = source.get_verified_path(AUXILIARY_WEIGHTS_FILE_NAME)
    output_directory = weights_directory / source.model

    with tempfile.TemporaryDirectory() as temporary_name:
        temporary_directory = Path(temporary_name)
        exported = export(source.path, "tflite", temporary_directory / "int8", "int8", [data_directory])
        description = json.loads((exported.path / MANIFEST_FILE_NAME).read_bytes())
        compressed_path = temporary_directory / WEIGHTS_FILE_NAME
        np.savez_compressed(compressed_path, **arrays)
        # A copy, because `model_directory` may be `output_directory`.
        auxiliary_copy = shutil.copyfile(auxiliary_path, temporary_directory / AUXILIARY_WEIGHTS_FILE_NAME)

        output_directory.mkdir(parents=True, exist_ok=True)
        for path in (compressed_path, auxiliary_copy, exported.get_verified_path(TFLITE_FILE_NAME)):
            shutil.copyfile(path, output_directory / path.name)
    write_manifest(output_directory, description, [WEIGHTS_FILE_NAME, AUXILIARY_WEIGHTS_FILE_NAME, TFLITE_FILE_NAME])
    return ModelDirectory.read(output_directory)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model_directory", type=Path, help="a directory with weights.npz and companions.npz")
    parser.add_argument("--data", type=Path, required=True, help="faces for the int8 calibration")
    arguments = parser.parse_args()
    try:
        packaged = package_weights(arguments.model_directory, arguments.data)
    except InputError as error:
        parser.exit(1, f"{error}\n")
    print(f"{packaged.path}: the int8 export has a PSNR of {packaged.export['parity_db']} dB against Keras")


if __name__ == "__main__":
    main()
