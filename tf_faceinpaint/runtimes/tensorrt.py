"""A TensorRT export on an NVIDIA GPU: an engine for each signature."""

import contextlib
import functools
import importlib
import threading
from typing import Any

import numpy as np
from cuda.bindings import runtime as cuda

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.errors import InputError
from tf_faceinpaint.model_directory import ModelDirectory
from tf_faceinpaint.runtimes.base import SignatureRuntime, Tensors
from tf_faceinpaint.runtimes.validation import SignatureSpec, TensorSpec, get_signature_names


def has_gpu() -> bool:
    """Returns whether a CUDA driver and at least one device are available."""
    try:
        status, count = cuda.cudaGetDeviceCount()
    except RuntimeError:  # The driver library is missing.
        return False
    return bool(status == cuda.cudaError_t.cudaSuccess and count)


@functools.cache
def get_logger(library: Any) -> Any:
    """Returns the logger for the TensorRT module `library`, which keeps its first logger until the process exits."""
    return library.Logger(library.Logger.ERROR)


def check_cuda_status(result: tuple[Any, ...]) -> Any:
    """Returns the value in a CUDA call's `(status, value)` result. Raises `InputError` if the status is an error."""
    status = result[0]
    if status != cuda.cudaError_t.cudaSuccess:
        raise InputError(f"CUDA failed: {status.name}")
    return result[-1]


def copy_memory_async(destination: Any, source: Any, byte_count: int, direction: Any, stream: Any) -> None:
    """Enqueues a copy from the address `source` to `destination` on `stream`. `direction` is a `cudaMemcpyKind`."""
    result = cuda.cudaMemcpyAsync(destination, source, byte_count, direction, stream)
    check_cuda_status(result)


def create_signature_spec(library: Any, engine: Any) -> SignatureSpec:
    """Describes an `engine` that the TensorRT module `library` deserialized."""
    inputs: dict[str, TensorSpec] = {}
    outputs: dict[str, TensorSpec] = {}
    for index in range(engine.num_io_tensors):
        name = engine.get_tensor_name(index)
        dtype = engine.get_tensor_dtype(name)
        dtype_name = "float32" if dtype == library.float32 else str(dtype)
        specs = inputs if engine.get_tensor_mode(name) == library.TensorIOMode.INPUT else outputs
        specs[name] = TensorSpec.from_dimensions(dtype_name, tuple(engine.get_tensor_shape(name)))
    return SignatureSpec(inputs, outputs)


class TensorRtRuntime(SignatureRuntime):
    """Runs one engine per signature, one call at a time. Device buffers are allocated and freed in each call."""

    def _load_model(self, model_directory: ModelDirectory, thread_count: int) -> None:
        paths = {
            name: model_directory.get_verified_path(f"{name}.engine") for name in get_signature_names(self.capabilities)
        }
        if not has_gpu():
            raise InputError(f"{self._path}: needs an NVIDIA GPU with driver 580 or later, and none was found")
        export = model_directory.export
        library = importlib.import_module(export["library"])
        self._max_batch_size = export["max_batch"]
        self._lock = threading.Lock()
        self._runtime = library.Runtime(get_logger(library))  # It must outlive its engines.
        self._engines = {name: self._runtime.deserialize_cuda_engine(path.read_bytes()) for name, path in paths.items()}
        self._contexts = {
            name: engine.create_execution_context() for name, engine in self._engines.items() if engine is not None
        }
        if any(self._contexts.get(name) is None for name in self._engines):
            builder_name = f"{export['library']} {export['library_version']}"
            raise InputError(f"{self._path}: does not load on this GPU; it was built by {builder_name} for another")
        signatures = {name: create_signature_spec(library, engine) for name, engine in self._engines.items()}
        self._validate_signatures(signatures)

    def _invoke_signature(self, signature: str, inputs: Tensors) -> dict[str, Array]:
        context = self._contexts[signature]
        directions = cuda.cudaMemcpyKind
        input_arrays = {name: np.ascontiguousarray(array, np.float32) for name, array in inputs.items()}
        with self._lock, contextlib.ExitStack() as stack:
            output_arrays = self._allocate_outputs(signature, input_arrays)
            stream = check_cuda_status(cuda.cudaStreamCreate())
            stack.callback(cuda.cudaStreamDestroy, stream)
            addresses = {}
            for name, array in (input_arrays | output_arrays).items():
                addresses[name] = check_cuda_status(cuda.cudaMalloc(array.nbytes))
                stack.callback(cuda.cudaFree, addresses[name])
                context.set_tensor_address(name, int(addresses[name]))
            for name, array in input_arrays.items():
                host_address = array.ctypes.data
                copy_memory_async(
                    addresses[name], host_address, array.nbytes, directions.cudaMemcpyHostToDevice, stream
                )
            if not context.execute_async_v3(int(stream)):
                raise InputError(f"{self._path}: TensorRT could not run {signature}")
            for name, array in output_arrays.items():
                host_address = array.ctypes.data
                copy_memory_async(
                    host_address, addresses[name], array.nbytes, directions.cudaMemcpyDeviceToHost, stream
                )
            check_cuda_status(cuda.cudaStreamSynchronize(stream))
        return output_arrays

    def _allocate_outputs(self, signature: str, inputs: Tensors) -> dict[str, Array]:
        """Sets the input shapes of `signature`, and returns uninitialized host arrays for its outputs."""
        engine = self._engines[signature]
        context = self._contexts[signature]
        for name, array in inputs.items():
            if not context.set_input_shape(name, array.shape):
                raise InputError(
                    f"{self._path}: takes batches of 1 to {self._max_batch_size}; got {name} of shape {array.shape}"
                )
        outputs: dict[str, Array] = {}
        for index in range(engine.num_io_tensors):
            name = engine.get_tensor_name(index)
            if name not in inputs:
                shape = tuple(context.get_tensor_shape(name))
                outputs[name] = np.empty(shape, np.float32)
        return outputs
