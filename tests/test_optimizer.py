"""The trainer's optimizer against Keras's AdamW, and its Muon update against an SVD."""

import keras
import numpy as np
import pytest
from trainers import tf_driver

from tf_faceinpaint.training.optimizer import Optimizer
from tf_faceinpaint.training.step import Step

SHAPES = {"conv/kernel": (3, 3, 4, 8), "conv/bias": (8,)}
LEARNING_RATE = 0.01
WEIGHT_DECAY = 0.3


def create_step(learning_rate_factor=1.0):
    return Step(tf_driver(), networks=[], loss_scale=None, progress=0.0, rate=learning_rate_factor)


def sample_arrays(seed, stddev=1.0):
    random_generator = np.random.default_rng(seed)
    return {name: np.float32(random_generator.normal(0, stddev, shape)) for name, shape in SHAPES.items()}


def create_variables():
    return {name: keras.Variable(array) for name, array in sample_arrays(seed=0).items()}


@pytest.mark.parametrize(
    ("weight_decay", "clip_norm", "learning_rate_factor"),
    [(0, 0, 1.0), (WEIGHT_DECAY, 0, 1.0), (WEIGHT_DECAY, 20, 0.5)],
)
def test_adamw_matches_keras(weight_decay, clip_norm, learning_rate_factor):
    variables = create_variables()
    optimizer = Optimizer(variables, LEARNING_RATE, (0.85, 0.99), decay=weight_decay, clip=clip_norm)
    expected_variables = create_variables()
    keras_optimizer = keras.optimizers.AdamW(
        LEARNING_RATE * learning_rate_factor,
        weight_decay=weight_decay,
        beta_1=0.85,
        beta_2=0.99,
        epsilon=1e-8,
        global_clipnorm=clip_norm or None,
    )
    keras_optimizer.exclude_from_weight_decay([expected_variables["conv/bias"]])

    # The gradient's norm is about 17 * stddev, so `clip_norm` applies to some steps only.
    for seed, stddev in enumerate((0.5, 4.0, 0.1, 2.0, 1.0), start=1):
        gradients = sample_arrays(seed, stddev)
        gradient_norm = optimizer.apply(gradients, create_step(learning_rate_factor))
        gradient_tensors = [keras.ops.convert_to_tensor(gradient) for gradient in gradients.values()]
        keras_optimizer.apply(gradient_tensors, list(expected_variables.values()))

        flat_gradient = np.concatenate([gradient.ravel() for gradient in gradients.values()])
        assert float(gradient_norm) == pytest.approx(np.linalg.norm(flat_gradient), rel=1e-5)
        for name, variable in variables.items():
            np.testing.assert_allclose(variable.numpy(), expected_variables[name].numpy(), rtol=0, atol=2e-6)


def test_unscheduled_update_ignores_the_learning_rate_factor():
    variables = create_variables()
    gradients = sample_arrays(seed=1)
    Optimizer(variables, LEARNING_RATE).apply(gradients, create_step(0.1), scheduled=False)
    expected_bias = sample_arrays(seed=0)["conv/bias"] - LEARNING_RATE * np.sign(gradients["conv/bias"])
    np.testing.assert_allclose(variables["conv/bias"].numpy(), expected_bias, rtol=0, atol=1e-6)


def compute_muon_update(direction):
    """Applies Muon's quintic polynomial five times to the singular values of `direction`, in float64."""
    matrix = np.float64(direction).reshape(-1, direction.shape[-1])
    left_vectors, singular_values, right_vectors = np.linalg.svd(matrix, full_matrices=False)
    singular_values /= np.linalg.norm(singular_values)
    for _ in range(5):
        singular_values = 3.4445 * singular_values - 4.775 * singular_values**3 + 2.0315 * singular_values**5
    update = left_vectors @ np.diag(singular_values) @ right_vectors
    scale = 0.2 * np.sqrt(max(matrix.shape))
    return scale * update.reshape(direction.shape)


@pytest.mark.parametrize("shape", [(3, 3, 4, 8), (8, 36)], ids=["tall", "wide"])
def test_muon_matches_an_svd_of_the_nesterov_momentum(shape):
    random_generator = np.random.default_rng(0)
    expected_kernel = random_generator.normal(size=shape)
    variables = {"kernel": keras.Variable(np.float32(expected_kernel))}
    optimizer = Optimizer(variables, rate=1.0, decay=WEIGHT_DECAY, muon=lambda name: True, muon_rate=LEARNING_RATE)

    momentum = np.zeros(shape)
    for _ in range(4):
        gradient = np.float32(random_generator.normal(size=shape))
        optimizer.apply({"kernel": gradient}, create_step())
        momentum = 0.9 * momentum + gradient
        expected_kernel *= 1 - WEIGHT_DECAY * LEARNING_RATE
        expected_kernel -= LEARNING_RATE * compute_muon_update(gradient + 0.9 * momentum)
        np.testing.assert_allclose(variables["kernel"].numpy(), expected_kernel, rtol=0, atol=2e-6)
    assert optimizer.state.keys() == {"count", "mean/kernel"}
