"""File formats: their extensions, and how a file's first bytes identify it."""

import threading
import warnings
from pathlib import Path
from typing import IO

import pillow_heif
from PIL import Image, PngImagePlugin, UnidentifiedImageError

from tf_faceinpaint.errors import InputError

#: Pillow's name of each format that can be written, by extension. A format's usual extension comes first.
FORMATS_BY_EXTENSION = {
    **dict.fromkeys((".jpg", ".jpeg", ".jpe", ".jfif"), "JPEG"),
    **dict.fromkeys((".heic", ".heif", ".hif"), "HEIF"),
    **dict.fromkeys((".tif", ".tiff"), "TIFF"),
    ".png": "PNG",
    ".webp": "WEBP",
    ".avif": "AVIF",
}
READABLE_FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "AVIF", "HEIF", "BMP", "GIF")
READABLE_EXTENSIONS = (*FORMATS_BY_EXTENSION, ".bmp", ".gif", ".mpo")
#: Camera raw formats that use a TIFF container, so that their first bytes look like a TIFF's.
TIFF_RAW_EXTENSIONS = (".3fr", ".arw", ".dcr", ".dng", ".erf", ".iiq", ".kdc", ".nef", ".nrw", ".pef", ".sr2", ".srw")

HEADER_SIZE = 32
VIDEO_MESSAGE = "is a video; only photos are supported"
RAW_MESSAGE = "is a camera raw file, which is not supported; export it as TIFF or JPEG"
UNKNOWN_FORMAT_MESSAGE = "is not a JPEG, PNG, WebP, TIFF, HEIC, AVIF, BMP or GIF photo"
JPEG_XL_MESSAGE = "is a JPEG XL file, which is not supported; convert it to PNG"
#: Byte offset, signatures, and the reason for rejecting such a file (None: it is supported). The first match applies.
SIGNATURES = (
    (8, (b"CR\x02\0", b"crx "), RAW_MESSAGE),
    (0, (b"FUJIFILMCCD-RAW", b"IIRO", b"IIRS", b"MMOR", b"IIU\0"), RAW_MESSAGE),
    (0, (b"\xff\xd8", b"\x89PNG", b"II*\0", b"MM\0*", b"II+\0", b"MM\0+", b"BM", b"GIF8"), None),
    (8, (b"WEBP", b"heic", b"heix", b"heim", b"heis", b"hevc", b"mif1", b"msf1", b"avif"), None),
    (0, (b"\xff\x0a", b"\0\0\0\x0cJXL "), JPEG_XL_MESSAGE),
    (0, (b"8BPS",), "is a Photoshop document, which is not supported; export it as TIFF or PNG"),
    (0, (b"%PDF",), "is a PDF document; only photos are supported"),
    (8, (b"AVI ",), VIDEO_MESSAGE),
    (4, (b"ftyp", b"moov", b"mdat", b"wide"), VIDEO_MESSAGE),
    (0, (b"\x1aE\xdf\xa3", b"\0\0\1\xba"), VIDEO_MESSAGE),
)
WARNING_FILTER_LOCK = threading.Lock()  # Warning filters are shared by all threads.

pillow_heif.register_heif_opener()
# Pillow rejects a PNG whose XMP inflates to over 1 MiB, which Photoshop's lists of document ancestors do.
PngImagePlugin.MAX_TEXT_CHUNK = max(PngImagePlugin.MAX_TEXT_CHUNK, 32 << 20)


def parse_format(name: str) -> str:
    """Returns Pillow's name for the writable format `name`, which is an extension with or without its dot."""
    extension = "." + name.lower().removeprefix(".")
    if extension not in FORMATS_BY_EXTENSION:
        raise InputError(f"the output format must be one of {', '.join(FORMATS_BY_EXTENSION)}, not {name!r}")
    return FORMATS_BY_EXTENSION[extension]


def get_extension(file_format: str) -> str:
    """Returns the usual extension of `file_format`, or ".png" if that format cannot be written."""
    extensions = (extension for extension, name in FORMATS_BY_EXTENSION.items() if name == file_format)
    return next(extensions, ".png")


def check_header(header: bytes) -> None:
    """Raises `InputError` with the cause unless `header`, a file's first bytes, starts a readable format."""
    if not header:
        raise InputError("is empty")
    messages = (message for offset, signatures, message in SIGNATURES if header.startswith(signatures, offset))
    if message := next(messages, UNKNOWN_FORMAT_MESSAGE):
        raise InputError(message)


def open_image(file: IO[bytes]) -> Image.Image:
    """Parses the header of the image in `file`, without decoding its pixels."""
    try:
        # Pillow warns of large images, for which the decoder has its own limit.
        with WARNING_FILTER_LOCK, warnings.catch_warnings(action="ignore"):
            return Image.open(file, formats=READABLE_FORMATS)
    except UnidentifiedImageError:
        raise InputError("damaged, or in a variant of its format that is not supported") from None


def get_container_format(image: Image.Image) -> str:
    """Returns Pillow's name of the format of `image`. A JPEG with embedded previews counts as "JPEG"."""
    return "JPEG" if image.format == "MPO" else image.format or ""


def identify_format(path: Path) -> str:
    """Returns the format of the regular file `path` from its content, or raises `InputError` with the cause."""
    if path.suffix.lower() in TIFF_RAW_EXTENSIONS:
        raise InputError(RAW_MESSAGE)
    try:
        with path.open("rb") as file:
            check_header(file.read(HEADER_SIZE))
            return get_container_format(open_image(file))
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        raise InputError(getattr(error, "strerror", None) or str(error)) from error
