"""Selects the one unmasked face that a reference or a training photo must show."""

from enum import StrEnum

from tf_faceinpaint.detection.confidence import DEFAULT_MIN_SCORE, ScoredFace, score_face
from tf_faceinpaint.detection.face_segmenter import FaceDetection
from tf_faceinpaint.errors import InputError

#: A face that is at most this fraction of the largest face's width is in the background.
BACKGROUND_FACE_RATIO = 0.35
#: A less probable detection does not count as a second face.
MIN_FACE_PROBABILITY = 0.5


class RejectionReason(StrEnum):
    """Why a photo does not show one person's unmasked face. `prepare` reports the values as statuses."""

    NO_FACE = "no face"
    SEVERAL_FACES = "several faces"
    MASKED = "masked"


REFERENCE_ERROR_MESSAGES = {
    RejectionReason.NO_FACE: "no face found; a reference must show the person's bare face",
    RejectionReason.SEVERAL_FACES: "shows several faces; crop a reference to the one person",
    RejectionReason.MASKED: "its face is masked; a reference must show the person's bare face",
}


def select_probable_faces(faces: list[ScoredFace]) -> list[ScoredFace]:
    """Returns the faces that reach MIN_FACE_PROBABILITY or, if none does, the most probable unmasked one."""
    probable_faces = [face for face in faces if face.face_probability >= MIN_FACE_PROBABILITY]
    if probable_faces:
        return probable_faces
    unmasked_faces = [face for face in faces if face.face_mask is None]
    unmasked_faces.sort(key=lambda face: face.face_probability, reverse=True)
    return unmasked_faces[:1]


def select_unmasked_subject(
    detections: list[FaceDetection], photo_shape: tuple[int, ...]
) -> FaceDetection | RejectionReason:
    """Returns the one unmasked subject among `detections`, or why there is none. A doubtful face mask is ignored."""
    candidates = select_probable_faces([score_face(detection, photo_shape) for detection in detections])
    if not candidates:
        return RejectionReason.NO_FACE
    largest_scale = max(face.detection.alignment.scale for face in candidates)
    subjects = [face for face in candidates if face.detection.alignment.scale > BACKGROUND_FACE_RATIO * largest_scale]
    if len(subjects) > 1:
        return RejectionReason.SEVERAL_FACES
    if subjects[0].mask_probability >= DEFAULT_MIN_SCORE:
        return RejectionReason.MASKED
    return subjects[0].detection


def require_unmasked_subject(detections: list[FaceDetection], photo_shape: tuple[int, ...], name: str) -> FaceDetection:
    """Like `select_unmasked_subject`, but raises `InputError` for the reference `name` if there is none."""
    subject = select_unmasked_subject(detections, photo_shape)
    if isinstance(subject, RejectionReason):
        raise InputError(f"{name}: {REFERENCE_ERROR_MESSAGES[subject]}")
    return subject
