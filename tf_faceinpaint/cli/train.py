"""`faceinpaint train`."""

import argparse
import importlib.util
import os
from pathlib import Path

from tf_faceinpaint.cli.usage import Exit, Parser, UsageError, at_least
from tf_faceinpaint.errors import InputError
from tf_faceinpaint.utils.optional_imports import require_extra

MODELS = ("mobile", "reference_guided", "attribute_vae", "classifier", "segmenter", "detector")


def define(parser: Parser) -> None:
    add = parser.add_argument
    add("model", choices=MODELS, metavar="MODEL", help=", ".join(MODELS))
    add("--data", required=True, action="append", type=Path, metavar="DIR", help="CelebA, CelebA-HQ, or any faces")
    add("-o", "--out", required=True, type=Path, metavar="DIR", help="the run's folder; a run that is there resumes")
    add(
        "--recipe",
        "--config",
        metavar="NAME",
        help="paper or small for a paper's model, gpu for mobile, judge; or a file",
    )
    add("--set", action="append", default=[], metavar="TABLE.KEY=VALUE", help="change one key of the recipe")
    add("--steps", type=at_least(1), help="end the run at this step, in place of the recipe's limit")
    add("--minutes", type=float, help="end it after this much training in all")
    add("--batch", type=at_least(1), help="over all devices together")
    add("--seed", type=at_least(0))
    add("--precision", choices=("float32", "mixed_bfloat16", "mixed_float16"), help="default: by the device")
    add("--from", dest="start", metavar="MODEL", help="fine-tune a bundled model, or another run's weights")
    add("--resume", action="store_true", help="fail unless --out has a checkpoint")
    add("--smoke", action="store_true", help="three small steps, offline, to see that everything works")
    add("--identity", type=Path, metavar="FILE", help="a MobileFaceNet, for mobile's identity term")
    add("--classifier", type=Path, metavar="DIR", help="a run of classifier, for the attribute term")
    add("--vgg", type=Path, metavar="FILE", help="VGG-16 as .safetensors (default: from Hugging Face)")
    add("--backend", choices=("tensorflow", "jax"), help="default: tensorflow, if it is installed")
    add("--gpus", type=at_least(0), metavar="N", help="how many of this machine's to use (default: all)")
    add("--cpu-devices", type=at_least(1), default=1, metavar="N", help="split the CPU into replicas, as a trial")


def settings(args: argparse.Namespace) -> list[str]:
    limits = {"steps": args.steps or 0, "minutes": args.minutes or 0} if args.steps or args.minutes is not None else {}
    others = {key: value for key in ("batch", "seed", "precision") if (value := getattr(args, key)) is not None}
    return [*args.set, *(f"run.{key}={value}" for key, value in (limits | others).items())]


def run(args: argparse.Namespace) -> Exit:
    for folder in args.data:
        if not folder.is_dir():
            raise InputError(f"{folder}: no such folder")
    installed = [name for name in ("tensorflow", "jax") if importlib.util.find_spec(name)]
    backend = os.environ["KERAS_BACKEND"] = args.backend or [*installed, "tensorflow"][0]
    if backend == "jax" and (args.gpus is not None or args.cpu_devices > 1 or os.environ.get("TF_CONFIG")):
        raise UsageError("the JAX driver runs on one device: --gpus, --cpu-devices and TF_CONFIG need TensorFlow")
    os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "1")  # off by default on some processors, and faster on all tried
    with require_extra("jax" if backend == "jax" else "train", "training"):
        from tf_faceinpaint.training.loop import train
        from tf_faceinpaint.training.session import Request, load_recipe

    options = {
        key: getattr(args, key) for key in ("recipe", "start", "resume", "smoke", "identity", "classifier", "vgg")
    }
    request = Request(args.model, args.data, args.out, settings=settings(args), **options)
    if backend == "jax":
        from tf_faceinpaint.training.jax_driver import JaxDriver

        finished = train(request, load_recipe(request), JaxDriver())
    else:
        from tf_faceinpaint.training.tf_driver import TensorFlowDriver, make_strategy

        strategy = make_strategy(args.gpus, args.cpu_devices)
        recipe = load_recipe(request, strategy.num_replicas_in_sync)
        finished = train(request, recipe, TensorFlowDriver(strategy, recipe.run.xla))
    return Exit.DONE if finished else Exit.INTERRUPTED
