"""A grid of cells, kept as each column's distinct values and a small code per row."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, time
from functools import cached_property
from math import isnan
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from mediaplanner.domain.arrays import Floats, Ints
from mediaplanner.domain.errors import InputError

T = TypeVar("T", bound=np.generic)

ALL_SHEETS = "(all)"
BLANK = 0
_FEW_CODES = 12
MAX_CELLS = 150_000_000
MAX_COLUMNS = 16_384
CHUNK_CELLS = 2_000_000


@dataclass(frozen=True, eq=False)
class CodedColumn:
    """One column. A code counts through `texts`, whose first is the blank, and then through `numbers`.

    `numbers` (rising) were stored as numbers, so their decimal mark is not in doubt. `captions` are the
    labels that a statistics package gave to some of them.
    """

    codes: Ints
    texts: tuple[str, ...]
    numbers: Floats
    captions: Mapping[float, str] = field(default_factory=dict)

    @classmethod
    def encode(cls, codes: Ints, texts: Sequence[str], numbers: Floats) -> "CodedColumn":
        """Build a column from values that may repeat. NaN, spaces and the code -1 are all blank."""
        known = {"": BLANK}
        text_codes = [known.setdefault(text.strip(), len(known)) for text in texts]
        distinct, positions = np.unique(numbers, return_inverse=True)
        number_codes = np.where(np.isnan(numbers), BLANK, positions + len(known))
        recode = np.concatenate([text_codes, number_codes, [BLANK]])
        recode = recode.astype(np.min_scalar_type(len(known) + len(distinct)))
        return cls(recode.take(codes), tuple(known), distinct[~np.isnan(distinct)])

    @classmethod
    def of(cls, values: Iterable[object], codes: Ints | None = None) -> "CodedColumn":
        """Build a column from a value per row or, with `codes`, from the values that they point at."""
        plain = [_plain(value) for value in values]
        texts = tuple(dict.fromkeys(["", *(value for value in plain if isinstance(value, str))]))
        numbers = sorted({value for value in plain if not isinstance(value, str)})
        known = {value: code for code, value in enumerate([*texts, *numbers])}
        own = np.array([*(known[value] for value in plain), BLANK], dtype=np.min_scalar_type(len(known)))
        return cls(own[:-1] if codes is None else own.take(codes), texts, np.array(numbers, dtype=float))

    @classmethod
    def join(cls, parts: Sequence["CodedColumn"]) -> "CodedColumn":
        """Join columns end to end."""
        texts = tuple(dict.fromkeys(text for part in parts for text in part.texts))
        numbers = np.unique(np.concatenate([part.numbers for part in parts]))
        known = {text: code for code, text in enumerate(texts)}
        kind, codes = np.min_scalar_type(len(texts) + len(numbers)), []
        for part in parts:
            own = [known[text] for text in part.texts], numbers.searchsorted(part.numbers) + len(texts)
            codes.append(look_up(np.concatenate(own).astype(kind), part.codes))
        return cls(np.concatenate(codes), texts, numbers)

    def __len__(self) -> int:
        return len(self.codes)

    @property
    def distinct(self) -> int:
        return len(self.texts) + len(self.numbers)

    @cached_property
    def counts(self) -> Ints:
        """The number of rows with each code."""
        return count_codes(self.codes, self.distinct)

    def value(self, code: int) -> str | float:
        return self.texts[code] if code < len(self.texts) else float(self.numbers[code - len(self.texts)])

    def label(self, code: int) -> str:
        value = self.value(code)
        return value if isinstance(value, str) else self.captions.get(value, f"{value:.15g}")

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """The label of each code."""
        return tuple(map(self.label, range(self.distinct)))

    def labels_of(self, codes: Ints) -> list[str]:
        return list(map(self.label, codes.tolist()))

    def text(self, row: int) -> str:
        return self.label(int(self.codes[row]))

    def all_texts(self) -> list[str]:
        """Return every row's text, working out each distinct one once."""
        return [self.labels[code] for code in self.codes.tolist()]

    def relabelled(self, new: Mapping[str, str]) -> "CodedColumn":
        """Put other text in the place of some labels."""
        values = (new.get(label, self.value(code)) for code, label in enumerate(self.labels))
        return replace(CodedColumn.of(values, self.codes), captions=self.captions)

    def first_row(self, code: int) -> int:
        return int((self.codes == code).argmax())

    def take(self, rows: Ints | slice) -> "CodedColumn":
        """Select rows, and forget the values that only other rows held."""
        codes = self.codes[rows]
        counts = count_codes(codes, self.distinct)
        used = counts > 0
        used[BLANK] = True
        texts = tuple(text for text, kept in zip(self.texts, used.tolist(), strict=False) if kept)
        recode = (np.cumsum(used) - 1).astype(codes.dtype)
        numbers = self.numbers if used[len(self.texts) :].all() else self.numbers[used[len(self.texts) :]]
        taken = replace(self, codes=look_up(recode, codes), texts=texts, numbers=numbers)
        vars(taken)["counts"] = counts[used]  # Spares the cached property a second pass over the rows.
        return taken


def look_up(table: NDArray[T], codes: Ints) -> NDArray[T]:
    """Return `table[codes]`. Where both are single bytes, translating them is quicker than indexing."""
    if codes.dtype != np.uint8 or table.itemsize != 1:
        return table.take(codes)
    return np.frombuffer(bytearray(codes.data).translate(table[:256].tobytes().ljust(256)), table.dtype)


def count_codes(codes: Ints, distinct: int) -> Ints:
    """Count the rows with each code. For a few codes, comparing with each is quicker than a tally."""
    if distinct <= _FEW_CODES:
        return np.array([np.count_nonzero(codes == code) for code in range(distinct)])
    return np.bincount(codes, minlength=distinct)


def _plain(value: object) -> str | float:
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, bool | np.bool_):
        return "TRUE" if value else "FALSE"
    if isinstance(value, int | float | np.integer | np.floating):
        return "" if isnan(value) else float(value)
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return "" if value is None else str(value).strip()


@dataclass(frozen=True)
class ColumnHeading:
    """A column's name in a source that keeps names apart from the data.

    `question` and `ticked` are the label and the counted value of its multiple-response set. `missing`
    are the labels of the answers that the file declares to be missing. A column that `is_derived` was made
    from a set of mentions.
    """

    name: str
    label: str = ""
    question: str = ""
    ticked: float | None = None
    is_weight: bool = False
    missing: frozenset[str] = frozenset()
    is_derived: bool = False


@dataclass(frozen=True)
class SheetOutline:
    """A sheet's size and its likely header: the row near its top with the most texts.

    `names` are that row's texts from column A, and `rows` is the number of rows under it. In a sheet as
    small as a codebook, `labels` has each row's first text, without any brackets, and the text after it.
    """

    name: str
    header_row: int = 0
    names: tuple[str, ...] = ()
    rows: int = 0
    cells: int = 0
    labels: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class SheetGrid:
    """The cells of one sheet.

    Row 0 and column 0 are the sheet's A1. Without `headings`, any header is among the rows. `outlines`
    describe the workbook's visible sheets, if this one was the largest of several.
    """

    columns: tuple[CodedColumn, ...]
    sheet: str = ""
    sheets: tuple[str, ...] = ()
    headings: tuple[ColumnHeading, ...] = ()
    outlines: tuple[SheetOutline, ...] = ()

    @property
    def height(self) -> int:
        return len(self.columns[0]) if self.columns else 0

    @cached_property
    def filled_rows(self) -> dict[int, list[str]]:
        """The text of every row that has any. For small sheets."""
        rows = zip(*(column.all_texts() for column in self.columns), strict=True)
        return {row: list(cells) for row, cells in enumerate(rows) if any(cells)}

    def row(self, row: int) -> list[str]:
        return [column.text(row) for column in self.columns]


def check_size(rows: int, columns: int) -> None:
    """Refuse a table that is past the limit on columns or cells."""
    if columns > MAX_COLUMNS:
        raise InputError(f"The table has {columns:,} columns; the limit is {MAX_COLUMNS:,}. Remove some.")
    if rows * columns > MAX_CELLS:
        raise InputError(
            f"The table has {rows:,} rows by {columns:,} columns; the limit is {MAX_CELLS:,} cells. "
            "Remove the columns that you do not need, and any stray cell far from the data."
        )


def column_letters(column: int) -> str:
    """Return a spreadsheet's name for the column at this position."""
    return (column_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def cell_name(row: int, column: int) -> str:
    """Return a spreadsheet's name for a cell, such as C2, from its row and column counted from 0."""
    return f"{column_letters(column)}{row + 1}"


def with_cells(grid: SheetGrid, texts: Iterable[tuple[str, str]]) -> SheetGrid:
    """Put other text into some cells, which are named as in a spreadsheet."""
    columns, changed = list(grid.columns), dict[int, list[str | float]]()
    positions = {column_letters(position): position for position in range(len(columns))}
    for name, text in texts:
        found = re.fullmatch(r"([A-Z]+)([1-9]\d{0,8})", name.upper())
        if not found or found[1] not in positions or int(found[2]) > grid.height:
            raise InputError(f'There is no cell "{name}" in the sheet.')
        if (at := positions[found[1]]) not in changed:
            changed[at] = list(map(columns[at].value, columns[at].codes.tolist()))
        changed[at][int(found[2]) - 1] = text
    for at, values in changed.items():
        columns[at] = CodedColumn.of(values)
    return replace(grid, columns=tuple(columns))
