"""Selects the runtime for a model, and imports only that runtime's dependencies."""

import importlib
from pathlib import Path

from tf_faceinpaint.errors import InputError
from tf_faceinpaint.generator_interface import Runtime
from tf_faceinpaint.model_directory import GENERATOR_ROLE, TFLITE_FILE_NAME, ModelDirectory
from tf_faceinpaint.runtimes.base import SignatureRuntime
from tf_faceinpaint.utils.cpu_count import DEFAULT_THREAD_COUNT
from tf_faceinpaint.utils.optional_imports import require_extra

#: By format: the module name, the class name, and the extra that installs the module's dependencies.
RUNTIME_REGISTRY = {
    "tflite": ("litert", "LiteRuntime", ""),
    "keras": ("keras", "KerasRuntime", "train"),
    "saved_model": ("saved_model", "SavedModelRuntime", "export"),
    "onnx": ("onnx", "OnnxRuntime", "onnx"),
    "tensorrt": ("tensorrt", "TensorRtRuntime", "tensorrt"),
}
#: The export formats whose generator is a TFLite file.
TFLITE_FORMATS = ("tflite", "android", "web")


def open_runtime(model: str | Path | Runtime, thread_count: int = DEFAULT_THREAD_COUNT) -> Runtime:
    """Returns the runtime for `model`: a bundled model's name, a model directory, a server URL, or a runtime.

    Raises:
        InputError: If `model` is not a usable generator, or its runtime's dependencies are not installed.
    """
    if isinstance(model, Runtime):
        return model
    if isinstance(model, str) and "://" in model:
        from tf_faceinpaint.runtimes.tf_serving.runtime import TfServingRuntime

        return TfServingRuntime(model)
    model_directory = ModelDirectory.open(model, GENERATOR_ROLE)
    return create_local_runtime(model_directory, thread_count)


def create_local_runtime(model_directory: ModelDirectory, thread_count: int = DEFAULT_THREAD_COUNT) -> SignatureRuntime:
    """Loads the generator in `model_directory`. A TFLite file takes precedence over Keras weights."""
    format_name = model_directory.export.get("format", "keras")
    if TFLITE_FILE_NAME in model_directory.checksums or format_name in TFLITE_FORMATS:
        format_name = "tflite"
    if format_name not in RUNTIME_REGISTRY:
        raise InputError(f"{model_directory.path}: the format {format_name!r} needs a newer tf_faceinpaint")
    module_name, class_name, extra_name = RUNTIME_REGISTRY[format_name]
    with require_extra(extra_name, f"running {model_directory.path}"):
        module = importlib.import_module(f"{__package__}.{module_name}")
        runtime_class = getattr(module, class_name)
        return runtime_class(model_directory, thread_count)
