/** Finds the faces of a photo: the detector proposes, the segmenter verifies, and duplicates are suppressed. */

import { constants } from "../constants";
import { getEyeMidpoint } from "../geometry/alignment";
import type { SimilarityTransform } from "../geometry/similarity-transform";
import type { Networks } from "../networks";
import { runWithArena } from "../utils/arena";
import type { Size } from "../utils/float-image";
import { subtractVectors } from "../utils/math";
import { getSize } from "../utils/source-image";
import { FaceDetector } from "./face-detector";
import { isMasked } from "./face-mask";
import { type FaceDetection, FaceSegmenter } from "./face-segmenter";

/** Whether `alignment` is that of `face` again, or of a part of it such as an eye or an ear. */
function isDuplicate(alignment: SimilarityTransform, face: SimilarityTransform): boolean {
  const { FACE_CENTER, DUPLICATE_DISTANCE, DUPLICATE_SCALE_RATIO } = constants;
  const distance = Math.hypot(...subtractVectors(alignment.mapToImage(FACE_CENTER), face.mapToImage(FACE_CENTER)));
  return distance < DUPLICATE_DISTANCE * face.scale && alignment.scale < DUPLICATE_SCALE_RATIO * face.scale;
}

/** Whether a detection has its eyes inside the photo, a plausible size, and high enough logits. */
function isAccepted({ alignment, faceLogit, detectorLogit }: FaceDetection, [width, height]: Size): boolean {
  const [x, y] = getEyeMidpoint(alignment);
  const isInPhoto = x >= 0 && x < width && y >= 0 && y < height;
  const faceWidth = alignment.scale * constants.FACE_WIDTH;
  const hasPlausibleSize = faceWidth > 0.6 * constants.MIN_FACE_WIDTH && faceWidth < 3 * Math.max(width, height);
  const combinedLogit = faceLogit + constants.DETECTOR_LOGIT_WEIGHT * detectorLogit;
  const isConfident = faceLogit > constants.MIN_SEGMENTER_LOGIT && combinedLogit > constants.MIN_COMBINED_LOGIT;
  return isInPhoto && hasPlausibleSize && isConfident;
}

/** Returns the width in pixels of the narrowest face to search for. The page always uses the default. */
function resolveMinFace(photoSize: Size): number {
  return Math.max(constants.MIN_FACE_WIDTH, constants.DEFAULT_MIN_FACE_FRACTION * Math.max(...photoSize));
}

/** The detector and the segmenter of `networks`. */
export class FaceDetectionPipeline {
  private readonly detector: FaceDetector;
  private readonly segmenter: FaceSegmenter;

  constructor(networks: Networks) {
    this.detector = new FaceDetector(networks.compileDetector);
    this.segmenter = new FaceSegmenter(networks.segmenter);
  }

  /** Returns the faces in `photo`, left to right. */
  async detectFaces(photo: ImageData): Promise<FaceDetection[]> {
    const photoSize = getSize(photo);
    const proposals = await runWithArena(() => this.detector.proposeFaces(photo, resolveMinFace(photoSize)));
    let faces: FaceDetection[] = [];
    for (const proposal of proposals) {
      if (faces.some((face) => isDuplicate(proposal.alignment, face.alignment))) continue;
      const requiredLogit = constants.MIN_COMBINED_LOGIT - constants.DETECTOR_LOGIT_WEIGHT * proposal.logit;
      const minLogit = Math.max(constants.MIN_REFINEMENT_LOGIT, requiredLogit - constants.MAX_REFINEMENT_LOGIT_GAIN);
      const detection = await this.segmenter.refineFace(photo, proposal.alignment, minLogit);
      detection.detectorLogit = proposal.logit;
      if (!isAccepted(detection, photoSize)) continue;
      if (faces.some((face) => isDuplicate(detection.alignment, face.alignment))) continue;
      // If a face contains another, the small one is its eye or ear, or the large one is the small one's body.
      const containedFaces = faces.filter((face) => isDuplicate(face.alignment, detection.alignment));
      if (containedFaces.every((face) => face.faceLogit < detection.faceLogit)) {
        faces = faces.filter((face) => !containedFaces.includes(face));
        faces.push(detection);
      }
    }
    for (const face of faces) await this.addUpsideDownLogit(photo, face);
    return faces.sort((a, b) => getEyeMidpoint(a.alignment)[0] - getEyeMidpoint(b.alignment)[0]);
  }

  /** Runs the segmenter once more on a face that seems masked: an upside-down face's hair resembles a mask. */
  private async addUpsideDownLogit(photo: ImageData, detection: FaceDetection): Promise<void> {
    if (!isMasked(detection, getSize(photo))) return;
    detection.upsideDownLogit = await this.segmenter.scoreUpsideDown(photo, detection.alignment);
  }
}
