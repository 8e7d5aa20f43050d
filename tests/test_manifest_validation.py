"""An invalid model directory is rejected when it is loaded, with one line that names the cause."""

import json
import shutil

import onnx
import pytest
import tensorflow as tf
from stored_fixtures import extract_fixture

from tf_faceinpaint import ATTRIBUTES, InputError
from tf_faceinpaint.exporters.export import export
from tf_faceinpaint.model_directory import (
    BUNDLED_WEIGHTS_DIRECTORY,
    MANIFEST_FILE_NAME,
    TFLITE_FILE_NAME,
    WEIGHTS_FILE_NAME,
    ModelDirectory,
    compute_checksum,
    write_manifest_for_directory,
)
from tf_faceinpaint.network_loader import open_network
from tf_faceinpaint.runtimes.factory import open_runtime

TENSORRT_EXPORT = {"format": "tensorrt", "library": "tensorrt", "library_version": "10", "max_batch": 8}


@pytest.fixture
def model_directory(tmp_path):
    """A small generator that uses `attributes` and `variation`."""
    return extract_fixture("attribute_vae_run", tmp_path)


@pytest.fixture
def onnx_directory(tmp_path):
    return extract_fixture("onnx_export", tmp_path)


def update_manifest(directory, **overrides):
    manifest = json.loads((directory / MANIFEST_FILE_NAME).read_bytes())
    (directory / MANIFEST_FILE_NAME).write_text(json.dumps(manifest | overrides))


def replace_files(directory, file_name, content):
    """Writes `content` to `file_name`, and makes it the only file that the manifest lists."""
    (directory / file_name).write_bytes(content)
    update_manifest(directory, sha256={file_name: compute_checksum(directory / file_name)})


def get_load_error(directory):
    with pytest.raises(InputError) as raised:
        open_runtime(directory)
    message = str(raised.value)
    assert "\n" not in message
    assert str(directory) in message
    return message


@pytest.mark.parametrize(
    "file_name",
    [
        "../outside.txt",
        "a/../../outside.txt",
        "..",
        ".. /outside.txt",
        "..\\outside.txt",
        "\\outside.txt",
        "C:\\outside.txt",
        "C:/outside.txt",
        "C:outside.txt",
        "//server/share/outside.txt",
        "\\\\server\\share\\outside.txt",
        "model.tflite:stream",
        "a\0b",
        "\ud800",
        "",
    ],
    ids=ascii,
)
def test_file_name_outside_the_directory_is_rejected(tmp_path, file_name):
    shutil.copy(BUNDLED_WEIGHTS_DIRECTORY / "detector" / MANIFEST_FILE_NAME, tmp_path)
    update_manifest(tmp_path, sha256={file_name: "0"})
    assert f"relative path inside the model directory; got {file_name!r}" in get_load_error(tmp_path)


@pytest.mark.parametrize("is_absolute", [False, True])
def test_rejection_reveals_nothing_about_an_outside_file(onnx_directory, tmp_path, monkeypatch, is_absolute):
    outside_path = tmp_path / "outside.txt"
    outside_path.write_text("private")
    file_name = str(outside_path) if is_absolute else "../outside.txt"
    hashed_paths = []
    monkeypatch.setattr("tf_faceinpaint.model_directory.compute_checksum", hashed_paths.append)
    messages = set()
    for digest in (compute_checksum(outside_path), "0"):
        update_manifest(onnx_directory, sha256={file_name: digest})
        messages.add(get_load_error(onnx_directory))
    outside_path.unlink()
    messages.add(get_load_error(onnx_directory))
    (message,) = messages
    assert "relative path inside the model directory" in message
    assert hashed_paths == []


def test_symbolic_links_as_in_a_hugging_face_cache_are_accepted(model_directory, tmp_path):
    blob_path = (model_directory / TFLITE_FILE_NAME).rename(tmp_path / "blob")
    (model_directory / TFLITE_FILE_NAME).symlink_to(blob_path)
    assert open_runtime(model_directory).capabilities.model == "attribute_vae"


@pytest.mark.parametrize(
    ("overrides", "expected_message"),
    [
        ({"format": True}, "`format` must be an integer; got True"),
        ({"format": "1"}, "`format` must be an integer; got '1'"),
        ({"format": 0}, "`format` must be at least 1"),
        ({"format": 2, "sha256": []}, "model format 2 needs a newer"),
        ({"model": ["mobile"]}, "`model` must be a string"),
        ({"role": None}, "`role` must be a string"),
        ({"network": []}, "`network` must be an object"),
        ({"licence": 1}, "`licence` must be a string"),
        ({"images": "many"}, "`images` must be an integer"),
        ({"images": -1}, "`images` must be at least 0"),
        ({"sha256": [["model.tflite", "0"]]}, "`sha256` must be an object"),
        ({"sha256": {"model.tflite": 0}}, "`sha256.model.tflite` must be a string"),
        ({"uses": "reference"}, "`uses` must be an array"),
        ({"uses": [["reference"]]}, "`uses` accepts reference, attributes, variation"),
        ({"attributes": ["bald"]}, "`attributes` accepts big_nose"),
        ({"attribute_order": ATTRIBUTES[::-1]}, "`attribute_order` must be ['big_nose'"),
        ({"attribute_order": ATTRIBUTES[:-1]}, "`attribute_order` must be ['big_nose'"),
        ({"export": "onnx"}, "`export` must be an object"),
        ({"export": {"format": ["onnx"]}}, "`export.format` must be a string"),
        ({"export": {"format": "tensorrt"}}, "`export.library` is missing"),
        ({"export": TENSORRT_EXPORT | {"library": "this"}}, "`export.library` accepts tensorrt, tensorrt_rtx"),
    ],
)
def test_invalid_value_is_named(tmp_path, overrides, expected_message):
    shutil.copy(BUNDLED_WEIGHTS_DIRECTORY / "mobile" / MANIFEST_FILE_NAME, tmp_path)
    update_manifest(tmp_path, **overrides)
    assert expected_message in get_load_error(tmp_path)


@pytest.mark.parametrize("key", ["format", "model", "role", "network", "sha256", "attribute_order"])
def test_missing_key_is_named(tmp_path, key):
    manifest = json.loads((BUNDLED_WEIGHTS_DIRECTORY / "mobile" / MANIFEST_FILE_NAME).read_bytes())
    del manifest[key]
    (tmp_path / MANIFEST_FILE_NAME).write_text(json.dumps(manifest))
    assert f"`{key}`" in get_load_error(tmp_path)


@pytest.mark.parametrize(
    "content", [b"", b"[]", b"null", b"\xff\xfe\xfd", b"[" * 100_000], ids=["empty", "array", "null", "binary", "deep"]
)
def test_manifest_that_is_not_a_json_object_is_rejected(tmp_path, content):
    (tmp_path / MANIFEST_FILE_NAME).write_bytes(content)
    assert "damaged or invalid" in get_load_error(tmp_path)


@pytest.mark.parametrize(
    ("export_details", "file_name"),
    [
        ({}, WEIGHTS_FILE_NAME),
        ({"format": "onnx"}, "fill.onnx"),
        ({"format": "saved_model"}, "saved_model.pb"),
        ({"format": "tflite"}, TFLITE_FILE_NAME),
        ({"format": "web"}, TFLITE_FILE_NAME),
    ],
)
def test_unlisted_required_file_is_named(model_directory, export_details, file_name):
    update_manifest(model_directory, sha256={}, export=export_details)
    assert f"does not list the required file {file_name}" in get_load_error(model_directory)


@pytest.mark.parametrize("content", [b"", b"not a model"])
@pytest.mark.parametrize(
    ("export_details", "file_name", "expected_message"),
    [
        ({}, TFLITE_FILE_NAME, "not a usable TFLite model"),
        ({}, WEIGHTS_FILE_NAME, "cannot be loaded from weights.npz"),
        ({"format": "onnx"}, "fill.onnx", "not a usable ONNX model"),
        ({"format": "saved_model"}, "saved_model.pb", "not a usable SavedModel"),
    ],
)
def test_invalid_file_with_a_correct_checksum_is_rejected(
    model_directory, export_details, file_name, expected_message, content
):
    replace_files(model_directory, file_name, content)
    update_manifest(model_directory, export=export_details)
    assert expected_message in get_load_error(model_directory)


def test_invalid_onnx_file_gives_one_line_on_the_command_line(run, onnx_directory):
    replace_files(onnx_directory, "fill.onnx", b"not a model")
    exit_code, output, (message,) = run("unmask", "--sample", "-o", "out.jpg", "--model", onnx_directory)
    assert (exit_code, output) == (1, "")
    assert "fill.onnx: not a usable ONNX model" in message


def test_tflite_file_of_another_network_is_rejected(model_directory, tmp_path):
    replace_files(
        model_directory, TFLITE_FILE_NAME, (BUNDLED_WEIGHTS_DIRECTORY / "detector" / TFLITE_FILE_NAME).read_bytes()
    )
    assert "signature `fill` is missing" in get_load_error(model_directory)
    update_manifest(model_directory, export={"format": "tflite"})
    with pytest.raises(InputError, match="signature `fill` is missing"):
        export(model_directory, "web", tmp_path / "page")


@pytest.mark.parametrize(
    ("uses", "expected_message"),
    [
        (["reference", "attributes", "variation"], "signature `encode` is missing"),
        (["attributes"], "the inputs of `fill` must be ['attributes', 'hole', 'image']"),
    ],
)
def test_tflite_file_with_other_inputs_than_the_manifest_is_rejected(model_directory, uses, expected_message):
    update_manifest(model_directory, uses=uses)
    assert expected_message in get_load_error(model_directory)


@pytest.mark.parametrize(
    ("role", "actual_model"), [("detector", "segmenter"), ("segmenter", "judge"), ("classifier", "detector")]
)
def test_tflite_file_of_another_role_is_rejected(tmp_path, role, actual_model):
    directory = shutil.copytree(BUNDLED_WEIGHTS_DIRECTORY / actual_model, tmp_path / "model")
    update_manifest(directory, model=role, role=role)
    with pytest.raises(InputError, match=f"not a {role}: expected outputs"):
        open_network(directory, role)


@pytest.mark.parametrize(
    ("element_type", "size", "output_name", "expected_message"),
    [
        (onnx.TensorProto.FLOAT, 256, "scores", "the outputs of `fill` must be ['filled']; got ['scores']"),
        (onnx.TensorProto.FLOAT, 512, "filled", "got float32 (None, 512, 512, "),
        (onnx.TensorProto.UINT8, 256, "filled", "got tensor(uint8)"),
    ],
)
def test_onnx_file_of_another_network_is_rejected(onnx_directory, element_type, size, output_name, expected_message):
    image, hole_mask, output = (
        onnx.helper.make_tensor_value_info(name, element_type, ("batch", size, size, channel_count))
        for name, channel_count in (("image", 3), ("hole", 1), (output_name, 3))
    )
    node = onnx.helper.make_node("Identity", ["image"], [output_name])
    graph = onnx.helper.make_graph([node], "other", [image, hole_mask], [output])
    model = onnx.helper.make_model_gen_version(graph, opset_imports=[onnx.helper.make_opsetid("", 17)])
    replace_files(onnx_directory, "fill.onnx", model.SerializeToString())
    update_manifest(onnx_directory, uses=[])
    assert expected_message in get_load_error(onnx_directory)


def test_onnx_export_without_reference_signatures_is_rejected(onnx_directory):
    update_manifest(onnx_directory, uses=["reference", "attributes", "variation"])
    assert "does not list the required file encode.onnx" in get_load_error(onnx_directory)


def test_saved_model_of_another_network_is_rejected(onnx_directory):
    function = tf.function(lambda x: {"y": 2 * x}, input_signature=[tf.TensorSpec(None)])
    tf.saved_model.save(tf.Module(), str(onnx_directory / "1"), {"fill": function})
    manifest = json.loads((onnx_directory / MANIFEST_FILE_NAME).read_bytes())
    write_manifest_for_directory(onnx_directory, manifest | {"export": {"format": "saved_model"}})
    assert "the inputs of `fill` must be" in get_load_error(onnx_directory)


@pytest.mark.parametrize(
    ("overrides", "expected_message"),
    [
        ({"network": {"depth": 3}}, "cannot be loaded from weights.npz with network={'depth': 3}"),
        ({"network": {"width": "wide"}}, "cannot be loaded from weights.npz with network={'width': 'wide'}"),
        ({"uses": ["reference"]}, "`uses` must be ['attributes', 'variation']; got ['reference']"),
    ],
)
def test_keras_weights_that_contradict_the_manifest_are_rejected(model_directory, overrides, expected_message):
    update_manifest(
        model_directory, sha256={WEIGHTS_FILE_NAME: compute_checksum(model_directory / WEIGHTS_FILE_NAME)}, **overrides
    )
    assert expected_message in get_load_error(model_directory)


def test_keras_classifier_declared_as_a_generator_is_rejected(tmp_path):
    directory = extract_fixture("classifier_run", tmp_path)
    checksums = ModelDirectory.open(directory).checksums
    update_manifest(directory, role="generator", sha256={WEIGHTS_FILE_NAME: checksums[WEIGHTS_FILE_NAME]})
    assert "`model` must name a generator; got 'classifier'" in get_load_error(directory)
