"""A sheet of an Excel or OpenDocument workbook as a grid."""

import zipfile
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from mediaplanner.domain.errors import InputError, unknown_name_error
from mediaplanner.domain.progress import Progress
from mediaplanner.importers.sheets.grid import (
    CHUNK_CELLS,
    MAX_COLUMNS,
    CodedColumn,
    SheetGrid,
    SheetOutline,
    check_size,
)
from mediaplanner.importers.sheets.size_checks import check_archive

_SEARCHED_ROWS = 10
_CODEBOOK_CELLS = 50_000


def read_workbook(path: Path, sheet: str | None, progress: Progress) -> SheetGrid:
    """Read the named sheet of a workbook, or else its largest visible one."""
    try:
        check_archive(path)
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            sheets = [entry for entry in book.sheets_metadata if entry.typ == SheetTypeEnum.WorkSheet]
            names = tuple(entry.name for entry in sheets)
            if sheet is not None and sheet not in names:
                raise unknown_name_error("sheet", sheet, names)
            visible = [entry.name for entry in sheets if entry.visible == SheetVisibleEnum.Visible]
            progress.report(0, "Opening the workbook")
            wanted = [sheet] if sheet is not None else visible or names
            if not wanted:
                raise InputError(f'"{path.name}" has no sheet of cells.')
            outlines = []
            for name in wanted:
                loaded = book.get_sheet_by_name(name, load_merged_cells=False)
                outlines.append(_outline(loaded) if wanted[1:] else SheetOutline(name))
                if max(outlines, key=lambda outline: outline.cells).name == name:
                    largest = loaded
            return SheetGrid(_columns(largest, progress), largest.name, names, outlines=tuple(outlines))
    except PasswordError:
        raise InputError(f'"{path.name}" has a password. Save a copy without one.') from None
    except (CalamineError, zipfile.BadZipFile, NotImplementedError) as error:
        raise InputError(
            f'"{path.name}" is damaged or is not a workbook ({error}). Open it in Excel and save it again.'
        ) from error


def _outline(sheet: CalamineSheet) -> SheetOutline:
    if sheet.start is None or sheet.end is None or sheet.end[1] >= MAX_COLUMNS:
        return SheetOutline(sheet.name, cells=sheet.height * sheet.width)
    (top, left), cells = sheet.start, sheet.height * sheet.width
    rows = [
        ("",) * left + tuple(cell.strip() if isinstance(cell, str) else "" for cell in row)
        for row in islice(sheet.iter_rows(), None if cells <= _CODEBOOK_CELLS else top + _SEARCHED_ROWS)
    ]
    header = max(range(min(len(rows), top + _SEARCHED_ROWS)), key=lambda row: sum(map(bool, rows[row])))
    texts = (list(filter(None, row)) for row in rows)
    labels = {own[0].strip("[]"): own[1] for own in texts if len(own) > 1}
    return SheetOutline(sheet.name, header, rows[header], sheet.end[0] - header, cells, labels)


def _columns(sheet: CalamineSheet, progress: Progress) -> tuple[CodedColumn, ...]:
    if sheet.start is None or sheet.end is None:
        return ()
    height, width = sheet.end[0] + 1, sheet.end[1] + 1
    check_size(height, width)
    parts: list[list[CodedColumn]] = [[] for _ in range(sheet.width)]
    rows, done = sheet.iter_rows(preserve_errors=True), 0
    while chunk := list(islice(rows, max(CHUNK_CELLS // 4 // width, 100))):
        for part, column in zip(parts, np.array(chunk, dtype=object).T, strict=True):
            part.append(_coded(column))
        done += len(chunk)
        progress.report(0.7 + 0.3 * done / height, f'Reading the sheet "{sheet.name}"')
    margin = CodedColumn.of([""], np.zeros(done, dtype=np.int8))
    return (margin,) * sheet.start[1] + tuple(CodedColumn.join(part) for part in parts)


def _coded(values: NDArray[np.object_]) -> CodedColumn:
    """Encode a column. Error cells, which cannot be hashed, become the text that Excel shows."""
    try:
        codes, distinct = pd.factorize(values)
    except TypeError:
        return CodedColumn.of(value.value if isinstance(value, CellError) else value for value in values)
    return CodedColumn.of(distinct, codes)
