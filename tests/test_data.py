import json
import multiprocessing
import zipfile
from multiprocessing.connection import wait
from pathlib import Path

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from scenes import HEAD, files, frame, placed, psnr, save, shared, side_by_side

from tf_faceinpaint import InputError
from tf_faceinpaint.attributes import encode_attributes
from tf_faceinpaint.data.datasets.annotation_files import read_attributes
from tf_faceinpaint.data.datasets.face_dataset import FaceDataset, compute_fingerprint, read_faces
from tf_faceinpaint.data.datasets.face_record import CELEBA_ALIGNMENT, FaceRecord, compress_rgb
from tf_faceinpaint.data.datasets.splits import assign_splits
from tf_faceinpaint.data.face_statistics import detect_landmarks
from tf_faceinpaint.data.loader import iterate_batches, sample_batch
from tf_faceinpaint.data.multiprocess_loader import PROCESS_COUNT, iterate_multiprocess_batches
from tf_faceinpaint.data.samplers.inpainting import InpaintingDataConfig, InpaintingSampler, synthesize_reference
from tf_faceinpaint.data.synthesis.hole_masks import sample_box_hole, sample_face_mask_hole, sample_stroke_hole
from tf_faceinpaint.detection.detection_pipeline import FaceDetectionPipeline
from tf_faceinpaint.geometry.similarity_transform import IDENTITY_TRANSFORM

# A row for each photo of CelebA: its person, its partition, and whether it smiles. The last has no file.
CELEBA = {"000001": (5, 0, 1), "000002": (5, 0, -1), "000003": (97, 0, 1), "182638": (9, 2, 1), "000009": (6, 0, 1)}


def read(*folders):
    return read_faces(folders, lambda line: None)


@pytest.fixture(scope="module")
def face(bare):
    return frame().warp_to_crop(bare, 256)


@pytest.fixture
def celeba(tmp_path, bare):
    """As the official download unpacks."""
    crop = IDENTITY_TRANSFORM.relative_to(CELEBA_ALIGNMENT)
    crop = type(crop)(
        frame().map_to_image(np.array(crop.translation)).item(), frame().rotation_scale * crop.rotation_scale
    ).warp_to_crop(bare, 178, 218)
    for name in list(CELEBA)[:-1]:
        save(crop, tmp_path / f"CelebA/Img/img_align_celeba/{name}.jpg")
    for path, head, cell in (
        ("Anno/identity_CelebA.txt", "", "{0}"),
        ("Eval/list_eval_partition.txt", "", "{1}"),
        ("Anno/list_attr_celeba.txt", "5\r\n5_o_Clock_Shadow Male Smiling \r\n", " 1 -1  {2}"),
    ):
        (tmp_path / "CelebA" / path).parent.mkdir(exist_ok=True)
        rows = "".join(f"{name}.jpg {cell.format(*row)}\r\n" for name, row in CELEBA.items())
        (tmp_path / "CelebA" / path).write_text(head + rows)
    return tmp_path / "CelebA"


def test_celeba_is_read_with_its_labels_and_its_frame(celeba, face):
    faces = read(celeba)
    assert [f.split for f in faces] == ["train", "train", "held out", "test"]
    assert [f.attributes for f in faces[:2]] == [(0, 0, 0, -1, 0, 0, 0, 1), (0, 0, 0, -1, 0, 0, 0, -1)]
    assert faces[0].identity == faces[1].identity != faces[2].identity and psnr(faces[0].load_aligned(), face) > 28
    assert compute_fingerprint(read(celeba / "Img/img_align_celeba")) == compute_fingerprint(faces)


def test_celeba_hq_inherits_celebas_labels_and_wins_over_its_crop(celeba, bare, face):
    root = celeba.with_name("CelebAMask-HQ")
    for index in (0, 1):
        save(frame().translate_and_scale(0, 4).warp_to_crop(bare, 1024), root / f"CelebA-HQ-img/{index}.jpg")
    with pytest.raises(InputError, match="needs CelebA-HQ-to-CelebA-mapping"):
        read(root)
    (root / "CelebA-HQ-to-CelebA-mapping.txt").write_text(
        "idx orig_idx orig_file\n0  1  000002.jpg\n1 182637 182638.jpg\n"
    )
    assert [(f.identity, f.split, f.attributes[-1]) for f in read(root)] == [
        ("celeba 5", "train", -1),
        ("celeba 9", "test", 1),
    ]
    assert psnr(read(root)[0].load_aligned(), face) > 35
    save(face, celeba.with_name("lfw") / "Someone/1.jpg")  # beside CelebA, other folders are not read
    assert [f.is_high_resolution for f in read(celeba.parent)] == [False, True, False, True]


def test_the_real_sample_is_read(tmp_path):
    zipfile.ZipFile(shared("data/celeba_hq_sample.zip")).extractall(tmp_path)
    people = FaceDataset(read(tmp_path), "train")
    assert (len(people.paired_faces), len(people.faces_by_identity)) == (240, 60) and all(
        all(f.attributes) for f in people.faces
    )


@pytest.mark.parametrize(
    "text",
    [
        "file,smiling,male\na.jpg,yes,\nb c.jpg,no,1\n",
        "smiling,file,male\nyes,a.jpg,\nno,b c.jpg,1\n",
        "\ufeffMy labels\r\n\r\nFile;Male;Smiling;note\r\na.jpg;;TRUE;x\r\n;;;\r\nb c.jpg;+1;-1;\r\n",
        'image_id\tSmiling\tMale\n"a.jpg"\t 1 \t\n"b c.jpg"\t0\t1.0\na.jpg\t1\t',
    ],
)
def test_attribute_tables_as_people_save_them(tmp_path, text):
    (path := tmp_path / "attributes.csv").write_bytes(text.encode())
    assert read_attributes(path) == {"a.jpg": (0, 0, 0, 0, 0, 0, 0, 1), "b c.jpg": (0, 0, 0, 1, 0, 0, 0, -1)}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"file,hat\na.jpg,1", "no header names"),
        (b"file,male\na.jpg,maybe", "line 2: 'maybe'"),
        (b"file,male,young\na.jpg,1", "line 2: has 2 cells"),
        (b"file,male\na.jpg,1\na.jpg,0", "line 3: a.jpg was listed before"),
        ("file,male".encode("utf-16"), "not UTF-8"),
    ],
)
def test_a_wrong_table_names_its_line(tmp_path, content, message):
    (path := tmp_path / "attributes.csv").write_bytes(content)
    with pytest.raises(InputError, match=message):
        read_attributes(path)


def test_folders_are_people_only_where_there_are_several(tmp_path, bare):
    for name in ("lfw/Ann_Lee/1.jpg", "lfw/Ann_Lee/2.jpg"):
        save(bare[HEAD], tmp_path / name)
    assert not FaceDataset(read(tmp_path), "train").paired_faces
    save(bare[HEAD], tmp_path / "lfw/Bo_Kim/1.jpg")
    (tmp_path / "pairs.txt").write_text("1\nAnn_Lee 1 2\n")
    people, rng = FaceDataset(read(tmp_path), "train"), np.random.default_rng(0)
    first, second = people.paired_faces
    assert all(people.sample_reference(first, rng) is second for _ in range(5)) and len(people.faces) == 3


@given(st.sets(st.text(max_size=8), min_size=20, max_size=60), st.text(max_size=8))
def test_a_new_person_moves_nobody_between_splits(people, another):
    assert assign_splits([*people]).items() <= assign_splits([*people, another]).items()


def test_about_one_in_twenty_is_held_out_but_none_of_a_few():
    assert 30 < list(assign_splits([f"person {k}" for k in range(1000)]).values()).count("held out") < 70
    assert set(assign_splits([f"person {k}" for k in range(19)]).values()) == {"train"}


def test_prepare_aligns_as_inference_does_and_accounts_for_every_file(run, bare, masked):
    photo = placed(bare, (900, 700), 300, roll=20)
    pictures = {"a/1.png": photo, "a/1.jpg": bare, "b/é.jpg": bare, "m.jpg": masked, "none.png": bare[300:]}
    for name, picture in (pictures | {"two.png": side_by_side(bare, bare)}).items():
        save(picture, f"in/{name}")
    Path("in/cut.jpg").write_bytes(Path("in/m.jpg").read_bytes()[:900])
    Path("in/attributes.csv").write_text("file,smiling\na\\1.png,yes\nb/e\u0301.jpg,no\n", "utf-8")
    before = files("in")
    code, out, _ = run("prepare", "in", "-o", "out", "--json")
    totals = {"done": 3, "masked": 1, "no face": 1, "several faces": 1, "failed": 1}
    assert code == 1 and json.loads(out)["totals"] == totals and files("in") == before
    assert np.array_equal(
        Image.open("out/a/1.png.png"), FaceDetectionPipeline()(photo)[0].alignment.warp_to_crop(photo, 256)
    )
    assert compute_fingerprint(read(Path("out"))) == compute_fingerprint(read(Path("in")))
    assert [f.attributes[-1] for f in read(Path("out"))] == [0, 1, -1]
    assert run("prepare", "in", "-o", "in/a")[0] == run("prepare", "out", "-o", "out")[0] == 2
    Path("out/prepared.json").write_text('{"format": 99}')
    with pytest.raises(InputError, match="needs a newer"):
        read(Path("out"))


@given(st.integers(0, 10**6))
def test_boxes_and_strokes(seed):
    rng = np.random.default_rng(seed)
    *_, width, height = cv2.boundingRect(box := sample_box_hole(rng))
    assert 0.2 <= min(width, height) / 256 <= max(width, height) / 256 <= 0.8 and box.sum() == width * height
    assert 0 < sample_stroke_hole(rng).mean() < 0.8


@given(st.integers(0, 10**6), st.integers(-20, 20))
def test_a_fitted_mask_follows_the_face_and_covers_its_mouth_but_not_its_brows(face, seed, shift):
    mesh = detect_landmarks(np.roll(face, shift, 1))
    hole, (x, y) = sample_face_mask_hole(mesh, np.random.default_rng(seed)), mesh[:, :2].round().astype(int).T
    assert hole[y[[13, 17, 61, 291]], x[[13, 17, 61, 291]]].all() and not hole[y[[105, 334]], x[[105, 334]]].any()


def test_a_lent_reference_takes_the_lower_face_alone(face):
    marked, other = face.copy(), np.roll(face, 9, 1) // 2
    marked[168:176, 120:136] //= 4
    changed = np.abs(synthesize_reference(marked, other).astype(int) - other).max(-1) > 25
    assert changed[169:175, 131:143].mean() > 0.8 and changed.mean() < 0.01 and not changed[:128].any()


def test_rare_faces_are_drawn_more_often_than_their_share(face):
    looks = {"dark": (face // 3, 1), "older": (face, -1)} | {str(k): (face, 1) for k in range(10)}
    faces = [
        FaceRecord(name, compress_rgb(picture), name, "train", tuple(encode_attributes({"young": young > 0})))
        for name, (picture, young) in looks.items()
    ]
    examples, rng = (
        InpaintingSampler(FaceDataset(faces, "train"), InpaintingDataConfig(rare=1)),
        np.random.default_rng(0),
    )
    names = [examples.sample_face(rng, paired=False).name for _ in range(80)]
    assert min(names.count("dark"), names.count("older")) > 2 * len(names) / len(faces)


def test_a_batch_depends_on_its_seed_and_step_alone(celeba):
    examples = InpaintingSampler(
        FaceDataset(read(celeba), "train"), InpaintingDataConfig(loose=0.5, degraded=0.5, lent=0.5), 64
    )

    def draw(rng, row):
        return examples(rng, paired=row < 2)

    stream, whole = iterate_batches(draw, 7, 3, [range(0, 4, 2), range(1, 4, 2)]), sample_batch(draw, 7, 4, range(4))
    earlier, (even, odd) = next(stream), next(stream)
    assert whole["reference"].shape == (2, 64, 64, 3) and whole["hole"].shape == (4, 64, 64, 1)
    assert all(np.array_equal(whole[k][::2], even[k]) and np.array_equal(whole[k][1::2], odd[k]) for k in whole)
    assert not np.array_equal(earlier[0]["image"], even["image"])


def test_forked_processes_draw_the_same_batches_pass_errors_on_and_end(celeba):
    faces, others = read(celeba), set(multiprocessing.active_children())
    examples = InpaintingSampler(FaceDataset(faces, "train"), InpaintingDataConfig(rare=0.5, loose=0.5), 64)

    def draw(rng, row):
        return examples(rng, paired=row < 1)

    stream = iterate_multiprocess_batches(draw, 7, 3, range(2))
    drawn = [next(stream) for _ in range(4 * PROCESS_COUNT + 3)]  # twice round the shared memory
    workers = set(multiprocessing.active_children()) - others
    for step, batch in enumerate(drawn, 3):
        np.testing.assert_equal(batch, sample_batch(draw, 7, step, range(2)))
    for face in faces:
        face.source.write_bytes(b"")
    with pytest.raises(InputError, match="is not a picture"):
        list(stream)
    assert len(workers) == PROCESS_COUNT and all(wait([worker.sentinel], 30) for worker in workers)
