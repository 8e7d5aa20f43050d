/** Runs the stages for one hole: generation, tone matching, reference detail, grain and compositing. */

import { constants } from "../constants";
import type { FaceLandmarker } from "../detection/face-landmarker";
import type { Network } from "../networks";
import { getSize } from "../utils/source-image";
import { compositePatch, computeBlendBox, matchTone, resampleToPhoto } from "./blending";
import { transferReferenceDetail } from "./detail-transfer";
import { type Attributes, inpaintExtendedCrop } from "./generator-inference";
import { addGrain, findSmoothestSample } from "./grain-synthesis";
import type { Reference } from "./reference";
import type { InpaintRegion } from "./region-planner";

/** The caller's conditioning of a face. */
export interface InpaintOptions {
  reference?: Reference;
  attributes: Attributes;
  /** Standard normal values. An empty array gives the typical face. */
  latent: number[];
}

/** Edits `photo` in place, one hole at a time. */
export class InpaintingPipeline {
  constructor(
    private readonly generator: Network,
    private readonly landmarker: FaceLandmarker,
    private readonly photo: ImageData,
  ) {}

  /** Replaces the hole of `region`. */
  async inpaintRegion(region: InpaintRegion, { reference, attributes, latent }: InpaintOptions): Promise<void> {
    const { transform, cropHeight, hole } = region;
    const crop = transform.warpToCrop(this.photo, constants.IMAGE_SIZE, cropHeight);
    const holeMask = region.hidden.warpToMask(transform, constants.IMAGE_SIZE, cropHeight);
    const generated = await inpaintExtendedCrop(
      this.generator,
      crop,
      holeMask,
      attributes,
      latent,
      reference?.features,
    );
    const blendBox = computeBlendBox(holeMask);
    matchTone(generated, crop, holeMask, transform.interpolationMargin / transform.scale, blendBox);
    let patch = resampleToPhoto(generated, transform, hole.box, blendBox);
    if (reference) {
      const face = crop.map((value, index) => (holeMask.data[Math.floor(index / 3)] ? generated.data[index] : value));
      const landmarks = await this.landmarker.predictLandmarks(face);
      patch = transferReferenceDetail(patch, hole.box, transform, face, holeMask, landmarks, reference, attributes);
    }
    const sampleCenter = findSmoothestSample(crop, holeMask, generated, transform, getSize(this.photo));
    if (sampleCenter) addGrain(patch, this.photo, transform, sampleCenter);
    compositePatch(this.photo, hole, patch);
  }
}
