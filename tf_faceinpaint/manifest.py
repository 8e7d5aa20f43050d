"""Validation of a model directory's manifest. docs/models.md gives the format."""

import reprlib
from collections.abc import Mapping, Sequence
from typing import Any

from tf_faceinpaint.attributes import ATTRIBUTES

OPTIONAL_INPUTS = ("reference", "attributes", "variation")
TENSORRT_LIBRARIES = ("tensorrt", "tensorrt_rtx")
JSON_TYPE_NAMES = {str: "a string", int: "an integer", float: "a decimal number", list: "an array", dict: "an object"}

REQUIRED_KEY_TYPES = {"model": str, "role": str, "network": dict, "licence": str, "images": int, "sha256": dict}
OPTIONAL_KEY_TYPES = {
    "uses": list,
    "attributes": list,
    "attribute_order": list,
    "no_smile_override": dict,
    "export": dict,
}
TENSORRT_KEY_TYPES = {"library": str, "library_version": str, "max_batch": int}


def validate_type(key: str, value: object, expected_type: type) -> None:
    """Raises `ValueError` unless `value` has exactly `expected_type`, so that a boolean is not an integer."""
    if type(value) is not expected_type:
        raise ValueError(f"`{key}` must be {JSON_TYPE_NAMES[expected_type]}; got {reprlib.repr(value)}")


def validate_required_keys(values: Mapping[str, Any], key_types: Mapping[str, type], prefix: str = "") -> None:
    """Raises `ValueError` unless `values` has every key of `key_types`, with that type."""
    for key, expected_type in key_types.items():
        if key not in values:
            raise ValueError(f"`{prefix}{key}` is missing")
        validate_type(prefix + key, values[key], expected_type)


def validate_choice(key: str, value: object, choices: Sequence[str]) -> None:
    """Raises `ValueError` unless `value` is one of `choices`."""
    if value not in choices:
        raise ValueError(f"`{key}` accepts {', '.join(choices)}; got {reprlib.repr(value)}")


def validate_file_name(file_name: str) -> None:
    """Raises `ValueError` unless `file_name` is below the model directory on every operating system.

    The check is lexical, so its result does not depend on which files exist.
    """
    has_windows_syntax = "\\" in file_name or ":" in file_name
    # Windows strips trailing dots and spaces from a component. This also covers "." and "..".
    has_invalid_component = any(not part or part.endswith((".", " ")) for part in file_name.split("/"))
    if has_windows_syntax or has_invalid_component or not file_name.isprintable():
        raise ValueError(f"each key of `sha256` must be a relative path inside the model directory; got {file_name!r}")


def validate_generator_inputs(manifest: Mapping[str, Any]) -> None:
    """Checks `uses`, `attributes`, `no_smile_override` and `attribute_order`."""
    optional_inputs = manifest.get("uses", [])
    for input_name in optional_inputs:
        validate_choice("uses", input_name, OPTIONAL_INPUTS)
    for attribute_name in manifest.get("attributes", []):
        validate_choice("attributes", attribute_name, ATTRIBUTES)
    for attribute_name, value in manifest.get("no_smile_override", {}).items():
        validate_choice("no_smile_override", attribute_name, ATTRIBUTES)
        validate_type(f"no_smile_override.{attribute_name}", value, float)
    if "attributes" in optional_inputs or "attribute_order" in manifest:
        attribute_order = manifest.get("attribute_order")
        if attribute_order != list(ATTRIBUTES):
            raise ValueError(f"`attribute_order` must be {list(ATTRIBUTES)}; got {attribute_order}")


def validate_export(export: Mapping[str, Any]) -> None:
    """Checks the keys of `export` that a runtime reads."""
    if "format" in export:
        validate_type("export.format", export["format"], str)
    if export.get("format") == "tensorrt":
        validate_required_keys(export, TENSORRT_KEY_TYPES, "export.")
        # The runtime imports this module, so a manifest must not be able to name any other.
        validate_choice("export.library", export["library"], TENSORRT_LIBRARIES)


def get_format_version(manifest: Any) -> int:
    """Returns the `format` of the parsed JSON document `manifest`, or raises `ValueError`."""
    validate_type("manifest", manifest, dict)
    validate_required_keys(manifest, {"format": int})
    if manifest["format"] < 1:
        raise ValueError(f"`format` must be at least 1; got {manifest['format']}")
    return manifest["format"]


def validate_manifest(manifest: Mapping[str, Any]) -> None:
    """Raises `ValueError`, naming the key and its value, if `manifest` is invalid. Accesses no file."""
    validate_required_keys(manifest, REQUIRED_KEY_TYPES)
    for key, expected_type in OPTIONAL_KEY_TYPES.items():
        if key in manifest:
            validate_type(key, manifest[key], expected_type)
    if manifest["images"] < 0:
        raise ValueError(f"`images` must be at least 0; got {manifest['images']}")
    for file_name, digest in manifest["sha256"].items():
        validate_file_name(file_name)
        validate_type(f"sha256.{file_name}", digest, str)
    validate_generator_inputs(manifest)
    validate_export(manifest.get("export", {}))
