"""Fill an aligned face crop over gRPC, with tensorflow-serving-api alone.

python grpc_client.py localhost:8500 faceinpaint crop.jpg mask.png out.png
"""

import argparse
import sys
from pathlib import Path

import grpc
import tensorflow as tf
from tensorflow_serving.apis.predict_pb2 import PredictRequest
from tensorflow_serving.apis.prediction_service_pb2_grpc import PredictionServiceStub

parser = argparse.ArgumentParser(description=__doc__)
for name, kind in (("server", str), ("model", str), ("crop", Path), ("mask", Path), ("out", Path)):
    parser.add_argument(name, type=kind)
args = parser.parse_args()

files = {"image_bytes": args.crop, "mask_bytes": args.mask}
request = PredictRequest(
    model_spec={"name": args.model, "signature_name": "encoded"},
    inputs={name: tf.make_tensor_proto([path.read_bytes()], tf.string) for name, path in files.items()},
)
channel_options = [
    ("grpc.max_receive_message_length", 64 << 20),
    # Connect directly, so that no proxy named in the environment receives the face.
    ("grpc.enable_http_proxy", 0),
    ("grpc.address_http_proxy_enabled_addresses", ""),
]
with grpc.insecure_channel(args.server, channel_options) as channel:
    try:
        response = PredictionServiceStub(channel).Predict(request, timeout=30)
    except grpc.RpcError as error:
        sys.exit(error.details())
args.out.write_bytes(response.outputs["png_bytes"].string_val[0])
