"""The base class of the local runtimes, which expose the signatures `fill`, `encode` and `fill_guided`."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.errors import InputError
from tf_faceinpaint.generator_interface import INPUT_SHAPES, ReferenceFeatures
from tf_faceinpaint.model_directory import MANIFEST_FILE_NAME, ModelDirectory
from tf_faceinpaint.runtimes.validation import SignatureSpec, validate_signatures
from tf_faceinpaint.utils.cpu_count import DEFAULT_THREAD_COUNT

Tensors = Mapping[str, Array]


class SignatureRuntime(ABC):
    """Implements `Runtime` on named signatures. Instances are thread-safe.

    Args:
        model_directory: The generator to load.
        thread_count: The intra-op thread count. The TensorFlow, Keras and TensorRT runtimes ignore it.
    """

    def __init__(self, model_directory: ModelDirectory, thread_count: int = DEFAULT_THREAD_COUNT) -> None:
        self.capabilities = model_directory.capabilities
        self._path = model_directory.path
        self._load_model(model_directory, thread_count)

    @abstractmethod
    def _load_model(self, model_directory: ModelDirectory, thread_count: int) -> None:
        """Loads and validates the generator's files, or raises `InputError`."""

    @abstractmethod
    def _invoke_signature(self, signature: str, inputs: Tensors) -> dict[str, Array]:
        """Runs `signature` on a batch whose shapes are already validated."""

    def _validate_signatures(self, signatures: Mapping[str, SignatureSpec]) -> None:
        """Raises `InputError` unless the loaded `signatures` are those that the manifest implies."""
        try:
            validate_signatures(signatures, self.capabilities)
        except ValueError as error:
            raise InputError(f"{self._path}: not the generator that {MANIFEST_FILE_NAME} describes: {error}") from error

    def run_signature(self, signature: str, inputs: Tensors) -> dict[str, Array]:
        """Runs `signature` on float32 `inputs` with a leading batch axis, and returns its outputs by name.

        Raises:
            InputError: If an input's shape after the batch axis differs from `INPUT_SHAPES`.
        """
        for name, batch in inputs.items():
            example_shape = batch.shape[1:]
            if name in INPUT_SHAPES and example_shape != INPUT_SHAPES[name]:
                raise InputError(f"{self._path}: each row of {name} must be {INPUT_SHAPES[name]}; got {example_shape}")
        return self._invoke_signature(signature, inputs)

    def _run_unbatched(self, signature: str, inputs: Tensors) -> dict[str, Array]:
        """Runs `signature` on one example. The inputs and outputs have no batch axis."""
        batched_inputs = {name: array[None] for name, array in inputs.items()}
        batched_outputs = self.run_signature(signature, batched_inputs)
        return {name: batch[0] for name, batch in batched_outputs.items()}

    def encode(self, reference: Array) -> ReferenceFeatures:
        """Returns the reference features. See `Runtime.encode`."""
        return self._run_unbatched("encode", {"reference": reference})

    def fill(
        self, image: Array, hole: Array, attributes: Array, variation: Array, guide: ReferenceFeatures | None
    ) -> Array:
        """Returns the generated image. See `Runtime.fill`."""
        conditioning_inputs = self.capabilities.select_conditioning(attributes, variation)
        inputs = {"image": image, "hole": hole, **conditioning_inputs, **(guide or {})}
        signature = "fill_guided" if guide else "fill"
        outputs = self._run_unbatched(signature, inputs)
        return outputs["filled"]
