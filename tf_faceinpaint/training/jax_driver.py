"""The same objectives on one JAX device, for a machine that has no TensorFlow."""

import contextlib
import sys
import warnings
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import jax
import numpy as np

from tf_faceinpaint.data.loader import SampleFunction, iterate_batches, prefetch
from tf_faceinpaint.data.multiprocess_loader import iterate_multiprocess_batches
from tf_faceinpaint.training.state import State
from tf_faceinpaint.training.step import Tree


class JaxDriver:
    replicas, is_chief = 1, True

    def __init__(self) -> None:
        self.device, accelerated = jax.devices()[0], jax.default_backend() != "cpu"
        self.precision = "mixed_bfloat16" if accelerated else "float32"
        self.forks = accelerated and sys.platform == "linux"
        # Building and reviewing run op by op, and an accelerator would compile and tune each.
        jax.config.update("jax_default_device", jax.devices("cpu")[0])  # type: ignore[no-untyped-call]

    def describe(self) -> str:
        return f"JAX, 1 replica on {self.device.device_kind}, XLA"

    def scope(self) -> contextlib.AbstractContextManager[object]:
        return contextlib.nullcontext()

    def vjp(self, function: Callable[[Tree], tuple[Tree, Tree]], at: Tree) -> tuple[Tree, Callable[[Tree], Tree], Tree]:
        outputs, pull, extras = jax.vjp(function, at, has_aux=True)
        return outputs, lambda gradients: pull(gradients)[0], extras

    def mean(self, values: Tree) -> Tree:
        return values

    def feed(self, draw: SampleFunction, seed: int, first_step: int, batch: int) -> Iterator[Any]:
        if self.forks:
            warnings.filterwarnings("ignore", r"os\.fork\(\) was called")  # the workers never call JAX
            drawn = iterate_multiprocess_batches(draw, seed, first_step, range(batch))
        else:
            drawn = (rows for (rows,) in iterate_batches(draw, seed, first_step, [range(batch)]))
        return prefetch(ThreadPoolExecutor(1), lambda _: jax.device_put(next(drawn), self.device), first_step, 2)

    def start(self, state: State) -> None:
        def advanced(saved: Tree, frozen: Tree, batch: Tree, clock: Tree) -> Tree:
            values, logs = state.advanced(self, saved + frozen, batch, clock)
            self._names = list(logs)
            return values, jax.numpy.stack(list(logs.values()))  # one copy from the device, not one for each

        values = jax.device_put([variable.numpy() for variable in state.variables], self.device)
        self._state, self._saved, self._frozen = state, values[: len(state.saved)], values[len(state.saved) :]
        self._step = jax.jit(advanced, donate_argnums=0)

    def step(self, batch: Any, clock: Mapping[str, float]) -> dict[str, float]:
        times = {name: np.float32(value) for name, value in clock.items()}
        with jax.default_device(self.device):
            self._saved, logs = self._step(self._saved, self._frozen, batch, times)
        return dict(zip(self._names, logs.tolist(), strict=True))

    def settle(self) -> None:
        for variable, value in zip(self._state.saved.values(), jax.device_get(self._saved), strict=True):
            variable.assign(np.array(value))
