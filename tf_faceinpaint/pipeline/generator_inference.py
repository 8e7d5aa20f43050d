"""One pass of the generator over an aligned face or an extended crop."""

import numpy as np

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.errors import InputError
from tf_faceinpaint.generator_interface import ReferenceFeatures, Runtime
from tf_faceinpaint.geometry.neck_compression import NeckCompression
from tf_faceinpaint.utils.image import normalize_image


def inpaint_aligned_face(
    runtime: Runtime,
    image: Array,
    hole_mask: Array,
    attributes: Array,
    latent: Array,
    reference_features: ReferenceFeatures | None,
) -> Array:
    """Runs the generator.

    Args:
        runtime: The generator.
        image: uint8 RGB of shape (256, 256, 3).
        hole_mask: Shape (256, 256), 1 in the hole.
        attributes: Shape (8,), with +1, -1, or 0 for unspecified.
        latent: Shape (16,), standard normal.
        reference_features: What `runtime.encode` returned for a reference, or None.

    Returns:
        The whole generated image, as float32 from 0 to 255.

    Raises:
        InputError: The output is not finite.
    """
    if reference_features is not None:
        attributes = runtime.capabilities.apply_no_smile_override(attributes)
    hole_input = hole_mask[..., None].astype(np.float32)
    generated = runtime.fill(normalize_image(image), hole_input, attributes, latent, reference_features)
    if not np.isfinite(generated.sum()):
        raise InputError("the model's output is not finite; its weights are damaged")
    return np.asarray((generated + 1) * np.float32(127.5))


def inpaint_extended_crop(
    runtime: Runtime,
    crop: Array,
    hole_mask: Array,
    attributes: Array,
    latent: Array,
    reference_features: ReferenceFeatures | None,
) -> Array:
    """Like `inpaint_aligned_face`, for a `crop` and `hole_mask` of 256 rows or more."""
    compression = NeckCompression(hole_mask)
    image = compression.apply(crop)
    generated = inpaint_aligned_face(runtime, image, compression.hole_mask, attributes, latent, reference_features)
    return compression.invert(generated, crop)
