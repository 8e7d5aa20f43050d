"""The command in a real shell: pipes, closed streams and signals."""

import json
import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image
from scenes import HEAD, files, save

ENVIRONMENT = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])}


@pytest.fixture(autouse=True)
def create_inputs(tmp_path, monkeypatch, masked):
    monkeypatch.chdir(tmp_path)
    for index in range(3):
        save(masked[HEAD], f"in/{index}.jpg")


def run_shell(script):
    function = f'faceinpaint() {{ {shlex.quote(sys.executable)} -m tf_faceinpaint "$@"; }}'
    command = ["bash", "-o", "pipefail", "-c", f"{function}; {script}"]
    return subprocess.run(command, env=ENVIRONMENT, capture_output=True, text=True)


def run_with_signal_during_write(signal_number, write_count):
    """Runs a directory, and sends the signal while the file of number `write_count` is still temporary."""
    script = f"""
import itertools, os, sys
from tf_faceinpaint.cli.main import main
counter = itertools.count(1)
os.fsync = lambda _: next(counter) == {write_count} and os.kill(os.getpid(), {signal_number})
sys.exit(main())
"""
    command = [sys.executable, "-c", script, "unmask", "in", "-o", "out", "--json"]
    return subprocess.run(command, env=ENVIRONMENT, capture_output=True, text=True)


@pytest.mark.parametrize("source", ["-", "/dev/stdin"])
def test_piped_photo_gives_the_same_bytes_as_a_file(run, source):
    assert run_shell(f"cat in/0.jpg | faceinpaint unmask {source} -o - | cat > piped.jpg").returncode == 0
    assert run("unmask", "in/0.jpg", "-o", "direct.jpg")[0] == 0
    assert Path("piped.jpg").read_bytes() == Path("direct.jpg").read_bytes()


def test_format_applies_to_standard_output():
    assert run_shell("faceinpaint unmask in/0.jpg -o - --format png > out").returncode == 0
    assert Image.open("out").format == "PNG"


@pytest.mark.parametrize("redirection", ["2>&1 | true", "2>&-", "2>/dev/full", "--verbose 2>&-"])
def test_unwritable_log_stream_stops_nothing(redirection):
    assert run_shell(f"faceinpaint unmask in -o out {redirection}").returncode == 0
    assert sorted(files("out")) == ["0.jpg", "1.jpg", "2.jpg"]


@pytest.mark.parametrize(
    ("script", "exit_code", "message"),
    [
        ("faceinpaint unmask in/0.jpg -o out.jpg --json | true", 1, "Broken pipe"),
        ("faceinpaint unmask in/0.jpg -o - > /dev/full", 1, "No space left"),
        ("faceinpaint unmask - -o out.jpg < /dev/zero", 1, "standard input: is not a JPEG"),
        ("faceinpaint unmask - -o in/0.jpg --overwrite < in/0.jpg", 2, "is an input"),
        ("faceinpaint unmask in/0.jpg/below.jpg -o out.jpg", 1, "Not a directory"),
    ],
)
def test_stream_error_is_one_line(script, exit_code, message):
    process = run_shell(script)
    assert process.returncode == exit_code
    assert message in process.stderr.splitlines()[-1]
    assert "Traceback" not in process.stderr


def test_sigterm_reports_the_finished_files_and_leaves_no_temporary_file(masked):
    for index in range(3, 12):
        save(masked[HEAD], f"in/{index}.jpg")
    process = run_with_signal_during_write(signal.SIGTERM, write_count=2)
    report = json.loads(process.stdout)
    assert process.returncode == 130
    assert report["interrupted"]
    assert 2 <= len(report["files"]) < 12
    assert sorted(files("out")) == sorted(Path(row["output"]).name for row in report["files"])


def test_rerun_removes_what_sigkill_left_but_not_the_files_of_other_runs(run):
    run_with_signal_during_write(signal.SIGKILL, write_count=1)
    assert list(Path("out").glob(".*.partial"))
    other_partial = Path("out/.0123456789abcdef-01234567.partial")
    other_partial.touch()
    assert run("unmask", "in", "-o", "out", "--skip-existing")[0] == 0
    assert sorted(files("out")) == [other_partial.name, "0.jpg", "1.jpg", "2.jpg"]
