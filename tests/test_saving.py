"""Saving never damages or replaces a user's file."""

import contextlib
import errno
import os
import resource
import stat
import tempfile
from pathlib import Path
from unittest import mock

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from scenes import HEAD, files, save

from tf_faceinpaint import InputError
from tf_faceinpaint.image_io.decoded_image import DecodedImage
from tf_faceinpaint.image_io.decoding import decode_image
from tf_faceinpaint.image_io.encoding import encode_image
from tf_faceinpaint.image_io.formats import parse_format
from tf_faceinpaint.image_io.saving import save_image
from tf_faceinpaint.image_io.xmp import SOFTWARE_AGENT, build_xmp
from tf_faceinpaint.utils import atomic_write

EXTENSIONS = ["jpg", "png", "webp", "tif", "heic", "avif"]


@pytest.fixture(scope="module")
def result(tool, masked):
    return tool.unmask(masked[HEAD])


@contextlib.contextmanager
def limit_file_size(byte_count):
    """Makes the kernel cut writes short as a full disk does."""
    previous_limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (byte_count, previous_limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, previous_limits)


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_write_that_is_one_byte_short_fails_and_keeps_the_old_file(result, tmp_path, extension):
    path = tmp_path / f"out.{extension}"
    result.save(path)
    before = files(tmp_path)
    with pytest.raises(InputError, match="could not be written"), limit_file_size(path.stat().st_size - 1):
        result.save(path)
    assert files(tmp_path) == before


@given(
    extension=st.sampled_from(["jpg", "png", "webp", "tif"]),
    attempts=st.lists(
        st.tuples(st.sampled_from(["none", "size", "fsync", "replace", "interrupt"]), st.floats(0, 0.999)), max_size=6
    ),
)
def test_no_sequence_of_failed_writes_damages_an_existing_file(extension, attempts):
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, f"out.{extension}")
        save_image(DecodedImage(np.zeros((8, 8, 3), np.uint8)), path)
        expected = path.read_bytes()
        for seed, (fault, written_fraction) in enumerate(attempts):
            image = DecodedImage(np.random.default_rng(seed).integers(0, 256, (64, 64, 3), np.uint8))
            content = encode_image(image, parse_format(extension))
            faults = {
                "size": limit_file_size(int(written_fraction * len(content))),
                "fsync": mock.patch("os.fsync", side_effect=OSError(errno.ENOSPC, "No space left on device")),
                "replace": mock.patch("os.replace", side_effect=OSError(errno.EIO, "Input/output error")),
                "interrupt": mock.patch("os.fsync", side_effect=KeyboardInterrupt),
            }
            if fault == "none":
                save_image(image, path)
                expected = content
            else:
                with pytest.raises((InputError, KeyboardInterrupt)), faults[fault]:
                    save_image(image, path)
            assert files(directory) == {path.name: expected}


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_foreign_file_is_replaced_only_with_overwrite(result, bare, tmp_path, extension):
    path = tmp_path / f"original.{extension}"
    save(bare[HEAD], path)
    original = path.read_bytes()
    with pytest.raises(InputError, match="overwrite=True"):
        result.save(path)
    assert path.read_bytes() == original
    result.save(path, overwrite=True)
    assert path.read_bytes() == result.encode(extension)


def test_generated_content_of_another_editor_is_not_replaced(result, bare, tmp_path):
    path = tmp_path / "edited_elsewhere.jpg"
    xmp = build_xmp(is_generated=True).replace(SOFTWARE_AGENT.encode(), b"Another Editor")
    Image.fromarray(bare).save(path, xmp=xmp)
    with pytest.raises(InputError, match="not an output"):
        result.save(path)


def test_output_that_another_editor_saved_since_is_not_replaced(result, bare, tmp_path):
    path = tmp_path / "retouched.jpg"
    later_event = b'<rdf:li xmlns:e="http://ns.adobe.com/xap/1.0/sType/ResourceEvent#" e:softwareAgent="Editor"/>'
    xmp = build_xmp(is_generated=True).replace(b"</rdf:Seq>", later_event + b"</rdf:Seq>")
    Image.fromarray(bare).save(path, xmp=xmp)
    with pytest.raises(InputError, match="not an output"):
        result.save(path)


def test_read_only_output_is_not_replaced(result, tmp_path):
    path = tmp_path / "out.jpg"
    result.save(path)
    path.chmod(0o444)
    with pytest.raises(InputError, match="read-only"):
        result.save(path)


def test_named_pipe_is_not_replaced(result, tmp_path):
    os.mkfifo(tmp_path / "out.jpg")
    with pytest.raises(InputError, match="not a regular file"):
        result.save(tmp_path / "out.jpg", overwrite=True)


@pytest.mark.parametrize("role", ["path", "pillow_image", "reference", "loaded_reference", "mask"])
def test_input_is_never_replaced(tool, bare, masked, cover, tmp_path, role):
    path = tmp_path / "input.png"
    save({"path": masked, "pillow_image": masked, "mask": cover}.get(role, bare), path)
    original = path.read_bytes()
    calls = {
        "path": lambda: tool.unmask(path),
        "pillow_image": lambda: tool.unmask(Image.open(path)),
        "reference": lambda: tool.unmask(masked, [path]),
        "loaded_reference": lambda: tool.unmask(masked, tool.load_reference(path)),
        "mask": lambda: tool.inpaint(masked, path),
    }
    with pytest.raises(InputError, match="is an input"):
        calls[role]().save(tmp_path / "." / "input.png", overwrite=True)
    assert path.read_bytes() == original


def test_private_input_gives_a_private_output(tool, masked, tmp_path):
    save(masked[HEAD], tmp_path / "in.png")
    (tmp_path / "in.png").chmod(0o600)
    tool.unmask(tmp_path / "in.png").save(tmp_path / "out.png")
    assert stat.S_IMODE((tmp_path / "out.png").stat().st_mode) == 0o600


def test_replaced_output_stays_private(result, tmp_path):
    path = tmp_path / "out.png"
    result.save(path)
    path.chmod(0o600)
    result.save(path)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_refused_rename_is_retried_until_the_timeout(tmp_path, monkeypatch):
    monkeypatch.setattr(atomic_write, "REPLACE_TIMEOUT_SECONDS", 60)
    with mock.patch("os.replace", side_effect=[PermissionError, PermissionError, None]) as replace:
        atomic_write.replace_file(tmp_path / "source", tmp_path / "target")
    assert replace.call_count == 3
    monkeypatch.setattr(atomic_write, "REPLACE_TIMEOUT_SECONDS", 0.01)
    with mock.patch("os.replace", side_effect=PermissionError), pytest.raises(PermissionError):
        atomic_write.replace_file(tmp_path / "source", tmp_path / "target")


@pytest.mark.parametrize("extension", ["jpg", "webp", "heic", "avif"])
def test_quality_sets_the_size_of_lossy_outputs(result, extension):
    low, high = (result.encode(extension, quality=quality) for quality in (20, 90))
    assert len(low) < len(high) / 2
    assert decode_image(low).pixels.shape == result.pixels.shape


def test_image_too_large_for_the_format_names_the_limit(tmp_path):
    with pytest.raises(InputError, match="at most 16383 px"):
        save_image(DecodedImage(np.zeros((2, 17_000, 3), np.uint8)), tmp_path / "panorama.webp")
