"""A stand-in for TF Serving on loopback: its real protocol buffers, and a SavedModel loaded into a session as it does.

python model_server.py EXPORT prints its gRPC and REST ports. It cannot import tf_faceinpaint.
"""

import base64
import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import grpc
import tensorflow as tf
from tensorflow_serving.apis import predict_pb2, prediction_log_pb2, prediction_service_pb2_grpc

sys.modules["tf_faceinpaint"] = sys.modules["keras"] = None
version = max((path for path in Path(sys.argv[1]).iterdir() if path.name.isdecimal()), key=lambda path: int(path.name))
session = tf.compat.v1.Session(graph=tf.Graph())
signatures = tf.compat.v1.saved_model.load(session, ["serve"], str(version)).signature_def
REFUSALS = (LookupError, ValueError, tf.errors.OpError)


def predict(model, name, inputs):
    if model == "slow":
        time.sleep(2)
    elif model != "faceinpaint":
        raise LookupError(f"Servable not found for request: Latest({model})")
    signature = signatures[name or "serving_default"]
    if set(inputs) != set(signature.inputs):
        raise ValueError("input size does not match signature")
    feeds = {signature.inputs[key].name: value for key, value in inputs.items()}
    return session.run({key: info.name for key, info in signature.outputs.items()}, feeds)


def inputs_of(request):
    wanted = signatures[request.model_spec.signature_name or "serving_default"].inputs
    if any(tensor.dtype != wanted[key].dtype for key, tensor in request.inputs.items() if key in wanted):
        raise ValueError("an input has the wrong type")
    return {key: tf.make_ndarray(tensor) for key, tensor in request.inputs.items()}


def message_of(error):
    return getattr(error, "message", str(error))


class Grpc(prediction_service_pb2_grpc.PredictionServiceServicer):
    def Predict(self, request, context):
        try:
            outputs = predict(request.model_spec.name, request.model_spec.signature_name, inputs_of(request))
        except REFUSALS as error:
            context.abort(grpc.StatusCode.INVALID_ARGUMENT, message_of(error)[:1024])
        return predict_pb2.PredictResponse(outputs={key: tf.make_tensor_proto(x) for key, x in outputs.items()})


class Rest(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        request = json.loads(body, object_hook=lambda item: base64.b64decode(item["b64"]) if "b64" in item else item)
        rows, model = request.get("instances"), self.path.removeprefix("/v1/models/").removesuffix(":predict")
        inputs = {key: [row[key] for row in rows] for key in rows[0]} if rows else request["inputs"]
        try:
            ((key, values),) = predict(model, request.get("signature_name"), inputs).items()
            values = [{"b64": base64.b64encode(x).decode()} if key.endswith("_bytes") else x.tolist() for x in values]
            status, answer = 200, {"predictions" if rows else "outputs": values}
        except REFUSALS as error:
            status, answer = 400, {"error": message_of(error)}
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())


warmed = []
for record in tf.data.TFRecordDataset(str(version / "assets.extra/tf_serving_warmup_requests")):
    request = prediction_log_pb2.PredictionLog.FromString(record.numpy()).predict_log.request
    predict("faceinpaint", request.model_spec.signature_name, inputs_of(request))
    warmed.append(request.model_spec.signature_name)

server, rest = grpc.server(ThreadPoolExecutor(4)), ThreadingHTTPServer(("127.0.0.1", 0), Rest)
prediction_service_pb2_grpc.add_PredictionServiceServicer_to_server(Grpc(), server)
ports = {"grpc": server.add_insecure_port("127.0.0.1:0"), "http": rest.server_port}
server.start()
print(json.dumps(ports | {"warmed": warmed}), flush=True)
rest.serve_forever()
