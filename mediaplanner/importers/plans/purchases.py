"""What a row of a plan buys, and the questions about purchases that are unlikely as they stand."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import NamedTuple

from mediaplanner.domain.calendar import DAY, issue_dates
from mediaplanner.domain.deal import BookingStatus
from mediaplanner.domain.numerals import fits_either
from mediaplanner.domain.phrases import day_in_words
from mediaplanner.domain.plan import DateRange, LineKind
from mediaplanner.domain.sheet_mapping import UNUSED
from mediaplanner.domain.vehicle import Interval, Vehicle
from mediaplanner.importers.plans.cells import PlanCells, column_as, figure, retyped, row_as
from mediaplanner.importers.plans.layout import WEEKDAYS, PlanTable
from mediaplanner.importers.plans.meanings import COST, INSERTIONS, QUANTITIES, SUMMARY, PlanRole
from mediaplanner.importers.plans.money import RowMoney
from mediaplanner.importers.plans.row_reader import RowReader
from mediaplanner.importers.review import Resolution
from mediaplanner.importers.sheets.grid import cell_name

_DAYS = re.compile(r"\d\d?(?:(?:, | ?& ?| and )\d\d?)*")
_NAMED_DAY = re.compile(r"(?i)(?:([a-z]{2,9})\.?,? )?(\d\d?)(st|nd|rd|th)?")


class Purchase(NamedTuple):
    """A quantity in some dates, from the cell in `column`. `amount` is its own net cost, if it has one."""

    dates: DateRange
    quantity: float
    column: int
    unit: str = ""
    amount: float | None = None


@dataclass(frozen=True)
class PlanRow:
    """What one row buys. A cost has no `vehicle`, and is `purchases` of money or a `share` of the media.

    `meaning` is what its figures were taken to be. `is_on_card` says that the rate card has its unit.
    `weekdays` weigh the days that its spots run on, from Monday. `audience` is the rule of its rating points.
    `bonus` is what it gets free, on top of its purchases. `terms` names the columns of its days and audience.
    """

    row: int
    name: str
    vehicle: Vehicle | None
    kind: LineKind
    meaning: str
    purchases: Sequence[Purchase]
    money: RowMoney
    status: BookingStatus = BookingStatus.PLANNED
    package: str = ""
    share: float | None = None
    is_on_card: bool = False
    weekdays: Sequence[int] = ()
    audience: str = ""
    bonus: Sequence[Purchase] = ()
    terms: Mapping[int, str] = field(default_factory=dict)

    @property
    def quantity(self) -> float:
        return sum(each.quantity for each in self.purchases)

    @property
    def net(self) -> float | None:
        """The row's money, or None if the file leaves any of it to the rate card."""
        amounts = [each.amount for each in self.purchases]
        return sum(filter(None, amounts)) if amounts and None not in amounts else self.money.net

    @property
    def is_cancelled(self) -> bool:
        return self.status is BookingStatus.CANCELLED

    def part(self, share: float) -> "PlanRow":
        """Return a share of the row's money, impressions or rating points, with all its insertions."""
        times, paid = 1 if self.kind is LineKind.INSERTIONS else share, self.costing(share)
        purchases = [each._replace(quantity=each.quantity * times) for each in paid.purchases]
        bonus = [each._replace(quantity=each.quantity * times) for each in self.bonus]
        money = RowMoney(*(amount and amount * share for amount in self.money))
        return replace(self, purchases=purchases, bonus=bonus, money=money)

    def costing(self, share: float) -> "PlanRow":
        """Return the row at a share of its net cost."""
        times, net = 1 if self.vehicle else share, self.money.net
        purchases = [
            each._replace(quantity=each.quantity * times, amount=each.amount and each.amount * share)
            for each in self.purchases
        ]
        return replace(self, purchases=purchases, money=self.money._replace(net=net and net * share))


def check_purchases(
    reader: RowReader, row: int, vehicle: Vehicle, kind: LineKind, bought: Sequence[Purchase]
) -> None:
    """Ask about money that buys nothing, 2.250 points, and a quantity that does not fit its dates."""
    cells, table, roles = reader.cells, reader.table, reader.roles
    if cells.is_asked(row):
        return
    if not bought and (amount := cells.number(row, roles.get(PlanRole.COST))):
        problem = f"the row costs {figure(amount)}, but buys nothing."
        cells.ask((row, roles[PlanRole.COST]), problem, row_as(row, COST), row_as(row, UNUSED))
    for each in bought:
        cell = (row, each.column)
        if (
            kind is LineKind.RATING_POINTS
            and each.quantity >= 1000
            and fits_either(text := cells.text(*cell))
        ):
            whole, part = text[:-4], text[-3:]
            choices = (
                retyped(written, [cell], written) for written in (f"{whole}{text[-4]}{part}0", whole + part)
            )
            cells.ask(cell, f'how many rating points is "{text}"?', *choices)
        issues, label = issues_in(vehicle, each.dates), table.labels[each.column]
        is_totalled = table.spans and reader.has(row, PlanRole.QUANTITY, PlanRole.INSERTIONS)
        has_dates = table.spans or cells.text(row, roles.get(PlanRole.END))
        if each.column == roles.get(PlanRole.PER_WEEK) or is_totalled or cells.is_asked(row):
            continue
        is_by_issue = kind is LineKind.INSERTIONS and has_dates and vehicle.interval is not Interval.ANY
        is_weekly = table.spans and PlanRole.PER_WEEK in roles
        if is_by_issue and not is_weekly and each.quantity > issues + 1 + bool(table.spans):
            problem = f"{figure(each.quantity)} insertions are more than the issues in those dates: {issues}."
            shared = Resolution("They share issues", row_as(row, INSERTIONS).answer)
            cells.ask(cell, problem, shared, *as_days(cells, table, row), row_as(row, UNUSED))
        is_said = "total" in label.casefold() or label.casefold() in cells.settled
        is_open = each.column in map(roles.get, QUANTITIES) and reader.number(row, PlanRole.COST) is None
        is_short = is_by_issue and each.quantity == 1 and issues > 1
        is_unclear = is_short or (PlanRole.WEEKS in roles and not each.quantity == issues > 1)
        if is_open and is_unclear and not is_said and each.dates.days > 13:
            meanings = {"In all": kind.value, "Each week": PlanRole.PER_WEEK.value}
            choices = (column_as(label, role, word) for word, role in meanings.items())
            cells.ask(cell, f"is {figure(each.quantity)} for the whole flight, or for each week?", *choices)


def issues_in(vehicle: Vehicle, dates: DateRange) -> int:
    """Count the issues in some dates. A station or a site has none."""
    return (
        0 if vehicle.interval is Interval.ANY else len(issue_dates(vehicle.calendar, dates.start, dates.end))
    )


def days_in(text: str, span: DateRange) -> list[date]:
    """Read "5" or "5, 19" under a month as days of that month, and "Tue 6th" or "6th" under any dates."""
    if (named := _NAMED_DAY.fullmatch(text)) and (named[1] or named[3]):
        within = (span.start + DAY * step for step in range(span.days if span.days < 32 else 0))
        return [
            day
            for day in within
            if day.day == int(named[2]) and WEEKDAYS[day.weekday()].startswith((named[1] or "").casefold())
        ]
    if not (span.start.day == 1 and 27 < span.days < 32 and _DAYS.fullmatch(text)):
        return []
    days = list(map(int, re.findall(r"\d+", text)))
    return [span.start.replace(day=day) for day in days] if 0 < min(days) <= max(days) <= span.days else []


def as_days(cells: PlanCells, table: PlanTable, row: int) -> list[Resolution]:
    """Offer to read the numbers under months as days: in every row that can be read so, or in one."""
    dates: dict[int, dict[str, str]] = {}
    for other in table.body:
        numbers = {at: text for at in table.spans if (text := cells.text(other, at)).isdecimal()}
        days = {at: days_in(text, table.spans[at]) for at, text in numbers.items()}
        if days and all(days.values()) and not any(map(SUMMARY.fullmatch, cells.rows[other])):
            dates[other] = {cell_name(other, at): day_in_words(day) for at, (day,) in days.items()}
    if row not in dates:
        return []
    every = {name: day for own in dates.values() for name, day in own.items()}
    alone = [Resolution("Days, in this row only", {"cells": dates[row]})] * (len(dates) > 1)
    return [Resolution("Days of the month", {"cells": every}), *alone]
