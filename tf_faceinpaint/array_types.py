"""Type aliases for the arrays and boxes that the stages exchange."""

from typing import Any

from numpy.typing import NDArray

#: Images have shape (height, width[, channels]). Points are rows of (x, y[, depth]), with pixel centres on integers.
Array = NDArray[Any]

#: Left, top, right and bottom in pixels. Right and bottom are exclusive.
Box = tuple[int, int, int, int]


def get_box_slices(box: Box) -> tuple[slice, slice]:
    """Returns the row and column slices that select `box` in an image."""
    left, top, right, bottom = box
    return slice(top, bottom), slice(left, right)
