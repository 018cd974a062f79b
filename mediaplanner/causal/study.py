"""What is to be ranked, and the observations that a survey holds on it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mediaplanner.causal.observations import Cells, Observations
from mediaplanner.causal.patterns import merge_patterns
from mediaplanner.domain.arrays import Bools, Floats, Ints
from mediaplanner.domain.errors import InputError, NotReady
from mediaplanner.domain.memo import memo
from mediaplanner.domain.rules import outcome_of, question_levels, target_rows
from mediaplanner.domain.survey import Form, Survey

MAX_LEVELS = 60
_USUAL_CAUSES = ("age", "sex|gender", "income|hhi")


@dataclass(frozen=True)
class Study:
    """`target` and `outcome` are rules, `vehicles` ids, and `causes` questions or rules."""

    survey: Survey
    target: str
    outcome: str
    vehicles: tuple[str, ...]
    causes: tuple[str, ...] = ()
    threshold: float = 0.0


@dataclass(frozen=True, eq=False)
class Evidence:
    """Columns are the baseline, the study's vehicles, then the levels of its competing causes.

    `families` gives the question of each column that is one of a question's levels, and "" for the rest.
    `left_out` counts the target's respondents who gave no answer on the outcome.
    """

    observations: Observations
    names: tuple[str, ...]
    families: tuple[str, ...]
    is_vehicle: Bools
    left_out: int

    @cached_property
    def cells(self) -> Cells:
        return self.observations.cells()

    @cached_property
    def overlaps(self) -> Floats:
        """(columns, columns): the respondents who have both causes."""
        return self.cells.patterns.gram(self.cells.people)


def proposed_causes(survey: Survey) -> tuple[str, ...]:
    """The survey's questions on age, sex and income, where it has them; the shortest name of each."""
    names = sorted((q.name for q in survey.questions if not q.is_outcome), key=len)
    found = (
        next((name for name in names if re.search(rf"(?<![a-z])({word})(?![a-z])", name, re.I)), "")
        for word in _USUAL_CAUSES
    )
    return tuple(dict.fromkeys(name for name in found if name))


@memo(3)
def gather(study: Study) -> Evidence:
    survey = study.survey
    if survey.form is Form.SUMMARY:
        raise NotReady(
            "A summary table has no respondents to estimate IPs from. Plot its columns in Pareto, "
            "or open a survey or a table of cells."
        )
    in_target = target_rows(survey, study.target)
    outcome = outcome_of(survey, study.outcome)
    rows = in_target[outcome.answered[in_target]]
    _check_outcome(outcome.members[rows])
    names, families = ["Baseline"], [""]

    def columns() -> Iterator[Bools]:
        for name, family, present in _causes(study, rows):
            names.append(name)
            families.append(family)
            yield present

    patterns, pattern_of = merge_patterns(columns(), rows)
    weights, counts = survey.weights, np.ones(len(survey.weights))
    if survey.form is Form.CELLS:
        weights, counts = counts, weights
    observations = Observations(patterns, pattern_of, outcome.members[rows], weights[rows], counts[rows])
    is_vehicle = np.zeros(patterns.width, dtype=bool)
    is_vehicle[1 : 1 + len(study.vehicles)] = True
    left_out = round(float(counts[in_target].sum()) - observations.people)
    return Evidence(observations, tuple(names), tuple(families), is_vehicle, left_out)


def _check_outcome(outcome: Bools) -> None:
    remedy = "Choose another outcome or a wider target."
    if not len(outcome):
        raise InputError(f"Nobody in the target answered on the outcome. {remedy}")
    if outcome.all() or not outcome.any():
        who = "Everybody" if outcome.all() else "Nobody"
        raise InputError(
            f"{who} in the target who answered has the outcome: with only one value, there is nothing "
            f"to explain. {remedy}"
        )


def _causes(study: Study, rows: Ints) -> Iterator[tuple[str, str, Bools]]:
    """Each column's name, family and presence among all the survey's respondents."""
    survey = study.survey
    for vehicle in (survey.by_id[key] for key in study.vehicles):
        yield vehicle.name, "", vehicle.readership.readers(study.threshold)
    questions = {question.name for question in survey.questions if not question.is_yes_no}
    for cause in study.causes:
        name = cause if cause in questions else cause.removeprefix("[").removesuffix("]")
        if name not in questions:
            yield cause, "", outcome_of(survey, cause).members
            continue
        codes, labels = question_levels(survey, name)
        levels = np.flatnonzero(np.bincount(codes[rows].astype(np.intp) + 1)) - 1
        if len(levels) > MAX_LEVELS:
            raise InputError(
                f'"{name}" has {len(levels):,} answers, too many for a competing cause (at most '
                f"{MAX_LEVELS}). Choose a question with fewer, or give a rule."
            )
        for level in levels:
            yield f"{name}: {labels[level] if level >= 0 else 'no answer'}", name, codes == level
