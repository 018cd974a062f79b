"""What a rate card's column holds, going by its heading."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache
from unicodedata import normalize

from mediaplanner.domain.price_basis import is_per_insertion, without_basis
from mediaplanner.domain.sheet_mapping import UNUSED
from mediaplanner.importers.money import currency_in, split_currency


class RateRole(StrEnum):
    """What a column holds, with its caption. A TOTAL is the cost of a row's QUANTITY of insertions."""

    caption: str

    def __new__(cls, value: str, caption: str = "") -> "RateRole":
        role = str.__new__(cls, value)
        role._value_, role.caption = value, caption
        return role

    NAME = "vehicle", "Vehicle"
    PRICE = "price", "Price"
    NET = "net", "Net price"
    UNIT = "unit", "Unit"
    DAY = "day", "Day or edition"
    NEGOTIATED = "discount", "Discount in %"
    AMOUNT_OFF = "discount_amount", "Discount in money"
    VOLUME = "volume", "Volume discount"
    COMMISSION = "commission", "Commission"
    SURCHARGE = "surcharge", "Surcharge in %"
    MULTIPLIER = "multiplier", "Multiplies the price"
    INDEX = "index", "Index of the price"
    TENTHS = "tenths", "Tenths of the price paid"
    QUANTITY = "quantity", "Insertions"
    TOTAL = "total", "Line total"
    NET_TOTAL = "net_total", "Net line total"
    CURRENCY = "currency", "Currency"
    GROUP = "group", "Group"
    INTERVAL = "interval", "Interval"
    TABLE = "table", "Starts another table"
    NOT_A_PRICE = UNUSED, "Not used"


_TIMES = re.compile(
    r"(?i)(?:\b(?:from|at|for|ab) )?\b(\d{1,3})(?: ?[x×]? ?(?:-|–|to) ?\d{1,3})? ?"
    r"(?:[x×](?!\s?\d)\+?|\+ ?x?|or more|times|(?=insertions?\b|issues\b))(?: ?(?:insertions?|issues))?"
    r"|\b(?:from|ab) (\d{1,3})\b|^[x×] ?(\d{1,3})$|^(\d\d?) ?[-–] ?\d\d?$"
)
_YEAR = re.compile(r"\b(?:19[6-9]|20\d)\d\b")
_CLOCK = r"(?:[01]?\d|2[0-9])[0-5][05]"
# Hours such as 1800-2000 are matched whole, so that neither end is taken for a year. 2025-2030 is years.
_HOURS_OR_YEAR = re.compile(
    rf"(?i)(?P<hours>\b(?!20[1-9]\d\D+20\d\d){_CLOCK} ?(?:[-–—]|to|bis) ?{_CLOCK}(?!\d)"
    rf"|\b{_CLOCK} ?(?:hrs|uhr)\b)"
    rf"|(?P<year>{_YEAR.pattern})"
)
_THOUSANDS = re.compile(
    r"(?i)(?<![\d.,])['’]?000s?\b|(\bin |\()thousands\b|(?<=[$€£(]) ?k\b"
    r"|\b[kt](?=[$€£]|(eur|usd|gbp|chf)\b)|\btsd\b"
)
_MILLIONS = re.compile(
    r"(?i)(\bin |\()millions\b|(?<=[$€£]) ?m[mn]?\b|\bm(?=[$€£]|(eur|usd|gbp|chf)\b)|\bmio\b"
)
_SCALES = {
    _THOUSANDS: 1e3,
    re.compile("(?<![十百千])万[円元]"): 1e4,
    re.compile(r"(?i)\b(in )?(lakh|lac)s?\b"): 1e5,
    _MILLIONS: 1e6,
    re.compile(r"(?i)\b(in )?crores?\b"): 1e7,
}
# The foot of a fraction, as in "1/2 S.", is no length, and nor is the "s" of "s/w" a second.
_SECONDS = re.compile(
    r"(?i)(?!(?<=\d/)\d\D)(\d+)[ -]?(?:s(?!/\w\b)|secs?|seconds?|[\"”]|′′)(?!\w)|(?<!\w):(\d\d)\b"
)
COLOUR = re.compile(r"(?i)\b(colou?r|mono|[24]/?c|b[/&]w)\b")
SIZE = re.compile(
    r"(?i)\b(page|pg|spread|dps|cover|[io][fb]c|half|[1-3][/⁄][1-8]|spot|banner|seite|pagina|\d+ seconds)\b"
    rf"|{COLOUR.pattern.removeprefix('(?i)')}"
)
PRICE_WORDS = (
    r"prices?|costs?|rates?|tariffs?|tarie?fs?|\w*preis|\w*prijs|prix|precio|prezzo|gross|nett?o?|brutt?o"
    r"|fees?|amount|betrag|pris|cena"
)
# Any other first part of a compound, as in "Zeilenpreis", says what the price is for.
_COMPOUND = re.compile(
    r"(?i)\b(?!listen|anzeigen|grund|basis|einzel|seiten|spot|standard|advertentie|pagina)"
    r"([^\W\d_]{3,}?)s?(?=(?:preis|prijs)\b)"
)
_NOT_THE_UNIT = re.compile(
    r"(?i)\b(?:(?:after|before|less|net of|ex|excl|incl)\.? (?:vat|discounts?|(?:agency )?commission)"
    rf"|{PRICE_WORDS}|per|for|of|a|in|list|card|open|unit|insertion|ad|media|negotiated|discounted)\b|[()\[\]*]"
)
TERM_WORDS = re.compile(r"(?i)discounts?|disc\b|rebate|rabatt|korting|remise|commission|provision")
TITLE = r"vehicle|title|programme|program|show|publication|magazine|newspaper|station|site|titel|titre"
_UNLESS_A_PRICE = r"^(?!.*\b(price|cost|net|gross|after|before|negotiated rate)\b).*"
AUDIENCES = r"audience|readers(hip)?|viewers|listeners|views|visitors|impressions|reach|ratings?"
OTHER_FIGURES = (
    rf"rate base|total|change|cover price|(vat|exchange) rate|circulation|copies|{AUDIENCES}"
    r"|index|id|date|^year|abc|code|width|height|phone|tel|issn|deadline|auflage|oplage|tirage|^(no|nr|ref)"
)

# The first pattern that is found in a heading decides.
_ROLES = {
    RateRole.NAME: rf"^((media |tv )?({TITLE})s?( name| title)?|name|naam|nom)$",
    RateRole.COMMISSION: rf"{_UNLESS_A_PRICE}(commission|provision)",
    RateRole.QUANTITY: r"^((no\.?|number|#) (of )?|min\w*\.? )?(insertions|ads|spots)$"
    r"|^(qty|quantity|anzahl)$",
    RateRole.NOT_A_PRICE: rf"\b({OTHER_FIGURES})\b",
    RateRole.VOLUME: r"\b(volume|frequency|series|quantity) (discount|rebate)|^volume$|staffel",
    RateRole.NEGOTIATED: rf"{_UNLESS_A_PRICE}\b(discounts?|disc|rebate|negotiated|rabatt|korting|remise)\b",
    RateRole.CURRENCY: r"^(currency|ccy|währung|valuta|devise)$",
    RateRole.UNIT: r"^((ad |advert |spot |page )?(unit|size|format|length|duration|position)s?|formaat)$",
    RateRole.INTERVAL: (
        r"^((publi\w+ |issue )?(interval|frequency|periodicity)|published|issues " r"(per|a) year)$"
    ),
    RateRole.GROUP: r"^((media |vehicle )?(group|category|genre|sector|type)|medium)$",
    RateRole.DAY: r"^(days?|daypart|slot|edition)$",
    RateRole.PRICE: rf"\b({PRICE_WORDS})\b",
}


@dataclass(frozen=True)
class RateHeading:
    """What a column's heading says.

    A price or discount holds from `times` insertions, which it states if it `is_counted`. `scale` is that of
    "$000" or "£m".

    `is_sized` says that `unit` is a known kind of space or time. A net price is after commission too; one
    that is only discounted is not. `is_given` says that the planner chose the role.
    """

    text: str
    role: RateRole | None
    unit: str
    is_sized: bool
    year: int
    times: int
    is_counted: bool
    scale: float
    is_discounted: bool
    is_net: bool
    currency: str
    is_given: bool = False
    is_total: bool = False


@lru_cache(4096)
def read_heading(text: str) -> RateHeading:
    """Propose a column's role, unit, year and volume from its heading."""
    spaced = " ".join(re.sub(r"(?<=[a-z])(?=[A-Z][a-z])|_", " ", normalize("NFKC", text)).split())
    spaced = _COMPOUND.sub(r"\1 ", spaced)
    times = _TIMES.search(spaced) or _TIMES.search(TERM_WORDS.sub("", spaced).replace("(%)", "").strip(" ()"))
    unit, currency = _unit_in(spaced), currency_in(spaced) or currency_in(_unscaled(spaced))
    plain = " ".join(re.sub(r"[()\[\]%*]|[.:]$", " ", _TIMES.sub("", spaced)).casefold().split())
    role = next((role for role, pattern in _ROLES.items() if re.search(pattern, plain)), None)
    if not is_per_insertion(text):
        role = RateRole.NOT_A_PRICE
    is_sized = bool(SIZE.search(unit))
    if role is RateRole.NEGOTIATED and (times or currency):
        role = RateRole.VOLUME if times else RateRole.PRICE if "negotiated" in plain else RateRole.AMOUNT_OFF
    if role is None and (times or currency or is_sized):
        role = RateRole.PRICE
    is_net = bool(re.search(r"\bnett?o?\b|(after|less) (agency )?commission", plain))
    return RateHeading(
        " ".join(text.split()),
        role,
        unit,
        is_sized,
        year=max((int(year) for _, year in _HOURS_OR_YEAR.findall(spaced) if year), default=0),
        times=int(next(filter(None, times.groups()))) if times else 1,
        is_counted=bool(times),
        scale=scale_in(spaced),
        is_discounted=is_net or bool(re.search(r"negotiated|discounted|(after|less) discount", plain)),
        is_net=is_net,
        currency=currency,
    )


def with_role(heading: RateHeading, role: RateRole, *, is_given: bool = False) -> RateHeading:
    """Give a heading another role. Prices of all kinds become PRICE, with the flags that tell them apart."""
    if role in (RateRole.NET, RateRole.NET_TOTAL):
        heading = replace(heading, is_net=True, is_discounted=True)
    elif role in (RateRole.PRICE, RateRole.TOTAL) and is_given and heading.is_net:
        heading = replace(heading, is_net=False, is_discounted=False)
    is_total = role in (RateRole.TOTAL, RateRole.NET_TOTAL)
    is_price = is_total or role is RateRole.NET
    unit = "" if is_total and not heading.is_sized else heading.unit
    return replace(
        heading, role=RateRole.PRICE if is_price else role, unit=unit, is_given=is_given, is_total=is_total
    )


@lru_cache(4096)
def scale_in(text: str) -> float:
    """Return what "£000", "$k" or "in millions" multiplies a price by. "Per 000" is a basis, and no scale."""
    text = without_basis(text)
    return next((scale for pattern, scale in _SCALES.items() if pattern.search(text)), 1.0)


def lone_count(text: str) -> int:
    """Return the 3 of "3 ti" or "Ab 3 Anzeigen": a text's only figure, if it is a small whole one. Else 0."""
    return int(found[1]) if (found := re.fullmatch(r"\D*(\d\d?)[^\d%]*", text)) else 0


def seconds_in(unit: str) -> int:
    """Return the 10 of the unit "10 seconds", or else 0."""
    return int(found[1]) if (found := re.fullmatch(r"(\d+) seconds", unit)) else 0


def names_money(heading: RateHeading) -> bool:
    """Whether a heading has a word for a price or a currency, and not only a size or a colour."""
    return bool(heading.currency or re.search(rf"(?i)(?:{PRICE_WORDS})\b", heading.text))


def is_year(text: str) -> bool:
    return bool(_YEAR.fullmatch(text))


@lru_cache(4096)
def unit_name(text: str) -> str:
    """Spell a unit one way, so that a plan finds it on next year's card: "PAGE" is "Page". DPS stays."""
    words = (word.lower() if len(word) > 3 and word.isalpha() else word for word in text.split())
    unit = _SECONDS.sub(lambda found: f"{int(found[1] or found[2])} seconds", " ".join(words)).strip(
        " ,.:;-–/"
    )
    return unit[:1].upper() + unit[1:]


def _unit_in(heading: str) -> str:
    """Find the thing sold in a heading: "30 seconds" in "Cost per 30s 2015 (USD)"."""
    return unit_name(_NOT_THE_UNIT.sub(" ", split_currency(_unscaled(heading))[1]))


def _unscaled(heading: str) -> str:
    """Take the basis, the volume, the year and the scale out of a heading."""
    heading = _HOURS_OR_YEAR.sub(lambda found: found["hours"] or " ", without_basis(heading))
    for pattern in (_TIMES, *_SCALES):
        heading = pattern.sub(" ", heading)
    return heading
