"""A table of cells: each row is a pattern of vehicles, with its base and its share with the outcome."""

import re
from dataclasses import replace

import numpy as np

from mediaplanner.domain.arrays import Floats
from mediaplanner.domain.errors import InputError
from mediaplanner.domain.published_tables import survey_from_cells
from mediaplanner.domain.recipe import Coding, ColumnRole
from mediaplanner.domain.survey import Survey
from mediaplanner.importers.review import Resolution
from mediaplanner.importers.sheets import parse_numbers
from mediaplanner.importers.surveys.columns.ambiguities import ask_about
from mediaplanner.importers.surveys.columns.name_patterns import FieldFinder
from mediaplanner.importers.surveys.columns.scales import read_scale
from mediaplanner.importers.surveys.draft import DraftColumn, SurveyDraft
from mediaplanner.importers.surveys.language import names
from mediaplanner.importers.surveys.table.fields import ColumnShape, FieldTable, SurveyField

_BASE = re.compile(r"(cell |sample )?(base|n|counts?|size|respondents|people|cases|total)( size| n)?")
_SHARE = re.compile(r"s ?i?|.*\b(share|proportion|rate|percent|pct)\b.*")
_DEFAULT_BASE = 1000


def _is_amount(field: SurveyField) -> bool:
    return field.shape is not ColumnShape.YES_NO and field.named and field.words not in ("cell", "no", "#")


def is_cells(frame: FieldTable) -> bool:
    """Whether the table is one of cells: yes/no patterns that never repeat, beside a base or a share."""
    patterns = [field for field in frame.fields if field.shape is ColumnShape.YES_NO]
    rest = [field for field in frame.fields if _is_amount(field)]
    of_people = any(field.is_id or field.is_called(names.WEIGHT) for field in rest)
    if not patterns or not 0 < len(rest) <= 3 or of_people:
        return False
    is_named = any(field.is_called(_BASE, _SHARE) for field in rest)
    if not (is_named and all(len(field.answers.numbers) for field in rest)):
        return False
    codes = np.column_stack([field.answers.codes for field in patterns])
    return len(np.unique(codes, axis=0)) == len(codes)


def survey_of_cells(draft: SurveyDraft, name: str) -> Survey | None:
    """Build a survey from cells. The outcome is a share, a count or one more yes/no column."""
    draft.columns = _cell_columns(draft)
    causes, outcomes, shares = map(draft.having, (ColumnRole.VEHICLE, ColumnRole.OUTCOME, ColumnRole.SHARE))
    for column in causes + outcomes:
        column.scale = read_scale(column.field, Coding.YES_NO)
        column.vehicle = column.name if column in causes else ""
    ask_about(draft, causes + outcomes)
    if not causes or not (shares or outcomes):
        draft.ask_about_table(
            "A table of cells needs vehicles, and a share or an outcome. Set the columns' roles."
        )
    bases = _bases(draft)
    if draft.ambiguities:
        return None
    outcome = (shares or outcomes)[0]
    values = _shares(draft, outcome, bases) if shares else _ticks(outcome)
    survey = survey_from_cells(name, {c.name: _ticks(c) > 0 for c in causes}, bases, outcome.name, values)
    if not len(survey.weights):
        raise InputError("Every cell has a base of 0.")
    media = tuple(replace(survey.by_id[cause.name], repeat=cause.field.rule.repeat) for cause in causes)
    return replace(survey, media=media, universe=draft.recipe.universe)


def _ticks(column: DraftColumn) -> Floats:
    return np.nan_to_num(column.reading.values)[column.codes]


def _cell_columns(draft: SurveyDraft) -> list[DraftColumn]:
    fields, recipe = draft.frame.fields, draft.recipe
    finder = FieldFinder(fields)
    base = next((f for f in fields if f.is_called(_BASE) or f.name == recipe.weight), None)
    amounts = [f for f in fields if f is not base and _is_amount(f)]
    shares = [field for field in amounts if field.is_called(_SHARE)][:1] or amounts[-1:]
    patterns = [f for f in fields if f.shape is ColumnShape.YES_NO and f is not base]
    causes = finder.all(recipe.vehicles) if recipe.vehicles else {field.name for field in patterns}
    spare = [f for f in patterns if f.name in finder.all(recipe.outcomes or ()) or f.name not in causes]
    likely = spare or [f for f in patterns if f.is_called(names.OUTCOME_NAME)] or patterns[-1:]
    roles = dict.fromkeys(causes, ColumnRole.VEHICLE) | ({base.name: ColumnRole.BASE} if base else {})
    roles |= {f.name: ColumnRole.SHARE if shares else ColumnRole.OUTCOME for f in shares or likely[:1]}
    return [DraftColumn(f, f.rule.role or roles.get(f.name, ColumnRole.IGNORE), "") for f in fields]


def _amounts(draft: SurveyDraft, column: DraftColumn, needed: Floats | None = None) -> Floats:
    """Read a column's numbers, which must be 0 or more wherever `needed` is above 0."""
    field, is_base = column.field, column.role is ColumnRole.BASE
    values = parse_numbers(field.cells, decimal=field.rule.decimal, money=is_base).values
    bad = ~(values >= 0) & (True if needed is None else needed > 0)
    if bad.any():
        raise InputError(f"{draft.frame.cell(field, int(bad.argmax()))}. It must be a number of 0 or more.")
    return np.nan_to_num(values)


def _bases(draft: SurveyDraft) -> Floats:
    if columns := draft.having(ColumnRole.BASE):
        return _amounts(draft, columns[0])
    if draft.recipe.cell_base:
        draft.notes.append(
            f"The table gives no bases. Each cell is taken as {draft.recipe.cell_base:,} people."
        )
    else:
        equal = Resolution(f"Take {_DEFAULT_BASE:,} for each", {"cell_base": _DEFAULT_BASE})
        message = (
            "This is a table of cells, but no column gives their bases. How many people does each stand for?"
        )
        draft.ask_about_table(message, equal)
    return np.full(len(draft.frame.rows), float(draft.recipe.cell_base or 0))


def _shares(draft: SurveyDraft, column: DraftColumn, bases: Floats) -> Floats:
    values = _amounts(draft, column, bases)
    if values.max() > 1:
        in_percent = "%" in column.name or column.field.is_called(_SHARE)
        values = values / (100 if in_percent else np.maximum(bases, 1e-300))
        draft.notes.append(
            f'"{column.name}" is read as {"a percentage of" if in_percent else "a count within"} each cell.'
        )
    if values.max() > 1:
        raise InputError(
            f"{draft.frame.cell(column.field, int(values.argmax()))}, which is more than its whole cell."
        )
    return values
