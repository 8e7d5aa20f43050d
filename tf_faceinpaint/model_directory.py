"""A directory that contains one model and its manifest. docs/models.md gives the format."""

import hashlib
import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tf_faceinpaint.errors import InputError
from tf_faceinpaint.generator_interface import GeneratorCapabilities
from tf_faceinpaint.manifest import get_format_version, validate_manifest
from tf_faceinpaint.utils.atomic_write import write_bytes

BUNDLED_WEIGHTS_DIRECTORY = Path(__file__).parent / "weights"
FORMAT_VERSION = 1
MANIFEST_FILE_NAME = "manifest.json"
TFLITE_FILE_NAME = "model.tflite"
WEIGHTS_FILE_NAME = "weights.npz"
#: The discriminators and the posterior encoder, which only training needs.
AUXILIARY_WEIGHTS_FILE_NAME = "companions.npz"
#: Only in the directory of a training run.
CHECKPOINT_FILE_NAME = "checkpoint.npz"
GENERATOR_ROLE = "generator"


def compute_checksum(path: Path) -> str:
    """Returns the SHA-256 digest of the file `path` in hexadecimal."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@dataclass(frozen=True)
class ModelDirectory:
    """The validated manifest of the model directory `path`."""

    path: Path
    model: str
    role: str  # `generator`, or for any other network the same as `model`.
    network: dict[str, Any]  # The arguments of its Keras class.
    capabilities: GeneratorCapabilities
    licence: str
    images: int  # The number of training images.
    checksums: dict[str, str]
    export: dict[str, Any]  # Empty unless `faceinpaint export` wrote the directory.

    @classmethod
    def open(cls, model: str | Path, role: str | None = None) -> "ModelDirectory":
        """Opens a bundled model by name, or a directory by path. Raises `InputError` unless it has the given `role`."""
        bundled = {
            manifest.parent.name: manifest.parent
            for manifest in sorted(BUNDLED_WEIGHTS_DIRECTORY.glob(f"*/{MANIFEST_FILE_NAME}"))
        }
        path = bundled.get(model, Path(model)) if isinstance(model, str) else Path(model)
        if not os.path.isfile(path / MANIFEST_FILE_NAME):  # Unlike Path.is_file, it never raises.
            if model in ("reference_guided", "attribute_vae", "classifier"):
                raise InputError(f"{model} has no bundled weights; make some with `faceinpaint train {model}`")
            raise InputError(
                f"{model}: neither a bundled model ({', '.join(bundled)}) nor a folder with a {MANIFEST_FILE_NAME}"
            )
        directory = cls.read(path)
        if role not in (None, directory.role):
            raise InputError(f"{model}: holds a {directory.role}, not a {role}")
        return directory

    @classmethod
    def read(cls, path: Path) -> "ModelDirectory":
        """Reads and validates the manifest of the directory `path`, without accessing the files that it lists."""
        manifest_path = path / MANIFEST_FILE_NAME
        try:
            manifest = json.loads(manifest_path.read_bytes())
            format_version = get_format_version(manifest)
            if format_version == FORMAT_VERSION:
                validate_manifest(manifest)
        except OSError as error:
            raise InputError(f"{manifest_path}: could not be read ({error.strerror})") from error
        except (ValueError, RecursionError) as error:
            raise InputError(f"{manifest_path}: damaged or invalid: {error}") from error
        if format_version != FORMAT_VERSION:
            raise InputError(f"{path}: model format {format_version} needs a newer tf_faceinpaint")
        return cls(
            path=path,
            model=manifest["model"],
            role=manifest["role"],
            network=manifest["network"],
            capabilities=GeneratorCapabilities.from_manifest(manifest),
            licence=manifest["licence"],
            images=manifest["images"],
            checksums=manifest["sha256"],
            export=manifest.get("export", {}),
        )

    def get_verified_path(self, name: str) -> Path:
        """Returns the path of the file `name`, after verifying it against its checksum in the manifest."""
        path = self.path / name
        if self.export and name == WEIGHTS_FILE_NAME and name not in self.checksums:
            raise InputError(f"{self.path}: is an export, which has no Keras weights; name the model that it came from")
        if name not in self.checksums:
            raise InputError(f"{self.path / MANIFEST_FILE_NAME}: `sha256` does not list the required file {name}")
        if not os.path.isfile(path):
            raise InputError(f"{path}: missing from the model folder")
        try:
            actual_checksum = compute_checksum(path)
        except OSError as error:
            raise InputError(f"{path}: could not be read ({error.strerror})") from error
        if actual_checksum != self.checksums[name]:
            raise InputError(f"{path}: damaged; its SHA-256 is not the one in {MANIFEST_FILE_NAME}")
        return path


def write_manifest(path: Path, fields: Mapping[str, Any], file_names: Iterable[str]) -> None:
    """Writes the manifest of the directory `path`, with `fields` and the checksums of `file_names`."""
    checksums = {name: compute_checksum(path / name) for name in file_names}
    manifest = {"format": FORMAT_VERSION, **fields, "sha256": checksums}
    text = json.dumps(manifest, indent=2) + "\n"
    write_bytes(path / MANIFEST_FILE_NAME, text.encode())


def write_manifest_for_directory(path: Path, fields: Mapping[str, Any]) -> ModelDirectory:
    """Writes a manifest with `fields` that lists every file below `path`, and returns it as read back."""
    file_paths = [entry for entry in path.rglob("*") if entry.is_file()]
    file_names = sorted(file_path.relative_to(path).as_posix() for file_path in file_paths)
    write_manifest(path, fields, [name for name in file_names if name != MANIFEST_FILE_NAME])
    return ModelDirectory.read(path)
