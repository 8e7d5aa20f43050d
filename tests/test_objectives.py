"""Each objective's step: on one device, on two, on JAX, in mixed precision, and when it learns."""

import subprocess
import sys

import keras
import numpy as np
import pytest
import tensorflow as tf
import trainers
from format_probes import compute_digest
from trainers import ENVIRONMENT, Stepper, eagerly, tf_driver, tiny_request

from tf_faceinpaint.models.stored import assign, read_arrays

GENERATORS = ["mobile", "reference_guided", "attribute_vae"]


@pytest.fixture(scope="module", autouse=True)
def plain_graphs():
    """Optimising a graph takes longer than a few steps. The smoke run and the two workers have optimised ones."""
    tf.config.optimizer.set_experimental_options({"disable_meta_optimizer": True})
    yield
    tf.config.optimizer.set_experimental_options({"disable_meta_optimizer": False})


@pytest.fixture(scope="module", params=GENERATORS)
def first_step(request, kit, tmp_path_factory):
    """One device's first step, from a checkpoint that the other drivers can start at."""
    model, out = request.param, tmp_path_factory.mktemp("run")
    stepper = Stepper(tiny_request(model, kit, out), tf_driver())
    for weight in stepper.state.model.values():  # the backends differ on the slope of a ReLU at exactly 0
        if not weight.numpy().any():
            weight.assign(np.random.default_rng(0).uniform(0.01, 0.1, weight.shape))
    stepper.save()
    stepper.model, stepper.before = model, stepper.arrays()
    with eagerly():
        stepper.logs = stepper.step()
    stepper.after = stepper.arrays()
    return stepper


@pytest.fixture
def first(first_step):
    """`first_step` with its variables reset to the checkpoint's, so that no test depends on another."""
    assign(first_step.state.saved, first_step.before, "")
    return first_step


def assert_same_step(first, logs, after):
    """Adam's first mean is the gradient. Its step is the gradient's sign, which rounding flips where that is near 0."""
    assert logs == pytest.approx(first.logs, rel=5e-3, abs=1e-4)
    groups = {f"optimizer/{name}/mean/": 0.01 for name in first.state.objective.optimizers}
    groups |= {"/direction": 0.01, "model/": 0.1, "companion/": 0.1, "average/": 0.1}
    groups |= {"moving_mean": 1e-3, "moving_variance": 1e-3, "/norm_": 0.01} if first.model == "mobile" else {}
    for part, tolerance in groups.items():
        names = [n for n in after if (n.startswith(part) if part.endswith("/") else part in n)]
        ours, theirs = (np.concatenate([(a[n] - first.before[n]).ravel() for n in names]) for a in (first.after, after))
        assert 0 < np.linalg.norm(ours) > np.linalg.norm(ours - theirs) / tolerance, part


def test_every_term_is_there_and_every_weight_has_a_gradient(first):
    terms = {
        "mobile": {
            "l1",
            "perceptual",
            "identity",
            "attribute",
            "nats",
            "pixel critic",
            "texture critic",
            "shape critic",
        },
        "reference_guided": {"l1", "coarse l1", "adversarial", "critic"},
        "attribute_vae": {f"{t} {p}" for t in ("kl", "appearance", "adversarial", "attribute", "critic") for p in "rg"},
    }
    assert terms[first.model] <= first.logs.keys() and np.isfinite(list(first.logs.values())).all()
    still = [name for name, mean in first.after.items() if "/mean/" in name and "kernel" in name and not mean.any()]
    assert [name for name in still if "critic/mean" not in name or "attention" not in name] == []  # behind a gain of 0


@pytest.mark.integration
def test_jax_gives_the_same_losses_and_gradients_without_tensorflow(first, kit):
    subprocess.run([sys.executable, trainers.__file__, first.model, kit, first.out], check=True, env=ENVIRONMENT)
    logs = {name: float(value) for name, value in read_arrays(first.out / "jax_logs.npz").items()}
    assert_same_step(first, logs, read_arrays(first.out / "jax_arrays.npz"))


@pytest.mark.integration
@pytest.mark.parametrize("level", [0, 1], ids=["empty", "full"])
def test_an_empty_or_a_full_hole_gives_finite_losses(first, level):
    assign(first.state.saved, first.after, "")
    assert_finite_on_hole(first, level)


def assert_finite_on_hole(stepper, level):
    batch = stepper.batch | {"hole": stepper.batch["hole"] * 0 + level}
    attempts = (stepper.driver.step(batch, trainers.CLOCK) for _ in range(12 if stepper.state.scaled else 1))
    logs = next((logs for logs in attempts if np.isfinite(list(logs.values())).all()), None)
    assert logs  # float16 first finds its loss scale
    return logs


@eagerly()
def test_a_step_that_is_not_finite_changes_nothing(first):
    assign(first.state.saved, first.after, "")
    weight = first.state.saved[next(name for name in first.after if name.endswith("to_rgb/bias"))]
    weight.assign(weight * np.nan)
    before, logs = first.arrays(), first.step()
    assert np.isnan(logs["gradient"])
    assert all(np.array_equal(before[name], array, equal_nan=True) for name, array in first.arrays().items())


@pytest.mark.integration
def test_it_overfits_a_handful_of_faces(first):
    term, steps, rate = {
        "mobile": ("l1", 40, 6),
        "reference_guided": ("l1", 70, 8),
        "attribute_vae": ("appearance g", 60, 6),
    }[first.model]
    losses = [first.step(rate=rate * min(1, (k + 1) / 5, 2 - 2 * k / steps))[term] for k in range(steps)]
    assert losses[-1] < 0.5 * losses[0]


@pytest.mark.integration
@eagerly()
def test_two_devices_give_the_update_of_one(first, kit):
    two = Stepper(tiny_request(first.model, kit, first.out), tf_driver(2))
    assert_same_step(first, two.step(), two.arrays())
    for variable in two.state.saved.values():
        assert np.array_equal(*two.driver.strategy.experimental_local_results(variable.value))


@pytest.mark.integration
def test_float16_trains_under_xla(kit, tmp_path):
    assert_trains_in("mixed_float16", "reference_guided", kit, tmp_path, xla="on")


@pytest.mark.integration
@eagerly()
def test_float16_trains_with_spectral_norms(kit, tmp_path):
    assert_trains_in("mixed_float16", "attribute_vae", kit, tmp_path)


def assert_trains_in(precision, model, kit, out, *settings, xla="off"):
    request = tiny_request(model, kit, out, f"run.precision={precision}", "run.batch=2", *settings)
    stepper = Stepper(request, tf_driver(xla=xla))
    assert stepper.state.objective.model.compute_dtype == precision.removeprefix("mixed_")
    assert keras.config.dtype_policy().name == "float32"
    before = stepper.arrays()
    for level in (0, 1):
        logs = assert_finite_on_hole(stepper, level)
    assert any((array != before[name]).any() for name, array in stepper.arrays().items() if name.startswith("model/"))
    return stepper, logs


@pytest.mark.integration
@eagerly()
def test_the_large_critics_each_learn_in_bfloat16_as_on_a_gpu(kit, tmp_path):
    large = "objective.size=large", "objective.window=64"
    stepper, logs = assert_trains_in("mixed_bfloat16", "mobile", kit, tmp_path, *large)
    arrays = stepper.arrays()
    assert all(0 < logs[f"{name} critic gradient"] < np.inf for name in ("pixel", "texture", "parts", "shape"))
    assert all(arrays[f"optimizer/pixel/mean/{head}/kernel"].any() for head in ("score", "score1", "score2"))


@pytest.mark.integration
@pytest.mark.parametrize(("devices", "xla"), [(1, "on"), (2, "off")])
def test_a_step_with_batch_norm_compiles_under_xla_and_for_two_devices(kit, tmp_path, devices, xla):
    stepper = Stepper(tiny_request("classifier", kit, tmp_path), tf_driver(devices, xla))
    assert stepper.step()["attributes"] > stepper.step()["attributes"] > 0


@eagerly()
@pytest.mark.parametrize("model", ["classifier", "segmenter", "detector"])
def test_small_network_step_has_finite_losses_and_updates_the_weights(kit, tmp_path, model):
    stepper = Stepper(tiny_request(model, kit, tmp_path, "run.batch=2"), tf_driver())
    digest = compute_digest(stepper.state.objective.optimizers["model"].weights)
    logs = stepper.step()
    assert np.isfinite(list(logs.values())).all()
    assert logs["gradient"] > 0
    assert compute_digest(stepper.state.objective.optimizers["model"].weights) != digest


@pytest.mark.integration
@pytest.mark.parametrize("model", ["classifier", "segmenter", "detector"])
def test_the_small_networks_learn_a_batch_and_review_it(kit, tmp_path, model):
    stepper = Stepper(tiny_request(model, kit, tmp_path, "objective.rate=3e-3", "run.batch=2"), tf_driver())
    losses = [sum(value for name, value in stepper.step().items() if name != "gradient") for _ in range(60)]
    assert losses[-1] < 0.6 * losses[0]
    scores, rows = stepper.state.objective.review(stepper.state.objective.model)
    assert np.isfinite(list(scores.values())).all() and scores and rows[0][0].dtype == np.uint8
