"""IPTC-IIM datasets, which JPEG and TIFF store, and their XMP equivalents for the other formats."""

import struct

DATASET_MARKER = 0x1C
DATASET_HEADER = struct.Struct(">BBBH")
EXTENDED_LENGTH_FLAG = 0x8000
CHARACTER_SET_DATASET = (1, 90)
UTF8_CHARACTER_SET = b"\x1b%G"
#: Datasets from this one on hold previews and image data.
FIRST_PREVIEW_DATASET = (2, 200)
XMP_PROPERTIES = {
    (2, 5): "dc:title",
    (2, 25): "dc:subject",
    (2, 40): "photoshop:Instructions",
    (2, 80): "dc:creator",
    (2, 85): "photoshop:AuthorsPosition",
    (2, 90): "photoshop:City",
    (2, 95): "photoshop:State",
    (2, 101): "photoshop:Country",
    (2, 103): "photoshop:TransmissionReference",
    (2, 105): "photoshop:Headline",
    (2, 110): "photoshop:Credit",
    (2, 115): "photoshop:Source",
    (2, 116): "dc:rights",
    (2, 120): "dc:description",
    (2, 122): "photoshop:CaptionWriter",
}

#: The values of each (record number, dataset number).
Datasets = dict[tuple[int, int], list[bytes]]


def parse_iptc(block: bytes) -> Datasets:
    """Returns the text datasets of the IIM stream `block`, up to its padding or its first preview."""
    datasets: Datasets = {}
    offset = 0
    while offset + DATASET_HEADER.size <= len(block):
        marker, record, number, length = DATASET_HEADER.unpack_from(block, offset)
        if marker != DATASET_MARKER or length & EXTENDED_LENGTH_FLAG:
            break
        offset += DATASET_HEADER.size
        if (record, number) < FIRST_PREVIEW_DATASET:
            datasets.setdefault((record, number), []).append(block[offset : offset + length])
        offset += length
    return datasets


def serialize_iptc(datasets: Datasets) -> bytes:
    """Returns `datasets` as an IIM stream."""
    block = b""
    for (record, number), values in datasets.items():
        for value in values:
            block += DATASET_HEADER.pack(DATASET_MARKER, record, number, len(value)) + value
    return block


def convert_iptc_to_xmp(datasets: Datasets) -> dict[str, list[str]]:
    """Returns the values of each XMP property that IPTC maps a dataset of `datasets` to."""
    is_utf8 = datasets.get(CHARACTER_SET_DATASET) == [UTF8_CHARACTER_SET]
    encoding = "utf-8" if is_utf8 else "cp1252"
    properties = {}
    for key, name in XMP_PROPERTIES.items():
        if key in datasets:
            properties[name] = [value.decode(encoding, "replace") for value in datasets[key]]
    return properties
