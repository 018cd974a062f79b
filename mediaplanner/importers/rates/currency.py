"""The currency of a card's prices."""

import re
from collections.abc import Sequence
from itertools import combinations

from mediaplanner.domain.currencies import is_currency
from mediaplanner.domain.errors import InputError
from mediaplanner.importers.money import (
    currency_in,
    same_currency,
    split_local_currency,
    split_words,
)
from mediaplanner.importers.rates.factors import CURRENCY, words_with
from mediaplanner.importers.rates.headings import RateRole
from mediaplanner.importers.rates.qualifiers import noted_currency
from mediaplanner.importers.rates.table import RateColumn, RateLayout


def currency_of(layout: RateLayout, fields: Sequence[RateColumn]) -> str:
    """Find the one currency of the prices: in its column, or else in the headings, the cells or a title."""
    stated = [currency_in(text) or text for text in layout.texts(RateRole.CURRENCY)]
    signs = [currency_in(text) for field in fields for text in field.cells.texts]
    headed = [field.heading.currency for field in fields]
    shown = {layout.shown.get((row, field.position), "") for row in layout.rows for field in fields}
    formats = list(map(currency_in, sorted(shown)))
    worded = sorted({words for field in fields for words in words_with(layout, field)})
    signs += [re.sub(r"^\W+|\W+$", "", words) for words in worded if layout.meant.get(words) == CURRENCY]
    named = list(dict.fromkeys(filter(None, (*stated, *headed, *signs))))
    # "$" in a cell may well be the "CAD" of its heading, but not the "C$" of the next cell.
    pairs = [pair for pair in combinations(named, 2) if not same_currency(*pair)]
    for source in (stated, signs, headed, formats):
        pairs += combinations(dict.fromkeys(filter(None, source)), 2)
    if pairs:
        raise InputError(
            f"The prices are in both {pairs[0][0]} and {pairs[0][1]}. Convert them to one currency, "
            "or split the file into a card for each."
        )
    notes = " ".join(layout.remarks.values())
    local = [split_local_currency(text)[0] for text in (*(field.label for field in fields), *worded)]
    noted = (
        currency_in(notes),
        split_local_currency(notes)[0],
        *map(noted_currency, layout.remarks.values()),
    )
    beside = (split_words(text)[1].rstrip(".") for field in fields for text in field.cells.texts)
    short = (words for words in beside if words and is_currency(words))
    return next(filter(None, (*named, *formats, *local, *noted, *short)), "")
