/** Divides face masks and brush strokes into generator passes: one for each face that has either, then square crops. */

import { constants } from "../constants";
import { createBoxTransform, IDENTITY_TRANSFORM, type SimilarityTransform } from "../geometry/similarity-transform";
import { type Box, createImage, FloatImage, type Size } from "../utils/float-image";
import { type BrushStroke, computeStrokeBounds, drawStroke } from "./brush-stroke";
import { Hole } from "./hole-mask";

/** One pass of the generator. */
export interface InpaintRegion {
  /** Of the crop that the generator sees, which is `IMAGE_SIZE` wide. */
  transform: SimilarityTransform;
  cropHeight: number;
  /** The pixels that this pass replaces. */
  hole: Hole;
  /** The pixels that the generator must not read: `hole`, and nearby ones that a later pass replaces. */
  hidden: Hole;
  /** Undefined for a square crop. */
  faceIndex?: number;
}

/** A region before the strokes are assigned to it. */
interface PlannedCrop extends Omit<InpaintRegion, "hole" | "hidden"> {
  faceMaskHole: Hole | null;
}

function getCropBox({ cropHeight }: PlannedCrop): Box {
  return [0, 0, constants.IMAGE_SIZE, cropHeight];
}

/** Whether a point of `stroke` lies in the box of the face with `alignment`. */
function overlapsFace(stroke: BrushStroke, alignment: SimilarityTransform): boolean {
  return stroke.points.some(([x, y]) => alignment.isInCropBox(constants.FACE_BOX, x, y));
}

/** Whether the square around each point of a stroke lies in `crop`. */
function containsStroke(crop: PlannedCrop, { points, radius }: BrushStroke): boolean {
  const cropBox = getCropBox(crop);
  const offsets = [-radius, radius];
  return points.every(([x, y]) =>
    offsets.every((offsetX) =>
      offsets.every((offsetY) => crop.transform.isInCropBox(cropBox, x + offsetX, y + offsetY)),
    ),
  );
}

/** Whether `stroke`, dilated and feathered by `dilationRadius`, may touch `box`. */
function overlapsBox(stroke: BrushStroke, box: Box, dilationRadius: number): boolean {
  const bounds = computeStrokeBounds(stroke);
  return [0, 1].every((axis) => {
    const start = bounds[axis] - 2 * dilationRadius - 1;
    const end = bounds[axis + 2] + 2 * dilationRadius + 1;
    return start < box[axis + 2] && end > box[axis];
  });
}

/** Assigns each pixel of `strokes` to one region of a photo of `photoSize`. */
export class RegionPlanner {
  private readonly crops: PlannedCrop[] = [];

  /** @param faceMaskHoles The hole for each of `alignments`, or null if that face is unmasked or keeps its mask. */
  constructor(
    alignments: SimilarityTransform[],
    faceMaskHoles: (Hole | null)[],
    private readonly strokes: BrushStroke[],
    private readonly photoSize: Size,
  ) {
    const brushStrokes = strokes.filter((stroke) => !stroke.isEraser);
    for (const [faceIndex, transform] of alignments.entries()) {
      const faceMaskHole = faceMaskHoles[faceIndex];
      if (faceMaskHole || brushStrokes.some((stroke) => overlapsFace(stroke, transform)))
        this.crops.push({ transform, cropHeight: constants.EXTENDED_CROP_HEIGHT, faceIndex, faceMaskHole });
    }
    for (const stroke of brushStrokes)
      if (!this.crops.some((crop) => containsStroke(crop, stroke))) this.crops.push(this.planSquare(stroke));
  }

  /** Yields each region that has a pixel to replace: those of faces first, then the squares. */
  *planRegions(): Generator<InpaintRegion> {
    for (const cropIndex of this.crops.keys()) {
      const region = this.assignRegion(cropIndex);
      if (region) yield region;
    }
  }

  /** Returns a square crop of twice the size of `stroke`. */
  private planSquare(stroke: BrushStroke): PlannedCrop {
    const [left, top, right, bottom] = computeStrokeBounds(stroke);
    const minSide = Math.min(constants.IMAGE_SIZE, ...this.photoSize);
    const side = Math.max(2 * Math.max(right - left, bottom - top), minSide);
    const corner = [Math.floor((left + right - side) / 2), Math.floor((top + bottom - side) / 2)];
    const transform = IDENTITY_TRANSFORM.translateAndScale(corner, constants.IMAGE_SIZE / side);
    return { transform, cropHeight: constants.IMAGE_SIZE, faceMaskHole: null };
  }

  /** Returns the index of the first crop with the photo's pixel on its face, or else anywhere in it, or else -1. */
  private findCropIndex(x: number, y: number): number {
    const faceCropIndex = this.crops.findIndex(
      (crop) => crop.faceIndex !== undefined && crop.transform.isInCropBox(constants.FACE_BOX, x, y),
    );
    if (faceCropIndex >= 0) return faceCropIndex;
    return this.crops.findIndex((crop) => crop.transform.isInCropBox(getCropBox(crop), x, y));
  }

  /** Returns the region of the crop at `cropIndex`, or null if its hole is empty. */
  private assignRegion(cropIndex: number): InpaintRegion | null {
    const crop = this.crops[cropIndex];
    const { transform, faceMaskHole } = crop;
    const box = transform.computeBounds(getCropBox(crop), this.photoSize, 2 * transform.scale + 2);
    const radius = Math.max(constants.MIN_DEFAULT_DILATION_RADIUS, constants.DEFAULT_DILATION_RADIUS * transform.scale);
    if (faceMaskHole && !this.strokes.some((stroke) => overlapsBox(stroke, box, radius)))
      return { ...crop, hole: faceMaskHole, hidden: faceMaskHole };

    const [left, top, right, bottom] = box;
    const width = right - left;
    const height = bottom - top;
    const faceMaskAlpha = faceMaskHole
      ? createBoxTransform(faceMaskHole.box).warpToImage(faceMaskHole.alpha, box)
      : new FloatImage(width, height);
    const brushAlpha = new FloatImage(width, height);
    for (const stroke of this.strokes)
      drawStroke(stroke, stroke.isEraser ? [faceMaskAlpha, brushAlpha] : [brushAlpha], box, radius);
    const cropIndices = createImage(width, height, (x, y) =>
      brushAlpha.getValue(x, y) ? this.findCropIndex(x + left, y + top) : -1,
    ).data;

    const createHole = (lastCropIndex: number) => {
      const alpha = faceMaskAlpha.map((value, index) => {
        const isAssigned = cropIndices[index] >= cropIndex && cropIndices[index] <= lastCropIndex;
        return Math.max(value, isAssigned ? brushAlpha.data[index] : 0);
      });
      return new Hole(box, alpha);
    };
    const hole = createHole(cropIndex);
    if (!hole.alpha.data.some((alpha) => alpha > 0)) return null;
    return { ...crop, hole, hidden: createHole(this.crops.length - 1) };
  }
}
