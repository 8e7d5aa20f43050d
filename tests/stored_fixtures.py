"""Access to the archives in `fixtures/`."""

import json
import tarfile
from pathlib import Path

ARCHIVE_DIRECTORY = Path(__file__).with_name("fixtures")


def extract_fixture(name, output_directory):
    """Extracts the archive `name` into `output_directory` unless it is there already, and returns its directory."""
    fixture_directory = output_directory / name
    if not fixture_directory.exists():
        with tarfile.open(ARCHIVE_DIRECTORY / f"{name}.tar.xz") as archive:
            archive.extraction_filter = getattr(tarfile, "data_filter", None)  # Python 3.11.4 added filters.
            archive.extractall(output_directory)
    return fixture_directory


def load_expected_values(fixture_directory):
    """Returns the values that were recorded when `fixture_directory` was generated."""
    return json.loads(fixture_directory.with_suffix(".expected.json").read_bytes())
