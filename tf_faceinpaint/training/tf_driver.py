"""The main driver: tf.distribute, on one machine's devices or on the workers that `TF_CONFIG` names."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager
from typing import Any

import keras
import numpy as np
import tensorflow as tf

from tf_faceinpaint.data.loader import Batch, SampleFunction, iterate_batches, sample_batch
from tf_faceinpaint.errors import InputError
from tf_faceinpaint.training.state import State
from tf_faceinpaint.training.step import Tree, values_of
from tf_faceinpaint.utils.text_escaping import collapse_whitespace


def make_strategy(gpus: int | None, cpus: int) -> tf.distribute.Strategy:
    """Before TensorFlow has run anything. `cpus` above 1 splits the CPU into logical devices, to try replicas."""
    present = tf.config.list_physical_devices("GPU")
    if gpus is not None and gpus > len(present):
        raise InputError(f"{gpus} GPUs were asked for, but TensorFlow sees {len(present)}")
    if gpus is not None or cpus > 1:
        tf.config.set_visible_devices(present[: gpus or 0], "GPU")
    if cpus > 1:
        if os.environ.get("TF_CONFIG"):
            raise InputError("--cpu-devices is for one machine, but TF_CONFIG names workers")
        (cpu,) = tf.config.list_physical_devices("CPU")
        tf.config.set_logical_device_configuration(cpu, [tf.config.LogicalDeviceConfiguration()] * cpus)
        return tf.distribute.MirroredStrategy([f"CPU:{k}" for k in range(cpus)])
    if not os.environ.get("TF_CONFIG"):
        return tf.distribute.MirroredStrategy()
    try:
        return tf.distribute.MultiWorkerMirroredStrategy()
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError(f"TF_CONFIG cannot be used: {collapse_whitespace(error)}") from error


class TensorFlowDriver:
    def __init__(self, strategy: tf.distribute.Strategy, xla: str = "auto") -> None:
        self.strategy, self.replicas = strategy, strategy.num_replicas_in_sync
        self.is_chief = bool(strategy.extended.should_checkpoint)
        gpus = tf.config.get_visible_devices("GPU")
        if xla == "on" and self.replicas > 1:
            raise InputError("run.xla = 'on' needs one device: replicas meet in the middle of a step")
        self.xla = xla == "on" or (xla == "auto" and bool(gpus) and self.replicas == 1)
        capabilities = [tf.config.experimental.get_device_details(gpu).get("compute_capability", (0,)) for gpu in gpus]
        major = min(capabilities, default=(0,))[0]
        self.precision = "mixed_bfloat16" if major >= 8 else "mixed_float16" if major >= 7 else "float32"

    def describe(self) -> str:
        kind = "MultiWorkerMirroredStrategy" if self.strategy.cluster_resolver else "MirroredStrategy"
        device = "GPU" if tf.config.get_visible_devices("GPU") else "CPU"
        return f"{kind}, {self.replicas} replica{'s' * (self.replicas > 1)} on {device}{', XLA' * self.xla}"

    def scope(self) -> AbstractContextManager[object]:
        return self.strategy.scope()

    def vjp(self, function: Callable[[Tree], tuple[Tree, Tree]], at: Tree) -> tuple[Tree, Callable[[Tree], Tree], Tree]:
        with tf.GradientTape(persistent=True, watch_accessed_variables=False) as tape:
            tape.watch(at)
            outputs, extras = function(at)
        return outputs, lambda gradients: tape.gradient(outputs, at, gradients, tf.UnconnectedGradients.ZERO), extras

    def mean(self, values: Tree) -> Tree:
        if self.replicas == 1:
            return values
        placed = tf.nest.map_structure(tf.identity, values)  # a function's arguments lie on no device
        return tf.distribute.get_replica_context().all_reduce("mean", placed)

    def feed(self, draw: SampleFunction, seed: int, first_step: int, batch: int) -> Iterator[Any]:
        ranks = self.strategy.experimental_distribute_values_from_function(lambda c: c.replica_id_in_sync_group)
        shards = [range(int(k), batch, self.replicas) for k in self.strategy.experimental_local_results(ranks)]
        specs = {key: tf.TensorSpec(a.shape, a.dtype) for key, a in sample_batch(draw, seed, 0, shards[0]).items()}
        failures: list[InputError] = []

        def each_shard() -> Iterator[Batch]:
            try:
                for shard_batches in iterate_batches(draw, seed, first_step, shards):
                    yield from shard_batches
            except InputError as error:  # tf.data would bury it in a traceback of its own
                failures.append(error)

        def dataset(_: object) -> tf.data.Dataset:
            return tf.data.Dataset.from_generator(each_shard, output_signature=specs).prefetch(2 * len(shards))

        yield from self.strategy.distribute_datasets_from_function(dataset)
        raise failures[0]

    def start(self, state: State) -> None:
        for layer in state.objective.model._flatten_layers():
            if isinstance(layer, keras.layers.BatchNormalization):
                layer.synchronized = self.replicas > 1  # even on one it would meet the others, which XLA cannot compile

        def advanced(values: Tree, batch: Tree, clock: Tree) -> Tree:
            return state.advanced(self, values, batch, clock)

        compiled = tf.function(advanced, jit_compile=True, autograph=False) if self.xla else advanced
        local = self.strategy.experimental_local_results

        def replica(batch: Tree, clock: Tree) -> Tree:
            return compiled(values_of(state.variables), batch, clock)

        def step(batch: Tree, clock: Tree) -> Tree:
            values, logs = self.strategy.run(tf.autograph.experimental.do_not_convert(replica), (batch, clock))
            for variable, value in zip(state.saved.values(), values, strict=True):
                for copy in local(variable.value):  # all take the first's, or rounding would let them drift apart
                    copy.assign(local(value)[0], read_value=False)
            return local(logs)[0]

        self._step = tf.function(step, autograph=False)

    def step(self, batch: Any, clock: Mapping[str, float]) -> dict[str, float]:
        try:
            logs = self._step(batch, {name: np.float32(value) for name, value in clock.items()})
        except tf.errors.ResourceExhaustedError as error:
            raise InputError("the device ran out of memory; lower --batch") from error
        except (tf.errors.UnavailableError, tf.errors.AbortedError) as error:
            raise InputError("a worker was lost; the same command on every worker resumes the run") from error
        return {name: float(value) for name, value in logs.items()}

    def settle(self) -> None:
        """Each step assigns the variables."""
