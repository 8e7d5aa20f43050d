"""The augmented training images of the face score. None is from a test split."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from confidence_data import (
    LabelledImage,
    crop_randomly,
    crop_square,
    list_ffhq,
    list_imagenet,
    read_mfsd,
    read_portrait,
    read_unlabelled,
    resize_image,
    rotate_image,
)

#: ImageNet's classes of animals, food, landscapes and plants, whose photos seldom show a person.
FACELESS_CLASSES = {*range(7, 389), *range(924, 981), *range(984, 999)}
RANDOM_CROP_COUNT = 5
MFSD_STRIDE = 5
FAIRFACE_STRIDE = 20
#: The sampled FairFace photos that show a face mask (model-labelled).
FAIRFACE_MASKED_PHOTOS = ("13473.jpg", "16644.jpg", "71379.jpg")
TIGHT_CROP_SIZE = 160

#: The name of an image's group, and the image.
GroupedImages = Iterator[tuple[str, LabelledImage]]


def generate_ordinary_images(data_directory: Path, rng: np.random.Generator) -> GroupedImages:
    """Yields photos that show no face mask. Those of the group `faceless` show no face either."""
    for class_index, path in list_imagenet(data_directory, (1, 2)).items():
        group = "faceless" if class_index in FACELESS_CLASSES else "ordinary"
        image = read_unlabelled(path)
        mirrored = replace(image, rgb=image.rgb[:, ::-1].copy())
        yield group, image
        yield group, mirrored
        for degrees in (90, 180, 270):
            yield group, rotate_image(image, degrees)
        for index in range(RANDOM_CROP_COUNT):
            yield group, crop_randomly(mirrored if index % 2 else image, rng)


def generate_unmasked_portraits(data_directory: Path, rng: np.random.Generator) -> GroupedImages:
    for path in list_ffhq(data_directory, is_test=False):
        image = read_portrait(path)
        small_image = resize_image(image, rng.uniform(0.1, 0.5))
        yield "portrait", image
        yield "portrait", rotate_image(small_image, rng.uniform(-40, 40))
        yield "rotated", rotate_image(small_image, 180)
        yield "rotated", rotate_image(small_image, rng.choice((90, 270)))
    for path in sorted((data_directory / "extra/fairface_train").glob("*.jpg"))[::FAIRFACE_STRIDE]:
        if path.name in FAIRFACE_MASKED_PHOTOS:
            continue
        image = read_portrait(path)
        yield "portrait", replace(image, labels=(replace(image.labels[0], size=image.rgb.shape[1]),))


def generate_masked_scenes(data_directory: Path, rng: np.random.Generator) -> GroupedImages:
    """Yields each photo as it is, and in turn rolled, as a tight crop, upside down or sideways."""
    for index, image in enumerate(read_mfsd(data_directory, is_test=False, stride=MFSD_STRIDE)):
        yield "scene", image
        label = image.labels[0]
        small_image = resize_image(image, min(1, rng.uniform(40, 200) / label.size))
        match index % 4:
            case 0:
                yield "rolled", rotate_image(small_image, rng.uniform(20, 45) * rng.choice((-1, 1)))
            case 1:
                yield "tight", crop_square(image, label.center, label.size * rng.uniform(0.9, 1.3), TIGHT_CROP_SIZE)
            case 2:
                yield "rotated", rotate_image(small_image, 180)
            case 3:
                yield "rotated", rotate_image(small_image, rng.choice((90, 270)))


IMAGE_GENERATORS = (generate_ordinary_images, generate_unmasked_portraits, generate_masked_scenes)
