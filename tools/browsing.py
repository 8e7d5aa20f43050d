"""Driving the web page: for its tests, its benchmark and its screenshots."""

import contextlib
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@contextlib.contextmanager
def demo(*words):
    """The address of a running `faceinpaint demo`."""
    command = [sys.executable, "-m", "tf_faceinpaint", "demo", "--port", "0", *words]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=Path(__file__).parents[1]) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.terminate()


@contextlib.contextmanager
def chromium(*flags):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=[*QUIET, *flags])


def settled(page):
    """The status, once the page has done all that it was asked."""
    page.wait_for_selector("body[aria-busy=false]", timeout=90_000)
    return page.inner_text("#status")


def give(page, content, name="photo.png", to="#photo"):
    kind = "image/jpeg" if name.endswith("jpg") else "image/png"
    page.set_input_files(to, {"name": name, "mimeType": kind, "buffer": content})
    return settled(page)
