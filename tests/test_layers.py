"""Layers against slow, obvious versions, and through saving and mixed precision."""

import itertools

import keras
import numpy as np
import pytest
import tensorflow as tf

from tf_faceinpaint.layers.cosine_attention import CosineAttention
from tf_faceinpaint.layers.gated import GatedConv, StyledGatedConv
from tf_faceinpaint.layers.mobilenet import ConvNorm, InvertedResidual, MobileNet
from tf_faceinpaint.layers.patch_attention import ContextualAttention, ReferenceAttention
from tf_faceinpaint.layers.resample import fold_pixels, repeat_pixels, resized, unfold_pixels
from tf_faceinpaint.layers.residual import DoublingBlock, ResidualBlock
from tf_faceinpaint.layers.short_long_attention import ShortLongAttention, ShortTermAttention
from tf_faceinpaint.layers.spectral import SpectralConv
from tf_faceinpaint.training.losses import gaussian_kl
from tf_faceinpaint.training.objectives.mobile import MOUTH, SMILE, WIDE_OPEN, disobedience
from tf_faceinpaint.training.optimizer import orthogonalised
from tf_faceinpaint.training.session import dtype_policy
from tf_faceinpaint.training.window import Window

X, OTHER = np.random.default_rng(0).normal(size=(2, 2, 12, 12, 8)).astype(np.float32)
HOLE = np.zeros((2, 12, 12, 1), np.float32)
HOLE[0, 2:6, 4:8] = HOLE[1, 8:, :4] = 1


def softmax(scores):
    return (weights := np.exp(scores - scores.max(-1, keepdims=True))) / weights.sum(-1, keepdims=True)


def borrowed_by_loops(x, source, hidden, rate, scale):
    side = len(x) // rate
    places = list(itertools.product(range(side), repeat=2))

    def patch(picture, row, column):
        padded = np.pad(picture, ((rate, rate), (rate, rate), (0, 0)))
        return padded[row * rate : (row + 3) * rate, column * rate : (column + 3) * rate]

    def direction(picture, place):
        small = patch(picture, *place).reshape(3, rate, 3, rate, -1).mean((1, 3)).ravel()
        return small / max(np.linalg.norm(small), 1e-4)

    allowed = [place for place in places if not patch(hidden, *place).any()]
    total, count = np.zeros((2, len(x) + 2 * rate, len(x) + 2 * rate, x.shape[-1]))
    for row, column in places:
        weights = softmax(scale * np.array([direction(x, (row, column)) @ direction(source, p) for p in allowed]))
        there = np.s_[row * rate : (row + 3) * rate, column * rate : (column + 3) * rate]
        total[there] += sum(weight * patch(source, *place) for weight, place in zip(weights, allowed, strict=True))
        count[there] += 1
    return (total / count)[rate:-rate, rate:-rate]


@pytest.mark.parametrize("rate", [1, 2])
def test_patch_attention_against_loops(rate):
    by_reference, by_context = ReferenceAttention(rate, 10)(X, OTHER, HOLE), ContextualAttention(rate, 10)(X, HOLE)
    x, other, hole = X[1], OTHER[1], HOLE[1]
    assert np.allclose(
        by_reference[1], np.where(hole, borrowed_by_loops(x * hole, other, 0 * hole, rate, 10), x), atol=1e-4
    )
    assert np.allclose(by_context[1], borrowed_by_loops(x, x, hole, rate, 10), atol=1e-4)


def test_the_hole_never_matches_itself():
    assert np.abs(ContextualAttention()(np.where(HOLE, 1000, X).astype(np.float32), HOLE)).max() < 5
    assert not np.any(ContextualAttention()(X, np.ones_like(HOLE)))


def test_short_and_long_term_attention_against_loops():
    both, short_alone = ShortLongAttention(8), ShortTermAttention(8)
    both(X, OTHER, HOLE), short_alone(X)
    both.short_gain.assign(0.7), both.long_gain.assign(-0.4), short_alone.short_gain.assign(0.7)
    short_alone.query.set_weights(both.query.get_weights())
    short, long = X.copy(), OTHER.copy()
    for n, row, column in itertools.product(range(2), range(12), range(12)):
        queries = X[n] @ both.query.kernel.numpy()[0, 0]
        weights = softmax((queries @ queries[row, column]).ravel())
        short[n, row, column] += 0.7 * weights @ X[n].reshape(-1, 8)
        if HOLE[n, row, column]:
            long[n, row, column] = -0.4 * weights @ OTHER[n].reshape(-1, 8)
    assert np.allclose(short_alone(X), short, atol=1e-4)
    assert np.allclose(both(X, OTHER, HOLE), both.merge(np.concatenate([short, long], -1)), atol=1e-4)


def test_a_gated_convolution_is_equation_4_spread_by_equation_6():
    layer = GatedConv(3, dilation=2)
    answer = layer(X)[0, 5, 6]
    features, gate = np.einsum("ijc,ijcf->f", X[0, 3:8:2, 4:9:2], layer.conv.kernel.numpy()).reshape(2, 3)
    assert np.allclose(answer, np.where(features > 0, features, np.expm1(features)) / (1 + np.exp(-gate)), atol=1e-5)


@pytest.mark.parametrize("training", [False, True])
def test_strided_gate_equals_a_strided_pointwise_convolution(training):
    layer = StyledGatedConv(4, 2)
    layer(X)
    layer.norm.trainable = False
    layer.gate.bias.assign(np.linspace(-1, 1, 4))
    gate_logits = X[:, ::2, ::2] @ layer.gate.kernel.numpy()[0, 0] + layer.gate.bias.numpy()
    features = keras.ops.elu(layer.norm(layer.feature(X)))
    expected = features.numpy() / (1 + np.exp(-gate_logits))
    np.testing.assert_allclose(layer(X, training=training), expected, rtol=0, atol=1e-6)
    np.testing.assert_allclose(layer(X, training=training), layer(X), rtol=0, atol=1e-6)


def test_spectral_norm_and_its_gradient_against_an_svd():
    keras.utils.set_random_seed(0)
    layer = SpectralConv(5)
    layer(X)
    resting = layer.direction.numpy()
    layer(X)
    assert np.array_equal(layer.direction, resting)
    for _ in range(400):
        layer.normalised_kernel(training=True)
    probe = np.random.default_rng(1).normal(size=layer.kernel.shape).astype(np.float32)
    with tf.GradientTape(persistent=True) as tape:
        ours = layer.normalised_kernel()
        exact = layer.kernel / tf.linalg.svd(tf.reshape(layer.kernel, (-1, 5)))[0][0]
        losses = [tf.reduce_sum(kernel * probe) for kernel in (ours, exact)]
    assert np.allclose(ours, exact, atol=1e-5)
    assert np.allclose(*(tape.gradient(loss, layer.kernel) for loss in losses), atol=2e-3)


def test_the_kl_terms_against_closed_forms_and_an_integral():
    assert float(gaussian_kl(np.float32(2), np.float32(1))) == pytest.approx(2)
    assert float(gaussian_kl(np.float32(0), np.float32(np.e))) == pytest.approx((np.e**2 - 3) / 2)
    z = np.linspace(-12, 12, 20001)
    log_q, log_p = (-0.5 * ((z - m) / s) ** 2 - np.log(s * np.sqrt(2 * np.pi)) for m, s in ((0.3, 0.6), (-1, 1.7)))
    integral = np.trapezoid(np.exp(log_q) * (log_q - log_p), z)
    assert float(gaussian_kl(*np.float32([0.3, 0.6, -1, 1.7]))) == pytest.approx(integral, rel=1e-4)


@pytest.mark.parametrize("shape", [(3, 3, 4, 8), (8, 36)])
def test_muon_keeps_the_directions_and_evens_the_singular_values(shape):
    gradient = np.random.default_rng(0).normal(size=shape).astype(np.float32) * np.float32(np.arange(shape[-1]) + 1)
    left, _, right = np.linalg.svd(gradient.reshape(-1, shape[-1]), full_matrices=False)
    core = left.T @ np.reshape(orthogonalised(gradient), (-1, shape[-1])) @ right.T / (0.2 * 36**0.5)
    assert np.abs(core - np.eye(8)).max() < 0.35 and np.abs(core - np.diag(core.diagonal())).max() < 1e-3


def test_a_window_is_cut_from_maps_of_any_scale_and_put_back():
    frames, window = (
        np.random.default_rng(0).random((2, 256, 256, 1), np.float32),
        Window(np.int32([[8, 96], [0, 0]]), 160),
    )
    assert np.array_equal(window.of(frames[:, ::4, ::4])[0], frames[0, 8:168:4, 96::4])
    back = np.array(window.put(window.of(frames)))
    assert np.array_equal(back[0, 8:168, 96:], frames[0, 8:168, 96:]) and np.count_nonzero(back[0]) == 160**2


LAYERS = {
    "gated": (lambda: GatedConv(4, 5, 2), [X]),
    "dilated": (lambda: GatedConv(4, dilation=2), [X]),
    "styled": (lambda: StyledGatedConv(4, styled=True), [X, OTHER[:, 0, 0]]),
    "spectral": (lambda: SpectralConv(4, 5, 2), [X]),
    "transposed": (lambda: SpectralConv(4, stride=2, transposed=True), [X]),
    "residual": (lambda: ResidualBlock(4, 6, halve=True), [X]),
    "doubling": (lambda: DoublingBlock(4), [X]),
    "cosine": (lambda: CosineAttention(2, 8), [X, OTHER, HOLE]),
    "reference": (lambda: ReferenceAttention(2, 5.0), [X * 100, OTHER * 100, HOLE]),
    "contextual": (lambda: ContextualAttention(1, 5.0), [X * 100, HOLE]),
    "short": (lambda: ShortTermAttention(8), [X]),
    "short and long": (lambda: ShortLongAttention(8), [X, OTHER, HOLE]),
    "conv norm": (lambda: ConvNorm(4, 3, 2), [X]),
    "inverted": (lambda: InvertedResidual(3, 16, 8, 4, 1, "relu"), [X]),
    "mobilenet": (lambda: MobileNet(2), [X[..., :3] * 50 + 128]),
}


@pytest.mark.parametrize("name", LAYERS)
def test_a_layer_saves_loads_and_runs_in_mixed_precision(name, tmp_path):
    make, arrays = LAYERS[name]

    def model():
        inputs = [keras.Input(array.shape[1:]) for array in arrays]
        return keras.Model(inputs, keras.tree.flatten(make()(*inputs))[-1])

    plain, rng = model(), np.random.default_rng(0)
    plain.set_weights([w + rng.uniform(0, 0.1, w.shape) for w in plain.get_weights()])
    plain.save(tmp_path / "layer.keras")
    expected = plain(arrays).numpy()
    assert np.array_equal(keras.saving.load_model(tmp_path / "layer.keras")(arrays), expected)
    for policy, tolerance in (("mixed_float16", 0.01), ("mixed_bfloat16", 0.05)):
        with dtype_policy(policy):
            mixed = model()
            mixed.set_weights(plain.get_weights())
            answer = mixed(arrays)
        assert answer.dtype.name == policy.removeprefix("mixed_")
        assert np.linalg.norm(np.float32(answer) - expected) < tolerance * np.linalg.norm(expected)


def test_cosine_attention_against_loops():
    rng = np.random.default_rng(0)
    x, source, hidden = rng.normal(size=(1, 3, 3, 5)), rng.normal(size=(1, 3, 3, 7)), rng.random((1, 3, 3, 1))
    layer = CosineAttention(heads=2, value_width=6)
    answer = np.asarray(layer(x, source, hidden)).reshape(9, 5)
    query, key = (
        np.asarray(dense(t.reshape(9, -1)) + layer.position) for dense, t in ((layer.query, x), (layer.key, source))
    )
    value, gathered = np.asarray(layer.value(source.reshape(9, 7))), np.zeros((9, 2, 3))
    for at in range(9):
        for head in range(2):
            q, keys = query[at].reshape(2, 32)[head], key.reshape(9, 2, 32)[:, head]
            cosines = np.array([q @ k / np.linalg.norm(q) / np.linalg.norm(k) for k in keys])
            weights = np.exp(np.exp(2.5) * cosines - 30 * hidden.ravel())
            gathered[at, head] = weights @ value.reshape(9, 2, 3)[:, head] / weights.sum()
    assert np.allclose(answer, layer.out(gathered.reshape(9, 6)), atol=1e-4)


def test_resizing_by_matrices_is_the_usual_resizing():
    for size in ((24, 24), (7, 9)):
        assert np.allclose(resized(X, size), tf.image.resize(X, size), atol=1e-5)
    assert np.allclose(resized(X, (5, 4), "area"), tf.image.resize(X, (5, 4), "area"), atol=1e-5)
    assert np.array_equal(repeat_pixels(X), X.repeat(2, 1).repeat(2, 2))


def test_unfold_pixels_is_depth_to_space():
    x = np.arange(2 * 3 * 5 * 8, dtype=np.float32).reshape(2, 3, 5, 8)
    assert np.array_equal(unfold_pixels(x), x.reshape(2, 3, 5, 2, 2, 2).swapaxes(2, 3).reshape(2, 6, 10, 2))
    assert np.array_equal(fold_pixels(unfold_pixels(x)), x)


@pytest.mark.parametrize(
    ("mouth", "smile", "asked", "blind", "push"),
    [
        (0, -3, 0 * SMILE, 1, -1),
        (0, 3, 0 * SMILE, 1, 1),
        (0, 3, -SMILE, 1, -1),
        (0, -3, SMILE, 1, 1),
        (0, -3, MOUTH, 1, 1),
        (WIDE_OPEN + 1, -3, 0 * SMILE, 1, 0),
        (0, 3, 0 * SMILE, 0, 0),
    ],
)
def test_a_parted_mouth_that_nothing_foretells_follows_the_smile(mouth, smile, asked, blind, push):
    logits = tf.Variable([mouth * MOUTH + smile * SMILE], dtype=tf.float32)
    with tf.GradientTape() as tape:
        loss = disobedience(logits, asked[None], np.float32([[blind]]))
    assert -np.sign(tape.gradient(loss, logits)[0]) @ MOUTH == push


def test_a_smile_that_is_asked_for_blind_must_be_clearer_than_a_photos_own():
    attributes = -SMILE[None]
    blind, told = (disobedience(2 * attributes - 19 * MOUTH, attributes, np.float32([[k]])) for k in (1, 0))
    assert blind > 5 * told > 0
