/** Fast downsampling by powers of two, which keeps a following warp from aliasing. */

import { constants } from "../constants";
import type { Box, FloatImage } from "../utils/float-image";
import { cropImage, getFullBox, type SourceImage } from "../utils/source-image";

/** Returns the smallest power of two that is at least `factor`, or the largest that fits in the box if that is less. */
export function computeBlockSize([left, top, right, bottom]: Box, factor: number): number {
  const shortSide = Math.min(right - left, bottom - top);
  let blockSize = 1;
  while (blockSize < factor && shortSide >= 2 * blockSize) blockSize *= 2;
  return blockSize;
}

/** Returns `image` shrunk by the block size for `factor`, and its zoom: 1, 0.5, 0.25 and so on. At 1 it is no copy. */
export function downsampleByHalving(image: SourceImage, factor: number): { image: SourceImage; zoom: number } {
  const box = getFullBox(image);
  const blockSize = computeBlockSize(box, factor);
  return { image: blockSize > 1 ? cropImage(image, box, blockSize) : image, zoom: 1 / blockSize };
}

/** Returns one pixel, the mean, for each `COARSE_CELL_SIZE` square of `image`. */
export function downsampleToCells(image: FloatImage): FloatImage {
  return cropImage(image, getFullBox(image), constants.COARSE_CELL_SIZE);
}
