"""Recipes: the TOML files of `configs/`, as typed values."""

import inspect
import math
import tomllib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal, get_args, get_origin, get_type_hints

from tf_faceinpaint.errors import InputError
from tf_faceinpaint.utils.probability import Probability

PACKAGE = Path(__file__).parents[1]
CONFIGS = PACKAGE / "configs" if (PACKAGE / "configs").is_dir() else PACKAGE.parent / "configs"  # installed, or not
TABLES = ("run", "network", "data", "objective")

Count = Annotated[int, 1, math.inf]
Precision = Literal["auto", "float32", "mixed_bfloat16", "mixed_float16"]


@dataclass(frozen=True)
class Run:
    """A recipe's `[run]` table."""

    batch: Count = 8  # over all devices together
    steps: int = 0  # the run ends at whichever limit comes first; 0 is none
    minutes: float = 0.0
    warmup: int = 0  # steps over which the rate rises
    decay: Probability = 0.0  # the last part of the run, over which it falls
    average: Annotated[float, 0, 0.99999] = 0.99  # how much of the averaged weights each step keeps
    precision: Precision = "auto"
    xla: Literal["auto", "on", "off"] = "auto"
    save_minutes: float = 10.0
    seed: int = 0

    def __post_init__(self) -> None:
        if not (self.steps or self.minutes):
            raise InputError("a run needs a limit: run.steps or run.minutes")

    def is_over(self, step: int, seconds: float) -> bool:
        return 0 < self.steps <= step or 0 < 60 * self.minutes <= seconds

    def progress(self, step: int, seconds: float) -> float:
        """From 0 to 1. By steps, it starts to count after the warm-up."""
        by_steps = (step - self.warmup) / (self.steps - self.warmup) if self.steps > self.warmup else 0
        return min(1, max(0, by_steps, seconds / 60 / self.minutes if self.minutes else 0))

    def rate(self, step: int, progress: float) -> float:
        """The factor on every learning rate."""
        falling = 0.02 + (1 - progress) / self.decay if self.decay else 1
        return min(1, (step + 1) / max(1, self.warmup), falling)


@dataclass(frozen=True)
class Recipe:
    model: str
    run: Run
    network: dict[str, Any]
    data: Any  # each objective has a dataclass for these two tables
    objective: Any


def checked_value(value: object, kind: Any, key: str) -> object:
    """A number is never negative, and a network's whole numbers are widths."""
    if get_origin(kind) is Literal:
        if not any(value == option and type(value) is type(option) for option in get_args(kind)):
            raise InputError(f"{key} must be one of {', '.join(map(repr, get_args(kind)))}, not {value!r}")
        return value
    least = 4 if kind is int and key.startswith("network.") else 0
    kind, least, most = get_args(kind) if get_origin(kind) is Annotated else (kind, least, math.inf)
    if kind in (bool, str):
        if not isinstance(value, kind):
            raise InputError(f"{key} must be {'true or false' if kind is bool else 'text'}, not {value!r}")
        return value
    is_number = isinstance(value, int | float) and not isinstance(value, bool) and math.isfinite(value)
    if not (is_number and least <= value <= most and kind(value) == value):
        span = f"{least} or more" if most == math.inf else f"from {least} to {most}"
        raise InputError(f"{key} must be a {'whole ' * (kind is int)}number, {span}, not {value!r}")
    return kind(value)


def checked(kind: Callable[..., object], table: Mapping[str, object], name: str) -> dict[str, Any]:
    """`table` as the arguments of the class `kind`, with its defaults filled in."""
    init = inspect.getattr_static(kind, "__init__")
    hints = get_type_hints(init, include_extras=True)
    parameters = inspect.signature(init).parameters
    defaults = {key: p.default for key, p in parameters.items() if key not in ("self", "name", "kwargs")}
    if unknown := sorted(table.keys() - defaults.keys()):
        raise InputError(f"unknown key {name}.{unknown[0]}; [{name}] takes {', '.join(defaults) or 'none'}")
    return defaults | {key: checked_value(value, hints[key], f"{name}.{key}") for key, value in table.items()}


def recipe_file(model: str, name: str | None) -> Path:
    """A bundled recipe by its name, or a file. By default the one that 2 cores can run."""
    bundled = {p.stem.removeprefix(model).removeprefix("_") or "default": p for p in CONFIGS.glob(f"{model}*.toml")}
    name = name or ("default" if "default" in bundled else "small")
    if name in bundled:
        return bundled[name]
    if not Path(name).is_file():
        raise InputError(f"{name}: neither a recipe of {model} ({', '.join(sorted(bundled))}) nor a file")
    return Path(name)


def read_tables(path: Path, model: str) -> dict[str, dict[str, Any]]:
    try:
        document = tomllib.loads(path.read_text("utf-8-sig"))
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: not a TOML file in UTF-8 ({error})") from error
    if (named := document.pop("model", model)) != model:
        raise InputError(f"{path}: is a recipe for {named!r}, not for {model}")
    if odd := [key for key, value in document.items() if key not in TABLES or not isinstance(value, dict)]:
        raise InputError(f"{path}: unknown key {odd[0]}; a recipe has model and the tables {', '.join(TABLES)}")
    return {name: document.get(name, {}) for name in TABLES}


def apply_settings(tables: Mapping[str, dict[str, Any]], settings: Sequence[str]) -> None:
    """Each setting is `table.key=value`, with the value as in TOML or a bare word."""
    for setting in settings:
        name, equals, text = setting.partition("=")
        table, _, key = name.strip().partition(".")
        if not (equals and key and table in tables):
            raise InputError(f"{setting!r} is not TABLE.KEY=VALUE, where the table is one of {', '.join(TABLES)}")
        try:
            tables[table][key] = tomllib.loads(f"value = {text}")["value"]
        except ValueError:
            tables[table][key] = text.strip()
