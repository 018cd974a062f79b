"""What a plan's columns, rows and figures can mean, and what a heading or a word proposes."""

import re
from collections.abc import Collection, Iterable
from enum import StrEnum
from unicodedata import normalize

from mediaplanner.domain.deal import BookingStatus
from mediaplanner.domain.plan import Period
from mediaplanner.domain.price_basis import PriceBasis, as_thousands, basis_of
from mediaplanner.domain.sheet_mapping import UNUSED
from mediaplanner.importers.money import split_currency
from mediaplanner.importers.rates.headings import TITLE, scale_in, unit_name


class PlanRole(StrEnum):
    """What a column of a plan holds."""

    NAME = "vehicle"
    UNIT = "unit"
    DATE = "date"
    END = "end_date"
    MORE_DATES = "more_dates"
    DATES_OFF = "dates_off"
    WEEKS = "weeks"
    DAYS = "days"
    QUANTITY = "quantity"
    INSERTIONS = "insertions"
    IMPRESSIONS = "impressions"
    RATING_POINTS = "rating_points"
    PER_WEEK = "per_week"
    PER_DAY = "per_day"
    PER_MONTH = "per_month"
    BONUS = "bonus"
    PRICE = "price"
    CPM = "cpm"
    CPP = "cpp"
    LIST_PRICE = "list_price"
    GROSS = "gross"
    DISCOUNT = "discount"
    COST = "cost"
    OTHER_COST = "other_cost"
    STATUS = "status"
    PACKAGE = "package"
    NOT_USED = UNUSED


COLUMN_NAMES = {role.value: role.value.replace("_", " ").capitalize() for role in PlanRole} | {
    "more_dates": "Another burst",
    "days": "Days on air",
    "per_week": "Quantity a week",
    "per_day": "Quantity a day",
    "per_month": "Quantity a month",
    "bonus": "Free quantity on top",
    "price": "Price of one",
    "cpm": "CPM",
    "cpp": "CPP",
    "gross": "Gross cost",
    "cost": "Net cost",
    UNUSED: "Not used",
}
QUANTITIES = (PlanRole.QUANTITY, PlanRole.INSERTIONS, PlanRole.IMPRESSIONS, PlanRole.RATING_POINTS)
RATES = (PlanRole.PER_WEEK, PlanRole.PER_DAY, PlanRole.PER_MONTH)
PAID = (PlanRole.COST, PlanRole.PRICE, PlanRole.GROSS)
AMOUNTS = (*PAID, PlanRole.LIST_PRICE, PlanRole.OTHER_COST)
MONEY = (*AMOUNTS, PlanRole.CPM, PlanRole.CPP)
DATED = (PlanRole.DATE, PlanRole.END, PlanRole.MORE_DATES, PlanRole.DATES_OFF, PlanRole.WEEKS)
INSERTIONS, IMPRESSIONS, RATING_POINTS, SPEND = "insertions", "impressions", "rating_points", "spend"
BOOKED, PHASING = "booked", "phasing"
EVERY_ISSUE, ONE_EACH, COST, TOTAL = "every_issue", "priced_insertions", "cost", "total"
DEDUCTIONS = DISCOUNT_ROW, INCLUDED_TAX = "discount", "included_tax"
FEE_OF = "Cancelled for a fee of"  # With a percentage, the status of a row that pays that much of its cost.
FIGURES = {
    each: each.replace("_", " ").capitalize() for each in (INSERTIONS, IMPRESSIONS, RATING_POINTS, SPEND)
}
ROW_NAMES = FIGURES | {
    EVERY_ISSUE: "One in every issue",
    ONE_EACH: "One for each amount",
    PHASING: "Shares of its total",
    BOOKED: "Booked",
    COST: "Cost or fee",
    DISCOUNT_ROW: "Discount on the lines above",
    INCLUDED_TAX: "Tax to take out of the rows above",
    TOTAL: "Total",
    UNUSED: "Not used",
}
AS_COST = "(cost)"  # Stands for a vehicle in a mapping's matches.
# What the planner can say that a text means: in a heading of dates, how long each lasts.
IN_THOUSANDS = {SPEND: "money_in_thousands", IMPRESSIONS: "impressions_in_thousands"}
IN_MILLIONS = {IMPRESSIONS: "impressions_in_millions"}
SHARED, FOR_EACH = "shared", "for_each"  # Of a row's figures, where its name is that of several vehicles.
COST_PER = {f"cost_per_{period.value}": period for period in Period}
TEXT_MEANINGS = (
    UNUSED,
    BOOKED,
    COST,
    SHARED,
    FOR_EACH,
    *IN_THOUSANDS.values(),
    *IN_MILLIONS.values(),
    *COST_PER,
    *Period,
)
DURATION = re.compile(r"(?i)(\d{1,3}) ?(day|week|wk|month)s?")
FLAT = re.compile(r"(?i)(flat|fixed)( (rate|fee|cost|price))?")
FEES = re.compile(
    r"(?i)(?!.*\b(less|[ie][nx]cl\w*|total)\b).*\b(fees?|production|artwork|(ad ?)?serving)\b"
    r"( charges?\b)?(?P<rest>.*)"
)
ON_MEDIA = re.compile(  # The names of fees whose percentage is plainly of the media.
    r"(?i)(agency|media|planning|buying|management|service|commission|fees?|and|of|on|net|spend|[\W\d])+"
)
DELIVERY = re.compile(r"grps?|(cumulative )?reach", re.IGNORECASE)  # Rows that add up no lines.
SUMMARY = re.compile(
    r"((sub[- ]?|grand )?totals?( (insertions|ads|spots|costs?|spend"
    r"|media|net|gross|plan|[gt]rps?|impressions|(exc?|inc)l?\.? vat))*"
    rf"|.* (sub-?)?totals?|(weekly |monthly )?spend|budget( left| remaining)?"
    rf"|{DELIVERY.pattern})( \(.*\))?:?",
    re.IGNORECASE,
)

_WORDS = {
    INSERTIONS: r"insertions?|ins|ads|spots",
    IMPRESSIONS: r"impressions|impr?s?|impacts",
    RATING_POINTS: r"[gt]rps?|tvrs?|tarps?|rating points|ratings",
    SPEND: r"spend|investment|budget|costs?",
}
_COUNTED = "|".join(_WORDS[figures] for figures in (INSERTIONS, IMPRESSIONS, RATING_POINTS))
_PRICED = r"(\w+ )?clicks|panels"  # These give no audience, but a price may be for each.
_LEAD = r"((total|planned|booked|est|estimated|no|number|#|of) )*"
# The first pattern that fits a heading decides. Of two columns of dates, the earlier pattern's is taken.
_HEADINGS = (
    (PlanRole.NAME, rf"(media )?({TITLE})s?( name)?"),
    (PlanRole.UNIT, r"(ad |spot )?(unit|size|format|length)"),
    (
        PlanRole.DATE,
        r"((insertion|on sale|air|run|publication|start) )?date|(flight )?((starts?|from)( week| wk)?|dates)"
        r"|flight|on sale|start time|(in )?charge( date)?",
    ),
    (PlanRole.DATE, r"datum|termin|erscheinungs(termin|datum)|(date de )?parution|fecha|data|dato"),
    (PlanRole.DATE, r"issue date"),
    (PlanRole.DATE, r"issue"),
    (PlanRole.DATE, r"week( commencing| of| ending)?|w [ce]|wk|kw"),
    (PlanRole.DATE, r"month|period"),
    (PlanRole.END, r"(flight )?(ends?|finish|to)( date| time| week| wk)?|until|out of charge"),
    (PlanRole.WEEKS, rf"{_LEAD}(weeks|wks)"),
    (PlanRole.PER_WEEK, rf"weekly ({_COUNTED})|({_COUNTED}) ((per |a )?(week|wk)|p ?w)|per (week|wk)"),
    (PlanRole.PER_DAY, rf"daily ({_COUNTED})|({_COUNTED}) ((per |a )?day|p ?d)"),
    (PlanRole.INSERTIONS, rf"{_LEAD}({_WORDS[INSERTIONS]})"),
    (PlanRole.IMPRESSIONS, rf"{_LEAD}({_WORDS[IMPRESSIONS]})"),
    (PlanRole.RATING_POINTS, rf"{_LEAD}({_WORDS[RATING_POINTS]})"),
    (PlanRole.QUANTITY, rf"{_LEAD}(count|quantity|qty|units)|number"),
    (
        PlanRole.PRICE,
        r"(net |unit |negotiated |agreed )*(price|rate)|(net )?unit cost|net per (insertion|spot|page)"
        r"|(net )?(cost|price|rate) (per )?(insertion|spot|ad|unit)",
    ),
    (PlanRole.GROSS, r"(total )?gross( cost| total| amount| spend)?"),
    (PlanRole.DISCOUNT, r"discounts?|disc"),
    (
        PlanRole.COST,
        rf"(total |net |media |line )*({_WORDS[SPEND]}|net|amount)( net| total)?"
        r"|(net|line) total|total price",
    ),
    (PlanRole.OTHER_COST, r"production( costs?)?"),
    (PlanRole.STATUS, r"(booking |order )?status|booked|confirmed"),
    (PlanRole.PACKAGE, r"package"),
    (
        PlanRole.NOT_USED,
        r"(\w+ )?(reach|circulation|readers(hip)?|audience|coverage|index|id|ref(erence)?|deadline|code)"
        rf"|{_PRICED}|ctr|rtg|frequency|savings?|share of (budget|spend|total)"
        r"|(copy|material) (date|due)|(io|po|order) (no|number|#)",
    ),
)
_MEASURES = {*QUANTITIES, *PAID, PlanRole.PER_WEEK, PlanRole.PER_DAY}
_STATUSES = {
    BookingStatus.CANCELLED: r"cancell?ed( for a fee( of (100|\d\d?(\.\d+)?)%)?)?|cxl|canx",
    BookingStatus.BOOKED: r"booked|confirmed|ordered|invoiced",
    BookingStatus.PLANNED: r"planned|proposed|option(ed)?|provisional|pending|tbc|",
}


def proposed_role(heading: str) -> tuple[PlanRole | None, int]:
    """Propose what a column holds from its heading, with a rank among its rivals; lower is better."""
    if as_thousands(heading):
        return None, 0
    words = _words(heading.replace("% of", "share of"))
    if (basis := basis_of(heading)) in (PriceBasis.THOUSAND, PriceBasis.POINT) and not re.fullmatch(
        _COUNTED, words
    ):
        return PlanRole.CPM if basis is PriceBasis.THOUSAND else PlanRole.CPP, 0
    for rank, (role, pattern) in enumerate(_HEADINGS):
        if re.fullmatch(pattern, words):
            if role in _MEASURES and not is_plain_heading(heading):
                break
            return (PlanRole.GROSS if role is PlanRole.COST and "gross" in heading.casefold() else role), rank
    return None, 0


def may_be_priced(heading: str, set_aside: Collection[str]) -> bool:
    """Whether an unused column may count what a price is for, as an unknown one that is `set_aside` may."""
    is_unknown = heading.casefold() in set_aside and proposed_role(heading)[0] is None
    return is_unknown or bool(re.fullmatch(_PRICED, _words(heading)))


def figures_named(text: str) -> str:
    """Tell what a heading such as "Weekly GRPs" says is counted. "" if it has an amount."""
    words = _words(re.sub(r"[()]", " ", text))
    found = [figures for figures, pattern in _WORDS.items() if re.search(rf"\b({pattern})\b", words)]
    has_amount = re.search(r"\d", re.sub(r"\b20\d\d\b|\bq\d|\bfy ?\d+", "", words))
    return found[0] if len(found) == 1 and not has_amount else ""


def total_role(figures: str) -> PlanRole:
    """Return the column that has a row's total of some figures."""
    return PlanRole.COST if figures in (SPEND, ONE_EACH) else PlanRole(figures)


def without_figures(text: str, *, with_scale: bool) -> str:
    """Take out of a heading the word that `figures_named` reads, and perhaps its scale."""
    scale = r"|['’]?\b000s?\b|\b(thousands|millions|k|m)\b" * with_scale
    return re.sub(rf"(?i)\b({'|'.join(_WORDS.values())})\b{scale}", " ", text)


def cost_periods(text: str) -> dict[str, str]:
    """Offer, by caption, what a text that names a period may mean for a cost."""
    words = text.casefold().replace("daily", "day")
    return {
        f"Costs are for each {period.value}": said for said, period in COST_PER.items() if period in words
    }


def status_named(text: str) -> BookingStatus | None:
    """Return the status that a cell names. A blank is planned."""
    return next((status for status, word in _STATUSES.items() if re.fullmatch(word, text.casefold())), None)


def percentage_in(texts: Iterable[str]) -> float | None:
    """Return the one percentage that some texts have, as a share with no sign."""
    found = {
        float(each.replace(",", ".")) for text in texts for each in re.findall(r"(\d+(?:[.,]\d+)?)\s?%", text)
    }
    return found.pop() / 100 if len(found) == 1 else None


def scale_of(heading: str) -> float:
    """Return what "(000)", "$k" or "(m)" in a heading multiplies its figures by."""
    return {"(k)": 1e3, "(m)": 1e6}.get(heading[-3:].casefold()) or scale_in(heading)


def unit_key(unit: str) -> str:
    """Reduce a unit to what its spellings share."""
    return unit_name(normalize("NFKC", unit)).casefold()


def is_plain_heading(heading: str) -> bool:
    """Whether a heading has no remark in brackets that may change its meaning, as "(per day)" does."""
    if "%" in heading:
        return False
    remark = re.search(r"\((.*)\)$", heading)
    words = split_currency(remark[1])[1].strip() if remark else ""
    return bool(re.fullmatch(r"(?i)(in|net|gross|total|ex(cl)?\.? vat|\W)*", words)) or scale_of(heading) > 1


def _words(heading: str) -> str:
    """Reduce a heading to its words, without a remark in brackets, a currency or "000"."""
    bare = split_currency(re.sub(r"\s*\(.*\)$", "", heading))[1].casefold()
    bare = re.sub(r"(?<=[^\W\d])['’]s\b", "s", bare)
    return " ".join(word for word in re.findall(r"[^\W_]+|#", bare) if word not in ("000", "000s", "in"))
