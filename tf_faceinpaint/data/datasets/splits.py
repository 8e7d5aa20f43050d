"""Splits by identity, so that no person is in two of them."""

import zlib
from collections.abc import Sequence
from typing import Literal

#: "held out" is the validation split. Checkpoints store a hash of these strings.
Split = Literal["train", "held out", "test"]

#: One identity in this many is used for validation.
VALIDATION_INTERVAL = 20


def assign_splits(identities: Sequence[str]) -> dict[str, Split]:
    """Assigns each identity by a hash of its name, so that adding one moves no other. Too few are all for training."""
    has_enough_identities = len(set(identities)) >= VALIDATION_INTERVAL
    splits: dict[str, Split] = {}
    for identity in identities:
        is_validation = has_enough_identities and zlib.crc32(ascii(identity).encode()) % VALIDATION_INTERVAL == 0
        splits[identity] = "held out" if is_validation else "train"
    return splits
