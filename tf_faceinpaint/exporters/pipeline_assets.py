"""What a port of the pipeline needs beside the generator: the other networks, their notices, and the constants."""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np

from tf_faceinpaint import generator_interface
from tf_faceinpaint.detection import (
    confidence,
    detection_pipeline,
    face_detector,
    face_landmarker,
    face_mask,
    face_segmenter,
    subject_selection,
)
from tf_faceinpaint.geometry import alignment, downsampling, neck_compression, similarity_transform
from tf_faceinpaint.model_directory import BUNDLED_WEIGHTS_DIRECTORY, TFLITE_FILE_NAME, ModelDirectory
from tf_faceinpaint.pipeline import (
    blending,
    detail_transfer,
    grain_synthesis,
    hole_mask,
    pose_matching,
    reference,
    region_planner,
    relighting,
)
from tf_faceinpaint.utils import image

#: The manifest's `export.constants`. Ports read them by these keys, so a key does not follow its constant's name.
PIPELINE_CONSTANTS: dict[str, Any] = {
    "SIDE": generator_interface.IMAGE_SIZE,
    "BETWEEN_EYES": alignment.EYE_MIDPOINT,
    "EYE_DISTANCE": alignment.EYE_DISTANCE,
    "FACE_BOX": alignment.FACE_BOX,
    "FACE_WIDTH": alignment.FACE_WIDTH,
    "HALVED_ABOVE": similarity_transform.MAX_WARP_SCALE,
    "CUBIC_BELOW": similarity_transform.BICUBIC_SCALE_THRESHOLD,
    "CELL": face_detector.DETECTOR_CELL_SIZE,
    "STRIDE": face_detector.DETECTOR_STRIDE,
    "NARROWEST": face_detector.MIN_LEVEL_FACE_WIDTH,
    "LEVEL_STEP": face_detector.PYRAMID_SCALE_STEP,
    "LAST_LEVEL": face_detector.LAST_LEVEL_SIDE,
    "BLANK": image.PADDING_VALUE,
    "LEAST_LOGIT": face_detector.MIN_DETECTOR_LOGIT,
    "LARGE_BONUS": face_detector.LARGE_FACE_LOGIT_BONUS,
    "WINDOW_SIDE": face_segmenter.ROI_SIZE,
    "WINDOW_CORNER": face_segmenter.ROI_CORNER,
    "EYES": alignment.EYE_POSITIONS,
    "BELOW_EYES": face_segmenter.ROI_ROW_BELOW_EYES,
    "MOST_LOOKS": face_segmenter.MAX_REFINEMENT_ITERATIONS,
    "NO_FACE": face_segmenter.MIN_REFINEMENT_LOGIT,
    "SETTLED": face_segmenter.CONVERGENCE_THRESHOLD,
    "LEAST_MIN_FACE": detection_pipeline.MIN_FACE_WIDTH,
    "DEFAULT_MIN_FACE": detection_pipeline.DEFAULT_MIN_FACE_FRACTION,
    "MIDDLE": detection_pipeline.FACE_CENTER,
    "NEAR": detection_pipeline.DUPLICATE_DISTANCE,
    "LARGER": detection_pipeline.DUPLICATE_SCALE_RATIO,
    "LEAST_SCORE": detection_pipeline.MIN_SEGMENTER_LOGIT,
    "DETECTOR_SAY": detection_pipeline.DETECTOR_LOGIT_WEIGHT,
    "CONFIRMED": detection_pipeline.MIN_COMBINED_LOGIT,
    "RISE": detection_pipeline.MAX_REFINEMENT_LOGIT_GAIN,
    "MOUTH_BOX": face_mask.MOUTH_BOX,
    "MASKED_SHARE": face_mask.MIN_MOUTH_COVERAGE,
    "MASKED_AREA": face_mask.MIN_MASK_AREA,
    "MASK_LOGIT": face_mask.MASK_LOGIT_THRESHOLD,
    "STRAP_REACH": face_mask.STRAP_SEARCH_KERNEL,
    "GROWTH": hole_mask.DILATION_KERNEL,
    "GROWTH_ANCHOR": hole_mask.DILATION_ANCHOR,
    "LENS": hole_mask.SUNGLASS_LENS_AXES,
    "SOCKET": hole_mask.EYE_SOCKET_AXES,
    "LIDS": hole_mask.EYELID_AXES,
    "THIN_STRAP": hole_mask.THIN_STRAP_RADIUS,
    "DEFAULT_MIN_SCORE": confidence.DEFAULT_MIN_SCORE,
    "FOREHEAD_BOX": confidence.FOREHEAD_BOX,
    "NOSE_BOX": confidence.NOSE_BOX,
    "CERTAIN_SKIN_LOGIT": confidence.CERTAIN_SKIN_LOGIT,
    "MAX_UPRIGHT_MARGIN": confidence.MAX_UPRIGHT_MARGIN,
    "UNMASKED_FACE_WEIGHTS": confidence.UNMASKED_FACE_WEIGHTS,
    "MASKED_FACE_WEIGHTS": confidence.MASKED_FACE_WEIGHTS,
    "FACE_MASK_WEIGHTS": confidence.FACE_MASK_WEIGHTS,
    "STAGE_HEIGHT": alignment.EXTENDED_CROP_HEIGHT,
    "GROW": region_planner.DEFAULT_DILATION_RADIUS,
    "LEAST_GROW": region_planner.MIN_DEFAULT_DILATION_RADIUS,
    "CHIN": neck_compression.CHIN_ROW,
    "CONTEXT": neck_compression.CONTEXT_ROW_COUNT,
    "MOST_SHIFT": neck_compression.MAX_VERTICAL_SHIFT,
    "COARSE": downsampling.COARSE_CELL_SIZE,
    "REAL_EDGE": blending.EDGE_STEP,
    "SEAM_REACH": blending.SEAM_SIGMA,
    "SEAM_DOUBT": blending.SEAM_WEIGHT_EPSILON,
    "SOFTENED_BELOW": blending.BLUR_SCALE_THRESHOLD,
    "CRISP_ABOVE": blending.SHARPEN_SCALE_THRESHOLD,
    "CRISP": blending.SHARPEN_KERNEL,
    "NEUTRAL": blending.MAX_GRAY_CHANNEL_DIFFERENCE,
    "GREY": blending.RGB_TO_GRAY_MATRIX,
    "PATCH": grain_synthesis.SAMPLE_CELL_COUNT,
    "UNLIKE_COST": grain_synthesis.COLOR_DIFFERENCE_COST,
    "GLARE_COST": grain_synthesis.GLARE_COST,
    "GLARE": grain_synthesis.GLARE_INTENSITY,
    "LEAST_GRAIN": grain_synthesis.MIN_GRAIN_STDDEV,
    "PIXEL_BLUR": grain_synthesis.NOISE_SIGMA,
    "FILL_BLUR": grain_synthesis.PORE_SIGMA,
    "MESH_SIDE": face_landmarker.LANDMARKER_INPUT_SIZE,
    "MESH_CORNER": face_landmarker.LANDMARKER_CROP_CORNER,
    "MESH_SPAN": face_landmarker.LANDMARKER_CROP_SIDE,
    "MOST_ZOOM": reference.MAX_DETAIL_ZOOM,
    "BYSTANDER": subject_selection.BACKGROUND_FACE_RATIO,
    "MIN_FACE_PROBABILITY": subject_selection.MIN_FACE_PROBABILITY,
    "WHOLE_ANGLE": detail_transfer.FULL_TRANSFER_ANGLE,
    "LAST_ANGLE": detail_transfer.MAX_TRANSFER_ANGLE,
    "MIRROR_COST": pose_matching.MIRROR_PENALTY_DEGREES,
    "WIDE_LIGHT": relighting.LIGHT_SIGMA,
    "UNLIKE_LIGHT": relighting.MAX_LOG_GAIN_STDDEV,
    "CORNERS": detail_transfer.CELL_CORNER_OFFSETS,
    "MOST_CONTRAST": relighting.MAX_CONTRAST_RATIO,
    "GAINS": relighting.GAIN_RANGE,
    "FIELD_PASSES": detail_transfer.FLOW_PASSES,
    "FROM_OUTLINE": detail_transfer.FACE_OUTLINE_FEATHER,
    "FROM_COVER": detail_transfer.OCCLUSION_FEATHER,
    "FROM_SEAM": detail_transfer.SEAM_FEATHER,
    "SHAPE_RAMP": detail_transfer.SHAPE_FEATHER,
    "HIDDEN_WEIGHT": pose_matching.GENERATED_LANDMARK_WEIGHT,
    "GOVERNED": detail_transfer.ATTRIBUTE_REGION_LANDMARKS,
}


def serialize_constants() -> dict[str, Any]:
    """Returns `PIPELINE_CONSTANTS` as JSON values. A complex position becomes [x, y]."""
    constants = {}
    for key, value in PIPELINE_CONSTANTS.items():
        if np.iscomplexobj(value):
            value = similarity_transform.to_points(np.asarray(value))
        constants[key] = value if isinstance(value, dict) else np.asarray(value).tolist()
    return constants


def add_pipeline_assets(directory: Path) -> dict[str, Any]:
    """Copies the detector, the segmenter and the notices to `directory`, and returns the manifest's entries."""
    for name in ("detector", "segmenter"):
        shutil.copyfile(ModelDirectory.open(name).get_verified_path(TFLITE_FILE_NAME), directory / f"{name}.tflite")
    for name in ("NOTICE.md", "Apache-2.0.txt"):
        shutil.copyfile(BUNDLED_WEIGHTS_DIRECTORY / name, directory / name)
    return {"constants": serialize_constants()}


if __name__ == "__main__":  # For the page's type check.
    print(json.dumps(serialize_constants()))
