"""Questions about prices that are too high or too low for what the card seems to say they are."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from mediaplanner.domain.arrays import Floats
from mediaplanner.domain.price_basis import PriceBasis, basis_of
from mediaplanner.domain.sheet_mapping import UNUSED
from mediaplanner.importers.rates.currency import currency_of
from mediaplanner.importers.rates.factors import (
    AS_IT_STANDS,
    BASES,
    means,
    price_factors,
    scale_for_all,
    stated_scales,
)
from mediaplanner.importers.rates.headings import RateRole, scale_in
from mediaplanner.importers.rates.price_bases import bases_in
from mediaplanner.importers.rates.prices import amounts_each, price_columns
from mediaplanner.importers.rates.table import RateColumn, RateLayout, meaning
from mediaplanner.importers.review import Ambiguity, Resolution
from mediaplanner.importers.sheets.grid import cell_name

_DOLLARS = ("$", "C$", "CA$", "CAD", "A$", "AU$", "AUD", "NZ$", "NZD")
# The limits hold only in currencies of about a dollar's worth.
_LIKE_DOLLARS = (*_DOLLARS, "€", "£", "CHF")
_HIGHEST_PRICE = 2e7
_HIGHEST_CPM = 250
_HIGHEST_MULTIPLIER = 10
_TINY_SHARE = 0.01
_LONE_M = re.compile(r"(?<![^\W\d])[Mm](?![^\W\d])")
_WITH_M = re.compile(r"(?<=\d) ?[Mm](?![^\W\d])")


def ask_about_high_prices(layout: RateLayout, chosen: Sequence[RateColumn]) -> Iterator[Ambiguity]:
    """Ask where an "M" may stand for thousands, or a cost per thousand may be on another basis."""
    currency = currency_of(layout, chosen)
    if currency in ("", *_LIKE_DOLLARS):
        for field in chosen:
            yield from _about_millions(layout, field, currency)
            yield from _about_cpms(layout, field, currency)


def ask_about_tiny_prices(layout: RateLayout, chosen: Sequence[RateColumn]) -> Iterator[Ambiguity]:
    """Ask about a column whose prices are mostly a tiny fraction of another's in the same rows."""
    headed = [f for f in price_columns(layout) if f.heading.role and not f.heading.is_total]
    prices = {field: _insertion_prices(layout, field) for field in dict.fromkeys((*chosen, *headed))}
    for field in (field for field in chosen if field.label not in layout.meant):
        own = prices[field]
        share = np.where(own <= _HIGHEST_MULTIPLIER, 1 / _HIGHEST_MULTIPLIER, _TINY_SHARE)
        for base, others in prices.items():
            rows = np.flatnonzero(own < share * others).tolist()
            if 2 * len(rows) > np.isfinite(own * others).sum():
                yield _about_tiny_column(layout, field, base, rows)
                break


def _insertion_prices(layout: RateLayout, field: RateColumn) -> Floats:
    """Return a column's prices, with NaN where there is none or it is not for an insertion."""
    prices = amounts_each(layout, field) * price_factors(layout, field)
    prices[list(bases_in(layout, field))] = np.nan
    return np.where(prices > 0, prices, np.nan)


def _about_tiny_column(
    layout: RateLayout, field: RateColumn, base: RateColumn, rows: Sequence[int]
) -> Ambiguity:
    """Ask whether a column's figures are prices or multiply those of `base`."""
    products = field.amounts * amounts_each(layout, base) / stated_scales(layout, field)
    filled = np.flatnonzero(field.amounts > 0).tolist()
    texts = {row: field.written(products[row]) if products[row] > 0 else "" for row in filled}
    choices = (
        layout.read_as(f'The price is "{base.label}" times this', field, texts),
        means(AS_IT_STANDS, [field.label], UNUSED),
        meaning("Leave the column out", {field: RateRole.NOT_A_PRICE}),
    )
    message = f'{{}}, under "{field.label}", is a tiny fraction of "{base.label}". Is it a price?'
    return layout.question(field, rows[:1], message, *choices)


def _about_millions(layout: RateLayout, field: RateColumn, currency: str) -> Iterator[Ambiguity]:
    """Ask about an "M" in a heading, a note or the cells, since North America writes it for a thousand."""

    def is_doubted(text: str, price: float) -> bool:
        found = _LONE_M.search(text)
        is_american = found and found[0] == "M" and currency in ("", *_DOLLARS)
        return bool(found) and price >= (1e6 if is_american else _HIGHEST_PRICE)

    prices = np.nan_to_num(amounts_each(layout, field))
    top = int(prices.argmax())
    stated = [
        *(f.label for f in layout.fields if f.heading.scale == 1e6 and f in layout.prices),
        *(text for row, text in layout.remarks.items() if scale_for_all(layout, row) == 1e6),
        *(text for text in dict.fromkeys(layout.texts(RateRole.CURRENCY)) if scale_in(text) == 1e6),
    ]
    texts = [text for text in stated if text not in layout.meant and is_doubted(text, prices[top])]
    if texts and stated_scales(layout, field)[top] == 1e6:
        rows = [top]
        choices = [means(f"It is in {scale}", texts, scale) for scale in ("thousands", "millions")]
    else:
        rows = [row for row, text in enumerate(field.texts) if is_doubted(text, prices[row])]
        rows = [row for row in rows if _WITH_M.search(field.texts[row])]
        if not rows:
            return
        cells = {
            cell_name(layout.rows[row], other.position): text
            for other in layout.prices
            for row, text in enumerate(other.texts)
            if _WITH_M.search(text)
        }
        choices = [
            Resolution(f"It is in {scale}", {"cells": {at: _WITH_M.sub(size, t) for at, t in cells.items()}})
            for scale, size in (("thousands", "k"), ("millions", " million"))
        ]
    price = prices[rows[0]]
    message = f'"M" can mean a thousand or a million. Is {{}} {price / 1000:,.0f} or {price:,.0f}?'
    yield layout.question(field, rows[:1], message, *choices)


def _about_cpms(layout: RateLayout, field: RateColumn, currency: str) -> Iterator[Ambiguity]:
    """Ask about a high cost per thousand. "CPT" is also a cost per TARP, so it needs no known currency."""
    if not (bases := bases_in(layout, field)):
        return
    prices = amounts_each(layout, field) * price_factors(layout, field)
    doubted: dict[str, list[int]] = {}
    for row, words in bases.items():
        is_open = basis_of(words) is PriceBasis.THOUSAND and layout.meant.get(words) not in BASES
        if is_open and prices[row] > _HIGHEST_CPM and (currency or "cpt" in words.casefold()):
            doubted.setdefault(words, []).append(row)
    for words, rows in doubted.items():
        choices = [means(f"It is {basis}", [words], meant) for meant, basis in BASES.items()]
        message = f'The price in {{}} is high for a cost per thousand. What does "{words}" make it?'
        yield layout.question(field, rows, message, *choices, layout.leave_out(rows))
