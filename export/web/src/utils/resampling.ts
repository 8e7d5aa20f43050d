/** The warps and resizing that Python has from OpenCV. */

import { type Box, FloatImage } from "./float-image";
import { clamp } from "./math";
import { getChannelCount, getFullBox, getRowViews, isImageData, type SourceImage } from "./source-image";
import { runKernel } from "./wasm-kernels";

export type Interpolation = "linear" | "cubic";
/** Outside the image, "replicate" reads the nearest pixel and "constant" reads zero. */
export type BorderMode = "replicate" | "constant";

/** Evenly spaced source positions, one for each pixel of an output of `width` and `height`. */
export interface AffineGrid {
  width: number;
  height: number;
  /** The x and y of the first position, of a step to the next column, and of a step to the next row. */
  coefficients: number[];
}

/** A filter along one axis. Each of `outputLength` rows or columns has `tapCount` pairs of source index and weight. */
export interface TapTable {
  outputLength: number;
  tapCount: number;
  pairs: Float32Array;
}

/**
 * Returns `source` sampled at `positions`, with the size of `positions` and the channels of `source`.
 *
 * @param positions A grid, or an image of shape (height, width, 2) with x and y. They count from the corner of `box`.
 * @param border Applies outside `box`. Cubic interpolation always replicates.
 * @param box The region of `source` that is read.
 */
export function remap(
  source: SourceImage,
  positions: FloatImage | AffineGrid,
  interpolation: Interpolation = "linear",
  border: BorderMode = "replicate",
  box: Box = getFullBox(source),
): FloatImage {
  const output = new FloatImage(positions.width, positions.height, getChannelCount(source));
  const isAffine = "coefficients" in positions;
  const coordinates = isAffine ? Float32Array.from(positions.coefficients) : positions.data;
  const inputs = [getRowViews(source, box), [coordinates]];
  const dimensions = [output.width, output.height, box[2] - box[0], box[3] - box[1], output.channelCount];
  const flags = [isImageData(source), interpolation === "cubic", border === "constant"];
  runKernel("remap", output.data, inputs, isAffine, ...dimensions, ...flags);
  return output;
}

/** Returns the table of `outputLength * tapCount` taps that `computeTap` gives as source index and weight. */
export function createTapTable(
  outputLength: number,
  tapCount: number,
  computeTap: (outputIndex: number, tapIndex: number) => number[],
): TapTable {
  const pairs = new Float32Array(2 * outputLength * tapCount);
  for (let index = 0; index < outputLength * tapCount; index++) {
    const [sourceIndex, weight] = computeTap(Math.floor(index / tapCount), index % tapCount);
    pairs[2 * index] = sourceIndex;
    pairs[2 * index + 1] = weight;
  }
  return { outputLength, tapCount, pairs };
}

/** Returns `source` filtered along both axes, of shape (vertical.outputLength, horizontal.outputLength, channels). */
export function applyTaps(source: FloatImage, horizontal: TapTable, vertical: TapTable): FloatImage {
  const output = new FloatImage(horizontal.outputLength, vertical.outputLength, source.channelCount);
  const scratchRow = source.getRow(0); // Only its size matters.
  const inputs = [[source.data], [vertical.pairs], [horizontal.pairs], [scratchRow]];
  const tapCounts = [vertical.tapCount, horizontal.tapCount];
  const scalars = [output.width, output.height, ...tapCounts, source.width, source.channelCount];
  runKernel("applyTaps", output.data, inputs, ...scalars);
  return output;
}

/** Returns OpenCV's bicubic weight for a pixel at `offset`, from -2 to 2. */
function computeCubicWeight(offset: number): number {
  const distance = Math.abs(offset);
  if (distance < 1) return (1.25 * distance - 2.25) * distance * distance + 1;
  return ((-0.75 * distance + 3.75) * distance - 6) * distance + 3;
}

function createResizeTaps(sourceLength: number, outputLength: number, interpolation: Interpolation | "area"): TapTable {
  if (sourceLength === outputLength) return createTapTable(outputLength, 1, (outputIndex) => [outputIndex, 1]);
  const scale = sourceLength / outputLength;
  if (interpolation === "area")
    return createTapTable(outputLength, Math.ceil(scale) + 1, (outputIndex, tapIndex) => {
      const sourceIndex = Math.floor(outputIndex * scale) + tapIndex;
      const overlapStart = Math.max(sourceIndex, outputIndex * scale);
      const overlapEnd = Math.min(sourceIndex + 1, (outputIndex + 1) * scale);
      return [Math.min(sourceIndex, sourceLength - 1), Math.max(0, overlapEnd - overlapStart) / scale];
    });
  const radius = interpolation === "cubic" ? 2 : 1;
  return createTapTable(outputLength, 2 * radius, (outputIndex, tapIndex) => {
    const center = (outputIndex + 0.5) * scale - 0.5;
    const sourceIndex = Math.floor(center) + 1 - radius + tapIndex;
    const offset = sourceIndex - center;
    const weight = interpolation === "cubic" ? computeCubicWeight(offset) : 1 - Math.abs(offset);
    return [clamp(sourceIndex, 0, sourceLength - 1), weight];
  });
}

/** Returns `source` resized to shape (height, width, channels). */
export function resizeImage(
  source: FloatImage,
  width: number,
  height: number,
  interpolation: Interpolation | "area" = "linear",
): FloatImage {
  const horizontal = createResizeTaps(source.width, width, interpolation);
  const vertical = createResizeTaps(source.height, height, interpolation);
  return applyTaps(source, horizontal, vertical);
}
