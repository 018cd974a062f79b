"""Where a sheet's tables are, and their dates: across the top of a flowchart, or down a column of a list."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import pairwise, product

from dateutil.relativedelta import relativedelta

from mediaplanner.domain.errors import InputError
from mediaplanner.domain.numerals import scan_numeral
from mediaplanner.domain.phrases import MONTH_KEYS
from mediaplanner.domain.plan import DateRange, Period
from mediaplanner.domain.sheet_mapping import UNUSED, SheetMapping
from mediaplanner.importers.locales import month_number, with_english_months
from mediaplanner.importers.plans.cells import NoPlan, column_as
from mediaplanner.importers.plans.dates import (
    SAYS_ENDING,
    column_spans,
    compact_readings,
    date_under,
    from_serial,
    has_year,
    is_date,
    is_even,
    is_quarter,
    is_week,
    last_day,
    read_dates,
    split_list,
    split_range,
)
from mediaplanner.importers.plans.meanings import (
    COLUMN_NAMES,
    SUMMARY,
    PlanRole,
    figures_named,
    proposed_role,
)
from mediaplanner.importers.review import Ambiguity, AmbiguityError, Cell
from mediaplanner.importers.sheets.grid import column_letters

Rows = Sequence[list[str]]

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_HEADER_WITHIN = 25
_PLAN_DATES = re.compile(r"(\d\d? \w{3} \d{4}) to (\d\d? \w{3} \d{4})")


@dataclass(frozen=True)
class PlanTable:
    """A table of a plan. `labels` name its columns, and `captions` are the texts above it.

    A flowchart has `spans`, the dates of its columns; a list has none. `near` supplies a missing year.
    `dating` has the headings that gave the dates. Where a second row of headings divides each period, its
    columns are `parts`: `measure` heads the one that buys, and `costs` gives the column of its money.
    A list's `weekdays` are its columns for Monday, Tuesday and so on.
    """

    header: range
    body: range
    labels: tuple[str, ...]
    captions: tuple[str, ...]
    near: date
    period: Period = Period.WEEK
    spans: Mapping[int, DateRange] = field(default_factory=dict)
    dating: tuple[str, ...] = ()
    parts: Collection[int] = ()
    measure: str = ""
    costs: Mapping[int, int] = field(default_factory=dict)
    weekdays: Sequence[int] = ()

    @property
    def dated(self) -> list[int]:
        """The columns of a flowchart's quantities and costs."""
        return [*self.spans, *self.costs.values()]

    @property
    def side(self) -> list[int]:
        """The columns that belong to no period or weekday."""
        own = {*self.spans, *self.parts, *self.weekdays}
        return [at for at in range(len(self.labels)) if at not in own]

    def heading_cell(self, rows: Rows, at: int) -> Cell | None:
        """Find the cell that gave a column its label."""
        return next(((row, at) for row in self.header if rows[row][at] == self.labels[at]), None)


def find_tables(rows: Rows, named: Collection[int], near: date, mapping: SheetMapping) -> list[PlanTable]:
    """Find the tables of a sheet, from the top down. `named` are the rows that hold a vehicle's name."""
    if mapping.header_row and mapping.header_row >= len(rows):
        raise InputError(f"There is nothing under row {mapping.header_row}.")
    finder = _TableFinder(rows, named, near, mapping)
    first = (mapping.header_row or 1) - 1
    last = first + (mapping.header_rows or 1) if mapping.header_row else _HEADER_WITHIN
    if not (table := finder.table(range(first, last), 0) or finder.by_content(range(first, last))):
        raise NoPlan(
            "No plan was found. A plan has vehicles down the side and dates across the top, "
            'or one row per insertion with the columns "Vehicle" and "Date". Write dates as 5 Apr 2027.'
        )
    tables = [table]
    for row in table.body:
        above = tables[-1]
        if row in above.body and finder.may_be_header(row, above):
            top = max((at + 1 for at in named if at < row), default=row)
            where = range(row, row + 3), max(top, above.body.start)
            if later := finder.table(*where):
                starts = [
                    min((span.start for span in each.spans.values()), default=near) for each in (above, later)
                ]
                if (starts[0] - starts[1]).days > 183:  # January under October is in the next year.
                    later = (
                        _TableFinder(rows, named, date(starts[0].year + 1, 1, 1), mapping).table(*where)
                        or later
                    )
                tables[-1:] = [replace(above, body=range(above.body.start, later.header.start)), later]
    return tables


def named_rows(rows: Rows, known: Collection[str]) -> set[int]:
    """Find the rows that name a vehicle. A heading such as "Time" names none if "Station" is beside it."""
    places = [(row, at) for row, texts in enumerate(rows) for at, text in enumerate(texts) if text in known]
    lowest, counts = {at: row for row, at in places}, Counter(at for _, at in places)
    name_at = max(counts, key=lambda at: (counts[at], lowest[at]), default=0)
    return {
        row
        for row, _ in places
        if rows[row][name_at] in known or row > lowest[name_at] or not names_vehicles([rows[row][name_at]])
    }


def are_dates(texts: Sequence[str], near: date) -> bool:
    """Whether at least half of the filled cells of a column are dates. A number such as 2.5 is none."""
    filled = with_english_months([from_serial(text, near) for text in texts if text])
    dated = [text for text in filled if _is_written_date(text)]
    return bool(filled) and (2 * len(dated) >= len(filled) or _are_compact(filled, near))


def _are_compact(texts: Sequence[str], near: date) -> bool:
    """Whether most of some cells are dates such as 270312."""
    return 2 * sum(bool(compact_readings(text, near)) for text in texts) > len(texts)


def is_dating(text: str) -> bool:
    """Whether a heading can only date a column: a date, a year, a day or week's number, or a weekday."""
    is_short = re.fullmatch(
        r"\d\d?|20\d\d|\d{5}|[^\W\d]{1,2}|(?i:mon|tue|wed|thu|fri|sat|sun|month|weeks?( no)?|w/c|wk)\.?|",
        text,
    )
    return (
        bool(is_short)
        or is_date(split_range(text)[0])
        or all(word.isdigit() or month_number(word) for word in text.split())
    )


def names_vehicles(headings: Sequence[str]) -> bool:
    return any(proposed_role(text)[0] is PlanRole.NAME for text in headings if text)


class _TableFinder:
    def __init__(self, rows: Rows, named: Collection[int], near: date, mapping: SheetMapping) -> None:
        self._written, self._named, self._near, self._mapping = rows, named, near, mapping
        self._rows = [row if at in named else with_english_months(row) for at, row in enumerate(rows)]
        for at in (at for at in range(len(rows)) if at not in named):
            self._rows[at] = _with_lone_month(self._rows[at], rows[at + 1 : at + 3])
        self._measures: dict[int, list[str]] = {}
        for at, row in enumerate(rows):
            halves = [_date_and_measure(text) for text in row] if at not in named else []
            if sum(bool(measure) for _, measure in halves) > 1:  # Such as "May Ins" and "May Cost".
                self._measures[at] = [measure for _, measure in halves]
                firsts = ["", *(text for text, _ in halves)]
                self._rows[at] = [text * (text != before) for before, text in pairwise(firsts)]
        self._given = {label.casefold(): meaning for label, meaning in mapping.columns}

    def table(self, searched: range, top: int) -> PlanTable | None:
        """Find the first table whose header is among some rows. Its captions start at the row `top`."""
        rows, headers = self._rows, [row for row in searched if row < len(self._rows) - 1]
        for header in (row for row in headers if row not in self._named):
            calendar = _calendar(rows, header)
            if len(calendar) < 2:
                if self._heads_list(header):
                    return self._table(header, top)
            elif not _has_days_below(rows, header, calendar) or header == headers[-1]:
                before = min((row for row in self._named if row > header), default=len(rows))
                below = [row for row in headers if header < row < before]
                if not any(self._heads_list(row) and len(_calendar(rows, row)) < 2 for row in below):
                    return self._table(*self._finest(header, calendar, below, top))
        return None

    def by_content(self, searched: range) -> PlanTable | None:
        """Find dates in bare figures across the top, or dates under a heading that says nothing."""
        rows, headers = self._rows, [row for row in searched if row < len(self._rows) - 1]
        for header in headers:
            calendars = defaultdict[str, dict[int, str]](dict)
            for column, text in enumerate(rows[header]):
                if (serial := from_serial(text, self._near)) != text:
                    calendars["serial"][column] = serial
                for order, day in compact_readings(text, self._near).items():
                    calendars[order][column] = day
            for calendar in sorted(calendars.values(), key=len, reverse=True):
                if len(calendar) > 1 and is_even([date.fromisoformat(text) for text in calendar.values()]):
                    return self._table(header, 0, calendar)
        for header in headers:
            if header not in self._named and header + 1 in self._named and sum(map(bool, rows[header])) > 1:
                columns = zip(*(rows[row] for row in self._named if row > header), strict=True)
                is_headed = any(map(self._heads_dates, rows[header]))
                if is_headed or any(
                    are_dates(texts, date.min) or _are_compact(texts, self._near) for texts in columns
                ):
                    return self._table(header, 0)
        return None

    def may_be_header(self, row: int, above: PlanTable) -> bool:
        texts = [text for text in self._rows[row] if text]
        if row in self._named or any(map(SUMMARY.fullmatch, texts[:1])):
            return False
        if sum(map(_is_written_date, texts)) and (above.spans or names_vehicles(texts)):
            below = self._rows[min(row + 1, len(self._rows) - 1)]
            starts_empty = not any(self._rows[row][: min(above.spans, default=0)])
            is_like = bool(above.spans) and _is_written_date(self._rows[row][min(above.spans)])
            return starts_empty or is_like or names_vehicles([*texts, *below])
        return self._heads_list(row)

    def _heads_dates(self, text: str) -> bool:
        return self._given.get(text.casefold(), proposed_role(text)[0]) == PlanRole.DATE

    def _heads_list(self, header: int) -> bool:
        own, below = self._rows[header], self._rows[header + 1 : header + 2]
        if not names_vehicles(own) and header + 1 not in self._named and any(map(names_vehicles, below)):
            return False  # "Week ending" stands over a flowchart's dates.
        return sum(map(bool, own)) > 1 and any(
            self._heads_dates(text)
            and are_dates([row[column] for row in self._written[header + 1 : header + 200]], self._near)
            for column, text in enumerate(own)
            if text
        )

    def _finest(
        self, header: int, calendar: dict[int, str], below: Sequence[int], top: int
    ) -> tuple[int, int, dict[int, str]]:
        """Choose the header row with the most dates, as campaign dates or week numbers may stand above it."""
        rows, found = self._rows, {header: calendar}
        for row in below:
            found[row] = {column: text for column, text in enumerate(rows[row]) if _is_written_date(text)}
            if not found[row] and _is_weekdays(rows[row - 1]):
                found[row] = _calendar(rows, row)
            elif not found[row] and any(rows[row][column].isdigit() for column in calendar):
                break  # The insertions have begun.
        best = max(found, key=lambda row: (len(found[row]), not any(map(is_week, found[row].values())), row))
        return best, top, found[best]

    def _table(self, header: int, top: int, calendar: Mapping[int, str] | None = None) -> PlanTable:
        rows, first, last = self._written, header, header
        if calendar:
            while first > max(top, header - 3) and self._is_heading(first - 1, calendar):
                first -= 1
            if header + 1 not in self._named and (
                _is_weekdays(rows[header + 1])
                or names_vehicles(rows[header + 1])
                or self._parts(header + 1, calendar)
            ):
                last += 1
        labels: list[str] = []
        for column in range(len(rows[header])):
            texts = (rows[row][column] for row in (header, last, *range(header - 1, first - 1, -1)))
            text = (calendar or {}).get(column) or next(filter(None, texts), "")
            labels.append(
                text if text and text not in labels else f"{text} (column {column_letters(column)})".strip()
            )
        captions = tuple(text for row in rows[top:first] for text in row if text)
        years = years_in(captions)
        is_coming = len(years) == 1 and 0 < min(years) - self._near.year < 4 and not self._mapping.start
        near = date(min(years), 1, 1) if is_coming else self._near
        table = PlanTable(range(first, last + 1), range(last + 1, len(rows)), tuple(labels), captions, near)
        used = {
            at: text
            for at, text in (calendar or {}).items()
            if self._given.get(labels[at].casefold()) != UNUSED
        }
        if not used:
            days = weekday_columns(rows[header])
            is_given = any(labels[at].casefold() in self._given for at in days)
            return table if is_given else replace(table, weekdays=days)
        over = (rows[row][min(used)] for row in range(first, header))
        is_ending = any(SAYS_ENDING.search(text) for text in (*captions, *labels[: min(used)], *over))
        written = [
            text if SAYS_ENDING.match(text) or not is_ending else f"w/e {text}" for text in used.values()
        ]
        period, spans = self._spans(written, near)
        if not (self._mapping.start or any(map(has_year, written))) and _starts_year_before(
            spans, period, years or years_in(rows[0])
        ):
            near = date(spans[0].start.year - 1, 1, 1)
            period, spans = self._spans(written, near)
            table = replace(table, near=near)
        dated = dict(zip(used, _within_stated(spans, captions), strict=True))
        dating = (*used.values(), *(rows[header][at] for at in used))
        table = replace(table, period=period, spans=dated, dating=dating)
        return (
            self._divided(table, self._parts(last, used))
            if last > header or last in self._measures
            else table
        )

    def _spans(self, texts: Sequence[str], near: date) -> tuple[Period, list[DateRange]]:
        """Date each column: to the end that its heading gives, or else for one period."""
        ranges, order = list(map(split_range, texts)), self._mapping.day_first
        firsts = [
            first if has_year(last) else text if is_date(text) else first
            for text, (first, last) in zip(texts, ranges, strict=True)
        ]
        starts = read_dates(firsts, near, in_order=True, day_first=order)
        if any(
            text.split()[0].isdecimal() and (later - day).days > 27 and later.day == day.day + 1
            for text, (day, later) in zip(texts, pairwise(starts), strict=False)
        ):
            raise InputError(
                'The numbers under the months are not days. If they are weeks, type "Week" before them.'
            )
        period, spans = column_spans(starts)
        for at, (text, (_, last)) in enumerate(zip(texts, ranges, strict=True)):
            start = starts[at]
            ends = [last_day(text, start)] if is_quarter(text) else []
            for first in (True, False) if last else ():
                end = last_day(last, read_dates([last], start, in_order=False, day_first=first)[0])
                ends.append(end if end >= start else end + relativedelta(years=1))
            if ends:
                spans[at] = DateRange(start, max(min(ends), start))
        return period, spans

    def _parts(self, row: int, calendar: Collection[int]) -> dict[int, str]:
        """Find the headings, such as "Ins" and "Cost", that a row repeats under every period."""
        starts = sorted(calendar)
        width = min((later - earlier for earlier, later in pairwise(starts)), default=0)
        groups = {tuple(self._measures.get(row, self._written[row])[at : at + width]) for at in starts}
        if len(groups) != 1 or not all(re.search(r"[^\W\d]{2}|[#$€£]", text) for text in next(iter(groups))):
            return {}
        parts = {at + step: text for at in starts for step, text in enumerate(next(iter(groups)))}
        return parts if width > 1 or (parts and figures_named(parts[starts[0]])) else {}

    def _divided(self, table: PlanTable, parts: Mapping[int, str]) -> PlanTable:
        """Choose, among the columns of each period, the one that buys and the one that has its cost."""
        if not parts or (_is_weekdays(list(parts.values())) and not any(map(figures_named, parts.values()))):
            return table
        first, counts = min(parts), ("insertions", "quantity", "rating_points", "impressions", "cost")
        names = list(dict.fromkeys(parts.values()))
        roles = {text: self._given.get(text.casefold(), proposed_role(text)[0]) for text in names}
        for text, role in roles.items():
            if role not in (*counts, UNUSED) or (role != UNUSED and list(roles.values()).count(role) > 1):
                offered = [each for each in counts if each not in roles.values()]
                choices = (column_as(text, r) for r in (*offered, UNUSED))
                cell = (table.header[-1], first + names.index(text))
                raise AmbiguityError(
                    Ambiguity(f'What does "{text}" hold under each date?', tuple(choices), cells=(cell,))
                )
        steps = {role: names.index(text) for text, role in roles.items()}
        if not (buys := next((role for role in counts if role in steps), None)):
            raise NoPlan(f"None of the columns under each date is used: {', '.join(names)}.")
        spans = {at + steps[buys]: span for at, span in table.spans.items()}
        costs = {
            at + steps[buys]: at + steps["cost"] for at in table.spans if "cost" in steps and buys != "cost"
        }
        text = names[steps[buys]]
        measure = text if proposed_role(text)[0] == buys else COLUMN_NAMES[buys]
        labels = tuple(parts.get(at, label) for at, label in enumerate(table.labels))
        return replace(
            table,
            labels=labels,
            spans=spans,
            dating=(*table.dating, *(self._written[table.header[-1]][at] for at in parts)),
            parts=parts.keys(),
            measure=measure,
            costs=costs,
        )

    def _is_heading(self, row: int, calendar: Collection[int]) -> bool:
        """Whether a row above the dates has their months, years, weeks or days, or heads the side."""
        side, below = (self._rows[at][: min(calendar)] for at in (row, row + 1))
        if names_vehicles(side) and sum(map(bool, side)) > 1 and not any(below):
            return True
        texts = [self._rows[row][column] for column in calendar]
        is_dated = any(is_date(text) or re.fullmatch(r"20\d\d", text) for text in texts)
        if is_dated and self._heads_side(row, calendar):
            return True
        corner = self._rows[row][0]
        starts_empty = not corner or proposed_role(corner)[0] is not None or names_vehicles(self._rows[row])
        return starts_empty and (is_dated or all(map(str.isdigit, texts)) or _is_weekdays(self._rows[row]))

    def _heads_side(self, row: int, calendar: Collection[int]) -> bool:
        """Whether a row over the numbers of days has the only heading of a column that the lines fill."""
        own, below = self._rows[row : row + 2]
        return all(below[at].isdecimal() for at in calendar) and any(
            own[at] and not below[at] and any(self._rows[line][at] for line in self._named if line > row)
            for at in range(1, len(own))
        )


def weekday_columns(headings: Sequence[str]) -> list[int]:
    """Find the columns of the days from Monday to Friday or beyond. Sunday may stand before Monday."""
    words = [text.casefold().rstrip(".") for text in headings]
    for at, count in product(range(len(words)), (7, 6, 5)):
        run = words[at : at + count]
        if len(run) == count and all(run) and all(map(str.startswith, WEEKDAYS, run)):
            is_sunday_first = count == 6 and at and words[at - 1] and WEEKDAYS[6].startswith(words[at - 1])
            return [*range(at, at + count), *[at - 1] * bool(is_sunday_first)]
    return []


def years_in(texts: Sequence[str]) -> set[int]:
    return {
        int(year) for text in texts for year in re.findall(r"(?<![\d,.])20\d\d\b|(?<=\d\.)20\d\d\b", text)
    }


def _is_mostly_later(days: Sequence[date], years: Collection[int]) -> bool:
    """Whether some dates start in the one year that a title names, but most of them lie after it."""
    return set(years) == {min(days).year} and 2 * sum(day.year not in years for day in days) > len(days)


def _starts_year_before(spans: Sequence[DateRange], period: Period, years: Collection[int]) -> bool:
    """Whether a year earlier would put most weeks in the title's year, and start them on Mondays."""
    days = [span.start for span in spans]
    is_monday = (days[0] - relativedelta(years=1)).weekday() == 0
    return period is Period.WEEK and is_monday and _is_mostly_later(days, years)


def _within_stated(spans: list[DateRange], captions: Sequence[str]) -> list[DateRange]:
    """Cut the first and last columns to the plan's dates, where a caption gives them and they fall there."""
    for found in filter(None, map(_PLAN_DATES.search, captions)):
        if all(map(is_date, found.groups())):
            start, end = read_dates(found.groups(), spans[0].start, in_order=False)
            if start in spans[0] and end in spans[-1] and start <= end:
                spans[0] = replace(spans[0], start=start)
                spans[-1] = replace(spans[-1], end=end)
    return spans


def _with_lone_month(texts: list[str], below: Rows) -> list[str]:
    """Translate a row's only text, if it is a month that stands over the numbers of its days."""
    filled = [at for at, text in enumerate(texts) if text]
    if len(filled) != 1 or not (at := filled[0]) or is_date(texts[at]):
        return texts
    is_over_days = any(len(row) > at + 1 and all(map(str.isdecimal, row[at : at + 2])) for row in below)
    month = month_number(texts[at]) if is_over_days else None
    return [MONTH_KEYS[month - 1].capitalize() if month and text else text for text in texts]


def _date_and_measure(text: str) -> tuple[str, str]:
    """Split a heading that has both a date and what is counted then. Any other has no measure."""
    for date_part, _, measure in (text.rpartition(" "), text.partition(" ")[::-1]):
        if date_part and measure.isalpha() and figures_named(measure) and is_date(date_part):
            return date_part, measure
    return text, ""


def _is_written_date(text: str) -> bool:
    is_number = scan_numeral(text) is not None and text.count(".") < 2
    return bool(text) and not is_number and is_date(split_range(split_list(text)[0])[0])


def _is_weekdays(texts: Sequence[str]) -> bool:
    """Whether a row is mostly short words that are no months, as M, T, W are above or below the days."""
    filled = [text for text in texts if text]
    short = [text for text in filled if re.fullmatch(r"[^\W\d]{1,3}\.?", text) and not is_date(text)]
    return len(set(short)) > 2 and len(short) >= len(filled) - 3


def _has_days_below(rows: Rows, header: int, calendar: dict[int, str]) -> bool:
    """Whether a row of months is only the upper half of a header, with days or weeks under it."""
    below = _calendar(rows, header + 1).keys()
    if names_vehicles(rows[header + 1]) and not names_vehicles(rows[header]):
        return below >= calendar.keys() or (any(map(is_quarter, calendar.values())) and len(below) > 1)
    return len(below - calendar.keys()) >= 2 and not all(rows[header][min(calendar) : max(calendar) + 2])


def _calendar(rows: Rows, header: int) -> dict[int, str]:
    """The headings that are dates, alone or together with a merged month or year above them."""
    found, over = {}, ""
    above = header - 1 - (header > 1 and _is_weekdays(rows[header - 1]))
    uppers = rows[above] if header else [""] * len(rows[header])
    cells = list(zip(uppers, rows[header], strict=True))
    for column, ((upper, text), (next_upper, next_text)) in enumerate(pairwise([*cells, ("", "")])):
        over = upper or over
        if joined := re.fullmatch(r"(.*\d{4}): (.+)", text):  # Both on one line, as a copied table has them.
            over, text = joined.groups()
        whole = date_under(over, text, next_text if upper and not next_upper else "")
        if text and (is_date(whole) or split_range(whole)[1]):
            found[column] = whole
    # Among finer dates, a quarter or a month heads their total.
    for is_coarse in (is_quarter, str.isalpha):
        if 2 * len(finer := {at: text for at, text in found.items() if not is_coarse(text)}) > len(found):
            found = finer
    return found
