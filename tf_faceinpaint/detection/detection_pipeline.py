"""Finds the faces of a photo: the detector proposes, the segmenter verifies, and duplicates are suppressed."""

import math
from dataclasses import replace
from pathlib import Path

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.detection.face_detector import MIN_LEVEL_FACE_WIDTH, FaceDetector
from tf_faceinpaint.detection.face_mask import is_masked
from tf_faceinpaint.detection.face_segmenter import MIN_REFINEMENT_LOGIT, FaceDetection, FaceSegmenter
from tf_faceinpaint.errors import InputError
from tf_faceinpaint.geometry.alignment import FACE_WIDTH, get_eye_midpoint
from tf_faceinpaint.geometry.similarity_transform import SimilarityTransform
from tf_faceinpaint.utils.cpu_count import DEFAULT_THREAD_COUNT

#: The lowest `min_face`, in pixels.
MIN_FACE_WIDTH = 16
#: The default `min_face`, as a fraction of the photo's long side.
DEFAULT_MIN_FACE_FRACTION = 1 / 30
MAX_PYRAMID_BASE_PIXEL_COUNT = 25_000_000
# A detection duplicates a face if their centers are within `DUPLICATE_DISTANCE` pixels of that aligned face, and it
# is less than `DUPLICATE_SCALE_RATIO` times as large.
FACE_CENTER = 128 + 155j
DUPLICATE_DISTANCE = 65
DUPLICATE_SCALE_RATIO = 3
# A detection is accepted if face_logit > MIN_SEGMENTER_LOGIT and
# face_logit + DETECTOR_LOGIT_WEIGHT * detector_logit > MIN_COMBINED_LOGIT.
MIN_SEGMENTER_LOGIT = 1
DETECTOR_LOGIT_WEIGHT = 3
MIN_COMBINED_LOGIT = 3.5
#: How much refining an alignment can raise its face logit.
MAX_REFINEMENT_LOGIT_GAIN = 3.0


def is_duplicate(alignment: SimilarityTransform, face: SimilarityTransform) -> bool:
    """Whether `alignment` is that of `face` again, or of a part of it such as an eye or an ear."""
    center = alignment.translation + alignment.rotation_scale * FACE_CENTER
    distance = abs(center - face.translation - face.rotation_scale * FACE_CENTER)
    return distance < DUPLICATE_DISTANCE * face.scale and alignment.scale < DUPLICATE_SCALE_RATIO * face.scale


def is_accepted(detection: FaceDetection, photo_shape: tuple[int, ...]) -> bool:
    """Whether `detection` has its eyes inside the photo, a plausible size, and high enough logits."""
    height, width = photo_shape[:2]
    eye_midpoint = get_eye_midpoint(detection.alignment)
    is_in_photo = 0 <= eye_midpoint.real < width and 0 <= eye_midpoint.imag < height
    face_width = detection.alignment.scale * FACE_WIDTH
    has_plausible_size = 0.6 * MIN_FACE_WIDTH < face_width < 3 * max(width, height)
    combined_logit = detection.face_logit + DETECTOR_LOGIT_WEIGHT * detection.detector_logit
    is_confident = detection.face_logit > MIN_SEGMENTER_LOGIT and combined_logit > MIN_COMBINED_LOGIT
    return is_in_photo and has_plausible_size and is_confident


def resolve_min_face(min_face: float | None, photo_shape: tuple[int, ...]) -> float:
    """Returns `min_face` or its default. Raises `InputError` if it is too small for a photo of `photo_shape`."""
    height, width = photo_shape[:2]
    if min_face is None:
        min_face = max(MIN_FACE_WIDTH, DEFAULT_MIN_FACE_FRACTION * max(width, height))
    if not MIN_FACE_WIDTH <= min_face < math.inf:
        raise InputError(f"min_face must be finite and at least {MIN_FACE_WIDTH} px, not {min_face}")
    limit = MIN_LEVEL_FACE_WIDTH * (width * height / MAX_PYRAMID_BASE_PIXEL_COUNT) ** 0.5
    if min_face < limit:
        raise InputError(f"in a {width}x{height} photo min_face must be at least {math.ceil(limit)} px, not {min_face}")
    return min_face


class FaceDetectionPipeline:
    """A detector and a segmenter, each a bundled name or a model directory, on `threads` cores."""

    def __init__(
        self,
        detector: str | Path = "detector",
        segmenter: str | Path = "segmenter",
        threads: int = DEFAULT_THREAD_COUNT,
    ) -> None:
        self.detector = FaceDetector(detector, threads)
        self.segmenter = FaceSegmenter(segmenter, threads)

    def __call__(self, rgb: Array, min_face: float | None = None) -> list[FaceDetection]:
        """Returns the faces in the uint8 photo `rgb`, left to right. Some may be narrower than `min_face` pixels."""
        faces: list[FaceDetection] = []
        for detector_logit, proposed_alignment in self.detector(rgb, resolve_min_face(min_face, rgb.shape)):
            if any(is_duplicate(proposed_alignment, face.alignment) for face in faces):
                continue
            required_logit = MIN_COMBINED_LOGIT - DETECTOR_LOGIT_WEIGHT * detector_logit
            min_logit = max(MIN_REFINEMENT_LOGIT, required_logit - MAX_REFINEMENT_LOGIT_GAIN)
            detection = replace(self.segmenter(rgb, proposed_alignment, min_logit), detector_logit=detector_logit)
            if not is_accepted(detection, rgb.shape):
                continue
            if any(is_duplicate(detection.alignment, face.alignment) for face in faces):
                continue
            # If a face contains another, the small one is its eye or ear, or the large one is the small one's body.
            contained_faces = [face for face in faces if is_duplicate(face.alignment, detection.alignment)]
            if all(face.face_logit < detection.face_logit for face in contained_faces):
                faces = [face for face in faces if not is_duplicate(face.alignment, detection.alignment)]
                faces.append(detection)
        faces.sort(key=lambda face: get_eye_midpoint(face.alignment).real)
        return [self._add_upside_down_logit(rgb, face) for face in faces]

    def _add_upside_down_logit(self, rgb: Array, detection: FaceDetection) -> FaceDetection:
        """Runs the segmenter once more on a face that seems masked: an upside-down face's hair resembles a mask."""
        if not is_masked(detection, rgb.shape):
            return detection
        return replace(detection, upside_down_logit=self.segmenter.score_upside_down(rgb, detection.alignment))
