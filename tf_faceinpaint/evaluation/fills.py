"""The ways of filling a case that are compared."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.attributes import ATTRIBUTES
from tf_faceinpaint.evaluation.cases import Case
from tf_faceinpaint.generator_interface import Runtime
from tf_faceinpaint.inpainter import Inpainter
from tf_faceinpaint.model_directory import WEIGHTS_FILE_NAME, ModelDirectory
from tf_faceinpaint.runtimes.factory import open_runtime
from tf_faceinpaint.utils.optional_imports import require_extra

#: What each way gives the model.
WAYS = {
    "alone": (),
    "reference": ("reference",),
    "stranger": ("stranger",),
    "attributes": ("attributes",),
    "both": ("reference", "attributes"),
    "likeness": ("reference", "likeness"),
}
TELEA = "telea"


@dataclass(frozen=True)
class Fill:
    model: str
    way: str
    #: Takes a case, its frame and a hole; None where the case lacks what this way needs.
    run: Callable[[Case, Array, Array], Array | None]


class Subject:
    """A model under test. It is called as users call it, with `aligned=True`."""

    def __init__(self, name: str, runtime: Runtime) -> None:
        self.name, self.capabilities, self.tool = name, runtime.capabilities, Inpainter(runtime)

    def fill(self, frame: Array, hole: Array, **options: Any) -> Array:
        return self.tool.inpaint(frame, hole, aligned=True, **options).pixels

    def way(self, way: str) -> Fill:
        given = WAYS[way]

        def run(case: Case, frame: Array, hole: Array) -> Array | None:
            labels = zip(ATTRIBUTES, case.face.attributes, strict=True)
            known = {name: sign > 0 for name, sign in labels if sign and name in self.capabilities.attributes}
            has = {"reference": case.reference, "stranger": case.stranger, "attributes": known, "likeness": True}
            if not all(has[name] for name in given):
                return None
            other = case.stranger if "stranger" in given else case.reference if "reference" in given else None
            options = {"attributes": known if "attributes" in given else None, "likeness": "likeness" in given}
            return self.fill(frame, hole, reference=other.load_aligned() if other else None, **options)

        return Fill(self.name, way, run)

    def fills(self, ways: Collection[str]) -> list[Fill]:
        usable = {*self.capabilities.uses, *(("stranger", "likeness") if "reference" in self.capabilities.uses else ())}
        return [self.way(way) for way, given in WAYS.items() if way in ways and usable.issuperset(given)]


def subjects(model: str | Path) -> Iterator[Subject]:
    """The model; and paper 1's coarse net by itself, where a folder has its weights."""
    yield (subject := Subject(str(model), open_runtime(model)))
    if subject.capabilities.model == "reference_guided" and "://" not in str(model):
        folder = ModelDirectory.open(model)
        if WEIGHTS_FILE_NAME in folder.checksums and folder.network.get("refine", True):
            with require_extra("evaluate", f"the coarse net of {model}"):
                from tf_faceinpaint.runtimes.keras import KerasRuntime
            (coarse := KerasRuntime(folder)).generator.refines = False
            yield Subject(f"{model}, coarse", coarse)


def telea() -> Fill:
    """The floor. It reads a little of the hole's rim, so the hole is blanked first."""
    return Fill("OpenCV", TELEA, lambda _, x, hole: cv2.inpaint(x * (1 - hole[..., None]), hole, 3, cv2.INPAINT_TELEA))
