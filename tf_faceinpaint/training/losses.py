"""Losses: float32 functions of scores and pictures."""

from keras import ops

from tf_faceinpaint.layers import Tensor


def l1(a: Tensor, b: Tensor) -> Tensor:
    """Paper 1, eq. 10; paper 2, eq. 9 and 10. A mean over pixels, as their ancestors take it."""
    return ops.mean(ops.abs(ops.cast(a, "float32") - ops.cast(b, "float32")))


def hinge(real: Tensor, fake: Tensor) -> Tensor:
    """Paper 1, eq. 11: the critic's loss at each score."""
    return ops.relu(1 - real) + ops.relu(1 + fake)


def least_squares(scores: Tensor, target: float) -> Tensor:
    """LSGAN; paper 2, eq. 6."""
    return ops.mean(ops.square(scores - target))


def score_distance(a: Tensor, b: Tensor) -> Tensor:
    """Paper 2, eq. 5: the Euclidean norm between two score maps of each example."""
    return ops.mean(ops.sqrt(ops.sum(ops.square(a - b), (1, 2, 3)) + 1e-12))


def gaussian_kl(mean: Tensor, spread: Tensor, other_mean: Tensor = 0.0, other_spread: Tensor = 1.0) -> Tensor:
    """Paper 2, eq. 11 and 12: KL(this || other) for each element, in nats."""
    ratio = spread / other_spread
    return 0.5 * (ops.square(ratio) + ops.square((mean - other_mean) / other_spread) - 1) - ops.log(ratio)


def attribute_distance(scores: Tensor, attributes: Tensor) -> Tensor:
    """Paper 2, eq. 7 and 8, summed over the attributes that were asked for."""
    return ops.mean(ops.sum(ops.abs(attributes) * ops.abs(scores - attributes), -1))


def attribute_cross_entropy(logits: Tensor, attributes: Tensor) -> Tensor:
    """Over the attributes that are +1 or -1. Unlike the distance, it pulls hardest where the score is most wrong."""
    return ops.mean(ops.abs(attributes) * ops.softplus(-logits * attributes))


def cross_entropy(truth: Tensor, logits: Tensor) -> Tensor:
    """For each element."""
    return ops.softplus(logits) - truth * logits
