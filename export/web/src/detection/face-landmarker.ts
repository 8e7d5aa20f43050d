/** MediaPipe's 468 landmarks of an unmasked face. */

import { constants } from "../constants";
import { IDENTITY_TRANSFORM } from "../geometry/similarity-transform";
import type { Network } from "../networks";
import type { FloatImage } from "../utils/float-image";
import { createRange } from "../utils/math";

/** Shape (468, 3): x, y and depth, in pixels. */
export type Landmarks = number[][];

/** The face mesh `network`. */
export class FaceLandmarker {
  constructor(private readonly network: Network) {}

  /** Returns the landmarks in the pixels of `alignedFace`, which is RGB from 0 to 255 and may be an extended crop. */
  async predictLandmarks(alignedFace: FloatImage): Promise<Landmarks> {
    const zoom = constants.LANDMARKER_INPUT_SIZE / constants.LANDMARKER_CROP_SIDE;
    const transform = IDENTITY_TRANSFORM.translateAndScale(constants.LANDMARKER_CROP_CORNER, zoom);
    const crop = transform.warpToCrop(alignedFace, constants.LANDMARKER_INPUT_SIZE);
    const [, coordinates] = await this.network.predict(crop.multiplyAdd(1 / 255).data);
    return createRange(coordinates.length / 3).map((index) => {
      const position = transform.mapToImage([coordinates[3 * index], coordinates[3 * index + 1]]);
      const depth = coordinates[3 * index + 2] * transform.scale;
      return [...position, depth];
    });
  }
}
