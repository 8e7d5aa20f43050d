import shutil

import numpy as np
import pytest
from exports import tiny_folder
from package_weights import package_weights

from tf_faceinpaint import Inpainter, InputError
from tf_faceinpaint.exporters.folder import save_folder
from tf_faceinpaint.model_directory import AUXILIARY_WEIGHTS_FILE_NAME, TFLITE_FILE_NAME, WEIGHTS_FILE_NAME
from tf_faceinpaint.models.stored import load_model, read_arrays
from tf_faceinpaint.samples import PORTRAIT
from tf_faceinpaint.training.optimizer import slot


def test_directory_without_auxiliary_networks_is_rejected_before_writing(tmp_path):
    source = tiny_folder("attribute_vae", tmp_path / "source")
    with pytest.raises(InputError, match=AUXILIARY_WEIGHTS_FILE_NAME):
        package_weights(source, tmp_path, tmp_path / "weights")
    assert not (tmp_path / "weights").exists()


@pytest.mark.integration
def test_packaged_directory_has_the_same_arrays_and_an_int8_export(tmp_path, masked):
    source = tmp_path / "source"
    save_folder(source, load_model("mobile"), {}, "test license", 12, {"age": slot(value=1)}, convert=False)
    data_directory = tmp_path / "faces"
    data_directory.mkdir()
    shutil.copy(PORTRAIT, data_directory)

    packaged = package_weights(source, data_directory, tmp_path / "weights")
    assert packaged.path == tmp_path / "weights" / "mobile"
    assert packaged.checksums.keys() == {WEIGHTS_FILE_NAME, AUXILIARY_WEIGHTS_FILE_NAME, TFLITE_FILE_NAME}
    assert (packaged.network, packaged.licence, packaged.images) == ({}, "test license", 12)
    assert packaged.export["precision"] == "int8"
    assert packaged.export["calibration_faces"] > 0
    for file_name in (WEIGHTS_FILE_NAME, AUXILIARY_WEIGHTS_FILE_NAME):
        np.testing.assert_equal(read_arrays(packaged.get_verified_path(file_name)), read_arrays(source / file_name))
    assert Inpainter(packaged.path).unmask(masked).edited
