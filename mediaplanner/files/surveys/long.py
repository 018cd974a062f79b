"""Files with a row for each respondent and vehicle, pivoted to a row for each respondent."""

import re
from dataclasses import replace
from itertools import chain

import numpy as np

from mediaplanner.domain.arrays import Ints
from mediaplanner.domain.errors import InputError, unknown
from mediaplanner.domain.recipe import MAX_ISSUES, Recipe, Role, Rule
from mediaplanner.domain.wording import counted
from mediaplanner.files.sheets import Cells
from mediaplanner.files.sheets.cells import check_size
from mediaplanner.files.surveys import names
from mediaplanner.files.surveys.draft import Doubt, Draft
from mediaplanner.files.surveys.fields import Field, Frame, Shape
from mediaplanner.files.surveys.header import with_unique_names
from mediaplanner.files.surveys.matching import Finder
from mediaplanner.files.surveys.titles import MOST_TITLES

TITLE = re.compile(
    r"(media )?(vehicle|title|item|magazine|publication|(news)?paper"
    r"|programme|program|show|channel|station|site|website"
    r"|medium|media|outlet|variable)s?( name| title| id| code| read)?"
)
_PERIOD = re.compile(r"(period|wave|week|month|day|date|issue)( no| number| date)?")
_MOST_VALUES = 4
_VALUE = re.compile(r"value|answer|response|reader|exposed|exposure|count|p")


def pivot_keys(frame: Frame, recipe: Recipe) -> tuple[Field, Field] | None:
    """The respondent and title columns, if respondents have several rows that differ in their title."""
    finder = Finder(frame.fields)
    for name in filter(None, (recipe.respondent, recipe.title)):
        if not finder.find(name):
            raise unknown("column", name, (field.name for field in frame.fields))
    ids = [
        field
        for field in frame.fields
        if names.ID.fullmatch(field.words) and not TITLE.fullmatch(field.words)
    ]
    person = finder.find(recipe.respondent)[0] if recipe.respondent else (ids or frame.fields)[0]
    if recipe.title:
        return person, finder.find(recipe.title)[0]
    others = [field for field in frame.fields if field is not person]
    titles = [field for field in others if TITLE.fullmatch(field.words) and field.shape is not Shape.YES_NO]
    if len(frame.fields) <= 6 and ids and sum(field.shape is not Shape.OTHER for field in others) <= 2:
        titles += [
            f
            for f in others
            if f.shape is Shape.OTHER
            and len(f.answers.texts) > 2
            and not names.DEMOGRAPHIC.fullmatch(f.words)
        ]
    titles = [title for title in titles if not _joins_titles(title)]
    if not titles or person.answers.distinct - 1 > 0.95 * len(frame.rows):
        return None
    has_periods = any(_PERIOD.fullmatch(field.words) for field in others)
    if not (ids or recipe.respondent or _could_be_id(person, titles[0], has_periods)):
        return None
    if not (has_periods or recipe.respondent) and _is_household(person, others):
        return None
    readings = (field for field in others if field.shape is not Shape.OTHER)
    if (
        sum(_clash(person.answers.codes, field.answers.codes) is not None for field in readings)
        > _MOST_VALUES
    ):
        return None  # The members of a household, each with a row of their own.
    return next(
        (
            (person, title)
            for title in titles
            if _clash(person.answers.codes, title.answers.codes) is not None
        ),
        None,
    )


def _joins_titles(title: Field) -> bool:
    """Whether cells such as "Vogue, Elle" list what other cells hold alone."""
    texts = set(title.answers.texts[1:MOST_TITLES])
    lists = ([part.strip() for part in re.split("[,;|]", text)] for text in texts)
    return any(len(parts) > 1 and texts.issuperset(parts) for parts in lists)


def _is_household(person: Field, others: list[Field]) -> bool:
    """Rows that share an id, but often not a sex or an age, are different people."""
    ids = person.answers.codes
    traits = (field.answers.codes for field in others if field.words in ("sex", "gender", "age"))
    return any(np.mean((codes != 0) & (codes != _one_per(ids, codes)[ids])) > 0.1 for codes in traits)


def _could_be_id(person: Field, title: Field, has_periods: bool) -> bool:
    """A first column with no such name must act as one: a respondent has a title once in each period."""
    if names.DEMOGRAPHIC.fullmatch(person.words) or names.WEIGHT.fullmatch(person.words):
        return False
    pairs = person.answers.codes.astype(np.int64) * title.answers.distinct + title.answers.codes
    return person.shape is not Shape.YES_NO and (has_periods or len(np.unique(pairs)) > 0.9 * len(pairs))


def _one_per(keys: Ints, codes: Ints) -> Ints:
    """For each key, a code that it has, blank only if it has no other."""
    chosen = np.zeros(int(keys.max()) + 1, dtype=codes.dtype)
    chosen[keys[codes != 0]] = codes[codes != 0]
    return chosen


def _clash(keys: Ints, codes: Ints) -> int | None:
    """A row whose answer differs from another with the same key."""
    differs = (codes != 0) & (codes != _one_per(keys, codes)[keys])
    return int(differs.argmax()) if differs.any() else None


def pivot(draft: Draft) -> Frame:
    frame, keys = draft.frame, pivot_keys(draft.frame, draft.recipe)
    draft.unpivoted = tuple(field.name for field in frame.fields)
    if keys is None:
        message = "Choose the columns that name each row's respondent and vehicle."
        draft.doubts.append(Doubt(message, script='recipe={"respondent": "id", "title": "magazine"}'))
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
    own, values, periods, groups = [], [], [], []
    for field in frame.fields:
        codes = field.answers.codes
        clash = _clash(people, codes)
        if field is title:
            continue
        if _is_value(field, clash is not None, people):
            values.append(field)
        elif clash is None:
            own.append(replace(field, cells=replace(field.answers, codes=_one_per(people, codes))))
        elif _PERIOD.fullmatch(field.words):
            periods.append(field)
        elif names.WEIGHT.fullmatch(field.words) or field.name == draft.recipe.weight:
            raise InputError(
                f"{frame.cell(field, clash)}, but that respondent has another weight in another row."
            )
        elif _clash(title.answers.codes, codes) is None and len(field.answers.texts) > 1:
            groups.append(field)
        else:
            draft.notes.append(f'Left out: "{field.name}", which differs between the rows of one respondent.')
    if periods:
        vehicles = _counts_over_periods(draft, people, title, periods[0], values)
    else:
        spread = [_spread(frame, people, title, value, len(values) > 1) for value in values]
        vehicles = list(chain(*spread)) or _spread(frame, people, title, None, False)
    draft.notes.append(
        f'{counted(len(frame.rows), "row")}, one for each "{person.name}" and "{title.name}", were combined. '
        "Anybody with no row is missing from the base."
    )
    return Frame(with_unique_names(own + _grouped(vehicles, title, groups)), frame.rows[first_rows])


def _is_value(field: Field, varies: bool, people: Ints) -> bool:
    """Whether a column records the reading of the row's title."""
    if (
        _PERIOD.fullmatch(field.words)
        or names.WEIGHT.fullmatch(field.words)
        or names.DEMOGRAPHIC.fullmatch(field.words)
    ):
        return False
    if (
        _VALUE.fullmatch(field.words)
        or names.marker_of(f"{field.words} x")
        or field.words in ("seen", "reading", "readership")
    ):
        return True
    is_tick = field.answers.distinct == 2 and _clash(people, field.answers.codes + 1) is not None
    return (
        (varies or is_tick)
        and field.shape is not Shape.OTHER
        and not names.OUTCOME_NAME.fullmatch(field.words)
    )


def _titles(title: Field) -> list[tuple[str, Ints]]:
    """Each title's name and rows, in the order of the names."""
    answers = title.answers
    rows = np.split(np.argsort(answers.codes, kind="stable"), np.cumsum(answers.counts)[:-1])
    codes = sorted(
        range(1, answers.distinct), key=lambda code: (code >= len(answers.texts), answers.value(code))
    )
    return [(answers.label(code), rows[code]) for code in codes]


def _spread(frame: Frame, people: Ints, title: Field, value: Field | None, several: bool) -> list[Field]:
    answers = value.answers if value else Cells.of([1.0], np.zeros(len(people), dtype=np.int8))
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
        fields.append(Field(name, cells, name, question, (value.name,) if value else (), Role.VEHICLE))
    return fields


def _counts_over_periods(
    draft: Draft, people: Ints, title: Field, period: Field, values: list[Field]
) -> list[Field]:
    """A panel: k is the number of periods in which the respondent read the title."""
    periods = period.answers.distinct - 1
    if periods > MAX_ISSUES:
        raise InputError(
            f'"{period.name}" has {periods:,} periods; the limit is {MAX_ISSUES}. Group them into weeks.'
        )
    read = np.ones(len(people), dtype=bool)
    for value in values[:1]:
        if value.shape is not Shape.YES_NO:
            raise InputError(
                f'With a row for each "{period.name}", "{value.name}" must be yes or no, or 1 or 0.'
            )
        read = (value.meanings.values == 1)[value.answers.codes]
    fields = []
    for name, rows in _titles(title):
        rows = rows[read[rows]]
        occasions = np.unique(people[rows] * (periods + 1) + period.answers.codes[rows])
        counts = np.bincount(occasions // (periods + 1), minlength=int(people.max()) + 1)
        cells = Cells.of([f"{k} of {periods}" for k in range(periods + 1)], counts).take(slice(None))
        fields.append(Field(name, cells, name, role=Role.VEHICLE, rule=Rule(issues=periods)))
    draft.notes.append(
        f'Reading is the number of the {periods} values of "{period.name}" in which a title was read.'
    )
    return fields


def _grouped(vehicles: list[Field], title: Field, groups: list[Field]) -> list[Field]:
    if not groups:
        return vehicles
    group_of = {name: groups[0].answers.text(rows[0]) for name, rows in _titles(title)}
    return [replace(field, group=group_of[field.option]) for field in vehicles]
