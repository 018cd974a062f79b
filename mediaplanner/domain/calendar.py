"""The dates of issues and of flowchart columns."""

from datetime import date, timedelta
from functools import lru_cache

from mediaplanner.domain.plan import Period, Plan, Span
from mediaplanner.domain.vehicle import Interval

DAY = timedelta(days=1)
_DAYS_APART = {Interval.ANY: 1, Interval.DAILY: 1, Interval.WEEKLY: 7, Interval.FORTNIGHTLY: 14}
_MONTHS_APART = {Interval.MONTHLY: 1, Interval.BIMONTHLY: 2, Interval.QUARTERLY: 3}
_OPENED_BY = {Period.DAY: Interval.DAILY, Period.WEEK: Interval.WEEKLY, Period.MONTH: Interval.MONTHLY}


def issue_on_sale(interval: Interval, day: date) -> date:
    """The date of the issue that is current on `day`. Issues appear on Mondays or on the 1st."""
    if interval in _DAYS_APART:
        return day - DAY * ((day.toordinal() - 1) % _DAYS_APART[interval])
    return date(day.year, day.month - (day.month - 1) % _MONTHS_APART[interval], 1)


@lru_cache(32)
def issue_dates(interval: Interval, start: date, end: date) -> tuple[date, ...]:
    """The issues that appear from `start` to `end`."""
    days = (start + DAY * offset for offset in range((end - start).days + 1))
    return tuple(day for day in days if issue_on_sale(interval, day) == day)


def has_issue(interval: Interval, span: Span) -> bool:
    return issue_on_sale(interval, span.end) >= span.start


def columns(plan: Plan) -> tuple[Span, ...]:
    """The plan's days, weeks or months. The first and last may be short."""
    starts = sorted({plan.start, *issue_dates(_OPENED_BY[plan.period], plan.start, plan.end)})
    ends = [*(start - DAY for start in starts[1:]), plan.end]
    return tuple(Span(start, end) for start, end in zip(starts, ends, strict=True))


def next_quarter(today: date) -> Span:
    """The dates of a new plan."""
    start = issue_on_sale(Interval.QUARTERLY, issue_on_sale(Interval.QUARTERLY, today) + DAY * 95)
    return Span(start, issue_on_sale(Interval.QUARTERLY, start + DAY * 95) - DAY)
