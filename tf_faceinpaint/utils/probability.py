"""The type of config values that must lie between 0 and 1."""

from typing import Annotated

Probability = Annotated[float, 0, 1]
