"""Each entry of a directory gets a status, and no entry harms the others."""

import errno
import json
import os
import shutil
from pathlib import Path

import pytest
from PIL import Image
from scenes import HEAD, files, save


def run_json(run, *arguments):
    """Returns the exit code, and each file's row by its input path."""
    code, output, _ = run(*arguments, "--json")
    return code, {row["input"]: row for row in json.loads(output)["files"]}


def test_every_entry_gets_a_status(run, masked, monkeypatch):
    save(masked[HEAD], "in/a.jpg")
    save(masked[HEAD], "in/carnival.mask.png")
    save(masked[HEAD], "in/a.jpg.mask.png")
    save(masked[HEAD], "in/raw.tif")
    Path("in/raw.tif").rename("in/raw.dng")
    for name in ("no_extension", "tweet.jpg_large", ".hidden.jpg"):
        shutil.copyfile("in/a.jpg", f"in/{name}")
    Path("in/live.MOV").write_bytes(b"\0\0\0\x14ftypqt  ")
    Path("in/modern.jxl").write_bytes(b"\xff\x0a\xfa")
    Path("in/link").symlink_to(".")
    Path("in/locked").mkdir()
    os.mkfifo("in/pipe.jpg")
    scan_directory = os.scandir

    def deny_locked_directory(path):
        if Path(path).name == "locked":
            raise PermissionError(errno.EACCES, "Permission denied")
        return scan_directory(path)

    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", deny_locked_directory)
        code, rows = run_json(run, "unmask", "in", "-o", "out")

    assert code == 0
    assert sorted(files("out")) == ["a.jpg", "carnival.mask.png", "no_extension.jpg", "tweet.jpg_large.jpg"]
    assert sorted(rows) == sorted(f"in/{name}" for name in os.listdir("in"))
    expected_reasons = {
        "a.jpg.mask.png": "saved mask",
        "raw.dng": "camera raw",
        ".hidden.jpg": "hidden",
        "live.MOV": "video",
        "modern.jxl": "JPEG XL",
        "link": "symbolic link",
        "locked": "Permission denied",
        "pipe.jpg": "not a regular file",
    }
    for name, reason in expected_reasons.items():
        assert rows[f"in/{name}"]["status"] == "skipped"
        assert reason in rows[f"in/{name}"]["reason"]


def test_originals_in_the_output_directory_survive(run, bare, masked):
    save(masked[HEAD], "album/IMG_1.jpg")
    save(masked[HEAD], "album/IMG_2.jpg")
    save(bare[HEAD], "album/best/IMG_1.jpg")
    original = Path("album/best/IMG_1.jpg").read_bytes()
    for _ in range(2):
        code, rows = run_json(run, "unmask", "album", "-o", "album/best", "--save-mask")
        assert code == 1
        assert [row["status"] for row in rows.values()] == ["failed", "done"]
        assert Path("album/best/IMG_1.jpg").read_bytes() == original
    assert run("unmask", "album", "-o", "album/best", "--overwrite")[0] == 0
    assert Path("album/best/IMG_1.jpg").read_bytes() != original


@pytest.mark.parametrize("names", [("IMG_1.JPG", "img_1.jpg"), ("caf\u00e9.jpg", "cafe\u0301.jpg")])
def test_outputs_that_would_collide_on_another_file_system_are_rejected(run, masked, names):
    save(masked[HEAD], f"a/{names[0]}")
    save(masked[HEAD], f"b/{names[1]}")
    code, _, lines = run("unmask", "a", "b", "-o", "out")
    assert code == 2
    assert "two inputs" in lines[0]
    assert not Path("out").exists()


def test_format_and_quality_apply_to_a_directory(run, masked):
    for name in ("a.heic", "b.heic", "b.jpg", "c.bmp"):
        save(masked[HEAD], f"in/{name}")
    assert run("unmask", "in", "-o", "out", "--format", "jpg", "--quality", "50")[0] == 0
    assert sorted(files("out")) == ["a.jpg", "b.heic.jpg", "b.jpg", "c.bmp.jpg"]
    for path in Path("out").iterdir():
        assert Image.open(path).quantization[0][0] == 16  # libjpeg's unscaled table is that of quality 50.


def test_prepare_skips_files_that_are_no_photos(run, bare):
    save(bare[HEAD], "in/a.jpg")
    Path("in/a.MOV").write_bytes(b"\0\0\0\x14ftypqt  ")
    code, rows = run_json(run, "prepare", "in", "-o", "out")
    assert code == 0
    assert {name: row["status"] for name, row in rows.items()} == {"in/a.MOV": "skipped", "in/a.jpg": "done"}
