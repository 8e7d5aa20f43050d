/** The aligned face: CelebA-HQ's crop at `IMAGE_SIZE` pixels. An alignment is the transform of that crop. */

import { constants } from "../constants";
import { scaleVector, subtractVectors } from "../utils/math";
import { multiplyComplex, type Position, SimilarityTransform } from "./similarity-transform";

/** Returns the alignment of a face, given in the image its `eyeMidpoint` and the vector from left to right eye. */
export function createAlignment(eyeMidpoint: Position, eyeVector: Position): SimilarityTransform {
  const rotationScale = scaleVector(eyeVector, 1 / constants.EYE_DISTANCE);
  const translation = subtractVectors(eyeMidpoint, multiplyComplex(rotationScale, constants.EYE_MIDPOINT));
  return new SimilarityTransform(translation, rotationScale);
}

/** Returns the [x, y] in the image that lies between the eyes of `alignment`. */
export function getEyeMidpoint(alignment: SimilarityTransform): Position {
  return alignment.mapToImage(constants.EYE_MIDPOINT);
}
