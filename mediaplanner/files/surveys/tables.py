"""Published tables, which have no respondents: cells with counts, and summaries with a row per vehicle."""

import re
from dataclasses import replace

import numpy as np

from mediaplanner.domain.arrays import Floats
from mediaplanner.domain.errors import InputError
from mediaplanner.domain.recipe import Coding, Role
from mediaplanner.domain.survey import Form, Measure, Survey
from mediaplanner.domain.tabulated import survey_from_cells, survey_from_summary
from mediaplanner.files.sheets import parse_numbers
from mediaplanner.files.surveys import names
from mediaplanner.files.surveys.asking import ask_about
from mediaplanner.files.surveys.draft import Choice, Column, Doubt, Draft, listed
from mediaplanner.files.surveys.fields import Field, Frame, Shape
from mediaplanner.files.surveys.matching import Finder
from mediaplanner.files.surveys.rows import TOTAL
from mediaplanner.files.surveys.scales import read_scale
from mediaplanner.files.surveys.words import fold

_BASE = re.compile(r"(cell |sample )?(base|n|counts?|size|respondents|people|cases|total)( size| n)?")
_SHARE = re.compile(r"s ?i?|.*\b(share|proportion|rate|percent|pct)\b.*")
_AUDIENCE = re.compile(
    r"(average issue |total )?(audience|readers|readership|reach|coverage|air|viewers|listeners|rating)\b.*"
)
_EVERYBODY = re.compile(r"(all )?(adults|women|men|people|respondents|population|universe|base)( \d.*)?|all")
_STAND_IN_BASE = 1000


def is_cells(frame: Frame) -> bool:
    """Yes/no columns whose patterns do not repeat, beside a base or a share."""
    patterns = [
        field for field in frame.fields if field.shape is Shape.YES_NO and not _BASE.fullmatch(field.words)
    ]
    rest = [
        field
        for field in frame.fields
        if field not in patterns and field.named and field.words not in ("cell", "no", "#")
    ]
    of_people = any(names.ID.fullmatch(field.words) or names.WEIGHT.fullmatch(field.words) for field in rest)
    if not patterns or not 0 < len(rest) <= 3 or of_people:
        return False
    if not any(_BASE.fullmatch(f.words) or _SHARE.fullmatch(f.words) for f in rest) or any(
        not len(f.answers.numbers) for f in rest
    ):
        return False
    codes = np.column_stack([field.answers.codes for field in patterns])
    return len(np.unique(codes, axis=0)) == len(codes)


def survey_of_cells(draft: Draft, name: str) -> Survey | None:
    """The outcome is a share of each cell, a count within it, or one more yes/no column."""
    draft.columns = _cell_columns(draft)
    causes, outcomes, shares = (draft.having(role) for role in (Role.VEHICLE, Role.OUTCOME, Role.SHARE))
    for column in causes + outcomes:
        column.scale = read_scale(column.field, Coding.YES_NO)
        column.vehicle = column.name if column in causes else ""
    ask_about(draft, causes + outcomes)
    if not causes or not (shares or outcomes):
        draft.doubts.append(
            Doubt("A table of cells needs vehicles, and a share or an outcome. Set the columns' roles.")
        )
    bases = _bases(draft)
    if draft.doubts:
        return None
    outcome = (shares or outcomes)[0]
    values = _shares(draft, outcome, bases) if shares else _ticks(outcome)
    survey = survey_from_cells(name, {c.name: _ticks(c) > 0 for c in causes}, bases, outcome.name, values)
    if survey.form is Form.CELLS and not len(survey.weights):
        raise InputError("Every cell has a base of 0.")
    return replace(survey, universe=draft.recipe.universe)


def _ticks(column: Column) -> Floats:
    assert column.scale is not None
    return np.nan_to_num(column.scale.values)[column.field.answers.codes]


def _cell_columns(draft: Draft) -> list[Column]:
    fields, recipe = draft.frame.fields, draft.recipe
    finder = Finder(fields)
    base = next(
        (field for field in fields if _BASE.fullmatch(field.words) or field.name == recipe.weight), None
    )
    amounts = [
        f
        for f in fields
        if f is not base and f.shape is not Shape.YES_NO and f.named and f.words not in ("cell", "no", "#")
    ]
    share = next(
        (field for field in amounts if _SHARE.fullmatch(field.words)), amounts[-1] if amounts else None
    )
    patterns = [field for field in fields if field.shape is Shape.YES_NO and field not in (base, share)]
    causes = finder.all(recipe.vehicles) if recipe.vehicles else {field.name for field in patterns}
    spare = [
        field
        for field in patterns
        if field.name in finder.all(recipe.outcomes or ()) or field.name not in causes
    ]
    likely = (
        spare or [field for field in patterns if names.OUTCOME_NAME.fullmatch(field.words)] or patterns[-1:]
    )
    roles = dict.fromkeys(causes, Role.VEHICLE)
    roles |= {field.name: Role.OUTCOME for field in likely[:1] if share is None}
    roles |= {field.name: role for field, role in ((base, Role.BASE), (share, Role.SHARE)) if field}
    return [Column(field, field.rule.role or roles.get(field.name, Role.IGNORE), "") for field in fields]


def _amounts(draft: Draft, column: Column, needed: Floats | None = None) -> Floats:
    """A column's numbers, which must be 0 or more wherever `needed` is above 0."""
    field = column.field
    values = parse_numbers(field.cells, decimal=field.rule.decimal, money=column.role is Role.BASE).values
    bad = ~(values >= 0) & (True if needed is None else needed > 0)
    if bad.any():
        raise InputError(f"{draft.frame.cell(field, int(bad.argmax()))}. It must be a number of 0 or more.")
    return np.nan_to_num(values)


def _bases(draft: Draft) -> Floats:
    if columns := draft.having(Role.BASE):
        return _amounts(draft, columns[0])
    if draft.recipe.cell_base:
        draft.notes.append(
            f"The table gives no bases. Each cell is taken as {draft.recipe.cell_base:,} people."
        )
    else:
        equal = Choice(f"Take {_STAND_IN_BASE:,} for each", replace(draft.recipe, cell_base=_STAND_IN_BASE))
        message = (
            "This is a table of cells, but no column gives their bases. How many people does each stand for?"
        )
        draft.doubts.append(Doubt(message, (equal,), f'recipe={{"cell_base": {_STAND_IN_BASE}}}'))
    return np.full(len(draft.frame.rows), float(draft.recipe.cell_base or 0))


def _shares(draft: Draft, column: Column, bases: Floats) -> Floats:
    values = _amounts(draft, column, bases)
    if values.max() > 1:
        in_percent = "%" in column.name or _SHARE.fullmatch(column.field.words)
        values = values / (100 if in_percent else np.maximum(bases, 1e-300))
        draft.notes.append(
            f'"{column.name}" is read as {"a percentage of" if in_percent else "a count within"} each cell.'
        )
    if values.max() > 1:
        raise InputError(
            f"{draft.frame.cell(column.field, int(values.argmax()))}, which is more than its whole cell."
        )
    return values


def _title_field(frame: Frame) -> Field | None:
    return next((field for field in frame.fields if len(field.answers.texts) > 0.7 * len(frame.rows)), None)


def is_summary(frame: Frame) -> bool:
    """A column of names that do not repeat, and a column of audiences."""
    title = _title_field(frame) if len(frame.rows) <= 5000 else None
    if (
        title is None
        or names.ID.fullmatch(title.words)
        or any(field.shape is Shape.YES_NO for field in frame.fields)
    ):
        return False
    return any(_AUDIENCE.fullmatch(field.words) and len(field.answers.numbers) for field in frame.fields)


def survey_of_summary(draft: Draft, name: str) -> Survey | None:
    frame, title = draft.frame, _title_field(draft.frame)
    numeric = [
        field for field in frame.fields if field is not title and field.named and len(field.answers.numbers)
    ]
    roles = {field.name: Role.MEASURE for field in numeric if not names.ID.fullmatch(field.words)}
    if not any(field.rule.role is Role.AUDIENCE for field in frame.fields):
        roles |= {
            field.name: Role.AUDIENCE for field in [f for f in numeric if _AUDIENCE.fullmatch(f.words)][:1]
        }
    draft.columns = [
        Column(
            field,
            Role.TITLES if field is title else field.rule.role or roles.get(field.name, Role.IGNORE),
            "",
        )
        for field in frame.fields
    ]
    if title is None or not draft.having(Role.AUDIENCE):
        draft.doubts.append(
            Doubt("A summary table needs a column of vehicles and one of audiences. Set the columns' roles.")
        )
        return None
    audience = draft.having(Role.AUDIENCE)[0].field
    sizes, is_share = _audiences(audience)
    measures = {column.name: _published(column.field) for column in draft.having(Role.MEASURE)}
    rows, total = _vehicle_rows(draft, title, audience, sizes, list(measures.values()))
    draft.notes.append(
        f'The largest vehicle in "{audience.name}" is read as {np.max(sizes[rows]):{".2%" if is_share else ",.0f"}}.'
    )
    universe = draft.recipe.universe or (None if is_share else total)
    if not is_share and universe is None:
        message = f'"{audience.name}" counts people, and no row gives the total. Give the universe.'
        draft.doubts.append(Doubt(message, script="universe="))
        return None
    shares = sizes if is_share or universe is None else sizes / (total or universe)
    titles = names.told_apart(title.answers.text(row) for row in rows)
    published = [Measure(heading, values[rows]) for heading, values in measures.items()]
    return survey_from_summary(
        name, dict(zip(titles, shares[rows].tolist(), strict=True)), universe, published
    )


def _published(field: Field) -> Floats:
    """Published tables round to whole thousands, so 30,344 is not a decimal unless another cell says so."""
    return parse_numbers(field.cells, decimal=field.rule.decimal, money=True).values


def _audiences(field: Field) -> tuple[Floats, bool]:
    """Numbers of people or, if the second value is true, shares."""
    values, heading = _published(field), fold(f"{field.question} {field.name}")
    if re.search(r"\b1?[,.']?000s?\b|thousand", heading):
        return values * 1e3, False
    if re.search(r"million|\bmn?\b|\bmio\b", heading):
        return values * 1e6, False
    if any("%" in text for text in field.cells.texts) or np.nanmax(values) <= 1:
        return values, True
    is_percent = bool(re.search(r"%|percent|pct|rating|coverage", heading)) and np.nanmax(values) <= 100
    return (values / 100, True) if is_percent else (values, False)


def _vehicle_rows(
    draft: Draft, title: Field, audience: Field, sizes: Floats, measures: list[Floats]
) -> tuple[list[int], float | None]:
    """The rows that are vehicles, and the audience of the row that is everybody."""
    stated = np.sum([~np.isnan(values) for values in measures], axis=0) if measures else np.zeros(len(sizes))
    rows, total, skipped = [], None, []
    bad = parse_numbers(audience.cells, money=True).bad
    for row in np.flatnonzero(
        (title.answers.codes > 0) & (title.answers.codes < len(title.answers.texts))
    ).tolist():
        label = title.answers.text(row)
        if bad[row]:
            raise InputError(f"{draft.frame.cell(audience, row)}, which is not a number.")
        if TOTAL.fullmatch(fold(label)) or _EVERYBODY.fullmatch(fold(label)):
            is_sum = np.isclose(sizes[row], sizes[rows].sum(), rtol=1e-3)
            total = float(sizes[row]) if sizes[row] == np.nanmax(sizes) and not is_sum else total
        elif np.isnan(sizes[row]) or (not stated[row] and np.median(stated) > 1):
            skipped.append(f'"{label[:40]}"')
        else:
            rows.append(row)
    if skipped:
        draft.notes.append(f"Not taken for vehicles, as they lack the table's figures: {listed(skipped)}.")
    if not rows:
        raise InputError(f'No row has both a name and a number under "{audience.name}".')
    return rows, total
