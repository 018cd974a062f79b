"""A Survey from a frame with a row per respondent."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from mediaplanner.domain.arrays import Bools
from mediaplanner.domain.phrases import counted, listed
from mediaplanner.domain.progress import Progress
from mediaplanner.domain.recipe import Coding, ColumnRole
from mediaplanner.domain.survey import Survey
from mediaplanner.importers.sheets.grid import look_up
from mediaplanner.importers.surveys.columns.candidates import ask_for_vehicles
from mediaplanner.importers.surveys.columns.cross_checks import cross_check
from mediaplanner.importers.surveys.columns.guesses import is_guessed
from mediaplanner.importers.surveys.columns.questions import build_question, check_questions
from mediaplanner.importers.surveys.columns.split_samples import settle_split
from mediaplanner.importers.surveys.columns.statuses import ask_about_silence, left_out
from mediaplanner.importers.surveys.columns.vehicles import build_vehicle, find_titles
from mediaplanner.importers.surveys.columns.weights import choose_weight, read_weights
from mediaplanner.importers.surveys.draft import SurveyDraft
from mediaplanner.importers.surveys.table.fields import ColumnShape
from mediaplanner.importers.surveys.tallies import no_answers


def survey_of_respondents(draft: SurveyDraft, name: str, progress: Progress) -> Survey | None:
    """Build the survey from a row per respondent. None while a question is open."""
    choose_weight(draft)
    titles = find_titles(draft)
    if not titles:
        ask_for_vehicles(draft)
    cross_check(draft)
    check_questions(draft)
    weights = read_weights(draft) * ~left_out(draft)
    settle_split(draft, weights)
    progress.check()
    kept = _in_base(draft, weights > 0)
    draft.weights = weights * kept
    _note_guesses(draft)
    _note_codings(draft)
    if not kept.any() and not draft.ambiguities:
        draft.ask_about_table("No respondent is left in the base. Check the weight, and who is left out.")
    if draft.ambiguities:
        return None
    rows = slice(None) if kept.all() else np.flatnonzero(kept)
    media = []
    for title in titles:
        progress.check()
        media.append(build_vehicle(title, rows))
    asked = [c for c in draft.columns if c.role in (ColumnRole.OUTCOME, ColumnRole.DEMOGRAPHIC)]
    questions, taken = [], {vehicle.name for vehicle in media}
    for column in asked:
        question, over = build_question(draft, column, rows), column.field.question
        is_namesake = over and question.name in taken  # As "Lustre" is under "Which have you heard of?".
        questions.append(replace(question, name=f"{over}: {question.name}") if is_namesake else question)
    return Survey(name, weights[rows], tuple(media), tuple(questions), draft.recipe.universe)


def _in_base(draft: SurveyDraft, kept: Bools) -> Bools:
    answered, not_asked = np.zeros(len(kept), dtype=bool), np.zeros(len(kept), dtype=bool)
    for column in draft.vehicles:
        scale, codes = column.reading, column.codes
        if not answered.all():
            answered |= look_up(~np.isnan(scale.values) | scale.unknown, codes)
        if column.field.rule.not_asked_leaves:
            not_asked |= scale.not_asked[codes]
    if leaving := int(np.count_nonzero(kept & not_asked)):
        draft.notes.append(f"Left out: {counted(leaving, 'respondent')} not asked about some vehicles.")
    kept = kept & ~not_asked
    draft.without_media_answers = int(np.count_nonzero(kept & ~answered)) if draft.vehicles else 0
    if silent := draft.without_media_answers:
        ask_about_silence(draft, kept, kept & ~answered)
        fate = "Left out" if draft.recipe.drop_silent else "Counted as reading nothing"
        draft.notes.append(f"{fate}: {counted(silent, 'respondent')} with no answer in any media column.")
    return kept & answered if draft.recipe.drop_silent else kept


def _note_guesses(draft: SurveyDraft) -> None:
    """Note the columns set aside, and the vehicles that nothing but their yes/no answers suggested."""
    guessed = [c.name for c in draft.vehicles if is_guessed(c) and c.field.shape is ColumnShape.YES_NO]
    if aside := [column.name for column in draft.having(ColumnRole.IGNORE)]:
        draft.notes.append(f"Set aside: {listed(aside, 12)}.")
    if guessed and not draft.is_told:
        draft.notes.append(f"Taken for vehicles only because they hold yes or no: {listed(guessed, 12)}.")


def _note_codings(draft: SurveyDraft) -> None:
    vehicles = draft.vehicles
    tallies = {column: no_answers(column) for column in vehicles}
    missing = sum(cells for cells, _ in tallies.values())
    not_asked = sum(cells for c, (_, cells) in tallies.items() if not c.field.rule.not_asked_leaves)
    for cells, what in ((missing, "with no answer"), (not_asked, 'marked "not asked"')):
        if cells:
            draft.notes.append(f"Counted as not reading: {counted(cells, 'media cell')} {what}.")
    labels: dict[str, float] = {}
    counting: dict[int, list[str]] = defaultdict(list)
    for column in vehicles:
        if column.reading.coding is Coding.LABELS:
            labels |= column.means
        elif column.reading.issues and not column.field.rule.issues:
            counting[column.reading.issues].append(column.name)
    for issues, columns in counting.items():
        draft.notes.append(f"Read as counts out of {issues}: {listed(columns, 2)}.")
    if labels:
        table = [f"{label} {value:.0%}" for label, value in sorted(labels.items(), key=lambda item: item[1])]
        draft.notes.append(
            f"Frequency labels stand for these chances of reading an issue: {listed(table, 12)}."
        )
