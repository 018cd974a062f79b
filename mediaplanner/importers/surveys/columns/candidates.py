"""Columns that were not proposed as vehicles but could be, and the questions that offer them."""

import re
from collections import defaultdict

from mediaplanner.domain.phrases import listed
from mediaplanner.domain.recipe import ColumnRole
from mediaplanner.importers.review import Resolution
from mediaplanner.importers.surveys.columns.general_surveys import is_titled
from mediaplanner.importers.surveys.draft import Block, DraftColumn, SurveyDraft, by_block
from mediaplanner.importers.surveys.language import names
from mediaplanner.importers.surveys.table.fields import ColumnShape

_MOST_OFFERED = 4


def ask_for_vehicles(draft: SurveyDraft) -> None:
    """Ask which columns are the vehicles, where none is proposed."""
    message = (
        "No column was recognised as a vehicle. Search for the columns that record reading, and tick them. "
        "If this is a rate card, import the survey first, then choose File > Import a rate card."
    )
    groups = _candidates(draft)
    choices = [draft.choice(f"Take {_names(own, 4)}", own, role="vehicle") for own in groups[:_MOST_OFFERED]]
    if groups and groups[0][0].block and groups[0][2:] and len(groups[0][-1].field.said) <= 2:
        # The last option may be "other", in unknown words.
        *titles, last = groups[0]
        choices.insert(1, draft.choice(f"Take those, but not {last.name}", titles, role="vehicle"))
    if 1 < len(groups) <= _MOST_OFFERED:
        choices.append(draft.choice("Take all of these", [c for own in groups for c in own], role="vehicle"))
    draft.ask_about_table(message, *choices, hint="Give their names or * patterns as vehicles=.")


def _candidates(draft: SurveyDraft) -> list[Block]:
    """List the sets of columns that could be vehicles: blocks, bare ticks, and runs of like neighbours."""
    roles = (ColumnRole.DEMOGRAPHIC, ColumnRole.OUTCOME)
    free = [
        c for c in draft.columns if c.role in roles and not (c.field.rule.role or names.is_no_title(c.name))
    ]
    endings: dict[str, list[DraftColumn]] = defaultdict(list)
    for column in free:
        endings[column.field.words.rpartition(" ")[2]].append(column)
    measures = [own for word, own in endings.items() if len(own) > 2 and _is_measure(word, own)]
    measured = {column for own in measures for column in own}  # As "argo_visits" and "cove_visits" are.
    loose = (blocks := by_block([column for column in free if column not in measured])).pop("", [])
    ticks = [c for c in loose if c.field.shape is ColumnShape.YES_NO and is_titled(c.field)]
    runs: list[list[DraftColumn]] = []
    before: set[str] = set()
    for column in (column for column in loose if column not in ticks):
        field = column.field
        own = set(field.first_labels[1:] if field.is_categorical else re.findall(r"\(.+\)$", field.name))
        if 2 * len(own & before) <= len(own | before):
            runs.append([])
        runs[-1].append(column)
        before = own
    groups: list[Block] = [*measures, *blocks.values(), *filter(None, [ticks]), *(r for r in runs if r[1:])]
    return sorted(groups, key=lambda group: (not names.is_media(group[0].block), -len(group)))


def _is_measure(word: str, columns: Block) -> bool:
    """Whether the last word of some columns' names says what all of them count."""
    are_amounts = all(0 in c.field.numbers and not (c.block or c.field.is_two_way) for c in columns)
    return bool(names.VOLUME.fullmatch(word)) or (word.isalpha() and are_amounts)


def _rivals(draft: SurveyDraft) -> list[Block]:
    """List the candidates that have as good a claim as the proposed vehicles."""
    first = draft.columns[0]  # A heading that is over the ids too is the sheet's title, and no evidence.
    is_title = first.role is ColumnRole.IGNORE and first.block and first.block in by_block(draft.vehicles)
    is_asked = any(column.field.is_asked for column in draft.vehicles)
    return [
        group
        for group in _candidates(draft)
        if len(group) >= (1 if is_title else max(len(draft.vehicles), 2))
        and all(len(column.field.said) <= 2 for column in group)
        and not names.OUTCOME.search(names.plain(group[0].block))
        and (group[0].field.is_asked > is_asked or not (group[0].block or names.prefix_of(group[0].name)))
    ]


def ask_about_rivals(draft: SurveyDraft) -> None:
    """Ask which are the vehicles, if other columns have as good a claim as those that were guessed."""
    if not (draft.vehicles and (rivals := next(iter(_rivals(draft)), None))):
        return
    taken, others = _names(draft.vehicles, 3), _names(rivals, 3)
    only = Resolution(others, {"vehicles": [column.name for column in rivals]})
    proposed = draft.choice(taken, draft.vehicles, role="vehicle")
    problem = f". Nothing in the file says which are the vehicles: {taken}, or {others}?"
    draft.ask_at(rivals[0].field, 0, problem, proposed, only, draft.choice("Both", rivals, role="vehicle"))


def _names(columns: Block, most: int) -> str:
    return listed([column.name for column in columns], most)
