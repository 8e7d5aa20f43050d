"""`faceinpaint demo`."""

import argparse
import contextlib
import functools
import signal
import sys
import tempfile
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from tf_faceinpaint.cli.usage import Exit, Parser, at_least
from tf_faceinpaint.errors import InputError
from tf_faceinpaint.exporters.export import export
from tf_faceinpaint.terminal import tell

PORT = 8765
#: The first two let WebAssembly use threads. The third binds the workers, as index.html binds itself.
HEADERS = {
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Embedder-Policy": "require-corp",
    "Content-Security-Policy": "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'",
    "Cache-Control": "no-cache",
}
#: For every file of the page. `mimetypes` reads the Windows registry, where `.js` can be `text/plain`.
CONTENT_TYPES = {
    ".css": "text/css",
    ".gzip": "application/octet-stream",
    ".html": "text/html",
    ".jpg": "image/jpeg",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".tflite": "application/octet-stream",
    ".txt": "text/plain",
}


class Handler(SimpleHTTPRequestHandler):
    extensions_map = CONTENT_TYPES

    def end_headers(self) -> None:
        for name, value in HEADERS.items():
            self.send_header(name, value)
        super().end_headers()

    def send_head(self) -> Any:
        """Another site's name that resolves to this machine gets nothing: a model of one's own is private."""
        if self.headers.get("Host", "").partition(":")[0] not in ("localhost", "127.0.0.1"):
            return self.send_error(403)
        try:
            return super().send_head()
        except ValueError:  # The path has a null byte or a lone surrogate, or is not a valid URL.
            return self.send_error(HTTPStatus.BAD_REQUEST, "Invalid path")

    def log_message(self, format: str, *args: Any) -> None:
        pass


class DemoServer(ThreadingHTTPServer):
    """Serves the files of `directory` on the loopback interface."""

    def __init__(self, port: int, directory: str) -> None:
        # On Windows, SO_REUSEADDR lets a second server bind a port that is in use.
        self.allow_reuse_address = sys.platform != "win32"
        super().__init__(("127.0.0.1", port), functools.partial(Handler, directory=directory))

    def handle_error(self, request: Any, client_address: Any) -> None:
        """Logs one line for a failed request, and nothing if the client closed the connection."""
        error = sys.exception()
        if not isinstance(error, ConnectionError):
            tell(f"a request failed: {error!r}")


def define(parser: Parser) -> None:
    add = parser.add_argument
    add("--model", default="mobile", help="a bundled name (default: mobile), a run, or a tflite or web export")
    add("--port", type=at_least(0), default=PORT, help="0 takes a free one (default: %(default)s)")


def run(args: argparse.Namespace) -> Exit:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with tempfile.TemporaryDirectory() as folder:
        try:
            server = DemoServer(args.port, folder)
        except (OSError, OverflowError) as error:
            raise InputError(f"port {args.port} cannot be used ({error}); choose another with --port") from error
        with server:
            export(args.model, "web", Path(folder))
            print(f"http://127.0.0.1:{server.server_port}/", flush=True)
            tell("open that address in a browser; Ctrl-C stops")
            with contextlib.suppress(KeyboardInterrupt):
                server.serve_forever()
    return Exit.DONE
