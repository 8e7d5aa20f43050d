import io
import json
import runpy
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import numpy as np
import pytest
import tensorflow as tf
from exports import crop_and_hole, decibels
from google.protobuf import text_format
from PIL import Image
from tensorflow_serving.config.model_server_config_pb2 import ModelServerConfig

from tf_faceinpaint import Inpainter, InputError
from tf_faceinpaint.exporters.export import export
from tf_faceinpaint.runtimes.tf_serving.endpoint import Endpoint

KIT = Path(__file__).parents[1] / "export/serving"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return export("mobile", "saved_model", tmp_path_factory.mktemp("served"))


@pytest.fixture(scope="module")
def local(folder):
    return Inpainter(folder.path)


@pytest.fixture(scope="module")
def signatures(local):
    return local._runtime._saved_model.signatures


@pytest.fixture(scope="module")
def server(folder):
    command = [sys.executable, Path(__file__).with_name("model_server.py"), folder.path]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            yield json.loads(process.stdout.readline())
        finally:
            process.kill()


def saved(picture, format="PNG"):
    (picture if isinstance(picture, Image.Image) else Image.fromarray(picture)).save(file := io.BytesIO(), format)
    return file.getvalue()


def call(signature, **inputs):
    answers = signature(**{name: tf.constant(x) for name, x in inputs.items()})["png_bytes"].numpy()
    return [np.asarray(Image.open(io.BytesIO(png))) for png in answers]


def resized(pictures, size):
    return [np.asarray(Image.fromarray(picture).resize(size)) for picture in pictures]


@pytest.mark.integration
def test_it_loads_and_warms_up_where_this_package_cannot_be_imported(folder, server):
    assert server["warmed"] == list(folder.export["signatures"]) and "1/saved_model.pb" in folder.checksums


@pytest.mark.integration
@pytest.mark.parametrize(("size", "count"), [((256, 256), 1), ((417, 301), 3)])
def test_files_give_what_tensors_give_at_any_size_and_batch(signatures, bare, size, count):
    crop, hole = resized(crop_and_hole(bare), size)
    crops = np.stack([crop, crop[:, ::-1], crop // 2][:count])
    holes = np.stack([hole[..., None] / np.float32(255)] * count)
    tensors = signatures["serving_default"](image=tf.constant(crops / np.float32(127.5) - 1), hole=tf.constant(holes))
    files = np.stack(call(signatures["encoded"], image_bytes=[*map(saved, crops)], mask_bytes=[saved(hole)] * count))
    assert np.abs(tensors["filled"] * 127.5 + 127.5 - files).max() <= 1
    assert np.array_equal(files[:, hole < 128], crops[:, hole < 128])
    assert 17 < decibels(files[0], crop, hole >= 128) < 35


@pytest.mark.integration
def test_one_batch_mixes_sizes_references_and_attributes(signatures, local, bare):
    crop, hole = crop_and_hole(bare)
    small, attributes = resized((crop, hole), (90, 120)), np.zeros((4, 8), np.float32)
    attributes[2, 7] = -1
    *results, last = call(
        signatures["encoded_steered"],
        image_bytes=[saved(crop)] * 3 + [saved(small[0], "JPEG")],
        mask_bytes=[saved(hole)] * 3 + [saved(small[1], "JPEG")],
        reference_bytes=[b"", saved(crop), b"", saved(small[0], "JPEG")],
        attributes=attributes,
        variation=np.zeros((4, 16), np.float32),
    )
    for result, options in zip(results, ({}, {"reference": crop}, {"attributes": {"smiling": False}}), strict=True):
        assert np.abs(local.inpaint(crop, hole, aligned=True, **options).pixels - np.int16(result)).max() <= 1
    assert last.shape == (120, 90, 3) and not np.array_equal(results[0], results[1])


@pytest.mark.integration
def test_the_hole_is_never_read_however_its_mask_was_saved(signatures, bare):
    crop, hole = resized(crop_and_hole(bare), (417, 301))
    marked = hole >= 128
    on_glass = np.dstack([np.full_like(crop, 255), hole])
    masks = hole, marked, np.uint8(marked), np.uint16(marked) * 65535, on_glass, Image.fromarray(hole).convert("P")
    images = [saved(crop), *[saved(np.where(marked[..., None], np.uint8(9), crop))] * (len(masks) - 1)]
    first, *rest = call(signatures["encoded"], image_bytes=images, mask_bytes=[*map(saved, masks)])
    assert all(np.abs(np.int16(first) - other).max() <= 1 for other in rest)


@pytest.mark.integration
def test_bad_files_are_named(signatures, bare):
    crop, hole = map(saved, crop_and_hole(bare))
    wide = np.zeros((1, 5000), np.uint8)
    for image, mask, cause in (
        (b"text", hole, "image_bytes is neither PNG nor JPEG"),
        (crop, b"", "mask_bytes is neither PNG nor JPEG"),
        (crop, saved(np.zeros((9, 9), np.uint8)), "differ in size"),
        (saved(wide), hole, "over 4096 px"),
        (saved(wide, "JPEG"), hole, "over 4096 px"),
    ):
        with pytest.raises(tf.errors.InvalidArgumentError, match=cause):
            call(signatures["encoded"], image_bytes=[image], mask_bytes=[mask])


@pytest.mark.integration
@pytest.mark.parametrize("scheme", ["grpc", "http"])
def test_a_server_gives_the_whole_unmask_result(server, local, masked, bare, cover, scheme):
    remote = Inpainter(f"{scheme}://127.0.0.1:{server[scheme]}/faceinpaint")
    for options in ({}, {"reference": bare, "likeness": False, "attributes": {"smiling": False}, "seed": 3}):
        assert decibels(*(tool.unmask(masked, **options).pixels for tool in (remote, local)), cover > 0) > 40


@pytest.mark.integration
def test_the_server_is_sent_the_frame_alone_with_the_hole_blanked(server, monkeypatch, masked):
    remote, rows = Inpainter(f"grpc://127.0.0.1:{server['grpc']}/faceinpaint"), []
    predict = remote._runtime._predict
    monkeypatch.setattr(remote._runtime, "_predict", lambda name, row: rows.append(row) or predict(name, row))
    remote.unmask(masked)
    image, hole = (np.asarray(Image.open(io.BytesIO(rows[0][name]))) for name in ("image_bytes", "mask_bytes"))
    assert image.shape == (256, 256, 3) and np.ptp(image[hole > 0]) == 0


@pytest.mark.integration
@pytest.mark.parametrize("scheme", ["grpc", "http"])
def test_a_servers_failures_are_named(server, scheme):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        for port, path, cause in (
            (server[scheme], "other", "refused: Servable not found"),
            (server[scheme], "slow?timeout=0.3", "no answer within 0.3 s"),
            (unused.getsockname()[1], "faceinpaint", "cannot be reached"),
        ):
            with pytest.raises(InputError, match=cause):
                Inpainter(f"{scheme}://127.0.0.1:{port}/{path}")


@pytest.mark.integration
def test_grpc_client_cannot_reach_the_rest_port(server):
    with pytest.raises(InputError, match="cannot be reached"):
        Inpainter(f"grpc://127.0.0.1:{server['http']}/faceinpaint")


@pytest.mark.integration
def test_rest_client_fails_on_the_grpc_port(server):
    """The gRPC server responds and resets the connection at once, so the client may see either event first."""
    with pytest.raises(InputError, match=r"cannot be reached|REST port"):
        Inpainter(f"http://127.0.0.1:{server['grpc']}/faceinpaint")


class Http2Handler(BaseHTTPRequestHandler):
    """Responds with an HTTP/2 SETTINGS frame, as a gRPC port does, but reads the request first."""

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.wfile.write(bytes.fromhex("000000040000000000"))


def test_rest_client_names_a_response_that_is_not_http_1():
    with HTTPServer(("127.0.0.1", 0), Http2Handler) as http_server:
        thread = threading.Thread(target=http_server.handle_request, daemon=True)
        thread.start()
        with pytest.raises(InputError, match="does not answer as TF Serving's REST port does"):
            Inpainter(f"http://127.0.0.1:{http_server.server_port}/faceinpaint")
        thread.join()


@pytest.mark.parametrize(
    "text", ["ftp://h:1/m", "grpc://h:1", "grpc://h:x/m", "http://h/m?timeout=0", "grpc://h/m?a=1"]
)
def test_a_wrong_address_is_explained(text):
    with pytest.raises(InputError, match="grpc://HOST:PORT/NAME"):
        Endpoint.from_url(text)


@pytest.mark.integration
def test_the_kits_clients_and_config_work(server, signatures, bare, tmp_path, monkeypatch):
    (config,) = text_format.Parse((KIT / "models.config").read_text(), ModelServerConfig()).model_config_list.config
    assert f":{config.base_path}:" in (KIT / "compose.yaml").read_text()
    monkeypatch.chdir(tmp_path)
    crop, hole = map(saved, crop_and_hole(bare))
    Path("crop.png").write_bytes(crop), Path("hole.png").write_bytes(hole)
    (wanted,) = call(signatures["encoded"], image_bytes=[crop], mask_bytes=[hole])
    for client, words in {
        "rest": [f"http://127.0.0.1:{server['http']}/v1/models/{config.name}"],
        "grpc": [f"127.0.0.1:{server['grpc']}", config.name],
    }.items():
        monkeypatch.setattr(sys, "argv", [client, *words, "crop.png", "hole.png", f"{client}.png"])
        runpy.run_path(str(KIT / f"{client}_client.py"))
        assert np.abs(np.int16(wanted) - np.asarray(Image.open(f"{client}.png"))).max() <= 1
