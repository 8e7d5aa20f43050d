"""A generator on TF Serving. The server receives the aligned face with its hole blanked, and the aligned reference."""

import json
from collections.abc import Callable

import cv2
import numpy as np

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.errors import InputError
from tf_faceinpaint.generator_interface import INPUT_SHAPES, GeneratorCapabilities, ReferenceFeatures
from tf_faceinpaint.runtimes.tf_serving.endpoint import Endpoint
from tf_faceinpaint.runtimes.tf_serving.messages import RequestInputs
from tf_faceinpaint.utils.image import denormalize_image, normalize_image
from tf_faceinpaint.utils.optional_imports import require_extra

#: Calls a signature by name, and returns its single string output.
PredictFunction = Callable[[str, RequestInputs], bytes]


def encode_png(image: Array) -> bytes:
    """Encodes a uint8 `image` of shape (height, width, 3) in RGB order, or (height, width, 1)."""
    bgr_image = image[..., ::-1]
    _, buffer = cv2.imencode(".png", bgr_image)
    return buffer.tobytes()


def create_client(endpoint: Endpoint) -> PredictFunction:
    """Returns the REST or gRPC client for the scheme of `endpoint`."""
    if endpoint.scheme.startswith("http"):
        from tf_faceinpaint.runtimes.tf_serving.rest_client import RestClient

        return RestClient(endpoint)
    with require_extra("grpc", str(endpoint)):
        from tf_faceinpaint.runtimes.tf_serving.grpc_client import GrpcClient
    return GrpcClient(endpoint)


class TfServingRuntime:
    """Implements `Runtime` on the SavedModel export served at `url`.

    The constructor and `fill` raise `InputError` if a request fails or its response is invalid.
    """

    def __init__(self, url: str) -> None:
        self._endpoint = Endpoint.from_url(url)
        self._predict = create_client(self._endpoint)
        manifest_json = self._predict("describe", {"anything": b""})
        try:
            manifest = json.loads(manifest_json)
            self.capabilities = GeneratorCapabilities.from_manifest(manifest)
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(f"{self._endpoint}: serves no export of faceinpaint") from error

    def encode(self, reference: Array) -> ReferenceFeatures:
        """Returns `reference` as uint8. Cached features would be stale once the server loads a new version."""
        return {"reference": denormalize_image(reference)}

    def fill(
        self, image: Array, hole: Array, attributes: Array, variation: Array, guide: ReferenceFeatures | None
    ) -> Array:
        """Returns the generated image, from one request. See `Runtime.fill`."""
        masked_image = denormalize_image(image * (1 - hole))
        mask = denormalize_image(2 * hole - 1)
        encoded_images = {"image_bytes": encode_png(masked_image), "mask_bytes": encode_png(mask)}
        if "reference" in self.capabilities.uses:
            encoded_images["reference_bytes"] = encode_png(guide["reference"]) if guide else b""
        conditioning_inputs = self.capabilities.select_conditioning(attributes, variation)
        response = self._predict("encoded_steered", {**encoded_images, **conditioning_inputs})
        buffer = np.frombuffer(response, np.uint8)
        output_image = cv2.imdecode(buffer, cv2.IMREAD_COLOR_RGB) if response else None
        if output_image is None or output_image.shape != INPUT_SHAPES["image"]:
            raise InputError(f"{self._endpoint}: the response is not an image of shape {INPUT_SHAPES['image']}")
        return normalize_image(output_image)
