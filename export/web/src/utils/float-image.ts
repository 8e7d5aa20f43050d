/** The port's counterpart of a NumPy image: float32 values of shape (height, width, channels) in one flat array. */

import { allocateZeros } from "./arena";
import { clamp } from "./math";

/** Left, top, right and bottom. Right and bottom are exclusive. */
export type Box = readonly number[];
/** Width and height. */
export type Size = readonly number[];

/** Colors are from 0 to 255, and masks from 0 to 1. A new image is zero unless `data` is given. */
export class FloatImage {
  constructor(
    readonly width: number,
    readonly height: number,
    readonly channelCount = 1,
    readonly data: Float32Array<ArrayBuffer> = allocateZeros(width * height * channelCount),
  ) {}

  /** Returns an image of the same shape, with the result of `callback` for each value and its index in `data`. */
  map(callback: (value: number, index: number) => number): FloatImage {
    const output = new FloatImage(this.width, this.height, this.channelCount);
    for (let index = 0; index < output.data.length; index++) output.data[index] = callback(this.data[index], index);
    return output;
  }

  /** Returns `value * gain + offset` for each value. This is several times faster than `map`. */
  multiplyAdd(gain: number, offset = 0): FloatImage {
    const output = new FloatImage(this.width, this.height, this.channelCount);
    const source = this.data;
    const target = output.data;
    for (let index = 0; index < source.length; index++) target[index] = source[index] * gain + offset;
    return output;
  }

  /** Returns an image of the same shape that is 1 where the value is above `threshold`, and 0 elsewhere. */
  binarize(threshold: number): FloatImage {
    const output = new FloatImage(this.width, this.height, this.channelCount);
    const source = this.data;
    for (let index = 0; index < source.length; index++) if (source[index] > threshold) output.data[index] = 1;
    return output;
  }

  /** Returns the sum of all values, which is the area of a binary mask. */
  computeSum(): number {
    const source = this.data;
    let sum = 0;
    for (let index = 0; index < source.length; index++) sum += source[index];
    return sum;
  }

  /** Returns one value. The integers `x` and `y` are clamped to the image. */
  getValue(x: number, y: number, channel = 0): number {
    const pixelIndex = clamp(y, 0, this.height - 1) * this.width + clamp(x, 0, this.width - 1);
    return this.data[pixelIndex * this.channelCount + channel];
  }

  /** Returns a copy of `channel`, of shape (height, width, 1). */
  extractChannel(channel: number): FloatImage {
    const output = new FloatImage(this.width, this.height);
    const { data, channelCount } = this;
    for (let index = 0; index < output.data.length; index++) output.data[index] = data[index * channelCount + channel];
    return output;
  }

  /** Returns a view of the `width * channelCount` values of row `y`. */
  getRow(y: number): Float32Array {
    return this.sliceRows(y, y + 1).data;
  }

  /** Returns a view of the rows from `top` to `bottom`, which is exclusive. */
  sliceRows(top: number, bottom = this.height): FloatImage {
    const rowLength = this.width * this.channelCount;
    const view = this.data.subarray(top * rowLength, bottom * rowLength);
    return new FloatImage(this.width, bottom - top, this.channelCount, view);
  }
}

/** Returns an image of shape (height, width, 1), with the result of `computeValue` at each pixel. */
export function createImage(width: number, height: number, computeValue: (x: number, y: number) => number): FloatImage {
  const output = new FloatImage(width, height);
  let index = 0;
  for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) output.data[index++] = computeValue(x, y);
  return output;
}

/** Returns the elementwise product of two images of the same shape. */
export function multiplyImages(a: FloatImage, b: FloatImage): FloatImage {
  return a.map((value, index) => value * b.data[index]);
}

/** Returns the elementwise difference `a - b` of two images of the same shape. */
export function subtractImages(a: FloatImage, b: FloatImage): FloatImage {
  return a.map((value, index) => value - b.data[index]);
}

/** Returns `images`, which have the same width and channel count, stacked from the top. */
export function concatenateRows(...images: FloatImage[]): FloatImage {
  const height = images.reduce((sum, image) => sum + image.height, 0);
  const output = new FloatImage(images[0].width, height, images[0].channelCount);
  let offset = 0;
  for (const image of images) {
    output.data.set(image.data, offset);
    offset += image.data.length;
  }
  return output;
}

/** Returns the mirror image of `image`, of the same shape. */
export function flipHorizontally({ width, height, channelCount, data }: FloatImage): FloatImage {
  const output = new FloatImage(width, height, channelCount);
  for (let rowOffset = 0; rowOffset < data.length; rowOffset += width * channelCount)
    for (let x = 0; x < width; x++) {
      const targetOffset = rowOffset + x * channelCount;
      const sourceOffset = rowOffset + (width - 1 - x) * channelCount;
      for (let channel = 0; channel < channelCount; channel++)
        output.data[targetOffset + channel] = data[sourceOffset + channel];
    }
  return output;
}
