"""The questions to ask about answers that cannot be read, or can be read in two ways."""

import re
from math import inf

import numpy as np

from mediaplanner.domain.arrays import Bools
from mediaplanner.domain.phrases import listed
from mediaplanner.domain.recipe import Coding, ColumnRole
from mediaplanner.importers.review import Resolution
from mediaplanner.importers.surveys.draft import CODING_NAMES, AnswerScale, Block, DraftColumn, SurveyDraft
from mediaplanner.importers.surveys.language.answers import AnswerKind, days_ago, meaning_of
from mediaplanner.importers.surveys.language.dates import band_behind, is_date
from mediaplanner.importers.surveys.table.fields import ColumnShape

_EXPECTED = {
    Coding.YES_NO: "neither yes nor no",
    Coding.ISSUES: "not a count from 0 to {}",
    Coding.PROBABILITY: "not a probability from 0 to 1",
    Coding.PERCENT: "not a percentage from 0 to 100",
    Coding.LABELS: "a frequency with no probability yet",
}
_STEPS = ("Rarely", "Sometimes", "Often", "Almost always")
_MOST_CHOICES, _MOST_LABELS = 5, 15


def ask_about(draft: SurveyDraft, block: Block) -> None:
    """Ask one question about a block. Its answer holds for every column that is coded alike."""
    unread = [column for column in block if column.reading.unknown.any()]
    if not unread:
        return
    for column in unread:
        column.ambiguous = column.reading.unknown
    column, scale = unread[0], unread[0].reading
    alike = [other for other in unread if other.reading.describe() == scale.describe()]
    is_vehicle = column.role is ColumnRole.VEHICLE
    if ask_about_dates(draft, column, alike):
        return
    amounts = [c for c in unread if c.field.shape is ColumnShape.OTHER and len(c.field.answers.numbers)]
    if is_vehicle and amounts and not amounts[0].field.is_categorical:
        column = amounts[0]
        others = [c for c in block if c.block or c.field.shape is not ColumnShape.YES_NO]
        _ask_about_amounts(draft, column, others)
    elif scale.coding is Coding.YES_NO and (pair := _pair(column, scale)):
        ways = {f"{yes} is yes, {no} is no": {yes: 1, no: 0} for yes, no in (pair, pair[::-1])}
        choices = [*draft.choices(alike, "answers", ways), _plain_questions(draft, alike)]
        draft.ask(column, scale.unknown, ". Which of {} and {} is yes?".format(*pair), *choices)
    elif is_vehicle and (labels := _own_labels(unread)):
        _ask_which_answers_count(draft, unread, labels)
    elif scale.coding is Coding.ISSUES and not scale.issues:
        _ask_for_issues(draft, alike, max(other.reading.issues or 0 for other in block))
    else:
        _ask_about_one(draft, column, scale, alike)
    column.ambiguous = column.reading.unknown


def ask_if_minus_one_is_yes(draft: SurveyDraft) -> None:
    """Ask about -1 where nobody reads anything: databases write true so, and surveys "not asked"."""
    columns = draft.vehicles
    if draft.ambiguities or any(np.any(column.reading.values > 0) for column in columns):
        return
    if column := next((c for c in columns if -1 in c.field.numbers and not c.field.rule.answers), None):
        choices = draft.choices(columns, "answers", {"-1 is yes": {"-1": 1}, "-1 is not asked": {"-1": None}})
        draft.ask(column, column.field.numbers == -1, ", and nobody reads anything. Is -1 yes?", *choices)


def ask_about_dates(draft: SurveyDraft, column: DraftColumn, alike: Block) -> bool:
    """Ask about a date among answers, which a spreadsheet may have made of a band. False if there is none."""
    answers, settled = column.field.answers, dict(column.field.rule.relabel)
    date = next((text for text in answers.texts if is_date(text) and text not in settled), None)
    if date is None:
        return False
    band = band_behind(date)
    texts = band, band.replace("-", " of ") if column.role is ColumnRole.VEHICLE else date
    ways = {"It is a date" if text == date else f"Read it as {text}": {date: text} for text in texts}
    problem = f", a date. Excel probably made it from the band {band}."
    draft.ask(
        column, _only(column, answers.texts.index(date)), problem, *draft.choices(alike, "relabel", ways)
    )
    return True


def ask_decimal_mark(draft: SurveyDraft, column: DraftColumn) -> None:
    """Ask about a column whose numbers all have three digits after one mark, as 25.000 has."""
    parsed = column.field.parsed
    if not parsed.ambiguous:
        return
    mark = parsed.ambiguous[-4]
    marked = sum(1 for text in parsed.cells.texts if mark in text)
    are_round = 2 * sum(text.endswith("00") for text in parsed.cells.texts) >= marked
    if marked == parsed.cells.distinct - 1 and (
        column.role is ColumnRole.WEIGHT or mark == "," or not are_round
    ):
        return  # Either reading gives the same relative weights; of amounts, only 25.000 is in real doubt.
    readings = {
        mark: parsed.ambiguous.replace(",", "."),
        ".,".replace(mark, ""): parsed.ambiguous.replace(mark, ""),
    }
    choices = (draft.choice(f"It is {text}", [column], decimal=own) for own, text in readings.items())
    codes = column.field.numbers == float(readings[parsed.decimal])
    draft.ask(column, codes, ", which could be {} or {}. Say which.".format(*readings.values()), *choices)


def _only(column: DraftColumn, code: int) -> Bools:
    return np.equal(np.arange(column.field.answers.distinct), code)


def _plain_questions(draft: SurveyDraft, alike: Block) -> Resolution:
    """Offer to keep the columns for targets only: the whole of a block, or else the first."""
    columns = alike if alike[0].block else alike[:1]
    noun, one = ("vehicle", "a") if columns[0].role is ColumnRole.VEHICLE else ("outcome", "an")
    return draft.choice(f"Not {noun}s" if columns[1:] else f"Not {one} {noun}", columns, role="demographic")


def _pair(column: DraftColumn, scale: AnswerScale) -> list[str]:
    """Return the two answers of a column in which neither is known to be the yes."""
    field = column.field
    labels = field.answers.labels_of(np.flatnonzero(scale.unknown))
    is_one_two = field.shape is not ColumnShape.COUNT and 0 not in field.numbers
    if is_one_two and scale.unknown[np.isin(field.numbers, (1, 2))].any():
        return [field.answers.captions.get(number, f"{number:g}") for number in (1.0, 2.0)]
    return labels if len(labels) == 2 and np.isnan(scale.values).all() else []


def _own_labels(block: Block) -> list[str]:
    """List a block's answers, if several are words of the questionnaire's own and not strays."""
    found: dict[str, float] = {}
    for field in (column.field for column in block):
        for code in field.said[: _MOST_LABELS + 1]:
            found[field.answers.label(code)] = np.nan_to_num(field.numbers[code])
    is_own = (
        any(c.field.is_categorical for c in block) or sum(days_ago(label) is not None for label in found) > 1
    )
    is_open = not any(c.field.given or c.field.rule.coding is Coding.LABELS for c in block)
    return sorted(found, key=found.__getitem__) if is_own and is_open and len(found) <= _MOST_LABELS else []


def _ask_which_answers_count(draft: SurveyDraft, block: Block, labels: list[str]) -> None:
    """Ask once about all of a block's answers, such as those to "When did you last read it?"."""
    some = [label for label in labels if meaning_of(label).value != 0]
    is_recency = sum(days_ago(label) is not None for label in some) > 1
    if is_recency:
        some.sort(key=lambda label: inf if (days := days_ago(label)) is None else days)
    if is_recency or block[0].field.answers.captions:
        ends = some if len(some) < len(labels) else some[:-1]  # Some answer must be that of a non-reader.
        options = {f'Up to "{label}"': some[: at + 1] for at, label in enumerate(ends[:_MOST_CHOICES])}
        if some[1:] and not is_recency:  # The scale may as well begin with "never".
            options[f'All but "{some[0]}"'] = some[1:]
        if len(some) == 3 and not is_recency:  # No, yes and "don't know".
            options[f'Only "{some[1]}"'] = some[1:2]
    else:
        options = {f'Only "{label}"': [label] for label in some[: _MOST_CHOICES - 1]} | {"Any of them": some}
    ways = {text: {label: int(label in yes) for label in labels} for text, yes in options.items()}
    choices = draft.choices(block, "answers", ways)
    if counts := _counts_in(labels):
        choices = [
            draft.choice(
                f"Issues out of {max(counts.values())}", block, issues=max(counts.values()), answers=counts
            )
        ]
    if not is_recency:
        ratios = filter(None, (re.fullmatch(r"\D*(\d+) \D+ ([1-9]\d*)\D*", label) for label in labels))
        chances = {m[0]: round(int(m[1]) / int(m[2]), 4) for m in ratios if int(m[1]) <= int(m[2])}
        if len(labels) > 2 and not counts:
            choices.append(draft.choice("A frequency scale", block, coding="labels", answers=chances))
        choices.append(draft.choice("The answers are titles", block, role="titles"))
    asked = "fall within the issue period" if is_recency else "count as reading"
    problem = f". Which answers {asked}? Titles that differ can each be given their own meanings."
    draft.ask(block[0], block[0].reading.unknown, problem, *choices, _plain_questions(draft, block))


def _counts_in(labels: list[str]) -> dict[str, int]:
    """Read labels that run from "1 av 4" to "4 av 4", in any language. Any label with no number is 0."""
    found = {label: [int(number) for number in re.findall(r"\d+", label)] for label in labels}
    counts = [numbers for numbers in found.values() if numbers]
    top = counts[0][-1] if counts else 0
    if not 1 < top <= len(counts) or sorted(own for own in counts if own[0]) != [
        [k + 1, top] for k in range(top)
    ]:
        return {}
    return {label: numbers[0] if numbers else 0 for label, numbers in found.items()}


def _ask_about_amounts(draft: SurveyDraft, column: DraftColumn, block: Block) -> None:
    choices = [draft.choice(CODING_NAMES[Coding.VOLUME], block, coding="volume")]
    if all(other.field.answers.numbers.max(initial=0) <= 100 for other in block):
        choices.append(draft.choice("These are percentages", block, coding="percent"))
    problem = ", which is no answer about reading. What do the amounts mean?"
    choices.append(_plain_questions(draft, [column, *(other for other in block if other is not column)]))
    draft.ask(column, column.reading.unknown, problem, *choices, hint="Counts of issues take issues=.")


def _ask_for_issues(draft: SurveyDraft, alike: Block, longest: int) -> None:
    """Ask what counts are out of. `longest` is the number of issues of their neighbours."""
    meanings = (column.field.meanings for column in alike)
    numbers = {n for own in meanings for n in own.values[own.are(AnswerKind.NUMBER)].tolist() if n >= 0}
    top = max(int(max(numbers, default=1)), 1)
    if longest > 4 >= top:
        choices = [draft.choice(f"Out of {issues}", alike, issues=issues) for issues in (4, longest)]
        problem = (
            f". The counts in {listed([column.name for column in alike], 6)} go no higher than 4, but their "
            f"neighbours are out of {longest}. What are they out of? If they differ, give each its own."
        )
    else:
        choices = [draft.choice(f"Issues out of {n}", alike, issues=n) for n in sorted({top, max(top, 4)})]
        for never, always in ((1, top), (top, 1)) if 0 not in numbers and top > 1 else ():
            answers = {str(k): round((k - never) / (always - never), 4) + 0.0 for k in range(1, top + 1)}
            choices.append(
                draft.choice(f"{never} is never, {always} is always", alike, coding="labels", answers=answers)
            )
        if 0 in numbers:
            choices.append(draft.choice(CODING_NAMES[Coding.VOLUME], alike, coding="volume"))
        choices.append(_plain_questions(draft, alike))
        problem = f", on a scale that runs up to {top}. Is it a count of issues, or a frequency scale?"
    column = next((other for other in alike if top in other.field.numbers), alike[0])
    at_top = column.field.numbers == top
    codes = at_top if at_top.any() else column.reading.unknown
    draft.ask(column, codes, problem, *choices, hint=f"Or give issues={top}.")


def _ask_about_one(draft: SurveyDraft, column: DraftColumn, scale: AnswerScale, alike: Block) -> None:
    code = int(scale.unknown.argmax())
    label = column.field.answers.label(code)
    ends = {"Yes": 1, "No": 0} if scale.coding is Coding.YES_NO else {"Never": 0, "Always": scale.issues or 1}
    steps = _STEPS if scale.coding is Coding.LABELS else ()
    meanings = {"No answer": None, **ends, **{step: meaning_of(step).value for step in steps}}
    choices = [draft.choice(text, alike, answers={label: value}) for text, value in meanings.items()]
    if column.field.is_categorical and column.role is ColumnRole.VEHICLE:
        choices.append(draft.choice("The answers are titles", [column], role="titles"))
    expected = _EXPECTED[scale.coding].format(scale.issues or "a known number")
    problem = f", which is {expected}. What does it mean?"
    draft.ask(column, _only(column, code), problem, *choices, _plain_questions(draft, [column]))
