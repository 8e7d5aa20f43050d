"""The metadata that a photo keeps from its source file. Nothing that may show the unedited pixels is kept."""

import contextlib
import re
from dataclasses import dataclass, field, replace

from PIL import Image, JpegImagePlugin, PngImagePlugin, TiffImagePlugin, TiffTags

from tf_faceinpaint.image_io.color_space import ColorSpace, read_color_space
from tf_faceinpaint.image_io.exif import Exif, parse_exif, remove_exif_location
from tf_faceinpaint.image_io.iptc import Datasets, convert_iptc_to_xmp, parse_iptc
from tf_faceinpaint.image_io.xmp import EMBEDDED_IMAGE, LOCATION_NAME, build_xmp

EXTENDED_XMP_PREFIX = b"http://ns.adobe.com/xmp/extension/\0"
EXTENDED_XMP_HEADER_SIZE = len(EXTENDED_XMP_PREFIX) + 32 + 4 + 4  # Also the identifier, total size and offset.
MAX_DPI = 65_535  # The most that JPEG can store.
PHOTOSHOP_IPTC_RESOURCE = 0x0404
PNG_XMP_KEYWORD = "XML:com.adobe.xmp"
#: ImageMagick stores whole EXIF, XMP and IPTC blocks in PNG text chunks with this prefix, in hexadecimal.
PNG_RAW_PROFILE_PREFIX = "Raw profile type "
#: PNG text that is another metadata block, or ImageMagick's copy of a tag that describes the source's layout.
PNG_STRUCTURAL_KEYWORD = re.compile(
    f"{PNG_XMP_KEYWORD}|{PNG_RAW_PROFILE_PREFIX}|exif$|exif:(thumbnail|MakerNote|Orientation)"
)
XMP_PROPERTIES_BY_PNG_KEYWORD = {
    "title": "dc:title",
    "author": "dc:creator",
    "description": "dc:description",
    "copyright": "dc:rights",
    "comment": "exif:UserComment",
}


@dataclass(frozen=True)
class Metadata:
    """A photo's metadata, independent of the format that it will be written in.

    Attributes:
        exif: EXIF tags, without the orientation, the thumbnail and the maker note.
        xmp_packets: The source's XMP, unfiltered: its standard packet and a JPEG's extended one.
        iptc: IPTC-IIM datasets.
        comments: A JPEG's comment segments.
        png_text: A PNG's text chunks, by keyword.
        color_space: The ICC profile and color tags.
        dpi: Horizontal and vertical resolution.
    """

    exif: Exif = field(default_factory=Exif)
    xmp_packets: tuple[bytes, ...] = ()
    iptc: Datasets = field(default_factory=dict)
    comments: tuple[bytes, ...] = ()
    png_text: dict[str, str] = field(default_factory=dict)
    color_space: ColorSpace = field(default_factory=ColorSpace)
    dpi: tuple[float, float] | None = None


def get_jpeg_segments(image: Image.Image, marker_name: str) -> list[bytes]:
    """Returns the payloads of the segments named `marker_name`, such as "COM". Other formats have none."""
    if not isinstance(image, JpegImagePlugin.JpegImageFile):
        return []
    return [payload for name, payload in image.applist if name == marker_name]


def read_raw_profile(image: Image.Image, name: str) -> bytes:
    """Returns the block `name` that ImageMagick stored in a PNG text chunk, or no bytes."""
    _, _, _, *hexadecimal_lines = image.info.get(PNG_RAW_PROFILE_PREFIX + name, "").split("\n") + [""] * 3
    with contextlib.suppress(ValueError):
        return bytes.fromhex("".join(hexadecimal_lines))
    return b""


def read_xmp_packets(image: Image.Image) -> tuple[bytes, ...]:
    """Returns the standard and the extended XMP of `image`, as far as it has them."""
    standard = image.info.get("xmp") or read_raw_profile(image, "xmp")
    if isinstance(standard, str):
        standard = standard.encode()
    segments = sorted(
        segment for segment in get_jpeg_segments(image, "APP1") if segment.startswith(EXTENDED_XMP_PREFIX)
    )
    extended = b"".join(segment[EXTENDED_XMP_HEADER_SIZE:] for segment in segments)
    return tuple(packet for packet in (standard, extended) if packet)


def read_exif(image: Image.Image, content: bytes) -> Exif:
    """Returns the EXIF tags of `image`, whose file is `content` (empty if unknown)."""
    if not isinstance(image, TiffImagePlugin.TiffImageFile):
        block = image.info.get("exif") or read_raw_profile(image, "exif") or read_raw_profile(image, "APP1")
        return parse_exif(bytes(block))
    if content:
        return parse_exif(content, image.tag_v2.offset)
    return parse_exif(image.getexif().tobytes())


def read_iptc(image: Image.Image) -> Datasets:
    """Returns the IPTC-IIM datasets of `image`."""
    if isinstance(image, TiffImagePlugin.TiffImageFile):
        # Photoshop declares these bytes as 32-bit integers.
        image.tag_v2.tagtype[TiffImagePlugin.IPTC_NAA_CHUNK] = TiffTags.UNDEFINED
        return parse_iptc(image.tag_v2.get(TiffImagePlugin.IPTC_NAA_CHUNK, b""))
    if isinstance(image, JpegImagePlugin.JpegImageFile):
        return parse_iptc(image.info.get("photoshop", {}).get(PHOTOSHOP_IPTC_RESOURCE, b""))
    return parse_iptc(read_raw_profile(image, "iptc"))


def read_png_text(image: Image.Image) -> dict[str, str]:
    """Returns the text chunks of a PNG, except those that hold other metadata blocks or images."""
    if not isinstance(image, PngImagePlugin.PngImageFile):
        return {}
    return {
        keyword: text
        for keyword, text in image.text.items()
        if not PNG_STRUCTURAL_KEYWORD.match(keyword) and not EMBEDDED_IMAGE.search(text)
    }


def read_metadata(image: Image.Image, content: bytes) -> Metadata:
    """Returns the metadata of `image`, whose file is `content` (empty if unknown)."""
    exif = read_exif(image, content)
    dpi = image.info.get("dpi")
    has_valid_dpi = isinstance(dpi, tuple) and all(0 < density <= MAX_DPI for density in dpi)
    return Metadata(
        exif=exif,
        xmp_packets=read_xmp_packets(image),
        iptc=read_iptc(image),
        comments=tuple(get_jpeg_segments(image, "COM")),
        png_text=read_png_text(image),
        color_space=read_color_space(image, content, exif),
        dpi=dpi if has_valid_dpi else None,
    )


def collect_xmp_properties(metadata: Metadata, file_format: str) -> dict[str, list[str]]:
    """Returns, as XMP properties, the captions and rights for which `file_format` has no native container."""
    properties = {}
    if file_format != "PNG":
        for keyword, text in metadata.png_text.items():
            if name := XMP_PROPERTIES_BY_PNG_KEYWORD.get(keyword.lower()):
                properties[name] = [text]
    if file_format != "JPEG" and metadata.comments:
        properties["exif:UserComment"] = [comment.decode(errors="replace") for comment in metadata.comments]
    if file_format not in ("JPEG", "TIFF"):
        properties |= convert_iptc_to_xmp(metadata.iptc)
    return properties


def prepare_metadata(metadata: Metadata, file_format: str, is_generated: bool, keep_location: bool) -> Metadata:
    """Returns `metadata` as it is written to `file_format`, with exactly one XMP packet. See `build_xmp`."""
    properties = collect_xmp_properties(metadata, file_format)
    packet = build_xmp(metadata.xmp_packets, properties, is_generated=is_generated, keep_location=keep_location)
    metadata = replace(metadata, xmp_packets=(packet,))
    if keep_location:
        return metadata
    png_text = {keyword: text for keyword, text in metadata.png_text.items() if not LOCATION_NAME.search(keyword)}
    return replace(metadata, exif=remove_exif_location(metadata.exif), png_text=png_text)
