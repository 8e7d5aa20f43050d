"""Finds the one photo in a file that may also hold previews, and rejects files whose other images would be lost."""

from PIL import Image, MpoImagePlugin, TiffImagePlugin

from tf_faceinpaint.errors import InputError
from tf_faceinpaint.image_io.exif import Tag
from tf_faceinpaint.image_io.formats import RAW_MESSAGE

TIFF_REDUCED_RESOLUTION_FLAG = 1
MP_ENTRY_TAG = 0xB002


def list_tiff_pages(image: TiffImagePlugin.TiffImageFile) -> list[int]:
    """Returns the indices of the frames of `image` that are not previews."""
    if Tag.DNGVersion in image.tag_v2:
        raise InputError(RAW_MESSAGE)
    has_subdirectories = Tag.SubIFDs in image.tag_v2
    page_indices = []
    for index in range(image.n_frames):
        image.seek(index)
        if not image.tag_v2.get(Tag.NewSubfileType, 0) & TIFF_REDUCED_RESOLUTION_FLAG:
            page_indices.append(index)
    if not page_indices and has_subdirectories:  # The layout of NEF and ARW: the sensor data is in a subdirectory.
        raise InputError(RAW_MESSAGE)
    return page_indices or list(range(image.n_frames))


def count_mpo_views(image: MpoImagePlugin.MpoImageFile) -> int:
    """Returns the number of stereo, panorama or multi-angle views in `image`. Previews and gain maps do not count."""
    entries = image.mpinfo[MP_ENTRY_TAG] if image.mpinfo else []
    image_types = [entry["Attribute"]["MPType"] for entry in entries]
    return sum(image_type.startswith("Multi-Frame") for image_type in image_types)


def seek_main_frame(image: Image.Image) -> None:
    """Selects the photo in the file of `image`, or raises `InputError` if that holds several, or sensor data."""
    if isinstance(image, TiffImagePlugin.TiffImageFile):
        page_indices = list_tiff_pages(image)
        image.seek(page_indices[0])
        image_count = len(page_indices)
    elif isinstance(image, MpoImagePlugin.MpoImageFile):
        image_count = count_mpo_views(image)
    else:
        image_count = getattr(image, "n_frames", 1)
    if image_count > 1:
        raise InputError(f"holds {image_count} images (pages, views or video frames); only single photos are supported")
