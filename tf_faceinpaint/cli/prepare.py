"""`faceinpaint prepare`."""

import argparse
from pathlib import Path

from tf_faceinpaint.cli.batch import Row, run_batch
from tf_faceinpaint.cli.files import Task, check_targets
from tf_faceinpaint.cli.usage import Exit, Parser, UsageError, define_batch
from tf_faceinpaint.data.datasets.image_directory import (
    ATTRIBUTES_FILE_NAME,
    PREPARED_FILE_NAME,
    create_prepared_directory,
    load_aligned_face,
)
from tf_faceinpaint.detection.detection_pipeline import FaceDetectionPipeline
from tf_faceinpaint.detection.subject_selection import RejectionReason
from tf_faceinpaint.errors import InputError
from tf_faceinpaint.image_io.decoded_image import DecodedImage
from tf_faceinpaint.image_io.file_discovery import discover_files
from tf_faceinpaint.image_io.saving import save_image
from tf_faceinpaint.result import Status
from tf_faceinpaint.utils.directory_listing import list_content


def define(parser: Parser) -> None:
    define_batch(parser)
    parser.add_argument("-o", "--output", "--out", required=True, type=Path, help="a new folder, or a prepared one")


def run(args: argparse.Namespace) -> Exit:
    if len(args.inputs) != 1 or args.inputs[0].is_file():
        raise UsageError("name one folder: of photos, or with a subfolder for each person")
    (folder,), out = args.inputs, args.output
    if not folder.exists():
        raise InputError(f"{folder}: no such folder")
    if out.exists() and not (out / PREPARED_FILE_NAME).exists() and (out.is_file() or list_content(out)):
        raise UsageError(f"{out}: is neither empty nor a prepared folder")
    if out.resolve() == folder.resolve():
        raise UsageError(f"{out}: is the input too; choose another output")
    tasks = []
    for file in discover_files(folder, out):
        name = file.path.relative_to(folder)
        if name != Path(ATTRIBUTES_FILE_NAME):  # `create_prepared_directory` copies it.
            tasks.append(Task(file.path, name, out / f"{name}.png", file.skip_reason))
    photo_tasks = [task for task in tasks if not task.skip_reason]
    check_targets([task.target for task in photo_tasks], [task.source for task in photo_tasks])
    if photo_tasks:
        create_prepared_directory(folder, out)
    finder = FaceDetectionPipeline()

    def job(task: Task) -> Row:
        if isinstance(face := load_aligned_face(finder, task.source), RejectionReason):
            return {"status": face}
        save_image(DecodedImage(face), task.target, [task.source], overwrite=True)
        return {"status": Status.DONE, "output": str(task.target)}

    return run_batch(args, tasks, job)
