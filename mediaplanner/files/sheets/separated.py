"""Delimited text to a grid."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from io import TextIOBase
from itertools import islice, zip_longest
from typing import Any

import numpy as np
import pandas as pd

from mediaplanner.domain.errors import InputError
from mediaplanner.domain.progress import Progress
from mediaplanner.files.sheets.cells import CHUNK_CELLS, Cells, Grid, check_size
from mediaplanner.files.sheets.frames import cells_of_series

_HEAD_ROWS = 60
_LINE = re.compile(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n")
_FILLED = re.compile(r"\S")
_PLAIN = re.compile(r"-?(0|[1-9][0-9]{0,14})(\.[0-9]+)?")
_SURELY_DECIMAL = re.compile(r"0\.[0-9]+|[0-9]+\.([0-9]{1,2}|[0-9]{4,})")
_UNCLOSED = 'A quotation mark (") is opened and not closed{}, so rows run together. Remove or close it.'


def split_text(text: str, progress: Progress) -> Grid:
    """The first rows, which hold any titles and show the delimiter, are split here; pandas does the rest."""
    text = text.lstrip("\ufeff").rstrip("\x1a\0")
    delimiter = max("\t;,|", key=lambda mark: _regularity(_head(text, mark, _HEAD_ROWS)[0]))
    head, used = _head(text, delimiter, _HEAD_ROWS)
    # One spare column shows a row that is too long, where pandas might cut it short.
    width = max(map(len, _head(text, delimiter, _HEAD_ROWS + 1)[0]), default=0) + 1
    check_size(text.count("\n") or text.count("\r"), width - 1)
    top = list(zip_longest(*head, [""] * width, fillvalue=""))
    numeric = [_is_plainly_numeric(column) for column in top]
    parts = [[_head_cells(column[:-1], is_numeric)] for column, is_numeric in zip(top, numeric, strict=True)]
    for chunk in _chunks(_Body(text, used), delimiter, numeric, progress):
        for part, (_, series) in zip(parts, chunk.items(), strict=True):
            part.append(cells_of_series(series))
    columns = [Cells.join(parts.pop(0)) for _ in range(width)]
    while columns and columns[-1].distinct == 1:
        columns.pop()
    _check_quotes(columns, delimiter)
    return Grid(tuple(columns))


def _head(text: str, delimiter: str, rows: int) -> tuple[list[list[str]], int]:
    """The first rows, and the number of characters that they take."""
    used = 0

    def lines() -> Iterator[str]:
        nonlocal used
        for line in _LINE.finditer(text):
            used = line.end()
            yield line[0]

    try:
        return list(islice(csv.reader(lines(), delimiter=delimiter, skipinitialspace=True), rows)), used
    except csv.Error:
        raise InputError(_UNCLOSED.format(" near the top")) from None


def _regularity(rows: list[list[str]]) -> tuple[int, int]:
    """The rows that are split, counted twice where they share one width; then that width."""
    widths = [len(row) for row in rows if len(row) > 1]
    if not widths:
        return 0, 0
    width, alike = Counter(widths).most_common(1)[0]
    return len(widths) + alike, width


def _is_plainly_numeric(column: Sequence[str]) -> bool:
    """Whether the first rows show that a point in this column could not be a thousands mark."""
    late = set(column[_HEAD_ROWS // 2 :]) - {""}
    if len(column) <= _HEAD_ROWS or not all(map(_PLAIN.fullmatch, late)):
        return False
    if any("." in cell for cell in late):
        return any(map(_SURELY_DECIMAL.fullmatch, late))
    is_serial = len(late) > 20 and max(map(int, late)) - min(map(int, late)) == len(late) - 1
    return is_serial or all(len(cell) <= 2 for cell in late) or any(len(cell) > 4 for cell in late)


def _head_cells(column: Sequence[str], is_numeric: bool) -> Cells:
    places = {cell: place for place, cell in enumerate(dict.fromkeys(column))}
    values = (float(cell) if is_numeric and _PLAIN.fullmatch(cell) else cell for cell in places)
    return Cells.of(values, np.array([places[cell] for cell in column], dtype=np.intp))


class _Body(TextIOBase):
    """The text after the head as a stream. StringIO would copy it all, at four bytes a character."""

    def __init__(self, text: str, start: int) -> None:
        self.text, self.place = text, start

    def read(self, size: int | None = -1) -> str:
        start = self.place
        self.place = len(self.text) if size is None or size < 0 else min(start + size, len(self.text))
        return self.text[start : self.place]


def _chunks(body: _Body, delimiter: str, numeric: list[bool], progress: Progress) -> Iterator[pd.DataFrame]:
    """pandas may turn `numeric` columns into numbers, which is much quicker. The rest stay as typed."""
    if not _FILLED.search(body.text, body.place):
        return
    stream: Any = body
    types: dict[Any, Any] = {column: object for column, plain in enumerate(numeric) if not plain}
    blanks: dict[Any, list[str]] = {column: [""] for column, plain in enumerate(numeric) if plain}
    try:
        for chunk in pd.read_csv(
            stream,
            sep=delimiter,
            header=None,
            names=range(len(numeric)),
            dtype=types,
            keep_default_na=False,
            na_values=blanks,
            skip_blank_lines=False,
            skipinitialspace=True,
            low_memory=False,
            chunksize=max(2 * CHUNK_CELLS // len(numeric), 1000),
        ):
            progress.report(body.place / len(body.text), "Reading the file")
            yield chunk
    except pd.errors.ParserError as error:
        if line := re.search(r"in line (\d+)", str(error)):
            raise InputError(
                f"Row {int(line[1]) + _HEAD_ROWS:,} has more cells than the header. "
                f'Put quotation marks round any answer that holds "{delimiter}".'
            ) from None
        raise InputError(_UNCLOSED.format("")) from None


def _check_quotes(columns: list[Cells], delimiter: str) -> None:
    """A stray quotation mark swallows whole rows into one cell."""
    for column in columns:
        for code, text in enumerate(column.texts):
            if ("\n" in text or "\r" in text) and text.count(delimiter) >= max(len(columns) - 1, 4):
                row = int((column.codes == code).argmax())
                raise InputError(_UNCLOSED.format(f" in row {row + 1:,}"))
