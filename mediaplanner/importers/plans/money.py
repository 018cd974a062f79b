"""A row's money, from its price, gross, discount and net, each checked against the others."""

import re
from functools import reduce
from math import log, prod
from typing import NamedTuple

from mediaplanner.domain.line_kinds import PRICE_BASES
from mediaplanner.domain.plan import LineKind
from mediaplanner.domain.price_basis import PriceBasis, basis_of, states_basis
from mediaplanner.domain.sheet_mapping import UNUSED
from mediaplanner.importers.plans.cells import (
    PlanCells,
    agrees,
    column_as,
    deduction_choices,
    figure,
    retyped,
    row_as,
    texts_as,
)
from mediaplanner.importers.plans.meanings import (
    COST,
    FLAT,
    IN_THOUSANDS,
    QUANTITIES,
    SPEND,
    PlanRole,
    scale_of,
)
from mediaplanner.importers.plans.price_counts import priced_count
from mediaplanner.importers.plans.row_reader import RowReader
from mediaplanner.importers.review import Cell, Resolution

OWN_PRICE = {LineKind.IMPRESSIONS: PlanRole.CPM, LineKind.RATING_POINTS: PlanRole.CPP}
_NEAR, _DEAR, _FAR_TOO_DEAR = (0.3, 1.6), 1.4, 10  # Multiples of the rate card's price.
_MOST_CPM, _MOST_FEE_CPM = 500, 5
FREE = re.compile(r"(?i)free|foc|bonus|n/?c|no charge|added value")


class RowMoney(NamedTuple):
    """The money of a whole row. None leaves it to the rate card."""

    net: float | None = None
    gross: float | None = None


def row_money(
    reader: RowReader, row: int, kind: LineKind, quantity: float, usual: float | None, *, is_fee: bool = False
) -> RowMoney:
    """Work out what a row's `quantity` costs. `usual` is the rate card's price for it.

    A fee with no quantity pays its price once.
    """
    cells, table, roles = reader.cells, reader.table, reader.roles

    def amount(role: PlanRole, at: int | None = None) -> float | None:
        if (at := roles.get(role) if at is None else at) is None:
            return None
        text, value = cells.text(row, at), cells.number(row, at)
        is_words = value is None and re.search(r"\w|#", text)
        if (is_words and not FREE.fullmatch(text)) or (value and (value < 0 or "%" in text)):
            choices = (retyped("Leave it out", [(row, at)], ""), retyped("It is free", [(row, at)], "0"))
            taken = deduction_choices(row) if is_fee and value else []
            cells.ask((row, at), f'"{text}" is not a price.', *choices, *taken)
            return None
        is_per_contact = role in OWN_PRICE.values() or (role is PlanRole.PRICE and kind in OWN_PRICE)
        if FREE.fullmatch(text):
            return 0.0
        label = table.labels[at]
        return value and value * scale_of(label) if is_per_contact else cells.amount(row, at, label)

    def in_money(discount_at: int) -> float:
        return abs(cells.amount(row, discount_at, table.labels[discount_at]) or 0)

    def less_discount(before: float) -> float:
        return reduce(less_one, discounts, before)

    def less_one(before: float, at: int) -> float:
        text = cells.text(row, at)
        if (cells.number(row, at) is None and re.search(r"\w|#", text)) or text.startswith("+"):
            left = prod(1 - float(part) / 100 for part in re.findall(r"(\d+(?:\.\d+)?) ?%", text))
            in_turn = [retyped("One after the other", [(row, at)], f"{100 * (1 - left):.4f}%")] * (left < 1)
            cells.ask((row, at), f'"{text}" is not one discount.', *in_turn, retyped("None", [(row, at)], ""))
        if not (off := abs(cells.number(row, at) or 0)):
            return before
        if "%" in text or off < 1:
            return before * max(1 - off, 0)
        is_money = off > 100 or ("%" in table.labels[at] and _holds_money(reader, at))
        is_percent = "%" in table.labels[at] and not is_money
        if not (is_money or is_percent or reader.text(row, PlanRole.COST) or re.search(r"\.\d\d$", text)):
            same = [(other, at) for other in table.body if cells.text(other, at) == text]
            choices = (retyped(f"{text}%", same, f"{text}%"), retyped(f"{text} in money", same, f"{off:.2f}"))
            whole = [retyped("100%", same, "100%")] * (off == 1)  # As a workbook holds it.
            cells.ask(same[0], f"is the discount of {text} a percentage?", *choices, *whole)
        return max(before * (1 - off / 100) if is_percent else before - in_money(at), 0)

    units = quantity / PRICE_BASES[kind][1] or float(is_fee)
    role = (
        PlanRole.PRICE if cells.text(row, roles.get(PlanRole.PRICE)) else OWN_PRICE.get(kind, PlanRole.PRICE)
    )
    price, gross, net = amount(role), amount(PlanRole.GROSS), amount(PlanRole.COST)
    is_flat, is_single = any(map(FLAT.fullmatch, cells.rows[row])), kind is LineKind.INSERTIONS
    is_plain = is_flat or reader.basis_figures(row) or (is_single and not is_fee and (usual or units > 1))
    count, asked, totals = None, len(cells.asked), [each for each in (gross, net) if each is not None]
    if price and units and role is PlanRole.PRICE and not is_plain:
        count = priced_count(reader, row, units if is_single else 1, units, totals, is_fee=is_fee)
    is_settled = is_fee or (count and not (is_single or totals))
    for at, text in enumerate(cells.rows[row]) if not is_settled else ():
        if (at == roles.get(role) or states_basis(text)) and basis_of(text) is PriceBasis.RESPONSE:
            problem = f'"{text}" is {PriceBasis.RESPONSE}, from which no audience follows.'
            unused = [(row, at), (row, roles.get(role, at))]
            by_total = [retyped("Go by its impressions and cost", unused, "")] * bool(
                kind is LineKind.IMPRESSIONS and net and cells.number(row, roles.get(PlanRole.IMPRESSIONS))
            )
            cells.ask((row, at), problem, *by_total, row_as(row, COST), row_as(row, UNUSED))
            return RowMoney()
    by_price = None if price is None else price * (1 if is_flat else count or units)
    is_doubtful = units and not (is_flat or count) and len(cells.asked) == asked
    most = _MOST_FEE_CPM if is_fee and role is PlanRole.PRICE else _FAR_TOO_DEAR * (usual or 0) or _MOST_CPM
    is_high = kind is LineKind.IMPRESSIONS and (price or 0) > most
    if is_doubtful and is_high and net is None:
        cell = (row, roles[role])
        as_cost = column_as(table.labels[cell[1]], PlanRole.COST, "It is the cost of the row")
        problem = f"is {figure(price or 0)} the price of a thousand impressions?"
        cells.confirm("high CPM", [cell], problem, "It is", as_cost, _flat_fee(cells, cell, units))
    elif is_doubtful and not is_fee and [price, gross, net].count(None) == 2:
        alone = role if price is not None else PlanRole.COST if gross is None else PlanRole.GROSS
        _check_against_card(reader, (row, roles[alone]), price or gross or net or 0, kind, units, usual)
    discounts = roles.columns_of(PlanRole.DISCOUNT)
    if gross and discounts and cells.number(row, discounts[0]):
        listed = cells.number(row, roles.get(PlanRole.LIST_PRICE)) or 0
        for undiscounted in filter(None, (by_price, listed * units, listed)):
            if not agrees(undiscounted, gross) and agrees(less_one(undiscounted, discounts[0]), gross):
                # The gross is after the first discount, which must not come off it again.
                discounts, by_price = discounts[1:], by_price and less_one(by_price, discounts[0])
                break
    before = by_price if gross is None else gross
    other = sum(amount(PlanRole.OTHER_COST, at) or 0 for at in roles.columns_of(PlanRole.OTHER_COST))

    def with_gross(net: float | None) -> RowMoney:
        """Add the gross, or else the list price, which is that of one or of the row."""
        at = roles.get(PlanRole.LIST_PRICE)
        if gross is None and at is not None and units and (listed := cells.number(row, at) or 0) > 0:
            listed = listed if kind in OWN_PRICE else cells.amount(row, at, table.labels[at]) or listed
            like = (usual or 0) * units or net or listed
            return RowMoney(net, min(listed * units, listed, key=lambda each: abs(log(each / like))))
        return RowMoney(net, gross if before is None or agrees(before, net or 0, units) else before)

    if units and (not is_fee or (quantity and by_price and gross)):
        _check_complete(reader, row, (by_price, gross, net))
        if gross is None and net is None:
            _check_other_prices(reader, row, kind, role)
    if net is None:
        return with_gross(None if before is None else less_discount(before))
    cell = (row, roles[PlanRole.COST])
    if other and before is not None and agrees(less_discount(before) + other, net):
        net -= other
    is_lump = is_fee and (not quantity or (not is_single and price == net))
    if units and not is_lump and by_price is not None and price is not None:
        ways = [
            (by_price * (1 - (cells.number(row, roles.get(PlanRole.DISCOUNT)) or 0) / 100), net),
            (by_price, net),
            (less_discount(by_price), net),
            (by_price, net if gross is None else gross),
        ]
        if not any(agrees(one, other, units) for one, other in ways):
            label = table.labels[roles[role]]
            by_cost = column_as(label, UNUSED, "Go by the costs")
            by_cost = retyped("Go by the cost", [(row, roles[role])], "") if is_fee else by_cost
            problem = (
                f"the cost is {figure(net)}, but {figure(units)} at {figure(price)} make {figure(by_price)}."
            )
            cells.ask(cell, problem, by_cost, retyped("Go by this price", [cell], ""))
    if not (gross and discounts and (off := abs(cells.number(row, discounts[0]) or 0))):
        _check_net(reader, row, gross, net, units)
        return with_gross(net)
    nets = (less_discount(gross), gross - in_money(discounts[0]), gross * (1 - off / 100))
    if not any(agrees(each, net) for each in (nets if off >= 1 else nets[:1])):
        by_net = column_as(table.labels[discounts[0]], UNUSED, "Go by the net")
        problem = (
            f"the net is {figure(net)}, but the gross less the discount is {figure(less_discount(gross))}."
        )
        cells.ask(cell, problem, by_net, retyped("Go by the discount", [cell], ""))
    return with_gross(net)


def _holds_money(reader: RowReader, at: int) -> bool:
    """Whether most of a column's numbers are too high to be percentages."""
    numbers = [abs(number) for row in reader.table.body if (number := reader.cells.number(row, at))]
    return 2 * sum(number > 100 for number in numbers) > len(numbers)


def _check_net(reader: RowReader, row: int, gross: float | None, net: float, units: float) -> None:
    """Ask about a net that is above its gross."""
    if gross and net > gross and not agrees(net, gross):
        upper, lower = (reader.table.labels[reader.roles[role]] for role in (PlanRole.GROSS, PlanRole.COST))
        swapped = {upper: PlanRole.COST.value, lower: PlanRole.GROSS.value}
        choices = [Resolution(f'"{upper}" is what is paid', {"columns": swapped})]
        choices += [column_as(upper, PlanRole.LIST_PRICE, f'"{upper}" is the list price of one')] * (
            units > 1
        )
        problem = f"the net is {figure(net)}, which is above the gross of {figure(gross)}."
        cell = (row, reader.roles[PlanRole.COST])
        reader.cells.confirm("net above gross", [cell], problem, "Go by the net", *choices)


def _flat_fee(cells: PlanCells, cell: Cell, units: float) -> Resolution:
    """Make the answer that takes one cell in a column of prices as the cost of its row."""
    price = cells.written((cells.number(*cell) or 0) / units, cell[1])
    return retyped("It is a flat fee, in this row only", [cell], price)


def _check_complete(
    reader: RowReader, row: int, money: tuple[float | None, float | None, float | None]
) -> None:
    """Ask about a price and a gross that differ, and a discount that does not say what it comes off."""
    cells, table, roles = reader.cells, reader.table, reader.roles
    by_price, gross, net = money
    if by_price and gross and net is None and not agrees(by_price, gross, 50):
        cell = (row, roles[PlanRole.GROSS])
        problem = f"the gross is {figure(gross)}, but the price makes {figure(by_price)}."
        as_net = column_as(table.labels[cell[1]], UNUSED, "Go by the price")
        cells.confirm("gross", [cell], problem, "Go by the gross", as_net)
    if (at := roles.get(PlanRole.DISCOUNT)) is None or not cells.number(row, at) or by_price or gross:
        return
    if net is None:
        cells.confirm(
            "discounts", [(row, at)], "the row has a discount, but no price.", "Go by the rate card"
        )
    elif (
        net
        and "net" not in (label := table.labels[roles[PlanRole.COST]].casefold())
        and label not in cells.settled
    ):
        choices = (
            column_as(label, role, word)
            for word, role in (("After", PlanRole.COST), ("Before", PlanRole.GROSS))
        )
        cells.ask((row, at), f"is the cost of {figure(net)} before or after this discount?", *choices)


def _check_other_prices(reader: RowReader, row: int, kind: LineKind, used: PlanRole) -> None:
    """Ask about a CPM or a CPP that is not used, in a row that has no cost to go by."""
    cells, table, roles = reader.cells, reader.table, reader.roles
    price = cells.number(row, roles.get(used))
    for role in OWN_PRICE.values():
        if role is used or not (other := cells.number(row, roles.get(role))):
            continue
        cell, label = (row, roles[role]), table.labels[roles[role]]
        if price is None and not cells.text(row, roles.get(used)):
            problem = f'"{label}" cannot price a row of {kind.value.replace("_", " ")}.'
            cells.confirm("other price", [cell], problem, "Go by the rate card")
        elif price and role is OWN_PRICE.get(kind) and not agrees(price, other):
            own = table.labels[roles[used]]
            by_other = column_as(own, UNUSED, f'Go by "{label}"')
            as_cost = column_as(own, PlanRole.COST, f'"{own}" is the cost of the row')
            problem = f'"{label}" is {figure(other)}, but "{own}" is {figure(price)}.'
            cells.ask(cell, problem, by_other, as_cost, retyped(f'Go by "{own}"', [cell], ""))


def _check_against_card(
    reader: RowReader, cell: Cell, amount: float, kind: LineKind, units: float, usual: float | None
) -> None:
    """Ask about a row's only amount if the rate card suggests another scale, or the price of one for all."""
    cells, table, roles = reader.cells, reader.table, reader.roles
    is_price = cell[1] not in (roles.get(PlanRole.COST), roles.get(PlanRole.GROSS))
    is_counted = (
        is_price or table.spans or units > 1 or any(reader.text(cell[0], role) for role in QUANTITIES)
    )
    label, each = table.labels[cell[1]], amount if is_price else amount / units
    if label in cells.said or not amount:
        return
    as_read = texts_as("It is right as read", [label], UNUSED)
    says_which = label.casefold() in cells.settled or re.search(
        r"(?i)total|unit|per\b|/|cp[mpt]|budget|spend", label
    )
    other = amount / units if is_price else amount
    if usual is None:
        fits_other = is_price and "rate" not in label.casefold()
    else:
        fits_other = _NEAR[0] < other / usual < _NEAR[1] and abs(log(other / usual)) < abs(log(each / usual))
    if units > 1 and fits_other and not says_which:
        choices = (
            column_as(label, PlanRole.PRICE, "The price of one"),
            column_as(label, PlanRole.COST, "The cost of the row"),
            *[_flat_fee(cells, cell, units)] * is_price,
        )
        per = PRICE_BASES[kind][1]
        one = "one" if per == 1 else figure(per)
        cells.ask(cell, f"is {figure(amount)} the price of {one}, or of all {figure(units * per)}?", *choices)
    elif usual and ((each > _DEAR * usual and not is_counted) or _NEAR[0] < 1000 * each / usual < _NEAR[1]):
        thousands = [texts_as("Money is in thousands", [label], IN_THOUSANDS[SPEND])] * (each < usual)
        problem = f"that makes {figure(each)} for one, but the rate card has {figure(usual)}."
        cells.ask(cell, problem, as_read, *thousands)
