"""A client of TF Serving's gRPC API."""

import grpc

from tf_faceinpaint.errors import InputError
from tf_faceinpaint.runtimes.tf_serving.endpoint import Endpoint
from tf_faceinpaint.runtimes.tf_serving.messages import (
    MESSAGE_CLASSES,
    PREDICT_METHOD,
    RequestInputs,
    create_predict_request,
)
from tf_faceinpaint.utils.text_escaping import collapse_whitespace

#: Connect directly. By default gRPC sends requests to the proxy in `grpc_proxy`, `https_proxy`, `http_proxy` or
#: `GRPC_ADDRESS_HTTP_PROXY`; the second option is needed for the last of these.
CHANNEL_OPTIONS = (("grpc.enable_http_proxy", 0), ("grpc.address_http_proxy_enabled_addresses", ""))


class GrpcClient:
    """Sends Predict requests to `endpoint` over one channel, with TLS if its scheme is `grpcs`."""

    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        target = f"dns:///{endpoint.authority}"
        if endpoint.scheme == "grpcs":
            self._channel = grpc.secure_channel(target, grpc.ssl_channel_credentials(), CHANNEL_OPTIONS)
        else:
            self._channel = grpc.insecure_channel(target, CHANNEL_OPTIONS)
        serializer = MESSAGE_CLASSES["PredictRequest"].SerializeToString
        deserializer = MESSAGE_CLASSES["PredictResponse"].FromString
        self._predict = self._channel.unary_unary(PREDICT_METHOD, serializer, deserializer)

    def __call__(self, signature: str, inputs: RequestInputs) -> bytes:
        """Returns the string output of `signature`, or raises `InputError`."""
        endpoint = self._endpoint
        request = create_predict_request(endpoint.model_name, signature, inputs)
        try:
            response = self._predict(request, timeout=endpoint.timeout_seconds)
        except grpc.RpcError as error:
            details = collapse_whitespace(error.details())
            causes = {
                grpc.StatusCode.DEADLINE_EXCEEDED: f"no answer within {endpoint.timeout_seconds:g} s",
                grpc.StatusCode.UNAVAILABLE: f"cannot be reached ({details})",
            }
            cause = causes.get(error.code(), f"refused: {details}")
            raise InputError(f"{endpoint}: {cause}") from error
        return b"".join(string for output in response.outputs for string in output.value.strings)
