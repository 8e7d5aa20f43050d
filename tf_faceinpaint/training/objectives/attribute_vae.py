"""Paper 2's objective (sections 3.2 and 3.3). In the names of terms, r is the reconstructive path, g the generative."""

from collections.abc import Mapping
from dataclasses import dataclass

import keras
import numpy as np
from keras import ops

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.attributes import ATTRIBUTES
from tf_faceinpaint.layers import Tensor, blanks
from tf_faceinpaint.models.attribute_vae import SEVEN, ResidualCritic
from tf_faceinpaint.models.stored import named_weights
from tf_faceinpaint.training.losses import attribute_distance, gaussian_kl, l1, least_squares, score_distance
from tf_faceinpaint.training.objective import Setting
from tf_faceinpaint.training.objectives.inpainting import Inpainting, some_of, unit_range
from tf_faceinpaint.training.optimizer import Optimizer
from tf_faceinpaint.training.recipe import Count
from tf_faceinpaint.training.step import Step, Terms, Tree
from tf_faceinpaint.utils.probability import Probability


class AttributeVaeObjective(Inpainting):
    @dataclass(frozen=True)
    class Table:
        rate: float = 1e-4
        critic_rate: float = 1e-4
        critic_width: Count = 32
        appearance: float = 20.0  # the four lambdas of eq. 13
        kl: float = 20.0
        adversarial: float = 1.0
        attribute: float = 1.0
        unspecified: Probability = 0.25  # of the faces come with only some of their attributes, or none

    def __init__(self, model: keras.Model, setting: Setting) -> None:
        super().__init__(model, setting)
        self.table: AttributeVaeObjective.Table = self.recipe.objective
        critic_weights: dict[str, keras.Variable] = {}
        for path in "rg":
            critic = self.companions[f"critic_{path}"] = ResidualCritic(self.table.critic_width)
            critic(blanks(model.side))
            critic_weights |= named_weights(critic, f"{path}/")
        wanted = self.table.attribute and model.has_attributes and self.has_labels
        if wanted and (classifier := setting.helpers.classifier()):
            self.frozen["classifier"] = classifier
        self.optimizers = {
            "model": Optimizer(named_weights(model), self.table.rate, (0.0, 0.999)),
            "critic": Optimizer(critic_weights, self.table.critic_rate, (0.0, 0.999)),
        }

    def draw(self, rng: np.random.Generator, row: int) -> Mapping[str, Array]:
        example = self.examples(rng)
        attributes = example["attributes"] * np.isin(ATTRIBUTES, SEVEN)
        attributes = some_of(attributes, rng, 0.5) if rng.random() < self.table.unspecified else attributes
        noise = rng.standard_normal((2, *self.model.latent_shape), np.float32)
        return example | {"attributes": attributes, "noise": noise}

    def advance(self, batch: Mapping[str, Tensor], step: Step) -> Terms:
        """One forward pass; the critics move on it, and then the generator, against the moved critics."""
        model, table, (optimizer, critic_optimizer) = self.model, self.table, self.optimizers.values()
        image, attributes, (critic_r, critic_g) = (
            unit_range(batch["image"]),
            batch["attributes"],
            self.companions.values(),
        )
        masked, hole = model.at_own_side(image, batch["hole"])

        def both_paths() -> tuple[Tree, Tree]:
            prior, z_m, encoded = model.generative(masked, attributes, True)
            posterior = model.reconstructive(ops.cast(image, hole.dtype), hole, attributes, True)
            z = ops.concatenate([posterior.draw(batch["noise"][:, 0]), prior.draw(batch["noise"][:, 1])])
            pictures = model.decode(z, *(ops.concatenate([x, x]) for x in (z_m, encoded, hole)), True)
            divergences = {
                "kl r": table.kl * ops.mean(gaussian_kl(*posterior)),  # eq. 11
                "kl g": table.kl * ops.mean(gaussian_kl(*map(ops.stop_gradient, posterior), *prior)),  # eq. 12
            }
            return (*ops.split(pictures, 2), sum(divergences.values())), divergences

        (rebuilt, generated, divergence), pull, logs = step.trace(both_paths, optimizer.weights)

        def critic_terms() -> tuple[Terms, Tree]:
            return {
                name: 0.5 * (least_squares(critic(image, training=True), 1) + least_squares(critic(fake), 0))
                for name, critic, fake in (("critic r", critic_r, rebuilt), ("critic g", critic_g, generated))
            }, ()

        critic_logs, gradients, _ = step.gradients(critic_terms, critic_optimizer.weights)
        critic_logs["critic gradient"] = critic_optimizer.apply(gradients, step)

        def picture_terms(rebuilt: Tensor, generated: Tensor) -> tuple[Tensor, Terms]:
            terms = {
                "adversarial r": table.adversarial * score_distance(critic_r(rebuilt), critic_r(image)),  # eq. 5
                "adversarial g": table.adversarial * least_squares(critic_g(generated), 1),  # eq. 6
            }
            for path, picture in (("r", rebuilt), ("g", generated)):
                terms[f"appearance {path}"] = table.appearance * l1(picture, image)  # eq. 9 and 10
                if classifier := self.frozen.get("classifier"):  # eq. 7 and 8
                    terms[f"attribute {path}"] = table.attribute * attribute_distance(classifier(picture), attributes)
            return sum(terms.values()), terms

        loss, pull_pictures, terms = step.trace(picture_terms, None, rebuilt, generated)
        (gradients,) = pull((*pull_pictures(ops.ones_like(loss))[1:], ops.ones_like(divergence)))  # eq. 13
        return logs | terms | critic_logs | {"gradient": optimizer.apply(gradients, step)}
