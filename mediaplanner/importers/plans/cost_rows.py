"""Money that buys no audience: a row of fees, or a cost beside a line."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import prod

from mediaplanner.domain.plan import DateRange, LineKind
from mediaplanner.importers.money import currency_in
from mediaplanner.importers.plans import meanings
from mediaplanner.importers.plans.cells import figure, retyped
from mediaplanner.importers.plans.chart_rows import across, is_phased
from mediaplanner.importers.plans.meanings import (
    AS_COST,
    FEES,
    INSERTIONS,
    PAID,
    QUANTITIES,
    SPEND,
    PlanRole,
    figures_named,
)
from mediaplanner.importers.plans.measures import LEAST_MONEY
from mediaplanner.importers.plans.money import RowMoney, row_money
from mediaplanner.importers.plans.period_money import check_period_money
from mediaplanner.importers.plans.purchases import PlanRow, Purchase
from mediaplanner.importers.plans.row_reader import RowReader
from mediaplanner.importers.review import Cell, Resolution
from mediaplanner.importers.sheets.grid import cell_name


def read_cost(reader: RowReader, row: int, name: str, dates: DateRange | None) -> PlanRow:
    """Read a row as money alone. Without `dates`, it falls where the row's cells are filled."""
    cells = reader.cells
    shares = [role for role in PAID if "%" in reader.text(row, role)]
    if reader.text(row, PlanRole.UNIT).casefold() == "of media":
        shares.append(PlanRole.PRICE)
    result = PlanRow(row, name, None, LineKind.COST, meanings.COST, [], RowMoney(), reader.status(row))
    if shares and 0 < (rate := cells.number(row, reader.roles.get(shares[0])) or 0) <= 1:
        amounts = (reader.amount(row, role) for role in (PlanRole.COST, PlanRole.GROSS) if role not in shares)
        if not (net := next(filter(None, amounts), None)):
            _check_discounts(reader, (row, reader.roles[shares[0]]), rate)
        return replace(result, share=rate, money=RowMoney(net))
    parts = across(reader, row, None, reader.table.costs) if reader.table.spans else []
    counts = (reader.number(row, role) for role in (PlanRole.INSERTIONS, *QUANTITIES))
    weight = sum(each.quantity for each in parts)
    kind = LineKind(reader.basis_figures(row) or INSERTIONS)
    is_by_cpm = reader.has(row, PlanRole.IMPRESSIONS) and not reader.has(row, PlanRole.INSERTIONS)
    if is_by_cpm and (reader.has(row, PlanRole.CPM) or not reader.has(row, PlanRole.QUANTITY)):
        kind = LineKind.IMPRESSIONS
    is_counted = all(cells.number(row, each.column) for each in parts) and not (
        _is_spend(reader, row, parts) or is_phased(reader, row) or reader.table.costs
    )
    quantity = next(filter(None, counts), weight if is_counted or not reader.has(row, PlanRole.COST) else 0)
    amount = row_money(reader, row, kind, quantity, None, is_fee=True).net
    if amount is None and weight and (reader.table.costs or _is_spend(reader, row, parts)):
        amount = weight * cells.scale(reader.caption, SPEND)
    if amount is None and not parts:
        amount = _total_alone(reader, row, name)
    if amount:
        spans = list(reader.table.spans.values())
        whole = dates or DateRange(spans[0].start, spans[-1].end)
        if _is_spend(reader, row, parts) and not (is_phased(reader, row) or reader.has(row, *QUANTITIES)):
            spent = [
                each._replace(amount=each.quantity * cells.scale(reader.caption, SPEND)) for each in parts
            ]
            check_period_money(reader, row, RowMoney(amount), spent)
        bought = [each._replace(quantity=amount * each.quantity / weight) for each in parts]
        return replace(result, purchases=bought or [Purchase(whole, amount, 0)], money=RowMoney(net=amount))
    return result


def _total_alone(reader: RowReader, row: int, name: str) -> float | None:
    """Read the money of a flowchart's row that has a figure only in the column of totals."""
    cells, table, at = reader.cells, reader.table, reader.roles.get(PlanRole.QUANTITY)
    if at is None or not table.spans or (total := cells.number(row, at) or 0) <= 0:
        return None
    if "%" in cells.text(row, at) or not table.labels[at].casefold().startswith("total"):
        return None
    is_kept = reader.meant.get(row) == meanings.COST or (name, AS_COST) in reader.mapping.matches
    is_said = (reader.figures or figures_named(reader.caption)) == SPEND
    # A fee is kept without a question, so the size of its figure is not evidence enough.
    is_likely = not FEES.fullmatch(name) and _is_spend(
        reader, row, [Purchase(table.spans[min(table.spans)], total, at)]
    )
    return total * cells.scale(reader.caption, SPEND) if is_kept or is_said or is_likely else None


def _check_discounts(reader: RowReader, cell: Cell, rate: float) -> None:
    """Ask whether a fee's percentage is before or after the discounts in its row."""
    cells, row = reader.cells, cell[0]
    own = [(row, at) for at in reader.roles.columns_of(PlanRole.DISCOUNT) if cells.number(row, at)]
    if own:
        offs = [abs(cells.number(*each) or 0) for each in own]
        left = rate * prod(1 - (off if off <= 1 else off / 100) for off in offs)
        blank, share = {cell_name(*each): "" for each in own}, cells.written(100 * left, cell[1]) + "%"
        before = Resolution("Before", {"cells": blank | {cell_name(*cell): share}})
        problem = f"is the fee of {figure(100 * rate)}% before or after this discount?"
        cells.ask(own[0], problem, *[before] * (max(offs) < 100 and left > 0), retyped("After", own, ""))


def other_costs(reader: RowReader, line: PlanRow, flights: Sequence[DateRange]) -> Iterator[PlanRow]:
    """Read the money that a line has beside its media cost, such as production, as costs of their own."""
    cells, spans = reader.cells, reader.table.spans.values()
    dates = [*(each.dates for each in line.purchases), *flights, *spans]
    for at in reader.roles.columns_of(PlanRole.OTHER_COST) if dates else ():
        label, cell = reader.table.labels[at], (line.row, at)
        if amount := cells.amount(*cell, label):
            if line.is_cancelled or not (line.purchases or line.share):
                problem = f'the row buys nothing. Is its "{label}" still paid?'
                nothing = retyped("Nothing is paid", [cell], "")
                cells.confirm(f"{label} of {line.name}", [cell], problem, "It is paid", nothing)
            paid = [Purchase(dates[0], amount, at)]
            yield PlanRow(line.row, label, None, LineKind.COST, line.meaning, paid, RowMoney(amount))


def _is_spend(reader: RowReader, row: int, written: Sequence[Purchase]) -> bool:
    said = reader.figures or figures_named(reader.caption)
    scale = reader.cells.scale("", SPEND)
    is_large = not said and all(
        each.quantity > 1 and each.quantity * scale >= LEAST_MONEY for each in written
    )
    return (
        said == SPEND or is_large or any(currency_in(reader.cells.text(row, each.column)) for each in written)
    )
