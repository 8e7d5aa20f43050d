"""What survives from file to file, and what is refused."""

import io
import struct
import zlib

import cv2
import numpy as np
import pillow_heif
import pytest
import tifffile
from PIL import ExifTags, Image, ImageCms, ImageOps, JpegImagePlugin
from scenes import HEAD, psnr

from tf_faceinpaint import InputError
from tf_faceinpaint.image_io.decoding import decode_image
from tf_faceinpaint.image_io.formats import parse_format
from tf_faceinpaint.image_io.saving import save_image

Tag = ExifTags.Base
EXTENSIONS = ["jpg", "png", "webp", "tiff", "heic", "avif"]
PROFILE = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
MARK = b"compositeWithTrainedAlgorithmicMedia"
# How a camera stores an upright picture under each orientation tag.
STORED = dict(zip(range(2, 9), (0, 3, 1, 5, 2, 6, 4), strict=True))


def stored(picture, orientation):
    image, exif = Image.fromarray(picture), Image.Exif()
    exif[Tag.Orientation] = orientation
    return image.transpose(STORED[orientation]) if orientation > 1 else image, exif


@pytest.mark.parametrize("target", EXTENSIONS)
@pytest.mark.parametrize("source", ["jpg", "tiff", "heic"])
def test_metadata_survives_and_the_file_is_marked(tool, masked, tmp_path, source, target):
    exif = Image.Exif()
    exif[Tag.Make] = "Camera"
    exif[ExifTags.IFD.Exif] = {Tag.DateTimeOriginal: "2020:04:01 10:00:00", Tag.MakerNote: b"an old preview"}
    Image.fromarray(masked[HEAD]).save(path := tmp_path / f"in.{source}", exif=exif.tobytes(), icc_profile=PROFILE)
    result = tool.unmask(path)
    result.save(out := tmp_path / f"out.{target}")
    with Image.open(out) as saved:
        assert saved.format == parse_format(out.suffix) and psnr(saved, result.pixels) > 30
        assert saved.info["icc_profile"] == PROFILE and MARK in saved.info["xmp"]
        assert saved.getexif()[Tag.Make] == "Camera"
        assert saved.getexif().get_ifd(ExifTags.IFD.Exif)[Tag.DateTimeOriginal] == "2020:04:01 10:00:00"
    assert b"an old preview" not in out.read_bytes()


@pytest.mark.parametrize("extension", ["png", "webp", "tiff"])
def test_lossless_formats_keep_alpha_and_every_pixel_outside_the_hole(tool, masked, tmp_path, extension):
    rgba = np.dstack([masked, np.uint8(np.indices((512, 512)).sum(0) % 256)])
    Image.fromarray(rgba).save(path := tmp_path / f"in.{extension}", lossless=True, exact=True)
    result = tool.unmask(path)
    result.save(out := tmp_path / f"out.{extension}")
    saved = np.asarray(Image.open(out))
    assert result.edited and np.array_equal(saved[..., 3], rgba[..., 3])
    assert np.array_equal(saved[~result.hole], rgba[~result.hole])


@pytest.mark.parametrize("extension", EXTENSIONS)
@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_orientation_is_read_upright(masked, tmp_path, extension, orientation):
    image, exif = stored(masked[HEAD], orientation)
    image.save(path := tmp_path / f"in.{extension}", exif=exif.tobytes(), quality=95 if extension != "tiff" else None)
    assert psnr(decode_image(path).pixels + 0.01, masked[HEAD]) > 30


@pytest.mark.parametrize("orientation", range(1, 9))
def test_the_hole_lands_where_it_was_drawn_and_the_tag_goes(tool, masked, cover, tmp_path, orientation):
    image, exif = stored(masked[HEAD], orientation)
    image.save(path := tmp_path / "in.png", exif=exif)
    tool.inpaint(path, cover[HEAD]).save(out := tmp_path / "out.png")
    with Image.open(out) as saved:
        assert saved.getexif().get(Tag.Orientation, 1) == 1
        assert np.array_equal(ImageOps.exif_transpose(saved), tool.inpaint(masked[HEAD], cover[HEAD]).pixels)


@pytest.mark.parametrize(("mode", "expected"), [("P", "RGB"), ("LA", "LA"), ("L", "L"), ("CMYK", "RGB")])
def test_other_modes_are_unmasked(tool, masked, tmp_path, mode, expected):
    Image.fromarray(masked).convert(mode).save(path := tmp_path / "in.tiff")
    result = tool.unmask(path)
    assert result.edited and result.image.mode == expected


@pytest.mark.parametrize("extension", ["png", "tiff"])
@pytest.mark.parametrize("channels", [1, 3, 4])
def test_16_bits_survive(tool, masked, tmp_path, extension, channels):
    colour = np.dstack([masked, np.full((512, 512), 255, np.uint8)])[..., [2, 1, 0, 3]]
    deep = np.uint16(colour[..., 1] if channels == 1 else colour[..., :channels]) * 256
    deep += np.random.default_rng(0).integers(0, 256, deep.shape, np.uint16)
    cv2.imwrite(path := tmp_path / f"in.{extension}", deep)
    result = tool.unmask(path)
    result.save(out := tmp_path / f"out.{extension}")
    saved = cv2.imread(out, cv2.IMREAD_UNCHANGED)
    assert saved.dtype == np.uint16 and np.array_equal(saved[~result.hole], deep[~result.hole])
    assert (
        result.edited
        and np.atleast_3d(saved)[result.hole][:, :3].mean() > 25000
        and MARK in Image.open(out).info["xmp"]
    )


@pytest.mark.parametrize("orientation", [1, 3, 6])
def test_a_deep_colour_photo_keeps_its_profile_and_is_turned_once(masked, tmp_path, orientation):
    deep = np.uint16(stored(masked[HEAD], orientation)[0]) * 257
    tags = [(Tag.Orientation, "H", 1, orientation)]
    tifffile.imwrite(path := tmp_path / "in.tiff", deep, photometric="rgb", iccprofile=PROFILE, extratags=tags)
    for name in ("out.png", "out.tiff"):
        save_image(decode_image(path), tmp_path / name)
        again = decode_image(tmp_path / name)
        assert (
            np.array_equal(again.pixels, np.uint16(masked[HEAD]) * 257)
            and again.metadata.color_space.icc_profile == PROFILE
        )


def test_depth_comes_from_the_file_and_not_from_its_values(tool, masked, cover, tmp_path):
    dim = np.uint16(masked[..., 1]) * 200 // 255
    Image.fromarray(dim).save(path := tmp_path / "in.png")
    result = tool.inpaint(path, cover)
    result.save(out := tmp_path / "out.png")
    saved = np.asarray(Image.open(out))
    assert saved.dtype == np.uint16 and np.array_equal(saved[~result.hole], dim[~result.hole])


def test_a_10_bit_heic_stays_10_bit(tool, masked, tmp_path):
    pillow_heif.from_bytes("RGB;16", (512, 512), (np.uint16(masked) * 257).tobytes()).save(path := tmp_path / "in.heic")
    result = tool.unmask(path)
    result.save(out := tmp_path / "out.heic")
    assert result.edited and Image.open(out).info["bit_depth"] == 10 and psnr(Image.open(out), result.image) > 33


@pytest.mark.parametrize(("quality", "subsampling"), [(60, 2), (97, 0)])
def test_a_jpeg_keeps_its_quality(tool, masked, tmp_path, quality, subsampling):
    Image.fromarray(masked).save(path := tmp_path / "in.jpg", quality=quality, subsampling=subsampling)
    result = tool.unmask(path)
    result.save(out := tmp_path / "out.jpg")
    with Image.open(path) as before, Image.open(out) as after:
        assert after.quantization == before.quantization and JpegImagePlugin.get_sampling(after) == subsampling
        assert psnr(after, before, ~result.hole) > 40


def test_no_copy_of_the_old_pixels_is_kept(tool, masked, tmp_path):
    image, thumbnail = Image.fromarray(masked), b"\xff\xd8the masked face\xff\xd9"
    directories = struct.pack("<HHHI4sI", 1, Tag.Make, 2, 4, b"Cam\0", 26)
    directories += struct.pack("<H" + "HHII" * 2 + "I", 2, 0x201, 4, 1, 56, 0x202, 4, 1, len(thumbnail), 0)
    xmp = b"""<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
      <rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:GImage="http://ns.google.com/photos/1.0/image/"
        GImage:Data="the masked face"><dc:source>Holiday &lt;3</dc:source></rdf:Description></rdf:RDF></x:xmpmeta>"""
    exif = b"Exif\0\0II*\0\x08\0\0\0" + directories + thumbnail
    image.save(path := tmp_path / "in.jpg", "MPO", save_all=True, append_images=[image], exif=exif, xmp=xmp)
    assert path.read_bytes().count(b"the masked face") >= 2
    tool.unmask(path).save(out := tmp_path / "out.jpg")
    assert b"the masked face" not in out.read_bytes() and b"Holiday &lt;3" in out.read_bytes()
    assert Image.open(out).format == "JPEG" and Image.open(out).getexif()[Tag.Make] == "Cam"


@pytest.mark.parametrize("extension", EXTENSIONS)
@pytest.mark.parametrize("kept", [0.02, 0.6])
def test_a_truncated_file_is_named(masked, tmp_path, extension, kept):
    Image.fromarray(masked).save(path := tmp_path / f"in.{extension}")
    path.write_bytes(path.read_bytes()[: int(path.stat().st_size * kept)])
    with pytest.raises(InputError, match=rf"^[^\n]*in\.{extension}: damaged[^\n]*$"):
        decode_image(path)


def png_header(width, height):
    chunks = (b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0), b"IDAT")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in chunks
    )


def animation():
    first, second = (Image.new("RGB", (9, 9), colour) for colour in ("red", "blue"))
    first.save(file := io.BytesIO(), "WEBP", save_all=True, append_images=[second])
    return file.getvalue()


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (b"", "empty"),
        (b"words", "not a JPEG"),
        (b"\0\0\0\x18ftypmp42\0\0\0\0mp42isom", "video"),
        (b"\x1aE\xdf\xa3\x9fB\x86\x81\x01", "video"),
        (animation(), "video"),
        (png_header(12000, 10001), "120 MP"),
        (png_header(50000, 50000), "120 MP"),
        ("missing.jpg", "missing.jpg: No such file"),
        (np.zeros((9, 9, 3)), "float64"),
        (np.zeros((3, 9, 9), np.uint8), "height x width"),
        (np.zeros((0, 9, 3), np.uint8), "no pixels"),
        (7, "not int"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_usable_photo_says_why(source, message):
    with pytest.raises(InputError, match=message):
        decode_image(source)


def raw_exif(*entries):
    """Tags stored as text, whatever type they should have."""
    start, table, texts = 8 + 2 + 12 * len(entries) + 4, b"", b""
    for tag, text in entries:
        table, texts = table + struct.pack("<HHII", tag, 2, len(text) + 1, start + len(texts)), texts + text + b"\0"
    return b"Exif\0\0II*\0" + struct.pack("<IH", 8, len(entries)) + table + bytes(4) + texts


@pytest.mark.parametrize("extension", ["jpg", "tif"])
def test_a_mistyped_exif_tag_is_dropped_and_any_script_is_kept(tmp_path, extension):
    name, tags = "José 李".encode(), ExifTags.Base
    exif = raw_exif((tags.XResolution, b"plenty"), (tags.ResolutionUnit, b"inches"), (tags.Artist, name))
    Image.new("RGB", (9, 9)).save(tmp_path / "in.jpg", exif=exif)
    save_image(decode_image(tmp_path / "in.jpg"), tmp_path / f"out.{extension}")
    assert name in (tmp_path / f"out.{extension}").read_bytes()


def test_a_resolution_over_zero_does_not_stop_a_save(tmp_path):
    tifffile.imwrite(tmp_path / "in.tif", np.zeros((9, 9, 3), np.uint8), resolution=(77, 77))
    content = (tmp_path / "in.tif").read_bytes().replace(struct.pack("<II", 77, 1), struct.pack("<II", 77, 0))
    save_image(decode_image(content), tmp_path / "out.png")
    assert "dpi" not in Image.open(tmp_path / "out.png").info


@pytest.mark.parametrize(
    ("shape", "options"),
    [
        ((3, 9, 9), {"photometric": "rgb", "planarconfig": "separate"}),
        ((9, 9), {"photometric": "miniswhite"}),
        ((9, 9, 4), {"photometric": "rgb", "extrasamples": ["assocalpha"]}),
        ((9, 9, 4), {"photometric": "rgb", "extrasamples": ["unspecified"]}),
    ],
)
def test_a_16_bit_tiff_that_would_be_misread_is_refused(tmp_path, shape, options):
    tifffile.imwrite(tmp_path / "in.tif", np.zeros(shape, np.uint16), **options)
    with pytest.raises(InputError, match="16-bit TIFF must be"):
        decode_image(tmp_path / "in.tif")
