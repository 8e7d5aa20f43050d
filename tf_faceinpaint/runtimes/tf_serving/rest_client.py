"""A client of TF Serving's REST API."""

import base64
import http.client
import json
from typing import Any
from urllib.parse import quote

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.errors import InputError
from tf_faceinpaint.runtimes.tf_serving.endpoint import Endpoint
from tf_faceinpaint.runtimes.tf_serving.messages import RequestInputs
from tf_faceinpaint.utils.text_escaping import collapse_whitespace


def serialize_input(value: bytes | Array) -> list[Any]:
    """Returns the JSON value of a batch that contains only `value`."""
    if isinstance(value, bytes):
        text = base64.b64encode(value).decode()
        return [{"b64": text}]
    return [value.tolist()]


class RestClient:
    """Sends Predict requests directly to `endpoint`. It uses no proxy and follows no redirect."""

    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint

    def _post_request(self, request_body: bytes) -> bytes:
        """Returns the response body, whatever the HTTP status."""
        endpoint = self._endpoint
        connection_class = http.client.HTTPSConnection if endpoint.scheme == "https" else http.client.HTTPConnection
        connection = connection_class(endpoint.authority, timeout=endpoint.timeout_seconds)
        try:
            path = f"/v1/models/{quote(endpoint.model_name)}:predict"
            connection.request("POST", path, request_body, {"Content-Type": "application/json"})
            response = connection.getresponse()
            return response.read()
        finally:
            connection.close()

    def __call__(self, signature: str, inputs: RequestInputs) -> bytes:
        """Returns the string output of `signature`, or raises `InputError`."""
        endpoint = self._endpoint
        serialized_inputs = {name: serialize_input(value) for name, value in inputs.items()}
        request_json = json.dumps({"signature_name": signature, "inputs": serialized_inputs})
        try:
            response_body = self._post_request(request_json.encode())
            response = json.loads(response_body)
            if "error" not in response:
                return base64.b64decode(response["outputs"][0]["b64"])
        except TimeoutError as error:
            raise InputError(f"{endpoint}: no answer within {endpoint.timeout_seconds:g} s") from error
        except OSError as error:
            raise InputError(f"{endpoint}: cannot be reached ({error.strerror or error})") from error
        except (http.client.HTTPException, ValueError, LookupError, TypeError) as error:
            raise InputError(f"{endpoint}: does not answer as TF Serving's REST port does") from error
        details = collapse_whitespace(response["error"])
        raise InputError(f"{endpoint}: refused: {details}")
