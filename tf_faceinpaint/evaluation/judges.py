"""The networks that judge a fill. Training sees none of them."""

import importlib.util
from collections.abc import Callable, Collection
from pathlib import Path

import numpy as np

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.errors import InputError
from tf_faceinpaint.network_loader import open_network
from tf_faceinpaint.terminal import LogFunction
from tf_faceinpaint.utils.cpu_count import DEFAULT_THREAD_COUNT
from tf_faceinpaint.utils.hub import load_safetensors
from tf_faceinpaint.utils.image import normalize_image
from tf_faceinpaint.utils.optional_imports import require_extra

Embed = Callable[[Array], Array]  # of a picture in the frame


def recogniser() -> Embed:
    """dlib's. Photos of one person lie less than about 0.6 apart."""
    import dlib

    if not (spec := importlib.util.find_spec(name := "face_recognition_models")):  # importing it needs pkg_resources
        raise ModuleNotFoundError(name=name)
    folder, box = Path(str(spec.origin)).with_name("models"), dlib.rectangle(52, 78, 204, 230)
    landmarks = dlib.shape_predictor(str(folder / "shape_predictor_5_face_landmarks.dat"))
    network = dlib.face_recognition_model_v1(str(folder / "dlib_face_recognition_resnet_model_v1.dat"))
    return lambda frame: np.array(network.compute_face_descriptor(frame, landmarks(frame, box)))


def inception() -> Embed:
    from tf_faceinpaint.evaluation.inception import REPOSITORY, Inception

    return Inception(load_safetensors(REPOSITORY))


def classifier(model: str | Path) -> Embed:
    """A score from -1 to 1 for each attribute."""
    network = open_network(model, "classifier", DEFAULT_THREAD_COUNT)
    return lambda frame: network(normalize_image(frame))[0]


OPTIONAL = {"distance": recogniser, "fid": inception}


def available(without: Collection[str], say: LogFunction) -> dict[str, Embed]:
    """One that cannot be had is left out, with a line that says why."""
    found = {}
    for name in (name for name in OPTIONAL if name not in without):
        try:
            with require_extra("evaluate", "it"):
                found[name] = OPTIONAL[name]()
        except InputError as error:
            say(f"{name} is left out: {error}")
    return found
