/** The strokes of the brush and the eraser, which are the page's form of the user's hole mask. */

import { IDENTITY_TRANSFORM } from "../geometry/similarity-transform";
import type { Box, FloatImage } from "../utils/float-image";
import { clamp } from "../utils/math";

/** A polyline of [x, y] `points` with a `radius`, both in photo pixels. */
export interface BrushStroke {
  points: number[][];
  radius: number;
  isEraser: boolean;
}

/** Returns the box around a stroke in photo pixels, neither rounded nor clipped. */
export function computeStrokeBounds({ points, radius }: BrushStroke): Box {
  const xs = points.map((point) => point[0]);
  const ys = points.map((point) => point[1]);
  return [Math.min(...xs) - radius, Math.min(...ys) - radius, Math.max(...xs) + radius, Math.max(...ys) + radius];
}

/**
 * Draws a stroke in place on each of `masks`, which cover the same box of the photo with values from 0 to 1.
 *
 * A brush stroke is opaque for `dilationRadius` pixels beyond its radius, and fades over as many. An eraser stroke is
 * not dilated.
 */
export function drawStroke(
  { points, radius, isEraser }: BrushStroke,
  masks: FloatImage[],
  [boxLeft, boxTop]: Box,
  dilationRadius: number,
): void {
  const { width, height } = masks[0];
  const featherWidth = isEraser ? 1 : dilationRadius + 1;
  const outerRadius = radius + (isEraser ? 0 : dilationRadius) + featherWidth;
  const photoToBox = IDENTITY_TRANSFORM.translateAndScale([-boxLeft, -boxTop]);
  for (const [pointIndex, [endX, endY]] of points.entries()) {
    const [startX, startY] = points[Math.max(0, pointIndex - 1)];
    const segmentX = endX - startX;
    const segmentY = endY - startY;
    const squaredLength = segmentX * segmentX + segmentY * segmentY || 1;
    const segmentBox = [startX, startY, endX, endY];
    const [left, top, right, bottom] = photoToBox.computeBounds(segmentBox, [width, height], outerRadius + 1);
    for (let y = top; y < bottom; y++)
      for (let x = left; x < right; x++) {
        const offsetX = x + boxLeft - startX;
        const offsetY = y + boxTop - startY;
        const projection = clamp((offsetX * segmentX + offsetY * segmentY) / squaredLength, 0, 1);
        const distance = Math.sqrt((offsetX - projection * segmentX) ** 2 + (offsetY - projection * segmentY) ** 2);
        const alpha = clamp((outerRadius - distance) / featherWidth, 0, 1);
        const index = y * width + x;
        for (const { data } of masks)
          data[index] = isEraser ? Math.min(data[index], 1 - alpha) : Math.max(data[index], alpha);
      }
  }
}
