"""Reading a block of columns on one scale: yes or no, k of F issues, probabilities or frequency labels."""

from collections.abc import Sequence

import numpy as np

from mediaplanner.domain.arrays import Bools, Floats
from mediaplanner.domain.recipe import Coding
from mediaplanner.importers.surveys.columns.issues import block_issues, stated_issues
from mediaplanner.importers.surveys.draft import AnswerScale
from mediaplanner.importers.surveys.language import names
from mediaplanner.importers.surveys.language.answers import AnswerKind, fold
from mediaplanner.importers.surveys.table.fields import ColumnShape, SurveyField

# A column of 0 and 1 among counts may be a small title's counts, if its readers are under a tenth of the
# respondents. That number is held within these bounds.
_FEW_READERS = (8, 25)
_SEEN_AND_NOT_TICKED = -99  # As Qualtrics has it, beside a blank for an option that was never shown.


def block_scales(fields: Sequence[SurveyField], are_last_issue: bool) -> list[AnswerScale]:
    """Choose a coding for each column of a block, and read its answers by it."""
    shapes = [field.shape for field in fields]
    # Columns that the planner has singled out as counts say nothing about the others.
    counted = sum(f.shape in (ColumnShape.COUNT, ColumnShape.SCALE) and not f.rule.issues for f in fields)
    counts_lead = counted >= max(shapes.count(ColumnShape.YES_NO) / 2, 1)
    grades = len(set().union(*map(_grades, fields)))
    codings = {
        f: Coding.YES_NO if are_last_issue else _coding(f, shapes, counts_lead, grades) for f in fields
    }
    issues = block_issues([field for field in fields if codings[field] in (Coding.ISSUES, Coding.LABELS)])
    return [read_scale(f, codings[f], issues.get(f), one_two=ColumnShape.ONE_TWO in shapes) for f in fields]


def _coding(field: SurveyField, shapes: list[ColumnShape], counts_lead: bool, grades: int) -> Coding:
    rule, shape = field.rule, field.shape
    given = [answer.value for answer in rule.answers if answer.value is not None]
    in_words = field.holds(AnswerKind.YES_NO)
    is_graded = grades > 1 and bool(_grades(field)) and not given
    if rule.coding:
        return rule.coding
    if set(given) == {0, 1} and not field.meanings.out_of and all(_given_key(field, c) for c in field.said):
        return Coding.YES_NO
    if any(0 < value < 1 for value in given) or is_graded or shape is ColumnShape.SCALE:
        return Coding.LABELS
    if shape is ColumnShape.FRACTION:
        return Coding.PROBABILITY
    if shape is ColumnShape.COUNT or (rule.issues and not in_words) or any(value > 1 for value in given):
        return Coding.ISSUES
    if not in_words and shapes.count(ColumnShape.FRACTION) > len(shapes) / 2:
        return Coding.PROBABILITY
    is_asked = names.ABOUT_FREQUENCY.search(names.plain(field.question))
    is_marked = is_asked or names.marker_of(field.option) == "frequency"
    stated = stated_issues(field)
    if in_words or not (counts_lead or stated):
        return Coding.YES_NO
    counts, numeric = field.answers.counts, field.meanings.are(AnswerKind.NUMBER)
    readers = counts[numeric & (field.meanings.values > 0)].sum()
    is_small = readers < np.clip(len(field.answers) / 10, *_FEW_READERS)
    is_count = counts[0] > 0 if shape is ColumnShape.ONE_TWO else is_small or 2 in field.numbers
    if is_marked or is_count or stated:
        return Coding.LABELS if ColumnShape.SCALE in shapes else Coding.ISSUES
    return Coding.YES_NO


def _grades(field: SurveyField) -> set[float]:
    """Collect the probabilities in answers such as "Yes, sometimes" and "Yes, always"."""
    tops = field.meanings.tops[field.meanings.are(AnswerKind.YES_NO)]
    return set(tops[tops > 0].tolist())


def read_scale(
    field: SurveyField, coding: Coding, issues: int | None = None, one_two: bool = False
) -> AnswerScale:
    """Give each answer its value. With `one_two` the block is coded 1 and 2, so 1 need not be yes."""
    meanings, answers = field.meanings, field.answers
    values = _proposed_values(field, coding, issues)
    given = field.given
    is_tick = 0 in answers.numbers or (answers.counts[0] > len(answers) / 2 and 2 not in answers.numbers)
    is_in_doubt = field.shape is ColumnShape.ONE_TWO or (one_two and not is_tick) or given.get("1", 1) != 1
    if coding is Coding.VOLUME:
        coding = Coding.YES_NO
    elif coding is Coding.YES_NO and is_in_doubt and field.rule.coding is not Coding.VOLUME:
        values[meanings.are(AnswerKind.NUMBER)] = np.nan
    if coding is Coding.YES_NO and answers.counts[0] and 0 not in values:
        values[field.numbers == _SEEN_AND_NOT_TICKED] = 0
    no, yes = (fold(answers.captions.get(code, "")) for code in (0.0, 1.0))
    if coding is Coding.YES_NO and no and no in yes and field.is_categorical:
        values[:] = np.nan  # 1 has the longer label, as "Not read" is beside "Read" in any language.
    unknown = np.isnan(values) & (meanings.kinds >= AnswerKind.YES_NO)
    not_asked = meanings.are(AnswerKind.NOT_ASKED)
    for code in range(answers.distinct) if given else ():
        if key := _given_key(field, code):
            value = given[key]
            values[code], unknown[code] = np.nan if value is None else value, False
            not_asked[code] &= value is None
    unknown |= ~np.isnan(values) & ~_fits(values, coding, issues)
    values[unknown] = np.nan
    if coding is Coding.ISSUES and issues is None and not unknown.any():
        coding = Coding.YES_NO  # Nobody read it, so the number of issues does not matter.
    unknown &= answers.counts > 0
    return AnswerScale(coding, issues if coding is Coding.ISSUES else None, values, unknown, not_asked)


def _given_key(field: SurveyField, code: int) -> str:
    """Find the label or number under which the planner gave this answer a meaning.

    Where a label is another answer's code, labels are meant if the planner has used nothing else.
    """
    keys = f"{field.numbers[code]:.15g}", fold(field.answers.label(code))
    if labels := set(map(fold, field.answers.captions.values())):
        keys = keys[::-1] if labels >= field.given.keys() else keys
    return next((key for key in keys if key in field.given), "")


def _proposed_values(field: SurveyField, coding: Coding, issues: int | None) -> Floats:
    meanings = field.meanings
    values, numeric = meanings.values, meanings.are(AnswerKind.NUMBER)
    none = meanings.are(AnswerKind.YES_NO, AnswerKind.NUMBER, AnswerKind.FREQUENCY) & (values == 0)
    proposed = np.full(len(values), np.nan)
    if coding is Coding.YES_NO:
        proposed = np.where(meanings.are(AnswerKind.YES_NO, AnswerKind.NUMBER), values, np.nan)
    elif coding is Coding.VOLUME:
        proposed = np.where((field.numbers >= 0) & ~field.is_missing_code, field.numbers > 0, np.nan)
    elif coding is Coding.PERCENT:
        proposed = np.where((field.numbers >= 0) & (field.numbers < 900), field.numbers / 100, np.nan)
    elif coding is Coding.LABELS:
        proposed = np.where(meanings.are(AnswerKind.FREQUENCY), values, np.nan)
        proposed = np.where(meanings.are(AnswerKind.YES_NO), meanings.tops, proposed)
        if issues:
            counted = meanings.are(AnswerKind.NUMBER, AnswerKind.BAND) & ~field.in_own_words
            proposed = np.where(counted, values / issues, proposed)
        for code in np.flatnonzero(meanings.are(AnswerKind.FREQUENCY)).tolist():
            if fold(field.answers.label(code)) == "less often":  # Than any other answer.
                others = np.delete(proposed, code)
                lowest = others[others > 0].min(initial=1)
                proposed[code] = proposed[code] if proposed[code] < lowest else lowest / 2
    elif coding is Coding.PROBABILITY or issues:
        proposed = np.where(numeric, values, np.nan)
    return np.where(none, 0.0, proposed)


def _fits(values: Floats, coding: Coding, issues: int | None) -> Bools:
    if coding in (Coding.YES_NO, Coding.ISSUES):
        top = 1 if coding is Coding.YES_NO else issues or 0
        return (values >= 0) & (values <= top) & np.equal(values, np.round(values))
    return (values >= 0) & (values <= 1)
