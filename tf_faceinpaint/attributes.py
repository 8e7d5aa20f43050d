"""The facial attributes that condition a generator, and their encoding."""

from collections.abc import Mapping

import numpy as np

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.errors import InputError

#: CelebA's names in lower case, in the order of the `attributes` input.
ATTRIBUTES = ("big_nose", "chubby", "heavy_makeup", "male", "mouth_slightly_open", "no_beard", "young", "smiling")
ATTRIBUTE_ALIASES = {"mouth_open": "mouth_slightly_open", "open_mouth": "mouth_slightly_open", "makeup": "heavy_makeup"}
EXPRESSION_ATTRIBUTES = ("smiling", "mouth_slightly_open")
#: The accepted spellings of an attribute's value, in lower case.
BOOLEAN_STRINGS = dict.fromkeys(("yes", "true", "1", "+1"), True) | dict.fromkeys(("no", "false", "0", "-1"), False)


def normalize_attribute_name(raw_name: object) -> str:
    """Returns `raw_name` in lower snake case, with aliases resolved. The result need not be in `ATTRIBUTES`."""
    name = str(raw_name).strip().lower()
    name = name.replace("-", "_").replace(" ", "_")
    return ATTRIBUTE_ALIASES.get(name, name)


def encode_attributes(attributes: Mapping[str, bool | None] | None) -> Array:
    """Returns a float32 vector in the order of `ATTRIBUTES`: +1 for true, -1 for false, and 0 for unspecified.

    Raises:
        InputError: If a name or value is invalid, or two spellings of one name have opposite values.
    """
    if not isinstance(attributes, Mapping | None):
        raise InputError(f"attributes must be a mapping such as {{'smiling': False}}; got {attributes!r}")
    vector = np.zeros(len(ATTRIBUTES), np.float32)
    for raw_name, value in (attributes or {}).items():
        name = normalize_attribute_name(raw_name)
        if name not in ATTRIBUTES:
            raise InputError(f"unknown attribute {raw_name!r}; choose from {', '.join(ATTRIBUTES)}")
        if value not in (True, False, -1, None):
            raise InputError(f"attribute {raw_name!r} must be True or False; got {value!r}")
        if value is None:
            continue
        index = ATTRIBUTES.index(name)
        sign = 1 if value == 1 else -1
        if vector[index] == -sign:
            raise InputError(f"attribute {name!r} is set both ways")
        vector[index] = sign
    return vector
