"""Calibrated int8 activations, for a TFLite file whose large weights are int8 already.

The converter's own full-integer mode leaves ELU in float and rounds attention's weights to 1/256, which ruins the fill.
Here the convolutions and the element-wise ops between them become int8, and all else stays float.
"""

import copy
import warnings
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from ai_edge_litert import schema_py_generated as schema
from ai_edge_litert.interpreter import Interpreter
from ai_edge_litert.tools import flatbuffer_utils

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.exporters.packing import packed

Op, Type = schema.BuiltinOperator, schema.TensorType
Feeds = Mapping[str, Sequence[Mapping[str, Array]]]  # for each signature, the inputs of some calls

FOLLOWERS = (Op.ADD, Op.MUL, Op.ELU, Op.LOGISTIC, Op.RESIZE_BILINEAR)  # int8 where an input is
#: Of an op on int8; 2 for the others.
VERSIONS = {Op.CONV_2D: 3, Op.MUL: 3, Op.RESIZE_BILINEAR: 3, Op.ELU: 1, Op.QUANTIZE: 1}
FLAT_BEYOND = {Op.ELU: (-4.5, np.inf), Op.LOGISTIC: (-6.0, 6.0)}
TYPICAL = 0.85  # of the calls stay within a range: clipping the others' peaks costs less than coarser steps
TABLE = 10_000
FINE_SIDE = 32  # the last maps, from this side up, stay float: their rounding would mottle the skin


def observed_ranges(content: bytes, signature: Any, feeds: Feeds, wanted: set[int]) -> dict[int, Array]:
    """For each of the `wanted` tensors, its least and greatest value in a typical call."""
    with warnings.catch_warnings(action="ignore"):  # of the memory that all tensors take
        interpreter = Interpreter(model_content=content, experimental_preserve_all_tensors=True)
    name, seen = signature.signatureKey.decode(), defaultdict(list)
    runner = interpreter.get_signature_runner(name)
    for inputs in feeds[name]:
        runner(**inputs)
        for index in wanted:
            values = interpreter.get_tensor(index, signature.subgraphIndex)
            seen[index].append((values.min(), values.max()))
    return {index: np.quantile(ends, (1 - TYPICAL, TYPICAL), 0).diagonal() for index, ends in seen.items()}


def parameters(scales: Array | float, zeros: Array | int) -> Any:
    """One scale, or one for each index of the first axis."""
    made: Any = schema.QuantizationParametersT()
    made.scale = np.array(scales, np.float32, ndmin=1)
    made.zeroPoint = np.broadcast_to(zeros, made.scale.shape).astype(np.int64)
    return made


def spanning(low: float, high: float) -> Any:
    scale = max(max(high, 0) - min(low, 0), 1e-3) / 255
    return parameters(scale, round(-min(low, 0) / scale) - 128)


class Rewriter:
    """One signature's graph. Each float tensor that an int8 op touches gets an int8 twin."""

    def __init__(self, model: Any, graph: Any) -> None:
        self.model, self.graph = model, graph
        self.twins: dict[int, int] = {}
        self.chosen: list[Any] = []
        self.made: set[int] = set()  # the tensors that the chosen ops give
        self.readers = defaultdict(list)
        for op in graph.operators:
            for index in op.inputs:
                self.readers[index].append(op)
        coarse = [
            index
            for index, op in enumerate(graph.operators)
            if self.kind(op) == Op.CONV_2D and graph.tensors[op.outputs[0]].shape[1] < FINE_SIDE
        ]
        if Op.MEAN in map(self.kind, graph.operators):  # an instance norm magnifies all rounding before it
            return
        for op in graph.operators[: max(coarse, default=-1) + 1]:
            follows = self.kind(op) in FOLLOWERS and self.made.intersection(op.inputs)
            if self.kind(op) == Op.CONV_2D or follows:
                self.chosen.append(op)
                self.made.add(op.outputs[0])

    def kind(self, op: Any) -> int:
        return int(flatbuffer_utils.get_builtin_code_from_operator_code(self.model.operatorCodes[op.opcodeIndex]))

    def code(self, kind: int, version: int = 0) -> int:
        code: Any = schema.OperatorCodeT()
        code.builtinCode, code.deprecatedBuiltinCode = kind, min(kind, 127)
        code.version = version or VERSIONS.get(kind, 2)
        known = [vars(other) for other in self.model.operatorCodes]
        self.model.operatorCodes += [code] * (vars(code) not in known)
        return [*known, vars(code)].index(vars(code))

    def operands(self, op: Any) -> list[int]:
        return [*op.inputs[: 2 if self.kind(op) in (Op.ADD, Op.MUL) else 1]]

    def activations(self) -> set[int]:
        return {index for op in self.chosen for index in (*self.operands(op), op.outputs[0])}

    def stored(self, index: int) -> Array | None:
        tensor = self.graph.tensors[index]
        data = self.model.buffers[tensor.buffer].data
        return None if data is None else np.frombuffer(bytes(data), np.float32).reshape(tensor.shape)

    def tensor(self, like: int, kind: int, quantization: Any, content: Array | None) -> int:
        tensor = copy.copy(self.graph.tensors[like])
        tensor.type, tensor.quantization, tensor.buffer = kind, quantization, 0
        if content is not None:
            tensor.buffer = len(self.model.buffers)
            self.model.buffers.append(schema.BufferT(content.ravel().view(np.uint8)))
        self.graph.tensors.append(tensor)
        return len(self.graph.tensors) - 1

    def twin(self, index: int, quantization: Any, values: Array | None = None, dtype: Any = np.int8) -> int:
        if values is not None:
            scales, limits = quantization.scale[:, None], np.iinfo(dtype)
            steps = np.rint(values.reshape(len(scales), -1) / scales + quantization.zeroPoint[0])
            values = steps.clip(limits.min, limits.max).astype(dtype)
        return self.tensor(index, Type.INT8 if dtype is np.int8 else Type.INT32, quantization, values)

    def conversion(self, kind: int, source: int, target: int, version: int = 0) -> Any:
        op = schema.OperatorT()
        op.opcodeIndex, op.inputs, op.outputs = self.code(kind, version), [source], [target]
        return op

    def halve_tables(self) -> None:
        """The large constants that are no kernels, such as position codes, are stored as float16."""
        for index in sorted({index for op in self.graph.operators for index in op.inputs if index >= 0}):
            tensor = self.graph.tensors[index]
            if tensor.type == Type.FLOAT32 and (values := self.stored(index)) is not None and values.size > TABLE:
                half = self.tensor(index, Type.FLOAT16, None, values.astype(np.float16))
                self.graph.operators.insert(0, self.conversion(Op.DEQUANTIZE, half, index, 3))
                tensor.buffer = 0

    def weights(self, op: Any, scale: float) -> list[int]:
        """A convolution's kernel in int8, and its bias in units of the kernel's steps times the input's."""
        _, kernel, bias = op.inputs
        if self.graph.tensors[kernel].type != Type.INT8:
            values = np.asarray(self.stored(kernel))
            largest = np.abs(values).max((1, 2, 3))
            kernel = self.twin(kernel, parameters(np.maximum(largest, 1e-4) / 127, 0), values)
        steps = parameters(self.graph.tensors[kernel].quantization.scale * scale, 0)
        return [kernel, self.twin(bias, steps, self.stored(bias), np.int32)]

    def rewrite(self, ranges: Mapping[int, Array]) -> None:
        graph, twins, operators, readers = self.graph, self.twins, [], self.readers
        for op in graph.operators:
            if op in self.chosen:
                for index in self.operands(op):
                    if index not in twins:
                        values = self.stored(index)
                        extent = ranges[index] if values is None else (values.min(), values.max())
                        twins[index] = self.twin(index, spanning(*extent), values)
                        operators += [self.conversion(Op.QUANTIZE, index, twins[index])] * (values is None)
                kind, (out,), inputs = self.kind(op), op.outputs, [twins[index] for index in self.operands(op)]
                first = graph.tensors[inputs[0]].quantization
                flat = FLAT_BEYOND.get(self.kind(readers[out][0])) if len(readers[out]) == 1 else None
                fixed = {Op.LOGISTIC: parameters(1 / 256, -128), Op.RESIZE_BILINEAR: first}
                twins[out] = self.twin(out, fixed.get(kind) or spanning(*np.clip(ranges[out], *flat or (None, None))))
                rest = self.weights(op, first.scale[0]) if kind == Op.CONV_2D else [*op.inputs[len(inputs) :]]
                op.opcodeIndex, op.inputs, op.outputs = self.code(kind), inputs + rest, [twins[out]]
                operators.append(op)
                if out in graph.outputs or any(reader not in self.chosen for reader in readers[out]):
                    operators.append(self.conversion(Op.DEQUANTIZE, twins[out], out))
            else:
                operators.append(op)
        graph.operators = operators


def calibrated(content: bytes, draw_feeds: Callable[[], Feeds]) -> tuple[bytes, int]:
    """Also how many faces it was calibrated on. With none, the file goes on scaling its activations at each call."""
    model: Any = flatbuffer_utils.read_model_from_bytearray(bytearray(content))
    rewriters = [Rewriter(model, model.subgraphs[signature.subgraphIndex]) for signature in model.signatureDefs]
    feeds = draw_feeds() if any(rewriter.chosen for rewriter in rewriters) else {}
    for signature, rewriter in zip(model.signatureDefs, rewriters, strict=True):
        if feeds:
            rewriter.rewrite(observed_ranges(content, signature, feeds, rewriter.activations()))
        rewriter.halve_tables()
    return packed(model), len(feeds.get("fill", ()))
