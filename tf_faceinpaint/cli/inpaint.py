"""`faceinpaint inpaint`."""

import argparse
import os
from collections import defaultdict
from pathlib import Path
from typing import Any

from tf_faceinpaint.cli.editing import run_editing
from tf_faceinpaint.cli.files import MASK_ENDING, Task
from tf_faceinpaint.cli.streams import resolve_source
from tf_faceinpaint.cli.usage import Exit, Parser, at_least, define_editing
from tf_faceinpaint.errors import InputError
from tf_faceinpaint.image_io.file_discovery import list_images
from tf_faceinpaint.inpainter import Inpainter
from tf_faceinpaint.result import Result


def define(parser: Parser) -> None:
    define_editing(parser)
    add = parser.add_argument
    add(
        "--mask",
        type=Path,
        help="white = fill; one picture for all photos, or a folder with one named like each "
        "(default: the transparent pixels of each photo)",
    )
    add("--invert-mask", action="store_true", help="black = fill")
    add(
        "--grow",
        type=at_least(0),
        metavar="PX",
        help="widen the hole, and fade it over as much again (default: by face size)",
    )


def index_masks(directory: Path) -> dict[str, list[Path]]:
    """Returns the masks below `directory` by the relative path of their photo, with or without its extension."""
    masks_by_name = defaultdict(list)
    for path in list_images(directory):
        name = path.relative_to(directory)
        is_saved_mask = path.name.endswith(MASK_ENDING)
        photo_name = str(name).removesuffix(MASK_ENDING) if is_saved_mask else str(name.with_suffix(""))
        masks_by_name[photo_name].append(path)
    return masks_by_name


def run(args: argparse.Namespace) -> Exit:
    has_mask_directory = args.mask is not None and os.path.isdir(args.mask)
    masks_by_name = index_masks(args.mask) if has_mask_directory else {}
    mask_paths = [path for paths in masks_by_name.values() for path in paths]
    shared_mask = None
    if args.mask is not None and not has_mask_directory:
        mask_paths = [args.mask]
        shared_mask = resolve_source(args.mask)

    def find_mask(task: Task) -> Path:
        paths = masks_by_name.get(str(task.name)) or masks_by_name.get(str(task.name.with_suffix("")), [])
        if len(paths) != 1:
            raise InputError(f"{task.source}: {args.mask} has {len(paths)} masks of its name, and must have one")
        return paths[0]

    def edit(inpainter: Inpainter, task: Task, options: dict[str, Any]) -> Result:
        mask = find_mask(task) if has_mask_directory else shared_mask
        photo = resolve_source(task.source)
        return inpainter.inpaint(photo, mask, grow=args.grow, invert_mask=args.invert_mask, **options)

    return run_editing(args, edit, mask_paths)
