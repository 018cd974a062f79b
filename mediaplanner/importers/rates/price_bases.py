"""The rows of a card whose prices are not for an insertion, but for a thousand contacts or a rating point."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from mediaplanner.domain.errors import InputError
from mediaplanner.domain.price_basis import (
    PLAIN_UNITS,
    PriceBasis,
    as_thousands,
    basis_of,
    is_per_insertion,
    states_basis,
    without_basis,
)
from mediaplanner.importers.rates.factors import BASES, answered, is_small, means, words_with
from mediaplanner.importers.rates.headings import RateRole, unit_name, with_role
from mediaplanner.importers.rates.qualifiers import is_plain
from mediaplanner.importers.rates.table import BASIS, THOUSANDS, RateColumn, RateLayout
from mediaplanner.importers.review import Ambiguity

_LONGEST_SECTION = 5
PRICED_BASES = (PriceBasis.THOUSAND, PriceBasis.POINT)
_IN_BRACKETS = re.compile(r"\(([^()]+)\)")
_PRICES_ARE = re.compile(
    r"(?i)\b(?:prices|rates|costs|preise)(?:(?: (?:are|given|shown|quoted|in|as|als|net|gross))+ "
    r"|: | ?\(| (?=per ))((?:cost )?per (?:rating )?\S+|\w+)"
)
_NAMES_BASIS = re.compile(r"(?i)\b(?:per|pro|je|par|por|(?:sold|charged|priced) by)\W*$|\b(?:basis|uom)\b")
_WIDE_GAP = 20


def basis_for_all(remark: str) -> str:
    """Return the "CPM" of a note such as "All rates are CPM"."""
    return next((found[1] for found in _PRICES_ARE.finditer(remark) if not is_per_insertion(found[1])), "")


def possible_bases(layout: RateLayout, chosen: Sequence[RateColumn]) -> dict[int, PriceBasis]:
    """Find the lines, such as a title, that name a CPM or a cost per point where the table names none."""
    named = {row: basis for row, text in layout.remarks.items() if (basis := basis_of(text)) in PRICED_BASES}
    if not named or layout.bases or not all(is_per_insertion(field.heading.text) for field in layout.fields):
        return {}
    if any(bases_in(layout, field) for field in chosen):
        return {}
    is_low = is_small(layout, chosen)
    return {row: basis for row, basis in named.items() if is_low or basis is PriceBasis.POINT}


def other_bases(layout: RateLayout) -> dict[int, str]:
    """Find the words that make a row's price a CPM or a cost per point: in a note, a section or a cell."""
    for row, text in layout.remarks.items():
        if layout.given.get(row) == BASIS:
            if basis_of(text) not in PRICED_BASES:
                raise InputError(f"Row {row + 1} names no CPM or cost per point, so it cannot be the basis.")
            return dict.fromkeys(range(len(layout.rows)), text)
    headings = [field.heading.text for field in layout.fields]
    for words in filter(None, map(basis_for_all, layout.remarks.values())):
        if not any(words in heading for heading in headings):
            return dict.fromkeys(range(len(layout.rows)), words)
    bases = {
        row: words
        for row, name in enumerate(layout.names)
        for words in _IN_BRACKETS.findall(name)
        if states_basis(words)
    }
    section = ""
    places = {row: place for place, row in enumerate(layout.rows)}
    for row in sorted({*layout.remarks, *places}):
        if row in layout.remarks and row >= layout.header.stop:
            text = layout.remarks[row]
            section = text if states_basis(text) and len(text.split()) <= _LONGEST_SECTION else ""
        elif section and row in places:
            bases[places[row]] = section
    for field in (field for field in layout.fields if field.heading.role is not RateRole.NAME):
        is_unit = field.heading.role is RateRole.UNIT
        telling = {text for text in field.on_other_basis if is_unit or states_basis(text)}
        if telling:
            bases |= {row: text for row, text in enumerate(field.texts) if text in telling}
    return bases


def bases_in(layout: RateLayout, field: RateColumn) -> dict[int, str]:
    """Find the words that give another basis to a column's prices, in the sheet or in an answer."""
    if not is_per_insertion(field.heading.text):
        return dict.fromkeys(range(len(layout.rows)), field.label)
    told = {text for text, meant in layout.meant.items() if BASES.get(meant) in PRICED_BASES}
    said = {
        row: text
        for row, own in enumerate(answered(layout, field) if told else ())
        for text in own
        if text in told
    }
    said |= {
        row: text for row, text in enumerate(words_with(layout, field)) if text and not is_per_insertion(text)
    }
    typed = {row: text for row, text in enumerate(field.texts) if text in field.on_other_basis}
    return said | dict(layout.bases) | typed


def unit_on_basis(layout: RateLayout, unit: str, words: str) -> str:
    """Name a unit so that it says the basis that the words give it, as a rate's must: "Banner (CPM)"."""
    basis = BASES.get(layout.meant.get(words, ""), basis_of(words))
    if not words or basis_of(unit) is basis:
        return unit
    if basis is not basis_of(words) and not is_per_insertion(unit):
        unit = unit_name(without_basis(unit).replace("()", ""))
    plain = PLAIN_UNITS[basis]
    return f"{unit} ({plain})" if unit and plain else unit or plain


def with_bases(layout: RateLayout) -> RateLayout:
    """Note each row's basis, and let a column of CPMs or CPPs price the rows that have no other price.

    Beside a price, or in a table of audiences, a CPM is only worked out from them.
    """
    others = [field for field in layout.fields if is_per_insertion(field.heading.text)]
    is_card = layout.prices or not any(field.heading.role is RateRole.NOT_A_PRICE for field in others)
    is_priced = np.any([np.zeros(len(layout.rows)), *(field.amounts > 0 for field in layout.prices)], axis=0)

    def promoted(field: RateColumn) -> RateColumn:
        is_open = is_card and basis_of(field.heading.text) in PRICED_BASES and not field.heading.is_given
        if not (is_open and np.any(field.amounts[~is_priced] > 0)):
            return field
        cells = replace(field.cells, codes=field.cells.codes * ~is_priced)
        return replace(field, heading=with_role(field.heading, RateRole.PRICE), cells=cells)

    return replace(layout, fields=tuple(map(promoted, layout.fields)), bases=other_bases(layout))


def heading_as_meant(text: str, meant: Mapping[str, str]) -> str:
    """Rewrite "€/000" as a scale, if the planner has said that it is one."""
    return (meant.get(" ".join(text.split())) == THOUSANDS and as_thousands(text)) or text


def ask_about_thousands(layout: RateLayout) -> list[Ambiguity]:
    """Ask once about all the columns whose headings can be read both ways."""
    fields = [
        field
        for field in layout.fields
        if as_thousands(field.heading.text) and field.heading.text not in layout.meant
        if np.any(field.amounts > 0)
        and not (field.heading.is_given and field.heading.role is RateRole.NOT_A_PRICE)
    ]
    if not fields:
        return []
    first, texts = fields[0], [field.heading.text for field in fields]
    row = int((first.amounts > 0).argmax())
    choices = (
        means(f"It is in thousands: {1000 * first.amounts[row]:,.0f}", texts, THOUSANDS),
        means("It is a cost per thousand (CPM)", texts, "per thousand"),
    )
    message = f'Is {{}}, under "{first.label}", in thousands, or a cost per thousand?'
    return [layout.question(first, [row], message, *choices)]


def possible_basis_words(field: RateColumn, chosen: Sequence[RateColumn]) -> set[str]:
    """Find the words under a heading such as "Rate per", or else those that only far lower prices have."""
    if not field.is_worded or field.heading.role is RateRole.NOT_A_PRICE:
        return set()
    if _NAMES_BASIS.search(field.heading.text):
        texts = set(field.cells.texts)
    else:
        texts = {text for price in chosen for text in _beside_low_prices(field, price)}
    return {text for text in texts if text and not (is_plain(text) or is_plain(f"per {text}"))}


def _beside_low_prices(field: RateColumn, price: RateColumn) -> set[str]:
    """Find the texts below a wide gap in the prices, if none is above it and they are not one to a row."""
    rows = [row for row in np.argsort(price.amounts).tolist() if price.amounts[row] > 0]
    texts, amounts = [field.texts[row] for row in rows], price.amounts[rows]
    if len(set(texts)) < len(texts):
        for gap in np.flatnonzero(amounts[1:] >= _WIDE_GAP * amounts[:-1])[::-1] + 1:
            if set(texts[:gap]).isdisjoint(texts[gap:]):
                return set(texts[:gap])
    return set()
