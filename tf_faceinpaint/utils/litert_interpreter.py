"""Running TFLite files on LiteRT."""

import threading
from pathlib import Path

from ai_edge_litert.interpreter import Interpreter

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.errors import InputError
from tf_faceinpaint.utils.text_escaping import collapse_whitespace


def open_interpreter(path: Path, thread_count: int) -> Interpreter:
    """Loads the TFLite file `path`. Python reads it, because LiteRT cannot open a non-ASCII path on Windows."""
    try:
        return Interpreter(model_content=path.read_bytes(), num_threads=thread_count)
    except (OSError, ValueError) as error:
        cause = collapse_whitespace(error)
        raise InputError(f"{path}: not a usable TFLite model ({cause})") from error


class TfliteNetwork:
    """A TFLite model with one image input of variable height and width. Concurrent calls are serialized."""

    def __init__(self, path: Path, thread_count: int = 1) -> None:
        self._interpreter = open_interpreter(path, thread_count)
        self._input_index = self._interpreter.get_input_details()[0]["index"]
        self._output_indices = [output["index"] for output in self._interpreter.get_output_details()]
        self._input_shape: tuple[int, ...] = ()
        self._lock = threading.Lock()

    def get_output_channel_counts(self) -> list[int]:
        """Returns the size of each output's last axis, in ascending order. A scalar counts as 0."""
        shapes = [output["shape"] for output in self._interpreter.get_output_details()]
        return sorted(int(shape[-1]) if len(shape) else 0 for shape in shapes)

    def __call__(self, image: Array) -> list[Array]:
        """Returns the outputs for `image`, of shape (height, width, channels), without their batch axis."""
        with self._lock:
            if image.shape != self._input_shape:
                self._interpreter.resize_tensor_input(self._input_index, (1, *image.shape))
                self._interpreter.allocate_tensors()
                self._input_shape = image.shape
            # LiteRT refuses to run while a view of its input buffer is alive, so this one gets no name.
            self._interpreter.tensor(self._input_index)()[0] = image
            self._interpreter.invoke()
            return [self._interpreter.get_tensor(index)[0] for index in self._output_indices]
