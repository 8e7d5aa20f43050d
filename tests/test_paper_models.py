"""The papers' networks, with random weights: their shapes, switches and files."""

import keras
import numpy as np
import pytest

from tf_faceinpaint import Inpainter, InputError
from tf_faceinpaint.exporters.folder import save_folder
from tf_faceinpaint.models.attribute_vae import ResidualCritic
from tf_faceinpaint.models.reference_guided import PatchCritic
from tf_faceinpaint.models.stored import named_weights, new_model

TINY = {"side": 64, "width": 4}
RNG = np.random.default_rng(0)
IMAGE, REFERENCE = RNG.uniform(-1, 1, (2, 2, 256, 256, 3)).astype(np.float32)
HOLE = np.zeros((2, 256, 256, 1), np.float32)
HOLE[:, 131:230, 61:200] = 1
PLAIN = {"image": IMAGE, "hole": HOLE}
EXTRAS = {"reference": REFERENCE, "attributes": np.ones((2, 8), np.float32), "variation": np.ones((2, 16), np.float32)}


@pytest.mark.parametrize(
    ("name", "switches", "uses", "gone"),
    [
        ("reference_guided", {}, ["reference"], None),
        ("reference_guided", {"reference": False}, [], "before_reference/"),
        ("reference_guided", {"refine": False}, ["reference"], "decoder/"),
        ("reference_guided", {"dilated_branch": False}, ["reference"], "dilated/"),
        ("reference_guided", {"contextual_branch": False}, ["reference"], "before_context/"),
        ("reference_guided", {"reference_branch": False}, ["reference"], "before_reference/"),
        ("attribute_vae", {}, ["attributes", "variation"], None),
        ("attribute_vae", {"attributes": False}, ["variation"], "attribute_map/"),
        ("attribute_vae", {"swap": True}, ["variation"], None),
    ],
)
def test_each_variant_reads_what_it_declares_and_never_the_hole(name, switches, uses, gone):
    model = new_model(name, TINY | switches)
    plain = model(PLAIN).numpy()
    assert plain.shape == IMAGE.shape and np.abs(plain).max() <= 1 and list(model.uses) == uses
    assert np.array_equal(model(PLAIN | {"image": np.where(HOLE, REFERENCE, IMAGE)}), plain)
    assert not any(path.startswith(gone or "-") for path in named_weights(model))
    for key, value in EXTRAS.items():
        if key in uses:
            assert np.abs(model(PLAIN | {key: value}) - plain).max() > 1e-5
        else:
            with pytest.raises(InputError, match=f"no input named {key}"):
                model(PLAIN | {key: value})


def test_z_swap_gives_the_attributes_to_the_posterior_alone():
    image, hole = IMAGE[:, ::4, ::4], HOLE[:, ::4, ::4]
    for swap in (False, True):
        model, signs = new_model("attribute_vae", TINY | {"swap": swap}), (EXTRAS["attributes"], -EXTRAS["attributes"])
        assert np.array_equal(*(model.reconstructive(image, hole, a).mean for a in signs)) != swap
        assert np.array_equal(*(model.generative(image, a)[0].mean for a in signs)) == swap


def test_refinement_needs_a_branch():
    with pytest.raises(InputError, match="needs a branch"):
        new_model("reference_guided", {"reference": False, "dilated_branch": False, "contextual_branch": False})


def test_the_critics_give_the_maps_of_scores_that_the_papers_inherit():
    critic = PatchCritic()
    assert critic(IMAGE[:1], REFERENCE[:1]).shape == (1, 8, 8, 256) and len(critic.convs) == 5
    assert not np.array_equal(critic(IMAGE[:1], REFERENCE[:1]), critic(IMAGE[:1], REFERENCE[1:]))
    assert ResidualCritic(4)(IMAGE[:1]).shape == (1, 6, 6, 1)


def test_the_classifier_scores_eight_attributes_from_minus_one_to_one():
    model = new_model("classifier", {"width": 4})
    model.answer.bias.assign(np.linspace(-30, 30, 8))
    assert np.allclose(model(IMAGE).numpy()[:, [0, 7]], [-1, 1])


def test_classifier_score_is_the_rescaled_probability_and_depends_on_the_face_crop_only():
    keras.utils.set_random_seed(0)
    model = new_model("classifier", {"width": 4})
    model.answer.kernel.assign(np.random.default_rng(0).normal(size=model.answer.kernel.shape))
    logits = model.logits(IMAGE).numpy()
    probabilities = 1 / (1 + np.exp(-logits))
    np.testing.assert_allclose(model(IMAGE), 2 * probabilities - 1, rtol=0, atol=1e-6)

    face_crop = np.zeros((1, 256, 256, 1), bool)
    face_crop[:, 64:, 32:224] = True
    np.testing.assert_array_equal(model.logits(np.where(face_crop, IMAGE, 1)), logits)
    assert np.abs(model.logits(np.where(face_crop, 1, IMAGE)) - logits).max() > 1e-3


@pytest.mark.parametrize("name", ["reference_guided", "attribute_vae", "classifier", "segmenter", "detector"])
def test_it_saves_and_loads_as_keras(name, tmp_path):
    is_generator = name in ("reference_guided", "attribute_vae")
    model = new_model(name, TINY if is_generator else {"width": 4} if name == "classifier" else {})
    model.set_weights([w + RNG.uniform(0, 0.01, w.shape) for w in model.get_weights()])
    given = PLAIN | {key: EXTRAS[key] for key in model.uses} if is_generator else IMAGE[:, :160, :160]
    expected = keras.tree.flatten(model(given))
    model.save(tmp_path / "model.keras")
    answers = keras.tree.flatten(keras.saving.load_model(tmp_path / "model.keras")(given))
    assert all(np.array_equal(a, b) for a, b in zip(expected, answers, strict=True))


def test_a_folder_with_no_tflite_file_runs_on_keras_and_takes_its_own_attributes(tmp_path, masked):
    save_folder(tmp_path, new_model("attribute_vae", TINY), TINY, "", 0, {}, convert=False)
    tool = Inpainter(tmp_path)
    assert not np.array_equal(*(tool.unmask(masked, seed=seed, attributes={"male": True}).pixels for seed in (1, 2)))
    with pytest.raises(InputError, match="young: not smiling"):
        tool.unmask(masked, attributes={"smiling": True})
