"""What the next insertion in a vehicle would add to a plan, and what each line is worth to it."""

from dataclasses import replace

import numpy as np

from mediaplanner.domain.calendar import has_issue
from mediaplanner.domain.costing import price_of
from mediaplanner.domain.plan import Line
from mediaplanner.domain.progress import SILENT, Progress
from mediaplanner.domain.project import Project
from mediaplanner.domain.scheduling import schedule_of
from mediaplanner.exposure.model import reach_model
from mediaplanner.reports.table import TWO_DECIMALS, WHOLE, Column, Table

_LEAST_GAIN = 1e-9


def line_losses(project: Project, progress: Progress = SILENT) -> dict[int, float]:
    """By position, the Corr-Binomial reach (0..1) that would go with each line that has insertions."""
    plan, survey = project.plan, project.survey
    remaining = {}
    for position, line in enumerate(plan.lines):
        if line.bookings:
            siblings = (o for at, o in enumerate(plan.lines) if o.vehicle == line.vehicle and at != position)
            issues = schedule_of(replace(plan, lines=tuple(siblings)), survey).get(line.vehicle, ())
            remaining[position] = (line.vehicle, len(issues))
    model, schedule = reach_model(survey, project.target.rule, project.reach), schedule_of(plan, survey)
    without = model.variations(schedule, list(remaining.values()), progress)
    return dict(zip(remaining, (model.reach(schedule, progress=progress) - without).tolist(), strict=True))


def candidates_table(project: Project, progress: Progress = SILENT) -> Table:
    """The ticked vehicles with no insertion yet, the cheapest added point first."""
    plan, survey, card = project.plan, project.survey, project.rate_card
    schedule = schedule_of(plan, survey)
    media = [survey.by_id[vehicle] for vehicle in project.ticked if vehicle not in schedule]
    ids = [vehicle.id for vehicle in media]
    model = reach_model(survey, project.target.rule, project.reach)
    appears = np.array([has_issue(vehicle.interval, plan.dates) for vehicle in media], dtype=bool)
    points = np.where(appears, 100 * model.increments(schedule, ids, progress), np.nan)
    lines = {line.vehicle: line for line in reversed(plan.lines)}
    prices = np.array([price_of(lines.get(vehicle, Line(vehicle)), card, 1) for vehicle in ids], dtype=float)
    per_point = prices / np.where(points > _LEAST_GAIN, points, np.nan)
    columns = (
        Column("Vehicle", [vehicle.name for vehicle in media]),
        Column(
            "Reach added",
            points,
            TWO_DECIMALS,
            "Points of Corr-Binomial reach that one insertion would add to the plan.",
            remarks=["" if has else "No issue appears within the plan's dates." for has in appears],
        ),
        Column(
            "Cost per point",
            per_point,
            WHOLE,
            "The net price of that insertion, divided by the points of reach that it adds.",
            remarks=[
                "No price." if np.isnan(price) else f"One insertion costs {price:,.0f}." for price in prices
            ],
        ),
    )
    table = Table("Next insertion", columns, context="Drag into the schedule", vehicles=ids)
    return table.take(np.lexsort((-points, per_point)).tolist())
