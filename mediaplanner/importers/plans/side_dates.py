"""Columns of dates or weeks that are not used, checked against the dates in which each row buys."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date

from mediaplanner.domain.calendar import DAY
from mediaplanner.domain.errors import InputError
from mediaplanner.domain.plan import DateRange, Period
from mediaplanner.domain.sheet_mapping import UNUSED
from mediaplanner.importers.locales import with_english_months
from mediaplanner.importers.plans.cells import PlanCells, column_as
from mediaplanner.importers.plans.dates import (
    from_serial,
    has_year,
    heads_weeks,
    is_date,
    is_week,
    last_day,
    read_dates,
    split_list,
    split_range,
)
from mediaplanner.importers.plans.layout import PlanTable
from mediaplanner.importers.plans.list_dates import whole_span
from mediaplanner.importers.plans.meanings import DURATION, PlanRole, proposed_role
from mediaplanner.importers.plans.purchases import PlanRow
from mediaplanner.importers.plans.table_reader import ReadTable
from mediaplanner.importers.review import Resolution
from mediaplanner.importers.sheets.grid import cell_name


def check_side_dates(cells: PlanCells, read: ReadTable) -> None:
    """Ask about a date or a number of weeks that is not what the row buys. An issue's may differ."""
    table, lines = read.table, [row for row in read.rows if row.vehicle and row.purchases]
    own = "" if table.spans else table.labels[read.roles[PlanRole.DATE]]
    if not lines or re.search("(?i)sale|publication", own):
        return
    bought = (each.dates for row in lines for each in row.purchases)
    first = min(span.start for span in table.spans.values() or bought)
    asked = {cell for question in cells.asked for cell in question.cells}
    for at, label in enumerate(table.labels):
        role = proposed_role(label)[0]
        is_date_aside = (
            role is PlanRole.DATE and "issue" not in label.casefold() and at not in read.roles.by_column
        )
        if label.casefold() in cells.settled or not (
            is_date_aside or (table.spans and role is PlanRole.WEEKS)
        ):
            continue
        for row in lines if (table.header[-1], at) not in asked else ():
            text = cells.text(row.row, at)
            flights = [_widened(each.dates, label) if own else each.dates for each in row.purchases]
            choices = [column_as(label, UNUSED, f'Go by "{own}"' if own else "Go by the grid")]
            if role is PlanRole.WEEKS:
                is_fitting = _weeks_fit(text, flights, table.period)
            elif is_week(text) or (text.isdecimal() and len(text) < 3 and heads_weeks(label)):
                is_fitting = int(re.sub(r"\D", "", text)) in _week_numbers(flights, first)
            else:
                readings = _readings(text, flights, table)
                readings = [[whole_span(dates)] for dates in readings] if own else readings
                is_fitting = not readings or any(_dates_fit(dates, flights) for dates in readings)
                choices += _moved(cells, table, row, readings)
            if not is_fitting:
                where = "dates" if own else "columns"
                problem = f'"{text}", under "{label}", does not fit the {where} in which the row buys.'
                cells.ask((row.row, at), problem, *choices)


def _widened(dates: DateRange, heading: str) -> DateRange:
    """Widen a list's dates to whole weeks: from Monday for a column of months, or else from any day."""
    is_month = "month" in heading.casefold()
    before, after = (dates.start.weekday(), 6 - dates.end.weekday()) if is_month else (6, 6)
    return DateRange(dates.start - DAY * before, dates.end + DAY * after)


def _weeks_fit(text: str, flights: Sequence[DateRange], period: Period) -> bool:
    """Whether a number counts the weeks bought, or those from first to last. A month may hold fewer."""
    length = DURATION.fullmatch(text)
    number = length[1] if length and length[2].lower().startswith("w") else text
    if not re.fullmatch(r"\d+(\.\d+)?", number):
        return True
    days = (sum(each.days for each in flights), (flights[-1].end - flights[0].start).days + 1)
    if period is Period.WEEK:
        return any(abs(each / 7 - float(number)) < 1 for each in days)
    return float(number) < days[1] / 7 + 2


def _week_numbers(flights: Sequence[DateRange], first: date) -> set[int]:
    """Number the weeks of some flights in both ways: by the calendar, and from the table's `first` day."""
    days = [each.start + DAY * step for each in flights for step in range(each.days)]
    return {week for day in days for week in (day.isocalendar().week, (day - first).days // 7 + 1)}


def _readings(text: str, flights: Sequence[DateRange], table: PlanTable) -> list[list[DateRange]]:
    """Read the dates that a cell names, day first and month first. One with no year takes the nearest."""
    parts = [part for each in split_list(from_serial(text, table.near)) for part in split_range(each) if part]
    parts, readings = with_english_months(parts), list[list[DateRange]]()
    for day_first in (True, False) if parts and all(is_date(p) and not is_week(p) for p in parts) else ():
        with suppress(InputError, ValueError):
            dates = []
            for part in parts:
                (day,) = read_dates([part], flights[0].start, in_order=False, day_first=day_first)
                if not has_year(part) and (flights[0].start - day).days > 183:
                    day = day.replace(year=day.year + 1)
                dates.append(DateRange(day, last_day(part, day)))
            readings += [dates] * (dates not in readings)
    return readings


def _dates_fit(dates: Sequence[DateRange], flights: Sequence[DateRange]) -> bool:
    return all(any(one.start <= each.end and each.start <= one.end for each in flights) for one in dates)


def _moved(
    cells: PlanCells, table: PlanTable, row: PlanRow, readings: Sequence[Sequence[DateRange]]
) -> list[Resolution]:
    """Offer to move a row's only cell to the column of its only date."""
    if list(map(len, readings)) != [1] or len(row.purchases) > 1:
        return []
    own = row.purchases[0]
    texts = {cell_name(row.row, own.column): "-"}
    return [
        Resolution(
            "Go by this date", {"cells": texts | {cell_name(row.row, at): cells.text(row.row, own.column)}}
        )
        for at, span in table.spans.items()
        if readings[0][0].start in span and own.dates == table.spans.get(own.column) and not table.costs
    ]
