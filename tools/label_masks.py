"""Outline the real masks of a labelled folder, in place. docs/training.md has the whole recipe.

    python tools/label_masks.py LABELLED SEGMENTER

A segmenter that has seen drawn masks alone confirms and aligns each face and points at its mask; SAM 2.1 outlines it.
Needs `torch` and `transformers`.
"""

import argparse
from pathlib import Path

import cv2
import numpy as np
import torch
from tqdm import tqdm
from transformers import Sam2Config, Sam2Model

from tf_faceinpaint.data.datasets.detection_dataset import DetectionDataset
from tf_faceinpaint.data.datasets.face_record import read_rgb
from tf_faceinpaint.data.datasets.scene_annotations import UNKNOWN_SEGMENTATION_VALUE, FaceAnnotation, save_scenes
from tf_faceinpaint.detection.face_landmarker import estimate_alignment
from tf_faceinpaint.detection.face_segmenter import ROI_CORNER, FaceSegmenter
from tf_faceinpaint.generator_interface import IMAGE_SIZE
from tf_faceinpaint.geometry.alignment import FACE_WIDTH, get_eye_midpoint

SAM = "facebook/sam2.1-hiera-tiny"
SAM_SIDE = 384  # of its native 1024: a face fills the picture, so little is lost
USUAL = cv2.ellipse(np.zeros((IMAGE_SIZE, IMAGE_SIZE), np.uint8), (128, 143), (66, 52), 0, 0, 360, 1, -1)


class Outliner:
    def __init__(self):
        config = Sam2Config.from_pretrained(SAM)
        config.prompt_encoder_config.image_size = SAM_SIDE
        config.vision_config.backbone_feature_sizes = [[SAM_SIDE // n] * 2 for n in (4, 8, 16)]
        self.model = Sam2Model.from_pretrained(SAM, config=config).eval()

    @torch.inference_mode()
    def __call__(self, picture, guess):
        """SAM's outline that agrees best with `guess`, and their IoU."""
        zoom = SAM_SIDE / IMAGE_SIZE
        pixels = (
            cv2.resize(picture, (SAM_SIDE, SAM_SIDE), interpolation=cv2.INTER_CUBIC) / 255 - (0.485, 0.456, 0.406)
        ) / 0.226
        depth = cv2.distanceTransform(np.pad(guess, 1), cv2.DIST_L2, 3)[1:-1, 1:-1]
        x, y, width, height = cv2.boundingRect(np.uint8(depth > 4))
        core = np.argwhere(depth > 0.55 * depth.max())[:, ::-1]
        inside = [core[pick(core[:, axis])].tolist() for axis in (0, 1) for pick in (np.argmin, np.argmax)]
        with torch.autocast("cpu", torch.bfloat16):
            answer = self.model(
                pixel_values=torch.tensor(pixels, dtype=torch.float32).permute(2, 0, 1)[None],
                input_points=torch.tensor([[[*inside, [96, 68], [160, 68]]]]) * zoom,
                input_labels=torch.tensor([[[1, 1, 1, 1, 0, 0]]]),
                input_boxes=torch.tensor([[[x - 6, y - 6, x + width + 6, y + height + 6]]]) * zoom,
            )
        outlines = [
            solid(cv2.resize(logits, (IMAGE_SIZE, IMAGE_SIZE)) > 0)
            for logits in answer.pred_masks[0, 0].float().numpy()
        ]
        agreement = np.array([(o & guess).sum() / (o | guess).sum() for o in outlines])
        best = np.argmax(agreement + answer.iou_scores[0, 0].float().numpy())
        return outlines[best], agreement[best]


def solid(area):
    """The largest piece, with no gaps in it."""
    pieces, _ = cv2.findContours(np.uint8(area), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    return cv2.drawContours(np.zeros(area.shape, np.uint8), sorted(pieces, key=cv2.contourArea)[-1:], -1, 1, -1)


def with_straps(body, chance):
    """SAM leaves most straps out. Beside the mask, the segmenter's own answer stands, and its doubt is left open."""
    thin = cv2.morphologyEx(np.uint8(chance > 0.5), cv2.MORPH_TOPHAT, np.ones((13, 13), np.uint8)) > 0
    x, y, width, height = cv2.boundingRect(cv2.morphologyEx(body, cv2.MORPH_OPEN, np.ones((15, 15), np.uint8)))
    sides = np.zeros(body.shape, bool)
    sides[: y + height * 2 // 3] = True
    sides[:, x + width // 6 : x + width * 5 // 6] = False
    outline = np.where(sides & (chance > 0.03), UNKNOWN_SEGMENTATION_VALUE, 0).astype(np.uint8)
    outline[(body > 0) | (sides & thin & (chance > 0.8))] = 255
    return outline


def label_scenes(labelled, segmenter):
    outliner = Outliner()
    (labelled.directory / "outlines").mkdir(exist_ok=True)
    for scene in tqdm(labelled.scenes, "scenes", disable=None):
        photo, faces = labelled.load_photo(scene), []
        for index, face in enumerate(scene.faces):
            seen = segmenter(photo, face.alignment)
            if any(
                abs(get_eye_midpoint(seen.alignment) - get_eye_midpoint(f.alignment)) < 50 * f.alignment.scale
                for f in faces
            ):
                continue
            if seen.face_logit < 0:
                faces.append(FaceAnnotation(face.alignment, False))
                continue
            window = seen.alignment.translate_and_scale(ROI_CORNER)
            chance = window.relative_to(seen.roi).warp_to_crop(1 / (1 + np.exp(-seen.mask_logits)), IMAGE_SIZE)
            shown = window.warp_to_crop(np.ones(photo.shape[:2], np.uint8), IMAGE_SIZE, border=cv2.BORDER_CONSTANT)
            guess, outline = solid(chance * shown > 0.4), None
            if scene.has_masks and index == 0 and guess.sum() < 0.5 * (USUAL * shown).sum():
                guess = USUAL * shown  # the photo is filed as masked, so this is a mask that the segmenter misses
            if not scene.has_masks and index == 0:
                outline = ""
            elif scene.has_masks and guess.mean() > 0.04 and seen.alignment.scale * FACE_WIDTH > 28:
                body, agreement = outliner(
                    np.where(shown[..., None], window.warp_to_crop(photo, IMAGE_SIZE), np.uint8([0, 140, 0])), guess
                )
                if agreement > (0.62 if face.is_confident else 0.85):
                    outline = f"outlines/{Path(scene.photo_path).stem}_{index}.png"
                    cv2.imwrite(
                        str(labelled.directory / outline),
                        np.where(shown, with_straps(body, chance), UNKNOWN_SEGMENTATION_VALUE),
                    )
            sure = outline is not None or (face.is_confident and index > 0)
            faces.append(FaceAnnotation(seen.alignment if sure else face.alignment, sure, outline))
        scene.faces = faces
    save_scenes(labelled.directory / "scenes.json", labelled.scenes)


def favour_hard_faces(labelled, segmenter):
    """Bare faces on which the segmenter sees a mask (hands, microphones, beards) get a larger share of the draws."""
    with np.load(labelled.directory / "bare.npz") as stored:
        bare = dict(stored)
    for index, path in enumerate(tqdm(bare["photos"], "bare faces", disable=None)):
        seen = segmenter.predict(read_rgb(path), estimate_alignment(bare["meshes"][index].astype(np.float64)))
        bare["shares"][index] *= 8 if (seen.mask_logits > -1).mean() > 0.005 else 1
    np.savez(labelled.directory / "bare.npz", **bare)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("labelled", "segmenter"):
        parser.add_argument(name, type=Path)
    args = parser.parse_args()
    labelled, segmenter = DetectionDataset.from_directory(args.labelled), FaceSegmenter(args.segmenter)
    label_scenes(labelled, segmenter)
    favour_hard_faces(labelled, segmenter)


if __name__ == "__main__":
    main()
