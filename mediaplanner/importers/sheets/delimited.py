"""Delimited text to a grid."""

import csv
import re
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from itertools import islice, zip_longest
from typing import Any

import numpy as np
import pandas as pd

from mediaplanner.domain.errors import InputError
from mediaplanner.domain.progress import Progress
from mediaplanner.importers.sheets.dataframes import cells_of_values
from mediaplanner.importers.sheets.grid import CodedColumn, SheetGrid, check_size

_HEAD_ROWS = 60
_THREADS = 2
_SMALLEST_PIECE, _LARGEST_PIECE = 2**18, 2**24  # Characters.
_LINE_END = re.compile(r"\r\n?|\n")
_LINE = re.compile(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n")
_FILLED = re.compile(r"\S")
_PLAIN = re.compile(r"-?(0|[1-9][0-9]{0,14})(\.[0-9]+)?")
_SURELY_DECIMAL = re.compile(r"0\.[0-9]+|[0-9]+\.([0-9]{1,2}|[0-9]{4,})")
_UNCLOSED = 'A quotation mark (") is opened and not closed{}, so rows run together. Remove or close it.'

# Under a delimiter that is only being tried, a whole header of long questions is one cell.
csv.field_size_limit(max(csv.field_size_limit(), 2**24))
# pandas warns of a word among numbers; the cells keep both, and the import asks about it where it matters.
warnings.filterwarnings("ignore", category=pd.errors.DtypeWarning, module=__name__)


def split_text(text: str, progress: Progress) -> SheetGrid:
    """Split delimited text into cells.

    The first rows, which hold any titles and show the delimiter, are split here; pandas does the rest.
    """
    text = text.lstrip("\ufeff").rstrip("\x1a\0")
    marks = ["\t", *(mark for mark in ";,|" if mark in text)]
    delimiter = max(marks, key=lambda mark: _regularity(_head(text, mark, _HEAD_ROWS)[0]))
    head, used = _head(text, delimiter, _HEAD_ROWS)
    # One spare column shows a row that is too long, where pandas might cut it short.
    width = max(map(len, _head(text, delimiter, _HEAD_ROWS + 1)[0]), default=0) + 1
    check_size(text.count("\n") or text.count("\r"), width - 1)
    top = list(zip_longest(*head, [""] * width, fillvalue=""))
    numeric = [_is_plainly_numeric(column) for column in top]
    pool = ThreadPoolExecutor(_THREADS)
    try:
        pieces = list(_pieces(text, used))
        parsed = pool.map(lambda piece: _parse(text[piece], delimiter, numeric), pieces)
        parts = [[_head_cells(column[:-1], plain)] for column, plain in zip(top, numeric, strict=True)]
        for piece in pieces:
            for part, cells in zip(parts, next(parsed), strict=True):
                part.append(cells)
            progress.report(piece.stop / len(text), "Reading the file")
    except pd.errors.ParserError as error:
        raise _explained(error, delimiter, rows_before=sum(map(len, parts[0]))) from None
    finally:
        pool.shutdown(cancel_futures=True)
    columns = [CodedColumn.join(parts.pop(0)) for _ in range(width)]
    while columns and columns[-1].distinct == 1:
        columns.pop()
    _check_quotes(columns, delimiter)
    return SheetGrid(tuple(columns))


def _head(text: str, delimiter: str, rows: int) -> tuple[list[list[str]], int]:
    """Split the first rows. Returns them, and the number of characters that they take."""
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
    """Score a delimiter: the rows that it splits, twice where they share one width; then that width."""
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


def _head_cells(column: Sequence[str], is_numeric: bool) -> CodedColumn:
    places = {cell: place for place, cell in enumerate(dict.fromkeys(column))}
    values = (float(cell) if is_numeric and _PLAIN.fullmatch(cell) else cell for cell in places)
    return CodedColumn.of(values, np.array([places[cell] for cell in column], dtype=np.intp))


def _pieces(text: str, start: int) -> Iterator[slice]:
    """Divide the text into about equal runs of whole rows for the threads. None ends inside quotes."""
    if not _FILLED.search(text, start):
        return
    count = _THREADS * -(-(len(text) - start) // (_THREADS * _LARGEST_PIECE))
    size = max(-(-(len(text) - start) // count), _SMALLEST_PIECE)
    has_quotes = text.find('"', start) >= 0
    while start < len(text):
        stop, quotes = start, 0
        while stop == start or (quotes % 2 and stop < len(text)):
            line_end = _LINE_END.search(text, max(stop, start + size))
            end = line_end.end() if line_end else len(text)
            stop, quotes = end, quotes + (text.count('"', stop, end) if has_quotes else 0)
        yield slice(start, stop)
        start = stop


def _parse(rows: str, delimiter: str, numeric: list[bool]) -> list[CodedColumn]:
    """Parse some rows with pandas, which reads `numeric` columns as numbers. The rest stay as typed."""
    types: dict[Any, Any] = {column: object for column, plain in enumerate(numeric) if not plain}
    # pandas takes the width from the first row, which may be short, empty or too long; this one is not.
    full_row = delimiter.join("0" if plain else "" for plain in numeric) + "\n"
    frame = pd.read_csv(
        BytesIO((full_row + rows).encode(errors="replace")),
        sep=delimiter,
        header=None,
        dtype=types,
        keep_default_na=False,
        na_values=[""],
        skip_blank_lines=False,
        skipinitialspace=" " in rows,  # It slows pandas by a fifth.
    )
    return [cells_of_values(column.to_numpy()[1:]) for _, column in frame.items()]


def _explained(error: Exception, delimiter: str, rows_before: int) -> InputError:
    if line := re.search(r"in line (\d+)", str(error)):
        return InputError(
            f"Row {int(line[1]) - 1 + rows_before:,} has more cells than the header. "
            f'Put quotation marks round any answer that holds "{delimiter}".'
        )
    return InputError(_UNCLOSED.format(""))


def _check_quotes(columns: list[CodedColumn], delimiter: str) -> None:
    """Refuse a file in which a stray quotation mark has swallowed whole rows into one cell."""
    for column in columns:
        for code, text in enumerate(column.texts):
            if ("\n" in text or "\r" in text) and text.count(delimiter) >= max(len(columns) - 1, 4):
                raise InputError(_UNCLOSED.format(f" in row {column.first_row(code) + 1:,}"))
