"""What every importer reports about a sheet, for one screen to show and for scripts to be told.

An importer reads a grid under the planner's choices so far, and returns a `SheetReading`: a meaning for each
row and column, what is not used, and the questions that are still open. Each answer to a question is a plain
dict (`domain.import_answers`). Applying it and reading the grid again is the only step that there is.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from mediaplanner.domain.errors import InputError
from mediaplanner.domain.import_answers import ImportAnswer
from mediaplanner.domain.phrases import listed
from mediaplanner.domain.sheet_mapping import UNUSED, RowRule

if TYPE_CHECKING:  # The readers of grids raise AmbiguityError.
    from mediaplanner.importers.sheets.grid import SheetGrid

HEADER = "header"
_SEARCHED_ROWS = 2000
_COMPARED_CELLS = 12

Cell = tuple[int, int]


@dataclass(frozen=True)
class Resolution:
    """One answer to a question: its button's caption, and the choices that it makes."""

    label: str
    answer: ImportAnswer


@dataclass(frozen=True)
class Ambiguity:
    """A question that only the planner can settle.

    `column` names the column concerned, and `cells` are (row, column) from 0. `hint` tells a script of any
    way to answer besides the `choices`.
    """

    message: str
    choices: tuple[Resolution, ...] = ()
    column: str = ""
    cells: tuple[Cell, ...] = ()
    hint: str = ""


class AmbiguityError(InputError):
    """Raised where nothing more can be read until a question is answered."""

    def __init__(self, ambiguity: Ambiguity) -> None:
        super().__init__(ambiguity)
        self.ambiguity = ambiguity

    def __str__(self) -> str:
        return self.ambiguity.message


@dataclass(frozen=True, eq=False)
class SheetReading:
    """A sheet, and what each of its parts is taken to be. Rows and columns count from 0.

    `columns` has the name and the meaning of each filled column. `rows` has the meaning of each row that is
    not in the `header` and is no `usual_row`. `column_meanings` and `row_meanings` give the caption of every
    meaning that the planner can choose. `unused` says in words what was left out.
    """

    grid: "SheetGrid"
    header: range = range(0)
    columns: Mapping[int, tuple[str, str]] = field(default_factory=dict)
    rows: Mapping[int, str] = field(default_factory=dict)
    usual_row: str = ""
    column_meanings: Mapping[str, str] = field(default_factory=dict)
    row_meanings: Mapping[str, str] = field(default_factory=dict)
    ambiguities: Sequence[Ambiguity] = ()
    unused: Sequence[str] = ()

    @classmethod
    def failed(cls, grid: "SheetGrid", error: InputError) -> "SheetReading":
        """Describe a sheet that could not be understood, so that the planner can still see it."""
        asked = error.ambiguity if isinstance(error, AmbiguityError) else Ambiguity(str(error))
        return cls(grid, ambiguities=(asked,))

    def row_meaning(self, row: int) -> str:
        return HEADER if row in self.header else self.rows.get(row, self.usual_row)


def unused_parts(
    grid: "SheetGrid", columns: Mapping[int, tuple[str, str]], rows: Mapping[int, str]
) -> list[str]:
    """Say in words which columns, rows and sheets are not used, given the meanings of a `SheetReading`."""
    unused = {
        "Columns": [f'"{label}"' for label, meaning in columns.values() if meaning == UNUSED],
        "Rows": [
            f'{row + 1} ("{" ".join(filter(None, grid.row(row)))[:50]}")'
            for row in rows
            if rows[row] == UNUSED
        ],
        "Sheets": [f'"{sheet}"' for sheet in grid.sheets if sheet != grid.sheet],
    }
    return [f"{kind} not used: {listed(parts, 12)}." for kind, parts in unused.items() if parts]


def rows_meant(grid: "SheetGrid", rules: Sequence[RowRule], meanings: Collection[str]) -> dict[int, str]:
    """Find the rows, from 0, that the planner has given a meaning. A kept rule follows its row's text."""
    meant, texts = {}, list[str]()
    for rule in rules:
        row = rule.row - 1
        if rule.meaning not in meanings:
            raise InputError(f"A row is one of {', '.join(meanings)}, not {rule.meaning!r}.")
        if 0 <= row < grid.height and rule.text in ("", _row_text(grid, row)):
            meant[row] = rule.meaning
        elif not rule.text:
            raise InputError(f"There is no row {rule.row}: the sheet has {grid.height:,}.")
        elif grid.height <= _SEARCHED_ROWS:
            texts = texts or [_row_text(grid, other) for other in range(grid.height)]
            if texts.count(rule.text) == 1:
                meant[texts.index(rule.text)] = rule.meaning
    return meant


def kept_rows(grid: "SheetGrid", rules: Sequence[RowRule]) -> tuple[RowRule, ...]:
    """Tie row rules to their rows' text, so that they cannot fall on other rows of the next file."""
    return tuple(replace(rule, text=rule.text or _row_text(grid, rule.row - 1)) for rule in rules)


def _row_text(grid: "SheetGrid", row: int) -> str:
    return "|".join(column.text(row) for column in grid.columns[:_COMPARED_CELLS]).rstrip("|") or "|"
