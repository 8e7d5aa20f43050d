"""Time every interface on small and large photos, beside any other network. Stop other work first.

python tools/benchmark.py [--only warm files commands page] [--peer FILE.onnx ...] [--export DIR ...]
                          [--photos DIR ...]
"""

import argparse
import contextlib
import io
import itertools
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
from collections import Counter
from pathlib import Path
from unittest import mock

import cv2
import numpy as np
from PIL import Image

from tf_faceinpaint import Inpainter, inpainter
from tf_faceinpaint.attributes import encode_attributes
from tf_faceinpaint.detection import confidence
from tf_faceinpaint.detection.face_detector import FaceDetector
from tf_faceinpaint.detection.face_segmenter import FaceSegmenter
from tf_faceinpaint.generator_interface import sample_latent
from tf_faceinpaint.image_io.decoding import decode_image
from tf_faceinpaint.image_io.file_discovery import list_images
from tf_faceinpaint.pipeline import inpainting_pipeline
from tf_faceinpaint.runtimes.factory import open_runtime
from tf_faceinpaint.samples import MASKED, PORTRAIT
from tf_faceinpaint.utils.cpu_count import CPU_COUNT, DEFAULT_THREAD_COUNT

REAL_PHOTOS = 20
IMPORTS = "import numpy, PIL.Image, pillow_heif, cv2, ai_edge_litert.interpreter, absl.flags, tqdm"
# A child's ru_maxrss starts at its parent's, so the child reports its own peak.
COMMAND = """
import json, sys, time
from tf_faceinpaint.cli.main import main
assert main(sys.argv[1:]) == 0
print(json.dumps([time.process_time(), int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])]))
"""
STAGES = {
    "read": [(inpainter, "decode_image")],
    "detect": [(FaceDetector, "__call__")],
    "align and segment": [(FaceSegmenter, "__call__"), (FaceSegmenter, "score_upside_down")],
    "hole": [(confidence, "score_face"), (inpainter, "create_face_mask_hole")],
    "fill": [(inpainting_pipeline, "inpaint_extended_crop")],
    "likeness": [(inpainting_pipeline, "transfer_reference_detail")],
    "blend": [
        (inpainting_pipeline, name)
        for name in ("match_tone", "resample_to_photo", "find_smoothest_sample", "add_grain", "composite_patch")
    ],
}


def milliseconds(calls, rounds):
    """Medians, with the calls taking turns so that a busy moment hits them all. A call may give its own time."""
    times = {name: [] for name in calls}
    for _ in range(rounds):
        for name, call in calls.items():
            call()  # so that each is timed warm
            began = time.perf_counter()
            own = call()
            times[name].append(own if isinstance(own, float) else 1000 * (time.perf_counter() - began))
    return {name: statistics.median(values) for name, values in times.items()}


def table(columns, rows):
    print()
    for cells in (["", *columns], ["---"] * (1 + len(columns)), *rows):
        print(
            "|", " | ".join(f"{cell:.{1 + (cell < 10)}f}" if isinstance(cell, float) else cell for cell in cells), "|"
        )


def portrait(width, height, rows=512):
    """The sample's top `rows`, enlarged to this size, with a camera's noise."""
    columns = min(512, rows * width // height)
    left = min(max(0, 225 - columns // 2), 512 - columns)
    crop = np.asarray(Image.open(MASKED))[: columns * height // width, left : left + columns]
    noise = np.random.default_rng(0).integers(-3, 4, (height, width, 3), np.int8)
    return cv2.add(cv2.resize(crop, (width, height), interpolation=cv2.INTER_CUBIC), noise, dtype=cv2.CV_8U)


def peer(path):
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = DEFAULT_THREAD_COUNT
    options.add_session_config_entry("session.force_spinning_stop", "1")  # or it would slow the next row
    session, rng = onnxruntime.InferenceSession(path, options), np.random.default_rng(0)
    shapes = {x.name: [n if isinstance(n, int) else 1 for n in x.shape] for x in session.get_inputs()}
    inputs = {name: rng.random(shape, np.float32) for name, shape in shapes.items()}
    return lambda: session.run(None, inputs)


def unmasking(tool, photo, **options):
    assert tool.unmask(photo, **options).edited
    return lambda: tool.unmask(photo, **options).image


def real_photos(tool, folder):
    """A label, and a call that gives the median time of the folder's first photos that have one face, masked."""
    results = ((path, tool.unmask(path)) for path in list_images(folder))
    wanted = (decode_image(path).to_rgb() for path, result in results if result.edited and len(result.faces) == 1)
    photos = list(itertools.islice(wanted, REAL_PHOTOS))
    sides = sorted(max(photo.shape) for photo in photos)
    return (
        f"`unmask`, {len(photos)} real photos of {sides[0]} to {sides[-1]} px",
        lambda: statistics.median(1000 * timeit.timeit(lambda x=x: tool.unmask(x).image, number=1) for x in photos),
    )


def stage_times(call, rounds=9):
    spent = Counter()

    def timed(stage, function):
        def wrapper(*args):
            began, answer = time.perf_counter(), function(*args)
            spent[stage] += 1000 * (time.perf_counter() - began) / rounds
            return answer

        return wrapper

    with contextlib.ExitStack() as stack:
        for stage, (owner, name) in ((stage, place) for stage, places in STAGES.items() for place in places):
            stack.enter_context(mock.patch.object(owner, name, timed(stage, getattr(owner, name))))
        for _ in range(rounds):
            call()
    return [float(spent[stage]) for stage in STAGES]


def warm(args, _):
    tool, runtime, frame = Inpainter(), open_runtime("mobile"), np.zeros((256, 256, 3), np.float32)
    small, one, plain = portrait(512, 512), portrait(1152, 864), (encode_attributes(None), sample_latent(None), None)
    reference, hole = tool.load_reference(PORTRAIT), tool.unmask(one).hole
    ours = {
        "`unmask`, 160 px": unmasking(tool, portrait(160, 160, 240)),
        "`unmask`, 512 px": unmasking(tool, small),
        "`unmask`, 512 px, a loaded reference": unmasking(tool, small, reference=reference),
        "`unmask`, 1 MP": unmasking(tool, one),
        "`unmask`, 1 MP, ten faces": unmasking(tool, np.tile(portrait(288, 360, 300), (2, 5, 1))),
        "`unmask`, 10 MP": unmasking(tool, portrait(3648, 2736)),
        "`unmask`, 12 MP selfie": unmasking(tool, portrait(3000, 4000, 260)),
    }
    calls = {"the generator alone": lambda: runtime.fill(frame, frame[..., :1], *plain), **ours}
    calls["`inpaint`, 1 MP"] = lambda: tool.inpaint(one, hole).image
    calls |= {f"`unmask`, 512 px, on {Path(path).name}": unmasking(Inpainter(path), small) for path in args.export}
    calls |= dict(real_photos(tool, folder) for folder in args.photos)
    peers = {path.stem: peer(path) for path in args.peer}
    times = milliseconds(calls | peers, args.rounds)
    table(
        ["ms", *(f"times as fast as {n}" for n in peers)],
        [[n, t, *(times[p] / t for p in peers)] for n, t in times.items()],
    )
    table(STAGES, [[name, *stage_times(call)] for name, call in ours.items()])


def files(args, folder):
    tool, source, target = Inpainter(), folder / "24.jpg", folder / "out.jpg"
    calls = {
        "Pillow's decode and encode, 24 MP": lambda: Image.open(source).save(folder / "pillow.jpg", quality="keep"),
        "`unmask` and `save`, 24 MP": lambda: tool.unmask(source).save(target),
    }
    times = milliseconds(calls, args.rounds // 2)
    table(["ms", "times the first row"], [[name, t, t / next(iter(times.values()))] for name, t in times.items()])


def commands(_, folder):
    def run(*words):
        began = time.perf_counter()
        said = subprocess.run([sys.executable, "-c", *words], check=True, capture_output=True, cwd=folder).stdout
        return time.perf_counter() - began, *(json.loads(said) if said else ())

    for count in (100, 1000):
        (folder / str(count)).mkdir()
        for index in range(count):
            os.link(folder / "1.jpg", folder / f"{count}/{index}.jpg")
    Image.open(PORTRAIT).crop((0, 0, 512, 341)).resize((6000, 4000)).save(folder / "reference.jpg")
    rows = [["importing the dependencies", sorted(run(IMPORTS) for _ in range(3))[1][0], "", ""]]
    for name, repeats, words in (
        ("1 MP JPEG", 3, "1.jpg -o out.jpg"),
        ("24 MP JPEG", 3, "24.jpg -o out.jpg"),
        ("24 MP JPEG and reference", 3, "24.jpg -o out.jpg --reference reference.jpg"),
        ("100 JPEGs of 1 MP", 1, "100 -o out100"),
        ("1,000 JPEGs of 1 MP", 1, "1000 -o out1000"),
    ):
        wall, busy, peak = sorted(run(COMMAND, "unmask", *words.split()) for _ in range(repeats))[repeats // 2]
        rows.append([f"the command, {name}", wall, f"{busy / wall / CPU_COUNT:.0%}", f"{peak * 1.024e-3:.0f}"])
    table(["seconds", "cores busy", "peak MB"], rows)


def page(args, _):
    """By the page's own clock, which like Python's row runs from decoded pixels to changed ones."""
    from browsing import chromium, demo, give, settled

    tool, calls = Inpainter(), {}
    with demo() as address, chromium() as browser:
        (tab := browser.new_page()).goto(address), settled(tab)

        def shown(content):
            assert give(tab, content) == "Mask removed."
            return float(tab.inner_text("#time").split()[0])

        for name, photo in {
            "512 px": portrait(512, 512),
            "1 MP": portrait(1152, 864),
            "12 MP": portrait(4000, 3000),
        }.items():
            Image.fromarray(photo).save(file := io.BytesIO(), "JPEG", quality=92)
            calls |= {
                ("Python", name): unmasking(tool, photo),
                ("page", name): lambda file=file: shown(file.getvalue()),
            }
        times = milliseconds(calls, args.rounds // 2)
    rows = [
        [name, times["Python", name], t, t / times["Python", name]] for (who, name), t in times.items() if who == "page"
    ]
    table(["Python, ms", "the page on WASM, ms", "ratio"], rows)


def main():
    parts = {part.__name__: part for part in (warm, files, commands, page)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--peer", nargs="+", action="extend", type=Path, default=[], help="any ONNX file")
    parser.add_argument("--export", nargs="+", action="extend", default=[], help="other runtimes' folders or addresses")
    parser.add_argument("--photos", nargs="+", type=Path, default=[], help="folders of real masked photos")
    parser.add_argument("--rounds", type=int, default=15)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for name, size in {"1": (1152, 864), "24": (6000, 4000)}.items():
            Image.fromarray(portrait(*size)).save(f"{scratch}/{name}.jpg", quality=92)
        for name in args.only:
            parts[name](args, Path(scratch))


if __name__ == "__main__":
    main()
