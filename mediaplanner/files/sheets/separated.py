"""Delimited text to a grid."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from io import BytesIO
from itertools import islice, zip_longest
from typing import Any

import pandas as pd

from mediaplanner.domain.errors import InputError
from mediaplanner.domain.progress import Progress
from mediaplanner.files.sheets.cells import CHUNK_CELLS, Cells, Grid, check_size
from mediaplanner.files.sheets.frames import cells_of_series

_HEAD_ROWS = 60
_LINE = re.compile(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n")
_SURELY_DECIMAL = re.compile(r"0\.[0-9]+|[0-9]+\.[0-9]{4,}")
_UNCLOSED = 'A quotation mark (") is opened and not closed{}, so rows run together. Remove or close it.'


def split_text(text: str, progress: Progress) -> Grid:
    """The first rows, which hold any titles and show the delimiter, are split here; pandas does the rest."""
    text = text.lstrip("\ufeff").rstrip("\x1a\0")
    delimiter = max("\t;,|", key=lambda mark: _regularity(_head(text, mark, _HEAD_ROWS)[0]))
    head, used = _head(text, delimiter, _HEAD_ROWS)
    # One spare column shows a row that is too long, where pandas might cut it short.
    width = max(map(len, _head(text, delimiter, _HEAD_ROWS + 1)[0]), default=0) + 1
    check_size(max(text.count("\n"), text.count("\r")), width - 1)
    top = list(zip_longest(*head, [""] * width, fillvalue=""))
    parts = [[Cells.of(column[:-1])] for column in top]
    fractions = [sum(1 for cell in set(column) if _SURELY_DECIMAL.fullmatch(cell)) > 8 for column in top]
    for chunk in _chunks(text[used:].encode(errors="replace"), delimiter, fractions, progress):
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
    """How many rows are split but no wider than a header, then how many share one width."""
    widths = [len(row) for row in rows if len(row) > 1]
    if not widths:
        return 0, 0
    width, alike = Counter(widths).most_common(1)[0]
    return len(widths) + alike, width


def _chunks(body: bytes, delimiter: str, fractions: list[bool], progress: Progress) -> Iterator[pd.DataFrame]:
    """Columns of `fractions` are left to pandas as numbers: as text, each cell would be an object."""
    if not body.strip():
        return
    stream = BytesIO(body)
    types: dict[Any, Any] = {column: "category" for column, plain in enumerate(fractions) if not plain}
    try:
        for chunk in pd.read_csv(
            stream,
            sep=delimiter,
            header=None,
            names=range(len(fractions)),
            dtype=types,
            keep_default_na=False,
            na_values={column: [""] for column, plain in enumerate(fractions) if plain},
            skip_blank_lines=False,
            skipinitialspace=True,
            low_memory=False,
            chunksize=max(2 * CHUNK_CELLS // len(fractions), 1000),
        ):
            progress.report(stream.tell() / len(body), "Reading the file")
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
