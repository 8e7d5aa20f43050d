"""Imports of optional dependencies."""

import contextlib
from collections.abc import Iterator

from tf_faceinpaint.errors import InputError


@contextlib.contextmanager
def require_extra(extra_name: str, feature_name: str) -> Iterator[None]:
    """Converts a missing module in the block to an `InputError` that names `feature_name` and the extra to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise InputError(
            f'{feature_name} needs {error.name}: in the checkout, pip install ".[{extra_name}]"'
        ) from error
