"""Runs one job over many files, and reports a status for each."""

import argparse
import contextlib
import json
import math
import signal
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any

from tf_faceinpaint.cli.files import Task
from tf_faceinpaint.cli.streams import STANDARD_STREAM, write_stdout
from tf_faceinpaint.cli.usage import Exit
from tf_faceinpaint.detection.subject_selection import RejectionReason
from tf_faceinpaint.errors import InputError
from tf_faceinpaint.image_io.decoding import is_out_of_memory
from tf_faceinpaint.result import Status
from tf_faceinpaint.utils.atomic_write import remove_partial_files
from tf_faceinpaint.utils.cpu_count import CPU_COUNT
from tf_faceinpaint.utils.text_escaping import escape_control_characters

Row = dict[str, Any]
#: Does a task, and gives its `status`, and its `output` if it wrote one.
Job = Callable[[Task], Row]

FAILED = "failed"
SKIPPED = "skipped"
WORKER_COUNT = min(4, max(2, CPU_COUNT))  # each holds a photo in memory
EXPLANATIONS: dict[str, str] = {
    Status.NO_FACE: "no face found",
    Status.NO_MASK: "no mask on any face",
    Status.DOUBTFUL: "doubtful",
    RejectionReason.SEVERAL_FACES: "several faces",
    RejectionReason.MASKED: "the face is masked",
}


def run_task(job: Job, skip_existing: bool, task: Task) -> Row:
    """Returns the report row of `task`. An exception fails this task only."""
    row: Row = {"input": str(task.source), "output": None, "status": FAILED, "faces": [], "error": None, "reason": None}
    try:
        if task.skip_reason:
            return row | {"status": SKIPPED, "reason": task.skip_reason}
        if skip_existing and task.target != STANDARD_STREAM and task.target.exists():
            return row | {"output": str(task.target), "status": SKIPPED, "reason": "its output exists"}
        return row | job(task)
    except InputError as error:
        return row | {"error": str(error)}
    except Exception as error:
        cause = "not enough memory" if is_out_of_memory(error) else getattr(error, "strerror", None) or repr(error)
        return row | {"error": f"{task.source}: {cause}"}


def describe_doubtful_faces(row: Row) -> str:
    """Returns a clause that counts the doubtful faces of `row` and names the option that includes them, or ""."""
    scores = [face["score"] for face in row["faces"] if face["status"] == Status.DOUBTFUL]
    if not scores:
        return ""
    min_score = math.floor(100 * min(scores)) / 100
    faces, pronoun = ("face", "it") if len(scores) == 1 else ("faces", "them")
    return f"; {len(scores)} doubtful {faces} left unchanged, --min-score {min_score:g} includes {pronoun}"


def format_row(row: Row) -> str:
    """Returns the line that reports `row`."""
    if row["error"]:
        line = f"{FAILED}: {row['error']}"
    elif row["output"]:
        line = f"{row['input']}: {row['status']} -> {row['output']}"
    elif row["reason"]:
        line = f"{row['input']}: {SKIPPED}; {row['reason']}"
    else:
        line = f"{row['input']}: {EXPLANATIONS[row['status']]}; nothing written"
    return escape_control_characters(line + describe_doubtful_faces(row))


@contextlib.contextmanager
def interrupt_on_sigterm() -> Iterator[None]:
    """Makes SIGTERM raise `KeyboardInterrupt`, so that the same cleanup runs as for Ctrl-C."""
    previous_handler = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous_handler)


def run_tasks(job: Job, tasks: Sequence[Task], rows: list[Row]) -> None:
    """Prints each task's line and appends its row to `rows`. After an interrupt, running tasks finish and count too."""
    if len(tasks) == 1:
        rows.append(job(tasks[0]))
        print(format_row(rows[0]), file=sys.stderr)
        return
    from tqdm import tqdm

    futures: list[Future[Row]] = []
    pool = ThreadPoolExecutor(WORKER_COUNT)
    try:
        futures.extend(pool.submit(job, task) for task in tasks)
        for future in tqdm(futures, unit="photo", disable=None, leave=False):
            tqdm.write(format_row(future.result()), sys.stderr)
    except KeyboardInterrupt:
        raise KeyboardInterrupt("--skip-existing goes on from here") from None
    finally:
        pool.shutdown(cancel_futures=True)
        rows.extend(future.result() for future in futures if not future.cancelled())


def print_summary(rows: Sequence[Row], as_json: bool, is_interrupted: bool) -> None:
    """Prints the totals of `rows`, and with `as_json` the whole report."""
    totals = Counter(row["status"] for row in rows)
    if len(rows) > 1:
        counts = ", ".join(f"{count} {status}" for status, count in totals.items())
        print(f"{len(rows)} files: {counts}", file=sys.stderr)
    if as_json:
        report = json.dumps({"files": rows, "totals": totals, "interrupted": is_interrupted}, indent=2)
        write_stdout(f"{report}\n".encode())


def run_batch(args: argparse.Namespace, tasks: Sequence[Task], job: Job) -> Exit:
    """Runs `job` on each of `tasks`, prints the report, and returns the exit code."""
    photo_tasks = [task for task in tasks if not task.skip_reason]
    remove_partial_files(path for task in photo_tasks for path in (task.target, task.mask_target))
    rows: list[Row] = []
    try:
        with interrupt_on_sigterm():
            run_tasks(partial(run_task, job, args.skip_existing), tasks, rows)
    except KeyboardInterrupt:
        print_summary(rows, args.json, is_interrupted=True)
        raise
    if not photo_tasks:
        inputs = ", ".join(map(str, args.inputs))
        print(escape_control_characters(f"no JPEG, PNG, WebP, TIFF, HEIC or AVIF photo in {inputs}"), file=sys.stderr)
    print_summary(rows, args.json, is_interrupted=False)
    if any(row["status"] == FAILED for row in rows):
        return Exit.FAILED
    return Exit.DONE if any(row["output"] for row in rows) else Exit.NOTHING_TO_DO
