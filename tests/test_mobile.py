import json
import shutil

import keras
import numpy as np
import pytest
from exports import NARROW_MOBILE, tiny_folder
from scenes import frame

from tf_faceinpaint import Inpainter, InputError
from tf_faceinpaint.model_directory import TFLITE_FILE_NAME, ModelDirectory
from tf_faceinpaint.models.stored import describe, load_model, named_weights
from tf_faceinpaint.runtimes.factory import open_runtime
from tf_faceinpaint.utils.image import normalize_image


@pytest.fixture(scope="module")
def generator():
    return load_model()


@pytest.fixture(scope="module")
def inputs(bare):
    image, hole = normalize_image(frame().warp_to_crop(bare, 256))[None], np.zeros((1, 256, 256, 1), np.float32)
    hole[:, 140:240, 60:200] = 1
    attributes, variation = np.float32([[1, 0, -1, 0, 1, 0, 0, -1]]), np.float32([np.sin(np.arange(16))])
    return {
        "image": image,
        "hole": hole,
        "attributes": attributes,
        "reference": image[:, :, ::-1].copy(),
        "variation": variation,
    }


@pytest.fixture(scope="module")
def narrow_directory(tmp_path_factory):
    return tiny_folder("mobile", tmp_path_factory.mktemp("narrow"))


def test_width_arguments_scale_every_level_and_keep_the_weight_names(generator, narrow_directory, inputs):
    narrow_generator = load_model(narrow_directory)
    assert named_weights(narrow_generator).keys() == named_weights(generator).keys()
    assert narrow_generator.count_params() < generator.count_params() / 25
    reference_features = narrow_generator.encode(inputs["reference"])
    shapes = {name: tuple(tensor.shape) for name, tensor in reference_features.items()}
    assert shapes == {"code": (1, 16), "map16": (1, 16, 16, 20), "map32": (1, 32, 32, 12)}
    assert narrow_generator(inputs).shape == (1, 256, 256, 3)


def test_manifest_lists_only_the_width_arguments_that_differ_from_the_defaults(generator, narrow_directory):
    assert describe(generator, {"width": 32, "style_width": 256}, "", 0)["network"] == {}
    assert ModelDirectory.open(narrow_directory).network == NARROW_MOBILE


def test_it_saves_and_loads_as_keras(narrow_directory, inputs, tmp_path):
    generator = load_model(narrow_directory)
    generator.save(tmp_path / "mobile.keras")
    assert np.array_equal(keras.saving.load_model(tmp_path / "mobile.keras")(inputs), generator(inputs))


def test_a_batch_gives_what_each_example_gives_alone(generator, inputs):
    other = {key: -value if key != "hole" else value[:, ::-1] for key, value in inputs.items()}
    both = generator({key: np.concatenate([inputs[key], other[key]]) for key in inputs})
    assert np.abs(both - np.concatenate([generator(inputs), generator(other)])).max() < 1e-4


def test_mixed_precision_stays_close(generator, inputs):
    keras.config.set_dtype_policy("mixed_float16")
    try:
        assert np.abs(load_model()(inputs) - generator(inputs)).mean() < 0.005
    finally:
        keras.config.set_dtype_policy("float32")


def test_an_unknown_input_is_refused(generator, inputs):
    with pytest.raises(ValueError, match="no input named refrence"):
        generator(inputs | {"refrence": inputs["image"]})


def test_the_bundled_tflite_file_is_of_the_bundled_weights(generator, inputs):
    runtime, plain = open_runtime("mobile"), {key: value for key, value in inputs.items() if key != "reference"}
    for given, guide in ((plain, None), (inputs, runtime.encode(inputs["reference"][0]))):
        error = runtime.fill(**{key: value[0] for key, value in plain.items()}, guide=guide) - generator(given)[0]
        assert 10 * np.log10(4 / np.square(error).mean()) > 35


def test_model_directory_is_verified(masked, tmp_path):
    folder = shutil.copytree(ModelDirectory.open("mobile").path, tmp_path / "model")
    manifest = json.loads((folder / "manifest.json").read_text())
    (folder / "manifest.json").write_text(json.dumps(manifest | {"attributes": ["male"]}))
    assert Inpainter(folder).unmask(masked).edited
    with pytest.raises(InputError, match="takes male: not young"):
        Inpainter(folder).unmask(masked, attributes={"young": True})
    (folder / TFLITE_FILE_NAME).write_bytes(b"cut short")
    for text, message in ((json.dumps(manifest), "SHA-256"), (json.dumps({"format": 99}), "newer"), ("{", "damaged")):
        (folder / "manifest.json").write_text(text)
        with pytest.raises(InputError, match=message):
            Inpainter(str(folder))


def test_only_a_trained_generator_is_taken_for_one():
    for name, message in (("segmenter", "not a generator"), ("attribute_vae", "faceinpaint train attribute_vae")):
        with pytest.raises(InputError, match=message):
            Inpainter(name)
