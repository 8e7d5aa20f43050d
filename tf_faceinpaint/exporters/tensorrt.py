"""ONNX to TensorRT engines. The network is strongly typed, so each op keeps the precision that it has in ONNX."""

import importlib
import importlib.util
from pathlib import Path
from typing import Any

from cuda.bindings import runtime as cuda

from tf_faceinpaint.errors import InputError
from tf_faceinpaint.exporters import onnx
from tf_faceinpaint.exporters.job import Job
from tf_faceinpaint.runtimes.tensorrt import check_cuda_status, get_logger, has_gpu

#: Full TensorRT builds only on the GPU that it builds for.
LIBRARY = "tensorrt" if importlib.util.find_spec("tensorrt") and has_gpu() else "tensorrt_rtx"
TURING, DATA_CENTRE = 75, range(90, 120)
trt = importlib.import_module(LIBRARY)


def compute_capability() -> int:
    properties = check_cuda_status(cuda.cudaGetDeviceProperties(0))
    return 10 * properties.major + properties.minor


def build_engine(source: Path, max_batch: int) -> bytes:
    logger = get_logger(trt)
    builder = trt.Builder(logger)
    network = builder.create_network(1 << int(trt.NetworkDefinitionCreationFlag.STRONGLY_TYPED))
    parser = trt.OnnxParser(network, logger)
    if not parser.parse(source.read_bytes()):
        raise InputError(f"{LIBRARY} cannot read the graph of {source.stem}: {parser.get_error(0).desc()}")
    config, profile = builder.create_builder_config(), builder.create_optimization_profile()
    if LIBRARY == "tensorrt_rtx" and has_gpu() and compute_capability() == TURING:  # the default leaves it out
        config.num_compute_capabilities = 1
        config.set_compute_capability(trt.ComputeCapability.SM75, 0)
    for tensor in map(network.get_input, range(network.num_inputs)):
        profile.set_shape(tensor.name, *((batch, *tuple(tensor.shape)[1:]) for batch in (1, 1, max_batch)))
    config.add_optimization_profile(profile)
    if (engine := builder.build_serialized_network(network, config)) is None:
        raise InputError(f"{LIBRARY} could not build {source.stem}; --verbose shows why")
    return bytes(engine)


def write(job: Job, path: Path) -> dict[str, Any]:
    if LIBRARY == "tensorrt_rtx" and has_gpu() and compute_capability() in DATA_CENTRE:
        raise InputError("tensorrt-rtx cannot build for this GPU: pip install tensorrt")
    details = onnx.write(job, path)
    details["onnx_parity_db"] = job.check(path, {"format": "onnx"})
    for source in sorted(path.glob("*.onnx")):
        source.with_suffix(".engine").write_bytes(build_engine(source, job.max_batch))
        source.unlink()
    return details | {"library": LIBRARY, "library_version": trt.__version__, "max_batch": job.max_batch}
