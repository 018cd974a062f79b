"""What a workbook says besides its cells' text: merging, colour, marks, comments and indents."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mediaplanner.importers.review import Cell
from mediaplanner.importers.sheets.grid import SheetGrid

_WHITES = ("FFFFFFFF", "00FFFFFF", "theme 0 0.0")
_LITERAL = re.compile(r'"([^"]*)"|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].|\\(.)|([$€£¥%])')
STRUCK, HIDDEN, UNCALCULATED = "struck out", "hidden", "a formula with no saved result"


@dataclass(frozen=True)
class CellFormats:
    """`merged` has the corners of each merged range, and `fills` the colour of each cell that has one.

    `marks` says which cells are STRUCK, HIDDEN or UNCALCULATED. `number_formats` has those that show text
    beside a number, and `indents` how far a text is set in, by its alignment or by spaces.
    """

    merged: Sequence[tuple[Cell, Cell]] = ()
    fills: Mapping[Cell, str] = field(default_factory=dict)
    marks: Mapping[Cell, str] = field(default_factory=dict)
    comments: Mapping[Cell, str] = field(default_factory=dict)
    number_formats: Mapping[Cell, str] = field(default_factory=dict)
    indents: Mapping[Cell, float] = field(default_factory=dict)

    @property
    def remarks(self) -> dict[Cell, str]:
        """The comments, and the words beside numbers. A "k" for digits that are cut off says nothing."""
        shown = {
            cell: shown_beside(code).strip("% " + "kKmM" * bool(re.search(r"[0#],+(?![0#])", code)))
            for cell, code in self.number_formats.items()
        }
        return {cell: text for cell, text in shown.items() if text} | dict(self.comments)

    def moved(self, move: Callable[[Cell], Cell]) -> "CellFormats":
        """Return the formats with each cell in a new place."""
        return CellFormats(
            [(move(first), move(last)) for first, last in self.merged],
            *({move(cell): value for cell, value in part.items()} for part in self._by_cell()),
        )

    def __or__(self, other: "CellFormats") -> "CellFormats":
        parts = zip(self._by_cell(), other._by_cell(), strict=True)
        return CellFormats([*self.merged, *other.merged], *({**own, **more} for own, more in parts))

    def _by_cell(self) -> tuple[Mapping[Cell, Any], ...]:
        return self.fills, self.marks, self.comments, self.number_formats, self.indents


def shown_beside(number_format: str) -> str:
    """Return the text that a format adds to a positive number."""
    return "".join(map("".join, _LITERAL.findall(number_format.partition(";")[0]))).strip()


def read_formats(path: Path, grid: SheetGrid) -> CellFormats:
    """Read the formats within a grid. An .xlsx file tells them all, and an .xls file its merged cells."""
    from openpyxl.styles.numbers import is_date_format

    from mediaplanner.importers.sheets.styled_sheet import merged_ranges, styled_sheet

    merged = merged_ranges(path, grid.sheet)
    if not grid.columns or (sheet := styled_sheet(path, grid.sheet)) is None:
        return CellFormats(merged)
    hidden = {
        at
        for run in sheet.column_dimensions.values()
        if run.hidden
        for at in range((run.min or 1) - 1, run.max or 0)
    }
    fills, marks, comments, number_formats, indents = {}, {}, {}, {}, {}
    for row, cells in enumerate(sheet.iter_rows(1, grid.height, 1, len(grid.columns))):
        for at, cell in enumerate(cells):
            if getattr(cell.fill, "patternType", None):
                colour = cell.fill.fgColor
                name = colour.rgb if colour.type == "rgb" else f"{colour.type} {colour.value} {colour.tint}"
                if name not in _WHITES:
                    fills[row, at] = name
            if cell.comment:
                comments[row, at] = " ".join(cell.comment.text.split())
            if cell.value is None:
                continue
            if not grid.columns[at].text(row):
                if cell.data_type == "f" and '""' not in str(cell.value):
                    marks[row, at] = UNCALCULATED
                continue
            if isinstance(text := cell.value, str) and (
                indent := cell.alignment.indent + len(text) - len(text.lstrip())
            ):
                indents[row, at] = indent
            if cell.font.strike:
                marks[row, at] = STRUCK
            elif at in hidden or sheet.row_dimensions[row + 1].hidden:
                marks[row, at] = HIDDEN
            if (
                cell.data_type in "nf"
                and shown_beside(code := cell.number_format)
                and not is_date_format(code)
            ):
                number_formats[row, at] = code
    return CellFormats(merged, fills, marks, comments, number_formats, indents)
