"""Checkpoints of format 1 whose config keys, arrays or recipe were removed."""

import dataclasses
import json
import shutil

import format_probes
import numpy as np
import pytest
from stored_fixtures import extract_fixture, load_expected_values
from trainers import tf_driver, train_without_tflite

from tf_faceinpaint import InputError
from tf_faceinpaint.model_directory import CHECKPOINT_FILE_NAME, ModelDirectory
from tf_faceinpaint.models.stored import read_arrays
from tf_faceinpaint.training import checkpoint
from tf_faceinpaint.training.checkpoint_migration import describe_migration, migrate_arrays, migrate_record
from tf_faceinpaint.training.optimizer import slot
from tf_faceinpaint.training.session import Request, load_recipe, set_up

CONTRAST_NORM = "companion/norm_contrast"


def create_record(model_name="mobile", format_version=1, **objective):
    return {
        "format": format_version,
        "model": model_name,
        "recipe": {"run": {"batch": 2}, "network": {}, "data": {"lent": 0.1}, "objective": objective},
        "data": "0123456789ab",
        "helpers": [],
        "step": 7,
    }


def create_variables(*names):
    """Returns variables of shape (2,) whose initial value is 5."""
    return {name: slot((2,), 5) for name in names}


def test_removed_keys_are_dropped_and_the_network_size_is_added():
    record = create_record(learns="all", contrast=0.15, l1=0.4)
    fields = migrate_record(record, [])
    assert fields["recipe"]["objective"] == {"l1": 0.4}
    assert fields["recipe"]["network"] == {"width": 32, "style_width": 256}
    assert fields["recipe"]["data"] == {"lent": 0.1}
    assert (fields["step"], fields["data"], fields["helpers"]) == (7, "0123456789ab", [])
    assert record == create_record(learns="all", contrast=0.15, l1=0.4)


@pytest.mark.parametrize(("model_name", "format_version"), [("classifier", 1), ("mobile", 2)])
def test_other_checkpoints_are_unchanged(model_name, format_version):
    record = create_record(model_name, format_version, contrast=1)
    assert migrate_record(record, []) | {"format": format_version} == record
    assert migrate_arrays(record, {CONTRAST_NORM: 1}, {}) == {CONTRAST_NORM: 1}
    assert describe_migration(record) is None


@pytest.mark.parametrize(("array_names", "size"), [([], "small"), (["companion/pixel/score1/kernel"], "large")])
def test_polish_record_takes_the_size_of_its_stored_discriminators(array_names, size):
    fields = migrate_record(create_record(learns="detail", rate=0.002, teeth=60), array_names)
    assert fields["recipe"]["objective"] == {"rate": 0.002, "size": size}
    assert fields["data"] == "456789ab"
    assert fields["helpers"] is None


@pytest.mark.parametrize(
    ("trainable_scope", "expected_values"),
    [
        ("all", {"optimizer/stored": 1, "companion/stored": 1, "companion/unused": 1}),
        ("reference", {"optimizer/stored": 1, "optimizer/new": 0, "companion/stored": 1, "companion/unused": 1}),
        ("detail", {"optimizer/stored": 1, "optimizer/new": 0, "companion/stored": 1, "companion/new": 5}),
    ],
)
def test_only_arrays_that_the_recipe_never_had_are_added(trainable_scope, expected_values):
    arrays = dict.fromkeys(["optimizer/stored", "companion/stored", "companion/unused", CONTRAST_NORM], np.ones(2))
    variables = create_variables("optimizer/stored", "optimizer/new", "companion/stored", "companion/new", "model/new")
    migrated = migrate_arrays(create_record(learns=trainable_scope), arrays, variables)
    assert {name: array.mean() for name, array in migrated.items()} == expected_values


def test_contrast_loss_is_reported_only_if_it_was_enabled():
    assert "without the contrast loss" in describe_migration(create_record(learns="all", contrast=0.15))
    assert describe_migration(create_record(learns="all", contrast=0.0)) is None


@pytest.fixture(params=["reference", "polish"])
def resume_request(request, tmp_path):
    """A request to resume the stored run of a removed recipe."""
    loss_networks = extract_fixture("loss_networks", tmp_path)
    yield Request(
        "mobile",
        [extract_fixture("prepared", tmp_path)],
        extract_fixture(f"mobile_{request.param}_run", tmp_path),
        resume=True,
        identity=loss_networks / "identity.npz",
        classifier=loss_networks / "classifier",
        vgg=loss_networks / "vgg.safetensors",
    )
    shutil.rmtree(tmp_path)  # A run of `mobile` takes over 100 MB.


@pytest.mark.integration
def test_run_of_a_removed_recipe_keeps_its_state(resume_request):
    stored_arrays = read_arrays(resume_request.out / CHECKPOINT_FILE_NAME)
    del stored_arrays[checkpoint.RECORD], stored_arrays[CONTRAST_NORM]
    messages = []
    state, record = set_up(resume_request, load_recipe(resume_request), tf_driver(), messages.append)

    assert record.step == 2
    assert record.images == 8
    assert record.helpers == list(state.objective.frozen)
    for name, stored_array in stored_arrays.items():
        np.testing.assert_array_equal(state.saved[name].numpy(), stored_array, err_msg=name)
    new_names = state.saved.keys() - stored_arrays.keys()
    assert "optimizer/model/mean/encoder/down0/feature/kernel" in new_names
    for name in new_names:
        assert name.startswith("optimizer/")
        assert not state.saved[name].numpy().any()

    recipe_name = resume_request.out.name.split("_")[1]
    (migration_message,) = [message for message in messages if "removed" in message]
    assert f"the `{recipe_name}` recipe was removed" in migration_message
    expected_outputs = load_expected_values(resume_request.out)["checkpoint_outputs"]
    outputs = format_probes.sample_keras_outputs(state.objective.model)
    np.testing.assert_allclose(outputs, expected_outputs, rtol=0, atol=1e-3 * np.abs(expected_outputs).max())


@pytest.mark.integration
def test_run_of_a_removed_recipe_trains_all_layers_and_saves_the_current_format(resume_request):
    checkpoint_path = resume_request.out / CHECKPOINT_FILE_NAME
    frozen_name = "model/encoder/down0/feature/kernel"
    frozen_kernel = read_arrays(checkpoint_path)[frozen_name]
    assert train_without_tflite(dataclasses.replace(resume_request, settings=["run.steps=3"]))

    arrays = read_arrays(checkpoint_path)
    record = json.loads(str(arrays[checkpoint.RECORD]))
    assert (record["format"], record["step"], record["skipped"]) == (2, 3, 0)
    assert not np.array_equal(arrays[frozen_name], frozen_kernel)
    assert CONTRAST_NORM not in arrays
    assert (resume_request.out / "train.log").read_text().count("recipe was removed") == 1
    assert ModelDirectory.open(resume_request.out).network == {}

    without_identity = dataclasses.replace(resume_request, identity=None)
    with pytest.raises(InputError, match="the helpers was"):
        set_up(without_identity, load_recipe(without_identity), tf_driver(), print)
