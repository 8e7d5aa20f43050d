"""Fits the logistic regressions of detection/confidence.py, and prints their weights and cross-validated errors.

python tools/fit_confidence.py DATA --cache features.json

DATA holds extra/imagenet_sample, extra/ffhq_1024_faceflow, extra/fairface_train and extra/mfsd. Each regression keeps
the features that its current weights name. Fit again, with a new cache, after retraining the detector or the segmenter.
"""

import argparse
import json
import zlib
from collections import Counter
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from confidence_data import MAX_ROLL_ERROR_DEGREES, LabelledImage, compute_roll_error, find_label
from confidence_examples import IMAGE_GENERATORS

from tf_faceinpaint.detection.confidence import (
    FACE_MASK_WEIGHTS,
    MASKED_FACE_WEIGHTS,
    UNMASKED_FACE_WEIGHTS,
    ScoredFace,
    compute_features,
    detect_scored_faces,
    predict_probability,
)
from tf_faceinpaint.detection.detection_pipeline import FaceDetectionPipeline

# The images are mostly portraits, in which false unmasked detections are rarer than in ordinary photos.
FALSE_DETECTION_REPEAT_COUNT = 5
L2_PENALTY = 1.0
NEWTON_STEP_COUNT = 25
FOLD_COUNT = 4
THRESHOLDS = (0.5, 0.6, 0.7, 0.75, 0.8, 0.9)
CALIBRATION_BIN_EDGES = (0, 0.1, 0.25, 0.5, 0.75, 0.9, 1)

Weights = dict[str, float]


@dataclass(frozen=True)
class Example:
    """One detection. `ground_truth` is `masked`, `unmasked`, `misrotated` or `no face`."""

    image_name: str
    group: str
    ground_truth: str
    seems_masked: bool
    features: dict[str, float]

    @property
    def is_upright_face(self) -> bool:
        return self.ground_truth in ("masked", "unmasked")

    @property
    def fold(self) -> int:
        """The same for every augmentation of a photo."""
        return zlib.crc32(self.image_name.encode()) % FOLD_COUNT


def get_ground_truth(group: str, image: LabelledImage, face: ScoredFace) -> str | None:
    """Returns what `face` really is, or None if the labels do not say."""
    if group == "faceless":
        return "no face"
    if group == "ordinary":  # it may show people, but few of the detections that seem masked are faces
        return None if face.face_mask is None else "no face"
    label = find_label(image, face.detection.alignment)
    if label is None:
        return None
    if compute_roll_error(label, face.detection.alignment) > MAX_ROLL_ERROR_DEGREES:
        return "misrotated"
    if label.is_masked:
        return "masked"
    return "unmasked" if group == "portrait" else None  # many of MFSD's faces labelled unmasked wear a mask


def collect_examples(data_directory: Path) -> list[Example]:
    finder = FaceDetectionPipeline(threads=1)
    examples = []
    for generate_images in IMAGE_GENERATORS:
        for group, image in generate_images(data_directory, np.random.default_rng(0)):
            for face in detect_scored_faces(finder, image.rgb):
                ground_truth = get_ground_truth(group, image, face)
                if ground_truth is not None:
                    features = compute_features(face.detection, face.face_mask)
                    examples.append(Example(image.name, group, ground_truth, face.face_mask is not None, features))
    return examples


def load_examples(data_directory: Path, cache_path: Path) -> list[Example]:
    if not cache_path.exists():
        rows = [asdict(example) for example in collect_examples(data_directory)]
        cache_path.write_text(json.dumps(rows))
    return [Example(**row) for row in json.loads(cache_path.read_text())]


def fit_regression(current_weights: Weights, examples: list[Example], targets: list[bool]) -> Weights:
    """Fits by Newton's method. The L2 penalty is scaled by each feature's variance, so the bias has none."""
    names = list(current_weights)
    inputs = np.array([[example.features[name] for name in names] for example in examples])
    penalty = L2_PENALTY * np.diag(inputs.var(axis=0))
    weights = np.zeros(len(names))
    for _ in range(NEWTON_STEP_COUNT):
        probabilities = 1 / (1 + np.exp(-inputs @ weights))
        gradient = inputs.T @ (probabilities - targets) + penalty @ weights
        variances = probabilities * (1 - probabilities)
        hessian = (inputs.T * variances) @ inputs + penalty
        weights -= np.linalg.solve(hessian, gradient)
    return dict(zip(names, weights.round(3).tolist(), strict=True))


def fit_unmasked_face(examples: list[Example]) -> Weights:
    unmasked = [example for example in examples if not example.seems_masked]
    positives = [example for example in unmasked if example.is_upright_face]
    negatives = [example for example in unmasked if example.ground_truth == "no face"]
    selected = positives + negatives * FALSE_DETECTION_REPEAT_COUNT
    targets = [example.is_upright_face for example in selected]
    return fit_regression(UNMASKED_FACE_WEIGHTS, selected, targets)


def fit_masked_face(examples: list[Example]) -> Weights:
    selected = [example for example in examples if example.seems_masked]
    targets = [example.is_upright_face for example in selected]
    return fit_regression(MASKED_FACE_WEIGHTS, selected, targets)


def fit_face_mask(examples: list[Example]) -> Weights:
    selected = [example for example in examples if example.seems_masked and example.is_upright_face]
    targets = [example.ground_truth == "masked" for example in selected]
    return fit_regression(FACE_MASK_WEIGHTS, selected, targets)


def cross_validate(examples: list[Example]) -> list[tuple[Example, float]]:
    """Returns each example that seems masked, with its score from regressions fitted on the other folds."""
    predictions = []
    for fold in range(FOLD_COUNT):
        training_examples = [example for example in examples if example.fold != fold]
        face_weights = fit_masked_face(training_examples)
        mask_weights = fit_face_mask(training_examples)
        for example in examples:
            if example.fold == fold and example.seems_masked:
                face_probability = predict_probability(face_weights, example.features)
                mask_probability = predict_probability(mask_weights, example.features)
                predictions.append((example, face_probability * mask_probability))
    return predictions


def print_threshold_table(predictions: list[tuple[Example, float]]) -> None:
    print("\n| ground truth | seem masked |", " | ".join(f"score >= {value}" for value in THRESHOLDS), "|")
    totals = Counter(example.ground_truth for example, _ in predictions)
    for ground_truth, total in sorted(totals.items()):
        scores = np.array([score for example, score in predictions if example.ground_truth == ground_truth])
        counts = [str(np.count_nonzero(scores >= threshold)) for threshold in THRESHOLDS]
        print(f"| {ground_truth} | {total} |", " | ".join(counts), "|")


def print_calibration_table(predictions: list[tuple[Example, float]]) -> None:
    scores = np.array([score for _, score in predictions])
    is_masked = np.array([example.ground_truth == "masked" for example, _ in predictions])
    bin_indices = np.digitize(scores, CALIBRATION_BIN_EDGES[1:-1])
    print("\n| score from | detections | mean score | really masked |")
    for bin_index in np.unique(bin_indices):
        in_bin = bin_indices == bin_index
        lower_edge = CALIBRATION_BIN_EDGES[bin_index]
        print(f"| {lower_edge} | {in_bin.sum()} | {scores[in_bin].mean():.2f} | {is_masked[in_bin].mean():.2f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data_directory", type=Path)
    parser.add_argument("--cache", type=Path, required=True, help="JSON file of features; written if it is missing")
    args = parser.parse_args()
    examples = load_examples(args.data_directory, args.cache)
    print("UNMASKED_FACE_WEIGHTS =", json.dumps(fit_unmasked_face(examples)))
    print("MASKED_FACE_WEIGHTS =", json.dumps(fit_masked_face(examples)))
    print("FACE_MASK_WEIGHTS =", json.dumps(fit_face_mask(examples)))
    predictions = cross_validate(examples)
    print_threshold_table(predictions)
    print_calibration_table(predictions)


if __name__ == "__main__":
    main()
