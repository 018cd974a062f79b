"""Recognising a file with a row for each respondent and vehicle."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mediaplanner.domain.arrays import Bools, Ints
from mediaplanner.domain.recipe import Recipe
from mediaplanner.importers.sheets import CodedColumn
from mediaplanner.importers.surveys.columns.name_patterns import FieldFinder
from mediaplanner.importers.surveys.columns.title_lists import MOST_TITLES, joins_titles
from mediaplanner.importers.surveys.language import names
from mediaplanner.importers.surveys.table.fields import ColumnShape, FieldTable, SurveyField

_TITLE = re.compile(
    r"(media )?(vehicle|title|item|magazine|publication|(news)?paper"
    r"|programme|program|show|channel|station|site|website"
    r"|medium|media|outlet|variable|question)s?( name| title| id| code| read)?"
)
PERIOD = re.compile(r"(period|wave|week|month|day|date|issue)( no| number| date)?")
_MOST_VALUES = 4
_MOST_MEMBERS = 20
_MEMBER = re.compile(r"(person|member)( ?(id|no|nr|num|number))?")
_VALUE = re.compile(r"value|answer|response|reader|exposed|exposure|count|p|seen|reading|readership")


def with_person_ids(frame: FieldTable) -> FieldTable:
    """Where a household's id is followed by its members' numbers, make those an id of each person."""
    home, member = (*frame.fields, *frame.fields)[:2]
    is_number = (
        member.is_called(_MEMBER) and member.is_id and not (member.rule.role or member.answers.texts[1:])
    )
    if not (is_number and member.cells.distinct < _MOST_MEMBERS < home.cells.distinct <= len(frame.rows)):
        return frame
    pairs = home.cells.codes.astype(np.int64) * member.cells.distinct + member.cells.codes
    distinct, codes = np.unique(pairs, return_inverse=True)
    homes, members = np.divmod(distinct, member.cells.distinct)
    texts = map("/".join, zip(home.cells.labels_of(homes), member.cells.labels_of(members), strict=True))
    return FieldTable(
        (home, replace(member, cells=CodedColumn.of(texts, codes)), *frame.fields[2:]), frame.rows
    )


def pivot_keys(frame: FieldTable, recipe: Recipe) -> tuple[SurveyField, SurveyField] | None:
    """Find the respondent and title columns, if respondents have several rows that differ in title."""
    finder = FieldFinder(frame.fields)
    ids = [f for f in frame.fields if f.is_id and not f.is_called(_TITLE)]
    ids = ids[1:] if ids[1:] and ids[1] is frame.fields[1] and ids[1].is_called(_MEMBER) else ids
    person = finder.one(recipe.respondent) if recipe.respondent else (ids or frame.fields)[0]
    if recipe.title:
        return person, finder.one(recipe.title)
    others = [field for field in frame.fields if field is not person]
    readings = [field for field in others if field.shape is not ColumnShape.OTHER]
    titles = [f for f in others if f.is_called(_TITLE) and f.shape is not ColumnShape.YES_NO]
    # Of a medium, a title and its code, the title has the most values, and has them in words.
    titles.sort(key=lambda field: (-field.answers.distinct, -len(field.answers.texts)))
    if len(frame.fields) <= 6 and ids and len(readings) <= 2:
        worded = (field for field in others if field not in readings and len(field.answers.texts) > 2)
        titles += [field for field in worded if not field.is_called(names.DEMOGRAPHIC)]
    titles = [title for title in titles if not joins_titles(title.answers.texts[1:MOST_TITLES], "[,;|]")]
    if ids and titles and _answers_only_for(titles[0], readings):
        return person, titles[0]
    if not titles or person.answers.distinct - 1 > 0.95 * len(frame.rows):
        return None
    has_periods = any(is_period(field) for field in others)
    if not (ids or recipe.respondent or _could_be_id(person, titles[0], has_periods)):
        return None
    if not (has_periods or recipe.respondent) and is_household(person, others):
        return None
    if sum(varies(person, field) for field in readings) > _MOST_VALUES:
        return None  # The members of a household, each with a row of their own.
    return next(((person, title) for title in titles if varies(person, title)), None)


def varies(key: SurveyField, field: SurveyField) -> bool:
    """Whether any rows that share a `key` have different answers."""
    return bool(clashes(key.answers.codes, field.answers.codes).any())


def is_period(field: SurveyField) -> bool:
    """Whether a column is called a day, a week or the like, by the file or by the planner."""
    return bool(PERIOD.fullmatch(names.plain(field.rule.name or field.option)))


def is_answer_to_title(field: SurveyField) -> bool:
    """Whether a column's name, such as "Read" or "Issues out of 4", means nothing without a title."""
    return field.is_called(_VALUE) or names.is_marker(field.words)


def _answers_only_for(title: SurveyField, readings: list[SurveyField]) -> bool:
    """Whether the other columns answer for the row's title, and none is a vehicle by its own name."""
    answers = list(filter(is_answer_to_title, readings))
    rest = [field for field in readings if field not in (title, *answers)]
    are_known = all(field.is_called(*names.OWN_MEANINGS, PERIOD, names.WEIGHT) for field in rest)
    return title.is_called(_TITLE) and (bool(answers) or title.answers.distinct == 2) and are_known


def is_household(person: SurveyField, others: Sequence[SurveyField]) -> bool:
    """Whether rows that share an id are different people, since their sex or age often differs."""
    traits = (field.answers.codes for field in others if field.words in ("sex", "gender", "age"))
    return any(clashes(person.answers.codes, codes).mean() > 0.1 for codes in traits)


def _could_be_id(person: SurveyField, title: SurveyField, has_periods: bool) -> bool:
    """Whether an unnamed first column acts as an id: each value has a title once in each period."""
    if person.is_called(names.DEMOGRAPHIC, names.WEIGHT) or person.shape is ColumnShape.YES_NO:
        return False
    pairs = person.answers.codes.astype(np.int64) * title.answers.distinct + title.answers.codes
    return has_periods or len(np.unique(pairs)) > 0.9 * len(pairs)


def one_per(keys: Ints, codes: Ints) -> Ints:
    """Choose a code for each key from its rows, blank only if it has no other."""
    chosen = np.zeros(int(keys.max()) + 1, dtype=codes.dtype)
    chosen[keys[codes != 0]] = codes[codes != 0]
    return chosen


def clashes(keys: Ints, codes: Ints) -> Bools:
    """Mark the rows whose answer differs from the one chosen for their key."""
    differs: Bools = (codes != 0) & (codes != one_per(keys, codes)[keys])
    return differs
