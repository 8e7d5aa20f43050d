"""Writing a TFLite model with nothing unused and nothing twice: an int8 file's scales and names are a tenth of it."""

from typing import Any

import flatbuffers

from tf_faceinpaint.array_types import Array

ALIGNMENT = 16  # of a buffer, as the schema asks


class SharingBuilder(flatbuffers.Builder):
    def __init__(self) -> None:
        super().__init__()
        self.written: dict[tuple[str, bytes], int] = {}

    def CreateNumpyVector(self, x: Array) -> int:
        if (key := (x.dtype.str, x.tobytes())) not in self.written:
            self.Prep(ALIGNMENT if x.dtype == "uint8" else 1, x.nbytes)
            self.written[key] = super().CreateNumpyVector(x)
        return self.written[key]


def packed(model: Any) -> bytes:
    buffers = {entry.buffer for entry in model.metadata or ()}
    for graph in model.subgraphs:
        used = {index for op in graph.operators for index in (*op.inputs, *op.outputs)}
        for index, tensor in enumerate(graph.tensors):
            if index not in (*graph.inputs, *graph.outputs):
                tensor.name = None
                tensor.buffer *= index in used
            buffers.add(tensor.buffer)
    for index in set(range(len(model.buffers))) - buffers:
        model.buffers[index].data = None
    builder = SharingBuilder()
    builder.Finish(model.Pack(builder), b"TFL3")
    return bytes(builder.Output())
