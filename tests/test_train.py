"""`faceinpaint train`, from its command line to its folder."""

import json
import shutil
import signal
import socket
import time

import numpy as np
import pytest
from PIL import Image
from scenes import HEAD, files, save
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator
from trainers import launch, tf_driver, tiny_command, tiny_request, train_without_tflite

from tf_faceinpaint import Inpainter, InputError
from tf_faceinpaint.model_directory import CHECKPOINT_FILE_NAME, TFLITE_FILE_NAME, WEIGHTS_FILE_NAME, ModelDirectory
from tf_faceinpaint.models.stored import load_model, named_weights, read_arrays
from tf_faceinpaint.training import checkpoint, loop
from tf_faceinpaint.training.checkpoint import RECORD
from tf_faceinpaint.training.objectives import OBJECTIVES
from tf_faceinpaint.training.session import load_recipe, set_up

MODEL = "reference_guided"
FOUR_STEPS = ("run.steps=4", "run.minutes=0", "run.warmup=1")


def state_of(folder):
    return {name: array for name, array in read_arrays(folder / CHECKPOINT_FILE_NAME).items() if name != RECORD}


@pytest.fixture(scope="module")
def whole(kit, tmp_path_factory):
    """A finished run of four steps."""
    out = tmp_path_factory.mktemp("whole")
    assert train_without_tflite(tiny_request(MODEL, kit, out, *FOUR_STEPS))
    return out


@pytest.mark.integration
def test_four_steps_equal_two_a_kill_and_two_more(kit, whole, tmp_path):
    driver, steps = tf_driver(), iter(range(2))
    step = driver.step

    def dying(*arguments):
        if next(steps, None) is None:
            raise SystemExit
        return step(*arguments)

    driver.step = dying
    with pytest.raises(SystemExit):
        train_without_tflite(tiny_request(MODEL, kit, tmp_path, *FOUR_STEPS, "run.save_minutes=0"), driver)
    assert checkpoint.read_record(tmp_path / CHECKPOINT_FILE_NAME).step == 2
    assert train_without_tflite(tiny_request(MODEL, kit, tmp_path))
    resumed, expected = state_of(tmp_path), state_of(whole)
    assert resumed.keys() == expected.keys() and resumed["optimizer/critic/count"] == 8
    assert all(np.array_equal(resumed[name], expected[name]) for name in expected)


def test_a_run_leaves_its_averaged_model_its_scores_and_its_events(whole, masked, bare):
    weights, state = named_weights(load_model(whole)), state_of(whole)
    name = "decoder/to_rgb/bias"
    assert (
        np.array_equal(weights[name], state[f"average/{name}"])
        and (weights[name] != state[f"model/{name}"]).numpy().any()
    )
    assert set(json.loads((whole / "scores.json").read_text())["scores"]) == {"PSNR", "PSNR with a reference"}
    assert Image.open(whole / "sheet.png").size == (8 * 64, 5 * 64)
    events = EventAccumulator(str(whole / "tensorboard")).Reload()
    assert events.Scalars("train/l1")[-1].step == 4 and events.Images("sheet")[-1].height == 5 * 64
    assert "1 replica" in (whole / "train.log").read_text() and ModelDirectory.open(whole).images == 16
    assert Inpainter(whole).unmask(masked, bare).edited
    with pytest.raises(InputError, match="takes no attributes"):
        Inpainter(whole).unmask(masked, attributes={"young": True})


def test_from_takes_the_weights_and_the_companions_but_starts_anew(kit, whole, tmp_path):
    request = tiny_request(MODEL, kit, tmp_path, start=str(whole))
    state, record = set_up(request, load_recipe(request), tf_driver(), print)
    before = state_of(whole)
    for now, was in (
        ("model/decoder/to_rgb/bias", "average/decoder/to_rgb/bias"),
        ("companion/critic/conv0/bias",) * 2,
    ):
        assert np.array_equal(state.saved[now], before[was])
    assert (record.step, record.images, state.saved["optimizer/model/count"].numpy()) == (0, 16, 0)


@pytest.mark.integration
def test_a_missing_or_mismatched_checkpoint_is_an_error_and_nothing_is_touched(kit, whole, tmp_path):
    out = shutil.copytree(whole, tmp_path / "run")
    fewer = shutil.copytree(kit, tmp_path / "kit", ignore=shutil.ignore_patterns("2"))
    for request, message in (
        (tiny_request(MODEL, kit, tmp_path / "none", resume=True), "no checkpoint to resume"),
        (tiny_request(MODEL, kit, tmp_path / "none", start="nowhere"), "nowhere: neither"),
        (tiny_request(MODEL, kit, tmp_path / "none", start="mobile"), "holds mobile, not reference_guided"),
        (tiny_request(MODEL, kit, tmp_path / "none", "network.width=6", start=str(whole)), "does not fit"),
        (tiny_request(MODEL, kit, fewer), "not empty"),
        (tiny_request("attribute_vae", kit, out), "is a run of reference_guided"),
        (tiny_request(MODEL, kit, out, "network.width=6"), "network.width was 4 and is now 6"),
        (tiny_request(MODEL, kit, out, start=str(whole)), "--from was None"),
        (tiny_request(MODEL, fewer, out), "the data was"),
    ):
        with pytest.raises(InputError, match=message):
            train_without_tflite(request)
    assert files(out) == files(whole) and not (tmp_path / "none").exists()
    np.savez(out / CHECKPOINT_FILE_NAME, record=json.dumps({"format": 99}))
    with pytest.raises(InputError, match="needs a newer"):
        train_without_tflite(tiny_request(MODEL, kit, out))
    (out / CHECKPOINT_FILE_NAME).write_bytes((whole / CHECKPOINT_FILE_NAME).read_bytes()[:-100])
    with pytest.raises(InputError, match="damaged"):
        train_without_tflite(tiny_request(MODEL, kit, out))


def test_a_second_run_cannot_write_to_the_same_folder(kit, tmp_path):
    with loop.owning(tmp_path), pytest.raises(InputError, match="another run"):
        train_without_tflite(tiny_request(MODEL, kit, tmp_path))


@pytest.mark.integration
def test_bad_steps_are_skipped_and_counted_and_many_stop_the_run(kit, tmp_path, monkeypatch):
    kind = OBJECTIVES["classifier"]
    draw = kind.draw

    def poisoned(self, rng, row):
        example, (_, step, _) = draw(self, rng, row), rng.bit_generator.seed_seq.entropy
        return example | {"attributes": example["attributes"] * np.float32(np.nan if step == 1 or step > 2 else 1)}

    monkeypatch.setattr(kind, "draw", poisoned)
    with pytest.raises(InputError, match="step 23: attributes, gradient not finite, 20 steps in a row"):
        train_without_tflite(tiny_request("classifier", kit, tmp_path, "run.save_minutes=0"))
    record, state = checkpoint.read_record(tmp_path / CHECKPOINT_FILE_NAME), state_of(tmp_path)
    assert (record.step, record.skipped, state["optimizer/model/count"]) == (3, 1, 2)
    assert all(np.isfinite(array).all() for array in state.values())


def test_a_photo_that_breaks_during_a_run_is_named(kit, tmp_path, monkeypatch):
    kind = OBJECTIVES["classifier"]
    draw = kind.draw

    def breaking(self, rng, row):
        if rng.bit_generator.seed_seq.entropy[1] == 2:
            raise InputError("7.jpg: is damaged")
        return draw(self, rng, row)

    monkeypatch.setattr(kind, "draw", breaking)
    with pytest.raises(InputError, match=r"^7\.jpg: is damaged$"):
        train_without_tflite(tiny_request("classifier", kit, tmp_path))
    assert checkpoint.read_record(tmp_path / CHECKPOINT_FILE_NAME).step == 2


@pytest.mark.integration
def test_sigterm_saves_a_run_that_can_be_used(kit, tmp_path, masked):
    process = launch(tiny_command(MODEL, kit, tmp_path))
    while not (tmp_path / "train.log").exists() and process.poll() is None:
        time.sleep(0.1)
    process.send_signal(signal.SIGTERM)
    assert "the same command resumes it" in process.communicate()[1] and process.returncode == 130
    assert checkpoint.read_record(tmp_path / CHECKPOINT_FILE_NAME).step >= 1
    assert not (tmp_path / TFLITE_FILE_NAME).exists() and Inpainter(tmp_path).unmask(masked).edited


@pytest.mark.integration
def test_two_workers_on_loopback_train_as_one(kit, whole, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as a, socket.create_server(("127.0.0.1", 0)) as b:
        cluster = {"worker": [f"127.0.0.1:{server.getsockname()[1]}" for server in (a, b)]}
    configs = [json.dumps({"cluster": cluster, "task": {"type": "worker", "index": k}}) for k in range(2)]
    words = tiny_command(MODEL, kit, tmp_path, *FOUR_STEPS)
    workers = [launch(words, traced=True, TF_CONFIG=config) for config in configs]
    try:
        messages = [worker.communicate(timeout=400)[1] for worker in workers]
    finally:
        for worker in workers:
            worker.kill()
    assert [worker.returncode for worker in workers] == [0, 0], messages
    assert all("MultiWorkerMirroredStrategy, 2 replicas" in message for message in messages)
    together, alone = state_of(tmp_path), state_of(whole)
    ours, theirs = (np.concatenate([s[n].ravel() for n in alone if "/model/mean/" in n]) for s in (together, alone))
    assert np.linalg.norm(ours - theirs) < 0.05 * np.linalg.norm(theirs)


@pytest.mark.integration
def test_smoke_needs_no_labels_no_helpers_and_no_network(tmp_path, bare, masked):
    for name, picture in (("a.jpg", bare), ("b.png", bare[HEAD]), ("masked.png", masked)):
        save(picture, tmp_path / "photos" / name)
    words = ["train", "mobile", "--smoke", "--data", tmp_path / "photos", "--out", out := tmp_path / "run"]
    process = launch(words, traced=True, HF_HOME=str(tmp_path / "cache"), HF_HUB_CACHE=str(tmp_path / "cache"))
    message = process.communicate()[1]
    assert process.returncode == 0, message
    assert all(f"the {term} term is off" in message for term in ("perceptual", "identity", "attribute"))
    assert "3 photos: 2 aligned, 1 masked" in message and "no person has two photos" in message
    assert {WEIGHTS_FILE_NAME, TFLITE_FILE_NAME} <= ModelDirectory.open(out).checksums.keys() and Inpainter(out).unmask(
        masked
    ).edited


def test_wrong_use_gets_one_line(run, kit):
    for extra, message in (
        (["--gpus", "64"], "64 GPUs were asked for"),
        (["--data", "nowhere"], "nowhere: no such folder"),
        (["--set", "run.btach=3"], "unknown key run.btach"),
        (["--recipe", "huge"], "(paper, small)"),
    ):
        code, _, lines = run(*tiny_command(MODEL, kit, "run"), *extra)
        assert code == 1 and len(lines) == 1 and message in lines[0]
    assert not files()
