"""Telling words that may qualify a price from those that cannot.

Nothing here decides what the words mean. They become a question, so a false alarm costs one click.
"""

import re
from functools import lru_cache
from itertools import pairwise

from mediaplanner.domain.currencies import currency_words, is_currency
from mediaplanner.importers.locales import measure_words, month_number, scale_words
from mediaplanner.importers.money import SCALES_BEFORE, currency_in, local_words, split_currency
from mediaplanner.importers.rates.headings import (
    COLOUR,
    OTHER_FIGURES,
    PRICE_WORDS,
    SIZE,
    TERM_WORDS,
    scale_in,
    unit_name,
)

FOOTNOTE_MARK = re.compile(r"[*†‡¹²³⁴⁵⁶⁷⁸⁹]")
_TAX = (
    r"(?:vat|gst|hst|(?:sales )?tax(?:es)?|mwst|ust|mehrwertsteuer|btw|iva|tva|moms"
    r"|mva|alv|kdv|dph|pdv|áfa|ндс)"
)
_RATE = r"(?:[\d.,]+ ?% ?)?"
# What is so of every card that says nothing: tax comes on top, and a price is for one insertion.
_USUAL = re.compile(
    rf"(?i)(?:\+|\b(?:plus|ex|excl\w*|exkl\w*|subject to|before|net of|without|not include|zzgl|zuzüglich"
    rf"|hors|más|sin))\W*(?:of |the |der )?(?:gesetzl\S+ )?{_RATE}{_TAX}\b(?: at| of)?\W*{_RATE}"
    r"|(?:\b(?:per|pro|je|par|por) |/ ?)(?:single )?"
    r"(?:insertion|issue|ad|advert\w*|spot|page|unit|edition|anzeige|ausgabe|parution"
    r"|full page|(?!1\D)\d+ ?(?:s|secs?|seconds?))\b"
    r"|\bsubject to (?:change|availability)\b"
)
_THOUSANDS = re.compile(
    r"(?i)[x×*] ?1[.,' ]?000|\b(?:in|en) 1[.,' ]?000|\b(?:thousand|milli[eo]r|mil+es\b|migliaia"
    r"|million|hundreds|cents\b|pence\b)|\(m\)|тыс|千|万"
)
_PER_MEASURE = re.compile(r"(?i)(?:\b(?:per|pro|je|par|por) |/ ?)[^\W\d]|(?<![\d ]) ?\b[cm]m\b")
_LAST_WORD = re.compile(r"(?i)(?:(\d[\d.,]*) ?-?)?(?<![^\W\d_])([^\W\d_]{2,}?)(?:s?preise?|prijs)?\W*$")
# Single column centimetres and inches, and square centimetres.
_COLUMN_SPACE = re.compile(r"(?i)p?(?:s?ccm?|sqcm)|p?sci|pci")
_PERIODIC = re.compile(r"(?i)\b(dai|week|month|year|quarter)ly\W*$")
_PROPER_NAME = re.compile(r"[A-Z][a-z]+( [A-Z][a-z]+)+")
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u4e00-\u9fff"  # Thai, Japanese and Chinese.
_DIMENSION = re.compile(r"(?i)\d[\d.,]*(?: ?[x×] ?\d[\d.,]*)* ?(?:[cm]m|px)\b")
_DATED = re.compile(r"\d\d?[./-]\d\d?[./-]\d+|\b\d\d?(?:st|nd|rd|th|er|\.)? (?:de )?(?P<word>[^\W\d]{3,})")
_NO_FIGURE = re.compile(r"\b(19|20)\d\d([/-]\d+)*\b|[+(0]\d[\d ()/-]{7,}")  # A year or a telephone number.
_POSTCODE = re.compile(r"\b[A-Z]{2,3} \d{4,5}\b|, \d{5} [A-Z]|\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b")
BEARS_ON_PRICE = re.compile(rf"{TERM_WORDS.pattern}|surcharge|loading|season|length|format")
_COUNTED = re.compile(r"(?<![\d/.,])\b([2-9]|1[0-2]) ([^\W\d_]{3,})")
_QUALIFIER = re.compile(
    rf"(?i)%|\b(?:per ?cent|per|pro|je|par|por|{_TAX}|ttc|in[ck]l\w*|surcharges?|premiums?|loadings?|extra"
    r"|supplements?|\w*(?:zu|auf)schl[aä]ge?|discount\w*|\w*rabatt\w*|commission\w*"
    r"|free|half (?:price|of)|double"
    r"|packages?|paket|bundles?|series|combined|joint|together|minimum|annual|yearly|campaign|tenancy"
    r"|regional|only|expired?|superseded|withdrawn|discontinued|cancell?ed|closed|ceased|sold out|old"
    r"|previous|last year|do not use|estimated?|indicative|provisional)\b"
    r"|税|/ ?(?:(?:col\w*\.? ?)?[cm]m|inch|line|word|sec|day|week|wk|month|mo|year)"
)
_SEVERAL = re.compile(
    r"(?i)(?<![\d/.,])(?P<before>[2-9]|[1-9]\d)[ -]?(?:[x×](?! ?\d\d)|(?:consecutive )?"
    r"(?:insertions?|issues?|ads|spots|weeks?|months?|times|ausgaben|anzeigen|parutions)\b)"
    r"|(?<![\d ]) ?[x×] ?(?P<after>[2-9]|1\d)$"
)
_MONEY_WORDS = re.compile(r"(?i)\b(prices?|rates?|costs?|amounts?|figures|preise?|tarifs?|prix)\b")
_FILLERS = re.compile(
    r"(?i)all|alle|are|is|in|of|at|for|to|shown|given|quoted|gross|nett?|prices?|rates?|costs?|preise|figures"
    r"|eur(os?)?|gbp|usd|chf|sterling|pounds|dollars"
)
_OTHER_SUBJECTS = re.compile(
    rf"(?i)@|www\.|©|\b(rate ?card|price ?list|preisliste|media ?(kit|pack|daten)"
    r"|advertising rates|rates 20\d\d"
    rf"|valid|effective|gültig|source|prepared|contact|artwork|conditions|simulated|cpm|{OTHER_FIGURES})\b"
)
_SENTENCE_END = re.compile(r"[;!?•|。\n]|\.\s+(?=[A-ZÀ-ÞА-Я]|[\d.,]+ ?%)")
_PLAIN_WORDS = re.compile(
    r"(?i)\b(?:full|whole|single|one|standard|basic|base|basis|national|ro[pbms]|run|paper|display|print|tv|radio"
    r"|advert\w*|space|airtime|issue|current|new|published|official|total|line|the|and|each|amount|value"
    r"|average|avg|casual|flat|fixed|takeover|(?:non\W)?bleed|horizontal|vertical|portrait|landscape"
    r"|ht|pro|je|par|de|en|agency|agreed|our|your|client|off|pct|percent)\b|[\W\d_]"
)


def may_scale(text: str) -> bool:
    """Whether words may say that figures are in thousands or the like."""
    return likely_scale(text) > 1


def likely_scale(text: str) -> float:
    """Return the thousand, the million or the like that words may stand for, or else 1."""
    is_name = _PROPER_NAME.fullmatch(text) and text.split()[-1].casefold() not in currency_words()
    words = re.findall(r"[^\W\d_]{3,}", text.casefold())
    scales = [scale_words().get(word, 1.0) for word in words if not is_name]
    joined = re.findall(r"[^\W\d_]{3,}|[^\W\da-z_]{2}", text.casefold())
    scales += [SCALES_BEFORE.get(word[0], 1.0) for word in joined if word[1:] in local_words()]
    return max(scale_in(text), *scales, 1e4 if "万" in text else 1e3 if _THOUSANDS.search(text) else 1.0)


def is_per_measure(text: str) -> bool:
    """Whether words may make a price that of a millimetre, a second or the like."""
    rest = _USUAL.sub(" ", re.sub(r"(?i)\b\w/\w\b", " ", text))
    return bool(_PER_MEASURE.search(rest)) or ends_in_measure(rest)


def ends_in_measure(text: str) -> bool:
    """Whether words end in one millimetre, second, week or the like, as "Sekundenpreis (€)" does."""
    end = text[-60:]
    if not re.search(r"\d", end) and not any(map(_has_measure_last, re.findall(r"[^\W_]+", end))):
        return False  # Free text has many sentences but few words, so each word is looked at once.
    return _has_measure_last(unit_name(re.sub(r"\b20\d\d\b", "", split_currency(end)[1])))


@lru_cache(4096)
def _has_measure_last(text: str) -> bool:
    found = _LAST_WORD.search(text)
    is_one = (
        found
        and found[1] in (None, "1")
        and (found[2].casefold() in measure_words() or _COLUMN_SPACE.fullmatch(found[2]))
    )
    return bool(is_one or _PERIODIC.search(text))


def possible_count(text: str) -> int:
    """Return the number of a series, or of things that are not known, as in "3 plaatsingen". Else 0."""
    counted = _COUNTED.finditer(unit_name(text))
    unknown = (int(found[1]) for found in counted if not (is_plain(found[0]) or is_plain(found[0][:-1])))
    return count_in(text) or next(unknown, 0)


def is_space(unit: str) -> bool:
    """Whether words name a size or a length and no more. A colour is neither, and brackets may add a term."""
    asides = re.findall(r"\(([^()]*)\)", unit)
    is_sized = SIZE.search(COLOUR.sub("", unit)) and all(is_plain(_DIMENSION.sub("", a)) for a in asides)
    return bool(is_sized and not possible_count(unit)) or is_plain(unit)


def count_in(text: str) -> int:
    """Return the 3 of "3 insertions" or "Page x 3", or else 0."""
    return int(found["before"] or found["after"]) if (found := _SEVERAL.search(text)) else 0


def qualifies(text: str, *, has_amounts: bool = False) -> bool:
    """Whether words may make a price other than it looks. With `has_amounts`, any sum of money does."""
    text = _USUAL.sub(" ", text)
    if re.search(rf"(?i)\b({OTHER_FIGURES})\b", text) and not _MONEY_WORDS.search(text):
        return False
    is_money = has_amounts and re.search(r"\d", re.sub(r"\b20\d\d\b", "", text)) and currency_in(text)
    return bool(is_money or may_scale(text) or count_in(text) or _QUALIFIER.search(text))


def has_figure(text: str) -> bool:
    """Whether a line has a percentage, or a figure that is no date and on no subject such as circulation."""
    text = _USUAL.sub(" ", text)
    rest = _DATED.sub(lambda day: day[0] if day["word"] and not month_number(day["word"]) else " ", text)
    rest = _DIMENSION.sub(" ", _NO_FIGURE.sub(" ", rest))
    is_explained = has_other_subject(text) and not BEARS_ON_PRICE.search(text.lower())
    return "%" in text or bool(re.search(r"\d[.,]?\d", rest) and not is_explained)


def is_sentence(text: str) -> bool:
    """Whether a line says more than a title does, and not on one of the subjects that leave prices alone."""
    rest, subjects = _OTHER_SUBJECTS.subn(" ", _USUAL.sub(" ", split_currency(text)[1]))
    words = re.findall(rf"[{_UNSPACED}]{{2}}|[^\W\d_{_UNSPACED}]{{2,}}", rest)
    unknown = [word for word in words if not (_PLAIN_WORDS.fullmatch(word) or _FILLERS.fullmatch(word))]
    if subjects:
        return bool(unknown and re.search(r"(?i)\b(prices?|rates?|costs?) (is|are) (for|based)", rest))
    is_term = re.search(r"\d[.,]\d|^\(.*\)$", rest)
    return len(unknown) > (0 if is_term else 1 if _MONEY_WORDS.search(text) or currency_in(text) else 3)


def sentences(text: str) -> list[str]:
    """Split a line into its sentences, keeping a phrase such as "excl. VAT" whole."""
    masked = _USUAL.sub(lambda usual: re.sub(r"\.(?=.*\w)", " ", usual[0]), text)
    ends = [0, *(end.end() for end in _SENTENCE_END.finditer(masked)), len(text)]
    return [own for start, stop in pairwise(ends) if (own := text[start:stop].strip(" ;•|\n"))]


def has_other_subject(text: str) -> bool:
    """Whether a line is on a subject that leaves prices alone, such as a source or a contact."""
    return bool(_OTHER_SUBJECTS.search(text))


def is_address(text: str) -> bool:
    """Whether a line is only names and numbers between commas, with a postcode and no word about prices."""
    is_named = text.count(", ") > 1 and all(word[0].isupper() for word in re.findall(r"[^\W\d]{4,}", text))
    if not (is_named and _POSTCODE.search(text)) or BEARS_ON_PRICE.search(text.lower()):
        return False
    return not (names_prices(text) or SIZE.search(text) or noted_currency(text) or qualifies(text))


def names_prices(text: str) -> bool:
    """Whether a line has a word for prices."""
    return bool(_MONEY_WORDS.search(text))


def noted_currency(line: str) -> str:
    """Find a line's currency wherever it stands: a code amid small letters, or a name beside "prices"."""
    codes = (word for word in re.findall(r"\b[A-Z]{3}\b", line) if is_currency(word) and not line.isupper())
    is_on_prices = names_prices(line) or re.search(rf"(?i)\b(?:{PRICE_WORDS})(?:[ae]?s|er|en)?\b", line)
    names = re.findall(r"\b[^\W\dA-Z]{4,}\b", line) if is_on_prices else []
    names = [word for word in names if word in currency_words()]
    return next(filter(None, map(currency_in, (line, *(f"1 {word}" for word in (*codes, *names))))), "")


def is_plain(words: str) -> bool:
    """Whether what is left of a heading, without its role, currency and year, adds nothing to it."""
    return not _PLAIN_WORDS.sub("", SIZE.sub("", _USUAL.sub(" ", words)))
