"""Questions about the columns of words beside the prices: units, remarks and statuses."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from unicodedata import normalize

from mediaplanner.domain.currencies import is_currency
from mediaplanner.domain.price_basis import is_per_insertion, without_basis
from mediaplanner.importers.locales import measure_words
from mediaplanner.importers.money import currency_in, split_currency
from mediaplanner.importers.rates.factors import (
    AS_IT_STANDS,
    is_small,
    readings,
)
from mediaplanner.importers.rates.headings import (
    OTHER_FIGURES,
    SIZE,
    RateRole,
    read_heading,
    scale_in,
    unit_name,
)
from mediaplanner.importers.rates.price_bases import bases_in, possible_basis_words
from mediaplanner.importers.rates.qualifiers import (
    ends_in_measure,
    is_plain,
    is_space,
    possible_count,
    qualifies,
)
from mediaplanner.importers.rates.table import RateColumn, RateLayout, meaning
from mediaplanner.importers.rates.tiers import written_steps
from mediaplanner.importers.review import Ambiguity

_VALIDITY = re.compile(
    r"(?i)valid|expir|until|effective|gültig|season|period|status|^year$"
    r"|basis|terms|(rate|price|cost) type|\b(from|to|start|end)\b"
)
_NET_OR_GROSS = re.compile(r"(?i)\b(nett?o?|gross|brutt?o?)\b")
PERIOD = re.compile(r"(?i)(1 |a |one )?(day|daily|(week|month|year|quarter)(ly)?|[cm]m|line|word|second)")
_YES = re.compile(r"(?i)true|y|yes")
_FLAG = re.compile(rf"{_YES.pattern}|false|n|no")
_REMARKS = re.compile(r"(?i)(note|remark|comment|condition)s?")
_KINDS_OF_VEHICLE = re.compile(r"(?i)regional|premium|free|supplement")
_NO_UNIT = re.compile(rf"(?i){OTHER_FIGURES}")
_MOST_REMARKS = 10
_MOST_WORDS = 3
_UNIT_STEP = 1.5
_OF_THE_VEHICLE = re.compile(
    r"(?i)publisher|owner|vendor|supplier|company|sales|contact|\brep\b|address|city|country|language|genre"
    r"|verlag|[eé]dit(eur|or)|uitgever"
)
_AREA = re.compile(r"(?i)edition|region|area|zone|market|ausgabe")
_EVERYWHERE = re.compile(
    r"(?i)national|\b(all|full|main|total|gesamt\w*)\b|\b(mon|tue|wed|thu|fri|sat|sun)|week"
)


def ask_about_words(
    layout: RateLayout, field: RateColumn, chosen: Sequence[RateColumn]
) -> Iterator[Ambiguity]:
    """Ask about remarks beside the prices, and about dates or statuses that set some rows apart."""
    if not (field.is_worded or field.heading.role is None or _VALIDITY.fullmatch(field.label)):
        return
    usual = field.cells.label(int(field.cells.counts.argmax()))
    sets_apart = _VALIDITY.search(field.label) or _AREA.search(field.label)
    is_unknown = field.heading.role is None
    is_sparse = is_unknown and not usual
    is_flag = is_unknown and len(field.cells.texts) > 2 and all(map(_FLAG.fullmatch, field.cells.texts[1:]))
    is_term = is_unknown and field.is_worded and (qualifies(field.label) or _REMARKS.fullmatch(field.label))
    are_sizes = is_unknown and field.is_worded and all(map(_has_size, field.cells.texts[1:]))
    bases = possible_basis_words(field, chosen)
    telling = {
        text
        for text in field.cells.texts[1:]
        if text not in field.on_other_basis
        and (
            (qualifies(text, has_amounts=True) and (field.is_worded or is_sparse or "+" in text))
            or (is_unknown and len(field.cells.texts) <= _MOST_REMARKS and possible_count(text))
            or (is_unknown and _is_unit_or_currency(text))
            or ("%" in text and written_steps(text))
            or is_term
            or are_sizes
            or text in bases
            or (is_flag and not _YES.fullmatch(text))
            or _NET_OR_GROSS.search(text)
            or PERIOD.fullmatch(text)
            or (" " not in text and currency_in(text) and not re.search(r"\w", split_currency(text)[1]))
            or (sets_apart and not (text.isalpha() and is_plain(text)) and text != usual)
            or (is_sparse and field.is_worded)
        )
    }
    if rows := layout.rows_with(chosen, field.texts, telling):
        texts = list(dict.fromkeys(field.texts[row] for row in rows))
        are_small = bases >= set(texts) and is_small(layout, chosen, rows)
        choices = list(readings(texts, "It changes no price", are_small=are_small))
        if len(texts) > _MOST_REMARKS:
            choices[0] = meaning(choices[0].label, {field: RateRole.NOT_A_PRICE})
        if any(map(written_steps, texts)):
            choices.insert(0, meaning("It is a volume discount", {field: RateRole.VOLUME}))
        if PERIOD.fullmatch(field.texts[rows[0]]):
            choices.append(meaning("It is how often it appears", {field: RateRole.INTERVAL}))
        if all(currency_in(field.texts[row]) and not re.search(r"\d", field.texts[row]) for row in rows):
            choices.append(meaning("It is the currency", {field: RateRole.CURRENCY}))
        choices += [meaning("It names the unit", {field: RateRole.UNIT}), layout.leave_out(rows)]
        message = f'Does {{}}, under "{field.label}", change the price? If so, correct it in the sheet.'
        yield layout.question(field, rows, message, *choices)


def ask_about_unknown_units(
    layout: RateLayout, spare: Sequence[RateColumn], chosen: Sequence[RateColumn]
) -> Iterator[Ambiguity]:
    """Ask whether a spare column of short recurring words names the units, on a card that has none."""
    if layout.titles_across or layout.having(RateRole.UNIT) or len(chosen) > 1 or chosen[0].heading.is_sized:
        return
    if fields := [field for field in spare if _may_name_units(layout, field, chosen[0])]:
        choices = [meaning(f'"{field.label}" names the unit', {field: RateRole.UNIT}) for field in fields]
        choices.append(meaning("Not used", dict.fromkeys(fields, RateRole.NOT_A_PRICE)))
        message = f'Is {{}}, under "{fields[0].label}", the unit that the price is for?'
        yield layout.question(fields[0], fields[0].first, message, *choices)


def _may_name_units(layout: RateLayout, field: RateColumn, price: RateColumn) -> bool:
    """Whether words after the names recur, and are in an unknown language, are no names or set the price."""
    is_before = any(field.position < name.position for name in layout.having(RateRole.NAME))
    if field.heading.role or not field.is_worded or is_before or _OF_THE_VEHICLE.search(field.label):
        return False
    rows = layout.rows_with([price], field.texts, set(field.cells.texts[1:]))
    amounts: dict[str, list[float]] = {}
    for row in rows:
        amounts.setdefault(field.texts[row], []).append(price.amounts[row])
    if len(amounts) == len(rows) or any(len(text.split()) > _MOST_WORDS for text in amounts):
        return False
    if len({(layout.names[row], field.texts[row]) for row in rows}) > len(
        {layout.names[row] for row in rows}
    ):
        return False  # The question about two prices for one unit offers the column.
    is_foreign = not read_heading(split_currency(price.label)[1]).role
    are_names = any(text[0].isupper() for text in amounts)
    steps = [min(high) / max(low) for low, high in pairwise(sorted(amounts.values(), key=min))]
    return is_foreign or not are_names or (min(steps, default=0) > 1 and max(steps) >= _UNIT_STEP)


def _has_size(text: str) -> bool:
    """Whether words begin with a size, with or without accents, as "Página" and "1/1 полоса" do."""
    return bool(SIZE.match(re.sub("[\u0300-\u036f]", "", normalize("NFD", text))))


def _is_unit_or_currency(text: str) -> bool:
    """Whether a cell is a size or a currency, or ends in a measure and is no name such as "Woman's Day"."""
    is_word = " " not in text.removeprefix("1 ")
    if (is_word or text.split()[-1].islower()) and ends_in_measure(text):
        return True
    return bool(SIZE.search(text) and is_plain(text)) or (is_word and is_currency(text))


def ask_about_units(
    layout: RateLayout, field: RateColumn, chosen: Sequence[RateColumn]
) -> Iterator[Ambiguity]:
    """Ask about a unit that is more or less than one insertion, and a default that is one region's."""
    texts = field.texts
    telling = {text for text in field.cells.texts if is_per_insertion(text) and qualifies(text)}
    if field.heading.role is RateRole.GROUP:  # "Regional" is a group, and "Package" is none.
        telling = {text for text in telling if qualifies(_KINDS_OF_VEHICLE.sub("", text))}
        kinds = field.cells.texts[1:]
        if all(_NET_OR_GROSS.fullmatch(k) or k.casefold() in measure_words() for k in kinds):
            telling |= set(kinds)
    elif field.heading.role is RateRole.CURRENCY:
        telling = {text for text in telling if scale_in(text) == 1}
    elif field.heading.role is RateRole.UNIT:
        units = filter(is_per_insertion, field.cells.texts)
        telling |= {t for t in units if possible_count(t) or ends_in_measure(t) or _NO_UNIT.fullmatch(t)}
    named = {name: text for name, text in zip(layout.names[::-1], texts[::-1], strict=True) if text}
    firsts = set() if field.heading.is_given else set(named.values())
    if _AREA.search(field.label):
        telling |= {text for text in firsts if not _EVERYWHERE.search(text)}
    elif field is next(iter(layout.having(RateRole.UNIT)), None):  # The first unit is the default.
        firsts &= _sold_by_the_insertion(layout, field, chosen)
        telling |= {text for text in firsts if is_per_insertion(text) and not is_space(unit_name(text))}
    if rows := layout.rows_with(chosen, texts, telling):
        doubted = list(dict.fromkeys(texts[row] for row in rows))
        choices = readings(doubted, AS_IT_STANDS, are_small=is_small(layout, chosen, rows))
        message = "Is the price beside {} that of one insertion in the whole of the vehicle?"
        yield layout.question(field, rows, message, *choices, layout.leave_out(rows))


def _sold_by_the_insertion(layout: RateLayout, field: RateColumn, chosen: Sequence[RateColumn]) -> set[str]:
    """Find a column's texts that stand beside a price other than a CPM or a cost per point."""
    texts = set[str]()
    for price in chosen:
        bases = bases_in(layout, price)
        texts |= {text for row, text in enumerate(field.texts) if price.amounts[row] > 0 and row not in bases}
    return texts


def is_plain_remark(remark: str) -> bool:
    """Whether brackets after a vehicle's name leave it the same vehicle, as a day or a size does."""
    is_known = _EVERYWHERE.search(remark) or read_heading(remark).is_sized or not is_per_insertion(remark)
    return (bool(is_known) or is_plain(remark)) and not qualifies(without_basis(remark))
