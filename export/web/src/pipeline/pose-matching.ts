/** Compares the head pose of a reference with that of the generated face. */

import { constants } from "../constants";
import type { Landmarks } from "../detection/face-landmarker";
import type { FloatImage } from "../utils/float-image";
import { sampleNearest } from "../utils/image";
import {
  addVectors,
  clamp,
  computeCrossProduct,
  computeDotProduct,
  scaleVector,
  subtractVectors,
  sumValues,
} from "../utils/math";
import type { Reference } from "./reference";

const AXES = [0, 1, 2];
const POLAR_ITERATION_COUNT = 20;

interface LandmarkFit {
  /** The reference's landmarks in the target's pose and pixels. */
  posedLandmarks: Landmarks;
  /** The out-of-plane rotation in degrees, from 0 to 180. */
  angle: number;
}

/** Returns the rotation nearest to the 3x3 `matrix`, by Newton's iteration for the polar decomposition. */
function computeNearestRotation(matrix: number[][]): number[][] {
  const norm = Math.hypot(...matrix.flat());
  let rows = matrix.map((row) => scaleVector(row, 1 / norm));
  for (let iteration = 0; iteration < POLAR_ITERATION_COUNT; iteration++) {
    const cofactors = AXES.map((axis) => computeCrossProduct(rows[(axis + 1) % 3], rows[(axis + 2) % 3]));
    const determinant = computeDotProduct(rows[0], cofactors[0]);
    rows = rows.map((row, axis) => scaleVector(addVectors(row, cofactors[axis], 1 / determinant), 0.5));
  }
  return rows;
}

/** Fits a 3D similarity transform from `source` to `target`, which is in the pixels of `holeMask` (Umeyama, 1991). */
function alignLandmarks(source: Landmarks, target: Landmarks, holeMask: FloatImage): LandmarkFit {
  const weights = target.map((point) => (sampleNearest(holeMask, point) ? constants.GENERATED_LANDMARK_WEIGHT : 1));
  const weightSum = sumValues(weights);
  const computeWeightedSum = (getValue: (index: number) => number) =>
    weights.reduce((sum, weight, index) => sum + weight * getValue(index), 0);
  const computeMean = (points: Landmarks) =>
    AXES.map((axis) => computeWeightedSum((index) => points[index][axis]) / weightSum);

  const sourceMean = computeMean(source);
  const targetMean = computeMean(target);
  const centeredSource = source.map((point) => subtractVectors(point, sourceMean));
  const covariance = AXES.map((row) =>
    AXES.map((column) =>
      computeWeightedSum((index) => (target[index][row] - targetMean[row]) * centeredSource[index][column]),
    ),
  );
  const rotation = computeNearestRotation(covariance);
  const sourceVariance = computeWeightedSum((index) => computeDotProduct(centeredSource[index], centeredSource[index]));
  const scale = computeDotProduct(rotation.flat(), covariance.flat()) / sourceVariance;
  const posedLandmarks = centeredSource.map((point) =>
    rotation.map((row, axis) => scale * computeDotProduct(row, point) + targetMean[axis]),
  );
  const angle = (Math.acos(clamp(rotation[2][2], -1, 1)) * 180) / Math.PI;
  return { posedLandmarks, angle };
}

/** Returns the fit to `target` of `reference` or of its mirror image, whichever has the closer pose. */
export function selectClosestPose(
  reference: Reference,
  target: Landmarks,
  holeMask: FloatImage,
): LandmarkFit & { isMirrored: boolean } {
  const [fit, mirroredFit] = reference.landmarks.map((source) => alignLandmarks(source, target, holeMask));
  const isMirrored = mirroredFit.angle + constants.MIRROR_PENALTY_DEGREES < fit.angle;
  return { ...(isMirrored ? mirroredFit : fit), isMirrored };
}
