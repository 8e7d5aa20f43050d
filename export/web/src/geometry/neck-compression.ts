/** Fits the extended crop into the generator's square input, by compressing the rows below the chin. */

import { constants } from "../constants";
import { concatenateRows, type FloatImage } from "../utils/float-image";
import { binarizeCoverage } from "../utils/image";
import { clamp } from "../utils/math";
import { computeBoundingBox } from "../utils/morphology";
import { resizeImage } from "../utils/resampling";

/** The compression for one hole. */
export class NeckCompression {
  /** The compressed mask, which is 1 wherever any of the hole falls. */
  readonly holeMask: FloatImage;
  private readonly top: number;
  private readonly bottom: number;
  private readonly compressedChinRow: number;

  /** @param holeMask Shape (height, `IMAGE_SIZE`, 1), 1 in the hole. */
  constructor(holeMask: FloatImage) {
    const [, holeTop, , holeBottom] = computeBoundingBox(holeMask);
    this.bottom = clamp(holeBottom + constants.CONTEXT_ROW_COUNT, constants.IMAGE_SIZE, holeMask.height);
    this.top = Math.min(this.bottom - constants.IMAGE_SIZE, constants.MAX_VERTICAL_SHIFT, holeTop);
    this.compressedChinRow = constants.CHIN_ROW - this.top;
    this.holeMask = binarizeCoverage(this.apply(holeMask));
  }

  /** Returns `extendedCrop` with `IMAGE_SIZE` rows. */
  apply(extendedCrop: FloatImage): FloatImage {
    const { IMAGE_SIZE, CHIN_ROW } = constants;
    const face = extendedCrop.sliceRows(this.top, CHIN_ROW);
    const neck = extendedCrop.sliceRows(CHIN_ROW, this.bottom);
    const compressedNeck = resizeImage(neck, IMAGE_SIZE, IMAGE_SIZE - this.compressedChinRow, "area");
    return concatenateRows(face, compressedNeck);
  }

  /** Returns `compressed` with the shape of `extendedCrop`, which supplies the rows that `apply` cropped. */
  invert(compressed: FloatImage, extendedCrop: FloatImage): FloatImage {
    const face = compressed.sliceRows(0, this.compressedChinRow);
    const compressedNeck = compressed.sliceRows(this.compressedChinRow);
    const neck = resizeImage(compressedNeck, constants.IMAGE_SIZE, this.bottom - constants.CHIN_ROW, "cubic");
    return concatenateRows(extendedCrop.sliceRows(0, this.top), face, neck, extendedCrop.sliceRows(this.bottom));
  }
}
