/** The segmenter: verifies a face, aligns it by its visible part, and segments its face mask and skin. */

import { constants } from "../constants";
import { createAlignment, getEyeMidpoint } from "../geometry/alignment";
import type { Position, SimilarityTransform } from "../geometry/similarity-transform";
import type { Network } from "../networks";
import { FloatImage, flipHorizontally } from "../utils/float-image";
import { createPaddingImage } from "../utils/image";
import { addVectors, scaleVector, subtractVectors } from "../utils/math";

/** The segmenter's prediction for one face. */
export interface FaceDetection {
  /** The transform of the aligned face. */
  alignment: SimilarityTransform;
  /** That this is a face. */
  faceLogit: number;
  /** The transform of the region of interest (ROI): the crop that the next two images cover. */
  roi: SimilarityTransform;
  /** Shape (`ROI_SIZE`, `ROI_SIZE`, 1): that a face mask covers the pixel. */
  maskLogits: FloatImage;
  /** Likewise, that the pixel shows the face itself, and no hair, hand, glasses or background. */
  skinLogits: FloatImage;
  /** `faceLogit` with the ROI blank from `ROI_ROW_BELOW_EYES` down; 0 if not computed. */
  eyesOnlyLogit: number;
  /** Of the proposal that led to this face; 0 if there was none. */
  detectorLogit: number;
  /** `faceLogit` with the alignment rotated by 180 degrees; 0 if not computed. */
  upsideDownLogit: number;
}

interface SegmenterOutput {
  faceLogit: number;
  /** Of the left and the right eye from their positions in the alignment, in eye distances. */
  eyeOffsets: Position[];
  /** The mask and skin logits, as two channels. */
  pixelLogits: FloatImage;
}

/** Returns the transform of the segmenter's input for a face with `alignment`. */
function getRoi(alignment: SimilarityTransform): SimilarityTransform {
  return alignment.translateAndScale(constants.ROI_CORNER, constants.ROI_SIZE / constants.IMAGE_SIZE);
}

/** Returns the alignment whose eyes lie at `offsets`, in eye distances, from those of `alignment`. */
function applyEyeOffsets(alignment: SimilarityTransform, offsets: Position[]): SimilarityTransform {
  const [leftEye, rightEye] = constants.EYE_POSITIONS.map((position, eyeIndex) =>
    alignment.mapToImage(addVectors(position, offsets[eyeIndex], constants.EYE_DISTANCE)),
  );
  const eyeMidpoint = scaleVector(addVectors(leftEye, rightEye), 0.5);
  return createAlignment(eyeMidpoint, subtractVectors(rightEye, leftEye));
}

/** The segmenter `network`. */
export class FaceSegmenter {
  constructor(private readonly network: Network) {}

  /** Returns the face logit of `alignment` rotated by 180 degrees about the point between its eyes. */
  async scoreUpsideDown(photo: ImageData, alignment: SimilarityTransform): Promise<number> {
    const eyeVector = scaleVector(alignment.rotationScale, -constants.EYE_DISTANCE);
    const rotatedAlignment = createAlignment(getEyeMidpoint(alignment), eyeVector);
    const { faceLogit } = await this.runNetwork(getRoi(rotatedAlignment).warpToCrop(photo, constants.ROI_SIZE));
    return faceLogit;
  }

  /** Returns the detection from `initialAlignment`, refined until it converges or its logit is below `minLogit`. */
  async refineFace(photo: ImageData, initialAlignment: SimilarityTransform, minLogit: number): Promise<FaceDetection> {
    let alignment = initialAlignment;
    for (let iteration = 1; ; iteration++) {
      const roi = getRoi(alignment);
      const { faceLogit, eyeOffsets, pixelLogits } = await this.runNetwork(roi.warpToCrop(photo, constants.ROI_SIZE));
      alignment = applyEyeOffsets(alignment, eyeOffsets);
      const isFace = faceLogit >= minLogit;
      const hasConverged = eyeOffsets.every((offset) => Math.hypot(...offset) < constants.CONVERGENCE_THRESHOLD);
      if (isFace && !hasConverged && iteration < constants.MAX_REFINEMENT_ITERATIONS) continue;
      const detection = {
        alignment,
        faceLogit,
        roi,
        maskLogits: pixelLogits.extractChannel(0),
        skinLogits: pixelLogits.extractChannel(1),
        eyesOnlyLogit: 0,
        detectorLogit: 0,
        upsideDownLogit: 0,
      };
      return isFace ? this.refineFromEyes(photo, detection) : detection;
    }
  }

  /** Moves the alignment by half the offsets of a pass that sees only the eyes, mirrored, and so no face mask. */
  private async refineFromEyes(photo: ImageData, detection: FaceDetection): Promise<FaceDetection> {
    const { ROI_SIZE, ROI_ROW_BELOW_EYES } = constants;
    const eyeRows = getRoi(detection.alignment).warpToCrop(photo, ROI_SIZE, ROI_ROW_BELOW_EYES);
    const mirroredEyes = createPaddingImage(ROI_SIZE, ROI_SIZE);
    mirroredEyes.data.set(flipHorizontally(eyeRows).data);
    const { faceLogit, eyeOffsets } = await this.runNetwork(mirroredEyes);
    const halfOffsets = eyeOffsets.map(([x, y]) => [-x / 2, y / 2]).reverse();
    return { ...detection, alignment: applyEyeOffsets(detection.alignment, halfOffsets), eyesOnlyLogit: faceLogit };
  }

  private async runNetwork(roiImage: FloatImage): Promise<SegmenterOutput> {
    const [faceLogits, offsets, pixelLogits] = await this.network.predict(roiImage.data);
    const leftEyeOffset = [offsets[0], offsets[1]];
    const rightEyeOffset = [offsets[2], offsets[3]];
    return {
      faceLogit: faceLogits[0],
      eyeOffsets: [leftEyeOffset, rightEyeOffset],
      pixelLogits: new FloatImage(constants.ROI_SIZE, constants.ROI_SIZE, 2, pixelLogits),
    };
  }
}
