/** The operations on masks that Python has from OpenCV. A mask has one channel, and is 0 in the background. */

import { type Box, FloatImage } from "./float-image";
import { createRange } from "./math";
import { runKernel } from "./wasm-kernels";

// OpenCV's 3x3 chamfer approximation of the Euclidean distance.
const AXIAL_DISTANCE = 0.955;
const DIAGONAL_DISTANCE = 1.3693;
const INITIAL_DISTANCE = 1e6;

/** Returns a structuring element of ones, of shape (size, size). */
export function createSquareKernel(size: number): number[][] {
  return createRange(size).map(() => Array<number>(size).fill(1));
}

/** Returns the maximum of `mask` under `kernel` at each pixel. `anchor` is that pixel's x and y in `kernel`. */
export function dilateMask(
  mask: FloatImage,
  kernel: number[][],
  anchor = [kernel.length >> 1, kernel.length >> 1],
): FloatImage {
  const output = new FloatImage(mask.width, mask.height);
  const offsets = kernel.flatMap((row, y) => row.flatMap((isSet, x) => (isSet ? [x - anchor[0], y - anchor[1]] : [])));
  const inputs = [[mask.data], [Int32Array.from(offsets)]];
  runKernel("dilate", output.data, inputs, offsets.length / 2, mask.width, mask.height);
  return output;
}

/** Returns `1 - mask`, of the same shape. */
export function invertMask(mask: FloatImage): FloatImage {
  return mask.multiplyAdd(-1, 1);
}

/** Returns the smallest box around the nonzero pixels of a mask, or four zeros if there are none. */
export function computeBoundingBox({ width, height, data }: FloatImage): Box {
  let left = width;
  let top = height;
  let right = 0;
  let bottom = 0;
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++)
      if (data[y * width + x]) {
        left = Math.min(left, x);
        top = Math.min(top, y);
        right = Math.max(right, x + 1);
        bottom = y + 1;
      }
  return right ? [left, top, right, bottom] : [0, 0, 0, 0];
}

/** Returns each connected component of a mask, as the indices of its pixels in `data`. */
export function findConnectedComponents({ width, height, data }: FloatImage, connectivity: 4 | 8): number[][] {
  const unvisited = data.slice();
  const components: number[][] = [];
  for (let seedIndex = 0; seedIndex < unvisited.length; seedIndex++) {
    if (!unvisited[seedIndex]) continue;
    const component = [seedIndex];
    unvisited[seedIndex] = 0;
    // A breadth-first search: `component` is also the queue.
    for (const index of component) {
      const x = index % width;
      const y = (index - x) / width;
      for (let row = Math.max(0, y - 1); row <= Math.min(height - 1, y + 1); row++)
        for (let column = Math.max(0, x - 1); column <= Math.min(width - 1, x + 1); column++) {
          const neighborIndex = row * width + column;
          if (unvisited[neighborIndex] && (connectivity === 8 || column === x || row === y)) {
            unvisited[neighborIndex] = 0;
            component.push(neighborIndex);
          }
        }
    }
    components.push(component);
  }
  return components;
}

/** Returns the distance in pixels from each pixel of `mask` to the nearest background pixel. */
export function computeDistanceTransform(mask: FloatImage): FloatImage {
  const { width, height } = mask;
  const distances = mask.map((isInside) => (isInside ? INITIAL_DISTANCE : 0));
  const { data } = distances;
  for (const direction of [1, -1])
    for (let row = 0; row < height; row++)
      for (let column = 0; column < width; column++) {
        const scanIndex = row * width + column;
        const index = direction > 0 ? scanIndex : width * height - 1 - scanIndex;
        let distance = data[index];
        if (!distance) continue;
        const previousRowIndex = index - direction * width;
        if (column) distance = Math.min(distance, data[index - direction] + AXIAL_DISTANCE);
        if (row) distance = Math.min(distance, data[previousRowIndex] + AXIAL_DISTANCE);
        if (row && column) distance = Math.min(distance, data[previousRowIndex - direction] + DIAGONAL_DISTANCE);
        if (row && column < width - 1)
          distance = Math.min(distance, data[previousRowIndex + direction] + DIAGONAL_DISTANCE);
        data[index] = distance;
      }
  return distances;
}
