"""From a sheet's cells to a plan."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

import numpy as np

from mediaplanner.domain.booking import with_more
from mediaplanner.domain.calendar import issue_on_sale
from mediaplanner.domain.costing import cost_plan
from mediaplanner.domain.errors import InputError
from mediaplanner.domain.plan import Line, Period, Plan, Span
from mediaplanner.domain.progress import SILENT, Progress
from mediaplanner.domain.ratecard import RateCard
from mediaplanner.domain.survey import Survey
from mediaplanner.files.plans.dates import column_spans, is_date, read_dates
from mediaplanner.files.rates.matching import match_names
from mediaplanner.files.sheets import Grid, grid_from_text, parse_numbers, read_grid
from mediaplanner.files.sheets.cells import column_letters

_HEADER_WITHIN = 25
_MOST_ROWS = 5000
_PLAN_SHEET = re.compile("flowchart|schedule|plan$", re.IGNORECASE)
_UNIT = re.compile(r"unit|size|format|length")
_PRICE = re.compile(r"(net |unit )?(price|rate)|unit cost|cost per (insertion|spot|ad)")
_DATE = re.compile(r"(issue |insertion |on[- ]sale )?date|issue|week|month")
_COUNT = re.compile(r"insertions?|ads|spots|count|quantity|number")
_SUMMARY = re.compile(r"(all |(sub|grand )?total|spend|budget)|.* total$", re.IGNORECASE)
_TICKS = frozenset("xX✓✔•●■")
_DASHES = frozenset(("", "-", "–", "—"))
_SAME_PRICE = 0.005


class _NoPlan(InputError):
    """This sheet holds something else."""


@dataclass(frozen=True)
class ImportedPlan:
    """`left_out` are the names, with insertions, that match no vehicle."""

    plan: Plan
    left_out: tuple[str, ...]


@dataclass(frozen=True)
class _Layout:
    """`cells` gives each row's (dates, column of its count); a column of None counts one."""

    header: int
    period: Period
    cells: Mapping[int, Sequence[tuple[Span, int | None]]]


def insertion_count(text: str) -> int:
    """A flowchart cell: a whole number, a mark for one insertion, or a blank or dash for none."""
    text = text.strip()
    if text in _DASHES or text in _TICKS:
        return int(text in _TICKS)
    if not re.fullmatch(r"\d{1,9}([.,]0{1,2})?", text):
        raise InputError(f'"{text}" is not a whole number of insertions.')
    return int(re.split(r"[.,]", text)[0])


def plan_from_file(
    path: Path, survey: Survey, card: RateCard, near: date, progress: Progress = SILENT
) -> ImportedPlan:
    """The first sheet that holds a plan, trying those that are named like one first."""
    largest = read_grid(path, progress=progress)
    problems = []
    for sheet in sorted(largest.sheets or ("",), key=lambda name: not _PLAN_SHEET.search(name)):
        try:
            grid = largest if sheet == largest.sheet else read_grid(path, sheet, progress=progress)
            return _read_plan(grid, path.stem, survey, card, near)
        except _NoPlan as problem:
            problems.append(problem)
    raise problems[0]


def plan_from_text(
    text: str, survey: Survey, card: RateCard, near: date, progress: Progress = SILENT
) -> ImportedPlan:
    return _read_plan(grid_from_text(text), "Pasted plan", survey, card, near)


def _read_plan(grid: Grid, name: str, survey: Survey, card: RateCard, near: date) -> ImportedPlan:
    """`near` supplies the year, or the first week, where the sheet leaves it out."""
    if grid.height > _MOST_ROWS:
        raise _NoPlan(f"The sheet has {grid.height:,} rows; a plan can have at most {_MOST_ROWS:,}.")
    rows = [grid.row(row) for row in range(grid.height)]
    layout = _find_layout(rows, near)
    headings = _headings(rows, layout.header)
    names_at = _name_column(rows, layout, survey)
    unit_at, price_at = _column(headings, _UNIT), _column(headings, _PRICE)
    prices = (
        np.full(len(rows), np.nan)
        if price_at is None
        else parse_numbers(grid.columns[price_at], money=True).values
    )
    spans = [span for cells in layout.cells.values() for span, _ in cells]
    dates = Span(min(span.start for span in spans), max(span.end for span in spans))
    matches = match_names([rows[row][names_at] for row in layout.cells], survey.media)
    for vehicle in (survey.by_id[match.vehicle] for match in matches if match.vehicle):
        if issue_on_sale(vehicle.interval, dates.end) < dates.start:
            dates = Span(issue_on_sale(vehicle.interval, dates.start), dates.end)
    lines: dict[Line, Line] = {}
    left_out = []
    for (row, cells), match in zip(layout.cells.items(), matches, strict=True):
        if match.vehicle:
            unit = _unit(rows[row][unit_at] if unit_at is not None else "", card.units(match.vehicle))
            empty = Line(
                match.vehicle, unit=unit, price=None if np.isnan(prices[row]) else float(prices[row])
            )
            line = lines.setdefault(empty, empty)
            for span, column in cells:
                if count := _count(rows, row, column):
                    line = lines[empty] = with_more(line, survey.by_id[match.vehicle], span, count, dates)
        elif (
            match.name
            and not _SUMMARY.match(match.name)
            and any(at is None or rows[row][at] for _, at in cells)
        ):
            left_out.append(match.name)
    plan = Plan(name, dates.start, dates.end, tuple(lines.values()), period=layout.period)
    return ImportedPlan(_without_card_prices(plan, card), tuple(dict.fromkeys(left_out)))


def _find_layout(rows: Sequence[list[str]], near: date) -> _Layout:
    for header in range(min(len(rows) - 1, _HEADER_WITHIN)):
        below = range(header + 1, len(rows))
        headings = [text.casefold() for text in rows[header]]
        date_at = _column(headings, _DATE)
        dated = [] if date_at is None else [row for row in below if rows[row][date_at]]
        if date_at is not None and dated and is_date(rows[dated[0]][date_at]):
            dated = [row for row in dated if not _SUMMARY.match(rows[row][date_at])]
            days = read_dates([rows[row][date_at] for row in dated], near, in_order=False)
            count_at = _column(headings, _COUNT)
            return _Layout(
                header,
                Period.WEEK,
                {row: [(Span(day, day), count_at)] for row, day in zip(dated, days, strict=True)},
            )
        calendar = _calendar(rows, header)
        if len(calendar) >= 2 and not _has_days_below(rows, header, calendar):
            period, spans = column_spans(read_dates(list(calendar.values()), near, in_order=True))
            return _Layout(header, period, dict.fromkeys(below, tuple(zip(spans, calendar, strict=True))))
    raise _NoPlan(
        "No plan was found. A plan has vehicles down the side and dates across the top, "
        'or one row per insertion with the columns "Vehicle" and "Date".'
    )


def _has_days_below(rows: Sequence[list[str]], header: int, calendar: dict[int, str]) -> bool:
    """Months merged over several columns are only the upper half of the heading."""
    return len(_calendar(rows, header + 1).keys() - calendar.keys()) >= 2 and not all(
        rows[header][min(calendar) : max(calendar) + 2]
    )


def _calendar(rows: Sequence[list[str]], header: int) -> dict[int, str]:
    """The headings that are dates, alone or together with a merged month or year above them."""
    found, over = {}, ""
    for column, text in enumerate(rows[header]):
        over = (rows[header - 1][column] if header else "") or over
        is_month_under_year = text.isalpha() and re.fullmatch(r"\d{4}", over)
        is_day_under_month = re.fullmatch(r"\d{1,2}", text) and is_date(over)
        whole = f"{text} {over}" if is_month_under_year or is_day_under_month else text
        if match := re.fullmatch(r"(.+): (\w+)", whole):
            whole = f"{match[2]} {match[1]}"
        if is_date(whole):
            found[column] = whole
    return found


def _headings(rows: Sequence[list[str]], header: int) -> list[str]:
    """A heading merged over two rows stands in the upper one."""
    above = rows[header - 1] if header else rows[header]
    return [(text or upper).casefold() for text, upper in zip(rows[header], above, strict=True)]


def _column(headings: Sequence[str], pattern: re.Pattern[str]) -> int | None:
    bare = (re.sub(r"\s*\(.*\)$", "", heading) for heading in headings)
    return next((column for column, heading in enumerate(bare) if pattern.fullmatch(heading)), None)


def _name_column(rows: Sequence[list[str]], layout: _Layout, survey: Survey) -> int:
    """The column that names the most vehicles."""
    counted = {column for cells in layout.cells.values() for _, column in cells}

    def found(column: int) -> int:
        names = {rows[row][column] for row in layout.cells if re.search(r"[^\d.,]", rows[row][column])}
        return sum(bool(match.vehicle) for match in match_names(sorted(names), survey.media))

    scores = {column: found(column) for column in range(len(rows[0])) if column not in counted}
    if not any(scores.values()):
        raise _NoPlan(f"None of the plan's names is a vehicle in {survey.name}.")
    return max(scores, key=lambda column: scores[column])


def _count(rows: Sequence[list[str]], row: int, column: int | None) -> int:
    try:
        return 1 if column is None else insertion_count(rows[row][column])
    except InputError as error:
        raise InputError(f"Cell {column_letters(column or 0)}{row + 1}: {error}") from None


def _unit(text: str, units: Sequence[str]) -> str:
    return next((unit for unit in units if unit.casefold() == text.casefold()), text)


def _without_card_prices(plan: Plan, card: RateCard) -> Plan:
    """A price that the rate card gives anyway is no override: it should follow the card's discounts."""
    plain = tuple(replace(line, price=None) for line in plan.lines)
    lines = (
        bare if price and line.price and abs(price - line.price) < _SAME_PRICE else line
        for line, bare, price in zip(
            plan.lines, plain, cost_plan(replace(plan, lines=plain), card).prices, strict=True
        )
    )
    return replace(plan, lines=tuple(lines))
