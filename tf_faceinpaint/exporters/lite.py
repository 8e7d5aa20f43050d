"""The `tflite` export: static shapes, at one of three precisions."""

from pathlib import Path
from typing import Any

from tf_faceinpaint.exporters.int8 import calibrated
from tf_faceinpaint.exporters.job import Job
from tf_faceinpaint.exporters.signatures import described, signatures
from tf_faceinpaint.exporters.tflite import convert
from tf_faceinpaint.model_directory import TFLITE_FILE_NAME


def write(job: Job, path: Path) -> dict[str, Any]:
    """With no faces to calibrate on, int8 scales its activations at each call."""
    functions = signatures(job.generator, 1)
    content, details = convert(job.generator, functions, job.precision), {}
    if job.precision == "int8":
        content, details["calibration_faces"] = calibrated(content, job.calibration_feeds if job.faces else dict)
    (path / TFLITE_FILE_NAME).write_bytes(content)
    return details | {"signatures": described(functions)}
