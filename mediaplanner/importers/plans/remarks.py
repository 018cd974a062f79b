"""The grammar of the text that a plan may hold without being asked about it.

Text that names something, as a title or a publisher does, may have any words but those that speak of
quantity, money, time or status. All other text may have only words that are known to change nothing.
"""

import re
from collections.abc import Sequence

from mediaplanner.domain.phrases import MONTH_KEYS
from mediaplanner.domain.ratecard import RateCard
from mediaplanner.domain.vehicle import Vehicle
from mediaplanner.importers.money import split_currency
from mediaplanner.importers.plans.dates import is_date, is_week
from mediaplanner.importers.plans.meanings import FEES, scale_of

_TITLE_WORDS = 9
_MEDIA = (
    "print press magazines? mags newspapers? titles? weeklies monthlies dailies glossies supplements? tv "
    "television radio audio digital online display video social search sites? web outdoor ooh cinema "
    "national regional local consumer trade women womens men mens lifestyle "
    "zeitschriften presse prensa revistas stampa riviste tijdschriften funk hörfunk"
)
_PLAIN = (
    "media plan planning schedule flowchart bookings? campaign burst phase wave flight launch sustain spring "
    "summer autumn fall winter confidential page prices? rates? costs? fees? figures amounts "
    "subject availability at time private laydown key legend média médias medios mídia de "
    "net netto all are is in of and the for by to s other"
)
# The headings of columns that only describe a row, and the labels of a line such as "Client: Acme".
_DESCRIBING = (
    "client advertiser agency brand product campaign planner buyer contact target audience demo market "
    "region country objective publisher owner supplier vendor partner network house medium media channel "
    "category group sector genre section position placement creative copy daypart time slot day "
    "programme program edition device platform targeting name ad set sales order line item type "
    "kunde kampagne produkt zielgruppe verlag vermarkter platzierung "
    "annonceur campagne cible régie éditeur emplacement cliente campaña campagna editore klant"
)
# A plan is one advertiser's, and covers its survey's whole area.
_SORTING = re.compile(
    r"(client|advertiser|kunde|annonceur|cliente|klant|market|region|country|edition)( name)?"
    r"|((order|line|item) )*type"
)
_LABELS = "plan author prepared by version source budget period dates? flight currency zeitraum stand période"
_BEARS = re.compile(
    r"\d|[^\w\s,.:;/&'’\"“”()|·•#@!–—-]"
    r"|\b(?:x|k|m|mm|mn|no|not|non|per|pro|par|por|je|each|every|only|if|tb[acd]|foc|pw|ht|ttc|tax"
    r"|vat|gst|iva|tva|btw|ust|moms|old|was|mil|mila|tys|tkr|ly|py|off|out|plus|less|twice|double)\b"
    r"|thousand|million|tausend|tsd|\bmio|\bmil[el]|miglia|duizend|tusen|lakh|crore|тыс|млн|千|万"
    r"|gross\b|brut|lord[oi]|mwst|[ie][nx][ck]l|zzgl|commiss|provision|discount|rabat|remise|descuento|scont"
    r"|cancel|cxl|storn|an+ul|gestrichen|pulled|drop|remov|delet|postpon|\bmoved|\bhold|reject|declin|paus"
    r"|option|opci[oó]n|opzion|optie|alternat|scenar|szenar|escenar|variant|backup|reserv|supersed|previous"
    r"|\blast\b|\bprior\b|actual|deliver|competit|booked|confirm|gebucht|bonus|free\b|gratis|gratuit"
    r"|added value|make.?good|weekly|monthly|daily|fortnight|ending|second|length|spots?\b|insertion|[gt]rp"
    r"|tvr|impress|click|spend|dollar|pound|sterling|francs?\b|kron"
)
# In a line, these say that it is a sum of others or may not run.
QUALIFIES = re.compile(r"(?i)total|summe|propos|approv|pending|tentativ|plann|draft|\bv\d")
_DATES = re.compile(
    rf"\b(?:\d\d?(?:st|nd|rd|th|\.)?[- ]?)?(?:{'|'.join(MONTH_KEYS)})"
    r"(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b\.?(?: \d\d?\b(?!,\d))?"
    r"|\b\d{1,4}[-/.]\d\d?[-/.]\d{2,4}\b|\b(?:fy ?)?20\d\d(?:/\d\d)?\b|\bfy ?\d\d(?:/\d\d)?\b|\b[qh][1-4]\b"
)
# Set phrases whose words would otherwise bear on the plan.
_STOCK_PHRASES = re.compile(
    r"\b(?:ex|excl\.?|exclud\w+|exclusive of) vat\b|\bspot (?:schedule|plan)\b|\binsertion order\b"
    r"|\bweek no\b"
)
_DAY = re.compile(r"(?<![\dq])\d\d?(?!\d)")
_VERSION = re.compile(r"\b(?:v|version|rev|revision|draft)\b\.? ?[\d.]*|\bv\d[\d.]*|(?:no\.? |#)\d+")
# Figures that count nothing: ages, versions, references and the sizes of advertisements.
_NAMING_FIGURES = re.compile(
    r"\b\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?|\b\d\d? ?[ap]m?\b|\b[a-z]{0,4}\d\d ?(?:[-–] ?\d\d\b|\+)|\babc1"
    r"|\b(?:burst|phase|wave|flight|cover) ?\d"
    r"|(?<![^\W_])\d{2,4} ?[x×] ?\d{2,4}(?: ?[mc]m)?|\b\d/\d\b|[½¼⅓]|\bm-(?:f|su?)\b"
    r"|\b\d ?c(?:ol(?:our|or)?)?\b|:\d\d\b|\b\d+[ -]?(?:\"|''|”|″|s\b|se[ck]\w*|sheets?)"
    r"|\b[a-z]{2,}-?\d{3,}[\w-]*|\b\d(?:st|nd|rd|th)\b"
)


def _any_of(words: str) -> re.Pattern[str]:
    return re.compile("|".join(words.split()))


_KNOWN, _DESCRIBES = _any_of(f"{_MEDIA} {_PLAIN}"), _any_of(_DESCRIBING)
_ENGLISH = _any_of(
    "(vehicle|title|programme|program|show|publication|magazine|newspaper|station|site|platform|channel)s? "
    "column [a-z] name package unit ad"
)
_LABEL = _any_of(f"{_DESCRIBING} {_LABELS}")


def words_in(text: str) -> list[str]:
    """Split a text into its words, and the signs that are more than punctuation."""
    return re.findall(r"[^\W_]+|[^\w\s,.:;/&'’\"“”()|·•–—-]", text.casefold())


def is_label(text: str, *, of_column: bool = False) -> bool:
    """Whether a heading says that what follows it only names or describes something."""
    return bool(words := words_in(text)) and all(map((_DESCRIBES if of_column else _LABEL).fullmatch, words))


def bears_on_plan(text: str) -> bool:
    """Whether a heading or a name has a word, rather than a figure, of quantity, money, time or status."""
    return bool(_BEARS.search(_STOCK_PHRASES.sub(" ", re.sub(r"[\W\d_]+", " ", text.casefold()))))


def days_named(text: str) -> list[str]:
    """Find the days in a text, or its week's number. A month or a year may only be part of a name."""
    dates = _DATES.findall(text.casefold())
    return [text] if is_week(text) else [each for each in dates if is_date(each) and _DAY.search(each)]


def must_be_alike(heading: str) -> bool:
    """Whether a describing column sorts rows into kinds that may not belong in one plan, if it varies."""
    return bool(_SORTING.fullmatch(heading.casefold()))


def is_english_heading(text: str) -> bool:
    """Whether the heading of the names, if there is one, shows that the sheet is in English."""
    return all(map(_ENGLISH.fullmatch, words_in(text)))


class TextGrammar:
    """Tells harmless text from text to ask about, for a survey's `media` and a plan's `card`."""

    def __init__(self, media: Sequence[Vehicle], card: RateCard) -> None:
        self._card, self._currency = card, card.currency
        self.vehicles = {vehicle.name for vehicle in media}
        names = {name for vehicle in media for name in (vehicle.group, vehicle.publisher)}
        self._words = {word for name in names for word in words_in(name)}

    def is_known(self, text: str) -> bool:
        """Whether every word is a medium, a group, a publisher, a date or a plain word such as "plan"."""
        rest = self._rest(text)
        return rest is not None and all(
            word in self._words or _KNOWN.fullmatch(word) for word in words_in(rest)
        )

    def is_name(self, text: str) -> bool:
        """Whether nothing in a text speaks of quantity, money, time or status."""
        rest = self._rest(text)
        if rest is None or text in self.vehicles:
            return False
        return self.is_known(text) or not _BEARS.search(_VERSION.sub(" ", rest))

    def is_title(self, text: str) -> bool:
        """Whether a text is a short name, with only known words or a version in any brackets."""
        aside = _VERSION.sub(" ", " ".join(re.findall(r"\((.*?)\)", text.casefold())))
        is_name = self.is_name(text) or text in self.vehicles
        return is_name and len(words_in(self._rest(text) or "")) <= _TITLE_WORDS and self.is_known(aside)

    def is_plain_fee(self, name: str) -> bool:
        """Whether a fee's name only says what it is for. A word after it may undo it, as "waived" does."""
        rest = found["rest"] if (found := FEES.fullmatch(name)) else ""
        for vehicle in sorted((own for own in self.vehicles if own in rest), key=len, reverse=True):
            rest = rest.replace(vehicle, " ")
        return not bears_on_plan(name) and self.is_known(re.sub(r"[\d.,]+ ?%", " ", rest))

    def is_unit(self, text: str, vehicle: Vehicle) -> bool:
        """Whether a text is one of a vehicle's units on the rate card."""
        return text.casefold() in map(str.casefold, self._card.units(vehicle.id))

    def names_unit(self, text: str, vehicle: Vehicle) -> bool:
        """Whether a text names one of a vehicle's units on the rate card, other than its usual one."""
        words = f" {' '.join(words_in(text))} "
        return any(f" {' '.join(words_in(unit))} " in words for unit in self._card.units(vehicle.id)[1:])

    def is_other_money(self, text: str) -> bool:
        """Whether a text names a scale, or a currency that is not the plan's."""
        return self._rest(text) is None

    def has_only_names(self, text: str) -> bool:
        """Whether each word of a text that is not known starts with a capital letter."""
        return self.is_known(
            " ".join(word for word in _VERSION.sub(" ", text).split() if not word[0].isupper())
        )

    def _rest(self, text: str) -> str | None:
        """Drop the plan's currency, dates and figures that count nothing. None for other money or a scale."""
        sign, rest = split_currency(text.removeprefix("sep="))  # Excel's line that names the delimiter.
        if (sign and self._currency and sign != self._currency) or scale_of(text) > 1:
            return None
        if is_date(rest):
            return ""
        return _NAMING_FIGURES.sub(" ", _DATES.sub(" ", _STOCK_PHRASES.sub(" ", rest.casefold())))
