"""Which files a command reads, and where each result goes. All of it is resolved before anything is written."""

import os
import sys
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from tf_faceinpaint.cli.streams import STANDARD_STREAM
from tf_faceinpaint.cli.usage import UsageError
from tf_faceinpaint.errors import InputError
from tf_faceinpaint.image_io.file_discovery import discover_files
from tf_faceinpaint.image_io.formats import FORMATS_BY_EXTENSION, get_extension, identify_format, parse_format

MASK_ENDING = ".mask.png"


@dataclass(frozen=True)
class Task:
    """One input of a command.

    Attributes:
        source: The input file, or `STANDARD_STREAM`.
        name: Its path below the directory that was given.
        target: The output file, or `STANDARD_STREAM`.
        skip_reason: Why the input is only reported, or None if it is processed.
    """

    source: Path
    name: Path
    target: Path
    skip_reason: str | None = None

    @property
    def mask_target(self) -> Path:
        """Where `--save-mask` writes."""
        return Path(f"{self.target}{MASK_ENDING}")


def has_output_extension(path: Path) -> bool:
    """Whether the extension of `path` names a format that can be written."""
    return path.suffix.lower() in FORMATS_BY_EXTENSION


def normalize_path(path: Path) -> str:
    """Returns one string for all spellings of `path` that NTFS or APFS would take for the same file."""
    return unicodedata.normalize("NFC", os.path.realpath(path)).casefold()


def create_stdout_task(inputs: Sequence[Path]) -> Task:
    """Returns the task for `-o -`."""
    if len(inputs) > 1 or os.path.isdir(inputs[0]):
        raise UsageError("standard output takes one photo; for several the output must be a folder")
    if sys.stdout is not None and sys.stdout.isatty():
        raise UsageError("standard output is a terminal; redirect it to a file or a pipe")
    return Task(inputs[0], Path(inputs[0].name), STANDARD_STREAM)


def create_file_task(source: Path, target: Path, format_name: str | None) -> Task:
    """Returns the task for one photo and an output file. `format_name` is the value of `--format`."""
    if source != STANDARD_STREAM:
        source.stat()  # A missing input may be a mistyped directory, so it is reported before the output's extension.
    if not has_output_extension(target):
        if source.is_file():
            try:
                identify_format(source)
            except InputError as error:
                raise InputError(f"{source}: {error}") from error
        raise UsageError(f"{target}: the output must be a folder, or end in one of {', '.join(FORMATS_BY_EXTENSION)}")
    if format_name and parse_format(format_name) != parse_format(target.suffix):
        raise UsageError(f"{target}: its extension contradicts --format {format_name}")
    return Task(source, Path(source.name), target)


def get_output_name(source: Path, name: Path, format_name: str | None) -> Path:
    """Returns `name` with the extension of `format_name`, or else of the format of `source` if that can be written."""
    if format_name:
        is_same_format = FORMATS_BY_EXTENSION.get(name.suffix.lower()) == parse_format(format_name)
        if is_same_format:
            return name
        return name.with_suffix(f".{format_name}") if has_output_extension(name) else Path(f"{name}.{format_name}")
    if has_output_extension(name):
        return name
    try:
        file_format = identify_format(source) if os.path.isfile(source) else "PNG"
    except InputError:  # Decoding will report it.
        file_format = "PNG"
    return Path(f"{name}{get_extension(file_format)}")


def is_saved_mask(path: Path) -> bool:
    """Whether `path` is named as `--save-mask` names the mask of a photo beside it."""
    return path.name.endswith(MASK_ENDING) and os.path.isfile(str(path).removesuffix(MASK_ENDING))


def create_directory_tasks(given: Path, output_directory: Path, format_name: str | None) -> list[Task]:
    """Returns a task for the file `given`, or for each entry below the directory `given`."""
    if not os.path.isdir(given):
        name = Path(given.name)
        return [Task(given, name, output_directory / get_output_name(given, name, format_name))]
    tasks = []
    for file in discover_files(given, output_directory):
        name = file.path.relative_to(given)
        skip_reason = "is the saved mask of another photo" if is_saved_mask(file.path) else file.skip_reason
        output_name = name if skip_reason else get_output_name(file.path, name, format_name)
        tasks.append(Task(file.path, name, output_directory / output_name, skip_reason))
    return tasks


def disambiguate_targets(tasks: Sequence[Task]) -> list[Task]:
    """Keeps the source's extension in the names that `--format` made equal: `a.heic` beside `a.jpg` is `a.heic.jpg`."""
    counts = Counter(normalize_path(task.target) for task in tasks if not task.skip_reason)
    unique_tasks = []
    for task in tasks:
        if not task.skip_reason and counts[normalize_path(task.target)] > 1 and task.target.name != task.name.name:
            task = replace(task, target=task.target.with_name(task.name.name + task.target.suffix))
        unique_tasks.append(task)
    return unique_tasks


def list_tasks(inputs: Sequence[Path], output: str, format_name: str | None = None) -> list[Task]:
    """Returns a task for each file of `inputs`, given the values of `--output` and `--format`."""
    if not inputs:
        raise UsageError("name a photo or a folder")
    if output == str(STANDARD_STREAM):
        return [create_stdout_task(inputs)]
    output_path = Path(output).absolute() if Path(output) == STANDARD_STREAM else Path(output)
    try:
        output_path.stat()
    except FileNotFoundError:
        pass
    except OSError as error:
        raise InputError(f"{output_path}: could not be written ({error.strerror})") from error
    names_directory = output_path.is_dir() or output.endswith(("/", os.sep))
    if len(inputs) == 1 and not os.path.isdir(inputs[0]) and not names_directory:
        return [create_file_task(inputs[0], output_path, format_name)]
    if STANDARD_STREAM in inputs:
        raise UsageError("standard input must be the only photo, and its output a file or -")
    if not output_path.is_dir() and (output_path.exists() or has_output_extension(output_path)):
        raise UsageError(f"{output_path}: for a folder or several photos the output must be a folder")
    tasks = [task for given in inputs for task in create_directory_tasks(given, output_path, format_name)]
    return disambiguate_targets(tasks)


def get_file_identity(path: Path) -> object:
    """Returns a value that is equal for every name of one file, links and redirected standard input included."""
    try:
        status = os.fstat(0) if path == STANDARD_STREAM else path.stat()
    except OSError:
        return os.path.realpath(path)
    return status.st_dev, status.st_ino


def check_targets(targets: Iterable[Path], inputs: Iterable[Path]) -> None:
    """Raises `UsageError` if a target is one of `inputs`, or if two would be one file on any common file system."""
    input_identities = set(map(get_file_identity, inputs))
    normalized_targets = set()
    for target in targets:
        if get_file_identity(target) in input_identities:
            raise UsageError(f"{target}: is an input, and would be overwritten; choose another output")
        normalized_target = normalize_path(target)
        if normalized_target in normalized_targets:
            raise UsageError(
                f"{target}: two inputs would both be written here, ignoring case; give them different output folders"
            )
        normalized_targets.add(normalized_target)
