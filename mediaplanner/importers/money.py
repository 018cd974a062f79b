"""Currencies and amounts as suppliers write them."""

import re
from collections import Counter
from dataclasses import replace
from functools import cache
from unicodedata import category
from unicodedata import name as letter_name

from babel.core import Locale, get_global
from babel.numbers import get_currency_name, get_currency_precision, get_territory_currencies
from babel.units import format_unit

from mediaplanner.domain.currencies import currency_codes, currency_words, is_currency
from mediaplanner.domain.languages import languages
from mediaplanner.domain.numerals import scan_numeral
from mediaplanner.domain.price_basis import without_basis
from mediaplanner.importers.locales import currency_names, measure_words
from mediaplanner.importers.sheets import CodedColumn, ParsedNumbers, parse_numbers

_SIGNS = {"USD": "$", "US$": "$", "EUR": "€", "GBP": "£", "JPY": "¥", "INR": "₹"}
_TOKEN = re.compile(r"\b[A-Z]{1,2}\$|[^\W\d_]+|[^\w\s]")
_PHRASES = [re.compile(rf"\b(?=([^\W\d]+(?:[ -][^\W\d]+){{{more}}}))") for more in (3, 2, 1)]
_WORD = re.compile(r"[^\W\d_]+")
SCALES_BEFORE = {"t": 1e3, "k": 1e3, "m": 1e6, "千": 1e3, "천": 1e3, "万": 1e4, "만": 1e4}
_SCALE_BEFORE = re.compile("^([tkmTKM]|.*[千万천만])")
_LONGEST_NOTE = 500
_LEAD = re.compile(r"(\d|\bin|\() ?$")
_ENDS_OR_FIGURE = re.compile(r"\W*(\d|$)|\)")
PER = re.compile(r"(?i)\.? ?(?:/ ?| (?:per|pro|je|par|por) )([^()]+)")
_TAX_ON_TOP = re.compile(
    r"(?i)\s*\(?(?:(?:\+|plus|ex|excl|zzgl)\.? ?(?:\d\d? ?% ?)?"
    r"(?:vat|gst|tax|mwst|ust|btw|iva|tva)\.?|ht)\)?$"
)
_MAY_BE_AMOUNT = re.compile(r"^\W*(?:[^\W\d]{2,12}\W*|[A-Z]\$ ?|R\s?)?\d")
_DECORATION = re.compile(r"(?<=\d)[.,:/][-–—]+|[*†‡¹²³⁴⁵⁶⁷⁸⁹]+$")
# The rand's sign, before a figure that is no part of a name such as R1 or R101.
_RAND = re.compile(r"^R(?=\s\d\d|\s?\d+(?:[\s,.]\d{3}|[.,]\d\d))")
FIGURE = re.compile(r"\d(?:(?:[\d.,'’]|\s(?=\d{3}\b))*\d)?")
_WORDED = re.compile(rf"(\D{{0,6}}?)({FIGURE.pattern})(\D*)")


def split_currency(text: str) -> tuple[str, str]:
    """Return the first currency in a text, as its sign if it has a familiar one, and the text without it.

    A code that is also a word, as ALL and TOP are, counts only at the end or beside a figure.
    Any other also counts before what it buys, as in "Rs/sq cm".
    Among other words, "ft" in small letters is a length.
    """
    if _RAND.match(text):
        return "R", text[1:]
    for phrase in (found for pattern in _PHRASES for found in pattern.finditer(text, 0, _LONGEST_NOTE)):
        if iso := currency_names().get(phrase[1].casefold().replace("-", " ")):
            earlier, before = split_currency(text[: phrase.start()])
            return earlier or _SIGNS.get(iso, iso), before + split_currency(text[phrase.end(1) :])[1]
    currency, codes = "", currency_codes()
    for token in reversed(list(_TOKEN.finditer(text))):
        word, before, after = token[0], text[: token.start()], text[token.end() :]
        code = word.upper()
        is_word = code in codes and (word.isupper() or code in _SIGNS or code == "CHF")
        lead = _LEAD.search(before, max(len(before) - 4, 0))
        is_led = bool(lead)
        is_placed = (is_word or lead) and (_ENDS_OR_FIGURE.match(after) or (lead and lead[1] != "("))
        if _names_what_is_bought(after) and (is_currency(word) or (lead and not is_word)):
            is_placed = is_led = True
        if category(word[-1]) == "Sc" or (is_word and (is_placed or code in _SIGNS)):
            currency, text = _SIGNS.get(code, code), before + after
        elif is_placed and is_led and (iso := currency_words().get(word.casefold())):
            if word.islower() and is_length(word) and re.search(r"[^\W\d]", before + after):
                continue
            currency, text = _SIGNS.get(iso, word), before + after.removeprefix(".")
    return currency, text


def _names_what_is_bought(text: str) -> bool:
    """Whether a text begins like "/sq cm" or " per spot", and not like the rest of "Fr/Sa"."""
    if not (found := PER.match(text)):
        return False
    is_measure = not set(_WORD.findall(found[1].casefold())).isdisjoint(measure_words())
    return is_measure or found[1][0].islower() or "/" not in text[: found.start(1)]


def is_length(word: str) -> bool:
    """Whether a word is also the symbol of a length, as the forint's "Ft" is of the foot."""
    return word.casefold() in _length_symbols()


@cache
def _length_symbols() -> frozenset[str]:
    units = (f"length-{unit}" for unit in ("millimeter", "centimeter", "meter", "inch", "foot", "yard"))
    return frozenset(format_unit(2, unit, "short", locale="en").split()[-1] for unit in units)


def currency_in(text: str) -> str:
    return split_currency(text)[0]


def split_local_currency(text: str) -> tuple[str, str]:
    """Split off a country's own word for its money, even cut short or after a scale, as in "tkr"."""
    for token in _WORD.finditer(text, 0, _LONGEST_NOTE):
        for word in (token[0], _SCALE_BEFORE.sub("", token[0])):
            for own, sign in local_words().items():
                is_form = (
                    len(own) > 4 and len(word) > 2 and own[:-1].startswith(word.casefold()[: len(own) - 1])
                )
                if word == own or is_form:
                    return sign, text[: token.start()] + text[token.end() :].removeprefix(".")
    return "", text


@cache
def local_words() -> dict[str, str]:
    """Map the signs that are words, and the names in other scripts than Latin, to the currencies' signs."""
    words: dict[str, str] = {}
    for locale in map(Locale.parse, (*languages(), "ja", "ko", "th")):
        territory = locale.territory or get_global("likely_subtags")[locale.language].rpartition("_")[2]
        for code in get_territory_currencies(territory):
            sign, name = (
                locale.currency_symbols.get(code, code),
                get_currency_name(code, 1, locale).split()[-1],
            )
            spellings = (sign.rstrip("."), "" if "LATIN" in letter_name(name[0], "") else name)
            words |= {
                word: _SIGNS.get(code, sign) for word in spellings if _WORD.fullmatch(word) and code != "EUR"
            }
    return words


def same_currency(one: str, other: str) -> bool:
    """Whether two signs, codes or words can be one currency, as "$" and "CAD" or "kr" and "SEK" can."""
    firm = [sign for sign in (one, other) if sign in currency_codes() or sign in _SIGNS.values()]
    if one == other or len(firm) < 2:
        return one == other or not {"€", "£"} & set(firm)
    shared = {one, other} & {"$", "¥"}
    return bool(shared) and not {"€", "£", "CHF"} & {one, other}


def parse_amounts(cells: CodedColumn, decimal: str | None = None) -> ParsedNumbers:
    """Read a column of money, whatever its currency, with or without "+ VAT", "CPM" or a dash for cents."""
    texts = cells.texts
    if any(map(_RAND.match, texts)):
        texts = tuple(re.sub(r"^R\s?(?=\d)", "", text) for text in texts)
    return parse_numbers(replace(cells, texts=tuple(map(_bare, texts))), decimal=decimal, money=True)


def split_words(text: str) -> tuple[str, str]:
    """Split a cell such as "120.000 TL" into its one figure and the words round it. Else both are empty."""
    found = _WORDED.fullmatch(text)
    return (found[2], " ".join(f"{found[1]} {found[3]}".split())) if found else ("", "")


def shared_wording(cells: CodedColumn) -> str:
    """Find the words that most of a column's figures have, and that keep them from being read as money.

    A short figure after a word, as in "Rai 2", is part of a name. So is one joined to it: "Radio105".
    """
    wordings, figures = Counter[str](), int(cells.counts[len(cells.texts) :].sum())
    for text, count in zip(cells.texts, cells.counts.tolist(), strict=False):
        figure, words = split_words(text)
        figures += count * bool(figure)
        is_name = len(figure) <= 2 or re.match(r"[^\W\d]{4,}\d", text)
        is_amount = not is_name or text.startswith(figure) or currency_in(words)
        if words and is_amount and not re.search(r"[%#]", words) and not scan_numeral(_bare(text)):
            wordings[words] += count
    return next((words for words, count in wordings.items() if count > max(1, figures / 2)), "")


def without_wording(cells: CodedColumn, wording: str) -> CodedColumn:
    """Leave only the figure in each cell that has these words."""
    if not wording:
        return cells
    parts = zip(cells.texts, map(split_words, cells.texts), strict=True)
    return replace(
        cells, texts=tuple(figure if words == wording else text for text, (figure, words) in parts)
    )


def has_three_decimals(currency: str) -> bool:
    """Whether a currency is counted in thousandths, as dinars are, so that 950.000 may be 950."""
    return currency in currency_codes() and get_currency_precision(currency) == 3


def _bare(text: str) -> str:
    if text.isdecimal() or not _MAY_BE_AMOUNT.search(text) or scan_numeral(text):
        return text
    amount = split_currency(_DECORATION.sub("", _TAX_ON_TOP.sub("", text)))[1].strip()
    return without_basis(amount) or text
