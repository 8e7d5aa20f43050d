"""Batches sampled by forked processes. Threads share the GIL, and cannot keep up with a large GPU."""

import contextlib
import gc
import math
import mmap
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Generator
from concurrent.futures import ProcessPoolExecutor

import cv2
import numpy as np
from numpy.typing import DTypeLike

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.data.loader import Batch, SampleFunction, prefetch, sample_batch
from tf_faceinpaint.utils.cpu_count import CPU_COUNT

PROCESS_COUNT = max(1, min(32, CPU_COUNT - 2))

#: Set in each worker. A closure cannot be pickled, so it is inherited through the fork.
_write_batch: Callable[[int], int]


def create_shared_array(shape: tuple[int, ...], dtype: DTypeLike) -> Array:
    """Returns zeros in memory that forked processes share."""
    byte_count = math.prod(shape) * np.dtype(dtype).itemsize
    return np.frombuffer(mmap.mmap(-1, byte_count), dtype).reshape(shape)


def _exit_with_parent() -> None:
    """Ends this process when its parent ends."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _initialize_worker(write_batch: Callable[[int], int]) -> None:
    """Makes a worker ignore Ctrl-C, on which the trainer saves first, and end with the trainer."""
    global _write_batch
    _write_batch = write_batch
    gc.freeze()  # The parent's garbage may hold device memory, which this process must not free.
    os.nice(5)  # The device waits for the trainer's thread.
    os.setsid()  # Ctrl-C goes to the whole process group.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _run_worker_step(step: int) -> int:
    """Writes the batch of `step` to shared memory, and returns its slot."""
    return _write_batch(step)


def iterate_multiprocess_batches(
    sample_example: SampleFunction, seed: int, first_step: int, example_indices: range
) -> Generator[Batch, None, None]:
    """Yields the same batches as `sample_batch`, through a ring buffer in shared memory: a pipe is too slow."""
    cv2.setNumThreads(1)  # A fork would inherit OpenCV's pool without its threads.
    template = sample_batch(sample_example, seed, first_step, example_indices)
    depth = 2 * PROCESS_COUNT
    slot_count = depth + 1
    ring_buffer = {key: create_shared_array((slot_count, *array.shape), array.dtype) for key, array in template.items()}

    def write_batch(step: int) -> int:
        slot = step % slot_count
        for key, array in sample_batch(sample_example, seed, step, example_indices).items():
            ring_buffer[key][slot] = array
        return slot

    pool = ProcessPoolExecutor(PROCESS_COUNT, multiprocessing.get_context("fork"), _initialize_worker, (write_batch,))
    with contextlib.closing(prefetch(pool, _run_worker_step, first_step, depth)) as slots:
        for slot in slots:
            yield {key: arrays[slot].copy() for key, arrays in ring_buffer.items()}
