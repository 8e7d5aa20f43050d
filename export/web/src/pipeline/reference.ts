/** A reference photo, reduced to what the generator and the detail transfer need. */

import { constants } from "../constants";
import type { FaceLandmarker, Landmarks } from "../detection/face-landmarker";
import type { FaceDetection } from "../detection/face-segmenter";
import type { Network, Tensors } from "../networks";
import { type FloatImage, flipHorizontally, multiplyImages } from "../utils/float-image";
import { normalizeImage } from "../utils/image";
import { clamp, sigmoid } from "../utils/math";
import { getSize } from "../utils/source-image";

export interface Reference {
  /** The generator's encoding of the aligned face. */
  features: Tensors;
  /** The extended crop, of shape (`EXTENDED_CROP_HEIGHT`, `IMAGE_SIZE`, 3), from 0 to 255. */
  crop: FloatImage;
  /** The same crop at about the photo's resolution. */
  detail: FloatImage;
  /** Pixels of `detail` per pixel of `crop`. */
  zoom: number;
  /** For each pixel of `crop`, the probability that it shows the face, unoccluded. */
  skinProbability: FloatImage;
  /** Of `crop`, and of its mirror image. */
  landmarks: [Landmarks, Landmarks];
}

/** Returns the reference for the face `detection` in `photo`, encoded by `generator`. */
export async function createReference(
  photo: ImageData,
  detection: FaceDetection,
  landmarker: FaceLandmarker,
  generator: Network,
): Promise<Reference> {
  const { alignment } = detection;
  const width = constants.IMAGE_SIZE;
  const height = constants.EXTENDED_CROP_HEIGHT;
  const crop = alignment.warpToCrop(photo, width, height);
  const zoom = clamp(Math.round(alignment.scale), 1, constants.MAX_DETAIL_ZOOM);
  const detail = alignment.translateAndScale([0, 0], zoom).warpToCrop(photo, width * zoom, height * zoom);

  const roiSkinProbability = detection.skinLogits.map(sigmoid);
  const cropToRoi = alignment.relativeTo(detection.roi);
  const cropSkinProbability = cropToRoi.warpToCrop(roiSkinProbability, width, height, "constant");
  const isInPhoto = alignment.findPixelsInImage(getSize(photo), width, height);
  const skinProbability = multiplyImages(isInPhoto, cropSkinProbability);

  const alignedFace = crop.sliceRows(0, constants.IMAGE_SIZE);
  const features = await generator.run("encode", { reference: normalizeImage(alignedFace).data });
  const landmarks = await landmarker.predictLandmarks(crop);
  const mirroredLandmarks = await landmarker.predictLandmarks(flipHorizontally(crop));
  return { features, crop, detail, zoom, skinProbability, landmarks: [landmarks, mirroredLandmarks] };
}
