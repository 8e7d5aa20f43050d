"""Annotation tables: CelebA's, as published or as a spreadsheet saves them again, and the user's own."""

import csv
import re
from collections.abc import Callable, Container, Iterable, Iterator
from pathlib import Path
from typing import TypeVar

from tf_faceinpaint.attributes import ATTRIBUTES, BOOLEAN_STRINGS, normalize_attribute_name
from tf_faceinpaint.errors import InputError

T = TypeVar("T")
#: A line number, and the cells of that line.
Row = tuple[int, list[str]]

ATTRIBUTE_VALUES = {word: 1 if is_yes else -1 for word, is_yes in BOOLEAN_STRINGS.items()}
ATTRIBUTE_VALUES |= {"1.0": 1, "-1.0": -1, "0.0": -1, "": 0}
FILE_NAME_PATTERN = re.compile(r".+\.[a-z][a-z0-9]{1,3}", re.IGNORECASE)
FIRST_CELEBA_ATTRIBUTE = "5_o_clock_shadow"


def read_text(path: Path) -> str:
    """Returns the content of the UTF-8 file `path`, or raises `InputError`."""
    try:
        return path.read_text("utf-8-sig")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except UnicodeError as error:
        raise InputError(f"{path}: is not UTF-8 text; save it as UTF-8") from error


def read_rows(path: Path) -> Iterator[Row]:
    """Yields the nonempty rows of `path`. The delimiter is the commonest of comma, semicolon and tab, or spaces."""
    text = read_text(path)
    lines = text.splitlines()
    delimiter = max(",;\t", key=text.count)
    is_space_delimited = text.count(delimiter) < len(lines) / 2
    rows = map(str.split, lines) if is_space_delimited else csv.reader(lines, delimiter=delimiter)
    try:
        for line_number, cells in enumerate(rows, 1):
            if not is_space_delimited:
                cells = [cell.strip() for cell in cells]
            if any(cells):
                yield line_number, cells
    except csv.Error as error:
        raise InputError(f"{path}: {error}") from error


def build_table(path: Path, entries: Iterable[tuple[int, str, T]]) -> dict[str, T]:
    """Returns a dictionary of (line number, key, value) `entries`, or raises if it is empty or contradicts itself."""
    table: dict[str, T] = {}
    for line_number, key, value in entries:
        if table.setdefault(key, value) != value:
            raise InputError(f"{path}, line {line_number}: {key} was listed before with other values")
    if not table:
        raise InputError(f"{path}: no row names a photo")
    return table


def read_key_values(path: Path, parse_row: Callable[[list[str]], tuple[str, T]]) -> dict[str, T]:
    """Returns the key and value that `parse_row` gives for each row. A row with no file name is a title or a header."""

    def parse_entries() -> Iterator[tuple[int, str, T]]:
        for line_number, cells in read_rows(path):
            if any(map(FILE_NAME_PATTERN.fullmatch, cells)):
                try:
                    yield line_number, *parse_row(cells)
                except (ValueError, IndexError) as error:
                    raise InputError(f"{path}, line {line_number}: cannot read {' '.join(cells)!r}") from error

    return build_table(path, parse_entries())


def read_attribute_header(path: Path, rows: Iterator[Row]) -> list[str]:
    """Consumes `rows` up to the first that names an attribute, and returns its normalized column names."""
    for _, cells in rows:
        header = [normalize_attribute_name(cell) for cell in cells]
        if set(header) & set(ATTRIBUTES):
            lacks_file_column_name = "file" not in header and header[0] in (*ATTRIBUTES, FIRST_CELEBA_ATTRIBUTE)
            return ["file", *header] if lacks_file_column_name else header
    raise InputError(f"{path}: no header names any of {', '.join(ATTRIBUTES)}")


def read_attributes(path: Path, selected_names: Container[str] | None = None) -> dict[str, tuple[int, ...]]:
    """Returns each photo's attributes as +1, -1 or 0, in the order of `ATTRIBUTES`.

    Args:
        path: A table with a header. The column `file`, or else the first, names the photo.
        selected_names: If given, the rows of other photos are ignored.
    """
    rows = read_rows(path)
    header = read_attribute_header(path, rows)
    file_column = header.index("file") if "file" in header else 0
    attribute_columns = [header.index(name) if name in header else None for name in ATTRIBUTES]
    min_cell_count = max(column or 0 for column in (*attribute_columns, file_column)) + 1

    def parse_entries() -> Iterator[tuple[int, str, tuple[int, ...]]]:
        for line_number, cells in rows:
            if selected_names is not None and file_column < len(cells) and cells[file_column] not in selected_names:
                continue
            location = f"{path}, line {line_number}"
            if len(cells) < min_cell_count or any(cells[len(header) :]):
                raise InputError(f"{location}: has {len(cells)} cells, but the header has {len(header)}")
            words = ["" if column is None else cells[column].lower() for column in attribute_columns]
            try:
                yield line_number, cells[file_column], tuple(ATTRIBUTE_VALUES[word] for word in words)
            except KeyError as error:
                raise InputError(f"{location}: {error} is none of yes, no, 1, 0, -1 or empty") from error

    return build_table(path, parse_entries())
