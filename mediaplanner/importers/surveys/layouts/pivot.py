"""From a row for each respondent and vehicle to a row for each respondent."""

from dataclasses import replace
from itertools import chain

import numpy as np

from mediaplanner.domain.arrays import Bools, Ints
from mediaplanner.domain.errors import InputError
from mediaplanner.domain.phrases import counted
from mediaplanner.domain.recipe import MAX_ISSUES, Coding, ColumnRole, ColumnRule
from mediaplanner.importers.sheets import CodedColumn
from mediaplanner.importers.sheets.grid import check_size
from mediaplanner.importers.surveys.draft import SurveyDraft
from mediaplanner.importers.surveys.language import names
from mediaplanner.importers.surveys.layouts.long import (
    PERIOD,
    clashes,
    is_answer_to_title,
    is_period,
    one_per,
    pivot_keys,
)
from mediaplanner.importers.surveys.table.fields import ColumnShape, FieldTable, SurveyField
from mediaplanner.importers.surveys.table.headings import with_unique_names

_LONGEST_SCALE = 12


def pivot(draft: SurveyDraft) -> FieldTable:
    """Turn a row for each respondent and title into a row for each respondent, with a column per title."""
    frame, keys = draft.frame, pivot_keys(draft.frame, draft.recipe)
    draft.unpivoted = frame.fields
    if keys is None:
        message = "Choose the columns that name each row's respondent and vehicle."
        draft.ask_about_table(message, hint='They are "respondent" and "title" in a recipe.')
        return frame
    person, title = keys
    draft.keys = person.name, title.name
    if not person.answers.codes.all():
        raise InputError(
            f"{frame.cell(person, int(person.answers.codes.argmin()))}. Give every row its respondent."
        )
    people = person.answers.codes.astype(np.int64) - 1
    _, first_rows = np.unique(people, return_index=True)
    check_size(len(first_rows), title.answers.distinct)
    own, values, periods, groups, spare = [], [], [], [], []
    for field in frame.fields:
        codes = field.answers.codes
        differs = clashes(people, codes)
        if field is title or (field.rule.role is ColumnRole.IGNORE and differs.any()):
            continue
        if _is_value(field, bool(differs.any()), people):
            values.append(field)
        elif not differs.any():
            own.append(replace(field, cells=replace(field.answers, codes=one_per(people, codes))))
        elif is_period(field):
            periods.append(field)
        elif field.is_called(names.WEIGHT) or field.name == draft.recipe.weight:
            cell = frame.cell(field, int(differs.argmax()))
            raise InputError(f"{cell}, but that respondent has another weight in another row.")
        elif not clashes(title.answers.codes, codes).any() and len(field.answers.texts) > 1:
            groups.append(field)
        else:
            spare.append(field)
    # A row with 0 minutes is no reader, so such a column is asked about and not left out.
    values = values or [field for field in spare if 0 in field.numbers or _is_volume(field)][:1]
    if not is_period(title) and all(map(_is_volume, values)):  # Visits and minutes have the same users.
        values, spare = values[:1], spare + values[1:]
    for field in (field for field in spare if field not in values):
        draft.notes.append(f'Left out: "{field.name}", which differs between the rows of one respondent.')
    vehicles = _vehicle_fields(draft, people, title, values, periods)
    if groups and not is_period(title):
        group_of = {name: groups[0].answers.text(rows[0]) for name, rows in _titles(title)}
        vehicles = [replace(field, group=group_of[field.option]) for field in vehicles]
    draft.notes.append(
        f'{counted(len(frame.rows), "row")}, one for each "{person.name}" and "{title.name}", were combined. '
        "Anybody with no row is missing from the base."
    )
    return FieldTable(with_unique_names(own + vehicles), frame.rows[first_rows])


def _vehicle_fields(
    draft: SurveyDraft,
    people: Ints,
    title: SurveyField,
    values: list[SurveyField],
    periods: list[SurveyField],
) -> list[SurveyField]:
    """Make a column for each vehicle: of counts over periods, of summed amounts, or of its rows' answers."""
    reading: list[tuple[str, Ints]]
    if is_period(title):  # A diary, with a column for each title.
        reading = [(field.name, np.flatnonzero(_is_read(draft, field))) for field in values]
        return _counts_over_periods(draft, people, title, reading)
    if periods:
        read = _is_read(draft, values[0]) if values else np.ones(len(people), dtype=bool)
        reading = [(name, rows[read[rows]]) for name, rows in _titles(title)]
        return _counts_over_periods(draft, people, periods[0], reading)
    if len(values) == 1 and _is_volume(values[0]):
        draft.notes.append(f'"{values[0].name}" is read as an amount: any above 0 is a user.')
        return _volumes(people, title, values[0])
    spread = [_spread(draft.frame, people, title, value, len(values) > 1) for value in values]
    return list(chain(*spread)) or _spread(draft.frame, people, title, None, False)


def _is_value(field: SurveyField, varies: bool, people: Ints) -> bool:
    """Whether a column records the reading of the row's title."""
    if field.is_called(PERIOD, names.WEIGHT, names.DEMOGRAPHIC):
        return False
    if is_answer_to_title(field) or names.marker_of(f"{field.words} x"):
        return True
    is_tick = field.answers.distinct == 2 and bool(clashes(people, field.answers.codes + 1).any())
    is_other = field.shape is ColumnShape.OTHER or field.is_called(names.OUTCOME_NAME)
    return (varies or is_tick) and not is_other


def _is_volume(field: SurveyField) -> bool:
    """Whether a column is named as visits, minutes or the like, and holds nothing but amounts."""
    is_plain = len(field.answers.texts) == 1 and field.answers.numbers.min(initial=0) >= 0
    is_named = field.rule.coding is Coding.VOLUME if field.is_explained else names.VOLUME.search(field.words)
    return is_plain and bool(is_named) and not field.answers.captions


def _volumes(people: Ints, title: SurveyField, value: SurveyField) -> list[SurveyField]:
    """Sum each respondent's amounts for each title, as over devices or sessions."""
    amounts = np.where(value.is_missing_code, 0, np.nan_to_num(value.numbers))[value.answers.codes]
    rule = ColumnRule(coding=Coding.VOLUME)
    fields = []
    for name, rows in _titles(title):
        sums = np.bincount(people[rows], amounts[rows], minlength=int(people.max()) + 1)
        cells = CodedColumn.encode(np.arange(len(sums)), (), sums.astype(float))
        field = SurveyField(name, cells, name, "", (value.name,), ColumnRole.VEHICLE, position=value.position)
        fields.append(replace(field, rule=rule, is_derived=True))
    return fields


def _titles(title: SurveyField) -> list[tuple[str, Ints]]:
    """List each title's name and rows, in the order of the names."""
    answers = title.answers
    rows = np.split(np.argsort(answers.codes, kind="stable"), np.cumsum(answers.counts)[:-1])
    codes = sorted(
        range(1, answers.distinct), key=lambda code: (code >= len(answers.texts), answers.value(code))
    )
    return [(answers.label(code), rows[code]) for code in codes]


def _spread(
    frame: FieldTable, people: Ints, title: SurveyField, value: SurveyField | None, several: bool
) -> list[SurveyField]:
    answers = value.answers if value else CodedColumn.of([1.0], np.zeros(len(people), dtype=np.int8))
    question = value.name if value and (several or names.issues_in(value.name)) else ""
    fields = []
    for name, rows in _titles(title):
        codes = np.zeros(int(people.max()) + 1, dtype=answers.codes.dtype)
        codes[people[rows]] = answers.codes[rows]
        differing = rows[codes[people[rows]] != answers.codes[rows]]
        if value and len(differing):
            raise InputError(
                f"{frame.cell(value, differing[0])}, but that respondent "
                f'has another answer for "{name}". Keep one.'
            )
        cells = replace(answers, codes=codes).take(slice(None))
        aliases, position = (value.name,) if value else (), (value or title).position
        fields.append(SurveyField(name, cells, name, question, aliases, position=position, is_derived=True))
    # Under "question" or "variable", the rows may be any questions, and roles are proposed as for columns.
    own = (names.DEMOGRAPHIC, names.WEIGHT)
    has_questions = any((f.is_categorical and f.answers.distinct > 2) or f.is_called(*own) for f in fields)
    has_readings = any(field.shape is not ColumnShape.OTHER for field in fields)
    is_mixed = has_questions and has_readings and not names.MEDIA.search(title.words)
    return fields if is_mixed else [replace(field, role=ColumnRole.VEHICLE) for field in fields]


def _is_read(draft: SurveyDraft, value: SurveyField) -> Bools:
    """Mark the rows of a panel that record reading. Asks unless the column is yes or no, or an amount."""
    is_amount = _is_volume(value) or value.answers.numbers.max(initial=0) > _LONGEST_SCALE
    if value.shape is not ColumnShape.YES_NO and not (is_amount and len(value.answers.texts) == 1):
        volume = draft.choice("Any amount above 0 is reading", [value], coding="volume")
        choices = [] if value.answers.texts[1:] else [volume]
        problem = ". With a row for each period, it must be yes or no, or an amount."
        draft.ask_at(value, 0, problem, *choices, draft.choice("Set it aside", [value], role="ignore"))
    return (value.meanings.values > 0)[value.answers.codes]


def _counts_over_periods(
    draft: SurveyDraft, people: Ints, period: SurveyField, reading: list[tuple[str, Ints]]
) -> list[SurveyField]:
    """Count, for a panel, the periods in which each respondent read each title, given the rows that did."""
    periods = period.answers.distinct - 1
    if periods > MAX_ISSUES:
        raise InputError(
            f'"{period.name}" has {periods:,} periods; the limit is {MAX_ISSUES}. Group them into weeks.'
        )
    fields, rule = [], ColumnRule(issues=periods)
    for name, rows in reading:
        occasions = np.unique(people[rows] * (periods + 1) + period.answers.codes[rows])
        counts = np.bincount(occasions // (periods + 1), minlength=int(people.max()) + 1)
        cells = CodedColumn.of([f"{k} of {periods}" for k in range(periods + 1)], counts).take(slice(None))
        fields.append(SurveyField(name, cells, name, role=ColumnRole.VEHICLE, rule=rule, is_derived=True))
    draft.notes.append(
        f'Reading is the number of the {periods} values of "{period.name}" in which a title was read.'
    )
    return fields
