"""The runtime's handling of buffers, against stand-ins for CUDA and an engine that doubles its input."""

import ctypes
import sys
from types import ModuleType, SimpleNamespace

import numpy as np
import pytest

from tf_faceinpaint import Inpainter, InputError
from tf_faceinpaint.model_directory import ModelDirectory, write_manifest
from tf_faceinpaint.runtimes.factory import create_local_runtime

cuda = pytest.importorskip("cuda.bindings.runtime", reason="CUDA has no macOS build")


class Doubler:
    num_io_tensors, get_tensor_name = 3, ("image", "hole", "filled").__getitem__

    def __init__(self, memory):
        self.memory, self.addresses = memory, {}
        self.batch_size = -1
        self.set_tensor_address = self.addresses.__setitem__

    def create_execution_context(self):
        return self

    def set_input_shape(self, name, shape):
        self.batch_size = shape[0]
        return shape[0] <= 4

    def get_tensor_shape(self, name):
        return (self.batch_size, 256, 256, 1 if name == "hole" else 3)

    def get_tensor_dtype(self, name):
        return "FLOAT"

    def get_tensor_mode(self, name):
        return "OUTPUT" if name == "filled" else "INPUT"

    def execute_async_v3(self, stream):
        self.memory[self.addresses["filled"]][:] = 2 * self.memory[self.addresses["image"]]
        return True


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "fill.engine").write_bytes(b"engine")
    export = {"format": "tensorrt", "library": "tensorrt", "library_version": "1", "max_batch": 4}
    described = {"model": "mobile", "role": "generator", "network": {}, "licence": "", "images": 0, "export": export}
    write_manifest(tmp_path, described, ["fill.engine"])
    return ModelDirectory.open(tmp_path)


def test_without_a_gpu_an_engine_says_so(folder, monkeypatch):
    monkeypatch.setattr(cuda, "cudaGetDeviceCount", lambda: (cuda.cudaError_t.cudaErrorNoDevice, None))
    with pytest.raises(InputError, match="needs an NVIDIA GPU"):
        Inpainter(folder.path)


def test_buffers_go_both_ways_and_are_freed(folder, monkeypatch):
    memory, success = {}, cuda.cudaError_t.cudaSuccess

    def allocate(size):
        block = np.zeros(size // 4, np.float32)
        memory[block.ctypes.data] = block
        return success, block.ctypes.data

    def copy(to, source, size, kind, stream):
        assert (to if kind == cuda.cudaMemcpyKind.cudaMemcpyHostToDevice else source) in memory
        ctypes.memmove(to, source, size)
        return (success,)

    stand_ins = {name: lambda *_: (success, 1) for name in ("GetDeviceCount", "StreamCreate", "StreamSynchronize")}
    stand_ins |= {"StreamDestroy": bool, "Malloc": allocate, "Free": memory.pop, "MemcpyAsync": copy}
    for name, function in stand_ins.items():
        monkeypatch.setattr(cuda, f"cuda{name}", function)
    engines = SimpleNamespace(deserialize_cuda_engine=lambda content: Doubler(memory))
    library = ModuleType("tensorrt")
    library.float32 = "FLOAT"
    library.TensorIOMode = SimpleNamespace(INPUT="INPUT")
    library.Logger, library.Runtime = type("Logger", (int,), {"ERROR": 1}), lambda logger: engines
    monkeypatch.setitem(sys.modules, "tensorrt", library)
    runtime = create_local_runtime(folder)
    image = np.random.default_rng(0).random((3, 256, 256, 3), np.float32)[:, ::-1]
    outputs = runtime.run_signature("fill", {"image": image, "hole": image[..., :1]})
    assert np.array_equal(outputs["filled"], 2 * image) and not memory
    with pytest.raises(InputError, match="batches of 1 to 4"):
        runtime.run_signature("fill", {"image": np.zeros((5, 256, 256, 3))})
    monkeypatch.setattr(Doubler, "get_tensor_name", ("image", "hole", "scores").__getitem__)
    with pytest.raises(InputError, match="the inputs of `fill` must be"):
        create_local_runtime(folder)
    engines.deserialize_cuda_engine = lambda content: None
    with pytest.raises(InputError, match="does not load on this GPU"):
        create_local_runtime(folder)
