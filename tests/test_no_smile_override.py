"""The attribute override is a property of a model's weights, which its manifest declares."""

import json
import shutil

import numpy as np
import pytest

from tf_faceinpaint import ATTRIBUTES, Inpainter, InputError
from tf_faceinpaint.model_directory import BUNDLED_WEIGHTS_DIRECTORY, MANIFEST_FILE_NAME, TFLITE_FILE_NAME

OVERRIDE = {"smiling": -1.25, "mouth_slightly_open": -0.75}


def create_inpainter(directory, override):
    manifest = json.loads((BUNDLED_WEIGHTS_DIRECTORY / "mobile" / MANIFEST_FILE_NAME).read_text())
    manifest.pop("no_smile_override", None)
    if override:
        manifest["no_smile_override"] = override
    (directory / MANIFEST_FILE_NAME).write_text(json.dumps(manifest))
    shutil.copy(BUNDLED_WEIGHTS_DIRECTORY / "mobile" / TFLITE_FILE_NAME, directory)
    return Inpainter(directory)


@pytest.mark.parametrize(
    ("override", "has_reference", "attributes", "expected"),
    [
        (OVERRIDE, True, {"smiling": False}, OVERRIDE),
        (OVERRIDE, True, {"smiling": False, "mouth_open": True}, {"smiling": -1.25, "mouth_slightly_open": 1}),
        (OVERRIDE, True, {"smiling": True}, {"smiling": 1}),
        (OVERRIDE, False, {"smiling": False}, {"smiling": -1}),
        (None, True, {"smiling": False}, {"smiling": -1}),
    ],
)
def test_generator_gets_the_override_of_its_manifest(
    tmp_path, monkeypatch, bare, masked, override, has_reference, attributes, expected
):
    inpainter = create_inpainter(tmp_path, override)
    received = {}

    def record_attributes(image, hole, values, *_):
        received.update({name: value for name, value in zip(ATTRIBUTES, values, strict=True) if value})
        return np.zeros_like(image)

    monkeypatch.setattr(inpainter._runtime, "fill", record_attributes)
    inpainter.unmask(masked, bare if has_reference else None, attributes)
    assert received == expected


@pytest.mark.parametrize("override", [{"hat": -1.5}, {"smiling": "no"}])
def test_invalid_override_is_rejected_at_load(tmp_path, override):
    with pytest.raises(InputError, match="no_smile_override"):
        create_inpainter(tmp_path, override)
