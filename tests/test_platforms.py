"""Behaviour that matters on Windows and macOS, with those systems' rules simulated."""

import configparser
import json
import os
import shutil
import stat
from importlib.metadata import distribution
from pathlib import Path

import numpy as np
import pytest
from packaging.requirements import Requirement

from tf_faceinpaint import InputError
from tf_faceinpaint.exporters.export import export, staged
from tf_faceinpaint.model_directory import BUNDLED_WEIGHTS_DIRECTORY, MANIFEST_FILE_NAME, TFLITE_FILE_NAME
from tf_faceinpaint.network_loader import open_network
from tf_faceinpaint.training.checkpoint import Record
from tf_faceinpaint.training.report import LOG, SCORES, SHEET, Report
from tf_faceinpaint.training.session import Request, stored_record
from tf_faceinpaint.utils import atomic_write, litert_interpreter

FILE_MANAGER_FILE_NAMES = (".DS_Store", "._.DS_Store", "Thumbs.db", "desktop.ini", "Desktop.ini")


def get_requirement_names(platform):
    """Returns the direct requirements of `.[dev]` where `sys.platform` is `platform`."""
    config = configparser.ConfigParser()
    config.read(Path(__file__).parents[1] / "setup.cfg")
    text = config["options"]["install_requires"] + config["options.extras_require"]["dev"]
    requirements = [Requirement(line) for line in text.splitlines() if line]
    environment = {"sys_platform": platform}
    return {item.name for item in requirements if item.marker is None or item.marker.evaluate(environment)}


def test_only_nvidia_requirements_are_left_out_on_macos():
    linux_names = get_requirement_names("linux")
    assert get_requirement_names("win32") == linux_names
    assert linux_names - get_requirement_names("darwin") == {"cuda-bindings", "tensorrt-rtx"}


def test_notice_states_the_license_of_the_installed_heic_wheel():
    wheel_licenses = distribution("pillow-heif").read_text("licenses/LICENSES_bundled.txt")
    assert "binary wheels: GPLv2" in wheel_licenses
    notice = (BUNDLED_WEIGHTS_DIRECTORY / "NOTICE.md").read_text("utf-8")
    assert "pillow-heif" in notice
    assert "GPLv2" in notice


def test_model_loads_from_a_non_ascii_path(tmp_path, monkeypatch):
    interpreter_class = litert_interpreter.Interpreter

    def create_windows_interpreter(model_path=None, **options):
        if model_path is not None and not model_path.isascii():
            raise ValueError(f"Could not open '{model_path}'")
        return interpreter_class(model_path, **options)

    monkeypatch.setattr(litert_interpreter, "Interpreter", create_windows_interpreter)
    directory = shutil.copytree(BUNDLED_WEIGHTS_DIRECTORY / "judge", tmp_path / "Zoë 模型")
    (scores,) = open_network(directory, "classifier")(np.zeros((256, 256, 3), np.float32))
    assert scores.shape == (8,)


def add_file_manager_files(directory):
    for file_name in FILE_MANAGER_FILE_NAMES:
        (directory / file_name).write_bytes(b"metadata")


def test_export_treats_a_directory_with_file_manager_files_as_empty(tmp_path):
    add_file_manager_files(tmp_path)
    exported = export("mobile", "web", tmp_path)
    assert TFLITE_FILE_NAME in exported.checksums
    assert exported.checksums.keys().isdisjoint(FILE_MANAGER_FILE_NAMES)
    with pytest.raises(InputError, match="not an empty folder"):
        export("mobile", "web", tmp_path)


def test_training_treats_a_directory_with_file_manager_files_as_empty(tmp_path):
    add_file_manager_files(tmp_path)
    request = Request("mobile", [], tmp_path)
    assert stored_record(request) is None
    (tmp_path / ".notes").write_text("a user's file")
    with pytest.raises(InputError, match="is not empty"):
        stored_record(request)


def test_export_staging_directory_has_default_permissions(tmp_path):
    """Python turns mode 0o700 into an owner-only access list on Windows, which the files inherit."""
    plain_directory = tmp_path / "plain"
    plain_directory.mkdir()
    with staged(tmp_path / "export") as staging_directory:
        assert stat.S_IMODE(staging_directory.stat().st_mode) == stat.S_IMODE(plain_directory.stat().st_mode)
    assert sorted(os.listdir(tmp_path)) == ["export", "plain"]


def refuse_replacement(monkeypatch, file_name, refusal_count):
    """Makes the first `refusal_count` renames to `file_name` fail, as Windows does while the file is open."""
    original_replace = os.replace
    refusals = iter(range(refusal_count))

    def replace_unless_open(source, target):
        if Path(target).name == file_name and next(refusals, None) is not None:
            raise PermissionError(13, "Access is denied")
        original_replace(source, target)

    monkeypatch.setattr(os, "replace", replace_unless_open)


def test_export_retries_a_refused_rename(tmp_path, monkeypatch):
    monkeypatch.setattr(atomic_write, "REPLACE_TIMEOUT_SECONDS", 60)
    refuse_replacement(monkeypatch, MANIFEST_FILE_NAME, refusal_count=2)
    with staged(tmp_path) as staging_directory:
        (staging_directory / MANIFEST_FILE_NAME).write_text("new")
    assert (tmp_path / MANIFEST_FILE_NAME).read_text() == "new"


@pytest.mark.parametrize("file_name", [SHEET, SCORES])
def test_training_continues_when_a_report_file_cannot_be_replaced(tmp_path, monkeypatch, file_name):
    monkeypatch.setattr(atomic_write, "REPLACE_TIMEOUT_SECONDS", 0)
    refuse_replacement(monkeypatch, file_name, refusal_count=1)
    (tmp_path / file_name).write_text("previous")
    report = Report(tmp_path, Record("mobile", {"run": {"batch": 1}}), [])
    sample_grid = [[np.zeros((4, 4, 3), np.uint8)]]

    report.reviewed(({"PSNR": 20.0}, sample_grid), "validation")
    assert (tmp_path / file_name).read_text() == "previous"
    assert f"{file_name}: could not be written (Access is denied); the run continues" in (tmp_path / LOG).read_text()

    report.reviewed(({"PSNR": 21.0}, sample_grid), "validation")
    report.close()
    assert json.loads((tmp_path / SCORES).read_bytes())["scores"] == {"PSNR": 21.0}
    assert (tmp_path / SHEET).read_bytes().startswith(b"\x89PNG")
