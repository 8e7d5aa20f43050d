/**
 * The page's inner loops, in AssemblyScript: JavaScript has no SIMD.
 *
 * A pixel of up to four channels is one vector. So 16 bytes are read and written where a pixel may have fewer, and each
 * array is followed by that much padding. A `usize` is an address, and a stride is in bytes by default. All memory is
 * the caller's, so nothing here may be static: no array, string or arrow function.
 */

/** Returns the pixel at `address`, whose channels have type `T` (u8 or f32), as four floats. */
function loadPixel<T>(address: usize): v128 {
  if (sizeof<T>() === 4) return v128.load(address);
  return f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_u(v128.load8x8_u(address)));
}

/** Returns `sum + values * weight`. */
function addWeighted(sum: v128, values: v128, weight: f32): v128 {
  return f32x4.add(sum, f32x4.mul(values, f32x4.splat(weight)));
}

/** Converts integral floats to integers. Adding 1.5 * 2^23 leaves them in the low bits, faster than a conversion. */
function convertToIntegers(values: v128): v128 {
  return i32x4.sub(f32x4.add(values, f32x4.splat(12582912)), f32x4.splat(12582912));
}

function clampIndices(indices: v128, maxIndices: v128): v128 {
  return i32x4.min_s(i32x4.max_s(indices, i32x4.splat(0)), maxIndices);
}

/** The lanes of `position`, `maxIndices` and `strides` are for the left, right, top and bottom neighbor. */
function sampleBilinear<T>(source: usize, position: v128, maxIndices: v128, strides: v128, hasZeroBorder: bool): v128 {
  const indices = i32x4.add(convertToIntegers(f32x4.floor(position)), i32x4(0, 1, 0, 1));
  const clampedIndices = clampIndices(indices, maxIndices);
  const offsets = i32x4.mul(clampedIndices, strides);
  let weights = f32x4.abs(f32x4.sub(f32x4.sub(position, f32x4.floor(position)), f32x4(1, 0, 1, 0)));
  if (hasZeroBorder) weights = v128.and(weights, i32x4.eq(indices, clampedIndices));
  const topRow = source + i32x4.extract_lane(offsets, 2);
  const bottomRow = source + i32x4.extract_lane(offsets, 3);
  return computeWeightedSum(
    loadPixel<T>(topRow + i32x4.extract_lane(offsets, 0)),
    loadPixel<T>(topRow + i32x4.extract_lane(offsets, 1)),
    loadPixel<T>(bottomRow + i32x4.extract_lane(offsets, 0)),
    loadPixel<T>(bottomRow + i32x4.extract_lane(offsets, 1)),
    f32x4.mul(f32x4.shuffle(weights, weights, 0, 1, 0, 1), f32x4.shuffle(weights, weights, 2, 2, 3, 3)),
  );
}

/** Returns OpenCV's weights of the four pixels around a position that is `fraction` past the second. */
function computeCubicWeights(fraction: f32): v128 {
  const quadratic = addWeighted(f32x4(1.5, -2.25, 1.5, -0.75), f32x4(-0.75, 1.25, -1.25, 0.75), fraction);
  return addWeighted(f32x4(0, 1, 0, 0), addWeighted(f32x4(-0.75, 0, 0.75, 0), quadratic, fraction), fraction);
}

/** Returns the sum of four pixels, each times its lane of `weights`. */
function computeWeightedSum(a: v128, b: v128, c: v128, d: v128, weights: v128): v128 {
  let sum = f32x4.mul(a, f32x4.splat(f32x4.extract_lane(weights, 0)));
  sum = addWeighted(sum, b, f32x4.extract_lane(weights, 1));
  sum = addWeighted(sum, c, f32x4.extract_lane(weights, 2));
  return addWeighted(sum, d, f32x4.extract_lane(weights, 3));
}

function sampleCubicRow<T>(row: usize, columnOffsets: v128, weights: v128): v128 {
  return computeWeightedSum(
    loadPixel<T>(row + i32x4.extract_lane(columnOffsets, 0)),
    loadPixel<T>(row + i32x4.extract_lane(columnOffsets, 1)),
    loadPixel<T>(row + i32x4.extract_lane(columnOffsets, 2)),
    loadPixel<T>(row + i32x4.extract_lane(columnOffsets, 3)),
    weights,
  );
}

/** Returns the byte offsets of the four rows or columns around `coordinate`, on an axis of `length` pixels. */
function computeCubicOffsets(coordinate: f32, length: i32, stride: i32): v128 {
  const indices = i32x4.add(convertToIntegers(f32x4.floor(f32x4.splat(coordinate))), i32x4(-1, 0, 1, 2));
  return i32x4.mul(clampIndices(indices, i32x4.splat(length - 1)), i32x4.splat(stride));
}

function sampleBicubic<T>(source: usize, width: i32, height: i32, pixelStride: i32, x: f32, y: f32): v128 {
  const columnOffsets = computeCubicOffsets(x, width, pixelStride);
  const rowOffsets = computeCubicOffsets(y, height, width * pixelStride);
  const weights = computeCubicWeights(x - floor(x));
  return computeWeightedSum(
    sampleCubicRow<T>(source + i32x4.extract_lane(rowOffsets, 0), columnOffsets, weights),
    sampleCubicRow<T>(source + i32x4.extract_lane(rowOffsets, 1), columnOffsets, weights),
    sampleCubicRow<T>(source + i32x4.extract_lane(rowOffsets, 2), columnOffsets, weights),
    sampleCubicRow<T>(source + i32x4.extract_lane(rowOffsets, 3), columnOffsets, weights),
    computeCubicWeights(y - floor(y)),
  );
}

/** Returns the two floats at `address` as the lanes x, x, y, y. */
function loadPosition(address: usize): v128 {
  const pair = v128.load64_zero(address);
  return f32x4.shuffle(pair, pair, 0, 0, 1, 1);
}

/**
 * Writes `source`, sampled at `positions`, to `output`: floats of shape (outputHeight, outputWidth, channelCount).
 *
 * `positions` has an x and a y for each output pixel or, if `isAffine`, for the origin and the column and row steps.
 */
export function remap(
  output: usize,
  source: usize,
  positions: usize,
  isAffine: bool,
  outputWidth: i32,
  outputHeight: i32,
  sourceWidth: i32,
  sourceHeight: i32,
  channelCount: i32,
  isRgba: bool,
  isCubic: bool,
  hasZeroBorder: bool,
): void {
  const pixelStride = isRgba ? 4 : 4 * channelCount;
  const maxIndices = i32x4(sourceWidth - 1, sourceWidth - 1, sourceHeight - 1, sourceHeight - 1);
  const strides = i32x4(pixelStride, pixelStride, sourceWidth * pixelStride, sourceWidth * pixelStride);
  for (let y = 0; y < outputHeight; y++) {
    const rowStart = addWeighted(loadPosition(positions), loadPosition(positions + 16), f32(y));
    const columnStep = loadPosition(positions + 8);
    for (let x = 0; x < outputWidth; x++, output += 4 * channelCount) {
      const position = isAffine
        ? addWeighted(rowStart, columnStep, f32(x))
        : loadPosition(positions + 8 * (y * outputWidth + x));
      const sourceX = f32x4.extract_lane(position, 0);
      const sourceY = f32x4.extract_lane(position, 2);
      if (isCubic)
        v128.store(
          output,
          isRgba
            ? sampleBicubic<u8>(source, sourceWidth, sourceHeight, pixelStride, sourceX, sourceY)
            : sampleBicubic<f32>(source, sourceWidth, sourceHeight, pixelStride, sourceX, sourceY),
        );
      else
        v128.store(
          output,
          isRgba
            ? sampleBilinear<u8>(source, position, maxIndices, strides, hasZeroBorder)
            : sampleBilinear<f32>(source, position, maxIndices, strides, hasZeroBorder),
        );
    }
  }
}

/**
 * Writes the means of one row of blocks to `output`: floats of shape (width / blockSize, channelCount).
 *
 * `source` has `rowCount` rows of `width` pixels. In each, one pixel in `sampleStride` is read.
 */
export function averageBlocks(
  output: usize,
  source: usize,
  width: i32,
  rowCount: i32,
  channelCount: i32,
  isRgba: bool,
  blockSize: i32,
  sampleStride: i32,
): void {
  const pixelStride = isRgba ? 4 : 4 * channelCount;
  const weight = f32x4.splat(f32(sampleStride) / f32(blockSize * rowCount));
  for (let left = 0; left < width; left += blockSize, output += 4 * channelCount) {
    let sum = f32x4.splat(0);
    for (let y = 0; y < rowCount; y++) {
      const startIndex = y * width + left + (y & (sampleStride - 1));
      const endIndex = y * width + left + blockSize;
      for (let index = startIndex; index < endIndex; index += sampleStride) {
        const address = source + index * pixelStride;
        sum = f32x4.add(sum, isRgba ? loadPixel<u8>(address) : loadPixel<f32>(address));
      }
    }
    v128.store(output, f32x4.mul(sum, weight));
  }
}

/**
 * Writes `source`, filtered along both axes, to `output`: floats of shape (outputHeight, outputWidth, channelCount).
 *
 * A tap is two floats: the index of a source row or column, and its weight. `scratchRow` has the size of a source row.
 */
export function applyTaps(
  output: usize,
  source: usize,
  verticalTaps: usize,
  horizontalTaps: usize,
  scratchRow: usize,
  outputWidth: i32,
  outputHeight: i32,
  verticalTapCount: i32,
  horizontalTapCount: i32,
  sourceWidth: i32,
  channelCount: i32,
): void {
  const rowStride = 4 * sourceWidth * channelCount;
  for (let y = 0; y < outputHeight; y++) {
    memory.fill(scratchRow, 0, rowStride);
    for (let tapIndex = 0; tapIndex < verticalTapCount; tapIndex++, verticalTaps += 8) {
      const sourceRow = source + i32(load<f32>(verticalTaps)) * rowStride;
      const weight = load<f32>(verticalTaps, 4);
      for (let offset = 0; offset < rowStride; offset += 16)
        v128.store(
          scratchRow + offset,
          addWeighted(v128.load(scratchRow + offset), v128.load(sourceRow + offset), weight),
        );
    }
    let tap = horizontalTaps;
    for (let x = 0; x < outputWidth; x++, output += 4 * channelCount) {
      let sum = f32x4.splat(0);
      for (let tapIndex = 0; tapIndex < horizontalTapCount; tapIndex++, tap += 8) {
        const pixel = v128.load(scratchRow + i32(load<f32>(tap)) * 4 * channelCount);
        sum = addWeighted(sum, pixel, load<f32>(tap, 4));
      }
      v128.store(output, sum);
    }
  }
}

/** Writes to `output` the maximum of `source` at `offsets`, each an i32 x and y. Both have shape (height, width). */
export function dilate(output: usize, source: usize, offsets: usize, offsetCount: i32, width: i32, height: i32): void {
  memory.fill(output, 0, 4 * width * height);
  for (let index = 0; index < offsetCount; index++, offsets += 8) {
    const offsetX = load<i32>(offsets);
    const offsetY = load<i32>(offsets, 4);
    const shiftedSource = source + 4 * (offsetY * width + offsetX);
    for (let y = max(0, -offsetY); y < min(height, height - offsetY); y++) {
      let byteOffset = 4 * (y * width + max(0, -offsetX));
      const endOffset = 4 * (y * width + min(width, width - offsetX));
      for (; byteOffset + 16 <= endOffset; byteOffset += 16)
        v128.store(
          output + byteOffset,
          f32x4.pmax(v128.load(output + byteOffset), v128.load(shiftedSource + byteOffset)),
        );
      for (; byteOffset < endOffset; byteOffset += 4)
        store<f32>(output + byteOffset, max(load<f32>(output + byteOffset), load<f32>(shiftedSource + byteOffset)));
    }
  }
}
