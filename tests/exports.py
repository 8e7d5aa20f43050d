"""What the export tests share."""

import keras
import numpy as np
from scenes import frame

from tf_faceinpaint.exporters.folder import save_folder
from tf_faceinpaint.exporters.parity import draw_cases, portrait
from tf_faceinpaint.model_directory import ModelDirectory
from tf_faceinpaint.models.stored import new_model

PAPERS = ("reference_guided", "attribute_vae")
NARROW_MOBILE = {"width": 4, "style_width": 16}


def tiny_folder(name, path):
    """A narrow generator with random weights, its attention gains included."""
    network = NARROW_MOBILE if name == "mobile" else {"side": 64, "width": 4}
    rng = np.random.default_rng(0)
    keras.utils.set_random_seed(0)
    model = new_model(name, network)
    for weight in model.weights:
        if weight.name.endswith("gain"):
            weight.assign(0.5)
        elif weight.name == "direction":
            weight.assign(rng.normal(size=weight.shape))
        elif weight.name in ("kernel", "bias"):
            spread = np.std(weight.numpy()) or 0.05
            weight.assign(rng.normal(0, spread, weight.shape))
    save_folder(path, model, network, "none", 0, {}, convert=False)
    return path


def batch_of(source, count):
    """Inputs of `fill` that differ from row to row."""
    capabilities = ModelDirectory.open(source).capabilities
    cases = draw_cases(portrait(), "train", capabilities, count, 7)
    names = ("image", "hole", *(name for name in capabilities.uses if name != "reference"))
    return {name: np.stack([getattr(case, name) for case in cases]) for name in names}


def crop_and_hole(bare):
    hole = np.zeros((256, 256), np.uint8)
    hole[150:235, 75:180] = 255
    return frame().warp_to_crop(bare, 256), hole


def decibels(a, b, where):
    return 10 * np.log10(255**2 / (np.square(np.float64(a) - b)[where].mean() + 1e-9))


def compute_hole_psnr(actual, expected, hole_mask):
    """Returns the PSNR in dB of two images in [-1, 1], over the pixels where `hole_mask` (height, width, 1) is set."""
    return decibels(127.5 * actual, 127.5 * expected, hole_mask[..., 0] > 0)
