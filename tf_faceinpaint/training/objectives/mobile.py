"""`mobile`'s objective. Each term gets a fixed share of the gradient that reaches the filled pixels.

So terms can be added, or left out for want of a helper, without tuning the others anew.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import keras
import numpy as np
from keras import ops

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.attributes import ATTRIBUTES, EXPRESSION_ATTRIBUTES
from tf_faceinpaint.generator_interface import IMAGE_SIZE, LATENT_SIZE
from tf_faceinpaint.layers import Tensor, blanks
from tf_faceinpaint.layers.resample import resized, shrink
from tf_faceinpaint.models.companions import CRITICS, MapCritic, Posterior
from tf_faceinpaint.models.features import FACE_CROP
from tf_faceinpaint.models.mobile import with_hole_plane
from tf_faceinpaint.models.stored import named_weights
from tf_faceinpaint.training.losses import attribute_cross_entropy, gaussian_kl, hinge
from tf_faceinpaint.training.objective import Setting
from tf_faceinpaint.training.objectives.inpainting import Inpainting, some_of, unit_range
from tf_faceinpaint.training.optimizer import Optimizer, slot
from tf_faceinpaint.training.recipe import Recipe
from tf_faceinpaint.training.step import Step, Terms, Tree
from tf_faceinpaint.training.window import Window, corner_around
from tf_faceinpaint.utils.probability import Probability

#: For each frozen network: the term that matches its maps, and the map that each critic reads.
FEATURES = {"vgg": ("perceptual", {"texture": 2, "parts": 3}), "identity": ("identity", {"shape": 1})}
VISIBLE_L1 = 0.4  # of a filled pixel's weight: the fill's feathered rim lies on known pixels
COARSE_BLOCK, COARSE_CLIP = 8, 0.5  # a larger error is a hand or a microphone, which nothing foretells
FREE_MATCH, TYPICAL_MATCH = 0.2, 0.5  # of their weight is left to the matching terms, which would blur such a face
EXPRESSIVE = [ATTRIBUTES.index(name) for name in EXPRESSION_ATTRIBUTES]
SMILE, MOUTH = np.eye(len(ATTRIBUTES), dtype=np.float32)[EXPRESSIVE]
MARGIN = 2.5  # logits; without it an expression stops as soon as this one classifier sees it
BROAD_SMILE, WIDE_OPEN = 1.0, 4.0  # logits; below the second, teeth come out smudged
DECIDING = 0.5  # a weight, where an attribute has 1
# A new model learns by regression first; then come features, variation and the critics, at these ages.
FEATURES_FROM, VARIATION_FROM, CRITICS_FROM, CRITICS_RAMP = 0.06, 0.2, 0.4, 0.15
SMALL_BATCH = 8  # in a smaller one at most half the rows have a reference, so that it splits over two devices


def takes_muon(name: str) -> bool:
    """The kernels, but for those that start at zero or read a short vector."""
    return name.endswith("kernel") and not name.startswith(("to_rgb", "from_attr", "from_var")) and "film" not in name


def some_expression(rng: np.random.Generator) -> Array:
    return np.asarray(rng.choice((-1, 1)) * np.array([(1, 1), (1, 0), (0, 1), (1, -1)])[rng.integers(4)])


def disobedience(logits: Tensor, attributes: Tensor, blind: Tensor) -> Tensor:
    """A parted mouth that nothing foretells is asked to open if it smiles, and else to shut."""
    asked, seen = (x[:, EXPRESSIVE[0], None] for x in (attributes, logits))
    opening = ops.where(ops.equal(asked, 0), ops.where(seen > BROAD_SMILE, 1.0, -1.0), asked)
    decided = opening * blind * (1 - ops.abs(attributes)) * MOUTH * ops.cast(logits < WIDE_OPEN, "float32")
    doubted = logits - MARGIN * (blind * attributes * SMILE + decided)
    return attribute_cross_entropy(doubted, attributes) + DECIDING * attribute_cross_entropy(doubted, decided)


class MobileObjective(Inpainting):
    @dataclass(frozen=True)
    class Table:
        rate: float = 1.5e-3  # Muon's; Adam takes 0.6 of it, and the posterior 0.3
        critic_rate: float = 5e-4
        weight_decay: float = 0.05
        window: Literal[64, 128, 160, 192, 256] = 160  # the two finest levels and the losses see this much
        size: Literal["small", "large"] = "small"  # of the critics and of VGG: a short run is better off with small
        guided: Probability = 0.5  # of a batch's rows, the first, have a reference
        l1: float = 0.45  # the shares
        coarse: float = 0.0  # squared error of the shrunk fill: light and outline, at no cost in sharpness
        perceptual: float = 1.0
        identity: float = 0.7
        adversarial: float = 0.35
        attribute: float = 0.2
        embedding: float = 0.25  # within the identity term, where each map has 1; a third of it with no reference
        feature_critics: float = 0.3  # each, within the perceptual and the identity term
        nats: float = 9.0  # what `variation` may carry of the hidden pixels
        free: Probability = 0.0  # of the faces get no posterior, and another expression to obey
        typical: Probability = 0.0  # of the others get zeros for `variation`, as users' faces do by default

    @staticmethod
    def guided_rows(recipe: Recipe) -> int:
        batch = recipe.run.batch
        return int(batch * (recipe.objective.guided if batch >= SMALL_BATCH else min(recipe.objective.guided, 0.5)))

    def __init__(self, model: keras.Model, setting: Setting) -> None:
        super().__init__(model, setting)
        self.table: MobileObjective.Table = self.recipe.objective
        table, helpers = self.table, setting.helpers
        found = {
            "vgg": table.perceptual and helpers.vgg(table.size),
            "identity": table.identity and helpers.identity(),
            "classifier": table.attribute and self.has_labels and helpers.classifier(),
        }
        self.frozen = {name: network for name, network in found.items() if isinstance(network, keras.Layer)}
        self.posterior = Posterior()
        self.posterior(
            picture := blanks(IMAGE_SIZE), blanks(IMAGE_SIZE, 1), ops.zeros((picture.shape[0], model.style_width))
        )
        inputs = {"pixel": blanks(IMAGE_SIZE, 4)} if table.adversarial else {}
        plans = CRITICS[table.size]
        for name, (_, read) in FEATURES.items():
            if name in self.frozen and table.feature_critics:
                maps = self.frozen[name](picture)
                inputs |= {critic: maps[index] for critic, index in read.items() if critic in plans}
        self.critics = {name: MapCritic(*plans[name]) for name in inputs}
        for name, x in inputs.items():
            self.critics[name](x)
        self.companions = {"posterior": self.posterior, **self.critics}
        matched = [name for term, _ in FEATURES.values() for name in (term, f"{term}_maps")]
        shared = ["l1", "coarse", "attribute", *matched, *plans]
        self.norms = {name: slot() for name in shared}
        self.kl_weight, self.age = slot(value=0.01), slot()
        self.scalars = {"kl_weight": self.kl_weight, "age": self.age} | {f"norm_{n}": v for n, v in self.norms.items()}
        own = {"decay": table.weight_decay, "clip": 200, "muon": takes_muon, "muon_rate": table.rate}
        self.optimizers = {
            "model": Optimizer(named_weights(model), 0.6 * table.rate, (0.85, 0.99), **own),
            "posterior": Optimizer(named_weights(self.posterior, "posterior/"), 0.3 * table.rate, (0.85, 0.99)),
        } | {name: Optimizer(named_weights(c), table.critic_rate, (0.3, 0.99)) for name, c in self.critics.items()}

    def draw(self, rng: np.random.Generator, row: int) -> Mapping[str, Array]:
        guided = self.has_pairs and row < self.guided_rows(self.recipe)
        example = self.examples(rng, guided)
        attributes, noise = some_of(example["attributes"], rng, 0.65), rng.standard_normal(LATENT_SIZE, np.float32)
        under_mask = example["hole"][172:200, 108:148].all()
        if free := under_mask and "classifier" in self.frozen and rng.random() < self.table.free:
            attributes[EXPRESSIVE] = some_expression(rng)
        typical = rng.random() < (0.5 if free else self.table.typical)
        corner = corner_around(example["hole"], self.table.window)
        return example | {
            "attributes": attributes,
            "noise": noise * (not typical),
            "corner": corner,
            "blind": np.full(1, free or typical, np.float32),  # to the hidden pixels
            "match": np.full((1, 1, 1), FREE_MATCH if free else TYPICAL_MATCH if typical else 1, np.float32),
            "coarse": np.full((1, 1, 1), FREE_MATCH if free else 1, np.float32),
            "embedding": np.full((1, 1, 1), self.table.embedding / (1 if guided else 3), np.float32),
        }

    def generate(self, batch: Mapping[str, Tensor], window: Window, varied: Tensor) -> tuple[Tensor, Tensor]:
        """The window redrawn, and the posterior's divergence in nats."""
        model, image, count = self.model, unit_range(batch["image"]), batch["image"].shape[0]
        hole, told, guide = ops.cast(batch["hole"], "float32"), 1 - batch["blind"], None
        x = with_hole_plane(image, hole)
        if "reference" in batch:  # in one pass, so that batch norm's statistics are of both kinds of picture
            x = ops.concatenate([x, with_hole_plane(unit_range(batch["reference"]))])
        maps, summary = model.encoder(x, training=True)
        if "reference" in batch:
            own, theirs = zip(*(ops.split(m, [count]) for m in (*maps, summary)), strict=True)
            (*maps, summary), guide = own, model.guide_of(theirs[:-1], theirs[-1])
        code = model.code(summary, batch["attributes"], guide)
        mean, log_variance = self.posterior(image, hole, ops.stop_gradient(code))
        mean, spread = mean * told, ops.exp(log_variance * told / 2)
        x, style = model.trunk(maps, code, (mean + spread * batch["noise"]) * varied, hole, guide, True)
        raw = model.head(window.of(x), window.of(maps[1]), window.of(maps[0]), style, True)
        return raw, ops.mean(ops.sum(gaussian_kl(mean, spread), 1))

    def factor(self, name: str, gradients: Tree, step: Step) -> Tensor:
        """Brings a gradient's running norm to 1, and its norm of the moment to at most 2."""
        now, before = step.norm(gradients), self.norms[name]
        self.norms[name].assign(running := ops.where(before > 0, 0.95 * before + 0.05 * now, now))
        return 1 / (ops.maximum(running, now / 2) + 1e-12)

    def criticise(self, name: str, real: Tensor, fake: Tensor, hole: Tensor, step: Step, logs: Terms) -> Tensor:
        """Moves a critic, and returns the gradient on `fake` that fools it. Scores count where the hole is."""
        critic, optimizer = self.critics[name], self.optimizers[name]

        def losses(fake: Tensor) -> tuple[Tree, Tree]:
            own, fooled = [], []
            for real_scores, fake_scores in zip(critic(real, training=True), critic(fake), strict=True):
                weight = resized(hole, fake_scores.shape[1:3], "area")
                weight = weight / (step.mean(ops.mean(weight)) + 1e-3)
                own.append(ops.mean(weight * hinge(real_scores, fake_scores)))
                fooled.append(-ops.mean(weight * fake_scores))
            return (sum(own) / len(own), sum(fooled)), ()

        (loss, _), pull, _ = step.trace(losses, optimizer.weights, fake)
        one, zero = ops.ones_like(loss), ops.zeros_like(loss)
        logs[f"{name} critic"], fooling = loss, pull((zero, one))[1]
        logs[f"{name} critic gradient"] = optimizer.apply(pull((one, zero))[0], step, scheduled=False)
        return fooling

    def match(
        self,
        name: str,
        maps_of: Callable[[Tensor], Sequence[Tensor]],
        pictures: tuple[Tensor, Tensor, Tensor],
        weights: tuple[Tensor, Tensor],
        critic_share: Tensor,
        step: Step,
        logs: Terms,
    ) -> Tensor:
        """The gradient on the fill of its distance in a frozen network's maps, and of the critics on them.

        `weights` are each row's, on a map and on an embedding.
        """
        (term, read), (real, fake, hole) = FEATURES[name], pictures
        wanted, (maps, pull, _) = maps_of(real), step.trace(lambda x: (maps_of(x), ()), None, fake)

        def distance(*maps: Tensor) -> tuple[Tensor, Tree]:
            pairs = zip(maps, wanted, strict=True)
            return sum(ops.mean(weights[a.shape[1] == 1] * ops.square(a - b)) * a.shape[-1] for a, b in pairs), ()

        logs[term], pull_distance, _ = step.trace(distance, None, *maps)
        gradients = pull_distance(ops.ones_like(logs[term]))[1:]
        factor = self.factor(f"{term}_maps", gradients, step)
        gradients = [gradient * factor for gradient in gradients]
        for critic, index in read.items():
            if critic in self.critics:
                fooling = self.criticise(critic, wanted[index], maps[index], hole, step, logs)
                gradients[index] += fooling * (critic_share * self.factor(critic, fooling, step))
        return pull(gradients)[1]

    def advance(self, batch: Mapping[str, Tensor], step: Step) -> Terms:
        table, window = self.table, Window(batch["corner"], self.table.window)
        self.age.assign(age := ops.maximum(self.age, step.progress))  # a model that is gone on from keeps its age
        rich, varied = (ops.cast(age >= start, "float32") for start in (FEATURES_FROM, VARIATION_FROM))
        criticised = ops.clip((age - CRITICS_FROM) / CRITICS_RAMP, 0, 1)
        weights = self.optimizers["model"].weights | self.optimizers["posterior"].weights
        (raw, nats), pull, _ = step.trace(lambda: (self.generate(batch, window, varied), ()), weights)

        image, hole = unit_range(batch["image"]), ops.cast(batch["hole"], "float32")
        real, gap = window.of(image), window.of(hole)
        fake, weight = real + gap * (raw - real), batch["match"]
        logs = {"l1": ops.mean(ops.abs(fake - real)), "nats": nats, "kl weight": self.kl_weight + 0}

        def framed(x: Tensor) -> Tensor:
            return image + window.put(x - real)

        by_row, critic_share = (weight, weight * batch["embedding"]), table.feature_critics * criticised
        error = ops.clip(shrink(fake - real, table.window // COARSE_BLOCK), -COARSE_CLIP, COARSE_CLIP)
        # For each term, its share and its gradient on the fill.
        pulls = {"coarse": (table.coarse, resized(error * batch["coarse"] / raw.shape[0], real.shape[1:3]))}
        if vgg := self.frozen.get("vgg"):
            gradient = self.match("vgg", vgg, (real, fake, gap), by_row, critic_share, step, logs)
            pulls["perceptual"] = table.perceptual * rich, gradient
        if identity := self.frozen.get("identity"):
            pictures = real, fake, hole[FACE_CROP]
            gradient = self.match("identity", lambda x: identity(framed(x)), pictures, by_row, critic_share, step, logs)
            pulls["identity"] = table.identity * rich, gradient
        if "pixel" in self.critics:
            pair = (ops.concatenate([x, gap], -1) for x in (real, fake))
            gradient = self.criticise("pixel", next(pair), next(pair), gap, step, logs)
            pulls["pixel"] = table.adversarial * criticised, gradient[..., :3]
        if classifier := self.frozen.get("classifier"):
            logs["attribute"], pull_attribute, _ = step.trace(
                lambda x: (disobedience(classifier.logits(framed(x)), batch["attributes"], batch["blind"]), ()),
                None,
                fake,
            )
            pulls["attribute"] = table.attribute * varied, pull_attribute(ops.ones_like(nats))[1]

        signs = ops.sign(raw - real) / raw.shape[0]
        l1_factor = (1 + rich * (table.l1 - 1)) * self.factor("l1", signs * gap * weight, step)
        total = l1_factor * signs * (gap * weight + VISIBLE_L1 * (1 - gap))
        for name, (share, gradient) in pulls.items():
            total += gradient * gap * (share * self.factor(name, gradient * gap, step))
        (gradients,) = pull((total, self.kl_weight * varied))

        bound = step.mean(ops.mean(1 - batch["blind"])) * table.nats
        steering = ops.exp(0.02 * varied * ops.clip((step.mean(nats) - bound) / (bound + 1e-6), -1, 1))
        self.kl_weight.assign(ops.clip(self.kl_weight * steering, 1e-3, 10))
        logs["posterior gradient"] = self.optimizers["posterior"].apply(gradients, step)
        return logs | {"gradient": self.optimizers["model"].apply(gradients, step)}
