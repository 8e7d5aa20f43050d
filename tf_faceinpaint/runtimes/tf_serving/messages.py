"""The few fields of TF Serving's protocol buffers that are used here. Its own package would import TensorFlow."""

from collections.abc import Mapping
from typing import Any

from google.protobuf import descriptor_pb2, descriptor_pool, message_factory

from tf_faceinpaint.array_types import Array

#: The inputs for one face by name, without a batch axis.
RequestInputs = Mapping[str, bytes | Array]

PREDICT_METHOD = "/tensorflow.serving.PredictionService/Predict"
DT_FLOAT = 1
DT_STRING = 7
#: Each field's name, number and type. `*` marks a repeated field. On the wire, a map is a repeated key and value.
MESSAGE_FIELDS = {
    "Dim": [("size", 1, "int64")],
    "Shape": [("dim", 2, "*Dim")],
    "Tensor": [("dtype", 1, "int32"), ("shape", 2, "Shape"), ("floats", 5, "*float"), ("strings", 8, "*bytes")],
    "Named": [("key", 1, "string"), ("value", 2, "Tensor")],
    "ModelSpec": [("name", 1, "string"), ("signature_name", 3, "string")],
    "PredictRequest": [("model_spec", 1, "ModelSpec"), ("inputs", 2, "*Named")],
    "PredictResponse": [("outputs", 1, "*Named")],
    "PredictLog": [("request", 1, "PredictRequest")],
    "PredictionLog": [("predict_log", 6, "PredictLog")],
}


def create_message_classes() -> dict[str, Any]:
    """Returns a protocol buffer class for each entry of `MESSAGE_FIELDS`, by name."""
    file_descriptor = descriptor_pb2.FileDescriptorProto(name="serving.proto", syntax="proto3")
    for message_name, fields in MESSAGE_FIELDS.items():
        message_descriptor = file_descriptor.message_type.add(name=message_name)
        for field_name, field_number, declared_type in fields:
            type_name = declared_type.lstrip("*")
            label = "LABEL_REPEATED" if declared_type.startswith("*") else "LABEL_OPTIONAL"
            if type_name in MESSAGE_FIELDS:
                type_argument = {"type_name": f".{type_name}"}
            else:
                type_argument = {"type": f"TYPE_{type_name.upper()}"}
            message_descriptor.field.add(name=field_name, number=field_number, label=label, **type_argument)
    pool = descriptor_pool.DescriptorPool()
    return dict(message_factory.GetMessages([file_descriptor], pool))


MESSAGE_CLASSES = create_message_classes()


def create_predict_request(model_name: str, signature: str, inputs: RequestInputs) -> Any:
    """Returns a PredictRequest for `signature` with `inputs` as a batch of one."""
    request = MESSAGE_CLASSES["PredictRequest"](model_spec={"name": model_name, "signature_name": signature})
    for name, value in inputs.items():
        if isinstance(value, bytes):
            tensor = {"dtype": DT_STRING, "shape": {"dim": [{"size": 1}]}, "strings": [value]}
        else:
            dimensions = [{"size": size} for size in (1, *value.shape)]
            tensor = {"dtype": DT_FLOAT, "shape": {"dim": dimensions}, "floats": value.ravel()}
        request.inputs.add(key=name, value=tensor)
    return request
