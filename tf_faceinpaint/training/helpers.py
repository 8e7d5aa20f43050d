"""The pretrained networks that some terms need. A term whose helper is missing is left out, and the log says so."""

from dataclasses import dataclass
from pathlib import Path

import keras

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.errors import InputError
from tf_faceinpaint.model_directory import ModelDirectory
from tf_faceinpaint.models.features import IdentityNet, Vgg
from tf_faceinpaint.models.stored import load_model
from tf_faceinpaint.terminal import LogFunction
from tf_faceinpaint.utils.hub import SAFETENSORS_EXTENSION, load_safetensors

VGG = "timm/vgg16.tv_in1k"


@dataclass(frozen=True)
class Helpers:
    say: LogFunction
    offline: bool = False  # take from the hub's cache alone, and go without what is not there
    identity_file: Path | None = None
    classifier_folder: Path | None = None
    vgg_file: Path | None = None

    def pretrained(self, repository: str, otherwise: str, prefix: str = "") -> dict[str, Array] | None:
        """The arrays of a repository on Hugging Face, or of a `.safetensors` file, whose names start with `prefix`."""
        try:
            return load_safetensors(repository, prefix, self.offline)
        except InputError:
            if repository.endswith(SAFETENSORS_EXTENSION) or not self.offline:
                raise
        self.say(f"{otherwise}: {repository} is not in the Hugging Face cache")
        return None

    def vgg(self, size: str = "small") -> keras.Layer | None:
        stored = self.pretrained(str(self.vgg_file or VGG), "the perceptual term is off", "features.")
        try:
            return None if stored is None else Vgg(stored, size)
        except KeyError as error:
            raise InputError(f"{self.vgg_file}: is not VGG-16; it lacks {error}") from error

    def identity(self) -> keras.Layer | None:
        if self.identity_file is None:
            self.say("the identity term is off: no --identity file was named")
            return None
        return IdentityNet(self.identity_file)

    def classifier(self) -> keras.Layer | None:
        if self.classifier_folder is None:
            self.say("the attribute term is off: no --classifier was named; `faceinpaint train classifier` makes one")
            return None
        return load_model(ModelDirectory.open(self.classifier_folder, "classifier"))
