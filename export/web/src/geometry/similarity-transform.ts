/**
 * Similarity transforms between a crop and the image that it is taken from.
 *
 * A position is [x, y], with pixel centers on integers. It multiplies as the complex number x + iy.
 */

import { constants } from "../constants";
import { type Box, FloatImage, type Size } from "../utils/float-image";
import { addVectors, clamp, scaleVector, subtractVectors, type Vector } from "../utils/math";
import { type AffineGrid, type BorderMode, type Interpolation, remap } from "../utils/resampling";
import { cropImage, getSize, type SourceImage } from "../utils/source-image";
import { computeBlockSize } from "./downsampling";

export type Position = Vector;

/** Returns the complex product of two positions, as [x, y]. */
export function multiplyComplex([ax, ay]: Position, [bx, by]: Position): number[] {
  return [ax * bx - ay * by, ax * by + ay * bx];
}

function divideComplex(dividend: Position, [x, y]: Position): number[] {
  return scaleVector(multiplyComplex(dividend, [x, -y]), 1 / (x * x + y * y));
}

/** Maps the position z of a crop to the position `translation + rotationScale * z` of an image. */
export class SimilarityTransform {
  /** Image pixels per crop pixel. */
  readonly scale: number;

  constructor(
    readonly translation: Position,
    readonly rotationScale: Position,
  ) {
    this.scale = Math.hypot(...rotationScale);
  }

  /** How many image pixels `warpToCrop` reads beyond the nearest ones: 1 if it is bicubic, else 0. */
  get interpolationMargin(): number {
    return +(this.scale < constants.BICUBIC_SCALE_THRESHOLD);
  }

  /** Returns the [x, y] in the image of `position` in the crop. */
  mapToImage(position: Position): number[] {
    return addVectors(this.translation, multiplyComplex(this.rotationScale, position));
  }

  /** Returns the [x, y] in the crop of `position` in the image. */
  mapToCrop(position: Position): number[] {
    return divideComplex(subtractVectors(position, this.translation), this.rotationScale);
  }

  /** Returns the transform of a crop that starts at this crop's pixel [x, y], enlarged `zoom` times. */
  translateAndScale([x, y]: Position, zoom = 1): SimilarityTransform {
    const firstPixelCenter = [x + 0.5 / zoom - 0.5, y + 0.5 / zoom - 0.5];
    return new SimilarityTransform(this.mapToImage(firstPixelCenter), scaleVector(this.rotationScale, 1 / zoom));
  }

  /** Returns the transform from this crop to the crop of `other`. */
  relativeTo(other: SimilarityTransform): SimilarityTransform {
    const translation = other.mapToCrop(this.translation);
    return new SimilarityTransform(translation, divideComplex(this.rotationScale, other.rotationScale));
  }

  /** Returns whether the image's pixel at `x` and `y` lies in a box of the crop. */
  isInCropBox([left, top, right, bottom]: Box, x: number, y: number): boolean {
    const cosine = this.rotationScale[0];
    const sine = this.rotationScale[1];
    const offsetX = x - this.translation[0];
    const offsetY = y - this.translation[1];
    const cropX = (offsetX * cosine + offsetY * sine) / this.scale ** 2 + 0.5;
    const cropY = (offsetY * cosine - offsetX * sine) / this.scale ** 2 + 0.5;
    return cropX >= left && cropX < right && cropY >= top && cropY < bottom;
  }

  /** Returns a mask of shape (height, width, 1) that is 1 where the crop lies inside an image of the given size. */
  findPixelsInImage([imageWidth, imageHeight]: Size, width: number, height: number): FloatImage {
    const mask = new FloatImage(width, height);
    const [originX, originY] = this.translation;
    const [cosine, sine] = this.rotationScale;
    for (let row = 0; row < height; row++)
      for (let column = 0; column < width; column++) {
        const x = originX + cosine * column - sine * row + 0.5;
        const y = originY + sine * column + cosine * row + 0.5;
        if (x >= 0 && x < imageWidth && y >= 0 && y < imageHeight) mask.data[row * width + column] = 1;
      }
    return mask;
  }

  /**
   * Returns the axis-aligned box in the image around the crop's `box`, plus `margin` image pixels.
   *
   * The result is clipped to the image's size, and has at least one pixel.
   */
  computeBounds(box: Box, [width, height]: Size, margin = 0): Box {
    const corners = [box[0], box[2]].flatMap((x) => [box[1], box[3]].map((y) => this.mapToImage([x, y])));
    const xs = corners.map((corner) => corner[0]);
    const ys = corners.map((corner) => corner[1]);
    const left = clamp(Math.floor(Math.min(...xs) - margin), 0, width - 1);
    const top = clamp(Math.floor(Math.min(...ys) - margin), 0, height - 1);
    const right = clamp(Math.ceil(Math.max(...xs) + margin), left + 1, width);
    const bottom = clamp(Math.ceil(Math.max(...ys) + margin), top + 1, height);
    return [left, top, right, bottom];
  }

  /**
   * Returns the crop of shape (height, width, channels), sampled from `image` without aliasing.
   *
   * @param border For positions outside `image`.
   * @param allowBicubic Whether an enlarging warp is bicubic, and not bilinear.
   */
  warpToCrop(
    image: SourceImage,
    width: number,
    height = width,
    border: BorderMode = "replicate",
    allowBicubic = border === "replicate",
  ): FloatImage {
    const box = this.computeBounds([0, 0, width, height], getSize(image), 2 * this.scale);
    const blockSize = computeBlockSize(box, this.scale / constants.MAX_WARP_SCALE);
    if (blockSize > 1) {
      const downsampled = cropImage(image, box, blockSize);
      const transform = this.relativeTo(createBoxTransform(box, 1 / blockSize));
      return transform.warpToCrop(downsampled, width, height, border, allowBicubic);
    }
    const sourceBox = IDENTITY_TRANSFORM.computeBounds(box, getSize(image), 2);
    const grid = this.relativeTo(createBoxTransform(sourceBox)).createGrid(width, height);
    const interpolation = allowBicubic && this.interpolationMargin ? "cubic" : "linear";
    return remap(image, grid, interpolation, border, sourceBox);
  }

  /** Returns `crop` resampled to the pixels of the image's `box`, with that box's height and width. */
  warpToImage(
    crop: FloatImage,
    box: Box,
    interpolation: Interpolation = "linear",
    border: BorderMode = "constant",
  ): FloatImage {
    const [left, top, right, bottom] = box;
    const boxToCrop = createBoxTransform(box).relativeTo(this);
    return remap(crop, boxToCrop.createGrid(right - left, bottom - top), interpolation, border);
  }

  /** Returns the position in the image of each pixel of a crop of `width` and `height`. */
  private createGrid(width: number, height: number): AffineGrid {
    const rowStep = multiplyComplex(this.rotationScale, [0, 1]);
    return { width, height, coefficients: [...this.translation, ...this.rotationScale, ...rowStep] };
  }
}

export const IDENTITY_TRANSFORM = new SimilarityTransform([0, 0], [1, 0]);

/** Returns the transform of the axis-aligned crop that starts at the corner of a box, enlarged `zoom` times. */
export function createBoxTransform([left, top]: Box, zoom = 1): SimilarityTransform {
  return IDENTITY_TRANSFORM.translateAndScale([left, top], zoom);
}
