"""The `android` export: the bundle, and what each step of export/android/README.md gives for the sample photo."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.attributes import encode_attributes
from tf_faceinpaint.detection.confidence import ScoredFace, compute_features, score_face
from tf_faceinpaint.detection.detection_pipeline import DEFAULT_MIN_FACE_FRACTION, FaceDetectionPipeline
from tf_faceinpaint.detection.face_detector import MIN_LEVEL_FACE_WIDTH, build_pyramid
from tf_faceinpaint.detection.face_segmenter import ROI_SIZE, get_roi
from tf_faceinpaint.exporters import lite
from tf_faceinpaint.exporters.job import Job
from tf_faceinpaint.exporters.parity import portrait
from tf_faceinpaint.exporters.pipeline_assets import add_pipeline_assets
from tf_faceinpaint.generator_interface import IMAGE_SIZE, Runtime, sample_latent
from tf_faceinpaint.geometry.alignment import EXTENDED_CROP_HEIGHT
from tf_faceinpaint.geometry.neck_compression import NeckCompression
from tf_faceinpaint.geometry.similarity_transform import SimilarityTransform
from tf_faceinpaint.image_io.decoding import decode_image
from tf_faceinpaint.pipeline.blending import composite_patch, match_tone, resample_to_photo
from tf_faceinpaint.pipeline.generator_inference import inpaint_extended_crop
from tf_faceinpaint.pipeline.grain_synthesis import add_grain, find_smoothest_sample
from tf_faceinpaint.pipeline.hole_mask import create_face_mask_hole
from tf_faceinpaint.runtimes.factory import create_local_runtime
from tf_faceinpaint.samples import MASKED
from tf_faceinpaint.utils.image import normalize_image
from tf_faceinpaint.utils.litert_interpreter import TfliteNetwork


def serialize_transform(transform: SimilarityTransform) -> Array:
    """Returns the x and y of the translation, and then of the rotation and scale."""
    translation = transform.translation
    rotation_scale = transform.rotation_scale
    return np.array([translation.real, translation.imag, rotation_scale.real, rotation_scale.imag])


def trace_detection(directory: Path, rgb: Array, golden: dict[str, Any]) -> ScoredFace:
    """Adds the arrays of steps 1 to 7 to `golden`, and returns the one face of `rgb`."""
    detection_pipeline = FaceDetectionPipeline()
    min_face = DEFAULT_MIN_FACE_FRACTION * max(rgb.shape)
    canvas, _ = build_pyramid(rgb, MIN_LEVEL_FACE_WIDTH / min_face)
    golden["01_canvas"] = canvas
    golden["02_answer"] = TfliteNetwork(directory / "detector.tflite")(canvas)[0]
    proposals = detection_pipeline.detector(rgb, min_face)
    golden["03_proposals"] = [[logit, *serialize_transform(alignment)] for logit, alignment in proposals]
    golden["04_window"] = get_roi(proposals[0].alignment).warp_to_crop(rgb, ROI_SIZE)
    segmenter_outputs = TfliteNetwork(directory / "segmenter.tflite")(golden["04_window"])
    golden["05_score"], golden["05_eyes"], golden["05_logits"] = sorted(segmenter_outputs, key=np.size)
    (detection,) = detection_pipeline(rgb)
    golden["06_frame"] = serialize_transform(detection.alignment)
    golden["06_window"] = serialize_transform(detection.roi)
    golden["06_mask_logits"] = detection.mask_logits
    face = score_face(detection, rgb.shape)
    golden["07_mask"] = face.face_mask
    golden["07_features"] = list(compute_features(detection, face.face_mask).values())
    golden["07_probabilities"] = [face.face_probability, face.mask_probability, face.score]
    return face


def trace_generator(runtime: Runtime, crop: Array, hole_mask: Array, golden: dict[str, Any]) -> Array:
    """Adds the arrays of steps 10 to 12 to `golden`, and returns the generated extended crop."""
    conditioning = (encode_attributes(None), sample_latent(None))
    compression = NeckCompression(hole_mask)
    golden["10_image"] = normalize_image(compression.apply(crop))
    golden["10_hole"] = compression.hole_mask[..., None].astype(np.float32)
    inputs = (golden["10_image"], golden["10_hole"], *conditioning)
    golden["11_filled"] = runtime.fill(*inputs, None)
    if "reference" in runtime.capabilities.uses:
        golden["11_reference"] = normalize_image(portrait()[0].load_aligned())
        reference_features = runtime.encode(golden["11_reference"])
        golden.update({f"11_{name}": array for name, array in reference_features.items()})
        golden["11_filled_guided"] = runtime.fill(*inputs, reference_features)
    generated = inpaint_extended_crop(runtime, crop, hole_mask, *conditioning, None)
    golden["12_stretched"] = generated
    return generated


def trace_pipeline(directory: Path, runtime: Runtime) -> dict[str, Any]:
    """Returns the golden arrays for the sample photo. Each name starts with the number of its step."""
    photo = decode_image(MASKED)
    rgb = photo.pixels
    golden: dict[str, Any] = {"00_photo": rgb.copy()}
    detection = trace_detection(directory, rgb, golden).detection
    alignment = detection.alignment
    hole = create_face_mask_hole(detection, golden["07_mask"], rgb.shape)
    crop = alignment.warp_to_crop(rgb, IMAGE_SIZE, EXTENDED_CROP_HEIGHT)
    hole_mask = hole.warp_to_mask(alignment, IMAGE_SIZE, EXTENDED_CROP_HEIGHT)
    golden |= {"08_box": hole.box, "08_alpha": hole.alpha, "09_stage": crop, "09_gap": hole_mask}
    generated = trace_generator(runtime, crop, hole_mask, golden)
    generated = match_tone(generated, crop, hole_mask, alignment.interpolation_margin / alignment.scale)
    golden["13_toned"] = generated
    patch = resample_to_photo(generated, alignment, hole.box)
    golden["14_fill"] = patch
    sample_center = find_smoothest_sample(crop, hole_mask, generated, alignment, rgb.shape)
    if sample_center is not None:
        patch = add_grain(patch, rgb, alignment, sample_center)
    golden["15_grained"] = patch
    composite_patch(photo, rgb, hole, patch)
    golden["16_result"] = rgb
    return golden


def write(job: Job, path: Path) -> dict[str, Any]:
    details, index = lite.write(job, path) | add_pipeline_assets(path), {}
    arrays = trace_pipeline(path, create_local_runtime(job.seal(path, details)))
    (path / "golden").mkdir()
    for name, array in arrays.items():
        array = np.asarray(array)
        array = array if array.dtype == np.uint8 else array.astype("<f4")
        (path / "golden" / f"{name}.bin").write_bytes(array.tobytes())
        index[name] = {"type": array.dtype.name, "shape": array.shape}
    (path / "golden/index.json").write_text(json.dumps(index, indent=2))
    return details
