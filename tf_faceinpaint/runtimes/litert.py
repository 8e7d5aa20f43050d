"""A generator's TFLite file on LiteRT."""

import threading
from collections.abc import Mapping
from typing import Any

import numpy as np

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.model_directory import TFLITE_FILE_NAME, ModelDirectory
from tf_faceinpaint.runtimes.base import SignatureRuntime, Tensors
from tf_faceinpaint.runtimes.validation import SignatureSpec, TensorSpec
from tf_faceinpaint.utils.litert_interpreter import open_interpreter


def create_tensor_specs(tensor_details: Mapping[str, Any]) -> dict[str, TensorSpec]:
    """Converts a signature runner's input or output details."""
    return {
        name: TensorSpec.from_dimensions(np.dtype(details["dtype"]).name, details["shape_signature"].tolist())
        for name, details in tensor_details.items()
    }


def create_signature_spec(runner: Any) -> SignatureSpec:
    """Describes a LiteRT signature runner."""
    inputs = create_tensor_specs(runner.get_input_details())
    outputs = create_tensor_specs(runner.get_output_details())
    return SignatureSpec(inputs, outputs)


class LiteRuntime(SignatureRuntime):
    """Runs `model.tflite` on one interpreter, one call at a time."""

    def _load_model(self, model_directory: ModelDirectory, thread_count: int) -> None:
        model_path = model_directory.get_verified_path(TFLITE_FILE_NAME)
        interpreter = open_interpreter(model_path, thread_count)
        self._runners = {name: interpreter.get_signature_runner(name) for name in interpreter.get_signature_list()}
        self._validate_signatures({name: create_signature_spec(runner) for name, runner in self._runners.items()})
        self._lock = threading.Lock()

    def _invoke_signature(self, signature: str, inputs: Tensors) -> dict[str, Array]:
        """Runs each example separately, because the file's batch size is fixed at 1."""
        runner = self._runners[signature]
        example_outputs = []
        with self._lock:
            for arrays in zip(*inputs.values(), strict=True):
                example = {name: array[None] for name, array in zip(inputs, arrays, strict=True)}
                example_outputs.append(runner(**example))
        if len(example_outputs) == 1:
            return example_outputs[0]
        return {name: np.concatenate([outputs[name] for outputs in example_outputs]) for name in example_outputs[0]}
