"""Recognising a block of columns that count visits, page views or minutes."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mediaplanner.domain.medium import Medium, proposed_medium
from mediaplanner.domain.recipe import Coding
from mediaplanner.importers.surveys.columns.issues import stated_issues
from mediaplanner.importers.surveys.draft import DraftColumn, SurveyDraft
from mediaplanner.importers.surveys.language import names
from mediaplanner.importers.surveys.table.fields import SurveyField

_MISSING_CODE = re.compile(r"9{2,}\d")
_MOST_ON_A_SCALE = 100  # No count of issues and no percentage is larger.
_FEWEST_LARGE_AMOUNTS = 5


def propose_volumes(draft: SurveyDraft, block: Sequence[DraftColumn]) -> None:
    """Give a block the coding of volumes if it is about media, and its amounts can be nothing else.

    That takes several different amounts above 100 that are no missing codes, or a name such as "Argo
    minutes" on columns that the planner has chosen. Any other block is asked about.
    """
    name, fields = block[0].block, [column.field for column in block]
    if not all(map(_holds_amounts, fields)):
        return
    is_about_media = (
        proposed_medium(name) is not Medium.OTHER
        or names.VOLUME.search(names.plain(name))
        or (len(block) == len(draft.vehicles) and draft.recipe.vehicles is not None)
    )
    amounts = np.unique(np.concatenate([field.answers.numbers for field in fields]))
    large = [n for n in amounts[amounts > _MOST_ON_A_SCALE] if not _MISSING_CODE.fullmatch(f"{n:.0f}")]
    is_named = all(field.rule.role and names.VOLUME.search(field.words) for field in fields)
    if is_named or (is_about_media and len(large) >= _FEWEST_LARGE_AMOUNTS):
        for column in block:
            column.field = replace(column.field, rule=replace(column.field.rule, coding=Coding.VOLUME))
        draft.notes.append(
            f'"{block[0].name}" and its like are read as visits or minutes: any amount above 0 is a user.'
        )


def _holds_amounts(field: SurveyField) -> bool:
    """Whether a column has plain numbers from 0, and neither the file nor the planner says what they are."""
    is_explained = field.is_explained or field.answers.captions or stated_issues(field)
    return not is_explained and field.answers.numbers[:1].tolist() == [0]
