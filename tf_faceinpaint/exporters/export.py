"""An export from start to end: it is written aside, checked, and only then moved into place."""

import contextlib
import importlib
import json
import secrets
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from tf_faceinpaint.data.datasets.face_dataset import read_faces
from tf_faceinpaint.errors import InputError
from tf_faceinpaint.model_directory import (
    GENERATOR_ROLE,
    MANIFEST_FILE_NAME,
    TFLITE_FILE_NAME,
    WEIGHTS_FILE_NAME,
    ModelDirectory,
    write_manifest_for_directory,
)
from tf_faceinpaint.runtimes.factory import create_local_runtime
from tf_faceinpaint.terminal import LogFunction
from tf_faceinpaint.utils.atomic_write import PARTIAL_SUFFIX, replace_file
from tf_faceinpaint.utils.directory_listing import list_content
from tf_faceinpaint.utils.optional_imports import require_extra

MOST_ALIGNED = 200  # photos of a plain folder
MAX_BATCH = 8


@dataclass(frozen=True)
class Format:
    module: str  # has `write(job, path)`, which returns what the manifest should say of the files
    extra: str
    precisions: tuple[str, ...]  # the first is the default


FORMATS = {
    "saved_model": Format("saved_model", "export", ("float32",)),
    "tflite": Format("lite", "export", ("float16", "float32", "int8")),
    "android": Format("android", "export", ("float16", "float32", "int8")),
    "web": Format("web", "export", ("int8", "float16", "float32")),
    "onnx": Format("onnx", "export", ("float32", "float16")),
    "tensorrt": Format("tensorrt", "tensorrt", ("float16", "float32")),
}


def chosen_precision(format: str, precision: str | None) -> str:
    if format not in FORMATS:
        raise InputError(f"unknown format {format!r}; choose from {', '.join(FORMATS)}")
    if precision not in (None, *FORMATS[format].precisions):
        raise InputError(f"{format} comes in {', '.join(FORMATS[format].precisions)}, not in {precision}")
    return precision or FORMATS[format].precisions[0]


def next_version(out: Path, format: str) -> int:
    """Nothing is ever overwritten: `out` is new or empty, or a SavedModel export that gets one more version."""
    found = list_content(out)
    held = ModelDirectory.read(out).export.get("format") if (out / MANIFEST_FILE_NAME).exists() else None
    if out.is_file() or (found and not format == held == "saved_model"):
        raise InputError(f"{out}: is not an empty folder; choose another, or remove it")
    return 1 + max((int(path.name) for path in found if path.name.isdecimal()), default=0)


@contextlib.contextmanager
def staged(out: Path) -> Iterator[Path]:
    """A scratch folder on the disk of `out`. If all goes well its content moves there, the manifest last."""
    try:
        parent_directory = next(path for path in (out, *out.absolute().parents) if path.exists())
        staging_directory = parent_directory / f".{secrets.token_hex(8)}{PARTIAL_SUFFIX}"
        # Not `tempfile`: on Windows, files inherit its owner-only access list and keep it when they are moved.
        staging_directory.mkdir()
        try:
            yield staging_directory
            out.mkdir(parents=True, exist_ok=True)
            for path in sorted(staging_directory.iterdir(), key=lambda path: path.name == MANIFEST_FILE_NAME):
                replace_file(path, out / path.name)
        finally:
            shutil.rmtree(staging_directory, ignore_errors=True)
    except OSError as error:
        raise InputError(f"{out}: could not be written ({error.strerror})") from error


def page_around(source: ModelDirectory, out: Path) -> ModelDirectory:
    """The TFLite file of an export, as the bundled one is, has had its check already."""
    from tf_faceinpaint.exporters.page import add_page

    create_local_runtime(source)  # Rejects a TFLite file of another network, which would otherwise fail in the browser.
    with staged(out) as path:
        shutil.copyfile(source.get_verified_path(TFLITE_FILE_NAME), path / TFLITE_FILE_NAME)
        details = source.export | add_page(path) | {"format": "web"}
        write_manifest_for_directory(
            path, json.loads((source.path / MANIFEST_FILE_NAME).read_bytes()) | {"export": details}
        )
    return ModelDirectory.read(out)


def export(
    model: str | Path,
    format: str,
    out: str | Path,
    precision: str | None = None,
    data: Sequence[str | Path] = (),
    max_batch: int = MAX_BATCH,
    say: LogFunction = lambda line: None,
) -> ModelDirectory:
    """What `faceinpaint export` does. The result's `export["parity_db"]` is None for an engine that was not run."""
    out, source, is_plain = Path(out), ModelDirectory.open(model, GENERATOR_ROLE), not (precision or data)
    precision, version = chosen_precision(format, precision), next_version(out, format)
    if format == "web" and is_plain and TFLITE_FILE_NAME in source.checksums and source.export:
        return page_around(source, out)
    source.get_verified_path(WEIGHTS_FILE_NAME)
    with require_extra(FORMATS[format].extra, f"the {format} export"):
        writer = importlib.import_module(f"{__package__}.{FORMATS[format].module}")
        from tensorflow.errors import OpError

        from tf_faceinpaint.exporters.job import Job
    faces = read_faces([Path(folder) for folder in data], say, out.resolve(), MOST_ALIGNED) if data else []
    with staged(out) as path:
        job = Job(source, precision, faces, max_batch, version)
        try:
            details = {"format": format, "precision": precision} | writer.write(job, path)
        except OpError as error:
            cause = " ".join(error.message.rpartition("; ")[2].partition("[Op:")[0].split())
            raise InputError(f"{out}: could not be written ({cause})") from error
        runs_here = format != "tensorrt" or writer.has_gpu()
        job.seal(path, {"parity_db": job.check(path, details) if runs_here else None} | details)
    return ModelDirectory.read(out)
