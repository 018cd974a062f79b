"""The money under a flowchart's dates: in a row of spend, or beside each quantity."""

from collections.abc import Sequence
from dataclasses import replace

from dateutil.relativedelta import relativedelta

from mediaplanner.domain.calendar import DAY
from mediaplanner.domain.plan import DateRange, Period
from mediaplanner.domain.sheet_mapping import UNUSED
from mediaplanner.importers.plans.cells import DASHES, agrees, figure, retyped, row_as
from mediaplanner.importers.plans.chart_rows import across
from mediaplanner.importers.plans.list_dates import as_weeks
from mediaplanner.importers.plans.meanings import COST_PER, SPEND, PlanRole, figures_named
from mediaplanner.importers.plans.money import RowMoney
from mediaplanner.importers.plans.purchases import PlanRow, Purchase
from mediaplanner.importers.plans.row_reader import RowReader
from mediaplanner.importers.review import Cell

_MONEY = (PlanRole.PRICE, PlanRole.CPM, PlanRole.CPP, PlanRole.GROSS, PlanRole.DISCOUNT, PlanRole.COST)


def restated_as(reader: RowReader, row: int, first_row: int, name: str) -> str:
    """Tell the measure in which a row repeats another, as "Spend" does under "GRPs"; or ""."""
    above, own, name_at = reader.cells.rows[first_row], reader.cells.rows[row], reader.roles[PlanRole.NAME]
    if not reader.table.spans or own[name_at] not in ("", name):
        return ""
    pairs = (
        (figures_named(above[at]), figures_named(own[at]))
        for at in range(min(reader.table.spans))
        if at != name_at and own[at]
    )
    return next((second for first, second in pairs if first and second and first != second), "")


def with_spend(reader: RowReader, line: PlanRow, row: int) -> PlanRow:
    """Give each purchase of a line the money under it in another row, which must have the same dates."""
    spent = {each.column: each.quantity for each in across(reader, row, None)}
    scale = max(
        reader.cells.scale(text, SPEND)
        for text in (reader.caption, *reader.cells.rows[row][: min(reader.table.spans)])
    )
    if odd := spent.keys() ^ {each.column for each in line.purchases}:
        reader.cells.ask(
            (row, min(odd)), "the spend does not fall where the row above buys.", row_as(row, UNUSED)
        )
        return line
    bought = [each._replace(amount=spent[each.column] * scale) for each in line.purchases]
    return replace(line, purchases=bought, money=check_period_money(reader, line.row, line.money, bought))


def with_costs(reader: RowReader, row: int, bought: Sequence[Purchase]) -> list[Purchase]:
    """Give each purchase the cost that stands beside it under its date."""
    cells, costs = reader.cells, reader.table.costs
    amounts = {at: cells.amount(row, cost, reader.table.labels[cost]) for at, cost in costs.items()}
    for at, cost in costs.items():
        is_bought = any(each.column == at for each in bought)
        if cells.text(row, cost) not in DASHES and amounts[at] != 0 and not (is_bought and amounts[at]):
            problem = f'"{cells.text(row, cost)}" is not the cost of anything beside it.'
            cells.ask((row, cost), problem, retyped("Leave it out", [(row, cost)], ""))
    return [each._replace(amount=amounts[each.column]) if costs else each for each in bought]


def cost_multiples(reader: RowReader, row: int, flights: Sequence[DateRange]) -> dict[Cell, float]:
    """Count the days, weeks or months of a row whose cost the planner says is for one of them."""
    meanings = map(reader.cells.said.get, (*reader.cells.rows[row], *reader.table.labels))
    if not (flights and (period := next((COST_PER[said] for said in meanings if said in COST_PER), None))):
        return {}
    count = sum(
        periods_in(each, period) for each in (as_weeks(flights) if period is Period.WEEK else flights)
    )
    return {(row, at): count for role, at in reader.roles.items() if role in (PlanRole.COST, PlanRole.GROSS)}


def periods_in(dates: DateRange, period: Period) -> float:
    """Count the days, weeks or months in some dates. An odd day is a thirtieth of a month."""
    months = relativedelta(dates.end + DAY, dates.start)
    return {
        Period.DAY: dates.days,
        Period.WEEK: dates.days / 7,
        Period.MONTH: float(12 * months.years + months.months + months.days / 30),
    }[period]


def check_period_money(reader: RowReader, row: int, money: RowMoney, bought: Sequence[Purchase]) -> RowMoney:
    """Ask if the money under a row's dates is not what its own columns make it cost."""
    amounts = [each.amount for each in bought if each.amount is not None]
    columns = [(row, at) for role, at in reader.roles.items() if role in _MONEY]
    total, net = sum(amounts), money.net
    if amounts and net and not (agrees(total, net, len(amounts)) or reader.cells.is_asked(row)):
        problem = f"the row costs {figure(net)}, but the money under its dates is {figure(total)}."
        reader.cells.ask(columns[-1], problem, retyped("Go by the dates", columns, ""))
    return money
