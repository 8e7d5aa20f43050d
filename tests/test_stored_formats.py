"""Files that commit 9a32697 wrote must stay readable. When a stored name changes, add a migration: never regenerate."""

import json
import shutil
from dataclasses import asdict
from pathlib import Path
from types import SimpleNamespace

import format_probes
import keras
import numpy as np
import pytest
from stored_fixtures import extract_fixture, load_expected_values
from trainers import Stepper, eagerly, tf_driver, train_without_tflite

from tf_faceinpaint.data.datasets.detection_dataset import DetectionDataset
from tf_faceinpaint.data.datasets.face_dataset import read_faces
from tf_faceinpaint.model_directory import CHECKPOINT_FILE_NAME, ModelDirectory
from tf_faceinpaint.models.stored import load_model, read_arrays
from tf_faceinpaint.network_loader import open_network
from tf_faceinpaint.runtimes.factory import open_runtime
from tf_faceinpaint.training.session import Request, load_recipe, set_up

GENERATOR_NAMES = ("mobile", "reference_guided", "attribute_vae")
OTHER_MODEL_NAMES = ("classifier", "segmenter", "detector")
MODEL_NAMES = (*GENERATOR_NAMES, *OTHER_MODEL_NAMES)
#: The stored `mobile` has the full size.
MODEL_CASES = (pytest.param("mobile", marks=pytest.mark.integration), *MODEL_NAMES[1:])
RUN_NAMES = (*MODEL_NAMES, "mobile_reference")
#: Relative to the largest expected value. It allows for the summation order of other processors.
TOLERANCE = 1e-3


@pytest.fixture(scope="module")
def extraction_directory(tmp_path_factory):
    directory = tmp_path_factory.mktemp("stored_formats")
    yield directory
    shutil.rmtree(directory)  # The runs of `mobile` take several hundred MB.


@pytest.fixture
def get_fixture(extraction_directory, monkeypatch):
    """Returns a function from an archive's name to its directory. Stored paths are relative to the parent."""
    monkeypatch.chdir(extraction_directory)
    return lambda name: extract_fixture(name, extraction_directory)


def assert_outputs_match(actual_outputs, expected_outputs):
    for actual, expected in zip(actual_outputs, expected_outputs, strict=True):
        np.testing.assert_allclose(actual, expected, rtol=0, atol=TOLERANCE * np.abs(expected).max())


def create_resume_request(get_fixture, run_directory, settings=()):
    model_name = ModelDirectory.open(run_directory).model
    data_directory = get_fixture("labelled" if model_name in ("segmenter", "detector") else "prepared")
    loss_networks = get_fixture("loss_networks")
    return Request(
        model_name,
        [data_directory],
        run_directory,
        settings=settings,
        resume=True,
        identity=loss_networks / "identity.npz",
        classifier=loss_networks / "classifier",
        vgg=loss_networks / "vgg.safetensors",
    )


@pytest.mark.parametrize("model_name", MODEL_CASES)
def test_model_directory_loads_in_keras_with_recorded_outputs(get_fixture, model_name):
    directory = get_fixture(f"{model_name}_run")
    expected = load_expected_values(directory)
    model_directory = ModelDirectory.open(directory)
    assert model_directory.model == model_name
    assert model_directory.network == expected["recipe"]["network"]
    assert model_directory.licence == "Bound by the terms of the data that it was trained on."
    assert model_directory.images == 4
    outputs = format_probes.sample_keras_outputs(load_model(directory))
    assert_outputs_match(outputs, expected["outputs"])


@pytest.mark.parametrize("model_name", GENERATOR_NAMES)
def test_generator_tflite_file_gives_recorded_outputs(get_fixture, model_name):
    directory = get_fixture(f"{model_name}_run")
    outputs = format_probes.sample_runtime_outputs(open_runtime(directory))
    assert_outputs_match(outputs, load_expected_values(directory)["outputs"])


@pytest.mark.parametrize("model_name", OTHER_MODEL_NAMES)
def test_other_tflite_file_gives_recorded_outputs(get_fixture, model_name):
    directory = get_fixture(f"{model_name}_run")
    network = open_network(directory, model_name)
    image = format_probes.create_network_input(model_name)[0]
    outputs = format_probes.sample_outputs(network(image))
    assert_outputs_match(outputs, load_expected_values(directory)["outputs"])


def test_onnx_export_gives_recorded_outputs(get_fixture):
    runtime = open_runtime(get_fixture("onnx_export"))
    expected = load_expected_values(get_fixture("attribute_vae_run"))
    assert_outputs_match(format_probes.sample_runtime_outputs(runtime), expected["outputs"])


@pytest.mark.parametrize("model_name", MODEL_CASES)
def test_keras_file_gives_recorded_outputs(get_fixture, model_name):
    directory = get_fixture(f"{model_name}_run")
    model = keras.saving.load_model(directory.with_suffix(".keras"))
    assert_outputs_match(format_probes.sample_keras_outputs(model), load_expected_values(directory)["outputs"])


def compute_stored_state_digests(state, checkpoint_path):
    """Returns the digests of `state` as format 1 held it: with the contrast norm, and without added optimizer state."""
    stored_arrays = read_arrays(checkpoint_path)
    auxiliary_weights = dict(state.companions)
    if "companion/norm_contrast" in stored_arrays:
        auxiliary_weights["norm_contrast"] = keras.Variable(stored_arrays["companion/norm_contrast"])
    optimizers = {}
    for name, optimizer in state.objective.optimizers.items():
        stored_names = [key for key in optimizer.means if f"optimizer/{name}/mean/{key}" in stored_arrays]
        means = {key: optimizer.means[key] for key in stored_names}
        squares = {key: optimizer.squares[key] for key in stored_names if key in optimizer.squares}
        optimizers[name] = SimpleNamespace(means=means, squares=squares)
    objective = SimpleNamespace(optimizers=optimizers)
    stored_state = SimpleNamespace(
        model=state.model, averages=state.averages, companions=auxiliary_weights, objective=objective
    )
    return format_probes.compute_state_digests(stored_state)


@pytest.mark.integration
@pytest.mark.parametrize("run_name", RUN_NAMES)
def test_checkpoint_restores_recorded_config_and_state(get_fixture, run_name):
    directory = get_fixture(f"{run_name}_run")
    expected = load_expected_values(directory)
    request = create_resume_request(get_fixture, directory)
    recipe = load_recipe(request)
    for table_name in ("run", "network", "data", "objective"):
        removed_keys = ("learns", "contrast") if table_name == "objective" else ()
        stored_table = expected["recipe"][table_name]
        expected_table = {key: value for key, value in stored_table.items() if key not in removed_keys}
        assert asdict(recipe)[table_name].items() >= expected_table.items()

    state, record = set_up(request, recipe, tf_driver(), print)
    assert record.step == 2
    assert record.images == (8 if run_name == "mobile_reference" else 4)
    assert record.start == ("mobile_run" if run_name == "mobile_reference" else None)
    assert compute_stored_state_digests(state, directory / CHECKPOINT_FILE_NAME) == expected["state_digests"]
    outputs = format_probes.sample_keras_outputs(state.objective.model)
    assert_outputs_match(outputs, expected["checkpoint_outputs"])


@pytest.mark.parametrize("run_name", RUN_NAMES)
@pytest.mark.integration
def test_restored_checkpoint_takes_a_finite_step(get_fixture, run_name):
    directory = get_fixture(f"{run_name}_run")
    with eagerly():
        stepper = Stepper(create_resume_request(get_fixture, directory), tf_driver())
        logs = stepper.step()
    stepper.driver.settle()
    assert np.isfinite(list(logs.values())).all()
    assert stepper.state.objective.optimizers["model"].count.numpy() == 3
    restored_digest = load_expected_values(directory)["state_digests"]["weights"]
    assert format_probes.compute_digest(stepper.state.model) != restored_digest


def test_run_resumes_for_a_step_and_rewrites_its_directory(get_fixture, tmp_path):
    directory = extract_fixture("classifier_run", tmp_path)
    request = create_resume_request(get_fixture, directory, ["run.steps=3"])
    assert train_without_tflite(request)
    assert "resuming at step 2" in (directory / "train.log").read_text()
    assert ModelDirectory.open(directory).images == 6


def test_new_run_starts_from_stored_weights_and_auxiliary_networks(get_fixture, tmp_path):
    directory = get_fixture("reference_guided_run")
    settings = ["objective.critic_width=4"]
    request = Request("reference_guided", [get_fixture("prepared")], tmp_path, settings=settings, start=str(directory))
    messages = []
    state, _ = set_up(request, load_recipe(request), tf_driver(), messages.append)
    assert messages[-1] == f"starting from {directory}"  # It would also list the untrained auxiliary networks.
    outputs = format_probes.sample_keras_outputs(state.objective.model)
    assert_outputs_match(outputs, load_expected_values(directory)["outputs"])


def test_prepared_directory_gives_recorded_faces_labels_and_split(get_fixture):
    directory = get_fixture("prepared")
    expected = load_expected_values(directory)
    faces = read_faces([directory], print)
    assert {face.name: list(face.attributes) for face in faces} == expected["attributes"]
    assert [face.name for face in faces if face.split != "train"] == expected["validation_names"]
    assert len({face.identity for face in faces}) == 24
    assert [face.load_aligned().mean() for face in faces] == pytest.approx(expected["mean_intensities"], abs=0.01)


def test_labelled_directory_gives_recorded_scenes(get_fixture):
    directory = get_fixture("labelled")
    expected = load_expected_values(directory)
    labelled = DetectionDataset.from_directory(directory)
    masked_scene, unmasked_scene = labelled.scenes
    assert [scene.has_masks for scene in labelled.scenes] == [True, False]
    assert labelled.load_photo(masked_scene).shape == (512, 512, 3)

    (masked_face,) = masked_scene.faces
    assert masked_face.alignment.translation == complex(*expected["alignment"][:2])
    assert masked_face.alignment.rotation_scale == complex(*expected["alignment"][2:])
    assert (masked_face.is_confident, masked_face.segmentation_path) == (True, "outline.png")
    (hard_negative,) = masked_scene.hard_negatives
    assert (hard_negative.alignment.translation, hard_negative.alignment.rotation_scale) == (300 + 310j, 0.5 + 0.25j)
    assert (hard_negative.is_confident, hard_negative.segmentation_path) == (False, None)
    assert [face.segmentation_path for face in unmasked_scene.faces] == [""]


def test_labelled_directory_gives_recorded_arrays(get_fixture):
    directory = get_fixture("labelled")
    expected = load_expected_values(directory)
    labelled = DetectionDataset.from_directory(directory)
    assert labelled.cumulative_weights.tolist() == [1.0, 3.5]
    assert [fabric.shape for fabric in labelled.fabric_prints] == [(32, 32, 3)]

    random_generator = np.random.default_rng(0)
    unmasked_image, landmarks = labelled.sample_unmasked_face(random_generator)
    parsed_image, parsed_landmarks, skin_mask = labelled.sample_parsed_face(random_generator)
    assert np.array_equal(unmasked_image, parsed_image)
    assert format_probes.sample_values(landmarks) == expected["landmarks"]
    assert format_probes.sample_values(parsed_landmarks) == expected["landmarks"]
    assert np.mean(skin_mask == 255) == expected["skin_fraction"]


def remove_scores(evaluation):
    """Returns the content of `evaluation.json` with None for each score, which depends on how masks are drawn."""
    return json.loads(evaluation, parse_float=lambda text: None)


def test_evaluation_replaces_stored_one_with_the_same_keys_and_labels(run):
    for name in ("attribute_vae_run", "classifier_run", "prepared", "evaluation"):
        extract_fixture(name, Path.cwd())
    evaluation_path = Path("evaluation/evaluation.json")
    stored_evaluation = evaluation_path.read_bytes()
    arguments = ["evaluate", "attribute_vae_run", "--data", "prepared", "-o", "evaluation", "--faces", "2"]
    exit_code, _, messages = run(*arguments, "--judge", "classifier_run", "--without", "distance", "fid")
    assert exit_code == 0, messages
    assert Path("evaluation/masks.png").exists()
    assert remove_scores(evaluation_path.read_bytes()) == remove_scores(stored_evaluation)
