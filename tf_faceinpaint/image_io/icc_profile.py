"""Builds an ICC v4 display profile from primaries and a transfer function, which Pillow cannot do."""

import struct
from collections.abc import Callable, Sequence

import numpy as np

from tf_faceinpaint.array_types import Array

#: Maps encoded values from 0 to 1 to linear light, where 1 is diffuse white.
TransferFunction = Callable[[Array], Array]

HEADER_SIZE = 128
TAG_TABLE_ENTRY = struct.Struct(">4sII")
CURVE_SAMPLE_COUNT = 1024
D50_XYZ = np.array([0.9642, 1.0, 0.8249])
BRADFORD_MATRIX = np.array([[0.8951, 0.2664, -0.1614], [-0.7502, 1.7135, 0.0367], [0.0389, -0.0685, 1.0296]])


def pack_fixed_point(values: Array) -> bytes:
    """Returns `values` as big-endian s15Fixed16 numbers."""
    return np.rint(values * 65536).astype(">i4").tobytes()


def build_tag(tag_type: bytes, body: bytes) -> bytes:
    """Returns the data of a tag: its type signature, four reserved bytes, and `body`."""
    return tag_type + bytes(4) + body


def build_text_tag(text: str) -> bytes:
    """Returns a multi-localized Unicode tag with one English record."""
    encoded = text.encode("utf-16-be")
    record_table = struct.pack(">II4sII", 1, 12, b"enUS", len(encoded), 28)
    return build_tag(b"mluc", record_table + encoded)


def build_curve_tag(transfer_function: TransferFunction) -> bytes:
    """Returns `transfer_function` as a sampled curve. Light above diffuse white is clipped."""
    linear = transfer_function(np.linspace(0, 1, CURVE_SAMPLE_COUNT))
    samples = np.rint(np.clip(linear, 0, 1) * 65535).astype(">u2")
    return build_tag(b"curv", struct.pack(">I", CURVE_SAMPLE_COUNT) + samples.tobytes())


def build_colorant_tags(chromaticities: Sequence[float]) -> dict[bytes, bytes]:
    """Returns the primaries adapted to D50, and the adaptation matrix, for the x and y of white, red, green, blue."""
    x, y = np.reshape(chromaticities, (4, 2)).T
    xyz = np.stack([x, y, 1 - x - y])
    white = xyz[:, 0] / y[0]
    primaries = xyz[:, 1:]
    rgb_to_xyz = primaries * np.linalg.solve(primaries, white)
    cone_gains = (BRADFORD_MATRIX @ D50_XYZ) / (BRADFORD_MATRIX @ white)
    adaptation = np.linalg.inv(BRADFORD_MATRIX) @ np.diag(cone_gains) @ BRADFORD_MATRIX
    tags = {b"chad": build_tag(b"sf32", pack_fixed_point(adaptation))}
    for signature, colorant in zip((b"rXYZ", b"gXYZ", b"bXYZ"), (adaptation @ rgb_to_xyz).T, strict=True):
        tags[signature] = build_tag(b"XYZ ", pack_fixed_point(colorant))
    return tags


def build_icc_profile(
    description: str,
    chromaticities: Sequence[float],
    transfer_function: TransferFunction,
    is_gray: bool,
    cicp: tuple[int, int] | None = None,
) -> bytes:
    """Returns a matrix/TRC profile.

    Args:
        description: The profile's name.
        chromaticities: CIE x and y of white, red, green and blue.
        transfer_function: The decoding curve of every channel.
        is_gray: Whether the profile is for one color channel.
        cicp: H.273 primaries and transfer codes, from which an HDR-aware viewer takes the unclipped curve.
    """
    curve = build_curve_tag(transfer_function)
    tags = {
        b"desc": build_text_tag(description),
        b"cprt": build_text_tag("No copyright"),
        b"wtpt": build_tag(b"XYZ ", pack_fixed_point(D50_XYZ)),
    }
    if is_gray:
        tags[b"kTRC"] = curve
    else:
        tags |= build_colorant_tags(chromaticities)
        tags |= dict.fromkeys((b"rTRC", b"gTRC", b"bTRC"), curve)
        if cicp:
            tags[b"cicp"] = build_tag(b"cicp", bytes([*cicp, 0, 1]))  # RGB, full range.

    table = struct.pack(">I", len(tags))
    data_offset = HEADER_SIZE + len(table) + TAG_TABLE_ENTRY.size * len(tags)
    data = b""
    for signature, tag in tags.items():
        table += TAG_TABLE_ENTRY.pack(signature, data_offset + len(data), len(tag))
        data += tag + bytes(-len(tag) % 4)
    color_space = b"GRAY" if is_gray else b"RGB "
    header = struct.pack(">I4x4s4s4s4s", data_offset + len(data), b"\4\x40\0\0", b"mntr", color_space, b"XYZ ")
    header += struct.pack(">6H4s28x", 2027, 1, 1, 0, 0, 0, b"acsp")  # A constant date keeps the output reproducible.
    header += pack_fixed_point(D50_XYZ)
    return header.ljust(HEADER_SIZE, b"\0") + table + data
