"""Rows that may not count: tests, unfinished interviews, and a respondent's second row."""

import re
from itertools import islice

import numpy as np

from mediaplanner.domain.arrays import Bools
from mediaplanner.domain.phrases import counted, listed
from mediaplanner.domain.recipe import ColumnRole
from mediaplanner.importers.review import Resolution
from mediaplanner.importers.surveys.draft import DraftColumn, SurveyDraft
from mediaplanner.importers.surveys.language import names
from mediaplanner.importers.surveys.language.answers import fold
from mediaplanner.importers.surveys.layouts.long import is_household, is_period, varies
from mediaplanner.importers.surveys.table.fields import ColumnShape, SurveyField

_STATUS = re.compile(
    r"((is|response|respondent|interview|survey|sys|completion|qc) )?(status|disposition|dispo|finished"
    r"|completed?|progress|partial|test|speeder|straight ?liner|duplicate|excluded?|removed?|(in)?valid"
    r"|qualified|quality|screen(ed)? ?out|terminated?|attention check|consent|qc|filter)"
    r"( (flag|record|case|code|passed|failed))?"
)
_UNCOUNTED = re.compile(
    r"test|pilot|soft launch|incomplete|partial|screen(ed)? ?out|terminated|duplicate"
    r"|speeder|straight ?liner|over ?quota|quota full|disqualified"
)
_FEWEST_SILENT = 5
_MANY_REPEATS = 0.3
_EARLIER, _LATER = "earlier rows", "later rows"


def left_out(draft: SurveyDraft) -> Bools:
    """Mark the rows that the planner has left out, and ask about those that might be."""
    marked = np.zeros(len(draft.frame.rows), dtype=bool)
    for column in draft.columns:
        answers, chosen = column.field.answers, column.field.rule.left_out
        if chosen and chosen[0] not in (_EARLIER, _LATER):
            codes = [code for code, label in enumerate(answers.labels) if fold(label) in map(fold, chosen)]
            marked |= (rows := np.isin(answers.codes, codes))
            count = counted(int(rows.sum()), "row")
            draft.notes.append(f'Left out: {count} with {listed(chosen)} in "{column.name}".')
    for column in draft.columns:
        if column.field.rule.left_out is None and not column.field.rule.role:
            _ask_about_status(draft, column, ~marked)
    return marked | _repeats(draft, ~marked)


def _ask_about_status(draft: SurveyDraft, column: DraftColumn, kept: Bools) -> None:
    """Ask about the rows whose status is not "complete" or, failing that word, not the usual one."""
    field, answers = column.field, column.field.answers
    if column.role is ColumnRole.VEHICLE and column.block:
        return
    labels = [fold(answers.label(code)) for code in range(min(answers.distinct, 102))]
    is_named = any(_STATUS.fullmatch(names.plain(name)) for name in {field.option, *field.aliases})
    if is_named or (len(labels) < 9 and not draft.is_general and "complete" in labels):
        usual = [label.startswith(("complete", "selected")) for label in labels]
        usual = usual if any(usual) else list(answers.counts[: len(labels)] > len(answers) / 2)
    elif len(labels) > 6 or draft.is_general or field.is_called(names.DEMOGRAPHIC):
        return
    else:
        usual = [not _UNCOUNTED.fullmatch(label) for label in labels]
        if not all(usual) and answers.counts[0] > len(answers) / 2:  # Its other words are reasons too.
            usual = [not label for label in labels]
    if any(usual) and not all(usual):
        ask_if_counted(draft, column, kept & np.isin(answers.codes, np.flatnonzero(np.logical_not(usual))))


def ask_about_silence(draft: SurveyDraft, kept: Bools, silent: Bools) -> None:
    """Ask about a column that singles out those with no media answer, as a status does in any language."""
    has_no = any(0 in c.reading.values for c in draft.vehicles if not c.field.is_derived)
    is_settled = draft.ambiguities or draft.is_general or draft.recipe.drop_silent
    if is_settled or not has_no or silent.sum() < _FEWEST_SILENT or not (kept & ~silent).any():
        return
    others = (column for column in draft.columns if column.role is not ColumnRole.VEHICLE)
    found = [column for column in others if _singles_out(column, silent, kept & ~silent)]
    if found and not any(c.field.rule.left_out is not None or _could_screen(c, silent) for c in found):
        ask_if_counted(draft, found[0], silent, " They alone have no answer in any media column.")


def _singles_out(column: DraftColumn, rows: Bools, rest: Bools) -> bool:
    own = np.unique(column.codes[rows])
    return bool(len(own) * _FEWEST_SILENT <= rows.sum()) and not np.isin(column.codes[rest], own).any()


def _could_screen(column: DraftColumn, rows: Bools) -> bool:
    """Whether a question may be the one after which those in `rows`, as non-readers, were asked no more."""
    field = column.field
    is_named = field.is_called(names.DEMOGRAPHIC) or names.MEDIA.search(field.wording)
    return bool(is_named or field.shape is ColumnShape.SCALE) and bool(column.codes[rows].all())


def ask_if_counted(draft: SurveyDraft, column: DraftColumn, rows: Bools, remark: str = "") -> None:
    """Ask whether the respondents stay who answered a column as those in `rows` did."""
    answers = column.field.answers
    doubted = np.bincount(answers.codes[rows], minlength=answers.distinct) > 0
    if own := answers.labels_of(np.flatnonzero(doubted)):
        role = {"role": "ignore"} if column.role is ColumnRole.VEHICLE else {}
        choices = draft.choices([column], "left_out", {"Leave them out": own, "Keep them": []}, **role)
        which = f"{counted(int(rows.sum()), 'row')} with {listed([label or 'a blank' for label in own])}"
        draft.ask(
            column,
            doubted,
            f". {'Is' if rows.sum() == 1 else 'Are'} the {which} to be counted?{remark}",
            *choices,
        )


def _repeats(draft: SurveyDraft, kept: Bools) -> Bools:
    """Mark the rows to drop among those that share an id, or ask. A household's members are no repeats."""
    marked = np.zeros(len(kept), dtype=bool)
    if (column := _id_column(draft)) is None:
        return marked
    choice, codes = column.field.rule.left_out, column.field.answers.codes
    rows = np.flatnonzero(kept & (codes > 0))[:: -1 if choice == (_EARLIER,) else 1]
    marked[np.delete(rows, np.unique(codes[rows], return_index=True)[1])] = True
    if not marked.any():
        return marked
    count = f'{counted(int(marked.sum()), "row")} with a repeated "{column.name}"'
    is_dropped = choice in ((_EARLIER,), (_LATER,))
    draft.notes.append(f"{'Left out' if is_dropped else 'Kept as respondents of their own'}: {count}.")
    if choice is None and not is_household(column.field, draft.frame.fields):
        options = {"Keep the first of each": [_LATER], "Keep the last": [_EARLIER], "Keep them all": []}
        problem = f", as an earlier row does. The file has {count}. Are they the same people?"
        choices = _long_layouts(draft, column.field) if marked.mean() > _MANY_REPEATS else []
        choices += draft.choices([column], "left_out", options)
        draft.ask_at(column.field, int(marked.argmax()), problem, *choices)
    return marked & is_dropped


def _long_layouts(draft: SurveyDraft, person: SurveyField) -> list[Resolution]:
    """Offer to read a respondent's rows as one for each vehicle or, as in a diary, for each period."""
    choices = []
    varying = (f for f in draft.frame.fields if f.is_categorical or is_period(f))
    for field in islice((field for field in varying if varies(person, field)), 2):
        layout = {"layout": "long", "respondent": person.name, "title": field.name}
        if len(draft.vehicles) > 1:
            diary = layout | {"columns": {field.name: {"name": "Period"}}}
            choices.append(Resolution(f"Each {field.name} is a period of a diary", diary))
        if not is_period(field):
            choices.append(Resolution(f"Each {field.name} is a vehicle", layout))
    return choices


def _id_column(draft: SurveyDraft) -> DraftColumn | None:
    """Find the respondents' id: by its name, or as a first column whose repeats share other answers."""
    ids = [
        column
        for column in draft.having(ColumnRole.IGNORE)
        if column.field.is_id
        and not re.match(r"household|hh|collector|interviewer|survey|wave", column.field.words)
        and column.field.answers.distinct >= max(len(draft.frame.rows) / 20, 3)
    ]
    if ids:
        return max(
            ids, key=lambda c: (bool(re.match("respondent|panel", c.field.words)), c.field.answers.distinct)
        )
    first = draft.columns[0].field.answers
    is_answer = draft.columns[0].field.is_called(names.DEMOGRAPHIC) or np.any(first.numbers % 1)
    if is_answer or not max(30, len(first) / 40) < first.distinct <= len(first):
        return None
    others = [field for field in draft.frame.fields[1:] if field.answers.distinct > 2]
    steady = sum(not varies(draft.columns[0].field, field) for field in others)
    is_nearly_unique = first.distinct > 0.7 * len(first)
    return draft.columns[0] if steady >= (len(others) if is_nearly_unique else 2) else None
