"""EXIF tags, read and written with their original types. Pillow's `Image.Exif` guesses types when it writes."""

import contextlib
import io
import struct
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from PIL import ExifTags, TiffTags
from PIL.TiffImagePlugin import ImageFileDirectory_v2

Tag = ExifTags.Base

EXIF_PREFIX = b"Exif\0\0"
TIFF_HEADER_SIZE = 8
BIG_TIFF_VERSION = 43
UTF8_TYPE = 129  # Exif 3.0
#: The first directory also describes the file's layout and previews, so only these tags are copied from it.
COPIED_IMAGE_TAGS = frozenset(
    {
        *(Tag.ImageDescription, Tag.DocumentName, Tag.PageName, Tag.Artist, Tag.Copyright, Tag.DateTime),
        *(Tag.Make, Tag.Model, Tag.Software, Tag.HostComputer, Tag.Rating, Tag.RatingPercent),
        *(Tag.XResolution, Tag.YResolution, Tag.ResolutionUnit),
        *(Tag.WhitePoint, Tag.PrimaryChromaticities, Tag.TransferFunction, Tag.YCbCrCoefficients, Tag.YCbCrPositioning),
        *(Tag.XPTitle, Tag.XPComment, Tag.XPAuthor, Tag.XPKeywords, Tag.XPSubject),
    }
)
#: A maker note can hold previews of the unedited photo, and the directory offset is recomputed on writing.
DROPPED_PHOTO_TAGS = (Tag.MakerNote, ExifTags.IFD.Interop)
CAMERA_RAW_SERIAL_NUMBER_TAG = 0xFDE9
SERIAL_NUMBER_TAGS = (Tag.BodySerialNumber, Tag.LensSerialNumber, CAMERA_RAW_SERIAL_NUMBER_TAG)
MALFORMED_TAG_ERRORS = (OSError, TypeError, ValueError, LookupError, OverflowError, SyntaxError, struct.error)


class Entry(NamedTuple):
    """A tag's TIFF field type, and its value as Pillow represents it."""

    field_type: int
    value: Any


Directory = dict[int, Entry]


@dataclass(frozen=True)
class Exif:
    """The four directories that describe a photo. The thumbnail's directory is never read."""

    image: Directory = field(default_factory=dict)
    photo: Directory = field(default_factory=dict)
    gps: Directory = field(default_factory=dict)
    interoperability: Directory = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.image or self.photo or self.gps)


class Utf8Directory(ImageFileDirectory_v2):
    """Reads Exif 3.0's UTF-8 fields, which Pillow skips, like ASCII fields."""

    _load_dispatch = {  # noqa: RUF012
        **ImageFileDirectory_v2._load_dispatch,
        UTF8_TYPE: ImageFileDirectory_v2._load_dispatch[TiffTags.ASCII],
    }


def serialize_directory(directory: Directory, header: bytes, offset: int, group: int | None = None) -> bytes:
    """Returns `directory` as it is stored at `offset` of a TIFF stream that starts with `header`."""
    tags = ImageFileDirectory_v2(header, group=group)
    for tag, entry in directory.items():
        tags.tagtype[tag] = entry.field_type
        tags[tag] = entry.value
    return tags.tobytes(offset)


def read_directory(
    tiff: bytes, offset: int | None = None, group: int | None = None, selected_tags: Collection[int] | None = None
) -> Directory:
    """Returns the well-formed entries of a directory in the TIFF stream `tiff`.

    Args:
        tiff: A TIFF file, or an EXIF block without its prefix.
        offset: Position of the directory. By default the first one is read.
        group: For a subdirectory, the tag that points to it.
        selected_tags: The tags to read. By default all are.
    """
    directory: Directory = {}
    with contextlib.suppress(*MALFORMED_TAG_ERRORS):
        header = tiff[: 2 * TIFF_HEADER_SIZE] if BIG_TIFF_VERSION in tiff[2:4] else tiff[:TIFF_HEADER_SIZE]
        tags = Utf8Directory(header, group=group)
        stream = io.BytesIO(tiff)
        stream.seek(tags.next if offset is None else offset)
        tags.load(stream)
        for tag in set(tags).intersection(selected_tags or tags):
            with contextlib.suppress(*MALFORMED_TAG_ERRORS):
                entry = Entry(tags.tagtype[tag], tags[tag])
                if entry.field_type in (TiffTags.ASCII, UTF8_TYPE):
                    text = "".join(entry.value)  # Pillow returns some as a tuple of one string.
                    entry = Entry(TiffTags.ASCII, text.encode("latin-1"))  # The stored bytes, in any script.
                serialize_directory({tag: entry}, header, 0, group)
                directory[tag] = entry
    return directory


def read_subdirectory(tiff: bytes, parent: Directory, tag: int) -> Directory:
    """Returns the directory that `tag` of `parent` points to, or an empty one."""
    return read_directory(tiff, parent[tag].value, tag) if tag in parent else {}


def exclude_tags(directory: Directory, tags: Collection[int]) -> Directory:
    """Returns a copy of `directory` without `tags`."""
    return {tag: entry for tag, entry in directory.items() if tag not in tags}


def is_copied_image_tag(tag: int, entry: Entry) -> bool:
    """Whether `tag` of the first directory is copied. Text in place of a number would make a TIFF unreadable."""
    is_mistyped = entry.field_type == TiffTags.ASCII and TiffTags.lookup(tag).type not in (None, TiffTags.ASCII)
    return tag in COPIED_IMAGE_TAGS and not is_mistyped


def parse_exif(block: bytes, offset: int | None = None) -> Exif:
    """Returns the tags to keep from an EXIF block, or from the TIFF file whose image directory is at `offset`."""
    tiff = block.removeprefix(EXIF_PREFIX)
    image = read_directory(tiff, offset, selected_tags={*COPIED_IMAGE_TAGS, ExifTags.IFD.Exif, ExifTags.IFD.GPSInfo})
    photo = read_subdirectory(tiff, image, ExifTags.IFD.Exif)
    return Exif(
        image={tag: entry for tag, entry in image.items() if is_copied_image_tag(tag, entry)},
        photo=exclude_tags(photo, DROPPED_PHOTO_TAGS),
        gps=read_subdirectory(tiff, image, ExifTags.IFD.GPSInfo),
        interoperability=read_subdirectory(tiff, photo, ExifTags.IFD.Interop),
    )


def remove_exif_location(exif: Exif) -> Exif:
    """Returns `exif` without its GPS directory and serial numbers."""
    return replace(exif, photo=exclude_tags(exif.photo, SERIAL_NUMBER_TAGS), gps={})


def serialize_exif(exif: Exif, header: bytes = b"II*\0\0\0\0\0") -> bytes:
    """Returns `exif` as a TIFF stream in the byte order of `header`. The first directory is stored last."""
    stream = bytearray(header)

    def append_directory(directory: Directory, tag: int) -> Directory:
        if not directory:
            return {}
        offset = len(stream)
        stream.extend(serialize_directory(directory, header, offset, tag))
        return {tag: Entry(TiffTags.LONG, offset)}

    photo = exif.photo | append_directory(exif.interoperability, ExifTags.IFD.Interop)
    image = exif.image | append_directory(photo, ExifTags.IFD.Exif)
    image |= append_directory(exif.gps, ExifTags.IFD.GPSInfo)
    struct.pack_into("<I" if header.startswith(b"II") else ">I", stream, 4, len(stream))
    return bytes(stream) + serialize_directory(image, header, len(stream))


def build_exif_block(exif: Exif, width: int, height: int, orientation: int) -> bytes:
    """Returns the EXIF block for pixels that are stored at `width` x `height` with `orientation`. It may be empty."""
    image = dict(exif.image)
    photo = dict(exif.photo)
    if orientation != 1:
        image[Tag.Orientation] = Entry(TiffTags.SHORT, orientation)
    if photo:
        image.setdefault(Tag.YCbCrPositioning, Entry(TiffTags.SHORT, 1))
        photo[Tag.ExifImageWidth] = Entry(TiffTags.LONG, width)
        photo[Tag.ExifImageHeight] = Entry(TiffTags.LONG, height)
    exif = replace(exif, image=image, photo=photo)
    return EXIF_PREFIX + serialize_exif(exif) if exif else b""
