"""Which of a card's columns of figures to take, and the prices in them."""

from collections.abc import Sequence

import numpy as np

from mediaplanner.domain.arrays import Floats
from mediaplanner.domain.errors import InputError, unknown
from mediaplanner.files.rates.headings import Role, currency_in
from mediaplanner.files.rates.layout import Field, Layout
from mediaplanner.files.sheets import parse_numbers

_DISCOUNTS = (Role.NEGOTIATED, Role.VOLUME, Role.COMMISSION)


def price_columns(layout: Layout) -> list[Field]:
    """The columns to choose from. Prices for 3 or 6 insertions are not among them: they give discounts."""
    fewest = min(field.heading.times for field in layout.prices)
    return [field for field in layout.prices if field.heading.times == fewest]


def proposed_prices(layout: Layout) -> tuple[list[Field], str]:
    """A column for each unit, and a question where nothing speaks for one column over another.

    The latest year wins. A net price wins over a gross one, unless the card gives the discounts between them.
    """
    columns = price_columns(layout)
    headed = [field for field in columns if field.heading.role is Role.PRICE]
    latest = max(field.heading.year for field in headed or columns)
    wants_net = not any(map(layout.having, _DISCOUNTS))
    rivals: dict[str, list[Field]] = {}
    for field in headed or columns:
        if field.heading.year in (0, latest):
            rivals.setdefault(field.heading.unit if headed else "", []).append(field)
    chosen, doubt = [], ""
    for fields in rivals.values():
        best = [field for field in fields if field.heading.is_net == wants_net] or fields
        chosen.append(best[0])
        if len(best) > 1:
            doubt = f'"{best[0].label}" and "{best[1].label}" could each be the price.'
    return chosen, doubt


def named_prices(layout: Layout, labels: Sequence[str]) -> list[Field]:
    by_label = {field.label: field for field in reversed(price_columns(layout))}
    for label in labels:
        if label not in by_label:
            raise unknown("price column", label, by_label)
    if not labels:
        raise InputError("Choose at least one column of prices.")
    return [by_label[label] for label in dict.fromkeys(labels)]


def with_column(layout: Layout, labels: Sequence[str], added: str) -> tuple[str, ...]:
    """`added` takes the place of any other column that prices the same unit."""
    units = {field.label: field.heading.unit for field in named_prices(layout, labels)}
    return tuple(label for label, unit in units.items() if label == added or unit != units[added])


def read_prices(layout: Layout, field: Field, problems: list[str]) -> Floats:
    """NaN is no price: a blank, a dash, 0, or words such as "on request". Unreadable figures are problems."""
    numbers = parse_numbers(field.cells, money=True)
    values = numbers.values * field.heading.scale
    for row in np.flatnonzero(numbers.bad | (values < 0)).tolist():
        text = field.cells.text(row)
        if text != field.heading.text and (text.startswith("#") or any(map(str.isdigit, text))):
            problems.append(f"The price in {layout.place(field, row)} is not an amount above 0.")
    return np.where(values > 0, values, np.nan)


def currency_of(layout: Layout, fields: Sequence[Field]) -> str:
    """The one currency of the prices. Costs cannot be added across several."""
    stated = [text for field in layout.having(Role.CURRENCY) for text in field.cells.texts[1:]]
    stated = [text for text in stated if text not in {field.heading.text for field in layout.fields}]
    found = dict.fromkeys(currency_in(text) or text for text in stated)
    found |= dict.fromkeys(field.heading.currency for field in fields if not found)
    found.pop("", None)
    in_cells = dict.fromkeys(
        filter(None, (currency_in(text) for field in fields for text in field.cells.texts))
    )
    for currencies in (list(found), list(in_cells)):
        if len(currencies) > 1:
            raise InputError(
                f"The prices are in both {currencies[0]} and {currencies[1]}. Convert them to one, "
                "or split the file into a card for each."
            )
    return next(iter([*found, *in_cells]), currency_in(" ".join(layout.titles)))
