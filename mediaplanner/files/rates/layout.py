"""Where a rate card's header is, and which columns hold names, prices and terms."""

from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from mediaplanner.domain.arrays import Bools
from mediaplanner.domain.errors import InputError
from mediaplanner.files.rates.headings import Heading, Role, is_year, read_heading
from mediaplanner.files.sheets import Cells, Grid, parse_numbers
from mediaplanner.files.sheets.cells import BLANK, column_letters

MAX_ROWS = 20_000
MAX_COLUMNS = 200
_HEADER_WITHIN = 40


@dataclass(frozen=True, eq=False)
class Field:
    """A column below the header. `position` counts from the sheet's column A."""

    heading: Heading
    position: int
    cells: Cells

    @property
    def label(self) -> str:
        return self.heading.text or f"Column {column_letters(self.position)}"


@dataclass(frozen=True, eq=False)
class Layout:
    """`top` is the sheet's row, from 0, of the first cell of each field. `titles` are the lines above."""

    top: int
    names: Field
    prices: tuple[Field, ...]
    fields: tuple[Field, ...]
    titles: tuple[str, ...]

    def having(self, role: Role) -> list[Field]:
        return [field for field in self.fields if field.heading.role is role]

    def texts(self, role: Role) -> list[str]:
        """The cells of the first column in this role, or blanks."""
        rows = range(len(self.names.cells))
        return next(
            ([field.cells.text(row) for row in rows] for field in self.having(role)), [""] * len(rows)
        )

    def place(self, field: Field, row: int) -> str:
        return f'{column_letters(field.position)}{self.top + row + 1} ("{field.cells.text(row)}")'


def find_layout(grid: Grid) -> Layout:
    if grid.height > MAX_ROWS or len(grid.columns) > MAX_COLUMNS:
        raise InputError(
            f"A rate card can have at most {MAX_ROWS:,} rows and {MAX_COLUMNS} columns. If this is a survey, "
            "import it in the Data panel."
        )
    first, top, headings = _header(grid)
    fields = tuple(
        Field(read_heading(heading), position, cells)
        for position, (heading, column) in enumerate(zip(headings, grid.columns, strict=True))
        if (cells := column.take(slice(top, None))).distinct > 1
    )
    numeric = [field for field in fields if _numbers(field.cells).any()]
    worded = [field for field in fields if _is_worded(field.cells)]
    named = [field for field in fields if field.heading.role is Role.NAME]
    named = named or [field for field in worded if field.heading.role in (None, Role.GROUP, Role.PRICE)]
    names = max(named, key=lambda field: field.cells.distinct, default=None)
    prices = tuple(
        field
        for field in numeric
        if field is not names
        and (field.heading.role is Role.PRICE or not (field.heading.role or field in worded))
    )
    if names is None or not prices:
        raise InputError(
            f"No column of {'prices' if names else 'vehicle names'} was found. A rate card needs one headed "
            '"Vehicle" and one headed "Price", or a column for each unit, such as "Page".'
        )
    titles = tuple(" ".join(filter(None, grid.row(row))) for row in range(first))
    return Layout(top, names, prices, tuple(field for field in fields if field is not names), titles)


def _numbers(cells: Cells) -> Bools:
    return np.isfinite(parse_numbers(cells, money=True).values)


def _is_worded(cells: Cells) -> bool:
    return bool(parse_numbers(cells, money=True).bad.sum() > (cells.codes != BLANK).sum() / 2)


def _header(grid: Grid) -> tuple[int, int, list[str]]:
    """The header's first row, the first row under it, and the headings. Pasted rows may have none."""
    rows = [grid.row(row) for row in range(min(grid.height, _HEADER_WITHIN))]
    wide = [row for row, cells in enumerate(rows) if sum(map(bool, cells)) > 1]
    worded = [row for row in wide if not _has_figures(rows[row])]
    first_figures = next((row for row in wide if row not in worded), 0)
    best = max(worded, key=lambda row: (_evidence(rows[row]), sum(map(bool, rows[row]))), default=None)
    if best is None or _evidence(rows[best]) < 2:
        best = max((row for row in worded if row < first_figures), default=None)
    if best is None:
        return first_figures, first_figures, [""] * len(grid.columns)
    for upper in (best, best - 1):
        if upper in worded and upper + 1 in worded and _belong_together(rows[upper], rows[upper + 1]):
            return upper, upper + 2, _stacked(rows[upper], rows[upper + 1])
    return best, best + 1, rows[best]


def _has_figures(cells: list[str]) -> bool:
    return bool(_numbers(Cells.of(cell for cell in cells if not is_year(cell))).any())


def _evidence(cells: list[str]) -> int:
    """The number of different things that a row's cells would be headings for."""
    headings = map(read_heading, filter(None, cells))
    return len({(h.role, h.unit if h.role is Role.PRICE else "") for h in headings if h.role})


def _belong_together(upper: list[str], lower: list[str]) -> bool:
    """A heading merged over several columns, as "Price" is over "Page" and "Half page"."""
    left = min(position for position, pair in enumerate(zip(upper, lower, strict=True)) if any(pair))
    over = [cell for cell in upper[left + 1 :] if cell]
    is_vocabulary = all(is_year(cell) or read_heading(cell).role for cell in over)
    return not (upper[left] and lower[left]) and is_vocabulary


def _stacked(upper: list[str], lower: list[str]) -> list[str]:
    spread: list[str] = list(accumulate(upper, lambda before, cell: cell or before))
    return [
        f"{over} {under}".strip() if under else own
        for own, over, under in zip(upper, spread, lower, strict=True)
    ]
