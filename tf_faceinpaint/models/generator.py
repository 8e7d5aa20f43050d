"""The contract of `py`, as the Keras model that every generator extends."""

from collections.abc import Mapping

from keras import ops

from tf_faceinpaint.attributes import ATTRIBUTES
from tf_faceinpaint.errors import InputError
from tf_faceinpaint.generator_interface import IMAGE_SIZE, INPUT_SHAPES, LATENT_SIZE
from tf_faceinpaint.layers import Tensor, blanks
from tf_faceinpaint.layers.resample import shrink, shrink_hole
from tf_faceinpaint.models.base import Model

Guide = Mapping[str, Tensor]


class Generator(Model):
    """Called with a dict: `image` and `hole`, and those of `reference`, `attributes` and `variation` that it `uses`.

    Pictures are RGB in [-1, 1], of the frame's side or the model's own; the answer has the image's size.
    """

    uses: tuple[str, ...] = ()
    attribute_names: tuple[str, ...] = ATTRIBUTES  # those that it obeys, if it uses any
    side = IMAGE_SIZE

    def encode(self, reference: Tensor, training: bool = False) -> Guide:
        """All that `fill` reads of a reference."""
        raise NotImplementedError

    def fill(
        self,
        image: Tensor,
        hole: Tensor,
        attributes: Tensor,
        variation: Tensor,
        guide: Guide | None = None,
        training: bool = False,
    ) -> Tensor:
        """The frame redrawn, in float32. It never reads `image` where `hole` is 1."""
        raise NotImplementedError

    def signature(self, name: str, inputs: Mapping[str, Tensor]) -> dict[str, Tensor]:
        """`encode`, `fill` or `fill_guided`, from float32 tensors by name to the same. Every export is of these."""
        given = {key: ops.cast(x, self.compute_dtype) for key, x in inputs.items()}
        if name == "encode":
            return {key: ops.cast(x, "float32") for key, x in self.encode(given["reference"]).items()}
        image, hole, attributes, variation = (given.pop(key, None) for key in INPUT_SHAPES if key != "reference")
        return {"filled": self.fill(image, hole, attributes, variation, given or None)}

    def at_own_side(self, image: Tensor, hole: Tensor) -> tuple[Tensor, Tensor]:
        """The blanked image and its hole."""
        image, hole = ops.cast(image, self.compute_dtype), shrink_hole(ops.cast(hole, self.compute_dtype), self.side)
        return shrink(image, self.side) * (1 - hole), hole

    def build(self, input_shape: object = None) -> None:
        """Make every weight, the reference's too, whichever inputs come first."""
        picture, hole = (blanks(self.side, n, self.compute_dtype) for n in (3, 1))
        self.call({"image": picture, "hole": hole} | ({"reference": picture} if "reference" in self.uses else {}))

    def call(self, inputs: Mapping[str, Tensor], training: bool = False) -> Tensor:
        if unknown := set(inputs) - {"image", "hole", *self.uses}:
            raise InputError(f"{self.name} has no input named {', '.join(sorted(unknown))}")
        count = ops.shape(inputs["image"])[0]
        attributes = inputs.get("attributes", ops.zeros((count, len(ATTRIBUTES))))
        variation = inputs.get("variation", ops.zeros((count, LATENT_SIZE)))
        guide = self.encode(inputs["reference"], training) if "reference" in inputs else None
        return self.fill(inputs["image"], inputs["hole"], attributes, variation, guide, training)
