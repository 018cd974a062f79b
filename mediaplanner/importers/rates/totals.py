"""Telling the totals of a quotation's lines from the prices of one insertion."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations

import numpy as np

from mediaplanner.domain.arrays import Bools, Floats
from mediaplanner.importers.rates.headings import RateRole, lone_count, with_role
from mediaplanner.importers.rates.table import RateColumn, RateLayout, meaning
from mediaplanner.importers.review import Ambiguity, Resolution
from mediaplanner.importers.sheets import CodedColumn

_EACH = re.compile(r"(?i)rate|unit|each|per\b|price|preis|tarif|prijs")
_TOTAL = re.compile(r"(?i)total|gesamt|summe")
_COUNT = re.compile(r"(?i)(\d{1,3})(?: ?[-–] ?\d+)? ?(?:[x×]\+?|\+|insertions?|issues?|ads?|spots?)")
_FIGURES = (None, RateRole.PRICE, RateRole.QUANTITY, RateRole.NOT_A_PRICE)
_MOST_COMPARED = 12
_MOST_INSERTIONS = 1000


def differ(one: Floats, other: Floats) -> Bools:
    """Mark the rows where two amounts disagree by more than rounding. A blank agrees with anything."""
    return np.abs(one - other) > np.minimum(0.51, 0.01 * np.abs(other)) + 5e-4 * np.abs(other)


def quantities(layout: RateLayout) -> Floats:
    """Return each row's number of insertions, or NaN."""
    counts = next((f.amounts for f in layout.having(RateRole.QUANTITY)), np.full(len(layout.rows), np.nan))
    return np.where(counts > 0, counts, np.nan)


def as_count_and_total(one: RateColumn, other: RateColumn) -> Iterator[Resolution]:
    """Offer to read a column of small whole numbers as insertions, and a larger one as their cost."""
    for count, total in ((one, other), (other, one)):
        counts = count.amounts[np.isfinite(count.amounts)]
        is_count = not count.heading.currency and np.all((counts % 1 == 0) & (counts < _MOST_INSERTIONS))
        if is_count and np.any(total.amounts > count.amounts) and not np.any(total.amounts < count.amounts):
            role = RateRole.NET_TOTAL if total.heading.is_net else RateRole.TOTAL
            label = f'"{total.label}" is the total for the insertions under "{count.label}"'
            yield meaning(label, {count: RateRole.QUANTITY, total: role})


def with_totals(layout: RateLayout, asked: list[Ambiguity]) -> RateLayout:
    """Mark the columns that are totals, by the file's own arithmetic or their headings; or else ask."""
    layout, is_worded = _with_worded_counts(layout)
    single = (f for f in layout.fields if f.heading.role in _FIGURES and f.heading.times == 1)
    figures = [f for f in single if not f.is_worded and np.isfinite(f.amounts).any()]
    product = _product(figures[:_MOST_COMPARED])
    count = next(iter(layout.having(RateRole.QUANTITY)), product[0] if product else None)
    if count is None:
        return layout
    figures = [field for field in figures if field is not count]
    money = [f for f in figures if f in layout.prices or f in product or _TOTAL.search(f.label)]
    rates = (f for f in money if _EACH.search(f.label) and not _TOTAL.search(f.label))
    each = product[1] if product else next(rates, None)
    roles, several = {count: RateRole.QUANTITY}, np.flatnonzero(count.amounts > 1).tolist()
    for field in (f for f in money if not f.heading.is_given):
        total = RateRole.NET_TOTAL if field.heading.is_net else RateRole.TOTAL
        is_dearer = each and field.heading.is_discounted and np.any(field.amounts > 1.001 * each.amounts)
        may_be_total = several and (field.heading.role or len(money) == 1)
        if _TOTAL.search(field.label) or field in product[2:] or is_dearer:
            roles[field] = total
        elif may_be_total and not _is_each(layout, field, count, each, is_worded):
            own = RateRole.NET if field.heading.is_net else RateRole.PRICE
            message = f"Is {{}} the price of one insertion, or of all {count.texts[several[0]]}?"
            choices = meaning("One insertion", {field: own}), meaning("The whole line", {field: total})
            asked.append(layout.question(field, several[:1], message, *choices))
    return layout.with_fields({f: replace(f, heading=with_role(f.heading, roles[f])) for f in roles})


def _with_worded_counts(layout: RateLayout) -> tuple[RateLayout, bool]:
    """Read a column of cells such as "3x" or "3 insertions" as counts, unless it is an interval of "12x"."""
    for field in layout.fields:
        if counts := _counts_in(layout, field):
            cells = CodedColumn.of(["", *counts], field.cells.codes)
            heading = with_role(field.heading, RateRole.QUANTITY, is_given=field.heading.is_given)
            return layout.with_fields({field: replace(field, heading=heading, cells=cells)}), True
    return layout, False


def _counts_in(layout: RateLayout, field: RateColumn) -> list[int]:
    """Read a count in each of a column's texts, or in none. A word that opens a ladder of counts is one."""
    role, is_given, texts = field.heading.role, field.heading.is_given, field.cells.texts[1:]
    if role not in (None, RateRole.QUANTITY, RateRole.INTERVAL) or len(texts) < field.cells.distinct - 1:
        return []
    counts = [int(found[1]) if (found := _COUNT.fullmatch(text)) else 0 for text in texts]
    if is_given and role is RateRole.QUANTITY and field.is_worded:
        counts = [count or lone_count(text) for text, count in zip(texts, counts, strict=True)]
    words = [text for text, count in zip(texts, counts, strict=True) if not count]
    if not any(counts) or len(words) > 1:
        return []
    ladders: dict[tuple[str, str], list[str]] = {}
    for name, unit, text in zip(layout.names, layout.texts(RateRole.UNIT), field.texts, strict=True):
        ladders.setdefault((name, unit), []).append(text)
    steps = [own for own in ladders.values() if len(set(own)) > 1]
    if words and (1 in counts or re.search(r"\d", words[0]) or {own[0] for own in steps} != set(words)):
        return []
    if role is RateRole.INTERVAL:  # One vehicle cannot have two intervals.
        has_single = "1x" in texts and len(set(layout.names)) < len(layout.names)
        if not (has_single or (steps and not is_given)):
            return []
    return [count or 1 for count in counts]


def _is_each(
    layout: RateLayout, field: RateColumn, count: RateColumn, each: RateColumn | None, is_worded: bool
) -> bool:
    """Whether a column is the price of one insertion: it falls as the count rises, or its heading says so."""
    lines = list(zip(layout.names, layout.texts(RateRole.UNIT), count.amounts, field.amounts, strict=True))
    singles = {(name, unit): price for name, unit, times, price in lines if times == 1 and price > 0}
    if tiers := [price <= singles[n, u] for n, u, times, price in lines if times > 1 and (n, u) in singles]:
        return all(tiers)
    has_total = any(f is not field and (f in layout.prices or _TOTAL.search(f.label)) for f in layout.fields)
    is_named = _EACH.search(field.label) if has_total else re.search(r"(?i)unit|each|per\b", field.label)
    return not is_worded and ((field is each and has_total) or bool(is_named) or field.heading.is_sized)


def _product(fields: list[RateColumn]) -> tuple[RateColumn, ...]:
    """Find a count, a price and a total for which count times price is the total in most rows."""
    for count, price, total in permutations(fields, 3):
        if count.heading.role in (None, RateRole.QUANTITY) and price.heading.role in (None, RateRole.PRICE):
            several = (count.amounts > 1) & (count.amounts < price.amounts) & (count.amounts % 1 == 0)
            agree = several & (total.amounts > 0) & ~differ(count.amounts * price.amounts, total.amounts)
            if 2 * agree.sum() > np.count_nonzero(count.amounts > 1):
                return count, price, total
    return ()
