/** Scores each detected face, so that a doubtful one is reported and not edited. */

import { constants } from "../constants";
import { type Box, type FloatImage, multiplyImages, type Size } from "../utils/float-image";
import { sigmoid } from "../utils/math";
import { cropImage, getSize } from "../utils/source-image";
import type { FaceDetectionPipeline } from "./detection-pipeline";
import { segmentFaceMask } from "./face-mask";
import type { FaceDetection } from "./face-segmenter";

type Features = Record<string, number>;

/** A detected face, its face mask, and the confidence in both. */
export interface ScoredFace {
  detection: FaceDetection;
  /** 1 where the face mask covers the ROI, or null for an unmasked face. */
  faceMask: FloatImage | null;
  /** Probability that this is a face and, if `faceMask` is set, that it is upright in its alignment. */
  faceProbability: number;
  /** Probability that `faceMask` is a face mask, given such a face. 0 if `faceMask` is null. */
  maskProbability: number;
  /** Probability that this is a face and, if `faceMask` is set, that it is upright and wears a mask. */
  score: number;
}

/** Returns the mean of the skin logits in `box`, a region of the aligned face. */
function computeMeanSkinLogit({ alignment, roi, skinLogits }: FaceDetection, box: Box): number {
  const roiBox = alignment.relativeTo(roi).computeBounds(box, getSize(skinLogits));
  const logits = cropImage(skinLogits, roiBox);
  return logits.computeSum() / logits.data.length;
}

/** Returns the fraction of the possible skin pixels that are certainly skin. It is low on objects. */
function computeSkinCertainty({ skinLogits }: FaceDetection): number {
  const certainCount = skinLogits.binarize(constants.CERTAIN_SKIN_LOGIT).computeSum();
  const possibleCount = skinLogits.binarize(-constants.CERTAIN_SKIN_LOGIT).computeSum();
  return certainCount / (possibleCount + 1);
}

/** Returns the inputs of the logistic regressions by name. An unmasked face has the first three only. */
function computeFeatures(detection: FaceDetection, faceMask: FloatImage | null): Features {
  const features = { bias: 1, segmenter_logit: detection.faceLogit, detector_logit: detection.detectorLogit };
  if (!faceMask) return features;
  const uprightMargin = detection.faceLogit - detection.upsideDownLogit;
  const logitsInMask = multiplyImages(faceMask, detection.maskLogits);
  return {
    ...features,
    eyes_only_logit: detection.eyesOnlyLogit,
    upright_margin: Math.min(uprightMargin, constants.MAX_UPRIGHT_MARGIN),
    log_resolution: Math.min(Math.log(detection.roi.scale), 0),
    skin_certainty: computeSkinCertainty(detection),
    forehead_skin_logit: computeMeanSkinLogit(detection, constants.FOREHEAD_BOX),
    nose_skin_logit: computeMeanSkinLogit(detection, constants.NOSE_BOX),
    mean_mask_logit: logitsInMask.computeSum() / faceMask.computeSum(),
    log_mask_area: Math.log1p(detection.maskLogits.binarize(0).computeSum()),
  };
}

/** Evaluates the logistic regression `weights` on `features`. */
function predictProbability(weights: Features, features: Features): number {
  let logit = 0;
  for (const [name, weight] of Object.entries(weights)) logit += weight * features[name];
  return sigmoid(logit);
}

/** Returns `detection` with its face mask and its probabilities, each in [0, 1], for a photo of `photoSize`. */
export function scoreFace(detection: FaceDetection, photoSize: Size): ScoredFace {
  const faceMask = segmentFaceMask(detection, photoSize);
  const features = computeFeatures(detection, faceMask);
  if (!faceMask) {
    const faceProbability = predictProbability(constants.UNMASKED_FACE_WEIGHTS, features);
    return { detection, faceMask, faceProbability, maskProbability: 0, score: faceProbability };
  }
  const faceProbability = predictProbability(constants.MASKED_FACE_WEIGHTS, features);
  const maskProbability = predictProbability(constants.FACE_MASK_WEIGHTS, features);
  return { detection, faceMask, faceProbability, maskProbability, score: faceProbability * maskProbability };
}

/** Returns the faces of `photo` from left to right, each with its face mask and score. */
export async function detectScoredFaces(pipeline: FaceDetectionPipeline, photo: ImageData): Promise<ScoredFace[]> {
  const detections = await pipeline.detectFaces(photo);
  return detections.map((detection) => scoreFace(detection, getSize(photo)));
}
