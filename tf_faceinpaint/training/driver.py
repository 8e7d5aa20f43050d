"""What the training loop asks of TensorFlow or of JAX."""

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager
from typing import Any, Protocol

from tf_faceinpaint.data.loader import SampleFunction
from tf_faceinpaint.training.state import State


class Driver(Protocol):
    replicas: int  # devices, over all workers
    is_chief: bool  # the one worker that writes
    precision: str  # the fastest that the device does well

    def describe(self) -> str: ...

    def scope(self) -> AbstractContextManager[object]:
        """Variables are made inside it."""

    def feed(self, draw: SampleFunction, seed: int, first_step: int, batch: int) -> Iterator[Any]:
        """Batches for `step`. Replica k has the rows k, k + replicas, and so on."""

    def start(self, state: State) -> None: ...

    def step(self, batch: Any, clock: Mapping[str, float]) -> dict[str, float]:
        """`State.advanced`, once; returns its logs."""

    def settle(self) -> None:
        """Bring the state's variables up to date, before they are read."""
