"""Paper 1's objective (section 3.5 and algorithm 1)."""

from collections.abc import Mapping
from dataclasses import dataclass

import keras
import numpy as np
from keras import ops

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.layers import Tensor, blanks
from tf_faceinpaint.models.reference_guided import PatchCritic
from tf_faceinpaint.models.stored import named_weights
from tf_faceinpaint.training.losses import hinge, l1
from tf_faceinpaint.training.objective import Setting
from tf_faceinpaint.training.objectives.inpainting import Inpainting, unit_range
from tf_faceinpaint.training.optimizer import Optimizer
from tf_faceinpaint.training.recipe import Count
from tf_faceinpaint.training.step import Step, Terms, Tree
from tf_faceinpaint.utils.probability import Probability


class ReferenceGuidedObjective(Inpainting):
    @dataclass(frozen=True)
    class Table:
        rate: float = 1e-4
        critic_rate: float = 1e-4
        critic_steps: Count = 3
        critic_width: Count = 64
        l1: float = 1.0  # lambda_1 of eq. 9
        adversarial: float = 1.0  # lambda_2
        coarse_l1: float = 0.0  # DeepFill v2 has this term; eq. 10 does not
        unguided: Probability = 0.15  # of the faces come without their reference

    def __init__(self, model: keras.Model, setting: Setting) -> None:
        super().__init__(model, setting)
        self.table: ReferenceGuidedObjective.Table = self.recipe.objective
        self.critic = self.companions["critic"] = PatchCritic(self.table.critic_width)
        picture = blanks(model.side)
        self.critic(picture, picture if model.uses else None)
        self.optimizers = {
            "model": Optimizer(named_weights(model), self.table.rate, (0.5, 0.999)),
            "critic": Optimizer(named_weights(self.critic), self.table.critic_rate, (0.5, 0.999)),
        }

    def draw(self, rng: np.random.Generator, row: int) -> Mapping[str, Array]:
        """An example for each of the critic's steps, and one for the generator's."""
        turns = []
        for _ in range(self.table.critic_steps + 1):
            example = self.examples(rng, given := self.has_pairs and rng.random() >= self.table.unguided)
            turns.append({"reference": example["image"] * 0, "given": np.full((1, 1, 1), given, np.uint8)} | example)
        return {key: np.stack([turn[key] for turn in turns]) for key in ("image", "hole", "reference", "given")}

    def generate(self, batch: Mapping[str, Tensor], turn: int) -> tuple[Tensor, list[Tensor], Tensor | None]:
        """The truth, the stages' results, and the critic's condition."""
        image, reference = (unit_range(batch[key][:, turn]) for key in ("image", "reference"))
        hole, given = (ops.cast(batch[key][:, turn], self.model.compute_dtype) for key in ("hole", "given"))
        guide = {**self.model.encode(reference), "given": given} if self.model.uses else None
        stages = self.model.stages(*self.model.at_own_side(image, hole), guide)
        return image, stages, guide["picture"] * given if guide else None

    def advance(self, batch: Mapping[str, Tensor], step: Step) -> Terms:
        table, (optimizer, critic_optimizer) = self.table, self.optimizers.values()
        losses, norms = [], []
        for turn in range(table.critic_steps):
            image, (*_, fake), condition = self.generate(batch, turn)

            def critic_terms(real: Tensor = image, fake: Tensor = fake, y: Tensor = condition) -> tuple[Terms, Tree]:
                scores = self.critic(real, y, training=True), self.critic(fake, y)
                return {"critic": ops.mean(hinge(*scores))}, ()  # L_D, eq. 11

            terms, gradients, _ = step.gradients(critic_terms, critic_optimizer.weights)
            losses.append(terms["critic"])
            norms.append(critic_optimizer.apply(gradients, step))

        def generator_terms() -> tuple[Terms, Tree]:
            image, stages, condition = self.generate(batch, table.critic_steps)
            terms = {
                "l1": table.l1 * l1(image, stages[-1]),  # eq. 10
                "adversarial": -table.adversarial * ops.mean(self.critic(stages[-1], condition)),  # L_G, eq. 11
            }
            if table.coarse_l1 and len(stages) > 1:
                terms["coarse l1"] = table.coarse_l1 * l1(image, stages[0])
            return terms, ()

        terms, gradients, _ = step.gradients(generator_terms, optimizer.weights)  # eq. 9
        critic = {"critic": sum(losses) / len(losses), "critic gradient": sum(norms) / len(norms)}
        return terms | critic | {"gradient": optimizer.apply(gradients, step)}
