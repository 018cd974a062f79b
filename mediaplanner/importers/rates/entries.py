"""A card's rows as rates, still under the names that the file gives them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import isnan

import numpy as np

from mediaplanner.domain.arrays import Floats
from mediaplanner.domain.errors import InputError
from mediaplanner.domain.phrases import money
from mediaplanner.domain.ratecard import Rate, VolumeDiscount
from mediaplanner.domain.vehicle import Interval
from mediaplanner.importers.money import split_local_currency
from mediaplanner.importers.rates.discounts import read_discounts, read_steps, surcharges
from mediaplanner.importers.rates.factors import (
    answered,
    factor_of,
    is_small,
    price_factors,
    without_given_currency,
)
from mediaplanner.importers.rates.headings import RateRole, seconds_in, unit_name
from mediaplanner.importers.rates.notes import stated_factor
from mediaplanner.importers.rates.price_bases import bases_in, unit_on_basis
from mediaplanner.importers.rates.prices import (
    DISCOUNTS,
    amounts_each,
    own_role,
    price_columns,
    read_prices,
    unit_key,
)
from mediaplanner.importers.rates.qualifiers import may_scale
from mediaplanner.importers.rates.table import RateColumn, RateLayout, meaning
from mediaplanner.importers.rates.terms import clash_in, interval_of, ladder
from mediaplanner.importers.rates.totals import differ, quantities
from mediaplanner.importers.review import Ambiguity

Terms = Sequence[tuple[str, float]]


@dataclass(frozen=True)
class RateEntry:
    """One row of a card, numbered as in the spreadsheet. A row without a price has no `rates`.

    `interval` is None where the file's word for it, `published`, is blank or fits none, as 8 a year does.
    """

    row: int
    name: str
    rates: tuple[Rate, ...]
    first_unit: str
    day: str
    group: str
    published: str

    @property
    def interval(self) -> Interval | None:
        try:
            return interval_of(self.published) if self.published else None
        except InputError:
            return None


def read_entries(
    layout: RateLayout, fields: Sequence[RateColumn], terms: Terms, asked: list[Ambiguity]
) -> tuple[list[RateEntry], float]:
    """Read the entries and the card's commission. One that differs from row to row stays with its rate."""
    prices = np.array([read_prices(layout, field, asked) for field in fields])
    off = np.array([read_discounts(layout, *pair, terms, asked) for pair in zip(fields, prices, strict=True)])
    for field, listed, (discount, commission) in zip(fields, prices, off, strict=True):
        stages = listed, listed * (1 - discount), listed * (1 - discount) * (1 - commission)
        _check_against_others(layout, field, fields, stages, asked)
    different = set(off[:, 1][np.isfinite(prices)].round(9).tolist())
    commission = different.pop() if len(different) == 1 else 0.0
    units, days, groups, intervals = map(
        layout.texts, (RateRole.UNIT, RateRole.DAY, RateRole.GROUP, RateRole.INTERVAL)
    )
    is_headed = [(field.heading.role or len(fields) > 1) and not layout.titles_across for field in fields]
    headed = [_unit_of(layout, field) if own else "" for field, own in zip(fields, is_headed, strict=True)]
    is_confirmed = fields[0].heading.is_given or fields[0].label in layout.meant
    is_confirmed |= bool(layout.having(RateRole.MULTIPLIER)) and is_small(layout, fields)
    if len(fields) == 1 and not fields[0].heading.is_sized and is_confirmed:
        headed = [""]
    sold: dict[tuple[int, str], tuple[str, list[Rate]]] = {}
    for field, over, listed, (negotiated, own) in zip(fields, headed, prices, off.tolist(), strict=True):
        steps, bases = read_steps(layout, field, listed, asked), bases_in(layout, field)
        factors = stated_factor(layout) * price_factors(layout, field)
        factors *= surcharges(layout, field, listed, asked)
        said, sizes = answered(layout, field), _sizes(layout, field, over)
        for row, price in enumerate((listed * factors).round(8).tolist()):
            name = field.label if layout.titles_across else layout.names[row]
            unit = unit_name(f"{units[row]} {sizes[row]}")
            for text in (text for text in said[row] if layout.meant[text].startswith("x")):
                unit = f"{unit or text} × {factor_of(layout.meant[text]):.15g}"
            unit = unit_on_basis(layout, unit, bases.get(row, ""))
            _, rates = sold.setdefault((row, name), (unit, []))
            if not isnan(price):
                its_own = own[row] if len(different) > 1 and own[row] else None
                rates.append(Rate(name, price, unit, negotiated[row], steps[row], commission=its_own))
    entries = []
    for (row, name), (unit, rates) in sold.items():
        at, published = layout.rows[row], intervals[row].strip(" -–—")
        day = days[row] or layout.section_of(at)
        entries.append(RateEntry(at + 1, name, tuple(rates), unit, day, groups[row], published))
    if layout.having(RateRole.QUANTITY):
        entries = _with_tiers(entries, quantities(layout)[[row for row, _ in sold]].tolist())
    return entries, commission


def _unit_of(layout: RateLayout, field: RateColumn) -> str:
    """Return the unit in a heading, without the words that only say the currency or the scale."""
    words = split_local_currency(without_given_currency(layout, field.heading.unit))[1].split()
    is_scaled = factor_of(layout.meant.get(field.label, "x 1")) >= 1000
    kept = (word for word in words if not (is_scaled and may_scale(f"({word})")))
    return unit_name(" ".join(kept))


def _sizes(layout: RateLayout, field: RateColumn, headed: str) -> list[str]:
    """Return each row's unit by the heading, or its own length where the rate is for each 10 seconds."""
    seconds, lengths = seconds_in(headed), layout.having(RateRole.MULTIPLIER)
    if seconds and lengths and factor_of(layout.meant.get(field.label, "x 1")) == 1 / seconds:
        return [f"{length:g} seconds" for length in np.nan_to_num(lengths[0].amounts, nan=1)]
    return [headed] * len(layout.rows)


def _with_tiers(entries: list[RateEntry], counts: Sequence[float]) -> list[RateEntry]:
    """Where a unit has a row for one insertion, make volume discounts of its cheaper rows for more."""
    pairs = [(e, count, rate) for e, count in zip(entries, counts, strict=True) for rate in e.rates]
    singles = {(rate.vehicle, rate.unit, entry.day): rate for entry, count, rate in pairs if count == 1}
    tiered, tiers = dict(singles), {}
    for entry, count, rate in pairs:
        single = tiered.get(key := (rate.vehicle, rate.unit, entry.day))
        if single and count > 1 and rate.price <= single.price and rate.negotiated == single.negotiated:
            steps = (*single.volume, VolumeDiscount(int(count), 1 - rate.price / single.price))
            if not clash_in(steps):  # Otherwise it stays a second price for the unit, which is asked about.
                tiered[key] = replace(single, volume=ladder(steps))
                tiers[entry.row, rate] = key
        elif count == 1 and rate == singles[key]:
            tiers[entry.row, rate] = key
    return [
        replace(e, rates=tuple(tiered[tiers[e.row, r]] if (e.row, r) in tiers else r for r in e.rates))
        for e in entries
    ]


def checking_columns(layout: RateLayout, field: RateColumn, chosen: Sequence[RateColumn]) -> list[RateColumn]:
    """List the net prices and line totals that a chosen column's arithmetic should give."""
    return [
        other
        for other in price_columns(layout)
        if other not in chosen
        and (other.heading.is_discounted or other.heading.is_total)
        and unit_key(other) in ("", unit_key(field))
        and (len(chosen) == 1 or unit_key(other))
        and other.heading.year in (0, field.heading.year)
        and not field.heading.is_discounted
    ]


def _check_against_others(
    layout: RateLayout,
    field: RateColumn,
    chosen: Sequence[RateColumn],
    stages: Sequence[Floats],
    asked: list[Ambiguity],
) -> None:
    """Ask where a net price or a total differs from the price at all of its `stages` of discount."""
    has_terms = differ(stages[0], stages[-1]).any()
    is_chosen = field.heading.is_given or not any(map(layout.having, DISCOUNTS))  # Over the net price.
    for other in checking_columns(layout, field, chosen):
        stated = amounts_each(layout, other)
        if other.heading.is_discounted and not has_terms and is_chosen:
            continue
        wanted = stages[1:] if other.heading.is_discounted else stages
        is_off = np.all([differ(stage, stated) for stage in wanted], axis=0) | np.isnan(field.amounts)
        if rows := np.flatnonzero(is_off & (stated > 0)).tolist():
            times = quantities(layout)[rows[0]] if other.heading.is_total else 1
            expected = money(np.nan_to_num(stages[-1][rows[0]] * times))
            net = RateRole.NET_TOTAL if other.heading.is_total else own_role(other)
            choices = (
                meaning(f'Take "{other.label}"', {field: RateRole.NOT_A_PRICE, other: net}),
                meaning(f'Take "{field.label}"', {other: RateRole.NOT_A_PRICE}),
            )
            message = f'The figures disagree in {{}}: "{field.label}" comes to {expected}.'
            asked.append(layout.question(other, rows, message, *choices))
