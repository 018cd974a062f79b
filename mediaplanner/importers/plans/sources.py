"""From a file or the clipboard to the sheet that holds a plan."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from mediaplanner.domain.errors import InputError
from mediaplanner.domain.progress import NO_PROGRESS, Progress
from mediaplanner.domain.sheet_mapping import UNUSED, SheetMapping
from mediaplanner.domain.survey import Survey
from mediaplanner.importers.plans.cells import PlanCells, check_size
from mediaplanner.importers.plans.layout import PlanTable, find_tables, named_rows, names_vehicles
from mediaplanner.importers.plans.meanings import PlanRole, proposed_role
from mediaplanner.importers.plans.reshaping import stacked, upright
from mediaplanner.importers.plans.week_numbers import name_weeks
from mediaplanner.importers.rates.sources import NO_MAPPING, SMALL_FILE
from mediaplanner.importers.review import AmbiguityError
from mediaplanner.importers.sheets import SheetGrid, grid_from_text, read_grid
from mediaplanner.importers.sheets.cell_formats import CellFormats, read_formats
from mediaplanner.importers.sheets.grid import ALL_SHEETS
from mediaplanner.importers.vehicle_names import known_names

_PLAN_SHEET = re.compile("flowchart|schedule|plan$", re.IGNORECASE)
_EXPORTED_NOTE = re.compile("■ |GRP and reach are in |There is no total|What is cancelled costs only")
_EXPORTED_TOPICS = ("(delivery)", "(media)", "(no money)", "(packages)", "(repeats)", "(totals)")
_QUICK_CELLS = 100_000
_BOUGHT = {PlanRole.INSERTIONS, PlanRole.PER_WEEK, PlanRole.QUANTITY, PlanRole.STATUS}


@dataclass(frozen=True, eq=False)
class PlanSheet:
    """The cells of a plan, and the name that is proposed for it. `problem` kept it from being read.

    `others` are the workbook's other sheets, unless the planner has chosen this one.
    """

    name: str
    grid: SheetGrid
    formats: CellFormats = field(default_factory=CellFormats)
    others: Sequence[SheetGrid] = ()
    problem: InputError | None = None


def open_plan(
    path: Path, survey: Survey, mapping: SheetMapping = NO_MAPPING, progress: Progress = NO_PROGRESS
) -> PlanSheet:
    """Read the mapping's sheet, or else the first that holds a plan."""
    try:
        grid = read_grid(
            path, None if mapping.sheet == ALL_SHEETS else mapping.sheet, progress, mapping.encoding
        )
    except AmbiguityError as error:
        return PlanSheet(path.stem, SheetGrid(()), problem=error)
    chosen, others = [grid], list[SheetGrid]()
    if mapping.sheet in (None, ALL_SHEETS) and len(grid.sheets) > 1:
        grids = _grids(path, grid, progress)
        for each in grids:
            others.append(each)
            if _holds_plan(each, survey):
                chosen = [each]
                break
        rest = () if _is_exported(chosen[0]) else (*others, *grids)
        others = [each for each in rest if each.sheet != chosen[0].sheet]
    if mapping.sheet == ALL_SHEETS:
        chosen += [each for each in others if _holds_plan(each, survey)]
        others = [each for each in others if not vehicles_in(each, survey)]
    if not grid.sheets:
        return PlanSheet(path.stem, grid)
    try:
        _check_before_formats(chosen[0], survey, mapping)
    except InputError as error:
        return PlanSheet(path.stem, chosen[0], problem=error)
    grid, formats = stacked([(each, read_formats(path, each)) for each in chosen])
    return PlanSheet(path.stem, grid, formats, others)


def settled_by_export(grid: SheetGrid) -> tuple[list[tuple[str, str]], set[int]]:
    """Return the answers, and the rows of titles and notes, that need no asking in our own export."""
    if not _is_exported(grid):
        return [], set()
    notes = {row for row, texts in grid.filled_rows.items() if row < 2 or _EXPORTED_NOTE.match(texts[0])}
    return [(topic, UNUSED) for topic in _EXPORTED_TOPICS], notes


def _is_exported(grid: SheetGrid) -> bool:
    """Whether a sheet is a flowchart or a booking list as Media Planner writes them."""
    top = [grid.columns[0].text(row) for row in range(2)] if grid.height > 2 else [""]
    return top[0] in ("Flowchart", "Bookings") and " · " in top[1]


def pasted_plan(text: str, progress: Progress = NO_PROGRESS) -> PlanSheet:
    """Read a plan that was copied out of a spreadsheet."""
    return PlanSheet("Pasted plan", grid_from_text(text, progress))


def looks_like_plan(path: Path) -> bool:
    """Whether a file is small, and gives vehicles dates and quantities rather than just prices."""
    with suppress(InputError, OSError):
        return path.stat().st_size <= SMALL_FILE and any(
            map(_is_plan, _grids(path, read_grid(path), NO_PROGRESS))
        )
    return False


def _grids(path: Path, largest: SheetGrid, progress: Progress) -> Iterator[SheetGrid]:
    """Yield a file's sheets, those named like a plan first."""
    for sheet in sorted(largest.sheets or ("",), key=lambda name: not _PLAN_SHEET.search(name)):
        yield largest if sheet == largest.sheet else read_grid(path, sheet, progress=progress)


def _first_table(cells: PlanCells, named: Collection[int]) -> PlanTable:
    return find_tables(cells.rows, named, date.today(), SheetMapping(day_first=True))[0]


def vehicles_in(grid: SheetGrid, survey: Survey) -> set[str]:
    """Find the texts of a sheet that name a vehicle."""
    words = {text for column in grid.columns for text in column.texts if re.search(r"[^\d.,/: -]", text)}
    return set(known_names(sorted(words), survey.media))


def _named_rows(grid: SheetGrid, survey: Survey) -> set[int]:
    """Find the rows that name a vehicle. Raises NoPlan if the sheet has no table of a plan."""
    check_size(grid)
    known = vehicles_in(grid, survey)
    cells = PlanCells(upright(grid, CellFormats(), known)[0])
    name_weeks(cells.rows, date.today())
    named = named_rows(cells.rows, known)
    _first_table(cells, named)
    return named


def _holds_plan(grid: SheetGrid, survey: Survey) -> bool:
    with suppress(InputError):
        return bool(_named_rows(grid, survey))
    return False


def _check_before_formats(grid: SheetGrid, survey: Survey, mapping: SheetMapping) -> None:
    """Refuse a sheet that is too large, or is large and no plan, as its formats would be slow to read."""
    check_size(grid)
    if grid.height * len(grid.columns) > _QUICK_CELLS and not mapping.header_row:
        with suppress(AmbiguityError):
            _named_rows(grid, survey)


def _is_plan(grid: SheetGrid) -> bool:
    with suppress(InputError):
        table = _first_table(cells := PlanCells(grid), ())
        roles = {proposed_role(label)[0] for label in table.labels}
        if table.spans:
            counts = (cells.rows[row][at] for row in table.body for at in table.spans)
            is_bought = PlanRole.RATING_POINTS in roles or any(
                re.fullmatch(r"[1-9xX]", text) for text in counts
            )
        else:
            is_bought = (
                bool(roles & _BOUGHT)
                or not roles & {PlanRole.PRICE, PlanRole.CPM, PlanRole.CPP, PlanRole.GROSS, PlanRole.COST}
                or roles >= {PlanRole.END, PlanRole.COST}
            )
        return names_vehicles(table.labels) and is_bought
    return False
