/** The feathered region of a photo that is replaced, and how a face mask becomes one. */

import { constants } from "../constants";
import type { FaceDetection } from "../detection/face-segmenter";
import {
  createBoxTransform,
  IDENTITY_TRANSFORM,
  type Position,
  type SimilarityTransform,
} from "../geometry/similarity-transform";
import { applyBoxBlur } from "../utils/filtering";
import type { Box, FloatImage, Size } from "../utils/float-image";
import { binarizeCoverage } from "../utils/image";
import type { Vector } from "../utils/math";
import { computeBoundingBox, createSquareKernel, dilateMask } from "../utils/morphology";
import { cropImage, getFullBox } from "../utils/source-image";

const SQUARE_3X3 = createSquareKernel(3);

/** A region to replace. No pixel outside `box` changes. */
export class Hole {
  /**
   * @param box The region's bounds in the photo.
   * @param alpha Of the box's height and width: the weight of the generated image, from 0 to 1.
   */
  constructor(
    readonly box: Box,
    readonly alpha: FloatImage,
  ) {}

  /** Returns a mask of shape (height, width, 1) that is 1 wherever the crop of `transform` reads any of the hole. */
  warpToMask(transform: SimilarityTransform, width: number, height: number): FloatImage {
    let binary = binarizeCoverage(this.alpha);
    if (transform.interpolationMargin) binary = dilateMask(binary, SQUARE_3X3);
    const cropToBox = transform.relativeTo(createBoxTransform(this.box));
    const coverage = cropToBox.warpToCrop(binary, width, height, "replicate", false);
    return binarizeCoverage(coverage);
  }
}

/** Sets `mask` to 0 in an ellipse of the given half axes at each of `centers`. */
function clearEllipses(mask: FloatImage, centers: Position[], [radiusX, radiusY]: Vector): void {
  for (const [centerX, centerY] of centers)
    for (let y = Math.max(0, centerY - radiusY); y <= Math.min(mask.height - 1, centerY + radiusY); y++)
      for (let x = Math.max(0, centerX - radiusX); x <= Math.min(mask.width - 1, centerX + radiusX); x++) {
        const normalizedX = (x - centerX) / (radiusX + 0.4);
        const normalizedY = (y - centerY) / (radiusY + 0.4);
        if (normalizedX ** 2 + normalizedY ** 2 <= 1) mask.data[y * mask.width + x] = 0;
      }
}

/** Returns `faceMask` without the lenses and the rows above them, if it covers one of `eyes`. */
function excludeSunglasses(faceMask: FloatImage, eyes: Position[]): FloatImage {
  if (!eyes.some(([x, y]) => faceMask.getValue(x, y))) return faceMask;
  const output = cropImage(faceMask, getFullBox(faceMask));
  const lensCenters = eyes.map(([x, y]) => [x, y - 2]);
  clearEllipses(output, lensCenters, constants.SUNGLASS_LENS_AXES);
  const higherEyeRow = Math.min(eyes[0][1], eyes[1][1]);
  const firstKeptRow = Math.max(0, higherEyeRow + Math.floor(constants.SUNGLASS_LENS_AXES[1] / 3));
  output.data.fill(0, 0, output.width * firstKeptRow);
  return output;
}

function computeUnion(a: FloatImage, b: FloatImage): FloatImage {
  return a.map((value, index) => Math.max(value, b.data[index]));
}

/** Returns the hole for `faceMask` (1 in the ROI of `detection`), with its rim and shadow, but not the eyes. */
export function createFaceMaskHole(detection: FaceDetection, faceMask: FloatImage, photoSize: Size): Hole {
  const { roi } = detection;
  const faceToRoi = detection.alignment.relativeTo(roi);
  const eyes = constants.EYE_POSITIONS.map((position) => faceToRoi.mapToImage(position).map(Math.round));
  const mask = excludeSunglasses(faceMask, eyes);

  const dilated = dilateMask(mask, constants.DILATION_KERNEL, constants.DILATION_ANCHOR);
  clearEllipses(dilated, eyes, constants.EYE_SOCKET_AXES);
  const opaque = dilateMask(mask, SQUARE_3X3); // The outline is accurate to one ROI pixel.
  const feathered = applyBoxBlur(computeUnion(dilated, opaque), 3);
  let alpha = computeUnion(feathered, opaque);
  clearEllipses(alpha, eyes, constants.EYELID_AXES);

  const [left, top, right, bottom] = computeBoundingBox(alpha);
  let box = roi.computeBounds([left - 1, top - 1, right + 1, bottom + 1], photoSize, 2);
  if (roi.scale < 1) {
    const kernelSize = 2 * Math.round(constants.THIN_STRAP_RADIUS / roi.scale) + 1;
    alpha = dilateMask(alpha, createSquareKernel(kernelSize));
    box = IDENTITY_TRANSFORM.computeBounds(box, photoSize, 2);
  }
  return new Hole(box, roi.warpToImage(alpha, box));
}
