"""A vehicle's row as what it buys: how much, when, at what price and with what status."""

import re
from collections.abc import Sequence
from math import ceil, floor

from mediaplanner.domain.line_kinds import PRICE_BASES
from mediaplanner.domain.medium import Medium
from mediaplanner.domain.plan import DateRange, LineKind
from mediaplanner.domain.sheet_mapping import UNUSED
from mediaplanner.domain.vehicle import Vehicle
from mediaplanner.importers.plans.audiences import buying_audience
from mediaplanner.importers.plans.cells import agrees, figure, retyped, row_as, texts_as
from mediaplanner.importers.plans.chart_rows import across, charted, cut_to_dates, free_insertions
from mediaplanner.importers.plans.list_dates import whole_span
from mediaplanner.importers.plans.list_rows import by_weekday, listed_quantity
from mediaplanner.importers.plans.meanings import (
    FIGURES,
    IMPRESSIONS,
    IN_MILLIONS,
    IN_THOUSANDS,
    INSERTIONS,
    ONE_EACH,
    SPEND,
    PlanRole,
)
from mediaplanner.importers.plans.measures import bought_with
from mediaplanner.importers.plans.money import row_money
from mediaplanner.importers.plans.period_money import check_period_money, with_costs
from mediaplanner.importers.plans.purchases import PlanRow, Purchase, check_purchases
from mediaplanner.importers.plans.row_reader import RowReader
from mediaplanner.importers.plans.side_quantities import bonus_of, by_day, check_daily, check_days
from mediaplanner.importers.plans.weekdays import check_weekdays, has_daily_choice, on_weekday, weekdays_of
from mediaplanner.importers.plans.worded_cells import worded_quantity
from mediaplanner.importers.review import Resolution
from mediaplanner.importers.sheets.grid import cell_name

_FEWEST_IMPRESSIONS = 10_000


def read_line(
    reader: RowReader, row: int, name: str, vehicle: Vehicle, flights: Sequence[DateRange], meant: str
) -> PlanRow:
    """Read a vehicle's row, within its `flights` if it has any. `meant` is the planner's word for it."""
    dates = whole_span(flights) if flights else None
    unit = reader.unit(reader.text(row, PlanRole.UNIT), vehicle)
    figures, bought = INSERTIONS, list[Purchase]()
    weekdays, days_at = weekdays_of(reader.cells, reader.table, row, vehicle)
    # A title with no daily choice has its day only as a date, which falls in the issue then on sale.
    issue_day = weekdays if days_at is not None and not has_daily_choice(vehicle) else []
    weekdays = [] if issue_day else weekdays
    if reader.table.spans:
        written = cut_to_dates(reader, row, across(reader, row, vehicle), dates)
        figures, bought = by_day(reader, row, vehicle, written, weekdays) or charted(
            reader, row, vehicle, written, meant, weekdays
        )
    elif dates:
        figures, bought = (
            by_weekday(reader, row, vehicle, flights, weekdays)
            or by_day(reader, row, vehicle, _marked(reader, flights), weekdays)
            or listed_quantity(reader, row, vehicle, flights, meant)
        )
    if several := re.fullmatch(r"(\d\d?) ?[x×] ([^\W\d].*)", unit):
        if reader.table.spans or [each.quantity for each in bought] not in ([1], [int(several[1])]):
            cell = (row, reader.roles[PlanRole.UNIT])
            reader.cells.ask(
                cell, f'"{unit}" is a second quantity.', retyped("Go by the other", [cell], several[2])
            )
        else:
            unit, bought = reader.unit(several[2], vehicle), [bought[0]._replace(quantity=int(several[1]))]
    meaning = figures
    if figures in (SPEND, ONE_EACH):
        figures, bought = bought_with(reader, row, vehicle, unit, bought, is_one_each=figures == ONE_EACH)
    kind = LineKind(figures)
    if kind is LineKind.INSERTIONS and (part := next((b for b in bought if b.quantity % 1), None)):
        problem = f'"{reader.cells.text(row, part.column)}" is not a whole number of insertions.'
        cell, counts = (row, part.column), (floor(part.quantity), ceil(part.quantity))
        in_all = [retyped(f"{count} in all", [cell], f"{count} insertions") for count in counts]
        in_all *= bool(reader.table.spans and worded_quantity(reader.cells.text(*cell)))
        reader.cells.ask(cell, problem, *in_all, row_as(row, UNUSED))
        bought = []
    quantity = sum(each.quantity for each in bought)
    is_priced = reader.has(row, PlanRole.COST) and reader.has(row, PlanRole.CPM, PlanRole.PRICE)
    if (
        kind is LineKind.IMPRESSIONS
        and bought
        and not (is_priced or reader.cells.is_asked(row))
        and (meaning == IMPRESSIONS or reader.number(row, PlanRole.IMPRESSIONS))
        and quantity < _FEWEST_IMPRESSIONS * len(bought)
    ):
        problem = f"{figure(bought[0].quantity)} impressions are very few. Are they thousands?"
        thousands = texts_as("Thousands", ["(few impressions)"], IN_THOUSANDS[IMPRESSIONS])
        millions = texts_as("Millions", ["(few impressions)"], IN_MILLIONS[IMPRESSIONS])
        cell = (row, bought[0].column)
        is_whole = not any(each.quantity % 1 for each in bought)
        counted = [Resolution("The row is insertions", row_as(row, INSERTIONS).answer)] * is_whole
        reader.cells.confirm("few impressions", [cell], problem, "As written", thousands, millions, *counted)
    free = free_insertions(reader, row, kind, unit)
    is_spend = meaning in (SPEND, ONE_EACH)
    total = PlanRole.QUANTITY if reader.number(row, PlanRole.QUANTITY) and not is_spend else PlanRole(figures)
    _check_quantity(
        reader, row, total, (quantity + sum(each.quantity for each in free), quantity), len(bought)
    )
    check_days(reader, row, bought, weekdays)
    if not is_spend:
        check_daily(reader, row, kind, bought, weekdays)
        if not meant:
            _check_points(reader, row, vehicle, kind)
            _check_delivery(reader, row, vehicle, unit, kind, bought)
            check_purchases(reader, row, vehicle, kind, bought)
    usual = reader.card.net_price(vehicle.id, unit, 1, PRICE_BASES[kind][0])
    money = row_money(reader, row, kind, quantity, usual)
    bought = [each._replace(unit=each.unit or unit) for each in bought]
    bought = with_costs(reader, row, bought)
    money = check_period_money(reader, row, money, bought)
    status, package = reader.status(row), reader.text(row, PlanRole.PACKAGE)
    is_unended = dates and dates.days == 1 and not reader.text(row, PlanRole.END)
    if not (is_unended and any(each.column in reader.table.weekdays for each in bought)):
        check_weekdays(reader.cells, reader.table, row, weekdays, kind, bought)
    audience, audience_at = (
        buying_audience(reader, row, bought) if kind is LineKind.RATING_POINTS else ("", None)
    )
    dated = on_weekday(issue_day, bought) if kind is LineKind.INSERTIONS else bought
    is_by_days = kind is LineKind.INSERTIONS and (weekdays or any(each.dates.days == 1 for each in dated))
    terms = {days_at if is_by_days else None: "Weekday", audience_at: "Audience"}
    return PlanRow(
        row,
        name,
        vehicle,
        kind,
        meaning,
        dated,
        money,
        status,
        package,
        is_on_card=unit in reader.card.units(vehicle.id),
        weekdays=weekdays if kind is LineKind.INSERTIONS else (),
        audience=audience,
        bonus=[*bonus_of(reader, row, kind, dated), *free],
        terms={at: name for at, name in terms.items() if at is not None},
    )


def _marked(reader: RowReader, flights: Sequence[DateRange]) -> list[Purchase]:
    """Mark a list's dates for its column of quantities a day, if it has one."""
    return [Purchase(dates, 1, at) for at in reader.roles.columns_of(PlanRole.PER_DAY) for dates in flights]


def _check_points(reader: RowReader, row: int, vehicle: Vehicle, kind: LineKind) -> None:
    """Ask about a row that gives spots beside the points or impressions that its vehicle is sold by."""
    sold = reader.card_figures(vehicle)
    if kind is LineKind.INSERTIONS and sold and reader.number(row, PlanRole(sold)) and not reader.table.spans:
        name = FIGURES[sold].lower()
        of_spots = [PlanRole.INSERTIONS, PlanRole.QUANTITY, PlanRole.PER_WEEK, PlanRole.PER_MONTH]
        of_spots += [PlanRole.PRICE] * (PlanRole.COST in reader.roles)
        unused = {reader.table.labels[at]: UNUSED for role, at in reader.roles.items() if role in of_spots}
        unused |= {reader.table.labels[at]: UNUSED for at in reader.table.weekdays}
        problem, cell = (
            f"the row has both spots and {name}. Which are bought?",
            (row, reader.roles[PlanRole(sold)]),
        )
        others = [Resolution(f"The {name}", {"columns": unused})] * bool(unused)
        reader.cells.confirm("spots and points", [cell], problem, "The spots", *others)


def _check_delivery(
    reader: RowReader, row: int, vehicle: Vehicle, unit: str, kind: LineKind, bought: Sequence[Purchase]
) -> None:
    """Ask about a title's impressions, or its points beside a unit, which may be what insertions deliver."""
    is_odd = kind is LineKind.IMPRESSIONS or (unit and kind is LineKind.RATING_POINTS)
    is_said = reader.basis_figures(row) or reader.card_figures(vehicle) or reader.figures
    if vehicle.medium is Medium.PRINT and bought and is_odd and not is_said:
        own, name = [(row, each.column) for each in bought], FIGURES[kind.value].lower()
        totals = [(row, at) for role, at in reader.roles.items() if role in (kind.value, PlanRole.CPM)]
        typed = {cell_name(*cell): "x" * (cell[1] in reader.table.spans) for cell in (*own, *totals)}
        problem = (
            f"{vehicle.name} is sold by the insertion. Are these {name} bought, or only what it delivers?"
        )
        delivered = Resolution("Insertions are bought", {"cells": typed})
        reader.cells.confirm("delivery", own, problem, f"The {name} are bought", delivered)


def _check_quantity(reader: RowReader, row: int, role: PlanRole, sums: Sequence[float], parts: int) -> None:
    """Ask if the row's own total is none of the `sums` that were read from its cells."""
    stated, at = reader.number(row, role), reader.roles.get(role)
    if (
        not stated
        or at is None
        or reader.cells.is_asked(row)
        or (reader.is_weekly and not reader.table.spans)
    ):
        return
    if not any(agrees(stated * scale, each, parts) for scale in (1, 1000) for each in sums):
        problem = f"the row's total is {figure(stated)}, but its dates hold {figure(sums[0])}."
        reader.cells.ask((row, at), problem, retyped("Go by the dates", [(row, at)], ""))
