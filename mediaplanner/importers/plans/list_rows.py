"""A row of a list: how much it buys in its dates."""

from collections.abc import Sequence
from itertools import accumulate, groupby, pairwise
from math import ceil

from dateutil.relativedelta import relativedelta

from mediaplanner.domain.calendar import DAY, issue_dates
from mediaplanner.domain.phrases import day_in_words
from mediaplanner.domain.plan import DateRange, Period
from mediaplanner.domain.sheet_mapping import UNUSED
from mediaplanner.domain.vehicle import Interval, Vehicle
from mediaplanner.importers.plans.cells import DASHES, column_as, figure, retyped, row_as
from mediaplanner.importers.plans.dates import split_list, split_range
from mediaplanner.importers.plans.list_dates import as_weeks, redated
from mediaplanner.importers.plans.meanings import (
    EVERY_ISSUE,
    FIGURES,
    IMPRESSIONS,
    INSERTIONS,
    ONE_EACH,
    QUANTITIES,
    RATING_POINTS,
    SPEND,
    PlanRole,
    total_role,
)
from mediaplanner.importers.plans.measures import measure_of
from mediaplanner.importers.plans.period_money import periods_in
from mediaplanner.importers.plans.purchases import Purchase
from mediaplanner.importers.plans.row_reader import RowReader
from mediaplanner.importers.plans.weekdays import days_run
from mediaplanner.importers.review import Cell, Resolution
from mediaplanner.importers.sheets.grid import cell_name

_PLAINLY_SPOTS = 2
_COUNTS = (PlanRole.PER_WEEK, PlanRole.PER_MONTH, *QUANTITIES)


def by_weekday(
    reader: RowReader, row: int, vehicle: Vehicle, flights: Sequence[DateRange], weekdays: Sequence[int]
) -> tuple[str, list[Purchase]] | None:
    """Read a row that has a number of spots under each weekday, for every week of its dates."""
    cells = reader.cells
    counted = [at for at in reader.table.weekdays if cells.number(row, at)]
    if not counted:
        return None
    if (weekly := reader.number(row, PlanRole.PER_WEEK)) and weekly != sum(weekdays):
        cell = (row, reader.roles[PlanRole.PER_WEEK])
        problem = f"{figure(weekly)} a week is not the {sum(weekdays)} under the days."
        cells.ask(cell, problem, retyped("Go by the days", [cell], ""))
    is_said = weekly or reader.number(row, PlanRole.INSERTIONS) or reader.figures == INSERTIONS
    if (sold := reader.card_figures(vehicle)) and max(weekdays) > _PLAINLY_SPOTS and not is_said:
        problem = f"{vehicle.name} is sold by {FIGURES[sold].lower()}. Are the numbers under the days spots?"
        cells.confirm("spots by day", [(row, counted[0])], problem, "They are spots", row_as(row, UNUSED))
    return INSERTIONS, [
        Purchase(dates, len(days_run(weekdays, dates)), counted[0]) for dates in as_weeks(flights)
    ]


def listed_quantity(
    reader: RowReader, row: int, vehicle: Vehicle, flights: Sequence[DateRange], meant: str
) -> tuple[str, list[Purchase]]:
    """Read the quantity of a row of a list, and tell what it counts."""
    cells, roles = reader.cells, reader.roles
    issues = [issue_dates(vehicle.calendar, each.start, each.end) for each in flights]
    if None in [reader.quantity(row, role) for role in _COUNTS]:
        return INSERTIONS, []
    said = (meant if meant in FIGURES else "") or reader.basis_figures(row)
    if meant == EVERY_ISSUE:
        counts = zip(flights, issues, strict=True)
        return INSERTIONS, [Purchase(each, len(days) or 1, roles[PlanRole.DATE]) for each, days in counts]
    if weekly := reader.number(row, PlanRole.PER_WEEK):
        figures = reader.rate_figures(row, PlanRole.PER_WEEK, vehicle, said)
        return figures, _weekly(reader, row, flights, weekly, figures)
    if monthly := reader.number(row, PlanRole.PER_MONTH):
        figures = reader.rate_figures(row, PlanRole.PER_MONTH, vehicle, said)
        return figures, [
            each for dates in flights for each in _each_month(reader, row, dates, monthly, figures)
        ]
    for figures in (said, INSERTIONS, reader.card_figures(vehicle), RATING_POINTS, IMPRESSIONS):
        if figures and figures != SPEND and (value := reader.number(row, PlanRole(figures))):
            at, figures = roles[PlanRole(figures)], meant if meant in FIGURES else figures
            if reader.is_weekly:
                return figures, [Purchase(each, value * each.days / 7, at) for each in as_weeks(flights)]
            return figures, _in_all(reader, (row, at), vehicle, flights, value, figures)
    if value := reader.number(row, PlanRole.QUANTITY):
        at = roles[PlanRole.QUANTITY]
        written = _shared(flights, value, at, is_whole=not value % 1)
        figures, scale = measure_of(reader, row, vehicle, written, meant)
        if reader.is_weekly:
            return figures, [Purchase(each, value * scale * each.days / 7, at) for each in as_weeks(flights)]
        return figures, _in_all(reader, (row, at), vehicle, flights, value * scale, figures)
    dashed = [at for role, at in roles.items() if role in QUANTITIES and cells.text(row, at) in DASHES - {""}]
    if dashed and not (said or reader.card_figures(vehicle) or meant):
        single = retyped("One insertion", [(row, dashed[0])], "1")
        cells.ask((row, dashed[0]), "the row has a dash for its quantity.", single, row_as(row, UNUSED))
    if 0 in (reader.number(row, role) for role in _COUNTS):
        return INSERTIONS, []
    one = [Purchase(each, 1, roles[PlanRole.DATE]) for each in flights]
    is_flight = any(each.days > 1 and len(days) > 1 for each, days in zip(flights, issues, strict=True))
    has_end = (
        reader.text(row, PlanRole.END)
        or reader.text(row, PlanRole.WEEKS)
        or reader.text(row, PlanRole.DAYS)
        or any(split_range(text)[1] for text in split_list(reader.text(row, PlanRole.DATE)))
    )
    is_one = INSERTIONS in (meant, reader.figures) or (
        reader.text(row, PlanRole.PRICE) and not (said or has_end)
    )
    if not is_one and (said or reader.card_figures(vehicle) or (is_flight and has_end) or meant):
        if spend := reader.number(row, PlanRole.COST):
            return meant if meant == ONE_EACH else SPEND, _shared(flights, spend, roles[PlanRole.COST])
        if any(cells.number(row, at) for at in cells.open_columns):
            return INSERTIONS, []
        alternate = [[day] for days in issues for day in days][::2]
        every_other = Resolution("One in every other issue", {"cells": redated(roles, row, alternate)})
        choices = (
            row_as(row, EVERY_ISSUE),
            *[every_other] * (len(alternate) > 1 and vehicle.interval is not Interval.ANY),
            Resolution("One insertion", row_as(row, INSERTIONS).answer),
            Resolution("One in every such row", {"figures": INSERTIONS}),
            row_as(row, UNUSED),
        )
        cells.ask(
            (row, roles[PlanRole.DATE]),
            f"the row does not say how much is bought in {vehicle.name}.",
            *choices,
        )
    return INSERTIONS, one


def _shared(flights: Sequence[DateRange], total: float, at: int, *, is_whole: bool = False) -> list[Purchase]:
    """Share a quantity among some flights by their days, or give one to each if it counts them."""
    is_one_each = is_whole and total == len(flights)
    lengths = list(accumulate((1 if is_one_each else each.days for each in flights), initial=0))
    so_far = [total * length / lengths[-1] for length in lengths[:-1]]
    steps = pairwise([*(map(ceil, so_far) if is_whole else so_far), total])
    shares = zip(flights, steps, strict=True)
    return [Purchase(each, after - before, at) for each, (before, after) in shares if after > before]


def _in_all(
    reader: RowReader, cell: Cell, vehicle: Vehicle, flights: Sequence[DateRange], total: float, figures: str
) -> list[Purchase]:
    """Share a row's quantity among its dates, and ask if it may be for each of them."""
    cells, count, is_whole = reader.cells, len(flights), figures == INSERTIONS
    is_plain = (is_whole and total == count) or (
        "total" in reader.table.labels[cell[1]].casefold() and not (is_whole and total < count)
    )
    if count > 1 and total and not is_plain:
        topic, written = f"in all in {cell_name(*cell)}", cells.number(*cell) or 0
        for_each = {cell_name(*cell): f"{written * count:.12g}"}
        choices = [Resolution("For each date", {"cells": for_each, "texts": {f"({topic})": UNUSED}})]
        choices += [retyped("Go by the dates", [cell], "")] * is_whole
        problem = f"is {figure(total)} for all of the row's {count} dates, or for each?"
        cells.confirm(topic, [cell], problem, "In all", *choices)
    if is_whole and total == 2 and count == 1 and vehicle.interval is not Interval.ANY:
        _check_pair(reader, cell[0], vehicle, flights[0])
    bought = _shared(flights, total, cell[1], is_whole=is_whole)
    return bought or [Purchase(flights[0], total, cell[1])]


def _check_pair(reader: RowReader, row: int, vehicle: Vehicle, dates: DateRange) -> None:
    """Ask about two insertions in a range such as "5-19 Apr", whose ends are issues with others between."""
    issues, cell = issue_dates(vehicle.calendar, dates.start, dates.end), (row, reader.roles[PlanRole.DATE])
    is_range = split_range(reader.cells.text(*cell))[1]
    if is_range and len(issues) > 2 and (issues[0], issues[-1]) == (dates.start, dates.end):
        both = Resolution(
            "On those two dates", {"cells": redated(reader.roles, row, [[dates.start], [dates.end]])}
        )
        problem = "are the two insertions on the first and the last date?"
        reader.cells.confirm("pairs", [cell], problem, "Spread them over the dates", both)


def _weekly(
    reader: RowReader, row: int, flights: Sequence[DateRange], weekly: float, figures: str
) -> list[Purchase]:
    """Buy so much in each week of a row's flights, or on those of its single days that share a week."""
    if len(flights) > 1 and all(each.days == 1 for each in flights):
        weeks = [list(days) for _, days in groupby(flights, lambda each: each.start.isocalendar()[:2])]
        is_whole = figures == INSERTIONS
        if is_whole and all(len(days) == weekly for days in weeks):
            return [Purchase(each, 1, reader.roles[PlanRole.DATE]) for each in flights]
        if len(weeks) < len(flights):
            at = reader.roles[PlanRole.PER_WEEK]
            return [each for days in weeks for each in _shared(days, weekly, at, is_whole=is_whole)]
    is_alone = len(flights) == 1
    return [
        each
        for dates in as_weeks(flights)
        for each in _each_week(reader, row, dates, weekly, figures, is_alone=is_alone)
    ]


def _each_week(
    reader: RowReader, row: int, dates: DateRange, weekly: float, figures: str, *, is_alone: bool
) -> list[Purchase]:
    at, weeks = reader.roles[PlanRole.PER_WEEK], ceil(dates.days / 7)
    starts = [dates.start + DAY * 7 * week for week in range(weeks)]
    stated = reader.number(row, total_role(figures))
    if weeks > 1 and dates.days % 7 in range(1, 5) and stated != weekly * weeks:
        end_at = reader.roles.get(PlanRole.END)
        cell = (row, reader.roles[PlanRole.DATE] if end_at is None else end_at)
        problem = f"the flight has {dates.days} days. How many weeks are bought?"
        start = f"{day_in_words(dates.start)} - " * (end_at is None)
        ends = {count: day_in_words(dates.start + DAY * (7 * count - 1)) for count in (weeks - 1, weeks)}
        if is_alone:
            choices = (
                retyped(f"{count} weeks, to {end}", [cell], start + end) for count, end in ends.items()
            )
            reader.cells.ask(cell, problem, *choices)
        else:
            reader.cells.confirm("part weeks", [cell], problem, "A part of a week counts as one")
    return [Purchase(DateRange(start, min(start + DAY * 6, dates.end)), weekly, at) for start in starts]


def _each_month(
    reader: RowReader, row: int, dates: DateRange, monthly: float, figures: str
) -> list[Purchase]:
    at, months = reader.roles[PlanRole.PER_MONTH], periods_in(dates, Period.MONTH)
    if dates.days == 1:
        return [Purchase(dates, monthly, at)]
    if months % 1:
        problem = "the dates are not whole months. How much does a part of a month buy?"
        in_all = column_as(reader.table.labels[at], PlanRole.QUANTITY, "The number is for all the dates")
        reader.cells.confirm("part months", [(row, at)], problem, "A thirtieth for each day", in_all)
    starts = [dates.start + relativedelta(months=month) for month in range(ceil(months))]
    part = monthly * (months % 1)
    part = ceil(round(part, 6)) if figures == INSERTIONS else part
    return [
        Purchase(DateRange(start, after - DAY), monthly if month + 1 <= months else part, at)
        for month, (start, after) in enumerate(pairwise([*starts, dates.end + DAY]))
    ]
