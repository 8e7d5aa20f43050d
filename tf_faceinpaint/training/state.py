"""Everything that a run changes, and its step as a pure function of those values."""

from collections.abc import Mapping, Sequence

import keras
from keras import ops

from tf_faceinpaint.layers import Tensor
from tf_faceinpaint.models.stored import named_weights
from tf_faceinpaint.training.objective import Objective
from tf_faceinpaint.training.optimizer import slot
from tf_faceinpaint.training.step import Calculus, Step, Terms

FIRST_LOSS_SCALE = 1024.0
LOSS_SCALE_GROWTH = 2 ** (1 / 1000)  # for each good step; a bad one halves it


class State:
    def __init__(self, objective: Objective) -> None:
        self.objective = objective
        self.model = named_weights(objective.model)
        self.averages = {name: slot(weight.shape) for name, weight in self.model.items()}
        self.companions = dict(objective.scalars)
        for name, network in objective.companions.items():
            self.companions |= named_weights(network, f"{name}/")
        self.loss_scale = slot(value=FIRST_LOSS_SCALE)
        self.scaled = keras.config.dtype_policy().compute_dtype == "float16"
        groups = {"model": self.model, "average": self.averages, "companion": self.companions}
        groups |= {f"optimizer/{name}": optimizer.state for name, optimizer in objective.optimizers.items()}
        #: What a checkpoint holds.
        self.saved = {f"{group}/{name}": v for group, named in groups.items() for name, v in named.items()}
        self.saved["loss_scale"] = self.loss_scale
        frozen = [weight for network in objective.frozen.values() for weight in network.weights]
        self.networks = [*self.model.values(), *self.companions.values(), *frozen]
        self.variables = [*self.saved.values(), *frozen]

    def advanced(
        self, calculus: Calculus, values: Sequence[Tensor], batch: Mapping[str, Tensor], clock: Mapping[str, Tensor]
    ) -> tuple[list[Tensor], Terms]:
        """From the values of `variables`, the next values of `saved`, and the logs. A non-finite step changes nothing.

        `clock` has the `progress`, the `rate`, and how much of the `average` to keep. The logs hold the replicas' mean
        of each of its entries, so workers can agree on the time and on when to stop.
        """
        old, scale = list(values[: len(self.saved) - 1]), values[len(self.saved) - 1]
        step = Step(calculus, self.networks, scale if self.scaled else None, clock["progress"], clock["rate"])
        with keras.StatelessScope(list(zip(self.variables, values, strict=True))) as scope:
            logs = {name: ops.cast(value, "float32") for name, value in self.objective.advance(batch, step).items()}
            for name, weight in self.model.items():
                self.averages[name].assign(weight + clock["average"] * (self.averages[name] - weight))
        new = [scope.get_current_value(variable) for variable in self.variables[: len(old)]]
        logs = calculus.mean(logs | {f"clock/{name}": value for name, value in clock.items()})
        finite = ops.all(ops.isfinite(ops.stack(list(logs.values()))))
        if self.scaled:
            scale = ops.clip(scale * ops.where(finite, LOSS_SCALE_GROWTH, 0.5), 2.0**-4, 2.0**15)
        return [*ops.cond(finite, lambda: new, lambda: old), scale], logs
