"""What the trainer knows of a model's training: its data, its step, and its held-out review."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

import keras
import numpy as np

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.data.datasets.face_dataset import FaceDataset, compute_fingerprint, read_faces
from tf_faceinpaint.data.datasets.face_record import FaceRecord
from tf_faceinpaint.errors import InputError
from tf_faceinpaint.layers import Tensor
from tf_faceinpaint.terminal import LogFunction
from tf_faceinpaint.training.helpers import Helpers
from tf_faceinpaint.training.optimizer import Optimizer
from tf_faceinpaint.training.recipe import Recipe
from tf_faceinpaint.training.step import Step, Terms

#: Scores by name, and rows of 8-bit pictures.
Review = tuple[dict[str, float], list[Sequence[Array]]]

SMOKE_PHOTOS = 48


@dataclass(frozen=True)
class Setting:
    """All that an objective is made from."""

    recipe: Recipe
    data: Sequence[Path]
    out: Path
    helpers: Helpers
    smoke: bool
    say: LogFunction

    def faces(self) -> list[FaceRecord]:
        return read_faces(self.data, self.say, self.out.resolve(), SMOKE_PHOTOS if self.smoke else None)


class Objective(ABC):
    """Written in `keras.ops`, so that every driver runs the same maths."""

    Data: ClassVar[type]  # the dataclasses of a recipe's tables
    Table: ClassVar[type]

    def __init__(self, model: keras.Model, setting: Setting) -> None:
        self.model, self.recipe = model, setting.recipe
        self.companions: dict[str, keras.Layer] = {}  # trained beside the model, and kept with it
        self.scalars: dict[str, keras.Variable] = {}  # kept likewise
        self.frozen: dict[str, keras.Layer] = {}
        self.optimizers: dict[str, Optimizer] = {}
        self.data_fingerprint = ""
        self.scored_on = "held out"

    @staticmethod
    def guided_rows(recipe: Recipe) -> int:
        """How many of a batch's rows, the first, have inputs that the others lack. Each device gets as many."""
        return 0

    def start_afresh(self, helpers: Helpers) -> None:  # noqa: B027
        """Called when no model is gone on from."""

    @abstractmethod
    def draw(self, rng: np.random.Generator, row: int) -> Mapping[str, Array]:
        """One row of a batch, noise included."""

    @abstractmethod
    def advance(self, batch: Mapping[str, Tensor], step: Step) -> Terms:
        """Move the weights once. Returns what to log; if any of it is not finite, the step is undone."""

    @abstractmethod
    def review(self, model: keras.Model) -> Review:
        """Of `model`, which has the averaged weights, on the same held-out examples each time."""

    def split(self, faces: Sequence[FaceRecord], say: LogFunction) -> tuple[FaceDataset, FaceDataset]:
        """The faces to train on, and those to score on."""
        training, held_out = FaceDataset(faces, "train"), FaceDataset(faces, "held out")
        if not training.faces:
            raise InputError("the data holds test or held-out identities alone, and those are never trained on")
        if not held_out.faces:
            say("too few people to hold any out: the scores are on training faces")
            held_out, self.scored_on = training, "training faces"
        self.data_fingerprint = compute_fingerprint(faces)
        return training, held_out
