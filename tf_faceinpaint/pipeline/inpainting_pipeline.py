"""Runs the stages for one hole: generation, tone matching, reference detail, grain and compositing."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.detection.face_landmarker import FaceLandmarker
from tf_faceinpaint.generator_interface import IMAGE_SIZE, Runtime
from tf_faceinpaint.geometry.similarity_transform import IDENTITY_TRANSFORM
from tf_faceinpaint.image_io.decoded_image import DecodedImage
from tf_faceinpaint.pipeline.blending import composite_patch, match_tone, resample_to_photo
from tf_faceinpaint.pipeline.detail_transfer import transfer_reference_detail
from tf_faceinpaint.pipeline.generator_inference import inpaint_aligned_face, inpaint_extended_crop
from tf_faceinpaint.pipeline.grain_synthesis import add_grain, find_smoothest_sample
from tf_faceinpaint.pipeline.hole_mask import Hole
from tf_faceinpaint.pipeline.pose_matching import select_closest_pose
from tf_faceinpaint.pipeline.reference import Reference
from tf_faceinpaint.pipeline.region_planner import InpaintRegion
from tf_faceinpaint.utils.image import round_to_uint8


@dataclass(frozen=True)
class InpaintOptions:
    """The caller's conditioning of a face.

    Attributes:
        references: Photos of the person. The one with the closest pose is used.
        attributes: Shape (8,), with +1, -1, or 0 for unspecified.
        latent: Shape (16,). Zeros give the typical face.
        transfer_detail: Whether the reference's own pixels are copied into the face.
    """

    references: Sequence[Reference]
    attributes: Array
    latent: Array
    transfer_detail: bool


class InpaintingPipeline:
    """Edits `photo` in place, one hole at a time.

    Attributes:
        rgb: The photo as the networks read it, with the edits so far.
    """

    def __init__(self, runtime: Runtime, landmarker: FaceLandmarker, photo: DecodedImage) -> None:
        self._runtime = runtime
        self._landmarker = landmarker
        self._photo = photo
        self.rgb = photo.to_rgb()

    def inpaint_region(self, region: InpaintRegion, options: InpaintOptions) -> None:
        """Replaces the hole of `region`."""
        transform = region.transform
        box = region.hole.box
        crop = transform.warp_to_crop(self.rgb, IMAGE_SIZE, region.crop_height)
        hole_mask = region.hidden.warp_to_mask(transform, IMAGE_SIZE, region.crop_height)
        reference = self._select_reference(options.references, crop, hole_mask)
        features = reference.features if reference else None
        generated = inpaint_extended_crop(self._runtime, crop, hole_mask, options.attributes, options.latent, features)
        generated = match_tone(generated, crop, hole_mask, transform.interpolation_margin / transform.scale)
        patch = resample_to_photo(generated, transform, box)
        if reference and options.transfer_detail:
            face = cv2.copyTo(round_to_uint8(generated), hole_mask, crop.copy())
            landmarks = self._landmarker(face, IDENTITY_TRANSFORM)
            patch = transfer_reference_detail(
                patch, box, transform, face, hole_mask, landmarks, reference, options.attributes
            )
        sample_center = find_smoothest_sample(crop, hole_mask, generated, transform, self.rgb.shape)
        if sample_center is not None:
            patch = add_grain(patch, self.rgb, transform, sample_center)
        composite_patch(self._photo, self.rgb, region.hole, patch)

    def inpaint_aligned(self, hole_mask: Array, options: InpaintOptions) -> Hole:
        """Replaces exactly the pixels of `hole_mask` in a photo that is an aligned face, without blending or grain."""
        hole = Hole((0, 0, IMAGE_SIZE, IMAGE_SIZE), hole_mask * np.uint8(255))
        reference = self._select_reference(options.references, self.rgb, hole_mask)
        features = reference.features if reference else None
        generated = inpaint_aligned_face(
            self._runtime, self.rgb, hole_mask, options.attributes, options.latent, features
        )
        face = cv2.copyTo(round_to_uint8(generated), hole_mask, self.rgb.copy())
        if reference and options.transfer_detail:
            landmarks = self._landmarker(face, IDENTITY_TRANSFORM)
            face = transfer_reference_detail(
                face, hole.box, IDENTITY_TRANSFORM, face, hole_mask, landmarks, reference, options.attributes
            )
        composite_patch(self._photo, self.rgb, hole, face)
        return hole

    def _select_reference(self, references: Sequence[Reference], crop: Array, hole_mask: Array) -> Reference | None:
        """Returns the reference whose pose is closest to that of the face in `crop`, or None if there is none."""
        if len(references) <= 1:
            return references[0] if references else None
        landmarks = self._landmarker(crop, IDENTITY_TRANSFORM)
        reference, _ = select_closest_pose(references, landmarks, hole_mask)
        return reference
