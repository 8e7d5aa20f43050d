"""On MFR2's real photos: count which are edited, see whether a reference helps, and save a sheet of 40.

python tools/score_mfr2.py mfr2.zip [--model DIR] [--sheet sheet.png]
"""

import argparse
import zipfile
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
from PIL import Image

from tf_faceinpaint import Inpainter, InputError
from tf_faceinpaint.detection.detection_pipeline import FaceDetectionPipeline
from tf_faceinpaint.evaluation.judges import recogniser
from tf_faceinpaint.evaluation.report import tiled
from tf_faceinpaint.generator_interface import IMAGE_SIZE


def photos(path):
    """The person, whether they wear a mask, and the picture."""
    with zipfile.ZipFile(path) as archive:
        for line in archive.read("mfr2/mfr2_labels.txt").decode().splitlines():
            person, number, kind = map(str.strip, line.split(","))
            picture = Image.open(archive.open(f"mfr2/{person}/{person}_{int(number):04}.png")).convert("RGB")
            yield person, kind != "no-mask", np.asarray(picture)


def statuses(tool, path):
    """How often each status came up, for masked and for bare photos."""
    counts = {True: Counter(), False: Counter()}
    for _, masked, picture in photos(path):
        counts[masked][str(tool.unmask(picture).status)] += 1
    return counts[True], counts[False]


def fills(tool, path):
    """For each masked photo of someone with a bare one: its versions by name, and their other bare photos."""
    everyone, bare = list(photos(path)), defaultdict(list)
    for person, picture in ((person, picture) for person, masked, picture in everyone if not masked):
        try:
            tool.load_reference(picture)
            bare[person].append(picture)
        except InputError as error:
            print(person, error)
    for person, masked, picture in everyone:
        if masked and bare[person]:
            reference, *others = bare[person]
            versions = {"masked": picture, "alone": tool.unmask(picture).pixels}
            for name, likeness in (("reference", False), ("likeness", True)):
                versions[name] = tool.unmask(picture, reference, face=0, likeness=likeness).pixels
            yield versions, others


def distances(filled):
    """From each version to a third photo, which was not the reference."""
    finder, embed, found = FaceDetectionPipeline(), recogniser(), defaultdict(list)
    for versions, others in filled:
        if others and (faces := finder(versions["masked"])):
            frame, theirs = (
                max(seen, key=lambda face: face.alignment.scale).alignment for seen in (faces, finder(others[0]))
            )
            truth = embed(theirs.warp_to_crop(others[0], IMAGE_SIZE))
            for name, picture in versions.items():
                found[name].append(np.linalg.norm(embed(frame.warp_to_crop(picture, IMAGE_SIZE)) - truth))
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mfr2", type=Path)
    parser.add_argument("--model", default="mobile")
    parser.add_argument("--sheet", type=Path)
    args = parser.parse_args()
    tool = Inpainter(args.model)
    for name, counts in zip(("masked", "bare"), statuses(tool, args.mfr2), strict=True):
        print(f"{counts.total()} {name}: {dict(counts)}")
    filled = list(fills(tool, args.mfr2))
    for name, values in distances(filled).items():
        print(f"{name}: {np.mean(values):.3f} from a third photo, over {len(values)}")
    if args.sheet:
        chosen = [filled[index][0] for index in np.linspace(0, len(filled) - 1, 40).round().astype(int)]
        tiles = [(name, versions[name]) for versions in chosen for name in ("masked", "alone", "likeness")]
        tiled([tiles[start : start + 12] for start in range(0, len(tiles), 12)], 160).save(args.sheet)


if __name__ == "__main__":
    main()
