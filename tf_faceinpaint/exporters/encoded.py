"""The SavedModel's signatures for pictures of any size: as tensors, or as PNG and JPEG files."""

from collections.abc import Callable, Mapping
from typing import Any

import tensorflow as tf

from tf_faceinpaint.attributes import ATTRIBUTES
from tf_faceinpaint.exporters.signatures import named_function
from tf_faceinpaint.generator_interface import IMAGE_SIZE, INPUT_SHAPES, GeneratorCapabilities
from tf_faceinpaint.layers import Tensor

MOST_SIDE = 4096


def given(condition: Tensor, message: str, x: Tensor) -> Tensor:
    """`x`, which nothing can read unless the condition holds."""
    with tf.control_dependencies([tf.debugging.Assert(tf.reduce_all(condition), [message])]):
        return tf.identity(x)


def decoded(content: Tensor, name: str) -> Tensor:
    """8-bit RGBA. The size is read from the header first."""
    is_png = tf.strings.substr(content, 0, 4) == b"\x89PNG"
    known = given(is_png | tf.io.is_jpeg(content), f"{name} is neither PNG nor JPEG", content)

    def png_size() -> Tensor:
        return tf.io.decode_raw(tf.strings.substr(known, 16, 8), tf.int32, little_endian=False)

    size = tf.cond(is_png, png_size, lambda: tf.image.extract_jpeg_shape(known)[:2])
    content = given(size <= MOST_SIDE, f"{name} is over {MOST_SIDE} px on a side", known)

    def jpeg() -> Tensor:
        rgb = tf.io.decode_jpeg(content, 3, dct_method="INTEGER_ACCURATE")
        return tf.pad(rgb, [(0, 0), (0, 0), (0, 1)], constant_values=255)

    return tf.ensure_shape(tf.cond(is_png, lambda: tf.io.decode_png(content, 4), jpeg), (None, None, 4))


def picture_of(rgba: Tensor) -> Tensor:
    return tf.cast(rgba[..., :3], tf.float32) / 127.5 - 1


def hole_of(rgba: Tensor) -> Tensor:
    """As `photo.holes.read_hole` reads one."""
    level = tf.reduce_max(rgba[..., :3], -1, keepdims=True)
    marked = tf.where(tf.reduce_max(level) == 1, level > 0, level >= 128)
    opaque = rgba[..., 3:] > tf.reduce_max(rgba[..., 3]) // 2  # TensorFlow gives a 1-bit file an alpha of 1
    return tf.cast(marked & opaque, tf.float32)


def framed(x: Tensor) -> Tensor:
    return tf.image.resize(x, (IMAGE_SIZE, IMAGE_SIZE), antialias=True)


def into_frame(image: Tensor, hole: Tensor) -> tuple[Tensor, Tensor]:
    """Whatever the hole touches is hole, so nothing of what it hides is read."""
    hole = given(tf.shape(image)[:-1] == tf.shape(hole)[:-1], "the image and its mask differ in size", hole)
    return framed(tf.where(hole >= 0.5, 0.0, image)), tf.cast(framed(tf.cast(hole >= 0.5, tf.float32)) > 0, tf.float32)


def pasted(filled: Tensor, image: Tensor, hole: Tensor) -> Tensor:
    enlarged = tf.image.resize(filled, tf.shape(image)[-3:-1], "bicubic", antialias=True)
    return tf.where(hole >= 0.5, tf.clip_by_value(enlarged, -1, 1), image)


def for_rows(chosen: Tensor, fill: Callable[[dict[str, Tensor]], Tensor], inputs: Mapping[str, Tensor]) -> Tensor:
    """`fill` of the `chosen` rows as one batch, and zeros for the others."""
    rows, shape = tf.where(chosen), tf.shape(inputs["image"], tf.int64)

    def some() -> Tensor:
        return tf.scatter_nd(rows, fill({name: tf.gather_nd(x, rows) for name, x in inputs.items()}), shape)

    return tf.cond(tf.reduce_any(chosen), some, lambda: tf.zeros(shape))


def any_size_signatures(plain: Mapping[str, Any], capabilities: GeneratorCapabilities) -> dict[str, Any]:
    """`plain` are the signatures for the frame, with a free batch axis."""
    vectors = {name: tf.TensorSpec((None, *INPUT_SHAPES[name])) for name in capabilities.uses if name != "reference"}

    def call(name: str, inputs: Mapping[str, Tensor]) -> Any:
        return plain[name](*(inputs[spec.name] for spec in plain[name].input_signature))

    def unsteered(count: Tensor) -> dict[str, Tensor]:
        return {name: tf.zeros((count, *INPUT_SHAPES[name])) for name in vectors}

    def tensors(inputs: dict[str, Tensor]) -> dict[str, Tensor]:
        image, hole = into_frame(inputs["image"], inputs["hole"])
        filled = call("fill", {"image": image, "hole": hole} | unsteered(tf.shape(image)[0]))["filled"]
        return {"filled": pasted(filled, inputs["image"], inputs["hole"])}

    def guided(inputs: dict[str, Tensor]) -> Tensor:
        def read(content: Tensor) -> Tensor:
            return framed(picture_of(decoded(content, "reference_bytes")))

        references = tf.map_fn(
            read, inputs["reference_bytes"], fn_output_signature=tf.TensorSpec(INPUT_SHAPES["reference"])
        )
        return call("fill_guided", inputs | call("encode", {"reference": references}))["filled"]

    def unguided(inputs: dict[str, Tensor]) -> Tensor:
        return call("fill", inputs)["filled"]

    def files(inputs: dict[str, Tensor]) -> dict[str, Tensor]:
        """Each file is decoded twice, so that a batch of large ones is never in memory at once."""

        def read(pair: tuple[Tensor, Tensor]) -> tuple[Tensor, Tensor]:
            return picture_of(decoded(pair[0], "image_bytes")), hole_of(decoded(pair[1], "mask_bytes"))

        def written(row: tuple[tuple[Tensor, Tensor], Tensor]) -> Tensor:
            levels = tf.round(pasted(row[1], *read(row[0])) * 127.5 + 127.5)
            return tf.io.encode_png(tf.cast(levels, tf.uint8), compression=1)

        pairs, frames = (inputs["image_bytes"], inputs["mask_bytes"]), (INPUT_SHAPES["image"], INPUT_SHAPES["hole"])
        image, hole = tf.map_fn(
            lambda pair: into_frame(*read(pair)), pairs, fn_output_signature=tuple(map(tf.TensorSpec, frames))
        )
        inputs = unsteered(tf.shape(image)[0]) | inputs | {"image": image, "hole": hole}
        if "attributes" in vectors:
            asked, names = inputs["attributes"], ", ".join(capabilities.attributes)
            obeyed = [name in capabilities.attributes for name in ATTRIBUTES]
            inputs["attributes"] = given((asked == 0) | obeyed, f"the model takes only {names}", asked)
        if "reference_bytes" in inputs:
            has_one = inputs["reference_bytes"] != b""
            filled = for_rows(has_one, guided, inputs) + for_rows(~has_one, unguided, inputs)
        else:
            filled = unguided(inputs)
        filled = given(tf.math.is_finite(filled), "the fill is not finite", filled)
        return {"png_bytes": tf.map_fn(written, (pairs, filled), fn_output_signature=tf.string)}

    strings = tf.TensorSpec((None,), tf.string)
    required = {"image_bytes": strings, "mask_bytes": strings}
    optional = {"reference_bytes": strings} if "reference" in capabilities.uses else {}
    pictures = {name: tf.TensorSpec((None, None, None, INPUT_SHAPES[name][-1])) for name in ("image", "hole")}
    return {
        "serving_default": named_function(tensors, pictures),
        "encoded": named_function(files, required),
        "encoded_steered": named_function(files, required | optional | vectors),
    }
