"""Keras to a SavedModel for TF Serving: a numbered version, with its warm-up requests."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import tensorflow as tf

from tf_faceinpaint.exporters.encoded import any_size_signatures
from tf_faceinpaint.exporters.job import Job
from tf_faceinpaint.exporters.signatures import described, named_function, save, signatures
from tf_faceinpaint.generator_interface import INPUT_SHAPES
from tf_faceinpaint.runtimes.tf_serving.messages import MESSAGE_CLASSES, create_predict_request
from tf_faceinpaint.runtimes.tf_serving.runtime import encode_png

WARMUP = "assets.extra/tf_serving_warmup_requests"


def write_warmup(functions: dict[str, Any], path: Path) -> None:
    """A request for each signature, on a plain grey picture: the server runs them before it takes a version live."""
    grey = encode_png(np.full(INPUT_SHAPES["image"], 128, np.uint8))
    path.parent.mkdir()
    with tf.io.TFRecordWriter(str(path)) as writer:
        for name, function in functions.items():
            row = {
                spec.name: grey if spec.dtype == tf.string else np.zeros(INPUT_SHAPES.get(spec.name) or spec.shape[1:])
                for spec in function.input_signature
            }
            log = MESSAGE_CLASSES["PredictionLog"](predict_log={"request": create_predict_request("", name, row)})
            writer.write(log.SerializeToString())


def write(job: Job, path: Path) -> dict[str, Any]:
    functions = signatures(job.generator, None)
    functions |= any_size_signatures(functions, job.source.capabilities)
    manifest = json.dumps(job.description)
    functions["describe"] = named_function(
        lambda inputs: {"manifest_bytes": tf.fill(tf.shape(inputs["anything"]), manifest)},
        {"anything": tf.TensorSpec((None,), tf.string)},
    )
    save(job.generator, functions, str(path / str(job.version)))
    write_warmup(functions, path / str(job.version) / WARMUP)
    return {"version": job.version, "signatures": described(functions)}
