"""AdamW and Muon, as assignments. Keras's own optimisers do not run in a stateless scope on TensorFlow."""

from collections.abc import Callable, Mapping

import keras
from keras import ops

from tf_faceinpaint.layers import Tensor
from tf_faceinpaint.training.step import Step, Weights

MUON_MOMENTUM, MUON_RMS = 0.9, 0.2
NEWTON_SCHULZ = 3.4445, -4.775, 2.0315


def orthogonalised(gradient: Tensor, dtype: str = "float32") -> Tensor:
    """Muon (Jordan et al., 2024): five iterations bring every singular value near 1. Scaled to an RMS like Adam's."""
    x = ops.reshape(gradient, (-1, gradient.shape[-1]))
    x = ops.transpose(x) if (wide := x.shape[0] < x.shape[1]) else x
    x = ops.cast(x * ops.rsqrt(ops.sum(x * x) + 1e-24), dtype)
    a, b, c = NEWTON_SCHULZ
    for _ in range(5):
        gram = ops.matmul(ops.transpose(x), x)
        x = ops.matmul(x, a * ops.eye(x.shape[1], dtype=dtype) + b * gram + c * ops.matmul(gram, gram))
    x = ops.cast(x, "float32") * (MUON_RMS * x.shape[0] ** 0.5)
    return ops.reshape(ops.transpose(x) if wide else x, gradient.shape)


def slot(shape: tuple[int, ...] = (), value: float = 0) -> keras.Variable:
    """State that no gradient moves."""
    return keras.Variable(keras.initializers.Constant(value), shape, "float32", trainable=False, autocast=False)


class Optimizer:
    """Adam, but for the weights whose names `muon` picks; those move at `muon_rate`. Only kernels decay."""

    def __init__(
        self,
        weights: Weights,
        rate: float,
        betas: tuple[float, float] = (0.9, 0.99),
        decay: float = 0,
        clip: float = 0,
        muon: Callable[[str], bool] = lambda name: False,
        muon_rate: float = 0,
    ) -> None:
        self.weights = {name: weight for name, weight in weights.items() if weight.trainable}
        self.rate, self.muon_rate, self.betas, self.decay, self.clip = rate, muon_rate, betas, decay, clip
        self.count = slot()
        self.means = {name: slot(weight.shape) for name, weight in self.weights.items()}
        self.squares = {name: slot(weight.shape) for name, weight in self.weights.items() if not muon(name)}
        self.muon_dtype = "bfloat16" if keras.config.dtype_policy().compute_dtype == "bfloat16" else "float32"

    @property
    def state(self) -> dict[str, keras.Variable]:
        slots = {"mean": self.means, "square": self.squares}
        return {"count": self.count} | {f"{kind}/{n}": v for kind, named in slots.items() for n, v in named.items()}

    def apply(self, gradients: Mapping[str, Tensor], step: Step, scheduled: bool = True) -> Tensor:
        """Returns the gradient's norm, which is not finite if any of it is not."""
        gradients = step.mean({name: gradients[name] for name in self.weights})
        norm = ops.sqrt(sum(ops.sum(ops.square(gradient)) for gradient in gradients.values()))
        factor, (first, second) = step.rate if scheduled else 1.0, self.betas
        self.count.assign(count := self.count + 1)
        unbias = ops.sqrt(1 - ops.power(second, count)) / (1 - ops.power(first, count))
        for name, weight in self.weights.items():
            gradient = gradients[name] * (self.clip / ops.maximum(norm, self.clip)) if self.clip else gradients[name]
            keep = first if name in self.squares else MUON_MOMENTUM
            self.means[name].assign(mean := keep * self.means[name] + (1 - keep) * gradient)
            if name in self.squares:
                self.squares[name].assign(square := second * self.squares[name] + (1 - second) * ops.square(gradient))
                rate, update = self.rate * factor, mean * unbias / (ops.sqrt(square) + 1e-8)
            else:
                rate = self.muon_rate * factor
                update = orthogonalised(keep * mean + (1 - keep) * gradient, self.muon_dtype)
            decays = self.decay and name.endswith("kernel")
            weight.assign((weight * (1 - self.decay * rate) if decays else weight) - rate * update)
        return norm
