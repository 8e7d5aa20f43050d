"""What `unmask` and `inpaint` do alike with each file."""

import argparse
import itertools
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from tf_faceinpaint.cli.batch import WORKER_COUNT, Row, run_batch
from tf_faceinpaint.cli.files import Task, check_targets, list_tasks
from tf_faceinpaint.cli.streams import STANDARD_STREAM, resolve_source, write_stdout
from tf_faceinpaint.cli.usage import Exit, UsageError, editing_options
from tf_faceinpaint.image_io.decoded_image import DecodedImage
from tf_faceinpaint.image_io.saving import check_replaceable, save_image
from tf_faceinpaint.inpainter import Inpainter
from tf_faceinpaint.result import Result
from tf_faceinpaint.utils.cpu_count import CPU_COUNT, DEFAULT_THREAD_COUNT

#: Takes the inpainter, a task, and the options that both commands share.
Edit = Callable[[Inpainter, Task, dict[str, Any]], Result]
#: From this task count, loading networks for each worker is faster than sharing them.
MIN_TASKS_FOR_SEPARATE_NETWORKS = 16


def write_result(result: Result, task: Task, args: argparse.Namespace) -> None:
    """Writes the edited photo, and its mask if `--save-mask` is set."""
    if task.target == STANDARD_STREAM:
        write_stdout(result.encode(args.format, quality=args.quality, keep_location=args.keep_location))
        return
    if args.save_mask:  # The mask goes first, because `--skip-existing` looks for the photo.
        check_replaceable(task.target, overwrite=args.overwrite)
        mask = DecodedImage(result.hole[..., None] * np.uint8(255))
        save_image(mask, task.mask_target, [task.source], overwrite=args.overwrite)
    result.save(task.target, overwrite=args.overwrite, quality=args.quality, keep_location=args.keep_location)


def resolve_tasks(args: argparse.Namespace, mask_paths: Sequence[Path]) -> list[Task]:
    """Returns the tasks of the command line `args`, after checking that no output conflicts with another file."""
    if not args.inputs and len(args.reference) > 1:  # argparse gives `--reference` every name that follows it.
        args.inputs = [args.reference.pop()]
    tasks = list_tasks(args.inputs, args.output, args.format)
    input_paths = [*(task.source for task in tasks), *args.reference, *mask_paths]
    if input_paths.count(STANDARD_STREAM) > 1:
        raise UsageError("standard input can supply one file only")
    if args.output == str(STANDARD_STREAM):
        if args.json or args.save_mask:
            raise UsageError("--json and --save-mask need an output file, not -")
        return tasks
    photo_tasks = [task for task in tasks if not task.skip_reason]
    targets = [task.target for task in photo_tasks]
    if args.save_mask:
        targets += [task.mask_target for task in photo_tasks]
    check_targets(targets, input_paths)
    return tasks


def run_editing(args: argparse.Namespace, edit: Edit, mask_paths: Sequence[Path] = ()) -> Exit:
    """Applies `edit` to each input of `args`, and writes the results. `mask_paths` are further files that it reads."""
    options = editing_options(args)
    tasks = resolve_tasks(args, mask_paths)
    inpainter_count = WORKER_COUNT if len(tasks) >= MIN_TASKS_FOR_SEPARATE_NETWORKS else 1
    thread_count = max(1, min(DEFAULT_THREAD_COUNT, CPU_COUNT // inpainter_count))
    inpainters = [
        Inpainter(args.model, detector=args.detector, segmenter=args.segmenter, threads=thread_count)
        for _ in range(inpainter_count)
    ]
    options["reference"] = [inpainters[0].load_reference(resolve_source(path)) for path in args.reference]
    inpainter_cycle = itertools.cycle(inpainters)
    thread_state = threading.local()

    def run_job(task: Task) -> Row:
        if not hasattr(thread_state, "inpainter"):
            thread_state.inpainter = next(inpainter_cycle)
        result = edit(thread_state.inpainter, task, options)
        if result.edited:
            write_result(result, task, args)
        faces = [{"box": face.box, "status": face.status, "score": face.score} for face in result.faces]
        return {"output": str(task.target) if result.edited else None, "status": result.status, "faces": faces}

    return run_batch(args, tasks, run_job)
