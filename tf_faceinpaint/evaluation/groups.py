"""Who a face is grouped with, so that nobody is served worse unseen."""

import numpy as np

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.attributes import ATTRIBUTES
from tf_faceinpaint.data.face_statistics import compute_typology_angle, compute_yaw, detect_landmarks

GROUPS = {
    "sex": ("female", "male"),
    "age": ("older", "young"),
    "pose": ("frontal", "turned 10 to 25 degrees", "turned further"),
    "skin tone": ("dark", "medium", "light"),
}
TURNS, TONES = (10, 25), (10, 41)  # degrees between those groups


def groups_of(frame: Array, attributes: Array) -> dict[str, str]:
    mesh = detect_landmarks(frame)
    places = [
        *(attributes[ATTRIBUTES.index(name)] > 0 for name in ("male", "young")),
        np.searchsorted(TURNS, compute_yaw(mesh)),
        np.searchsorted(TONES, compute_typology_angle(frame, mesh)),
    ]
    return {kind: names[int(place)] for (kind, names), place in zip(GROUPS.items(), places, strict=True)}
