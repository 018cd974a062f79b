"""Questions about what the reading of a card leaves over: columns of figures, headings and marked cells."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from mediaplanner.domain.price_basis import is_per_insertion, without_basis
from mediaplanner.importers.locales import month_number
from mediaplanner.importers.money import currency_in
from mediaplanner.importers.rates.discounts import read_discounts, terms_for
from mediaplanner.importers.rates.entries import checking_columns
from mediaplanner.importers.rates.factors import (
    AS_IT_STANDS,
    CURRENCY,
    is_small,
    means,
    readings,
    stated_scales,
    without_given_currency,
    words_with,
)
from mediaplanner.importers.rates.headings import (
    AUDIENCES,
    OTHER_FIGURES,
    TERM_WORDS,
    RateRole,
    names_money,
    read_heading,
    seconds_in,
)
from mediaplanner.importers.rates.prices import amounts_each, own_role, price_columns, unit_key
from mediaplanner.importers.rates.qualifiers import (
    BEARS_ON_PRICE,
    is_per_measure,
    is_plain,
    is_space,
    may_scale,
    qualifies,
)
from mediaplanner.importers.rates.sources import RateSheet
from mediaplanner.importers.rates.table import RateColumn, RateLayout, meaning
from mediaplanner.importers.rates.tiers import as_volume_step
from mediaplanner.importers.rates.totals import as_count_and_total, differ
from mediaplanner.importers.rates.word_columns import (
    PERIOD,
    ask_about_units,
    ask_about_unknown_units,
    ask_about_words,
)
from mediaplanner.importers.review import Ambiguity, Resolution

_TERMS = (RateRole.NEGOTIATED, RateRole.AMOUNT_OFF, RateRole.COMMISSION)
_MARKED = (*_TERMS, RateRole.NAME, RateRole.UNIT, RateRole.VOLUME)
_NO_MEDIA_COST = re.compile(r"(?i)production|cover price|copy price|subscription")
_SEASONAL = re.compile(r"(?i)\b(q[1-4]|h[12]|from|until|summer|winter|spring|autumn)\b")
_FEW_TIMES = re.compile(r"(?i)[1-9] ?[x×]")
_LONGEST_SPOT = 180


def ask_about_leftovers(
    layout: RateLayout, chosen: Sequence[RateColumn], *, are_named: bool = False
) -> Iterator[Ambiguity]:
    """Ask about each part of the table that could change a price, and whose meaning nobody has given.

    If the prices `are_named` by a script, no other column of prices is a rival.
    """
    unsettled = [f for f in layout.fields if not (f.heading.is_given or (are_named and f in layout.prices))]
    spare = [f for f in unsettled if f not in chosen and f.heading.times == 1 and f.cells.distinct > 1]
    figures = [field for field in spare if _may_be_money(layout, field, chosen)]
    unasked: list[RateColumn] = []
    yield from _about_wordings(layout, chosen)
    yield from () if are_named or layout.titles_across else _about_dropped_prices(layout, chosen)
    for field in layout.fields:
        if field in chosen:
            if not layout.titles_across and field.label not in layout.meant:
                yield from _about_price_heading(layout, field, field not in unsettled)
        elif field.heading.role in _TERMS:
            yield from _about_terms(layout, field, chosen)
        elif field not in unsettled:
            continue
        elif field in figures:
            yield _about_figures(layout, field, chosen, figures)
        elif field in spare and field.heading.role in (None, RateRole.NOT_A_PRICE, RateRole.PRICE):
            yield from (questions := list(ask_about_words(layout, field, chosen)))
            unasked += [] if questions else [field]
        elif field.heading.role is RateRole.INTERVAL and any(map(_FEW_TIMES.fullmatch, field.cells.texts)):
            roles = {"Issues a year": RateRole.INTERVAL, "Insertions": RateRole.QUANTITY}
            choices = (meaning(label, {field: role}) for label, role in roles.items())
            yield layout.question(field, field.first, "Is {} the issues a year, or insertions?", *choices)
    yield from ask_about_unknown_units(layout, unasked, chosen)
    for field in layout.fields:
        if field.heading.role in (RateRole.UNIT, RateRole.DAY, RateRole.GROUP, RateRole.CURRENCY):
            yield from ask_about_units(layout, field, chosen)


def ask_about_tables_side_by_side(layout: RateLayout) -> list[Ambiguity]:
    """Ask which table to read where the heading of the names comes again, with prices after each."""
    starts = [
        field
        for name in layout.having(RateRole.NAME)[:1]
        for field in layout.fields
        if field.heading.text == name.heading.text and not field.heading.is_given
        if field is name or field.texts != name.texts
    ]
    edges = [0, *(field.position for field in starts[1:]), np.inf]
    tables = [[f for f in layout.fields if left <= f.position < right] for left, right in pairwise(edges)]
    if len(starts) < 2 or any(set(table).isdisjoint(layout.prices) for table in tables):
        return []
    choices = (
        meaning(
            f'Read the one with "{start.texts[start.first[0]]}"',
            {f: RateRole.NOT_A_PRICE for f in layout.fields if f not in table} | {start: RateRole.NAME},
        )
        for start, table in zip(starts, tables, strict=True)
    )
    both = meaning("Read every table", dict.fromkeys(starts[1:], RateRole.TABLE))
    message = "{} starts another table beside the first. Which is to be read?"
    return [layout.question(starts[1], starts[1].first, message, *choices, both)]


def _about_wordings(layout: RateLayout, chosen: Sequence[RateColumn]) -> Iterator[Ambiguity]:
    """Ask once about any words that come with the prices and are not understood."""
    settled = {"", *layout.meant}
    for field in chosen:
        own = words_with(layout, field)
        for words in [words for words in dict.fromkeys(own) if words not in settled]:
            settled.add(words)
            if (rows := layout.rows_with([field], own, {words})) and is_per_insertion(words):
                is_word = not (currency_in(words) or qualifies(words)) and len(re.findall(r"\w+", words)) == 1
                choices = [means("Yes: it is the currency", [words], CURRENCY)] * is_word
                choices += readings([words], AS_IT_STANDS, are_small=is_small(layout, [field], rows))
                amount = f"{field.amounts[rows[0]]:,.2f}"
                message = f'The price in {{}} comes with "{words}". Is it {amount} for one insertion?'
                yield layout.question(field, rows, message, *choices, layout.leave_out(rows))


def _about_dropped_prices(layout: RateLayout, chosen: Sequence[RateColumn]) -> Iterator[Ambiguity]:
    """Ask about the rows priced only in a column that was passed over, such as "Gross" or "3x"."""
    is_priced = np.any([field.amounts > 0 for field in chosen], axis=0)
    checks = [other for own in chosen for other in checking_columns(layout, own, chosen)]
    for other in (f for f in layout.prices if f.heading.role and f not in checks):
        field = next((own for own in chosen if unit_key(own) == unit_key(other)), chosen[0])
        least = np.min(amounts_each(layout, field), where=field.amounts > 0, initial=np.inf)
        rows = np.flatnonzero(~is_priced & (amounts_each(layout, other) > least / 4)).tolist()
        if rows and other.heading.year in (0, field.heading.year):
            choices = [layout.read_as("No price", other, dict.fromkeys(rows, ""))]
            if unit_key(other) in ("", unit_key(field)):
                amounts = amounts_each(layout, other) / stated_scales(layout, field)
                texts = {row: field.written(amounts[row]) for row in rows}
                choices.append(layout.read_as(f'Take it as "{field.label}"', field, texts))
            message = f'{{}}, under "{other.label}", has no price beside it under "{field.label}".'
            yield layout.question(other, rows, message, *choices)


def _about_price_heading(layout: RateLayout, field: RateColumn, is_given: bool) -> Iterator[Ambiguity]:
    """Ask about a heading that may qualify its prices. Calling them prices does not say what they are for."""
    heading = field.heading
    words, is_other = without_basis(heading.text), len(layout.bases) == len(layout.rows)
    is_other |= not is_per_insertion(heading.text)
    is_scaled = heading.scale == 1 and may_scale(words)
    is_qualified = heading.scale == heading.times == 1 and not heading.is_discounted and qualifies(words)
    is_qualified &= not re.match(r"\D*1 ?[x×]? ?(-|–|to)", words)  # The first of several tiers.
    is_qualified |= not is_other and is_per_measure(words)
    is_dated = any(map(month_number, re.findall(r"[^\W\d]{3,}", heading.unit)))
    is_dated |= bool(_SEASONAL.search(heading.unit))
    asides = "".join(f"({read_heading(aside).unit})" for aside in re.findall(r"\(([^()]*)\)", words))
    is_unknown = not (
        is_other or is_space(without_given_currency(layout, heading.unit + asides * (heading.scale == 1)))
    )
    is_measure = PERIOD.fullmatch(heading.unit) and not (is_other or layout.having(RateRole.MULTIPLIER))
    are_small = bool(is_unknown or is_measure) and is_small(layout, [field])
    is_doubted = is_scaled or is_qualified or are_small or heading.times > 1
    if is_doubted or ((is_unknown or is_dated) and not is_given):
        choices = list(readings([field.label], AS_IT_STANDS, are_small=are_small, times=heading.times))
        if len(layout.prices) > 1:
            choices.append(meaning("Leave the column out", {field: RateRole.NOT_A_PRICE}))
        message = f'Is {{}}, under "{field.label}", the price of one insertion, before tax?'
        message += f" As it stands, it is multiplied by {heading.scale:,.0f}." * (heading.scale > 1)
        if not is_other and is_per_measure(words):
            message += " The heading reads as a rate by size or time, such as for one column centimetre."
        yield layout.question(field, field.first, message, *choices)


def _may_be_money(layout: RateLayout, field: RateColumn, chosen: Sequence[RateColumn]) -> bool:
    """Whether an unused column has figures that neither its heading nor the card's arithmetic explains."""
    heading, amounts = field.heading, field.amounts
    if field.is_worded or not np.any(np.abs(amounts) > 0) or _NO_MEDIA_COST.search(heading.text):
        return False
    if not heading.is_sized and _is_discounted_price(layout, field, chosen[0]):
        return False
    if heading.role is RateRole.PRICE and field not in layout.prices:
        return True  # It holds percentages.
    if heading.role is RateRole.NOT_A_PRICE:
        if re.fullmatch(r"(?i)total( cost| price| net)?", heading.text):
            return bool(differ(amounts, np.nansum([other.amounts for other in chosen], axis=0)).any())
        # One known word does not explain the rest of a heading such as "Page with QR code".
        rest = re.sub(rf"\b({OTHER_FIGURES})\b|[\W\d]", " ", heading.text.lower()).strip()
        price = chosen[0].amounts
        is_near = (amounts > price / 3) & (amounts < 3 * price)
        is_like_prices = is_near.any() and is_near[(amounts > 0) & (price > 0)].all()
        is_alike = heading.scale == 1 and heading.year in (0, chosen[0].heading.year)
        may_be_price = rest and is_like_prices and is_alike and is_per_insertion(heading.text)
        return bool(may_be_price or BEARS_ON_PRICE.search(rest)) or _may_index_prices(layout, field, rest)
    if 0 < heading.year < chosen[0].heading.year:
        return False
    if heading.role is None:
        return not (_is_serial(field) and field is layout.fields[0]) and "%" not in "".join(field.cells.texts)
    if field not in price_columns(layout) or heading.is_total:
        return False
    rivals = [other for other in chosen if unit_key(other) == unit_key(field)] or chosen
    if heading.is_discounted != rivals[0].heading.is_discounted:
        return not heading.is_discounted and bool(np.any(amounts_each(layout, rivals[0]) > 1.001 * amounts))
    if heading.is_sized and heading.unit == rivals[0].heading.unit:
        return False  # Choosing the prices asks which to take.
    return bool(heading.unit and not rivals[0].heading.is_given and differ(amounts, rivals[0].amounts).any())


def _is_discounted_price(layout: RateLayout, field: RateColumn, price: RateColumn) -> bool:
    """Whether each figure of a column is its row's price less the discount that the card lists."""
    discounts = read_discounts(layout, price, price.amounts, (), [])[0]
    net, rows = price.amounts * (1 - discounts), field.amounts > 0
    return (
        bool(np.any(discounts[rows] > 0) and np.all(net[rows] > 0)) and not differ(field.amounts, net).any()
    )


def _is_serial(field: RateColumn) -> bool:
    return len(field.amounts) > 1 and field.amounts[0] <= 1 and bool(np.all(np.diff(field.amounts) == 1))


def _may_index_prices(layout: RateLayout, field: RateColumn, subject: str) -> bool:
    """Whether an index is of the prices, or of nothing that its heading or an audience beside it names."""
    if field.heading.is_given or "index" not in field.label.casefold() or _is_serial(field):
        return False
    if names_money(field.heading) or _SEASONAL.search(field.label):
        return True
    has_audience = any(re.search(rf"(?i)\b({AUDIENCES})\b", other.label) for other in layout.fields)
    return not subject and not (has_audience and np.nanmax(field.amounts) > 10)


def _about_figures(
    layout: RateLayout, field: RateColumn, chosen: Sequence[RateColumn], every: Sequence[RateColumn]
) -> Ambiguity:
    unused, sizes = RateRole.NOT_A_PRICE, np.abs(field.amounts[np.isfinite(field.amounts)])
    choices = [
        meaning("Not used", {field: unused}),
        meaning("The price", dict.fromkeys(chosen, unused) | {field: own_role(field)}),
        meaning("The price of another unit", {other: own_role(other) for other in (*chosen, field)}),
        meaning("A discount", {field: RateRole.NEGOTIATED if sizes.max() < 100 else RateRole.AMOUNT_OFF}),
    ]
    if sizes.max() < 1000 and np.all(sizes % 1 == 0):
        choices.append(meaning("Insertions", {field: RateRole.QUANTITY}))
    if len(chosen) == 1:
        choices += [*as_count_and_total(field, chosen[0]), *_as_length(field, chosen[0])]
    if "%" in "".join(field.cells.texts):
        choices.append(meaning("A surcharge", {field: RateRole.SURCHARGE}))
    elif sizes.max() >= 1000 and is_small(layout, chosen):  # Such as the lines on a page.
        choices.append(meaning(RateRole.MULTIPLIER.caption, {field: RateRole.MULTIPLIER}))
    elif sizes.max() < 1000:
        share = RateRole.INDEX if sizes.max() > 10 else RateRole.TENTHS
        choices += [meaning(role.caption, {field: role}) for role in (RateRole.MULTIPLIER, share)]
    if field.wording:
        choices.append(meaning("It names the unit", {field: RateRole.UNIT}))
    if len(every) > 1:
        label = f"None of the {len(every)} such columns is used"
        choices.append(meaning(label, dict.fromkeys(every, unused)))
    return layout.question(field, field.first, f'What is {{}}, under "{field.label}"?', *choices)


def _as_length(field: RateColumn, price: RateColumn) -> Iterator[Resolution]:
    """Offer to read figures as the lengths of spots, beside a rate for so many seconds."""
    seconds = seconds_in(price.heading.unit)
    if seconds and np.all((field.amounts % 5 == 0) & (field.amounts > 0) & (field.amounts <= _LONGEST_SPOT)):
        yield Resolution(
            f"The spot's length, at that rate for each {seconds} seconds",
            {"columns": {field.label: RateRole.MULTIPLIER.value}, "texts": {price.label: f"/ {seconds}"}},
        )


def _about_terms(layout: RateLayout, field: RateColumn, chosen: Sequence[RateColumn]) -> Iterator[Ambiguity]:
    """Ask about a discount with a condition, a second one, or one that a net price may not have had."""
    role, own, is_given = field.heading.role, chosen[0].heading, field.heading.is_given
    if role is None or not np.any(np.abs(field.amounts) > 0):
        return
    is_off = own.is_net if role is RateRole.COMMISSION else own.is_discounted
    is_stale = 0 < field.heading.year != own.year and (own.year or len(layout.having(role)) > 1)
    is_repeated = sum(other.heading.text == field.heading.text for other in layout.having(role)) > 1
    is_for_a_part = (
        (field.heading.is_sized or (is_repeated and len(chosen) > 1))
        and all(field in terms_for(layout, price, role) for price in chosen)
        and not (len(chosen) == 1 and own.is_sized and own.unit in field.heading.unit)
    )
    choices = [meaning("It does not", {field: RateRole.NOT_A_PRICE})]
    if is_off:
        has_gross = any(not other.heading.is_discounted for other in layout.prices)
        if (own.is_given and not is_given) or not own.is_net or has_gross:
            return
        choices.insert(0, meaning("It comes off", dict.fromkeys(chosen, RateRole.PRICE) | {field: role}))
    elif not is_given and (is_stale or is_for_a_part or not is_plain(TERM_WORDS.sub("", field.heading.unit))):
        choices.insert(0, meaning("It comes off", {field: role}))
        choices[1:1] = as_volume_step(field) if role is RateRole.NEGOTIATED else []
    else:
        return
    message = f'Does {{}}, under "{field.label}", still come off "{chosen[0].label}"?'
    yield layout.question(field, field.first, message, *choices)


def ask_about_marks(
    sheet: RateSheet, layout: RateLayout, chosen: Sequence[RateColumn]
) -> Iterator[Ambiguity]:
    """Ask about the cells in use that are struck out, hidden, commented on or formatted as something else."""
    marks = dict(sheet.marks)
    for field in chosen:
        for cell in ((row, field.position) for row in layout.rows):
            words = sheet.formats.get(cell, "")
            if not is_per_insertion(words):
                marks.setdefault(cell, f'is shown with "{words}"')
    for field in (f for f in layout.fields if marks and (f in chosen or f.heading.role in _MARKED)):
        own = ["" if at in layout.given else marks.get((at, field.position), "") for at in layout.rows]
        over = [mark for row in layout.header if (mark := marks.get((row, field.position)))]
        if over and not field.heading.is_given and field.heading.role:
            role = own_role(field) if field in chosen else field.heading.role
            choices = meaning("Use it", {field: role}), meaning("Leave it out", {field: RateRole.NOT_A_PRICE})
            yield Ambiguity(f'The heading "{field.label}" {over[0]}. Is the column to be used?', choices)
        for mark in dict.fromkeys(mark for mark in own if mark and mark not in over):
            if rows := layout.rows_with(chosen, own, {mark}):
                leave = layout.leave_out(rows, "Leave the row out")
                keep = layout.keep("Use it as it stands", rows)
                yield layout.question(field, rows, f"{{}} {mark}. Is it to be used?", leave, keep)
