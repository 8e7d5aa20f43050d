"""Draw the bundled sample's mask on the bundled portrait, and make the README's before and after from it.

python tools/make_sample.py
"""

from pathlib import Path

import numpy as np
from PIL import Image

from tf_faceinpaint import Inpainter
from tf_faceinpaint.data.synthesis.face_masks import draw_mask
from tf_faceinpaint.detection.detection_pipeline import FaceDetectionPipeline
from tf_faceinpaint.detection.face_landmarker import FaceLandmarker
from tf_faceinpaint.samples import MASKED, PORTRAIT


def main():
    bare = np.asarray(Image.open(PORTRAIT))
    (face,) = FaceDetectionPipeline()(bare)
    masked, _ = draw_mask(
        bare, FaceLandmarker()(bare, face.alignment), np.random.default_rng(3), "surgical", under_nose=False
    )
    Image.fromarray(masked).save(MASKED, quality=95, subsampling=0)
    left, top, right, bottom = face.alignment.compute_bounds((-60, -70, 316, 330), bare.shape)
    pair = [picture[top:bottom, left:right] for picture in (masked, Inpainter().unmask(MASKED).pixels)]
    sheet = Image.fromarray(np.hstack(pair))
    sheet.resize((720, 720 * sheet.height // sheet.width)).save(
        Path(__file__).parents[1] / "docs/before_after.jpg", quality=92
    )


if __name__ == "__main__":
    main()
