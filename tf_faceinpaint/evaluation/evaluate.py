"""An evaluation from start to end."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from tf_faceinpaint.data.datasets.face_dataset import read_faces
from tf_faceinpaint.data.datasets.splits import VALIDATION_INTERVAL
from tf_faceinpaint.errors import InputError
from tf_faceinpaint.evaluation import judges, protocols, report
from tf_faceinpaint.evaluation.cases import SQUARES, Case, cases_of, read_benchmark
from tf_faceinpaint.evaluation.fills import TELEA, WAYS, subjects, telea
from tf_faceinpaint.evaluation.protocols import Row
from tf_faceinpaint.model_directory import CHECKPOINT_FILE_NAME, GENERATOR_ROLE, ModelDirectory
from tf_faceinpaint.terminal import LogFunction
from tf_faceinpaint.utils.atomic_write import write_bytes
from tf_faceinpaint.utils.directory_listing import list_content
from tf_faceinpaint.utils.optional_imports import require_extra

FORMAT = 1
PROTOCOLS, FILLS = ("masks", "attributes", "strokes", "squares"), (TELEA, *WAYS)
FACES = 200
ON_SQUARES = (TELEA, "alone", "reference")


@dataclass(frozen=True)
class Request:
    """What `faceinpaint evaluate` takes; its `--help` explains each."""

    models: Sequence[str]
    data: Path
    out: Path
    faces: int | None = FACES
    split: str | None = None
    protocols: Collection[str] = PROTOCOLS[:2]
    fills: Collection[str] = FILLS
    without: Collection[str] = ()
    judge: str = "judge"


def chosen_cases(request: Request, say: LogFunction) -> tuple[list[Case], str]:
    """By default the test split; else for a run the people that training holds out; else everyone."""
    if request.data.is_file():
        return read_benchmark(request.data, request.faces), "test"
    is_run = any(Path(model, CHECKPOINT_FILE_NAME).exists() for model in request.models)
    is_part = request.split == "held out" or (is_run and not request.split)
    most = request.faces and request.faces * 3 * (VALIDATION_INTERVAL if is_part else 1)
    faces = read_faces([request.data], say, request.out.resolve(), most)
    there = {face.split for face in faces}
    split = request.split or ("test" if "test" in there else "held out" if is_run and "held out" in there else "all")
    if split == "all":
        say("every face counts: the scores flatter a model that was trained on them")
    elif split not in there:
        raise InputError(f"{request.data}: has no {split} faces; try --split all")
    return cases_of([face for face in faces if split in ("all", face.split)], request.faces), split


def generators_tables(
    request: Request, cases: Sequence[Case], files: dict[str, bytes], say: LogFunction
) -> dict[str, list[Row]]:
    """The pictures are added to `files`."""
    tested = [subject for model in request.models for subject in subjects(model)]
    fills = [telea()] * (TELEA in request.fills) + [fill for s in tested for fill in s.fills(request.fills)]
    judge, tables = judges.classifier(request.judge), {}
    kinds = [kind for kind in ("masks", "strokes") if kind in request.protocols]
    judging = judges.available(request.without, say) if kinds else {}
    for kind in kinds:
        tables[kind], scores = protocols.score_holes(kind, cases, fills, judging)
        if not scores:
            raise InputError(f"none of the fills {', '.join(request.fills)} is possible with this model and data")
        files[f"{kind}.png"] = report.sheet(kind, cases, scores)
        if kind == "masks":
            tables["groups"] = protocols.by_group(cases, scores, judge)
    if "attributes" in request.protocols and (obeyed := protocols.obedience(cases, tested, judge)):
        tables["attributes"] = obeyed
        tables["attributes with a reference"] = protocols.obedience(cases, tested, judge, guided=True)
        tables["accuracy"] = protocols.accuracy(cases, request.judge, judge)
    if "squares" in request.protocols and (few := [fill for fill in fills if fill.way in ON_SQUARES]):
        tables["squares"] = [{"hole": k} | row for k in SQUARES for row in protocols.score_holes(k, cases, few, {})[0]]
        files["squares.png"] = report.plot(tables["squares"])
    return tables


def evaluate(request: Request, say: LogFunction = lambda line: None) -> dict[str, list[Row]]:
    """Writes the files, and returns the tables."""
    roles = {GENERATOR_ROLE if "://" in model else ModelDirectory.open(model).role for model in request.models}
    if roles not in ({GENERATOR_ROLE}, {"classifier"}):
        raise InputError(f"name generators, or classifiers; not {' and '.join(sorted(roles))}")
    if request.out.is_file() or (list_content(request.out) and not (request.out / "evaluation.json").exists()):
        raise InputError(f"{request.out}: is neither empty nor an earlier evaluation; choose another --out")
    if "squares" in request.protocols:
        with require_extra("evaluate", "the plot of the squares"):
            import matplotlib  # noqa: F401
    cases, split = chosen_cases(request, say)
    about = {"format": FORMAT, "models": request.models, "data": str(request.data), "split": split, "faces": len(cases)}
    files: dict[str, bytes] = {}
    if roles == {GENERATOR_ROLE}:
        tables = generators_tables(request, cases, files, say)
    else:
        scored = (protocols.accuracy(cases, model, judges.classifier(model)) for model in request.models)
        tables = {"accuracy": [row for rows in scored for row in rows]}
    if not (tables := {name: rows for name, rows in tables.items() if rows}):
        raise InputError("nothing to score: that needs attribute labels, or a model that takes attributes")
    write_bytes(request.out / "evaluation.json", json.dumps(about | {"tables": tables}, indent=2).encode())
    files["evaluation.md"] = report.markdown(f"{len(cases)} faces of {request.data} ({split})", tables).encode()
    for kind in PROTOCOLS:
        (request.out / f"{kind}.png").unlink(missing_ok=True)
    for name, content in files.items():
        write_bytes(request.out / name, content)
    return tables
