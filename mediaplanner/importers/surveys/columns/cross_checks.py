"""Checking the vehicles' answers against the rest of the file: their wording, a key and one another."""

import re

import numpy as np

from mediaplanner.domain.recipe import Coding
from mediaplanner.domain.survey import MAX_VEHICLES
from mediaplanner.importers.surveys.columns.guesses import ask_about_guesses
from mediaplanner.importers.surveys.columns.issues import hinted_issues, stated_issues
from mediaplanner.importers.surveys.columns.overlaps import ask_about_overlaps
from mediaplanner.importers.surveys.draft import CODING_NAMES, Block, DraftColumn, SurveyDraft, by_block
from mediaplanner.importers.surveys.language import names
from mediaplanner.importers.surveys.language.answers import AnswerKind, is_own_word, meaning_of

_KEY = re.compile(r"(?<![\w.])(\d) ?= ?([^\W\d][^,;=()\]]*?)(?= *(?:[,;()\]/]|\d ?=|$))", re.MULTILINE)
_KEY_SHEET = re.compile(r"(?i)code|key|legend|dictionary|label|variable|values|data ?map")
_NOT_ISSUES = re.compile(
    r"\b(hours|hrs|minutes|mins|how many times|times (a|per)|visits|when|recency|rank|score)\b"
)
_NEGATED = re.compile(r"\b(never|not|don t|didn t|non) (\w+ )?(read|watch|listen|see)")
_RATE = re.compile(r"(?i)week|fortnight|month")

# What speaks against a column's scale, and the file's key to its codes if it has one.
Doubt = tuple[str, dict[str, str]]


def cross_check(draft: SurveyDraft) -> None:
    """Ask where the file itself casts doubt on a reading that the planner has not confirmed.

    A survey with too many vehicles is refused whatever the answers, so nothing is asked about it.
    """
    if draft.ambiguities or len({column.vehicle for column in draft.vehicles}) > MAX_VEHICLES:
        return
    for block in by_block(draft.vehicles).values():
        unsettled = [column for column in block if not column.field.is_explained]
        doubts = {c: doubt for c in unsettled if (doubt := _doubt(draft, c, block))}
        if doubts:
            problem, key = next(iter(doubts.values()))
            _ask_about_scale(draft, [c for c, (own, _) in doubts.items() if own == problem], problem, key)
    ask_about_overlaps(draft)
    ask_about_guesses(draft)


def _ask_about_scale(draft: SurveyDraft, alike: Block, problem: str, key: dict[str, str]) -> None:
    """Ask about the scale of the columns that share a problem. `key` is the file's key to their codes."""
    column, scale = alike[0], alike[0].reading
    means = {label: value for other in alike for label, value in other.means.items()}
    choices = [draft.choice("Follow the key", alike, relabel=key)] if key else []
    kept = {"issues": scale.issues} if scale.issues else {"answers": means}
    choices.append(draft.choice("Read it as proposed", alike, **kept))
    if scale.coding is Coding.ISSUES:
        hinted = hinted_issues(column.field) or names.issues_bracketed(column.name)
        choices += [draft.choice(f"Out of {hinted}", alike, issues=hinted)] if hinted else []
        choices.append(draft.choice(CODING_NAMES[Coding.VOLUME], alike, coding="volume"))
    elif scale.coding is Coding.LABELS:
        choices += [
            draft.choice(f"They are {kind}", alike, answers={a: min(p * days, 1.0) for a, p in means.items()})
            for kind, days in (("weeklies", 7), ("monthlies", 31))
        ]
    elif set(means.values()) == {0, 1}:
        opposite = {label: 1 - value for label, value in means.items()}
        choices.append(draft.choice("The other way round", alike, answers=opposite))
    choices.append(draft.choice("Not vehicles", alike, role="demographic"))
    problem = f", read as: {scale.describe().lower()}. But {problem}. You can set each answer under Means."
    draft.ask(column, scale.values > 0, problem, *choices)


def _doubt(draft: SurveyDraft, column: DraftColumn, block: Block) -> Doubt | None:
    """Say what speaks against a column's scale, with the key to its codes if the file has one."""
    field, scale, words = column.field, column.reading, column.field.wording
    labels = field.answers.labels_of(np.flatnonzero(scale.values > 0)[:40])
    key = dict(_KEY.findall(f"{field.question}\n{field.option}") or _KEY.findall(draft.remarks))
    for code in np.flatnonzero(field.meanings.are(AnswerKind.NUMBER) & ~field.captioned)[:40] if key else ():
        said = meaning_of(text := key.get(field.answers.label(code), ""))
        is_about_it = said.value >= 0 or scale.issues or "=" in field.name
        if text and is_about_it and said.value != scale.values[code]:
            return f"the file says {field.answers.label(code)} = {text}", key
    problem = ""
    if scale.issues and not stated_issues(field) and not field.holds(AnswerKind.FREQUENCY):
        hinted = hinted_issues(field) if "days" in names.plain(column.block) else None
        if _NOT_ISSUES.search(words) or (hinted or names.issues_bracketed(field.option) or 0) > scale.issues:
            problem = "its heading may count something else"
        elif any(is_own_word(a) for a in labels if a in field.answers.captions.values()):
            problem = "its codes have labels that may be no counts"
        elif sheet := next(filter(_KEY_SHEET.search, draft.other_sheets), ""):
            problem = f'the sheet "{sheet}" may explain its codes'
    elif scale.coding is Coding.LABELS and any(map(_RATE.search, labels)):
        if not any(re.search(r"(?i)day|daily", " ".join(other.field.first_labels)) for other in block[:20]):
            problem = "that takes the vehicles to appear every day"
    elif scale.coding is Coding.YES_NO and _NEGATED.search(words):
        problem = "its heading asks about not reading"
    elif scale.coding is Coding.YES_NO and len({a for a in labels if re.match(r"(?i)yes\W+[^\W\d]", a)}) > 1:
        problem = "not every kind of yes need be reading within the issue period"
    elif field.is_bare_label and names.plain(field.sole_label) not in words:
        problem = "that word is not known to mean yes"
    return (problem, {}) if problem else None
