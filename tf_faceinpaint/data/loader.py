"""Batches in which each example depends only on the seed, the step and its index, whichever worker samples it."""

import itertools
from collections import deque
from collections.abc import Callable, Generator, Iterable, Mapping
from concurrent.futures import Executor, ThreadPoolExecutor
from typing import TypeVar

import numpy as np

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.utils.cpu_count import CPU_COUNT

Batch = dict[str, Array]
#: Returns one example, given its own random generator and its index in the global batch.
SampleFunction = Callable[[np.random.Generator, int], Mapping[str, Array]]
T = TypeVar("T")

THREAD_COUNT = max(1, min(16, CPU_COUNT // 2))


def sample_batch(sample_example: SampleFunction, seed: int, step: int, example_indices: Iterable[int]) -> Batch:
    """Stacks the examples at `example_indices`. A key that only the first ones have is stacked for those."""
    examples = [sample_example(np.random.default_rng([seed, step, index]), index) for index in example_indices]
    return {key: np.stack([example[key] for example in examples if key in example]) for key in examples[0]}


def prefetch(pool: Executor, load_step: Callable[[int], T], first_step: int, depth: int) -> Generator[T, None, None]:
    """Yields `load_step(step)` from `first_step` on, while `pool` loads `depth` more. Closing it shuts `pool` down."""
    try:
        pending = deque(pool.submit(load_step, first_step + offset) for offset in range(depth))
        for step in itertools.count(first_step + depth):
            pending.append(pool.submit(load_step, step))
            yield pending.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def iterate_batches(
    sample_example: SampleFunction, seed: int, first_step: int, shards: list[range]
) -> Generator[list[Batch], None, None]:
    """Yields, for each step, one batch for each range of example indices in `shards`. Threads prefetch them."""

    def load_step(step: int) -> list[Batch]:
        return [sample_batch(sample_example, seed, step, shard) for shard in shards]

    return prefetch(ThreadPoolExecutor(THREAD_COUNT), load_step, first_step, THREAD_COUNT + 1)
