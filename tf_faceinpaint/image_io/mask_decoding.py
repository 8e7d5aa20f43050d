"""Decodes the user's hole mask to a binary array."""

import cv2
import numpy as np

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.errors import InputError
from tf_faceinpaint.image_io.decoded_image import DecodedImage, to_uint8
from tf_faceinpaint.image_io.decoding import Source, decode_image, describe_source

MAX_HOLE_FRACTION = 0.9
HALF_INTENSITY = 128
# An image is a photo if over `MAX_TEXTURED_FRACTION` of its pixels are textured: more than `LEVEL_TOLERANCE` from both
# its commonest dark level and its commonest bright level, different from their neighborhood's median, and away from
# the outline of the bright area, where anti-aliasing and JPEG ringing are.
MAX_TEXTURED_FRACTION = 0.02
LEVEL_TOLERANCE = 16
MIN_TEXTURE_AMPLITUDE = 2
TEXTURE_SAMPLE_SIDE = 256
OUTLINE_KERNEL = np.ones((7, 7), np.uint8)


def is_photo(intensity: Array) -> bool:
    """Whether the uint8 `intensity` has a photo's texture. Feathered edges do not: a median filter preserves them."""
    stride = max(1, max(intensity.shape) // TEXTURE_SAMPLE_SIDE)
    sample = np.ascontiguousarray(intensity[::stride, ::stride])
    histogram = np.bincount(sample.ravel(), minlength=256)
    dark_level = histogram[:HALF_INTENSITY].argmax()
    bright_level = HALF_INTENSITY + histogram[HALF_INTENSITY:].argmax()
    levels = sample.astype(np.int16)
    is_intermediate = np.minimum(np.abs(levels - dark_level), np.abs(levels - bright_level)) > LEVEL_TOLERANCE
    is_rough = cv2.absdiff(sample, cv2.medianBlur(sample, 3)) >= MIN_TEXTURE_AMPLITUDE
    is_bright = (sample >= HALF_INTENSITY).view(np.uint8)
    is_near_outline = cv2.morphologyEx(is_bright, cv2.MORPH_GRADIENT, OUTLINE_KERNEL) > 0
    return bool(np.mean(is_intermediate & is_rough & ~is_near_outline) > MAX_TEXTURED_FRACTION)


def get_intensity(mask: DecodedImage) -> Array:
    """Returns the brightest color channel of `mask` as uint8. A 0/1 or 16-bit mask is scaled by its maximum."""
    intensity = mask.pixels[..., 0]
    for channel in range(1, mask.color_channel_count):
        intensity = np.maximum(intensity, mask.pixels[..., channel])
    maximum = int(intensity.max())
    if maximum == 1 or (mask.is_16_bit and maximum):
        return cv2.convertScaleAbs(intensity, alpha=255 / maximum)
    return to_uint8(intensity)


def find_transparent_pixels(image: DecodedImage) -> Array:
    """Returns a boolean array that is true wherever `image` is not fully opaque."""
    if not image.has_alpha:
        return np.zeros(image.pixels.shape[:2], bool)
    return np.asarray(image.pixels[..., -1] < image.max_value)


def find_marked_pixels(mask: DecodedImage, name: str) -> Array:
    """Returns a boolean array of the pixels that `mask` marks, by intensity or by alpha."""
    intensity = get_intensity(mask)
    is_bright = intensity >= HALF_INTENSITY
    is_opaque = to_uint8(mask.pixels[..., -1]) >= HALF_INTENSITY if mask.has_alpha else np.ones_like(is_bright)
    has_transparency = not is_opaque.all()
    if is_photo(intensity * is_opaque if has_transparency else intensity):
        if has_transparency:
            return find_transparent_pixels(mask)
        raise InputError(
            f"{name}: is a photo, not a mask; paint the hole in white on black, or erase it to transparent"
        )
    if not has_transparency or np.any(is_bright & is_opaque):
        return np.asarray(is_bright & is_opaque)
    # Only alpha varies: dark strokes on a transparent layer, or a hole that was erased from a dark layer.
    border = np.concatenate([is_opaque[0], is_opaque[-1], is_opaque[:, 0], is_opaque[:, -1]])
    return ~is_opaque if border.mean() > 0.5 else is_opaque


def binarize_array(array: Array, name: str) -> Array:
    """Returns a numeric or boolean `array` as uint8 0 and 255, split at half of the range that its maximum implies."""
    if array.dtype.kind not in "biuf" or not np.isfinite(array).all():
        raise InputError(f"{name}: must hold finite numbers or booleans")
    maximum = array.max(initial=0)
    threshold = 0.5 if maximum <= 1 else maximum / 2
    return (array >= threshold).view(np.uint8) * np.uint8(255)


def check_hole_fraction(hole_mask: Array, name: str, advice: str) -> None:
    """Raises `InputError` if over `MAX_HOLE_FRACTION` of `hole_mask` is set, which leaves too little context."""
    fraction = np.count_nonzero(hole_mask) / hole_mask.size
    if fraction > MAX_HOLE_FRACTION:
        raise InputError(
            f"{name}: covers {fraction:.0%} of the photo, over the limit of {MAX_HOLE_FRACTION:.0%}; {advice}"
        )


def decode_hole_mask(source: Source | None, photo: DecodedImage, photo_name: str, invert: bool = False) -> Array:
    """Returns a uint8 array of the photo's height and width that is 1 in the hole. docs/usage.md gives the rules.

    Args:
        source: The mask, or None to take the transparent pixels of `photo`.
        photo: The photo that the mask is for.
        photo_name: What messages call `photo`.
        invert: Whether the unmarked pixels are the hole.

    Raises:
        InputError: The mask is a photo, has another size than `photo`, or marks nothing or nearly everything.
    """
    if source is None:
        name = f"{photo_name}, its transparent area"
        is_marked = find_transparent_pixels(photo)
        if not is_marked.any():
            raise InputError(f"{photo_name}: has no transparent pixels to fill; give a mask with --mask (hole=)")
    else:
        name = describe_source(source, "mask")
        if isinstance(source, np.ndarray) and source.dtype != np.uint8:
            source = binarize_array(source, name)
        mask = decode_image(source, "mask")
        height, width = mask.pixels.shape[:2]
        photo_height, photo_width = photo.pixels.shape[:2]
        if (height, width) != (photo_height, photo_width):
            hint = "; one of them may need a rotation" if (width, height) == (photo_height, photo_width) else ""
            raise InputError(f"{name}: is {width}x{height}, but the photo is {photo_width}x{photo_height}{hint}")
        is_marked = find_marked_pixels(mask, name)
    is_marked = is_marked ^ invert
    if not is_marked.any():
        raise InputError(f"{name}: marks nothing; {'black' if invert else 'at least half white'} means fill")
    advice = "black means fill with --invert-mask" if invert else "white means fill, and --invert-mask swaps that"
    check_hole_fraction(is_marked, name, advice)
    return np.asarray(is_marked.view(np.uint8))
