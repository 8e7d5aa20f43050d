"""Tiny recipes, data and helpers for the trainer's tests. Run as a script, it takes one step on JAX alone."""

import contextlib
import functools
import os
import subprocess
import sys
from pathlib import Path
from unittest import mock

import numpy as np

if __name__ == "__main__":
    os.environ |= {"KERAS_BACKEND": "jax", "JAX_DISABLE_MOST_OPTIMIZATIONS": "1"}  # it compiles for one step
    sys.modules["tensorflow"] = None
else:
    import tensorflow as tf

import cv2
from PIL import Image
from safetensors.numpy import save_file
from scenes import PORTRAIT, frame

from tf_faceinpaint.exporters.folder import save_folder
from tf_faceinpaint.model_directory import CHECKPOINT_FILE_NAME
from tf_faceinpaint.models.features import FACE_STRIDES, VGG_STAGES
from tf_faceinpaint.models.stored import new_model
from tf_faceinpaint.training import checkpoint, loop
from tf_faceinpaint.training.objectives import inpainting
from tf_faceinpaint.training.session import Request, load_recipe, set_up

TINY = {
    "mobile": ["network.width=4", "network.style_width=16", "objective.window=128", "objective.free=0.5"],
    "reference_guided": ["network.side=64", "network.width=4", "objective.critic_width=4", "objective.critic_steps=2"],
    "attribute_vae": ["network.side=64", "network.width=4", "objective.critic_width=4"],
    "classifier": ["network.width=4", "objective.backbone=''"],
    "segmenter": ["objective.backbone=''"],
    "detector": ["objective.backbone=''"],
}
CLOCK = {"progress": 1, "rate": 1, "average": 0.5}
ENVIRONMENT = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, Path(__file__).parents[:2]))}


def configure_two_cpu_devices():
    """Splits the CPU into two logical devices. It must run before TensorFlow's first operation."""
    (cpu,) = tf.config.list_physical_devices("CPU")
    tf.config.set_logical_device_configuration(cpu, [tf.config.LogicalDeviceConfiguration()] * 2)


def shorten_validation():
    """Returns a context in which a new generator objective validates on one batch only."""
    return mock.patch.object(inpainting, "REVIEWED", inpainting.SHOWN)


@contextlib.contextmanager
def eagerly():
    """Tracing a graph takes longer than a few steps. The overfitting test traces each generator's."""
    tf.config.run_functions_eagerly(True)
    try:
        yield
    finally:
        tf.config.run_functions_eagerly(False)


def make_kit(folder):
    """Three tinted copies of the portrait stand for people. The helpers have random weights."""
    rng, rows = np.random.default_rng(0), ["file,smiling,male,young"]
    for person, tint in enumerate(((1, 1, 1), (0.7, 0.6, 0.5), (0.9, 1, 0.8))):
        (folder / f"faces/{person}").mkdir(parents=True)
        for photo in range(2):
            face = (
                frame().translate_and_scale(3 * photo - 2j * person).warp_to_crop(np.asarray(Image.open(PORTRAIT)), 256)
            )
            Image.fromarray(cv2.transform(face, np.diag(np.float32(tint)))).save(folder / f"faces/{person}/{photo}.png")
            rows.append(f"{person}/{photo}.png,{person % 2},{int(person > 1)},yes")
    (folder / "faces/attributes.csv").write_text("\n".join(rows))

    def kernel(*shape):
        return np.float32(rng.normal(0, (np.prod(shape) / 8) ** -0.5, shape))

    convs = [k for stage in VGG_STAGES["large"] for k in stage]
    vgg = {f"features.{k}.weight": kernel(8, 8 if k else 3, 3, 3) for k in convs}
    save_file(vgg | {f"features.{k}.bias": kernel(8) for k in convs}, folder / "vgg.safetensors")
    bottleneck = [(1, 1, 8, 8), (3, 3, 1, 8), (1, 1, 8, 8)]
    shapes = [(3, 3, 3, 8), (3, 3, 1, 8), *bottleneck * len(FACE_STRIDES), (1, 1, 8, 8), (7, 6, 1, 8), (1, 1, 8, 8)]
    identity = {f"{k}.{n}": kernel(*s) for k, shape in enumerate(shapes) for n, s in (("kernel", shape), ("bias", [8]))}
    np.savez(folder / "identity.npz", **identity, **{"0.slope": np.full(8, 0.2)})
    classifier = new_model("classifier", {"width": 4})
    classifier.answer.kernel.assign(kernel(32, 8))
    save_folder(folder / "classifier", classifier, {"width": 4}, "", 0, {}, convert=False)
    return folder


def tiny_request(model, kit, out, *settings, **options):
    helpers = {"identity": kit / "identity.npz", "vgg": kit / "vgg.safetensors", "classifier": kit / "classifier"}
    return Request(model, [kit / "faces"], out, settings=[*TINY[model], "run.batch=4", *settings], **helpers | options)


def tiny_command(model, kit, out, *settings):
    words = ["train", model, "--data", kit / "faces", "--out", out]
    return [
        str(word) for word in (*words, *(w for s in (*TINY[model], "run.batch=4", *settings) for w in ("--set", s)))
    ]


def launch(words, traced=False, **variables):
    script = (
        "import runpy, trainers\n"
        "with trainers.eagerly(), trainers.shorten_validation():\n"
        "    runpy.run_module('tf_faceinpaint', run_name='__main__')"
    )
    command = [sys.executable, *(("-m", "tf_faceinpaint") if traced else ("-c", script)), *words]
    return subprocess.Popen(command, env=ENVIRONMENT | variables, stderr=subprocess.PIPE, text=True)


@functools.cache
def strategy(devices):
    """Two strategies on the same devices would confuse their collective ops."""
    return tf.distribute.MirroredStrategy([f"CPU:{k}" for k in range(devices)])


def tf_driver(devices=1, xla="off"):
    from tf_faceinpaint.training.tf_driver import TensorFlowDriver

    return TensorFlowDriver(strategy(devices), xla)


def save_without_tflite(*arguments):
    """Replaces the last argument of `save_folder`, `convert`."""
    save_folder(*arguments[:-1], convert=False)


def train_without_tflite(request, driver=None):
    """Trains eagerly in this process. The TFLite conversion is slow, and the runs in subprocesses cover it."""
    with eagerly(), shorten_validation(), mock.patch.object(loop, "save_folder", save_without_tflite):
        return loop.train(request, load_recipe(request), driver or tf_driver())


class Stepper:
    """A run without its loop."""

    def __init__(self, request, driver):
        self.driver, self.out, recipe = driver, request.out, load_recipe(request)
        self.state, self.record = set_up(request, recipe, driver, lambda line: None)
        driver.start(self.state)
        self.batch = next(driver.feed(self.state.objective.draw, 0, 0, recipe.run.batch))

    def step(self, **clock):
        logs = self.driver.step(self.batch, CLOCK | clock)
        return {name: value for name, value in logs.items() if not name.startswith("clock/")}

    def arrays(self):
        self.driver.settle()
        return {name: variable.numpy() for name, variable in self.state.saved.items()}

    def save(self):
        checkpoint.save(self.out / CHECKPOINT_FILE_NAME, self.record, self.state.saved)


if __name__ == "__main__":
    from tf_faceinpaint.training.jax_driver import JaxDriver

    model, kit, out = sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])
    stepper = Stepper(tiny_request(model, kit, out), JaxDriver())
    np.savez(out / "jax_logs.npz", **stepper.step())
    np.savez(out / "jax_arrays.npz", **stepper.arrays())
