"""Demographics and outcomes from their columns."""

import re

import numpy as np

from mediaplanner.domain.arrays import Bools, Floats, Ints
from mediaplanner.domain.phrases import counted, listed
from mediaplanner.domain.question import NO_ANSWER, Question
from mediaplanner.domain.recipe import Coding, ColumnRole
from mediaplanner.importers.surveys.columns.ambiguities import ask_about, ask_about_dates, ask_decimal_mark
from mediaplanner.importers.surveys.columns.scales import read_scale
from mediaplanner.importers.surveys.draft import DraftColumn, SurveyDraft, by_block
from mediaplanner.importers.surveys.language.answer_order import in_order
from mediaplanner.importers.surveys.language.answers import AnswerKind, fold, meaning_of, means_blank
from mediaplanner.importers.surveys.language.dates import is_date
from mediaplanner.importers.surveys.table.fields import MISSING_CODES, MOST_LABELS, ColumnShape, SurveyField

_NEGATIVE_CODES = (*range(-9, 0), -66, -77, -88, *(-code for code in MISSING_CODES))
_MOST_DATES_IN_BANDS = 4


def check_questions(draft: SurveyDraft) -> None:
    """Find the yes/no scale or the missing answers of each question, and ask what is unclear."""
    for column in (outcomes := draft.having(ColumnRole.OUTCOME)):
        column.scale = read_scale(column.field, Coding.YES_NO)
    for name, block in by_block(outcomes).items():
        for together in [block] if name else [[column] for column in block]:
            ask_about(draft, together)
    for column in draft.having(ColumnRole.DEMOGRAPHIC):
        field = column.field
        if field.shape is ColumnShape.YES_NO and not field.is_bare_label:
            scale = read_scale(field, Coding.YES_NO)
            is_worded = not field.answers.captions or field.holds(AnswerKind.YES_NO)
            column.scale = scale if is_worded and not scale.unknown.any() else None
        if column.scale is None:
            column.missing = _missing(field)
            if (numbers := _as_numbers(field, column.missing)) is not None:
                column.missing |= np.isnan(numbers)
        asked = len(draft.ambiguities)
        if _has_dates_among_bands(field):
            ask_about_dates(draft, column, [column])
        if len(field.answers.texts) == 1:
            ask_decimal_mark(draft, column)
        # In a general survey it may never be used, so the import need not wait.
        while draft.is_general and len(draft.ambiguities) > asked:
            draft.notes.append(f"Check before using it in a target: {draft.ambiguities.pop().message}")


def _has_dates_among_bands(field: SurveyField) -> bool:
    texts = field.answers.texts[1:MOST_LABELS]
    dates = sum(map(is_date, texts))
    bands = len(field.answers.numbers) > 0 or any(re.search(r"\d", t) and not is_date(t) for t in texts)
    return 0 < dates <= _MOST_DATES_IN_BANDS and bands and field.answers.distinct <= 20


def build_question(draft: SurveyDraft, column: DraftColumn, rows: Ints | slice) -> Question:
    """Build the survey's question from a column, for the rows in the base."""
    field = column.field
    codes = field.answers.codes[rows]
    if column.scale:
        values = column.scale.values.copy()
        if not np.any(values == 0):
            values[0] = 0  # Where nobody says no, a blank is a box left unticked.
        yes, known = (values == 1)[codes], ~np.isnan(values)[codes]
        return Question.yes_no(field.name, yes, known, is_outcome=column.role is ColumnRole.OUTCOME)
    missing = column.missing
    assert missing is not None
    numbers = _as_numbers(field, missing)
    if dropped := [f'"{label}"' for label in field.answers.labels_of(np.flatnonzero(missing)[1:])]:
        cells = counted(int(field.answers.counts[1:][missing[1:]].sum()), "cell")
        draft.notes.append(f'In "{field.name}", {listed(dropped)} ({cells}) counts as no answer.')
    kept = np.flatnonzero(~missing)
    if numbers is None:
        order = kept[in_order(field.answers.labels_of(kept))]
    else:
        order = kept[np.argsort(numbers[kept], kind="stable")]
    positions: Ints = np.full(len(missing), NO_ANSWER, dtype=np.int16 if len(order) < 2**15 else np.int32)
    positions[order] = np.arange(len(order))
    has_words = numbers is None or bool(field.answers.captions) or np.isnan(field.numbers[order]).any()
    labels = _labels(field, order) if has_words else ()
    return Question(field.name, positions[codes], labels, None if numbers is None else numbers[order])


def _labels(field: SurveyField, order: Ints) -> tuple[str, ...]:
    labels = field.answers.labels_of(order)
    if len(set(labels)) == len(labels):
        return tuple(labels)
    return tuple(f"{label} ({number:g})" for label, number in zip(labels, field.numbers[order], strict=True))


def _missing(field: SurveyField) -> Bools:
    """Mark the codes that are no answer: blanks, words for a blank, and numbers such as -9 or 999."""
    answers, numbers = field.answers, field.numbers
    missing = np.zeros(answers.distinct, dtype=bool)
    missing[: len(answers.texts)] = [not text or means_blank(text) for text in answers.texts]
    negative = answers.numbers[answers.numbers < 0]
    is_two_sided = len(negative) > 0 and negative[0] == -answers.numbers[-1] and len(negative) == -negative[0]
    if len(negative) <= 5 and np.isin(negative, _NEGATIVE_CODES).all() and not is_two_sided:
        missing |= numbers < 0
    missing |= field.is_missing_code
    given = field.given
    for code in range(1, answers.distinct) if given or answers.captions else ():
        label = answers.label(code)
        if numbers[code] in answers.captions:
            missing[code] = meaning_of(label).kind in (AnswerKind.NO_ANSWER, AnswerKind.NOT_ASKED)
        if fold(label) in given:
            missing[code] = given[fold(label)] is None
    return missing


def _as_numbers(field: SurveyField, missing: Bools) -> Floats | None:
    """Return each code's number, or None if the column is one of words. "None" is 0, and "65+" is 65."""
    answers, numbers = field.answers, field.numbers.copy()
    numeric = ~np.isnan(numbers) & ~missing
    words = np.flatnonzero(np.isnan(numbers) & ~missing).tolist()
    if not numeric.any() or len(words) > max(numeric.sum(), 2):
        return None
    for code in words:
        text = fold(answers.texts[code])
        match = re.fullmatch(r"(\d+) ?(\+|(or|and) (more|over|older|above)|years?( old)?)", text)
        number = float(match[1]) if match else 0.0 if text == "none" else np.nan
        if number not in numbers:
            numbers[code] = number
    unread = [code for code in words if np.isnan(numbers[code])]
    strange = [code for code in unread if meaning_of(answers.texts[code]).kind is not AnswerKind.NO_ANSWER]
    is_amount = numeric.sum() > 12 and answers.counts[strange].sum() <= 0.05 * len(answers)
    return numbers if not strange or is_amount else None
