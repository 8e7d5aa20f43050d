"""`faceinpaint unmask`."""

import argparse
from typing import Any

from tf_faceinpaint.cli.editing import run_editing
from tf_faceinpaint.cli.files import Task
from tf_faceinpaint.cli.streams import resolve_source
from tf_faceinpaint.cli.usage import Exit, Parser, define_editing, parse_bounded
from tf_faceinpaint.detection.confidence import DEFAULT_MIN_SCORE
from tf_faceinpaint.inpainter import Inpainter
from tf_faceinpaint.result import Result
from tf_faceinpaint.samples import MASKED


def define(parser: Parser) -> None:
    define_editing(parser)
    parser.add_argument(
        "--min-score",
        type=parse_bounded(float, 0, 1),
        default=DEFAULT_MIN_SCORE,
        metavar="0..1",
        help="a masked face that scores less is left unchanged, and reported as doubtful (default: %(default)s)",
    )
    parser.add_argument("--sample", action="store_true", help="take the bundled portrait as the photo")


def run(args: argparse.Namespace) -> Exit:
    if args.sample:
        args.inputs = [*args.inputs, MASKED]

    def edit(inpainter: Inpainter, task: Task, options: dict[str, Any]) -> Result:
        return inpainter.unmask(resolve_source(task.source), min_score=args.min_score, **options)

    return run_editing(args, edit)
