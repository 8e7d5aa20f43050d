"""Rights, captions and color survive in every format, and the location does not."""

import io
import struct

import numpy as np
import pillow_heif
import pytest
import tifffile
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree
from PIL import ExifTags, Image, ImageCms, IptcImagePlugin, PngImagePlugin
from scenes import HEAD

from tf_faceinpaint.image_io.color_space import decode_pq
from tf_faceinpaint.image_io.decoding import decode_image
from tf_faceinpaint.image_io.encoding import encode_image
from tf_faceinpaint.image_io.formats import parse_format
from tf_faceinpaint.image_io.xmp import NAMESPACES, SOURCE_TYPE

Tag = ExifTags.Base
EXTENSIONS = ["jpg", "png", "webp", "tif", "heic", "avif"]
IMAGE = Image.new("RGB", (64, 48), (200, 120, 90))
IPTC_DATASETS = {(2, 80): b"A. Photographer", (2, 116): b"(c) Example Agency", (2, 120): b"A caption"}


def encode_source(file_format, image=IMAGE, **options):
    buffer = io.BytesIO()
    image.save(buffer, file_format, **options)
    return buffer.getvalue()


def convert(content, extension, **options):
    image = decode_image(content)
    image.is_generated = True
    return encode_image(image, parse_format(extension), **options)


def open_bytes(content):
    return Image.open(io.BytesIO(content))


def query_xmp(content, path):
    root = etree.fromstring(open_bytes(content).info["xmp"])
    return root.xpath(f"string({path})", namespaces=NAMESPACES)


def build_description(attributes="", elements=""):
    """Returns XMP without the optional `x:xmpmeta` wrapper."""
    namespaces = " ".join(f'xmlns:{prefix}="{uri}"' for prefix, uri in NAMESPACES.items())
    return f"<rdf:RDF {namespaces}><rdf:Description {attributes}>{elements}</rdf:Description></rdf:RDF>".encode()


def encode_png_with_text(texts, compress=False):
    png_info = PngImagePlugin.PngInfo()
    for keyword, text in texts.items():
        png_info.add_itxt(keyword, text, zip=compress)
    return encode_source("PNG", pnginfo=png_info)


def encode_jpeg_with_iptc(datasets):
    block = b"".join(struct.pack(">BBBH", 0x1C, *key, len(value)) + value for key, value in datasets.items())
    payload = b"Photoshop 3.0\0" + b"8BIM\4\4\0\0" + struct.pack(">I", len(block)) + block
    return encode_source("JPEG", extra=b"\xff\xed" + struct.pack(">H", len(payload) + 2) + payload, comment="A comment")


def build_exif(photo_entries, image_entries=()):
    """Returns an EXIF block from (tag, field type, count, data) entries, whose types Pillow would not write."""

    def pack_directory(entries, offset):
        data_offset = offset + 6 + 12 * len(entries)
        table, data = b"", b""
        for tag, field_type, count, value in entries:
            field = value if len(value) <= 4 else struct.pack("<I", data_offset + len(data))
            table += struct.pack("<HHI4s", tag, field_type, count, field)
            data += value if len(value) > 4 else b""
        return struct.pack("<H", len(entries)) + table + bytes(4) + data

    photo = pack_directory(photo_entries, 8)
    pointer = (ExifTags.IFD.Exif, 4, 1, struct.pack("<I", 8))
    image = pack_directory([*image_entries, pointer], 8 + len(photo))
    return b"Exif\0\0II*\0" + struct.pack("<I", 8 + len(photo)) + photo + image


def convert_to_srgb(content, color):
    profile = ImageCms.ImageCmsProfile(io.BytesIO(open_bytes(content).info["icc_profile"]))
    pixel = Image.new("RGB", (1, 1), color)
    return ImageCms.profileToProfile(pixel, profile, ImageCms.createProfile("sRGB")).getpixel((0, 0))


def encode_heic_with_cicp(primaries, transfer):
    buffer = io.BytesIO()
    heif = pillow_heif.from_bytes("RGB", IMAGE.size, IMAGE.tobytes())
    heif.save(buffer, color_primaries=primaries, transfer_characteristics=transfer, matrix_coefficients=6)
    return buffer.getvalue()


@pytest.mark.parametrize("extension", ["jpg", "tif"])
def test_iptc_survives_natively_without_its_preview(extension):
    source = encode_jpeg_with_iptc(IPTC_DATASETS | {(2, 202): b"preview"})
    output = convert(convert(source, extension), extension)
    assert IptcImagePlugin.getiptcinfo(open_bytes(output)) == IPTC_DATASETS


def test_iptc_that_a_tiff_declares_as_integers_is_read():
    buffer = io.BytesIO()
    words = struct.unpack("<3I", b"\x1c\2\x74\0\6Agency\0")
    tifffile.imwrite(buffer, np.asarray(IMAGE), photometric="rgb", extratags=[(Tag.IPTCNAA, "I", 3, words)])
    assert query_xmp(convert(buffer.getvalue(), "png"), "//dc:rights") == "Agency"


def test_jpeg_comment_survives():
    assert open_bytes(convert(encode_jpeg_with_iptc({}), "jpg")).info["comment"] == b"A comment"


@pytest.mark.parametrize("extension", ["png", "webp", "heic", "avif"])
def test_iptc_and_comment_become_xmp_in_other_formats(extension):
    output = convert(encode_jpeg_with_iptc(IPTC_DATASETS), extension)
    assert query_xmp(output, "//dc:creator") == "A. Photographer"
    assert query_xmp(output, "//dc:rights") == "(c) Example Agency"
    assert query_xmp(output, "//dc:description") == "A caption"
    assert query_xmp(output, "//exif:UserComment") == "A comment"


def test_png_text_survives_and_its_copyright_reaches_a_jpeg():
    texts = {"parameters": "portrait, Steps: 20", "Copyright": "© 李 <Agency>"}
    source = encode_png_with_text(texts)
    assert texts.items() <= open_bytes(convert(source, "png")).text.items()
    assert query_xmp(convert(source, "jpg"), "//dc:rights") == "© 李 <Agency>"


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_xmp_of_any_namespace_survives_with_its_prefix(extension):
    attributes = 'xmlns:GPano="http://ns.google.com/photos/1.0/panorama/" GPano:ProjectionType="equirectangular"'
    output = convert(encode_source("JPEG", xmp=build_description(attributes)), extension)
    assert b'GPano:ProjectionType="equirectangular"' in open_bytes(output).info["xmp"]
    assert query_xmp(output, "//Iptc4xmpExt:DigitalSourceType") == SOURCE_TYPE


def test_embedded_image_and_orientation_are_removed_from_xmp():
    attributes = f'xmlns:tiff="http://ns.adobe.com/tiff/1.0/" tiff:Orientation="6" dc:source="/9j/{"A" * 60}"'
    output = convert(encode_source("JPEG", xmp=build_description(attributes)), "png")
    assert b"Orientation" not in output
    assert b"/9j/" not in output


def test_xmp_over_the_jpeg_segment_size_survives():
    caption = "word " * 30_000
    xmp = build_description(elements=f"<dc:description>{caption}</dc:description>")
    jpeg = convert(encode_png_with_text({"XML:com.adobe.xmp": xmp}), "jpg")
    assert query_xmp(jpeg, "//Iptc4xmpExt:DigitalSourceType") == SOURCE_TYPE
    assert query_xmp(convert(jpeg, "png"), "//dc:description") == caption


def test_png_with_megabytes_of_compressed_xmp_is_read():
    ancestors = "<rdf:li>xmp.did:0123456789abcdef0123456789abcdef</rdf:li>" * 25_000
    elements = f"<photoshop:DocumentAncestors><rdf:Bag>{ancestors}</rdf:Bag></photoshop:DocumentAncestors>"
    xmp = build_description('photoshop:Credit="Agency"', elements)
    jpeg = convert(encode_png_with_text({"XML:com.adobe.xmp": xmp}, compress=True), "jpg")
    assert query_xmp(jpeg, "//@photoshop:Credit") == "Agency"
    assert len(jpeg) < 10_000


@pytest.mark.parametrize("xmp", [b"\0", b"not xml", b"<a><b:c/></a>", build_description("dc:a='1' no:b='2'")[:-12]])
def test_malformed_xmp_still_gives_a_marked_file(xmp):
    output = convert(encode_source("JPEG", xmp=xmp), "jpg")
    assert query_xmp(output, "//Iptc4xmpExt:DigitalSourceType") == SOURCE_TYPE


def test_utf8_typed_artist_survives():
    artist = "José 李\0".encode()
    exif = build_exif([], [(Tag.Artist, 129, len(artist), artist)])
    assert artist in convert(encode_source("JPEG", exif=exif), "jpg")


@pytest.mark.parametrize("extension", ["jpg", "tif"])
def test_exif_field_types_are_preserved(extension):
    entries = [
        (Tag.ExposureBiasValue, 10, 1, struct.pack("<ii", 1, 3)),
        (Tag.SceneType, 7, 1, b"\1"),
        (Tag.UserComment, 7, 10, b"ASCII\0\0\0hi"),
    ]
    output = convert(encode_source("JPEG", exif=build_exif(entries)), extension)
    for tag, field_type, count, value in entries:
        assert struct.pack("<HHI", tag, field_type, count) in output
        assert value in output


def test_exif_dimensions_describe_the_written_pixels():
    exif = build_exif([(Tag.ExifImageWidth, 3, 1, b"\x40\0")], [(Tag.Orientation, 3, 1, b"\6\0")])
    output = open_bytes(convert(encode_source("JPEG", exif=exif), "png"))
    photo_tags = output.getexif().get_ifd(ExifTags.IFD.Exif)
    assert (photo_tags[Tag.ExifImageWidth], photo_tags[Tag.ExifImageHeight]) == output.size == (48, 64)


@pytest.fixture(scope="module")
def located_exif():
    exif = Image.Exif()
    exif[Tag.Make] = "Camera"
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSMapDatum: "SECRET-DATUM"}
    exif[ExifTags.IFD.Exif] = {Tag.BodySerialNumber: "SECRET-BODY", Tag.LensSerialNumber: "SECRET-LENS"}
    return exif.tobytes()


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_location_and_serial_numbers_are_kept_only_on_request(located_exif, extension):
    attributes = 'xmlns:aux="http://ns.adobe.com/exif/1.0/aux/" aux:SerialNumber="SECRET-XMP"'
    elements = '<Iptc4xmpExt:LocationCreated exif:GPSLatitude="SECRET-NESTED"/>'
    source = encode_source("JPEG", exif=located_exif, xmp=build_description(attributes, elements))
    output = convert(source, extension)
    assert b"SECRET" not in output
    assert open_bytes(output).getexif()[Tag.Make] == "Camera"
    assert convert(source, extension, keep_location=True).count(b"SECRET") == 5


@pytest.mark.filterwarnings("ignore::UserWarning")
@settings(max_examples=200)
@given(corruptions=st.dictionaries(st.integers(6, 120), st.integers(0, 255), min_size=1, max_size=6))
def test_corrupt_exif_never_stops_a_photo(located_exif, corruptions):
    exif = bytearray(located_exif)
    for offset, value in corruptions.items():
        exif[offset] = value
    output = convert(encode_source("PNG", exif=bytes(exif)), "tif")
    assert open_bytes(output).getcolors() == IMAGE.getcolors()


def test_location_in_imagemagick_png_text_is_removed(located_exif):
    raw_profile = f"\nexif\n{len(located_exif):8}\n{located_exif.hex()}\n"
    source = encode_png_with_text({"Raw profile type exif": raw_profile, "exif:GPSLatitude": "SECRET"})
    output = convert(source, "png")
    assert list(open_bytes(output).text) == ["XML:com.adobe.xmp"]
    assert b"SECRET" not in output
    assert open_bytes(output).getexif()[Tag.Make] == "Camera"


def test_keep_location_flag(run, masked, located_exif, tmp_path):
    Image.fromarray(masked[HEAD]).save("in.jpg", exif=located_exif)
    assert run("unmask", "in.jpg", "-o", "removed.jpg")[0] == 0
    assert run("unmask", "in.jpg", "-o", "kept.jpg", "--keep-location")[0] == 0
    assert b"SECRET" not in (tmp_path / "removed.jpg").read_bytes()
    assert b"SECRET-DATUM" in (tmp_path / "kept.jpg").read_bytes()


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_pillow_save_of_the_result_writes_the_mark_and_no_location(tool, masked, located_exif, tmp_path, extension):
    result = tool.unmask(encode_source("JPEG", Image.fromarray(masked[HEAD]), exif=located_exif))
    path = tmp_path / f"out.{extension}"
    result.image.save(path)
    assert query_xmp(path.read_bytes(), "//Iptc4xmpExt:DigitalSourceType") == SOURCE_TYPE
    assert b"SECRET" not in path.read_bytes()


@pytest.mark.parametrize("extension", ["png", "heic", "avif"])
@pytest.mark.parametrize("cicp", [(12, 13), (9, 16)])
def test_cicp_tags_survive_where_the_format_has_them(extension, cicp):
    output = convert(convert(encode_heic_with_cicp(*cicp), extension), extension)
    expected = b"cICP" + bytes(cicp) if extension == "png" else b"nclx" + struct.pack(">HH", *cicp)
    assert expected in output


@pytest.mark.parametrize("extension", ["jpg", "png", "webp", "tif"])
def test_display_p3_tags_become_a_matching_profile(extension):
    output = convert(encode_heic_with_cicp(12, 13), extension)
    srgb_red_in_p3 = (234, 51, 35)
    assert convert_to_srgb(output, srgb_red_in_p3) == pytest.approx((255, 0, 0), abs=3)


def test_pq_tags_become_a_profile_with_diffuse_white_at_203_nits():
    output = convert(encode_heic_with_cicp(9, 16), "jpg")
    assert decode_pq(np.array(0.5807)) == pytest.approx(1, abs=0.01)
    assert convert_to_srgb(output, (148, 148, 148)) == pytest.approx((255, 255, 255), abs=2)
    assert convert_to_srgb(output, (97, 97, 97)) == pytest.approx((100, 100, 100), abs=4)  # 26 nits.


def test_srgb_tags_get_no_profile():
    assert "icc_profile" not in open_bytes(convert(encode_heic_with_cicp(1, 13), "jpg")).info


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_dcf_adobe_rgb_gets_a_matching_profile(extension):
    exif = Image.Exif()
    exif[ExifTags.IFD.Exif] = {Tag.ColorSpace: 0xFFFF, ExifTags.IFD.Interop: {ExifTags.Interop.InteropIndex: "R03"}}
    output = convert(encode_source("JPEG", exif=exif), extension)
    srgb_green_in_adobe_rgb = (144, 255, 60)
    assert convert_to_srgb(output, srgb_green_in_adobe_rgb) == pytest.approx((0, 255, 0), abs=4)
    assert extension == "tif" or open_bytes(output).getexif().get_ifd(ExifTags.IFD.Interop) == {1: "R03"}


def test_png_gamma_survives_as_a_chunk_or_a_profile():
    png_info = PngImagePlugin.PngInfo()
    png_info.add(b"gAMA", struct.pack(">I", 100_000))
    source = encode_source("PNG", pnginfo=png_info)
    assert open_bytes(convert(source, "png")).info["gamma"] == 1
    assert convert_to_srgb(convert(source, "jpg"), (128, 128, 128)) == pytest.approx((188, 188, 188), abs=1)


def test_tiff_white_point_survives():
    buffer = io.BytesIO()
    white_point = (Tag.WhitePoint, "2I", 2, (313, 1000, 329, 1000))
    tifffile.imwrite(buffer, np.asarray(IMAGE), photometric="rgb", extratags=[white_point])
    assert open_bytes(convert(buffer.getvalue(), "tif")).tag_v2[Tag.WhitePoint] == (0.313, 0.329)
