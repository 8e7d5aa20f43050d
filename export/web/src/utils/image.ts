/** Conversions and masks for images. */

import { constants } from "../constants";
import { createImage, FloatImage } from "./float-image";
import { clamp, type Vector } from "./math";
import { computeDistanceTransform } from "./morphology";

/** A smaller coverage rounds to 0 in Python's uint8 masks. */
const MIN_COVERAGE = 0.5 / 255;

/** Returns `image` with its intensities converted from [0, 255] to [-1, 1]. */
export function normalizeImage(image: FloatImage): FloatImage {
  return image.multiplyAdd(1 / 127.5, -1);
}

/** Returns `image` with its intensities converted from [-1, 1] to [0, 255], neither rounded nor clipped. */
export function denormalizeImage(image: FloatImage): FloatImage {
  return image.multiplyAdd(127.5, 127.5);
}

/** Returns an image of shape (height, width, 3) that is `PADDING_VALUE` everywhere. */
export function createPaddingImage(width: number, height: number): FloatImage {
  const image = new FloatImage(width, height, 3);
  image.data.fill(constants.PADDING_VALUE);
  return image;
}

/** Returns the gray intensity, from 0 to 255, of the pixel at `pixelIndex` of an RGB image. */
export function computeLuma({ data }: FloatImage, pixelIndex: number): number {
  const weights = constants.RGB_TO_GRAY_MATRIX[0];
  const offset = 3 * pixelIndex;
  return weights[0] * data[offset] + weights[1] * data[offset + 1] + weights[2] * data[offset + 2];
}

/** Returns a mask that is 1 wherever `coverage`, from 0 to 1, is nonzero in 8 bits, and 0 elsewhere. */
export function binarizeCoverage(coverage: FloatImage): FloatImage {
  return coverage.binarize(MIN_COVERAGE);
}

/** Returns the first channel of `image` at a point, whose x and y are truncated and clipped to the image. */
export function sampleNearest(image: FloatImage, [x, y]: Vector): number {
  return image.getValue(Math.trunc(x), Math.trunc(y));
}

/** Returns the left (`side` -1) or right (1) half of the convex hull of `sortedPoints`, by Andrew's monotone chain. */
function findHullChain(sortedPoints: Vector[], side: number): Vector[] {
  const chain: Vector[] = [];
  for (const [x, y] of sortedPoints) {
    while (chain.length > 1) {
      const [startX, startY] = chain[chain.length - 2];
      const [endX, endY] = chain[chain.length - 1];
      const crossProduct = (endX - startX) * (y - startY) - (endY - startY) * (x - startX);
      if (side * crossProduct > 0) break;
      chain.pop();
    }
    chain.push([x, y]);
  }
  return chain;
}

/** Returns the column of `chain` in each of `height` rows, or NaN in a row that it does not cross. */
function rasterizeChain(chain: Vector[], height: number): number[] {
  const columns = Array<number>(height).fill(Number.NaN);
  for (let index = 1; index < chain.length; index++) {
    const [startX, startY] = chain[index - 1];
    const [endX, endY] = chain[index];
    if (endY === startY) continue;
    for (let row = startY; row <= endY; row++)
      columns[row] = Math.round(endX + ((startX - endX) * (endY - row)) / (endY - startY));
  }
  return columns;
}

/** Returns a mask of shape (height, width, 1) that is 1 inside the convex hull of the x and y of `points`. */
export function rasterizeConvexHull(points: Vector[], width: number, height: number): FloatImage {
  const sortedPoints = points.map((point) => point.map(Math.trunc));
  sortedPoints.sort((a, b) => a[1] - b[1] || a[0] - b[0]);
  const leftColumns = rasterizeChain(findHullChain(sortedPoints, -1), height);
  const rightColumns = rasterizeChain(findHullChain(sortedPoints, 1), height);
  return createImage(width, height, (x, y) => +(x >= leftColumns[y] && x <= rightColumns[y]));
}

/** Returns weights that rise from 0 to 1 over `width` pixels, from `inset` pixels inside `mask` on. */
export function featherMask(mask: FloatImage, [inset, width]: Vector): FloatImage {
  return computeDistanceTransform(mask).map((distance) => clamp((distance - inset) / width, 0, 1));
}
