"""What an objective may ask for within one step: gradients, and means over replicas. Either driver supplies both."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import keras
from keras import ops

from tf_faceinpaint.layers import Tensor

Tree = Any  # tensors, nested in tuples, lists and dicts
Terms = dict[str, Tensor]  # scalars, by name
Weights = Mapping[str, keras.Variable]


class Calculus(Protocol):
    replicas: int

    def vjp(self, function: Callable[[Tree], tuple[Tree, Tree]], at: Tree) -> tuple[Tree, Callable[[Tree], Tree], Tree]:
        """`function`'s first result, the map from its gradient to the gradient of `at`, and its second result."""

    def mean(self, values: Tree) -> Tree:
        """Over the replicas."""


def values_of(variables: Sequence[keras.Variable]) -> list[Tensor]:
    return [ops.convert_to_tensor(variable.value) for variable in variables]


@dataclass(frozen=True)
class Step:
    """A loss is a mean over the replica's own rows; gradients are averaged over the replicas."""

    calculus: Calculus
    networks: Sequence[keras.Variable]  # all that a forward pass may read
    loss_scale: Tensor | None  # for float16, whose small gradients would round to zero
    progress: Tensor  # of the run, from 0 to 1
    rate: Tensor  # the schedule's factor on learning rates

    def trace(
        self, function: Callable[..., tuple[Tree, Tree]], weights: Weights | None = None, *inputs: Tensor
    ) -> tuple[Tree, Callable[[Tree], Tree], Tree]:
        """`function(*inputs)` gives outputs and extras. Returns the outputs, their `pull`, and the extras.

        `pull` takes a gradient for each output, and returns one for `weights`, by name, and one for each input.
        """
        chosen, current = dict(weights or {}), list(zip(self.networks, values_of(self.networks), strict=True))
        statistics = [(variable, value) for variable, value in current if not variable.trainable]

        def pure(at: Tree) -> tuple[Tree, Tree]:
            with keras.StatelessScope([*current, *((chosen[name], value) for name, value in at[0].items())]) as scope:
                outputs, extras = function(*at[1:])
            now = [scope.get_current_value(variable) for variable, _ in statistics]
            return outputs, (extras, {k: value for k, value in enumerate(now) if value is not statistics[k][1]})

        at = dict(zip(chosen, values_of(list(chosen.values())), strict=True)), *inputs
        outputs, pull, (extras, changed) = self.calculus.vjp(pure, at)
        for k, value in changed.items():
            statistics[k][0].assign(value)

        def scaled_pull(gradients: Tree) -> Tree:
            scale = self.loss_scale
            pulled = pull(keras.tree.map_structure(lambda g: g * scale, gradients))
            return keras.tree.map_structure(lambda g: g / ops.cast(scale, g.dtype), pulled)

        return outputs, pull if self.loss_scale is None else scaled_pull, extras

    def gradients(self, terms: Callable[[], tuple[Terms, Tree]], weights: Weights) -> tuple[Terms, Tree, Tree]:
        """The terms, the gradient of their sum, and the extras."""

        def total() -> tuple[Tensor, Tree]:
            named, extras = terms()
            return sum(named.values()), (named, extras)

        loss, pull, (named, extras) = self.trace(total, weights)
        return named, pull(ops.ones_like(loss))[0], extras

    def mean(self, values: Tree) -> Tree:
        return self.calculus.mean(values)

    def norm(self, gradients: Tree) -> Tensor:
        """Of a gradient with a row for each example, as one device with the whole batch would find it."""
        squares = sum(ops.sum(ops.square(g)) for g in keras.tree.flatten(gradients))
        return ops.sqrt(self.mean(squares) / self.calculus.replicas)
