"""The web page around a generator's TFLite file. It needs neither TensorFlow nor Node.js."""

import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ai_edge_litert import schema_py_generated as schema
from ai_edge_litert.tools import flatbuffer_utils

from tf_faceinpaint.exporters.pipeline_assets import add_pipeline_assets
from tf_faceinpaint.generator_interface import LATENT_SIZE
from tf_faceinpaint.image_io.decoding import MAX_PIXEL_COUNT
from tf_faceinpaint.image_io.xmp import build_xmp
from tf_faceinpaint.model_directory import BUNDLED_WEIGHTS_DIRECTORY
from tf_faceinpaint.samples import MASKED

PACKAGE = Path(__file__).parents[1]
SITE = PACKAGE / "site" if (PACKAGE / "site").is_dir() else PACKAGE.parent / "export/web/site"  # installed, or not


def shape_offsets(detector: Path) -> list[int]:
    """LiteRT.js cannot resize an input. So the page writes the input's and the output's shape into the file, here."""
    model: Any = flatbuffer_utils.read_model(str(detector))
    ends = [*model.subgraphs[0].inputs, *model.subgraphs[0].outputs]
    for tensor in model.subgraphs[0].tensors:
        tensor.shapeSignature = None
    flatbuffer_utils.write_model(model, str(detector))
    content = np.fromfile(detector, np.uint8)
    graph: Any = schema.Model.GetRootAs(content).Subgraphs(0)
    return [graph.Tensors(index).ShapeAsNumpy().ctypes.data - content.ctypes.data for index in ends]


def add_page(path: Path) -> dict[str, Any]:
    """What the page reads in the manifest."""
    details = add_pipeline_assets(path) | {"detector_shapes": shape_offsets(path / "detector.tflite")}
    (path / "NOTICE.md").replace(path / "NOTICE.txt")
    files = {file: file.relative_to(SITE) for file in SITE.rglob("*.*") if file.suffix not in (".py", ".pyc")}
    files |= {
        BUNDLED_WEIGHTS_DIRECTORY / "face_landmark.tflite": Path("face_landmark.tflite"),
        MASKED: Path("sample.jpg"),
    }
    for source, name in files.items():
        (path / name).parent.mkdir(exist_ok=True)
        shutil.copyfile(source, path / name)
    sizes = {file.relative_to(path).as_posix(): file.stat().st_size for file in sorted(path.rglob("*.*"))}
    return details | {
        "bytes": sizes,
        "xmp": build_xmp(is_generated=True).decode(),
        "most_pixels": MAX_PIXEL_COUNT,
        "variation_size": LATENT_SIZE,
    }
