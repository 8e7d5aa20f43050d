"""What the commands share in how they are called."""

import argparse
from collections.abc import Callable
from enum import IntEnum
from pathlib import Path
from typing import Any, NoReturn

from absl.flags import argparse_flags

from tf_faceinpaint.attributes import ATTRIBUTES, BOOLEAN_STRINGS, encode_attributes
from tf_faceinpaint.detection.detection_pipeline import MIN_FACE_WIDTH
from tf_faceinpaint.errors import InputError
from tf_faceinpaint.image_io.formats import FORMATS_BY_EXTENSION

NOTICE = "The new face is invented: it cannot identify anyone. Photos stay on this device, unless --model is a server."


class Exit(IntEnum):
    DONE = 0
    FAILED = 1
    USAGE = 2
    NOTHING_TO_DO = 3
    INTERRUPTED = 130


class UsageError(InputError):
    """The command line is wrong, whatever the files hold."""


class Parser(argparse_flags.ArgumentParser):
    def __init__(self, prog: str, description: str) -> None:
        codes = "Exit codes: 0 done, 1 failed, 2 wrong usage, 3 nothing to do in any input, 130 interrupted."
        super().__init__(prog=prog, description=description, epilog=f"{NOTICE} {codes}", inherited_absl_flags=None)  # type: ignore[no-untyped-call]

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message}; see {self.prog} --help")


def at_least(least: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if int(text) < least:
            raise argparse.ArgumentTypeError(f"must be {least} or more")
        return int(text)

    return number


def parse_bounded(number_type: Callable[[str], float], minimum: float, maximum: float) -> Callable[[str], float]:
    """Returns an argparse type for a `number_type` from `minimum` to `maximum`."""

    def number(text: str) -> float:  # argparse quotes this name in its message for an invalid value.
        value = number_type(text)
        if not minimum <= value <= maximum:
            raise argparse.ArgumentTypeError(f"must be from {minimum} to {maximum}, not {text}")
        return value

    return number


def parse_attributes(lists: list[str]) -> dict[str, bool]:
    """`smiling=no,no_beard`: a bare name means yes."""
    attributes: dict[str, bool] = {}
    for item in filter(None, map(str.strip, ",".join(lists).lower().split(","))):
        name, has_value, value = map(str.strip, item.partition("="))
        if has_value and value not in BOOLEAN_STRINGS:
            raise UsageError(f"attribute {name!r} must be yes or no, not {value!r}")
        if attributes.setdefault(name, answer := BOOLEAN_STRINGS.get(value, True)) != answer:
            raise UsageError(f"attribute {name!r} is set both ways")
    try:
        encode_attributes(attributes)
    except InputError as error:
        raise UsageError(str(error)) from error
    return attributes


def define_batch(parser: Parser) -> None:
    add = parser.add_argument
    add("inputs", nargs="*", type=Path, metavar="PHOTO", help="photos, or folders of them; - is standard input")
    add("--skip-existing", action="store_true", help="leave out photos whose output is there already")
    add("--json", action="store_true", help="print a report on every file to standard output")


def define_editing(parser: Parser) -> None:
    define_batch(parser)
    add = parser.add_argument
    add(
        "-o",
        "--output",
        required=True,
        help="a file, whose extension sets the format; a folder; or - for standard output",
    )
    add(
        "--overwrite", action="store_true", help="also replace files that faceinpaint did not write, but never an input"
    )
    add(
        "--format",
        type=str.lower,
        choices=[extension.removeprefix(".") for extension in FORMATS_BY_EXTENSION],
        metavar="EXTENSION",
        help="of a folder's outputs or standard output: jpg, png, webp, tif, heic or avif (default: the input's)",
    )
    add("--quality", type=parse_bounded(int, 1, 100), metavar="1..100", help="of JPEG, WebP, HEIC and AVIF outputs")
    add("--keep-location", action="store_true", help="keep GPS coordinates and serial numbers in the metadata")
    add(
        "--reference",
        nargs="+",
        action="extend",
        type=Path,
        default=[],
        metavar="PHOTO",
        help="bare photos of the person",
    )
    add(
        "--likeness",
        action=argparse.BooleanOptionalAction,
        help="carry over the reference's own nose, mouth and skin (default)",
    )
    add("--attributes", action="append", default=[], metavar="NAME[=no],...", help=f"any of {', '.join(ATTRIBUTES)}")
    add("--seed", type=at_least(0), help="another plausible face")
    add("--face", type=at_least(0), metavar="N", help="one face of several, counted from 0, left to right")
    add(
        "--min-face",
        type=at_least(MIN_FACE_WIDTH),
        metavar="PX",
        help="the narrowest face to find (default: long side / 30)",
    )
    add(
        "--model", default="mobile", help="a bundled name (default: mobile), a run, an export, or grpc://HOST:PORT/NAME"
    )
    add("--segmenter", default="segmenter", metavar="DIR", help="one that you trained, to find the masks")
    add("--detector", default="detector", metavar="DIR", help="one that you trained, to find the faces")
    add("--save-mask", action="store_true", help="also write the changed area, as OUTPUT.mask.png")


def editing_options(args: argparse.Namespace) -> dict[str, Any]:
    """The arguments that `Inpainter.unmask` and `Inpainter.inpaint` share, but for the reference."""
    return {"attributes": parse_attributes(args.attributes)} | {
        k: getattr(args, k) for k in ("seed", "face", "likeness", "min_face")
    }
