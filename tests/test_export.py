import contextlib
import functools
import io
import json
import shutil
import sys
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import pytest
import tensorflow as tf
from ai_edge_litert.interpreter import Interpreter
from ai_edge_litert.tools import flatbuffer_utils
from exports import PAPERS, batch_of, compute_hole_psnr, decibels, tiny_folder

from tf_faceinpaint import ATTRIBUTES, Inpainter, InputError
from tf_faceinpaint.data.datasets.face_dataset import read_faces
from tf_faceinpaint.exporters import lite
from tf_faceinpaint.exporters.export import export
from tf_faceinpaint.exporters.job import CHECKED_ON_DATA
from tf_faceinpaint.exporters.parity import draw_cases
from tf_faceinpaint.model_directory import TFLITE_FILE_NAME, ModelDirectory
from tf_faceinpaint.runtimes.factory import create_local_runtime
from tf_faceinpaint.runtimes.keras import KerasRuntime
from tf_faceinpaint.runtimes.litert import LiteRuntime
from tf_faceinpaint.samples import MASKED, PORTRAIT

MODELS = ("mobile", *PAPERS)
integration = pytest.mark.integration
requires_tensorrt = pytest.mark.skipif(sys.platform == "darwin", reason="TensorRT has no macOS build")


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    narrow_models = {name: tiny_folder(name, tmp_path_factory.mktemp(name)) for name in PAPERS}
    narrow_models["narrow_mobile"] = tiny_folder("mobile", tmp_path_factory.mktemp("narrow_mobile"))
    return {"mobile": "mobile"} | narrow_models


@pytest.fixture(scope="module")
def exported(tmp_path_factory, sources):
    @functools.cache
    def make(model, format, precision=None, data=()):
        return export(sources[model], format, tmp_path_factory.mktemp(format), precision, data)

    return make


def assert_matches_keras(folder, source, tolerance):
    runtime, keras = create_local_runtime(folder), KerasRuntime(ModelDirectory.open(source))
    calls = {"fill": batch_of(source, 3)}
    if "reference" in folder.capabilities.uses:
        calls["encode"] = {"reference": calls["fill"]["image"][::-1].copy()}
        calls["fill_guided"] = calls["fill"] | keras.run_signature("encode", calls["encode"])
    for signature, inputs in calls.items():
        assert inputs.keys() == folder.export["signatures"][signature]["inputs"].keys()
        got, wanted = runtime.run_signature(signature, inputs), keras.run_signature(signature, inputs)
        assert got.keys() == wanted.keys()
        assert all(np.abs(got[name] - wanted[name]).max() < tolerance for name in got)


@pytest.mark.parametrize("model", ["narrow_mobile", *(pytest.param(name, marks=integration) for name in MODELS)])
def test_tflite_has_built_in_ops_and_static_shapes_and_matches_keras(exported, sources, model):
    folder = exported(model, "tflite", "float32")
    content = flatbuffer_utils.read_model(str(folder.path / TFLITE_FILE_NAME))
    assert not any(code.customCode for code in content.operatorCodes)
    assert all(tensor.shapeSignature is None for graph in content.subgraphs for tensor in graph.tensors)
    assert_matches_keras(folder, sources[model], 1e-3)


@pytest.mark.parametrize(("model", "format"), [*((m, "onnx") for m in MODELS), *((m, "saved_model") for m in PAPERS)])
@integration
def test_any_batch_matches_keras_and_the_whole_pipeline_runs(exported, sources, masked, cover, model, format):
    folder = exported(model, format)
    assert_matches_keras(folder, sources[model], 1e-3)
    ours, theirs = (Inpainter(f.path).unmask(masked).pixels for f in (folder, exported(model, "tflite", "float32")))
    assert decibels(ours, theirs, cover > 0) > 50 and decibels(ours, masked, cover > 0) < 30


def test_narrow_onnx_export_matches_keras_on_a_batch(exported, sources):
    assert_matches_keras(exported("attribute_vae", "onnx"), sources["attribute_vae"], 1e-3)


@integration
def test_the_manifest_says_how_to_call_the_export(exported):
    manifest = json.loads((exported("mobile", "tflite", "float32").path / "manifest.json").read_text())
    assert manifest["format"] == 1 and manifest["attribute_order"] == list(ATTRIBUTES)
    assert manifest["ranges"]["hole"].startswith("1 = fill") and "non-commercial" in manifest["licence"].lower()
    assert manifest["export"]["signatures"]["fill"]["inputs"]["hole"] == {"type": "float32", "shape": [1, 256, 256, 1]}
    assert manifest["export"]["parity_db"] > 60 and list(manifest["sha256"]) == [TFLITE_FILE_NAME]


def test_a_fixed_size_export_refuses_another_size(exported):
    inputs = batch_of("mobile", 1) | {"image": np.zeros((1, 301, 417, 3), np.float32)}
    with pytest.raises(InputError, match=r"\(256, 256, 3\); got \(301, 417, 3\)"):
        create_local_runtime(exported("narrow_mobile", "tflite", "float32")).run_signature("fill", inputs)


@pytest.fixture(scope="module")
def faces(tmp_path_factory):
    shutil.copy(PORTRAIT, folder := tmp_path_factory.mktemp("faces"))
    return (folder,)


@integration
def test_int8_is_calibrated_small_and_close(exported, faces):
    folder = exported("mobile", "tflite", "int8", faces)
    assert (folder.path / TFLITE_FILE_NAME).stat().st_size <= 8e6
    assert folder.export["calibration_faces"] > 0 and folder.export["parity_db"] >= 35

    # `export` itself enforces 35 dB, so recompute the value that it reports.
    runtime = create_local_runtime(folder)
    keras_runtime = KerasRuntime(ModelDirectory.open("mobile"))
    cases = draw_cases(read_faces(faces, print), "held out", folder.capabilities, CHECKED_ON_DATA, 0)
    psnrs = [compute_hole_psnr(case.filled(runtime), case.filled(keras_runtime), case.hole) for case in cases]
    assert min(psnrs) == pytest.approx(folder.export["parity_db"], abs=0.1)


@integration
@pytest.mark.parametrize("precision", ["float16", "int8"])
def test_mobile_runs_wholly_in_xnnpack_and_suits_the_gpu_delegate(exported, faces, precision):
    options = ("android",) if precision == "float16" else ("tflite", "int8", faces)
    path = str(exported("mobile", *options).path / TFLITE_FILE_NAME)
    content = flatbuffer_utils.read_model(path)
    for _ in content.signatureDefs:  # an interpreter lists the ops of its first graph alone
        content.subgraphs.append(content.subgraphs.pop(0))
        for signature in content.signatureDefs:
            signature.subgraphIndex = (signature.subgraphIndex - 1) % len(content.subgraphs)
        interpreter = Interpreter(model_content=bytes(flatbuffer_utils.convert_object_to_bytearray(content)))
        interpreter.allocate_tensors()
        (delegated,) = (op for op in interpreter._get_ops_details() if op["op_name"] == "DELEGATE")
        assert {*content.subgraphs[0].inputs} <= {*delegated["inputs"]}
        assert {*content.subgraphs[0].outputs} == {*delegated["outputs"]}
    with contextlib.redirect_stdout(report := io.StringIO()):
        tf.lite.experimental.Analyzer.analyze(path, gpu_compatibility=True)
    assert "looks compatible with GPU delegate" in report.getvalue()


@integration
def test_the_android_bundles_golden_steps_end_in_what_unmask_gives(exported):
    folder = exported("mobile", "android")
    index = json.loads((folder.path / "golden/index.json").read_text())
    golden = {n: np.fromfile(folder.path / f"golden/{n}.bin", x["type"]).reshape(x["shape"]) for n, x in index.items()}
    assert np.array_equal(Inpainter(folder.path).unmask(MASKED).pixels, golden["16_result"])
    for file, given, answer in (("detector", "01_canvas", "02_answer"), ("segmenter", "04_window", "05_logits")):
        runner = Interpreter(str(folder.path / f"{file}.tflite")).get_signature_runner()
        got = max(runner(image=np.float32(golden[given][None])).values(), key=np.size)
        assert np.allclose(got[0], golden[answer], atol=1e-2)
    page = (Path(__file__).parents[1] / "export/android/README.md").read_text()
    assert [name for name in golden if f"`{name}`" not in page] == []
    named = {word for word in page.split("`")[1::2] if word.isupper() and word.isidentifier()}
    assert named and named <= folder.export["constants"].keys()


@pytest.mark.parametrize("model", MODELS)
@integration
@requires_tensorrt
def test_a_float16_engine_is_built_with_softmax_and_norms_in_float32(run, sources, monkeypatch, model):
    from tf_faceinpaint.exporters import tensorrt as engines

    build, delicate = engines.build_engine, []
    inputs = batch_of(sources[model], 2)
    onnx_outputs = []

    def inspected(source, max_batch):
        graph = onnx.shape_inference.infer_shapes(onnx.load(source)).graph
        types = {x.name: x.type.tensor_type.elem_type for x in (*graph.value_info, *graph.output)}
        assert {types[node.output[0]] for node in graph.node if node.op_type == "Conv"} == {onnx.TensorProto.FLOAT16}
        kinds = ("Softmax", "Sqrt", "ReduceMean", "ReduceSum", "GlobalAveragePool", "BatchNormalization")
        delicate.extend(types[node.output[0]] for node in graph.node if node.op_type in kinds)
        if {graph_input.name for graph_input in graph.input} == inputs.keys():
            onnx_outputs.extend(onnxruntime.InferenceSession(source).run(None, inputs))
        return build(source, max_batch)

    monkeypatch.setattr(engines, "build_engine", inspected)
    monkeypatch.setattr(engines, "has_gpu", lambda: False)
    code, _, lines = run("export", sources[model], "--format", "tensorrt", "-o", "out", "--max-batch", 4)
    folder = ModelDirectory.open("out")
    assert code == 0 and "UNCHECKED" in lines[-1] and set(delicate) == {onnx.TensorProto.FLOAT}
    assert folder.export["parity_db"] is None and folder.export["onnx_parity_db"] > 35
    assert {f"{name}.engine" for name in folder.export["signatures"]} == folder.checksums.keys()
    assert all(folder.get_verified_path(name).stat().st_size > 10_000 for name in folder.checksums)

    # `export` itself enforces 35 dB, so also compare the engine's source graph on inputs that it did not check.
    (actual_images,) = onnx_outputs
    expected_images = KerasRuntime(ModelDirectory.open(sources[model])).run_signature("fill", inputs)["filled"]
    for actual, expected, hole_mask in zip(actual_images, expected_images, inputs["hole"], strict=True):
        assert compute_hole_psnr(actual, expected, hole_mask) > 35


@pytest.mark.parametrize(("change", "cause"), [(0.1, "only 26.0 dB from Keras"), (np.nan, "not finite")])
def test_an_export_that_differs_from_keras_leaves_nothing(run, exported, sources, monkeypatch, change, cause):
    content, fill = (
        (exported("narrow_mobile", "tflite", "float32").path / TFLITE_FILE_NAME).read_bytes(),
        LiteRuntime.fill,
    )
    monkeypatch.setattr(lite, "convert", lambda *_: content)
    monkeypatch.setattr(LiteRuntime, "fill", lambda *inputs: fill(*inputs) + change)
    code, _, (line,) = run("export", sources["narrow_mobile"], "--format", "tflite", "-o", "deep/out")
    assert code == 1 and cause in line and not list(Path().iterdir())


@integration
def test_a_saved_model_gets_a_new_version_and_nothing_else_is_overwritten(run, exported, sources):
    first = exported(PAPERS[0], "saved_model")
    old = {name: first.get_verified_path(name).read_bytes() for name in first.checksums}
    assert run("export", sources[PAPERS[0]], "--format", "saved_model", "-o", first.path)[0] == 0
    assert ModelDirectory.open(first.path).get_verified_path("2/saved_model.pb")
    assert old == {name: (first.path / name).read_bytes() for name in old}
    for format, out in (("onnx", first.path), ("saved_model", sources[PAPERS[0]])):
        code, _, (line,) = run("export", "mobile", "--format", format, "-o", out)
        assert code == 1 and "not an empty folder" in line


def test_wrong_requests_get_one_line(run, exported):
    for words, wanted, cause in (
        (["mobile", "--format", "onnx", "--precision", "int8"], 2, "onnx comes in float32, float16"),
        (["mobile", "--format", "onnx", "--max-batch", "2"], 2, "for tensorrt alone"),
        (["mobile", "--format", "tflite", "--data", "none"], 1, "none: no such folder"),
        (["segmenter", "--format", "onnx"], 1, "not a generator"),
        ([exported("attribute_vae", "onnx").path, "--format", "tflite"], 1, "is an export"),
    ):
        code, _, (line,) = run("export", *words, "-o", "out")
        assert code == wanted and cause in line and not list(Path().iterdir())


@pytest.mark.parametrize(
    ("format", "missing", "extra"),
    [("onnx", "tf2onnx", "export"), pytest.param("tensorrt", "tensorrt_rtx", "tensorrt", marks=requires_tensorrt)],
)
def test_a_missing_extra_is_named(run, monkeypatch, format, missing, extra):
    monkeypatch.setitem(sys.modules, missing, None)
    monkeypatch.delitem(sys.modules, f"tf_faceinpaint.exporters.{format}", raising=False)
    code, _, (line,) = run("export", "mobile", "--format", format, "-o", "out")
    assert code == 1 and missing in line and f'pip install ".[{extra}]"' in line
