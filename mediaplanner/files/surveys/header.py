"""Finding the header among a sheet's first rows, and giving each column one name."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from mediaplanner.domain.errors import InputError
from mediaplanner.domain.recipe import Recipe, Role
from mediaplanner.files.sheets import Cells, Grid, Heading
from mediaplanner.files.sheets.cells import column_letters
from mediaplanner.files.surveys import names
from mediaplanner.files.surveys.fields import Field, Frame
from mediaplanner.files.surveys.words import Sense, is_stock, meaning_of

_SEARCHED_ROWS = 50
_MOST_HEADER_ROWS = 3
_FILLER = re.compile(r'(open-ended )?response|\{"importid".*|unnamed: \d+(_level_\d)?', re.IGNORECASE)
_LONG_NUMBER = re.compile(r"(?!99)\d{3,}")  # Alone among small codes, a name such as 101 or 2026.
_NUMERIC = re.compile(r"[-+$€£(]?[\d.,' ]*\d[\d.,' ]*[%€)]?")


class _Look(Enum):
    """What a cell is to its column."""

    BLANK = auto()
    ANSWER = auto()
    TICK = auto()
    FREE_TEXT = auto()
    FOREIGN = auto()


@dataclass(frozen=True)
class Header:
    """`row` counts from 1; both are 0 where the source keeps its names apart."""

    row: int = 0
    rows: int = 0


def find_header(grid: Grid, recipe: Recipe) -> Header:
    if grid.headings:
        return Header()
    if all(column.distinct == 1 for column in grid.columns):
        raise InputError("There is nothing in this file or sheet. Choose the one that holds the answers.")
    if recipe.header_row and recipe.header_rows:
        return Header(recipe.header_row, recipe.header_rows)
    start = (recipe.header_row or 1) - 1
    shown = range(start, min(start + _SEARCHED_ROWS, grid.height))
    looks = list(zip(*(_looks(column, shown) for column in grid.columns), strict=True))
    if not looks:
        raise InputError(f"The header cannot be in row {recipe.header_row}: there are {grid.height:,} rows.")
    first = last = 0 if recipe.header_row else _main_row(looks)
    while (
        last + 1 < len(looks)
        and last - first + 1 < _MOST_HEADER_ROWS
        and _continues(looks[last], looks[last + 1])
    ):
        last += 1
    while not recipe.header_row and first and last - first + 1 < _MOST_HEADER_ROWS and _leads(grid, first):
        first -= 1
    return Header(start + first + 1, recipe.header_rows or last - first + 1)


def _looks(cells: Cells, rows: range) -> list[_Look]:
    """Judged against the column's first thousand rows."""
    counts = Counter(cells.codes[rows.start : rows.start + 1000].tolist())
    del counts[0]
    top = next(iter(counts), 0)
    coded = {code for code in counts if _is_coded(cells, code, is_top=code == top)}
    recurring = {code for code, count in counts.items() if count > 1}
    lone_words = len(counts.keys() - coded - recurring)
    mostly_coded = sum(counts[code] for code in coded) > 0.6 * counts.total()
    regular = lone_words <= max(5, 0.1 * counts.total()) and bool(coded or recurring or counts.total() <= 3)

    long_numbers = (
        [code for code in coded if _LONG_NUMBER.fullmatch(cells.label(code))] if 1 < len(coded) < 12 else []
    )

    def look(code: int) -> _Look:
        if not code:
            return _Look.BLANK
        if code in coded:
            return _Look.FOREIGN if long_numbers == [code] and counts[code] == 1 else _Look.ANSWER
        if code in recurring and not mostly_coded:
            is_name_again = code == top and counts[code] <= _MOST_HEADER_ROWS
            return _Look.ANSWER if len(recurring) > 1 and not is_name_again else _Look.TICK
        return _Look.FOREIGN if regular else _Look.FREE_TEXT

    by_code = {code: look(code) for code in set(cells.codes[rows.start : rows.stop].tolist())}
    return [by_code[code] for code in cells.codes[rows.start : rows.stop].tolist()]


def _is_coded(cells: Cells, code: int, *, is_top: bool) -> bool:
    """Whether a value is a number or a stock answer, which no header would be; but "y" may head a column."""
    if code >= len(cells.texts):
        return True
    text = cells.texts[code]
    return bool(_NUMERIC.fullmatch(text)) or (is_stock(text) and (len(text) > 1 or not is_top))


def _is_data(row: tuple[_Look, ...]) -> bool:
    return row.count(_Look.ANSWER) > row.count(_Look.FOREIGN)


def _main_row(looks: list[tuple[_Look, ...]]) -> int:
    """The first row that is about as full as any; if that is a respondent, the last row before them."""
    filled = [len(row) - row.count(_Look.BLANK) for row in looks]
    row = next(row for row, count in enumerate(filled) if count >= 0.8 * max(filled))
    while row >= 0 and (_is_data(looks[row]) or not filled[row]):
        row -= 1
    if row < 0 or filled[row] < min(2, max(filled)):
        raise InputError(
            "No row of column names was found above the answers. Add one, or say which row is the header."
        )
    return row


def _continues(above: tuple[_Look, ...], row: tuple[_Look, ...]) -> bool:
    foreign, answers = row.count(_Look.FOREIGN), row.count(_Look.ANSWER)
    if foreign >= 2 and foreign > 4 * answers and foreign >= row.count(_Look.FREE_TEXT):
        return True
    under_gaps = [
        own for over, own in zip(above, row, strict=True) if over is _Look.BLANK and own is not _Look.BLANK
    ]
    return not answers and bool(under_gaps) and _Look.FREE_TEXT not in under_gaps


def _leads(grid: Grid, header: int) -> bool:
    """Whether the row over a header holds its questions. A title would sit at the left edge."""
    above, own = grid.row(header - 1), grid.row(header)
    filled = [column for column, text in enumerate(above) if text]
    edge = next(column for column, texts in enumerate(zip(above, own, strict=True)) if any(texts))
    if any(not own[column] or _FILLER.fullmatch(own[column]) for column in filled):
        return len(filled) > 1
    if len(filled) == 1:
        return (
            filled[0] > edge
            and bool(names.MEDIA.search(names.plain(above[filled[0]])))
            and "?" in above[filled[0]]
        )
    return bool(filled) and filled[-1] - edge >= len(filled)


def frame_under(grid: Grid, header: Header) -> Frame:
    """Every row under the header, and every column that has a name or a value."""
    start = header.row - 1 + header.rows if header.rows else 0
    if start >= grid.height:
        raise InputError(
            "There are column names but no answers under them. Choose the file or sheet with the data."
        )
    headings = grid.headings or _headings([grid.row(row) for row in range(header.row - 1, start)])
    fields = [
        _field(heading, cells.take(slice(start, None)), position)
        for position, (heading, cells) in enumerate(zip(headings, grid.columns, strict=True))
    ]
    kept = [field for field in fields if field.named or field.cells.distinct > 1]
    return Frame(with_unique_names(kept), np.arange(start + 1, grid.height + 1))


def _headings(rows: list[list[str]]) -> tuple[Heading, ...]:
    rows = [["" if _FILLER.fullmatch(text) else text for text in row] for row in rows]
    rows = [row for row in rows if any(row)] or rows[:1]
    used = [column for column, texts in enumerate(zip(*rows, strict=True)) if any(texts)]
    top = [rows[0][column] for column in used]
    codes = rows.pop(0) if len(rows) == 1 or (all(top) and len(set(top)) == len(top)) else [""] * len(rows[0])
    headings, question = [], ""
    for code, *texts in zip(codes, *rows, strict=True):
        *over, option = texts or [""]
        above = next((text for text in reversed(over) if text), "")
        label = option or above
        if not (label or code):  # A spacer column does not end the block that it stands in.
            headings.append(Heading(""))
            continue
        question = (above or question) if option else ""
        if code and not (names.CODE.fullmatch(code) or question or names.split_option(label)[0]):
            code, label = label, code
        headings.append(Heading(code, label, question))
    return tuple(headings)


def _field(heading: Heading, cells: Cells, position: int) -> Field:
    code, label, asked = (
        "" if _FILLER.fullmatch(text) else " ".join(text.split())
        for text in (heading.name, heading.label, heading.question)
    )
    whole = label or code or asked
    question, option = names.split_option(whole)
    name = option or f"Column {column_letters(position)}"
    role = Role.WEIGHT if heading.is_weight else None
    question = question or (asked if asked != whole else "")
    field = Field(name, cells, name, question, (code, whole), role, ticked=heading.ticked, named=bool(option))
    if (
        names.CODE.fullmatch(name)
        and "_" in name
        and field.sole_label
        and meaning_of(field.sole_label).sense is Sense.UNKNOWN
    ):
        return replace(field, name=field.sole_label, option=field.sole_label, question=names.prefix_of(name))
    return field


def with_unique_names(fields: list[Field]) -> tuple[Field, ...]:
    """An option that comes again under another question takes that question's name too."""
    first: dict[str, str] = {}
    wanted = [
        field.name
        if first.setdefault(field.name, field.question) == field.question or not field.question
        else f"{field.question}: {field.name}"
        for field in fields
    ]
    return tuple(
        field if name == field.name else replace(field, name=name)
        for field, name in zip(fields, names.told_apart(wanted), strict=True)
    )
