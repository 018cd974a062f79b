"""Questions that the layout of a table raises about its lines: blanks, restating rows, place and colour."""

from collections.abc import Collection, Sequence
from itertools import pairwise, product

from mediaplanner.importers.plans.cells import (
    DASHES,
    retyped,
    rows_out,
)
from mediaplanner.importers.plans.meanings import (
    PlanRole,
)
from mediaplanner.importers.plans.purchases import PlanRow
from mediaplanner.importers.plans.row_reader import RowReader
from mediaplanner.importers.review import Cell, Resolution
from mediaplanner.importers.sheets.grid import cell_name

_CARRIED_DOWN = (PlanRole.UNIT, PlanRole.STATUS, PlanRole.PACKAGE)


def ask_about_blanks(reader: RowReader, rows: Sequence[PlanRow]) -> None:
    """Ask whether a row that takes its name from above takes the unit, status and package too."""
    cells, above = reader.cells, dict[Cell, str]()
    columns = [reader.roles[role] for role in _CARRIED_DOWN if role in reader.roles]
    for before, row in pairwise(each.row for each in rows):
        for at in columns if not cells.text(row, reader.roles[PlanRole.NAME]) else ():
            if not cells.text(row, at) and (text := above.get((before, at), cells.text(before, at))):
                above[row, at] = text
    if above:
        problem = f'it is empty under "{next(iter(above.values()))}", as the name is. Is it the same?'
        same = Resolution("As above", {"cells": {cell_name(*cell): text for cell, text in above.items()}})
        cells.confirm("blanks", list(above), problem, "Such cells are empty", same)


def ask_about_restated(reader: RowReader, rows: Sequence[PlanRow], restated: Sequence[int]) -> None:
    """Ask about money or a status that only a line's row in another measure has."""
    for row, role in product(restated, (PlanRole.COST, PlanRole.GROSS, PlanRole.STATUS)):
        line = max((each for each in rows if each.row < row), key=lambda each: each.row)
        is_known = role is not PlanRole.STATUS and any(each.amount for each in line.purchases)
        if (text := reader.text(row, role)) not in DASHES and not (is_known or reader.text(line.row, role)):
            cell, above = (row, reader.roles[role]), (line.row, reader.roles[role])
            choices = (retyped("It is", [above], text), retyped("Leave it out", [cell], ""))
            reader.cells.ask(cell, f'is "{text}" that of row {line.row + 1}?', *choices)


def ask_about_late_lines(reader: RowReader, rows: Sequence[PlanRow], totals: Sequence[int]) -> None:
    """Ask about the lines under a table's last total, where totals follow their lines."""
    lines = [each.row for each in rows if each.vehicle]
    late = [
        (row, reader.roles[PlanRole.NAME])
        for row in lines
        if totals and min(lines) < min(totals) and row > max(totals)
    ]
    if late:
        problem = "the row stands under the last total. Does it count?"
        reader.cells.confirm(
            "under the total", late, problem, "Such rows count", rows_out("Leave them out", late)
        )


def ask_about_colours(reader: RowReader, rows: Collection[PlanRow], coloured: Collection[Cell]) -> None:
    lines = {row.row: row for row in rows if row.vehicle}
    empty = sorted(
        c for c in coloured if c[0] in lines and c[1] in reader.table.spans and not reader.cells.text(*c)
    )
    if empty:
        choices = [retyped("Each is a tick", empty, "x"), retyped("Only shading", empty, "-")]
        if all(
            (row, at - 1) in empty or (reader.cells.text(row, at - 1) and at - 1 in reader.table.spans)
            for row, at in empty
        ):
            choices.insert(0, retyped("The number before runs on", empty, "→"))
        problem = f"it is coloured, but holds no number ({len(empty)} such cells). What is bought there?"
        reader.cells.ask(empty[0], problem, *choices, also=empty[1:])
