"""Keras to ONNX: a file for each signature, with a free batch axis."""

import logging
from pathlib import Path
from typing import Any

import onnx
import onnxruntime  # noqa: F401  (the check needs it, so its absence is told before the work)
import tf2onnx

from tf_faceinpaint.exporters.job import Job
from tf_faceinpaint.exporters.signatures import described, signatures
from tf_faceinpaint.models.base import dtype_policy
from tf_faceinpaint.models.stored import load_model

OPSET = 17
logging.getLogger().addFilter(lambda record: record.module != "gemm_rewriter")  # warns at each float16 product


def write(job: Job, path: Path) -> dict[str, Any]:
    """float16 is the model under Keras's mixed policy, whose norms and attention scores are float32."""
    with dtype_policy("mixed_float16" if (halved := job.precision == "float16") else "float32"):
        functions = signatures(load_model(job.source) if halved else job.generator, None)
    for name, function in functions.items():
        model, _ = tf2onnx.convert.from_function(function, function.input_signature, opset=OPSET)
        for tensor in (*model.graph.input, *model.graph.output):
            tensor.type.tensor_type.shape.dim[0].dim_param = "batch"
        onnx.save(model, path / f"{name}.onnx")
    return {"opset": OPSET, "signatures": described(functions)}
