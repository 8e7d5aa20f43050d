"""Models by name, and their weights as an `.npz` of float16 arrays, each named by its path below the model."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import keras
import numpy as np

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.attributes import ATTRIBUTES
from tf_faceinpaint.errors import InputError
from tf_faceinpaint.model_directory import GENERATOR_ROLE, WEIGHTS_FILE_NAME, ModelDirectory
from tf_faceinpaint.models.attribute_vae import AttributeVae
from tf_faceinpaint.models.classifier import Classifier
from tf_faceinpaint.models.detector import Detector
from tf_faceinpaint.models.generator import Generator
from tf_faceinpaint.models.mobile import DEFAULT_STYLE_WIDTH, DEFAULT_WIDTH, Mobile
from tf_faceinpaint.models.reference_guided import ReferenceGuided
from tf_faceinpaint.models.segmenter import Segmenter
from tf_faceinpaint.utils.atomic_write import open_atomic

MODELS: dict[str, type[keras.Model]] = {
    "mobile": Mobile,
    "reference_guided": ReferenceGuided,
    "attribute_vae": AttributeVae,
    "classifier": Classifier,
    "segmenter": Segmenter,
    "detector": Detector,
}
#: By model, the arguments that a manifest's `network` omits when they have these values.
IMPLICIT_ARGUMENTS = {"mobile": {"width": DEFAULT_WIDTH, "style_width": DEFAULT_STYLE_WIDTH}}
RANGES = {
    "image": "RGB in [-1, 1], in the frame: eyes at (96, 122) and (160, 122) of 256 x 256",
    "hole": "1 = fill, 0 = keep",
    "reference": "as image",
    "attributes": "+1 yes, -1 no, 0 unspecified",
    "variation": "standard normal; zeros give the typical face",
    "filled": "as image; take it inside the hole",
}


def named_weights(layer: keras.Layer, prefix: str = "") -> dict[str, keras.Variable]:
    """Keras's own paths depend on where a layer was first built; these depend on the nesting alone."""
    named: dict[str, keras.Variable] = {}
    for child in layer._flatten_layers(include_self=False, recursive=False):
        named |= named_weights(child, f"{prefix}{child.name}/")
    below = {id(weight) for weight in named.values()}
    return named | {prefix + weight.name: weight for weight in layer.weights if id(weight) not in below}


def assign(weights: Mapping[str, keras.Variable], arrays: Mapping[str, Array], source: object) -> None:
    odd = sorted(set(weights) ^ set(arrays)) or [n for n in weights if weights[n].shape != arrays[n].shape]
    if odd:
        raise InputError(f"{source}: does not fit the model: {len(odd)} arrays differ, such as {odd[0]}")
    for path, weight in weights.items():
        weight.assign(arrays[path].astype(weight.dtype))


def read_arrays(path: Path) -> dict[str, Array]:
    with np.load(path) as arrays:
        return dict(arrays)


def save_arrays(weights: Mapping[str, keras.Variable], path: Path) -> None:
    """Vectors stay float32: they are few, and a norm's variance can leave float16's range."""
    arrays = {name: weight.numpy() for name, weight in weights.items()}
    with open_atomic(path) as file:
        np.savez(file, **{name: a.astype(np.float16) if a.ndim > 1 else a for name, a in arrays.items()})


def new_model(name: str, network: Mapping[str, Any] | None = None) -> keras.Model:
    """With random weights."""
    if name not in MODELS:
        raise InputError(f"the model {name!r} needs a newer tf_faceinpaint")
    model = MODELS[name](**network or {})
    model.build()
    return model


def load_model(model: str | Path | ModelDirectory = "mobile") -> keras.Model:
    """The Keras model of a bundled name or a model folder, to fine-tune or export."""
    folder = model if isinstance(model, ModelDirectory) else ModelDirectory.open(model)
    loaded = new_model(folder.model, folder.network)
    assign(named_weights(loaded), read_arrays(folder.get_verified_path(WEIGHTS_FILE_NAME)), folder.path)
    return loaded


def describe(model: keras.Model, network: Mapping[str, Any], licence: str, images: int) -> dict[str, Any]:
    """What a manifest says of `model`."""
    implicit_arguments = IMPLICIT_ARGUMENTS.get(model.name, {}).items()
    arguments = {key: value for key, value in network.items() if (key, value) not in implicit_arguments}
    common = {"model": model.name, "role": model.name, "network": arguments, "licence": licence, "images": images}
    if not isinstance(model, Generator):
        return common
    return common | {
        "role": GENERATOR_ROLE,
        "uses": model.uses,
        "attributes": model.attribute_names if "attributes" in model.uses else (),
        "attribute_order": ATTRIBUTES,
        "ranges": RANGES,
    }
