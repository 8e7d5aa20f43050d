/**
 * Adds the pores and sensor noise that a 256 px generator cannot draw, copied from the skin beside the hole.
 *
 * The random number generator is not NumPy's, so the grain differs from Python's pixel by pixel.
 */

import { constants } from "../constants";
import { downsampleToCells } from "../geometry/downsampling";
import { type Position, SimilarityTransform } from "../geometry/similarity-transform";
import { applyBoxBlur, applyGaussianBlur } from "../utils/filtering";
import { createImage, type FloatImage, type Size, subtractImages } from "../utils/float-image";
import { computeLuma } from "../utils/image";
import { clamp, createRange } from "../utils/math";
import { cropImage, getSize } from "../utils/source-image";

const MAX_GRAIN_DEVIATIONS = 2.5;
/** The median absolute value of a standard normal variable. */
const NORMAL_MEDIAN_DEVIATION = 0.6745;

/** Returns the mean RGB of `cells` where `mask` is nonzero. */
function computeMeanColor(cells: FloatImage, mask: FloatImage): number[] {
  const indices = createRange(mask.data.length).filter((index) => mask.data[index]);
  return [0, 1, 2].map((channel) => {
    const sum = indices.reduce((total, index) => total + cells.data[3 * index + channel], 0);
    return sum / indices.length;
  });
}

/** Returns the cost of each of the RGB `cells` as a skin sample: roughness, difference from a color, and glare. */
function computeCellCosts(cells: FloatImage, [red, green, blue]: number[]): FloatImage {
  const gray = createImage(cells.width, cells.height, (x, y) => computeLuma(cells, y * cells.width + x));
  return createImage(cells.width, cells.height, (x, y) => {
    const intensity = gray.getValue(x, y);
    const neighborSum =
      gray.getValue(x - 1, y) + gray.getValue(x + 1, y) + gray.getValue(x, y - 1) + gray.getValue(x, y + 1);
    const roughness = Math.abs(neighborSum - 4 * intensity);
    const colorDifference =
      Math.abs(cells.getValue(x, y, 0) - red) +
      Math.abs(cells.getValue(x, y, 1) - green) +
      Math.abs(cells.getValue(x, y, 2) - blue);
    const glareCost = intensity > constants.GLARE_INTENSITY ? constants.GLARE_COST : 0;
    return roughness + (constants.COLOR_DIFFERENCE_COST * colorDifference) / 3 + glareCost;
  });
}

/**
 * Returns the center, in the photo, of the known square that is smoothest and closest to the generated color.
 *
 * Returns null if no square lies both outside `holeMask` and inside the photo.
 */
export function findSmoothestSample(
  crop: FloatImage,
  holeMask: FloatImage,
  generated: FloatImage,
  transform: SimilarityTransform,
  photoSize: Size,
): Position | null {
  const { SAMPLE_CELL_COUNT, COARSE_CELL_SIZE } = constants;
  const holeCells = downsampleToCells(holeMask);
  const generatedColor = computeMeanColor(downsampleToCells(generated), holeCells);
  const cellCosts = computeCellCosts(downsampleToCells(crop), generatedColor);
  const costs = applyBoxBlur(cellCosts, SAMPLE_CELL_COUNT);
  const holeCoverage = applyBoxBlur(holeCells, SAMPLE_CELL_COUNT + 2);
  const cellMargin = (SAMPLE_CELL_COUNT >> 1) + 1;
  const margin = ((SAMPLE_CELL_COUNT * COARSE_CELL_SIZE) / 2) * transform.scale;
  let minCost = Number.POSITIVE_INFINITY;
  let bestCenter: Position | null = null;
  for (let y = cellMargin; y < costs.height - cellMargin; y++)
    for (let x = cellMargin; x < costs.width - cellMargin; x++) {
      const cost = costs.getValue(x, y);
      if (holeCoverage.getValue(x, y) > 0 || cost >= minCost) continue;
      const center = transform.mapToImage([(x + 0.5) * COARSE_CELL_SIZE, (y + 0.5) * COARSE_CELL_SIZE]);
      const isInPhoto = center.every((value, axis) => value >= margin && value < photoSize[axis] - margin);
      if (!isInPhoto) continue;
      minCost = cost;
      bestCenter = center;
    }
  return bestCenter;
}

/** Returns the noise and the pores of `image`. They are matched apart: an enlarged crop can have either alone. */
function splitDetailBands(image: FloatImage, scale: number): { noise: FloatImage; pores: FloatImage } {
  const withoutNoise = applyGaussianBlur(image, constants.NOISE_SIGMA);
  const withoutPores = applyGaussianBlur(image, Math.max(constants.NOISE_SIGMA, constants.PORE_SIGMA * scale));
  return { noise: subtractImages(image, withoutNoise), pores: subtractImages(withoutNoise, withoutPores) };
}

/** Returns a robust standard deviation of `band`, which a few hairs or edges do not raise. */
function estimateStddev(band: FloatImage): number {
  const magnitudes = band.data.map(Math.abs).sort();
  return magnitudes[magnitudes.length >> 1] / NORMAL_MEDIAN_DEVIATION;
}

/** Returns `band`, scaled to the variance that the weakest of `existingBands` lacks in comparison with it. */
function computeMissingDetail(band: FloatImage, ...existingBands: FloatImage[]): FloatImage {
  const targetStddev = estimateStddev(band);
  const existingStddev = Math.min(...existingBands.map(estimateStddev));
  const missingStddev = Math.sqrt(Math.max(targetStddev ** 2 - existingStddev ** 2, 0));
  if (missingStddev < constants.MIN_GRAIN_STDDEV) return band.multiplyAdd(0);
  const limit = MAX_GRAIN_DEVIATIONS * targetStddev;
  return band.map((value) => (clamp(value, -limit, limit) * missingStddev) / targetStddev);
}

/** Returns a seeded generator of integers in [0, 2^23), by the MINSTD recurrence. */
function createRandomGenerator(): () => number {
  let state = 1;
  return () => {
    state = (state * 48271) % 2147483647;
    return state >> 8;
  };
}

/** Maps a nonnegative `index` to [0, `length`), as if the axis were repeated in mirror image. */
function reflectIndex(index: number, length: number): number {
  return index % (2 * length) < length ? index % length : length - 1 - (index % length);
}

/** Adds the RGB pixel at `rowOffset` plus each of `columnOffsets` of `source` to consecutive pixels of `target`. */
function addTileRow(
  target: Float32Array,
  targetOffset: number,
  source: Float32Array,
  rowOffset: number,
  columnOffsets: Int32Array,
): void {
  for (let x = 0; x < columnOffsets.length; x++)
    for (let channel = 0; channel < 3; channel++)
      target[targetOffset + 3 * x + channel] += source[rowOffset + columnOffsets[x] + channel];
}

/** Adds a mosaic of seeded random tiles of `texture` to `patch`, in place. Detail this fine shows no seams. */
function tileTexture(texture: FloatImage, patch: FloatImage): void {
  const { width, height } = patch;
  const tileSize = Math.max(2, texture.height >> 1, Math.floor(Math.min(width, height) / 12));
  const generateInteger = createRandomGenerator();
  for (let top = 0; top < height; top += tileSize)
    for (let left = 0; left < width; left += tileSize) {
      const shiftX = generateInteger();
      const shiftY = generateInteger();
      const tileWidth = Math.min(tileSize, width - left);
      const columnOffsets = new Int32Array(tileWidth).map((_, x) => 3 * reflectIndex(left + x + shiftX, texture.width));
      for (let y = top; y < Math.min(top + tileSize, height); y++) {
        const rowOffset = 3 * reflectIndex(y + shiftY, texture.height) * texture.width;
        addTileRow(patch.data, 3 * (y * width + left), texture.data, rowOffset, columnOffsets);
      }
    }
}

/** Returns the axis-aligned square of `photo` that lies inside the crop's sample at `center` at any roll. */
function extractSample(photo: ImageData, transform: SimilarityTransform, center: Position): FloatImage {
  const halfSide = constants.SAMPLE_CELL_COUNT * constants.COARSE_CELL_SIZE * 0.35 * transform.scale;
  const centeredTransform = new SimilarityTransform(center, [1, 0]);
  return cropImage(photo, centeredTransform.computeBounds([0, 0, 0, 0], getSize(photo), halfSide));
}

/** Adds to the RGB `patch`, in place, the fine detail that it lacks in comparison with `photo` at `sampleCenter`. */
export function addGrain(
  patch: FloatImage,
  photo: ImageData,
  transform: SimilarityTransform,
  sampleCenter: Position,
): void {
  const sample = extractSample(photo, transform, sampleCenter);
  if (Math.min(sample.width, sample.height) < 4) return;
  const top = Math.max(0, Math.floor((patch.height - sample.height) * 0.4));
  const bottom = Math.min(top + sample.height, patch.height);
  const [leftCheek, rightCheek] = [0.3, 0.7].map((fraction) => {
    const left = Math.max(0, Math.floor((patch.width - sample.width) * fraction));
    const right = Math.min(left + sample.width, patch.width);
    return splitDetailBands(cropImage(patch, [left, top, right, bottom]), transform.scale);
  });
  const sampleBands = splitDetailBands(sample, transform.scale);
  const noise = computeMissingDetail(sampleBands.noise, leftCheek.noise, rightCheek.noise);
  const pores = computeMissingDetail(sampleBands.pores, leftCheek.pores, rightCheek.pores);
  const grain = noise.map((value, index) => value + pores.data[index]);
  tileTexture(grain, patch);
}
