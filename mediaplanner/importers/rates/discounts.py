"""A card's negotiated and volume discounts, and its commission."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, permutations

import numpy as np

from mediaplanner.domain.arrays import Bools, Floats
from mediaplanner.domain.errors import InputError
from mediaplanner.domain.ratecard import VolumeDiscount
from mediaplanner.domain.sheet_mapping import UNUSED
from mediaplanner.importers.money import currency_in
from mediaplanner.importers.rates.factors import AS_IT_STANDS, means
from mediaplanner.importers.rates.headings import TERM_WORDS, RateRole, unit_name, with_role
from mediaplanner.importers.rates.prices import (
    amounts_each,
    own_role,
    price_columns,
    read_prices,
    supplement_rows,
)
from mediaplanner.importers.rates.table import COMMISSION, DISCOUNT, RateColumn, RateLayout, meaning
from mediaplanner.importers.rates.terms import clash_in, ladder, volume_steps
from mediaplanner.importers.rates.tiers import as_volume_step, written_steps
from mediaplanner.importers.rates.totals import differ
from mediaplanner.importers.review import Ambiguity
from mediaplanner.importers.sheets import parse_numbers

VolumeSteps = tuple[VolumeDiscount, ...]

_HIGHEST_COMMISSION = 0.3
_CHAIN = re.compile(r"\d\d?([.,]\d+)? ?%?( ?\+ ?\d\d?([.,]\d+)? ?%?)+")
_NONE = re.compile(r"(?i)none|no|nil|n/?\.?a\.?|nett?|keine?r?|geen")
_TERMS = (RateRole.NEGOTIATED, RateRole.AMOUNT_OFF, RateRole.COMMISSION)
_MOST_TERMS = 4


def ask_about_percentages(layout: RateLayout, chosen: Sequence[RateColumn], asked: list[Ambiguity]) -> None:
    """Ask about columns of percentages under unknown headings, which may be discounts."""
    for field in layout.having(None):
        is_marked = "%" in "".join((field.label, *field.cells.texts))
        rows = np.flatnonzero(np.abs(field.amounts) > 0)
        sizes = np.abs(field.amounts[rows])
        percents = np.round(sizes * (100 if np.all(sizes < 1) else 1), 6)
        is_share = (is_marked or np.all(sizes < 1)) and np.all(percents < 100) and not field.is_worded
        chained = [row for row, text in enumerate(field.texts) if _CHAIN.fullmatch(text)]
        is_round = 2 * np.sum(percents % 0.5 == 0) >= len(rows)
        if chained or (len(rows) and is_share and (is_round or percents.max() <= 50)):
            roles = {
                "A discount": RateRole.NEGOTIATED,
                "Commission": RateRole.COMMISSION,
                "A surcharge": RateRole.SURCHARGE,
                "Neither": RateRole.NOT_A_PRICE,
            }
            choices = [meaning(label, {field: role}) for label, role in roles.items()]
            choices[1:1] = as_volume_step(field)
            if supplement_rows(field):
                choices.append(meaning("It prices another unit", {f: own_role(f) for f in (*chosen, field)}))
            message = f'Does the percentage in {{}}, under "{field.label}", come off the price?'
            asked.append(layout.question(field, chained[:1] or rows[:1].tolist(), message, *choices))


def read_discounts(
    layout: RateLayout,
    field: RateColumn,
    listed: Floats,
    terms: Sequence[tuple[str, float]],
    asked: list[Ambiguity],
) -> tuple[Floats, Floats]:
    """Work out the discount and the commission that are still to come off each of a column's prices."""
    discounts, commissions = np.zeros((2, len(listed)))
    deducted = deducted_terms(layout, field)
    if not field.heading.is_discounted:
        columns = terms_for(layout, field, RateRole.NEGOTIATED, RateRole.AMOUNT_OFF)
        discounts = _in_turn(layout, [c for c in columns if c not in deducted], listed, asked)
        for share in (share for kind, share in terms if kind == DISCOUNT):
            discounts = combined(discounts, np.full(len(listed), share))
    if not field.heading.is_net:
        stated = next((share for kind, share in terms if kind == COMMISSION), 0.0)
        columns = terms_for(layout, field, RateRole.COMMISSION)
        due = [column for column in columns if column not in deducted]
        commissions = _in_turn(layout, due, listed * (1 - discounts), asked) + (0 if columns else stated)
    return discounts, commissions


def surcharges(layout: RateLayout, field: RateColumn, listed: Floats, asked: list[Ambiguity]) -> Floats:
    """Return what the columns of surcharges multiply each price by."""
    factors = np.ones(len(listed))
    for column in terms_for(layout, field, RateRole.SURCHARGE):
        factors *= 1 + _shares(layout, column, listed, asked)
    return factors


def terms_for(layout: RateLayout, field: RateColumn, *roles: RateRole) -> list[RateColumn]:
    """List the columns in some roles that go with a column of prices.

    One that names a unit is that unit's. A heading that comes again is for the prices on its left, or for
    those on its right if it first comes before any price.
    """
    columns, prices = [column for role in roles for column in layout.having(role)], price_columns(layout)

    def owners(column: RateColumn) -> list[RateColumn]:
        unit = unit_name(TERM_WORDS.sub("", column.heading.unit).replace("%", ""))
        if named := [price for price in prices if price.heading.is_sized and price.heading.unit == unit]:
            return named
        twins = [other.position for other in columns if other.heading.text == column.heading.text]
        if len(twins) < 2 or not prices:
            return []
        place = sorted(twins).index(column.position) + (min(twins) < prices[0].position)
        return [price for price in prices if sum(at < price.position for at in twins) == place]

    return [column for column in columns if field in (owners(column) or [field])]


def _in_turn(
    layout: RateLayout, columns: Sequence[RateColumn], listed: Floats, asked: list[Ambiguity]
) -> Floats:
    """Take columns off one after the other. One in money that only works out a percentage counts once."""
    total = np.zeros(len(listed))
    for column in sorted(columns, key=lambda column: _in_money(column).any()):
        shares = _shares(layout, column, listed, asked)
        has_both = _in_money(column) & (total > 0) & (shares > 0)
        rows = np.flatnonzero(has_both & differ(shares * listed, total * listed)).tolist()
        if rows and not column.heading.is_given and column.heading.role:
            roles = {"Both come off": column.heading.role, "Only the percentage": RateRole.NOT_A_PRICE}
            choices = (meaning(label, {column: role}) for label, role in roles.items())
            message = "{} is not what the percentage beside it comes to. Does it come off as well?"
            asked.append(layout.question(column, rows, message, *choices))
        total = combined(total, shares if rows else np.where(has_both, 0, shares))
    return total


def _in_money(field: RateColumn) -> Bools:
    heading = field.heading
    is_all = heading.role is RateRole.AMOUNT_OFF or bool(heading.currency and not heading.is_given)
    return np.array(["%" not in text and (is_all or bool(currency_in(text))) for text in field.texts])


def read_steps(
    layout: RateLayout, field: RateColumn, listed: Floats, asked: list[Ambiguity]
) -> list[VolumeSteps]:
    """Read each row's volume discounts from a column of text, columns such as "3+", or 3x prices.

    A row with none has those that the card gives on every price.
    """
    steps: list[dict[VolumeDiscount, RateColumn]] = [{} for _ in listed]
    columns = [] if field.heading.is_discounted else terms_for(layout, field, RateRole.VOLUME)
    columns += [other for other in layout.prices if other.heading.times > field.heading.times]
    for column in columns:
        if not column.heading.is_counted:
            for row, own in enumerate(steps):
                try:
                    own.update(dict.fromkeys(volume_steps(column.texts[row]), column))
                except InputError:
                    series = written_steps(column.texts[row])
                    if series and column.heading.is_given:
                        own.update(dict.fromkeys(series, column))
                    else:
                        asked.append(_about_unread_steps(layout, column, row))
        elif (shares := _tier(layout, field, column, listed, asked)) is not None:
            for row in np.flatnonzero((shares > 0) | ((shares == 0) & np.isfinite(column.amounts))).tolist():
                steps[row][VolumeDiscount(column.heading.times, float(shares[row]))] = column
    asked += _ask_about_clashes(layout, {row: steps[row] for row in np.flatnonzero(listed > 0).tolist()})
    return [ladder(own) or layout.steps for own in steps]


def _about_unread_steps(layout: RateLayout, column: RateColumn, row: int) -> Ambiguity:
    """Ask about a volume discount in unknown words, which may count something other than insertions."""
    choices = [
        layout.read_as("No discount", column, {row: ""}),
        meaning("It comes off at any volume", {column: RateRole.NEGOTIATED}),
    ]
    if written_steps(column.texts[row]):
        choices.insert(0, meaning("It counts insertions", {column: RateRole.VOLUME}))
    return layout.question(
        column, [row], 'The volume discount in {} should be like "3: 5%, 6: 10%".', *choices
    )


def _ask_about_clashes(
    layout: RateLayout, steps: Mapping[int, Mapping[VolumeDiscount, RateColumn]]
) -> Iterator[Ambiguity]:
    """Ask about the rows that have two different steps at one count, or a step dearer than the one before."""
    clashes: dict[tuple[RateColumn, RateColumn, bool], list[int]] = {}
    for row, own in steps.items():
        for one, other in combinations(own, 2):
            if clash := clash_in((one, other)):
                is_twice = one.insertions == other.insertions
                fewer, more = (one, other) if is_twice else clash
                clashes.setdefault((own[fewer], own[more], is_twice), []).append(row)
    for (first, second, is_twice), places in clashes.items():
        rows = list(dict.fromkeys(places))
        choices = [layout.read_as("Leave that step out", second, dict.fromkeys(rows, ""))]
        if is_twice:
            if first is not second:
                pairs = (first, second), (second, first)
                choices = [meaning(f'Take "{a.label}"', {b: RateRole.NOT_A_PRICE}) for a, b in pairs]
            message = f'"{first.label}" and {{}} give two volume discounts for one number of insertions.'
            yield layout.question(second, rows, message, *choices)
        elif second.label not in layout.meant:
            message = "The volume step in {} is dearer than the one before it. Is that so?"
            yield layout.question(
                second, rows, message, means(AS_IT_STANDS, [second.label], UNUSED), *choices
            )


def combined(first: Floats, second: Floats) -> Floats:
    """Combine two discounts that are taken one after the other."""
    return first + second - first * second


def _shares(layout: RateLayout, field: RateColumn, listed: Floats, asked: list[Ambiguity]) -> Floats:
    """Read discounts as 0..1, whether written 15%, 15, 0.15 or as money off `listed`. A blank is none."""
    numbers, texts = parse_numbers(field.cells), field.texts
    shares = np.abs(np.nan_to_num(numbers.values))
    is_money = _in_money(field)
    bare = np.array(["%" not in text for text in texts]) & (shares > 0) & ~is_money
    is_whole = bare.any() and np.median(shares[bare]) >= 1
    _ask_if_unlike(layout, field, bare & (shares < 1) & is_whole, asked)
    shares[bare] /= 100 if is_whole else 1
    shares[is_money] = np.nan_to_num(np.abs(amounts_each(layout, field)) / listed)[is_money]
    wrong, is_negative = np.where(is_money, field.unreadable, numbers.bad), numbers.values < 0
    if field.heading.role is RateRole.SURCHARGE:
        wrong |= is_negative
    else:
        wrong |= np.array([text.startswith("+") for text in texts]) | (shares >= 1)
        wrong |= is_negative & np.any(numbers.values > 0)
    if field.heading.role is RateRole.COMMISSION and not field.heading.is_given:
        wrong |= bare & (shares > _HIGHEST_COMMISSION)
    if rows := [row for row in np.flatnonzero(wrong).tolist() if not _NONE.fullmatch(texts[row])]:
        choices = [
            layout.read_as("No discount", field, dict.fromkeys(rows, "")),
            layout.leave_out(rows, "Leave the row out"),
        ]
        if chains := {row: _chained(texts[row]) for row in rows if _CHAIN.fullmatch(texts[row])}:
            choices.insert(0, layout.read_as("One comes off after the other", field, chains))
        if bare[rows].all() and not is_negative[rows].any():
            choices.insert(0, meaning("The discounts are in money", {field: RateRole.AMOUNT_OFF}))
        is_possible = np.all(shares[rows] < 1) and bare[rows].all() and not is_negative[rows].any()
        choices += [meaning("They are percentages", {field: RateRole.COMMISSION})] if is_possible else []
        problem = "is high for a percentage" if is_possible else "is not a percentage under 100"
        asked.append(layout.question(field, rows, f"The discount in {{}} {problem}.", *choices))
    return np.where(wrong, 0, shares)


def _chained(text: str) -> str:
    """Work out a discount such as "50+10%", which is 55%."""
    left = np.prod([1 - float(part.strip(" %").replace(",", ".")) / 100 for part in text.split("+")])
    return f"{1 - left:.4%}"


def _ask_if_unlike(layout: RateLayout, field: RateColumn, doubted: Bools, asked: list[Ambiguity]) -> None:
    """Ask about 0.15 among discounts such as 10 and 20."""
    if rows := np.flatnonzero(doubted).tolist():
        both = ({row: f"{field.amounts[row] * factor:g}%" for row in rows} for factor in (100, 1))
        choices = (layout.read_as(f"It is {texts[rows[0]]}", field, texts) for texts in both)
        asked.append(layout.question(field, rows, "The discount in {} is written unlike the rest.", *choices))


def _tier(
    layout: RateLayout, field: RateColumn, tier: RateColumn, listed: Floats, asked: list[Ambiguity]
) -> Floats | None:
    """Read the discounts that a column gives on `field`'s prices; None if it is for another unit or year."""
    own, other = field.heading, tier.heading
    if other.role is RateRole.VOLUME:
        return _shares(layout, tier, listed, asked)
    if (other.is_sized and other.unit != own.unit) or other.year not in (0, own.year):
        return None
    is_marked = "%" in "".join((other.text, *tier.cells.texts))
    if is_marked or not (read_prices(layout, tier, []) > listed / 4).any():
        return _shares(layout, tier, listed, asked)
    # A bare "3x" holds prices for the nearest column of single prices on its left.
    before = [column for column in price_columns(layout) if column.position < tier.position]
    is_named = other.unit and other.unit == own.unit
    if not (other.is_net == own.is_net if is_named else before[-1:] in ([field], [])):
        return None
    ratios = read_prices(layout, tier, asked) / listed
    dearer = np.flatnonzero(ratios > 1.001).tolist()
    if len(dearer) == np.isfinite(ratios).sum() and np.nanmin(ratios, initial=np.inf) > other.times / 2:
        ratios = ratios / other.times  # Every figure is the cost of the whole series.
    elif dearer:
        blank = layout.read_as("No discount", tier, dict.fromkeys(dearer, ""))
        message = "The series price in {} is above that of one insertion."
        asked.append(layout.question(tier, dearer, message, blank))
    return 1 - ratios


def deducted_terms(layout: RateLayout, price: RateColumn) -> tuple[RateColumn, ...]:
    """Find the terms that lead to a column's prices from another's figures, whether used or not."""
    terms = [f for role in _TERMS for f in layout.having(role) if np.any(np.abs(f.amounts) > 0)][:_MOST_TERMS]
    sets = [each for size in range(len(terms), 0, -1) for each in combinations(terms, size)]
    grosses = [field for field in layout.fields if terms and _may_be_gross(field, price)]
    return next((each for each in sets if any(_leads_to(gross, each, price) for gross in grosses)), ())


def deduction_notes(layout: RateLayout, chosen: Sequence[RateColumn]) -> Iterator[str]:
    """Say which terms are not taken off, where the heading of the price does not."""
    for price in (field for field in chosen if not field.heading.is_discounted):
        for term in deducted_terms(layout, price):
            yield f'"{term.label}" has already come off "{price.label}", so it is not taken off again.'


def _may_be_gross(field: RateColumn, price: RateColumn) -> bool:
    """Whether a column may price the same unit, volume and year."""
    own, other = price.heading, field.heading
    is_alike = (
        (not own.is_sized or own.unit == other.unit)
        and own.times == other.times
        and (own.year == other.year or not (own.year and other.year))
    )
    return field is not price and other.role in (None, RateRole.PRICE, RateRole.NOT_A_PRICE) and is_alike


def _leads_to(gross: RateColumn, terms: Sequence[RateColumn], price: RateColumn) -> bool:
    """Whether the terms turn the gross figure into the price, in most of the rows where they change it."""
    net = gross.amounts
    for term in terms:
        net = _less(net, term)
    rows = differ(net, gross.amounts) & (price.amounts > 0)
    return bool(2 * np.sum(rows & ~differ(net, price.amounts)) > rows.sum())


def _less(amounts: Floats, term: RateColumn) -> Floats:
    off = np.abs(np.nan_to_num(term.amounts))
    shares = np.where(off < 1, off, off / 100)
    return np.asarray(amounts - (off if term.heading.role is RateRole.AMOUNT_OFF else amounts * shares))


def with_amounts_off(layout: RateLayout) -> RateLayout:
    """Read the discounts as money where the gross price less that amount is the net one."""
    columns = price_columns(layout)
    pairs = [(a, b) for a, b in permutations(columns, 2) if a.heading.is_discounted < b.heading.is_discounted]
    for own in layout.having(RateRole.NEGOTIATED):
        money = replace(own, heading=with_role(own.heading, RateRole.AMOUNT_OFF))
        is_open = not own.heading.is_given and np.any(np.abs(own.amounts) >= 1)
        if is_open and any(_leads_to(gross, [money], net) for gross, net in pairs):
            layout = layout.with_fields({own: money})
    return layout
