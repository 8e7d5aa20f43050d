"""Fast downsampling by powers of two, which keeps a following warp from aliasing."""

import cv2

from tf_faceinpaint.array_types import Array

#: While more than this factor remains, a step shrinks by 4 and averages only the middle 2x2 of each 4x4 block.
SPARSE_SAMPLING_FACTOR = 8
#: The side in pixels of a cell of the coarse grid, on which smooth fields such as light and tone are computed.
COARSE_CELL_SIZE = 4


def downsample_by_halving(image: Array, factor: float) -> tuple[Array, float]:
    """Shrinks `image` by the smallest power of two that is at least `factor`. An odd last row or column is dropped.

    Returns:
        The image, and its zoom: 1, 0.5, 0.25 and so on. The zoom is larger if a side reaches one pixel first.
    """
    zoom = 1.0
    while zoom * factor > 1 and min(image.shape[:2]) > 1:
        is_sparse = zoom * factor > SPARSE_SAMPLING_FACTOR and min(image.shape[:2]) > 3
        block_size = 4 if is_sparse else 2
        interpolation = cv2.INTER_LINEAR if is_sparse else cv2.INTER_AREA
        height = image.shape[0] // block_size
        width = image.shape[1] // block_size
        whole_blocks = image[: block_size * height, : block_size * width]
        image = cv2.resize(whole_blocks, (width, height), interpolation=interpolation)
        zoom /= block_size
    return image, zoom


def downsample_to_cells(image: Array) -> Array:
    """Returns the mean of each `COARSE_CELL_SIZE` square of `image`."""
    cells, _ = downsample_by_halving(image, COARSE_CELL_SIZE)
    return cells
