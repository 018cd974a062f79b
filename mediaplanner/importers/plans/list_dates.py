"""The dates of each row of a list: days, weeks or months, or flights from a start to an end."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import date
from itertools import pairwise, zip_longest
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

from mediaplanner.domain.calendar import DAY
from mediaplanner.domain.errors import InputError
from mediaplanner.domain.phrases import day_in_words
from mediaplanner.domain.plan import MAX_DAYS, DateRange, Period
from mediaplanner.domain.sheet_mapping import UNUSED
from mediaplanner.domain.vehicle import Interval, Vehicle
from mediaplanner.importers.locales import with_english_months
from mediaplanner.importers.plans.cells import DASHES, PlanCells, figure, retyped, row_as, texts_as
from mediaplanner.importers.plans.columns import Roles
from mediaplanner.importers.plans.dates import (
    SAYS_ENDING,
    compact_readings,
    from_serial,
    has_year,
    heads_weeks,
    is_date,
    is_week,
    last_day,
    over_year_end,
    read_dates,
    split_list,
    split_range,
    weekday_number,
)
from mediaplanner.importers.plans.layout import PlanTable
from mediaplanner.importers.plans.meanings import DATED, DURATION, PlanRole
from mediaplanner.importers.plans.week_numbers import may_be_issues, may_be_weeks, worded_weeks
from mediaplanner.importers.review import Cell, Resolution
from mediaplanner.importers.sheets.grid import cell_name

_MOST_BREAKS = 12


class _Place(NamedTuple):
    """The start or the end of one of the flights that a row has in the column `at`."""

    row: int
    at: int
    flight: int
    is_end: bool


def row_dates(
    cells: PlanCells,
    table: PlanTable,
    roles: Roles,
    names: Mapping[int, str],
    vehicles: Mapping[int, Vehicle],
    day_first: bool | None,
) -> dict[int, list[DateRange]]:
    """Read the flights of the rows in `names`. A row whose date is blank or in question is left out."""
    if (date_at := roles.get(PlanRole.DATE, end_at := roles.get(PlanRole.END))) is None:
        return {}
    heading, titles = table.labels[date_at], {(row, date_at): vehicle for row, vehicle in vehicles.items()}
    if may_be_weeks(cells, heading, [(row, date_at) for row in names]) or may_be_issues(
        cells, heading, titles, table.near
    ):
        return {}
    written, places = dict[_Place, str](), dict[_Place, Cell]()
    for row in names:
        for key, (text, at) in _written_dates(cells, table, roles, row).items():
            written[key], places[key] = from_serial(text, table.near), (row, at)
    if (compact := _compact_dates(cells, list(places.values()), table.near)) is None:
        return {}
    written = {key: compact.get(places[key], text) for key, text in written.items()}
    label = heading.casefold()
    for key, text in written.items():
        if SAYS_ENDING.search(label) and not SAYS_ENDING.match(text):
            written[key] = f"w/e {text}"
        elif re.fullmatch("month|issue", label):
            written[key] = re.sub(r"^([^\W\d]+) ([23]\d)$", r"\1-\2", text)
    written = dict(zip(written, with_english_months(list(written.values())), strict=True))
    numbered = {key: text for key, text in written.items() if is_week(text)}
    if 0 < len(numbered) < len(written) and any(key.at != date_at for key in written):
        mondays = read_dates(list(numbered.values()), table.near, in_order=False)
        written |= {key: f"w/c {day_in_words(day)}" for key, day in zip(numbered, mondays, strict=True)}
    for key, text in list(written.items()):
        if not is_date(text):
            over = table.labels[places[key][1]]
            numbers = [texts_as("Week numbers", [over], Period.WEEK.value)] * is_week(f"W{text}")
            if heads_weeks(over) or _period(cells, over) is Period.WEEK:
                numbers += worded_weeks(places[key], cells.text(*places[key]))
            problem = f'"{text}" is not a date. Write it as 5 Apr 2027.'
            cells.ask(places[key], problem, *numbers, row_as(key.row, UNUSED))
            del written[key]
    if not written:
        return {}
    dated = list(written.values())
    read = read_dates(dated, table.near, in_order=False, day_first=day_first)
    runs = [f"{names[key.row]} {key.at}" for key in written]
    days, off = (
        dict(zip(written, over_year_end(dated, read, runs), strict=True)),
        dict[int, list[DateRange]](),
    )
    found, periods = dict[int, list[DateRange]](), [_period(cells, text) for text in table.labels]
    for key in (key for key in days if not key.is_end):
        row, start, end_key = key.row, days[key], key._replace(is_end=True)
        has_end = end_key in days
        last = end_key if has_end else key
        day, period = days[last], periods[places[last][1]]
        if has_year(written[last]) and not has_year(written[key]):
            start += relativedelta(year=day.year)
            start -= relativedelta(years=int(start.month > day.month))
        end = last_day(written[last], day)
        if period is Period.WEEK and day.weekday() == start.weekday():
            end = day + DAY * 6
        elif period is Period.MONTH and (day.day == 1 or (heading in cells.said and not has_end)):
            end = day + relativedelta(months=1) - DAY
        is_alone = key.at == date_at and not key.flight and key._replace(flight=1) not in days
        weeks = _weeks(cells, roles, row, start) or (cells.number(row, roles.get(PlanRole.DAYS)) or 0) / 7
        if is_alone and not has_end and 0 < weeks < MAX_DAYS:
            end = start + DAY * (max(round(7 * weeks), 1) - 1)
        weekday = re.match(r"(?i)(mon|tue|wed|thu|fri|sat|sun)[a-z]*\W+(.+)", written[key])
        if weekday and weekday_number(weekday[1]) != start.weekday():
            problem = f'{day_in_words(start)} is not the weekday that "{weekday[0]}" names.'
            cells.confirm("weekdays", [(row, date_at)], problem, "Go by the dates")
        if end < start:
            problem = f"the row ends on {day_in_words(end)}, before it starts on {day_in_words(start)}."
            cells.ask(places[last], problem, row_as(row, UNUSED))
            continue
        is_off = roles.by_column[key.at] is PlanRole.DATES_OFF
        (off if is_off else found).setdefault(row, []).append(DateRange(start, end))
    for row, flights in found.items():
        if (
            _Place(row, date_at, 1, False) in days
            and end_at is not None
            and cells.text(row, end_at) not in DASHES
        ):
            _end_with_the_list(cells, (row, end_at), flights)
        if any(later.start < earlier.start.replace(day=1) for earlier, later in pairwise(flights)):
            problem = "the dates go back to an earlier month. Write them in order, each with its year."
            cells.ask((row, date_at), problem, row_as(row, UNUSED))
        if row in off:
            flights[:] = _without(cells, (row, roles[PlanRole.DATES_OFF]), flights, off[row])
        _check_weeks(cells, roles, row, flights)
    if end_at is not None and cells.grid.sheets and not periods[end_at]:
        ends = [(row, end_at) for row in found if row in vehicles and cells.text(row, end_at) not in DASHES]
        is_by_day = any(vehicles[row].interval is not Interval.MONTHLY for row, _ in ends)
        if is_by_day and all(day.day == 1 and written[key][:4].isdecimal() for key, day in days.items()):
            _ask_about_months(cells, table.labels[end_at], ends)
    return found


def _written_dates(
    cells: PlanCells, table: PlanTable, roles: Roles, row: int
) -> dict[_Place, tuple[str, int]]:
    """Find the text and the column of each start and end in a row, whose other dates may be in pairs too."""
    pairs, found = [(roles.get(PlanRole.DATE), roles.get(PlanRole.END))], dict[_Place, tuple[str, int]]()
    first = cells.text(row, roles.get(PlanRole.DATE))
    has_ends = PlanRole.END in roles or split_range(first)[1]
    for role in (PlanRole.MORE_DATES, PlanRole.DATES_OFF):
        own = roles.columns_of(role)
        texts = [first, *(cells.text(row, at) for at in own if cells.text(row, at) not in DASHES)]
        is_alike = len({text.startswith(("w", "W", "KW")) for text in texts}) < 2  # Else a week is whole.
        is_paired = (
            (has_ends or role is PlanRole.DATES_OFF)
            and is_alike
            and not any(split_range(text)[1] for text in texts[1:])
        )
        pairs += zip_longest(own[::2], own[1::2]) if is_paired else zip_longest(own, ())
    for start_at, end_at in pairs:
        at, start = roles[PlanRole.END] if start_at is None else start_at, cells.text(row, start_at)
        end = "" if end_at is None or cells.text(row, end_at) in DASHES else cells.text(row, end_at)
        if start in DASHES and end and table.spans:
            start = day_in_words(min(table.spans.values(), key=lambda span: span.start).start)
        for flight, part in enumerate(split_list(start)):
            for is_end, text in enumerate(split_range(part)):
                found[last := _Place(row, at, flight, bool(is_end))] = text, at
        if end and end_at is not None:
            if (start in DASHES and start_at != pairs[0][0]) or not _is_same_day(
                found[last][0] or end, end, table.near
            ):
                problem = f'"{end}" does not end the dates before it, "{start}".'
                cells.ask((row, end_at), problem, retyped("Leave it out", [(row, end_at)], ""))
            found[last] = end, end_at
    return {key: each for key, each in found.items() if each[0] not in DASHES}


def _is_same_day(one: str, other: str, near: date) -> bool:
    with suppress(InputError):
        days = read_dates([one, from_serial(other, near)], near, in_order=False, day_first=True)
        return len({(day.month, day.day) for day in days}) == 1
    return True


def _without(
    cells: PlanCells, cell: Cell, flights: Sequence[DateRange], off: Sequence[DateRange]
) -> list[DateRange]:
    """Take some dates out of a row's flights. Ask if they take out nothing, or everything."""
    left = list(flights)
    for gap in off:
        parts = [
            ((each.start, min(each.end, gap.start - DAY)), (max(each.start, gap.end + DAY), each.end))
            for each in left
        ]
        before, left = left, [DateRange(start, end) for both in parts for start, end in both if start <= end]
        if left in ([], before):
            problem = f"the dates off from {day_in_words(gap.start)} are no break in the row's dates."
            cells.ask(cell, problem, retyped("Leave them out", [cell], ""), row_as(cell[0], UNUSED))
            return before
    return left


def _period(cells: PlanCells, heading: str) -> Period | None:
    """Tell how long each date under a heading lasts, if the planner or the heading says."""
    words = cells.said.get(heading) or re.sub(r"\bw/?[cb]\b|\bwk\b", "week", heading.casefold())
    return next((each for each in (Period.WEEK, Period.MONTH) if each in words), None)


def _ask_about_months(cells: PlanCells, heading: str, ends: Sequence[Cell]) -> None:
    """Ask about ends that may be months, as a workbook holds "Jun-27" as 1 June."""
    if heading not in cells.said:
        month = texts_as("At the end of that month", [heading], Period.MONTH.value)
        day = texts_as("On the 1st", [heading], Period.DAY.value)
        problem = "every date is the 1st of a month. When does the row end?"
        cells.ask(ends[0], problem, month, day, also=ends[1:])


def whole_span(flights: Sequence[DateRange]) -> DateRange:
    """Return the dates from the first day of some flights to the last."""
    return DateRange(min(each.start for each in flights), max(each.end for each in flights))


def as_weeks(flights: Sequence[DateRange]) -> Sequence[DateRange]:
    """Take several single days that are whole weeks apart as the starts of weeks."""
    gaps = [(later.start - earlier.start).days for earlier, later in pairwise(flights)]
    if gaps and all(each.days == 1 for each in flights) and all(gap and not gap % 7 for gap in gaps):
        return [DateRange(each.start, each.start + DAY * 6) for each in flights]
    return flights


def redated(roles: Roles, row: int, flights: Iterable[Sequence[date]]) -> dict[str, str]:
    """Write the cells that give a row other dates: each a single day, or a first and a last."""
    typed = {cell_name(row, at): "" for at, role in roles.by_column.items() if role in DATED}
    text = ", ".join(" - ".join(map(day_in_words, flight)) for flight in flights)
    return typed | {cell_name(row, roles[PlanRole.DATE]): text}


def _end_with_the_list(cells: PlanCells, end: Cell, flights: list[DateRange]) -> None:
    """Keep the last of a row's single days single, and ask if the row's end is after that day's week."""
    if all(each.days == 1 for each in flights[:-1]):
        if flights[-1].days > 7:
            problem = "the row ends over a week after the last of its dates."
            cells.ask(end, problem, retyped("Go by the dates", [end], ""))
        flights[-1] = DateRange(flights[-1].start, flights[-1].start)


def _weeks(cells: PlanCells, roles: Roles, row: int, start: date) -> float:
    """Read how many weeks a row says that it runs from `start`, or 0."""
    at = roles.get(PlanRole.WEEKS)
    if length := DURATION.fullmatch(cells.text(row, at)):
        unit, count = length[2][0].lower(), int(length[1])
        after = relativedelta(months=count) if unit == "m" else DAY * count * (7 if unit == "w" else 1)
        return (start + after - start).days / 7
    return cells.number(row, at) or 0


def _check_weeks(cells: PlanCells, roles: Roles, row: int, flights: Sequence[DateRange]) -> None:
    """Ask about a number of weeks that a row's dates do not have. Fewer may mean a break in the flight."""
    if (at := roles.get(PlanRole.WEEKS)) is None or (text := cells.text(row, at)) in DASHES:
        return
    weeks, days = _weeks(cells, roles, row, flights[0].start), sum(each.days for each in flights)
    by_dates = retyped("Go by the dates", [(row, at)], "")
    if not weeks:
        if cells.number(row, at) is None:
            cells.ask((row, at), f'"{text}" is not a number of weeks.', by_dates)
        return
    is_weekly = days == len(flights) > 1 and weeks == len({each.start.isocalendar()[:2] for each in flights})
    if abs(days / 7 - weeks) >= 1 and not is_weekly:
        breaks = _breaks(roles, row, flights[0], weeks) if len(flights) == 1 else []
        problem = f"{figure(weeks)} weeks do not fit the dates, which cover {days} days."
        problem += " If it has a break, choose one, or type its flights as 5-18 Apr, 3-9 May." * bool(breaks)
        cells.ask((row, at), problem, by_dates, *breaks)


def _breaks(roles: Roles, row: int, dates: DateRange, weeks: float) -> list[Resolution]:
    """Offer each break that leaves a flight with so many weeks."""
    off, choices = round(dates.days / 7 - weeks), []
    for before in range(1, min(int(weeks), _MOST_BREAKS) + 1) if off > 0 else ():
        first = dates.start + DAY * 7 * before
        again = first + DAY * 7 * off
        flights = [(dates.start, first - DAY), *[(again, dates.end)] * (again <= dates.end)]
        label = f"Off from {day_in_words(first)} to {day_in_words(min(again - DAY, dates.end))}"
        choices.append(Resolution(label, {"cells": redated(roles, row, flights)}))
    return choices


def _compact_dates(cells: PlanCells, dated: Sequence[Cell], near: date) -> dict[Cell, str] | None:
    """Read the cells such as 270312 in the order that fits them all. If several do, ask, and give None."""
    found = {cell: own for cell in dated if (own := compact_readings(cells.text(*cell), near))}
    readings = {
        order: {cell: own[order] for cell, own in found.items()}
        for order in next(iter(found.values()), ())
        if all(order in own for own in found.values())
    }
    for cell in found:
        if len(days := {reading[cell] for reading in readings.values()}) > 1:
            choices = (
                Resolution(order, {"cells": {cell_name(*at): day for at, day in reading.items()}})
                for order, reading in readings.items()
            )
            problem = f'"{cells.text(*cell)}" may be {" or ".join(sorted(days))}.'
            cells.ask(cell, problem, *choices, also=[other for other in found if other != cell])
            return None
    return next(iter(readings.values()), {})
