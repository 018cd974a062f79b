"""From the rows that were read to a plan's lines, with their prices, statuses, packages and terms."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from math import isclose

from mediaplanner.domain.calendar import DAY, issue_dates, issue_on_sale
from mediaplanner.domain.cents import add_up, rounded
from mediaplanner.domain.cost import cost_plan
from mediaplanner.domain.deal import AgreedPrice, BookingStatus, Cancellation, Package
from mediaplanner.domain.flight import Flight, ServingTerms
from mediaplanner.domain.flight_placement import combined
from mediaplanner.domain.line_kinds import line_price, line_rate, priced_units
from mediaplanner.domain.medium import Medium
from mediaplanner.domain.placement import with_more
from mediaplanner.domain.plan import Booking, Line, LineKind, Period, Plan, check_size
from mediaplanner.domain.price_basis import PLAIN_UNITS
from mediaplanner.domain.ratecard import RateCard
from mediaplanner.domain.schedule import spread
from mediaplanner.domain.statuses import with_orders
from mediaplanner.importers.plans.money import RowMoney
from mediaplanner.importers.plans.purchases import PlanRow, Purchase
from mediaplanner.importers.plans.weekdays import days_run

BONUS = re.compile(r"(?i) ?\(bonus\)$|^bonus$")
_SAME_PRICE = 0.0101  # The cents of a cost are shared out, so equal insertions may differ by one.
_TERMS = re.compile(
    r"(?: Buying audience: (?P<audience>.+), "
    r"(?:(?P<spills>spilling to others)|(?P<on_target>\d+)% on target)\.)?"
    r"(?: Frequency cap: (?P<cap>\d+)\.)?"
    r"(?: Stated reach: (?P<reach>[\d,]+) people for (?P<quantity>[\d,.]+) [a-z ]+\.)?"
    r"(?: Inventory: (?P<inventory>[\d,]+)\.)?"
)


def with_rows(plan: Plan, rows: Sequence[PlanRow], card: RateCard, notes: Sequence[str]) -> Plan:
    """Fill an empty plan. Rows of one vehicle, unit and price share a line. `notes` may give terms."""
    free = [replace(row, purchases=row.bonus, money=RowMoney(0.0)) for row in rows if row.bonus]
    counted = (row for row in (*rows, *free) if row.kind is LineKind.INSERTIONS)
    check_size(round(sum(each.quantity for row in counted for each in row.purchases)))
    packages = _packages(rows)
    volumes: Counter[str] = Counter()
    for row in rows:
        if row.vehicle and not row.is_cancelled:
            volumes[row.vehicle.id] += round(row.quantity)
    keys: list[Line] = []
    for row in sorted((*rows, *free), key=lambda row: row.status is not BookingStatus.PLANNED):
        for purchase in row.purchases or [Purchase(plan.dates, 0, 0)]:
            line = _empty_line(row, purchase, packages)
            position = _position(keys, line, row.status)
            if position == len(keys):
                keys.append(
                    line
                    if row.status is BookingStatus.PLANNED or line.is_free or line.package
                    else replace(line, price=None)
                )
                plan = replace(plan, lines=(*plan.lines, keys[-1]))
            if purchase.quantity:
                price = line_price(line, card, volumes[line.vehicle])
                plan = _with_purchase(plan, position, row, purchase, price, card)
    order = {
        name: at for at, name in enumerate(dict.fromkeys(r.vehicle.id if r.vehicle else r.name for r in rows))
    }
    names = {row.vehicle.id: row.name for row in rows if row.vehicle}
    left = list(notes)
    lines = sorted(plan.lines, key=lambda line: order[line.vehicle or line.label])
    lines = [
        _with_terms(replace(x, flights=_joined(x.flights)), names.get(x.vehicle, ""), left) for x in lines
    ]
    return _without_card_prices(replace(plan, lines=tuple(lines)), card)


def moved_dates(plan: Plan, rows: Sequence[PlanRow]) -> list[tuple[str, date, date]]:
    """List the exact dates on which no issue appears: the row's name, the date, and the insertion's."""
    return [
        (row.name, each.dates.start, day)
        for row in rows
        if row.vehicle and row.kind is LineKind.INSERTIONS and not row.is_cancelled
        for each in row.purchases
        if each.dates.days == 1 and plan.period is not Period.DAY and not days_run(row.weekdays, each.dates)
        if (day := max(issue_on_sale(row.vehicle.calendar, each.dates.start), plan.start)) != each.dates.start
    ]


def terms_in(note: str, name: str) -> ServingTerms | None:
    """Read the serving terms that a note under an exported flowchart gives for a vehicle."""
    found = note.startswith(f"{name}. ") and _TERMS.fullmatch(note, len(name) + 1)
    if not found:
        return None
    reach, quantity, inventory = (
        float(text.replace(",", "")) if text else None
        for text in found.group("reach", "quantity", "inventory")
    )
    cap = int(found["cap"]) if found["cap"] else None
    share = int(found["on_target"] or 100) / 100
    return ServingTerms(
        found["audience"] or "", share, bool(found["spills"]), cap, reach, quantity, inventory
    )


def _with_terms(line: Line, name: str, notes: list[str]) -> Line:
    for note in notes if line.vehicle and line.flights else ():
        if terms := terms_in(note, name):
            notes.remove(note)
            return replace(line, serving=terms)
    return line


def _packages(rows: Sequence[PlanRow]) -> dict[str, Package]:
    """Price each package at what its rows cost together. One that has no money in the file is no package."""
    nets: dict[str, list[float]] = {}
    for row in rows:
        if (name := BONUS.sub("", row.package)) and row.money.net is not None and not row.is_cancelled:
            nets.setdefault(name, []).append(row.money.net)
    return {name: Package(name, add_up(amounts)) for name, amounts in nets.items()}


def _net(row: PlanRow, purchase: Purchase) -> float | None:
    if purchase.amount is not None or row.money.net is None or not purchase.quantity:
        return purchase.amount
    return row.money.net * purchase.quantity / row.quantity


def _empty_line(row: PlanRow, purchase: Purchase, packages: dict[str, Package]) -> Line:
    if row.vehicle is None:
        return Line("", kind=LineKind.COST, label=row.name, share=row.share)
    unit = "" if purchase.unit in PLAIN_UNITS.values() else purchase.unit
    line = Line(row.vehicle.id, unit=unit, kind=row.kind, package=packages.get(BONUS.sub("", row.package)))
    if row.audience:
        spills = row.vehicle.medium is not Medium.DIGITAL
        line = replace(line, serving=ServingTerms(row.audience, spills=spills))
    net = _net(row, purchase)
    if BONUS.search(row.package):
        return replace(line, price=0.0)
    if net is None or not purchase.quantity or row.is_cancelled:
        return line
    return replace(line, price=round(net / priced_units(line, purchase.quantity), 8))


def _position(keys: Sequence[Line], line: Line, status: BookingStatus) -> int:
    """Find the line that an order joins. What is not just planned keeps its money, on any paid line."""
    for position, key in enumerate(keys):
        if (
            key.vehicle == line.vehicle
            and replace(key, price=line.price) == line
            and key.is_free == line.is_free
        ):
            is_same = key.price == line.price or (
                key.price
                and line.price
                and abs(key.price - line.price) < _SAME_PRICE
                and line.kind is LineKind.INSERTIONS
            )
            if is_same or status is not BookingStatus.PLANNED:
                return position
    return len(keys)


def _with_purchase(
    plan: Plan, position: int, row: PlanRow, purchase: Purchase, price: float | None, card: RateCard
) -> Plan:
    line, dates = plan.lines[position], purchase.dates

    def agreed(quantity: float) -> AgreedPrice | None:
        if row.status is not BookingStatus.BOOKED or price is None:
            return None
        net, rate = price * priced_units(line, quantity), line_rate(line, card)
        gross = rate.price * priced_units(line, quantity) if rate else 0
        if row.money.gross is not None:
            gross = row.money.gross * quantity / row.quantity
        unit = rate.unit if rate else line.unit
        return AgreedPrice(rounded(max(gross, net)), rounded(net), price, unit, card.currency)

    if row.is_cancelled:
        gone = Cancellation(dates.start, dates.end, purchase.quantity, rounded(_net(row, purchase) or 0))
        line = replace(line, cancelled=(*line.cancelled, gone))
    elif row.vehicle is None or row.kind is not LineKind.INSERTIONS:
        flight = Flight(dates.start, dates.end, purchase.quantity, agreed(purchase.quantity))
        line = replace(line, flights=(*line.flights, flight))
    else:
        calendar, count = row.vehicle.calendar, round(purchase.quantity)
        placed = with_more(plan, position, calendar, dates, count).lines[position]
        added = _by_day(placed) - _by_day(line)
        on_sale = issue_on_sale(calendar, dates.start)
        if (
            dates.days > 7
            and on_sale < dates.start
            and count == len(issue_dates(calendar, dates.start, dates.end)) + 1 > 1
            and dates.start.day > 1
            and (dates.start - on_sale).days > 6
        ):
            added = Counter([max(on_sale, plan.start), *issue_dates(calendar, dates.start, dates.end)])
        if plan.period is Period.DAY and dates.days == 1:
            added = Counter({dates.start: count})  # A plan in days keeps the days as written.
        if days := days_run(row.weekdays, dates):
            added = Counter(each.day for each in spread(count, days) for _ in range(each.count))
        new = [Booking(day, number, agreed(number)) for day, number in added.items()]
        line = with_orders(line, [*line.bookings, *new, *line.cancelled])
    return replace(plan, lines=(*plan.lines[:position], line, *plan.lines[position + 1 :]))


def _by_day(line: Line) -> Counter[date]:
    return Counter(booking.day for booking in line.bookings for _ in range(booking.count))


def _joined(flights: Sequence[Flight]) -> tuple[Flight, ...]:
    """Make one flight of planned neighbours that run at the same weight a day."""
    joined: list[Flight] = []
    for flight in combined(flights):
        last = joined[-1] if joined else None
        if (
            last
            and last.end + DAY == flight.start
            and not (last.agreed or flight.agreed)
            and isclose(last.quantity / last.days, flight.quantity / flight.days)
        ):
            joined[-1] = Flight(last.start, flight.end, last.quantity + flight.quantity)
        else:
            joined.append(flight)
    return tuple(replace(flight, quantity=float(f"{flight.quantity:.13g}")) for flight in joined)


def _without_card_prices(plan: Plan, card: RateCard) -> Plan:
    """Clear the line prices that the rate card gives anyway, so that they follow its discounts."""
    plain = tuple(line if line.is_free else replace(line, price=None) for line in plan.lines)
    prices = cost_plan(replace(plan, lines=plain), card).prices
    lines = (
        bare
        if price
        and line.price
        and abs(price - line.price) < (_SAME_PRICE if line.kind is LineKind.INSERTIONS else 1e-6)
        else line
        for line, bare, price in zip(plan.lines, plain, prices, strict=True)
    )
    return replace(plan, lines=tuple(lines))
