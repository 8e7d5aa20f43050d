"""CelebA and CelebA-HQ, in the layouts of their downloads. Annotations of missing images are ignored."""

import os
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from tf_faceinpaint.data.datasets.annotation_files import read_attributes, read_key_values
from tf_faceinpaint.data.datasets.face_record import UNKNOWN_ATTRIBUTES, FaceRecord
from tf_faceinpaint.data.datasets.splits import Split, assign_splits
from tf_faceinpaint.errors import InputError
from tf_faceinpaint.terminal import LogFunction

CROP_DIRECTORY_NAME = "img_align_celeba"
HQ_DIRECTORY_NAME = "CelebA-HQ-img"
#: Where an image directory may be, below the directory that the user names.
IMAGE_PARENT_DIRECTORIES = (
    *("", "Img", CROP_DIRECTORY_NAME, "celeba", "CelebA", "celeba/Img", "CelebA/Img"),
    *("celeba_hq", "CelebA-HQ", "CelebAMask-HQ"),
)
#: Where an annotation file may be, below either of the two directories above an image directory.
ANNOTATION_DIRECTORIES = ("", "Anno", "Eval", "celeba", "CelebA", "CelebA/Anno")
TEST_PARTITION = 2
FIRST_TEST_IMAGE = "182638.jpg"
#: A training identity is used for validation if `identity % VALIDATION_IDENTITY_INTERVAL == 0`.
VALIDATION_IDENTITY_INTERVAL = 97


@dataclass(frozen=True)
class CelebaLayout:
    """The directories of CelebA's crops and of CelebA-HQ's images. At least one is set."""

    crop_directory: Path | None
    hq_directory: Path | None

    @property
    def image_directories(self) -> list[Path]:
        """Those of the two that are set."""
        return [directory for directory in (self.crop_directory, self.hq_directory) if directory]

    def find_annotation_file(self, stem: str) -> Path | None:
        """Returns the text or CSV file named `stem` that is nearest to the images, CelebA-HQ's first."""
        candidates = (
            ancestor / subdirectory / f"{stem}.{extension}"
            for image_directory in reversed(self.image_directories)
            for ancestor in image_directory.resolve().parents[:2]
            for subdirectory in ANNOTATION_DIRECTORIES
            for extension in ("txt", "csv")
        )
        return next((path for path in candidates if path.is_file()), None)


def find_image_directory(root: Path, name: str) -> Path | None:
    """Returns the deepest directory called `name` at or below `root`: some archives nest two of them."""
    candidates = [root.resolve()] if root.resolve().name == name else []
    candidates += [root / parent / name for parent in IMAGE_PARENT_DIRECTORIES]
    directories = [path for path in candidates if path.is_dir()]
    return max(directories, key=lambda path: len(path.resolve().parts), default=None)


def find_celeba_layout(root: Path) -> CelebaLayout | None:
    """Returns the image directories at or below `root`, or None if it holds neither dataset."""
    layout = CelebaLayout(
        find_image_directory(root, CROP_DIRECTORY_NAME), find_image_directory(root, HQ_DIRECTORY_NAME)
    )
    return layout if layout.image_directories else None


def list_numbered_images(directory: Path | None) -> dict[int, Path]:
    """Returns the JPEG and PNG files of `directory` that are named by a number, by that number."""
    if directory is None:
        return {}
    images = {}
    for name in sorted(os.listdir(directory)):
        stem, _, extension = name.partition(".")
        if stem.isdecimal() and extension.lower() in ("jpg", "png"):
            images[int(stem)] = directory / name
    return images


def normalize_image_name(name: str) -> str:
    """Returns CelebA's spelling of a numbered file name, such as `000001.jpg`."""
    return f"{int(name.partition('.')[0]):06}.jpg"


def parse_integer_row(cells: Sequence[str]) -> tuple[str, int]:
    """Parses a row of an image name and an integer."""
    return normalize_image_name(cells[0]), int(cells[1])


def read_hq_mapping(layout: CelebaLayout, hq_images: dict[int, Path], log: LogFunction) -> dict[str, str]:
    """Returns CelebA's name for each CelebA-HQ index, and logs the `hq_images` that have none."""
    path = layout.find_annotation_file("CelebA-HQ-to-CelebA-mapping")
    if path is None:
        raise InputError(
            f"{layout.hq_directory}: needs CelebA-HQ-to-CelebA-mapping.txt beside it, to know the test faces"
        )
    mapping = read_key_values(path, lambda cells: (str(int(cells[0])), normalize_image_name(cells[2])))
    if unmapped := [image for index, image in hq_images.items() if str(index) not in mapping]:
        log(f"left out {len(unmapped)} that {path.name} does not list, such as {unmapped[0].name}")
    return mapping


def read_identities(layout: CelebaLayout, names: Collection[str], log: LogFunction) -> dict[str, int]:
    """Returns the identity of each image, or nothing if there is no such file. That must list all `names`."""
    path = layout.find_annotation_file("identity_CelebA")
    if path is None:
        log("no identity_CelebA.txt: each photo counts as a person of its own")
        return {}
    identities = read_key_values(path, parse_integer_row)
    if unlisted := set(names) - identities.keys():
        raise InputError(f"{path}: has no row for {min(unlisted)}")
    return identities


def read_celeba_attributes(
    layout: CelebaLayout, names: Collection[str], hq_mapping: dict[str, str]
) -> dict[str, tuple[int, ...]]:
    """Returns the attributes by image name, from CelebA's file or else from CelebAMask-HQ's."""
    if path := layout.find_annotation_file("list_attr_celeba"):
        return read_attributes(path, names)
    if layout.hq_directory and (path := layout.find_annotation_file("CelebAMask-HQ-attribute-anno")):
        return {hq_mapping.get(name.partition(".")[0], name): row for name, row in read_attributes(path).items()}
    return {}


def assign_celeba_splits(layout: CelebaLayout, names: Collection[str], identities: dict[str, int]) -> dict[str, Split]:
    """Returns the split of each of `names`. An identity with any image in CelebA's test partition is for testing."""
    path = layout.find_annotation_file("list_eval_partition")
    partitions = read_key_values(path, parse_integer_row) if path else {}
    test_identities = set()
    for name in names:
        is_test_image = partitions[name] == TEST_PARTITION if name in partitions else name >= FIRST_TEST_IMAGE
        if is_test_image:
            test_identities.add(identities.get(name, name))
    splits = assign_splits([name for name in names if name not in identities])
    for name in names:
        if identities.get(name, name) in test_identities:
            splits[name] = "test"
        elif name in identities:
            splits[name] = "train" if identities[name] % VALIDATION_IDENTITY_INTERVAL else "held out"
    return splits


def read_celeba(layout: CelebaLayout, log: LogFunction) -> list[FaceRecord]:
    """Returns the faces of `layout`, by name. A face that is in both datasets is taken from CelebA-HQ."""
    crops = list_numbered_images(layout.crop_directory)
    hq_images = list_numbered_images(layout.hq_directory)
    hq_mapping = read_hq_mapping(layout, hq_images, log) if layout.hq_directory else {}
    hq_paths = {hq_mapping[str(index)]: path for index, path in hq_images.items() if str(index) in hq_mapping}
    paths = {normalize_image_name(path.name): path for path in crops.values()} | hq_paths
    identities = read_identities(layout, paths, log)
    splits = assign_celeba_splits(layout, paths, identities)
    attributes = read_celeba_attributes(layout, paths, hq_mapping)
    return [
        FaceRecord(
            name=name,
            source=path,
            identity=f"celeba {identities.get(name, name)}",
            split=splits[name],
            attributes=attributes.get(name, UNKNOWN_ATTRIBUTES),
            is_high_resolution=name in hq_paths,
        )
        for name, path in sorted(paths.items())
    ]
