"""`faceinpaint export`."""

import argparse
import os
from pathlib import Path

from tf_faceinpaint.cli.usage import Exit, Parser, UsageError, at_least
from tf_faceinpaint.errors import InputError
from tf_faceinpaint.exporters.export import FORMATS, MAX_BATCH, chosen_precision, export
from tf_faceinpaint.terminal import tell


def define(parser: Parser) -> None:
    add, defaults = parser.add_argument, ", ".join(f"{name} {kind.precisions[0]}" for name, kind in FORMATS.items())
    add("model", metavar="MODEL", help="a bundled name, or a run's folder")
    add("--format", required=True, choices=FORMATS)
    add("-o", "--out", "--output", required=True, type=Path, metavar="DIR", help="a new or empty folder")
    add("--precision", choices=("float32", "float16", "int8"), help=f"default: {defaults}")
    add("--data", action="append", default=[], metavar="DIR", help="faces to check on, and to calibrate int8 on")
    add("--max-batch", type=at_least(1), metavar="N", help=f"of a TensorRT engine (default: {MAX_BATCH})")


def run(args: argparse.Namespace) -> Exit:
    try:
        chosen_precision(args.format, args.precision)
    except InputError as error:
        raise UsageError(str(error)) from error
    if args.max_batch and args.format != "tensorrt":
        raise UsageError("--max-batch is for tensorrt alone")
    os.environ["KERAS_BACKEND"] = "tensorflow"
    os.environ.setdefault("TF_FORCE_GPU_ALLOW_GROWTH", "true")  # or TensorFlow leaves TensorRT no memory
    folder = export(args.model, args.format, args.out, args.precision, args.data, args.max_batch or MAX_BATCH, tell)
    details, size = folder.export, sum((folder.path / name).stat().st_size for name in folder.checksums)
    if details["parity_db"] is None:
        verdict = f"UNCHECKED: no GPU with driver 580 or later. As ONNX it is {details['onnx_parity_db']} dB from Keras"
    else:
        verdict = f"at least {details['parity_db']} dB from Keras inside the hole"
    version = f" version {details['version']}" if "version" in details else ""
    tell(
        f"{args.out}: {folder.model} as {args.format}{version}, {details['precision']}, {size / 1e6:.1f} MB; {verdict}"
    )
    return Exit.DONE
