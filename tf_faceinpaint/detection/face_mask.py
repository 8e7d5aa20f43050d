"""Decides from the segmenter's logits whether a face wears a mask, and outlines that mask."""

import cv2
import numpy as np

from tf_faceinpaint.array_types import Array, get_box_slices
from tf_faceinpaint.detection.face_segmenter import ROI_SIZE, FaceDetection
from tf_faceinpaint.generator_interface import IMAGE_SIZE
from tf_faceinpaint.geometry.similarity_transform import IDENTITY_TRANSFORM, to_points

#: The lips and the chin, in the aligned face.
MOUTH_BOX = (100, 172, 156, 232)
# A face is masked if positive logits cover this fraction of `MOUTH_BOX`, and this many pixels of the aligned face.
MIN_MOUTH_COVERAGE = 0.45
MIN_MASK_AREA = 3000
#: The outline includes pixels above this logit.
MASK_LOGIT_THRESHOLD = -0.7
#: A strap may be disconnected from the mask's body. Components beyond this dilation of the body are other objects.
STRAP_SEARCH_KERNEL = np.ones((37, 37), np.uint8)


def find_pixels_in_photo(detection: FaceDetection, photo_shape: tuple[int, ...]) -> Array:
    """Returns a boolean array that is true where the ROI of `detection` lies inside the photo."""
    height, width = photo_shape[:2]
    photo_corners = np.array([0, width, width + 1j * height, 1j * height]) - (0.5 + 0.5j)
    roi_corners = IDENTITY_TRANSFORM.relative_to(detection.roi).map_to_image(photo_corners)
    polygon = np.round(to_points(roi_corners)).astype(np.int32)
    return cv2.fillConvexPoly(np.zeros(detection.mask_logits.shape, np.uint8), polygon, (1,)) > 0


def is_masked(detection: FaceDetection, photo_shape: tuple[int, ...]) -> bool:
    """Whether a face mask of a plausible size covers the mouth. Only pixels inside the photo count."""
    is_in_photo = find_pixels_in_photo(detection, photo_shape)
    is_covered = is_in_photo & (detection.mask_logits > 0)
    face_to_roi = detection.alignment.relative_to(detection.roi)
    mouth = get_box_slices(face_to_roi.compute_bounds(MOUTH_BOX, is_covered.shape))
    covers_mouth = np.count_nonzero(is_covered[mouth]) >= MIN_MOUTH_COVERAGE * np.count_nonzero(is_in_photo[mouth])
    area = np.count_nonzero(is_covered) * (IMAGE_SIZE / ROI_SIZE) ** 2
    return bool(covers_mouth and area >= MIN_MASK_AREA)


def segment_face_mask(detection: FaceDetection, photo_shape: tuple[int, ...]) -> Array | None:
    """Returns a uint8 array that is 255 on the face mask and its straps in the ROI, or None for an unmasked face."""
    if not is_masked(detection, photo_shape):
        return None
    candidates = (detection.mask_logits > MASK_LOGIT_THRESHOLD).view(np.uint8)
    label_count, labels, statistics, _ = cv2.connectedComponentsWithStats(candidates)
    body_label = 1 + np.argmax(statistics[1:, cv2.CC_STAT_AREA])
    body = (labels == body_label).view(np.uint8)
    nearby_labels = labels[cv2.dilate(body, STRAP_SEARCH_KERNEL) > 0]
    is_kept_label = np.bincount(nearby_labels, minlength=label_count) > 0
    is_kept_label[0] = False  # The background.
    components = is_kept_label.take(np.asarray(labels, np.int32)).view(np.uint8)
    outlines, _ = cv2.findContours(components, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    return cv2.drawContours(np.zeros_like(body), outlines, -1, (255,), -1)
