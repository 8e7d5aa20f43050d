"""An exported SavedModel on TensorFlow."""

from collections.abc import Mapping
from typing import Any

import tensorflow as tf

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.errors import InputError
from tf_faceinpaint.model_directory import MANIFEST_FILE_NAME, ModelDirectory
from tf_faceinpaint.runtimes.base import SignatureRuntime, Tensors
from tf_faceinpaint.runtimes.validation import SignatureSpec, TensorSpec
from tf_faceinpaint.utils.text_escaping import collapse_whitespace

GRAPH_FILE_NAME = "saved_model.pb"


def create_tensor_specs(tensors: Mapping[str, Any]) -> dict[str, TensorSpec]:
    """Converts TensorFlow's specs. A tensor of unknown rank gets an empty shape."""
    return {
        name: TensorSpec.from_dimensions(tensor.dtype.name, tensor.shape if tensor.shape.rank else ())
        for name, tensor in tensors.items()
    }


def create_signature_spec(function: Any) -> SignatureSpec:
    """Describes a signature of a loaded SavedModel."""
    _, keyword_inputs = function.structured_input_signature
    inputs = create_tensor_specs(keyword_inputs)
    outputs = create_tensor_specs(function.structured_outputs)
    return SignatureSpec(inputs, outputs)


class SavedModelRuntime(SignatureRuntime):
    """Runs the concrete functions of a SavedModel."""

    def _load_model(self, model_directory: ModelDirectory, thread_count: int) -> None:
        files = {path.name: path for path in map(model_directory.get_verified_path, model_directory.checksums)}
        if GRAPH_FILE_NAME not in files:
            raise InputError(
                f"{self._path / MANIFEST_FILE_NAME}: `sha256` does not list the required file {GRAPH_FILE_NAME}"
            )
        version_directory = files[GRAPH_FILE_NAME].parent
        try:
            self._saved_model = tf.saved_model.load(str(version_directory))
        except Exception as error:  # The loader raises OpError, DecodeError and several built-in types.
            cause = collapse_whitespace(error)
            raise InputError(f"{version_directory}: not a usable SavedModel ({cause})") from error
        functions = self._saved_model.signatures
        self._validate_signatures({name: create_signature_spec(function) for name, function in functions.items()})

    def _invoke_signature(self, signature: str, inputs: Tensors) -> dict[str, Array]:
        function = self._saved_model.signatures[signature]
        input_tensors = {name: tf.constant(array) for name, array in inputs.items()}
        output_tensors = function(**input_tensors)
        return {name: tensor.numpy() for name, tensor in output_tensors.items()}
