"""What a format's `write` is given: the model, the options, and the faces to calibrate and check on."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.data.datasets.face_record import FaceRecord
from tf_faceinpaint.exporters.parity import draw_cases, portrait, worst_parity
from tf_faceinpaint.model_directory import ModelDirectory, write_manifest_for_directory
from tf_faceinpaint.models.stored import describe
from tf_faceinpaint.runtimes.factory import create_local_runtime
from tf_faceinpaint.runtimes.keras import KerasRuntime

CHECKED_ON_PORTRAIT, CHECKED_ON_DATA, CALIBRATED_ON = 4, 16, 48


class Job:
    def __init__(
        self, source: ModelDirectory, precision: str, faces: Sequence[FaceRecord], max_batch: int, version: int
    ) -> None:
        self.source, self.precision, self.faces = source, precision, faces
        self.max_batch, self.version = max_batch, version
        self.keras = KerasRuntime(source)
        self.generator = self.keras.generator
        self.description = describe(self.generator, source.network, source.licence, source.images)
        if source.capabilities.no_smile_override:
            self.description["no_smile_override"] = source.capabilities.no_smile_override
        count = CHECKED_ON_DATA if faces else CHECKED_ON_PORTRAIT
        self.cases = draw_cases(faces or portrait(), "held out", source.capabilities, count, 0)
        self.wanted = [case.filled(self.keras) for case in self.cases]

    def calibration_feeds(self) -> dict[str, list[dict[str, Array]]]:
        feeds, capabilities = defaultdict(list), self.source.capabilities
        for case in draw_cases(self.faces, "train", capabilities, CALIBRATED_ON, 1):
            inputs = {"image": case.image, "hole": case.hole} | capabilities.select_conditioning(
                case.attributes, case.variation
            )
            feeds["fill"].append(inputs)
            if case.reference is not None:
                feeds["encode"].append({"reference": case.reference})
                feeds["fill_guided"].append(inputs | dict(self.keras.encode(case.reference)))
        return {name: [{key: x[None] for key, x in call.items()} for call in calls] for name, calls in feeds.items()}

    def seal(self, path: Path, export: Mapping[str, Any]) -> ModelDirectory:
        return write_manifest_for_directory(path, self.description | {"export": export})

    def check(self, path: Path, export: Mapping[str, Any]) -> float:
        """The parity of the files in `path`, opened as a user's would be."""
        return worst_parity(create_local_runtime(self.seal(path, export)), self.cases, self.wanted)
