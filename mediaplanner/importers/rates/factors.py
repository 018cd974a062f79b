"""What the planner says that words beside a price do to it, and the answers that say so.

An answer belongs to the words, be they a heading, a unit, a remark or a note. So it settles no other
question, and it holds wherever the supplier's next file has the same words.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from math import prod

import numpy as np

from mediaplanner.domain.arrays import Floats
from mediaplanner.domain.errors import InputError
from mediaplanner.domain.price_basis import PriceBasis
from mediaplanner.domain.sheet_mapping import UNUSED
from mediaplanner.importers.money import split_currency, split_words
from mediaplanner.importers.rates.headings import RateRole, scale_in
from mediaplanner.importers.rates.qualifiers import is_per_measure, likely_scale, may_scale, possible_count
from mediaplanner.importers.rates.table import THOUSANDS, RateColumn, RateLayout
from mediaplanner.importers.review import Resolution

CURRENCY = "currency"
AS_IT_STANDS = "Yes, as it stands"
_SCALES = {"thousands": 1e3, "ten thousands": 1e4, "lakhs": 1e5, "millions": 1e6, "crores": 1e7}
BASES = {
    "per thousand": PriceBasis.THOUSAND,
    "per point": PriceBasis.POINT,
    "per insertion": PriceBasis.INSERTION,
}
_NAMED = {**dict.fromkeys((UNUSED, CURRENCY, *BASES), 1.0), **_SCALES}
_FACTOR = re.compile(r"([x/]) ?(\d{1,12}(?:\.\d+)?)")
_USUAL_SIZES = (10, 20, 30, 100)
_SMALL_PRICE = 500
PRICES_IN = re.compile(
    r"(?i)\b(?:prices|rates|costs|preise|(?:figures|amounts)(?= in [$€£]))"
    r"(?: are)?(?: given| shown)?(?: in | ?\()[^,;)]{1,16}"
)
_FOR_ALL = re.compile(r"(?i)(^|[^\w\s]|\d|\b(all|alle|advertising|gross|net|list))\s*$")


def factor_of(meant: str) -> float:
    """Return what a meaning such as "x 30", "/ 3" or "thousands" multiplies a price by."""
    if meant in _NAMED:
        return _NAMED[meant]
    if not (found := _FACTOR.fullmatch(meant)) or not float(found[2]):
        raise InputError(
            f'A text means {", ".join(_NAMED)}, or a factor as in "x 30" or "/ 3", not {meant!r}.'
        )
    return float(found[2]) if found[1] == "x" else 1 / float(found[2])


def words_with(layout: RateLayout, field: RateColumn) -> list[str]:
    """Return the words in each row's cell besides its figure, whether typed or added by its format."""
    shown = (layout.shown.get((row, field.position), "") for row in layout.rows)
    return [
        field.wording
        if field.wording and split_words(text)[1] == field.wording
        else words and _unknown(words)
        for text, words in zip(field.texts, shown, strict=True)
    ]


def _unknown(shown: str) -> str:
    return shown if any(map(str.isalnum, split_currency(shown)[1])) else ""


def without_given_currency(layout: RateLayout, text: str) -> str:
    """Take out of a text the words that the planner has called the currency."""
    for word in (word for word, meant in layout.meant.items() if meant == CURRENCY):
        text = re.sub(rf"(?i)(?<![a-z]){re.escape(word)}(?![a-z])", "", text)
    return text


def answered(layout: RateLayout, field: RateColumn) -> list[list[str]]:
    """List, for each of a column's prices, the words about it to which the planner has given a meaning."""
    if not layout.meant:
        return [[] for _ in layout.rows]
    beside = [other.texts for other in layout.fields if other not in layout.prices]
    for_all = (field.label, *layout.remarks.values())
    return [
        [text for text in dict.fromkeys((*for_all, *own)) if text in layout.meant]
        for own in zip(words_with(layout, field), *beside, strict=True)
    ]


def scale_for_all(layout: RateLayout, row: int) -> float:
    """Return what a note such as "All prices in £000" multiplies by, unless it may be one section's."""
    text, meant = layout.remarks[row], layout.given.get(row)
    if meant == THOUSANDS:
        return max(likely_scale(text), 1e3)
    found = PRICES_IN.search(text)
    if found and (meant or (_FOR_ALL.search(text[: found.start()]) and not layout.is_among_prices(row))):
        return scale_in(found[0])
    return 1.0


def stated_scales(layout: RateLayout, field: RateColumn) -> Floats:
    """Return each row's scale by a "£000" in the heading, in a note or in the column of currencies."""

    def settled(text: str, scale: float) -> float:
        return _SCALES.get(layout.meant.get(text, ""), scale) if scale > 1 else scale

    stated = (settled(text, scale_for_all(layout, row)) for row, text in layout.remarks.items())
    own = settled(field.label, field.heading.scale)
    beside = [settled(text, scale_in(text)) for text in layout.texts(RateRole.CURRENCY)]
    return np.maximum(own if own > 1 else max(stated, default=1.0), beside)


def price_factors(layout: RateLayout, field: RateColumn) -> Floats:
    """Return what turns each amount into the price of one insertion. A scale said twice counts once."""
    factors, scales = np.ones(len(layout.rows)), stated_scales(layout, field)
    for row, texts in enumerate(answered(layout, field)):
        meanings = [layout.meant[text] for text in texts]
        scale = max([scales[row], *(_NAMED[meant] for meant in meanings if meant in _NAMED)])
        factors[row] = (
            prod(factor_of(meant) for meant in meanings if meant not in _NAMED) * scale / scales[row]
        )
    for role, base in ((RateRole.MULTIPLIER, 1), (RateRole.INDEX, 100), (RateRole.TENTHS, 10)):
        for column in layout.having(role):
            bases = [1 if "%" in text else base for text in column.texts]
            factors *= np.nan_to_num(column.amounts / bases, nan=1)
    return factors


def is_small(
    layout: RateLayout, fields: Sequence[RateColumn], rows: Sequence[int] | slice = slice(None)
) -> bool:
    """Whether figures are low enough to be in thousands, or for a millimetre or a second."""
    amounts = np.concatenate([(field.amounts * stated_scales(layout, field))[rows] for field in fields])
    return bool(np.any(amounts > 0) and np.median(amounts[amounts > 0]) < _SMALL_PRICE)


def means(label: str, texts: Iterable[str], meant: str) -> Resolution:
    """Make the answer that gives words a meaning."""
    return Resolution(label, {"texts": dict.fromkeys(texts, meant)})


def readings(
    texts: Sequence[str], nothing: str, *, are_small: bool = False, times: int = 1
) -> Iterator[Resolution]:
    """Offer what words may do to a price, `nothing` first. Beside small figures, they may do anything."""
    yield means(nothing, texts, UNUSED)
    if counts := {text: count for text in texts if (count := max(times, possible_count(text))) > 1}:
        divided = {text: f"/ {count}" for text, count in counts.items()}
        yield Resolution("It is for them all: divide it", {"texts": divided})
    scaled, measured = list(filter(may_scale, texts)), list(filter(is_per_measure, texts))
    unknown = texts if are_small and not (counts or scaled or measured) else []
    likely = {1e3, 1e6, *map(likely_scale, scaled)} if scaled or unknown else set()
    yield from (means(f"It is in {n}", scaled or unknown, n) for n, size in _SCALES.items() if size in likely)
    # A thousand of something, as in "tisíc zobrazení", may be what the price buys.
    if counted := unknown or [text for text in scaled if likely_scale(text) == 1e3 and " " in text]:
        yield means("It is a cost per thousand (CPM)", counted, "per thousand")
    for size in _USUAL_SIZES if measured or unknown else ():
        yield means(f"An insertion is {size} times that", (measured or unknown)[:1], f"x {size}")
