"""The HTTP server of `faceinpaint demo`, on loopback."""

import http.client
import mimetypes
import socket
import struct
import sys
import threading

import pytest

from tf_faceinpaint.cli import demo
from tf_faceinpaint.exporters.export import export


@pytest.fixture
def server(tmp_path):
    with demo.DemoServer(0, str(tmp_path)) as demo_server:
        demo_server.daemon_threads = False  # So that `server_close` waits for every handler.
        threading.Thread(target=demo_server.serve_forever, args=(0.01,), daemon=True).start()
        yield demo_server
        demo_server.shutdown()


def send_request(server, method, path):
    connection = http.client.HTTPConnection("127.0.0.1", server.server_port, timeout=30)
    connection.request(method, path, headers={"Host": "localhost"})
    with connection.getresponse() as response:
        response.read()
        return response


def wait_for_handlers(server):
    server.shutdown()
    server.server_close()


@pytest.mark.parametrize("method", ["GET", "HEAD"])
@pytest.mark.parametrize("path", ["/a%00b", "/a/%00.js", "/%ed%a0%80"])
def test_invalid_path_gets_bad_request(server, capfd, method, path):
    assert send_request(server, method, path).status == 400
    wait_for_handlers(server)
    assert capfd.readouterr().err == ""


def test_dropped_download_prints_nothing(server, tmp_path, capfd):
    (tmp_path / "model.tflite").write_bytes(bytes(32 << 20))  # Larger than the socket buffers.
    with socket.create_connection(("127.0.0.1", server.server_port), timeout=30) as connection:
        connection.sendall(b"GET /model.tflite HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert connection.recv(15) == b"HTTP/1.0 200 OK"
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))  # Close with a reset.
    assert send_request(server, "HEAD", "/model.tflite").status == 200
    wait_for_handlers(server)
    assert capfd.readouterr().err == ""


def test_unexpected_handler_error_prints_one_line(server, monkeypatch, capfd):
    def raise_disk_error(handler):
        raise OSError(5, "Input/output error")

    monkeypatch.setattr(demo.Handler, "send_head", raise_disk_error)
    with pytest.raises(ConnectionError):
        send_request(server, "GET", "/")
    wait_for_handlers(server)
    assert capfd.readouterr().err.splitlines() == ["a request failed: OSError(5, 'Input/output error')"]


def test_content_types_do_not_depend_on_the_system_registry(server, tmp_path, monkeypatch):
    file_names = export("mobile", "web", tmp_path).checksums
    for function_name in ("guess_type", "guess_file_type"):
        monkeypatch.setattr(mimetypes, function_name, lambda path: ("wrong/type", None), raising=False)
    content_types = {name: send_request(server, "HEAD", f"/{name}").getheader("Content-Type") for name in file_names}
    assert content_types["app.js"] == "text/javascript"
    assert "wrong/type" not in content_types.values()


@pytest.mark.parametrize(("platform", "expected_reuse"), [("win32", False), ("linux", True)])
def test_address_reuse_is_disabled_on_windows_only(tmp_path, monkeypatch, platform, expected_reuse):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        demo_server = demo.DemoServer(0, str(tmp_path))
    with demo_server:
        assert bool(demo_server.socket.getsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR)) == expected_reuse
