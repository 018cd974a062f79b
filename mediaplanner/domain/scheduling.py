"""Between a dated plan and the issue counts that the exposure models read."""

from collections import Counter
from collections.abc import Sequence
from datetime import date

from mediaplanner.domain.calendar import issue_dates, issue_on_sale
from mediaplanner.domain.errors import InputError
from mediaplanner.domain.plan import Booking, Plan, Schedule
from mediaplanner.domain.survey import Survey
from mediaplanner.domain.vehicle import Interval
from mediaplanner.domain.wording import listed


def schedule_of(plan: Plan, survey: Survey, until: date = date.max) -> Schedule:
    """The advertisements in each issue that the plan uses, up to and including `until`."""
    booked = dict.fromkeys(line.vehicle for line in plan.lines if line.bookings)
    if missing := [vehicle for vehicle in booked if vehicle not in survey.by_id]:
        raise InputError(
            f"{survey.name} does not measure {listed(missing, 3)}, which {plan.name} uses. Remove the lines "
            "that are red in the schedule, start a new plan from the Plan menu, or choose another survey."
        )
    issues: dict[str, Counter[date]] = {}
    for line in plan.lines:
        for booking in line.bookings:
            if booking.day <= until:
                issue = issue_on_sale(survey.by_id[line.vehicle].interval, booking.day)
                issues.setdefault(line.vehicle, Counter())[issue] += booking.count
    return {
        vehicle: (1,) * counts.total()
        if survey.by_id[vehicle].interval is Interval.ANY
        else tuple(sorted(counts.values(), reverse=True))
        for vehicle, counts in issues.items()
    }


def issues_available(plan: Plan, interval: Interval) -> int | None:
    """How many issues appear within the plan's dates; None where there is no limit."""
    return None if interval is Interval.ANY else len(issue_dates(interval, plan.start, plan.end))


def spread(count: int, days: Sequence[date], phase: float = 0.0) -> tuple[Booking, ...]:
    """`count` insertions spaced evenly over `days`, doubling up only when every day is taken.

    `phase` (0..1) delays them by that part of the gap, so that lines need not all start together.
    """
    booked = Counter(days[int((index + phase) * len(days) / count)] for index in range(count))
    return tuple(Booking(day, times) for day, times in sorted(booked.items()))
