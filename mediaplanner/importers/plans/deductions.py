"""A discount or an included tax in a row of its own, taken off the rows above it."""

from collections.abc import Iterable, Sequence

from mediaplanner.domain.sheet_mapping import UNUSED
from mediaplanner.importers.plans.cells import agrees, figure, retyped, row_as
from mediaplanner.importers.plans.meanings import DEDUCTIONS, DISCOUNT_ROW, PAID, PlanRole, percentage_in
from mediaplanner.importers.plans.purchases import PlanRow
from mediaplanner.importers.plans.row_reader import RowReader


def deductions(reader: RowReader, rows: Sequence[PlanRow]) -> dict[int, list[PlanRow]]:
    """Give, for each deduction's row, all the `rows` with the money that is left to them by then.

    Deductions with no line between them come off the same rows in turn.
    """
    found, start, last = dict[int, list[PlanRow]](), 0, 0
    for row in (row for row in reader.table.body if reader.meant.get(row) in DEDUCTIONS):
        if any(each.vehicle and last < each.row < row for each in rows):
            start = last
        above = [each for each in rows if start <= each.row < row and not (each.is_cancelled or each.share)]
        own, share = _deducted(reader, row, above)
        taken, last = set(map(id, own)), row
        found[row] = rows = [each.costing(share) if id(each) in taken else each for each in rows]
    return found


def _deducted(reader: RowReader, row: int, above: Sequence[PlanRow]) -> tuple[Sequence[PlanRow], float]:
    """Find the rows that a deduction comes off, and the share of their money that it leaves."""
    cells, is_discount = reader.cells, reader.meant[row] == DISCOUNT_ROW
    paid = [role for role in PAID if reader.has(row, role) and "%" not in reader.text(row, role)]
    amount = abs(reader.amount(row, paid[0]) or 0) if paid else 0
    rate = percentage_in(cells.rows[row]) or 0
    off, lines = rate if is_discount else rate / (1 + rate), [each for each in above if each.vehicle]
    own, cell = lines if is_discount else above, (row, reader.roles[PlanRole.NAME])
    if amount and off:
        runs = (rows[at:] for rows in (own, lines, above) for at in range(len(rows)))
        own = next((run for run in runs if agrees(off * _sum(run), amount)), own)
    total, choices = _sum(own), [row_as(row, UNUSED)]
    dated = [at for at in reader.table.spans if cells.number(row, at)]
    if not total or any(each.net is None for each in own):
        problem = "the rows above it do not all have money to take it off."
    elif dated and any(bought.column not in dated for each in own for bought in each.purchases):
        problem = "the row is only for some of the dates. Type over the money in those."
    elif not 0 < (amount or off * total) <= total:
        problem = f"the row needs one percentage, or an amount up to {figure(total)}."
    elif amount and off and not agrees(off * total, amount):
        problem = f"the amount is {figure(amount)}, but its percentage comes to {figure(off * total)}."
        shares = [(row, at) for at, text in enumerate(cells.rows[row]) if "%" in text]
        choices[:0] = [
            retyped("Go by the amount", shares, ""),
            retyped("Go by the percentage", [(row, reader.roles[role]) for role in paid], ""),
        ]
    else:
        return own, 1 - (amount / total or off)
    cells.ask(cell, problem, *choices)
    return [], 1


def _sum(rows: Iterable[PlanRow]) -> float:
    return sum(each.net or 0 for each in rows)
