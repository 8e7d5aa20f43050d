"""Models that start from ImageNet's weights and minimise a sum of terms on labelled pictures."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass

import keras

from tf_faceinpaint.errors import InputError
from tf_faceinpaint.layers import Tensor
from tf_faceinpaint.models.stored import named_weights
from tf_faceinpaint.training.helpers import Helpers
from tf_faceinpaint.training.objective import Objective, Setting
from tf_faceinpaint.training.optimizer import Optimizer
from tf_faceinpaint.training.step import Step, Terms


class Supervised(Objective):
    @dataclass(frozen=True)
    class Table:
        backbone: str = ""  # a Hugging Face repository or a .safetensors file to start from; none is random weights
        rate: float = 1e-3
        weight_decay: float = 0.02

    def __init__(self, model: keras.Model, setting: Setting) -> None:
        super().__init__(model, setting)
        table = self.recipe.objective
        self.optimizers["model"] = Optimizer(named_weights(model), table.rate, decay=table.weight_decay, clip=10)

    def start_afresh(self, helpers: Helpers) -> None:
        backbone = self.recipe.objective.backbone
        if backbone and (stored := helpers.pretrained(backbone, "the backbone starts from random weights")):
            try:
                self.model.load_timm(stored)
            except (KeyError, ValueError) as error:
                raise InputError(f"{backbone}: is not the backbone of this {self.model.name}") from error

    @abstractmethod
    def terms(self, batch: Mapping[str, Tensor], step: Step) -> Terms:
        """The weighted terms."""

    def advance(self, batch: Mapping[str, Tensor], step: Step) -> Terms:
        optimizer = self.optimizers["model"]
        terms, gradients, _ = step.gradients(lambda: (self.terms(batch, step), ()), optimizer.weights)
        return terms | {"gradient": optimizer.apply(gradients, step)}
