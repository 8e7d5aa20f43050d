"""No serving client connects to a proxy that the environment names. Servers and proxies are mocks on loopback."""

import os
import runpy
import socketserver
import sys
import threading
from pathlib import Path

import pytest

from tf_faceinpaint import InputError
from tf_faceinpaint.runtimes.factory import open_runtime

CLIENT_DIRECTORY = Path(__file__).parents[1] / "export/serving"
PROXY_VARIABLES = ("http_proxy", "https_proxy", "grpc_proxy", "all_proxy")


class RecordingHandler(socketserver.BaseRequestHandler):
    """Records the first bytes of a connection, and closes it."""

    def handle(self):
        self.server.received.append(self.request.recv(65536))


def serve_mock():
    with socketserver.TCPServer(("127.0.0.1", 0), RecordingHandler) as mock_server:
        mock_server.received = []
        mock_server.authority = f"127.0.0.1:{mock_server.server_address[1]}"
        threading.Thread(target=mock_server.serve_forever, args=(0.01,), daemon=True).start()
        yield mock_server
        mock_server.shutdown()


@pytest.fixture
def server():
    yield from serve_mock()


@pytest.fixture
def proxy():
    yield from serve_mock()


@pytest.fixture(autouse=True, params=["url_variables", "grpc_address_variables"])
def proxy_environment(request, proxy, monkeypatch):
    for name in list(os.environ):
        if "proxy" in name.lower():
            monkeypatch.delenv(name)
    if request.param == "url_variables":
        for name in PROXY_VARIABLES:
            monkeypatch.setenv(name, f"http://{proxy.authority}")
    else:
        monkeypatch.setenv("GRPC_ADDRESS_HTTP_PROXY", proxy.authority)
        monkeypatch.setenv("GRPC_ADDRESS_HTTP_PROXY_ENABLED_ADDRESSES", "127.0.0.1")


@pytest.mark.parametrize("scheme", ["grpc", "grpcs", "http", "https"])
def test_runtime_connects_directly(server, proxy, scheme):
    with pytest.raises(InputError, match="cannot be reached"):
        open_runtime(f"{scheme}://{server.authority}/faceinpaint")
    assert proxy.received == []
    assert server.received


@pytest.mark.parametrize("client_name", ["grpc_client.py", "rest_client.py"])
def test_example_client_connects_directly(server, proxy, client_name, tmp_path, monkeypatch):
    input_path = tmp_path / "input.png"
    input_path.write_bytes(b"image")
    server_arguments = {
        "grpc_client.py": [server.authority, "faceinpaint"],
        "rest_client.py": [f"http://{server.authority}/v1/models/faceinpaint"],
    }
    file_arguments = [str(input_path), str(input_path), str(tmp_path / "output.png")]
    monkeypatch.setattr(sys, "argv", [client_name, *server_arguments[client_name], *file_arguments])
    monkeypatch.setattr("urllib.request._opener", None)  # `urlopen` caches the proxies of its first call.
    with pytest.raises(SystemExit):
        runpy.run_path(str(CLIENT_DIRECTORY / client_name))
    assert proxy.received == []
    assert server.received
