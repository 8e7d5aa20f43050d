import gc
import os
import sys
from unittest import mock

import numpy as np
import pytest
from hypothesis import settings
from PIL import Image
from scenes import PORTRAIT, wearing

from tf_faceinpaint import Inpainter
from tf_faceinpaint.cli.main import main

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=25, database=None)
settings.load_profile("quick")
gc.set_threshold(100_000)  # tracing a graph makes millions of objects, and collecting took 7% of its time
#: Collected in this order, before all other files.
SLOWEST = ("test_export", "test_objectives", "test_train", "test_web", "test_serving", "test_stored_formats")
INTEGRATION_MODULES = ("test_web",)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Marks `INTEGRATION_MODULES`, and puts the slowest files first so that the workers finish together."""
    for item in items:
        if item.path.stem in INTEGRATION_MODULES:
            item.add_marker(pytest.mark.integration)
    items.sort(key=lambda item: (*SLOWEST, item.path.stem).index(item.path.stem))


def pytest_collection_finish():
    """TensorFlow accepts a device configuration only before its first operation, so a fixture would be too late."""
    if "trainers" in sys.modules:
        sys.modules["trainers"].configure_two_cpu_devices()


@pytest.fixture(scope="session")
def tool():
    return Inpainter()


@pytest.fixture(scope="session")
def bare():
    return np.asarray(Image.open(PORTRAIT))


@pytest.fixture(scope="session")
def masked():
    return wearing("surgical")[0]


@pytest.fixture(scope="session")
def cover():
    """Where `masked` has its mask."""
    return wearing("surgical")[1]


@pytest.fixture
def run(capfd, tmp_path, monkeypatch):
    """Runs a command line in a scratch folder: its exit code, its output, and the lines of its messages."""
    monkeypatch.chdir(tmp_path)

    def call(*words):
        capfd.readouterr()
        with mock.patch.dict(os.environ):  # `train` sets variables that other tests' subprocesses must not get
            code = main([str(word) for word in words])
        out, err = capfd.readouterr()
        return code, out, err.splitlines()

    return call


@pytest.fixture(scope="session")
def kit(tmp_path_factory):
    from trainers import make_kit

    return make_kit(tmp_path_factory.mktemp("kit"))
