"""The cells of a plan's sheet as text and as numbers, and the questions that are raised about them."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from math import isnan

from mediaplanner.domain.errors import InputError
from mediaplanner.domain.import_answers import ImportAnswer
from mediaplanner.domain.numerals import read_number
from mediaplanner.domain.sheet_mapping import UNUSED
from mediaplanner.importers.money import parse_amounts
from mediaplanner.importers.plans.meanings import (
    COLUMN_NAMES,
    DEDUCTIONS,
    IN_MILLIONS,
    IN_THOUSANDS,
    ROW_NAMES,
    SPEND,
    scale_of,
)
from mediaplanner.importers.review import Ambiguity, Cell, Resolution
from mediaplanner.importers.sheets import SheetGrid
from mediaplanner.importers.sheets.grid import cell_name

TICKS = frozenset("xX✓✔•●■")
DASHES = frozenset(("", "-", "–", "—"))
RUNS_ON = re.compile(r"[-=–—]*[>→]+")
MOST_ROWS, MOST_COLUMNS = 5000, 1200


class NoPlan(InputError):
    """Raised for a sheet that holds something other than a plan."""


def insertion_count(text: str) -> int:
    """Read a flowchart cell: a whole number, a mark for one insertion, or a blank or dash for none."""
    text = text.strip()
    if text in DASHES or text in TICKS:
        return int(text in TICKS)
    with suppress(InputError):
        number, numeral = read_number(text)
        if numeral.digits == text and number.is_integer():
            return int(number)
    raise InputError(f'"{text}" is not a whole number of insertions.')


def check_size(grid: SheetGrid) -> None:
    if grid.height > MOST_ROWS or len(grid.columns) > MOST_COLUMNS:
        raise NoPlan(
            f"The sheet has {grid.height:,} rows and {len(grid.columns):,} columns; "
            f"a plan can have at most {MOST_ROWS:,} and {MOST_COLUMNS:,}."
        )


class PlanCells:
    """A sheet's cells. `asked` gathers the questions about them, in the order in which they arise.

    `settled` are the columns that the planner has given a meaning, and `said` has those given to texts.
    `in_force` are the meanings in `said` that hold for all of the table that is being read.
    `open_columns` are those of its columns whose meaning is being asked about.
    `multiples` turn the numbers in some cells, such as a cost for each day, into those of their whole rows.
    """

    def __init__(
        self, grid: SheetGrid, settled: Iterable[str] = (), said: Iterable[tuple[str, str]] = ()
    ) -> None:
        check_size(grid)
        self.grid, self.settled, self.said = grid, {label.casefold() for label in settled}, dict(said)
        self.rows = [list(row) for row in zip(*(column.all_texts() for column in grid.columns), strict=True)]
        self.in_force = set(self.said.values())
        self.asked: list[Ambiguity] = []
        self.open_columns: set[int] = set()
        self.multiples: dict[Cell, float] = {}
        self._numbers: dict[int, list[float]] = {}

    def text(self, row: int, column: int | None) -> str:
        return "" if column is None else self.rows[row][column]

    def number(self, row: int, column: int | None) -> float | None:
        """Read a cell with the decimal mark of its column. None for a blank or words."""
        if column is None or not self.rows[row][column]:
            return None
        if column not in self._numbers:
            self._numbers[column] = parse_amounts(self.grid.columns[column]).values.tolist()
        value = self._numbers[column][row]
        return None if isnan(value) else value * self.multiples.get((row, column), 1)

    def show_percentages(self, number_formats: Mapping[Cell, str], typed: Collection[str]) -> None:
        """Write 0.1 as "10%" where a workbook shows it so, except in the cells that are `typed` over."""
        for (row, at), code in number_formats.items():
            is_shown = re.search("[0#] ?%", code) and cell_name(row, at) not in typed
            if is_shown and (share := self.number(row, at)):
                self.rows[row][at] = f"{100 * share:.10g}%"

    def written(self, number: float, column: int) -> str:
        """Write a number to type into a column, with that column's decimal mark."""
        return f"{number:.10f}".replace(".", parse_amounts(self.grid.columns[column]).decimal)

    def scale(self, heading: str, figures: str) -> float:
        """Return what money or impressions are multiplied by: as their heading says, or else the planner."""
        if (own := scale_of(heading)) > 1:
            return own
        if IN_MILLIONS.get(figures) in self.in_force:
            return 1e6
        return 1000 if IN_THOUSANDS.get(figures) in self.in_force else 1

    def amount(self, row: int, column: int, heading: str) -> float | None:
        """Read a cell as money, in the scale of its heading or else of the sheet."""
        value = self.number(row, column)
        return value and value * self.scale(heading, SPEND)

    def confirm(
        self, topic: str, cells: Sequence[Cell], problem: str, label: str, *others: Resolution
    ) -> None:
        """Ask whether something is right as it was read, unless the planner has said so for this topic."""
        if self.is_open(topic):
            self.ask(cells[0], problem, texts_as(label, [f"({topic})"], UNUSED), *others, also=cells[1:])

    def is_open(self, topic: str) -> bool:
        """Whether a topic is still to be asked about."""
        return f"({topic})" not in self.said

    def is_asked(self, row: int) -> bool:
        """Whether there is a question about a row already."""
        return any(cell[0] == row for asked in self.asked for cell in asked.cells)

    def ask(self, cell: Cell, problem: str, *choices: Resolution, also: Iterable[Cell] = ()) -> None:
        """Raise a question about a cell. It can also be settled by typing over the cell."""
        name = cell_name(*cell)
        hint = 'To read other text there, add it to "cells" in the mapping.'
        self.asked.append(Ambiguity(f"Cell {name}: {problem}", choices, cells=(cell, *also), hint=hint))


def retyped(label: str, cells: Iterable[Cell], text: str) -> Resolution:
    """Make the answer that reads `text` in these cells."""
    return Resolution(label, {"cells": {cell_name(*cell): text for cell in cells}})


def column_as(heading: str, meaning: str, label: str = "") -> Resolution:
    """Make the answer that gives a column a meaning."""
    return Resolution(label or COLUMN_NAMES[meaning], {"columns": {heading: str(meaning)}})


def texts_as(label: str, texts: Iterable[str], meaning: str) -> Resolution:
    """Make the answer that gives some texts a meaning."""
    return Resolution(label, {"texts": dict.fromkeys(texts, meaning)})


def rows_out(label: str, cells: Iterable[Cell]) -> Resolution:
    """Make the answer that leaves out the rows of these cells."""
    return Resolution(label, {"rows": {row + 1: UNUSED for row, _ in cells}})


def row_as(row: int, meaning: str) -> Resolution:
    """Make the answer that gives a row a meaning."""
    answer: ImportAnswer = {"rows": {row + 1: meaning}}
    return Resolution("Leave the row out" if meaning == UNUSED else ROW_NAMES[meaning], answer)


def deduction_choices(row: int) -> list[Resolution]:
    """Make the answers that take a row's amount or percentage off the rows above it."""
    return [row_as(row, meaning) for meaning in DEDUCTIONS]


def figure(value: float) -> str:
    """Write a number for a question."""
    return f"{value:,.2f}".removesuffix(".00")


def agrees(one: float, other: float, parts: float = 1) -> bool:
    """Whether two figures are the same, allowing for the rounding of the `parts` that went into one."""
    size = max(abs(one), abs(other))
    return abs(one - other) <= (
        min(0.5 * (parts + 1), size / 200) if size > 200 else min(0.051 * parts, 0.49)
    )
