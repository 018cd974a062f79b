"""A card's rows as rates, still under the names that the file gives them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import isnan

import numpy as np

from mediaplanner.domain.arrays import Bools, Floats
from mediaplanner.domain.errors import InputError
from mediaplanner.domain.ratecard import Rate, VolumeDiscount
from mediaplanner.domain.vehicle import Interval
from mediaplanner.files.rates.headings import Role
from mediaplanner.files.rates.layout import Field, Layout
from mediaplanner.files.rates.prices import read_prices
from mediaplanner.files.rates.terms import commission_in, interval_of, read_shares, volume_steps

_SUMMARY = re.compile(r"(grand |sub-?)?totals?:?|sum|average|mean|(agency )?commission:?", re.IGNORECASE)

Steps = tuple[VolumeDiscount, ...]


@dataclass(frozen=True)
class Entry:
    """`row` is as the spreadsheet numbers it. A row without a price has no `rates`."""

    row: int
    name: str
    rates: tuple[Rate, ...]
    day: str
    group: str
    interval: Interval | None


def read_entries(layout: Layout, fields: Sequence[Field], problems: list[str]) -> tuple[list[Entry], float]:
    """The entries and the card's commission. What cannot be read is left out and added to `problems`."""
    names = _names(layout)
    prices = [read_prices(layout, field, problems) for field in fields]
    is_priced = np.isfinite(prices).any(axis=0) & np.array(list(map(bool, names)))
    negotiated, commission = _discounts(layout, fields, is_priced, problems)
    steps = [_steps(layout, field, listed, problems) for field, listed in zip(fields, prices, strict=True)]
    units, days, groups, intervals = map(layout.texts, (Role.UNIT, Role.DAY, Role.GROUP, Role.INTERVAL))
    entries = []
    for row, name in enumerate(names):
        rates = tuple(
            Rate(
                name,
                float(listed[row]),
                " ".join(filter(None, (units[row], field.heading.unit))),
                0.0 if field.heading.is_net else float(negotiated[row]),
                volume[row],
            )
            for field, listed, volume in zip(fields, prices, steps, strict=True)
            if name and not isnan(listed[row])
        )
        if name:
            entries.append(
                Entry(layout.top + row + 1, name, rates, days[row], groups[row], _interval(intervals[row]))
            )
    return entries, commission


def _names(layout: Layout) -> list[str]:
    """Blank for totals and repeated headers. A name merged over several units' rows goes for them all."""
    names: list[str] = []
    for row, (unit, day) in enumerate(zip(layout.texts(Role.UNIT), layout.texts(Role.DAY), strict=True)):
        name = " ".join(layout.names.cells.text(row).split())
        if name == layout.names.heading.text or _SUMMARY.fullmatch(name):
            names.append("")
        else:
            names.append(name or (names[-1] if names and (unit or day) else ""))
    return names


def _interval(text: str) -> Interval | None:
    """None leaves the vehicle's interval as it is: a title with 8 issues a year fits none."""
    try:
        return interval_of(text) if text.strip(" -–—") else None
    except InputError:
        return None


def _discounts(
    layout: Layout, fields: Sequence[Field], is_priced: Bools, problems: list[str]
) -> tuple[Floats, float]:
    """Each row's negotiated discount, and the commission. One that differs by row joins the discount."""
    discount = np.zeros(len(is_priced))
    if all(field.heading.is_net for field in fields):
        return discount, 0.0
    columns = [read_shares(layout, field, problems) for field in layout.having(Role.NEGOTIATED)]
    stated = (commission_in(line) for line in (*layout.titles, *_footnotes(layout, is_priced)))
    commission = next((share for share in stated if share is not None), 0.0)
    for field in layout.having(Role.COMMISSION)[:1]:
        shares = read_shares(layout, field, problems)
        is_uniform = len(set(shares[is_priced].tolist())) == 1
        commission = float(shares[is_priced][0]) if is_uniform else 0.0
        columns += [] if is_uniform else [shares]
    if any(field.heading.is_net for field in fields):
        columns, commission = [*columns, discount + commission], 0.0
    for shares in columns:
        discount = discount + shares - discount * shares
    return discount, commission


def _footnotes(layout: Layout, is_priced: Bools) -> list[str]:
    fields = (layout.names, *layout.fields)
    return [
        " ".join(field.cells.text(row) for field in fields) for row in np.flatnonzero(~is_priced).tolist()
    ]


def _steps(layout: Layout, field: Field, listed: Floats, problems: list[str]) -> list[Steps]:
    """Each row's volume discounts: from a column of text, from columns such as "3+", or from 3x prices."""
    steps: list[Steps] = [()] * len(listed)
    if field.heading.is_net and layout.having(Role.VOLUME):
        return steps
    tiers = [other for other in layout.prices if other.heading.times > field.heading.times]
    for other in (*layout.having(Role.VOLUME), *tiers):
        if other.heading.times == 1:
            steps = [old + _written_steps(layout, other, row, problems) for row, old in enumerate(steps)]
        elif (shares := _tier(layout, field, other, listed, problems)) is not None:
            for row in np.flatnonzero(shares > 0).tolist():
                steps[row] += (VolumeDiscount(other.heading.times, float(shares[row])),)
    return steps


def _tier(layout: Layout, field: Field, tier: Field, listed: Floats, problems: list[str]) -> Floats | None:
    """The discounts that a column gives on `field`'s prices; None if it is about another unit or year."""
    if tier.heading.role is Role.PRICE:
        prices = read_prices(layout, tier, [])
        is_percent = "%" in "".join((tier.heading.text, *tier.cells.texts)) or not (prices > listed / 4).any()
        if (
            replace(tier.heading, text="", times=0) == replace(field.heading, text="", times=0)
            and not is_percent
        ):
            return 1 - read_prices(layout, tier, problems) / listed
        if tier.heading.unit or tier.heading.year not in (0, field.heading.year):
            return None
        if not is_percent:
            return 1 - read_prices(layout, tier, problems) / listed if field is layout.prices[0] else None
    return read_shares(layout, tier, problems)


def _written_steps(layout: Layout, field: Field, row: int, problems: list[str]) -> Steps:
    text = field.cells.text(row)
    try:
        return () if text in (field.heading.text, "0", "0%") else volume_steps(text)
    except InputError:
        problems.append(
            f'The volume discount in {layout.place(field, row)} should read like "3: 5%, 6: 10%".'
        )
        return ()
