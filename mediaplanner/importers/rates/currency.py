"""The currency of a card's prices."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, combinations

from mediaplanner.domain.currencies import is_currency
from mediaplanner.domain.errors import InputError
from mediaplanner.domain.price_basis import is_per_insertion
from mediaplanner.domain.sheet_mapping import UNUSED
from mediaplanner.importers.locales import month_number
from mediaplanner.importers.money import (
    PER,
    currency_in,
    is_length,
    same_currency,
    split_local_currency,
    split_words,
)
from mediaplanner.importers.rates.factors import CURRENCY, means, words_with
from mediaplanner.importers.rates.headings import RateHeading, RateRole, read_heading
from mediaplanner.importers.rates.qualifiers import (
    ends_in_measure,
    has_other_subject,
    is_per_measure,
    is_plain,
    may_scale,
    names_prices,
    noted_currency,
    possible_count,
    qualifies,
)
from mediaplanner.importers.rates.table import NOTE, RateColumn, RateLayout
from mediaplanner.importers.review import Ambiguity, Cell
from mediaplanner.importers.sheets.grid import cell_name

# Where a currency is written: in brackets, or last after a mark or as a short word.
_IN_HEADING = re.compile(
    r"[(（\[]([^()（）\[\]]+)|[,，]([^,，]+)$|/([^\x00-\u024f]{1,3})$|\w ([A-Z][A-Za-z]{1,2})\.?$"
)
_IN_NOTE = re.compile(r"[(（:：][\d\s.,]*([^\W\d]{1,4})[.)）]*$")
_WORD = re.compile(r"[^\s\d!-/:-@\[-`：]+")
_SCALE_BEFORE = re.compile("^.*[千万萬천만]")
_LONGEST_WORD = 8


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
    local = [split_local_currency(text)[0] for text in (*(field.label for field in fields), *worded)]
    noted = _named_in([text for row, text in layout.remarks.items() if layout.given.get(row, NOTE) == NOTE])
    kept = {row: text for row, text in layout.set_aside.items() if not may_be_length(text)}
    answered = _named_in([text for _, text in sorted({**layout.remarks, **kept}.items())])
    beside = (split_words(text)[1].rstrip(".") for field in fields for text in field.cells.texts)
    short = (words for words in beside if words and is_currency(words))
    given = (word for word in possible_currencies(layout, fields) if layout.meant.get(word) == CURRENCY)
    scaled = (words for words in worded if may_scale(words) and layout.meant.get(words, UNUSED) != UNUSED)
    after_scale = (word for words in scaled for word in _unknown_words(words))  # As in "0,8 bin TL".
    found = chain(named, formats, local, noted, short, given, after_scale, answered)
    return next(filter(None, found), "") or _of_other_prices(layout, fields)


def may_be_length(line: str) -> bool:
    """Whether a line's only currency may be a length instead, as "Ft" may."""
    return is_length(noted_currency(line)) and not names_prices(line)


def _named_in(lines: Sequence[str]) -> Iterator[str]:
    joined = " ".join(lines)
    yield currency_in(joined)
    yield split_local_currency(joined)[0]
    yield from map(noted_currency, lines)


def _of_other_prices(layout: RateLayout, fields: Sequence[RateColumn]) -> str:
    """Find the one currency over other sizes or the gross price, which are no conversion of the prices."""

    def kind(heading: RateHeading) -> tuple[str, bool]:
        return heading.unit if heading.is_sized else "", heading.is_discounted

    taken = {kind(field.heading) for field in fields}
    others = (read_heading(field.label) for field in layout.fields if field not in fields)
    signs = {own.currency for own in others if own.role is RateRole.PRICE and kind(own) not in taken} - {""}
    return signs.pop() if len(signs) == 1 else ""


def ask_about_currency(layout: RateLayout, fields: Sequence[RateColumn]) -> Iterator[Ambiguity]:
    """Ask about unknown words that stand where a currency would, on a card that has no other."""
    places = {
        word: at for word, at in possible_currencies(layout, fields).items() if word not in layout.meant
    }
    if places and not currency_of(layout, fields):
        choices = [means(f'"{word}" is the currency', [word], CURRENCY) for word in places]
        cell = next(iter(places.values()))
        message = f'No currency is recognised. Is it "{next(iter(places))}", in {cell_name(*cell)}?'
        yield Ambiguity(message, (*choices, means("The card names none", places, UNUSED)), cells=(cell,))


def possible_currencies(layout: RateLayout, fields: Sequence[RateColumn]) -> dict[str, Cell]:
    """Find the unknown words set apart in a price's heading or in a note above the table."""
    asides: list[tuple[str, Cell]] = []
    for field in () if layout.titles_across else fields:
        cell = max(layout.header, default=0), field.position
        for found in _IN_HEADING.finditer(field.heading.text):
            if not (found[4] and field.heading.is_sized):
                aside = found[found.lastindex or 0]
                asides.append((PER.sub("", aside) if ends_in_measure(aside) else aside, cell))
    for row, text in {**layout.remarks, **layout.set_aside}.items():
        if row < layout.header.start and (last := _IN_NOTE.search(text)) and not has_other_subject(text):
            asides.append((last[1], (row, 0)))
    return {word: cell for aside, cell in asides for word in _unknown_words(aside)}


def _unknown_words(aside: str) -> list[str]:
    """List the short words of a brief aside that are no scale, size, measure, count, month or term."""
    words = [_SCALE_BEFORE.sub("", word) for word in _WORD.findall(aside)]
    words = [word for word in words if read_heading(word).unit and not may_scale(f"({word})")]
    is_explained = is_plain(aside) or is_per_measure(aside) or possible_count(aside)
    if len(words) > 2 or is_explained or not is_per_insertion(aside):
        return []
    unknown = (word for word in words if not (is_plain(word) or qualifies(word) or month_number(word)))
    return [word for word in unknown if len(word) <= _LONGEST_WORD and word.lower() != "x"]
