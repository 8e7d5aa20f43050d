"""The color space that a file declares, by an ICC profile or by tags, in a form that every output format can store."""

import contextlib
import io
import struct
from dataclasses import dataclass, field

import numpy as np
import pillow_heif
from PIL import ExifTags, Image, PngImagePlugin

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.image_io.exif import Exif, Tag
from tf_faceinpaint.image_io.icc_profile import TransferFunction, build_icc_profile

D65 = (0.3127, 0.3290)
SRGB_CHROMATICITIES = (*D65, 0.64, 0.33, 0.30, 0.60, 0.15, 0.06)
ADOBE_RGB_CHROMATICITIES = (*D65, 0.64, 0.33, 0.21, 0.71, 0.15, 0.06)
P3_PRIMARIES = (0.68, 0.32, 0.265, 0.69, 0.15, 0.06)
#: By ITU-T H.273 code. Any other code is taken for sRGB's.
CICP_CHROMATICITIES = {
    4: (0.310, 0.316, 0.67, 0.33, 0.21, 0.71, 0.14, 0.08),
    5: (*D65, 0.64, 0.33, 0.29, 0.60, 0.15, 0.06),
    6: (*D65, 0.63, 0.34, 0.31, 0.595, 0.155, 0.07),
    9: (*D65, 0.708, 0.292, 0.170, 0.797, 0.131, 0.046),
    11: (0.314, 0.351, *P3_PRIMARIES),
    12: (*D65, *P3_PRIMARIES),
}
DEFAULT_GAMMA = 2.2
SRGB_TOLERANCE = 0.01  # Of the gamma and of each chromaticity.
EXIF_SRGB = 1
DCF_ADOBE_RGB = b"R03"
PNG_SIGNATURE_SIZE = 8
PNG_FIXED_POINT_SCALE = 100_000
HDR_DIFFUSE_WHITE_NITS = 203  # ITU-R BT.2408


@dataclass(frozen=True)
class ColorSpace:
    """All that a file says of its colors. With no field set they are sRGB.

    Attributes:
        embedded_profile: The file's own ICC profile.
        equivalent_profile: A profile built from the file's tags, if it has none and is not sRGB.
        cicp: ITU-T H.273 codes of the primaries and the transfer function, unless they stand for sRGB.
        png_chunks: The data of a PNG's `gAMA`, `cHRM` and `sRGB` chunks, by chunk type.
    """

    embedded_profile: bytes | None = None
    equivalent_profile: bytes | None = None
    cicp: tuple[int, int] | None = None
    png_chunks: dict[bytes, bytes] = field(default_factory=dict)

    @property
    def icc_profile(self) -> bytes | None:
        """The profile for a format that cannot store the tags."""
        return self.embedded_profile or self.equivalent_profile


def decode_srgb(encoded: Array) -> Array:
    """The sRGB transfer function."""
    return np.where(encoded <= 0.04045, encoded / 12.92, ((encoded + 0.055) / 1.055) ** 2.4)


def decode_pq(encoded: Array) -> Array:
    """The SMPTE ST 2084 transfer function, relative to diffuse white."""
    power = encoded ** (1 / 78.84375)
    ratio = np.maximum(power - 0.8359375, 0) / (18.8515625 - 18.6875 * power)
    nits = 10_000 * ratio ** (1 / 0.1593017578125)
    return nits / HDR_DIFFUSE_WHITE_NITS


def decode_hlg(encoded: Array) -> Array:
    """The hybrid log-gamma transfer function on a display of 1,000 nits, relative to diffuse white."""
    highlights = (np.exp((encoded - 0.55991073) / 0.17883277) + 0.28466892) / 12
    scene_light = np.where(encoded <= 0.5, encoded**2 / 3, highlights)
    nits = 1000 * scene_light**1.2
    return nits / HDR_DIFFUSE_WHITE_NITS


def create_power_function(gamma: float) -> TransferFunction:
    """Returns the transfer function `encoded ** gamma`."""
    return lambda encoded: encoded**gamma


#: By ITU-T H.273 code. Viewers show still images of the other codes with sRGB's curve.
CICP_TRANSFER_FUNCTIONS = {
    4: create_power_function(2.2),
    5: create_power_function(2.8),
    8: create_power_function(1.0),
    16: decode_pq,
    17: create_power_function(2.6),
    18: decode_hlg,
}


def read_cicp(image: Image.Image, content: bytes) -> tuple[int, int] | None:
    """Returns the primaries and transfer codes of a HEIC, AVIF or PNG. Pillow parses only the first."""
    if content and image.format == "PNG":
        stream = io.BytesIO(content)
        stream.seek(PNG_SIGNATURE_SIZE)
        chunks = PngImagePlugin.ChunkStream(stream)
        while True:
            chunk_type, offset, length = chunks.read()
            if chunk_type == b"cICP":
                return content[offset], content[offset + 1]
            if chunk_type == b"IDAT":
                return None
            stream.seek(offset + length + 4)  # Past the data and the checksum.
    info = pillow_heif.open_heif(content).info if content and image.format == "AVIF" else image.info
    nclx = info.get("nclx_profile")
    return (nclx["color_primaries"], nclx["transfer_characteristics"]) if nclx else None


def build_png_chunks(image: Image.Image) -> dict[bytes, bytes]:
    """Returns the color chunks that Pillow parsed from the PNG `image`."""
    chunks = {}
    for chunk_type, key in ((b"gAMA", "gamma"), (b"cHRM", "chromaticity")):
        if isinstance(image.info.get(key), float | tuple):
            values = np.rint(np.atleast_1d(image.info[key]) * PNG_FIXED_POINT_SCALE)
            chunks[chunk_type] = values.astype(">u4").tobytes()
    if isinstance(image.info.get("srgb"), int):
        chunks[b"sRGB"] = struct.pack("B", image.info["srgb"])
    return chunks


def build_cicp_profile(cicp: tuple[int, int], is_gray: bool) -> bytes:
    """Returns the profile for the H.273 codes `cicp`."""
    primaries, transfer = cicp
    chromaticities = CICP_CHROMATICITIES.get(primaries, SRGB_CHROMATICITIES)
    transfer_function = CICP_TRANSFER_FUNCTIONS.get(transfer, decode_srgb)
    description = f"H.273 primaries {primaries}, transfer {transfer}"
    return build_icc_profile(description, chromaticities, transfer_function, is_gray, cicp)


def build_gamma_profile(image: Image.Image, exif: Exif, is_gray: bool) -> bytes | None:
    """Returns the profile for the gamma and chromaticities in PNG chunks or EXIF tags, or None for sRGB."""
    image_tags = {tag: entry.value for tag, entry in exif.image.items()}
    photo_tags = {tag: entry.value for tag, entry in exif.photo.items()}
    dcf_entry = exif.interoperability.get(ExifTags.Interop.InteropIndex)
    gamma = DEFAULT_GAMMA
    chromaticities: tuple[float, ...] = SRGB_CHROMATICITIES
    if "srgb" in image.info:
        return None
    if "gamma" in image.info or "chromaticity" in image.info:
        gamma = 1 / image.info.get("gamma", 1 / gamma)
        chromaticities = image.info.get("chromaticity", chromaticities)
    elif photo_tags.get(Tag.ColorSpace) == EXIF_SRGB:
        return None
    elif dcf_entry and dcf_entry.value == DCF_ADOBE_RGB:
        chromaticities = ADOBE_RGB_CHROMATICITIES
    elif Tag.WhitePoint in image_tags and Tag.PrimaryChromaticities in image_tags:
        gamma = float(photo_tags.get(Tag.Gamma, gamma))
        chromaticities = tuple(map(float, image_tags[Tag.WhitePoint] + image_tags[Tag.PrimaryChromaticities]))
    if np.allclose((gamma, *chromaticities), (DEFAULT_GAMMA, *SRGB_CHROMATICITIES), rtol=0, atol=SRGB_TOLERANCE):
        return None
    name = "Compatible with Adobe RGB (1998)" if chromaticities == ADOBE_RGB_CHROMATICITIES else f"Gamma {gamma:.2f}"
    return build_icc_profile(name, chromaticities, create_power_function(gamma), is_gray)


def read_color_space(image: Image.Image, content: bytes, exif: Exif) -> ColorSpace:
    """Returns the color space of the decoded pixels of `image`, whose file is `content` (empty if unknown)."""
    if image.mode in ("CMYK", "LAB"):  # Decoded to sRGB.
        return ColorSpace()
    is_gray = Image.getmodebase(image.mode) == "L" and image.mode != "PA"
    embedded_profile = image.info.get("icc_profile") or None
    cicp = read_cicp(image, content)
    if cicp and cicp[0] not in CICP_CHROMATICITIES and cicp[1] not in CICP_TRANSFER_FUNCTIONS:
        cicp = None
    equivalent_profile = None
    if not embedded_profile:
        # Viewers ignore tags that describe no color space, such as a gamma of 0.
        with contextlib.suppress(ArithmeticError, TypeError, ValueError), np.errstate(all="raise", under="ignore"):
            if cicp:
                equivalent_profile = build_cicp_profile(cicp, is_gray)
            else:
                equivalent_profile = build_gamma_profile(image, exif, is_gray)
    return ColorSpace(embedded_profile, equivalent_profile, cicp, build_png_chunks(image))
