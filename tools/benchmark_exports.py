"""Export each model to each format, and print the size, the parity and the latency of `fill`.

python tools/benchmark_exports.py mobile runs/reference_guided runs/attribute_vae --data CELEBA
"""

import argparse
import tempfile
import timeit
from pathlib import Path

import numpy as np

from tf_faceinpaint import InputError
from tf_faceinpaint.exporters.export import FORMATS, export
from tf_faceinpaint.exporters.parity import draw_cases, portrait
from tf_faceinpaint.model_directory import ModelDirectory
from tf_faceinpaint.runtimes.factory import create_local_runtime


def latencies(folder):
    """The median, in ms, at batches of 1 and 8."""
    runtime, cases = create_local_runtime(folder), draw_cases(portrait(), "train", folder.capabilities, 8, 0)
    for count in (1, 8):
        names = folder.export["signatures"]["fill"]["inputs"]
        inputs = {name: np.stack([getattr(case, name) for case in cases[:count]]) for name in names}
        seconds = timeit.repeat(
            lambda inputs=inputs: runtime.run_signature("fill", inputs), number=1, repeat=2 + 24 // count
        )
        yield f"{1000 * np.median(seconds[2:]):.1f}"


def row(model, format, precision, data):
    with tempfile.TemporaryDirectory() as out:
        try:
            folder = export(model, format, out, precision, data)
        except InputError as error:
            return ["", str(error), "", ""]
        size = f"{sum((folder.path / name).stat().st_size for name in folder.checksums) / 1e6:.1f}"
        if folder.export["parity_db"] is None:
            return [size, f"not run; ONNX {folder.export['onnx_parity_db']:.0f}", "", ""]
        return [size, f"{folder.export['parity_db']:.0f}", *latencies(folder)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="+")
    parser.add_argument("--data", type=Path, required=True, help="faces to check and calibrate on")
    args = parser.parse_args()
    print("| model | format | MB | parity, dB | batch 1, ms | batch 8, ms |\n" + "| --- " * 6 + "|")
    for model in args.models:
        for format in ("saved_model", "tflite", "onnx", "tensorrt"):
            for precision in FORMATS[format].precisions[: 1 if format in ("onnx", "tensorrt") else None]:
                cells = row(model, format, precision, [args.data])
                print("|", " | ".join([f"`{ModelDirectory.open(model).model}`", f"{format} {precision}", *cells]), "|")


if __name__ == "__main__":
    main()
