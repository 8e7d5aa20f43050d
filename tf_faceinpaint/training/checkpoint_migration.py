"""Converts checkpoints of format 1 to the current format, in memory. The next save writes the current format."""

import copy
from collections.abc import Collection, Mapping
from typing import Any

import numpy as np

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.training.step import Weights

#: The JSON document in a checkpoint's `record` array, including its `format`.
StoredRecord = Mapping[str, Any]

#: The recipes of `mobile` that trained a subset of its layers, by their value of `objective.learns`.
REMOVED_RECIPES = {"reference": "reference", "detail": "polish"}
REMOVED_MOBILE_OBJECTIVE_KEYS = ("learns", "contrast")
REMOVED_MOBILE_ARRAYS = ("companion/norm_contrast",)
#: The only size that `mobile` had in format 1.
FORMAT_1_MOBILE_NETWORK = {"width": 32, "style_width": 256}
#: The `polish` recipe prefixed the data fingerprint with this many characters of its initial weights' checksum.
POLISH_FINGERPRINT_PREFIX_LENGTH = 4
#: Exists only with `objective.size = "large"`.
LARGE_DISCRIMINATOR_ARRAY = "companion/pixel/score1/kernel"


def is_format_1_mobile(record: StoredRecord) -> bool:
    return record["format"] == 1 and record["model"] == "mobile"


def get_removed_recipe(record: StoredRecord) -> str | None:
    """Returns "reference" or "polish" if the run used that recipe, and otherwise None."""
    if not is_format_1_mobile(record):
        return None
    trainable_scope = record["recipe"]["objective"].get("learns")
    return REMOVED_RECIPES.get(trainable_scope)


def migrate_record(record: StoredRecord, array_names: Collection[str]) -> dict[str, Any]:
    """Converts a checkpoint's record to the current format.

    Args:
        record: The record as it is stored. It is not modified.
        array_names: The names of the checkpoint's arrays.

    Returns:
        The arguments of `checkpoint.Record`.
    """
    fields = copy.deepcopy(dict(record))
    del fields["format"]
    if not is_format_1_mobile(record):
        return fields

    tables = fields["recipe"]
    tables["network"] = dict(FORMAT_1_MOBILE_NETWORK)
    for key in REMOVED_MOBILE_OBJECTIVE_KEYS:
        tables["objective"].pop(key, None)

    if get_removed_recipe(record) == "polish":
        # `rate` is the only key that the two objectives share. The others take their defaults.
        discriminator_size = "large" if LARGE_DISCRIMINATOR_ARRAY in array_names else "small"
        tables["objective"] = {"rate": tables["objective"]["rate"], "size": discriminator_size}
        fields["data"] = fields["data"][POLISH_FINGERPRINT_PREFIX_LENGTH:]
        fields["helpers"] = None
    return fields


def migrate_arrays(record: StoredRecord, arrays: Mapping[str, Array], variables: Weights) -> dict[str, Array]:
    """Converts a checkpoint's arrays to the current format.

    Args:
        record: The record as it is stored.
        arrays: The stored arrays, by name.
        variables: The newly initialized variables of the run that resumes, by name.

    Returns:
        The arrays to assign to `variables`. Any other mismatch remains, so that a corrupt checkpoint is rejected.
    """
    if not is_format_1_mobile(record):
        return dict(arrays)
    migrated = {name: array for name, array in arrays.items() if name not in REMOVED_MOBILE_ARRAYS}

    removed_recipe = get_removed_recipe(record)
    if removed_recipe is not None:
        for name, variable in variables.items():
            if name.startswith("optimizer/") and name not in migrated:
                migrated[name] = np.zeros(variable.shape, variable.dtype)
    if removed_recipe == "polish":
        migrated = select_auxiliary_arrays(migrated, variables)
    return migrated


def select_auxiliary_arrays(arrays: Mapping[str, Array], variables: Weights) -> dict[str, Array]:
    """Returns `arrays` with exactly the `companion/` names of `variables`, using initial values for missing ones.

    A `polish` run stored the auxiliary networks of its initial model. Those that the resumed run needs depend on its
    own loss networks, as with `--from`.
    """
    selected = {name: array for name, array in arrays.items() if not name.startswith("companion/")}
    for name, variable in variables.items():
        if name.startswith("companion/"):
            selected[name] = arrays[name] if name in arrays else variable.numpy()
    return selected


def describe_migration(record: StoredRecord) -> str | None:
    """Returns a log line if the migration changes what the run optimizes, and otherwise None."""
    removed_recipe = get_removed_recipe(record)
    if removed_recipe is not None:
        return (
            f"the `{removed_recipe}` recipe was removed: this run now trains all layers with the standard objective, "
            "with zero optimizer state for those that were frozen"
        )
    if is_format_1_mobile(record) and record["recipe"]["objective"].get("contrast"):
        return "`objective.contrast` was removed: this run continues without the contrast loss"
    return None
