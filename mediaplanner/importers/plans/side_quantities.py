"""The columns that add to a row's quantity: so many a day, and a bonus on top."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from mediaplanner.domain.plan import LineKind
from mediaplanner.domain.sheet_mapping import UNUSED
from mediaplanner.domain.vehicle import Vehicle
from mediaplanner.importers.plans.cells import TICKS, agrees, column_as, figure, retyped
from mediaplanner.importers.plans.meanings import QUANTITIES, SPEND, PlanRole, figures_named, total_role
from mediaplanner.importers.plans.purchases import Purchase
from mediaplanner.importers.plans.row_reader import RowReader
from mediaplanner.importers.plans.weekdays import count_days


def by_day(
    reader: RowReader, row: int, vehicle: Vehicle, marked: Sequence[Purchase], weekdays: Sequence[int]
) -> tuple[str, list[Purchase]] | None:
    """Buy the row's quantity a day in the `marked` dates, if nothing else in the row says how much."""
    daily, table = reader.quantity(row, PlanRole.PER_DAY), reader.table
    if not daily or reader.number(row, PlanRole.PER_WEEK):
        return None
    if any(reader.cells.text(row, each.column) not in TICKS for each in marked if each.column in table.spans):
        return None
    figures = reader.rate_figures(row, PlanRole.PER_DAY, vehicle)
    if not table.spans and reader.has(row, total_role(figures), PlanRole.QUANTITY):
        return None
    days = _days_on_air(reader, row, marked, weekdays)
    return figures, [each._replace(quantity=daily * own) for each, own in zip(marked, days, strict=True)]


def _days_on_air(
    reader: RowReader, row: int, bought: Sequence[Purchase], weekdays: Sequence[int]
) -> list[int]:
    """Count the days of each purchase, or else share among them the days on air that the row states."""
    days = [count_days(weekdays, each.dates) for each in bought]
    if not days or (stated := reader.number(row, PlanRole.DAYS) or 0) <= 0:
        return days
    so_far = (round(stated * each / sum(days)) for each in accumulate(days, initial=0))
    return [after - before for before, after in pairwise(so_far)]


def check_days(reader: RowReader, row: int, bought: Sequence[Purchase], weekdays: Sequence[int]) -> None:
    """Ask about days on air that the row's dates do not have, unless fewer count its quantity a day."""
    stated = reader.quantity(row, PlanRole.DAYS)
    if stated is None or not bought or reader.number(row, PlanRole.DAYS) is None:
        return
    days = sum(count_days(weekdays, each.dates) for each in bought)
    is_fewer = 0 < stated < days and not stated % 1 and reader.has(row, PlanRole.PER_DAY)
    if stated != days and not is_fewer:
        cell = (row, reader.roles[PlanRole.DAYS])
        problem = f"{figure(stated)} days on air do not fit the dates, which have {days}."
        reader.cells.ask(cell, problem, retyped("Go by the dates", [cell], ""))


def check_daily(
    reader: RowReader, row: int, kind: LineKind, bought: Sequence[Purchase], weekdays: Sequence[int]
) -> None:
    """Ask if the row's quantity a day does not come to what it buys."""
    daily, cells = reader.number(row, PlanRole.PER_DAY), reader.cells
    named = daily and figures_named(reader.table.labels[reader.roles[PlanRole.PER_DAY]])
    if not (daily and bought) or cells.is_asked(row) or named not in ("", SPEND, kind.value):
        return
    days = sum(_days_on_air(reader, row, bought, weekdays))
    quantity, at = sum(each.quantity for each in bought), reader.roles[PlanRole.PER_DAY]
    if not agrees(daily * days, quantity, days):
        totals = [
            (row, own) for role, own in reader.roles.items() if role in (*QUANTITIES, PlanRole.PER_WEEK)
        ]
        choices = [column_as(reader.table.labels[at], UNUSED, "Go by the other quantities")]
        if all(each.column in reader.roles.values() for each in bought) and totals:
            choices.append(retyped("Go by this quantity a day", totals, ""))
        problem = f"{figure(daily)} a day for {days} days is not the {figure(quantity)} that the row buys."
        cells.ask((row, at), problem, *choices)


def bonus_of(reader: RowReader, row: int, kind: LineKind, bought: Sequence[Purchase]) -> list[Purchase]:
    """Share the row's free quantity among its purchases, in proportion to them."""
    if not (bonus := reader.quantity(row, PlanRole.BONUS)):
        return []
    cells, at, paid = reader.cells, reader.roles[PlanRole.BONUS], sum(each.quantity for each in bought)
    label, is_counted = reader.table.labels[at], kind is LineKind.INSERTIONS
    if not paid or figures_named(label) not in ("", kind.value) or (is_counted and bonus % 1):
        problem = "the bonus does not count what the row buys. Give it as the quantity of a row that costs 0."
        cells.ask((row, at), problem, retyped("Leave the bonus out", [(row, at)], ""))
        return []
    bonus = (cells.number(row, at) or 0) * cells.scale(label, kind.value)
    so_far = [bonus * each / paid for each in accumulate((each.quantity for each in bought), initial=0.0)]
    steps = pairwise([round(each, 0 if is_counted else 6) for each in so_far])
    return [
        each._replace(quantity=after - before, amount=None)
        for each, (before, after) in zip(bought, steps, strict=True)
        if after > before
    ]
