/** The detector: approximate alignments for every face of a photo, from one pass over an image pyramid. */

import { constants } from "../constants";
import { createAlignment } from "../geometry/alignment";
import { downsampleByHalving } from "../geometry/downsampling";
import { SimilarityTransform } from "../geometry/similarity-transform";
import type { Networks } from "../networks";
import { createImage, type FloatImage } from "../utils/float-image";
import { createPaddingImage } from "../utils/image";
import { addVectors, scaleVector } from "../utils/math";
import { remap, resizeImage } from "../utils/resampling";
import { getSize, type SourceImage } from "../utils/source-image";

/** A cell predicts a logit, an x and a y offset, a log width and a roll. */
const PREDICTION_LENGTH = 5;

/** A level's first row and end row on the canvas, and the transform from the canvas to the photo in those rows. */
interface PyramidLevel {
  top: number;
  bottom: number;
  transform: SimilarityTransform;
}

/** A possible face. */
export interface FaceProposal {
  logit: number;
  alignment: SimilarityTransform;
}

/** Returns the index of a cell's prediction in the network's output, which has the cells in groups of 2x2. */
function getPredictionOffset(row: number, column: number, canvasWidth: number): number {
  const groupIndex = ((row >> 1) * canvasWidth) / constants.DETECTOR_STRIDE + (column >> 1);
  const indexInGroup = 2 * (row & 1) + (column & 1);
  return (4 * groupIndex + indexInGroup) * PREDICTION_LENGTH;
}

function roundUpToStride(size: number): number {
  return Math.ceil(size / constants.DETECTOR_STRIDE) * constants.DETECTOR_STRIDE;
}

/** Resizes `image` bilinearly. Unlike `resizeImage`, this reads an `ImageData` without a conversion to float. */
function createBaseLevel(image: SourceImage, width: number, height: number): FloatImage {
  const scaleX = image.width / width;
  const scaleY = image.height / height;
  const coefficients = [(scaleX - 1) / 2, (scaleY - 1) / 2, scaleX, 0, 0, scaleY];
  return remap(image, { width, height, coefficients });
}

/** Returns an RGB canvas with the levels of `photo` stacked vertically, the first at `baseZoom`, and their layout. */
function buildPyramid(photo: ImageData, baseZoom: number): { canvas: FloatImage; levels: PyramidLevel[] } {
  const { DETECTOR_CELL_SIZE, DETECTOR_STRIDE } = constants;
  const shortSide = Math.min(photo.width, photo.height);
  const halved = downsampleByHalving(photo, 0.5 / baseZoom);
  const coveredSize = scaleVector(getSize(halved.image), 1 / halved.zoom); // Halving drops an odd row or column.
  const images: FloatImage[] = [];
  const levels: PyramidLevel[] = [];
  let top = DETECTOR_CELL_SIZE;
  let zoom = baseZoom;
  while (true) {
    const [width, height] = coveredSize.map((side) => Math.max(1, Math.round(side * zoom)));
    const previous = images.at(-1);
    images.push(previous ? resizeImage(previous, width, height, "area") : createBaseLevel(halved.image, width, height));
    const scale = Math.hypot(...coveredSize) / Math.hypot(width, height);
    const firstPixelCenter = (scale - 1) / 2;
    const translation = addVectors([firstPixelCenter, firstPixelCenter], [DETECTOR_CELL_SIZE, top], -scale);
    levels.push({ top, bottom: top + height, transform: new SimilarityTransform(translation, [scale, 0]) });
    top += height + DETECTOR_STRIDE;
    if (shortSide * zoom < constants.LAST_LEVEL_SIDE) break;
    zoom /= constants.PYRAMID_SCALE_STEP;
  }

  const canvasWidth = roundUpToStride(images[0].width + DETECTOR_STRIDE);
  const canvasHeight = roundUpToStride(top - DETECTOR_CELL_SIZE);
  const canvas = createPaddingImage(canvasWidth, canvasHeight);
  for (const [levelIndex, image] of images.entries())
    for (let y = 0; y < image.height; y++) {
      const canvasRow = levels[levelIndex].top + y;
      canvas.data.set(image.getRow(y), 3 * (canvasRow * canvasWidth + DETECTOR_CELL_SIZE));
    }
  return { canvas, levels };
}

/** Converts the five numbers that the cell at `row` and `column` predicts to a face in the photo. */
function decodeProposal(prediction: Float32Array, row: number, column: number, levels: PyramidLevel[]): FaceProposal {
  const { DETECTOR_CELL_SIZE, MIN_LEVEL_FACE_WIDTH, EYE_DISTANCE, FACE_WIDTH } = constants;
  const [logit, offsetX, offsetY, logWidth, roll] = prediction;
  const canvasPosition = scaleVector([column + 0.5 + offsetX, row + 0.5 + offsetY], DETECTOR_CELL_SIZE);
  const level = levels.find(({ bottom }) => canvasPosition[1] < bottom + DETECTOR_CELL_SIZE);
  const { transform } = level ?? levels[levels.length - 1];
  const canvasFaceWidth = Math.exp(logWidth) * 2 * MIN_LEVEL_FACE_WIDTH;
  const eyeDistance = (canvasFaceWidth * EYE_DISTANCE * transform.scale) / FACE_WIDTH;
  const eyeVector = scaleVector([Math.cos(roll), Math.sin(roll)], eyeDistance);
  return { logit, alignment: createAlignment(transform.mapToImage(canvasPosition), eyeVector) };
}

function isLocalMaximum(logits: FloatImage, row: number, column: number): boolean {
  const logit = logits.getValue(column, row);
  for (let y = row - 1; y <= row + 1; y++)
    for (let x = column - 1; x <= column + 1; x++) if (logits.getValue(x, y) > logit) return false;
  return true;
}

/** The detector network, which `compileNetwork` returns for each size of canvas. */
export class FaceDetector {
  constructor(private readonly compileNetwork: Networks["compileDetector"]) {}

  /** Returns proposals for faces at least `minFace` pixels wide, by descending logit. A face may have several. */
  async proposeFaces(photo: ImageData, minFace: number): Promise<FaceProposal[]> {
    const { DETECTOR_CELL_SIZE, MIN_DETECTOR_LOGIT, LARGE_FACE_LOGIT_BONUS } = constants;
    const { canvas, levels } = buildPyramid(photo, constants.MIN_LEVEL_FACE_WIDTH / minFace);
    const network = await this.compileNetwork(canvas.width, canvas.height);
    const [output] = await network.predict(canvas.data);
    const columnCount = canvas.width / DETECTOR_CELL_SIZE;
    const rowCount = canvas.height / DETECTOR_CELL_SIZE;
    const logits = createImage(columnCount, rowCount, (x, y) => output[getPredictionOffset(y, x, canvas.width)]);
    const proposals: FaceProposal[] = [];
    for (let row = 0; row < rowCount; row++)
      for (let column = 0; column < columnCount; column++) {
        if (logits.getValue(column, row) <= MIN_DETECTOR_LOGIT - LARGE_FACE_LOGIT_BONUS) continue;
        if (!isLocalMaximum(logits, row, column)) continue;
        const prediction = output.subarray(getPredictionOffset(row, column, canvas.width));
        const proposal = decodeProposal(prediction, row, column, levels);
        const faceWidth = proposal.alignment.scale * constants.FACE_WIDTH;
        if (faceWidth > Math.min(photo.width, photo.height) / 2) proposal.logit += LARGE_FACE_LOGIT_BONUS;
        if (proposal.logit > MIN_DETECTOR_LOGIT) proposals.push(proposal);
      }
    return proposals.sort((a, b) => b.logit - a.logit);
  }
}
