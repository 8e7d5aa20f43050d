/** The separable filters that Python has from OpenCV. */

import { FloatImage } from "./float-image";
import { clamp, createRange, sumValues } from "./math";
import { applyTaps, createTapTable, type TapTable } from "./resampling";

/** Outside the image, "reflect" reads its mirror image and "constant" reads zero. */
type FilterBorderMode = "reflect" | "constant";

function createFilterTaps(length: number, kernel: number[], border: FilterBorderMode): TapTable {
  return createTapTable(length, kernel.length, (outputIndex, tapIndex) => {
    const sourceIndex = outputIndex + tapIndex - (kernel.length >> 1);
    const reflectedIndex = sourceIndex < length ? Math.abs(sourceIndex) : 2 * length - 2 - sourceIndex;
    const isOutside = sourceIndex < 0 || sourceIndex >= length;
    const weight = isOutside && border === "constant" ? 0 : kernel[tapIndex];
    return [clamp(reflectedIndex, 0, length - 1), weight];
  });
}

/** Returns an image of the shape of `source`, filtered along both axes with `kernel`, whose length is odd. */
export function applySeparableFilter(
  source: FloatImage,
  kernel: number[],
  border: FilterBorderMode = "reflect",
): FloatImage {
  const horizontal = createFilterTaps(source.width, kernel, border);
  const vertical = createFilterTaps(source.height, kernel, border);
  return applyTaps(source, horizontal, vertical);
}

/** Returns the mean of the square of `kernelSize` pixels around each pixel of `source`. */
export function applyBoxBlur(source: FloatImage, kernelSize: number): FloatImage {
  return applySeparableFilter(source, Array(kernelSize).fill(1 / kernelSize));
}

/** Returns an image of the shape of `source`, blurred by a Gaussian of `sigma` pixels. */
export function applyGaussianBlur(source: FloatImage, sigma: number, border: FilterBorderMode = "reflect"): FloatImage {
  const radius = Math.round(8 * sigma + 1) >> 1;
  const weights = createRange(2 * radius + 1, -radius).map((offset) => Math.exp(-0.5 * (offset / sigma) ** 2));
  const weightSum = sumValues(weights);
  const kernel = weights.map((weight) => weight / weightSum);
  return applySeparableFilter(source, kernel, border);
}

/**
 * Returns the Gaussian-weighted mean color, of shape (height, width, 3).
 *
 * @param weightedColors Shape (height, width, 4): RGB times a weight, and that weight.
 * @param epsilon Added to the blurred weight, so the mean fades to 0 far from any weight.
 */
export function applyNormalizedBlur(weightedColors: FloatImage, sigma: number, epsilon: number): FloatImage {
  const { width, height, data } = applyGaussianBlur(weightedColors, sigma);
  return new FloatImage(width, height, 3).map((_, index) => {
    const pixelIndex = Math.floor(index / 3);
    return data[index + pixelIndex] / (data[4 * pixelIndex + 3] + epsilon);
  });
}
