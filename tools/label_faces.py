"""Start the labelled folder that the detector and the segmenter learn from. docs/training.md has the whole recipe.

    python tools/label_faces.py DATA MEDIAPIPE_WHEEL OUT

MediaPipe labels everything here: its mesh the bare CelebA faces, its full-range detector the real scenes.
"""

import argparse
import tempfile
import zipfile
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageOps
from tqdm import tqdm

from tf_faceinpaint.data.datasets.face_record import CELEBA_ALIGNMENT, read_rgb
from tf_faceinpaint.data.datasets.scene_annotations import FaceAnnotation, Scene, save_scenes
from tf_faceinpaint.detection.face_landmarker import FaceLandmarker, estimate_alignment
from tf_faceinpaint.geometry.alignment import create_alignment, get_eye_midpoint
from tf_faceinpaint.geometry.similarity_transform import IDENTITY_TRANSFORM, to_complex
from tf_faceinpaint.utils.litert_interpreter import TfliteNetwork

FIRST_HELD_OUT = "162771.jpg"  # CelebA's validation and test identities start here
FACE_PARTS = (1, 2, 4, 5, 6, 7, 10, 11, 12)  # CelebAMask-HQ's skin, nose, eyes, brows, mouth and lips
DETECTOR = "mediapipe/modules/face_detection/face_detection_full_range_sparse.tflite"


def label_bare(data, out, count):
    """Landmarks of training faces. Beards, glasses and turned heads get a larger share of the draws."""
    _, header, *rows = (line.split() for line in (data / "celeba/list_attr_celeba.txt").read_text().splitlines())
    columns = [header.index(name) + 1 for name in ("No_Beard", "Eyeglasses")]
    shares = {row[0]: 1 + (row[columns[0]] == "-1") + 2 * (row[columns[1]] == "1") for row in rows}
    faces = [(path, path.name, CELEBA_ALIGNMENT) for path in sorted((data / "celeba/img_align_celeba").iterdir())]
    for line in (data / "celeba_hq/CelebA-HQ-to-CelebA-mapping.txt").read_text().splitlines()[::3]:
        index, _, name = line.split()
        faces.append((data / f"celeba_hq/CelebA-HQ-img/{index}.jpg", name, IDENTITY_TRANSFORM))
    faces = [face for face in faces if face[1] < FIRST_HELD_OUT and face[0].exists()]
    mesh, kept = FaceLandmarker(), []
    for index in tqdm(np.random.default_rng(0).permutation(len(faces))[:count], "bare faces", disable=None):
        path, name, rough = faces[index]
        picture = read_rgb(path)
        first = estimate_alignment(mesh(picture, rough))
        points = mesh(picture, first)
        if abs(get_eye_midpoint(estimate_alignment(points)) - get_eye_midpoint(first)) < 3 * first.scale:
            turn = abs(points[234, 2] - points[454, 2]) / (140 * first.scale)
            kept.append((str(path.resolve()), np.float16(points), shares[name] * (1 + 8 * turn**2)))
    photos, meshes, weights = zip(*kept, strict=True)
    np.savez(out / "bare.npz", photos=photos, meshes=meshes, shares=weights)


def label_parsed(data, out):
    """CelebAMask-HQ's faces, with where their skin shows. Partly covered ones are listed four times."""
    (out / "parsed").mkdir(exist_ok=True)
    mesh, kept = FaceLandmarker(), []
    for path in tqdm(sorted((data / "celebamask_512/train_img").iterdir()), "parsed faces", disable=None):
        picture = cv2.resize(read_rgb(path), (256, 256), interpolation=cv2.INTER_AREA)
        parts = np.asarray(Image.open(path.parent.with_name("train_label") / f"{path.stem}.png"))[::2, ::2]
        points, skin, name = (
            mesh(picture, estimate_alignment(mesh(picture, IDENTITY_TRANSFORM))),
            np.isin(parts, FACE_PARTS),
            f"parsed/{path.stem}",
        )
        Image.fromarray(picture).save(out / f"{name}.jpg", quality=95)
        Image.fromarray(skin).save(out / f"{name}.png")
        lower = cv2.fillConvexPoly(np.zeros_like(parts), cv2.convexHull(np.int32(points[points[:, 1] > 150, :2])), 1)
        kept += [(name, np.float16(points))] * (4 if skin[lower > 0].mean() < 0.93 else 1)
    photos, meshes = zip(*kept, strict=True)
    np.savez(out / "parsed.npz", photos=photos, meshes=meshes)


def detections(network, picture):
    """Frames, from overlapping tiles at several scales, best first."""
    height, width = picture.shape[:2]
    anchors = (np.arange(48) + 1j * np.arange(48)[:, None]).ravel() * 4 + (2 + 2j)
    found = []
    for span in np.array([3, 1.8, 1, 0.55, 0.3]) * max(width, height):
        if span < min(150, max(width, height)):
            continue
        xs, ys = (
            np.linspace(0, n - span, int(n / span * 1.25) + 1) if n > span else [(n - span) / 2]
            for n in (width, height)
        )
        for view in (IDENTITY_TRANSFORM.translate_and_scale(complex(x, y), 192 / span) for x in xs for y in ys):
            boxes, logits = network(view.warp_to_crop(picture, 192, border=cv2.BORDER_CONSTANT) / np.float32(127.5) - 1)
            for k in np.flatnonzero(logits > -1.1):
                left, right, _, mouth = view.map_to_image(anchors[k] + to_complex(boxes[k, 4:12].reshape(4, 2)))
                between = (left + right) / 2
                across = right - left + (mouth - between) * -1j
                size = boxes[k, 2] * view.scale * 0.42
                found.append(
                    (float(logits[k, 0]), create_alignment(complex(between), complex(across / abs(across) * size)))
                )
    kept = []
    for logit, frame in sorted(found, key=lambda pair: -pair[0]):
        if all(
            abs(get_eye_midpoint(frame) - get_eye_midpoint(other)) > 70 * max(frame.scale, other.scale)
            for _, other in kept
        ):
            kept.append((logit, frame))
    return [frame for _, frame in kept]


def second_opinion(network, picture, frame):
    """The detector's mean logit when the face is upright, central and of the sizes that suit it."""
    views = [frame.translate_and_scale(complex(128 - span / 2, 140 - span / 2), 192 / span) for span in (420, 720)]
    crops = [view.warp_to_crop(picture, 192, border=cv2.BORDER_CONSTANT) / np.float32(127.5) - 1 for view in views]
    return np.mean([network(crop)[1].reshape(48, 48)[22:28, 21:27].max() for crop in (crops[0], crops[1][:, ::-1])])


def judge(network, picture, frames):
    """Faces, sure or not, and decoys."""
    logits = [second_opinion(network, picture, frame) for frame in frames]
    largest = max((frame.scale for frame, logit in zip(frames, logits, strict=True) if logit > 0.3), default=0)
    faces, decoys = [], []
    for index, (frame, logit) in enumerate(zip(frames, logits, strict=True)):
        minor = frame.scale < 0.5 * largest
        decoy = index and logit < (-0.5 if minor else -1.3)
        (decoys if decoy else faces).append(
            FaceAnnotation(frame, bool(logit > (0.5 if minor else 0.1 if index else -0.7)))
        )
    return faces, decoys


def label_scenes(data, network, out):
    (out / "scenes").mkdir(exist_ok=True)
    scenes = []
    for index, path in enumerate(tqdm(sorted((data / "mask_detection").glob("*/*")), "scenes", disable=None)):
        if path.name.lower().startswith("augmented"):
            continue
        image = ImageOps.exif_transpose(Image.open(path)).convert("RGB")
        image.thumbnail((640, 640))
        image.save(out / (name := f"scenes/{index}.jpg"), quality=95)
        picture = np.asarray(image)
        scenes.append(
            Scene(name, path.parent.name == "with_mask", *judge(network, picture, detections(network, picture)))
        )
    save_scenes(out / "scenes.json", scenes)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("data", "mediapipe_wheel", "out"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--bare", type=int, default=30_000, help="how many bare faces")
    args = parser.parse_args()
    (args.out / "prints").mkdir(parents=True, exist_ok=True)
    for path in (args.data / "mask_templates/textures").glob("*/*"):
        ImageOps.fit(Image.open(path).convert("RGB"), (160, 160)).save(args.out / "prints" / f"{path.name}.png")
    label_bare(args.data, args.out, args.bare)
    label_parsed(args.data, args.out)
    with tempfile.TemporaryDirectory() as scratch, zipfile.ZipFile(args.mediapipe_wheel) as wheel:
        label_scenes(args.data, TfliteNetwork(Path(wheel.extract(DETECTOR, scratch))), args.out)


if __name__ == "__main__":
    main()
