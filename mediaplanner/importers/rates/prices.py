"""Which of a card's columns of figures to take, and the prices in them."""

import re
from collections.abc import Collection, Iterator, Sequence

import numpy as np

from mediaplanner.domain.arrays import Floats
from mediaplanner.domain.errors import InputError, unknown_name_error
from mediaplanner.domain.numerals import fits_either
from mediaplanner.domain.price_basis import (
    PriceBasis,
    basis_of,
    basis_problem,
    check_per_insertion,
    is_per_insertion,
)
from mediaplanner.domain.sheet_mapping import UNUSED
from mediaplanner.importers.money import (
    FIGURE,
    currency_in,
    has_three_decimals,
    split_words,
)
from mediaplanner.importers.rates.factors import AS_IT_STANDS, means, price_factors, stated_scales
from mediaplanner.importers.rates.headings import RateRole, read_heading
from mediaplanner.importers.rates.layout import holds_shares
from mediaplanner.importers.rates.price_bases import bases_in
from mediaplanner.importers.rates.table import THOUSANDS, RateColumn, RateLayout, meaning
from mediaplanner.importers.rates.totals import as_count_and_total, differ, quantities
from mediaplanner.importers.review import Ambiguity
from mediaplanner.importers.sheets.grid import cell_name

DISCOUNTS = (RateRole.NEGOTIATED, RateRole.AMOUNT_OFF, RateRole.VOLUME, RateRole.COMMISSION)
_SPLIT = re.compile(r"\D{0,4}\d{1,3},\d{3}(\.\d+)?")
_FAR_APART = 300
_SIGNED = re.compile(r"\D*\+\D*\d")
_MOST_ASKED = 20
# Errors and other figures have a question of their own.
_NO_PRICE = re.compile(
    r"(?i)^#|\d|request|application|quote|contact|\bcall\b|negotia|available|sold out|anfrage|aanvraag"
    r"|demande|devis|consult|richiesta|^(p\W?o\W?[ar]|tb[acd]|n\W?a|none|a\. ?a)\W?$"
)


def price_columns(layout: RateLayout) -> list[RateColumn]:
    """List the columns to choose from. Prices for 3 or 6 insertions give discounts instead."""
    fewest = {unit_key(f): f.heading.times for f in sorted(layout.prices, key=lambda f: -f.heading.times)}
    sized = {f: fewest[unit_key(f)] for f in layout.prices if unit_key(f) and np.any(f.amounts > 100)}
    return [f for f in layout.prices if f.heading.times == sized.get(f, min(fewest.values()))]


def unit_key(field: RateColumn) -> str:
    """Return what a column prices: a known size, or "" for the vehicle's only unit."""
    return field.heading.unit if field.heading.is_sized else ""


def own_role(field: RateColumn) -> RateRole:
    """Tell which kind of price a column holds."""
    if field.heading.is_total:
        return RateRole.NET_TOTAL if field.heading.is_net else RateRole.TOTAL
    return RateRole.NET if field.heading.is_net else RateRole.PRICE


def choose_prices(layout: RateLayout, asked: list[Ambiguity]) -> list[RateColumn]:
    """Choose a column for each unit, and ask where nothing speaks for one over another that differs.

    The planner's choice wins, then the latest year. A net price wins over a gross one, unless the card gives
    the discounts between them. A line's total is the last resort.
    """
    columns = price_columns(layout)
    if layout.titles_across:
        return columns
    chosen = [field for field in columns if not is_per_insertion(field.heading.text)]
    if not (columns := [field for field in columns if field not in chosen]):
        return chosen
    headed = [field for field in columns if field.heading.role is RateRole.PRICE]
    # A size or a colour that has no role was found to be a loading or a count.
    columns = headed or [field for field in columns if not field.heading.is_sized] or columns
    latest = max(field.heading.year for field in columns)
    wants_net = not any(map(layout.having, DISCOUNTS))
    rivals: dict[str, list[RateColumn]] = {}
    for field in columns:
        if field.heading.is_given or field.heading.year in (0, latest):
            rivals.setdefault(unit_key(field), []).append(field)

    def merit(field: RateColumn) -> tuple[bool, ...]:
        own = field.heading
        return own.is_given, own.is_given or not own.unit, own.is_discounted == wants_net, not own.is_total

    if len(rivals) > 1:  # Beside prices by size, "Production cost" is not one more size.
        rivals[""] = [
            f for f in rivals.get("", ()) if f.heading.is_given or not (f.heading.unit or f.heading.is_total)
        ]
    for fields in filter(None, rivals.values()):
        likely = [field for field in fields if not _holds_percentages(field, fields)] or fields
        first, *others = [field for field in likely if merit(field) == max(map(merit, likely))]
        chosen += [first, *(f for f in others if f.heading.is_given and f.heading.unit != first.heading.unit)]
        others = [f for f in others if f not in chosen and differ(f.amounts, first.amounts).any()]
        if others:
            every = [first, *others]
            unused = {field: RateRole.NOT_A_PRICE for field in every if field.heading.role}
            # A column under an unknown heading may yet be a discount or the like, and is asked about next.
            choices = [meaning(field.label, unused | {field: own_role(field)}) for field in every[:4]]
            if len({read_heading(field.heading.text).unit for field in every}) == len(every):
                choices.append(meaning("Each is a unit", {field: own_role(field) for field in every}))
            choices += as_count_and_total(first, others[0])
            row = int(differ(others[0].amounts, first.amounts).argmax())
            message = f'"{first.label}" and "{others[0].label}" could each be the price. See {{}}.'
            asked.append(layout.question(others[0], [row], message, *choices))
    return sorted(chosen, key=lambda field: field.position)


def _holds_percentages(field: RateColumn, rivals: Sequence[RateColumn]) -> bool:
    """Whether a column under an unknown heading is marked "%", or has fractions beside prices in full."""
    return not field.heading.role and ("%" in field.label or holds_shares(field, rivals))


def named_prices(layout: RateLayout, labels: Sequence[str]) -> list[RateColumn]:
    """Find the price columns that a script names."""
    by_label = {field.label: field for field in price_columns(layout)}
    for label in labels:
        if label not in by_label:
            check_per_insertion(label)
            raise unknown_name_error("price column", label, by_label)
    if not labels:
        raise InputError("Choose at least one column of prices.")
    return [by_label[label] for label in dict.fromkeys(labels)]


def amounts_each(layout: RateLayout, field: RateColumn) -> Floats:
    """Scale a column by its "£000", or a note's, and divide a line's total by its insertions."""
    times = quantities(layout) if field.heading.is_total else 1
    return field.amounts * stated_scales(layout, field) / times


def read_prices(layout: RateLayout, field: RateColumn, asked: list[Ambiguity]) -> Floats:
    """Read a column's prices. A blank, a dash, 0 or "on request" is NaN; other text is asked about."""
    values, texts = amounts_each(layout, field), field.texts
    signed = supplement_rows(field)
    values[signed] = np.nan
    asked += ask_about_supplements(layout, field)
    _ask_if_split(layout, field, asked)
    _ask_about_thousandths(layout, field, asked)
    _ask_about_sizes(layout, field, values, asked)
    said = bases_in(layout, field).items()
    bases = {r: t for r, t in said if basis_of(t) is PriceBasis.RESPONSE and re.search(r"[1-9]", texts[r])}
    is_percent = np.array(["%" in text for text in texts])
    odd = np.flatnonzero(field.unreadable | (values < 0) | (is_percent & (values > 0))).tolist()
    if bases:
        message = basis_problem(next(iter(bases.values())), "The price in {}")
        asked.append(layout.question(field, list(bases), message, layout.leave_out(list(bases))))
    if odd := [row for row in odd if row not in bases and re.search(r"^#|\d", texts[row])]:
        choices = [layout.read_as("No price", field, dict.fromkeys(odd, ""))]
        first = {r: found[0] for r in odd if "%" not in texts[r] and (found := FIGURE.search(texts[r]))}
        if len(first) == len(odd):
            label = f"Read {first[odd[0]]}" + ", and so on" * (len(odd) > 1)
            choices.append(layout.read_as(label, field, first))
        asked.append(layout.question(field, odd, "The price in {} is not an amount above 0.", *choices))
    if lost := np.setdiff1d(np.flatnonzero((field.amounts > 0) & np.isnan(values)), signed).tolist():
        message = "The total in {} has no number of insertions to divide it by."
        asked.append(layout.question(field, lost, message, layout.leave_out(lost)))
    values[[*bases, *odd]] = np.nan
    return np.where(values > 0, values, np.nan)


def worded_blanks(layout: RateLayout, fields: Sequence[RateColumn]) -> list[str]:
    """Note the words that leave a vehicle with no price at all. They may point to one, as "ditto" does."""
    priced = {layout.names[row] for field in fields for row in np.flatnonzero(field.amounts > 0)}
    rows = {
        f: [row for row in np.flatnonzero(f.unreadable).tolist() if layout.names[row] not in priced]
        for f in fields
    }
    return [layout.question(f, own, "Read as no price: {}.").message for f, own in rows.items() if own]


def ask_about_worded_blanks(
    layout: RateLayout, fields: Sequence[RateColumn], unpriced: Collection[str]
) -> Iterator[Ambiguity]:
    """Ask about the words that leave `unpriced` vehicles without a price, unless they say there is none."""
    for field in fields:
        unknown = {t for t in field.cells.texts if not (t in layout.meant or _NO_PRICE.search(t))}
        rows = np.flatnonzero(field.unreadable).tolist()
        if rows := [row for row in rows if layout.names[row] in unpriced and field.texts[row] in unknown]:
            choices = [means("No price", (field.texts[row] for row in rows), UNUSED)]
            priced = np.flatnonzero(field.amounts > 0)
            if priced.size and priced[0] < rows[0]:
                above = {row: field.texts[priced[priced < row][-1]] for row in rows}
                choices.append(layout.read_as("The same as the price above", field, above))
            message = "Do the words in {} stand for a price? If so, correct it in the sheet."
            yield layout.question(field, rows, message, *choices)


def _ask_about_sizes(layout: RateLayout, field: RateColumn, values: Floats, asked: list[Ambiguity]) -> None:
    """Ask about prices that may be a thousand times out: unlike the rest, or written in full under "£000"."""
    others = bases_in(layout, field)
    rows = [row for row in np.flatnonzero(values > 0).tolist() if row not in others]
    if not rows or field.heading.times > 1:
        return
    is_scaled = bool(np.any(values[rows] >= 1000 * field.amounts[rows]))
    in_full = np.inf if THOUSANDS in layout.given.values() else 1000  # The planner's scale is not doubted.
    values = values * price_factors(layout, field)
    usual = np.sort(values[rows])[len(rows) // 2]
    odd = [
        row
        for row in rows
        if layout.rows[row] not in layout.given
        and (
            not 1 / _FAR_APART < values[row] / usual < _FAR_APART
            or (is_scaled and (field.amounts[row] >= in_full or re.search(r"\d ?[kKmM]\b", field.texts[row])))
        )
    ]
    if odd:
        factor = 1e3 if values[odd[0]] < usual and not is_scaled else 1e-3
        scaled = {row: field.written(field.amounts[row] * factor) for row in odd}
        choices = (
            layout.keep(AS_IT_STANDS, odd),
            layout.read_as(f"It is {values[odd[0]] * factor:,.0f}", field, scaled),
            layout.leave_out(odd),
        )
        message = f"Is the price in {{}} {values[odd[0]]:,.2f} for one insertion?"
        asked.append(layout.question(field, odd, message, *choices))


def _ask_about_thousandths(layout: RateLayout, field: RateColumn, asked: list[Ambiguity]) -> None:
    """Ask about 950.000 in a currency with three decimals, unless the other cells settle the mark."""
    typed = set(field.cells.texts)
    figures = {row: split_words(text)[0] for row, text in enumerate(field.texts) if text in typed}
    rows = [row for row, figure in figures.items() if fits_either(figure) and field.amounts[row] >= 1000]
    said = (field.label, *layout.texts(RateRole.CURRENCY), *layout.remarks.values(), *field.cells.texts[:3])
    if rows and any(has_three_decimals(currency_in(text)) for text in set(said)):
        choices = []
        for amounts in (field.amounts / 1000, field.amounts):
            texts = {row: field.texts[row].replace(figures[row], f"{amounts[row]:.4f}") for row in rows}
            choices.append(layout.read_as(f"It is {amounts[rows[0]]:.15g}", field, texts))
        asked.append(layout.question(field, rows, "The currency has three decimals. What is {}?", *choices))


def _ask_if_split(layout: RateLayout, field: RateColumn, asked: list[Ambiguity]) -> None:
    """Ask about a price such as 115,962 that has no quotation marks, so that its comma made two cells."""
    last = layout.fields[-1]
    after = next((other for other in layout.fields if other.position == field.position + 1), None)
    if after is None or last.heading.text or not field.heading.text:
        return
    pairs = enumerate(zip(field.texts, after.texts, last.texts, strict=True))
    rows = [row for row, (start, rest, beyond) in pairs if beyond and _SPLIT.fullmatch(f"{start},{rest}")]
    if rows:
        message = "The price in {} is cut off at a comma. Put quotation marks round it."
        asked.append(layout.question(field, rows, message, layout.leave_out(rows)))


def supplement_rows(field: RateColumn) -> list[int]:
    """List the rows whose figure has a plus sign before it."""
    signed = set(filter(_SIGNED.match, field.cells.texts))
    return [row for row, text in enumerate(field.texts) if text in signed and field.amounts[row] > 0]


def ask_about_supplements(layout: RateLayout, field: RateColumn) -> list[Ambiguity]:
    """Ask which price each signed figure is added to: one on its left, or one of its vehicle's above it."""
    if not (rows := supplement_rows(field)):
        return []
    is_whole = {other: other.amounts > 0 for other in (*layout.prices, field)}
    for other, marks in is_whole.items():
        marks[supplement_rows(other)] = False
    names, asked = np.array(layout.names), []
    for row in rows:
        own = np.flatnonzero(is_whole[field] & (names == names[row])).tolist()
        bases = [(field, at) for at in (*own[:1], *[at for at in own if at < row][-1:])]
        bases += [
            (other, row)
            for other in layout.prices
            if other.position < field.position
            and is_whole[other][row]
            and (other.heading.times, other.heading.scale) == (field.heading.times, field.heading.scale)
        ]
        extra, is_share = field.amounts[row], "%" in field.texts[row]
        choices = []
        for other, at in list(dict.fromkeys(bases))[:4]:
            total = other.amounts[at] * (1 + extra) if is_share else other.amounts[at] + extra
            label = f"Add it to {cell_name(layout.rows[at], other.position)}: {total:,.2f}"
            choices.append(layout.read_as(label, field, {row: field.written(total)}))
        if not is_share:
            whole = field.texts[row].replace("+", "", 1).strip()
            choices.append(layout.read_as("It is the whole price", field, {row: whole}))
        choices.append(layout.read_as("No price", field, {row: ""}))
        if len(rows) > 1:
            label = f"None of the {len(rows)} signed figures is a price"
            choices.append(layout.read_as(label, field, dict.fromkeys(rows, "")))
        asked.append(layout.question(field, [row], "{} has a plus sign. What is it added to?", *choices))
        if len(asked) == _MOST_ASKED:
            break
    return asked
