"""What a plan costs."""

from collections import Counter
from dataclasses import dataclass

from mediaplanner.domain.plan import Line, Plan
from mediaplanner.domain.ratecard import RateCard


@dataclass(frozen=True)
class Costing:
    """`prices` has each line's net price per insertion, or None. `priced` sums the lines that have one."""

    prices: tuple[float | None, ...]
    priced: float
    unpriced: tuple[str, ...]

    @property
    def total(self) -> float | None:
        """None while a booked vehicle has no price: a CPM would count it as free."""
        return None if self.unpriced else self.priced


def price_of(line: Line, card: RateCard, volume: int) -> float | None:
    """The net price of one of the line's insertions, when `volume` are bought in its vehicle."""
    return card.net_price(line.vehicle, line.unit, volume) if line.price is None else line.price


def cost_plan(plan: Plan, card: RateCard) -> Costing:
    """Volume discounts are earned on a vehicle's insertions in all its units together."""
    volumes: Counter[str] = Counter()
    for line in plan.lines:
        volumes[line.vehicle] += line.insertions
    prices = tuple(price_of(line, card, volumes[line.vehicle]) for line in plan.lines)
    booked = [(line, price) for line, price in zip(plan.lines, prices, strict=True) if line.bookings]
    return Costing(
        prices,
        priced=float(sum(line.insertions * price for line, price in booked if price is not None)),
        unpriced=tuple(dict.fromkeys(line.vehicle for line, price in booked if price is None)),
    )
