"""Proposing what each column is for, from its name, its answers and its neighbours."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby

import numpy as np

from mediaplanner.domain.recipe import ColumnRole
from mediaplanner.importers.surveys.draft import DraftColumn, by_block
from mediaplanner.importers.surveys.language import names
from mediaplanner.importers.surveys.language.answers import AnswerKind, fold
from mediaplanner.importers.surveys.table.fields import MOST_LABELS, ColumnShape, SurveyField

_LONG_RUN = 8


def find_blocks(fields: Sequence[SurveyField]) -> dict[str, str]:
    """Find each field's block: its question, or the prefix or suffix that it shares with another."""
    stems = {field.name: _stem(field) for field in fields}
    shared = Counter(map(fold, stems.values()))
    for field in fields:
        # A marker that no other column has is part of a title, as in "Mag: Happy Days".
        prefix = names.prefix_of(field.option)
        if shared[fold(stems[field.name])] == 1 and prefix and shared[fold(prefix)] and not field.question:
            stems[field.name] = prefix
    sizes = Counter(map(fold, stems.values()))
    spelt = {fold(stem): stem for stem in reversed(stems.values())}
    return {
        name: spelt[fold(stem)] if sizes[fold(stem)] > 1 or (": " in name and names.is_media(stem)) else ""
        for name, stem in stems.items()
    }


def _stem(field: SurveyField) -> str:
    if field.question:
        return field.question
    prefix, marker = names.prefix_of(field.option), names.marker_of(field.option)
    if marker and (not prefix or prefix in names.without_marker(field.option, marker)):
        return marker.capitalize()
    return f"{prefix}, {marker}" if marker and marker != names.marker_of(f"{prefix} x") else prefix


def non_vehicle_role(field: SurveyField) -> ColumnRole:
    """Propose the role of a column that turns out to be no vehicle."""
    answers = field.answers
    distinct = len(answers.texts) - 1
    free_text = distinct >= max(MOST_LABELS, int(0.2 * len(answers))) or 30 < len(answers) == distinct
    if answers.distinct == 1 or _is_administrative(field) or free_text or _is_serial(field):
        return ColumnRole.IGNORE
    if field.is_called(names.DEMOGRAPHIC) or names.DEMOGRAPHIC.fullmatch(names.plain(_stem(field))):
        return ColumnRole.DEMOGRAPHIC
    is_named = field.is_called(names.OUTCOME_NAME) and field.is_two_way
    is_clean = field.shape is ColumnShape.YES_NO and not field.holds(AnswerKind.UNKNOWN, AnswerKind.FREQUENCY)
    return (
        ColumnRole.OUTCOME if (is_named or is_clean) and not field.is_bare_label else ColumnRole.DEMOGRAPHIC
    )


def _is_administrative(field: SurveyField) -> bool:
    is_marked = field.role is ColumnRole.IGNORE or "display order" in fold(field.question)
    return is_marked or field.is_id or field.is_called(names.ADMINISTRATIVE)


def _is_serial(field: SurveyField) -> bool:
    """Whether a column numbers its rows. A few named numbers out of order may be counts of issues."""
    numbers, codes = field.answers.numbers, field.answers.codes
    return (
        len(numbers) == len(field.answers) > 3 * field.named
        and (len(numbers) > 13 or not field.named or bool(np.all(codes[1:] > codes[:-1])))
        and bool(np.all(np.diff(numbers) == 1))
        and numbers[0] <= 1
    )


def could_be_vehicle(field: SurveyField) -> bool:
    is_other = _is_administrative(field) or (field.is_called(names.WEIGHT) and not field.is_two_way)
    return field.shape is not ColumnShape.OTHER and not is_other and not names.is_no_title(field.option)


def propose_vehicles(columns: list[DraftColumn]) -> None:
    """Make vehicles of the blocks that speak of media or, in a file without any, of plain runs of titles."""
    blocks = by_block([column for column in columns if column.block])
    chosen = _media_blocks(blocks)
    for column in columns:
        field = column.field
        if column.block in chosen and names.is_no_title(field.option):
            column.role = ColumnRole.IGNORE
        elif field.role is ColumnRole.VEHICLE or (column.block in chosen and _belongs(column)):
            column.role = ColumnRole.VEHICLE
    has_blocks = any(column.role is ColumnRole.VEHICLE for column in columns)
    by_interest = any(not names.is_media(stem) for stem in chosen)
    paired = {fold(title) for c in columns for title in names.without_marker(c.field.option, "frequency")}
    runs = [list(run) for is_loose, run in groupby(columns, _is_loose) if is_loose]
    has_worded = any(_counts_as_worded(column.field) for run in runs for column in run)
    for run in runs:
        for column in run:
            is_interest = by_interest and ": " in column.name and not names.OUTCOME.search(column.field.words)
            is_linked = is_interest or fold(column.name) in paired
            if is_linked or _is_loose_vehicle(column.field, run, has_blocks, len(runs) == 1, has_worded):
                column.role = ColumnRole.VEHICLE


def propose_siblings(columns: list[DraftColumn]) -> None:
    """Make vehicles of the columns that begin as a vehicle does, as in "When did you last read"."""
    openings = {
        column: column.field.words[: verb.end()]
        for column in columns
        if not column.block and (verb := names.EXPOSURE.search(column.field.words)) and verb.start()
    }
    taken = {words for column, words in openings.items() if column.role is ColumnRole.VEHICLE}
    for column, words in openings.items():
        if words in taken and column.role is not ColumnRole.IGNORE and _belongs(column):
            column.role = ColumnRole.VEHICLE


def _counts_as_worded(field: SurveyField) -> bool:
    """Whether a column's counts run up to the number in its name, as in "Stern (Ausgaben von 12)"."""
    return field.shape is ColumnShape.COUNT and names.issues_bracketed(field.option) in field.numbers.tolist()


def _media_blocks(blocks: dict[str, list[DraftColumn]]) -> set[str]:
    """Choose the blocks that speak of media, and prefixes such as "Fashion:" unless few beside those."""
    readable = {stem: block for stem, block in blocks.items() if _is_readable(stem, block)}
    media = {stem for stem in readable if names.is_media(stem)}
    rankings = {stem for stem, block in readable.items() if all(c.field.counts_from_1 for c in block)}
    short = {stem for stem in readable.keys() - rankings if len(stem.split()) <= 3}
    interests = {stem for stem in short - media if not names.CODE.fullmatch(stem)}
    if 2 * sum(len(blocks[stem]) for stem in interests) >= sum(len(blocks[stem]) for stem in media):
        media |= interests
    two_way = {stem for stem, block in readable.items() if any(c.field.is_two_way for c in block)}
    titles = {fold(column.field.option) for stem in media for column in blocks[stem]}
    media |= {stem for stem, block in blocks.items() if _is_grid_in_own_words(stem, block, titles)}
    return media or short | two_way


def _is_grid_in_own_words(stem: str, block: list[DraftColumn], titles: set[str]) -> bool:
    """Whether a question such as "When did you last read it?" is put for titles that no other block has."""
    words, fields = names.plain(stem), [column.field for column in block]
    is_shared = len({fold(label) for field in fields for label in field.first_labels}) <= 15
    is_new = not any(fold(field.option) in titles for field in fields)
    return bool(names.EXPOSURE.search(words)) and not is_other_subject(words) and is_shared and is_new


def is_other_subject(words: str) -> bool:
    """Whether a question is about buying, liking or knowing something, and not about reading it."""
    is_acquired = names.ACQUIRING.search(words) and not names.EXPOSURE.search(words)
    return bool(is_acquired or names.RATING.search(words) or names.AWARENESS.search(words))


def _belongs(column: DraftColumn) -> bool:
    """Whether a column in a block of vehicles is one. With a few strange answers it is, and is asked about.

    A demographic or an outcome after the block may be under its question only for having none of its own.
    """
    field = column.field
    is_own = field.words in ("age", "sex", "gender", "region") or field.words.startswith("bought ")
    if field.question and is_own:
        return False
    return could_be_vehicle(field) or (column.role is not ColumnRole.IGNORE and _is_miscoded(field))


def _is_miscoded(field: SurveyField) -> bool:
    is_volume = not field.question and len(field.answers.texts) == 1 and 0 in field.numbers
    is_other = field.is_called(names.WEIGHT) or names.AMOUNT.search(field.words)
    return (field.answers.distinct <= 12 or is_volume) and not is_other


def _is_readable(stem: str, block: list[DraftColumn]) -> bool:
    words = names.plain(stem)
    about_outcomes = names.OUTCOME.search(words.replace("have you", "")) and not names.is_media(stem)
    if about_outcomes or is_other_subject(words) or names.DEMOGRAPHIC.fullmatch(words):
        return False
    traits = sum(bool(names.TRAIT.fullmatch(names.plain(names.after_prefix(c.name)))) for c in block)
    if traits > len(block) / 2 and not names.is_media(stem):
        return False
    readable = [column for column in block if could_be_vehicle(column.field)]
    is_medium = len(words.split()) <= 3 and names.is_media(stem)
    if is_medium and not any(column.field.role is ColumnRole.TITLES for column in block):
        return bool(readable) or (len(block) > 1 and all(_is_miscoded(column.field) for column in block))
    return len(readable) >= len(block) / 2 and any(column.field.said.size for column in readable)


def _is_loose(column: DraftColumn) -> bool:
    """Whether a column belongs to no block, and could be a vehicle."""
    field = column.field
    is_other = column.block or field.is_called(*names.OWN_MEANINGS) or _is_serial(field)
    return not is_other and could_be_vehicle(field)


def _is_loose_vehicle(
    field: SurveyField, run: list[DraftColumn], has_blocks: bool, is_only_run: bool, has_worded: bool
) -> bool:
    is_other = not field.named or field.is_categorical or names.AMOUNT.search(field.words)
    if (field.shape is not ColumnShape.YES_NO and is_other) or "heard of" in field.words:
        return False
    is_short = len(field.words.split()) <= 4 and not re.search(r"\b(ads?|advert\w*|campaign)\b", field.words)
    if is_short and names.is_media(field.option) and field.said.size:
        return True
    if has_blocks:
        return len(run) >= _LONG_RUN and field.shape in (ColumnShape.YES_NO, ColumnShape.EMPTY)
    if field.shape in (ColumnShape.YES_NO, ColumnShape.EMPTY):
        return any(column.field.said.size for column in run)
    if has_worded and field.shape is not ColumnShape.SCALE:
        return bool(names.issues_bracketed(field.option))
    is_category = field.counts_from_1 and not field.answers.counts[0]
    if is_category and 2 * sum(column.field.shape is ColumnShape.YES_NO for column in run) >= len(run):
        return False
    return is_only_run or field is not run[0].field or any(c.field.shape is field.shape for c in run[1:])
