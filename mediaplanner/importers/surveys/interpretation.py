"""The steps from a grid to a draft, and to its survey once nothing is in doubt."""

from collections.abc import Sequence
from dataclasses import replace

from mediaplanner.domain.errors import InputError
from mediaplanner.domain.phrases import counted, listed, quoted
from mediaplanner.domain.progress import NO_PROGRESS, Progress
from mediaplanner.domain.recipe import Recipe, RowLayout
from mediaplanner.domain.sheet_mapping import UNUSED
from mediaplanner.domain.survey import Survey
from mediaplanner.importers.review import Ambiguity, Resolution, kept_rows, rows_meant
from mediaplanner.importers.sheets import SheetGrid
from mediaplanner.importers.sheets.grid import ALL_SHEETS
from mediaplanner.importers.sheets.related_sheets import related_sheets
from mediaplanner.importers.surveys.changes import changes_since, remembered, spelt_as_before
from mediaplanner.importers.surveys.columns.name_patterns import check_names, with_rules
from mediaplanner.importers.surveys.columns.roles import assign_roles
from mediaplanner.importers.surveys.columns.title_lists import names_one_title, split_titles
from mediaplanner.importers.surveys.draft import SurveyDraft
from mediaplanner.importers.surveys.layouts.cell_table import is_cells, survey_of_cells
from mediaplanner.importers.surveys.layouts.long import pivot_keys, with_person_ids
from mediaplanner.importers.surveys.layouts.pivot import pivot
from mediaplanner.importers.surveys.layouts.respondents import survey_of_respondents
from mediaplanner.importers.surveys.layouts.summary import (
    ask_if_crosstab,
    ask_if_results,
    is_summary,
    survey_of_summary,
)
from mediaplanner.importers.surveys.sheet_reading import ROW_MEANINGS
from mediaplanner.importers.surveys.table.header import find_header
from mediaplanner.importers.surveys.table.headings import NO_ANSWERS, frame_under
from mediaplanner.importers.surveys.table.rows import check_overflow, other_rows, stray_rows

_MOST_OFFERED = 6


def interpret_survey(
    grid: SheetGrid, recipe: Recipe, name: str, progress: Progress = NO_PROGRESS
) -> SurveyDraft:
    """Read a grid as a survey. What is unclear becomes a question; what no answer can mend is refused."""
    progress.report(0, "Finding the header")
    header = find_header(grid, recipe)
    whole = frame_under(grid, header)
    if not whole.fields:
        raise InputError("There is nothing in this table. Choose the one that holds the answers.")
    empty, other = other_rows(with_rules(whole, recipe))
    meant = {row + 1: meaning for row, meaning in rows_meant(grid, recipe.rows, ROW_MEANINGS).items()}
    for row, meaning in meant.items():
        empty[whole.rows == row], other[whole.rows == row] = False, meaning == UNUSED
    if (empty | other).all():
        raise InputError(NO_ANSWERS)
    frame = with_person_ids(with_rules(whole.take(~empty & ~other), recipe))
    draft = SurveyDraft(recipe, header, RowLayout.RESPONDENTS, frame, row_meanings=meant)
    for done, field in enumerate(frame.fields):
        progress.report(0.2 + 0.6 * done / len(frame.fields), f"Reading the answers in column {done + 1}")
        _ = field.shape
    draft.layout = recipe.layout or _layout(draft)
    if draft.layout is RowLayout.SUMMARY:
        draft.frame = with_rules(whole.take(~empty), recipe)
    elif other.any():
        draft.skipped = whole.rows[other].tolist()
        rows = list(map(str, draft.skipped))
        draft.notes.append(
            f"Skipped as totals, notes, previews or headers: {counted(len(rows), 'row')} ({listed(rows)})."
        )
    related = [sheet.name for sheet in related_sheets(grid.outlines)]
    _note_surroundings(draft, grid, related if grid.sheet == ALL_SHEETS else [grid.sheet])
    if not grid.headings and not grid.sheet:
        check_overflow(draft.frame)
    survey = _survey(draft, name, progress)
    if related and recipe.sheet != grid.sheet:
        survey, draft.ambiguities = None, [_which_sheets(related)]
    draft.changes = changes_since(draft)
    if survey is not None:
        kept = replace(recipe, known=tuple(map(remembered, draft.columns)), rows=kept_rows(grid, recipe.rows))
        draft.survey = replace(survey, recipe=kept, notes=tuple(draft.notes))
    return draft


def _note_surroundings(draft: SurveyDraft, grid: SheetGrid, read: Sequence[str]) -> None:
    """Note what the file holds besides the table: titles, the rows of its header, and other sheets."""
    first, rows = draft.header.row - 1, draft.header.rows
    above = [text for row in range(first) if (text := " ".join(grid.row(row)).strip())]
    draft.remarks = "\n".join([*above, *(" ".join(grid.row(row - 1)) for row in draft.skipped[-20:])])
    draft.other_sheets = [sheet for sheet in grid.sheets if sheet not in (*read, ALL_SHEETS)]
    unread = (sheet for sheet in grid.outlines if sheet.name not in read)
    draft.codebook = {code: label for sheet in unread for code, label in sheet.labels.items()}
    if lines := [f'"{text[:60]}"' for text in above]:
        draft.notes.append(f"Not used, above the header: {listed(lines)}.")
    if rows > 1:
        starts = [f'"{" ".join(filter(None, grid.row(first + at)))[:60]}"' for at in range(rows)]
        draft.notes.append(f"Read as one header: the {rows} rows that begin {listed(starts)}.")
    if draft.other_sheets or len(read) > 1:
        rest = f", and not from {quoted(draft.other_sheets)}" if draft.other_sheets else ""
        draft.notes.append(f"Read from the sheet{'s' * (len(read) > 1)} {quoted(read)}{rest}.")


def _which_sheets(related: Sequence[str]) -> Ambiguity:
    """Ask about sheets that may each hold some of the respondents, or some of their answers."""
    choices = (
        Resolution("All of them, together", {"sheet": ALL_SHEETS}),
        *(Resolution(f'Only "{name}"', {"sheet": name}) for name in related[:_MOST_OFFERED]),
    )
    problem = "have mostly the same columns, or the same respondents. Which hold the survey?"
    return Ambiguity(f"The sheets {quoted(related)} {problem}", choices)


def _layout(draft: SurveyDraft) -> RowLayout:
    if is_summary(draft.frame):
        return RowLayout.SUMMARY
    if is_cells(draft.frame):
        return RowLayout.CELLS
    return RowLayout.LONG if pivot_keys(draft.frame, draft.recipe) else RowLayout.RESPONDENTS


def _survey(draft: SurveyDraft, name: str, progress: Progress) -> Survey | None:
    given = draft.frame.fields
    ask_if_crosstab(draft)
    ask_if_results(draft)
    if draft.ambiguities:
        return None
    if draft.layout is RowLayout.SUMMARY:
        return survey_of_summary(draft, name)
    if draft.layout is RowLayout.CELLS:
        check_names(draft.recipe, given)
        return survey_of_cells(draft, name)
    if draft.layout is RowLayout.LONG:
        draft.frame = with_rules(pivot(draft), draft.recipe)
    else:
        for row in stray_rows(draft.frame):
            if draft.frame.rows[row] not in draft.row_meanings:
                draft.ask_about_row(given[0], row, ", and has empty cells. Is this row a respondent?")
    unsplit, notes = draft.frame, len(draft.notes)
    for single_choices in (False, True):  # The favourite title is the vehicles only if nothing else is.
        draft.frame, draft.notes = unsplit, draft.notes[:notes]
        split = split_titles(draft, single_choices=single_choices)
        draft.frame = with_rules(spelt_as_before(split, draft.recipe), draft.recipe)
        assign_roles(draft)
        if draft.vehicles or not any(map(names_one_title, unsplit.fields)):
            break
    check_names(draft.recipe, (*draft.frame.fields, *given))
    progress.report(0.85, "Building the survey")
    return survey_of_respondents(draft, name, progress)
