"""Decodes a path, bytes, a Pillow image or an array to an upright `DecodedImage`."""

import io
import os
import struct
from pathlib import Path
from typing import IO, Any

import cv2
import numpy as np
import pillow_heif
import simplejpeg
from PIL import Image, ImageCms, JpegImagePlugin, TiffImagePlugin

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.errors import InputError
from tf_faceinpaint.image_io.decoded_image import DecodedImage, SourceEncoding
from tf_faceinpaint.image_io.exif import Tag
from tf_faceinpaint.image_io.formats import HEADER_SIZE, check_header, get_container_format, open_image
from tf_faceinpaint.image_io.frames import seek_main_frame
from tf_faceinpaint.image_io.metadata import read_metadata
from tf_faceinpaint.image_io.orientation import apply_orientation, get_orientation
from tf_faceinpaint.utils.text_escaping import collapse_whitespace

Source = str | os.PathLike[str] | bytes | Image.Image | Array

MAX_PIXEL_COUNT = 120_000_000
MAX_FILE_SIZE = 1_000_000_000  # Holds `MAX_PIXEL_COUNT` uncompressed 16-bit RGBA pixels.
READ_BLOCK_SIZE = 1 << 20
JPEG_END_MARKER = b"\xff\xd9"
#: Parts of libjpeg's warnings after which it substitutes gray or garbage for missing scan data.
JPEG_DATA_LOSS_WARNINGS = ("premature end", "bad huffman code", "bad arithmetic code", "instead of rst")
PNG_BIT_DEPTH_OFFSET = 24
HEIF_OPTION_KEYS = ("bit_depth", "chroma", "content_light_level", "mastering_display_colour_volume")
DECODER_ERRORS = (
    OSError,
    ValueError,
    TypeError,
    LookupError,
    SyntaxError,
    EOFError,
    RuntimeError,
    struct.error,
    cv2.error,
    MemoryError,
)


class NamedBytes(bytes):
    """The content of a file that cannot be opened again, such as standard input, with a `name` for messages."""

    name: str


def describe_source(source: Source, role: str) -> str:
    """Returns what messages call `source`: its path, or its `role`, such as "reference"."""
    if isinstance(source, NamedBytes):
        return source.name
    return os.fspath(source) if isinstance(source, str | os.PathLike) else f"the {role}"


def get_source_path(source: object) -> Path | None:
    """Returns the absolute path of the file that `source` names or was opened from, if there is one."""
    if isinstance(source, Image.Image):
        source = getattr(source, "filename", None) or getattr(getattr(source, "fp", None), "name", None)
    return Path(source).absolute() if isinstance(source, str | os.PathLike) else None


def is_out_of_memory(error: Exception) -> bool:
    """Whether `error` reports a failed allocation."""
    return isinstance(error, MemoryError) or (isinstance(error, cv2.error) and error.code == cv2.Error.StsNoMem)


def describe_error(error: Exception) -> str:
    """Returns the cause of a decoder's `error` in one line."""
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, Image.DecompressionBombError):
        return f"over the limit of {MAX_PIXEL_COUNT // 10**6} MP"
    if is_out_of_memory(error):
        return "not enough memory to decode it"
    return getattr(error, "strerror", None) or f"damaged or truncated ({collapse_whitespace(error)})"


def decode_image(source: Source, role: str = "photo") -> DecodedImage:
    """Decodes `source` into a new array, which the caller may modify.

    Raises:
        InputError: `source` is no usable photo. The message names its path or its `role`, and the cause.
    """
    try:
        if isinstance(source, np.ndarray):
            return decode_array(source)
        if isinstance(source, Image.Image):
            return decode_pillow_image(source)
        if isinstance(source, bytes | bytearray):
            return decode_file(bytes(source))
        if isinstance(source, str | os.PathLike):
            with open(source, "rb") as file:
                return decode_file(read_content(file))
        raise InputError(f"must be a path, bytes, a PIL image or an array, not {type(source).__name__}")
    except (*DECODER_ERRORS, Image.DecompressionBombError) as error:
        raise InputError(f"{describe_source(source, role)}: {describe_error(error)}") from error


def read_content(file: IO[bytes]) -> bytes:
    """Reads `file`, which may be a pipe. One that is no photo, or is too large, is rejected before its end."""
    blocks = [file.read(HEADER_SIZE)]
    check_header(blocks[0])
    file_size = os.fstat(file.fileno()).st_size  # 0 for a pipe.
    read_size = len(blocks[0])
    while max(file_size, read_size) <= MAX_FILE_SIZE:
        block = file.read(READ_BLOCK_SIZE)
        if not block:
            return b"".join(blocks)
        blocks.append(block)
        read_size += len(block)
    raise InputError(f"is over the limit of {MAX_FILE_SIZE // 10**9} GB")


def check_size(width: int, height: int) -> None:
    """Raises `InputError` for an image that is empty or has over `MAX_PIXEL_COUNT` pixels."""
    if width * height > MAX_PIXEL_COUNT:
        raise InputError(f"{width}x{height} is over the limit of {MAX_PIXEL_COUNT // 10**6} MP")
    if not width * height:
        raise InputError("has no pixels")


def decode_array(array: Array) -> DecodedImage:
    """Validates and copies an array of shape (height, width) or (height, width, channels)."""
    has_image_shape = array.ndim in (2, 3) and 1 <= np.atleast_3d(array).shape[2] <= 4
    if array.dtype not in (np.uint8, np.uint16) or not has_image_shape:
        raise InputError(f"must be height x width x RGB, of uint8 or uint16, not {array.shape} of {array.dtype}")
    check_size(array.shape[1], array.shape[0])
    return DecodedImage(np.atleast_3d(array).copy())


def decode_file(content: bytes) -> DecodedImage:
    """Decodes the image file `content`."""
    check_header(content[:HEADER_SIZE])
    image = open_image(io.BytesIO(content))
    seek_main_frame(image)
    return decode_pillow_image(image, content)


def decode_pillow_image(image: Image.Image, content: bytes = b"") -> DecodedImage:
    """Decodes `image`. Given its file's `content`, this also keeps what Pillow drops, such as 16-bit color."""
    check_size(*image.size)
    pixels = None
    if content and isinstance(image, JpegImagePlugin.JpegImageFile):
        pixels = decode_jpeg_pixels(content, image.mode)
    elif content and needs_16_bit_decoder(image, content):
        image.load()  # Applies a TIFF's orientation and deletes the tag, to match OpenCV's decoder.
        pixels = decode_16_bit_pixels(content, image)
    if pixels is None:
        pixels = convert_to_array(image)
    orientation = get_orientation(image)
    encoding = SourceEncoding(
        file_format=get_container_format(image),
        options=get_encoder_options(image),
        orientation=orientation,
        is_lossy=is_lossy(image, content),
    )
    return DecodedImage(apply_orientation(pixels, orientation), read_metadata(image, content), encoding)


def decode_jpeg_pixels(content: bytes, mode: str) -> Array | None:
    """Returns the pixels of a JPEG, or None if Pillow must decode them: CMYK, lossless, or with a harmless defect.

    Raises:
        ValueError: Scan data is missing or corrupt. Pillow and OpenCV would return a partly gray image.
    """
    color_space = {"L": "GRAY", "RGB": "RGB", "CMYK": "CMYK"}[mode]
    try:
        pixels = simplejpeg.decode_jpeg(content + JPEG_END_MARKER, color_space)  # Some writers omit the marker.
    except ValueError as error:
        if any(warning in str(error).lower() for warning in JPEG_DATA_LOSS_WARNINGS):
            raise
        return None
    return None if mode == "CMYK" else pixels


def needs_16_bit_decoder(image: Image.Image, content: bytes) -> bool:
    """Whether Pillow would drop bits of `image`: it keeps 16 for plain gray only."""
    if image.format == "PNG":
        return content[PNG_BIT_DEPTH_OFFSET] == 16 and image.mode != "I;16"
    if not isinstance(image, TiffImagePlugin.TiffImageFile):
        return bool(image.info.get("bit_depth", 8) > 8)
    tags = image.tag_v2
    if np.max(tags.get(Tag.BitsPerSample, 8)) != 16:
        return False
    is_planar = tags.get(Tag.PlanarConfiguration) == 2 and image.mode.startswith("RGB")
    has_other_extra_channel = np.any(np.not_equal(tags.get(Tag.ExtraSamples, 2), 2))
    if is_planar or has_other_extra_channel or tags.get(Tag.PhotometricInterpretation) == 0:
        raise InputError("a 16-bit TIFF must be interleaved, with black at zero and straight alpha; save it as PNG")
    return image.mode in ("RGB", "RGBA")


def decode_16_bit_pixels(content: bytes, image: Image.Image) -> Array:
    """Returns the uint16 pixels of the current frame of the HEIC, PNG or TIFF `image`."""
    if image.format == "HEIF":
        return np.array(pillow_heif.open_heif(content, convert_hdr_to_8bit=False))
    frame_range = (image.tell(), image.tell() + 1)
    is_decoded, frames = cv2.imdecodemulti(np.frombuffer(content, np.uint8), cv2.IMREAD_UNCHANGED, None, frame_range)
    if not is_decoded:
        raise InputError("this kind of 16-bit file is not supported")
    return cv2.cvtColor(frames[0], cv2.COLOR_BGR2RGB if frames[0].shape[2] == 3 else cv2.COLOR_BGRA2RGBA)


def convert_to_array(image: Image.Image) -> Array:
    """Returns the pixels of `image` as gray or RGB, with alpha if it has transparency. CMYK becomes sRGB."""
    image.load()
    if image.mode in ("I", "F"):
        raise InputError("32-bit and signed pixels are not supported; save it with 8 or 16 bits")
    if image.mode.startswith("I;16"):
        return np.array(image, np.uint16)
    if image.mode == "CMYK" and image.info.get("icc_profile"):
        profile = io.BytesIO(image.info["icc_profile"])
        try:
            return np.array(ImageCms.profileToProfile(image, profile, ImageCms.createProfile("sRGB"), outputMode="RGB"))
        except ImageCms.PyCMSError as error:
            raise InputError(f"its CMYK profile is damaged ({error})") from error
    mode = "L" if image.mode in ("1", "L", "LA", "La") else "RGB"
    if image.has_transparency_data:
        mode += "A"
    return np.array(image if image.mode == mode else image.convert(mode))


def get_encoder_options(image: Image.Image) -> dict[str, Any]:
    """Returns the arguments with which the encoder of the format of `image` reproduces its encoding."""
    if image.format == "TIFF":
        return {"compression": image.info.get("compression", "raw")}
    if image.format == "HEIF":
        return {key: image.info[key] for key in HEIF_OPTION_KEYS if key in image.info}
    if not isinstance(image, JpegImagePlugin.JpegImageFile):
        return {}
    options: dict[str, Any] = {"progressive": "progressive" in image.info}
    if image.quantization and image.mode != "CMYK":  # A lossless JPEG has no tables.
        options["qtables"] = image.quantization
        options["subsampling"] = max(JpegImagePlugin.get_sampling(image), 0)  # 4:4:4 where Pillow cannot write it.
    return options


def is_lossy(image: Image.Image, content: bytes) -> bool:
    """Whether `image`, whose file is `content` (empty if unknown), was compressed with loss."""
    if image.format == "WEBP":
        return bool(content) and b"VP8L" not in content
    return image.format in ("JPEG", "MPO", "HEIF", "AVIF")
