/** Reads regions of either a `FloatImage` or the browser's 8-bit RGBA `ImageData`, whose alpha is ignored. */

import { type Box, FloatImage, type Size } from "./float-image";
import { createRange } from "./math";
import { runKernel } from "./wasm-kernels";

export type SourceImage = FloatImage | ImageData;

/** Of a larger block of an `ImageData`, every second row and column is enough for the mean. */
const MAX_DENSE_BLOCK_SIZE = 4;

/** Returns whether `image` has 8-bit RGBA pixels. */
export function isImageData(image: SourceImage): image is ImageData {
  return !(image instanceof FloatImage);
}

/** Returns the width and height of `image`. */
export function getSize(image: SourceImage): Size {
  return [image.width, image.height];
}

/** Returns the box that covers all of `image`. */
export function getFullBox(image: SourceImage): Box {
  return [0, 0, image.width, image.height];
}

/** Returns the number of channels that are read from `image`: 3 for an `ImageData`. */
export function getChannelCount(image: SourceImage): number {
  return isImageData(image) ? 3 : image.channelCount;
}

/** Returns a view of each `rowStride`-th row of `box`. The rows of an `ImageData` include alpha. */
export function getRowViews(
  image: SourceImage,
  [left, top, right, bottom]: Box,
  rowStride = 1,
): (Float32Array | Uint8ClampedArray)[] {
  const pixelStride = isImageData(image) ? 4 : image.channelCount;
  const imageWidth = image.width;
  const rowCount = Math.ceil((bottom - top) / rowStride);
  return createRange(rowCount).map((rowIndex) => {
    const rowStart = (top + rowIndex * rowStride) * imageWidth;
    return image.data.subarray((rowStart + left) * pixelStride, (rowStart + right) * pixelStride);
  });
}

/** Returns a copy of `box` with one pixel, the mean, for each whole square of `blockSize` pixels. */
export function cropImage(image: SourceImage, [left, top, right, bottom]: Box, blockSize = 1): FloatImage {
  const width = Math.floor((right - left) / blockSize);
  const height = Math.floor((bottom - top) / blockSize);
  const output = new FloatImage(width, height, getChannelCount(image));
  const isRgba = isImageData(image);
  const sampleStride = isRgba && blockSize > MAX_DENSE_BLOCK_SIZE ? 2 : 1;
  const sourceWidth = width * blockSize;
  for (let y = 0; y < height; y++) {
    const blockTop = top + y * blockSize;
    const rows = getRowViews(image, [left, blockTop, left + sourceWidth, blockTop + blockSize], sampleStride);
    if (blockSize === 1 && !isRgba) {
      output.getRow(y).set(rows[0]);
    } else {
      const scalars = [sourceWidth, rows.length, output.channelCount, isRgba, blockSize, sampleStride];
      runKernel("averageBlocks", output.getRow(y), [rows], ...scalars);
    }
  }
  return output;
}
