"""From a file or the clipboard to the sheet that holds the rates."""

import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from pathlib import Path

from mediaplanner.domain.errors import InputError
from mediaplanner.domain.price_basis import is_per_insertion
from mediaplanner.domain.progress import NO_PROGRESS, Progress
from mediaplanner.domain.sheet_mapping import SheetMapping
from mediaplanner.domain.vehicle import Vehicle
from mediaplanner.importers.rates.header import has_figures
from mediaplanner.importers.rates.headings import RateRole, read_heading
from mediaplanner.importers.rates.layout import (
    MAX_COLUMNS,
    MAX_ROWS,
    OtherBasisError,
    check_prices,
    find_layout,
)
from mediaplanner.importers.rates.price_bases import basis_for_all, with_bases
from mediaplanner.importers.rates.qualifiers import may_scale, qualifies
from mediaplanner.importers.rates.table import RateLayout
from mediaplanner.importers.review import Cell
from mediaplanner.importers.sheets import CodedColumn, SheetGrid, grid_from_text, read_grid
from mediaplanner.importers.sheets.cell_formats import CellFormats, read_formats
from mediaplanner.importers.sheets.grid import ALL_SHEETS
from mediaplanner.importers.sheets.subprocess_reader import read_grid_in_subprocess
from mediaplanner.importers.vehicle_names import known_names

SMALL_FILE = 300_000
_SEARCHED_ROWS, _TITLE_ROWS = 200, 3
PRICED = "may have prices too"
NO_MAPPING = SheetMapping()


@dataclass(frozen=True, eq=False)
class RateSheet:
    """The cells of a rate card, and the name that is proposed for it. `problem` kept it from being read.

    `marks` say how a workbook sets cells apart, and `formats` what it shows beside their numbers. `others`
    are its other sheets, unless one was chosen. `shared` are the rows that may be another table's.
    """

    name: str
    grid: SheetGrid
    problem: InputError | None = None
    marks: Mapping[Cell, str] = field(default_factory=dict)
    formats: Mapping[Cell, str] = field(default_factory=dict)
    others: tuple["RateSheet", ...] = ()
    shared: Collection[int] = ()
    indents: Mapping[Cell, float] = field(default_factory=dict)


def open_rates(
    path: Path,
    mapping: SheetMapping = NO_MAPPING,
    progress: Progress = NO_PROGRESS,
    *,
    in_subprocess: bool = False,
) -> RateSheet:
    """Read the mapping's sheet, or else the largest or the first that has a price heading.

    With `in_subprocess`, a large file is read in another process, where it cannot hold up the window.
    """
    is_large = in_subprocess and path.is_file() and path.stat().st_size > SMALL_FILE
    read = partial(
        read_grid_in_subprocess if is_large else read_grid, path, progress=progress, encoding=mapping.encoding
    )
    grid = read(None if mapping.headings or mapping.sheet == ALL_SHEETS else mapping.sheet)
    if mapping.sheet in grid.sheets:  # Last year's mapping may name a sheet that is gone.
        grid = grid if grid.sheet == mapping.sheet else read(mapping.sheet)
    elif len(grid.sheets) > 1 and not _is_priced(grid):
        grid = next(filter(_is_priced, (read(name) for name in grid.sheets if name != grid.sheet)), grid)
    if not _is_small_sheet(grid):
        return RateSheet(path.stem, grid)
    names = [] if mapping.sheet in grid.sheets else [name for name in grid.sheets if name != grid.sheet]
    others = (
        _formatted(path, other) if mapping.sheet == ALL_SHEETS else RateSheet(path.stem, other)
        for other in filter(_is_small_sheet, map(read, names))
    )
    return replace(_formatted(path, grid), others=tuple(others))


def _is_small_sheet(grid: SheetGrid) -> bool:
    return bool(grid.sheet) and grid.height <= MAX_ROWS and len(grid.columns) <= MAX_COLUMNS


def _formatted(path: Path, grid: SheetGrid) -> RateSheet:
    formats = read_formats(path, grid)
    marks = {cell: f'has the comment "{text[:120]}"' for cell, text in formats.comments.items()}
    marks |= {cell: f"is {mark}" for cell, mark in formats.marks.items()}
    marks = {(row, at): mark for (row, at), mark in marks.items() if grid.columns[at].text(row)}
    shown = replace(formats, comments={}).remarks
    if may_scale(grid.sheet) or not is_per_insertion(grid.sheet):  # The name is then a note like any other.
        grid = replace(grid, columns=stacked(grid, SheetGrid((CodedColumn.of([f"Sheet: {grid.sheet}"]),))))
    return RateSheet(
        path.stem, _with_merges_filled(grid, formats), None, marks, shown, indents=formats.indents
    )


def stacked(*grids: SheetGrid) -> tuple[CodedColumn, ...]:
    """Put sheets one below another."""
    width = max(len(grid.columns) for grid in grids)
    padded = ((*own.columns, *[CodedColumn.of([""] * own.height)] * width)[:width] for own in grids)
    return tuple(map(CodedColumn.join, zip(*padded, strict=True)))


def _with_merges_filled(grid: SheetGrid, formats: CellFormats) -> SheetGrid:
    """Repeat a figure in each row that it is merged over, as one discount is beside several titles."""
    values: dict[int, list[str | float]] = {}
    for (top, left), (bottom, _) in formats.merged:
        if top < bottom < grid.height and left < len(grid.columns):
            column = grid.columns[left]
            if re.fullmatch(r"\W*\d[\d\W]*", column.text(top)):
                own = values.setdefault(left, list(map(column.value, column.codes.tolist())))
                own[top : bottom + 1] = [own[top]] * (bottom + 1 - top)
    columns = (CodedColumn.of(values[at]) if at in values else own for at, own in enumerate(grid.columns))
    return replace(grid, columns=tuple(columns))


def bearing(grid: SheetGrid, media: Sequence[Vehicle]) -> str:
    """Say what another sheet has that may bear on the card: figures for vehicles, or terms. Else nothing."""
    rows = list(islice(grid.filled_rows.values(), _SEARCHED_ROWS))
    figured = [cells for cells in rows if sum(map(bool, cells)) > 1 and has_figures(cells)]
    names = [cell for cells in (*figured, *rows[:_TITLE_ROWS], [grid.sheet]) for cell in cells]
    if _is_priced(grid) or (figured and known_names(names, media)):
        return PRICED
    lines = {" ".join(filter(None, cells)): cells in figured for cells in rows}
    return next((f'says "{t[:120]}"' for t in lines if lines[t] or qualifies(t) or basis_for_all(t)), "")


def pasted_rates(text: str, progress: Progress = NO_PROGRESS) -> RateSheet:
    """Read a card that was copied out of a spreadsheet."""
    if not text.strip():
        raise InputError("The clipboard is empty. Copy the vehicles' names and prices, then paste again.")
    return RateSheet("Pasted rates", grid_from_text(text, progress))


def looks_like_rate_card(path: Path) -> bool:
    """Whether a file is small, prices named things, and has mostly the headings of a rate card."""
    with suppress(InputError, OSError):
        if path.stat().st_size <= SMALL_FILE:
            try:
                layout = _proposed(open_rates(path).grid)
            except OtherBasisError:
                return True
            others = [column for column in layout.fields if column.heading.role is not RateRole.NAME]
            known = sum(column.heading.role is not None for column in others)
            is_titled = any(read_heading(column.label).role is RateRole.NAME for column in layout.fields)
            return bool(layout.having(RateRole.PRICE)) and (3 if is_titled else 2) * known >= len(others)
    return False


def _proposed(grid: SheetGrid) -> RateLayout:
    layout = with_bases(find_layout(grid, NO_MAPPING, (), []))
    check_prices(layout)
    return layout


def _is_priced(grid: SheetGrid) -> bool:
    with suppress(InputError):
        return bool(_proposed(grid).having(RateRole.PRICE))
    return False
