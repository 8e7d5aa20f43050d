/** The pipeline's constants. Python defines and documents them, and the manifest carries their values. */

/** The manifest's `export.constants`, whose keys are public and do not follow the constants' names. */
export type StoredConstants = typeof import("../build/constants.json");

/** Returns the values by their Python names. This inverts `PIPELINE_CONSTANTS` of exporters/pipeline_assets.py. */
function renameConstants(stored: StoredConstants) {
  return {
    // generator_interface.py
    IMAGE_SIZE: stored.SIDE,
    // alignment.py
    EYE_MIDPOINT: stored.BETWEEN_EYES,
    EYE_DISTANCE: stored.EYE_DISTANCE,
    FACE_BOX: stored.FACE_BOX,
    FACE_WIDTH: stored.FACE_WIDTH,
    EYE_POSITIONS: stored.EYES,
    EXTENDED_CROP_HEIGHT: stored.STAGE_HEIGHT,
    // similarity_transform.py
    MAX_WARP_SCALE: stored.HALVED_ABOVE,
    BICUBIC_SCALE_THRESHOLD: stored.CUBIC_BELOW,
    // face_detector.py
    DETECTOR_CELL_SIZE: stored.CELL,
    DETECTOR_STRIDE: stored.STRIDE,
    MIN_LEVEL_FACE_WIDTH: stored.NARROWEST,
    PYRAMID_SCALE_STEP: stored.LEVEL_STEP,
    LAST_LEVEL_SIDE: stored.LAST_LEVEL,
    MIN_DETECTOR_LOGIT: stored.LEAST_LOGIT,
    LARGE_FACE_LOGIT_BONUS: stored.LARGE_BONUS,
    // image.py
    PADDING_VALUE: stored.BLANK,
    // face_segmenter.py
    ROI_SIZE: stored.WINDOW_SIDE,
    ROI_CORNER: stored.WINDOW_CORNER,
    ROI_ROW_BELOW_EYES: stored.BELOW_EYES,
    MAX_REFINEMENT_ITERATIONS: stored.MOST_LOOKS,
    MIN_REFINEMENT_LOGIT: stored.NO_FACE,
    CONVERGENCE_THRESHOLD: stored.SETTLED,
    // detection_pipeline.py
    MIN_FACE_WIDTH: stored.LEAST_MIN_FACE,
    DEFAULT_MIN_FACE_FRACTION: stored.DEFAULT_MIN_FACE,
    FACE_CENTER: stored.MIDDLE,
    DUPLICATE_DISTANCE: stored.NEAR,
    DUPLICATE_SCALE_RATIO: stored.LARGER,
    MIN_SEGMENTER_LOGIT: stored.LEAST_SCORE,
    DETECTOR_LOGIT_WEIGHT: stored.DETECTOR_SAY,
    MIN_COMBINED_LOGIT: stored.CONFIRMED,
    MAX_REFINEMENT_LOGIT_GAIN: stored.RISE,
    // face_mask.py
    MOUTH_BOX: stored.MOUTH_BOX,
    MIN_MOUTH_COVERAGE: stored.MASKED_SHARE,
    MIN_MASK_AREA: stored.MASKED_AREA,
    MASK_LOGIT_THRESHOLD: stored.MASK_LOGIT,
    STRAP_SEARCH_KERNEL: stored.STRAP_REACH,
    // hole_mask.py
    DILATION_KERNEL: stored.GROWTH,
    DILATION_ANCHOR: stored.GROWTH_ANCHOR,
    SUNGLASS_LENS_AXES: stored.LENS,
    EYE_SOCKET_AXES: stored.SOCKET,
    EYELID_AXES: stored.LIDS,
    THIN_STRAP_RADIUS: stored.THIN_STRAP,
    // confidence.py
    DEFAULT_MIN_SCORE: stored.DEFAULT_MIN_SCORE,
    FOREHEAD_BOX: stored.FOREHEAD_BOX,
    NOSE_BOX: stored.NOSE_BOX,
    CERTAIN_SKIN_LOGIT: stored.CERTAIN_SKIN_LOGIT,
    MAX_UPRIGHT_MARGIN: stored.MAX_UPRIGHT_MARGIN,
    UNMASKED_FACE_WEIGHTS: stored.UNMASKED_FACE_WEIGHTS,
    MASKED_FACE_WEIGHTS: stored.MASKED_FACE_WEIGHTS,
    FACE_MASK_WEIGHTS: stored.FACE_MASK_WEIGHTS,
    // region_planner.py
    DEFAULT_DILATION_RADIUS: stored.GROW,
    MIN_DEFAULT_DILATION_RADIUS: stored.LEAST_GROW,
    // neck_compression.py
    CHIN_ROW: stored.CHIN,
    CONTEXT_ROW_COUNT: stored.CONTEXT,
    MAX_VERTICAL_SHIFT: stored.MOST_SHIFT,
    // downsampling.py
    COARSE_CELL_SIZE: stored.COARSE,
    // blending.py
    EDGE_STEP: stored.REAL_EDGE,
    SEAM_SIGMA: stored.SEAM_REACH,
    SEAM_WEIGHT_EPSILON: stored.SEAM_DOUBT,
    BLUR_SCALE_THRESHOLD: stored.SOFTENED_BELOW,
    SHARPEN_SCALE_THRESHOLD: stored.CRISP_ABOVE,
    SHARPEN_KERNEL: stored.CRISP,
    MAX_GRAY_CHANNEL_DIFFERENCE: stored.NEUTRAL,
    RGB_TO_GRAY_MATRIX: stored.GREY,
    // grain_synthesis.py
    SAMPLE_CELL_COUNT: stored.PATCH,
    COLOR_DIFFERENCE_COST: stored.UNLIKE_COST,
    GLARE_COST: stored.GLARE_COST,
    GLARE_INTENSITY: stored.GLARE,
    MIN_GRAIN_STDDEV: stored.LEAST_GRAIN,
    NOISE_SIGMA: stored.PIXEL_BLUR,
    PORE_SIGMA: stored.FILL_BLUR,
    // face_landmarker.py
    LANDMARKER_INPUT_SIZE: stored.MESH_SIDE,
    LANDMARKER_CROP_CORNER: stored.MESH_CORNER,
    LANDMARKER_CROP_SIDE: stored.MESH_SPAN,
    // reference.py
    MAX_DETAIL_ZOOM: stored.MOST_ZOOM,
    // subject_selection.py
    BACKGROUND_FACE_RATIO: stored.BYSTANDER,
    MIN_FACE_PROBABILITY: stored.MIN_FACE_PROBABILITY,
    // detail_transfer.py
    FULL_TRANSFER_ANGLE: stored.WHOLE_ANGLE,
    MAX_TRANSFER_ANGLE: stored.LAST_ANGLE,
    CELL_CORNER_OFFSETS: stored.CORNERS,
    FLOW_PASSES: stored.FIELD_PASSES,
    FACE_OUTLINE_FEATHER: stored.FROM_OUTLINE,
    OCCLUSION_FEATHER: stored.FROM_COVER,
    SEAM_FEATHER: stored.FROM_SEAM,
    SHAPE_FEATHER: stored.SHAPE_RAMP,
    ATTRIBUTE_REGION_LANDMARKS: stored.GOVERNED,
    // pose_matching.py
    MIRROR_PENALTY_DEGREES: stored.MIRROR_COST,
    GENERATED_LANDMARK_WEIGHT: stored.HIDDEN_WEIGHT,
    // relighting.py
    LIGHT_SIGMA: stored.WIDE_LIGHT,
    MAX_LOG_GAIN_STDDEV: stored.UNLIKE_LIGHT,
    MAX_CONTRAST_RATIO: stored.MOST_CONTRAST,
    GAIN_RANGE: stored.GAINS,
  };
}

/** Undefined until `initializeConstants` is called, so no module may read it at load time. */
export let constants: ReturnType<typeof renameConstants>;

/** Sets `constants` from the manifest's values. */
export function initializeConstants(stored: StoredConstants): void {
  constants = renameConstants(stored);
}
