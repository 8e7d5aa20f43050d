"""Setting a run up: its recipe, its objective, and the weights that it starts or goes on from."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import keras

from tf_faceinpaint.errors import InputError
from tf_faceinpaint.model_directory import (
    AUXILIARY_WEIGHTS_FILE_NAME,
    CHECKPOINT_FILE_NAME,
    WEIGHTS_FILE_NAME,
    ModelDirectory,
)
from tf_faceinpaint.models.base import dtype_policy
from tf_faceinpaint.models.stored import MODELS, assign, new_model, read_arrays
from tf_faceinpaint.terminal import LogFunction
from tf_faceinpaint.training import checkpoint
from tf_faceinpaint.training.checkpoint import Record
from tf_faceinpaint.training.driver import Driver
from tf_faceinpaint.training.helpers import Helpers
from tf_faceinpaint.training.objective import Setting
from tf_faceinpaint.training.objectives import OBJECTIVES
from tf_faceinpaint.training.recipe import Recipe, Run, apply_settings, checked, read_tables, recipe_file
from tf_faceinpaint.training.state import State
from tf_faceinpaint.utils.directory_listing import list_content

LOCK = ".lock"
SMOKE_STEPS, SMOKE_ROWS = 3, 4
OWN_LICENCE = "Bound by the terms of the data that it was trained on."


@dataclass(frozen=True)
class Request:
    """What `faceinpaint train` takes; its `--help` explains each."""

    model: str
    data: Sequence[Path]
    out: Path
    recipe: str | None = None
    settings: Sequence[str] = ()
    start: str | None = None
    resume: bool = False
    smoke: bool = False
    identity: Path | None = None
    classifier: Path | None = None
    vgg: Path | None = None


def stored_record(request: Request) -> Record | None:
    path = request.out / CHECKPOINT_FILE_NAME
    if path.exists():
        return checkpoint.read_record(path)
    if request.resume:
        raise InputError(f"{path}: no checkpoint to resume from")
    if request.out.is_file() or any(entry.name != LOCK for entry in list_content(request.out)):
        raise InputError(
            f"{request.out}: is not empty, and has no {CHECKPOINT_FILE_NAME} to resume from; choose another --out"
        )
    return None


def load_recipe(request: Request, replicas: int = 1) -> Recipe:
    """The file that is named; else the run's own recipe; else the default, at the size of the model gone on from."""
    if request.model not in OBJECTIVES:
        raise InputError(f"unknown model {request.model!r}; choose from {', '.join(OBJECTIVES)}")
    stored = stored_record(request)
    if stored and stored.model != request.model:
        raise InputError(f"{request.out}: is a run of {stored.model}, not of {request.model}; choose another --out")
    if stored and not request.recipe:
        tables = stored.recipe
    else:
        tables = read_tables(recipe_file(request.model, request.recipe), request.model)
        if request.start and not request.recipe:
            tables["network"] = dict(start_folder(request).network)
    if request.smoke:
        tables["run"] |= {"steps": SMOKE_STEPS, "minutes": 0, "batch": SMOKE_ROWS * replicas}
    apply_settings(tables, request.settings)
    kind = OBJECTIVES[request.model]
    return Recipe(
        request.model,
        Run(**checked(Run, tables["run"], "run")),
        checked(MODELS[request.model], tables["network"], "network"),
        kind.Data(**checked(kind.Data, tables["data"], "data")),
        kind.Table(**checked(kind.Table, tables["objective"], "objective")),
    )


def start_folder(request: Request) -> ModelDirectory:
    folder = ModelDirectory.open(str(request.start))
    if folder.model != request.model:
        raise InputError(f"{request.start}: holds {folder.model}, not {request.model}")
    return folder


def set_up(request: Request, recipe: Recipe, driver: Driver, say: LogFunction) -> tuple[State, Record]:
    """Writes nothing."""
    kind = OBJECTIVES[recipe.model]
    run, stored = recipe.run, stored_record(request)
    if run.batch % driver.replicas or kind.guided_rows(recipe) % driver.replicas:
        multiple = driver.replicas * (4 if kind.guided_rows(recipe) else 1)
        raise InputError(
            f"a batch of {run.batch} does not split over {driver.replicas} devices; take a multiple of {multiple}"
        )
    start = start_folder(request) if request.start and not stored else None
    precision = driver.precision if run.precision == "auto" else run.precision
    say(f"{recipe.model}: {driver.describe()}, {precision}, batch {run.batch}")
    helpers = Helpers(say, request.smoke, request.identity, request.classifier, request.vgg)
    keras.utils.set_random_seed(run.seed % 2**32)
    with driver.scope(), dtype_policy(precision):
        setting = Setting(recipe, request.data, request.out, helpers, request.smoke, say)
        state = State(objective := kind(new_model(recipe.model, recipe.network), setting))

    tables: dict[str, Any] = {name: table for name, table in asdict(recipe).items() if name != "model"}
    record = Record(
        recipe.model, tables, request.start, OWN_LICENCE, 0, objective.data_fingerprint, [*objective.frozen]
    )
    if stored:
        checkpoint.check_same(request.out / CHECKPOINT_FILE_NAME, stored, record)
        checkpoint.restore(request.out / CHECKPOINT_FILE_NAME, state.saved, say)
        record = replace(stored, recipe=tables, helpers=record.helpers)
        say(f"resuming at step {record.step}")
        return state, record
    if start:
        take_weights(state, start, say)
        record.licence, record.earlier_images = start.licence, start.images
    else:
        objective.start_afresh(helpers)
    for name, weight in state.model.items():
        state.averages[name].assign(weight.numpy())
    return state, record


def take_weights(state: State, start: ModelDirectory, say: LogFunction) -> None:
    """The model's weights, and those of its companions that fit this run. The optimisers start anew."""
    assign(state.model, read_arrays(start.get_verified_path(WEIGHTS_FILE_NAME)), start.path)
    stored = (
        read_arrays(start.get_verified_path(AUXILIARY_WEIGHTS_FILE_NAME))
        if AUXILIARY_WEIGHTS_FILE_NAME in start.checksums
        else {}
    )
    unfit = {n.partition("/")[0] for n, v in state.companions.items() if n not in stored or stored[n].shape != v.shape}
    shared = {name: variable for name, variable in state.companions.items() if name.partition("/")[0] not in unfit}
    assign(shared, {name: stored[name] for name in shared}, start.path / AUXILIARY_WEIGHTS_FILE_NAME)
    new = sorted(unfit & state.objective.companions.keys())
    say(f"starting from {start.path}" + f"; untrained: {', '.join(new)}" * bool(new))
