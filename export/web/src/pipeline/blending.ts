/** Matches a generated crop to the tone and sharpness of the photo, and composites it through the hole. */

import { constants } from "../constants";
import { downsampleToCells } from "../geometry/downsampling";
import { IDENTITY_TRANSFORM, type SimilarityTransform } from "../geometry/similarity-transform";
import { applyGaussianBlur, applyNormalizedBlur, applySeparableFilter } from "../utils/filtering";
import { type Box, FloatImage } from "../utils/float-image";
import { computeLuma } from "../utils/image";
import { computeBoundingBox, dilateMask, invertMask } from "../utils/morphology";
import { cropImage, getSize } from "../utils/source-image";
import type { Hole } from "./hole-mask";

/** The crop pixels around the hole that blending reads. */
const BLEND_MARGIN = 8;
const CROSS_3X3 = [
  [0, 1, 0],
  [1, 1, 1],
  [0, 1, 0],
];

/** Returns the box of the crop that blending reads: that of `holeMask`, plus `BLEND_MARGIN`. */
export function computeBlendBox(holeMask: FloatImage): Box {
  return IDENTITY_TRANSFORM.computeBounds(computeBoundingBox(holeMask), getSize(holeMask), BLEND_MARGIN);
}

/**
 * Returns the RGB step from `generated` to `crop` at one pixel of the outline, or null if its normal crosses no seam.
 *
 * Each side is extrapolated to the seam along its own slope. The generated side is sampled `inset` pixels deeper.
 */
function measureSeamStep(
  generated: FloatImage,
  crop: FloatImage,
  holeMask: FloatImage,
  inset: number,
  x: number,
  y: number,
): number[] | null {
  let normalX = 0;
  let normalY = 0;
  for (let offsetY = -2; offsetY <= 2; offsetY++)
    for (let offsetX = -2; offsetX <= 2; offsetX++) {
      const maskValue = holeMask.getValue(x + offsetX, y + offsetY);
      normalX -= offsetX * maskValue;
      normalY -= offsetY * maskValue;
    }
  const normalLength = Math.hypot(normalX, normalY) || 1;
  const sampleAcrossSeam = (image: FloatImage, distance: number, channel = 0) => {
    const column = Math.round(x + (normalX * distance) / normalLength);
    const row = Math.round(y + (normalY * distance) / normalLength);
    return image.getValue(column, row, channel);
  };
  const isKnownOutside = !sampleAcrossSeam(holeMask, 3) && !sampleAcrossSeam(holeMask, 1);
  if (!isKnownOutside || !sampleAcrossSeam(holeMask, -1 - inset)) return null;
  return [0, 1, 2].map((channel) => {
    const outside = sampleAcrossSeam(crop, 1, channel);
    const inside = sampleAcrossSeam(generated, -1 - inset, channel);
    const outsideExtrapolation = 0.5 * (outside - sampleAcrossSeam(crop, 3, channel));
    const insideExtrapolation = (0.5 / (1 + inset)) * (sampleAcrossSeam(generated, -3 - inset, channel) - inside);
    return outside - inside + outsideExtrapolation + insideExtrapolation;
  });
}

/** Returns four sums for each coarse cell: of the RGB steps times the confidence in each, and of that confidence. */
function measureSeamSteps(generated: FloatImage, crop: FloatImage, holeMask: FloatImage, inset: number): FloatImage {
  const { COARSE_CELL_SIZE, EDGE_STEP } = constants;
  const { width, height, data } = holeMask;
  const sums = new FloatImage(width / COARSE_CELL_SIZE, height / COARSE_CELL_SIZE, 4);
  const isBesideKnownPixel = dilateMask(invertMask(holeMask), CROSS_3X3).data;
  for (let index = 0; index < data.length; index++) {
    if (!data[index] || !isBesideKnownPixel[index]) continue;
    const x = index % width;
    const y = Math.floor(index / width);
    const step = measureSeamStep(generated, crop, holeMask, inset, x, y);
    if (!step) continue;
    const confidence = Math.exp(-(Math.hypot(...step) ** 2) / 3 / EDGE_STEP ** 2);
    const cellIndex = Math.floor(y / COARSE_CELL_SIZE) * sums.width + Math.floor(x / COARSE_CELL_SIZE);
    for (let channel = 0; channel < 3; channel++) sums.data[4 * cellIndex + channel] += confidence * step[channel];
    sums.data[4 * cellIndex + 3] += confidence;
  }
  return sums;
}

/** Returns a smooth RGB image of `blendBox` that cancels the step across the seam when it is added to `generated`. */
function computeToneCorrection(
  generated: FloatImage,
  crop: FloatImage,
  holeMask: FloatImage,
  inset: number,
  blendBox: Box,
): FloatImage {
  const { COARSE_CELL_SIZE, SEAM_SIGMA, SEAM_WEIGHT_EPSILON } = constants;
  const sums = measureSeamSteps(generated, crop, holeMask, inset);
  const meanSteps = applyNormalizedBlur(sums, SEAM_SIGMA / COARSE_CELL_SIZE, SEAM_WEIGHT_EPSILON);
  const cellTransform = IDENTITY_TRANSFORM.translateAndScale([0, 0], 1 / COARSE_CELL_SIZE);
  return cellTransform.warpToImage(meanSteps, blendBox, "linear", "replicate");
}

/** Whether the RGB `crop` has known pixels, and all of them are gray. */
function isGrayOutsideHole(crop: FloatImage, holeMask: FloatImage): boolean {
  const colors = downsampleToCells(crop).data;
  const holeCoverage = downsampleToCells(holeMask).data;
  const isGray = (cellIndex: number) => {
    const redGreenDifference = Math.abs(colors[3 * cellIndex] - colors[3 * cellIndex + 1]);
    const greenBlueDifference = Math.abs(colors[3 * cellIndex + 1] - colors[3 * cellIndex + 2]);
    return Math.max(redGreenDifference, greenBlueDifference) <= constants.MAX_GRAY_CHANNEL_DIFFERENCE;
  };
  return holeCoverage.includes(0) && holeCoverage.every((coverage, cellIndex) => coverage > 0 || isGray(cellIndex));
}

/**
 * Removes the step at the seam from `generated` in place, and makes it gray if `crop` is gray.
 *
 * @param generated The generator's output for `crop`. Both are RGB from 0 to 255.
 * @param holeMask 1 in the hole.
 * @param inset How many crop pixels inside `holeMask` the true seam lies.
 * @param blendBox The region of the crop whose tone is corrected.
 */
export function matchTone(
  generated: FloatImage,
  crop: FloatImage,
  holeMask: FloatImage,
  inset: number,
  blendBox: Box,
): void {
  const [left, top] = blendBox;
  const correction = computeToneCorrection(generated, crop, holeMask, inset, blendBox);
  const rowLength = 3 * correction.width;
  for (let y = 0; y < correction.height; y++) {
    const targetOffset = 3 * ((top + y) * generated.width + left);
    for (let index = 0; index < rowLength; index++)
      generated.data[targetOffset + index] += correction.data[rowLength * y + index];
  }
  if (!isGrayOutsideHole(crop, holeMask)) return;
  for (let index = 0; index < holeMask.data.length; index++)
    generated.data.fill(computeLuma(generated, index), 3 * index, 3 * index + 3);
}

/** Returns the `blendBox` of the crop `generated` at the pixels of the photo's `box`, as RGB that is not clipped. */
export function resampleToPhoto(
  generated: FloatImage,
  transform: SimilarityTransform,
  box: Box,
  blendBox: Box,
): FloatImage {
  let image = cropImage(generated, blendBox);
  if (transform.scale < constants.BLUR_SCALE_THRESHOLD) {
    const sigma = 0.4 * Math.sqrt(1 / transform.scale ** 2 - 0.8);
    image = applyGaussianBlur(image, sigma);
  } else if (transform.scale > constants.SHARPEN_SCALE_THRESHOLD) {
    image = applySeparableFilter(image, constants.SHARPEN_KERNEL);
  }
  return transform.translateAndScale(blendBox).warpToImage(image, box, "cubic", "replicate");
}

/** Blends the RGB `patch`, which covers the hole's box, into `photo` in place. The photo's alpha is unchanged. */
export function compositePatch(photo: ImageData, { box, alpha }: Hole, patch: FloatImage): void {
  const { data, width } = photo;
  const [left, top] = box;
  for (let y = 0; y < alpha.height; y++) {
    const rowOffset = 4 * ((top + y) * width + left);
    for (let x = 0; x < alpha.width; x++) {
      const index = y * alpha.width + x;
      const weight = alpha.data[index];
      if (!weight) continue;
      const offset = rowOffset + 4 * x;
      for (let channel = 0; channel < 3; channel++)
        data[offset + channel] += weight * (patch.data[3 * index + channel] - data[offset + channel]);
    }
  }
}
