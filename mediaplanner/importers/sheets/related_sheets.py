"""The sheets of a workbook that hold parts of one table: more of its rows, or more of its columns."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

import numpy as np

from mediaplanner.domain.arrays import Ints
from mediaplanner.domain.errors import InputError
from mediaplanner.importers.sheets.grid import (
    ALL_SHEETS,
    BLANK,
    CodedColumn,
    SheetGrid,
    SheetOutline,
    check_size,
)

_LEAST_SHARED = 0.7
_PILOT = re.compile(r"(?i)\b(pilot|pre-?test|soft launch)\b")
_FEWEST_KEYED_ROWS = 30

# A column's name in any case and spacing, and the number of namesakes before it.
_Heading = tuple[str, int]


def related_sheets(outlines: Sequence[SheetOutline]) -> list[SheetOutline]:
    """List the largest sheet with those that may continue it. Empty if there are none but a pilot's."""
    if len(outlines) < 2:
        return []
    largest = max(outlines, key=lambda sheet: sheet.cells)
    related = [
        sheet
        for sheet in outlines
        if sheet is largest
        or (not _PILOT.search(sheet.name) and (_are_alike(largest, sheet) or _key_columns(largest, sheet)))
    ]
    return related if related[1:] else []


def joined_sheets(largest: SheetGrid, read_sheet: Callable[[str], SheetGrid]) -> SheetGrid:
    """Join the largest sheet with its related ones: below it if alike, else beside it by their ids."""
    if not (related := related_sheets(largest.outlines)):
        return largest
    main = next(sheet for sheet in related if sheet.name == largest.sheet)
    alike = [sheet for sheet in related if sheet is main or _are_alike(main, sheet)]
    columns = _stacked(
        (sheet, (largest if sheet is main else read_sheet(sheet.name)).columns) for sheet in alike
    )
    order = list(dict.fromkeys(heading for sheet in alike for heading in _headings(sheet)))
    for sheet in related:
        if sheet not in alike and (keys := _key_columns(main, sheet)):
            own_key = order.index(_headings(main)[keys[0]])
            columns = _beside(columns, own_key, alike[0].header_row, read_sheet(sheet.name), sheet, keys[1])
    return replace(largest, columns=columns, sheet=ALL_SHEETS, sheets=(*largest.sheets, ALL_SHEETS))


def _headings(sheet: SheetOutline) -> list[_Heading]:
    seen, headings = Counter[str](), []
    for name in (" ".join(name.casefold().split()) for name in sheet.names):
        headings.append((name, seen[name]))
        seen[name] += 1
    return headings


def _named(sheet: SheetOutline) -> dict[_Heading, int]:
    return {heading: at for at, heading in enumerate(_headings(sheet)) if heading[0]}


def _are_alike(one: SheetOutline, other: SheetOutline) -> bool:
    """Whether two headers have most of their names in common."""
    own, others = _named(one), _named(other)
    return len(own.keys() & others) > _LEAST_SHARED * max(len(own), len(others))


def _key_columns(main: SheetOutline, other: SheetOutline) -> tuple[int, int] | None:
    """Find the ids in two long sheets: a first column whose name both have, or that is as long in both."""
    own, others = _named(main), _named(other)
    if min(main.rows, other.rows) < _FEWEST_KEYED_ROWS or not own or len(others) < 2:
        return None
    first, other_first = next(iter(own)), next(iter(others))
    for heading in (first, other_first):
        if heading in own and heading in others:
            return own[heading], others[heading]
    return (own[first], others[other_first]) if main.rows == other.rows else None


def _stacked(sheets: Iterable[tuple[SheetOutline, tuple[CodedColumn, ...]]]) -> tuple[CodedColumn, ...]:
    """Join sheets end to end, with all their rows. A column is empty in the sheets that lack it."""
    names: dict[_Heading, str] = {}
    parts: list[tuple[int, int, dict[_Heading, CodedColumn]]] = []
    for sheet, columns in sheets:
        own = {}
        for heading, name, column in zip(_headings(sheet), sheet.names, columns, strict=True):
            first = names.setdefault(heading, name)
            own[heading] = column if name == first else column.relabelled({name: first})
        parts.append((sheet.header_row, len(columns[0]), own))
        check_size(sum(height for _, height, _ in parts), len(names))
    return tuple(
        CodedColumn.join([own.get(heading) or _name_alone(name, row, height) for row, height, own in parts])
        for heading, name in names.items()
    )


def _name_alone(name: str, row: int, height: int) -> CodedColumn:
    return CodedColumn.of(["", name], (np.arange(height) == row).astype(np.int8))


def _beside(
    columns: tuple[CodedColumn, ...],
    key: int,
    header_row: int,
    grid: SheetGrid,
    sheet: SheetOutline,
    other_key: int,
) -> tuple[CodedColumn, ...]:
    """Add a sheet's columns, matching rows by their ids. An id that only one side has gets a row too."""
    import pandas as pd  # Loaded on use, to keep start-up quick.

    ids, other_ids = columns[key].all_texts(), grid.columns[other_key].all_texts()
    other_ids[sheet.header_row] = ids[header_row]
    filled = np.flatnonzero(np.any([column.codes for column in grid.columns], axis=0))
    rows = filled[filled >= sheet.header_row]
    own = pd.DataFrame({"id": ids, "own": range(len(ids))})
    others = pd.DataFrame({"id": [other_ids[row] for row in rows], "other": rows})
    name, shared = sheet.names[other_key], others["id"].isin(own["id"])
    if len(blank := others["other"][others["id"] == ""]):
        raise InputError(
            f'Row {blank.iloc[0] + 1} of the sheet "{sheet.name}" has no "{name}" to be matched by.'
        )
    is_repeated = others["id"].duplicated() & others["id"].isin(own["id"][own["id"].duplicated()])
    if is_repeated.any() or shared.sum() <= min(len(own), len(others)) / 2:
        raise InputError(
            f'The rows of the sheet "{sheet.name}" cannot be matched to the others by "{name}". '
            "Choose one sheet, or put all the columns on one."
        )
    pairs = pd.concat([own.merge(others, how="left"), others[~shared]]).fillna({"own": -1, "other": -1})
    check_size(len(pairs), len(columns) + len(grid.columns) - 1)
    own_rows, other_rows = (pairs[side].to_numpy(np.intp) for side in ("own", "other"))
    joined = [_rows_of(column, own_rows) for column in columns]
    added = [_rows_of(column, other_rows) for column in grid.columns]
    matched = np.count_nonzero(own_rows >= 0)
    ids_of_both = joined[key].take(slice(matched)), added.pop(other_key).take(slice(matched, None))
    joined[key] = CodedColumn.join(ids_of_both)
    known = {column.text(header_row).casefold(): column for column in joined}
    return (*joined, *(own for own in added if not _repeats(own, known.get(own.text(header_row).casefold()))))


def _rows_of(column: CodedColumn, rows: Ints) -> CodedColumn:
    """Select rows, with a blank for each -1."""
    return replace(column, codes=np.where(rows < 0, BLANK, column.codes[rows])).take(slice(None))


def _repeats(column: CodedColumn, namesake: CodedColumn | None) -> bool:
    """Whether a column says nothing that its namesake does not, as the weight on every sheet does."""
    pairs = zip(column.all_texts(), namesake.all_texts(), strict=True) if namesake else None
    return pairs is not None and all(own.casefold() in ("", other.casefold()) for own, other in pairs)
