"""`faceinpaint evaluate`."""

import argparse
from pathlib import Path

from tf_faceinpaint.cli.usage import Exit, Parser, at_least
from tf_faceinpaint.evaluation.evaluate import FACES, FILLS, PROTOCOLS, Request, evaluate
from tf_faceinpaint.evaluation.judges import OPTIONAL
from tf_faceinpaint.terminal import tell


def count(text: str) -> int | None:
    return None if text == "all" else at_least(1)(text)


def define(parser: Parser) -> None:
    add = parser.add_argument
    add("models", nargs="+", metavar="MODEL", help="bundled names, runs, exports or servers; or classifiers")
    add("--data", required=True, type=Path, help="CelebA, CelebA-HQ, LFW, any faces, or a benchmark's zip file")
    add("-o", "--out", "--output", type=Path, metavar="DIR", help="default: evaluation/ and the first model's name")
    add("--faces", type=count, default=FACES, metavar="N|all", help="how many to draw (default: %(default)s)")
    add("--split", choices=("test", "held-out", "all"), help="default: test; else for a run held-out; else all")
    add("--protocols", nargs="+", choices=PROTOCOLS, default=PROTOCOLS[:2], help="default: the first two")
    add("--fills", nargs="+", choices=FILLS, default=FILLS, help="default: all that the model and the data allow")
    add("--without", nargs="+", choices=OPTIONAL, default=(), help="the slow measures to leave out")
    add("--judge", default="judge", metavar="DIR", help="a classifier that training did not use (default: bundled)")


def run(args: argparse.Namespace) -> Exit:
    out = args.out or Path("evaluation", Path(args.models[0]).resolve().name)
    options = {key: getattr(args, key) for key in ("faces", "protocols", "fills", "without", "judge")}
    evaluate(Request(args.models, args.data, out, split=args.split and args.split.replace("-", " "), **options), tell)
    print((out / "evaluation.md").read_text("utf-8"), end="")
    tell(f"the tables and the pictures are in {out}")
    return Exit.DONE
