"""The public class."""

import hashlib
import threading
from collections.abc import Mapping, Sequence
from dataclasses import replace
from numbers import Integral, Real
from pathlib import Path

import numpy as np

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.attributes import encode_attributes
from tf_faceinpaint.detection.confidence import DEFAULT_MIN_SCORE, ScoredFace, detect_scored_faces
from tf_faceinpaint.detection.detection_pipeline import FaceDetectionPipeline
from tf_faceinpaint.detection.face_landmarker import FaceLandmarker
from tf_faceinpaint.detection.subject_selection import require_unmasked_subject
from tf_faceinpaint.errors import InputError
from tf_faceinpaint.generator_interface import IMAGE_SIZE, Runtime, sample_latent
from tf_faceinpaint.geometry.alignment import EXTENDED_CROP_HEIGHT, FACE_BOX
from tf_faceinpaint.geometry.similarity_transform import IDENTITY_TRANSFORM, SimilarityTransform
from tf_faceinpaint.image_io.decoded_image import DecodedImage
from tf_faceinpaint.image_io.decoding import Source, decode_image, describe_source, get_source_path
from tf_faceinpaint.image_io.mask_decoding import check_hole_fraction, decode_hole_mask
from tf_faceinpaint.pipeline.hole_mask import Hole, create_face_mask_hole
from tf_faceinpaint.pipeline.inpainting_pipeline import InpaintingPipeline, InpaintOptions
from tf_faceinpaint.pipeline.reference import Reference, create_reference
from tf_faceinpaint.pipeline.region_planner import InpaintRegion, RegionPlanner, overlaps_face
from tf_faceinpaint.result import Face, Result, Status
from tf_faceinpaint.runtimes.factory import open_runtime
from tf_faceinpaint.utils.cpu_count import DEFAULT_THREAD_COUNT
from tf_faceinpaint.utils.image import PADDING_VALUE, normalize_image

References = Source | Reference | Sequence[Source | Reference] | None
Attributes = Mapping[str, bool | None] | None

REFERENCE_CACHE_SIZE = 8
MAX_DILATION_RADIUS = 500


class Inpainter:
    """Removes face masks and fills holes in faces. The new face is invented: it identifies no one.

    Create one and reuse it. Threads may share it; each network serves one thread at a time. A photo is a path, bytes,
    a PIL image, or a uint8 or uint16 array of shape (height, width, channels), and is never modified.

    Args:
        model: The generator: a bundled name, a model directory, an export, or a TF Serving address.
        detector: A bundled name or a model directory.
        segmenter: A bundled name or a model directory.
        threads: The number of cores that each network runs on.

    Raises:
        InputError: A model cannot be loaded. The methods raise it for any argument that cannot be used.
    """

    def __init__(
        self,
        model: str | Path | Runtime = "mobile",
        *,
        detector: str | Path = "detector",
        segmenter: str | Path = "segmenter",
        threads: int = DEFAULT_THREAD_COUNT,
    ) -> None:
        if threads < 1:
            raise InputError(f"threads must be 1 or more, not {threads}")
        self._runtime = open_runtime(model, threads)
        self._detection_pipeline = FaceDetectionPipeline(detector, segmenter, threads)
        self._landmarker = FaceLandmarker()
        self._reference_cache: dict[tuple[object, ...], Reference] = {}
        self._reference_cache_lock = threading.Lock()

    def unmask(
        self,
        photo: Source,
        reference: References = None,
        attributes: Attributes = None,
        seed: int | None = None,
        face: int | None = None,
        likeness: bool | None = None,
        *,
        min_face: float | None = None,
        min_score: float = DEFAULT_MIN_SCORE,
    ) -> Result:
        """Replaces the face mask of each masked face with a generated face.

        Args:
            photo: The photo to edit.
            reference: One or several unmasked photos of the person, or results of `load_reference`.
            attributes: Names from `ATTRIBUTES` and their values, such as `{"smiling": False}`.
            seed: Selects another plausible face. None gives the most typical one.
            face: The index of the only face to edit. Masked faces count from 0, left to right.
            likeness: Whether the reference's own pixels are copied into the face. By default they are.
            min_face: The narrowest face to detect, in pixels. By default a thirtieth of the photo's long side.
            min_score: From 0 to 1. A masked face that scores less is left unchanged and reported as doubtful.

        Returns:
            The photo, with its masked faces first, then the doubtful ones, then the unmasked ones.
        """
        if not isinstance(min_score, Real) or not 0 <= min_score <= 1:
            raise InputError(f"min_score must be a probability from 0 to 1, not {min_score!r}")
        options = self._create_options(reference, attributes, seed, likeness, aligned=False)
        image = decode_image(photo)
        pipeline = InpaintingPipeline(self._runtime, self._landmarker, image)
        shape = pipeline.rgb.shape
        detected = detect_scored_faces(self._detection_pipeline, pipeline.rgb, min_face)
        masked = [(scored, scored.face_mask) for scored in detected if scored.face_mask is not None]
        confident = [(scored, face_mask) for scored, face_mask in masked if scored.score >= min_score]
        doubtful = [scored for scored, _ in masked if scored.score < min_score]
        unmasked = [scored for scored in detected if scored.face_mask is None]
        selected_indices = select_faces(len(confident), face, options, describe_source(photo, "photo"), "masked faces")

        def create_face(scored: ScoredFace, status: Status, *holes: Hole) -> Face:
            box = scored.detection.alignment.compute_bounds(FACE_BOX, shape)
            return Face(box, status, scored.score, shape, list(holes))

        faces = []
        for index, (scored, face_mask) in enumerate(confident):
            if index not in selected_indices:
                faces.append(create_face(scored, Status.NOT_CHOSEN))
                continue
            hole = create_face_mask_hole(scored.detection, face_mask, shape)
            region = InpaintRegion(scored.detection.alignment, EXTENDED_CROP_HEIGHT, hole, hidden=hole)
            pipeline.inpaint_region(region, options)
            faces.append(create_face(scored, Status.DONE, hole))
        faces += [create_face(scored, Status.DOUBTFUL) for scored in doubtful]
        faces += [create_face(scored, Status.NO_MASK) for scored in unmasked]
        unedited_status = faces[0].status if faces else Status.NO_FACE
        status = Status.DONE if selected_indices else unedited_status
        return create_result(status, faces, image, [photo], options)

    def inpaint(
        self,
        photo: Source,
        hole: Source | None = None,
        reference: References = None,
        attributes: Attributes = None,
        seed: int | None = None,
        likeness: bool | None = None,
        aligned: bool = False,
        *,
        face: int | None = None,
        grow: float | None = None,
        invert_mask: bool = False,
        min_face: float | None = None,
    ) -> Result:
        """Fills the pixels that `hole` marks, without reading them. They become opaque.

        Args:
            photo: The photo to edit.
            hole: A mask of the photo's upright size, white where to fill. None fills the photo's transparent pixels.
            reference: As in `unmask`.
            attributes: As in `unmask`.
            seed: As in `unmask`.
            likeness: As in `unmask`, but off by default if `aligned` is set.
            aligned: Whether all images are aligned 256 px faces. The generator then fills exactly the hole.
            face: The index, among the faces that the hole touches, of the one that gets `reference` and `attributes`.
            grow: The hole is dilated by this many pixels, and fades over as many again. By default that is a fiftieth
                of the face's width.
            invert_mask: Whether the unmarked pixels are the hole.
            min_face: As in `unmask`.

        Returns:
            The photo, with a face for each one that the hole touches, and then one for each other part of the hole.
        """
        if grow is not None and not 0 <= grow <= MAX_DILATION_RADIUS:
            raise InputError(f"grow must be from 0 to {MAX_DILATION_RADIUS} px, not {grow}")
        if aligned and (grow or face or min_face):
            raise InputError("aligned=True takes no grow, face or min_face")
        options = self._create_options(reference, attributes, seed, likeness, aligned)
        image = decode_image(photo)
        photo_name = describe_source(photo, "photo")
        hole_mask = decode_hole_mask(hole, image, photo_name, invert_mask)
        erase_pixels(image, hole_mask)
        pipeline = InpaintingPipeline(self._runtime, self._landmarker, image)
        if aligned:
            check_aligned_size(pipeline.rgb, photo_name)
            filled_hole = pipeline.inpaint_aligned(hole_mask, options)
            aligned_face = Face(FACE_BOX, Status.DONE, None, pipeline.rgb.shape, [filled_hole])
            return create_result(Status.DONE, [aligned_face], image, [photo, hole], options)

        detections = self._detection_pipeline(pipeline.rgb, min_face)
        alignments = [detection.alignment for detection in detections if overlaps_face(hole_mask, detection.alignment)]
        selected_indices = select_faces(len(alignments), face, options, photo_name, "faces under the mask")
        faces = inpaint_regions(pipeline, RegionPlanner(hole_mask, grow), alignments, selected_indices, options)
        status = Status.DONE if alignments else Status.OFF_FACE
        result = create_result(status, faces, image, [photo, hole], options)
        mask_name = describe_source(photo if hole is None else hole, "mask")
        check_hole_fraction(result.hole, f"{mask_name}, once grown", "mark less, or lower --grow (grow=)")
        return result

    def load_reference(self, photo: Source | Reference, aligned: bool = False) -> Reference:
        """Validates and encodes a reference once, to pass as `reference` for many photos.

        Args:
            photo: A photo with one unmasked face.
            aligned: Whether it is an aligned 256 px face, which is then used without detection.
        """
        if isinstance(photo, Reference):
            return photo
        self._runtime.capabilities.require_input("reference")
        rgb = decode_image(photo, "reference").to_rgb()
        key = (aligned, rgb.shape, hashlib.sha256(rgb.data).digest())
        with self._reference_cache_lock:
            if key not in self._reference_cache:
                self._reference_cache[key] = self._encode_reference(rgb, aligned, describe_source(photo, "reference"))
            reference = self._reference_cache[key]
            if len(self._reference_cache) > REFERENCE_CACHE_SIZE:
                oldest_key = next(iter(self._reference_cache))
                del self._reference_cache[oldest_key]
        return replace(reference, source_path=get_source_path(photo))

    def _encode_reference(self, rgb: Array, aligned: bool, name: str) -> Reference:
        """Returns the reference for the uint8 RGB photo `rgb`, which error messages call `name`."""
        if aligned:
            check_aligned_size(rgb, name)
            alignment = IDENTITY_TRANSFORM
            detection = self._detection_pipeline.segmenter.predict(rgb, alignment)
        else:
            detection = require_unmasked_subject(self._detection_pipeline(rgb), rgb.shape, name)
            alignment = detection.alignment
        aligned_face = alignment.warp_to_crop(rgb, IMAGE_SIZE)
        features = self._runtime.encode(normalize_image(aligned_face))
        return create_reference(rgb, detection, alignment, self._landmarker, features)

    def _create_options(
        self, reference: References, attributes: Attributes, seed: int | None, likeness: bool | None, aligned: bool
    ) -> InpaintOptions:
        """Validates the conditioning arguments of `unmask` and `inpaint`, and loads the references."""
        attribute_values = encode_attributes(attributes)
        latent = sample_latent(seed)
        self._runtime.capabilities.validate_conditioning(attribute_values, latent)
        references = [self.load_reference(source, aligned) for source in list_references(reference)]
        transfer_detail = not aligned if likeness is None else likeness
        return InpaintOptions(references, attribute_values, latent, transfer_detail)


def list_references(reference: References) -> list[Source | Reference]:
    """Returns the `reference` argument as a list."""
    if reference is None:
        return []
    return list(reference) if isinstance(reference, list | tuple) else [reference]  # type: ignore[list-item]


def select_faces(face_count: int, face: int | None, options: InpaintOptions, name: str, label: str) -> Sequence[int]:
    """Returns the indices of the faces that `options` apply to. `name` and `label` are for error messages."""
    if face is None:
        if options.references and face_count > 1:
            raise InputError(
                f"{name}: has {face_count} {label}, so a reference needs --face (face=): "
                f"an index from 0 to {face_count - 1}, left to right"
            )
        return range(face_count)
    if not isinstance(face, Integral) or face < 0 or 0 < face_count <= face:
        raise InputError(f"{name}: there is no face {face}; the {label} ({face_count}) count from 0, left to right")
    return [face] if face_count else []


def inpaint_regions(
    pipeline: InpaintingPipeline,
    planner: RegionPlanner,
    alignments: Sequence[SimilarityTransform],
    selected_indices: Sequence[int],
    options: InpaintOptions,
) -> list[Face]:
    """Fills the hole of `planner` on each face of `alignments`, then elsewhere. Only selected faces are conditioned."""
    shape = pipeline.rgb.shape
    unconditioned_options = replace(options, references=(), attributes=np.zeros_like(options.attributes))
    faces = []
    for index, alignment in enumerate(alignments):
        holes = []
        if region := planner.plan_face(alignment, alignments[index + 1 :]):
            pipeline.inpaint_region(region, options if index in selected_indices else unconditioned_options)
            holes.append(region.hole)
        faces.append(Face(alignment.compute_bounds(FACE_BOX, shape), Status.DONE, None, shape, holes))
    # With no detection, the hole may hide a whole face, which the conditioning should still guide.
    square_options = unconditioned_options if alignments else replace(options, transfer_detail=False)
    for region in planner.plan_remaining_squares():
        pipeline.inpaint_region(region, square_options)
        faces.append(Face(region.hole.box, Status.OFF_FACE, None, shape, [region.hole]))
    return faces


def check_aligned_size(rgb: Array, name: str) -> None:
    """Raises `InputError` unless `rgb` has the size of an aligned face."""
    height, width = rgb.shape[:2]
    if (height, width) != (IMAGE_SIZE, IMAGE_SIZE):
        raise InputError(f"{name}: is {width}x{height}, but aligned=True needs {IMAGE_SIZE}x{IMAGE_SIZE}")


def erase_pixels(photo: DecodedImage, hole_mask: Array) -> None:
    """Sets the pixels where `hole_mask` is nonzero to opaque gray, so that no later stage can read them."""
    erased_pixel = np.full(photo.pixels.shape[2], photo.max_value)
    erased_pixel[: photo.color_channel_count] = PADDING_VALUE * (photo.max_value // 255)
    photo.pixels[hole_mask > 0] = erased_pixel


def create_result(
    status: Status, faces: list[Face], photo: DecodedImage, sources: Sequence[Source | None], options: InpaintOptions
) -> Result:
    """Returns a result whose `save` replaces neither the files of `sources` nor those of the references."""
    paths = [get_source_path(source) for source in sources]
    paths += [reference.source_path for reference in options.references]
    result = Result(status, faces, photo, [path for path in paths if path])
    photo.is_generated = result.edited
    return result
