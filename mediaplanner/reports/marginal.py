"""What the next insertion in a vehicle would add to a plan, and what each line is worth to it."""

from dataclasses import replace

import numpy as np

from mediaplanner.domain.costing import price_of
from mediaplanner.domain.plan import Line
from mediaplanner.domain.progress import SILENT, Progress
from mediaplanner.domain.project import Project
from mediaplanner.domain.scheduling import issues_available, schedule_of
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
    """Every ticked vehicle, in the plan already or not, with the cheapest added point first."""
    plan, survey, card, ids = project.plan, project.survey, project.rate_card, project.ticked
    schedule, media = schedule_of(plan, survey), [survey.by_id[vehicle] for vehicle in ids]
    model = reach_model(survey, project.target.rule, project.reach)
    issues = {
        interval: issues_available(plan, interval) for interval in {vehicle.interval for vehicle in media}
    }
    is_free = [(limit := issues[v.interval]) is None or len(schedule.get(v.id, ())) < limit for v in media]
    points = np.where(is_free, 100 * model.increments(schedule, ids, progress), np.nan)
    lines, booked = (
        {line.vehicle: line for line in reversed(plan.lines)},
        [sum(schedule.get(key, ())) for key in ids],
    )
    prices = np.array(
        [
            price_of(lines.get(key, Line(key)), card, count + 1)
            for key, count in zip(ids, booked, strict=True)
        ],
        dtype=float,
    )
    per_point = prices / np.where(points > _LEAST_GAIN, points, np.nan)
    columns = (
        Column("Vehicle", [vehicle.name for vehicle in media]),
        Column("Ads", [count or None for count in booked], WHOLE, "Its insertions in the plan so far."),
        Column(
            "Points added",
            points,
            TWO_DECIMALS,
            "Points of Corr-Binomial reach that one more insertion would add to the plan.",
            remarks=["" if has else "No unused issue appears within the plan's dates." for has in is_free],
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
