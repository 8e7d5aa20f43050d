import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from scenes import HEAD, files, save, side_by_side

from tf_faceinpaint.cli import batch
from tf_faceinpaint.cli.usage import parse_attributes


def test_the_sample_gives_the_same_pixels_in_another_process_with_no_tensorflow(run, tmp_path):
    script = "import sys; from tf_faceinpaint.cli.main import main; code = main(); "
    script += "assert not {'tensorflow', 'keras'} & set(sys.modules); sys.exit(code)"
    words = ["unmask", "--sample", "--seed", "3", "-o"]
    root = Path(__file__).parents[1]
    other = subprocess.run([sys.executable, "-c", script, *words, tmp_path / "a.png"], cwd=root, capture_output=True)
    assert other.returncode == 0 and len(other.stderr.splitlines()) == 1
    assert run(*words, "b.png")[0] == 0 and Path("a.png").read_bytes() == Path("b.png").read_bytes()


def test_a_folder_accounts_for_every_file_and_a_rerun_retries_the_failed_one(run, bare, masked):
    good = ["a.jpg", "a.png", "c.JPG", "d.jpeg", "trip/e.webp"]
    for name in good:
        save(masked[HEAD], f"in/{name}")
    save(bare[HEAD], "in/bare.png")
    save(bare[300:], "in/suit.png")
    Path("in/b.jpg").write_bytes(Path("in/a.jpg").read_bytes()[:3000])
    Path("in/._a.jpg").write_bytes(b"a resource fork")
    Path("in/notes.txt").write_text("no photo")
    code, out, lines = run("unmask", "in", "-o", "out", "--json")
    assert code == 1 and json.loads(out)["totals"] == {"done": 5, "failed": 1, "no mask": 1, "no face": 1, "skipped": 2}
    assert sorted(files("out")) == good and len(lines) == 11 and any("b.jpg: damaged" in line for line in lines)

    save(masked[HEAD], "in/b.jpg")
    before = {name: Path("out", name).stat().st_mtime_ns for name in good}
    code, out, _ = run("unmask", "in", "-o", "out", "--json", "--skip-existing")
    assert code == 0 and [row["input"] for row in json.loads(out)["files"] if row["status"] == "done"] == ["in/b.jpg"]
    assert before == {name: Path("out", name).stat().st_mtime_ns for name in good}


def test_an_output_folder_inside_the_input_is_not_read_again(run, masked):
    save(masked[HEAD], "in/a.png")
    assert [run("unmask", "in", "-o", "in/out")[0] for _ in range(2)] == [0, 0]
    assert sorted(files("in")) == ["a.png", "out/a.png"]


def test_odd_names_work_everywhere(run, bare, masked, cover):
    photo, mask, reference, out = (f"照片/{kind} é 😷 (1).JPG" for kind in ("photo", "mask", "reference", "out"))
    for picture, name in ((masked, photo), (np.uint8(cover) * 255, mask), (bare, reference)):
        save(picture, name)
    assert run("inpaint", photo, "--mask", mask, "--reference", reference, "-o", out)[0] == 0
    assert Image.open(out).size == (512, 512)
    assert "\x1b" not in run("unmask", "\x1b[2Ja\n.jpg", "-o", "o.jpg")[2][0]


def test_saved_masks_mark_the_change_and_pair_with_their_photos(run, masked):
    save(masked, "in/a.png")
    assert run("unmask", "in", "-o", "out", "--save-mask")[0] == 0
    hole = np.asarray(Image.open("out/a.png.mask.png")) > 0
    changed = (np.asarray(Image.open("out/a.png")) != masked).any(-1)
    assert changed.any() and not changed[~hole].any()
    save(masked, "in/b.png")
    code, _, lines = run("inpaint", "in", "--mask", "out", "-o", "again")
    assert code == 1 and list(files("again")) == ["a.png"] and "has 0 masks" in lines[1]


def test_an_inverted_mask_gives_the_same_file(run, masked, cover):
    for picture, name in ((masked, "a.png"), (cover, "white.png"), (~cover, "black.png")):
        save(picture, name)
    assert run("inpaint", "a.png", "--mask", "white.png", "-o", "1.png")[0] == 0
    assert run("inpaint", "a.png", "--mask", "black.png", "--invert-mask", "-o", "2.png")[0] == 0
    assert Path("1.png").read_bytes() == Path("2.png").read_bytes()


@pytest.mark.parametrize(
    ("words", "code", "message"),
    [
        ("unmask in/a.png -o in/a.png", 2, "is an input"),
        ("unmask in -o in", 2, "is an input"),
        ("unmask in -o link", 2, "is an input"),
        ("unmask in/a.png --reference bare.png -o bare.png", 2, "is an input"),
        ("inpaint in/a.png --mask small.png -o small.png", 2, "is an input"),
        ("unmask in other -o out", 2, "two inputs"),
        ("unmask in/a.png -o o.png --format jpg", 2, "contradicts --format"),
        ("unmask in/a.png -o o.jpg --quality 101", 2, "from 1 to 100"),
        ("unmask in/a.png -o o.jpg --min-score 1.5", 2, "from 0 to 1"),
        ("unmask in -o -", 2, "takes one photo"),
        ("unmask in/a.png -o - --json", 2, "need an output file"),
        ("unmask - in/a.png -o out", 2, "must be the only photo"),
        ("unmask in -o loop", 1, "symbolic links"),
        ("unmask in/a.png -o bare.png", 1, "--overwrite"),
        ("unmask in/a.png -o bare.png --save-mask", 1, "--overwrite"),
        ("unmask in/a.png -o in/a.png --overwrite", 2, "is an input"),
        ("unmask in -o out.jpg", 2, "must be a folder"),
        ("unmask in/a.png -o out.txt", 2, ".png"),
        ("unmask in/a.png -o o.png --attributes hat", 2, "unknown attribute 'hat'"),
        ("unmask in/a.png -o o.png --attributes smiling=maybe", 2, "yes or no"),
        ("unmask in/a.png -o o.png --min-face 2", 2, "16 or more"),
        ("unmask in/a.png", 2, "--output"),
        ("unmask -o o.png", 2, "name a photo"),
        ("paint", 2, "unmask"),
        ("unmask gone.jpg -o o.png", 1, "gone.jpg"),
        ("unmask clip.mp4 -o o.mp4", 1, "video"),
        ("unmask in/a.png -o o.png --model nope", 1, "mobile"),
        ("unmask in/a.png -o o.png --reference in/a.png", 1, "masked"),
        ("unmask two.png -o o.png --reference bare.png", 1, "--face"),
        ("unmask in/a.png -o bare.png/o.png", 1, "could not be written"),
        ("inpaint in/a.png --mask small.png -o o.png", 1, "is 9x9"),
        ("unmask bare.png -o o.png", 3, "no mask"),
        ("unmask small.png -o o.png", 3, "no face"),
        ("unmask empty -o out", 3, "no JPEG"),
    ],
)
def test_a_refusal_is_one_line_and_touches_nothing(run, bare, masked, words, code, message):
    pictures = {"in/a.png": masked[HEAD], "other/a.png": masked[HEAD], "bare.png": bare[HEAD]}
    for name, picture in (pictures | {"small.png": np.eye(9) > 0, "two.png": side_by_side(masked, masked)}).items():
        save(picture, name)
    Path("clip.mp4").write_bytes(b"\0\0\0\x18ftypmp42\0\0\0\0mp42isom")
    Path("link").symlink_to("in")
    Path("loop").symlink_to("loop")
    Path("empty").mkdir()
    before = files()
    answer, _, lines = run(*words.split())
    assert (answer, len(lines)) == (code, 1) and message in lines[0]
    assert files() == before


def test_attributes_on_the_command_line():
    assert parse_attributes(["Smiling=No, no_beard", "young=1,"]) == {"smiling": False, "no_beard": True, "young": True}


def test_help_and_readme_say_that_the_face_is_invented(run, capfd):
    with pytest.raises(SystemExit):
        run("unmask", "--help")
    for text in (capfd.readouterr().out, run("--help")[1], (Path(__file__).parents[1] / "README.md").read_text()):
        assert "invented" in text and "cannot identify anyone" in " ".join(text.split())


def test_an_interrupted_folder_leaves_whole_files_and_goes_on(run, masked, monkeypatch):
    for index in range(20):
        save(masked[HEAD], f"in/{index:02}.png")

    def interrupting(row, line=batch.format_row):
        if row["input"].endswith("03.png"):
            raise KeyboardInterrupt
        return line(row)

    with monkeypatch.context() as patch:
        patch.setattr(batch, "format_row", interrupting)
        code, _, lines = run("unmask", "in", "-o", "out")
    assert code == 130 and "--skip-existing" in lines[-1] and 4 <= len(files("out")) < 20
    assert run("unmask", "in", "-o", "out", "--skip-existing")[0] == run("unmask", "in/00.png", "-o", "one.png")[0] == 0
    assert list(files("out").values()) == [Path("one.png").read_bytes()] * 20


def test_photo_after_the_references_is_the_input(run, bare, masked):
    save(bare, "me.png")
    save(masked, "photo.png")
    assert run("unmask", "--reference", "me.png", "photo.png", "-o", "after.png")[0] == 0
    assert run("unmask", "photo.png", "--reference", "me.png", "-o", "before.png")[0] == 0
    assert Path("after.png").read_bytes() == Path("before.png").read_bytes()


def test_doubtful_face_is_reported_with_the_option_that_includes_it(run, masked):
    save(masked, "photo.png")
    code, output, lines = run("unmask", "photo.png", "-o", "out.png", "--min-score", "1", "--json")
    (row,) = json.loads(output)["files"]
    assert (code, row["status"]) == (3, "doubtful")
    assert 0.75 < row["faces"][0]["score"] < 1
    assert not Path("out.png").exists()
    suggested_score = lines[0].partition("--min-score ")[2].split()[0]
    assert run("unmask", "photo.png", "-o", "out.png", "--min-score", suggested_score)[0] == 0


def test_inpaint_without_mask_fills_transparent_pixels(run, masked, cover):
    save(np.dstack([masked, np.uint8(~cover) * 255]), "erased.png")
    assert run("inpaint", "erased.png", "-o", "out.png")[0] == 0
    assert Image.open("out.png").getchannel("A").getextrema() == (255, 255)
