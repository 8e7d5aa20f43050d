"""TIFF encoding. Pillow writes neither 16-bit color, nor typed EXIF directories into a compressed file."""

import io
from dataclasses import replace

import cv2
from PIL import TiffTags

from tf_faceinpaint.image_io.decoded_image import DecodedImage, to_bgr, to_pillow
from tf_faceinpaint.image_io.exif import (
    TIFF_HEADER_SIZE,
    Directory,
    Entry,
    Tag,
    exclude_tags,
    read_directory,
    serialize_exif,
)
from tf_faceinpaint.image_io.iptc import serialize_iptc
from tf_faceinpaint.image_io.metadata import Metadata

#: The TIFF code of each compression that is kept, by Pillow's name. Any other becomes the lossless Deflate.
COMPRESSION_CODES = {"raw": 1, "tiff_lzw": 5, "tiff_adobe_deflate": 8, "packbits": 32773}
RESOLUTION_UNIT_INCH = 2
UNASSOCIATED_ALPHA = 2
#: Exif allows these tags with compressed YCbCr data only.
YCBCR_IMAGE_TAGS = (Tag.YCbCrCoefficients, Tag.YCbCrPositioning)
YCBCR_PHOTO_TAGS = (Tag.ComponentsConfiguration, Tag.CompressedBitsPerPixel, Tag.ExifImageWidth, Tag.ExifImageHeight)


def encode_pixels(image: DecodedImage) -> bytes:
    """Returns a TIFF file with the pixels of `image` and no metadata."""
    compression = image.encoding.get_options("TIFF").get("compression", "raw")
    if compression not in COMPRESSION_CODES:
        compression = "tiff_adobe_deflate"
    if image.is_16_bit and image.pixels.shape[2] > 1:
        parameters = (cv2.IMWRITE_TIFF_COMPRESSION, COMPRESSION_CODES[compression])
        return cv2.imencode(".tif", to_bgr(image.pixels), parameters)[1].tobytes()
    buffer = io.BytesIO()
    to_pillow(image.pixels).save(buffer, "TIFF", compression=compression)
    return buffer.getvalue()


def build_metadata_tags(metadata: Metadata) -> Directory:
    """Returns the tags of the first directory that hold `metadata`."""
    tags = exclude_tags(metadata.exif.image, YCBCR_IMAGE_TAGS)
    tags[Tag.XMLPacket] = Entry(TiffTags.BYTE, metadata.xmp_packets[0])
    if metadata.color_space.icc_profile:
        tags[Tag.InterColorProfile] = Entry(TiffTags.UNDEFINED, metadata.color_space.icc_profile)
    if metadata.iptc:
        tags[Tag.IPTCNAA] = Entry(TiffTags.UNDEFINED, serialize_iptc(metadata.iptc))
    if metadata.dpi and Tag.XResolution not in tags and metadata.dpi != (1, 1):  # Pillow's value for no resolution.
        tags[Tag.XResolution] = Entry(TiffTags.RATIONAL, metadata.dpi[0])
        tags[Tag.YResolution] = Entry(TiffTags.RATIONAL, metadata.dpi[1])
        tags[Tag.ResolutionUnit] = Entry(TiffTags.SHORT, RESOLUTION_UNIT_INCH)
    return tags


def encode_tiff(image: DecodedImage) -> bytes:
    """Encodes `image` without loss, with the compression of a TIFF source."""
    pixel_file = encode_pixels(image)
    tags = read_directory(pixel_file) | build_metadata_tags(image.metadata)
    tags[Tag.StripOffsets] = Entry(TiffTags.LONG, tags[Tag.StripOffsets].value)
    if image.has_alpha:
        tags[Tag.ExtraSamples] = Entry(TiffTags.SHORT, UNASSOCIATED_ALPHA)
    exif = image.metadata.exif
    exif = replace(exif, image=tags, photo=exclude_tags(exif.photo, YCBCR_PHOTO_TAGS), interoperability={})
    # Pillow writes strip offsets relative to the end of the directory, so `pixel_file` follows it unchanged.
    return serialize_exif(exif, pixel_file[:TIFF_HEADER_SIZE]) + pixel_file
