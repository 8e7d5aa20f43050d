"""The feature extractor of FID and KID against `keras.applications.InceptionV3`, with random weights."""

import keras
import numpy as np
import pytest
from scenes import frame

from tf_faceinpaint.data.datasets.face_record import FaceRecord, compress_rgb
from tf_faceinpaint.evaluation import protocols
from tf_faceinpaint.evaluation.cases import cases_of
from tf_faceinpaint.evaluation.fills import Fill
from tf_faceinpaint.evaluation.inception import Inception

pytestmark = pytest.mark.integration

STEM_NAMES = "Conv2d_1a_3x3 Conv2d_2a_3x3 Conv2d_2b_3x3 Conv2d_3b_1x1 Conv2d_4a_3x3"
#: For each group of blocks, torchvision's branch names in the order in which Keras creates the convolutions.
BRANCH_NAMES = {
    "5b 5c 5d": "1x1 5x5_1 5x5_2 3x3dbl_1 3x3dbl_2 3x3dbl_3 _pool",
    "6a": "3x3 3x3dbl_1 3x3dbl_2 3x3dbl_3",
    "6b 6c 6d 6e": "1x1 7x7_1 7x7_2 7x7_3 7x7dbl_1 7x7dbl_2 7x7dbl_3 7x7dbl_4 7x7dbl_5 _pool",
    "7a": "3x3_1 3x3_2 7x7x3_1 7x7x3_2 7x7x3_3 7x7x3_4",
    "7b 7c": "1x1 3x3_1 3x3_2a 3x3_2b 3x3dbl_1 3x3dbl_2 3x3dbl_3a 3x3dbl_3b _pool",
}


def list_torchvision_names():
    names = STEM_NAMES.split()
    for block_names, branch_names in BRANCH_NAMES.items():
        for block_name in block_names.split():
            names += [f"Mixed_{block_name}.branch{branch_name}" for branch_name in branch_names.split()]
    return names


def get_creation_index(layer):
    """Keras names layers `conv2d`, `conv2d_1` and so on, in the order of their creation."""
    suffix = layer.name.rpartition("_")[2]
    return int(suffix) if suffix.isdecimal() else 0


def list_layers(model, layer_type):
    layers = [layer for layer in model.layers if isinstance(layer, layer_type)]
    return sorted(layers, key=get_creation_index)


def assign_random_weights(model):
    """Randomizes the Keras `model`, and returns equivalent arrays in torchvision's names and layout."""
    random_generator = np.random.default_rng(0)
    convolutions = list_layers(model, keras.layers.Conv2D)
    normalizations = list_layers(model, keras.layers.BatchNormalization)
    arrays = {}
    for name, convolution, normalization in zip(list_torchvision_names(), convolutions, normalizations, strict=True):
        shape = convolution.kernel.shape
        kernel = random_generator.standard_normal(shape, np.float32) * np.float32(np.sqrt(2 / np.prod(shape[:-1])))
        gamma, variance = np.float32(random_generator.uniform(0.7, 1.3, (2, shape[-1])))
        beta, mean = np.float32(random_generator.normal(0, 0.1, (2, shape[-1])))
        # Keras's batch normalization has no `gamma` in this network, so it is folded into the kernel and the mean.
        convolution.set_weights([kernel * gamma])
        normalization.set_weights([beta, mean * gamma, variance])
        arrays[f"{name}.conv.weight"] = kernel.transpose(3, 2, 0, 1)
        arrays[f"{name}.bn.weight"] = gamma
        arrays[f"{name}.bn.bias"] = beta
        arrays[f"{name}.bn.running_mean"] = mean
        arrays[f"{name}.bn.running_var"] = variance
    return arrays


def average_pool_with_zero_padding(features):
    """torchvision's average pooling counts the padding, and Keras's does not."""
    padded = keras.ops.pad(features, [(0, 0), (1, 1), (1, 1), (0, 0)])
    return keras.ops.average_pool(padded, 3, 1, "valid")


@pytest.fixture(scope="module")
def networks():
    """The Keras network and an `Inception` with the same weights."""
    keras_network = keras.applications.InceptionV3(include_top=False, weights=None, pooling="avg")
    for layer in list_layers(keras_network, keras.layers.AveragePooling2D):
        layer.call = average_pool_with_zero_padding
    return keras_network, Inception(assign_random_weights(keras_network))


def test_features_match_keras_inception_v3(networks, bare):
    keras_network, inception = networks
    image = frame().warp_to_crop(bare, 256)
    images = np.stack([image, image[::-1]])
    resized_images = keras.ops.image.resize(np.float32(images), (299, 299))
    expected = keras_network(keras.applications.inception_v3.preprocess_input(resized_images)).numpy()

    features = np.stack([inception(image) for image in images])
    assert features.shape == (2, 2048)
    tolerance = 1e-4 * expected.max()
    np.testing.assert_allclose(features, expected, rtol=0, atol=tolerance)
    assert np.abs(expected[0] - expected[1]).max() > 20 * tolerance  # The features depend on the input.


def create_noise_method(stddev):
    """Returns an inpainting method that gives the ground truth, with Gaussian noise inside the hole."""

    def add_noise(case, image, hole_mask):
        noise = np.random.default_rng(0).normal(0, stddev, image.shape)
        noisy_image = np.uint8(np.clip(image + noise, 0, 255))
        return np.where(hole_mask[..., None], noisy_image, image)

    return Fill("noise", str(stddev), add_noise)


def test_fid_of_inception_features_increases_with_the_error(networks, bare):
    image = frame().warp_to_crop(bare, 256)
    faces = [FaceRecord(str(shift), compress_rgb(np.roll(image, shift, 1)), str(shift), "test") for shift in range(3)]
    methods = [create_noise_method(stddev) for stddev in (0, 10, 60)]
    rows, _ = protocols.score_holes("masks", cases_of(faces, None), methods, {"fid": networks[1]})
    exact, slightly_noisy, very_noisy = (row["FID"] for row in rows)
    assert exact < 0.01 * slightly_noisy
    assert slightly_noisy < very_noisy
