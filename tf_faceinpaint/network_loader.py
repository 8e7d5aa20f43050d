"""Loads a detector, a segmenter or a classifier from its model directory."""

from pathlib import Path

from tf_faceinpaint.attributes import ATTRIBUTES
from tf_faceinpaint.errors import InputError
from tf_faceinpaint.model_directory import TFLITE_FILE_NAME, ModelDirectory
from tf_faceinpaint.utils.litert_interpreter import TfliteNetwork

#: For each role other than the generator's, the channel counts of its outputs in ascending order.
OUTPUT_CHANNEL_COUNTS = {"detector": [20], "segmenter": [1, 2, 4], "classifier": [len(ATTRIBUTES)]}


def open_network(model: str | Path, role: str, thread_count: int = 1) -> TfliteNetwork:
    """Loads the TFLite file of `model`, and raises `InputError` unless it has the outputs of `role`."""
    model_directory = ModelDirectory.open(model, role)
    path = model_directory.get_verified_path(TFLITE_FILE_NAME)
    network = TfliteNetwork(path, thread_count)
    expected_counts = OUTPUT_CHANNEL_COUNTS[role]
    actual_counts = network.get_output_channel_counts()
    if actual_counts != expected_counts:
        raise InputError(f"{path}: not a {role}: expected outputs with {expected_counts} channels; got {actual_counts}")
    return network
