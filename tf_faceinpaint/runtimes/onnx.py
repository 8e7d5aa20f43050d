"""An ONNX export on ONNX Runtime: a file for each signature."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import onnxruntime

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.errors import InputError
from tf_faceinpaint.model_directory import ModelDirectory
from tf_faceinpaint.runtimes.base import SignatureRuntime, Tensors
from tf_faceinpaint.runtimes.validation import SignatureSpec, TensorSpec, get_signature_names
from tf_faceinpaint.utils.text_escaping import collapse_whitespace

LOCAL_PROVIDERS = ("CUDAExecutionProvider", "CPUExecutionProvider")


def open_session(path: Path, thread_count: int) -> Any:
    """Loads the ONNX file `path`, or raises `InputError`."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = thread_count
    options.log_severity_level = 3
    options.add_session_config_entry("session.force_spinning_stop", "1")  # Frees the cores between calls.
    providers = [name for name in LOCAL_PROVIDERS if name in onnxruntime.get_available_providers()]
    try:
        return onnxruntime.InferenceSession(path, options, providers)
    except Exception as error:  # ONNX Runtime's exceptions have no other common base class.
        raise InputError(f"{path}: not a usable ONNX model ({collapse_whitespace(error)})") from error


def create_tensor_specs(tensors: Iterable[Any]) -> dict[str, TensorSpec]:
    """Converts a session's inputs or outputs."""
    specs = {}
    for tensor in tensors:
        dtype = "float32" if tensor.type == "tensor(float)" else tensor.type
        specs[tensor.name] = TensorSpec.from_dimensions(dtype, tensor.shape)
    return specs


def create_signature_spec(session: Any) -> SignatureSpec:
    """Describes an ONNX Runtime session."""
    inputs = create_tensor_specs(session.get_inputs())
    outputs = create_tensor_specs(session.get_outputs())
    return SignatureSpec(inputs, outputs)


class OnnxRuntime(SignatureRuntime):
    """Runs one inference session per signature, on CUDA if it is available and otherwise on the CPU."""

    def _load_model(self, model_directory: ModelDirectory, thread_count: int) -> None:
        paths = {
            name: model_directory.get_verified_path(f"{name}.onnx") for name in get_signature_names(self.capabilities)
        }
        self._sessions = {name: open_session(path, thread_count) for name, path in paths.items()}
        self._validate_signatures({name: create_signature_spec(session) for name, session in self._sessions.items()})

    def _invoke_signature(self, signature: str, inputs: Tensors) -> dict[str, Array]:
        session = self._sessions[signature]
        output_names = [output.name for output in session.get_outputs()]
        outputs = session.run(output_names, dict(inputs))
        return dict(zip(output_names, outputs, strict=True))
