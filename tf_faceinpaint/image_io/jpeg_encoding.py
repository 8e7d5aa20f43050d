"""JPEG encoding, with the metadata segments that Pillow does not write."""

import io
import struct

import cv2
from PIL import Image

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.image_io.decoded_image import DecodedImage, to_pillow, to_uint8
from tf_faceinpaint.image_io.exif import build_exif_block
from tf_faceinpaint.image_io.iptc import Datasets, serialize_iptc
from tf_faceinpaint.image_io.metadata import EXTENDED_XMP_HEADER_SIZE, EXTENDED_XMP_PREFIX, PHOTOSHOP_IPTC_RESOURCE
from tf_faceinpaint.image_io.orientation import UPRIGHT, undo_orientation
from tf_faceinpaint.image_io.xmp import compute_extension_id, split_xmp

DEFAULT_QUALITY = 95
APP1_MARKER = 0xE1
APP13_MARKER = 0xED
COMMENT_MARKER = 0xFE
MAX_SEGMENT_SIZE = 65_533
XMP_PREFIX = b"http://ns.adobe.com/xap/1.0/\0"
MAX_XMP_SIZE = MAX_SEGMENT_SIZE - len(XMP_PREFIX)
PHOTOSHOP_PREFIX = b"Photoshop 3.0\0"


def build_segment(marker: int, payload: bytes) -> bytes:
    """Returns a marker segment."""
    if len(payload) > MAX_SEGMENT_SIZE:
        raise ValueError(f"a metadata block of {len(payload)} bytes exceeds JPEG's limit of {MAX_SEGMENT_SIZE}")
    return struct.pack(">BBH", 0xFF, marker, len(payload) + 2) + payload


def build_xmp_segments(packet: bytes) -> bytes:
    """Returns the segment of `packet`, followed by extended XMP segments for what does not fit into one."""
    standard, extension = split_xmp(packet, MAX_XMP_SIZE)
    segments = build_segment(APP1_MARKER, XMP_PREFIX + standard)
    prefix = EXTENDED_XMP_PREFIX + compute_extension_id(extension).encode()
    part_size = MAX_SEGMENT_SIZE - EXTENDED_XMP_HEADER_SIZE
    for offset in range(0, len(extension), part_size):
        header = prefix + struct.pack(">II", len(extension), offset)
        segments += build_segment(APP1_MARKER, header + extension[offset : offset + part_size])
    return segments


def build_iptc_segment(datasets: Datasets) -> bytes:
    """Returns a Photoshop segment with `datasets` as its only resource, or no bytes if there are none."""
    if not datasets:
        return b""
    block = serialize_iptc(datasets)
    resource_header = struct.pack(">4sH2xI", b"8BIM", PHOTOSHOP_IPTC_RESOURCE, len(block))
    return build_segment(APP13_MARKER, PHOTOSHOP_PREFIX + resource_header + block + bytes(len(block) % 2))


def flatten_on_white(pixels: Array) -> Image.Image:
    """Returns `pixels` as an opaque 8-bit Pillow image."""
    pixels = to_uint8(pixels)
    height, width, channel_count = pixels.shape
    if channel_count == 3:
        padded = cv2.cvtColor(pixels, cv2.COLOR_RGB2RGBA)  # Pillow's own layout, which it uses without a copy.
        return Image.frombuffer("RGBX", (width, height), padded, "raw", "RGBX", 0, 1)
    image = to_pillow(pixels)
    if not image.has_transparency_data:
        return image
    background = Image.new(image.mode.removesuffix("A"), image.size, "white")
    background.paste(image, mask=image)
    return background


def encode_jpeg(image: DecodedImage, quality: int | None) -> bytes:
    """Encodes `image`. A JPEG source keeps its subsampling and, unless `quality` is set, its quantization tables.

    It also keeps its stored orientation: rotating the pixels would move the 8x8 grid and requantize every block.
    """
    metadata = image.metadata
    options = {"subsampling": 0} | image.encoding.get_options("JPEG")
    if quality is not None or "qtables" not in options:
        options.pop("qtables", None)
        options["quality"] = quality or DEFAULT_QUALITY
    orientation = image.encoding.orientation if image.encoding.file_format == "JPEG" else UPRIGHT
    opaque = flatten_on_white(undo_orientation(image.pixels, orientation))
    segments = build_xmp_segments(metadata.xmp_packets[0]) + build_iptc_segment(metadata.iptc)
    for comment in metadata.comments:
        segments += build_segment(COMMENT_MARKER, comment)
    buffer = io.BytesIO()
    opaque.save(
        buffer,
        "JPEG",
        exif=build_exif_block(metadata.exif, *opaque.size, orientation),
        icc_profile=metadata.color_space.icc_profile,
        dpi=metadata.dpi or (0, 0),
        extra=segments,
        **options,
    )
    return buffer.getvalue()
