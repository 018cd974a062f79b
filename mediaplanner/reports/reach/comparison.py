"""Several plans side by side, across several targets."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from mediaplanner.domain.errors import InputError, NotReady
from mediaplanner.domain.plan import Plan
from mediaplanner.domain.progress import SILENT, Progress
from mediaplanner.domain.project import Project
from mediaplanner.domain.reach_settings import Model
from mediaplanner.domain.rules import target_rows
from mediaplanner.domain.target import Target
from mediaplanner.reports.reach.case import Case, dated_case
from mediaplanner.reports.reach.distribution import CHARTED
from mediaplanner.reports.reach.evaluation import MODEL_MEANINGS, MODEL_NAMES, Evaluation, evaluate_case
from mediaplanner.reports.reach.notes import blank_notes, model_notes
from mediaplanner.reports.reach.summary import Row, figure_rows
from mediaplanner.reports.table import PERCENT, TWO_DECIMALS, WHOLE, Chart, Column, Table

SHARED_CELLS = (
    "Targets shown together are modelled in one set of cells, so that parts add up to their whole. "
    "A target's reach can therefore differ a little from its reach when shown alone."
)


@dataclass(frozen=True, eq=False)
class Comparison:
    """`by_target[t][p]` is plan p in target t. Differences are from the first plan."""

    by_target: tuple[tuple[Evaluation, ...], ...]

    def tables(self) -> tuple[Table, ...]:
        return (comparison_table(self), *(curves_table(plans) for plans in self.by_target))


def compared_plans(project: Project) -> list[Plan]:
    return [plan for plan in project.plans if plan.name not in project.results.plans_left_out]


def compared_targets(project: Project) -> list[Target]:
    ticked = [target for target in project.targets if target.name in project.results.compared_targets]
    return ticked or [project.target]


def comparison_of(project: Project, progress: Progress = SILENT) -> Comparison:
    survey, plans = project.survey, compared_plans(project)
    if not any(plan.insertions for plan in plans):
        raise NotReady("Tick a plan that has insertions, or drag vehicles into the schedule.")
    cases = [
        dated_case(survey, project.target, project.reach, plan, project.rate_card, project.results.threshold)
        for plan in plans
    ]
    return compare(cases, compared_targets(project), progress)


def compare(cases: Sequence[Case], targets: Sequence[Target], progress: Progress = SILENT) -> Comparison:
    """Each case's plan in each of `targets`."""
    for target in targets:
        try:
            target_rows(cases[0].survey, target.rule)
        except InputError as error:
            raise InputError(f'The target "{target.name}" cannot be compared. {error}') from error
    rules = tuple(target.rule for target in targets)
    by_target = []
    for done, target in enumerate(targets):
        progress.report(done / len(targets), "Comparing plans")
        by_target.append(
            tuple(evaluate_case(replace(c, target=target, alongside=rules), progress) for c in cases)
        )
    return Comparison(tuple(by_target))


def comparison_table(comparison: Comparison) -> Table:
    """A block of measures for each target, and a group of columns for each plan."""
    by_plan = list(zip(*comparison.by_target, strict=True))
    rows = [[row for evaluation in targets for row in figure_rows(evaluation)] for targets in by_plan]
    targets = [evaluation.case for evaluation in by_plan[0]]
    block = len(rows[0]) // len(targets)
    columns = [
        Column("Target", [case.target.name for case in targets for _ in range(block)]),
        Column("Measure", [row.name for row in rows[0]]),
    ]
    for own, (evaluation, *_) in zip(rows, by_plan, strict=True):
        columns += _plan_columns(own, evaluation.case.name)
        if own is not rows[0]:
            columns.append(_difference(own, rows[0], evaluation.case.name, targets[0].name))
    cases = [evaluation.case for plans in comparison.by_target for evaluation in plans]
    notes = [note for case in cases for note in (*model_notes(case), *blank_notes(case))]
    if len(targets) > 1 and not targets[0].settings.fixed_segments:
        notes.insert(0, SHARED_CELLS)
    return Table(
        "Plans compared",
        tuple(columns),
        context=". ".join(case.base.describe(case.target.name) for case in targets),
        notes=tuple(dict.fromkeys(notes)),
        strong=frozenset(range(0, len(rows[0]), block)),
    )


def _plan_columns(rows: Sequence[Row], plan: str) -> list[Column]:
    formats = [row.format for row in rows]
    return [
        Column(
            name, [row.values[m] for row in rows], TWO_DECIMALS, MODEL_MEANINGS[m], formats=formats, over=plan
        )
        for m, name in MODEL_NAMES.items()
    ]


def _difference(rows: Sequence[Row], first_rows: Sequence[Row], plan: str, first_plan: str) -> Column:
    own, first = (np.array([row.values[Model.CORR] for row in side], float) for side in (rows, first_rows))
    return Column(
        "Difference",
        own - first,
        TWO_DECIMALS,
        f"This plan less {first_plan}, by Corr-Binomial; shares differ in points.",
        formats=[replace(row.format, signed=True) for row in rows],
        over=plan,
    )


def curves_table(plans: Sequence[Evaluation]) -> Table:
    """The n+ reach of each plan in one target: Corr-Binomial's columns first, then Full-Binomial's."""
    levels = range(1, max(1, *(evaluation.covering(CHARTED) for evaluation in plans)) + 1)
    columns = [
        Column(e.case.name, [e.deliveries[model].reach_at(n) for n in levels], PERCENT, over=name)
        for model, name in MODEL_NAMES.items()
        for e in plans
    ]
    case = plans[0].case
    title = f"n+ reach in {case.target.name}"
    return Table(
        title,
        (Column("Exposures or more", list(levels), WHOLE), *columns),
        context=case.base.describe(case.target.name),
        charts=(Chart("line", title, 0, tuple(range(1, len(plans) + 1)), "Exposures or more", "Reach"),),
    )
