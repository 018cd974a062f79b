"""The tables of the chosen plan and target, as the workbook and the panels ask for them."""

from dataclasses import replace
from math import isnan

from mediaplanner.domain.errors import InputError, NotReady
from mediaplanner.domain.progress import SILENT, Progress
from mediaplanner.domain.project import Project
from mediaplanner.domain.reach_settings import Model
from mediaplanner.domain.wording import listed
from mediaplanner.exposure.ip_reach import ip_reach
from mediaplanner.reports.reach.build import build_of, build_table
from mediaplanner.reports.reach.case import Case, case_of
from mediaplanner.reports.reach.check import check_table
from mediaplanner.reports.reach.comparison import compared_plans, compared_targets, comparison_of
from mediaplanner.reports.reach.correlations import (
    View,
    correlations_in,
    matrix_table,
)
from mediaplanner.reports.reach.distribution import distribution_table, quintile_table
from mediaplanner.reports.reach.evaluation import evaluate_plan
from mediaplanner.reports.reach.notes import pasted_pairs
from mediaplanner.reports.reach.profile import profile_table, profiled_question
from mediaplanner.reports.reach.summary import Row, summary_table, vehicles_table
from mediaplanner.reports.table import FINE_PERCENT, Table


def figures_table(project: Project, progress: Progress = SILENT) -> Table:
    evaluation = evaluate_plan(project, progress)
    return summary_table(evaluation, (_ip_row(project, evaluation.case, progress),), progress)


def _ip_row(project: Project, case: Case, progress: Progress) -> Row:
    # Imported here, so that the first curves need not wait for the estimators to load.
    from mediaplanner.reports.causal import ranking_of

    definition = "Reach weighted by each vehicle's IP: pseudo-causal, not a sales effect."
    row = Row("IP-weighted reach", {}, FINE_PERCENT, definition)
    try:
        ranking = ranking_of(project, progress)
    except InputError as error:
        return replace(row, remark=str(error))
    if isnan(ranking.baseline):
        return replace(row, remark="It needs a baseline, which the chosen estimator cannot give here.")
    ips = ranking.trusted_ips(project.rank.include_thin)
    values = {m: ip_reach(case.model, case.schedule, ips, ranking.baseline, m, progress) for m in Model}
    definition += f' The outcome is "{project.outcome.name}".'
    if missing := [vehicle.name for vehicle in case.vehicles if vehicle.id not in ips]:
        definition += f" Left out, with no IP to rely on: {listed(missing)}."
    return replace(row, values=values, definition=definition)


def summary_tables(project: Project, progress: Progress = SILENT) -> tuple[Table, ...]:
    """For a client, who has no use for a blank IP-weighted reach and the step that would fill it."""
    evaluation = evaluate_plan(project, progress)
    weighted = _ip_row(project, evaluation.case, progress)
    summary = summary_table(evaluation, (weighted,) if weighted.values else (), progress)
    return summary, vehicles_table(evaluation.case)


def frequency_tables(project: Project, progress: Progress = SILENT) -> tuple[Table, ...]:
    evaluation = evaluate_plan(project, progress)
    tables = (distribution_table(evaluation), quintile_table(evaluation))
    try:
        return (*tables, check_table(evaluation.case, progress))
    except NotReady:
        return tables


def build_tables(project: Project, progress: Progress = SILENT) -> tuple[Table, ...]:
    return (build_table(build_of(case_of(project), progress)),)


def profile_tables(project: Project, progress: Progress = SILENT) -> tuple[Table, ...]:
    case = case_of(project)
    return (profile_table(case, profiled_question(case, project.results.profile), progress),)


def comparison_tables(project: Project, progress: Progress = SILENT) -> tuple[Table, ...]:
    if len(compared_plans(project)) * len(compared_targets(project)) < 2:
        raise NotReady("Make a second plan, or tick a second target in Compare.")
    return comparison_of(project, progress).tables()


def correlation_tables(project: Project, progress: Progress = SILENT) -> tuple[Table, ...]:
    found = correlations_in(project, progress)
    return tuple(matrix_table(found, view) for view in View)


def method_facts(project: Project) -> list[tuple[str, str | float]]:
    case, settings = case_of(project), project.reach
    automatic = settings.persistence is None and not settings.paper_parameters
    persistence = "Set for each pair from their repeat correlations" if automatic else case.model.persistence
    factors = [f"{vehicle.name}: {vehicle.factor:.2f}" for vehicle in case.vehicles if vehicle.factor < 1]
    facts: list[tuple[str, str | float]] = [
        ("Reach models", "Corr-Binomial (Santini) leads; Full-Binomial stands beside it"),
        ("Correlations", "Observed, as in the paper" if settings.paper_parameters else "Calibrated"),
        ("Persistence of overlaps across issues", persistence),
        ("Segments", " by ".join(settings.segments) or "None"),
        ("Model fitted", "In fixed segments" if settings.fixed_segments else "Within the target"),
        ("Exposure factors", "; ".join(factors) or "None"),
        ("Effective reach, from exposures", case.threshold),
    ]
    if pasted := pasted_pairs(settings, list(case.schedule)):
        facts.append(("Pairs with a supplied correlation or duplication", pasted))
    if case.assumed:
        facts.append(("Turnover assumed for", "; ".join(vehicle.name for vehicle in case.assumed)))
        facts.append(("Assumed repeat correlation", settings.assumed_repeat))
    return facts
