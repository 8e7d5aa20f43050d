"""Files as cameras and editors encode them are read whole, and written back alike."""

import io
import os
import struct
import threading

import cv2
import numpy as np
import pillow_heif
import pytest
import tifffile
from PIL import ExifTags, Image, ImageOps
from scenes import psnr

from tf_faceinpaint import InputError
from tf_faceinpaint.image_io import decoding
from tf_faceinpaint.image_io.decoded_image import DecodedImage
from tf_faceinpaint.image_io.decoding import decode_image
from tf_faceinpaint.image_io.encoding import encode_image

Tag = ExifTags.Base


def encode_source(pixels, file_format, **options):
    buffer = io.BytesIO()
    Image.fromarray(pixels).save(buffer, file_format, **options)
    return buffer.getvalue()


def reencode(content):
    image = decode_image(content)
    return Image.open(io.BytesIO(encode_image(image, image.encoding.file_format)))


def encode_tiff_pages(*pages):
    buffer = io.BytesIO()
    with tifffile.TiffWriter(buffer) as writer:
        for pixels, options in pages:
            writer.write(pixels, **options)
    return buffer.getvalue()


@pytest.mark.parametrize("orientation", range(1, 9))
def test_rotated_jpeg_is_not_requantized(masked, orientation):
    exif = Image.Exif()
    exif[Tag.Orientation] = orientation
    source = encode_source(masked[:500, :490], "JPEG", quality=80, exif=exif)
    expected = ImageOps.exif_transpose(Image.open(io.BytesIO(source)))
    assert psnr(ImageOps.exif_transpose(reencode(source)), expected) > 48


def test_progressive_jpeg_stays_progressive(masked):
    assert reencode(encode_source(masked, "JPEG", progressive=True)).info["progressive"]


@pytest.mark.parametrize("compression", ["raw", "tiff_lzw", "tiff_adobe_deflate", "packbits"])
def test_tiff_keeps_its_compression(masked, compression):
    output = reencode(encode_source(masked, "TIFF", compression=compression))
    assert output.info["compression"] == compression
    assert np.array_equal(output, masked)


def test_16_bit_tiff_keeps_its_compression(masked):
    pixels = np.uint16(masked) * 256 + 7
    source = encode_tiff_pages((pixels, {"photometric": "rgb", "compression": "zlib"}))
    with tifffile.TiffFile(io.BytesIO(encode_image(decode_image(source), "TIFF"))) as output:
        assert output.pages[0].compression == tifffile.COMPRESSION.ADOBE_DEFLATE
        assert np.array_equal(output.asarray(), pixels)


def test_16_bits_become_12_in_heic(masked):
    output = encode_image(DecodedImage(np.uint16(masked[:64, :64]) * 257), "HEIF")
    assert pillow_heif.open_heif(output, convert_hdr_to_8bit=False).info["bit_depth"] == 12


def test_heic_is_written_in_tiles(masked):
    pixels = cv2.resize(masked, (1101, 603))
    output = Image.open(io.BytesIO(encode_image(DecodedImage(pixels), "HEIF")))
    assert output.info["tiling"]["tile_width"] == 512
    assert psnr(output, pixels) > 38


def test_jpeg_without_end_marker_is_read(masked):
    source = encode_source(masked, "JPEG")
    assert np.array_equal(decode_image(source[:-2]).pixels, Image.open(io.BytesIO(source)))


def test_jpeg_with_padding_between_segments_is_read(masked):
    source = encode_source(masked, "JPEG")
    padded = source.replace(b"\xff\xdb", b"\0\0\xff\xdb", 1)
    assert np.array_equal(decode_image(padded).pixels, decode_image(source).pixels)


def test_lossless_jpeg_is_written_as_jpeg():
    frame = b"\xff\xc3" + struct.pack(">HBHHB3B", 11, 8, 8, 8, 1, 1, 0x11, 0)
    zero_difference_table = b"\xff\xc4" + struct.pack(">HB17B", 20, 0, 1, *[0] * 16)
    scan = b"\xff\xda" + struct.pack(">H6B", 8, 1, 1, 0, 1, 0, 0) + bytes(8)
    output = reencode(b"\xff\xd8" + frame + zero_difference_table + scan + b"\xff\xd9")
    assert np.array_equal(output, np.full((8, 8), 128))


@pytest.mark.parametrize("mode", ["RGB", "L", "CMYK"])
@pytest.mark.parametrize("progressive", [False, True])
def test_jpeg_with_incomplete_scan_is_rejected(masked, mode, progressive):
    buffer = io.BytesIO()
    Image.fromarray(masked).convert(mode).save(buffer, "JPEG", progressive=progressive)
    with pytest.raises(InputError, match="damaged or truncated"):
        decode_image(buffer.getvalue()[: buffer.tell() // 2] + b"\xff\xd9")


@pytest.mark.parametrize("dtype", [np.uint8, np.uint16])
@pytest.mark.parametrize("preview_index", [0, 1])
def test_tiff_preview_is_not_a_page(masked, preview_index, dtype):
    pixels = masked.astype(dtype)
    pages = [(pixels, {"photometric": "rgb"})]
    pages.insert(preview_index, (masked[::8, ::8], {"photometric": "rgb", "subfiletype": 1}))
    assert np.array_equal(decode_image(encode_tiff_pages(*pages)).pixels, pixels)


@pytest.mark.parametrize("file_format", ["HEIF", "TIFF"])
def test_file_with_several_images_is_rejected(masked, file_format):
    image = Image.fromarray(masked[:64, :64])
    source = encode_source(masked[:64, :64], file_format, save_all=True, append_images=[image, image])
    with pytest.raises(InputError, match="holds 3 images"):
        decode_image(source)


def test_stereo_jpeg_is_rejected(masked):
    source = encode_source(masked, "MPO", save_all=True, append_images=[Image.fromarray(masked)])
    primary_entry = source.index(struct.pack("<II", 0x030000, source.index(b"\xff\xd9\xff\xd8") + 2))
    stereo = bytearray(source)
    for offset in (primary_entry, primary_entry + 16):
        struct.pack_into("<I", stereo, offset, 0x020002)  # The type of a disparity view.
    with pytest.raises(InputError, match="holds 2 images"):
        decode_image(stereo)


@pytest.mark.parametrize("extra_tags", [[(Tag.DNGVersion, "B", 4, (1, 4, 0, 0))], []])
def test_camera_raw_is_rejected_in_place_of_editing_its_preview(masked, extra_tags):
    preview = (masked, {"photometric": "rgb", "subfiletype": 1, "subifds": 1, "extratags": extra_tags})
    with pytest.raises(InputError, match="camera raw"):
        decode_image(encode_tiff_pages(preview, (np.zeros((64, 64), np.uint16), {})))


@pytest.mark.parametrize(
    ("header", "cause"),
    [
        (b"II*\0\x10\0\0\0CR\2\0", "camera raw"),
        (b"\0\0\0\x18ftypcrx ", "camera raw"),
        (b"\xff\x0a\xfa", "JPEG XL"),
        (b"8BPS\0\1", "Photoshop"),
        (b"\0\0\0\x14ftypqt  ", "video"),
    ],
)
def test_unsupported_format_is_named(header, cause):
    with pytest.raises(InputError, match=cause):
        decode_image(header + bytes(64))


def test_failed_allocation_is_not_reported_as_damage(masked, monkeypatch):
    def fail_allocation(*_):
        raise MemoryError

    monkeypatch.setattr(decoding.simplejpeg, "decode_jpeg", fail_allocation)
    with pytest.raises(InputError, match="not enough memory"):
        decode_image(encode_source(masked, "JPEG"))


def test_file_over_the_size_limit_is_rejected(masked, tmp_path):
    path = tmp_path / "huge.jpg"
    path.write_bytes(encode_source(masked, "JPEG"))
    os.truncate(path, decoding.MAX_FILE_SIZE + 1)
    with pytest.raises(InputError, match="limit of 1 GB"):
        decode_image(path)


def test_named_pipe_is_read(masked, tmp_path):
    path = tmp_path / "pipe"
    os.mkfifo(path)
    writer = threading.Thread(target=path.write_bytes, args=(encode_source(masked, "PNG"),))
    writer.start()
    assert np.array_equal(decode_image(path).pixels, masked)
    writer.join()
