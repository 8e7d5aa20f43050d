"""A generator's signatures as TensorFlow functions, which every format starts from."""

from collections.abc import Callable, Mapping
from typing import Any

import tensorflow as tf

from tf_faceinpaint.generator_interface import INPUT_SHAPES
from tf_faceinpaint.models.generator import Generator

Shapes = Mapping[str, tuple[int | None, ...]]


def named_function(body: Callable[[dict[str, Any]], Any], specs: Mapping[str, Any]) -> Any:
    """A function whose inputs have the names of `specs`, and whose `body` takes them as one dict."""
    signature = [tf.TensorSpec(spec.shape, spec.dtype, name) for name, spec in specs.items()]
    return tf.function(lambda *xs: body(dict(zip(specs, xs, strict=True))), input_signature=signature, autograph=False)


def signatures(generator: Generator, batch: int | None) -> dict[str, Any]:
    """`fill`. With a reference also `encode`, run once, and `fill_guided`, which takes its outputs too."""

    def function(name: str, shapes: Shapes) -> Any:
        specs = {key: tf.TensorSpec((batch, *shape)) for key, shape in shapes.items()}
        return named_function(lambda inputs: generator.signature(name, inputs), specs)

    plain = {name: INPUT_SHAPES[name] for name in ("image", "hole", *generator.uses) if name != "reference"}
    found = {"fill": function("fill", plain)}
    if "reference" in generator.uses:
        found["encode"] = function("encode", {"reference": INPUT_SHAPES["reference"]})
        guide = found["encode"].get_concrete_function().structured_outputs
        found["fill_guided"] = function("fill_guided", plain | {name: tuple(x.shape[1:]) for name, x in guide.items()})
    return found


def save(model: Any, functions: Mapping[str, Any], path: str) -> None:
    """A SavedModel of plain variables and functions: nothing in it needs Keras."""
    module = tf.Module()
    module.weights = [weight.value for weight in model.weights]
    tf.saved_model.save(module, path, dict(functions), tf.saved_model.SaveOptions(experimental_custom_gradients=False))


def described(functions: Mapping[str, Any]) -> dict[str, Any]:
    """For the manifest: the type and shape of every input and output. A null is any size."""

    def entry(x: Any) -> dict[str, Any]:
        return {"type": x.dtype.name, "shape": x.shape.as_list()}

    return {
        name: {
            "inputs": {spec.name: entry(spec) for spec in function.input_signature},
            "outputs": {key: entry(x) for key, x in function.get_concrete_function().structured_outputs.items()},
        }
        for name, function in functions.items()
    }
