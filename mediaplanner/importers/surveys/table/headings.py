"""One name for each column, from the rows of the header."""

from collections import Counter
from dataclasses import replace

import numpy as np

from mediaplanner.domain.errors import InputError
from mediaplanner.domain.recipe import ColumnRole
from mediaplanner.importers.sheets import CodedColumn, ColumnHeading, SheetGrid
from mediaplanner.importers.sheets.grid import column_letters
from mediaplanner.importers.surveys.language import names
from mediaplanner.importers.surveys.language.answers import AnswerKind, is_own_word, meaning_of
from mediaplanner.importers.surveys.language.options import split_option, split_options
from mediaplanner.importers.surveys.table.fields import MISSING_CODES, FieldTable, SurveyField
from mediaplanner.importers.surveys.table.header import FILLER, HeaderRows

NO_ANSWERS = "There are column names but no answers under them. Choose the file or sheet with the data."


def frame_under(grid: SheetGrid, header: HeaderRows) -> FieldTable:
    """Build the table of every row under the header, and every column with a name or a value."""
    start = header.row - 1 + header.rows if header.rows else 0
    if start >= grid.height:
        raise InputError(NO_ANSWERS)
    headings = grid.headings or _headings([grid.row(row) for row in range(header.row - 1, start)])
    tidy = [
        replace(h, name=_tidy(h.name), label=_tidy(h.label), question=_tidy(h.question)) for h in headings
    ]
    parts = split_options([heading.label or heading.name or heading.question for heading in tidy])
    under = (cells.take(slice(start, None)) for cells in grid.columns)
    fields = [_field(tidy[at], *parts[at], cells, at) for at, cells in enumerate(under)]
    repeated = {name for name, count in Counter(field.name for field in fields).items() if count > 1}
    kept = [_named_by_answer(f, f.name in repeated) for f in fields if f.named or f.cells.distinct > 1]
    return FieldTable(with_unique_names(kept), np.arange(start + 1, grid.height + 1))


def _headings(rows: list[list[str]]) -> tuple[ColumnHeading, ...]:
    rows = [["" if FILLER.fullmatch(text) else text for text in row] for row in rows]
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
            headings.append(ColumnHeading(""))
            continue
        question = (above or question) if option else ""
        if code and not (names.CODE.fullmatch(code) or question or split_option(label)[0]):
            code, label = label, code
        headings.append(ColumnHeading(code, label, question))
    return tuple(headings)


def _tidy(text: str) -> str:
    return "" if FILLER.fullmatch(text) else " ".join(text.split())


def _field(
    heading: ColumnHeading, question: str, option: str, cells: CodedColumn, position: int
) -> SurveyField:
    code, asked = heading.name, heading.question
    whole = heading.label or code or asked
    name = option or f"Column {column_letters(position)}"
    role = ColumnRole.WEIGHT if heading.is_weight else None
    question = question or (asked if asked != whole else "")
    return SurveyField(
        name,
        _without_missing(cells, heading.missing),
        name,
        question,
        (code, whole),
        role,
        ticked=heading.ticked,
        named=bool(option),
        position=position,
        is_derived=heading.is_derived,
    )


def _named_by_answer(field: SurveyField, is_repeated: bool) -> SurveyField:
    """Name a column that has one answer: by that, if its heading is only a code or its block's question."""
    title, _, last = field.name.rpartition(" - ")
    if title and meaning_of(last).kind is AnswerKind.YES_NO and field.cells.texts[1:] == (last,):
        is_yes = meaning_of(last).value  # A grid with a column for each title's yes, and one for its no.
        return replace(field, name=title, option=title) if is_yes else replace(field, role=ColumnRole.IGNORE)
    is_code = "_" in field.name and names.CODE.fullmatch(field.name)
    if not (is_code or (is_repeated and not field.question)) or field.answers.distinct != 2:
        return field
    label, number = field.answers.label(1), float(field.numbers[1])
    if not (field.answers.counts[0] and (field.sole_label or field.captioned[1]) and is_own_word(label)):
        return field
    question = names.prefix_of(field.name) if is_code else field.name
    role = ColumnRole.IGNORE if number in MISSING_CODES else field.role
    ticked = field.ticked if field.sole_label else number
    return replace(field, name=label, option=label, question=question, ticked=ticked, role=role)


def _without_missing(cells: CodedColumn, missing: frozenset[str]) -> CodedColumn:
    """Blank the answers that the file declares missing. "Not asked" stays, since it can leave the base."""
    if not missing:
        return cells
    new = {label: label * (meaning_of(label).kind is AnswerKind.NOT_ASKED) for label in missing}
    return cells.relabelled(new)


def with_unique_names(fields: list[SurveyField]) -> tuple[SurveyField, ...]:
    """Make names unique. An option that comes again under another question takes that too."""
    first: dict[str, str] = {}
    wanted = [
        field.name
        if first.setdefault(field.name, field.question) == field.question or not field.question
        else f"{field.question}: {field.name}"
        for field in fields
    ]
    return tuple(
        field if name == field.name else replace(field, name=name)
        for field, name in zip(fields, names.unique_names(wanted), strict=True)
    )
