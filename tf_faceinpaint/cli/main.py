"""Picks the command, and turns errors into one line and an exit code."""

import importlib
import sys
from collections.abc import Sequence

from tf_faceinpaint.cli.streams import isolate_stderr, write_stdout
from tf_faceinpaint.cli.usage import NOTICE, Exit, Parser, UsageError
from tf_faceinpaint.errors import InputError
from tf_faceinpaint.utils.text_escaping import escape_control_characters

COMMANDS = {
    "unmask": "take the face mask off everyone in a photo or a folder of photos",
    "inpaint": "fill a hole that you mark yourself",
    "prepare": "align ordinary photos of bare faces, to train on",
    "train": "train or fine-tune a model",
    "evaluate": "score a model, and show its worst cases",
    "export": "write a generator as SavedModel, TFLite, ONNX, TensorRT or a web page, and check it",
    "demo": "serve the page that unmasks photos in a browser",
}


def run(argv: Sequence[str]) -> int:
    if argv and argv[0] in COMMANDS:
        command = importlib.import_module(f"tf_faceinpaint.cli.{argv[0]}")
        parser = Parser(f"faceinpaint {argv[0]}", COMMANDS[argv[0]].capitalize() + ".")
        command.define(parser)
        parser.add_argument("--verbose", action="store_true", help="let the libraries' own messages through")
        return int(command.run(parser.parse_args(argv[1:])))
    if argv and argv[0] in ("-h", "--help"):
        listing = "".join(f"  {name:9}{summary}\n" for name, summary in COMMANDS.items())
        write_stdout(f"usage: faceinpaint COMMAND [--help] ...\n\n{listing}\n{NOTICE}\n".encode())
        return Exit.DONE
    if argv and argv[0] == "--version":
        version = importlib.import_module("importlib.metadata").version("tf_faceinpaint")
        write_stdout(f"{version}\n".encode())
        return Exit.DONE
    raise UsageError(f"the first word must be a command: {', '.join(COMMANDS)}; see --help")


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    with isolate_stderr(verbose="--verbose" in argv):
        try:
            return run(argv)
        except InputError as error:
            print(escape_control_characters(f"faceinpaint: {error}"), file=sys.stderr)
            return Exit.USAGE if isinstance(error, UsageError) else Exit.FAILED
        except OSError as error:
            cause = f"{error.filename}: {error.strerror}" if error.filename else error
            print(escape_control_characters(f"faceinpaint: {cause}"), file=sys.stderr)
            return Exit.FAILED
        except KeyboardInterrupt as interrupt:
            print("; ".join(["faceinpaint: interrupted", *interrupt.args]), file=sys.stderr)
            return Exit.INTERRUPTED
