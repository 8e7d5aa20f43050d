"""A run's checkpoint: one file with every array and a record. docs/training.md gives the format."""

import json
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from tf_faceinpaint.errors import InputError
from tf_faceinpaint.models.stored import assign
from tf_faceinpaint.terminal import LogFunction
from tf_faceinpaint.training.checkpoint_migration import describe_migration, migrate_arrays, migrate_record
from tf_faceinpaint.training.step import Weights
from tf_faceinpaint.utils.atomic_write import open_atomic

FORMAT = 2
READABLE_FORMATS = (1, FORMAT)
RECORD = "record"
#: These may change when a run resumes.
FREE_KEYS = ("steps", "minutes", "save_minutes", "precision", "xla")


@dataclass
class Record:
    model: str
    recipe: dict[str, dict[str, Any]]  # its four tables
    start: str | None = None  # what --from named
    licence: str = ""
    earlier_images: int = 0  # that the start was trained on
    data: str = ""  # a fingerprint
    # The names of the loss networks. None accepts any, for a migrated run whose objective had no use for them.
    helpers: list[str] | None = field(default_factory=list)
    step: int = 0
    seconds: float = 0.0
    skipped: int = 0  # steps that were not finite

    @property
    def images(self) -> int:
        return self.earlier_images + (self.step - self.skipped) * int(self.recipe["run"]["batch"])


def save(path: Path, record: Record, variables: Weights) -> None:
    arrays = {name: variable.numpy() for name, variable in variables.items()}
    arrays[RECORD] = np.array(json.dumps({"format": FORMAT, **asdict(record)}))
    with open_atomic(path) as file:
        np.savez(file, **arrays)


@contextmanager
def opened(path: Path) -> Iterator[Mapping[str, Any]]:
    try:
        with path.open("rb") as file, np.load(file) as arrays:
            yield arrays
    except InputError:
        raise
    except (OSError, ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile) as error:
        raise InputError(f"{path}: damaged ({error}); --from can still start a new run from its folder") from error


def parse_record(path: Path, arrays: Mapping[str, Any]) -> dict[str, Any]:
    """Returns the record of the checkpoint `arrays` as it is stored, after checking its format version."""
    stored_record = json.loads(str(arrays[RECORD]))
    format_version = stored_record["format"]
    if format_version not in READABLE_FORMATS:
        raise InputError(f"{path}: checkpoint format {format_version} needs a newer tf_faceinpaint")
    return stored_record


def read_record(path: Path) -> Record:
    """Returns the record of the checkpoint at `path`, migrated to the current format."""
    with opened(path) as arrays:
        stored_record = parse_record(path, arrays)
        fields = migrate_record(stored_record, arrays.keys())
        return Record(**fields)


def restore(path: Path, variables: Weights, say: LogFunction) -> None:
    """Assigns the arrays of the checkpoint at `path` to `variables`, and logs a migration that changes the run."""
    with opened(path) as arrays:
        stored_record = parse_record(path, arrays)
        stored_arrays = {name: arrays[name] for name in arrays if name != RECORD}
        migrated_arrays = migrate_arrays(stored_record, stored_arrays, variables)
        assign(variables, migrated_arrays, path)
    message = describe_migration(stored_record)
    if message is not None:
        say(message)


def check_same(path: Path, stored: Record, wanted: Record) -> None:
    """A run goes on only as the run that it was."""
    pairs: dict[str, tuple[object, object]] = {"--from": (stored.start, wanted.start or stored.start)}
    for table, values in wanted.recipe.items():
        pairs |= {f"{table}.{k}": (stored.recipe[table].get(k, v), v) for k, v in values.items() if k not in FREE_KEYS}
    if stored.helpers is not None:
        pairs["the helpers"] = (stored.helpers, wanted.helpers)
    pairs["the data"] = (stored.data[:8], wanted.data[:8])
    for name, (was, now) in pairs.items():
        if was != now:
            advice = f"use another --out, with --from {path.parent} to keep the weights"
            raise InputError(f"{path}: {name} was {was} and is now {now}; {advice}")
