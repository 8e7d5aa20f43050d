"""Runs a generator's weights on Keras, for a model directory with no TFLite file, such as an unfinished run."""

import threading
import zipfile

from keras import ops

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.errors import InputError
from tf_faceinpaint.model_directory import MANIFEST_FILE_NAME, WEIGHTS_FILE_NAME, ModelDirectory
from tf_faceinpaint.models.generator import Generator
from tf_faceinpaint.models.stored import load_model
from tf_faceinpaint.runtimes.base import SignatureRuntime, Tensors
from tf_faceinpaint.utils.text_escaping import collapse_whitespace


class KerasRuntime(SignatureRuntime):
    """Runs the Keras model `generator` eagerly, one call at a time."""

    def _load_model(self, model_directory: ModelDirectory, thread_count: int) -> None:
        try:
            model = load_model(model_directory)
        except InputError:
            raise
        except (TypeError, ValueError, ArithmeticError, EOFError, zipfile.BadZipFile) as error:
            cause = collapse_whitespace(error)
            raise InputError(
                f"{self._path}: {model_directory.model} cannot be loaded from {WEIGHTS_FILE_NAME} "
                f"with network={model_directory.network} ({cause})"
            ) from error
        manifest_path = self._path / MANIFEST_FILE_NAME
        if not isinstance(model, Generator):
            raise InputError(f"{manifest_path}: `model` must name a generator; got {model_directory.model!r}")
        if set(model.uses) != set(self.capabilities.uses):
            raise InputError(f"{manifest_path}: `uses` must be {list(model.uses)}; got {list(self.capabilities.uses)}")
        self.generator = model
        self._lock = threading.Lock()

    def _invoke_signature(self, signature: str, inputs: Tensors) -> dict[str, Array]:
        with self._lock:
            outputs = self.generator.signature(signature, inputs)
            return {name: ops.convert_to_numpy(tensor) for name, tensor in outputs.items()}
