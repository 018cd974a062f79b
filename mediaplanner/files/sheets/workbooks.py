"""A sheet of an Excel or OpenDocument workbook as a grid."""

import re
import zipfile
from itertools import islice
from pathlib import Path
from typing import IO

import numpy as np
import pandas as pd
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from mediaplanner.domain.errors import InputError, unknown
from mediaplanner.domain.progress import Progress
from mediaplanner.files.sheets.cells import CHUNK_CELLS, MAX_CELLS, Cells, Grid, check_size

MAX_UNPACKED_BYTES = 4_000_000_000
_HARMLESS_CELLS = 20_000_000
_FILLED_AFTER_GAP = re.compile(
    rb'number-rows-repeated="(\d{6,})">(?:<table:table-cell[^>]*/>)*</table:table-row>'
    rb"(?:(?!</table:table>).){0,2000}?office:value-type"
)
_DIMENSION = re.compile(rb'<(?:\w+:)?dimension ref="(?:\w+:)?([A-Z]{1,3})(\d+)"')
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]{1,3})(\d+)"[^>]*(?<!/)>')


def read_workbook(path: Path, sheet: str | None, progress: Progress) -> Grid:
    try:
        _check_archive(path)
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            sheets = [entry for entry in book.sheets_metadata if entry.typ == SheetTypeEnum.WorkSheet]
            names = tuple(entry.name for entry in sheets)
            if sheet is not None and sheet not in names:
                raise unknown("sheet", sheet, names)
            visible = [entry.name for entry in sheets if entry.visible == SheetVisibleEnum.Visible]
            progress.report(0, "Opening the workbook")
            wanted = [sheet] if sheet is not None else visible or names
            if not wanted:
                raise InputError(f'"{path.name}" has no sheet of cells.')
            loaded = (book.get_sheet_by_name(name, load_merged_cells=False) for name in wanted)
            largest = max(loaded, key=lambda found: found.height * found.width)
            return Grid(_columns(largest, progress), largest.name, names)
    except PasswordError:
        raise InputError(f'"{path.name}" has a password. Save a copy without one.') from None
    except (CalamineError, zipfile.BadZipFile, NotImplementedError) as error:
        raise InputError(
            f'"{path.name}" is damaged or is not a workbook ({error}). Open it in Excel and save it again.'
        ) from error


def _check_archive(path: Path) -> None:
    if not zipfile.is_zipfile(path):
        return
    with zipfile.ZipFile(path) as archive:
        size = sum(entry.file_size for entry in archive.infolist())
        if size > MAX_UNPACKED_BYTES:
            raise InputError(
                f'"{path.name}" unpacks to {size / 1e9:.1f} GB; the limit for a workbook is '
                f"{MAX_UNPACKED_BYTES / 1e9:g} GB. Save the data sheet as CSV."
            )
        for entry in archive.infolist():
            if entry.filename.startswith("xl/worksheets/") and entry.filename.endswith(".xml"):
                with archive.open(entry) as sheet:
                    _check_extent(sheet, most=max(_HARMLESS_CELLS, 20 * entry.file_size))
            elif entry.filename == "content.xml":
                with archive.open(entry) as sheets:
                    _check_gaps(sheets)


def _check_gaps(sheets: IO[bytes]) -> None:
    """OpenDocument states no size, but writes a run of empty rows as one."""
    while block := sheets.read(1 << 22):
        if gap := _FILLED_AFTER_GAP.search(block):
            raise InputError(f"A stray cell lies {int(gap[1]):,} empty rows below the data. Delete it.")


def _check_extent(sheet: IO[bytes], most: int) -> None:
    """calamine sets memory aside for every cell up to the farthest, and aborts the process if it cannot.

    A sheet's stated size includes cells that are only formatted, so past the limit the filled ones decide.
    A sheet that spans more than `most` cells is all but empty.
    """
    block = sheet.read(1 << 22)
    stated = _DIMENSION.search(block, 0, 4096)
    if stated and int(stated[2]) * _column_number(stated[1]) <= min(most, MAX_CELLS):
        return
    if not stated and len(block) == 1 << 22:
        return  # Some programs state no size, and searching a whole survey would take as long as reading it.
    rows = columns = 0
    while block:
        filled = _FILLED_CELL.findall(block)
        rows = max([rows, *(int(row) for _, row in filled[-1:])])
        columns = max([columns, *map(_column_number, {letters for letters, _ in filled})])
        check_size(rows, columns)
        if rows * columns > most:
            raise InputError(
                f"A stray cell far from the data stretches a sheet to {rows:,} rows by {columns:,} columns. "
                "Delete it: Ctrl+End goes there."
            )
        block = sheet.read(1 << 22)


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _columns(sheet: CalamineSheet, progress: Progress) -> tuple[Cells, ...]:
    if sheet.start is None or sheet.end is None:
        return ()
    height, width = sheet.end[0] + 1, sheet.end[1] + 1
    check_size(height, width)
    parts: list[list[Cells]] = [[] for _ in range(sheet.width)]
    rows, done = sheet.iter_rows(), 0
    while chunk := list(islice(rows, max(CHUNK_CELLS // 4 // width, 100))):
        for part, column in zip(parts, np.array(chunk, dtype=object).T, strict=True):
            codes, distinct = pd.factorize(column)
            part.append(Cells.of(distinct, codes))
        done += len(chunk)
        progress.report(0.7 + 0.3 * done / height, f'Reading the sheet "{sheet.name}"')
    margin = Cells.of([""], np.zeros(done, dtype=np.int8))
    return (margin,) * sheet.start[1] + tuple(Cells.join(part) for part in parts)
