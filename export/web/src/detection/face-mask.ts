/** Decides from the segmenter's logits whether a face wears a mask, and outlines that mask. */

import { constants } from "../constants";
import { FloatImage, multiplyImages, type Size } from "../utils/float-image";
import { dilateMask, findConnectedComponents, invertMask } from "../utils/morphology";
import { cropImage, getSize } from "../utils/source-image";
import type { FaceDetection } from "./face-segmenter";

/** Returns whether a face mask of a plausible size covers the mouth. Only pixels inside the photo count. */
export function isMasked({ alignment, roi, maskLogits }: FaceDetection, photoSize: Size): boolean {
  const isInPhoto = roi.findPixelsInImage(photoSize, constants.ROI_SIZE, constants.ROI_SIZE);
  const isCovered = multiplyImages(isInPhoto, maskLogits.binarize(0));
  const mouthBox = alignment.relativeTo(roi).computeBounds(constants.MOUTH_BOX, getSize(isCovered));
  const mouthArea = cropImage(isInPhoto, mouthBox).computeSum();
  const coveredMouthArea = cropImage(isCovered, mouthBox).computeSum();
  const area = isCovered.computeSum() * (constants.IMAGE_SIZE / constants.ROI_SIZE) ** 2;
  return coveredMouthArea >= constants.MIN_MOUTH_COVERAGE * mouthArea && area >= constants.MIN_MASK_AREA;
}

function addComponent(mask: FloatImage, component: number[]): void {
  for (const index of component) mask.data[index] = 1;
}

/** Adds to `faceMask` those of `components` that touch its dilation by `STRAP_SEARCH_KERNEL`. */
function addStraps(faceMask: FloatImage, components: number[][]): void {
  // The kernel is a full square, so a row and then a column give the same dilation.
  const radius = constants.STRAP_SEARCH_KERNEL.length >> 1;
  const rowKernel = [constants.STRAP_SEARCH_KERNEL[0]];
  const columnKernel = constants.STRAP_SEARCH_KERNEL.map(() => [1]);
  const dilatedRows = dilateMask(faceMask, rowKernel, [radius, 0]);
  const searchRegion = dilateMask(dilatedRows, columnKernel, [0, radius]);
  for (const component of components)
    if (component.some((index) => searchRegion.data[index] > 0)) addComponent(faceMask, component);
}

/** Sets `mask` to 1 in each background component that does not touch the border. */
function fillEnclosedBackground(mask: FloatImage): void {
  const { width, height } = mask;
  const isOnBorder = (index: number) => index < width || index >= width * (height - 1) || (index + 1) % width < 2;
  for (const component of findConnectedComponents(invertMask(mask), 4))
    if (!component.some(isOnBorder)) addComponent(mask, component);
}

/** Returns a mask of the ROI that is 1 on the face mask and its straps, or null for an unmasked face. */
export function segmentFaceMask(detection: FaceDetection, photoSize: Size): FloatImage | null {
  if (!isMasked(detection, photoSize)) return null;
  const candidates = detection.maskLogits.binarize(constants.MASK_LOGIT_THRESHOLD);
  const components = findConnectedComponents(candidates, 8);
  components.sort((a, b) => b.length - a.length);
  const [body, ...smallerComponents] = components;
  const faceMask = new FloatImage(constants.ROI_SIZE, constants.ROI_SIZE);
  addComponent(faceMask, body);
  if (smallerComponents.length) addStraps(faceMask, smallerComponents);
  fillEnclosedBackground(faceMask);
  return faceMask;
}
