/** Gives a warped reference the light and color of the generated face. */

import { constants } from "../constants";
import { downsampleToCells } from "../geometry/downsampling";
import { applyNormalizedBlur } from "../utils/filtering";
import { FloatImage } from "../utils/float-image";
import { clamp, computeDotProduct, createRange, sumValues } from "../utils/math";

/** In crop pixels. */
const MIN_LIGHT_SIGMA = 4;

/** Returns the Gaussian-weighted mean of the RGB `cells`, for `sigma` in crop pixels; 0 far from any weight. */
function computeLocalMean(cells: FloatImage, weights: FloatImage, sigma: number): FloatImage {
  const weighted = new FloatImage(cells.width, cells.height, 4).map((_, index) => {
    const cellIndex = index >> 2;
    const isColor = index % 4 < 3;
    return weights.data[cellIndex] * (isColor ? cells.data[index - cellIndex] : 1);
  });
  return applyNormalizedBlur(weighted, sigma / constants.COARSE_CELL_SIZE, 0.01);
}

/** Returns the standard deviation of `values`; 0 if there are none. */
function computeStddev(values: number[]): number {
  const mean = sumValues(values) / values.length;
  const meanSquare = computeDotProduct(values, values) / values.length;
  return Math.sqrt(meanSquare - mean ** 2) || 0;
}

/**
 * Returns two RGB images on the coarse grid, for which `warpedReference * gain + offset` is lit like `face`.
 *
 * @param face The RGB crop with the generated face, from 0 to 255.
 * @param warpedReference Of the same shape and range.
 * @param weights Of the same height and width, from 0 to 1: where the two are comparable.
 */
export function computeRelighting(
  face: FloatImage,
  warpedReference: FloatImage,
  weights: FloatImage,
): { gain: FloatImage; offset: FloatImage } {
  const { LIGHT_SIGMA, MAX_LOG_GAIN_STDDEV, MAX_CONTRAST_RATIO } = constants;
  const [minGain, maxGain] = constants.GAIN_RANGE;
  const faceCells = downsampleToCells(face);
  const referenceCells = downsampleToCells(warpedReference);
  const cellWeights = downsampleToCells(weights);
  const comparableCells = createRange(cellWeights.data.length).filter((index) => cellWeights.data[index] > 0.5);

  const estimateLightAndGain = (sigma: number) => {
    const light = computeLocalMean(faceCells, cellWeights, sigma).multiplyAdd(1, 2);
    const referenceLight = computeLocalMean(referenceCells, cellWeights, sigma).multiplyAdd(1, 2);
    const gain = light.map((intensity, index) => clamp(intensity / referenceLight.data[index], minGain, maxGain));
    return { light, gain };
  };
  const computeGreenStddev = (getValue: (index: number) => number) =>
    computeStddev(comparableCells.map((cellIndex) => getValue(3 * cellIndex + 1)));

  let estimate = estimateLightAndGain(LIGHT_SIGMA);
  const logGainStddev = computeGreenStddev((index) => Math.log(estimate.gain.data[index]));
  if (logGainStddev > MAX_LOG_GAIN_STDDEV) {
    const narrowerSigma = LIGHT_SIGMA * (MAX_LOG_GAIN_STDDEV / logGainStddev) ** 1.5;
    estimate = estimateLightAndGain(Math.max(MIN_LIGHT_SIGMA, narrowerSigma));
  }
  const { light, gain } = estimate;
  const faceContrast = computeGreenStddev((index) => faceCells.data[index] - light.data[index]);
  const referenceContrast = computeGreenStddev(
    (index) => referenceCells.data[index] * gain.data[index] - light.data[index],
  );
  const contrastFactor = Math.min(1, (MAX_CONTRAST_RATIO * faceContrast) / (referenceContrast + 1e-6));
  return { gain: gain.multiplyAdd(contrastFactor), offset: light.multiplyAdd(1 - contrastFactor) };
}
