"""The respondents' weights."""

import re
from collections.abc import Sequence

import numpy as np

from mediaplanner.domain.arrays import Floats
from mediaplanner.domain.phrases import counted, listed
from mediaplanner.domain.recipe import ColumnRole
from mediaplanner.importers.review import Resolution
from mediaplanner.importers.surveys.columns.ambiguities import ask_decimal_mark
from mediaplanner.importers.surveys.columns.name_patterns import FieldFinder
from mediaplanner.importers.surveys.columns.statuses import ask_if_counted
from mediaplanner.importers.surveys.draft import DraftColumn, SurveyDraft
from mediaplanner.importers.surveys.language import names
from mediaplanner.importers.surveys.table.fields import MISSING_CODES, SurveyField

_NO_WEIGHT = Resolution("No weight", {"weight": ""})
_PEOPLE = re.compile(r"^(n|count|freq|cases|people|persons|respondents)$|\b(pop|proj|universe|gross|000)")
_OF_A_SAMPLE = re.compile(r"\b(final|survey|sampl|design|resp|person|adult|expansion|factor)")
_HEAVIEST = 300  # In pounds.


def choose_weight(draft: SurveyDraft) -> None:
    """Give one column the role of weight, set its rivals aside, and ask unless one stands out."""
    recipe, finder = draft.recipe, FieldFinder(draft.frame.fields)
    taken = finder.named(recipe.vehicles)
    taken |= {k.name for k in recipe.known if k.role not in (ColumnRole.WEIGHT, ColumnRole.IGNORE)}
    found = _candidates([f for f in draft.frame.fields if f.rule.role is None and f.name not in taken])
    ruled = sorted((c.field for c in draft.having(ColumnRole.WEIGHT)), key=lambda field: not field.rule.role)
    chosen = (
        (ruled or found) if recipe.weight is None else finder.find(recipe.weight) if recipe.weight else []
    )
    for column in draft.columns:
        if chosen and column.field is chosen[0]:
            column.role = ColumnRole.WEIGHT
        elif column.role is ColumnRole.WEIGHT or column.field in found:
            column.role = ColumnRole.IGNORE
    free = (c for c in draft.columns if c.role is ColumnRole.DEMOGRAPHIC or _adds_up_to_one(c.field))
    unknown = [c.field for c in free if not c.field.rule.role and c.field not in found]
    is_guess = bool(found) and chosen is found
    rivals = [f for f in unknown if f.name not in taken and _is_rival(f, found[0])] if is_guess else []
    if rivals or (is_guess and not _stands_out(found)):
        found += rivals
        choices = [Resolution(field.name, {"weight": field.name}) for field in found[:5]]
        problem = f". Which is the weight: {listed([f'{f.name} ({_covered(f):,} rows)' for f in found])}?"
        draft.ask_at(found[0], 0, problem, *choices, _NO_WEIGHT)
    is_open = not chosen and recipe.weight is None and not recipe.known
    possible = (
        sorted(filter(_could_be_weight, unknown), key=lambda f: not _is_around_one(f)) if is_open else []
    )
    if possible:
        this = Resolution("It is the weight", {"weight": possible[0].name})
        others = (Resolution(f"No, {f.name} is", {"weight": f.name}) for f in possible[1:4])
        problem = ", and no column is called a weight. Is this one?"
        draft.ask_at(possible[0], 0, problem, this, *others, _NO_WEIGHT)
    elif is_open and (sheets := [s for s in draft.other_sheets if names.WEIGHT.search(names.plain(s))]):
        message = f'No column is a weight, and the sheet "{sheets[0]}" is not read. Copy any weights from it.'
        draft.ask_about_table(message, _NO_WEIGHT)


def _candidates(fields: Sequence[SurveyField]) -> list[SurveyField]:
    """List the columns that look like weights, likeliest first. Codes of categories count only if alone."""
    has_height = any(field.words.startswith("height") for field in fields)
    found = [f for f in fields if f.role is ColumnRole.WEIGHT or _is_named_weight(f, has_height)]
    found = [field for field in found if field.role or not _is_code_or_kilograms(field)] or found
    found.sort(key=lambda f: (not f.role, -_covered(f), "final" not in f.words, len(f.words.split())))
    return found


def _is_rival(field: SurveyField, named: SurveyField) -> bool:
    """Whether a column that is not called a weight has a weight's values, beside one that is called so."""
    is_factor = field.words.endswith("factor") and len(named.words.split()) > 1
    return not named.role and _could_be_weight(field) and (is_factor or _is_around_one(field))


def _is_in_doubt(field: SurveyField) -> bool:
    """Whether a column called a weight may weigh something else, as "Weight (st)" does."""
    is_understood = (
        len(field.words.split()) == 1 or _OF_A_SAMPLE.search(field.words) or _PEOPLE.search(field.words)
    )
    low, middle, high = _quantiles(field)
    is_projection = middle > _HEAVIEST and high > 2 * low
    return _is_code_or_kilograms(field) or not (is_understood or is_projection or _is_around_one(field))


def _is_around_one(field: SurveyField) -> bool:
    low, middle, high = _quantiles(field)
    return bool(low <= 1 <= high and 0.5 < middle < 1.6)


def _quantiles(field: SurveyField) -> Floats:
    """Find a column's low, middle and high number, which a few strays or missing codes do not move."""
    positive = field.numbers > 0
    numbers = np.repeat(field.numbers[positive], field.answers.counts[positive])
    return np.quantile(numbers, [0.05, 0.5, 0.95], method="nearest") if len(numbers) else np.ones(3)


def _stands_out(found: Sequence[SurveyField]) -> bool:
    """Whether the first candidate is the file's own weight, the only one, or alone is called "weight"."""
    first, is_plain = found[0], [len(f.words.split()) == 1 or "final" in f.words for f in found]
    if first.role or len(found) == 1:
        return bool(first.role) or not _is_in_doubt(first)
    if any(names.MEDIA.search(field.words) for field in found[1:]):
        return False
    return is_plain[0] and (not any(is_plain[1:]) or [f for f in found if "final" in f.words] == [first])


def _could_be_weight(field: SurveyField) -> bool:
    """Whether a column with no known meaning has a number for most people, in a weight's range."""
    has_meaning = field.is_called(names.DEMOGRAPHIC) or names.AMOUNT.search(field.words)
    numbers = field.answers.numbers[field.answers.numbers > 0]
    if has_meaning or field.parsed.currency or _covered(field) < len(field.answers) / 2 or len(numbers) < 2:
        return False
    if _covered(field) < 0.9 * len(field.answers):  # Those who were screened out may have none.
        return _is_around_one(field) and not _is_whole(field)
    if _is_whole(field):
        is_scaled = numbers[0] > 50 or 90 < _total(field) / _covered(field) < 130  # Or to an average of 100.
        is_spread = len(numbers) > 30 and 2.5 < numbers[-1] / numbers[0] < 100
        return bool((is_scaled and is_spread) or _PEOPLE.search(field.words))
    return bool(numbers[-1] > 1 or _adds_up_to_one(field)) and not _is_code_or_kilograms(field)


def _adds_up_to_one(field: SurveyField) -> bool:
    return len(field.answers.numbers) > 10 and abs(_total(field) - 1) < 0.01


def _total(field: SurveyField) -> float:
    return float(np.nansum(field.numbers * field.answers.counts))


def _covered(field: SurveyField) -> int:
    return int(field.answers.counts[field.numbers > 0].sum())


def _is_code_or_kilograms(field: SurveyField) -> bool:
    numbers = field.answers.numbers
    is_code = len(numbers) > 1 and np.all(np.diff(numbers) == 1) and numbers[0] <= 1 and _is_whole(field)
    low, _, high = _quantiles(field)
    return bool(is_code or (len(numbers) > 1 and 30 < low <= high < _HEAVIEST))


def _is_whole(field: SurveyField) -> bool:
    return bool(np.all(field.answers.numbers == np.round(field.answers.numbers)))


def _is_named_weight(field: SurveyField, has_height: bool) -> bool:
    if field.words == "w":  # Also a magazine.
        return not _is_whole(field) and field.answers.numbers[-1] > 1
    if not any(names.WEIGHT.fullmatch(names.plain(name)) for name in (field.option, *field.aliases)):
        return False
    is_bare = field.words in ("weight", "weights", "wt", "wgt", "gewicht", "poids", "peso")
    if is_bare and has_height and 30 < np.median(np.append(field.answers.numbers, 0)) < 400:
        return False
    return is_bare or (len(field.answers.numbers) > 0 and not field.is_two_way)


def read_weights(draft: SurveyDraft) -> Floats:
    """Read a weight per row, which is 0 where the row leaves the base."""
    recipe, chosen = draft.recipe, draft.having(ColumnRole.WEIGHT)
    if not chosen:
        earlier = recipe.weight or next((k.name for k in recipe.known if k.role is ColumnRole.WEIGHT), "")
        if earlier and recipe.weight != "":
            message = (
                f'The recipe weights by "{earlier}", which this file does not have. Choose the weight column.'
            )
            draft.ask_about_table(
                message, Resolution("Use no weight", {"weight": ""}), hint="Name it with weight=."
            )
        draft.notes.append("Not weighted: every respondent counts alike.")
        return np.ones(len(draft.frame.rows))
    column = chosen[0]
    by_code = column.field.numbers
    draft.notes.append(f'Weighted by "{column.name}".')
    if any(ambiguity.column == column.name for ambiguity in draft.ambiguities):
        return np.ones(len(draft.frame.rows))
    ask_decimal_mark(draft, column)
    is_code = np.isin(by_code, MISSING_CODES)
    is_code &= by_code > 10 * (np.nanmax(by_code[~is_code], initial=0) or np.inf)
    bad = ~(np.isfinite(by_code) & (by_code >= 0) & ~is_code) & (column.field.answers.counts > 0)
    weights = np.where(bad, 0.0, by_code)[column.field.answers.codes]
    rows = draft.frame.rows[bad[column.field.answers.codes]]
    if len(rows):
        where = (
            f"{counted(len(rows), 'row')} with a blank, negative or non-numeric "
            f"weight ({listed([str(row) for row in rows.tolist()], 8)})"
        )
        if recipe.drop_bad_weights:
            column.ambiguous = bad
            draft.notes.append(f"Left out: {where}.")
        else:
            leave_out = Resolution("Leave them out", {"drop_bad_weights": True})
            problem = f". The file has {where}. Mend the file, or leave them out."
            draft.ask(column, bad, problem, leave_out)
    if zeros := int(np.count_nonzero(weights == 0)) - len(rows):
        draft.notes.append(f"Left out: {counted(zeros, 'row')} with a weight of 0.")
    _ask_about_outliers(draft, column, weights)
    return weights


def _ask_about_outliers(draft: SurveyDraft, column: DraftColumn, weights: Floats) -> None:
    """Ask about a few weights that are over ten times any other, as a total, a code or a slip is."""
    top = np.sort(weights[weights > 0])
    top = top[-2 - len(top) // 20 :]
    gaps = np.flatnonzero(top[1:] > 10 * top[:-1])
    if len(gaps) and len(weights) > 20 and column.field.rule.left_out != ():
        labels = column.field.answers.labels
        gone = [code for code, label in enumerate(labels) if label in (column.field.rule.left_out or ())]
        rows = (weights > top[gaps[0]]) & ~np.isin(column.codes, gone)
        remark = f" No other weight is above {top[gaps[0]]:g}, so this may be a total, a code or a slip."
        ask_if_counted(draft, column, rows, remark)
