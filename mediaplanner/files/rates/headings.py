"""What a rate card's column holds, going by its heading."""

import re
from dataclasses import dataclass
from enum import Enum, auto


class Role(Enum):
    NAME = auto()
    UNIT = auto()
    DAY = auto()
    GROUP = auto()
    INTERVAL = auto()
    CURRENCY = auto()
    COMMISSION = auto()
    VOLUME = auto()
    NEGOTIATED = auto()
    PRICE = auto()
    NOT_A_PRICE = auto()


_SIGNS = {"USD": "$", "US$": "$", "EUR": "€", "EURO": "€", "EUROS": "€", "GBP": "£", "JPY": "¥", "INR": "₹"}
_CURRENCY = re.compile(
    r"(?:\b(?:US|AU|CA|NZ|HK|[ACRS]))?\$|[€£¥₹₩₽₺₪฿]|(?<![a-z])(?:USD|EUR(?:OS?)?|GBP|CHF|CAD|AUD|NZD|JPY|CNY"
    r"|INR|SEK|NOK|DKK|PLN|CZK|HUF|BRL|MXN|ZAR|SGD|HKD|AED|kr|zł|Kč)(?![a-z])",
    re.IGNORECASE,
)
_PRICE = (
    r"prices?|costs?|rates?|tariffs?|tarie?fs?|\w*preis|\w*prijs|prix|precio|prezzo|gross|nett?o?|brutt?o"
)
_SIZE = (
    r"pages?|spread|dps|cover|[io][fb]c|half|quarter|third|1/[1-8]|2/3|3/4|[½¼⅓]|spot|banner|seite|pagina"
    r"|\d+ ?(?:s|secs?|seconds?)|:\d\d"
)
_TIMES = re.compile(
    r"(?:\b(?:from|at|for) )?\b(\d{1,3}) ?(?:[x×](?!\s?\d)|\+|or more|times|(?=insertions?\b))"
    r"(?: ?insertions?)?|\bfrom (\d{1,3})\b",
    re.IGNORECASE,
)
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_THOUSANDS = re.compile(r"(?<![\d.,])['’]?000s?\b|\bin thousands\b|\(thousands\)", re.IGNORECASE)
_SECONDS = re.compile(r"(\d+)[ -]?(?:s|secs?|seconds?|[\"”″])(?!\w)|(?<!\w):(\d\d)\b", re.IGNORECASE)
_NOT_THE_UNIT = re.compile(
    rf"\b(?:{_PRICE}|per|for|of|a|in|list|card|open|unit|insertion|ad|(?:ex|excl|incl)\.? vat)\b",
    re.IGNORECASE,
)
_TITLE = r"vehicle|title|programme|program|show|publication|magazine|newspaper|station|site|titel|titre"

# The first pattern that is found in a heading decides.
_ROLES = tuple(
    (role, re.compile(pattern))
    for role, pattern in (
        (Role.NAME, rf"^((media |tv )?({_TITLE})s?( name| title)?|name|naam|nom)$"),
        (Role.COMMISSION, r"commission|provision"),
        (
            Role.NOT_A_PRICE,
            r"\b(cp[mpt]|per (thousand|mille|1,?000|000|point)|rate base|total|change|cover price)\b",
        ),
        (
            Role.NOT_A_PRICE,
            r"\b(circulation|audience|readers(hip)?|reach|rating|index|id|year|date|insertions$)",
        ),
        (Role.VOLUME, r"\b(volume|frequency|series|quantity) (discount|rebate)|^volume$|staffel"),
        (
            Role.NEGOTIATED,
            r"^(?!.*\b(price|rate$|cost)).*\b(discounts?|disc|rebate|negotiated|rabatt|korting|remise)\b",
        ),
        (Role.CURRENCY, r"^(currency|ccy|währung|valuta|devise)$"),
        (Role.UNIT, r"^((ad |advert |spot |page )?(unit|size|format|length|duration|position)s?|formaat)$"),
        (Role.INTERVAL, r"^((publication|publishing|issue) )?(interval|frequency|periodicity)$|^published$"),
        (Role.INTERVAL, r"^issues (per|a) year$"),
        (Role.GROUP, r"^((media |vehicle )?(group|category|genre|sector|type)|medium)$"),
        (Role.DAY, r"^(days?|daypart|slot|edition)$"),
        (Role.PRICE, rf"(?<!\w)({_PRICE}|{_SIZE})(?!\w)"),
    )
)


@dataclass(frozen=True)
class Heading:
    """A price or discount holds from `times` insertions. `scale` multiplies a price given in thousands."""

    text: str
    role: Role | None
    unit: str
    year: int
    times: int
    scale: float
    is_net: bool
    currency: str


def read_heading(text: str) -> Heading:
    text = " ".join(text.split())
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])|_", " ", text)
    times = _TIMES.search(spaced)
    plain = " ".join(re.sub(r"[()\[\]%*]|[.:]$", " ", _TIMES.sub("", spaced)).casefold().split())
    role = next((role for role, pattern in _ROLES if pattern.search(plain)), None)
    if times and role is Role.NEGOTIATED:
        role = Role.VOLUME
    if role is None and (times or currency_in(text) or _SECONDS.search(text)):
        role = Role.PRICE
    return Heading(
        text,
        role,
        unit=_unit_in(spaced),
        year=max(map(int, _YEAR.findall(spaced)), default=0),
        times=int(times[1] or times[2]) if times else 1,
        scale=1000.0 if _THOUSANDS.search(text) else 1.0,
        is_net=bool(re.search(r"\b(nett?o?|negotiated|discounted)\b", plain)),
        currency=currency_in(text),
    )


def currency_in(text: str) -> str:
    """The first currency that a text names, as its sign where it has a familiar one."""
    found = _CURRENCY.search(text)
    return _SIGNS.get(found[0].upper(), found[0]) if found else ""


def is_year(text: str) -> bool:
    return bool(_YEAR.fullmatch(text))


def _unit_in(heading: str) -> str:
    """What is left of "Cost per 30s 2015 (USD)" to name the thing sold: "30 seconds"."""
    for pattern in (_TIMES, _YEAR, _THOUSANDS, _CURRENCY, _NOT_THE_UNIT):
        heading = pattern.sub(" ", heading)
    heading = _SECONDS.sub(lambda found: f"{int(found[1] or found[2])} seconds", heading)
    unit = " ".join(re.sub(r"[()\[\]*]|\b(negotiated|discounted)\b", " ", heading, flags=re.I).split())
    unit = unit.strip(" ,.:;-–/")
    return unit[:1].upper() + unit[1:]
