"""The check that ends every export: faces through the result and through Keras."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.attributes import ATTRIBUTES
from tf_faceinpaint.data.datasets.face_dataset import FaceDataset
from tf_faceinpaint.data.datasets.face_record import FaceRecord, compress_rgb
from tf_faceinpaint.data.datasets.image_directory import load_aligned_face
from tf_faceinpaint.data.datasets.splits import Split
from tf_faceinpaint.data.samplers.inpainting import InpaintingDataConfig, InpaintingSampler
from tf_faceinpaint.detection.detection_pipeline import FaceDetectionPipeline
from tf_faceinpaint.errors import InputError
from tf_faceinpaint.generator_interface import LATENT_SIZE, GeneratorCapabilities, Runtime
from tf_faceinpaint.samples import PORTRAIT
from tf_faceinpaint.utils.image import normalize_image

LEAST_DB, MOST_DB = 35, 150


@dataclass(frozen=True)
class Case:
    image: Array
    hole: Array
    attributes: Array
    variation: Array
    reference: Array | None

    def filled(self, runtime: Runtime) -> Array:
        guide = None if self.reference is None else runtime.encode(self.reference)
        return runtime.fill(self.image, self.hole, self.attributes, self.variation, guide)


def portrait() -> list[FaceRecord]:
    return [
        FaceRecord(
            "portrait",
            compress_rgb(np.asarray(load_aligned_face(FaceDetectionPipeline(), PORTRAIT))),
            "portrait",
            "train",
        )
    ]


def draw_cases(
    faces: Sequence[FaceRecord], split: Split, capabilities: GeneratorCapabilities, count: int, seed: int
) -> list[Case]:
    """Of that split, if there is one. In turn with and without a reference, and with and without steering."""
    chosen = [face for face in faces if face.split == split] or faces
    people = FaceDataset([replace(face, split=split) for face in chosen], split)
    examples, cases = InpaintingSampler(people, InpaintingDataConfig()), []
    for index in range(count):
        rng, guided = np.random.default_rng([seed, index]), index % 2 == 1 and "reference" in capabilities.uses
        example, steered = examples(rng, guided and bool(people.paired_faces)), index % 4 in (1, 2)
        attributes = rng.integers(-1, 2, len(ATTRIBUTES)) * np.isin(ATTRIBUTES, capabilities.attributes) * steered
        variation = rng.standard_normal(LATENT_SIZE) * (steered and "variation" in capabilities.uses)
        reference = normalize_image(example.get("reference", example["image"][:, ::-1])) if guided else None
        hole, asked, varied = (x.astype(np.float32) for x in (example["hole"], attributes, variation))
        cases.append(Case(normalize_image(example["image"]), hole, asked, varied, reference))
    return cases


def worst_parity(runtime: Runtime, cases: Sequence[Case], wanted: Sequence[Array]) -> float:
    """The lowest PSNR inside a hole, in dB; an error if it is too low."""
    worst = float(MOST_DB)
    for case, truth in zip(cases, wanted, strict=True):
        difference = case.filled(runtime) - truth
        if not np.isfinite(difference).all():
            raise InputError("the export gives values that are not finite; nothing was written")
        error = np.square(difference[case.hole[..., 0] > 0], dtype=np.float64).mean()
        worst = min(worst, 10 * np.log10(4 / (error + 1e-30)))
    if worst < LEAST_DB:
        raise InputError(
            f"the export is only {worst:.1f} dB from Keras inside the hole, and must be {LEAST_DB}; "
            "nothing was written, and a higher --precision may pass"
        )
    return round(float(worst), 1)
