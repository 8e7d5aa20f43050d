"""The `web` export of a model that has yet to be converted."""

from pathlib import Path
from typing import Any

from tf_faceinpaint.exporters import lite
from tf_faceinpaint.exporters.job import Job
from tf_faceinpaint.exporters.page import add_page


def write(job: Job, path: Path) -> dict[str, Any]:
    return lite.write(job, path) | add_page(path)
