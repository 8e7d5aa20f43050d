"""Encodes a `DecodedImage` with its metadata, in memory."""

import io
import struct
from dataclasses import replace
from numbers import Integral
from typing import Any

import cv2
import pillow_heif
from PIL import Image, PngImagePlugin

from tf_faceinpaint.errors import InputError
from tf_faceinpaint.image_io.decoded_image import DecodedImage, to_bgr, to_pillow, to_uint8
from tf_faceinpaint.image_io.decoding import is_out_of_memory
from tf_faceinpaint.image_io.exif import Tag, build_exif_block
from tf_faceinpaint.image_io.jpeg_encoding import MAX_XMP_SIZE, encode_jpeg
from tf_faceinpaint.image_io.metadata import PNG_XMP_KEYWORD, prepare_metadata
from tf_faceinpaint.image_io.orientation import UPRIGHT
from tf_faceinpaint.image_io.tiff_encoding import encode_tiff
from tf_faceinpaint.image_io.xmp import split_xmp
from tf_faceinpaint.utils.text_escaping import collapse_whitespace

DEFAULT_QUALITIES = {"WEBP": 95, "AVIF": 90, "HEIF": 55}
MAX_SIDES = {"JPEG": 65_500, "WEBP": 16_383}
PNG_HEADER_SIZE = 33  # The signature and the IHDR chunk.
PNG_COMPRESSION_LEVEL = 3
HEIF_TILE_SIZE = 512  # As phones write it. One frame of over 35 MP would exceed HEVC's highest level.
HEIF_MAX_BIT_DEPTH = 12
BT2020_CODE = 9  # In ITU-T H.273, for both the primaries and the matrix.
BT601_MATRIX_CODE = 6
NCLX_BOX_TYPE = b"colrnclx"


def build_pillow_options(image: DecodedImage) -> dict[str, Any]:
    """Returns the arguments with which Pillow writes the prepared metadata of `image`."""
    metadata = image.metadata
    height, width = image.pixels.shape[:2]
    options = {
        "exif": build_exif_block(metadata.exif, width, height, UPRIGHT),
        "xmp": metadata.xmp_packets[0],
        "icc_profile": metadata.color_space.icc_profile,
        "dpi": metadata.dpi,
    }
    return {name: value for name, value in options.items() if value}


def build_png_info(image: DecodedImage) -> PngImagePlugin.PngInfo:
    """Returns the XMP, text and color chunks for the prepared metadata of `image`."""
    metadata = image.metadata
    png_info = PngImagePlugin.PngInfo()
    png_info.add_itxt(PNG_XMP_KEYWORD, metadata.xmp_packets[0])
    for keyword, text in metadata.png_text.items():
        png_info.add_text(keyword, text)
    for chunk_type, data in metadata.color_space.png_chunks.items():
        png_info.add(chunk_type, data)
    if metadata.color_space.cicp:
        png_info.add(b"cICP", bytes([*metadata.color_space.cicp, 0, 1]))  # RGB, full range.
    return png_info


def save_to_bytes(image: Image.Image | pillow_heif.HeifFile, **options: Any) -> bytes:
    """Returns what `image.save` writes with `options`."""
    buffer = io.BytesIO()
    image.save(buffer, **options)
    return buffer.getvalue()


def encode_png(image: DecodedImage) -> bytes:
    """Encodes `image` at its own depth."""
    options = build_pillow_options(image) | {"pnginfo": build_png_info(image)}
    color_space = image.metadata.color_space
    if color_space.png_chunks:
        options["icc_profile"] = color_space.embedded_profile
    if not image.is_16_bit or image.pixels.shape[2] == 1:
        return save_to_bytes(to_pillow(image.pixels), format="PNG", compress_level=PNG_COMPRESSION_LEVEL, **options)
    # Pillow cannot write these pixels and OpenCV cannot write the metadata, so the chunks of both are joined.
    pixel_file = cv2.imencode(".png", to_bgr(image.pixels))[1].tobytes()
    metadata_file = save_to_bytes(Image.new("RGB", (1, 1)), format="PNG", **options)
    metadata_end = metadata_file.rindex(b"IDAT") - 4
    return pixel_file[:PNG_HEADER_SIZE] + metadata_file[PNG_HEADER_SIZE:metadata_end] + pixel_file[PNG_HEADER_SIZE:]


def encode_webp(image: DecodedImage, quality: int | None) -> bytes:
    """Encodes `image` in 8 bits: without loss, unless its source was lossy or `quality` is set."""
    options = build_pillow_options(image)
    if image.color_channel_count == 1:  # WebP stores RGB, which a gray profile does not describe.
        options.pop("icc_profile", None)
    if quality or image.encoding.is_lossy:
        options["quality"] = quality or DEFAULT_QUALITIES["WEBP"]
    else:
        options |= {"lossless": True, "exact": True, "quality": 20}  # Here `quality` is the compression effort.
    return save_to_bytes(to_pillow(to_uint8(image.pixels)), format="WEBP", **options)


def encode_avif(image: DecodedImage, quality: int | None) -> bytes:
    """Encodes `image` in 8 bits."""
    options = build_pillow_options(image) | {"quality": quality or DEFAULT_QUALITIES["AVIF"]}
    color_space = image.metadata.color_space
    if color_space.cicp:
        options["icc_profile"] = color_space.embedded_profile
    content = bytearray(save_to_bytes(to_pillow(to_uint8(image.pixels)), format="AVIF", **options))
    if color_space.cicp:  # Pillow has no argument for these two fields.
        struct.pack_into(">HH", content, content.index(NCLX_BOX_TYPE) + len(NCLX_BOX_TYPE), *color_space.cicp)
    return bytes(content)


def encode_heif(image: DecodedImage, quality: int | None) -> bytes:
    """Encodes `image` in tiles, with the depth and chroma subsampling of a HEIC source."""
    options = build_pillow_options(image) | {"bit_depth": HEIF_MAX_BIT_DEPTH} | image.encoding.get_options("HEIF")
    color_space = image.metadata.color_space
    if color_space.cicp:
        options["icc_profile"] = color_space.embedded_profile
        primaries, transfer = color_space.cicp
        options["color_primaries"] = primaries
        options["transfer_characteristics"] = transfer
        options["matrix_coefficients"] = BT2020_CODE if primaries == BT2020_CODE else BT601_MATRIX_CODE
        options["full_range_flag"] = 1
    height, width, channel_count = image.pixels.shape
    mode = ("L", "LA", "RGB", "RGBA")[channel_count - 1]
    if image.is_16_bit:
        mode += ";16"
    return save_to_bytes(
        pillow_heif.from_bytes(mode, (width, height), image.pixels.tobytes()),
        quality=quality or DEFAULT_QUALITIES["HEIF"],
        tile_size=HEIF_TILE_SIZE,
        enc_params={"preset": "ultrafast"},
        **options,
    )


def prepare_image(image: DecodedImage, file_format: str, keep_location: bool) -> DecodedImage:
    """Returns `image` with the metadata to write to `file_format`. The pixels are shared."""
    return replace(image, metadata=prepare_metadata(image.metadata, file_format, image.is_generated, keep_location))


def encode_image(
    image: DecodedImage, file_format: str, quality: int | None = None, keep_location: bool = False
) -> bytes:
    """Returns the content of a file with `image` and its metadata.

    Args:
        image: The image to encode.
        file_format: Pillow's name of a writable format.
        quality: From 1 to 100. PNG and TIFF are lossless and ignore it. None selects the format's default.
        keep_location: Whether to keep GPS coordinates and serial numbers.

    Raises:
        InputError: `quality` is out of range, or the format cannot hold the image.
    """
    if quality is not None and not (isinstance(quality, Integral) and 1 <= quality <= 100):
        raise InputError(f"quality must be an integer from 1 to 100, not {quality!r}")
    height, width = image.pixels.shape[:2]
    if file_format in MAX_SIDES and max(width, height) > MAX_SIDES[file_format]:
        raise InputError(f"{file_format} holds at most {MAX_SIDES[file_format]} px a side, not {width}x{height}")
    image = prepare_image(image, file_format, keep_location)
    lossless_encoders = {"PNG": encode_png, "TIFF": encode_tiff}
    lossy_encoders = {"JPEG": encode_jpeg, "WEBP": encode_webp, "AVIF": encode_avif, "HEIF": encode_heif}
    try:
        if file_format in lossless_encoders:
            return lossless_encoders[file_format](image)
        return lossy_encoders[file_format](image, quality)
    except (OSError, ValueError, RuntimeError, MemoryError, cv2.error) as error:
        cause = "not enough memory" if is_out_of_memory(error) else collapse_whitespace(error)
        raise InputError(f"could not be encoded as {file_format} ({cause})") from error


def create_pillow_image(image: DecodedImage) -> Image.Image:
    """Returns `image` as a Pillow image whose own `save` method writes the metadata, without the location."""
    pillow_image = to_pillow(image.pixels)
    prepared = prepare_image(image, "", keep_location=False)
    options = build_pillow_options(prepared)
    if image.is_generated or image.metadata.xmp_packets:
        options["xmp"], _ = split_xmp(options["xmp"], MAX_XMP_SIZE)
    else:
        del options["xmp"]
    pillow_image.info.update(options)
    if "xmp" in options:
        options["pnginfo"] = build_png_info(prepared)
        options["tiffinfo"] = {Tag.XMLPacket: options["xmp"]}
    pillow_image.encoderinfo = options
    return pillow_image
