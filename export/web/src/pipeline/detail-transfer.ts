/** Copies the reference's own nose, mouth and skin into the generated face, at the photo's resolution. */

import { constants } from "../constants";
import type { Landmarks } from "../detection/face-landmarker";
import { downsampleByHalving } from "../geometry/downsampling";
import type { Position, SimilarityTransform } from "../geometry/similarity-transform";
import { applyGaussianBlur } from "../utils/filtering";
import { type Box, FloatImage, multiplyImages, type Size } from "../utils/float-image";
import { featherMask, rasterizeConvexHull, sampleNearest } from "../utils/image";
import { addVectors, clamp, subtractVectors, type Vector } from "../utils/math";
import { invertMask } from "../utils/morphology";
import { remap, resizeImage } from "../utils/resampling";
import { getSize } from "../utils/source-image";
import type { Attributes } from "./generator-inference";
import { selectClosestPose } from "./pose-matching";
import type { Reference } from "./reference";
import { computeRelighting } from "./relighting";

/** Returns three sums for each cell of `field`: of the bilinearly weighted x and y residuals, and of their weights. */
function accumulateResiduals(field: FloatImage, cellPoints: Position[], displacements: Vector[]): FloatImage {
  const positions = new FloatImage(cellPoints.length, 1, 2, Float32Array.from(cellPoints.flat()));
  const fitted = remap(field, positions).data;
  const sums = new FloatImage(field.width, field.height, 3);
  for (const [index, [x, y]] of cellPoints.entries()) {
    const residualX = displacements[index][0] - fitted[2 * index];
    const residualY = displacements[index][1] - fitted[2 * index + 1];
    for (const [[cornerX, cornerY]] of constants.CELL_CORNER_OFFSETS) {
      const offset = 3 * ((Math.floor(y) + cornerY) * field.width + Math.floor(x) + cornerX);
      const weightX = cornerX ? x % 1 : 1 - (x % 1);
      const weightY = cornerY ? y % 1 : 1 - (y % 1);
      const weight = weightX * weightY;
      sums.data[offset] += weight * residualX;
      sums.data[offset + 1] += weight * residualY;
      sums.data[offset + 2] += weight;
    }
  }
  return sums;
}

/** Returns a smooth field of shape (height, width, 2) that approximates `displacements` at `points`. */
function interpolateFlowField(points: Position[], displacements: Vector[], [width, height]: Size): FloatImage {
  const { COARSE_CELL_SIZE } = constants;
  let field = new FloatImage(width / COARSE_CELL_SIZE, height / COARSE_CELL_SIZE, 2);
  const fieldSize = getSize(field);
  const firstCellCenter = (COARSE_CELL_SIZE - 1) / 2;
  const cellPoints = points.map((point) =>
    point.map((value, axis) => clamp((value - firstCellCenter) / COARSE_CELL_SIZE, 0, fieldSize[axis] - 1.001)),
  );
  for (const [sigma, minDensity] of constants.FLOW_PASSES) {
    const sums = accumulateResiduals(field, cellPoints, displacements);
    const blurred = applyGaussianBlur(sums, sigma, "constant").data;
    field = field.map((value, index) => {
      const cellIndex = index >> 1;
      return value + blurred[index + cellIndex] / (blurred[3 * cellIndex + 2] + minDensity);
    });
  }
  return resizeImage(field, width, height);
}

/** Returns each pixel's x and y plus `flow`, of shape (height, width, 2). If `isMirrored`, x counts from the right. */
function createSourceMap(flow: FloatImage, isMirrored: boolean): FloatImage {
  const { width } = flow;
  return flow.map((displacement, index) => {
    const pixelIndex = index >> 1;
    const isY = index & 1;
    if (isY) return displacement + Math.floor(pixelIndex / width);
    const x = displacement + (pixelIndex % width);
    return isMirrored ? width - 1 - x : x;
  });
}

/** Returns a mask that is 0 in the regions that the set `attributes` control, and 1 elsewhere. */
function computeUnconstrainedMask(landmarks: Landmarks, attributes: Attributes, [width, height]: Size): FloatImage {
  let mask = new FloatImage(width, height);
  mask.data.fill(1);
  for (const [name, landmarkIndices] of Object.entries(constants.ATTRIBUTE_REGION_LANDMARKS)) {
    if (!attributes[name]) continue;
    const regionLandmarks = landmarkIndices.map((index) => landmarks[index]);
    const region = rasterizeConvexHull(regionLandmarks, width, height);
    mask = multiplyImages(mask, invertMask(region));
  }
  return mask;
}

/**
 * Returns the reference's full-resolution pixels for the photo's `box`.
 *
 * `sourceMap` gives the position in the reference's crop for each pixel of the crop of `transform`.
 */
function sampleReferenceDetail(
  reference: Reference,
  sourceMap: FloatImage,
  transform: SimilarityTransform,
  box: Box,
): FloatImage {
  const detail = downsampleByHalving(reference.detail, reference.zoom / transform.scale / constants.MAX_WARP_SCALE);
  const zoom = reference.zoom * detail.zoom;
  const cropDetailMap = sourceMap.multiplyAdd(zoom, (zoom - 1) / 2);
  const detailMap = transform.warpToImage(cropDetailMap, box, "linear", "replicate");
  return remap(detail.image, detailMap, "cubic");
}

/**
 * Returns an image of the shape and range of `patch`, with the detail of `reference` blended in.
 *
 * @param patch RGB from 0 to 255: the generated pixels of the photo's `box`.
 * @param transform Of the crop that the next three arguments describe.
 * @param face The RGB crop with its hole filled.
 * @param holeMask 1 in the hole.
 * @param landmarks Of `face`.
 * @param attributes The regions of those that are set stay the generator's.
 */
export function transferReferenceDetail(
  patch: FloatImage,
  box: Box,
  transform: SimilarityTransform,
  face: FloatImage,
  holeMask: FloatImage,
  landmarks: Landmarks,
  reference: Reference,
  attributes: Attributes,
): FloatImage {
  const { MAX_TRANSFER_ANGLE, FULL_TRANSFER_ANGLE } = constants;
  const { posedLandmarks, angle, isMirrored } = selectClosestPose(reference, landmarks, holeMask);
  const referenceLandmarks = reference.landmarks[isMirrored ? 1 : 0];
  const strength = Math.min(1, (MAX_TRANSFER_ANGLE - angle) / (MAX_TRANSFER_ANGLE - FULL_TRANSFER_ANGLE));
  if (Number.isNaN(strength) || strength <= 0) return patch;
  const faceRegion = rasterizeConvexHull(landmarks, holeMask.width, holeMask.height);
  const unconstrained = computeUnconstrainedMask(landmarks, attributes, getSize(holeMask));

  // The outline and the visible parts keep the photo's shape, and the middle of the hole takes the reference's.
  // A partial transfer keeps the generated shape, or the face would have two mouths.
  const shapeRegion = multiplyImages(multiplyImages(faceRegion, holeMask), unconstrained);
  const shapeWeightMap = featherMask(shapeRegion, constants.SHAPE_FEATHER);
  const points = landmarks.map((landmark, index) => {
    const shapeWeight = sampleNearest(shapeWeightMap, landmark) * strength ** 4;
    return addVectors(landmark.slice(0, 2), subtractVectors(posedLandmarks[index], landmark), shapeWeight);
  });
  const displacements = points.map((point, index) => subtractVectors(referenceLandmarks[index].slice(0, 2), point));
  const flow = interpolateFlowField(points, displacements, getSize(holeMask));
  const sourceMap = createSourceMap(flow, isMirrored);

  const unoccluded = remap(reference.skinProbability, sourceMap, "linear", "constant").binarize(0.5);
  const outlineWeights = featherMask(faceRegion, constants.FACE_OUTLINE_FEATHER);
  const occlusionWeights = featherMask(multiplyImages(unoccluded, unconstrained), constants.OCCLUSION_FEATHER);
  const weights = multiplyImages(outlineWeights, occlusionWeights);

  const warpedReference = remap(reference.crop, sourceMap, "linear", "constant");
  const relighting = computeRelighting(face, warpedReference, weights);
  const cellTransform = transform.translateAndScale([0, 0], 1 / constants.COARSE_CELL_SIZE);
  const gain = cellTransform.warpToImage(relighting.gain, box, "linear", "replicate").data;
  const offset = cellTransform.warpToImage(relighting.offset, box, "linear", "replicate").data;

  const detail = sampleReferenceDetail(reference, sourceMap, transform, box).data;
  const cropAlpha = multiplyImages(weights, featherMask(holeMask, constants.SEAM_FEATHER));
  const alpha = transform.warpToImage(cropAlpha, box).data;
  return patch.map((intensity, index) => {
    const relitDetail = Math.min(255, detail[index] * gain[index] + offset[index]);
    return intensity + strength * alpha[Math.floor(index / 3)] * (relitDetail - intensity);
  });
}
