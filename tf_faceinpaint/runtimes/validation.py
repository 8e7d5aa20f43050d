"""Checks that a loaded generator has the signatures that its manifest implies."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from tf_faceinpaint.generator_interface import INPUT_SHAPES, GeneratorCapabilities


@dataclass(frozen=True)
class TensorSpec:
    """The type of one input or output. `shape` includes the batch axis; None is a dynamic dimension."""

    dtype: str
    shape: tuple[int | None, ...]

    @classmethod
    def from_dimensions(cls, dtype: str, dimensions: Iterable[object]) -> "TensorSpec":
        """Treats a negative or symbolic dimension as dynamic."""
        shape = tuple(size if isinstance(size, int) and size >= 0 else None for size in dimensions)
        return cls(dtype, shape)

    def is_compatible_with(self, other: "TensorSpec") -> bool:
        """Returns whether the dtypes, the ranks and all static dimensions are equal."""
        if self.dtype != other.dtype or len(self.shape) != len(other.shape):
            return False
        dimension_pairs = zip(self.shape, other.shape, strict=True)
        return all(None in pair or pair[0] == pair[1] for pair in dimension_pairs)

    def __str__(self) -> str:
        return f"{self.dtype} {self.shape}"


@dataclass(frozen=True)
class SignatureSpec:
    """The inputs and outputs of one signature, by name."""

    inputs: Mapping[str, TensorSpec]
    outputs: Mapping[str, TensorSpec]


def get_signature_names(capabilities: GeneratorCapabilities) -> tuple[str, ...]:
    """Returns the signatures that a generator with `capabilities` must have."""
    return ("fill", "encode", "fill_guided") if "reference" in capabilities.uses else ("fill",)


def create_contract_spec(input_name: str) -> TensorSpec:
    """Returns the spec of one row of the generator input `input_name`."""
    return TensorSpec("float32", (1, *INPUT_SHAPES[input_name]))


def validate_tensors(label: str, actual: Mapping[str, TensorSpec], expected: Mapping[str, TensorSpec]) -> None:
    """Raises `ValueError`, starting with `label`, unless `actual` has the names and specs of `expected`."""
    if actual.keys() != expected.keys():
        raise ValueError(f"{label} must be {sorted(expected)}; got {sorted(actual)}")
    for name, expected_spec in expected.items():
        if not actual[name].is_compatible_with(expected_spec):
            raise ValueError(f"{label} must have `{name}` as {expected_spec}; got {actual[name]}")


def validate_signatures(signatures: Mapping[str, SignatureSpec], capabilities: GeneratorCapabilities) -> None:
    """Raises `ValueError` unless `signatures` are those of a generator with `capabilities`."""
    for name in get_signature_names(capabilities):
        if name not in signatures:
            raise ValueError(f"signature `{name}` is missing; got {sorted(signatures)}")

    input_names = {"image", "hole", *capabilities.uses} - {"reference"}
    fill_inputs = {name: create_contract_spec(name) for name in input_names}
    fill_outputs = {"filled": create_contract_spec("image")}
    expected_signatures = {"fill": SignatureSpec(fill_inputs, fill_outputs)}
    if "reference" in capabilities.uses:
        reference_features = dict(signatures["encode"].outputs)
        expected_signatures["encode"] = SignatureSpec(
            {"reference": create_contract_spec("reference")}, reference_features
        )
        expected_signatures["fill_guided"] = SignatureSpec(fill_inputs | reference_features, fill_outputs)

    for name, expected in expected_signatures.items():
        validate_tensors(f"the inputs of `{name}`", signatures[name].inputs, expected.inputs)
        validate_tensors(f"the outputs of `{name}`", signatures[name].outputs, expected.outputs)
