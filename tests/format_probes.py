"""Measurements that `fixtures/generate.py` records and `test_stored_formats.py` repeats."""

import hashlib

import keras
import numpy as np

SAMPLE_COUNT = 64


def create_pattern(shape, frequency):
    """Returns a float32 sine pattern in [-1, 1] with a batch axis of 1."""
    phases = frequency * np.arange(np.prod(shape))
    return np.float32(np.sin(phases)).reshape(1, *shape)


def create_generator_inputs(optional_inputs):
    """Returns `image`, `hole` and the inputs named in `optional_inputs`, with a batch axis of 1."""
    hole_mask = np.zeros((1, 256, 256, 1), np.float32)
    hole_mask[:, 150:235, 75:180] = 1
    inputs = {
        "image": create_pattern((256, 256, 3), 0.0011),
        "hole": hole_mask,
        "reference": create_pattern((256, 256, 3), 0.0007),
        "attributes": np.float32([[1, -1, 0, 1, -1, 1, 0, -1]]),
        "variation": create_pattern((16,), 0.9),
    }
    return {name: inputs[name] for name in ("image", "hole", *optional_inputs)}


def sample_values(array):
    """Returns `SAMPLE_COUNT` evenly spaced elements of `array`."""
    values = np.ravel(array)
    indices = np.linspace(0, values.size - 1, SAMPLE_COUNT).astype(int)
    return values[indices].tolist()


def create_network_input(model_name):
    """Returns the input batch of a classifier, a segmenter or a detector."""
    if model_name == "classifier":
        return create_pattern((256, 256, 3), 0.0011)
    return 127.5 + 127.5 * create_pattern((160, 160, 3), 0.0011)


def sample_outputs(outputs):
    """Returns samples of each array in `outputs`, smallest array first."""
    arrays = sorted(outputs, key=np.size)
    return [sample_values(array) for array in arrays]


def sample_keras_outputs(model):
    """Calls a Keras `model` on fixed inputs, and returns samples of each output."""
    is_generator = hasattr(model, "uses")
    inputs = create_generator_inputs(model.uses) if is_generator else create_network_input(model.name)
    outputs = keras.tree.flatten(model(inputs))
    return sample_outputs([keras.ops.convert_to_numpy(output) for output in outputs])


def sample_runtime_outputs(runtime):
    """Runs a generator's `runtime` on fixed inputs, and returns samples of its output."""
    batch = create_generator_inputs(("reference", "attributes", "variation"))
    inputs = {name: array[0] for name, array in batch.items()}
    reference = inputs.pop("reference")
    reference_features = runtime.encode(reference) if "reference" in runtime.capabilities.uses else None
    return sample_outputs([runtime.fill(**inputs, guide=reference_features)])


def compute_digest(variables):
    """Returns a SHA-256 digest of the values of the mapping `variables`, independent of their names and order."""
    digests = [hashlib.sha256(variable.numpy().tobytes()).digest() for variable in variables.values()]
    return hashlib.sha256(b"".join(sorted(digests))).hexdigest()


def compute_state_digests(state):
    """Returns a digest for each group of variables in the training `state`."""
    optimizers = state.objective.optimizers.values()
    return {
        "weights": compute_digest(state.model),
        "averaged_weights": compute_digest(state.averages),
        "auxiliary_weights": compute_digest(state.companions),
        "first_moments": sorted(compute_digest(optimizer.means) for optimizer in optimizers),
        "second_moments": sorted(compute_digest(optimizer.squares) for optimizer in optimizers),
    }
