"""The inputs and outputs of every generator, independent of its runtime."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol, runtime_checkable

import numpy as np

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.attributes import ATTRIBUTES
from tf_faceinpaint.errors import InputError

#: The height and width of an aligned face, in pixels.
IMAGE_SIZE = 256
#: The length of the `variation` input.
LATENT_SIZE = 16
#: The shape of each input, without the batch axis.
INPUT_SHAPES = {
    "image": (IMAGE_SIZE, IMAGE_SIZE, 3),
    "hole": (IMAGE_SIZE, IMAGE_SIZE, 1),
    "reference": (IMAGE_SIZE, IMAGE_SIZE, 3),
    "attributes": (len(ATTRIBUTES),),
    "variation": (LATENT_SIZE,),
}

#: The outputs of `Runtime.encode`, by name.
ReferenceFeatures = Mapping[str, Array]


@dataclass(frozen=True)
class GeneratorCapabilities:
    """The optional inputs and the attributes that a generator supports, as its manifest declares them."""

    model: str
    uses: tuple[str, ...]  # Its optional inputs: any of reference, attributes and variation.
    attributes: tuple[str, ...]  # The attributes that it was trained on.
    #: Attribute inputs that the weights need to overrule a reference's smile. See `apply_no_smile_override`.
    no_smile_override: Mapping[str, float] = field(default_factory=dict)

    @classmethod
    def from_manifest(cls, manifest: Mapping[str, Any]) -> "GeneratorCapabilities":
        """Reads the capabilities from a parsed manifest."""
        optional_inputs = tuple(manifest.get("uses", ()))
        attribute_names = tuple(manifest.get("attributes", ()))
        return cls(manifest["model"], optional_inputs, attribute_names, dict(manifest.get("no_smile_override", {})))

    def apply_no_smile_override(self, attributes: Array) -> Array:
        """Returns the input for a face with a reference.

        If `attributes` ask for no smile, `no_smile_override` replaces `smiling` and each unspecified attribute in it.
        """
        if attributes[ATTRIBUTES.index("smiling")] >= 0:
            return attributes
        overridden = attributes.copy()
        for name, value in self.no_smile_override.items():
            index = ATTRIBUTES.index(name)
            if name == "smiling" or attributes[index] == 0:
                overridden[index] = value
        return overridden

    def require_input(self, input_name: str) -> None:
        """Raises `InputError` unless the generator has the optional input `input_name`."""
        if input_name not in self.uses:
            raise InputError(f"the model {self.model} takes no {input_name}")

    def validate_conditioning(self, attributes: Array, variation: Array) -> None:
        """Raises `InputError` if the generator would ignore a non-zero element of `attributes` or `variation`."""
        if attributes.any():
            self.require_input("attributes")
        if variation.any():
            self.require_input("variation")
        for name, value in zip(ATTRIBUTES, attributes, strict=True):
            if value != 0 and name not in self.attributes:
                raise InputError(f"the model {self.model} takes {', '.join(self.attributes)}: not {name}")

    def select_conditioning(self, attributes: Array, variation: Array) -> dict[str, Array]:
        """Returns `attributes` and `variation` by input name, omitting any that the generator does not have."""
        inputs = {"attributes": attributes, "variation": variation}
        return {name: array for name, array in inputs.items() if name in self.uses}


@runtime_checkable
class Runtime(Protocol):
    """A loaded generator. Images are float32 RGB in [-1, 1], of shape (256, 256, 3)."""

    capabilities: GeneratorCapabilities

    def encode(self, reference: Array) -> ReferenceFeatures:
        """Returns the features of the aligned face `reference`. They can be reused for any number of `fill` calls."""

    def fill(
        self, image: Array, hole: Array, attributes: Array, variation: Array, guide: ReferenceFeatures | None
    ) -> Array:
        """Returns the generated image, including the pixels outside `hole`.

        Args:
            image: The aligned face.
            hole: Shape (256, 256, 1), with 1 at the pixels to inpaint and 0 elsewhere.
            attributes: Shape (8,), from `encode_attributes`.
            variation: Shape (16,), from `sample_latent`.
            guide: The result of `encode`, or None for no reference.
        """


def sample_latent(seed: int | None) -> Array:
    """Returns the `variation` input: standard normal, or zeros (the most typical face) if `seed` is None."""
    if seed is None:
        return np.zeros(LATENT_SIZE, np.float32)
    if not isinstance(seed, int | np.integer) or seed < 0:
        raise InputError(f"the seed must be an integer, 0 or more; got {seed!r}")
    rng = np.random.default_rng(seed)
    return rng.standard_normal(LATENT_SIZE, np.float32)
