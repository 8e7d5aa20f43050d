"""The URL of a model on TF Serving."""

import math
from dataclasses import dataclass
from urllib.parse import parse_qsl, unquote, urlsplit

from tf_faceinpaint.errors import InputError

DEFAULT_TIMEOUT_SECONDS = 30.0
SCHEMES = ("grpc", "grpcs", "http", "https")
URL_ERROR_MESSAGE = "a server's URL must be grpc://HOST:PORT/NAME[?timeout=SECONDS], or use grpcs, http or https"


@dataclass(frozen=True)
class Endpoint:
    """A parsed server URL. `authority` is the host and port, and `timeout_seconds` applies to each request."""

    scheme: str
    authority: str
    model_name: str
    timeout_seconds: float

    def __str__(self) -> str:
        return f"{self.scheme}://{self.authority}/{self.model_name}"

    @classmethod
    def from_url(cls, url: str) -> "Endpoint":
        """Parses `url`, or raises `InputError`. Credentials and unknown query parameters are rejected."""
        try:
            parts = urlsplit(url)
            port = parts.port
            parameters = dict(parse_qsl(parts.query, keep_blank_values=True))
            timeout_seconds = float(parameters.pop("timeout", DEFAULT_TIMEOUT_SECONDS))
        except ValueError as error:
            raise InputError(f"{URL_ERROR_MESSAGE} ({error})") from error
        model_path = unquote(parts.path.strip("/"))
        has_valid_authority = parts.hostname and port != 0 and "@" not in parts.netloc
        has_valid_query = not parameters and 0 < timeout_seconds < math.inf
        if not (parts.scheme in SCHEMES and has_valid_authority and model_path and has_valid_query):
            raise InputError(URL_ERROR_MESSAGE)
        model_name = model_path.removeprefix("v1/models/")
        return cls(parts.scheme, parts.netloc, model_name, timeout_seconds)
