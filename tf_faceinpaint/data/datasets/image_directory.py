"""Directories of photos: flat, with a subdirectory for each person as in LFW, or written by `faceinpaint prepare`."""

import json
import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from tqdm import tqdm

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.attributes import ATTRIBUTES
from tf_faceinpaint.data.datasets.annotation_files import read_attributes
from tf_faceinpaint.data.datasets.face_record import UNKNOWN_ATTRIBUTES, FaceRecord, compress_rgb
from tf_faceinpaint.data.datasets.splits import assign_splits
from tf_faceinpaint.detection.detection_pipeline import FaceDetectionPipeline
from tf_faceinpaint.detection.subject_selection import RejectionReason, select_unmasked_subject
from tf_faceinpaint.errors import InputError
from tf_faceinpaint.generator_interface import IMAGE_SIZE
from tf_faceinpaint.image_io.decoding import decode_image
from tf_faceinpaint.image_io.file_discovery import list_images
from tf_faceinpaint.terminal import LogFunction
from tf_faceinpaint.utils.atomic_write import write_bytes

PREPARED_FORMAT_VERSION = 1
PREPARED_FILE_NAME = "prepared.json"
ATTRIBUTES_FILE_NAME = "attributes.csv"


def load_aligned_face(detection_pipeline: FaceDetectionPipeline, path: Path) -> Array | RejectionReason:
    """Returns the one unmasked face of the photo `path`, aligned as inference aligns it, or why there is none."""
    rgb = decode_image(path).to_rgb()
    subject = select_unmasked_subject(detection_pipeline(rgb), rgb.shape)
    if isinstance(subject, RejectionReason):
        return subject
    return subject.alignment.warp_to_crop(rgb, IMAGE_SIZE)


def create_prepared_directory(source_directory: Path, output_directory: Path) -> None:
    """Writes the format file to `output_directory`, and copies the attribute table of `source_directory` if valid."""
    attributes_path = source_directory / ATTRIBUTES_FILE_NAME
    if attributes_path.exists():
        read_attributes(attributes_path)
    description = {"format": PREPARED_FORMAT_VERSION, "side": IMAGE_SIZE}
    write_bytes(output_directory / PREPARED_FILE_NAME, json.dumps(description).encode())
    if attributes_path.exists():
        write_bytes(output_directory / ATTRIBUTES_FILE_NAME, attributes_path.read_bytes())


def is_prepared_directory(directory: Path) -> bool:
    """Whether `directory` holds aligned faces. Raises `InputError` if its format file is damaged or too new."""
    path = directory / PREPARED_FILE_NAME
    if not path.exists():
        return False
    try:
        version = json.loads(path.read_bytes())["format"]
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{path}: damaged ({error!r})") from error
    if version != PREPARED_FORMAT_VERSION:
        raise InputError(f"{path}: format {version} needs a newer tf_faceinpaint")
    return True


def align_photos(paths: Sequence[Path], log: LogFunction) -> dict[Path, bytes]:
    """Returns the aligned face of each usable photo of `paths` as a JPEG, and logs how many were rejected and why."""
    detection_pipeline = FaceDetectionPipeline()
    aligned_faces = {}
    status_counts = Counter[str]()
    for path in tqdm(paths, "aligning", unit="photo", disable=None, leave=False):
        try:
            face = load_aligned_face(detection_pipeline, path)
        except InputError as error:
            log(f"left out {error}")
            status_counts["failed"] += 1
            continue
        if isinstance(face, RejectionReason):
            status_counts[face] += 1
        else:
            status_counts["aligned"] += 1
            aligned_faces[path] = compress_rgb(face)
    if paths:
        log(f"{len(paths)} photos: {', '.join(f'{count} {status}' for status, count in status_counts.items())}")
    return aligned_faces


def normalize_relative_path(name: str) -> str:
    """Returns one spelling of the relative path `name` for every operating system."""
    return unicodedata.normalize("NFC", name.replace("\\", "/").removeprefix("./"))


def read_directory_attributes(directory: Path, names: Collection[str], log: LogFunction) -> dict[str, tuple[int, ...]]:
    """Returns the attribute table of `directory` by photo name, or nothing. It must list at least one of `names`."""
    path = directory / ATTRIBUTES_FILE_NAME
    if not path.exists():
        return {}
    attributes = {normalize_relative_path(name): row for name, row in read_attributes(path).items()}
    labelled_count = len(attributes.keys() & names)
    if not labelled_count:
        raise InputError(f"{path}: names none of the photos; give each its path below the folder")
    columns = [name for index, name in enumerate(ATTRIBUTES) if any(row[index] for row in attributes.values())]
    log(f"{ATTRIBUTES_FILE_NAME} labels {labelled_count} of {len(names)} photos, with {', '.join(columns)}")
    return attributes


def read_image_directory(
    directory: Path, log: LogFunction, excluded_directory: Path | None = None, max_count: int | None = None
) -> list[FaceRecord]:
    """Returns the faces of the first `max_count` photos below `directory`, outside `excluded_directory`.

    If the photos are in several directories, each subdirectory is one identity. Any other photo is its own identity.
    """
    is_prepared = is_prepared_directory(directory)
    paths = list_images(directory, excluded_directory)
    has_identity_directories = len({path.parent for path in paths}) > 1
    names = {}
    identities = {}
    for path in paths:
        name = normalize_relative_path(path.relative_to(directory).as_posix())
        names[path] = name.removesuffix(".png") if is_prepared else name
        parent_name = name.rpartition("/")[0]
        identities[path] = parent_name if has_identity_directories and parent_name else names[path]
    attributes = read_directory_attributes(directory, names.values(), log)
    splits = assign_splits(list(identities.values()))
    selected_paths = paths[:max_count]
    sources: Mapping[Path, Path | bytes]
    sources = {path: path for path in selected_paths} if is_prepared else align_photos(selected_paths, log)
    faces = []
    for path, source in sources.items():
        identity = identities[path]
        face_attributes = attributes.get(names[path], UNKNOWN_ATTRIBUTES)
        faces.append(FaceRecord(names[path], source, identity, splits[identity], face_attributes))
    return faces
